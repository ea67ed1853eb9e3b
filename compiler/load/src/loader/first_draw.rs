//! Triggers that need a hand, at a moment when there is none yet.

use cardc_program::{
    Action, Effect, EventKind, Limit, Node, NodeMut, Period, Program, Rule, RuleKind, Selector,
    Walk, Zone,
};
use cardc_runtime::Combat;

/// Makes each such trigger of the start of a turn or of the fight fire after the draw.
pub fn wait_for_the_hand(program: &mut Program, combat: &Combat) {
    program.walk_mut(&mut |node| {
        let NodeMut::Rule(Rule { kind: RuleKind::Trigger { on, effects }, limits, .. }) = node
        else {
            return;
        };
        let [event] = &mut on[..] else { return };
        let has_no_hand = match event.kind {
            EventKind::TurnStart => !combat.keep_hand,
            EventKind::FightStart => combat.opening_hand == 0,
            _ => false,
        };
        if has_no_hand && !combat.has_market && effects.iter().any(uses_the_hand) {
            let once = Limit::AtMost { times: 1.into(), per: Period::Fight };
            limits.extend((event.kind == EventKind::FightStart).then_some(once));
            event.kind = EventKind::TurnReady;
        }
    });
}

fn uses_the_hand(effect: &Effect) -> bool {
    let is_hand = &mut |node: Node<'_>| matches!(node, Node::Selector(Selector::In { zone: Zone::Hand, of }) if **of == Selector::You);
    match effect {
        Effect::Do(
            Action::Move { what, .. }
            | Action::Upgrade { what }
            | Action::Transform { what, .. }
            | Action::Create { what, .. }
            | Action::Play { what, .. }
            | Action::Grant { to: what, .. }
            | Action::Change { of: what, .. },
        )
        | Effect::Bind { what, .. } => what.contains_node(is_hand),
        Effect::From { effects, .. }
        | Effect::May { effects }
        | Effect::Repeat { effects, .. }
        | Effect::If { then: effects, .. } => effects.iter().any(uses_the_hand),
        _ => false,
    }
}
