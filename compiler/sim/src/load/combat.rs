//! Finds the rules of combat that a matchup is played by.

use cardc_pack::Entry;

use super::Loader;
use crate::Place;
use crate::program::{MOST_CARDS, SET_SIZE, Settings, Step};

const MOST_TURNS: u32 = 1_000;

impl<'a> Loader<'a> {
    pub(super) fn combat(&mut self, matchup: &'a Entry) {
        let all: Vec<_> = self.pack.all("combat").collect();
        let entry = match (self.listed(matchup, &["combat"]).pop(), &all[..]) {
            (Some(entry), _) | (None, &[entry]) => entry,
            (None, []) => return,
            (None, [first, ..]) => {
                let help = format!("say which, as in `combat = \"{}\"`", first.id);
                return self.refuse(Place::of(matchup), "the game has several [combat.ID]", help);
            }
        };
        self.combat = Some(entry);
        match entry.deserialize::<Settings>() {
            Ok(settings) => self.program.settings = settings,
            Err(error) => {
                let help = "keep its fields as cardc declares them";
                return self.refuse(Place::of(entry), error.to_string(), help);
            }
        }
        self.check_formula(entry);
        self.check_stat_fields(entry);
        // cardc allows no more, but a game may declare these fields again.
        let settings = &mut self.program.settings;
        settings.side_limit = settings.side_limit.min(SET_SIZE / 2);
        settings.turn_limit = settings.turn_limit.min(MOST_TURNS);
        settings.hand_limit = settings.hand_limit.min(MOST_CARDS);
    }

    fn check_formula(&mut self, entry: &Entry) {
        for (needed, name) in Step::NEEDED {
            let count =
                self.program.settings.formula.iter().filter(|step| **step == needed).count();
            if count != 1 {
                self.refuse(
                    Place::of(entry).field("formula"),
                    format!("its formula has the step `{name}` {count} times"),
                    "list it once, or some effects would count twice or never",
                );
            }
        }
    }

    /// A slip here would leave a stat out of every fight.
    fn check_stat_fields(&mut self, entry: &Entry) {
        let usual = Settings::default();
        for (key, usual) in [
            ("hp_field", &*usual.hp_field),
            ("speed_field", &usual.speed_field),
            ("damage_field", ""),
        ] {
            let Some(named) = entry.get(key).as_str().filter(|named| *named != usual) else {
                continue;
            };
            let mut kinds = self.pack.types().kinds.iter();
            let exists = kinds.any(|(kind, declared)| {
                let field = named.strip_prefix(kind).and_then(|rest| rest.strip_prefix('.'));
                declared.fields.contains_key(field.unwrap_or(named))
            });
            if !exists {
                self.refuse(
                    Place::of(entry).field(key),
                    format!("no kind has a field `{named}`"),
                    "name a field, as \"damage\", or one kind's, as \"relic.damage\"",
                );
            }
        }
    }
}
