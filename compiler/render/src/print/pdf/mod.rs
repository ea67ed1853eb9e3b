//! Writes pages into a PDF. Each vector layer, picture and font goes in once, however often it
//! is drawn, and text stays text.

mod join;
mod resources;
#[cfg(test)]
mod tests;
mod text;
mod vectors;

use cardc_layout::{Art, BLEED, Layer, Rect};
use cardc_model::Entry;
use cardc_syntax::source::Files;
use krilla::color::luma;
use krilla::geom::{self, Path, PathBuilder, Size, Transform};
use krilla::metadata::Metadata;
use krilla::page::PageSettings;
use krilla::paint::{FillRule, Stroke, StrokeDash};
use krilla::surface::Surface;
use krilla::{Document, SerializeSettings};
use resvg::tiny_skia::PathSegment;

use self::join::JoinedPdf;
use self::resources::PdfResources;
use super::page::{self, POINTS, Page, PlacedFace, Strokes, at_origin, grown};
use crate::raster::{DrawError, rounded};

/// No page is near this large. Beyond it, coordinates lose their meaning.
const FAR: f32 = 1e7;

/// A part of the PDF ends once it has this many vector layers that no earlier one has, as it does
/// if each card has a figure. Every part holds its own copy of the fonts and pictures that it shows.
const NEW_VECTORS_IN_A_PART: usize = 1000;

/// The most memory that is set aside for the parts before they are written.
const MAX_RESERVED_BYTES: usize = 1 << 30;

pub struct Pdf<'a> {
    title: String,
    /// How many pages there will be in all.
    pages: usize,
    resources: PdfResources<'a>,
    /// The part that is being written, and how many pages it has.
    document: Document,
    pages_in_part: usize,
    earlier_parts: Option<JoinedPdf>,
}

impl<'a> Pdf<'a> {
    pub fn new(files: &'a dyn Files, title: String, pages: usize, zoom: f32) -> Self {
        let (document, resources) = (document(&title), PdfResources::new(files, zoom));
        Self { title, pages, resources, document, pages_in_part: 0, earlier_parts: None }
    }

    fn end_part(&mut self) -> Result<(), DrawError> {
        self.resources.vectors.start_part();
        let part = encode(std::mem::replace(&mut self.document, document(&self.title)))?;
        let pages = std::mem::take(&mut self.pages_in_part);
        // The other parts are taken to be like the first, and somewhat larger at most.
        let capacity = || part.len().saturating_mul(self.pages.div_ceil(pages.max(1))) / 4 * 5;
        let parts = self
            .earlier_parts
            .get_or_insert_with(|| JoinedPdf::with_capacity(capacity().min(MAX_RESERVED_BYTES)));
        let unjoined = || DrawError::Encoding("the parts of the PDF cannot be joined".to_owned());
        parts.append(&part, pages).ok_or_else(unjoined)
    }
}

impl page::Document for Pdf<'_> {
    fn add<'e>(&mut self, pages: &[Page<'e>]) -> Vec<(Option<&'e Entry>, DrawError)> {
        let mut errors = Vec::new();
        if !pages.is_empty() && self.resources.vectors.new_in_part() >= NEW_VECTORS_IN_A_PART {
            errors.extend(self.end_part().err().map(|error| (None, error)));
        }
        errors.extend(self.resources.prepare(pages.iter().flat_map(|page| &page.faces)));
        for page in pages {
            let Some(settings) = settings(page) else { continue };
            self.pages_in_part += 1;
            let mut sheet = self.document.start_page_with(settings);
            let mut surface = sheet.surface();
            surface.push_transform(&Transform::from_scale(POINTS, POINTS));
            for placed in &page.faces {
                draw_face(&mut surface, &mut self.resources, placed);
            }
            for strokes in &page.strokes {
                draw_strokes(&mut surface, strokes);
            }
            surface.pop();
        }
        errors
    }

    fn finish(mut self: Box<Self>) -> Result<Vec<u8>, DrawError> {
        if self.earlier_parts.is_some() {
            self.end_part()?;
        }
        drop(self.resources);
        match self.earlier_parts {
            Some(parts) => Ok(parts.finish()),
            None => encode(self.document),
        }
    }
}

fn document(title: &str) -> Document {
    let mut document = Document::new_with(SerializeSettings {
        xmp_metadata: false,
        enable_tagging: false,
        ..SerializeSettings::default()
    });
    document.set_metadata(Metadata::new().title(title.to_owned()).creator("cardc".to_owned()));
    document
}

fn encode(document: Document) -> Result<Vec<u8>, DrawError> {
    document.finish().map_err(|error| DrawError::Encoding(error.to_string()))
}

fn settings(page: &Page) -> Option<PageSettings> {
    let in_points = |area: Rect| rect(area)?.transform(Transform::from_scale(POINTS, POINTS));
    let settings = PageSettings::from_wh(page.size.0 * POINTS, page.size.1 * POINTS)?;
    let [trim, bleed] = [0, 1].map(|which| in_points(page.boxes?[which]));
    Some(settings.with_trim_box(trim).with_bleed_box(bleed))
}

/// `None` for an area that cannot be drawn in.
fn rect(area: Rect) -> Option<geom::Rect> {
    let Rect { x, y, width, height } = area;
    let is_sound = [x, y, width, height].iter().all(|n| n.abs() < FAR) && width.min(height) > 0.01;
    geom::Rect::from_xywh(x, y, width, height).filter(|_| is_sound)
}

fn outline(area: Rect, radius: f32) -> Option<Path> {
    let mut path = PathBuilder::new();
    let corners = rect(area)?;
    if radius > 0.0 {
        for segment in rounded(area, radius)?.segments() {
            match segment {
                PathSegment::MoveTo(to) => path.move_to(to.x, to.y),
                PathSegment::LineTo(to) => path.line_to(to.x, to.y),
                PathSegment::QuadTo(a, to) => path.quad_to(a.x, a.y, to.x, to.y),
                PathSegment::CubicTo(a, b, to) => path.cubic_to(a.x, a.y, b.x, b.y, to.x, to.y),
                PathSegment::Close => path.close(),
            }
        }
    } else {
        path.push_rect(corners);
    }
    path.finish()
}

fn draw_face(surface: &mut Surface, resources: &mut PdfResources, placed: &PlacedFace) {
    let PlacedFace { face, placement, bleed, .. } = placed;
    let Some(shown) = outline(grown(at_origin((face.width, face.height)), *bleed), 0.0) else {
        return;
    };
    let (cos, sin) = placement.rotation.cos_sin();
    surface.push_transform(&Transform::from_row(cos, sin, -sin, cos, placement.x, placement.y));
    surface.push_clip_path(&shown, &FillRule::NonZero);
    let painted = outline(grown(at_origin((face.width, face.height)), BLEED), 0.0);
    // A template paints no further than `BLEED`. Beyond that, the face is mirrored.
    if let Some(painted) = painted.filter(|_| *bleed > BLEED) {
        // Each reflection reaches half a unit under its neighbour, so that no seam shows.
        let mirrors =
            |side: f32| [(-1.0, 1.0 - 2.0 * BLEED), (-1.0, 2.0 * (side + BLEED) - 1.0), (1.0, 0.0)];
        for (across, x) in mirrors(face.width) {
            for (down, y) in mirrors(face.height) {
                surface.push_transform(&Transform::from_row(across, 0.0, 0.0, down, x, y));
                surface.push_clip_path(&painted, &FillRule::NonZero);
                let is_shown =
                    |layer: &&Layer| across + down > 1.0 || !matches!(layer, Layer::Text(_));
                face.layers
                    .iter()
                    .filter(is_shown)
                    .for_each(|layer| draw_layer(surface, resources, layer));
                surface.pop();
                surface.pop();
            }
        }
    } else {
        face.layers.iter().for_each(|layer| draw_layer(surface, resources, layer));
    }
    surface.pop();
    surface.pop();
}

fn draw_layer(surface: &mut Surface, resources: &mut PdfResources, layer: &Layer) {
    match layer {
        Layer::Vector(vector) => resources.vectors.draw(surface, vector, resources.zoom),
        Layer::Art(art) => draw_art(surface, resources, art),
        Layer::Text(runs) => {
            for (run, font) in runs.iter().filter_map(|run| Some((run, resources.font(run)?))) {
                text::draw(surface, run, font);
            }
        }
    }
}

fn draw_art(surface: &mut Surface, resources: &PdfResources, art: &Art) {
    let size = Size::from_wh(art.area.width, art.area.height);
    let (Some(image), Some(size), Some(window)) =
        (resources.image(art), size, outline(art.area, art.radius))
    else {
        return;
    };
    surface.push_clip_path(&window, &FillRule::NonZero);
    surface.push_transform(&Transform::from_translate(art.area.x, art.area.y));
    surface.draw_image(image, size);
    surface.pop();
    surface.pop();
}

fn draw_strokes(surface: &mut Surface, Strokes { style, lines }: &Strokes) {
    let mut path = PathBuilder::new();
    for [from, to] in lines {
        path.move_to(from.0, from.1);
        path.line_to(to.0, to.1);
    }
    let Some(path) = path.finish() else { return };
    let dash = style.dash.map(|length| StrokeDash { array: vec![length; 2], offset: 0.0 });
    let paint = luma::Color::new(style.grey).into();
    surface.set_fill(None);
    surface.set_stroke(Some(Stroke { paint, width: style.width, dash, ..Stroke::default() }));
    surface.draw_path(&path);
    surface.set_stroke(None);
}
