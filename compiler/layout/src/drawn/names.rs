//! What a shape's name says: "entry.name; fill look.accent", or "if entry.cost".

use cardc_model::Game;
use resvg::usvg::roxmltree::Node;

use crate::color::Color;
use crate::svg::SvgError;

const INKSCAPE: &str = "http://www.inkscape.org/namespaces/inkscape";
const VALUES: [&str; 4] = ["entry.", "back.", "game.", "look."];
/// The values of `templates/drawn/texts.j2`, each of which is called `drawn_NAME` there.
const TEXTS: [&str; 6] = ["body", "length", "type_line", "stat_line", "footer", "title"];
const COLORS: [&str; 5] = ["paper", "ink", "soft", "tint", "strong"];

/// Each text is an expression of the template language.
#[derive(Clone, Default)]
pub struct Binding {
    pub test: Option<String>,
    pub text: Option<String>,
    pub art: Option<String>,
    pub icon: Option<String>,
    /// "fill" or "stroke", and its colour.
    paints: Vec<(&'static str, String)>,
    /// In points.
    pub min_size: Option<f32>,
    pub valign: Option<&'static str>,
    pub is_avoided: bool,
    pub is_trim: bool,
}

impl Binding {
    /// `None` if the name is only the artist's own.
    pub fn of(node: Node, game: &Game) -> Option<Result<Self, SvgError>> {
        let name = name(node)?;
        let (mut binding, mut orders) = (Self::default(), name.split(';').map(str::trim));
        binding.add(orders.next()?)?;
        let fault = |what: String, help| Some(Err(SvgError::new(node.range().start, what, help)));
        if let Some(order) = orders.find(|order| !order.is_empty() && binding.add(order).is_none())
        {
            let help = "after `;` comes `fill COLOUR`, `stroke COLOUR`, `if TEST`, `min 7pt`, `middle` or `bottom`";
            return fault(format!("`{order}` means nothing in the name `{name}`"), help);
        }
        let is_unknown =
            |field: &&str| game.kinds.values().all(|kind| !kind.fields.contains_key(*field));
        match name.split("entry.fields.").skip(1).map(word).find(is_unknown) {
            Some(field) => fault(
                format!("no kind has a field `{field}`"),
                "check its spelling in the shape's name",
            ),
            None => Some(Ok(binding)),
        }
    }

    fn add(&mut self, order: &str) -> Option<()> {
        let is_value =
            |text: &str| VALUES.iter().any(|start| text.trim_start_matches('(').starts_with(start));
        match order.split_once(' ').unwrap_or((order, "")) {
            ("entry.art" | "back.art", "") => self.art = Some(order.into()),
            _ if is_value(order) => self.text = Some(expression(order)),
            ("if", test) if !test.is_empty() => self.test = Some(expression(test)),
            ("fill", color) if is_value(color) => self.paints.push(("fill", expression(color))),
            ("stroke", color) if is_value(color) => self.paints.push(("stroke", expression(color))),
            ("icon", icon) if is_value(icon) => {
                self.icon = Some(format!("({}) | default(none)", expression(icon)))
            }
            ("min", size) => self.min_size = Some(size.strip_suffix("pt")?.trim().parse().ok()?),
            ("middle", "") if self.text.is_some() => self.valign = Some("middle"),
            ("bottom", "") if self.text.is_some() => self.valign = Some("bottom"),
            ("avoid", "") => self.is_avoided = true,
            ("trim", "") => self.is_trim = true,
            _ => return None,
        }
        Some(())
    }

    /// The expression for a paint: what the name gives, or where that is nothing, the colour as drawn.
    pub fn color(&self, paint: &str, drawn: Option<Color>) -> String {
        let drawn = format!("\"{}\"", drawn.unwrap_or(Color::BLACK));
        let given = self.paints.iter().find(|it| it.0 == paint);
        given.map_or(drawn.clone(), |(_, color)| format!("(({color}) or {drawn})"))
    }

    pub fn is_filled_with(&self, color: &str) -> bool {
        self.paints.iter().any(|it| it.0 == "fill" && it.1 == expression(color))
    }

    /// What its paints add to a `style`.
    pub fn paint_style(&self) -> String {
        let one = |(paint, color): &(_, _)| {
            format!("{{% if ({color}) %}};{paint}:{{{{ {color} }}}}{{% endif %}}")
        };
        self.paints.iter().map(one).collect()
    }
}

/// Inkscape's label, Illustrator's name, or else the id, in which Illustrator writes "." as `_x2E_`.
fn name(node: Node) -> Option<String> {
    let label = node.attribute((INKSCAPE, "label")).or(node.attribute("data-name"));
    let of_id = || {
        let mut pieces = node.attribute("id")?.split("_x");
        let mut name = pieces.next()?.to_owned();
        for piece in pieces {
            let code = piece.split_once('_').and_then(|(hex, rest)| {
                Some(format!("{}{rest}", char::from_u32(u32::from_str_radix(hex, 16).ok()?)?))
            });
            name += &code.unwrap_or_else(|| format!("_x{piece}"));
        }
        Some(name)
    };
    Some(label.map(String::from).or_else(of_id)?.replace(['“', '”'], "\"").replace(['‘', '’'], "'"))
}

fn word(text: &str) -> &str {
    text.split(|letter: char| !letter.is_alphanumeric() && letter != '_').next().unwrap_or_default()
}

/// One drawing serves several kinds, so a field that an entry's kind lacks is `none`.
fn expression(written: &str) -> String {
    let written = COLORS.iter().fold(written.to_owned(), |all, name| {
        all.replace(&format!("look.{name}"), &format!("drawn_{name}"))
    });
    let mut pieces = written.split("entry.");
    let mut out = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        out += &match piece.strip_prefix("fields.") {
            Some(rest) => format!(
                "(entry.fields.{} | default(none)){}",
                word(rest),
                &rest[word(rest).len()..]
            ),
            None if TEXTS.contains(&word(piece)) => format!("drawn_{piece}"),
            None => format!("entry.{piece}"),
        };
    }
    out
}
