//! Compiles what a unit can do on its turn: cards, abilities, items and moves.

use cardc_pack::{Entry, Term, Value};

use super::effects::{Frame, meaning};
use super::reading::{cores, means};
use super::{Loader, Pending, rules_of};
use crate::Place;
use crate::program::{
    Amount, Cost, Effect, Form, Holder, Lasts, Play, PlayId, Side, SourceId, whole,
};

impl<'a> Loader<'a> {
    pub(super) fn card(&mut self, entry: &'a Entry) -> PlayId {
        *self.cards.entry(entry.key()).or_insert_with(|| {
            let id = self.program.plays.len();
            self.program.plays.push(Play::default());
            self.pending.push_back(Pending::Card(id, entry));
            id
        })
    }

    pub(super) fn card_rules(&mut self, id: PlayId, entry: &'a Entry) {
        let source = self.entry_source(entry);
        let mut play = if rules_of(entry).iter().any(|term| self.is_unplayable(term)) {
            self.begin(source, Side::Player);
            self.held_rules(entry, Holder::Card(id));
            Play { source, traits: self.current.traits, ..Play::default() }
        } else {
            Play {
                cost: self.cost(entry),
                ..self.compile_play(entry, source, Form::Card, Side::Player)
            }
        };
        let kind = self.pack.types().kinds.get(entry.kind());
        let field = kind.and_then(|kind| kind.roles.r#type.as_ref().or(kind.category.first()));
        if let Some(word) = field.and_then(|field| entry.get(field).as_str()) {
            play.category = Some(self.category(word));
            let once = &self.program.settings.played_once;
            play.traits.is_played_once = once.iter().any(|once| once.eq_ignore_ascii_case(word));
        }
        self.program.plays[id] = play;
        self.note_unread(entry, &[]);
    }

    fn is_unplayable(&self, term: &Term) -> bool {
        let id = term.as_op().filter(|op| op.name == "keyword").and_then(|op| op.slot("keyword"));
        let keyword = id.and_then(Term::as_str).and_then(|id| self.pack.entry("keyword", id));
        keyword.and_then(meaning) == Some("unplayable")
    }

    pub(super) fn ability(&mut self, entry: &'a Entry, side: Side) -> PlayId {
        let source = self.entry_source(entry);
        let play = Play {
            cost: self.cost(entry),
            ..self.compile_play(entry, source, Form::Ability, side)
        };
        self.note_unread(entry, &[]);
        self.add_play(play)
    }

    pub(super) fn item(&mut self, entry: &'a Entry, copies: i32, side: Side) -> PlayId {
        let source = self.entry_source(entry);
        let limit = Some((self.site(), copies));
        let play = Play { limit, ..self.compile_play(entry, source, Form::Item, side) };
        self.add_play(play)
    }

    pub(super) fn add_play(&mut self, play: Play) -> PlayId {
        self.program.plays.push(play);
        self.program.plays.len() - 1
    }

    pub(super) fn compile_play(
        &mut self,
        entry: &'a Entry,
        source: SourceId,
        form: Form,
        side: Side,
    ) -> Play {
        self.begin(source, side);
        let terms = rules_of(entry);
        let deals_damage = terms.iter().flat_map(cores).any(|core| core == "damage");
        let compiled = self.sentences("rules", terms, |this, term| {
            // In "Deal 6 damage. If ..., deal +3 damage", the 3 belong to the 6.
            let is_bonus = deals_damage
                && cores(term).into_iter().all(|core| matches!(core, "deal_more" | "deal_less"));
            let lasts = if is_bonus { Lasts::Play } else { Lasts::Fight };
            let frame = Frame { lasts, is_on_card: form == Form::Card, ..Frame::default() };
            Ok((is_bonus, this.effect(term, &frame)?))
        });
        let (bonuses, others): (Vec<_>, Vec<_>) = compiled.into_iter().partition(|(is, _)| *is);
        let effects: Vec<_> = bonuses.into_iter().chain(others).flat_map(|(_, all)| all).collect();
        // "Once per combat" at the end of a move or an ability is about all of it.
        let ends_in_limit =
            form != Form::Card && terms.last().and_then(means) == Some("limit_uses");
        let limit = match effects.last() {
            Some(Effect::Limited { times: Amount::Plain(times), .. }) if ends_in_limit => {
                Some((self.site(), whole(*times)))
            }
            _ => None,
        };
        Play { source, form, effects, limit, traits: self.current.traits, ..Play::default() }
    }

    pub(super) fn cost_field(&self, entry: &Entry) -> Option<&'a str> {
        self.pack.types().kinds.get(entry.kind())?.roles.cost.as_deref()
    }

    fn cost(&mut self, entry: &Entry) -> Cost {
        let Some(field) = self.cost_field(entry) else {
            self.remarks.costless.insert(entry.kind().to_owned());
            return Cost::Free;
        };
        match entry.get(field) {
            Value::Null => Cost::Free,
            Value::Int(cost) if *cost >= 0 => Cost::Fixed(whole(*cost as f64)),
            Value::Text(word) if word.eq_ignore_ascii_case("x") => Cost::All,
            _ => {
                self.refuse(
                    Place::of(entry).field(field),
                    format!("its `{field}` is neither \"X\" nor a whole number from 0 up"),
                    "change it, or give the card a keyword that means `unplayable`",
                );
                Cost::Free
            }
        }
    }
}
