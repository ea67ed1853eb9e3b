//! Where an entry stands among a game's others, so that differences which are the design are not
//! reported.

use cardc_content::declare::{Kind, Shape};
use cardc_language::Rules;
use cardc_model::{Entry, Game, Value};

/// The types, rarities and tags of what players start with, and of what they never pick.
const STARTERS: [&str; 3] = ["basic", "starter", "starting"];
const UNPICKED: [&str; 5] = ["token", "curse", "status", "special", "generated"];

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tier {
    /// A token or a curse.
    Unpicked,
    Starter,
    /// By its place among the rarities, from the commonest.
    Picked(usize),
}

impl Tier {
    pub const HIGHEST: Self = Self::Picked(usize::MAX);

    pub fn of(kind: &Kind, entry: &Entry) -> Self {
        let [r#type, rarity] =
            [&kind.roles.r#type, &kind.roles.rarity].map(|it| entry.text(it.as_ref()?));
        let tags = entry.get("tags").map_or(&[][..], Value::items).iter();
        let words = || [r#type, rarity].into_iter().chain(tags.clone().map(|tag| tag.value.text()));
        let is_among = |known: &[&str]| {
            words().flatten().any(|word| known.iter().any(|it| it.eq_ignore_ascii_case(word)))
        };
        if is_among(&UNPICKED) || entry.all_rules().any(is_unplayable) {
            return Self::Unpicked;
        }
        if is_among(&STARTERS) {
            return Self::Starter;
        }
        let place = || match &kind.fields.get(kind.roles.rarity.as_ref()?)?.shape {
            Shape::Choice(all) => all.iter().position(|it| Some(it.as_str()) == rarity),
            _ => None,
        };
        Self::Picked(place().unwrap_or(0))
    }

    /// A number in the same order.
    pub fn rank(self) -> f64 {
        match self {
            Self::Unpicked => 0.0,
            Self::Starter => 1.0,
            Self::Picked(place) => 2.0 + place as f64,
        }
    }

    /// Whether players choose between entries of the two tiers.
    pub fn is_peer_of(self, other: Self) -> bool {
        matches!((self, other), (Self::Picked(_), Self::Picked(_)) | (Self::Starter, Self::Starter))
    }
}

fn is_unplayable(rules: &Rules) -> bool {
    rules.keywords().any(|id| id == "unplayable")
}

/// Whether a card can only be in the way: it cannot be played, or does nothing.
pub fn is_junk(game: &Game, key: &str) -> bool {
    match game.find(key).and_then(|card| card.get("rules")) {
        Some(Value::Rules(rules)) => {
            is_unplayable(rules) || rules.keywords().count() == rules.effects.len()
        }
        _ => false,
    }
}
