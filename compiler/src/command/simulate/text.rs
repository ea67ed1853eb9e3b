//! The simulator's results, for people.

use std::collections::{BTreeMap, BTreeSet};

use cardc_pack::{Pack, Value};
use cardc_sim::{Band, Change, Impact, Measure, Outcome, Side, Spread, Summary};
use cardc_syntax::diagnostic::wording::{self, number};

use super::{MatchupLog, Results};
use crate::command::table::Table;

pub fn render(results: &Results, pack: &Pack) -> String {
    let mut lines: Vec<String> = results.logs.iter().flat_map(|it| log(it, results.seed)).collect();
    match &results.impact {
        Some(impact) => {
            lines.extend(overview(&results.matchups));
            lines.extend(cards(impact, pack));
        }
        None => {
            lines.extend(results.matchups.iter().flat_map(details));
            if results.matchups.len() > 1 {
                lines.extend(overview(&results.matchups));
            }
        }
    }
    if let Some(first) = results.matchups.first() {
        lines.extend(notes(&results.matchups));
        let bands = results.matchups.iter().map(|it| it.bands.len()).sum();
        let verdict = match results.missed {
            _ if bands == 0 => String::new(),
            0 => format!("; {} met", wording::count(bands, "band")),
            missed => format!("; {missed} of {} missed", wording::count(bands, "band")),
        };
        let matchups = wording::count(results.matchups.len(), "matchup");
        let most = results.matchups.iter().fold(first.fights, |most, it| most.max(it.fights));
        let differ = results.matchups.iter().any(|it| it.fights != most);
        let fights = wording::count(most as usize, "fight");
        let fights = if differ { format!("up to {fights}") } else { fights };
        lines.push(format!(
            "{}: {matchups} of {fights}, seed {}{verdict}",
            results.game, results.seed
        ));
    }
    lines.join("\n").trim_end().to_owned()
}

fn details(summary: &Summary) -> Vec<String> {
    let rate = summary.win_rate;
    let spread = |spread: Option<Spread>| {
        spread.map_or("none".into(), |it| {
            format!("{:.1}, from {} to {}, median {}", it.mean, it.min, it.max, it.median)
        })
    };
    let mut lines = vec![
        format!("{} (matchup.{})", summary.name, summary.id),
        String::new(),
        format!(
            "  win rate  {}, and 95% sure of {} to {}",
            percent(rate.value),
            percent(rate.low),
            percent(rate.high)
        ),
        format!("  turns     {}", spread(summary.turns)),
        format!("  HP left   {}", spread(summary.hp_left)),
    ];
    if !summary.endings.is_empty() {
        let endings = summary.endings.iter().map(|it| format!("{} {}", it.name, percent(it.rate)));
        lines.push(format!("  endings   {}", endings.collect::<Vec<_>>().join(", ")));
    }
    if let Some(fight) = summary.first_loss {
        let unfinished = match summary.unfinished {
            0 => String::new(),
            count => format!(", and {count} more at the turn limit"),
        };
        lines.push(format!(
            "  lost      {}{unfinished}; `--log {fight}` shows the first",
            summary.losses
        ));
    }
    lines.extend(summary.bands.iter().map(band));
    lines.push(String::new());
    for (side, heading) in [(Side::Player, "Player, a fight"), (Side::Enemy, "Enemy, a fight")] {
        let mut table = Table::new("<>>>", &[heading, "plays", "damage", "absorbed"]);
        let entries = || summary.entries.iter().filter(|it| it.side == side);
        for it in entries() {
            let is_shared = entries().filter(|other| other.name == it.name).count() > 1;
            let name =
                if is_shared { format!("{} ({})", it.name, it.entry) } else { it.name.clone() };
            table.row([name, mean(it.plays), mean(it.damage), mean(it.absorbed)]);
        }
        lines.extend(table.lines());
    }
    let mut table =
        Table::new("<<>>>>", &["Status", "on", "usual peak", "most", "cap", "fights capped"]);
    for it in &summary.statuses {
        let side = if it.side == Side::Player { "player" } else { "enemy" };
        let (cap, capped) =
            it.cap.map_or(("-".into(), "-".into()), |cap| (cap.to_string(), percent(it.capped)));
        table.row([
            it.name.clone(),
            side.into(),
            format!("{:.1}", it.mean_most),
            it.most.to_string(),
            cap,
            capped,
        ]);
    }
    lines.extend(table.lines());
    lines
}

fn band(band: &Band) -> String {
    let (verdict, relation) = match band.measured {
        _ if band.met => ("met   ", "within"),
        Some(measured) if measured > band.max => ("MISSED", "above"),
        _ => ("MISSED", "below"),
    };
    format!("  {verdict}    {}: {relation} the expected {}", measure(band.of), expected(band))
}

fn measure(measure: Measure) -> &'static str {
    match measure {
        Measure::WinRate => "win rate",
        Measure::Turns => "turns",
        Measure::HpLeft => "HP left",
    }
}

fn expected(band: &Band) -> String {
    let unit = if band.of == Measure::WinRate { "%" } else { "" };
    format!("{}-{}{unit}", number(band.min), number(band.max))
}

fn overview(summaries: &[Summary]) -> Vec<String> {
    let mut table = Table::new(
        "<>>>><",
        &["Matchup", "win rate", "95% interval", "turns", "HP left", "missed"],
    );
    for it in summaries {
        let mean =
            |spread: Option<Spread>| spread.map_or("-".into(), |it| format!("{:.1}", it.mean));
        let missed = it.bands.iter().filter(|band| !band.met);
        let missed = missed.map(|band| format!("{} {}", measure(band.of), expected(band)));
        table.row([
            it.id.clone(),
            percent(it.win_rate.value),
            format!("{} to {}", percent(it.win_rate.low), percent(it.win_rate.high)),
            mean(it.turns),
            mean(it.hp_left),
            missed.collect::<Vec<_>>().join(", "),
        ]);
    }
    table.lines()
}

/// Each note once, however many matchups have it.
fn notes(summaries: &[Summary]) -> Vec<String> {
    let mut merged = BTreeMap::<&str, BTreeSet<&String>>::new();
    for note in summaries.iter().flat_map(|it| &it.notes) {
        merged.entry(note.what).or_default().extend(&note.names);
    }
    merged
        .into_iter()
        .map(|(what, names)| format!("note: {what}: {}", wording::list(names, "and")))
        .collect()
}

fn cards(impact: &Impact, pack: &Pack) -> Vec<String> {
    let cost_field = pack.types().kinds.get("card").and_then(|kind| kind.roles.cost.as_deref());
    let headings =
        ["One more copy of", "cost", "budget value", "win rate, points", "HP left", "plays"];
    let mut table = Table::new("<>>>>>", &headings);
    let change =
        |it: Change| format!("{:+.1} ±{:.1}", (it.change * 10.0).round() / 10.0 + 0.0, it.margin);
    for card in &impact.cards {
        let cost =
            match pack.entry("card", &card.id).zip(cost_field).map(|(card, field)| card.get(field))
            {
                Some(Value::Text(word)) => word.clone(),
                cost => cost.and_then(Value::as_f64).map_or("-".into(), number),
            };
        let value = card.value.map_or("-".into(), |value| format!("{value:.1}"));
        table.row([
            card.id.clone(),
            cost,
            value,
            change(card.win_rate),
            change(card.hp_left),
            mean(card.plays),
        ]);
    }
    let unmeasured = impact
        .unmeasured
        .iter()
        .map(|card| format!("not measured: card.{}: {}", card.id, card.why));
    table.lines().into_iter().chain(unmeasured).collect()
}

fn log(MatchupLog { id, name, log }: &MatchupLog, seed: u64) -> Vec<String> {
    let mut lines = vec![format!("{name} (matchup.{id}), fight {} of seed {seed}", log.fight)];
    for turn in &log.turns {
        let heading = match turn.side {
            None => "Before the fight".to_owned(),
            Some(Side::Player) => format!("Turn {}, player", turn.turn),
            Some(Side::Enemy) => format!("Turn {}, enemy", turn.turn),
        };
        lines.extend([String::new(), format!("{heading}: {}", turn.standings)]);
        lines.extend(turn.events.iter().map(|event| format!("  {event}")));
    }
    let turn = log.turns.last().map_or(0, |turn| turn.turn);
    let ending = match log.outcome {
        Outcome::Won => format!("Won in turn {turn}, with {} HP left.", log.hp_left),
        Outcome::Lost => format!("Lost in turn {turn}."),
        Outcome::Left => format!("Ended in turn {turn}, with no winner."),
        Outcome::Unfinished => {
            format!("Given up at the limit of {}.", wording::count(turn as usize, "turn"))
        }
    };
    lines.extend([String::new(), ending, String::new()]);
    lines
}

/// Only all is 100%, and only none is 0%.
fn percent(value: f64) -> String {
    match value {
        0.0 | 100.0 => format!("{value}%"),
        ..0.05 => "<0.1%".into(),
        99.95.. => ">99.9%".into(),
        _ => format!("{value:.1}%"),
    }
}

fn mean(value: f64) -> String {
    if value == 0.0 { "-".into() } else { format!("{value:.2}") }
}
