//! What an entry can do at one time, and the stacks and caps that it does it with.

use std::borrow::Cow;
use std::collections::BTreeMap;

use cardc_content::declare::{Kind, Shape};
use cardc_language::{EFFECT, Primitive, Rules, Term};
use cardc_model::{Entry, Game, Value};
use cardc_syntax::diagnostic::Span;
use rayon::prelude::*;

/// One rules field of an entry, or one move, phase, choice or outcome.
pub struct Play<'a> {
    /// The part that it belongs to, if not to the entry itself.
    pub part: Option<&'a Entry>,
    pub effects: Vec<&'a Term>,
}

/// Stacks that an entry has before anything is played.
pub struct Start<'a> {
    pub status: &'a str,
    pub stacks: f64,
    pub span: Span,
}

pub fn of<'a>(kind: &Kind, entry: &'a Entry) -> Vec<Play<'a>> {
    let mut plays: Vec<Play<'a>> = effect_rules(kind, entry)
        .map(|rules| Play { part: None, effects: rules.effects.iter().collect() })
        .collect();
    add_parts(kind, entry, &[], &mut plays);
    plays
}

/// An outcome happens after its choice's own rules, so `before` carries those down.
fn add_parts<'a>(kind: &Kind, entry: &'a Entry, before: &[&'a Term], plays: &mut Vec<Play<'a>>) {
    for (name, part_kind) in &kind.parts {
        for part in entry.parts_of(name) {
            let after =
                |rules: &'a Rules| before.iter().copied().chain(&rules.effects).collect::<Vec<_>>();
            plays.extend(
                effect_rules(part_kind, part)
                    .map(|rules| Play { part: Some(part), effects: after(rules) }),
            );
            let own = if let Some(Value::Rules(rules)) = part.get("rules") {
                after(rules)
            } else {
                before.to_vec()
            };
            add_parts(part_kind, part, &own, plays);
        }
    }
}

/// An entry's own rules that do something: not its conditions.
pub fn effect_rules<'a>(kind: &Kind, entry: &'a Entry) -> impl Iterator<Item = &'a Rules> {
    let is_other_class = |field: &str| {
        kind.fields
            .get(field)
            .is_some_and(|decl| matches!(&decl.shape, Shape::Rules(class) if class != EFFECT))
    };
    entry
        .rules()
        .into_iter()
        .filter(move |(field, rules)| !is_other_class(field) && !rules.effects.is_empty())
        .map(|(_, rules)| rules)
}

pub fn starts<'a>(kind: &'a Kind, entry: &Entry) -> Vec<Start<'a>> {
    let start = |(name, decl): (&String, &'a cardc_content::declare::FieldDecl)| {
        let (status, field) = (decl.status.as_ref()?, entry.fields.get(name)?);
        let stacks =
            if let Value::Range { max, .. } = field.value { max } else { field.value.number()? };
        Some(Start { status, stacks, span: field.span })
    };
    kind.fields.iter().filter_map(start).collect()
}

pub fn traits<'a>(game: &'a Game, entry: &'a Entry) -> impl Iterator<Item = &'a Entry> {
    let listed =
        entry.get("traits").filter(|_| entry.kind == "enemy").map_or(&[][..], Value::items);
    listed.iter().filter_map(|item| {
        if let Value::Ref { kind, id } = &item.value { game.entry(kind, id) } else { None }
    })
}

/// Whether an effect happens once, as a fight starts.
pub fn is_opening(effect: &Term) -> bool {
    let trigger = effect
        .op()
        .filter(|op| op.means() == Some(Primitive::Trigger))
        .and_then(|op| op.param("trigger")?.op());
    trigger.is_some_and(|trigger| trigger.means() == Some(Primitive::FightStart))
}

/// The most stacks that a unit can have, and where that is said.
#[derive(Debug, Clone, Copy)]
pub struct Cap {
    pub stacks: f64,
    pub span: Span,
}

/// The cap of each status that has one.
#[derive(Debug, Clone)]
pub struct Caps<'a>(BTreeMap<&'a str, Cap>);

impl<'a> Caps<'a> {
    pub fn of(game: &'a Game) -> Self {
        let cap = |status: &'a Entry| {
            Some((
                status.id.as_str(),
                Cap { stacks: status.number("cap")?, span: status.span_of("cap") },
            ))
        };
        Self(game.all("status").iter().filter_map(cap).collect())
    }

    /// The caps for an entry: raised by its own rules and by its traits'.
    #[must_use]
    pub fn for_entry(&self, game: &Game, entry: &Entry) -> Cow<'_, Self> {
        let mut caps = Cow::Borrowed(self);
        let holders = [entry].into_iter().chain(traits(game, entry));
        for term in holders
            .flat_map(|holder| holder.rules_that(|gist| gist.raises_a_cap))
            .flat_map(Rules::terms)
        {
            let Some(op) = term.op().filter(|op| op.means() == Some(Primitive::RaiseCap)) else {
                continue;
            };
            let number = |param| op.param(param).and_then(Term::number);
            for status in op.param("status").into_iter().flat_map(Term::ids) {
                if let Some(cap) = caps.to_mut().0.get_mut(status) {
                    let stacks =
                        number("to").unwrap_or(cap.stacks + number("amount").unwrap_or_default());
                    *cap = if stacks > cap.stacks { Cap { stacks, span: term.span } } else { *cap };
                }
            }
        }
        caps
    }

    /// The highest that any one entry takes each cap.
    pub fn highest(game: &'a Game) -> Self {
        let base = Self::of(game);
        let each = game.entries.par_iter().map(|entry| base.for_entry(game, entry));
        let mut highest = base.clone();
        for raised in each.filter(|caps| matches!(caps, Cow::Owned(_))).collect::<Vec<_>>() {
            for (cap, raised) in highest.0.values_mut().zip(raised.0.values()) {
                *cap = if raised.stacks > cap.stacks { *raised } else { *cap };
            }
        }
        highest
    }

    pub fn get(&self, status: &str) -> Option<Cap> {
        self.0.get(status).copied()
    }
}
