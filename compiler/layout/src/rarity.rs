//! One scale of rarity for a game, so that a word has the same pips on every kind.

use cardc_content::declare::{Kind, Shape};
use cardc_model::Game;

/// Where `word`, one of `own`, stands from 0, and among how many.
pub fn rank(game: &Game, own: &[String], word: &str) -> Option<(usize, usize)> {
    let place = |scale: &[String], word: &str| scale.iter().position(|other| other == word);
    let step = place(own, word)?;
    let longer = game.kinds.values().filter_map(choices).filter(|scale| scale.len() > own.len());
    let shared = longer.filter_map(|scale| {
        let places: Option<Vec<_>> = own.iter().map(|word| place(scale, word)).collect();
        let rank = match places.filter(|places| places.is_sorted()) {
            Some(places) => places[step],
            // Other words, as in common, elite and boss, count on from a first that is shared.
            None => place(scale, &own[0]).filter(|first| first + own.len() <= scale.len())? + step,
        };
        Some((rank, scale.len()))
    });
    shared.max_by_key(|(_, ranks)| *ranks).or(Some((step, own.len())))
}

/// A rank as 0 to 5 pips, and as a tier from 0 to 3 that only the top three ranks raise. Templates
/// see these and not the scale's length, so that a new rarity restamps only the faces that it changes.
pub fn marks(rank: usize, ranks: usize) -> (usize, usize) {
    let pips = if ranks <= 6 { rank } else { (10 * rank / (ranks - 1)).div_ceil(2) };
    (pips, (pips + 4).saturating_sub(ranks.clamp(4, 6)))
}

fn choices(kind: &Kind) -> Option<&[String]> {
    let field = kind.fields.get(kind.roles.rarity.as_deref().unwrap_or("rarity"))?;
    if let Shape::Choice(choices) = &field.shape { Some(choices) } else { None }
}
