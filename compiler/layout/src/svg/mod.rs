//! Reads SVG as XML, refuses what would silently draw nothing, and writes it out again so that
//! it refers to no file.

mod colors;
pub mod limits;
pub mod style;

use std::borrow::Cow;
use std::fmt::Write;

use percent_encoding::percent_decode_str;
use resvg::usvg::roxmltree::{self, Attribute, Document, Node, ParsingOptions};
use svgtypes::{Length, LengthUnit, ViewBox};

use super::layer::Rect;
use crate::asset_error::AssetError;
use crate::image_header::{data_url, embedded_bytes};

const SVG: &str = "http://www.w3.org/2000/svg";
const XLINK: &str = "http://www.w3.org/1999/xlink";
/// Names the processing instruction that stands for a call.
const MARKER: &str = "cardc";
const MAX_BYTES: usize = 128 << 20;

/// What is wrong with a document, at a byte of it.
#[derive(Debug)]
pub struct SvgError {
    pub at: usize,
    pub message: String,
    pub help: &'static str,
    /// Whether the document is only too much, and not wrong.
    pub is_limit: bool,
}

impl SvgError {
    pub fn new(at: usize, message: String, help: &'static str) -> Self {
        Self { at, message, help, is_limit: false }
    }

    fn limit(at: usize, message: String, help: &'static str) -> Self {
        Self { at, message, help, is_limit: true }
    }
}

/// Turns the path of a picture into a `data:` URL.
pub type Embed<'a> = &'a dyn Fn(&str) -> Result<String, AssetError>;

pub struct SvgDocument<'a>(Document<'a>);

impl<'a> SvgDocument<'a> {
    pub fn parse(text: &'a str) -> Result<Self, SvgError> {
        limits::check_text(text)?;
        // The white space between elements makes nodes too.
        let nodes_limit = 2 * limits::MAX_ELEMENTS;
        let options = ParsingOptions { allow_dtd: true, nodes_limit, ..ParsingOptions::default() };
        let document =
            Document::parse_with_options(text, options).map_err(|e| malformed(text, &e))?;
        let root = document.root_element();
        if root.tag_name().name() != "svg" {
            let message = format!("it starts with `<{}>`", root.tag_name().name());
            let help = "put everything inside one `<svg>` element";
            return Err(SvgError::new(root.range().start, message, help));
        }
        let is_text = |node: &Node| {
            node.tag_name().name() == "text"
                && node
                    .descendants()
                    .any(|d| d.is_text() && d.text().is_some_and(|t| !t.trim().is_empty()))
        };
        if let Some(text) = root.descendants().find(is_text) {
            let message = "SVG's own `<text>` would print blank".to_owned();
            let help = "in a template, call `text(...)`; in a picture, convert the text to paths";
            return Err(SvgError::new(text.range().start, message, help));
        }
        limits::check_references(root)?;
        if colors::is_modern(text) {
            colors::check(root)?;
        }
        Ok(Self(document))
    }

    pub fn root(&self) -> Node<'_, 'a> {
        self.0.root_element()
    }

    pub fn view_box(&self) -> Option<Rect> {
        let ViewBox { x, y, w, h } = self.root().attribute("viewBox")?.parse().ok()?;
        let view = Rect { x: x as f32, y: y as f32, width: w as f32, height: h as f32 };
        (view.width.is_normal() && view.height.is_normal()).then_some(view)
    }

    pub fn size(&self) -> Option<(f32, f32)> {
        let side = |name| pixels(self.root().attribute(name)?.parse().ok()?);
        let stated = side("width").zip(side("height"));
        stated.or_else(|| self.view_box().map(|view| (view.width, view.height)))
    }

    /// Whether it paints with `currentColor`, and says nowhere what that is.
    pub fn lacks_color(&self) -> bool {
        let styles = style::Styles::of(self.root());
        let sets = |node: Node| styles.own(node, "color").is_some();
        self.0.input_text().to_ascii_lowercase().contains("currentcolor")
            && !self.root().descendants().any(sets)
    }

    /// The whole drawing, at this size.
    pub fn standalone(&self, width: f32, height: f32, embed: Embed) -> Result<String, AssetError> {
        let view = self.view_box().unwrap_or(Rect { x: 0.0, y: 0.0, width, height });
        let mut out = self.opening(view, width, height);
        self.root().children().try_for_each(|child| write(child, embed, &mut out))?;
        Ok(out + "</svg>")
    }

    /// The drawing's start tag, showing `view` at this size.
    pub fn opening(&self, view: Rect, width: f32, height: f32) -> String {
        let mut out = format!(
            r#"<svg xmlns="{SVG}" width="{width}" height="{height}" viewBox="{} {} {} {}""#,
            view.x, view.y, view.width, view.height
        );
        let is_replaced = |name| matches!(name, "x" | "y" | "width" | "height" | "viewBox");
        for kept in
            self.root().attributes().filter(|a| a.namespace().is_none() && !is_replaced(a.name()))
        {
            write_attribute(kept.name(), &colors::plain(self.root(), kept.value()), &mut out);
        }
        out + ">"
    }
}

/// A document that shows `view` and holds `body`.
pub fn document(view: Rect, body: &str) -> String {
    let Rect { x, y, width, height } = view;
    format!(
        r#"<svg xmlns="{SVG}" width="{width}" height="{height}" viewBox="{x} {y} {width} {height}">{body}</svg>"#
    )
}

/// What a call leaves in the SVG, with its item's number.
pub fn marker(item: usize) -> String {
    format!("<?{MARKER} {item}?>")
}

pub fn has_marker(text: &str) -> bool {
    text.split("<?").skip(1).any(|rest| rest.starts_with(MARKER))
}

pub fn item_of(node: Node) -> Option<usize> {
    node.pi().filter(|instruction| instruction.target == MARKER)?.value?.parse().ok()
}

/// Written SVG, with each marker replaced by what `draw` makes of its item.
pub fn fill_markers(svg: &str, mut draw: impl FnMut(usize) -> String) -> String {
    let start = format!("<?{MARKER} ");
    let mut pieces = svg.split(&start);
    let mut out = pieces.next().unwrap_or_default().to_owned();
    for (number, rest) in pieces.filter_map(|piece| piece.split_once("?>")) {
        out.extend(number.parse().ok().map(&mut draw));
        out.push_str(rest);
    }
    out
}

/// An element's start tag, without its `>`.
pub fn write_start(node: Node, out: &mut String) {
    out.extend(["<", node.tag_name().name()]);
    for attribute in node.attributes().filter(|a| a.namespace().is_none() && !is_href(a)) {
        write_attribute(attribute.name(), &colors::plain(node, attribute.value()), out);
    }
}

/// Writes a node out, without comments or what editors keep for themselves.
pub fn write(node: Node, embed: Embed, out: &mut String) -> Result<(), AssetError> {
    if node.is_text() {
        escape(&colors::plain(node, node.text().unwrap_or_default().trim()), out);
    }
    out.extend(item_of(node).map(marker));
    if !node.is_element() || node.tag_name().namespace().is_some_and(|space| space != SVG) {
        return Ok(());
    }
    let name = node.tag_name().name();
    write_start(node, out);
    match (linked_file(node), href(node)) {
        (Some(path), _) => write_attribute("href", &embed(&path)?, out),
        // Programs mislabel what they embed, and it is drawn by its label.
        (None, Some(target)) => match target.strip_prefix("data:") {
            Some(url) => write_attribute("href", &data_url(&embedded_bytes(url)?)?, out),
            None => write_attribute("href", target, out),
        },
        (None, None) => {}
    }
    if out.len() > MAX_BYTES {
        return Err(AssetError::Limit(format!("makes an SVG of more than {} MB", MAX_BYTES >> 20)));
    }
    out.push('>');
    node.children().try_for_each(|child| write(child, embed, out))?;
    out.extend(["</", name, ">"]);
    Ok(())
}

pub fn href<'a>(node: Node<'a, '_>) -> Option<&'a str> {
    node.attributes().find(is_href).map(|attribute| attribute.value().trim())
}

/// The ids that an element, or the text of a style sheet, refers to.
pub fn references<'a>(node: Node<'a, '_>) -> impl Iterator<Item = &'a str> {
    let values = node.attributes().map(|a| a.value()).chain(node.text().filter(|_| node.is_text()));
    values.flat_map(urls).chain(href(node).and_then(|target| target.strip_prefix('#')))
}

/// The id in each `url(#id)`.
fn urls(value: &str) -> impl Iterator<Item = &str> {
    let urls = value.split("url(").skip(1).filter_map(|rest| Some(rest.split_once(')')?.0));
    urls.filter_map(|url| url.trim_matches([' ', '"', '\'']).strip_prefix('#'))
}

/// The file that an `<image>` shows. Its `href` is an address, in which a space is `%20`.
pub fn linked_file<'a>(node: Node<'a, '_>) -> Option<Cow<'a, str>> {
    let shows = matches!(node.tag_name().name(), "image" | "feImage");
    shows
        .then(|| href(node))?
        .filter(|target| !target.starts_with('#') && !target.starts_with("data:"))
        .map(|target| percent_decode_str(target).decode_utf8_lossy())
}

fn is_href(attribute: &Attribute) -> bool {
    attribute.name() == "href" && attribute.namespace().is_none_or(|space| space == XLINK)
}

pub fn write_attribute(name: &str, value: &str, out: &mut String) {
    out.extend([" ", name, "=\""]);
    escape(value, out);
    out.push('"');
}

fn escape(text: &str, out: &mut String) {
    for piece in text.split_inclusive(['&', '<', '>', '"']) {
        match piece.char_indices().next_back() {
            Some((at, mark @ ('&' | '<' | '>' | '"'))) => {
                let _ = write!(out, "{}&#{};", &piece[..at], u32::from(mark));
            }
            _ => out.push_str(piece),
        }
    }
}

pub fn pixels(length: Length) -> Option<f32> {
    let unit = match length.unit {
        LengthUnit::None | LengthUnit::Px => 1.0,
        LengthUnit::In => 96.0,
        LengthUnit::Cm => 96.0 / 2.54,
        LengthUnit::Mm => 96.0 / 25.4,
        LengthUnit::Pt => 96.0 / 72.0,
        LengthUnit::Pc => 16.0,
        LengthUnit::Em | LengthUnit::Ex | LengthUnit::Percent => return None,
    };
    Some((length.number * unit) as f32).filter(|side| side.is_normal() && *side > 0.0)
}

fn malformed(text: &str, error: &roxmltree::Error) -> SvgError {
    if matches!(error, roxmltree::Error::NodesLimitReached) {
        return limits::too_many_elements(0);
    }
    let position = error.pos();
    let line: usize =
        text.split_inclusive('\n').take(position.row as usize - 1).map(str::len).sum();
    let column = text[line..].chars().take(position.col as usize - 1).map(char::len_utf8);
    let ends_early = matches!(
        error,
        roxmltree::Error::UnclosedRootNode | roxmltree::Error::UnexpectedEndOfStream
    );
    let at = if ends_early {
        text.trim_end().len().saturating_sub(1)
    } else {
        line + column.sum::<usize>()
    };
    // The position is one in the output, which would mislead beside a template's own line.
    let message = error.to_string().replace(&format!(" at {position}"), "");
    SvgError::new(
        at,
        message,
        "SVG is XML: close every element, quote every value, and write `&` as `&amp;`",
    )
}
