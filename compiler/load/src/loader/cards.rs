//! What a hero can play: cards, abilities and items.

use cardc_pack::{Entry, Value};
use cardc_program::{Effect, EntryId, Flag, Period, Program, Value as Amount, Zone};
use cardc_runtime::{self as runtime, Cost, Form, whole};

use super::Loader;
use crate::fields::{card_type, cost_field};
use crate::notes::Topic;
use crate::unplayable::Place;

impl<'a> Loader<'a> {
    pub(super) fn load_card(&mut self, entry: &'a Entry, key: EntryId) {
        let mut card = self.start_entry(entry, key, Form::Card);
        self.add_other_texts(&mut card, entry, &Place::of(entry));
        if self.has_market() {
            let card = self.for_market(card, entry);
            return self.add(card, Place::of(entry), Some(entry));
        }
        let is_playable = !card.program.0.contains(&Effect::flag(Flag::Unplayable));
        let cost = is_playable.then(|| self.cost(entry, "energy"));
        let is_played_once = card_type(self.pack, entry).is_some_and(|word| {
            self.settings.played_once.iter().any(|once| once.eq_ignore_ascii_case(word))
        });
        let played_to = self.home(&card).or(is_played_once.then_some(Zone::Gone));
        let card = self.with_body(runtime::Entry { cost, played_to, ..card }, entry);
        self.add(card, Place::of(entry), Some(entry));
    }

    /// An ability or an item.
    pub(super) fn load_usable(&mut self, entry: &'a Entry, key: EntryId, form: Form) {
        let usable = self.start_entry(entry, key, form);
        let is_ability = form == Form::Ability;
        let cost = is_ability.then(|| self.cost(entry, "mana"));
        let uses = use_limit(&usable.program).filter(|_| is_ability);
        self.add(runtime::Entry { cost, uses, ..usable }, Place::of(entry), Some(entry));
    }

    fn cost(&mut self, entry: &Entry, resource: &str) -> Cost {
        let field = cost_field(self.pack, entry);
        if field.is_none() {
            self.notes.add(Topic::NoCost, entry.kind().to_owned());
        }
        let amount = match field.map(|field| (field, entry.get(field))) {
            None | Some((_, Value::Null)) => Some(0),
            Some((_, Value::Int(cost))) if *cost >= 0 => Some(whole(*cost as f64)),
            Some((_, Value::Text(word))) if word.eq_ignore_ascii_case("x") => None,
            Some((field, _)) => {
                self.refuse(
                    Place::of(entry).field(field),
                    format!("its `{field}` is neither \"X\" nor a whole number from 0 up"),
                    "change it, or give the card a keyword that means `unplayable`",
                );
                Some(0)
            }
        };
        Cost { resource: resource.into(), amount }
    }
}

/// "Once per combat" at the end of a move or an ability is about all of it.
pub fn use_limit(program: &Program) -> Option<i32> {
    match program.0.last()? {
        Effect::Limited { times: Amount::Number(times), per: Period::Fight, .. } => {
            Some(whole(*times))
        }
        _ => None,
    }
}
