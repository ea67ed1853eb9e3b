//! Tells, without shaping it, that a short text has room to spare. Most names and footers have,
//! and a check needs to know no more.

use std::collections::HashMap;
use std::sync::Arc;

use foldhash::fast::RandomState;

use super::shape::EM;
use super::stanza::Letters;
use super::{Paragraph, Piece, Rich, Typeface, Typesetter};

/// More than kerning or a ligature of a shipped font adds to a letter's width, in ems.
const LEEWAY: f32 = 0.2;

/// Between two such letters, a letter keeps its width and so does a space.
const NEIGHBOUR: &str = "l";

/// The most room that each letter takes, in ems. `None` if that is not known.
pub type Widths = HashMap<Typeface, HashMap<char, Option<f32>, RandomState>, RandomState>;

impl Typesetter {
    /// If true, the text fits its box at its smallest size, and no glyph is missing.
    pub fn surely_fits(&mut self, paragraph: &Paragraph) -> bool {
        let Paragraph { rich, typeface, area, min_size, leading, .. } = paragraph;
        leading * min_size <= area.height
            && self.widest(rich, typeface).is_some_and(|ems| ems * min_size <= area.width)
    }

    /// A width, in ems, that the text does not exceed on one line.
    pub(super) fn widest(&mut self, rich: &Rich, typeface: &Typeface) -> Option<f32> {
        if !rich.0.iter().all(Piece::is_plain) {
            return None;
        }
        let (typeface, mut widths) = self
            .widths
            .remove_entry(typeface)
            .unwrap_or_else(|| (typeface.clone(), HashMap::default()));
        let sum = Letters::of(rich, typeface.caps)
            .text
            .chars()
            .map(|letter| {
                *widths.entry(letter).or_insert_with(|| self.widest_of(letter, &typeface))
            })
            .sum();
        self.widths.insert(typeface, widths);
        sum
    }

    fn widest_of(&mut self, letter: char, typeface: &Typeface) -> Option<f32> {
        if !is_tried(letter) {
            return None;
        }
        let [with, without] = [letter.to_string(), String::new()].map(|middle| {
            let rich = Rich(vec![Piece::plain([NEIGHBOUR, &middle, NEIGHBOUR].concat())]);
            let (letters, fonts) = (Letters::of(&rich, false), Arc::clone(&self.fonts));
            self.with_shaped(&letters.stanzas().next()?, typeface, |shaped| {
                let mut runs = shaped.layout.lines().flat_map(|line| line.runs());
                // A game's own font may make anything of two letters.
                let is_known = runs.all(|run| fonts.is_shipped(run.font()));
                (is_known && shaped.missing.is_none()).then_some(shaped.natural_width / EM)
            })
        });
        Some((with? - without?).max(0.0) + LEEWAY)
    }
}

/// Whether the tests have tried the letter beside every other.
pub(super) fn is_tried(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || " '’,.:!?&+-_•ÀÉÖÜàáâäçèéêëíîïñóôöúûüß".contains(letter)
}
