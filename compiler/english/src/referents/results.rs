//! Words about what the effects so far came to: "that much", "if you do", "if this kills".

use super::{Outcome, Referents};
use crate::failure::{NO_ACTION, NO_AMOUNT, NO_GAIN};
use crate::tree::Tree;

/// What has happened in one run of a card or a trigger.
#[derive(Debug, Clone, Default)]
pub struct Run {
    pub actions: Vec<Tree>,
    /// Those that are sure to have happened, and whose work no later one may have undone.
    pub certain: Vec<Tree>,
    pub last: Last,
    /// What the actions before the last came to.
    pub earlier: Vec<Last>,
    /// The last action gives a number that is written out, and so is seldom the one that is meant.
    pub is_given: bool,
    /// The last damage, and whether it is dealt exactly once.
    pub hit: Option<(Tree, bool)>,
    /// How many actions there had been at the last "if this kills".
    pub kill_test: usize,
    /// The mention of the units that were last acted on, if they are not the target.
    pub recipient: Option<usize>,
}

/// What "that much" and "if you do" can speak of.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum Last {
    #[default]
    Nothing,
    /// An action that came to an amount, such as damage.
    Amount,
    /// An action that came to a number of objects.
    Count,
    /// The event of a trigger, which has an amount.
    Event,
    /// An action whose result has no number, or one that is already spoken for.
    Other,
}

impl Run {
    /// `action` is as it was written, and `settled` has no marks.
    pub fn record(&mut self, action: &Tree, settled: &Tree) {
        self.actions.push(settled.clone());
        self.certain.retain(|it| it.get("stat") != settled.get("stat") || it.is("damage"));
        if settled.is("damage")
            || (is_gain(settled) && settled.get("amount").is_some_and(|it| it.is("number")))
        {
            self.certain.push(settled.clone());
        }
        if action.is("signal") {
            return;
        }
        self.earlier.push(self.last);
        self.last = match action.name() {
            _ if action.contains(|it| matches!(it.name(), "@that_much" | "@that_many")) => {
                Last::Other
            }
            "damage" | "lose_hp" | "heal" | "change" => Last::Amount,
            "grant" | "shuffle" | "end_turn" | "end_fight" => Last::Other,
            _ => Last::Count,
        };
        let number = action.get("amount").or(action.get("count")).and_then(Tree::as_value);
        self.is_given = (action.is("draw") || is_gain(action)) && number.is_some();
    }
}

impl Referents {
    pub(super) fn that_much(&self, is_count: bool) -> Outcome<Tree> {
        let fits = |it: &Last| {
            matches!(it, Last::Amount | Last::Event) || (is_count && *it == Last::Count)
        };
        self.require(fits(&self.run.last), NO_AMOUNT)?;
        match self.run.is_given && self.run.earlier.iter().any(fits) {
            true => Err(
                "this could mean either of two amounts: put it just after the one that is meant",
            ),
            false => Ok(Tree::word("that_much")),
        }
    }

    pub(super) fn did(&self) -> Outcome<Tree> {
        let has_acted = !matches!(self.run.last, Last::Nothing | Last::Event);
        self.require(has_acted, NO_ACTION)?;
        if self.run.is_given && self.run.earlier.contains(&Last::Count) {
            return Err("put \"if you do\" just after the action that it asks about");
        }
        Ok(self.run.actions.last().map_or(Tree::word("did"), done_in_full))
    }

    /// After several hits, a kill by any of them counts. `killed` knows only of the last.
    pub(super) fn killed(&mut self, mark: &Tree) -> Outcome<Tree> {
        let kills = |it: &&Tree| matches!(it.name(), "damage" | "lose_hp" | "destroy");
        self.require(self.run.actions.iter().any(|it| kills(&it)), "nothing before this can kill")?;
        let asked = std::mem::replace(&mut self.run.kill_test, self.run.actions.len());
        let hits = self.run.actions[asked..].iter().filter(kills).count();
        let is_repeated = self.run.hit.as_ref().is_some_and(|(_, is_once)| !is_once);
        match (hits > 1 || is_repeated, asked) {
            (false, _) => Ok(Tree::word("killed")),
            (true, 0) => self.operand(mark.argument().unwrap_or(mark)),
            (true, _) => Err("say which of the hits this asks about"),
        }
    }

    /// What "gain 3 more" gains.
    pub(super) fn gained(&self) -> Outcome<Tree> {
        let is_yours = |it: &&Tree| is_gain(it) && it.get("of").is_some_and(|of| of.is("you"));
        let mut stats = self.run.actions.iter().filter(is_yours).filter_map(|it| it.get("stat"));
        let only = stats.next().filter(|first| stats.all(|it| it == *first));
        only.cloned().ok_or(NO_GAIN)
    }

    pub(super) fn already(&self, test: Tree) -> Outcome<Tree> {
        let mut stats = self.run.actions.iter().filter_map(|it| it.get("stat"));
        match stats.any(|stat| test.contains(|it| it == stat)) {
            true => Err(TOO_LATE),
            false => Ok(test),
        }
    }

    /// Refuses a test that was meant to be asked before an earlier action.
    pub(super) fn require_open(&self, test: &Tree) -> Outcome<()> {
        let is_late =
            |it: &Tree| self.run.certain.iter().any(|done| spoils(done, it) == Some(true));
        if test.contains(is_late) { Err(TOO_LATE) } else { Ok(()) }
    }

    /// "Gain 2 Strength this turn. If ..., gain 2 more Strength."
    pub(super) fn require_same_length(&self, action: &Tree) -> Outcome<()> {
        let is_alike = |it: &&Tree| {
            ["of", "stat", "operation"].iter().all(|key| it.get(key) == action.get(key))
        };
        let is_longer = action.is("change") && has(action, "lasts", "fight");
        match is_longer && self.run.actions.iter().filter(is_alike).any(is_brief) {
            true => Err("say whether this also lasts only for the turn, or put it first"),
            false => Ok(()),
        }
    }
}

const TOO_LATE: &str = "an earlier effect changes what this asks about: put the condition first";

/// Whether an action leaves a comparison with nothing to find out.
fn spoils(action: &Tree, test: &Tree) -> Option<bool> {
    let compare = test.inside("not").unwrap_or(test);
    let (left, right) = (compare.get("left")?, compare.get("right")?);
    let is_of_any = right.as_value() == Some(1.0);
    // "Gain 4 Block. If you gained Block this turn, ..."
    if let Some(event) = left.get("event") {
        let gained = event.get("kind")?.inside("gain")?.inside("one");
        return Some(is_of_any && has(action, "of", "you") && action.get("stat") == gained);
    }
    let stat = left.find(&|it| it.inside("stat"))?;
    let of = Some(stat.get("of").filter(|it| it.is("you") || it.is("target"))?);
    // "Deal 8 damage. If the enemy is at full HP, ..."
    if action.is("damage") {
        let percent = |side: &Tree| side.inside("product")?.items().last()?.as_value();
        let is_full = has(stat, "stat", "hp") && [left, right].map(percent) == [Some(100.0); 2];
        return Some(is_full && action.get("to") == of);
    }
    // "Gain 6 Block. If you have no Block, ..."
    let is_absence =
        is_of_any && has(compare, "is", if test.is("not") { "at_least" } else { "below" });
    Some(
        is_absence
            && left.is("stat")
            && (action.get("of"), action.get("stat")) == (of, stat.get("stat")),
    )
}

pub fn is_brief(action: &Tree) -> bool {
    has(action, "lasts", "turns") || has(action, "lasts", "this_turn")
}

fn has(node: &Tree, key: &str, word: &str) -> bool {
    node.get(key).is_some_and(|it| it.is(word))
}

fn is_gain(action: &Tree) -> bool {
    has(action, "operation", "add")
}

/// "If you do" after "Discard 2 cards" needs both.
fn done_in_full(action: &Tree) -> Tree {
    let picked = action.get("what").filter(|it| it.get("pick").is_some_and(|it| !it.is("up_to")));
    let Some(count) = picked.and_then(|it| it.get("count")?.as_value()).filter(|it| *it > 1.0)
    else {
        return Tree::word("did");
    };
    let [left, is] = ["that_much", "at_least"].map(Tree::word);
    let enough = Tree::node("compare", [("left", left), ("is", is), ("right", Tree::value(count))]);
    Tree::call("all", Tree::list([Tree::word("did"), enough]))
}
