//! Refuses well-formed SVG that the renderers would draw wrongly, abort on or take hours over.

use resvg::usvg::filter::{Filter, Kind};
use resvg::usvg::{Group, ImageKind, Node, Paint, Transform};

use super::picture;

/// Shapes, counting each time that a pattern, mask or clip is used.
const MOST_SHAPES: usize = 2_000_000;
/// How far anything may be enlarged or moved.
const MOST_TRANSFORM: f32 = 1e9;
/// Of one tile of a pattern, which is held whole in memory.
const MOST_TILE_PIXELS: f32 = 50e6;
/// Pixels read by one filter: a few seconds' work.
const MOST_FILTER_READS: f32 = 2e9;
/// Later octaves are finer than a pixel, and overflow.
const MOST_OCTAVES: u32 = 16;

/// `to_pixels` takes the root's coordinates to pixels at 300 dpi. An error is the rest of a
/// sentence that starts with the file's name.
pub fn vet(root: &Group, to_pixels: Transform) -> Result<(), String> {
    Vet { shapes: 0 }.group(root, to_pixels)
}

struct Vet {
    shapes: usize,
}

impl Vet {
    fn group(&mut self, group: &Group, outer: Transform) -> Result<(), String> {
        let transform = outer.pre_concat(group.transform());
        let Transform { sx, kx, ky, sy, tx, ty } = transform;
        if ![sx, kx, ky, sy, tx, ty].iter().all(|n| n.abs() < MOST_TRANSFORM) {
            return Err("has a transform of more than a thousand million".to_owned());
        }
        group.filters().iter().try_for_each(|filter| vet_filter(filter, transform))?;
        group.children().iter().try_for_each(|node| self.node(node, transform))
    }

    fn node(&mut self, node: &Node, transform: Transform) -> Result<(), String> {
        self.shapes += 1;
        if self.shapes > MOST_SHAPES {
            return Err(format!("draws more than {MOST_SHAPES} shapes"));
        }
        let mut inner = transform;
        match node {
            Node::Group(group) => {
                self.group(group, transform)?;
                inner = transform.pre_concat(group.transform());
            }
            Node::Path(path) => {
                let paints = path
                    .fill()
                    .map(|fill| fill.paint())
                    .into_iter()
                    .chain(path.stroke().map(|stroke| stroke.paint()));
                paints.into_iter().try_for_each(|paint| vet_paint(paint, transform))?;
            }
            Node::Image(image) => vet_picture(image.kind())?,
            Node::Text(_) => {}
        }
        let mut verdict = Ok(());
        node.subroots(|root| verdict = verdict.clone().and_then(|()| self.group(root, inner)));
        verdict
    }
}

/// How many pixels a square unit covers.
fn density(transform: Transform) -> f32 {
    let (across, down) = transform.get_scale();
    across * down
}

fn vet_paint(paint: &Paint, transform: Transform) -> Result<(), String> {
    let Paint::Pattern(pattern) = paint else { return Ok(()) };
    let tile = pattern.rect().width() * pattern.rect().height();
    if tile * density(transform.pre_concat(pattern.transform())) > MOST_TILE_PIXELS {
        return Err("has a `<pattern>` whose tile is many times larger than a card".to_owned());
    }
    Ok(())
}

fn vet_filter(filter: &Filter, transform: Transform) -> Result<(), String> {
    let density = density(transform);
    let pixels = filter.rect().width() * filter.rect().height() * density;
    let mut reads = 0.0;
    for primitive in filter.primitives() {
        let kind = primitive.kind();
        if matches!(kind, Kind::Turbulence(noise) if noise.num_octaves() > MOST_OCTAVES) {
            return Err(format!("has an `<feTurbulence>` of more than {MOST_OCTAVES} octaves"));
        }
        if let Kind::Morphology(it) = kind {
            reads += pixels * 4.0 * it.radius_x().get() * it.radius_y().get() * density;
        }
        if let Kind::ConvolveMatrix(it) = kind {
            reads += pixels * it.matrix().columns() as f32 * it.matrix().rows() as f32;
        }
    }
    if reads > MOST_FILTER_READS {
        return Err(
            "has an `<feMorphology>` or `<feConvolveMatrix>` that reaches too far".to_owned()
        );
    }
    Ok(())
}

/// resvg leaves out a picture that it cannot decode, and says nothing.
fn vet_picture(kind: &ImageKind) -> Result<(), String> {
    match kind {
        ImageKind::JPEG(bytes) | ImageKind::PNG(bytes) | ImageKind::WEBP(bytes) => {
            picture::decode(bytes)
                .map(drop)
                .map_err(|error| format!("holds a damaged picture: {error}"))
        }
        ImageKind::GIF(_) | ImageKind::SVG(_) => Ok(()),
    }
}
