//! The drawings in `templates/figures/`, and the words that call for them.
//!
//! Each is SVG in greys, within 100 of the origin. Its `<desc>` lists its words, and `class="long"`
//! marks one that may be tilted or crossed, as a weapon may.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock};

use cardc_syntax::source::shipped;

use super::sketch::Sketch;
use crate::text::RichText;

/// The shortest word that is looked for inside another, as "blood" is in "bloodletter".
const SHORTEST_STEM: usize = 4;

#[derive(Clone, Copy)]
pub struct Subject {
    shapes: &'static str,
    is_long: bool,
}

static BY_WORD: LazyLock<HashMap<&str, Vec<Subject>>> = LazyLock::new(|| {
    let mut by_word: HashMap<_, Vec<_>> = HashMap::new();
    for (words, subject) in shipped::names("figures", ".svg").into_iter().filter_map(read) {
        words.split_whitespace().for_each(|word| by_word.entry(word).or_default().push(subject));
    }
    by_word
});

fn read(name: &str) -> Option<(&'static str, Subject)> {
    let (head, rest) = shipped::text(&format!("figures/{name}.svg"))?.split_once("<desc>")?;
    let (words, rest) = rest.split_once("</desc>")?;
    let shapes = rest.split_once("</svg>")?.0;
    Some((words, Subject { shapes, is_long: head.contains(r#"class="long""#) }))
}

/// A subject for the first text that names any. Its last such word counts, being most often the
/// noun: a "Poison Dagger" is a dagger.
pub fn named(texts: &[Arc<RichText>], sketch: &mut Sketch) -> Option<Subject> {
    let fitting = texts.iter().find_map(|text| {
        text.to_string().to_lowercase().rsplit(|c: char| !c.is_alphabetic()).find_map(called)
    })?;
    Some(sketch.pick(fitting))
}

/// The subjects of a word, of its singular, or of its longest start.
fn called(word: &str) -> Option<&'static Vec<Subject>> {
    let starts = (SHORTEST_STEM..word.len().min(16)).rev().filter_map(|end| word.get(..end));
    [word].into_iter().chain(word.strip_suffix('s')).chain(starts).find_map(|w| BY_WORD.get(w))
}

impl Subject {
    /// In the middle, alone or with others of its kind.
    pub fn draw(self, sketch: &mut Sketch) {
        let poses: &[&[Pose]] = if self.is_long { &LONG_POSES } else { &POSES };
        let flip = sketch.pick(&[-1.0, 1.0]);
        for &Pose(x, y, turn, size, brightest) in sketch.pick(poses) {
            self.pose(sketch, Pose(x * flip, y, turn * flip, size, brightest));
        }
    }

    /// On the ground of a landscape.
    pub fn stand(self, sketch: &mut Sketch, x: f32) {
        self.pose(sketch, Pose(x, 14.0, 0.0, 0.84, 1.0));
    }

    fn pose(self, sketch: &mut Sketch, Pose(x, y, turn, size, brightest): Pose) {
        let across = if x + turn < 0.0 { -size } else { size };
        let transform = format!("translate({x} {y}) rotate({turn}) scale({across} {size})");
        // A rim of the background sets it off from whatever lies behind.
        sketch.paste(self.shapes, &transform, 0.0, 9.0);
        sketch.paste(self.shapes, &transform, brightest, 1.7);
    }
}

/// Across, down, degrees clockwise, size, and the brightest shade.
struct Pose(f32, f32, f32, f32, f32);

const POSES: [&[Pose]; 3] = [
    &[Pose(0.0, 0.0, 0.0, 0.98, 1.0)],
    &[Pose(0.0, 0.0, 0.0, 0.86, 1.0)],
    &[
        Pose(-128.0, 34.0, -10.0, 0.5, 0.5),
        Pose(128.0, 34.0, 10.0, 0.5, 0.5),
        Pose(0.0, 0.0, 0.0, 0.92, 1.0),
    ],
];

const LONG_POSES: [&[Pose]; 5] = [
    &[Pose(0.0, 0.0, 0.0, 1.04, 1.0)],
    &[Pose(0.0, 0.0, 58.0, 1.24, 1.0)],
    &[Pose(0.0, 0.0, 30.0, 1.08, 1.0)],
    &[Pose(-8.0, 0.0, -46.0, 1.08, 0.75), Pose(8.0, 0.0, 46.0, 1.08, 1.0)],
    &[
        Pose(-56.0, 12.0, -32.0, 0.86, 0.55),
        Pose(56.0, 12.0, 32.0, 0.86, 0.55),
        Pose(0.0, 0.0, 0.0, 1.04, 1.0),
    ],
];

#[cfg(test)]
mod tests {
    use super::*;
    use crate::svg::SvgDocument;

    #[test]
    fn every_drawing_is_well_formed_has_words_and_is_grey() {
        cardc_testing::provide_shipped_files();
        let names = shipped::names("figures", ".svg");
        assert!(names.len() > 40);
        for name in names {
            let (words, Subject { shapes, .. }) = read(name).unwrap();
            assert!(words.split_whitespace().any(|word| word == name), "{name}");
            assert!(SvgDocument::parse(&format!("<svg>{shapes}</svg>")).is_ok(), "{name}");
            for color in shapes.split('#').skip(1).map(str::as_bytes) {
                assert!(color[..3] == [color[0]; 3] && color[3] == b'"', "{name}");
            }
        }
    }

    #[test]
    fn a_word_is_known_by_its_singular_and_its_start() {
        cardc_testing::provide_shipped_files();
        let shapes = |word| called(word).map(|subjects| subjects[0].shapes);
        assert!(shapes("axes") == shapes("axe") && shapes("axe").is_some());
        assert_eq!(shapes("shieldbearer"), shapes("shield"));
        assert_eq!([shapes("axed"), shapes("épée"), shapes("")], [None; 3]);
    }
}
