//! Parses vector layers, for both pixels and PDF, and rasterises them.

use cardc_layout::Vector;
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{self, ImageHrefResolver, Tree};

use super::DrawError;
use super::bitmap::SparseBitmap;
use super::svg_limits;
use super::view::Edges;

/// A vector layer is placed to this part of a pixel, so that an icon has few rasterisations.
pub(super) const STEPS: i32 = 4;

pub fn parse(vector: &Vector) -> Result<Tree, DrawError> {
    // The default resolver would read any path that a document names.
    let image_href_resolver =
        ImageHrefResolver { resolve_string: Box::new(|_, _| None), ..ImageHrefResolver::default() };
    let options = usvg::Options { image_href_resolver, ..usvg::Options::default() };
    let unusable = |reason| DrawError::Svg {
        path: vector.path.as_deref().unwrap_or("its figure").to_owned(),
        reason,
    };
    let tree = Tree::from_str(&vector.svg, &options);
    let tree = tree.map_err(|error| unusable(format!("cannot be used: {error}")))?;
    let (area, size) = (vector.area, tree.size());
    let to_pixels = Transform::from_scale(area.width / size.width(), area.height / size.height());
    svg_limits::check(tree.root(), to_pixels, area.width * area.height).map_err(unusable)?;
    Ok(tree)
}

/// The document stretched over `area`, in [`STEPS`], as far as it shows in the pixels of `window`.
pub(super) fn rasterise(
    vector: &Vector,
    area: Edges,
    window: Edges,
) -> Result<SparseBitmap, DrawError> {
    let tree = parse(vector)?;
    let pixels = |steps: i32| steps as f32 / STEPS as f32;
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
