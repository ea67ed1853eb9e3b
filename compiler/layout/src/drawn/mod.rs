//! Binds a card that was drawn in Inkscape, Figma or Illustrator, by the names of its shapes.
//!
//! The drawing becomes an ordinary template: each named shape is replaced by a call, and the rest is
//! copied. Every line stays where it was, so that a finding points into the artist's file.

mod geometry;
mod names;
mod words;

use std::fmt::Write;
use std::ops::Range;

use cardc_model::Game;
use cardc_syntax::source::shipped;
use resvg::usvg::roxmltree::{Document, Node, ParsingOptions};

use self::names::Binding;
use self::words::Wording;
use crate::color::Color;
use crate::layer::Rect;
use crate::svg::style::{self, Styles};
use crate::svg::{self, SvgError, limits};
use crate::text::Fonts;

/// Defines the texts that a drawing can name beside a template's values, such as `entry.body`.
const PRELUDE: &str = "drawn/texts.j2";

struct Binder<'a, 'input> {
    source: &'a str,
    styles: Styles<'a>,
    fonts: &'a Fonts,
    named: Vec<(Node<'a, 'input>, Binding)>,
    /// Ranges of the source, and what takes their place.
    edits: Vec<(Range<usize>, String)>,
}

/// `None` for a template that is not a drawing with named shapes.
pub fn bind(source: &str, game: &Game, fonts: &Fonts) -> Option<Result<String, SvgError>> {
    if source.contains("{{") || source.contains("{%") || limits::check_text(source).is_err() {
        return None;
    }
    let nodes_limit = 2 * limits::MAX_ELEMENTS;
    let options = ParsingOptions { allow_dtd: true, nodes_limit, ..ParsingOptions::default() };
    let document = Document::parse_with_options(source, options).ok()?;
    let root = document.root_element();
    let named =
        root.descendants().filter_map(|node| Some(Binding::of(node, game)?.map(|it| (node, it))));
    let named = match named.collect::<Result<Vec<_>, _>>() {
        Ok(named) if named.is_empty() && !root.descendants().any(|it| is(it, "text")) => {
            return None;
        }
        Ok(named) => named,
        Err(error) => return Some(Err(error)),
    };
    let mut binder = Binder { source, styles: Styles::of(root), fonts, named, edits: Vec::new() };
    Some(binder.bind(root).map(|()| binder.finish()))
}

fn is(node: Node, tag: &str) -> bool {
    node.tag_name().name() == tag
}

impl<'a, 'input> Binder<'a, 'input> {
    fn bind(&mut self, root: Node<'a, 'input>) -> Result<(), SvgError> {
        if let Some(trim) = self.named.iter().find(|it| it.1.is_trim).map(|it| it.0) {
            let Rect { x, y, width, height } =
                geometry::bounds(trim)?.under(style::transform(trim));
            self.set(root, "viewBox", &format!("{x} {y} {width} {height}"));
        }
        // A frame's own clip would keep every call from being drawn as a layer, and cut the bleed.
        for group in root.children().filter(|it| geometry::is_clipped_to_page(*it)) {
            self.set(group, "clip-path", "none");
        }
        root.children().try_for_each(|node| self.visit(node))
    }

    fn binding(&self, node: Node) -> Binding {
        self.named.iter().find(|it| it.0 == node).map(|it| it.1.clone()).unwrap_or_default()
    }

    fn visit(&mut self, node: Node<'a, 'input>) -> Result<(), SvgError> {
        let (binding, range) = (self.binding(node), node.range());
        let is_hidden = self.styles.own(node, "display") == Some("none");
        if let Some(test) = &binding.test {
            self.edits.push((range.start..range.start, format!("{{% if ({test}) %}}")));
        }
        // A layer with a test is shown by that, however the artist left it.
        let is_gone =
            (is_hidden && binding.test.is_none()) || binding.is_trim || binding.is_avoided;
        if is_gone && (binding.is_trim || binding.is_avoided || self.has_calls(node)) {
            self.edits.push((range.clone(), String::new()));
        } else if let Some(call) = self.call(node, &binding)? {
            self.edits.push((range.clone(), call));
        } else {
            let mut more = binding.paint_style();
            more.extend(
                is_hidden.then(|| binding.test.as_ref().map(|_| ";display:inline")).flatten(),
            );
            if !more.is_empty() {
                let own = node.attribute("style").unwrap_or_default().trim_end_matches([';', ' ']);
                let style = escaped(own) + &more;
                self.set(node, "style", style.trim_start_matches(';'));
            }
            node.children().try_for_each(|child| self.visit(child))?;
        }
        if binding.test.is_some() {
            self.edits.push((range.end..range.end, "{% endif %}".into()));
        }
        Ok(())
    }

    fn has_calls(&self, node: Node) -> bool {
        node.descendants().any(|it| is(it, "text") || self.named.iter().any(|named| named.0 == it))
    }

    /// What replaces a shape, if it is filled with something.
    fn call(&self, node: Node<'a, 'input>, binding: &Binding) -> Result<Option<String>, SvgError> {
        let call = if let Some(path) = &binding.art {
            self.art(node, path, binding)?
        } else if let Some(icon) = &binding.icon {
            let Rect { x, y, width, height } = geometry::bounds(node)?;
            let (side, color) =
                (width.min(height), binding.color("fill", self.paint(node, "fill")));
            let (x, y) = (x + (width - side) / 2.0, y + (height - side) / 2.0);
            format!("{{{{ icon({icon}, {x}, {y}, {side}, color={color}) }}}}")
        } else if is(node, "text") && self.named.iter().any(|it| self.sample_of(it.0) == Some(node))
        {
            return Ok(Some(String::new()));
        } else if binding.text.is_some() || is(node, "text") {
            let sample = self.sample_of(node).or(is(node, "text").then_some(node));
            let wording =
                Wording { styles: &self.styles, fonts: self.fonts, node, sample, binding };
            wording.call(&self.avoided(node)?)?
        } else {
            return Ok(None);
        };
        let mut group = "<g".to_owned();
        node.attribute("transform").inspect(|it| svg::write_attribute("transform", it, &mut group));
        let effects = ["clip-path", "mask", "filter", "opacity", "mix-blend-mode"];
        let effects =
            effects.map(|name| self.styles.own(node, name).map(|it| format!("{name}:{it};")));
        svg::write_attribute(
            "style",
            &effects.into_iter().flatten().collect::<String>(),
            &mut group,
        );
        Ok(Some(format!("{group}>{call}</g>")))
    }

    /// The text that stands in a shape which is named for a text, and shows its style.
    fn sample_of(&self, shape: Node<'a, 'input>) -> Option<Node<'a, 'input>> {
        self.binding(shape).text.filter(|_| !is(shape, "text"))?;
        let area = geometry::bounds(shape).ok()?.under(style::own_transform(shape));
        shape
            .parent()?
            .children()
            .filter(|it| is(*it, "text") && self.binding(*it).text.is_none())
            .find(|text| {
                let (x, y) = geometry::origin(*text);
                let start =
                    Rect { x, y, width: 0.0, height: 0.0 }.under(style::own_transform(*text));
                area.grown(area.height / 50.0).meets(start)
            })
    }

    /// The shapes that a text flows round, in its own units, as a template's list.
    fn avoided(&self, text: Node) -> Result<String, SvgError> {
        let mut list = "[]".to_owned();
        for (shape, _) in self.named.iter().filter(|it| it.1.is_avoided) {
            let to_text = style::transform(text).inverse() * style::transform(*shape);
            let Rect { x, y, width, height } = geometry::bounds(*shape)?.under(to_text);
            let tests = shape.ancestors().filter_map(|it| self.binding(it).test);
            let test = tests.fold("true".to_owned(), |all, test| format!("{all} and ({test})"));
            let _ = write!(list, " + ([[{x}, {y}, {width}, {height}]] if {test} else [])");
        }
        Ok(list)
    }

    fn paint(&self, node: Node<'a, 'input>, name: &str) -> Option<Color> {
        Color::parse(self.styles.inherited(node, name)?)
    }

    /// The art, or a figure in the shape's own colours, and then the shape's stroke.
    fn art(
        &self,
        node: Node<'a, 'input>,
        path: &str,
        binding: &Binding,
    ) -> Result<String, SvgError> {
        let Rect { x, y, width, height } = geometry::bounds(node)?;
        let (area, shape) = (format!("{x}, {y}, {width}, {height}"), geometry::outline(node));
        let ground =
            self.paint(node, "fill").filter(|_| !is(node, "image")).unwrap_or(Color::WHITE);
        let colors = format!(
            "color=(look.accent or as_drawn[1]) | readable({0}), background={0}",
            binding.color("fill", Some(ground))
        );
        let figure = match path {
            "entry.art" => format!(
                "figure({area}, {colors}, about=[entry.name, entry.type, entry.rules], motif={{\"enemy\": \"mask\", \"relic\": \"gem\", \"event\": \"landscape\"}}[entry.kind] | default(\"emblem\"))"
            ),
            _ => "none".to_owned(),
        };
        let mut out = format!("{{{{ art({path}, {area}) if {path} else {figure} }}}}");
        if path == "entry.art" {
            let fill = binding.color("fill", Some(ground));
            out = format!(
                r#"{{% if not {path} %}}{shape} fill="{{{{ {fill} }}}}" stroke="none"/>{{% endif %}}{out}"#
            );
        }
        if !geometry::is_square_cornered(node) {
            let id = format!("cardc-window-{}", node.range().start);
            out = format!(
                r#"<clipPath id="{id}">{shape}/></clipPath><g clip-path="url(#{id})">{out}</g>"#
            );
        }
        if self.styles.inherited(node, "stroke").is_some_and(|it| it != "none") {
            let stroke =
                ["stroke", "stroke-width", "stroke-opacity", "stroke-linejoin", "stroke-dasharray"];
            let stroke =
                stroke.map(|name| self.styles.own(node, name).map(|it| format!("{name}:{it};")));
            let stroke = escaped(&stroke.into_iter().flatten().collect::<String>());
            let _ = write!(
                out,
                r#"{shape} style="{stroke}stroke-miterlimit:4{};fill:none"/>"#,
                binding.paint_style()
            );
        }
        Ok(out)
    }

    /// Gives an element an attribute, in place of any that it has. The value is not escaped.
    fn set(&mut self, node: Node, name: &str, value: &str) {
        let after_tag = node.range().start
            + self.source[node.range()].find([' ', '\t', '\n', '/', '>']).unwrap_or(0);
        let own = node.attributes().find(|it| it.name() == name && it.namespace().is_none());
        self.edits.push((
            own.map_or(after_tag..after_tag, |it| it.range()),
            format!(" {name}=\"{value}\""),
        ));
    }

    fn finish(mut self) -> String {
        self.edits.sort_by_key(|(range, _)| range.start);
        let (mut out, mut copied) = (String::new(), 0);
        // A style sheet may have "{#", which would open a comment.
        let copy =
            |range| self.source.get::<Range<usize>>(range).unwrap_or_default().replace("{#", "{ #");
        for (range, new) in &self.edits {
            out += &(copy(copied..range.start) + &new.replace('\n', " "));
            out.extend(self.source[range.clone()].matches('\n'));
            copied = range.end;
        }
        out += &copy(copied..self.source.len());
        let blocks = shipped::text(PRELUDE)
            .unwrap_or_default()
            .split("{# ")
            .filter_map(|it| it.split_once(" #}"));
        let needed = blocks.filter(|(names, _)| names.split(' ').any(|name| out.contains(name)));
        // Where the look gives no colours, they are those of the drawing.
        let [paper, accent] =
            [("look.paper", Color::WHITE), ("look.strong", Color::BLACK)].map(|(name, usual)| {
                let shape = self.named.iter().find(|it| it.1.is_filled_with(name));
                shape.and_then(|it| self.paint(it.0, "fill")).unwrap_or(usual)
            });
        let code: String = needed.flat_map(|(_, code)| code.lines().map(str::trim)).collect();
        format!(r#"{{% set as_drawn = ["{paper}", "{accent}"] %}}{code}{out}"#)
    }
}

fn escaped(value: &str) -> String {
    value.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;").replace('{', "&#123;")
}
