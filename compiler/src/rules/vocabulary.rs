//! Reads `[phrase.ID]` tables, shipped and the game's own, into phrases and their wordings.

use std::cell::Cell;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::slots::{Classes, Fallible, PREVIOUS, Slots, refuse};
use super::wording::{self, Piece};
use super::{Class, EFFECT, Form, NUMBER, Op, Phrase, Primitive, Role, Symbols, Takes};
use crate::declare::{Formula, Kinds, PhraseDecl};
use crate::diagnostic::{self, Code, Diagnostic, Sources, Span, limits};
use crate::resolve::Resolved;
use crate::source::{Literal, Node, Written};

/// Ops that the pack uses for what is not a phrase.
const RESERVED: [&str; 2] = ["text", "keyword"];

pub struct Vocabulary<'a> {
    pub phrases: BTreeMap<String, Arc<Phrase>>,
    pub wordings: Vec<Wording>,
    pub classes: Classes<'a>,
    /// Every phrase could be read. If not, free text may be no fault of its own.
    pub is_whole: bool,
}

/// One way to say a phrase.
#[derive(Debug, Clone)]
pub struct Wording {
    pub phrase: Arc<Phrase>,
    pub elements: Vec<Element>,
    /// What the slots that it leaves out hold.
    pub fills: Vec<(usize, Form)>,
    /// The slot that takes the sentence before.
    pub previous: Option<usize>,
    pub shipped: bool,
    pub span: Span,
}

#[derive(Debug, Clone)]
pub enum Element {
    Word(String),
    Slot(usize),
}

/// A wording whose fills are still ids, which may name phrases that are not read yet.
struct Sketch {
    elements: Vec<Element>,
    fills: Vec<(usize, String, Span)>,
    previous: Option<usize>,
    shipped: bool,
    span: Span,
}

/// A phrase's table, and the shipped table that it builds on.
struct Tables {
    top: Written<PhraseDecl>,
    base: Option<Written<PhraseDecl>>,
    shipped: bool,
}

impl Tables {
    fn new(own: Option<&Node>, shipped: Option<&Node>) -> Option<Self> {
        let base = shipped.and_then(Written::<PhraseDecl>::read);
        let Some(own) = own else { return Some(Self { top: base?, base: None, shipped: true }) };
        let top = Written::<PhraseDecl>::read(own)?;
        let base = base
            .filter(|base| top.say.is_none() || (top.means.is_some() && top.means == base.means));
        Some(Self { top, base, shipped: false })
    }

    /// The nearest table that gives a key.
    fn with(&self, key: &str) -> &Written<PhraseDecl> {
        self.base.as_ref().filter(|_| self.top.node.get(key).is_none()).unwrap_or(&self.top)
    }

    fn classes(&self) -> Vec<String> {
        self.with("is").is.as_ref().map_or_else(|| vec![EFFECT.into()], |is| is.as_slice().to_vec())
    }
}

pub fn read<'a>(
    resolved: &Resolved,
    kinds: &'a Kinds,
    symbols: &Symbols,
    sources: &Sources,
    diagnostics: &mut Vec<Diagnostic>,
) -> Vocabulary<'a> {
    let ids: BTreeSet<&String> =
        resolved.phrases.keys().chain(resolved.shipped_phrases.keys()).collect();
    let tables = |id| Tables::new(resolved.phrases.get(id), resolved.shipped_phrases.get(id));
    let tables: BTreeMap<&str, Tables> =
        ids.iter().filter_map(|&id| Some((id.as_str(), tables(id)?))).collect();
    let classes =
        Classes { of_phrases: tables.values().flat_map(Tables::classes).collect(), kinds };
    let reader = PhraseReader {
        classes: &classes,
        tables: &tables,
        resolved,
        symbols,
        sources,
        pieces: Cell::new(0),
    };

    let mut faults = Vec::new();
    let mut phrases = BTreeMap::new();
    let mut sketches = Vec::new();
    for (&id, tables) in &tables {
        match reader.phrase(id, tables) {
            Ok((phrase, of_phrase)) => {
                let phrase = Arc::new(phrase);
                sketches.extend(of_phrase.into_iter().map(|sketch| (Arc::clone(&phrase), sketch)));
                phrases.insert(id.to_owned(), phrase);
            }
            Err(fault) => faults.push(fault.about(format!("phrase.{id}"))),
        }
    }
    let mut wordings = Vec::new();
    for (phrase, sketch) in sketches {
        match reader.wording(&phrase, sketch, &phrases) {
            Ok(wording) => wordings.extend(wording),
            Err(fault) => faults.push(fault.about(format!("phrase.{}", phrase.id))),
        }
    }
    // A shipped phrase that leans on what the game lacks or has replaced just reads nothing.
    faults.retain(|fault| !sources.is_shipped(fault.at.span));
    faults.dedup();
    let is_whole = faults.is_empty() && tables.len() == ids.len();
    diagnostics.extend(faults);
    Vocabulary { phrases, wordings, classes, is_whole }
}

struct PhraseReader<'a> {
    /// The words and slots of all the wordings so far, with their alternatives multiplied out.
    pieces: Cell<usize>,
    classes: &'a Classes<'a>,
    tables: &'a BTreeMap<&'a str, Tables>,
    resolved: &'a Resolved,
    symbols: &'a Symbols,
    sources: &'a Sources,
}

impl PhraseReader<'_> {
    fn phrase(&self, id: &str, tables: &Tables) -> Fallible<(Phrase, Vec<Sketch>)> {
        let span = tables.top.node.key;
        if RESERVED.contains(&id) {
            return refuse(
                Code::Schema,
                span,
                format!("a phrase cannot be called `{id}`"),
                "the pack uses that op: choose another id",
            );
        }
        let means = primitive(tables.with("means"))?;
        let mut slots = Slots::default();
        let mut sketches = self.sketches(tables.with("say"), means, &mut slots)?;
        if sketches.is_empty() {
            let shipped = diagnostic::wording::closest(
                id,
                self.resolved.shipped_phrases.keys().map(String::as_str),
            );
            let help = shipped.map_or_else(
                || "add `say = [\"...\"]`".into(),
                |meant| format!("add `say`, or did you mean the shipped `{meant}`?"),
            );
            return refuse(Code::Schema, span, format!("the phrase `{id}` has no wordings"), help);
        }
        self.fill_defaults(tables.with("defaults"), means, &mut slots, &mut sketches)?;
        if means == Some(Primitive::Branch) {
            slots.name_arms();
        }
        mark_optional(&mut slots, &sketches, means);
        if let Some(means) = means {
            slots.check_against(means, tables.with("means").span_of(&["means"]))?;
        }
        if let Some(base) = tables.base.as_ref().filter(|_| tables.top.say.is_some()) {
            sketches.extend(self.inherited(base, means, &slots).unwrap_or_default());
        }
        let value = tables.with("value");
        let phrase = Phrase {
            id: id.to_owned(),
            span,
            classes: tables.classes(),
            slots: slots.0,
            means,
            value: value
                .value
                .value
                .as_ref()
                .map(|formula| (formula.source(), value.span_of(&["value"]))),
            ordered: tables.with("ordered").ordered.unwrap_or(false),
            shipped: tables.shipped,
        };
        Ok((phrase, sketches))
    }

    /// The shipped wordings that a game's phrase of the same id and meaning has the slots for.
    fn inherited(
        &self,
        base: &Written<PhraseDecl>,
        means: Option<Primitive>,
        own: &Slots,
    ) -> Fallible<Vec<Sketch>> {
        let mut slots = Slots(own.0.clone());
        let mut sketches = self.sketches(base, means, &mut slots)?;
        self.fill_defaults(base, means, &mut slots, &mut sketches)?;
        sketches.retain(|sketch| {
            (0..slots.0.len()).all(|at| {
                own.0.get(at).map_or(!sketch.has(at), |slot| slot.optional || sketch.has(at))
            })
        });
        Ok(sketches)
    }

    fn sketches(
        &self,
        table: &Written<PhraseDecl>,
        means: Option<Primitive>,
        slots: &mut Slots,
    ) -> Fallible<Vec<Sketch>> {
        let mut forms = Vec::new();
        for say in table.node.get("say").map_or(&[][..], Node::items) {
            let literal = Literal::new(say.span, self.sources);
            if self.pieces.get() > limits::VOCABULARY_WORDS && !self.sources.is_shipped(say.span) {
                let help = "give the phrases fewer alternatives: put what varies in phrases of its own class";
                return refuse(Code::Limit, say.span, "the game's wordings are too many", help);
            }
            match wording::forms(say.text().unwrap_or_default(), &|name| self.is_icon(name)) {
                Ok(of_say) => {
                    self.pieces
                        .update(|pieces| pieces + of_say.iter().map(Vec::len).sum::<usize>());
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

    fn fill_defaults(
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

    /// `None` if a fill is a phrase that has an error of its own.
    fn wording(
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

    /// Whether `{name}` in a wording is an icon: not a class, nor likely a slip for a slot.
    fn is_icon(&self, name: &str) -> bool {
        let is_symbol = name.chars().count() <= 3 || !name.contains(char::is_lowercase);
        let is_slot = name.contains([':', '=', '.'])
            || self.classes.get(name.trim_end_matches(['+', '/'])).is_some();
        !is_slot && (is_symbol || self.symbols.icons.contains_key(&name.to_lowercase()))
    }
}

impl Sketch {
    fn has(&self, slot: usize) -> bool {
        self.previous == Some(slot)
            || self.fills.iter().any(|(at, ..)| *at == slot)
            || self
                .elements
                .iter()
                .any(|element| matches!(element, Element::Slot(at) if *at == slot))
    }
}

fn mark_optional(slots: &mut Slots, sketches: &[Sketch], means: Option<Primitive>) {
    for (at, slot) in slots.0.iter_mut().enumerate() {
        // "Otherwise ..." takes its condition from the sentence before it.
        let is_borrowed = means == Some(Primitive::Branch) && slot.name == "condition";
        slot.optional = !sketches
            .iter()
            .all(|sketch| sketch.has(at) || (is_borrowed && sketch.previous.is_some()));
    }
}

fn primitive(table: &Written<PhraseDecl>) -> Fallible<Option<Primitive>> {
    let Some(name) = &table.means else { return Ok(None) };
    let of_phrases =
        || Primitive::ALL.iter().copied().filter(|primitive| primitive.role() != Role::Keyword);
    if let Some(primitive) = of_phrases().find(|primitive| primitive.name() == name) {
        return Ok(Some(primitive));
    }
    let help = match diagnostic::wording::closest(name, of_phrases().map(Primitive::name)) {
        Some(meant) => format!("did you mean `{meant}`?"),
        None => "`cardc explain primitives` lists them; a phrase without `means` is still compared and priced".into(),
    };
    refuse(
        Code::UnknownRef,
        table.span_of(&["means"]),
        format!("there is no primitive `{name}` for a phrase"),
        help,
    )
}
