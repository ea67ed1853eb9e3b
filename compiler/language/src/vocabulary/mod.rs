//! Reads `[phrase.ID]` tables, shipped and the game's own, into phrases and their wordings.

mod fill;
mod sketch;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;

use cardc_content::declare::{Kinds, PhraseDecl};
use cardc_content::resolve::Resolved;
use cardc_syntax::diagnostic::{self, Code, Diagnostic, Sources, Span};
use cardc_syntax::source::{Node, Written};
use rayon::prelude::*;

use super::slots::{Classes, Fallible, Slots, refuse};
use super::{EFFECT, Form, NOUN_PHRASES, Phrase, Primitive, Role, Symbols};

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
        ids.par_iter().filter_map(|&id| Some((id.as_str(), tables(id)?))).collect();
    let nouns =
        NOUN_PHRASES.into_iter().filter(|name| resolved.uses_english && !kinds.contains_key(*name));
    let of_phrases = tables.values().flat_map(Tables::classes).chain(nouns.map(String::from));
    let classes = Classes { of_phrases: of_phrases.collect(), kinds };
    let reader = PhraseReader {
        classes: &classes,
        tables: &tables,
        resolved,
        symbols,
        sources,
        pieces: AtomicUsize::new(0),
    };

    let mut faults = Vec::new();
    let mut phrases = BTreeMap::new();
    let mut sketches = Vec::new();
    // The game's own are read in order, so that the same one always meets the limit.
    let shipped = tables.par_iter().map(|(id, of)| of.shipped.then(|| reader.phrase(id, of)));
    for ((&id, tables), read) in tables.iter().zip(shipped.collect::<Vec<_>>()) {
        match read.unwrap_or_else(|| reader.phrase(id, tables)) {
            Ok((phrase, of_phrase)) => {
                let phrase = Arc::new(phrase);
                sketches.extend(of_phrase.into_iter().map(|sketch| (Arc::clone(&phrase), sketch)));
                phrases.insert(id.to_owned(), phrase);
            }
            Err(fault) => faults.push(fault.about(format!("phrase.{id}"))),
        }
    }
    let mut wordings = Vec::new();
    let filled = sketches
        .into_par_iter()
        .map(|(phrase, sketch)| (reader.wording(&phrase, sketch, &phrases), phrase));
    for (wording, phrase) in filled.collect::<Vec<_>>() {
        match wording {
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
    pieces: AtomicUsize,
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
        let rules = self.definition(id, tables)?;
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
        let say = tables.with("say").node.get("say").and_then(|say| say.items().first()?.text());
        let phrase = Phrase {
            id: id.to_owned(),
            span,
            say: say.unwrap_or_default().to_owned(),
            classes: tables.classes(),
            slots: slots.0,
            means,
            rules,
            is_english: tables.with("english").english.unwrap_or(false),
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

    /// A phrase's `rules`, which need the grammar and exclude `means`.
    fn definition(&self, id: &str, tables: &Tables) -> Fallible<Option<(String, Span)>> {
        let Some(rules) = &tables.top.rules else { return Ok(None) };
        let span = tables.top.span_of(&["rules"]);
        let (message, help) = if !self.resolved.uses_english {
            (
                format!("the phrase `{id}` has `rules`, but the game does not use `english`"),
                "add \"english\" to `use` in game.toml, or give the phrase `means` instead",
            )
        } else if tables.top.means.is_some() {
            (format!("the phrase `{id}` has both `rules` and `means`"), "remove one of the two")
        } else if tables.with("means").means.is_some() {
            (
                format!("the shipped phrase `{id}` already has a meaning"),
                "add `say` to replace it, or choose another id",
            )
        } else {
            return Ok(Some((rules.clone(), span)));
        };
        refuse(Code::Schema, span, message, help)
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
        None => "`cardc explain primitives` lists them; \
                 a phrase without `means` is still compared and priced"
            .into(),
    };
    refuse(
        Code::UnknownRef,
        table.span_of(&["means"]),
        format!("there is no primitive `{name}` for a phrase"),
        help,
    )
}
