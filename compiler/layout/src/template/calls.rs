//! The calls that a template places things with: `text`, `art`, `figure` and `icon`, and
//! `measure`, which lets it stack them.

use std::sync::{Arc, OnceLock};

use cardc_content::declare::Fit;
use cardc_syntax::diagnostic::wording;
use minijinja::value::{Rest, ValueKind, ValueOrKwargs};
use minijinja::{Environment, Error, State, Value};

use super::arguments::{Arguments, FAR, Signature, invalid};
use super::{CallContext, Item, Record, component};
use crate::color::Color;
use crate::figure::{Figure, Motif};
use crate::layer::Rect;
use crate::picture::Framing;
use crate::text::{Align, Curve, Lettering, RichText, TextBox, VerticalAlign, patterns_of};

const DEFAULT_SIZE: f32 = 32.0;
const MAX_TEXT_BYTES: usize = 50_000;

const TEXT: Signature = Signature {
    call: "text",
    names: &[
        "value",
        "x",
        "y",
        "width",
        "height",
        "size",
        "min_size",
        "lines",
        "font",
        "weight",
        "bold",
        "italic",
        "caps",
        "spacing",
        "leading",
        "align",
        "valign",
        "color",
        "term_color",
        "hyphenate",
        "avoid",
        "angle",
        "path",
        "outline",
        "outline_color",
        "shadow",
        "shadow_color",
    ],
    by_place: 5,
};
const MEASURE: Signature = Signature { call: "measure", names: TEXT.names, by_place: 1 };
const ART: Signature = Signature {
    call: "art",
    names: &["path", "x", "y", "width", "height", "fit", "focus", "radius"],
    by_place: 5,
};
const FIGURE: Signature = Signature {
    call: "figure",
    names: &["x", "y", "width", "height", "color", "background", "motif", "about", "seed"],
    by_place: 4,
};
const ICON: Signature =
    Signature { call: "icon", names: &["name", "x", "y", "size", "color"], by_place: 4 };

impl CallContext {
    /// The `font` argument, if it names a family that the game has.
    pub(super) fn family(&self, arguments: &Arguments) -> Result<Option<Arc<str>>, Error> {
        let fonts = &self.shared.fonts;
        match arguments.string("font")? {
            // A look's fonts are checked where they are written.
            Some(family) if !fonts.has(&family) && !fonts.is_reported(&family) => {
                let known = fonts.families.iter().map(String::as_str);
                let hint =
                    wording::suggest(&family, known, "list its file in `[game] fonts`, or use");
                Err(invalid(format!("there is no font family called `{family}`; {hint}")))
            }
            family => Ok(family),
        }
    }

    fn text_box(&self, state: &State, arguments: &Arguments, area: Rect) -> Result<TextBox, Error> {
        let rich =
            arguments.get("value").map(RichText::from_value).transpose()?.unwrap_or_default();
        if rich.length() > MAX_TEXT_BYTES {
            return Err(invalid(format!("a text is longer than {MAX_TEXT_BYTES} bytes")));
        }
        state.consume_fuel(20 + rich.length() as u64 / 2)?;
        let size = arguments.number("size", 0.01..=FAR)?.unwrap_or(DEFAULT_SIZE);
        let mut text_box = TextBox::new(rich, Arc::clone(&self.font), area, size);
        let typeface = &mut text_box.typeface;
        typeface.font = self.family(arguments)?.unwrap_or_else(|| Arc::clone(&self.font));
        let usual_weight = if arguments.flag("bold") { 700.0 } else { 400.0 };
        typeface.weight = arguments.number("weight", 1.0..=1000.0)?.unwrap_or(usual_weight) as u16;
        typeface.italic = arguments.flag("italic");
        typeface.caps = arguments.flag("caps");
        typeface.spacing =
            (arguments.number("spacing", -1.0..=10.0)?.unwrap_or(0.0) * 1000.0) as i16;
        let of_look = self.hyphens.filter(|_| typeface.font == self.font);
        typeface.hyphens = match arguments.get("hyphenate").map(Value::is_true) {
            Some(is_wanted) => {
                patterns_of(self.shared.game.settings.language()).filter(|_| is_wanted)
            }
            None => of_look,
        };
        let shadow = arguments.rows::<3>("shadow", "[across, down, blur]")?.pop();
        let outline = arguments.number("outline", 0.0..=FAR)?.filter(|it| *it > 0.0);
        let lettering = Lettering {
            outline: outline.zip(arguments.color("outline_color")?.or(Some(Color::BLACK))),
            shadow: shadow.zip(arguments.color("shadow_color")?.or(Some(Color([0, 0, 0, 160])))),
            curve: None,
        };
        let avoid = arguments.rows("avoid", "[x, y, width, height], or a list of those")?;
        Ok(TextBox {
            lettering,
            avoid: avoid
                .into_iter()
                .map(|[x, y, width, height]| Rect { x, y, width, height })
                .collect(),
            min_size: arguments
                .number("min_size", 0.01..=FAR)?
                .map_or(size, |floor| floor.min(size)),
            max_lines: arguments.number("lines", 1.0..=f32::MAX)?.map(|lines| lines as usize),
            leading: arguments.number("leading", 0.5..=10.0)?.unwrap_or(text_box.leading),
            align: arguments.choice("align", &ALIGNS)?.unwrap_or(text_box.align),
            valign: arguments.choice("valign", &VERTICAL_ALIGNS)?.unwrap_or(text_box.valign),
            color: arguments.color("color")?.unwrap_or(text_box.color),
            term_color: arguments.color("term_color")?,
            ..text_box
        })
    }
}

const ALIGNS: [(&str, Align); 6] = [
    ("start", Align::Start),
    ("end", Align::End),
    ("left", Align::Left),
    ("center", Align::Center),
    ("right", Align::Right),
    ("justify", Align::Justify),
];
const VERTICAL_ALIGNS: [(&str, VerticalAlign); 3] = [
    ("top", VerticalAlign::Top),
    ("middle", VerticalAlign::Middle),
    ("bottom", VerticalAlign::Bottom),
];
const FITS: [(&str, Fit); 2] = [("cover", Fit::Cover), ("contain", Fit::Contain)];

pub fn register(environment: &mut Environment) {
    environment.add_function("text", text);
    environment.add_function("measure", measure);
    environment.add_function("art", art);
    environment.add_function("figure", figure);
    environment.add_function("icon", icon);
    environment.add_function("component", component::component);
}

fn text(state: &State, values: Rest<ValueOrKwargs>) -> Result<Value, Error> {
    let (context, arguments) = (CallContext::of(state)?, TEXT.of_call(values)?);
    let no_curve = || {
        invalid(
            "the `path` of `text` is the data of an SVG path, such as \"M0 90Q50 0 99 90\"".into(),
        )
    };
    let curve =
        arguments.string("path")?.map(|it| Curve::parse(&it).ok_or_else(no_curve)).transpose()?;
    let line = curve.as_ref().map(|it| Rect { x: 0.0, y: 0.0, width: it.length(), height: FAR });
    let area = line.map_or_else(|| arguments.area(), Ok)?;
    let mut text_box = context.text_box(state, &arguments, area)?;
    if text_box.rich.length() == 0 {
        return Ok(Value::from(""));
    }
    if curve.is_some() {
        (text_box.max_lines, text_box.valign) = (Some(1), VerticalAlign::Top);
        text_box.lettering.curve = curve;
    }
    let marker = context.place(Item::Text(text_box, OnceLock::new()))?;
    let (x, y) = (area.x + area.width / 2.0, area.y + area.height / 2.0);
    Ok(match arguments.number("angle", -360.0..=360.0)?.filter(|_| line.is_none()) {
        Some(angle) => Value::from_safe_string(format!(
            r#"<g transform="rotate({angle} {x} {y})">{marker}</g>"#
        )),
        None => marker,
    })
}

fn measure(state: &State, values: Rest<ValueOrKwargs>) -> Result<Value, Error> {
    let (context, arguments) = (CallContext::of(state)?, MEASURE.of_call(values)?);
    let side = |name| {
        arguments
            .number(name, -FAR..=FAR)
            .map(|side| side.map_or(f32::INFINITY, |side| side.max(0.0)))
    };
    let area = Rect { x: 0.0, y: 0.0, width: side("width")?, height: side("height")? };
    let text_box = context.text_box(state, &arguments, area)?;
    let fitted = context.with_typesetter(|typesetter| typesetter.fit(&text_box));
    Ok(Record::of([
        ("width", fitted.bounds.width.into()),
        ("height", fitted.bounds.height.into()),
        ("size", fitted.size.into()),
        ("lines", fitted.lines.into()),
        ("fits", fitted.fits.into()),
    ]))
}

fn art(state: &State, values: Rest<ValueOrKwargs>) -> Result<Value, Error> {
    let (context, arguments) = (CallContext::of(state)?, ART.of_call(values)?);
    let framing = Framing {
        fit: arguments.choice("fit", &FITS)?.unwrap_or(context.framing.fit),
        focus: arguments.point("focus")?.unwrap_or(context.framing.focus),
        radius: arguments.number("radius", 0.0..=FAR)?.unwrap_or(0.0),
    };
    let window = arguments.area()?;
    match arguments.string("path")? {
        Some(path) if !window.is_empty() => context.place(Item::Art { path, window, framing }),
        _ => Ok(Value::from("")),
    }
}

fn figure(state: &State, values: Rest<ValueOrKwargs>) -> Result<Value, Error> {
    let (context, arguments) = (CallContext::of(state)?, FIGURE.of_call(values)?);
    let about = match arguments.get("about") {
        Some(texts) if matches!(texts.kind(), ValueKind::Seq | ValueKind::Iterable) => {
            texts.try_iter()?.take(8).collect()
        }
        text => Vec::from_iter(text.cloned()),
    };
    // A card has the same figure in every language.
    let as_written = |text: Arc<RichText>| {
        let plain = || text.0.iter().map(|piece| &*piece.text).collect::<String>();
        let source =
            context.shared.game.translation.as_ref().and_then(|it| it.sources.get(&plain()));
        source.map_or(text, |source| {
            Arc::new(RichText(vec![crate::text::TextPiece::plain(source.as_str())]))
        })
    };
    let figure = Figure {
        about: about
            .iter()
            .map(|it| RichText::from_value(it).map(as_written))
            .collect::<Result<_, _>>()?,
        seed: arguments.get("seed").map(Value::to_string),
        motif: arguments.choice("motif", &Motif::NAMED)?.unwrap_or(Motif::Emblem),
        color: arguments.color("color")?.unwrap_or(Color::BLACK),
        background: arguments.color("background")?.unwrap_or(Color::WHITE),
    };
    state.consume_fuel(5000)?;
    let area = arguments.area()?;
    if area.is_empty() { Ok(Value::from("")) } else { context.place(Item::Figure(figure, area)) }
}

fn icon(state: &State, values: Rest<ValueOrKwargs>) -> Result<Value, Error> {
    let (context, arguments) = (CallContext::of(state)?, ICON.of_call(values)?);
    let (x, y, side) = (arguments.length("x")?, arguments.length("y")?, arguments.length("size")?);
    let (area, color) = (Rect { x, y, width: side, height: side }, arguments.color("color")?);
    match arguments.string("name")? {
        Some(name) if !area.is_empty() => {
            context.place(Item::Icon { name, area, color: color.unwrap_or(Color::BLACK) })
        }
        _ => Ok(Value::from("")),
    }
}
