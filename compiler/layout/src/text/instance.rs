//! One face of a font, set to a weight and a style, which turns characters into glyphs.

use std::sync::Arc;

use fontique::{CharmapIndex, FontInfo, FontStyle};
use harfrust::{
    Direction, Feature, FontRef, GlyphBuffer, NormalizedCoord, Script, ShapeOptions, ShapePlan,
    ShaperData, ShaperInstance, Tag, UnicodeBuffer, Variation,
};

use crate::layer::Font;

/// A face that is lighter than was asked for by more than this is thickened.
const WEIGHT_TOLERANCE: f32 = 200.0;

/// How far a face with no italic is slanted, in degrees.
pub const SLANT: f32 = 14.0;

/// Letters that are spaced apart are not joined.
const LIGATURES: [&[u8; 4]; 4] = [b"liga", b"clig", b"dlig", b"hlig"];

/// What makes a face the weight and style that were asked for.
#[derive(Debug, Clone, PartialEq)]
pub struct Adjustment {
    variations: Vec<Variation>,
    pub is_thickened: bool,
    pub is_slanted: bool,
}

impl Adjustment {
    pub fn of(face: &FontInfo, weight: f32, italic: bool) -> Self {
        let slant = if face.has_italic_axis() { (b"ital", 1.0) } else { (b"slnt", -SLANT) };
        let wanted =
            [(b"wdth", 100.0), (b"wght", weight)].into_iter().chain(italic.then_some(slant));
        let variations = wanted
            .map(|(tag, value)| Variation { tag: Tag::new(tag), value })
            .filter(|variation| face.axes().iter().any(|axis| axis.tag == variation.tag));
        let can_slant = face.has_italic_axis() || face.has_slant_axis();
        Self {
            variations: variations.collect(),
            is_thickened: !face.has_weight_axis()
                && weight > face.weight().value() + WEIGHT_TOLERANCE,
            is_slanted: italic && !can_slant && face.style() == FontStyle::Normal,
        }
    }
}

pub struct FontInstance {
    pub font: Arc<Font>,
    pub adjustment: Adjustment,
    charmap: CharmapIndex,
    /// Made on first use, since most fonts that text may fall back to are never used.
    tables: Option<ShapingTables>,
}

struct ShapingTables {
    data: ShaperData,
    variation: ShaperInstance,
    plans: Vec<((Script, Direction, bool), ShapePlan)>,
}

impl FontInstance {
    pub fn new(font: &Arc<Font>, face: &FontInfo, adjustment: Adjustment) -> Self {
        Self { font: Arc::clone(font), adjustment, charmap: face.charmap_index(), tables: None }
    }

    pub fn has(&self, letter: char) -> bool {
        let charmap = self.charmap.charmap((*self.font.data).as_ref());
        charmap.and_then(|charmap| charmap.map(letter)).is_some_and(|glyph| glyph != 0)
    }

    /// Where a variable font that has shaped text stands on each of its axes.
    pub fn coords(&self) -> &[NormalizedCoord] {
        self.tables.as_ref().map_or(&[], |tables| tables.variation.coords())
    }

    /// The glyphs, and what takes their lengths to `size`. `None` if the font cannot be read.
    pub fn shape(
        &mut self,
        buffer: UnicodeBuffer,
        size: f32,
        is_spaced: bool,
    ) -> Option<(GlyphBuffer, f32)> {
        let font = FontRef::from_index((*self.font.data).as_ref(), self.font.index).ok()?;
        let ShapingTables { data, variation, plans } =
            self.tables.get_or_insert_with(|| ShapingTables {
                data: ShaperData::new(&font),
                variation: ShaperInstance::from_variations(&font, &self.adjustment.variations),
                plans: Vec::new(),
            });
        let shaper = data.shaper(&font).instance(Some(variation)).build();
        let unjoined = LIGATURES.map(|tag| Feature::new(Tag::new(tag), 0, ..));
        let features = if is_spaced { &unjoined[..] } else { &[] };
        let key @ (script, direction, _) = (buffer.script(), buffer.direction(), is_spaced);
        let at = plans.iter().position(|(known, _)| *known == key).unwrap_or_else(|| {
            plans.push((key, ShapePlan::new(&shaper, direction, Some(script), None, features)));
            plans.len() - 1
        });
        let options = ShapeOptions::new().plan(Some(&plans[at].1)).features(features);
        let glyphs = shaper.shape(buffer, options.point_size(Some(size)));
        Some((glyphs, size / shaper.units_per_em() as f32))
    }
}
