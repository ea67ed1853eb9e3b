//! What outlasts a fight or a scene.

use cardc_program::{Stat, Zone};

use super::Fight;
use crate::ids::{ObjectId, Side};
use crate::layout::{ZoneIndex, column};
use crate::setup::{CardSetup, UnitSetup};
use crate::state::State;

impl Fight<'_> {
    /// The player as the fight or scene leaves it, for the setup of the next: its HP, the resources
    /// that last, its deck, and what it carries. `before` is its setup for this one.
    pub fn carry_over(&self, before: &UnitSetup) -> UnitSetup {
        let (state, game, player) = (&self.state, self.state.game, ObjectId::PLAYER);
        let max_hp = state.number(player, column::MAX_HP);
        let mut stats =
            vec![(Stat::Hp, state.number(player, column::HP).min(max_hp)), (Stat::MaxHp, max_hp)];
        let resources = game.columns.resources().zip(&game.content.resources);
        let lasting = resources.filter(|(_, resource)| resource.keep && resource.per_turn == 0);
        stats.extend(
            lasting.map(|(column, _)| (game.stats[column].clone(), state.number(player, column))),
        );
        let held = |zone| {
            state
                .pile(Side::Player, zone)
                .iter()
                .copied()
                .filter(|id| state.objects[id.index()].owner == player)
        };
        let deck = if state.progress.has_deck {
            held(ZoneIndex::DECK).map(|id| card_setup(state, id)).collect()
        } else {
            before.deck.clone()
        };
        let mut carried: Vec<_> =
            held(ZoneIndex::CARRIED).map(|id| card_setup(state, id)).collect();
        // Its entry will give it these again.
        for own in &game.entry(state.entry_of(player)).carries {
            if let Some(at) = carried.iter().position(|it| it.entry == *own) {
                carried.remove(at);
            }
        }
        UnitSetup { stats, deck, zones: vec![(Zone::Carried, carried)], ..before.clone() }
    }
}

fn card_setup(state: &State<'_>, id: ObjectId) -> CardSetup {
    let (game, entry) = (state.game, state.entry_of(id));
    let numbers = state.row(id).iter().zip(&game.prepared(entry).numbers).zip(&game.stats);
    let changed = numbers.filter(|((now, own), _)| now != own);
    let stats = changed.map(|((now, _), stat)| (stat.clone(), *now)).collect();
    CardSetup { entry: game.entry(entry).key.clone(), stats }
}
