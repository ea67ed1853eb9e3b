//! Puts a game into a language, and notes each message that it needed for that.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use cardc_language::{Mark, Symbols, TextRun};
use cardc_model::{Game, Translation};
use cardc_syntax::diagnostic::{Code, Diagnostic, Span, wording};
use indexmap::IndexMap;

use crate::catalog::{self, Catalog, Key, LABEL, SENTENCE};
use crate::pseudo::{self, PSEUDO};
use crate::shape::{self, Shape};
use crate::texts::{self, Visitor};

/// A message that the game needs.
#[derive(Default)]
pub struct Need {
    pub id: String,
    /// Of a sentence with a number in it.
    pub plural: Option<String>,
    /// The contexts of the texts that have it.
    pub uses: Vec<String>,
    /// What each placeholder stands for.
    pub values: BTreeMap<String, BTreeSet<String>>,
    pub is_translated: bool,
}

pub struct Outcome {
    pub game: Game,
    pub needs: IndexMap<Key, Need>,
    pub diagnostics: Vec<Diagnostic>,
}

struct Translator<'a> {
    catalog: &'a Catalog,
    symbols: Symbols,
    /// The rules to translate whole, though the catalog has no message for that yet.
    whole: &'a [String],
    /// Each term's name, then its other forms.
    terms: HashMap<String, String>,
    labels: BTreeMap<String, String>,
    needs: IndexMap<Key, Need>,
    faults: BTreeMap<Span, Diagnostic>,
}

/// `words` are those of the frames and pages.
pub fn translate(source: &Game, catalog: &Catalog, words: &[String], whole: &[String]) -> Outcome {
    let mut game = source.clone();
    let (terms, labels, needs, faults) = Default::default();
    let mut translator =
        Translator { catalog, symbols: game.symbols.clone(), whole, terms, labels, needs, faults };
    for term in source.all("status").iter().chain(source.all("keyword")) {
        let name = Shape::of(&[TextRun { text: term.name(), ..TextRun::default() }]);
        let found = translator.look_up(&format!("{}.name", term.key()), &name, false, "");
        translator.terms.extend(found.map(|(text, _)| (term.key(), text)));
    }
    let mut sources = texts::visit(&mut game, &mut translator);
    words.iter().for_each(|word| translator.label(word));

    let (language, settings) = (&catalog.language, &mut game.settings.value);
    let locale = settings.locale.get(language).cloned().unwrap_or_default();
    settings.fonts.extend(locale.fonts);
    settings.look.font = locale.font.or(settings.look.font.take());
    settings.look.title_font = locale.title_font.or(settings.look.title_font.take());
    if language != PSEUDO {
        settings.language = Some(language.clone());
    }
    let Translator { labels, needs, faults, .. } = translator;
    sources.extend(labels.iter().map(|(source, label)| (label.clone(), source.clone())));
    game.translation = Some(Translation { language: language.clone(), labels, sources });
    Outcome { game, needs, diagnostics: faults.into_values().collect() }
}

impl Outcome {
    /// One finding for all that has no translation, at the head of `file`.
    pub fn missing(&self, file: Span) -> Option<Diagnostic> {
        let mut missing = self.needs.values().filter(|need| !need.is_translated);
        let (count, first, language) =
            (missing.clone().count(), missing.next()?, &self.game.translation.as_ref()?.language);
        let message = format!(
            "{count} of {} printed in the source language, such as \"{}\"",
            wording::count(self.needs.len(), "message"),
            first.id
        );
        let help = format!(
            "`cardc translate --lang {language}` lists them in this file, for a translator"
        );
        Some(Diagnostic::new(Code::Translation, file.slice(0..0), message).help(help))
    }
}

impl Translator<'_> {
    /// Notes that a text needs a message, and returns the translation and where it is written.
    fn look_up(
        &mut self,
        context: &str,
        shape: &Shape,
        has_plural: bool,
        user: &str,
    ) -> Option<(String, Span)> {
        let key = catalog::key(context, &shape.id);
        let found = match self.catalog.find(&key) {
            _ if self.catalog.language == PSEUDO => Some((pseudo::of(&shape.id), Span::default())),
            Ok(message) => message.and_then(|message| {
                let number = shape.numbers.first().filter(|_| message.plural.is_some());
                Some((
                    message
                        .texts
                        .get(number.map_or(0, |it| self.catalog.plurals.form(it)))?
                        .clone(),
                    message.span,
                ))
            }),
            Err(fault) => self.faults.insert(fault.at.span, *fault).and(None),
        };
        let need = self
            .needs
            .entry(key)
            .or_insert_with(|| Need { id: shape.id.clone(), ..Need::default() });
        if let Some(number) = shape.numbers.first().filter(|_| has_plural) {
            let plural = need.plural.get_or_insert_with(|| shape.id.clone());
            (if number == "1" { &mut need.id } else { plural }).clone_from(&shape.id);
        }
        need.is_translated = found.is_some();
        need.uses.extend((!user.is_empty()).then(|| user.to_owned()));
        let numbers = shape.numbers.iter().enumerate().map(|(at, it)| (shape::name("n", at), it));
        for (name, value) in numbers.chain(
            shape.terms.iter().enumerate().map(|(at, it)| (shape::name("term", at), &it.text)),
        ) {
            need.values.entry(name).or_default().insert(value.clone());
        }
        found
    }

    fn runs(&mut self, context: &str, runs: &[TextRun], user: &str) -> Option<Vec<TextRun>> {
        let shape = Shape::of(runs);
        let (mut message, span) = match shape.has_words() {
            true => self.look_up(context, &shape, context == SENTENCE, user)?,
            false => (shape.id.clone(), Span::default()),
        };
        if context.strip_suffix(".name").is_some_and(|key| self.terms.contains_key(key)) {
            message.truncate(message.find('|').unwrap_or(message.len()));
        }
        Some(shape.fill(&message, &self.catalog.plurals, &self.symbols, |run, form| {
            let key = match &run.mark {
                Some(Mark::Status(id)) => format!("status.{id}"),
                Some(Mark::Keyword(id)) => format!("keyword.{id}"),
                Some(Mark::Icon(_)) | None => String::new(),
            };
            let Some(forms) = self.terms.get(&key) else { return run.text.clone() };
            let mut forms = forms.split('|').map(str::trim);
            let (name, other) =
                (forms.next(), forms.find_map(|it| it.strip_prefix(form)?.strip_prefix('=')));
            if other.is_none() && !form.is_empty() {
                let fault = Diagnostic::new(
                    Code::Translation,
                    span,
                    format!("{key} has no form `{form}`, so its name is printed"),
                );
                self.faults.insert(
                    span,
                    fault.help(format!("add `|{form}=...` to the translation of {key}.name")),
                );
            }
            other.or(name).unwrap_or_default().to_owned()
        }))
    }
}

impl Visitor for Translator<'_> {
    fn text(&mut self, context: &str, is_rules: bool, text: &[TextRun]) -> Option<Vec<TextRun>> {
        let is_whole = !is_rules
            || self.catalog.has_context(context)
            || self.whole.iter().any(|key| context.starts_with(&format!("{key}.")));
        let whole = is_whole.then(|| self.runs(context, text, "")).flatten();
        if whole.is_some() || !is_rules {
            return whole;
        }
        let parts = shape::split(text).into_iter();
        Some(
            parts
                .flat_map(|(is_sentence, runs)| {
                    is_sentence
                        .then(|| self.runs(SENTENCE, &runs, context))
                        .flatten()
                        .unwrap_or(runs)
                })
                .collect(),
        )
    }

    fn label(&mut self, label: &str) {
        let shape = Shape { id: label.to_owned(), ..Shape::default() };
        if label.chars().filter(|it| it.is_alphabetic()).count() > 1
            && let Some((text, _)) = self.look_up(LABEL, &shape, false, "")
        {
            self.labels.insert(shape.id, text);
        }
    }
}
