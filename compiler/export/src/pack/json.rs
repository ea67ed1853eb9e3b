//! A pack as JSON, for its twin and for `cardc dump`.

use cardc_pack::Error;
use rmp::Marker;
use rmp::decode::{read_array_len, read_map_len, read_str_from_slice};
use serde_json::Value as Json;

/// What nests deeper than this goes on one line: each effect of a program, say.
const INDENTED: usize = 6;

/// Verifies a pack, and returns its payload with a line break after it.
pub fn of_pack(bytes: &[u8]) -> Result<Vec<u8>, Error> {
    let rest = cardc_pack::verify(bytes)?;
    let mut printer = Printer { rest, text: Vec::with_capacity(2 * rest.len()) };
    printer.value(0).ok_or_else(|| Error::Malformed("JSON cannot hold it".into()))?;
    printer.text.push(b'\n');
    Ok(printer.text)
}

/// Goes from one form straight to the other, since a tree of a large pack takes gigabytes.
struct Printer<'a> {
    rest: &'a [u8],
    text: Vec<u8>,
}

impl Printer<'_> {
    fn value(&mut self, depth: usize) -> Option<()> {
        match Marker::from_u8(*self.rest.first()?) {
            Marker::FixMap(_) | Marker::Map16 | Marker::Map32 => {
                let pairs = read_map_len(&mut self.rest).ok()?;
                self.items(*b"{}", pairs, depth, |this| {
                    this.string()?;
                    this.text.extend_from_slice(b": ");
                    this.value(depth + 1)
                })
            }
            Marker::FixArray(_) | Marker::Array16 | Marker::Array32 => {
                let items = read_array_len(&mut self.rest).ok()?;
                self.items(*b"[]", items, depth, |this| this.value(depth + 1))
            }
            Marker::FixStr(_) | Marker::Str8 | Marker::Str16 | Marker::Str32 => self.string(),
            _ => {
                let plain: Json = rmp_serde::from_read(&mut self.rest).ok()?;
                serde_json::to_writer(&mut self.text, &plain).ok()
            }
        }
    }

    fn items(
        &mut self,
        [open, close]: [u8; 2],
        count: u32,
        depth: usize,
        item: impl Fn(&mut Self) -> Option<()>,
    ) -> Option<()> {
        let is_indented = depth < INDENTED && count > 0;
        self.text.push(open);
        for at in 0..count {
            if at > 0 {
                self.text.extend_from_slice(if is_indented { b"," } else { b", " });
            }
            if is_indented {
                self.new_line(depth + 1);
            }
            item(self)?;
        }
        if is_indented {
            self.new_line(depth);
        }
        self.text.push(close);
        Some(())
    }

    fn new_line(&mut self, depth: usize) {
        self.text.push(b'\n');
        self.text.resize(self.text.len() + 2 * depth, b' ');
    }

    fn string(&mut self) -> Option<()> {
        let string;
        (string, self.rest) = read_str_from_slice(self.rest).ok()?;
        if string.bytes().all(|byte| matches!(byte, b' '..=b'~') && !matches!(byte, b'"' | b'\\')) {
            self.text.push(b'"');
            self.text.extend_from_slice(string.as_bytes());
            self.text.push(b'"');
        } else {
            self.text.extend(for_terminals(&Json::from(string).to_string()).bytes());
        }
        Some(())
    }
}

/// JSON leaves some control characters bare, which a terminal would obey.
pub fn for_terminals(json: &str) -> String {
    let mut shown = String::with_capacity(json.len());
    for c in json.chars() {
        match c {
            '\u{7f}'..='\u{9f}' => shown += &format!("\\u{:04x}", u32::from(c)),
            _ => shown.push(c),
        }
    }
    shown
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn the_text_reads_back_as_the_payload_with_deep_values_on_one_line() {
        let deep = json!([[[[[{ "a": [1, -2.5], "b": {} }]]]]]);
        let payload = json!({ "text": "\"é\"\n\u{9b}", "none": [], "yes": true, "deep": deep });
        let text = of_pack(&cardc_pack::encode(&payload).unwrap()).unwrap();
        assert_eq!(serde_json::from_slice::<Json>(&text).unwrap(), payload);
        let text = String::from_utf8(text).unwrap();
        assert!(text.contains(" {\"a\": [1, -2.5], \"b\": {}}\n") && text.contains("\\u009b"));
    }
}
