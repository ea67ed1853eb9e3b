//! Reads the sentences of one text in order, giving each its one reading or none.

use cardc_program::{Effect, RuleKind, Slot};

use crate::failure::{Failure, NO_PILE};
use crate::joins;
use crate::parser::{Opening, Readings, fill_slots};
use crate::referents::{Holder, IN_A_TRIGGER, Keep, Plan, Referents};
use crate::tree::Tree;

/// The most sentences of one text that the grammar reads.
const SENTENCES: usize = 100;

/// Where a sentence's effects went.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Place {
    Own,
    /// Into those of the sentence before.
    Joined,
}

#[derive(Clone)]
pub struct Passage {
    holder: Holder,
    blocks: Vec<Block>,
    referents: Referents,
    /// Whether the next sentence comes straight after the last block.
    is_adjacent: bool,
    /// Other words came after the last block, and the next sentence cannot refer past them.
    is_interrupted: bool,
    sentences: usize,
    /// Of the last block, and of the sentence that is being read.
    openings: [Opening; 2],
    /// In a definition, what stands in each slot while its readings are tried.
    stand_ins: Option<Vec<Tree>>,
}

/// A sentence, with those that lean on it.
#[derive(Clone)]
struct Block {
    tree: Tree,
    effects: Vec<Effect>,
    before: Referents,
    follows_interruption: bool,
}

struct Candidate {
    place: Place,
    tree: Tree,
    effects: Vec<Effect>,
    after: Referents,
    cost: i32,
}

impl Passage {
    pub fn new(holder: Holder) -> Self {
        Self {
            holder,
            blocks: Vec::new(),
            referents: Referents::new(holder),
            is_adjacent: false,
            is_interrupted: false,
            sentences: 0,
            openings: [Opening::Plain; 2],
            stand_ins: None,
        }
    }

    pub(crate) fn of_definition(stand_ins: Vec<Tree>) -> Self {
        Self { stand_ins: Some(stand_ins), ..Self::new(Holder::Term) }
    }

    /// Notes a sentence that the grammar did not read. A flag changes nothing that a pronoun means.
    pub fn skip(&mut self, is_flag: bool) {
        self.is_adjacent = false;
        if !is_flag {
            self.is_interrupted = true;
            self.referents.forget();
        }
    }

    /// Adds the one reading that fits here. After a failure, the passage is as it was.
    pub fn add(&mut self, readings: &Readings) -> Result<Place, Failure> {
        if self.sentences >= SENTENCES {
            return Err(Failure::Refused("Card English reads 100 sentences of a text: shorten it"));
        }
        self.openings[1] = readings.opening;
        let (mut best, mut rival, mut failure) = (None::<Candidate>, None, None);
        // The cost of the first reading that is in doubt. No dearer one is taken in its place.
        let mut doubtful = None;
        for (tree, cost) in &readings.trees {
            if best.as_ref().map(|best| best.cost).or(doubtful).is_some_and(|most| most < *cost) {
                break;
            }
            match (self.try_reading(tree, *cost), &best) {
                (Err(why), _) if why.rules_out() => failure = failure.or(Some(why)),
                (Err(why), _) if doubtful.is_none() => {
                    (doubtful, failure) = (Some(*cost), Some(why))
                }
                (Err(_), _) => {}
                (Ok(other), Some(best)) if other.cost >= best.cost => {
                    if other.cost == best.cost && !self.are_alike(best, &other) {
                        rival = Some(other);
                    }
                }
                (Ok(better), _) => (best, rival) = (Some(better), None),
            }
        }
        let best = best.ok_or_else(|| failure.unwrap_or_else(|| readings.failure.clone()))?;
        if let Some(rival) = rival {
            let [first, second] = [best, rival].map(|it| self.last_effects_with(&it));
            return Err(Failure::Ambiguous(Box::new([first, second])));
        }
        let place = best.place;
        self.accept(best);
        Ok(place)
    }

    fn are_alike(&self, first: &Candidate, second: &Candidate) -> bool {
        (first.place, &first.effects, &first.after.needs)
            == (second.place, &second.effects, &second.after.needs)
    }

    fn last_effects_with(&self, candidate: &Candidate) -> Vec<Effect> {
        let mut passage = self.clone();
        let Candidate { place, tree, effects, after, cost } = candidate;
        let (tree, effects, after) = (tree.clone(), effects.clone(), after.clone());
        passage.accept(Candidate { place: *place, tree, effects, after, cost: *cost });
        passage.finish().pop().unwrap_or_default()
    }

    fn accept(&mut self, Candidate { place, tree, effects, after, .. }: Candidate) {
        let before = std::mem::replace(&mut self.referents, after);
        let follows_interruption = std::mem::take(&mut self.is_interrupted);
        match self.blocks.last_mut().filter(|_| place == Place::Joined) {
            Some(last) => (last.tree, last.effects) = (tree, effects),
            None => {
                self.openings[0] = self.openings[1];
                self.blocks.push(Block { tree, effects, before, follows_interruption });
            }
        }
        (self.is_adjacent, self.sentences) = (true, self.sentences + 1);
    }

    fn try_reading(&self, tree: &Tree, cost: i32) -> Result<Candidate, Failure> {
        let last = self.blocks.last().filter(|_| self.is_adjacent);
        if joins::leans_back(tree) {
            let last = last
                .ok_or(Failure::Refused("this needs a sentence of Card English just before it"))?;
            if tree.is("@otherwise") && self.ends_in_two_tests() {
                return Err(Failure::Refused(
                    "say whether this is for the last \"if\" or for both",
                ));
            }
            let joined = joins::join(&last.tree, tree, last.before.actions());
            let joined = joined.map_err(Failure::Refused)?;
            return self.settle(Place::Joined, joined, &last.before, cost);
        }
        let alone = self.settle(Place::Own, tree.clone(), &self.referents, cost);
        let is_held = matches!(self.holder, Holder::Held | Holder::Unplayable);
        // Its effects happen as the fight starts, when nothing has been played or drawn.
        let is_of_a_turn = is_held && tree.contains(|it| it.is("past") || it.is("hand"));
        if is_of_a_turn && alone.as_ref().is_ok_and(|it| it.effects.iter().any(is_bare_test)) {
            return Err(Failure::Refused(
                "say when this is asked, as in \"At the end of your turn, if ...\"",
            ));
        }
        let Some(last) = last else { return alone };
        let both = joins::with_other_arm(&last.tree, tree);
        if let Some(both) = both.or_else(|| joins::with_bonus(&last.tree, tree)) {
            return self.settle(Place::Joined, both.map_err(Failure::Refused)?, &last.before, cost);
        }
        match alone {
            // What speaks of a trigger's objects or results goes on with that trigger.
            Err(Failure::Refused(why)) => {
                let joined = joins::continued(&last.tree, tree)
                    .filter(|_| why == IN_A_TRIGGER || looks_back(tree));
                joined.map_or(alone, |it| self.settle(Place::Joined, it, &last.before, cost))
            }
            Ok(it) if it.effects.iter().any(is_immediate) && self.may_run_on(last, is_held) => {
                Err(Failure::Refused(
                    "start this with \"Then\" if it is part of the sentence before, or else put it first",
                ))
            }
            _ => alone,
        }
    }

    /// Whether a reader could take the next sentence for more of what the last one governs.
    fn may_run_on(&self, last: &Block, is_held: bool) -> bool {
        let [before, next] = self.openings;
        let is_open = before != Opening::Plain && next != Opening::Label;
        match last.effects.last() {
            _ if self.holder == Holder::Term => false,
            Some(Effect::Rule(rule)) => {
                matches!(rule.kind, RuleKind::Trigger { .. }) && (is_held || is_open)
            }
            Some(Effect::Later { .. }) => is_open,
            Some(Effect::If { .. }) => is_open && before == Opening::Label,
            _ => false,
        }
    }

    fn ends_in_two_tests(&self) -> bool {
        let is_open_test = |block: &Block| matches!(block.effects.last(), Some(Effect::If { otherwise, .. }) if otherwise.is_empty());
        self.blocks.last_chunk::<2>().is_some_and(|both| both.iter().all(is_open_test))
    }

    fn settle(
        &self,
        place: Place,
        tree: Tree,
        before: &Referents,
        cost: i32,
    ) -> Result<Candidate, Failure> {
        let mut after = before.clone();
        let effects = self.effects_of(&tree, &mut after)?;
        let latest = after.needs.len() > before.needs.len();
        if latest && plan(&self.needs_by_block(place, &after)).is_none() {
            return Err(Failure::Refused(
                "this refers to too many things at once: name some again",
            ));
        }
        let cost = cost + after.distance - before.distance;
        Ok(Candidate { place, tree, effects, after, cost })
    }

    fn effects_of(&self, tree: &Tree, referents: &mut Referents) -> Result<Vec<Effect>, Failure> {
        let tree = self.stand_ins.as_ref().map_or_else(|| tree.clone(), |it| fill_slots(tree, it));
        let closed = tree.close().filter(|it| !it.is_too_large());
        let closed = closed.ok_or(Failure::Refused(NO_PILE))?;
        let json = referents.effects(&closed).map_err(Failure::Refused)?.to_json();
        serde_json::from_value(json).map_err(|why| Failure::Malformed(why.to_string()))
    }

    /// What had been mentioned before each block, and what the block needs kept.
    fn needs_by_block<'a>(
        &'a self,
        place: Place,
        last: &'a Referents,
    ) -> Vec<(usize, &'a [(usize, Keep)])> {
        let own = (place == Place::Own).then_some(&self.referents);
        let states: Vec<_> =
            self.blocks.iter().map(|it| &it.before).chain(own).chain([last]).collect();
        let of_block =
            |pair: &[&'a Referents]| (pair[0].mentioned(), &pair[1].needs[pair[0].needs.len()..]);
        states.windows(2).map(of_block).collect()
    }

    /// The effects of each sentence whose place was its own.
    pub fn finish(self) -> Vec<Vec<Effect>> {
        if self.referents.needs.is_empty() {
            return self.blocks.into_iter().map(|block| block.effects).collect();
        }
        let mut referents = Referents::new(self.holder);
        referents.plan =
            plan(&self.needs_by_block(Place::Joined, &self.referents)).unwrap_or_default();
        let again = |block: &Block| {
            block.follows_interruption.then(|| referents.forget());
            let unread = |_| vec![Effect::Opaque { text: "a pronoun".into() }];
            self.effects_of(&block.tree, &mut referents).unwrap_or_else(unread)
        };
        self.blocks.iter().map(again).collect()
    }

    /// A definition's effects, with its slots and pronouns still open.
    pub(crate) fn into_tree(self) -> Option<Tree> {
        Tree::list(self.blocks.into_iter().map(|block| block.tree)).close()
    }
}

/// Gives each mention a slot, from the block that makes it to the last that needs it.
fn plan(blocks: &[(usize, &[(usize, Keep)])]) -> Option<Plan> {
    let mut last_uses = std::collections::BTreeMap::new();
    for (block, (_, needs)) in blocks.iter().enumerate() {
        for &(mention, keep) in *needs {
            let (before, _) = last_uses.insert(mention, (keep, block)).unwrap_or((keep, block));
            if before != keep {
                return None;
            }
        }
    }
    let (mut plan, mut busy_until) = (Plan::new(), [None; Slot::COUNT]);
    for (mention, (mut keep, last)) in last_uses {
        if keep != Keep::Each {
            let made_in = blocks.iter().rposition(|(first, _)| *first <= mention);
            let slot = busy_until.iter().position(|until| *until < made_in)?;
            (busy_until[slot], keep) = (Some(last), Keep::Slot(slot as u8));
        }
        plan.insert(mention, keep);
    }
    Some(plan)
}

fn looks_back(tree: &Tree) -> bool {
    tree.contains(|it| {
        matches!(it.name(), "@did" | "@killed" | "@that_much" | "@that_many" | "@earlier")
    })
}

fn is_immediate(effect: &Effect) -> bool {
    !matches!(effect, Effect::Rule(_) | Effect::Require(_))
}

fn is_bare_test(effect: &Effect) -> bool {
    matches!(effect, Effect::If { then, .. } if then.iter().any(is_immediate))
}
