//! The filters that cardc adds to minijinja's own: for styling text, and for colours.

use minijinja::value::{Rest, ValueOrKwargs};
use minijinja::{Environment, Error, State, Value};

use super::CallContext;
use super::arguments::{Signature, invalid};
use crate::color::Color;
use crate::text::{RichText, TextPiece};

const STYLE: Signature = Signature {
    call: "style",
    names: &["value", "bold", "italic", "caps", "color", "font", "scale"],
    by_place: 1,
};

pub fn register(environment: &mut Environment) {
    environment.add_filter("style", style);
    environment.add_filter("icon", icon);
    environment.add_filter("markup", markup);
    environment.add_filter("sentences", sentences);
    environment.add_filter("mix", |from: &Value, to: &Value, share: f32| {
        Ok::<_, Error>(color(from)?.mix(color(to)?, share).to_string())
    });
    environment
        .add_filter("ink", |on: &Value| Ok::<_, Error>(color(on)?.contrasting().to_string()));
    environment.add_filter("readable", |wanted: &Value, on: &Value| {
        Ok::<_, Error>(color(wanted)?.readable_on(color(on)?).to_string())
    });
}

fn style(state: &State, values: Rest<ValueOrKwargs>) -> Result<Value, Error> {
    let arguments = STYLE.of_call(values)?;
    let rich = arguments.get("value").map(RichText::from_value).transpose()?.unwrap_or_default();
    state.consume_fuel(rich.0.len() as u64)?;
    let (color, font) = (arguments.color("color")?, CallContext::of(state)?.family(&arguments)?);
    let percent =
        arguments.number("scale", 0.1..=10.0)?.map(|scale| (scale * 100.0).round() as u16);
    let pieces = rich.0.iter().map(|piece| TextPiece {
        bold: piece.bold || arguments.flag("bold"),
        italic: piece.italic != arguments.flag("italic"),
        caps: piece.caps || arguments.flag("caps"),
        color: piece.color.or(color),
        font: piece.font.clone().or_else(|| font.clone()),
        percent: piece.percent.or(percent),
        ..piece.clone()
    });
    Ok(Value::from_object(RichText(pieces.collect())))
}

/// An icon as text, to stand in a line. `none` gives no text.
fn icon(name: Option<&str>) -> Value {
    let piece = name.map(|name| TextPiece { icon: true, ..TextPiece::plain(name) });
    Value::from_object(RichText(piece.into_iter().collect()))
}

fn markup(state: &State, typed: &str) -> Result<Value, Error> {
    state.consume_fuel(typed.len() as u64)?;
    let text = cardc_language::markup::parse(typed, &CallContext::of(state)?.shared.game.symbols);
    Ok(Value::from_object(RichText::from_runs(&text.runs)))
}

fn sentences(state: &State, value: &Value) -> Result<Value, Error> {
    let rich = RichText::from_value(value)?;
    state.consume_fuel(rich.length() as u64)?;
    Ok(Value::from_object(rich.by_sentence()))
}

fn color(value: &Value) -> Result<Color, Error> {
    let color = value.as_str().and_then(Color::parse);
    color.ok_or_else(|| invalid(format!("{value:?} is not a colour such as \"#ffb020\"")))
}
