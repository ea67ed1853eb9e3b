//! Cuts a template's SVG around its calls, into documents that each stand alone.

use std::collections::{BTreeMap, BTreeSet};

use resvg::usvg::roxmltree::Node;

use super::layer::{BLEED, Rect};
use super::svg::{self, Embed, SvgDocument, SvgError};
use crate::asset_error::AssetError;

/// Names the processing instruction that a call leaves in the SVG, with its item's number.
const MARKER: &str = "cardc";

/// How far a `viewBox` may differ from the card in shape, as poker does from euro-poker.
const SHAPE_TOLERANCE: f32 = 0.03;

/// Elements that draw nothing where they stand.
const DEFINITIONS: [&str; 14] = [
    "clipPath",
    "defs",
    "desc",
    "filter",
    "linearGradient",
    "marker",
    "mask",
    "metadata",
    "namedview",
    "pattern",
    "radialGradient",
    "style",
    "symbol",
    "title",
];

pub fn marker(item: usize) -> String {
    format!("<?{MARKER} {item}?>")
}

pub fn has_marker(text: &str) -> bool {
    text.split("<?").skip(1).any(|rest| rest.starts_with(MARKER))
}

/// All that a check needs of a document. Each thing comes with the byte at which it stands.
pub struct SvgSummary {
    /// The numbers of the items, bottom first.
    pub items: Vec<(usize, usize)>,
    /// The files that `<image>` shows.
    pub links: Vec<(String, usize)>,
}

impl SvgSummary {
    pub fn of(document: &SvgDocument) -> Result<Self, SvgError> {
        let items = parts(document)?.into_iter().filter_map(|part| match part {
            SvgPart::Item(number, at) => Some((number, at)),
            SvgPart::Shapes(_) => None,
        });
        let link = |node| Some((svg::linked_file(node)?.to_owned(), node.range().start));
        Ok(Self {
            items: items.collect(),
            links: document.root().descendants().filter_map(link).collect(),
        })
    }
}

/// What a template drew, bottom first.
pub enum SvgPart<'a, 'input> {
    Shapes(Vec<Node<'a, 'input>>),
    /// An item by its number, and the byte at which its marker stands.
    Item(usize, usize),
}

/// Takes a template's own units, those of its `viewBox`, to card coordinates.
#[derive(Debug, Clone, Copy)]
pub struct Scale {
    pub factor: f32,
    x: f32,
    y: f32,
}

impl Scale {
    pub const NONE: Self = Self { factor: 1.0, x: 0.0, y: 0.0 };

    pub fn of(document: &SvgDocument, (width, height): (f32, f32)) -> Result<Self, SvgError> {
        let Some(view) = document.view_box() else { return Ok(Self::NONE) };
        let (across, down) = (width / view.width, height / view.height);
        if (across / down - 1.0).abs() > SHAPE_TOLERANCE {
            return Err(SvgError::new(
                document.root().range().start,
                format!(
                    "its `viewBox` is {} x {}, which is not the shape of a {width:.0} x {height:.0} card",
                    view.width, view.height
                ),
                "draw the trimmed card, from `card.width` and `card.height`, or set `size` in the look",
            ));
        }
        let factor = across.max(down);
        let x = width / 2.0 - (view.x + view.width / 2.0) * factor;
        let y = height / 2.0 - (view.y + view.height / 2.0) * factor;
        Ok(Self { factor, x, y })
    }

    /// The same units, counted from the point `[x, y]` in them.
    pub fn moved(self, [x, y]: [f32; 2]) -> Self {
        Self { x: self.x + x * self.factor, y: self.y + y * self.factor, ..self }
    }

    pub fn rect(self, rect: Rect) -> Rect {
        Rect {
            x: rect.x * self.factor + self.x,
            y: rect.y * self.factor + self.y,
            width: rect.width * self.factor,
            height: rect.height * self.factor,
        }
    }

    /// The part of the template that covers `area` of the card.
    pub fn view_of(self, area: Rect) -> Rect {
        let factor = 1.0 / self.factor;
        Self { factor, x: -self.x * factor, y: -self.y * factor }.rect(area)
    }
}

/// The card with its bleed.
pub fn whole((width, height): (f32, f32)) -> Rect {
    Rect { x: -BLEED, y: -BLEED, width: width + 2.0 * BLEED, height: height + 2.0 * BLEED }
}

pub fn parts<'a, 'input>(
    document: &'a SvgDocument<'input>,
) -> Result<Vec<SvgPart<'a, 'input>>, SvgError> {
    let mut parts = Vec::new();
    for node in document.root().children() {
        if let Some(item) = item_of(node) {
            parts.push(SvgPart::Item(item, node.range().start));
        } else if let Some(call) = node.descendants().find(|inner| item_of(*inner).is_some()) {
            return Err(SvgError::new(
                call.range().start,
                format!("a call stands inside `<{}>`", node.tag_name().name()),
                "`text`, `art`, `figure`, `icon` and `draw` stand directly in `<svg>`: close the group first",
            ));
        } else if node.is_element() && !DEFINITIONS.contains(&node.tag_name().name()) {
            match parts.last_mut() {
                Some(SvgPart::Shapes(shapes)) => shapes.push(node),
                Some(SvgPart::Item(..)) | None => parts.push(SvgPart::Shapes(vec![node])),
            }
        }
    }
    Ok(parts)
}

/// A document that shows `view` of `shapes` at the size of `area`. It has only the definitions
/// that they need, so that a frame stays equal from card to card whatever else the template defines.
pub fn document(
    document: &SvgDocument,
    shapes: &[Node],
    (view, area): (Rect, Rect),
    embed: Embed,
) -> Result<String, AssetError> {
    let mut out = document.opening(view, area.width, area.height);
    out.push_str("<defs>");
    needed(document, shapes).into_iter().try_for_each(|node| svg::write(node, embed, &mut out))?;
    out.push_str("</defs>");
    shapes.iter().try_for_each(|shape| svg::write(*shape, embed, &mut out))?;
    Ok(out + "</svg>")
}

/// The style sheets, and whatever they or `shapes` refer to elsewhere in the document.
fn needed<'a, 'input>(
    document: &'a SvgDocument<'input>,
    shapes: &[Node<'a, 'input>],
) -> Vec<Node<'a, 'input>> {
    let all = || document.root().descendants();
    let by_id: BTreeMap<&str, Node> = all().filter_map(|n| Some((n.attribute("id")?, n))).collect();
    let inside = shapes.iter().flat_map(Node::descendants);
    let mut present: BTreeSet<&str> = inside.filter_map(|node| node.attribute("id")).collect();
    let mut found = shapes.to_vec();
    found.extend(all().filter(|node| node.tag_name().name() == "style"));
    let mut next = 0;
    while let Some(&node) = found.get(next) {
        let ids = node.descendants().flat_map(svg::references).filter(|id| present.insert(id));
        found.extend(ids.filter_map(|id| by_id.get(id)));
        next += 1;
    }
    found.split_off(shapes.len())
}

fn item_of(node: Node) -> Option<usize> {
    node.pi().filter(|instruction| instruction.target == MARKER)?.value?.parse().ok()
}
