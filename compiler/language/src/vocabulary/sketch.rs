//! Reads a phrase's `say` strings into sketches, and notes the slots that they name.

use std::sync::atomic::Ordering::Relaxed;

use cardc_content::declare::{Formula, PhraseDecl};
use cardc_syntax::diagnostic::{self, Code, Span, limits};
use cardc_syntax::source::{Literal, Node, Written};

use super::{Element, PhraseReader, Sketch};
use crate::slots::{Fallible, PREVIOUS, Slots, refuse};
use crate::wording::{self, Piece};
use crate::{Class, NUMBER, Primitive, Takes};

impl PhraseReader<'_> {
    pub(super) fn sketches(
        &self,
        table: &Written<PhraseDecl>,
        means: Option<Primitive>,
        slots: &mut Slots,
    ) -> Fallible<Vec<Sketch>> {
        let mut forms = Vec::new();
        for say in table.node.get("say").map_or(&[][..], Node::items) {
            let literal = Literal::new(say.span, self.sources);
            if self.pieces.load(Relaxed) > limits::VOCABULARY_WORDS
                && !self.sources.is_shipped(say.span)
            {
                let help = "give the phrases fewer alternatives: put what varies in phrases of its own class";
                return refuse(Code::Limit, say.span, "the game's wordings are too many", help);
            }
            match wording::forms(say.text().unwrap_or_default(), &|name| self.is_icon(name)) {
                Ok(mut of_say) => {
                    // Of a shipped phrase, only the forms that name a class the game lacks are lost.
                    if self.sources.is_shipped(say.span) {
                        of_say.retain(|form| !form.iter().any(|piece| self.lacks_class(piece)));
                    }
                    self.pieces.fetch_add(of_say.iter().map(Vec::len).sum(), Relaxed);
                    forms.push((say.span, literal, of_say));
                }
                Err(fault) => {
                    return refuse(
                        fault.code,
                        literal.span(fault.range),
                        fault.message,
                        fault.help,
                    );
                }
            }
        }
        // Slots that are spelled out come first, since they give the classes of the fixed ones.
        for (_, literal, of_say) in &forms {
            for piece in of_say.iter().flatten() {
                if let Piece::Slot(slot) = piece {
                    let span = literal.span(slot.range.clone());
                    slots.add(
                        &slot.name,
                        self.classes.require(&slot.class, span)?,
                        slot.list,
                        span,
                    )?;
                }
            }
        }
        let mut sketches = Vec::new();
        for (span, literal, of_say) in &forms {
            for form in of_say {
                sketches.push(self.sketch(form, *span, literal, means, slots)?);
            }
        }
        Ok(sketches)
    }

    fn lacks_class(&self, piece: &Piece) -> bool {
        matches!(piece, Piece::Slot(slot) if self.classes.get(&slot.class).is_none())
    }

    fn sketch(
        &self,
        form: &[Piece],
        span: Span,
        literal: &Literal,
        means: Option<Primitive>,
        slots: &mut Slots,
    ) -> Fallible<Sketch> {
        let shipped = self.sources.is_shipped(span);
        let mut sketch =
            Sketch { elements: Vec::new(), fills: Vec::new(), previous: None, shipped, span };
        for piece in form {
            match piece {
                Piece::Word(word) => sketch.elements.push(Element::Word(word.clone())),
                Piece::Fixed { name, value, range } => {
                    let span = literal.span(range.clone());
                    sketch.fills.push((
                        self.slot_for(name, value, span, means, slots)?,
                        value.clone(),
                        span,
                    ));
                }
                Piece::Slot(slot) => {
                    let at = slots.position(&slot.name).unwrap_or_default();
                    if sketch.has(at) {
                        let help = format!(
                            "give each its own name: `{{first:{0}}}`, `{{second:{0}}}`",
                            slot.class
                        );
                        return refuse(
                            Code::Schema,
                            literal.span(slot.range.clone()),
                            format!("two slots are called `{}`", slot.name),
                            help,
                        );
                    } else if slot.class == PREVIOUS {
                        sketch.previous = Some(at);
                    } else {
                        sketch.elements.push(Element::Slot(at));
                    }
                }
            }
        }
        if sketch.elements.is_empty() {
            return refuse(
                Code::Schema,
                span,
                "this wording can be empty",
                "give it a word or a slot that is always there",
            );
        }
        Ok(sketch)
    }

    pub(super) fn fill_defaults(
        &self,
        table: &Written<PhraseDecl>,
        means: Option<Primitive>,
        slots: &mut Slots,
        sketches: &mut [Sketch],
    ) -> Fallible<()> {
        for (name, value) in &table.defaults {
            let (value, span) = (Formula::source(value), table.span_of(&["defaults", name]));
            let at = self.slot_for(name, &value, span, means, slots)?;
            for sketch in sketches.iter_mut().filter(|sketch| !sketch.has(at)) {
                sketch.fills.push((at, value.clone(), span));
            }
        }
        Ok(())
    }

    /// The slot that a fixed value is for. If no wording spells it out, the value tells its class.
    fn slot_for(
        &self,
        name: &str,
        value: &str,
        span: Span,
        means: Option<Primitive>,
        slots: &mut Slots,
    ) -> Fallible<usize> {
        if let Some(at) = slots.position(name) {
            return Ok(at);
        }
        let takes = means.and_then(|means| means.param(name)).map(|param| param.takes);
        let of_phrase =
            || Some(Class::Phrases(self.tables.get(value)?.classes().into_iter().next()?));
        let of_entry = || {
            let mut kinds =
                self.resolved.drafts.iter().filter(|(_, drafts)| drafts.contains_key(value));
            kinds.next().map(|(kind, _)| Class::Kind(kind.clone()))
        };
        let class = match takes {
            _ if value.parse::<f64>().is_ok() => Some(Class::Phrases(NUMBER.into())),
            Some(Takes::Entry) => of_entry(),
            _ => self
                .classes
                .get(takes.map_or(name, |takes| takes.name()))
                .or_else(of_phrase)
                .or_else(of_entry),
        };
        let Some(class) = class else {
            let help = diagnostic::wording::suggest(
                name,
                slots.0.iter().map(|slot| slot.name.as_str()),
                "its slots are",
            );
            return refuse(Code::UnknownRef, span, format!("no wording has a slot `{name}`"), help);
        };
        slots.add(name, class, None, span)
    }

    /// Whether `{name}` in a wording is an icon: not a class, nor likely a slip for a slot.
    fn is_icon(&self, name: &str) -> bool {
        let is_symbol = name.chars().count() <= 3 || !name.contains(char::is_lowercase);
        let is_slot = name.contains([':', '=', '.'])
            || self.classes.get(name.trim_end_matches(['+', '/'])).is_some();
        !is_slot && (is_symbol || self.symbols.icons.contains_key(&name.to_lowercase()))
    }
}
