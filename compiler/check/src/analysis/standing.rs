//! The rules that are in force before a play starts, and that can add to the stacks it gives: those
//! of statuses, of the enemy that makes it, and of relics.

use cardc_lower::Usage;
use cardc_model::{Entry, Game, Value as Field};
use cardc_program::{
    Action, Adjustment, Effect, EventKind, IdKind, Modifier, Node, Operation, Pattern, Polarity,
    Rule, RuleKind, Selector, Stat, Stats, Value, Walk,
};
use cardc_syntax::diagnostic::Span;

use super::programs::{Programs, Text};

/// One rule that is in force.
#[derive(Debug, Clone)]
pub struct Standing {
    pub rule: Rule,
    /// Its sentence.
    pub span: Span,
    /// A foe has it, and not the unit that makes the play.
    pub is_foes: bool,
}

/// A game's statuses, sorted by id.
#[derive(Debug)]
pub struct Statuses {
    all: Vec<Status>,
    /// The places of those that have rules.
    with_rules: Vec<usize>,
}

#[derive(Debug)]
pub struct Status {
    pub id: String,
    pub is_debuff: bool,
    /// A gain adds to the stacks that are there. If not, it only raises them to its amount.
    pub adds_up: bool,
    pub rules: Vec<Standing>,
}

/// An entry whose rules may be in force while another is played.
#[derive(Clone)]
pub struct Partner<'a> {
    pub entry: &'a Entry,
    pub rules: Vec<Standing>,
}

impl Statuses {
    pub fn of(game: &Game) -> Self {
        let status = |entry: &Entry| Status {
            id: entry.id.clone(),
            is_debuff: matches!(entry.get("debuff"), Some(Field::Bool(true))),
            adds_up: entry.text("stacking") != Some("none"),
            rules: Programs::of(game, entry).map(|it| of_part(&it, entry)).unwrap_or_default(),
        };
        let all: Vec<_> = game.all("status").iter().map(status).collect();
        let with_rules = (0..all.len()).filter(|&at| !all[at].rules.is_empty()).collect();
        Self { all, with_rules }
    }

    pub fn get(&self, id: &str) -> Option<&Status> {
        self.all.binary_search_by(|it| it.id.as_str().cmp(id)).ok().map(|at| &self.all[at])
    }

    /// The statuses that some pieces of program name, and those that their rules name in turn.
    pub fn reached_from<'r>(&'r self, pieces: impl Iterator<Item = &'r dyn Walk>) -> Vec<String> {
        let (mut reached, mut waiting) = (Vec::<String>::new(), Vec::from_iter(pieces));
        while let Some(piece) = waiting.pop() {
            piece.walk(&mut |node| {
                if let Node::Id(IdKind::Status, id) = node
                    && !reached.iter().any(|known| known == id.as_str())
                {
                    reached.push(id.as_str().to_owned());
                    let rules = self.get(id.as_str()).into_iter().flat_map(|it| &it.rules);
                    waiting.extend(rules.map(|it| &it.rule as &dyn Walk));
                }
            });
        }
        reached
    }

    /// Whether an event may be one that a pattern asks for.
    pub fn is_event(&self, kind: &EventKind, wanted: &EventKind) -> bool {
        use EventKind as E;
        let may_be = |known: &Option<_>, wanted: &Option<_>| {
            known.is_none() || wanted.is_none() || known == wanted
        };
        match (kind, wanted) {
            (E::Move { from, to }, E::Move { from: wanted_from, to: wanted_to }) => {
                may_be(from, wanted_from) && may_be(to, wanted_to)
            }
            (E::Create { to }, E::Create { to: wanted }) => may_be(to, wanted),
            (E::Gain(Stats::One(Stat::Status(status))), E::Gain(Stats::Statuses(which)))
            | (E::Lose(Stats::One(Stat::Status(status))), E::Lose(Stats::Statuses(which)))
            | (E::Deplete(Stats::One(Stat::Status(status))), E::Deplete(Stats::Statuses(which))) => {
                let is_debuff = self.get(status.as_str()).is_some_and(|it| it.is_debuff);
                *which == Polarity::Both || (*which == Polarity::Debuffs) == is_debuff
            }
            _ => kind == wanted,
        }
    }

    pub fn with_rules(&self) -> impl Iterator<Item = &Status> {
        self.with_rules.iter().map(|&at| &self.all[at])
    }
}

impl<'a> Partner<'a> {
    /// What a unit carries, an enemy, or a card that does nothing but give rules.
    pub fn new(programs: &Programs<'a>) -> Option<Self> {
        let entry = programs.entry;
        let is_partner = match programs.game.usage(entry) {
            Usage::Carried => true,
            Usage::Played => {
                let mut effects = programs.effects_of(entry).flat_map(|it| &it.meaning.program.0);
                is_hero_action(programs.game, entry) && effects.all(only_gives_rules)
            }
            Usage::Status => false,
        };
        let rules = if is_partner { of_part(programs, entry) } else { Vec::new() };
        (!rules.is_empty()).then_some(Self { entry, rules })
    }

    /// Its rules as they bear on the other side's plays. What its triggers do is its own doing.
    pub fn as_foe(&self) -> Self {
        let rules = self.rules.iter().filter(|it| matches!(it.rule.kind, RuleKind::Modifier(_)));
        let rules = rules.map(|it| Standing { is_foes: true, ..it.clone() }).collect();
        Self { entry: self.entry, rules }
    }
}

/// Whether an entry is an enemy, or is made for one to have.
pub fn is_enemys(entry: &Entry) -> bool {
    matches!(entry.kind.as_str(), "enemy" | "boss_trait")
}

/// Whether a hero plays or uses an entry in a fight.
pub fn is_hero_action(game: &Game, entry: &Entry) -> bool {
    game.usage(entry) == Usage::Played && !matches!(entry.kind.as_str(), "keyword" | "event")
}

/// The rules that an entry, or one of its parts, leaves its unit with.
pub fn of_part<'a>(programs: &Programs<'a>, owner: &'a Entry) -> Vec<Standing> {
    let mut found = Vec::new();
    for (span, effect) in programs.effects_of(owner).flat_map(Text::sentences) {
        visit_rules(effect, &mut |rule| {
            if bears_on_stacks(rule) {
                found.push(Standing { rule: rule.clone(), span, is_foes: false });
            }
        });
    }
    found
}

/// Visits the rules that an effect gives to `you`, at once or as turns go by.
fn visit_rules(effect: &Effect, visit: &mut impl FnMut(&Rule)) {
    let (first, second): (&[Effect], &[Effect]) = match effect {
        Effect::Rule(rule) | Effect::Do(Action::Grant { to: Selector::You, rule, .. }) => {
            match &rule.kind {
                RuleKind::Trigger { on, effects } if on.iter().all(|it| is_moment(&it.kind)) => {
                    (effects, &[])
                }
                RuleKind::Trigger { .. } | RuleKind::Modifier(_) => return visit(rule),
            }
        }
        Effect::If { then, otherwise, .. } => (then, otherwise),
        Effect::Choose { options, .. } => {
            return options.iter().flatten().for_each(|inner| visit_rules(inner, visit));
        }
        Effect::Repeat { effects, .. }
        | Effect::While { effects, .. }
        | Effect::ForEach { effects, .. }
        | Effect::May { effects }
        | Effect::Later { effects, .. }
        | Effect::Limited { effects, .. }
        | Effect::From { effects, .. } => (effects, &[]),
        Effect::Do(_)
        | Effect::As { .. }
        | Effect::Bind { .. }
        | Effect::Let { .. }
        | Effect::Require(_)
        | Effect::Opaque { .. } => return,
    };
    first.iter().chain(second).for_each(|inner| visit_rules(inner, visit));
}

/// Whether an event is a point in the fight, and not something that an effect brings about.
pub fn is_moment(kind: &EventKind) -> bool {
    use EventKind as E;
    matches!(
        kind,
        E::FightStart | E::FightEnd | E::SideStart | E::TurnStart | E::TurnReady | E::TurnEnd
    )
}

fn bears_on_stacks(rule: &Rule) -> bool {
    let gives_stacks = |effects: &Vec<Effect>| {
        effects.contains_node(&mut |node| {
            matches!(node, Node::Action(Action::Change { stat: Stat::Status(_), operation, .. })
                if !matches!(operation, Operation::Remove | Operation::Spend))
        })
    };
    match &rule.kind {
        RuleKind::Trigger { effects, .. } => gives_stacks(effects),
        RuleKind::Modifier(modifier) => match modifier {
            Modifier::Amount { of, .. } => {
                matches!(of.kind, EventKind::Gain(Stats::One(Stat::Status(_)) | Stats::Statuses(_)))
            }
            Modifier::Stat { stat, .. } => {
                matches!(stat, Stat::Repeats | Stat::Firings | Stat::Cap(_))
            }
            Modifier::Replace { with, .. } => gives_stacks(with),
            Modifier::Flag { .. } | Modifier::Redirect { .. } | Modifier::Absorb { .. } => false,
        },
    }
}

fn only_gives_rules(effect: &Effect) -> bool {
    match effect {
        Effect::From { effects, .. } => effects.iter().all(only_gives_rules),
        other => matches!(other, Effect::Rule(_) | Effect::Do(Action::Grant { .. })),
    }
}

/// The most that an adjustment by a plain number makes of a number.
pub fn adjusted(number: f64, by: &Adjustment) -> f64 {
    let plain = |value: &Value| if let Value::Number(plain) = value { *plain } else { 0.0 };
    number.max(match by {
        Adjustment::Set(to) | Adjustment::AtLeast(to) => plain(to),
        Adjustment::Add { amount, .. } => number + plain(amount),
        Adjustment::Percent { amount, .. } => (number * (1.0 + plain(amount) / 100.0)).floor(),
        Adjustment::AtMost(_) => number,
    })
}

/// The events that a rule is about.
pub fn events_of(rule: &Rule) -> &[Pattern] {
    match &rule.kind {
        RuleKind::Trigger { on, .. } => on,
        RuleKind::Modifier(modifier) => match modifier {
            Modifier::Amount { of: event, .. }
            | Modifier::Replace { event, .. }
            | Modifier::Redirect { event, .. } => std::slice::from_ref(event),
            Modifier::Stat { .. } | Modifier::Flag { .. } | Modifier::Absorb { .. } => &[],
        },
    }
}
