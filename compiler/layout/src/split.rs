//! Cuts a template's SVG around its calls, into documents that each stand alone.
//!
//! A cut goes through any group that only moves and enlarges what it holds. A call in another group,
//! or below a shape that blends, is drawn as part of the SVG around it.

use std::collections::{BTreeMap, BTreeSet};

use kurbo::Affine;
use resvg::usvg::roxmltree::Node;

use super::layer::{BLEED, Rect};
use super::svg::style::{self, Styles};
use super::svg::{self, Embed, SvgDocument, SvgError, item_of};
use crate::asset_error::AssetError;
use crate::image_header::{embedded_bytes, measure};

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

/// All that a check needs of a document.
pub struct SvgSummary {
    /// Bottom first.
    pub calls: Vec<Call>,
    pub images: Vec<Image>,
}

pub struct Call {
    /// Of its item.
    pub number: usize,
    /// The byte at which it stands.
    pub at: usize,
    pub transform: Affine,
}

pub struct Image {
    /// The file, unless the picture is embedded.
    pub link: Option<String>,
    pub at: usize,
    /// Its size in the document's units, and in pixels if it is embedded.
    pub size: Option<(f32, f32)>,
    pub pixels: Option<(f32, f32)>,
}

impl SvgSummary {
    pub fn of(document: &SvgDocument) -> Result<Self, SvgError> {
        let (mut calls, mut images) = (Vec::new(), Vec::new());
        for node in document.root().descendants() {
            let is_in = |name| node.ancestors().any(|it| it.tag_name().name() == name);
            if let Some(number) = item_of(node) {
                if is_in("clipPath") {
                    let (what, help) = ("a call stands inside `<clipPath>`", "use a `<mask>`");
                    return Err(SvgError::new(node.range().start, what.into(), help));
                }
                calls.push(Call {
                    number,
                    at: node.range().start,
                    transform: style::transform(node),
                });
            } else if matches!(node.tag_name().name(), "image" | "feImage") {
                images.push(image(node));
            }
        }
        Ok(Self { calls, images })
    }
}

fn image(node: Node) -> Image {
    let zoom = style::zoom(style::transform(node));
    let side =
        |name| Some(node.attribute(name)?.trim_end_matches("px").parse::<f32>().ok()? * zoom);
    // What is only defined here is shown elsewhere, at any size.
    let is_shown = !node.ancestors().any(is_definition);
    let embedded = svg::href(node).and_then(|it| embedded_bytes(it.strip_prefix("data:")?).ok());
    Image {
        link: svg::linked_file(node).map(String::from),
        at: node.range().start,
        size: side("width").zip(side("height")).filter(|_| is_shown),
        pixels: embedded.and_then(|bytes| measure(&bytes).ok()).map(|it| (it.0, it.1)),
    }
}

/// What a template drew, bottom first.
pub enum SvgPart<'a, 'input> {
    /// Any of these may be, or hold, a call.
    Shapes(Vec<Node<'a, 'input>>),
    /// An item by its number, and the transform around it.
    Item(usize, Affine),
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

    /// For the units inside a transform that only moves and enlarges.
    pub fn within(self, transform: Affine) -> Self {
        let [zoom, .., x, y] = transform.as_coeffs().map(|it| it as f32);
        Self { factor: self.factor * zoom, ..self.moved([x, y]) }
    }

    pub fn by(factor: f32) -> Self {
        Self { factor, ..Self::NONE }
    }

    pub fn affine(self) -> Affine {
        Affine::scale(self.factor.into()).then_translate((self.x.into(), self.y.into()).into())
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

pub fn parts<'a, 'input>(document: &'a SvgDocument<'input>) -> Vec<SvgPart<'a, 'input>> {
    let (styles, mut leaves) = (Styles::of(document.root()), Vec::new());
    gather(document.root(), &styles, &mut leaves);
    let blends = |leaf: &Node| leaf.descendants().any(|it| styles.blends(it));
    let may_blend = document.root().document().input_text().contains("mix-blend-mode");
    let blended =
        may_blend.then(|| leaves.iter().rposition(blends)).flatten().map_or(0, |last| last + 1);
    let mut parts =
        Vec::from_iter((blended > 0).then(|| SvgPart::Shapes(leaves[..blended].to_vec())));
    // Shapes with no call are the same on many cards, so they stay apart from those with one.
    for run in leaves[blended..].chunk_by(|a, b| !has_call(*a) && !has_call(*b)) {
        parts.push(match item_of(run[0]) {
            Some(number) => SvgPart::Item(number, style::transform(run[0])),
            None => SvgPart::Shapes(run.to_vec()),
        });
    }
    parts
}

/// The calls and shapes of a group, and of those within it that can be cut through.
fn gather<'a, 'input>(
    group: Node<'a, 'input>,
    styles: &Styles<'a>,
    leaves: &mut Vec<Node<'a, 'input>>,
) {
    for node in group.children() {
        let is_plain = || {
            let [across, skew, slant, down, ..] = style::own_transform(node).as_coeffs();
            (skew, slant) == (0.0, 0.0)
                && across > 0.0
                && (across / down - 1.0).abs() < 1e-3
                && !styles.has_effects(node)
                && styles.own(node, "display") != Some("none")
        };
        if node.tag_name().name() == "g" && has_call(node) && is_plain() {
            gather(node, styles, leaves);
        } else if item_of(node).is_some() || (node.is_element() && !is_definition(node)) {
            leaves.push(node);
        }
    }
}

fn has_call(node: Node) -> bool {
    node.descendants().any(|it| item_of(it).is_some())
}

fn is_definition(node: Node) -> bool {
    DEFINITIONS.contains(&node.tag_name().name())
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
    for siblings in shapes.chunk_by(|a, b| a.parent() == b.parent()) {
        let groups: Vec<_> =
            siblings[0].ancestors().skip(1).take_while(|it| *it != document.root()).collect();
        for &group in groups.iter().rev() {
            svg::write_start(group, &mut out);
            out.push('>');
        }
        siblings.iter().try_for_each(|shape| svg::write(*shape, embed, &mut out))?;
        out.push_str(&"</g>".repeat(groups.len()));
    }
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
        // A shape inherits its paint from the groups that were cut through.
        let around = node.ancestors().skip(1).filter(|_| next < shapes.len());
        let ids = node
            .descendants()
            .chain(around)
            .flat_map(svg::references)
            .filter(|id| present.insert(id));
        found.extend(ids.filter_map(|id| by_id.get(id)));
        next += 1;
    }
    found.split_off(shapes.len())
}
