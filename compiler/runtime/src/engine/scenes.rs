//! Plays a scene: pages of choices, outside any fight.

use cardc_program::{Decider, EntryId};

use super::Engine;
use crate::action::{Answer, Topic};
use crate::content::{Page, Scene};
use crate::context::Context;
use crate::event::Outcome;
use crate::ids::{EntryIndex, ObjectId, Source};
use crate::run::{Flow, Frame};

impl<'g> Engine<'_, '_, 'g> {
    pub(super) fn play_scene(&mut self, scene: &'g Scene) -> Flow {
        let source = Source::Entry(EntryIndex::of(&scene.entry));
        self.run.enter(Frame { holder: ObjectId::PLAYER, rule: 0, source })?;
        self.reach(&scene.entry)?;
        let mut next = scene.pages.first();
        while let Some(page) = next.filter(|_| self.state.progress.outcome.is_none()) {
            self.run.step()?;
            next = self.turn_page(page, source)?.map(|at| &scene.pages[at]);
        }
        self.run.leave();
        self.decide(Outcome::Left);
        Ok(())
    }

    fn reach(&mut self, part: &EntryId) -> Flow {
        self.perform_entry(EntryIndex::of(part), ObjectId::PLAYER, ObjectId::PLAYER, true)
    }

    /// Returns the place of the page that follows.
    fn turn_page(&mut self, page: &'g Page, source: Source) -> Flow<Option<usize>> {
        page.entry.iter().try_for_each(|entry| self.reach(entry))?;
        let (player, mut answers) = (ObjectId::PLAYER, Vec::new());
        for (at, choice) in page.choices.iter().enumerate() {
            let entry = EntryIndex::of(&choice.entry);
            let mut context = Context::new(player, player, Source::Entry(entry));
            let requirements = &self.game.prepared(entry).requirements;
            if self.query().all_hold(requirements, &mut context)? {
                answers.push(Answer::Option(at));
            }
        }
        if answers.is_empty() || self.state.progress.outcome.is_some() {
            return Ok(None);
        }
        let topic =
            Topic::Page(page.choices.iter().map(|choice| EntryIndex::of(&choice.entry)).collect());
        let context = Context::new(player, player, source);
        let Answer::Option(at) = self.query().choose(topic, answers, Decider::You, &context)?
        else {
            return Ok(None);
        };
        let choice = &page.choices[at];
        self.reach(&choice.entry)?;
        let drawn = self.run.luck.weighted(choice.outcomes.iter().map(|outcome| outcome.weight));
        let Some(outcome) = drawn.map(|at| &choice.outcomes[at]) else { return Ok(choice.next) };
        self.reach(&outcome.entry)?;
        Ok(outcome.next.or(choice.next))
    }
}
