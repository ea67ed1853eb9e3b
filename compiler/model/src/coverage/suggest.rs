//! The definitions that would make the most entries understood, and change none that is.

use std::cmp::Reverse;
use std::sync::Arc;

use cardc_syntax::source::Files;
use indexmap::{IndexMap, IndexSet};

use super::gaps::{self, Gaps};
use super::names::{self, Names};
use super::passage::{self, Occurrences, Suggestion, add_occurrences};
use super::trial::TrialBuild;
use super::{clause, rank, shape};
use crate::{Entry, Game};

/// How many times faulty suggestions are dropped one by one, before they are dropped by halves.
const ROUNDS: usize = 6;
/// How many more suggestions than were asked for are tried and ranked.
const SPARE: usize = 400;

/// At most `most` suggestions, best first. Together they compile without an error, with or without
/// their meanings. The game must have no error of its own.
pub fn suggest(files: &Arc<dyn Files>, game: &Game, most: usize) -> Vec<Suggestion> {
    let ranked = || {
        let mut all = candidates(files, game)?;
        all.sort_by_key(|suggestion| Reverse(suggestion.tally.entries.len()));
        all.truncate(most + SPARE);
        let (all, trial) = proven(files, game, all, true)?;
        let mut best = rank::best(game, &trial, all, most);
        if game.settings.uses_english() {
            best = proven(files, game, best, false)?.0;
        }
        let (best, trial) = proven(files, game, best, true)?;
        Some(rank::best(game, &trial, best, most))
    };
    ranked().unwrap_or_default()
}

/// The statuses and resources that the game's free text plainly counts, as in "Gain 2 Frost". Each
/// lets some of it be read, and needs no meaning to be a counter.
pub fn propose(files: &Arc<dyn Files>, game: &Game) -> Vec<Suggestion> {
    let proposals = || {
        let mut unread = clause::split(game, &passage::unread(game));
        let names = Some(Names::new(game, &unread).counters()).filter(|it| !it.is_empty())?;
        let known = TrialBuild::run(files, game, "", names.probes().collect())?;
        let all = names::suggest(files, game, names.unknown_to(&known), &mut unread);
        Some(proven(files, game, all, false)?.0)
    };
    proposals().unwrap_or_default().into_iter().chain(mana_as_energy(game)).collect()
}

/// Mana is a second resource, but in rules that never speak of energy, it is what pays for cards.
fn mana_as_energy(game: &Game) -> Option<Suggestion> {
    let saying = |words: &[&str]| {
        gaps::own_texts(game).find_map(|(entry, texts)| {
            let says = |text: &String| passage::words(text).iter().any(|it| words.contains(&&**it));
            let sentence = texts.iter().map(|it| it.rules.text.plain()).find(says)?;
            let entries = [game.position(entry)].into();
            Some(Occurrences { entries, entry: entry.key(), sentence })
        })
    };
    let has_energy = saying(&["energy", "stamina", "[e]", "{e}", "[energy]", "{energy}"]).is_some();
    let is_declared = ["energy", "mana"].iter().any(|id| game.entry("resource", id).is_some());
    let tally = saying(&["mana"]).filter(|_| !has_energy && !is_declared)?;
    let body = "name = \"Mana\" # it pays for cards\n".to_owned();
    Some(Suggestion::new("resource.energy".into(), Some(body), tally))
}

fn candidates(files: &Arc<dyn Files>, game: &Game) -> Option<Vec<Suggestion>> {
    let unread = clause::split(game, &passage::unread(game));
    let names = Names::new(game, &unread);
    let mut probes: IndexSet<_> = names.probes().collect();
    let parts: Vec<_> = unread.keys().flat_map(|it| clause::parts(game, it)).collect();
    probes.extend(parts.iter().flat_map(|it| shape::probes(game, it)));
    probes.extend(parts);
    let known = TrialBuild::run(files, game, "", probes)?;

    let mut unread = clause::narrow(game, &unread, &known);
    let mut all = names::suggest(files, game, names.unknown_to(&known), &mut unread);
    // New statuses are slots in the new phrases, as the game's own are.
    let mut statuses = shape::status_names(game);
    statuses.extend(all.iter().filter(|it| it.kind() == "status").map(|it| it.words.join(" ")));
    all.extend(shape::phrases(game, &unread, &statuses, &known));
    all.extend(undefined(game));
    Some(all)
}

/// The game's phrases and keywords that have no meaning.
fn undefined(game: &Game) -> impl Iterator<Item = Suggestion> {
    let mut tallies = IndexMap::new();
    for (entry, texts) in gaps::own_texts(game) {
        for key in Gaps::of(game, entry).undefined {
            let (entries, sentence) = ([game.position(entry)].into(), texts[0].rules.text.plain());
            let tally = Occurrences { entries, entry: entry.key(), sentence };
            add_occurrences(&mut tallies, key, &tally);
        }
    }
    tallies.into_iter().map(|(key, tally)| Suggestion::new(key, None, tally))
}

/// Compiles suggestions, and drops those that cause an error or change what an entry means, until
/// none does. Returns the rest, and the game with them.
fn proven(
    files: &Arc<dyn Files>,
    game: &Game,
    mut all: Vec<Suggestion>,
    is_filled: bool,
) -> Option<(Vec<Suggestion>, Game)> {
    for round in 0.. {
        let vocabulary: String = all.iter().map(|it| it.table(is_filled)).collect();
        let trial = TrialBuild::run(files, game, &vocabulary, IndexSet::new())?;
        let changed: Vec<_> = trial.changed(game).into_iter().map(words_of).collect();
        if all.is_empty() || (trial.errors == 0 && changed.is_empty()) {
            return Some((all, trial.game));
        }
        let (before, mut line) = (all.len(), 1);
        all.retain(|suggestion| {
            let start = line;
            line += suggestion.table(is_filled).lines().count();
            let is_in = |text: &String| suggestion.words.iter().all(|word| text.contains(word));
            let may_change = suggestion.body.is_some() && changed.iter().any(is_in);
            !may_change && trial.faulty_lines.range(start..line).next().is_none()
        });
        if all.len() == before || round >= ROUNDS {
            all.truncate(all.len() / 2);
        }
    }
    None
}

fn words_of(entry: &Entry) -> String {
    let texts = entry.all_rules().flat_map(|rules| passage::words(&rules.text.plain()));
    texts.collect::<Vec<_>>().join(" ")
}
