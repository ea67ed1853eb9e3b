//! Turns a text of a drawing into a call with the same box, font, size, colour, outline and alignment.

use resvg::usvg::roxmltree::Node;
use svgtypes::{FontFamily, Length, LengthUnit};

use super::geometry;
use super::names::Binding;
use crate::color::Color;
use crate::layer::Rect;
use crate::svg::style::{self, Styles};
use crate::svg::{self, SvgError};
use crate::text::{CAP_HEIGHT, Fonts, TEXT_FONT, TITLE_FONT};

/// How far text may shrink, unless its name says.
const SHRINKS_TO: f32 = 0.6;
/// The size in points of a text that has only a shape, and no sample.
const USUAL_POINTS: f32 = 9.0;

pub struct Wording<'w, 'a, 'input> {
    pub styles: &'w Styles<'a>,
    pub fonts: &'w Fonts,
    /// A text, or a shape that is named for one.
    pub node: Node<'a, 'input>,
    /// The text that shows the style.
    pub sample: Option<Node<'a, 'input>>,
    pub binding: &'w Binding,
}

impl<'a> Wording<'_, 'a, '_> {
    /// `avoid` is the expression for what the text flows round.
    pub fn call(&self, avoid: &str) -> Result<String, SvgError> {
        let lines = self.sample_lines();
        let sample = format!("{:?}", lines.join("\n"));
        let size = self.length("font-size", 16.0).unwrap_or(16.0);
        let leading = self.leading(size);
        let zoom = self.sample.map_or(1.0, |it| style::zoom(style::transform(it))) / self.zoom();
        let size_of =
            self.sample.map_or_else(|| self.points(USUAL_POINTS), |_| (size * zoom).to_string());
        let face = format!("size={size_of}, leading={leading}, {}", self.typeface(size));
        let least = match (self.binding.min_size, &self.binding.text) {
            (Some(points), _) => self.points(points),
            (None, Some(_)) => format!("{size_of} * {SHRINKS_TO}"),
            (None, None) => size_of,
        };
        let (place, usual_valign) =
            self.place(&format!("measure({sample}, {face}).width"), size, leading, lines.len())?;
        let (value, valign) = (
            self.binding.text.as_ref().unwrap_or(&sample),
            self.binding.valign.unwrap_or(usual_valign),
        );
        let (align, paint) = (self.align(), self.paint(zoom)?);
        let avoid = if usual_valign == "top" { avoid } else { "none" };
        Ok(format!(
            r#"{{{{ text({value}, {place}, {face}, min_size={least}, align="{align}", valign="{valign}", avoid={avoid}, {paint}) }}}}"#
        ))
    }

    /// A property of the sample's first letters.
    fn property(&self, name: &str) -> Option<&'a str> {
        let letters = self
            .sample?
            .descendants()
            .find(|it| it.is_text() && it.text().is_some_and(|it| !it.trim().is_empty()));
        self.styles.inherited(letters.or(self.sample)?, name).map(str::trim)
    }

    fn length(&self, name: &str, em: f32) -> Option<f32> {
        let length: Length = self.property(name)?.parse().ok()?;
        match length.unit {
            LengthUnit::Em => Some(length.number as f32 * em),
            LengthUnit::Percent => Some(length.number as f32 * em / 100.0),
            _ => svg::pixels(Length { number: length.number.abs(), ..length })
                .map(|it| it.copysign(length.number as f32)),
        }
    }

    fn zoom(&self) -> f32 {
        style::zoom(style::transform(self.node))
    }

    /// The expression for a size in points, in the text's own units.
    fn points(&self, points: f32) -> String {
        let root = self.node.document().root_element();
        let view = root.attribute("viewBox").and_then(|it| it.parse::<svgtypes::ViewBox>().ok());
        let across = view.map_or("card.width".to_owned(), |view| view.w.to_string());
        format!("({} * {across} / card.width)", points * 300.0 / 72.0 / self.zoom())
    }

    fn sample_lines(&self) -> Vec<String> {
        let mut lines = Vec::<(Option<&str>, String)>::new();
        for piece in self.sample.iter().flat_map(Node::descendants).filter(Node::is_text) {
            let (y, text) = (
                piece.ancestors().find_map(|it| it.attribute("y")),
                piece.text().unwrap_or_default(),
            );
            match lines.last_mut() {
                _ if text.trim().is_empty() && text.contains('\n') => {}
                Some((last, line)) if *last == y => line.push_str(text),
                _ => lines.push((y, text.to_owned())),
            }
        }
        // The template language does not know all of Rust's escapes.
        let printable = |line: &str| {
            line.split_whitespace()
                .collect::<Vec<_>>()
                .join(" ")
                .replace(|it: char| it.escape_debug().len() > 2, "")
        };
        lines.iter().map(|(_, line)| printable(line)).collect()
    }

    fn leading(&self, size: f32) -> f32 {
        let bare = self.property("line-height").and_then(|it| it.parse().ok());
        bare.or_else(|| Some(self.length("line-height", size)? / size))
            .filter(|it| *it >= 0.5)
            .unwrap_or(1.25)
    }

    /// The two shipped families stand for the look's.
    fn typeface(&self, size: f32) -> String {
        let families =
            self.property("font-family").and_then(|it| svgtypes::parse_font_families(it).ok());
        let named = families
            .into_iter()
            .flatten()
            .filter_map(|it| if let FontFamily::Named(name) = it { Some(name) } else { None });
        let named: Vec<_> = named.collect();
        let font = match named
            .iter()
            .find(|name| self.fonts.has(name))
            .or(named.first())
            .map(String::as_str)
        {
            None | Some(TEXT_FONT) => "look.font".to_owned(),
            Some(TITLE_FONT) => "look.title_font".to_owned(),
            Some(name) => format!("{name:?}"),
        };
        let weight = match self.property("font-weight") {
            Some("bold" | "bolder") => 700,
            weight => weight.and_then(|it| it.parse().ok()).unwrap_or(400),
        };
        let italic = matches!(self.property("font-style"), Some("italic" | "oblique"));
        let caps = self.property("text-transform") == Some("uppercase");
        let spacing = self.length("letter-spacing", size).unwrap_or(0.0) / size;
        format!("font={font}, weight={weight}, italic={italic}, caps={caps}, spacing={spacing}")
    }

    fn align(&self) -> &'static str {
        match (self.property("text-align"), self.property("text-anchor")) {
            (Some("justify"), _) => "justify",
            (Some("center"), _) | (_, Some("middle")) => "center",
            (Some("end" | "right"), _) | (_, Some("end")) => "end",
            _ => "start",
        }
    }

    /// The arguments that place it, and how it is aligned up and down unless its name says. `width` is
    /// the expression for the sample's.
    fn place(
        &self,
        width: &str,
        size: f32,
        leading: f32,
        lines: usize,
    ) -> Result<(String, &'static str), SvgError> {
        let node = self.node;
        let in_box =
            |Rect { x, y, width, height }| Ok((format!("{x}, {y}, {width}, {height}"), "top"));
        if node.tag_name().name() != "text" {
            return in_box(geometry::bounds(node)?);
        }
        if let Some(shape) =
            self.styles.own(node, "shape-inside").and_then(|it| geometry::referred(node, it))
        {
            return in_box(geometry::bounds(shape)?.under(style::own_transform(shape)));
        }
        if let Some(along) = node.children().find(|it| it.tag_name().name() == "textPath") {
            let path = svg::href(along).and_then(|it| geometry::referred(node, it));
            let curve = path.and_then(|it| {
                Some(style::own_transform(it) * kurbo::BezPath::from_svg(it.attribute("d")?).ok()?)
            });
            let fault = || {
                SvgError::new(
                    node.range().start,
                    "a text follows a shape that is no path".into(),
                    "convert that shape to a path",
                )
            };
            return Ok((format!("path={:?}", curve.ok_or_else(fault)?.to_svg()), "middle"));
        }
        // Text with no box has the room that its sample takes.
        let width = self
            .length("inline-size", size)
            .filter(|it| *it > 0.0)
            .map_or(format!("{width} * 1.01"), |it| it.to_string());
        let share = [("middle", 0.5), ("end", 1.0)]
            .iter()
            .find(|it| Some(it.0) == self.property("text-anchor"))
            .map_or(0.0, |it| it.1);
        let (x, y) = geometry::origin(node);
        let (top, height) =
            (y - size * (leading + CAP_HEIGHT) / 2.0, size * leading * lines.max(1) as f32);
        Ok((
            format!("{x} - {share} * {width}, {top}, {width}, {height}"),
            if lines > 1 { "top" } else { "middle" },
        ))
    }

    fn paint(&self, zoom: f32) -> Result<String, SvgError> {
        let color = |name: &str| {
            let Some(value) = self.property(name) else { return Ok(None) };
            let opacity =
                self.property(&format!("{name}-opacity")).and_then(|it| it.parse::<f32>().ok());
            let Color([r, g, b, alpha]) =
                Color::parse(if value == "none" { "transparent" } else { value }).ok_or_else(
                    || {
                        let what = format!(
                            "a text's {name} is `{value}`, and only a flat colour can be drawn"
                        );
                        SvgError::new(
                            self.node.range().start,
                            what,
                            "give it one, or put the text in a mask over a gradient",
                        )
                    },
                )?;
            Ok(Some(Color([r, g, b, (f32::from(alpha) * opacity.unwrap_or(1.0)).round() as u8])))
        };
        let mut paint = format!("color={}", self.binding.color("fill", color("fill")?));
        if let Some(stroke) = color("stroke")?.filter(|it| it.0[3] > 0) {
            let width = self.length("stroke-width", 0.0).unwrap_or(1.0) * zoom / 2.0;
            paint += &format!(
                ", outline={width}, outline_color={}",
                self.binding.color("stroke", Some(stroke))
            );
        }
        Ok(paint)
    }
}
