//! Parses vector layers, for both pixels and PDF, and rasterises them.

use std::collections::HashMap;

use cardc_layout::Vector;
use cardc_syntax::source::Files;
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{self, ImageHrefResolver, ImageKind, Tree};

use super::bitmap::SparseBitmap;
use super::svg_limits;
use super::view::Edges;
use super::{DrawError, Pixels};

/// A vector layer is placed to this part of a pixel, so that an icon has few rasterisations.
pub(super) const STEPS: i32 = 4;

/// How the pictures in a layer are handed to its renderer.
#[derive(Clone, Copy)]
pub struct Embedding<'a> {
    pub files: &'a dyn Files,
    /// Pixels to the card coordinate.
    pub zoom: f32,
    pub is_lossy: bool,
}

impl Embedding<'_> {
    fn embed(self, pixels: &Pixels) -> Result<ImageKind, DrawError> {
        match self.is_lossy.then(|| pixels.jpeg()).flatten() {
            Some(jpeg) => Ok(ImageKind::JPEG(jpeg.into())),
            None => Ok(ImageKind::PNG(pixels.png()?.into())),
        }
    }
}

pub fn parse(vector: &Vector, embedding: Embedding) -> Result<Tree, DrawError> {
    let Embedding { files, zoom, .. } = embedding;
    let pictures = vector
        .pictures
        .iter()
        .map(|(href, art)| Ok((href.as_str(), embedding.embed(&Pixels::of(files, art, zoom)?)?)));
    let pictures: HashMap<_, _> = pictures.collect::<Result<_, DrawError>>()?;
    let resolve_data = ImageHrefResolver::default_data_resolver();
    let image_href_resolver = ImageHrefResolver {
        // The default resolver would read any path that a document names.
        resolve_string: Box::new(|href, _| pictures.get(href).cloned()),
        resolve_data: Box::new(|mime, data, options| match Pixels::of_press_jpeg(&data) {
            Some(pixels) => embedding.embed(&pixels).ok(),
            None => resolve_data(mime, data, options),
        }),
    };
    let options = usvg::Options { image_href_resolver, ..usvg::Options::default() };
    let unusable = |reason| DrawError::Svg {
        path: vector.path.as_deref().unwrap_or("its figure").to_owned(),
        reason,
    };
    let tree = Tree::from_str(&vector.svg, &options);
    let tree = tree.map_err(|error| unusable(format!("cannot be used: {error}")))?;
    let (area, size) = (vector.area, tree.size());
    let (width, height) = (area.width * zoom.max(1.0), area.height * zoom.max(1.0));
    let to_pixels = Transform::from_scale(width / size.width(), height / size.height());
    svg_limits::check(tree.root(), to_pixels, width * height).map_err(unusable)?;
    Ok(tree)
}

/// The document stretched over `area`, in [`STEPS`], as far as it shows in the pixels of `window`.
pub(super) fn rasterise(
    files: &dyn Files,
    vector: &Vector,
    area: Edges,
    window: Edges,
) -> Result<SparseBitmap, DrawError> {
    let pixels = |steps: i32| steps as f32 / STEPS as f32;
    let zoom = pixels(area.right - area.left) / vector.area.width;
    let tree = parse(vector, Embedding { files, zoom, is_lossy: false })?;
    let stretch = Transform::from_translate(pixels(area.left), pixels(area.top)).pre_scale(
        pixels(area.right - area.left) / tree.size().width(),
        pixels(area.bottom - area.top) / tree.size().height(),
    );
    let bitmap = covered(&tree, stretch, window).and_then(|covered| {
        let mut pixmap = Pixmap::new(covered.width(), covered.height())?;
        let transform = stretch.post_translate(-covered.left as f32, -covered.top as f32);
        resvg::render(&tree, transform, &mut pixmap.as_mut());
        Some(SparseBitmap::new(&pixmap, covered.left, covered.top))
    });
    Ok(bitmap.unwrap_or_default())
}

/// The pixels of `window` that the document can touch. Most pieces of a template touch few.
fn covered(tree: &Tree, stretch: Transform, window: Edges) -> Option<Edges> {
    let bounds = tree.root().layer_bounding_box().transform(stretch)?;
    let (left, top) = ((bounds.left() - 2.0) as i32, (bounds.top() - 2.0) as i32);
    let (right, bottom) = ((bounds.right() + 2.0) as i32, (bounds.bottom() + 2.0) as i32);
    Edges { left, top, right, bottom }.within(window)
}
