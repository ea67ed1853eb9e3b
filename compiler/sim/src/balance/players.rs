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

// EXPERIMENT
pub fn experiment(studies: &[Study<'_>]) {
    let Ok(specs) = std::env::var("X_STYLES") else { return };
    let cpu = || {
        std::fs::read_to_string("/proc/self/stat")
            .unwrap()
            .split(' ')
            .nth(13)
            .unwrap()
            .parse::<f64>()
            .unwrap()
            * 10.0
    };
    eprintln!("setup {} ms", cpu());
    for study in studies {
        eprintln!(
            "{:?} {:?}",
            study.summary(),
            study.arena.opponents.iter().map(|it| it.1).collect::<Vec<_>>()
        );
    }
    for spec in specs.split(' ') {
        let n: Vec<f32> = spec.split(',').map(|it| it.parse().unwrap()).collect();
        let (t, mut all, mut each) = (cpu(), Vec::new(), Vec::new());
        for study in studies {
            let values: Vec<_> = study
                .arena
                .values
                .iter()
                .map(|v| {
                    let mut v = v.clone();
                    v.style = Style {
                        width: n[0] as usize,
                        finalists: n[1] as usize,
                        horizon: n[2] as u32,
                        discount: n[3],
                        futures: n[4] as u32,
                        prior: n[5],
                        late: n[6],
                        foe_weight: v.style.foe_weight * n[7],
                        work: 3_000_000,
                        ..v.style
                    };
                    v
                })
                .collect();
            let method = if n[0] == 0.0 { Method::Greedy } else { Method::Search };
            let played =
                Trial { values: &values, method, ..study.arena.trial(&[]) }.play(&study.bouts);
            each.push(Estimate::of(&gains(&played, &study.base).collect::<Vec<_>>()).worth);
            all.extend(gains(&played, &study.base));
        }
        eprintln!(
            "{spec:28} {:?} {each:?} {:.3} ms",
            Estimate::of(&all),
            (cpu() - t) / all.len() as f64
        );
    }
    std::process::exit(0);
}
