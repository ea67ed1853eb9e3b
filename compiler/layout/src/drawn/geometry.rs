//! Where the shapes of a drawing lie, in their own units.

use resvg::usvg::roxmltree::Node;
use resvg::usvg::{Options, Tree};

use crate::layer::Rect;
use crate::svg::{self, SvgError};

const SHAPES: [&str; 6] = ["rect", "circle", "ellipse", "polygon", "polyline", "path"];
const GEOMETRY: [&str; 12] =
    ["x", "y", "width", "height", "rx", "ry", "cx", "cy", "r", "d", "points", "clip-rule"];

/// The start tag of the bare shape, without its end.
pub fn outline(node: Node) -> String {
    let tag = node.tag_name().name();
    let mut out = format!("<{}", if SHAPES.contains(&tag) { tag } else { "rect" });
    for name in GEOMETRY {
        node.attribute(name).inspect(|value| svg::write_attribute(name, value, &mut out));
    }
    out
}

pub fn bounds(node: Node) -> Result<Rect, SvgError> {
    let alone =
        svg::document(Rect { x: 0.0, y: 0.0, width: 1.0, height: 1.0 }, &(outline(node) + "/>"));
    let tree =
        Tree::from_str(&alone, &Options::default()).ok().filter(|it| it.root().has_children());
    let bounds = tree.map(|tree| tree.root().bounding_box()).ok_or_else(|| {
        let what = format!(
            "a `<{}>` with no outline of its own is named to be filled",
            node.tag_name().name()
        );
        SvgError::new(
            node.range().start,
            what,
            "name a rectangle, an ellipse, a path or a text, and not a group",
        )
    })?;
    Ok(Rect { x: bounds.x(), y: bounds.y(), width: bounds.width(), height: bounds.height() })
}

pub fn is_square_cornered(node: Node) -> bool {
    let is_round = |name| node.attribute(name).is_some_and(|it| it.parse() != Ok(0.0));
    matches!(node.tag_name().name(), "rect" | "image") && !is_round("rx") && !is_round("ry")
}

/// Where a text's first baseline starts.
pub fn origin(text: Node) -> (f32, f32) {
    let first = text
        .descendants()
        .find(|it| it.is_text() && it.text().is_some_and(|it| !it.trim().is_empty()));
    let along = |name| {
        let value = first.unwrap_or(text).ancestors().find_map(|it| it.attribute(name))?;
        value.split([' ', ',']).next()?.trim_end_matches("px").parse().ok()
    };
    (along("x").unwrap_or(0.0), along("y").unwrap_or(0.0))
}

/// The element that `url(#id)` or `#id` names.
pub fn referred<'a, 'input>(from: Node<'a, 'input>, reference: &str) -> Option<Node<'a, 'input>> {
    let id = reference.split_once('#')?.1.split([')', '"', '\'']).next()?;
    from.document().descendants().find(|it| it.attribute("id") == Some(id))
}

/// Whether a group is clipped to a rectangle as large as the page, as Figma's frames are.
pub fn is_clipped_to_page(group: Node) -> bool {
    let check = || {
        let clip = referred(group, group.attribute("clip-path")?)?.first_element_child()?;
        let page: svgtypes::ViewBox = group.parent()?.attribute("viewBox")?.parse().ok()?;
        let Rect { width, height, .. } = bounds(clip).ok().filter(|_| is_square_cornered(clip))?;
        Some(f64::from(width) >= page.w && f64::from(height) >= page.h)
    };
    check() == Some(true)
}
