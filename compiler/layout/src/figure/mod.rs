//! A generated picture for an entry with no art, so that a new deck's cards can be told apart.
//! It is a subject, in a halo, before a backdrop. The subject is a drawing that the entry's words
//! name, or else an abstract one. A seed varies all three.

mod backdrop;
mod emblem;
mod halo;
mod scene;
mod sketch;
mod subject;

use std::sync::Arc;

use sketch::Sketch;

use super::color::Color;
use super::text::RichText;

#[derive(Debug, Clone)]
pub struct Figure {
    /// `None` for the face's own.
    pub seed: Option<String>,
    /// Texts to find a subject in, the most telling first.
    pub about: Vec<Arc<RichText>>,
    /// What to draw if they name none.
    pub motif: Motif,
    pub color: Color,
    /// What the figure is drawn on. Its shades lie between the two colours.
    pub background: Color,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Motif {
    Emblem,
    Rosette,
    Mask,
    Gem,
    Landscape,
}

impl Motif {
    pub const NAMED: [(&str, Self); 5] = [
        ("emblem", Self::Emblem),
        ("rosette", Self::Rosette),
        ("mask", Self::Mask),
        ("gem", Self::Gem),
        ("landscape", Self::Landscape),
    ];
}

impl Figure {
    /// An SVG document of this size. `seed` is the face's.
    pub fn draw(&self, seed: &str, width: f32, height: f32) -> String {
        let mut sketch = Sketch::new(self, self.seed.as_deref().unwrap_or(seed), width, height);
        let subject = subject::named(&self.about, &mut sketch);
        let has_backdrop = match self.motif {
            Motif::Emblem | Motif::Mask | Motif::Gem => true,
            Motif::Rosette | Motif::Landscape => false,
        };
        if has_backdrop {
            sketch.pick(&backdrop::ALL)(&mut sketch);
        }
        match (self.motif, subject) {
            (Motif::Landscape, subject) => scene::landscape(&mut sketch, subject),
            (_, Some(subject)) => {
                sketch.pick(&halo::ALL)(&mut sketch);
                subject.draw(&mut sketch);
            }
            (Motif::Emblem, None) => sketch.pick(&emblem::ALL)(&mut sketch),
            (Motif::Rosette, None) => emblem::rosette(&mut sketch),
            (Motif::Mask, None) => scene::mask(&mut sketch),
            (Motif::Gem, None) => scene::gem(&mut sketch),
        }
        sketch.finish()
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::svg::SvgDocument;

    #[test]
    fn every_seed_gives_its_own_small_well_formed_figure() {
        cardc_testing::provide_shipped_files();
        let mut seen = BTreeSet::new();
        for (seed, (_, motif)) in (0..200).zip(Motif::NAMED.into_iter().cycle()) {
            let figure = Figure {
                seed: None,
                about: Vec::new(),
                motif,
                color: Color::WHITE,
                background: Color::BLACK,
            };
            let (width, height) = [(670.0, 400.0), (1.0, 9000.0), (9000.0, 0.01)][seed % 3];
            let svg = figure.draw(&seed.to_string(), width, height);
            assert!(
                SvgDocument::parse(&svg).is_ok() && !svg.contains("NaN") && svg.len() < 40_000,
                "{svg}"
            );
            assert_eq!(svg, figure.draw(&seed.to_string(), width, height));
            assert!(seen.insert(svg));
        }
    }
}
