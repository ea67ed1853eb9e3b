//! What selectors and values read.

use cardc_program::{EventKind, Selector, Value, Zone};

use super::{Survey, Viewpoint, sides};
use crate::analysis::order::footprint::{Footprint, Part};

impl Survey<'_> {
    pub(super) fn selector(&mut self, selector: &Selector, view: Viewpoint) {
        match selector {
            Selector::Target if view.is_aimed => {}
            Selector::Target => self.footprint.read(Part::Line, sides(selector, view)),
            Selector::Ally | Selector::Fallen(_) | Selector::Some { .. } | Selector::Beside(_) => {
                self.read_presence(selector, view);
            }
            Selector::In { .. } => self.footprint.read(Part::Cards, sides(selector, view)),
            Selector::Past { .. } => self.footprint = Footprint::EVERYTHING,
            Selector::You
            | Selector::This
            | Selector::It
            | Selector::Each
            | Selector::Candidate
            | Selector::Bound(_)
            | Selector::Subject
            | Selector::Actor
            | Selector::Source
            | Selector::Units(_)
            | Selector::Heroes(_)
            | Selector::Entry(_)
            | Selector::Pool(_)
            | Selector::Blank
            | Selector::OwnerOf(_)
            | Selector::Where { .. }
            | Selector::Union(_) => {}
        }
    }

    /// The effect depends on which of some units are alive, and where.
    pub(super) fn read_presence(&mut self, selector: &Selector, view: Viewpoint) {
        match selector {
            Selector::You | Selector::Target | Selector::Candidate => {}
            Selector::In { zone, .. } if *zone != Zone::Board => {}
            Selector::Where { from, .. } | Selector::Some { from, .. } => {
                self.read_presence(from, view)
            }
            _ => [Part::Hp, Part::Line]
                .into_iter()
                .for_each(|it| self.footprint.read(it, sides(selector, view))),
        }
    }

    pub(super) fn value(&mut self, value: &Value, view: Viewpoint) {
        match value {
            Value::Stat { of, stat } => {
                let (part, holders) = (self.part(stat), sides(of, view));
                self.read_presence(of, view);
                self.footprint.read(part, holders);
                if matches!(part, Part::Status(at) if self.order.background.absorbers.contains(&at))
                {
                    self.footprint.read(Part::Absorbed, holders);
                }
            }
            Value::Count(of) | Value::Distinct(of) => self.read_presence(of, view),
            // No effect of a card plays one, but for `play`, which nothing passes.
            Value::Past { event, .. } if event.kind == EventKind::Play => {}
            Value::Statuses { .. } | Value::Past { .. } => self.footprint = Footprint::EVERYTHING,
            Value::Number(_)
            | Value::Paid
            | Value::ThatMuch
            | Value::Variable(_)
            | Value::Turn
            | Value::Roll { .. }
            | Value::Dice { .. }
            | Value::Sum(_)
            | Value::Product(_)
            | Value::Quotient { .. }
            | Value::Min(_)
            | Value::Max(_)
            | Value::Rationed { .. } => {}
        }
    }
}
