//! The rules that an action's events may reach.

use std::mem::discriminant;

use cardc_program::{Cause, EventKind, Filter, Modifier, Node, Pattern, Rule, RuleKind, Stats};

use super::{Event, Survey, Viewpoint, passing};
use crate::analysis::order::footprint::{Part, Sides};
use crate::analysis::standing::events_of;

impl Survey<'_> {
    pub(super) fn happen(&mut self, kind: &EventKind, subject: Sides, by: Viewpoint) {
        self.tell(Event { kind, subject, by, is_for_modifiers: false });
    }

    pub(super) fn tell(&mut self, event: Event<'_>) {
        let (order, sort) = (self.order, discriminant(event.kind));
        let hearing = order.background.hearing.iter().filter(|(known, _)| *known == sort);
        for &at in hearing.flat_map(|(_, places)| places) {
            let (status, rule) = &order.background.rules[at];
            self.hear(rule, *status, status.map(Part::Status), event);
        }
        order.rules.iter().for_each(|rule| self.hear(rule, None, Some(Part::Rules), event));
    }

    /// `needs` is what decides whether a unit has the rule.
    fn hear(&mut self, rule: &Rule, status: Option<usize>, needs: Option<Part>, event: Event<'_>) {
        let is_amount = matches!(rule.kind, RuleKind::Modifier(Modifier::Amount { .. }));
        for you in [Sides::OWN, Sides::OTHER] {
            let view = Viewpoint { you, is_aimed: false, status, may_attack: false };
            let is_heard =
                events_of(rule).iter().any(|pattern| self.may_match(pattern, event, view));
            if !is_heard || (event.is_for_modifiers && !is_amount) {
                continue;
            }
            needs.into_iter().for_each(|part| self.footprint.read(part, you));
            if status.is_some_and(|it| self.order.background.absorbers.contains(&it)) {
                self.footprint.read(Part::Absorbed, you);
            }
            if !is_amount || !rule.limits.is_empty() {
                // Nothing happens to the dead, so nothing is set off.
                self.footprint.read(Part::Hp, event.subject);
                self.footprint.write(Part::Firings, Sides::BOTH);
            }
            let key = (std::ptr::from_ref(rule).addr(), you);
            if !self.seen.contains(&key) {
                self.seen.push(key);
                Node::Rule(rule).children(&mut |child| self.node(child, view));
            }
        }
    }

    fn may_match(&self, pattern: &Pattern, event: Event<'_>, view: Viewpoint) -> bool {
        let may_pass = |filter: &Option<Filter>, party: Sides| {
            filter.as_ref().is_none_or(|filter| !passing(filter, view).common(party).is_empty())
        };
        let is_of_kind = match (&pattern.kind, event.kind) {
            (
                EventKind::Gain(Stats::One(_))
                | EventKind::Lose(Stats::One(_))
                | EventKind::Deplete(Stats::One(_)),
                EventKind::Gain(Stats::One(_))
                | EventKind::Lose(Stats::One(_))
                | EventKind::Deplete(Stats::One(_)),
            ) => pattern.kind == *event.kind,
            (wanted, kind) => discriminant(wanted) == discriminant(kind),
        };
        is_of_kind
            && may_pass(&pattern.subject, event.subject)
            && may_pass(&pattern.actor, event.by.you)
            && pattern.cause.as_ref().is_none_or(|cause| match cause {
                Cause::Attack => event.by.may_attack,
                Cause::Status(status) => {
                    event.by.status == Some(self.order.background.place(status))
                }
            })
    }
}
