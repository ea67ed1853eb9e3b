//! Says the colours of newer CSS in terms that the renderer knows. It draws any other in black.

use std::borrow::Cow;

use color::Srgb;
use resvg::usvg::roxmltree::Node;

use super::{SvgError, style};

/// Variables are filled in first, and a longer name is tried before one that it ends with.
const FUNCTIONS: [&str; 9] =
    ["var(", "color-mix(", "light-dark(", "color(", "oklch(", "oklab(", "lch(", "lab(", "hwb("];
const CURRENT: &str = "currentcolor";
/// How many functions one value may have, with those that its variables bring.
const MOST: usize = 10_000;
const MAX_BYTES: usize = 8 << 20;

pub fn is_modern(text: &str) -> bool {
    text.contains(CURRENT) || (text.contains('(') && FUNCTIONS.iter().any(|it| text.contains(it)))
}

/// Refuses a document with a colour that cannot be worked out.
pub fn check(root: Node) -> Result<(), SvgError> {
    for node in root.descendants() {
        let is_sheet =
            node.is_text() && node.parent().is_some_and(|it| it.tag_name().name() == "style");
        let values = node.attributes().filter(|it| it.namespace().is_none() && is_paint(it.name()));
        for value in values.map(|it| it.value()).chain(node.text().filter(|_| is_sheet)) {
            resolve(node, value).map_err(|what| {
                let message = format!("the colour `{what}` cannot be worked out");
                SvgError::new(node.range().start, message, "write it as `#rrggbb`")
            })?;
        }
    }
    Ok(())
}

fn is_paint(attribute: &str) -> bool {
    matches!(attribute, "style" | "fill" | "stroke") || attribute.ends_with("color")
}

/// A value of a document that has passed [`check`].
pub fn plain<'a>(node: Node, value: &'a str) -> Cow<'a, str> {
    let resolved = is_modern(value).then(|| resolve(node, value).ok()).flatten();
    resolved.map_or(Cow::Borrowed(value), Cow::Owned)
}

/// The error is the call that has no value.
fn resolve(node: Node, value: &str) -> Result<String, String> {
    let mut value = value.replace(CURRENT, "currentColor");
    for _ in 0..MOST {
        let found = FUNCTIONS.iter().find_map(|name| Some((*name, value.find(name)?)));
        let Some((name, start)) = found else { return Ok(value) };
        let call = call_at(&value[start..]);
        let meaning = match name {
            "var(" => variable(node, call).filter(|_| value.len() < MAX_BYTES),
            _ => color::parse_color(call).ok().map(|color| {
                let rgba = color.to_alpha_color::<Srgb>().to_rgba8();
                format!("#{:02x}{:02x}{:02x}{:02x}", rgba.r, rgba.g, rgba.b, rgba.a)
            }),
        };
        let (end, meaning) = (start + call.len(), meaning.ok_or_else(|| call.to_owned())?);
        value.replace_range(start..end, &meaning);
    }
    Err("var()".into())
}

/// The start of a text, up to the bracket that closes its first.
fn call_at(text: &str) -> &str {
    let mut depth = 0;
    let end = text.find(|letter| {
        depth += i32::from(letter == '(') - i32::from(letter == ')');
        letter == ')' && depth == 0
    });
    end.map_or(text, |end| &text[..=end])
}

/// The nearest `style` that sets it decides, and then the style sheets, if they agree.
fn variable(node: Node, call: &str) -> Option<String> {
    let inside = call.strip_prefix("var(")?.strip_suffix(')')?;
    let (name, fallback) = inside.split_once(',').map_or((inside, None), |it| (it.0, Some(it.1)));
    let values = |text: &str| -> Vec<String> {
        let pairs = text.split([';', '{', '}']).filter_map(|it| it.split_once(':'));
        pairs.filter(|it| it.0.trim() == name.trim()).map(|it| it.1.trim().to_owned()).collect()
    };
    let own = node.ancestors().find_map(|it| values(it.attribute("style")?).pop());
    let root = node.document().root_element();
    own.or_else(|| {
        let mut all: Vec<_> = style::sheets(root).flat_map(values).collect();
        all.extend(root.attribute("style").into_iter().flat_map(values));
        all.dedup();
        match all.len() {
            0 => fallback.map(|it| it.trim().to_owned()),
            1 => all.pop(),
            _ => None,
        }
    })
}
