//! An `[example.ID]` table, as written: a position, some steps, and what must result.

use std::fmt::{self, Display, Formatter};
use std::str::FromStr;

use cardc_syntax::diagnostic::wording;
use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

/// The zones that every game has, as examples call them.
pub const ZONES: [(&str, &str); 6] = [
    ("hand", "The cards in its hand."),
    ("draw", "Its draw pile, top first."),
    ("discard", "Its discard pile."),
    ("exhaust", "The cards that it has exhausted."),
    ("deck", "The deck of the run, which events and some relics change."),
    ("board", "Only in `expect`: the living units of its side, front first, without the hero."),
];

/// A unit's keys that are not zones.
pub const UNIT_KEYS: [&str; 13] = [
    "hp",
    "max_hp",
    "attack",
    "statuses",
    "resources",
    "relics",
    "abilities",
    "items",
    "enemy",
    "hero",
    "card",
    "rival",
    "intent",
];

/// The resources that every game has.
pub const RESOURCES: [&str; 2] = ["energy", "mana"];

/// A test of the game's rules, which `cardc test` plays.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ExampleDecl {
    /// The player.
    #[serde(default)]
    pub you: ExampleUnit,
    /// The other side, front first. By default, one foe that does nothing.
    #[serde(default)]
    pub foes: Vec<ExampleUnit>,
    /// The other units of the player's side.
    #[serde(default)]
    pub allies: Vec<ExampleUnit>,
    /// "play ID", "play ID at N", "attack N with ally N", "choose ...", "end turn", "next fight" and, only as the first, "start fight".
    #[serde(default)]
    pub steps: Vec<String>,
    /// What must hold after the steps. Only the keys given are compared.
    #[serde(default)]
    pub expect: Expected,
    /// Decides all luck. By default 1.
    pub seed: Option<u64>,
    /// The rules of combat, by id, if the game has several.
    pub combat: Option<String>,
    /// A matchup to play from its start, by id, in place of a position.
    pub matchup: Option<String>,
    /// Whether "start fight" shuffles the draw piles.
    #[serde(default)]
    pub shuffle: bool,
    /// An event to play, by id, in place of a fight.
    pub event: Option<String>,
    /// For the team.
    #[serde(rename = "notes")]
    _notes: Option<String>,
}

#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Expected {
    /// How the fight stands: "won", "lost", "left", "unfinished" or "open".
    pub outcome: Option<String>,
    /// The game's own ending that it has come to, by id.
    pub ending: Option<String>,
    /// The player.
    #[serde(default)]
    pub you: ExampleUnit,
    /// The foes, by their numbers. Summoned ones come after the others.
    #[serde(default)]
    pub foes: Vec<ExampleUnit>,
    /// The allies, likewise.
    #[serde(default)]
    pub allies: Vec<ExampleUnit>,
}

/// A unit, as an example starts or as it must end.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
pub struct ExampleUnit {
    /// By default 50, or that of its `enemy` or `hero`.
    #[schemars(range(min = 0, max = 1_000_000))]
    pub hp: Option<i32>,
    /// By default its `hp`, or that of its `enemy` or `hero`.
    #[schemars(range(min = 1, max = 1_000_000))]
    pub max_hp: Option<i32>,
    /// The damage of its attack, in a game whose cards become units.
    #[schemars(range(min = 0, max = 1_000_000))]
    pub attack: Option<i32>,
    /// Each status's id, and its stacks.
    #[serde(default)]
    pub statuses: IndexMap<String, Count>,
    /// Each resource's id, such as `energy`, and how much of it there is.
    #[serde(default)]
    pub resources: IndexMap<String, Count>,
    /// Its relics, by id. A trait or an entry of another kind is written "kind.id".
    pub relics: Option<Vec<String>>,
    /// Its abilities, each as "kind.id".
    pub abilities: Option<Vec<String>>,
    /// What it can use once, for free, each as "kind.id".
    pub items: Option<Vec<String>>,
    /// The enemy whose stats and moves it has, by id.
    pub enemy: Option<String>,
    /// The entry whose stats and passives it has, as "kind.id".
    pub hero: Option<String>,
    /// The card that it is, by id. A token of another kind is written "kind.id".
    pub card: Option<String>,
    /// Whether this foe is a hero, whose turns the steps take.
    #[serde(default)]
    pub rival: bool,
    /// Only in `expect`: the id of the move that the player sees it intend, or "hidden".
    pub intent: Option<String>,
    /// The cards in each zone. The schema lists the zones, since a game may add to them.
    #[serde(flatten)]
    #[schemars(skip)]
    pub zones: IndexMap<String, Vec<String>>,
}

#[derive(Debug, Clone, Copy, Deserialize, JsonSchema)]
#[schemars(inline)]
pub struct Count(#[schemars(range(min = -1_000_000, max = 1_000_000))] pub i32);

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Step {
    StartFight,
    Play {
        /// An id, or `kind.id`. Among copies, `:2` after it means the second.
        card: String,
        at: Option<UnitName>,
        /// The other side's card that it is picked against.
        predicted: Option<String>,
    },
    Attack {
        unit: UnitName,
        target: UnitName,
    },
    /// The answers as written. What they mean depends on what is asked.
    Choose(Vec<String>),
    EndTurn,
    NextFight,
}

/// One of an example's units. Numbers count from 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum UnitName {
    You,
    Foe(usize),
    Ally(usize),
}

impl ExampleDecl {
    /// Every unit that it describes, as it starts or as it must end.
    pub fn units(&self) -> impl Iterator<Item = &ExampleUnit> {
        let Expected { you, foes, allies, .. } = &self.expect;
        [&self.you, you]
            .into_iter()
            .chain([&self.foes, &self.allies, foes, allies].into_iter().flatten())
    }
}

impl ExampleUnit {
    /// Each list of entries that it has, with its key and the kind of an id that names none.
    pub fn lists(&self) -> impl Iterator<Item = (&str, Option<&'static str>, &[String])> {
        let carried = [
            ("relics", Some("relic"), &self.relics),
            ("abilities", None, &self.abilities),
            ("items", None, &self.items),
        ];
        let carried =
            carried.into_iter().filter_map(|(key, kind, ids)| Some((key, kind, ids.as_deref()?)));
        carried.chain(self.zones.iter().map(|(zone, ids)| (&**zone, Some("card"), &**ids)))
    }
}

impl FromStr for Step {
    /// How to correct it.
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.to_lowercase().replace(',', " ");
        let words: Vec<&str> = text.split_whitespace().collect();
        match words[..] {
            ["start", "fight"] => Ok(Self::StartFight),
            ["end", "turn"] => Ok(Self::EndTurn),
            ["next", "fight"] => Ok(Self::NextFight),
            ["play", card] => Ok(Self::Play { card: card.into(), at: None, predicted: None }),
            ["play", card, "predict", other] => {
                Ok(Self::Play { card: card.into(), at: None, predicted: Some(other.into()) })
            }
            ["play", card, "at", ref unit @ ..] => match UnitName::list(unit).as_deref() {
                Some(&[at]) => Ok(Self::Play { card: card.into(), at: Some(at), predicted: None }),
                _ => Err("after `at`, write a foe's number from 1, `ally N` or `you`".into()),
            },
            ["play", ..] => Err("write `play ID` or `play ID at N`, with one card's id".into()),
            ["attack", ref rest @ ..] => {
                let units = rest.split(|word| *word == "with").map(UnitName::list);
                match units.collect::<Option<Vec<_>>>().as_deref() {
                    Some([target, unit]) if target.len() == 1 && unit.len() == 1 => {
                        Ok(Self::Attack { unit: unit[0], target: target[0] })
                    }
                    _ => Err("name both units, as in `attack 2 with ally 1`".into()),
                }
            }
            ["choose"] => Err("add the ids of cards, an option's number, `yes` or `no`".into()),
            ["choose", ref answers @ ..] => {
                Ok(Self::Choose(answers.iter().map(ToString::to_string).collect()))
            }
            _ => {
                let whole = wording::closest(&text, ["end turn", "start fight", "next fight"]);
                let first = || wording::closest(words.first()?, ["play", "attack", "choose"]);
                Err(whole.or_else(first).map_or_else(
                    || "write `play ID`, `choose ...`, `end turn` or `start fight`".into(),
                    |meant| format!("did you mean `{meant}`?"),
                ))
            }
        }
    }
}

impl UnitName {
    /// Reads "2", "foe 2", "ally 1" and "you", any number of them.
    pub fn list(mut words: &[&str]) -> Option<Vec<Self>> {
        let number = |word: &str| word.parse().ok().filter(|&n| n > 0);
        let mut names = Vec::new();
        loop {
            let name;
            (name, words) = match words {
                [] => return Some(names),
                ["you", rest @ ..] => (Self::You, rest),
                ["ally", n, rest @ ..] => (Self::Ally(number(n)?), rest),
                ["foe", n, rest @ ..] | [n, rest @ ..] => (Self::Foe(number(n)?), rest),
            };
            names.push(name);
        }
    }
}

impl Display for UnitName {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::You => f.write_str("you"),
            Self::Foe(n) => write!(f, "foe {n}"),
            Self::Ally(n) => write!(f, "ally {n}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn case_spacing_and_commas_do_not_matter_in_a_step() {
        let play = |at| Ok(Step::Play { card: "jab".into(), at, predicted: None });
        assert_eq!(" Play  jab ".parse(), play(None));
        assert_eq!("play jab at 2".parse(), play(Some(UnitName::Foe(2))));
        assert_eq!("play jab at ally 1".parse(), play(Some(UnitName::Ally(1))));
        assert_eq!("choose a, b".parse(), Ok(Step::Choose(vec!["a".into(), "b".into()])));
        let attack = Step::Attack { unit: UnitName::You, target: UnitName::Foe(2) };
        assert_eq!("attack 2 with you".parse(), Ok(attack));
        assert!("attack 2".parse::<Step>().is_err());
        assert_eq!("End Turn".parse(), Ok(Step::EndTurn));
    }

    #[test]
    fn a_step_that_says_too_much_or_too_little_is_refused() {
        for step in ["", "play", "play a b", "play a at 0", "play a at 1 2", "choose", "end"] {
            assert!(step.parse::<Step>().is_err(), "{step}");
        }
        assert_eq!("paly jab".parse::<Step>(), Err("did you mean `play`?".into()));
    }
}
