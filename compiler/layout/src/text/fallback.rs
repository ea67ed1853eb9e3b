//! Chooses the font for each grapheme: the first one that has all of it.

use std::collections::HashMap;
use std::sync::Arc;

use foldhash::fast::RandomState;
use fontique::{FontInfo, FontStyle, FontWeight, FontWidth};
use icu_normalizer::{ComposingNormalizerBorrowed, DecomposingNormalizerBorrowed};
use icu_properties::CodePointSetData;
use icu_properties::props::DefaultIgnorableCodePoint;

use super::fonts::Fonts;
use super::instance::{Adjustment, FontInstance};
use super::rich::TextPiece;
use super::text_box::Typeface;

const BOLD: u16 = 700;

pub struct FontChooser {
    pub fonts: Arc<Fonts>,
    /// Every other type refers to one by its place here.
    pub instances: Vec<FontInstance>,
    lists: Vec<FallbackList>,
}

/// The fonts that are tried for text of one style, in order.
struct FallbackList {
    /// The families that come before all others.
    families: [Arc<str>; 2],
    weight: u16,
    italic: bool,
    instances: Vec<usize>,
    /// The choices for graphemes of one character.
    chosen: HashMap<char, usize, RandomState>,
}

/// The place of a [`FallbackList`] in its chooser.
#[derive(Clone, Copy)]
pub struct ListId(usize);

impl FontChooser {
    pub fn new(fonts: &Arc<Fonts>) -> Self {
        Self { fonts: Arc::clone(fonts), instances: Vec::new(), lists: Vec::new() }
    }

    pub fn list_for(&mut self, piece: &TextPiece, typeface: &Typeface) -> ListId {
        let families = [piece.font.as_ref().unwrap_or(&typeface.font), &typeface.fallback];
        let is_bold = piece.bold || piece.term;
        let weight = if is_bold { typeface.weight.max(BOLD) } else { typeface.weight };
        // Emphasis inside italics is upright.
        let italic = piece.italic != typeface.italic;
        let known = self.lists.iter().position(|list| {
            (list.weight, list.italic, list.families.each_ref()) == (weight, italic, families)
        });
        ListId(known.unwrap_or_else(|| {
            let instances = self.instances_for(families, f32::from(weight), italic);
            let (families, chosen) = (families.map(Arc::clone), HashMap::default());
            self.lists.push(FallbackList { families, weight, italic, instances, chosen });
            self.lists.len() - 1
        }))
    }

    /// The instance that has most of the grapheme, or the first if none has any.
    pub fn choose(&mut self, list: ListId, grapheme: &str) -> usize {
        let FallbackList { instances: tried, chosen, .. } = &mut self.lists[list.0];
        let search = || {
            let lacking = |at: &usize| characters_lacking(&self.instances[*at], grapheme);
            let whole = tried.iter().copied().find(|at| lacking(at) == 0);
            whole.or_else(|| tried.iter().copied().min_by_key(lacking)).unwrap_or_default()
        };
        let mut letters = grapheme.chars();
        match (letters.next(), letters.next()) {
            (Some(letter), None) => *chosen.entry(letter).or_insert_with(search),
            _ => search(),
        }
    }

    /// From each family: its nearest faces to the style, and then its regular one.
    fn instances_for(&mut self, first: [&Arc<str>; 2], weight: f32, italic: bool) -> Vec<usize> {
        let (fonts, mut instances) = (Arc::clone(&self.fonts), Vec::new());
        let style = if italic { FontStyle::Italic } else { FontStyle::Normal };
        let style_of = |face: &FontInfo| (face.width(), face.style(), face.weight());
        for family in first.into_iter().filter_map(|name| fonts.family(name)).chain(fonts.all()) {
            let nearest =
                family.match_font(FontWidth::NORMAL, style, FontWeight::new(weight), true);
            // A web font comes in several files of one style, each with some of the letters.
            let nearest =
                family.fonts().iter().filter(|face| Some(style_of(face)) == nearest.map(style_of));
            for face in nearest.chain(family.default_font()) {
                let instance = self.instance(face, Adjustment::of(face, weight, italic));
                instances.extend(instance.filter(|instance| !instances.contains(instance)));
            }
        }
        instances
    }

    fn instance(&mut self, face: &FontInfo, adjustment: Adjustment) -> Option<usize> {
        let font = self.fonts.face(face)?;
        let known = self.instances.iter().position(|instance| {
            Arc::ptr_eq(&instance.font, font) && instance.adjustment == adjustment
        });
        Some(known.unwrap_or_else(|| {
            self.instances.push(FontInstance::new(font, face, adjustment));
            self.instances.len() - 1
        }))
    }
}

/// Shaping composes or decomposes an accented letter to suit the font, so either form will do.
fn characters_lacking(instance: &FontInstance, grapheme: &str) -> usize {
    let lacking =
        |text: &str| text.chars().filter(|&c| !is_invisible(c) && !instance.has(c)).count();
    let composed = || ComposingNormalizerBorrowed::new_nfc().normalize(grapheme);
    let decomposed = || DecomposingNormalizerBorrowed::new_nfd().normalize(grapheme);
    match lacking(grapheme) {
        1.. if lacking(&composed()) == 0 || lacking(&decomposed()) == 0 => 0,
        count => count,
    }
}

/// Such as a soft hyphen, a joiner or a variation selector, which need no glyph and take no room.
pub fn is_invisible(letter: char) -> bool {
    !letter.is_ascii() && CodePointSetData::new::<DefaultIgnorableCodePoint>().contains(letter)
}
