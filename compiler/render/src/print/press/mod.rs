//! Writes a print shop's pages as PDF/X in CMYK.
//!
//! Each face is one picture with outlines over it, so the file has no transparency, fonts or RGB.

mod identity;
mod inks;
mod separation;

use std::collections::{HashMap, HashSet};
use std::io::Write;

use cardc_layout::Rect;
use cardc_model::Entry;
use cardc_syntax::source::Files;
use flate2::Compression;
use flate2::write::ZlibEncoder;
use kurbo::{BezPath, PathSeg};
use pdf_writer::types::OverprintMode;
use pdf_writer::{Content, Filter, Finish, Name, Pdf, Ref, Settings};
use rayon::prelude::*;

pub use self::inks::{Press, Standard};
use self::separation::{Separation, Separator};
use super::page::{Document, POINTS, Page, PlacedFace, at_origin, grown};
use crate::raster::{DrawError, Rasterizer, fingerprint};

/// The most different cards in one file.
pub const MOST_FACES: usize = 2000;

const PICTURE: Name = Name(b"Picture");
const OVERPRINT: Name = Name(b"Overprint");

pub struct PressPdf<'a> {
    separator: Separator<'a>,
    title: String,
    pdf: Pdf,
    next: Ref,
    tree: Ref,
    pages: Vec<Ref>,
    /// The picture and the drawing of each face, by its fingerprint.
    faces: HashMap<[u8; 32], [Ref; 2]>,
}

/// A face's streams, compressed.
struct EncodedFace {
    size: (u32, u32),
    picture: Vec<u8>,
    drawing: Vec<u8>,
}

impl<'a> PressPdf<'a> {
    pub fn new(files: &'a dyn Files, press: &'a Press, title: String, zoom: f32) -> Self {
        let separator = Separator { rasterizer: Rasterizer::new(files), press, zoom };
        let pdf = Pdf::with_settings(Settings { pretty: false });
        Self {
            separator,
            title,
            pdf,
            tree: Ref::new(1),
            next: Ref::new(2),
            pages: Vec::new(),
            faces: HashMap::new(),
        }
    }

    fn add_face(&mut self, key: [u8; 32], face: &EncodedFace) {
        let [picture, drawing] = [self.next.bump(), self.next.bump()];
        let mut image = self.pdf.image_xobject(picture, &face.picture);
        image
            .width(face.size.0 as i32)
            .height(face.size.1 as i32)
            .bits_per_component(8)
            .filter(Filter::FlateDecode);
        image.color_space().device_cmyk();
        image.finish();
        self.pdf.stream(drawing, &face.drawing).filter(Filter::FlateDecode);
        self.faces.insert(key, [picture, drawing]);
    }

    /// The page's three streams open the face's place, draw the face, and draw the marks.
    fn add_page(&mut self, page: &Page) -> Option<()> {
        let (PlacedFace { face, placement, bleed, .. }, [trim, bleed_box]) =
            (page.faces.first()?, page.boxes?);
        let [picture, drawing] = *self.faces.get(&fingerprint(face))?;
        let [id, before, after] = [(); 3].map(|()| self.next.bump());
        let (cos, sin) = placement.rotation.cos_sin();
        let Rect { x, y, width, height } = grown(at_origin((face.width, face.height)), *bleed);
        let mut content = Content::new();
        content.transform([POINTS, 0.0, 0.0, -POINTS, 0.0, page.size.1 * POINTS]).save_state();
        content
            .transform([cos, sin, -sin, cos, placement.x, placement.y])
            .rect(x, y, width, height)
            .clip_nonzero()
            .end_path();
        self.pdf.stream(before, &content.finish());
        let mut content = Content::new();
        content.restore_state().set_stroke_cmyk(0.0, 0.0, 0.0, 1.0);
        for strokes in &page.strokes {
            content.set_line_width(strokes.style.width);
            strokes.lines.iter().for_each(|[from, to]| {
                _ = content.move_to(from.0, from.1).line_to(to.0, to.1).stroke()
            });
        }
        self.pdf.stream(after, &content.finish());

        let in_points = |it: Rect| {
            pdf_writer::Rect::new(
                it.x.max(0.0) * POINTS,
                it.y.max(0.0) * POINTS,
                (it.x + it.width).min(page.size.0) * POINTS,
                (it.y + it.height).min(page.size.1) * POINTS,
            )
        };
        let mut writer = self.pdf.page(id);
        writer
            .parent(self.tree)
            .media_box(in_points(at_origin(page.size)))
            .trim_box(in_points(trim))
            .bleed_box(in_points(bleed_box));
        writer.contents_array([before, drawing, after]);
        let mut resources = writer.resources();
        resources.x_objects().pair(PICTURE, picture);
        let mut states = resources.ext_g_states();
        let mut state = states.insert(OVERPRINT).start::<pdf_writer::writers::ExtGraphicsState>();
        state.overprint(true).overprint_fill(true).overprint_mode(OverprintMode::IgnoreZeroChannel);
        self.pages.push(id);
        Some(())
    }
}

impl Document for PressPdf<'_> {
    fn add<'e>(&mut self, pages: &[Page<'e>]) -> Vec<(Option<&'e Entry>, DrawError)> {
        let (mut keys, mut errors) = (HashSet::new(), Vec::new());
        let faces = pages
            .iter()
            .flat_map(|page| &page.faces)
            .map(|placed| (fingerprint(&placed.face), placed));
        let new: Vec<_> =
            faces.filter(|(key, _)| !self.faces.contains_key(key) && keys.insert(*key)).collect();
        let encoded: Vec<_> = new
            .par_iter()
            .map(|(_, it)| encode(&self.separator.separate(&it.face, it.bleed)?))
            .collect();
        for ((key, placed), face) in new.into_iter().zip(encoded) {
            match face {
                Ok(face) => self.add_face(key, &face),
                Err(error) => errors.push((placed.entry, error)),
            }
        }
        pages.iter().for_each(|page| _ = self.add_page(page));
        errors
    }

    fn finish(mut self: Box<Self>) -> Result<Vec<u8>, DrawError> {
        self.pdf.pages(self.tree).count(self.pages.len() as i32).kids(self.pages.iter().copied());
        let press = self.separator.press;
        let profile = self.next.bump();
        self.pdf.icc_profile(profile, &deflated(&press.profile)?).n(4).filter(Filter::FlateDecode);
        identity::write(&mut self.pdf, &mut self.next, press, &self.title, [self.tree, profile]);
        Ok(self.pdf.finish())
    }
}

fn encode(separation: &Separation) -> Result<EncodedFace, DrawError> {
    let (Rect { x, y, width, height }, mut content) = (separation.area, Content::new());
    content
        .save_state()
        .transform([width, 0.0, 0.0, -height, x, y + height])
        .x_object(PICTURE)
        .restore_state();
    for (ink, outline) in separation.text.iter().filter(|(_, outline)| !outline.is_empty()) {
        content.save_state();
        // Black is printed over the other inks, so that no white shows round it when the plates shift.
        if *ink == [0, 0, 0, 255] {
            content.set_parameters(OVERPRINT);
        }
        let [cyan, magenta, yellow, black] = ink.map(|ink| f32::from(ink) / 255.0);
        trace(content.set_fill_cmyk(cyan, magenta, yellow, black), outline);
        content.fill_nonzero().restore_state();
    }
    let (picture, drawing) =
        (deflated(separation.inks.as_flattened())?, deflated(&content.finish())?);
    Ok(EncodedFace { size: (separation.width, separation.height), picture, drawing })
}

fn trace(content: &mut Content, outline: &BezPath) {
    let (short, mut end) = (|length: f64| ((length * 100.0).round() / 100.0) as f32, None);
    for segment in outline.segments() {
        let curve =
            if let PathSeg::Quad(quad) = segment { quad.raise() } else { segment.to_cubic() };
        let [from, a, b, to] =
            [curve.p0, curve.p1, curve.p2, curve.p3].map(|it| (short(it.x), short(it.y)));
        if end.replace(to) != Some(from) {
            content.move_to(from.0, from.1);
        }
        match segment {
            PathSeg::Line(_) => content.line_to(to.0, to.1),
            _ => content.cubic_to(a.0, a.1, b.0, b.1, to.0, to.1),
        };
    }
}

fn deflated(bytes: &[u8]) -> Result<Vec<u8>, DrawError> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::new(3));
    encoder
        .write_all(bytes)
        .and_then(|()| encoder.finish())
        .map_err(|error| DrawError::Encoding(error.to_string()))
}
