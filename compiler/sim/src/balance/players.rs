//! Sets the player that measures against a random player and a deep search, in the same fights.

use super::arena::{Method, Outcomes, Trial};
use super::results::{Players, Skill};
use super::stats::Estimate;
use super::study::{Study, gains, win_rate};
use crate::player::{CardValues, Style};

/// One fight in this many is played again, since the deep search is slow.
const SHARE: usize = 4;

pub fn compare(studies: &[Study<'_>], step: &(dyn Fn() + Sync)) -> Players {
    let (mut random, mut measuring, mut deep) = (Vec::new(), Vec::new(), Vec::new());
    for study in studies {
        let bouts = &study.bouts[..study.bouts.len().div_ceil(SHARE * studies.len())];
        let deepen = |values: &CardValues| {
            let mut values = values.clone();
            values.style = Style { foe_weight: values.style.foe_weight, ..Style::DEEP };
            values
        };
        let values: Vec<_> = study.arena.values.iter().map(deepen).collect();
        let trial = study.arena.trial(&[]);
        random.extend(Trial { method: Method::Random, ..trial }.play(bouts));
        deep.extend(Trial { values: &values, ..trial }.play(bouts));
        measuring.extend_from_slice(&study.base[..bouts.len()]);
        step();
    }
    let skill = |outcomes: &Outcomes| Skill {
        win_rate: win_rate(outcomes.iter().flatten()),
        lead: Estimate::of(&gains(outcomes, &measuring).collect::<Vec<_>>()),
    };
    Players {
        fights: measuring.len(),
        random: skill(&random),
        measuring: skill(&measuring),
        deep: skill(&deep),
    }
}
