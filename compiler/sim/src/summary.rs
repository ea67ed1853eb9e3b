//! What a matchup's fights came to. `cardc simulate --format json` prints these types, so their keys
//! are public: add to them, and change none.

use std::collections::{BTreeMap, BTreeSet};

use cardc_load::{Loaded, Note};
use cardc_pack::Entry;
use cardc_program::Effect;
use cardc_runtime::{EntryIndex, Form, Game, Setup, Side, Source};
use serde::Serialize;

use crate::tally::Tally;

/// The normal distribution's 97.5th percentile: intervals hold 95%.
pub const Z: f64 = 1.959_964;

#[derive(Debug, Clone, Serialize)]
pub struct Summary {
    pub id: String,
    pub name: String,
    pub fights: u64,
    pub wins: u64,
    pub losses: u64,
    /// Those that ended with no winner, as at the turn limit. They are not wins.
    pub unfinished: u64,
    pub win_rate: WinRate,
    /// Over all fights.
    pub turns: Option<Spread>,
    /// Over the fights that were won.
    pub hp_left: Option<Spread>,
    /// The number of the first fight that was not won.
    pub first_loss: Option<u32>,
    pub bands: Vec<Band>,
    /// The game's own endings that came about, the commonest first.
    pub endings: Vec<EndingRate>,
    pub statuses: Vec<StatusUse>,
    pub entries: Vec<EntryUse>,
    pub notes: Vec<Note>,
}

#[derive(Debug, Clone, Serialize)]
pub struct EndingRate {
    pub id: String,
    pub name: String,
    /// In percent of the fights.
    pub rate: f64,
}

/// In percent, with its 95% Wilson interval.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct WinRate {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Spread {
    pub mean: f64,
    pub min: i64,
    pub median: i64,
    pub max: i64,
}

/// What a matchup expects, and whether it is so.
#[derive(Debug, Clone, Copy, Serialize)]
pub struct Band {
    pub of: Measure,
    pub min: f64,
    pub max: f64,
    /// `None` for the HP left when no fight was won.
    pub measured: Option<f64>,
    pub met: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Measure {
    WinRate,
    Turns,
    HpLeft,
}

/// One status, on the units of one side.
#[derive(Debug, Clone, Serialize)]
pub struct StatusUse {
    pub side: Side,
    pub status: String,
    pub name: String,
    /// The most stacks that a unit had in any fight.
    pub most: i32,
    /// The mean of each fight's most.
    pub mean_most: f64,
    pub cap: Option<i32>,
    /// The percentage of fights in which the cap wasted stacks.
    pub capped: f64,
    /// The stacks that it wasted in a fight.
    pub wasted: f64,
}

/// What a card, ability, move, status or relic did for one side, in a fight.
#[derive(Debug, Clone, Serialize)]
pub struct EntryUse {
    pub side: Side,
    pub entry: String,
    pub name: String,
    pub plays: f64,
    /// The HP that it took from the other side.
    pub damage: f64,
    /// The damage that the other side's statuses stopped.
    pub absorbed: f64,
}

impl Summary {
    pub(crate) fn new(matchup: &Entry, loaded: &Loaded, setup: &Setup, tally: &Tally) -> Self {
        let win_rate = WinRate::new(tally.wins, tally.fights);
        let (turns, hp_left) = (Spread::new(&tally.turns), Spread::new(&tally.hp_left));
        let measures = [
            (Measure::WinRate, Some(win_rate.value)),
            (Measure::Turns, turns.map(|it| it.mean)),
            (Measure::HpLeft, hp_left.map(|it| it.mean)),
        ];
        let band = |(of, measured): (Measure, Option<f64>)| {
            let range = matchup.get(of.field()).as_range()?;
            let met = measured.is_some_and(|it| (range.min..=range.max).contains(&it));
            Some(Band { of, min: range.min, max: range.max, measured, met })
        };
        Self {
            id: matchup.id.clone(),
            name: matchup.name.clone(),
            fights: tally.fights,
            wins: tally.wins,
            losses: tally.fights - tally.wins - tally.unfinished,
            unfinished: tally.unfinished,
            win_rate,
            turns,
            hp_left,
            first_loss: tally.first_loss,
            bands: measures.into_iter().filter_map(band).collect(),
            endings: endings(&loaded.game, tally),
            statuses: Side::BOTH
                .into_iter()
                .flat_map(|side| statuses(&loaded.game, tally, side))
                .collect(),
            entries: Side::BOTH
                .into_iter()
                .flat_map(|side| entries(loaded, setup, tally, side))
                .collect(),
            notes: loaded.notes.clone(),
        }
    }
}

impl Measure {
    /// The matchup's field that holds the band.
    pub fn field(self) -> &'static str {
        match self {
            Self::WinRate => "win_rate",
            Self::Turns => "turns",
            Self::HpLeft => "hp_left",
        }
    }
}

impl WinRate {
    fn new(wins: u64, fights: u64) -> Self {
        let (n, share) = (fights.max(1) as f64, wins as f64 / fights.max(1) as f64);
        let middle = share + Z * Z / (2.0 * n);
        let reach = Z * (share * (1.0 - share) / n + Z * Z / (4.0 * n * n)).sqrt();
        let percent = |end: f64| rounded(100.0 * end / (1.0 + Z * Z / n));
        Self {
            value: rounded(100.0 * share),
            low: percent(middle - reach),
            high: percent(middle + reach),
        }
    }
}

impl Spread {
    /// From how often each value came up.
    fn new<T: Copy + Into<i64>>(counts: &BTreeMap<T, u64>) -> Option<Self> {
        let counts = || counts.iter().map(|(&value, &count)| (value.into(), count));
        let all: u64 = counts().map(|(_, count)| count).sum();
        let sum: f64 = counts().map(|(value, count)| value as f64 * count as f64).sum();
        let mut seen = 0;
        let (median, _) = counts().find(|(_, count)| {
            seen += count;
            seen * 2 >= all
        })?;
        Some(Self {
            mean: rounded(sum / all as f64),
            min: counts().next()?.0,
            median,
            max: counts().next_back()?.0,
        })
    }
}

fn endings(game: &Game, tally: &Tally) -> Vec<EndingRate> {
    let rate = |(&ending, &count): (&EntryIndex, &u64)| EndingRate {
        id: game.entry(ending).key.as_str().rsplit('.').next().unwrap_or_default().into(),
        name: game.entry(ending).name.clone(),
        rate: rounded(100.0 * count as f64 / tally.fights as f64),
    };
    let mut rates: Vec<_> = tally.endings.iter().map(rate).collect();
    rates.sort_by(|a, b| b.rate.total_cmp(&a.rate));
    rates
}

fn statuses(game: &Game, tally: &Tally, side: Side) -> Vec<StatusUse> {
    let each = |total: u64| total as f64 / tally.fights as f64;
    let had = game
        .content()
        .statuses
        .iter()
        .zip(&tally.statuses[side.index()])
        .filter(|(_, it)| it.most > 0);
    let mut rows: Vec<_> = had
        .map(|(status, stacks)| StatusUse {
            side,
            status: status.id.to_string(),
            name: status.name.clone(),
            most: stacks.most,
            mean_most: rounded(each(stacks.peaks)),
            cap: status.cap,
            capped: rounded(100.0 * each(stacks.capped_fights)),
            wasted: rounded(each(stacks.wasted)),
        })
        .collect();
    rows.sort_by(|a, b| a.status.cmp(&b.status));
    rows
}

/// A card or move that was never played is a finding too, so it has a row.
fn entries(loaded: &Loaded, setup: &Setup, tally: &Tally, side: Side) -> Vec<EntryUse> {
    let (game, offered) = (&loaded.game, offered(&loaded.game, setup, side));
    let entries = (0..game.content().entries.len() as u16).map(|at| Source::Entry(EntryIndex(at)));
    let statuses = (0..game.content().statuses.len() as u16).map(Source::Status);
    // An entry that is both a card and an ability has one row.
    let mut totals = BTreeMap::<String, (&str, [u64; 3])>::new();
    for source in entries.chain(statuses) {
        let uses = tally.uses(side, source);
        let counts = [uses.plays, uses.damage, uses.absorbed];
        if counts != [0; 3] || offered.contains(&source) {
            let row = totals.entry(loaded.place(source).to_string());
            let (_, sums) = row.or_insert((game.name(source), [0; 3]));
            sums.iter_mut().zip(counts).for_each(|(sum, count)| *sum = sum.saturating_add(count));
        }
    }
    let row = |(entry, (name, sums)): (String, (&str, [u64; 3]))| {
        let [plays, damage, absorbed] =
            sums.map(|sum| rounded(sum as f64 / tally.fights.max(1) as f64));
        EntryUse { side, entry, name: name.to_owned(), plays, damage, absorbed }
    };
    let mut rows: Vec<_> = totals.into_iter().map(row).collect();
    rows.sort_by(|a, b| {
        b.damage.total_cmp(&a.damage).then(b.plays.total_cmp(&a.plays)).then(a.entry.cmp(&b.entry))
    });
    rows
}

/// The cards, abilities, items and moves that a side starts with.
fn offered(game: &Game, setup: &Setup, side: Side) -> BTreeSet<Source> {
    let mut keys = Vec::new();
    for unit in if side == Side::Player { &setup.player } else { &setup.enemies } {
        let held = unit.zones.iter().flat_map(|(_, cards)| cards).chain(&unit.deck);
        keys.extend(held.map(|card| &card.entry));
        let Some(own) = unit.entry.as_ref().and_then(|key| game.find(key.as_str())) else {
            continue;
        };
        let own = game.entry(own);
        keys.extend(own.carries.iter().chain(own.behaviour.moves.iter().map(|it| &it.entry)));
        // An enemy with no moves does its own actions every turn.
        let acts = own.program.0.iter().any(|effect| !matches!(effect, Effect::Rule(_)));
        keys.extend((acts && !unit.is_hero && own.behaviour.moves.is_empty()).then_some(&own.key));
    }
    let found = keys.into_iter().filter_map(|key| game.find(key.as_str()));
    found.filter(|&entry| game.entry(entry).form != Form::Passive).map(Source::Entry).collect()
}

/// To four decimals, and never -0.
pub fn rounded(n: f64) -> f64 {
    (n * 1e4).round() / 1e4 + 0.0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_interval_is_wilsons() {
        let ends = |wins, fights| {
            let WinRate { low, high, .. } = WinRate::new(wins, fights);
            format!("{low:.2}-{high:.2}")
        };
        assert_eq!(ends(43, 50), "73.81-93.05");
        assert_eq!(ends(0, 10), "0.00-27.75");
        assert_eq!(ends(10, 10), "72.25-100.00");
    }

    #[test]
    fn a_spread_weighs_each_value_by_its_count() {
        let spread = Spread::new(&BTreeMap::from([(2, 3), (3, 1), (11, 1)]));
        assert_eq!(spread, Some(Spread { mean: 4.0, min: 2, median: 2, max: 11 }));
        assert_eq!(Spread::new::<i32>(&BTreeMap::new()), None);
    }
}
