//! The statuses, keywords and phrases that would read the most of a game's free text.

use std::cmp::Reverse;
use std::sync::Arc;

use cardc_syntax::source::Files;

use super::trial::TrialBuild;
use super::{Coverage, Suggestion, clause, names, shape, unread};
use crate::Game;

/// How many times faulty suggestions are replaced by the next best.
const ROUNDS: usize = 6;

/// At most `most` suggestions, commonest first, and the coverage that they would give. Together
/// they compile without an error. The game must have none of its own.
pub fn suggest(files: &Arc<dyn Files>, game: &Game, most: usize) -> (Vec<Suggestion>, Coverage) {
    let mut unread = clause::split(game, &unread(game));
    let mut all = names::suggest(files, game, &mut unread);
    all.sort_by_key(|name| Reverse(name.tally.count));
    // The commonest new statuses are slots in the new phrases, as the game's own are.
    let mut statuses = shape::status_names(game);
    statuses.extend(all.iter().take(most / 2).filter_map(|name| name.status.clone()));
    all.extend(shape::phrases(game, &unread, &statuses));
    all.sort_by_key(|suggestion| Reverse(suggestion.tally.count));
    proven(files, game, all, most).unwrap_or_else(|| (Vec::new(), Coverage::of(game)))
}

/// Compiles the best suggestions, and drops those that an error points at, until there is none.
fn proven(
    files: &Arc<dyn Files>,
    game: &Game,
    mut all: Vec<Suggestion>,
    mut most: usize,
) -> Option<(Vec<Suggestion>, Coverage)> {
    for round in 0.. {
        let vocabulary: String = all.iter().take(most).map(|best| best.toml.as_str()).collect();
        let trial = TrialBuild::run(files, game, &vocabulary, &[])?;
        if trial.errors == 0 || most == 0 {
            all.truncate(most);
            return Some((all, Coverage::of(&trial.game)));
        }
        let mut line = 1;
        all.retain(|suggestion| {
            let start = line;
            line += suggestion.toml.lines().count();
            trial.faulty_lines.range(start..line).next().is_none()
        });
        if trial.faulty_lines.is_empty() || round >= ROUNDS {
            most = most.min(all.len()) / 2;
        }
    }
    None
}
