//! Makes a sketch a wording, once every phrase that its fills may name has been read.

use std::collections::BTreeMap;
use std::sync::Arc;

use cardc_syntax::diagnostic::{self, Code, Span};

use super::{PhraseReader, Sketch, Wording};
use crate::slots::{Fallible, refuse};
use crate::{Class, Form, NUMBER, Op, Phrase};

impl PhraseReader<'_> {
    /// `None` if a fill is a phrase that has an error of its own.
    pub(super) fn wording(
        &self,
        phrase: &Arc<Phrase>,
        sketch: Sketch,
        phrases: &BTreeMap<String, Arc<Phrase>>,
    ) -> Fallible<Option<Wording>> {
        let mut fills = Vec::new();
        for (at, value, span) in &sketch.fills {
            if self.tables.contains_key(value.as_str()) && !phrases.contains_key(value) {
                return Ok(None);
            }
            fills.push((*at, self.fill(&phrase.slots[*at].class, value, *span, phrases)?));
        }
        let Sketch { elements, previous, shipped, span, .. } = sketch;
        Ok(Some(Wording { phrase: Arc::clone(phrase), elements, fills, previous, shipped, span }))
    }

    fn fill(
        &self,
        class: &Class,
        value: &str,
        span: Span,
        phrases: &BTreeMap<String, Arc<Phrase>>,
    ) -> Fallible<Form> {
        let options: Vec<(&str, Form)> = match class {
            Class::Phrases(name) => {
                if let Some(n) =
                    value.parse().ok().filter(|n: &f64| name == NUMBER && n.is_finite())
                {
                    return Ok(Form::Number(n));
                }
                let bare = phrases
                    .values()
                    .filter(|phrase| phrase.slots.is_empty() && phrase.classes.contains(name));
                bare.map(|phrase| {
                    (
                        phrase.id.as_str(),
                        Form::Op(Op { phrase: Arc::clone(phrase), slots: Vec::new() }),
                    )
                })
                .collect()
            }
            Class::Kind(kind) => {
                let ids = self.resolved.drafts.get(kind).into_iter().flat_map(BTreeMap::keys);
                ids.map(|id| (id.as_str(), Form::Entry { kind: kind.clone(), id: id.clone() }))
                    .collect()
            }
            Class::Choice { kind, field } => {
                let words = self.classes.words(kind, field).unwrap_or_default();
                words.iter().map(|word| (word.as_str(), Form::Choice(word.clone()))).collect()
            }
        };
        match options.iter().find(|(id, _)| *id == value) {
            Some((_, form)) => Ok(form.clone()),
            None => {
                let help = diagnostic::wording::suggest(
                    value,
                    options.iter().map(|(id, _)| *id),
                    "it can be",
                );
                refuse(
                    Code::UnknownRef,
                    span,
                    format!(
                        "`{value}` is not {} that stands by itself",
                        diagnostic::wording::a(&class.to_string())
                    ),
                    help,
                )
            }
        }
    }
}
