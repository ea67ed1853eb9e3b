//! Gathers the entries of every file, and makes each stand alone: what it inherits, its upgrade,
//! its defaults and its knobs filled in, and its references checked.

mod copier;
mod examples;
mod gather;
mod inherit;
mod parts;
mod proposals;
mod values;
mod waiver;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use cardc_syntax::diagnostic::{Code, Diagnostic, Span, wording};
use cardc_syntax::source::{Node, Source};
pub use examples::{Example, Examples};
use rayon::prelude::*;
pub use values::range;
pub use waiver::Waiver;

use self::copier::Copier;
use crate::declare::Declared;

/// An entry that is still TOML.
#[derive(Debug, Clone, Default)]
pub struct Draft {
    pub node: Node,
    pub waivers: Vec<Waiver>,
    pub formerly: Vec<String>,
    pub upgrade_of: Option<String>,
    pub shipped: bool,
    pub broken: bool,
    /// It has values of another entry, which may be in another file.
    pub inherits: bool,
    /// A field of it names an entry.
    pub refers: bool,
    /// What rules may call it, where that need not be worked out again.
    pub names: Option<Arc<[String]>>,
}

/// Drafts by kind, then by id.
pub type Drafts = BTreeMap<String, BTreeMap<String, Draft>>;

#[derive(Debug, Default)]
pub struct Resolved {
    pub drafts: Drafts,
    pub knobs: BTreeMap<String, f64>,
    /// The game's own phrases, by id.
    pub phrases: BTreeMap<String, Node>,
    pub shipped_phrases: BTreeMap<String, Node>,
    pub rules: BTreeMap<String, Node>,
    pub examples: Examples,
    /// The game's own words for "and" and "then".
    pub joins: Vec<String>,
    /// Whether its rules are read by the grammar of Card English.
    pub uses_english: bool,
}

/// `None` if the entries come to more than the limits allow. `beside` are entries that are
/// resolved already: these can refer to them, but not extend them or take their ids.
pub fn resolve(
    source: &mut Source,
    declared: &Declared,
    beside: &Drafts,
    diagnostics: &mut Vec<Diagnostic>,
) -> Option<Resolved> {
    let (copier, reported) = (Copier::default(), diagnostics.len());
    proposals::drop_replaced(&mut source.documents, &declared.kinds);
    let mut drafts = gather::entries(source, declared, diagnostics);
    let shipped_phrases = gather::take(&mut source.vocabularies, "phrase", diagnostics);
    let phrases = gather::take(&mut source.documents, "phrase", diagnostics);
    // Waivers look for their rules in the source, so these stay there too.
    let rules = gather::take(&mut source.documents.clone(), "rule", diagnostics);
    let examples = examples::take(source, declared, diagnostics);
    let source = &*source;
    let mut ids = Ids::of([beside, &drafts], source);
    for (kind, drafts) in &mut drafts {
        inherit::extend(kind, drafts, &ids, &copier, diagnostics);
        inherit::upgrade(kind, drafts, &copier, diagnostics);
        gather::former_ids(kind, drafts, diagnostics);
    }
    for (kind, drafts) in &drafts {
        let upgrades = drafts.iter().filter(|(_, draft)| draft.upgrade_of.is_some());
        ids.0.entry(kind.clone()).or_default().extend(upgrades.map(|(id, _)| id.clone()));
    }
    let knobs = knobs(&drafts);
    values::check_declarations(&declared.kinds, &ids, diagnostics);
    for (kind, drafts) in &mut drafts {
        let Some(kind) = declared.kinds.get(kind) else { continue };
        diagnostics.par_extend(drafts.par_iter_mut().flat_map_iter(|(id, draft)| {
            let mut found = values::complete(kind, draft, &ids, &knobs, &copier);
            draft.broken |= !found.is_empty();
            draft.waivers = waiver::read(
                draft.node.remove("allow"),
                &kind.name,
                &declared.levels,
                source,
                &ids,
                &mut found,
            );
            found.into_iter().map(move |diagnostic| diagnostic.about(format!("{}.{id}", kind.name)))
        }));
    }
    if let Some(refusal) = copier.refusal() {
        // The rest may come of what was not copied.
        diagnostics.splice(reported.., [refusal]);
        return None;
    }
    let examples = examples::read(examples, declared, &drafts, &ids, diagnostics);
    let joins = declared.settings.joins.clone();
    let uses_english = declared.settings.uses_english();
    Some(Resolved { drafts, knobs, phrases, shipped_phrases, rules, examples, joins, uses_english })
}

fn knobs(drafts: &Drafts) -> BTreeMap<String, f64> {
    let knobs = drafts.get("knob").into_iter().flatten();
    knobs.filter_map(|(id, knob)| Some((id.clone(), knob.node.get("value")?.number()?))).collect()
}

/// The ids of each kind, those in files that do not parse too: a syntax error in one file must
/// not make every reference to it an error.
struct Ids(BTreeMap<String, BTreeSet<String>>);

/// Suggestions compare with every id of a kind, which is too slow for thousands of errors.
const IDS_TO_SUGGEST_FROM: usize = 2_000;

impl Ids {
    fn of([beside, drafts]: [&Drafts; 2], source: &Source) -> Self {
        let of_kind = |(kind, drafts): (&String, &BTreeMap<String, Draft>)| {
            let all = beside.get(kind).into_iter().flatten().chain(drafts);
            (kind.clone(), all.map(|(id, _)| id.clone()).collect())
        };
        let mut ids: BTreeMap<_, BTreeSet<_>> = drafts.iter().map(of_kind).collect();
        for (kind, entries) in source.damaged.iter().flat_map(Node::pairs) {
            let guessed = entries.pairs().flat_map(|(id, _)| [id.to_owned(), format!("{id}_plus")]);
            ids.entry(kind.to_owned()).or_default().extend(guessed);
        }
        Self(ids)
    }

    /// Checks `id`, which is of `kind` unless it is written `kind.id`.
    fn check(&self, kind: Option<&str>, written: &str, span: Span) -> Result<(), Box<Diagnostic>> {
        let unknown = |message, help| {
            Err(Box::new(Diagnostic::new(Code::UnknownRef, span, message).help(help)))
        };
        let Some((kind, id)) = written.split_once('.').or(kind.map(|kind| (kind, written))) else {
            let kind = self
                .0
                .iter()
                .find(|(_, ids)| ids.contains(written))
                .map_or("kind", |(kind, _)| kind);
            return unknown(
                format!("`{written}` does not say its kind"),
                format!("write \"{kind}.{written}\""),
            );
        };
        let Some(ids) = self.0.get(kind) else {
            let help = wording::suggest(kind, self.0.keys().map(String::as_str), "use");
            return unknown(format!("there is no kind `{kind}`"), help);
        };
        if ids.contains(id) {
            return Ok(());
        }
        let first_letter = id.chars().next().map(String::from).unwrap_or_default();
        let from = if ids.len() > IDS_TO_SUGGEST_FROM { first_letter } else { String::new() };
        let near = ids.range(from..).take(IDS_TO_SUGGEST_FROM).map(String::as_str);
        let help = match wording::closest(id, near) {
            Some(meant) => format!("did you mean `{meant}`?"),
            None => format!("correct the id, or add `[{kind}.{id}]`"),
        };
        unknown(format!("there is no {} `{id}`", kind.replace('_', " ")), help)
    }
}
