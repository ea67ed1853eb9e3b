//! Refuses content that has no meaning, so that a fight never meets any.

use cardc_program::{
    Action, Duration, Effect, EventKind, Limit, Modifier, Node, Period, Program, Rule, RuleKind,
    Selector, Slot, Stat, Stats, Value, Walk, Zone,
};

use crate::content::{Behaviour, Combat, Content, Entry, Scene, Step};
use crate::error::Error;
use crate::hooks::Kind;
use crate::limits;

type Verdict = Result<(), String>;

fn require(holds: bool, otherwise: &str) -> Verdict {
    if holds { Ok(()) } else { Err(otherwise.into()) }
}

pub fn at_most(count: usize, limit: usize, what: &str) -> Verdict {
    if count <= limit { Ok(()) } else { Err(format!("it has more than {limit} {what}")) }
}

pub fn content(content: &Content) -> Result<(), Error> {
    let sizes = [
        (content.entries.len(), limits::ENTRIES, "entries"),
        (content.statuses.len(), limits::STATUSES, "statuses"),
        (content.resources.len(), limits::RESOURCES, "resources"),
        (content.zones.len(), limits::DECLARED_ZONES, "zones of its own"),
    ];
    for (count, limit, what) in sizes {
        at_most(count, limit, what).map_err(|why| Error::invalid("game", why))?;
    }
    combat(&content.combat).map_err(|why| Error::invalid("combat", why))?;
    for status in &content.statuses {
        program(&status.program, true)
            .map_err(|why| Error::invalid(format!("status.{}", status.id), why))?;
    }
    for it in &content.entries {
        entry(it).map_err(|why| Error::invalid(&it.key, why))?;
    }
    for it in &content.scenes {
        scene(it).map_err(|why| Error::invalid(&it.entry, why))?;
    }
    Ok(())
}

fn combat(combat: &Combat) -> Verdict {
    for (step, name) in Step::NEEDED {
        if combat.formula.iter().filter(|&&it| it == step).count() != 1 {
            return Err(format!("its formula must list `{name}` exactly once"));
        }
    }
    at_most(combat.course.phases.len(), limits::PHASES, "phases")?;
    at_most(combat.course.endings.len(), limits::PHASES, "endings")?;
    let zone = combat.course.picks.as_ref().map(|picks| &picks.zone);
    require(
        zone.is_none_or(|it| matches!(it, Zone::Declared(_))),
        "picks go to a zone of its own",
    )?;
    at_most(combat.formula.len(), 32, "steps in its formula")?;
    at_most(combat.turn_limit as usize, limits::TURNS as usize, "turns as its limit")
}

fn entry(entry: &Entry) -> Verdict {
    program(&entry.program, false)?;
    require(entry.hp.is_none_or(|(least, most)| least <= most), "its HP range is upside down")?;
    let amount = entry.cost.as_ref().and_then(|cost| cost.amount);
    require(amount.is_none_or(|amount| amount >= 0), "its cost is below 0")?;
    require(entry.played_to != Some(Zone::Playing), "it cannot stay in `playing`")?;
    entry.stats.iter().try_for_each(|(stat, _)| stored(stat))?;
    at_most(entry.carries.len(), limits::CARDS, "things to carry")?;
    behaviour(&entry.behaviour)
}

fn behaviour(Behaviour { moves, opening, cycle, phases }: &Behaviour) -> Verdict {
    at_most(moves.len(), limits::MOVES, "moves")?;
    at_most(phases.len(), limits::MOVES, "phases")?;
    at_most(opening.len() + cycle.len(), 1_000, "moves in its pattern")?;
    let known = opening.iter().chain(cycle).all(|&at| at < moves.len());
    require(known, "its pattern names a move that it lacks")?;
    let known = moves.iter().flat_map(|it| &it.phases).all(|&at| at < phases.len());
    require(known, "a move names a phase that it lacks")?;
    moves.iter().try_for_each(|it| weight(it.weight))
}

fn scene(scene: &Scene) -> Verdict {
    for choice in scene.pages.iter().flat_map(|page| &page.choices) {
        let mut next = choice.outcomes.iter().filter_map(|it| it.next).chain(choice.next);
        require(next.all(|page| page < scene.pages.len()), "it leads to a page that it lacks")?;
        choice.outcomes.iter().try_for_each(|it| weight(it.weight))?;
    }
    Ok(())
}

fn weight(weight: f64) -> Verdict {
    require((0.0..=limits::NUMBER.into()).contains(&weight), "a weight is out of range")
}

pub fn stored(stat: &Stat) -> Verdict {
    require(!matches!(stat, Stat::Cap(_)), "only a modifier can change a cap")
}

fn program(program: &Program, is_status: bool) -> Verdict {
    let mut verdict = Ok(());
    program.nodes(&mut |node| descend(node, 1, &mut verdict));
    verdict?;
    // Only now is the program known to be shallow enough to copy.
    for effect in program.clone().without_origins().0 {
        let is_absorb = |node: Node<'_>| matches!(node, Node::Modifier(Modifier::Absorb { .. }));
        let is_plain_absorb = matches!(&effect, Effect::Rule(rule)
            if matches!(rule.kind, RuleKind::Modifier(Modifier::Absorb { .. }))
                && rule.only_if.is_none() && rule.limits.is_empty());
        require(
            (is_status && is_plain_absorb) || !effect.contains_node(&mut { is_absorb }),
            "only a sentence of its own, in a status's rules, can make stacks absorb damage",
        )?;
        let is_require = |node: Node<'_>| matches!(node, Node::Effect(Effect::Require(_)));
        require(
            matches!(effect, Effect::Require(_)) || !effect.contains_node(&mut { is_require }),
            "a requirement must be a sentence of its own",
        )?;
        require(
            !is_status || matches!(effect, Effect::Rule(_)),
            "one of its effects has no moment at which to happen",
        )?;
    }
    Ok(())
}

fn descend(node: Node<'_>, depth: usize, verdict: &mut Verdict) {
    if verdict.is_ok() {
        *verdict = at_most(depth, limits::PROGRAM_DEPTH, "levels of nesting").and(self::node(node));
    }
    if verdict.is_ok() {
        node.children(&mut |child| descend(child, depth + 1, verdict));
    }
}

fn node(node: Node<'_>) -> Verdict {
    match node {
        Node::Effect(Effect::Opaque { text }) => Err(format!("`{text}` has no known meaning")),
        Node::Effect(Effect::Bind { slot: Some(it), .. } | Effect::Let { slot: it, .. })
        | Node::Selector(Selector::Bound(it))
        | Node::Value(Value::Variable(it)) => at_most(usize::from(it.0) + 1, Slot::COUNT, "slots"),
        Node::Effect(Effect::Limited { per, .. }) | Node::Value(Value::Rationed { per, .. }) => {
            counted(*per)
        }
        Node::Value(Value::Number(number)) => require(number.is_finite(), "a number is not finite"),
        Node::Action(it) => action(it),
        Node::Rule(it) => rule(it),
        Node::Modifier(it) => modifier(it),
        _ => Ok(()),
    }
}

fn counted(period: Period) -> Verdict {
    require(period != Period::LastTurn, "a limit cannot be counted over the last turn")
}

fn action(action: &Action) -> Verdict {
    match action {
        Action::Change { lasts: Duration::Effect | Duration::Until(_), .. } => {
            Err("a change lasts for some turns, the fight or the run".into())
        }
        Action::Change { stat, .. } => stored(stat),
        Action::Create { to: Zone::Playing, .. } | Action::Move { to: Zone::Playing, .. } => {
            Err("a card enters `playing` only by being played".into())
        }
        Action::Create { stats, .. } => stats.iter().try_for_each(|it| stored(&it.stat)),
        Action::Grant { lasts: Duration::Run, .. } => {
            Err("a granted rule cannot outlast the fight".into())
        }
        _ => Ok(()),
    }
}

fn rule(rule: &Rule) -> Verdict {
    rule.limits.iter().try_for_each(|limit| match limit {
        Limit::AtMost { per: Period::Effect, .. } | Limit::Every { per: Period::Effect, .. } => {
            Err("a rule's limit is counted over a turn or the fight".into())
        }
        Limit::AtMost { per, .. } => counted(*per),
        _ if matches!(rule.kind, RuleKind::Modifier(_)) => {
            Err("only a trigger can wait for every so-manyth event".into())
        }
        Limit::Every { per, .. } => counted(*per),
        Limit::EveryPoints(_) => Ok(()),
    })
}

fn modifier(modifier: &Modifier) -> Verdict {
    match modifier {
        Modifier::Amount { of, .. } => {
            let is_spending = matches!(of.kind, EventKind::Lose(Stats::One(Stat::Resource(_))));
            let has_amount = is_spending || Kind::of(&of.kind).can_be_adjusted();
            require(has_amount, "that event has no amount to change")
        }
        Modifier::Stat { stat, .. } => require(
            !matches!(stat, Stat::Hp | Stat::Phase | Stat::Resource(_)),
            "HP, phases and resources are changed by actions, not by modifiers",
        ),
        Modifier::Replace { event, with } => match Kind::of(&event.kind) {
            Kind::Play | Kind::Use => require(with.is_empty(), "a play can only be forbidden"),
            Kind::Attack => require(with.is_empty(), "an attack can only be forbidden"),
            kind => require(kind.can_be_replaced(), "that event cannot be replaced"),
        },
        Modifier::Redirect { event, .. } => {
            let can = matches!(Kind::of(&event.kind), Kind::Damage | Kind::Attack);
            require(can, "only damage can be redirected, or an attack")
        }
        Modifier::Flag { .. } | Modifier::Absorb { .. } => Ok(()),
    }
}
