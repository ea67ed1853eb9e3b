//! `print --since`: reads what was printed from an earlier pack, and says what to do about it.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use cardc_model::Entry;
use cardc_render::print::{Changes, PrintJob, PrintedCard, say, short_stamp};
use cardc_syntax::diagnostic::wording;
use rayon::prelude::*;
use serde_json::Value;

use crate::Error;
use crate::exporters::selection::Selection;
use crate::validation::CompiledGame;

/// `job`, less what is already printed from the pack at `path`.
pub fn narrow<'a>(
    job: PrintJob<'a>,
    compiled: &CompiledGame,
    path: &Path,
    selection: &Selection,
) -> Result<PrintJob<'a>, Error> {
    let pack = read(path, &compiled.game.settings.id)?;
    let mut printed = printed_from(&pack, job.deck);
    printed.retain(|old| selection.holds(&old.key));
    let wanted = job.cards.par_iter().map(|&card| (card, compiled.faces.stamp(card.entry)));
    let Changes { print, pull } = Changes::between(printed, wanted.collect());
    let version = pack["game"]["version"].as_str().unwrap_or_default();
    let since = |words| say(&compiled.game, words, &[&version]);
    let title = match job.deck {
        Some(deck) => format!("{}, {}", deck.name(), since("changes since {n}")),
        None => since("Changes since {n}"),
    };
    Ok(PrintJob { title, cards: print, pull, ..job })
}

fn read(path: &Path, id: &str) -> Result<Value, Error> {
    let refusal = |why: String| Error::Request(format!("--since {}: {why}", path.display()));
    let bytes = fs::read(path).map_err(|cause| Error::io("read", path, &cause))?;
    let pack: Value = cardc_pack::decode(&bytes).map_err(|error| {
        refusal(format!("{error}; name the .cpak file that the cards were printed from"))
    })?;
    match pack["game"]["id"].as_str().unwrap_or_default() {
        other if other != id => {
            Err(refusal(format!("this is a pack of `{other}`, and the game is `{id}`")))
        }
        _ => Ok(pack),
    }
}

/// What printing `deck`, or everything, gave when the pack was made.
fn printed_from(pack: &Value, deck: Option<&Entry>) -> Vec<PrintedCard> {
    let entries = &pack["entries"];
    let count = |value: &Value| value.as_u64().and_then(|count| usize::try_from(count).ok());
    let dealt = deck.map(|deck| {
        let mut ids = [&deck.id].into_iter().chain(&deck.formerly);
        let cards =
            ids.find_map(|id| entries["deck"].get(id)).map_or(&Value::Null, |deck| &deck["cards"]);
        let mut dealt = BTreeMap::<String, usize>::new();
        for (id, copies) in pairs(cards) {
            let key = if id.contains('.') { id.clone() } else { format!("card.{id}") };
            let sum = dealt.entry(key).or_default();
            *sum = sum.saturating_add(count(copies).unwrap_or(0));
        }
        dealt
    });
    let all = pairs(entries).flat_map(|(kind, entries)| {
        pairs(entries).map(move |(id, entry)| (format!("{kind}.{id}"), entry))
    });
    let faced = all.filter_map(|(key, entry)| {
        let stamp = entry["_meta"]["stamp"].as_str()?.to_owned();
        let copies = match &dealt {
            Some(dealt) => *dealt.get(&key)?,
            None => count(&entry["copies"]).unwrap_or(1),
        };
        Some(PrintedCard {
            name: entry["name"].as_str().unwrap_or(&key).to_owned(),
            key,
            stamp,
            copies,
        })
    });
    faced.collect()
}

fn pairs(table: &Value) -> impl Iterator<Item = (&String, &Value)> {
    table.as_object().into_iter().flatten()
}

/// The cards to put in and to take out, a line each.
pub fn report(job: &PrintJob) -> Vec<String> {
    let mut lines = Vec::new();
    if job.cards.is_empty() {
        lines.push("nothing to print: no card is new or changed".to_owned());
    }
    lines.extend(
        job.cards.iter().map(|card| {
            format!("  {} x {} ({})", card.copies, card.entry.name(), card.entry.key())
        }),
    );
    if !job.pull.is_empty() {
        let copies = job.pull.iter().fold(0, |sum: usize, (old, _)| sum.saturating_add(old.copies));
        lines.push(format!("pull {} from the sleeves:", wording::count(copies, "card")));
    }
    lines.extend(job.pull.iter().map(|(old, reason)| {
        format!(
            "  {} x {} ({}, stamp {}): {}",
            old.copies,
            old.name,
            old.key,
            short_stamp(&old.stamp),
            reason.words()
        )
    }));
    lines
}
