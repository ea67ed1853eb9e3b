//! Refuses well-formed SVG that the renderers would draw wrongly, abort on or take hours over.

use resvg::usvg::filter::{Filter, Kind};
use resvg::usvg::{Group, ImageKind, Node, Paint, Path, Rect, Transform};

use super::picture;

/// Shapes and dashes, counting each time that a pattern, mask or clip is used.
const MOST_SHAPES: f32 = 1e6;
/// How far anything may be enlarged or moved.
const MOST_TRANSFORM: f32 = 1e9;
/// Of one tile of a pattern, which is held whole in memory.
const MOST_TILE_PIXELS: f32 = 50e6;
/// Of the groups and filters that are open at one time, each of which has an image of its own.
const MOST_HELD_PIXELS: f32 = 50e6;
/// Pixels read by one filter: a few seconds' work.
const MOST_FILTER_READS: f32 = 2e9;
/// Pixels painted in all: as much again.
const MOST_PAINTED_PIXELS: f32 = 2e9;
/// How many times dearer a pixel is to filter than to fill.
const FILTER_COST: f32 = 20.0;
/// resvg draws a group on an image of up to five times the document's width and height.
const LARGEST_GROUP: f32 = 25.0;
/// The most of a document that is counted: a card of 30 cm a side.
const LARGEST_CARD: f32 = 13e6;
/// Later octaves are finer than a pixel, and overflow.
const MOST_OCTAVES: u32 = 16;

/// `to_pixels` takes the root's coordinates to pixels, at 300 dpi or more, of which the document covers
/// `pixels`. An error is the rest of a sentence that starts with the file's name.
pub fn check(root: &Group, to_pixels: Transform, pixels: f32) -> Result<(), String> {
    let document = pixels.min(LARGEST_CARD);
    CostEstimate { document, shapes: 0.0, painted: 0.0, held: 0.0 }.group(root, to_pixels)
}

struct CostEstimate {
    document: f32,
    shapes: f32,
    painted: f32,
    held: f32,
}

impl CostEstimate {
    fn group(&mut self, group: &Group, outer: Transform) -> Result<(), String> {
        let transform = outer.pre_concat(group.transform());
        let Transform { sx, kx, ky, sy, tx, ty } = transform;
        if ![sx, kx, ky, sy, tx, ty].iter().all(|n| n.abs() < MOST_TRANSFORM) {
            return Err("has a transform of more than a thousand million".to_owned());
        }
        let held = self.held;
        if group.should_isolate() {
            let own = pixels(group.layer_bounding_box().to_rect(), transform);
            let own = own.min(LARGEST_GROUP * self.document);
            (self.held, self.painted) = (self.held + own, self.painted + own);
        }
        for filter in group.filters() {
            check_filter(filter, transform)?;
            let all = pixels(filter.rect().to_rect(), transform) * filter.primitives().len() as f32;
            (self.held, self.painted) = (self.held + all, self.painted + FILTER_COST * all);
        }
        if self.held > MOST_HELD_PIXELS {
            return Err("has filters, or groups within groups, too large to hold".to_owned());
        }
        group.children().iter().try_for_each(|node| self.node(node, transform))?;
        self.held = held;
        Ok(())
    }

    fn node(&mut self, node: &Node, transform: Transform) -> Result<(), String> {
        self.shapes += 1.0;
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
                paints.into_iter().try_for_each(|paint| check_paint(paint, transform))?;
                self.shapes += dashes(path).unwrap_or(0.0);
                let filled = path.fill().map_or(0.0, |_| pixels(path.bounding_box(), transform));
                let stroked = path.stroke().map_or(0.0, |it| length(path) * it.width().get());
                self.painted += (filled + stroked * density(transform)).min(self.document);
            }
            Node::Image(image) => {
                self.painted += FILTER_COST * image.size().width() * image.size().height();
                check_picture(image.kind())?;
            }
            Node::Text(_) => {}
        }
        if self.shapes > MOST_SHAPES {
            return Err(format!("draws more than {MOST_SHAPES} shapes and dashes"));
        }
        if self.painted > MOST_PAINTED_PIXELS {
            return Err("paints over itself thousands of times".to_owned());
        }
        let mut verdict = Ok(());
        node.subroots(|root| verdict = verdict.clone().and_then(|()| self.group(root, inner)));
        verdict
    }
}

fn pixels(area: Rect, transform: Transform) -> f32 {
    area.width() * area.height() * density(transform)
}

/// No less than the path's length.
fn length(path: &Path) -> f32 {
    path.data().points().windows(2).map(|two| two[0].distance(two[1])).sum()
}

/// About how many dashes a path's stroke has.
fn dashes(path: &Path) -> Option<f32> {
    let pattern = path.stroke()?.dasharray()?;
    Some(length(path) / pattern.iter().sum::<f32>() * pattern.len() as f32 / 2.0)
}

/// How many pixels a square unit covers.
fn density(transform: Transform) -> f32 {
    let (across, down) = transform.get_scale();
    across * down
}

fn check_paint(paint: &Paint, transform: Transform) -> Result<(), String> {
    let Paint::Pattern(pattern) = paint else { return Ok(()) };
    let tile = pattern.rect().width() * pattern.rect().height();
    if tile * density(transform.pre_concat(pattern.transform())) > MOST_TILE_PIXELS {
        return Err("has a `<pattern>` whose tile is many times larger than a card".to_owned());
    }
    Ok(())
}

fn check_filter(filter: &Filter, transform: Transform) -> Result<(), String> {
    let density = density(transform);
    let pixels = pixels(filter.rect().to_rect(), transform);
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
fn check_picture(kind: &ImageKind) -> Result<(), String> {
    match kind {
        ImageKind::JPEG(bytes) | ImageKind::PNG(bytes) | ImageKind::WEBP(bytes) => {
            picture::decode(bytes)
                .map(drop)
                .map_err(|error| format!("holds a damaged picture: {error}"))
        }
        ImageKind::GIF(_) | ImageKind::SVG(_) => Ok(()),
    }
}
