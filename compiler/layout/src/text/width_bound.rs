//! Tells, without shaping it, that a short text has room to spare. Most names and footers have,
//! and a check needs to know no more.

use std::collections::HashMap;

use super::fallback::FontChooser;
use super::paragraph::FlatText;
use super::rich::{RichText, TextPiece};
use super::shaped::{Cluster, EM};
use super::text_box::{TextBox, Typeface};
use super::typesetter::Typesetter;

/// More than kerning or a ligature of a shipped font adds to a letter's width, in ems.
const KERNING_ALLOWANCE: f32 = 0.2;

/// Between two such letters, a letter keeps its width and so does a space.
const NEIGHBOUR: &str = "l";

const TYPEFACES_KEPT: usize = 256;

impl Typesetter {
    /// If true, the text fits its box at its smallest size, and no glyph is missing.
    pub fn surely_fits(&mut self, text_box: &TextBox) -> bool {
        let TextBox { rich, typeface, area, min_size, leading, .. } = text_box;
        leading * min_size <= area.height
            && self.widest(rich, typeface).is_some_and(|ems| ems * min_size <= area.width)
    }

    /// A width, in ems, that the text does not exceed on one line.
    fn widest(&mut self, rich: &RichText, typeface: &Typeface) -> Option<f32> {
        if !rich.0.iter().all(TextPiece::is_plain) {
            return None;
        }
        if self.widths.len() > TYPEFACES_KEPT {
            self.widths.clear();
        }
        let (typeface, mut widths) = self
            .widths
            .remove_entry(typeface)
            .unwrap_or_else(|| (typeface.clone(), HashMap::default()));
        let sum = FlatText::of(rich, typeface.caps)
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
            let rich = RichText(vec![TextPiece::plain([NEIGHBOUR, &middle, NEIGHBOUR].concat())]);
            let shaped = self.shaped(&FlatText::of(&rich, false).paragraphs().next()?, typeface);
            let FontChooser { fonts, instances, .. } = &self.shaper.chooser;
            // A game's own font may make anything of two letters.
            let is_shipped = |it: &Cluster| fonts.is_shipped(&instances[it.instance()].font);
            let is_known = shaped.clusters.iter().all(is_shipped) && shaped.missing.is_none();
            is_known
                .then(|| shaped.clusters.iter().map(|cluster| cluster.advance).sum::<f32>() / EM)
        });
        Some((with? - without?).max(0.0) + KERNING_ALLOWANCE)
    }
}

/// Whether the tests have tried the letter beside every other.
fn is_tried(letter: char) -> bool {
    letter.is_ascii_alphanumeric()
        || ('À'..='þ').contains(&letter)
        || " '’,.:!?&+-_•".contains(letter)
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::layer::Rect;
    use crate::tests::faces;
    use crate::text::{TEXT_FONT, TITLE_FONT};

    fn typesetter() -> Box<Typesetter> {
        faces(vec![("game.toml", "game.id = 'a'".into())]).resources().typesetters.take()
    }

    fn tried() -> Vec<char> {
        ('\0'..'\u{3000}').filter(|letter| is_tried(*letter)).collect()
    }

    fn text_box(text: &str, font: &str, width: f32) -> TextBox {
        let area = Rect { x: 0.0, y: 0.0, width, height: 2.0 };
        TextBox::new(Arc::new(RichText(vec![TextPiece::plain(text)])), font.into(), area, 1.0)
    }

    #[test]
    fn no_two_letters_of_a_shipped_font_take_more_than_the_allowance_of_one() {
        let (mut typesetter, letters) = (typesetter(), tried());
        let styles =
            [(400, false), (500, false), (600, false), (700, false), (400, true), (700, true)];
        for font in [TEXT_FONT, TITLE_FONT, "Game Symbols"] {
            for ((weight, italic), first) in
                styles.iter().flat_map(|style| letters.iter().map(move |first| (*style, first)))
            {
                for second in &letters {
                    let mut pair = text_box(&format!("{first}{second}"), font, f32::INFINITY);
                    (pair.typeface.weight, pair.typeface.italic) = (weight, italic);
                    let bound = typesetter.widest(&pair.rich, &pair.typeface).unwrap();
                    let width = typesetter.fit(&pair).bounds.width;
                    assert!(
                        width <= (bound - KERNING_ALLOWANCE).max(0.0) + 0.001,
                        "{first}{second} in {font} {weight}"
                    );
                }
            }
        }
    }

    #[test]
    fn only_plain_text_of_known_letters_with_room_to_spare_is_sure() {
        let mut typesetter = typesetter();
        let mut is_sure = |text, width| typesetter.surely_fits(&text_box(text, TEXT_FONT, width));
        assert!(is_sure("Iron Helm", 7.0));
        assert!(
            !is_sure("Iron Helm", 5.0) && !is_sure("Iron\nHelm", 99.0) && !is_sure("Iron 字", 99.0)
        );
        let mut bold = text_box("", TEXT_FONT, 99.0);
        bold.rich = Arc::new(RichText(vec![TextPiece { bold: true, ..TextPiece::plain("Iron") }]));
        let tall = TextBox { leading: 3.0, ..text_box("Iron", TEXT_FONT, 99.0) };
        assert!(!typesetter.surely_fits(&bold) && !typesetter.surely_fits(&tall));
    }

    #[test]
    fn what_surely_fits_does() {
        let typesetter = std::cell::RefCell::new(typesetter());
        let config = ProptestConfig {
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        };
        let texts = prop::collection::vec(prop::sample::select(tried()), 1..30);
        proptest!(config, |(letters in texts, is_title: bool, caps: bool, spacing in -200..300_i16)| {
            let font = if is_title { TITLE_FONT } else { TEXT_FONT };
            let mut text = text_box(&String::from_iter(letters), font, 0.0);
            (text.typeface.caps, text.typeface.spacing) = (caps, spacing);
            let typesetter = &mut typesetter.borrow_mut();
            text.area.width = typesetter.widest(&text.rich, &text.typeface).unwrap();
            let fitted = typesetter.fit(&text);
            prop_assert!(typesetter.surely_fits(&text) && fitted.fits && fitted.missing.is_none());
        });
    }
}
