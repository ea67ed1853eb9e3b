//! Text in pieces that each have one style, as templates pass it round.

use std::fmt;
use std::sync::Arc;

use cardc_language::{Mark, TextRun};
use minijinja::value::{Object, ObjectRepr, ValueKind};
use minijinja::{Error, ErrorKind, Value};

use crate::color::Color;

/// How deeply lists of text may nest, and how many pieces they may come to.
const MAX_DEPTH: usize = 32;
const MAX_PIECES: usize = 10_000;

#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct RichText(pub Vec<TextPiece>);

#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct TextPiece {
    /// For an icon, its name.
    pub text: Arc<str>,
    pub icon: bool,
    /// Names a status or a keyword.
    pub term: bool,
    pub bold: bool,
    pub italic: bool,
    pub caps: bool,
    pub color: Option<Color>,
    pub font: Option<Arc<str>>,
    /// Of the size of the text round it.
    pub percent: Option<u16>,
}

impl TextPiece {
    pub fn plain(text: impl Into<Arc<str>>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    /// Its size, as a share of the size of the text round it.
    pub fn scale(&self) -> f32 {
        self.percent.map_or(1.0, |percent| f32::from(percent) / 100.0)
    }

    pub fn is_plain(&self) -> bool {
        let Self { text: _, icon, term, bold, italic, caps, color, font, percent } = self;
        !(*icon || *term || *bold || *italic || *caps)
            && (color.is_none() && font.is_none() && percent.is_none())
    }
}

impl RichText {
    pub fn from_runs(runs: &[TextRun]) -> Self {
        let pieces = runs.iter().map(|run| {
            let (text, icon, term) = match &run.mark {
                Some(Mark::Icon(name)) => (name, true, false),
                Some(Mark::Status(_) | Mark::Keyword(_)) => (&run.text, false, true),
                None => (&run.text, false, false),
            };
            TextPiece {
                icon,
                term,
                bold: run.bold,
                italic: run.italic,
                ..TextPiece::plain(text.as_str())
            }
        });
        Self(pieces.collect())
    }

    /// Text, a number, a field, or a list of them end to end. `none` is no text.
    pub fn from_value(value: &Value) -> Result<Arc<Self>, Error> {
        if let Some(rich) = value.downcast_object() {
            return Ok(rich);
        }
        let mut rich = Self::default();
        rich.push(value, 0)?;
        Ok(Arc::new(rich))
    }

    /// A string if no piece has a style, so that templates can compare it with one.
    pub fn into_value(self) -> Value {
        match &self.0[..] {
            [only] if only.is_plain() => Value::from(&*only.text),
            pieces if pieces.iter().all(TextPiece::is_plain) => Value::from(self.to_string()),
            _ => Value::from_object(self),
        }
    }

    /// The same text with each sentence on a new line, but for those in brackets or quotes.
    pub fn by_sentence(&self) -> Self {
        let (mut depth, mut is_quoted, mut previous) = (0_usize, false, ' ');
        let pieces = self.0.iter().enumerate().map(|(at, piece)| {
            let is_word = |letter: char| letter.is_alphanumeric() || letter == ' ';
            if previous != '.' && piece.text.chars().all(is_word) {
                return piece.clone();
            }
            let after = self.0.get(at + 1).filter(|next| !next.icon).map_or("", |next| &next.text);
            let nexts = piece.text.chars().skip(1).chain(after.chars()).chain([' ']);
            let letters = piece.text.chars().zip(nexts).map(|(letter, next)| {
                match letter {
                    '(' | '[' | '“' | '«' => depth += 1,
                    ')' | ']' | '”' | '»' => depth = depth.saturating_sub(1),
                    '"' => is_quoted = !is_quoted,
                    _ => {}
                }
                let is_gap = std::mem::replace(&mut previous, letter) == '.' && letter == ' ';
                if is_gap && next.is_uppercase() && depth == 0 && !is_quoted {
                    '\n'
                } else {
                    letter
                }
            });
            TextPiece { text: letters.collect::<String>().into(), ..piece.clone() }
        });
        Self(pieces.collect())
    }

    /// Its length in bytes.
    pub fn length(&self) -> usize {
        self.0.iter().map(|piece| piece.text.len()).sum()
    }

    fn push(&mut self, value: &Value, depth: usize) -> Result<(), Error> {
        let refuse = |why: &'static str| Err(Error::new(ErrorKind::InvalidOperation, why));
        if depth > MAX_DEPTH || self.0.len() > MAX_PIECES {
            return refuse("the text is made of too many pieces");
        }
        match value.kind() {
            ValueKind::None => {}
            ValueKind::Undefined => return Err(ErrorKind::UndefinedError.into()),
            ValueKind::String => self.0.extend(value.to_str().map(TextPiece::plain)),
            ValueKind::Bool => self.0.push(TextPiece::plain(value.is_true().to_string())),
            ValueKind::Number => {
                self.0.push(TextPiece::plain(f64::try_from(value.clone())?.to_string()))
            }
            ValueKind::Seq | ValueKind::Iterable => {
                value.try_iter()?.try_for_each(|item| self.push(&item, depth + 1))?;
            }
            _ => match (value.downcast_object_ref::<Self>(), value.get_attr("text")) {
                (Some(rich), _) => self.0.extend_from_slice(&rich.0),
                (None, Ok(text)) if !text.is_undefined() => self.push(&text, depth + 1)?,
                _ => return refuse("expected text, a number, a field or a list of them"),
            },
        }
        Ok(())
    }
}

impl fmt::Display for RichText {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|piece| {
            if piece.icon { write!(f, "{{{}}}", piece.text) } else { f.write_str(&piece.text) }
        })
    }
}

impl Object for RichText {
    fn repr(self: &Arc<Self>) -> ObjectRepr {
        ObjectRepr::Plain
    }

    fn is_true(self: &Arc<Self>) -> bool {
        self.length() > 0
    }

    fn render(self: &Arc<Self>, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
