//! Compiles the effects that happen once.

use super::Loader;
use super::effects::Frame;
use super::reading::Reading;
use crate::error::Fallible;
use crate::program::{Amount, Effect, Hook, Pile, Rule, RuleId, Side, StatusId, Target, Verb};

impl<'a> Loader<'a> {
    pub(super) fn action(&mut self, reading: &Reading<'a>, frame: &Frame) -> Fallible<Vec<Effect>> {
        let default = if reading.means == "damage" { Target::Foe } else { Target::Owner };
        let target = self.target(reading, default)?;
        let verbs = self.verbs(reading, &target, frame)?;
        let stated = match reading.means {
            "multiply" => self.number(reading, "factor", frame)?,
            "remove" | "cleanse" | "discard" | "exhaust_cards" => {
                self.some_or_all(reading, frame)?
            }
            _ => self.optional(reading, "amount", frame)?.unwrap_or(Amount::Plain(1.0)),
        };
        let is_about_cards = matches!(reading.means, "draw" | "discard" | "exhaust_cards");
        if is_about_cards && target == Target::Foe && self.current.side == Side::Player {
            self.remarks.needing_hands.insert(self.place().to_string());
        }
        let action = |verb| {
            let amount = match verb {
                Verb::Apply { ceiling: Some(_), .. } | Verb::Multiply { .. } => stated.clone(),
                _ => self.limited(stated.clone(), frame),
            };
            Effect::Do { verb, amount, target: target.clone() }
        };
        Ok(verbs.into_iter().map(action).collect())
    }

    /// One for each status or entry that the op lists.
    fn verbs(
        &mut self,
        reading: &Reading<'a>,
        target: &Target,
        frame: &Frame,
    ) -> Fallible<Vec<Verb>> {
        Ok(vec![match reading.means {
            "apply" | "remove" | "multiply" => return self.status_verbs(reading, target, frame),
            "add_to_hand" => return self.create(reading, Pile::Hand),
            "add_to_draw" => return self.create(reading, Pile::Draw),
            "add_to_discard" => return self.create(reading, Pile::Discard),
            "summon" => {
                let entries = self.entries(reading, "enemy")?.into_iter();
                return Ok(entries.map(|entry| Verb::Summon(self.summon(entry))).collect());
            }
            "damage" => Verb::Damage(frame.pierce.clone()),
            "lose_hp" => Verb::LoseHp,
            "heal" => Verb::Heal,
            "revive" => Verb::Revive,
            "gain_max_hp" => Verb::GainMaxHp,
            "gain_speed" => Verb::GainSpeed,
            "cleanse" => Verb::Cleanse,
            "draw" => Verb::Draw,
            "discard" => Verb::Discard,
            "exhaust_cards" => Verb::ExhaustCards,
            "recall" => Verb::Recall,
            "gain_energy" => Verb::GainEnergy,
            "lose_energy" => Verb::LoseEnergy,
            "gain_mana" => Verb::GainMana,
            "lose_mana" => Verb::LoseMana,
            "move_back" => Verb::MoveBack,
            "move_front" => Verb::MoveFront,
            "swap" => Verb::Swap,
            "guard" => Verb::Guard,
            _ => return Err(reading.misplaced("an effect")),
        }])
    }

    fn create(&mut self, reading: &Reading<'a>, pile: Pile) -> Fallible<Vec<Verb>> {
        let cards = self.entries(reading, "card")?.into_iter();
        Ok(cards.map(|card| Verb::Create(self.card(card), pile)).collect())
    }

    fn status_verbs(
        &mut self,
        reading: &Reading<'a>,
        target: &Target,
        frame: &Frame,
    ) -> Fallible<Vec<Verb>> {
        let limit = frame.limit.as_ref();
        let entries = self.entries(reading, "status")?;
        let verb = |entry| match reading.means {
            "remove" => Verb::Remove(self.status(entry)),
            "multiply" => {
                let ceiling = limit.map(|limit| limit.max.clone());
                Verb::Multiply { status: self.status(entry), ceiling }
            }
            _ => {
                let status = self.given_status(entry);
                let ceiling =
                    limit.filter(|limit| limit.is_on_total).map(|limit| limit.max.clone());
                let take_back = frame.is_brief.then(|| self.take_back(status, target));
                Verb::Apply { status, ceiling, take_back }
            }
        };
        Ok(entries.into_iter().map(verb).collect())
    }

    /// The rule that ends "gain 2 Strength this turn", once both sides have felt it.
    fn take_back(&mut self, status: StatusId, target: &Target) -> RuleId {
        let is_own = matches!(target, Target::Owner | Target::Ally | Target::AllAllies);
        let hook = if is_own { Hook::TurnStart } else { Hook::TurnEnd };
        let (verb, amount) = (Verb::Remove(status), Amount::ThatMuch);
        let effects = vec![Effect::Do { verb, amount, target: Target::Owner }];
        self.rule(Rule { effects, ..Rule::new(self.current.source, hook) })
    }

    /// A limit covers all the rounds of a repeat inside it, and all that a trigger adds of a plain
    /// number.
    fn limited(&mut self, amount: Amount, frame: &Frame) -> Amount {
        let Some(limit) = &frame.limit else { return amount };
        let adds_up = frame.is_in_trigger && matches!(amount, Amount::Plain(_));
        if !adds_up && !limit.is_shared {
            return amount.at_most(limit.max.clone());
        }
        let site = self.site();
        if limit.is_shared {
            self.current.rations.push(site);
        }
        Amount::Rationed(Box::new([amount, limit.max.clone()]), site)
    }
}
