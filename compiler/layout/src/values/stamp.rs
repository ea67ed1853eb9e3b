//! What the values that a template sees add to a face's stamp.

use minijinja::Value;
use minijinja::value::ValueKind;

use crate::stamp::Stamp;
use crate::template::Record;
use crate::text::RichText;

/// Adds the value, and the icon or picture that any string in it may name.
pub fn add_to_stamp(stamp: &mut Stamp, value: &Value) {
    match value.downcast_object_ref::<Record>() {
        Some(record) => stamp.cached(&record.stamped, |stamp| walk(stamp, value)),
        None => walk(stamp, value),
    }
}

fn walk(stamp: &mut Stamp, value: &Value) {
    if let Some(text) = value.as_str() {
        stamp.name(text);
    } else if let Some(rich) = value.downcast_object_ref::<RichText>() {
        for piece in &rich.0 {
            stamp.raw(&[piece.icon, piece.term, piece.bold, piece.italic].map(u8::from));
            stamp.name(&piece.text);
        }
    } else if let Some(pairs) = value.as_object().and_then(|object| object.try_iter_pairs()) {
        stamp.raw(b"{");
        // A field that is declared but not given prints nothing.
        for (key, value) in pairs.filter(|(_, value)| !value.is_none()) {
            stamp.bytes(key.as_str().unwrap_or_default().as_bytes());
            add_to_stamp(stamp, &value);
        }
        stamp.raw(b"}");
    } else if value.kind() == ValueKind::Number {
        stamp.bytes(&f64::try_from(value.clone()).unwrap_or_default().to_le_bytes());
    } else {
        stamp.raw(&[u8::from(value.is_true())]);
    }
}
