//! A generated picture for an entry with no art, so that a new deck's cards can be told apart.
//! It is one of several subjects before one of several backdrops, all varied by a seed.

mod backdrop;
mod emblem;
mod scene;
mod sketch;

use sketch::Sketch;

use super::color::Color;

#[derive(Debug, Clone)]
pub struct Figure {
    pub seed: String,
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
    /// An SVG document of this size.
    pub fn draw(&self, width: f32, height: f32) -> String {
        let mut sketch = Sketch::new(self, width, height);
        if !matches!(self.motif, Motif::Landscape | Motif::Rosette) {
            sketch.pick(&backdrop::ALL)(&mut sketch);
        }
        match self.motif {
            Motif::Emblem => sketch.pick(&emblem::ALL)(&mut sketch),
            Motif::Rosette => emblem::rosette(&mut sketch),
            Motif::Mask => scene::mask(&mut sketch),
            Motif::Gem => scene::gem(&mut sketch),
            Motif::Landscape => scene::landscape(&mut sketch),
        }
        sketch.finish()
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::face::svg::Drawing;

    #[test]
    fn every_seed_gives_its_own_small_well_formed_figure() {
        let mut seen = BTreeSet::new();
        for (seed, (_, motif)) in (0..200).zip(Motif::NAMED.into_iter().cycle()) {
            let figure = Figure {
                seed: seed.to_string(),
                motif,
                color: Color::WHITE,
                background: Color::BLACK,
            };
            let (width, height) = [(670.0, 400.0), (1.0, 9000.0), (9000.0, 0.01)][seed % 3];
            let svg = figure.draw(width, height);
            assert!(
                Drawing::parse(&svg).is_ok() && !svg.contains("NaN") && svg.len() < 40_000,
                "{svg}"
            );
            assert_eq!(svg, figure.draw(width, height));
            assert!(seen.insert(svg));
        }
    }
}
