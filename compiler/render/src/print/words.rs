//! The words of the pages around the cards, which a translation replaces.

use std::fmt::Display;

use cardc_model::Game;

pub const PAGE_WORDS: &[&str] = &[
    "All cards",
    "Selection",
    "selection",
    "Changes since {n}",
    "changes since {n}",
    "Page {n} of {n2}",
    "Row {n}, column {n2}",
    "Backs",
    "Backs moved by {n} mm right and {n2} mm down.",
    "{n} at actual size (100%).",
    "Flip on the long edge.",
    "Flip on the short edge.",
    "Fold on the dashes, glue, cut.",
    BOX_ADVICE,
    "Statuses",
    "Keywords",
    "Take out of the sleeves",
    "changed",
    "removed",
    "fewer copies",
    "{n} cards",
    "Reference {n} of {n2}",
    "up to {n} stacks",
    "up to {n} turns",
];

pub(super) const BOX_ADVICE: &str = "Print at actual size (100%) on card. Cut the solid lines, fold the dashed ones, and glue the white flap.";

/// One of [`PAGE_WORDS`] in the game's language, with values for `{n}` and `{n2}`.
pub fn say(game: &Game, words: &str, values: &[&dyn Display]) -> String {
    debug_assert!(PAGE_WORDS.contains(&words), "{words:?} is not offered to translators");
    let fill =
        |text: String, (name, value): (_, &&dyn Display)| text.replace(name, &value.to_string());
    ["{n}", "{n2}"].into_iter().zip(values).fold(game.printed(words).to_owned(), fill)
}
