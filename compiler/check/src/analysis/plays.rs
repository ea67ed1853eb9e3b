//! What an entry can do at one time, and the stacks and rules that it does it with.

use cardc_content::declare::{FieldDecl, Kind};
use cardc_model::{Entry, Value};
use cardc_program::{Action, Modifier, Node, RuleKind, Selector, Stat, Walk};
use cardc_syntax::diagnostic::Span;

use super::programs::{Programs, Purpose, Text};
use super::standing::{self, Standing, Statuses, adjusted};

/// One rules field of an entry, or one move, phase, choice or outcome, or an enemy's whole turn.
#[derive(Default, Clone)]
pub struct Play<'p> {
    /// The part that it belongs to, if not to the entry itself.
    pub part: Option<&'p Entry>,
    pub texts: Vec<&'p Text<'p>>,
    /// For a move or a phase: the rules that its enemy has by then.
    pub in_force: Vec<Standing>,
    /// Only what happens as a fight starts is done.
    pub is_opening: bool,
    pub rest_of_turn: Option<MoreMoves<'p>>,
}

/// The moves that an enemy makes after its first in a turn.
#[derive(Clone)]
pub struct MoreMoves<'p> {
    pub count: f64,
    /// The sentence that gives it more than one.
    pub span: Span,
    /// Each move that it can make, as its conditions and then its effects.
    pub options: Vec<Vec<&'p Text<'p>>>,
}

/// Stacks that an entry has before anything is played.
pub struct Start<'a> {
    pub status: &'a str,
    pub stacks: f64,
    pub span: Span,
}

/// Each play of an entry, by itself.
pub fn of<'p>(programs: &'p Programs<'p>) -> Vec<Play<'p>> {
    let own = programs.effects_of(programs.entry);
    let mut plays = own.map(|text| Play { texts: vec![text], ..Play::default() }).collect();
    add_parts(programs, programs.kind, programs.entry, &[], &mut plays);
    plays
}

/// An outcome happens after its choice's own rules, so `before` carries those down.
fn add_parts<'p>(
    programs: &'p Programs<'p>,
    kind: &Kind,
    entry: &'p Entry,
    before: &[&'p Text<'p>],
    plays: &mut Vec<Play<'p>>,
) {
    for (name, part_kind) in &kind.parts {
        for part in entry.parts_of(name) {
            let play = |text| Play {
                part: Some(part),
                texts: [before, &[text]].concat(),
                ..Play::default()
            };
            plays.extend(programs.effects_of(part).map(play));
            let own = programs.effects_of(part).filter(|text| text.field == "rules");
            let so_far: Vec<_> = before.iter().copied().chain(own).collect();
            add_parts(programs, part_kind, part, &so_far, plays);
        }
    }
}

/// The plays as they happen in a fight: an enemy's moves and phases with its rules in force, and
/// then each turn in which it makes several moves.
pub fn in_a_fight<'p>(programs: &'p Programs<'p>, statuses: &Statuses) -> Vec<Play<'p>> {
    let (mut plays, enemy) = (of(programs), programs.entry);
    if enemy.kind != "enemy" {
        return plays;
    }
    let stages = Stage::all(programs);
    for play in &mut plays {
        let Some(part) = play.part else { continue };
        // Rules last, so the latest stage has the most. A phase is entered from the stage before.
        let entered = stages.iter().position(|stage| stage.is_entered_by(part));
        let mut stages = stages[..entered.unwrap_or(stages.len())].iter();
        let stage = stages.rfind(|stage| entered.is_some() || stage.allows(part));
        play.in_force = stage.map(|stage| stage.rules.clone()).unwrap_or_default();
    }
    let from_elsewhere = rules_from_elsewhere(programs, statuses);
    for stage in &stages {
        plays.extend(stage.turns(programs, &from_elsewhere));
    }
    plays
}

/// What an enemy and its traits do together as a fight starts.
pub fn opening<'p>(programs: &'p Programs<'p>, traits: &'p [Programs<'p>]) -> Play<'p> {
    let holders = [programs].into_iter().chain(traits);
    let texts = holders.flat_map(|holder| holder.effects_of(holder.entry)).collect();
    Play { texts, is_opening: true, ..Play::default() }
}

pub fn starts<'a>(kind: &'a Kind, entry: &Entry) -> Vec<Start<'a>> {
    let start = |(name, decl): (&String, &'a FieldDecl)| {
        let (status, field) = (decl.status.as_ref()?, entry.fields.get(name)?);
        let stacks =
            if let Value::Range { max, .. } = field.value { max } else { field.value.number()? };
        Some(Start { status, stacks, span: field.span })
    };
    kind.fields.iter().filter_map(start).collect()
}

pub fn traits<'a>(programs: &Programs<'a>) -> Vec<Programs<'a>> {
    let Programs { game, entry, .. } = *programs;
    let listed = (entry.kind == "enemy").then(|| entry.get("traits")).flatten();
    let lower = |value: &Value| {
        let Value::Ref { kind, id } = value else { return None };
        Programs::of(game, game.entry(kind, id)?)
    };
    listed.map_or(&[][..], Value::items).iter().filter_map(|item| lower(&item.value)).collect()
}

/// A stretch of an enemy's fight: before any phase, or in one.
struct Stage<'p> {
    phase: Option<&'p Entry>,
    /// Its own, and those of its phases so far.
    rules: Vec<Standing>,
}

impl<'p> Stage<'p> {
    /// In the order that they are reached.
    fn all(programs: &'p Programs<'p>) -> Vec<Self> {
        let mut phases: Vec<_> = programs.entry.parts_of("phase").iter().collect();
        let line = |phase: &Entry| phase.number("below").unwrap_or(f64::INFINITY);
        phases.sort_by(|a, b| line(b).total_cmp(&line(a)));
        let mut rules = standing::of_part(programs, programs.entry);
        let mut stages = vec![Self { phase: None, rules: rules.clone() }];
        for phase in phases {
            rules.extend(standing::of_part(programs, phase));
            stages.push(Self { phase: Some(phase), rules: rules.clone() });
        }
        stages
    }

    fn is_entered_by(&self, part: &Entry) -> bool {
        self.phase.is_some_and(|phase| std::ptr::eq(phase, part))
    }

    fn allows(&self, part: &Entry) -> bool {
        let listed = part.get("phases").map_or(&[][..], Value::items);
        let is_listed = |phase: &Entry| listed.iter().any(|it| it.value.text() == Some(&phase.id));
        listed.is_empty() || self.phase.is_some_and(is_listed)
    }

    /// A turn that starts with each move, if the enemy makes several. With no moves, it does the
    /// actions of its own rules.
    fn turns(&self, programs: &'p Programs<'p>, from_elsewhere: &[Standing]) -> Vec<Play<'p>> {
        let Some((count, span)) = moves_a_turn(self.rules.iter().chain(from_elsewhere)) else {
            return Vec::new();
        };
        let moves: Vec<_> = match programs.entry.parts_of("move") {
            [] => vec![programs.entry],
            moves => moves.iter().filter(|it| self.allows(it)).collect(),
        };
        let texts = |owner| {
            let conditions =
                programs.texts_of(owner).filter(|it| it.purpose == Purpose::Conditions);
            conditions.chain(programs.effects_of(owner)).collect()
        };
        let turn = |&first: &&'p Entry| {
            let can_repeat = first.number("max_in_a_row") != Some(1.0)
                && first.number("cooldown").is_none_or(|turns| turns == 0.0);
            let others = moves.iter().filter(|&&it| can_repeat || !std::ptr::eq(it, first));
            let options = others.copied().map(texts).collect();
            let is_own = std::ptr::eq(first, programs.entry);
            Play {
                part: None,
                texts: programs.effects_of(first).collect(),
                in_force: if is_own { Vec::new() } else { self.rules.clone() },
                is_opening: false,
                rest_of_turn: Some(MoreMoves { count: count - 1.0, span, options }),
            }
        };
        moves.iter().map(turn).collect()
    }
}

/// The rules that an enemy gets from its traits, its moves and the statuses that it gains.
fn rules_from_elsewhere(programs: &Programs<'_>, statuses: &Statuses) -> Vec<Standing> {
    let traits = traits(programs);
    let moves = programs.entry.parts_of("move").iter().map(|it| standing::of_part(programs, it));
    let of_traits = traits.iter().map(|it| standing::of_part(it, it.entry));
    let mut rules: Vec<_> = moves.chain(of_traits).flatten().collect();
    let mut gained: Vec<_> =
        starts(programs.kind, programs.entry).iter().map(|it| it.status).collect();
    for text in traits.iter().chain([programs]).flat_map(|holder| &holder.texts) {
        text.meaning.program.walk(&mut |node| {
            if let Node::Action(Action::Change {
                of: Selector::You, stat: Stat::Status(id), ..
            }) = node
            {
                gained.push(id.as_str());
            }
        });
    }
    let gained = statuses.with_rules().filter(|status| gained.contains(&status.id.as_str()));
    rules.extend(gained.flat_map(|status| status.rules.iter().cloned()));
    rules
}

/// How many moves some rules let an enemy make in a turn, and where that is said, if it is several.
fn moves_a_turn<'r>(rules: impl Iterator<Item = &'r Standing>) -> Option<(f64, Span)> {
    let mut most = None;
    for Standing { rule, span, .. } in rules {
        let so_far = most.map_or(1.0, |(count, _)| count);
        if let RuleKind::Modifier(Modifier::Stat { stat: Stat::Repeats, by, .. }) = &rule.kind
            && adjusted(so_far, by) > so_far
        {
            most = Some((adjusted(so_far, by), *span));
        }
    }
    most
}
