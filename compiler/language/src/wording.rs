//! Parses one of a phrase's `say` strings into the sequences of words and slots that it allows.

use std::ops::Range;

use cardc_syntax::diagnostic::{Code, limits};

use super::Conjunction;
use super::token::tokens;

#[derive(Debug, Clone, PartialEq)]
pub enum Piece {
    Word(String),
    Slot(SlotRef),
    /// `{target=self}`: what a slot holds in this wording.
    Fixed {
        name: String,
        value: String,
        range: Range<usize>,
    },
}

/// `{name:class}`, as typed.
#[derive(Debug, Clone, PartialEq)]
pub struct SlotRef {
    pub name: String,
    pub class: String,
    pub list: Option<Conjunction>,
    pub range: Range<usize>,
}

#[derive(Debug)]
pub struct WordingError {
    pub code: Code,
    pub range: Range<usize>,
    pub message: String,
    pub help: String,
}

/// Every way to say a wording. `is_icon` tells `{r}` from a slot.
pub fn forms(
    wording: &str,
    is_icon: &dyn Fn(&str) -> bool,
) -> Result<Vec<Vec<Piece>>, WordingError> {
    if wording.len() > limits::WORDING_BYTES {
        return Err(too_many(0..wording.floor_char_boundary(1)));
    }
    let mut forms = Parser { wording, is_icon }.sequence(0..wording.len(), 0)?;
    for form in &mut forms {
        // Sentences reach the parser without their stops, and `{previous}` is a sentence.
        form.retain(|piece| !matches!(piece, Piece::Word(word) if word == "."));
    }
    Ok(forms)
}

struct Parser<'a> {
    wording: &'a str,
    is_icon: &'a dyn Fn(&str) -> bool,
}

const DEPTH: usize = 8;

impl Parser<'_> {
    fn sequence(&self, range: Range<usize>, depth: usize) -> Result<Vec<Vec<Piece>>, WordingError> {
        let mut forms = vec![Vec::new()];
        let mut at = range.start;
        while at < range.end {
            let rest = &self.wording[at..range.end];
            let (options, length) = if rest.starts_with('{') {
                let length =
                    self.top_level(at + 1..range.end, b'}').next().map(|close| close + 1 - at);
                let length = length
                    .ok_or_else(|| fault(at..at + 1, "this `{` is never closed", "add the `}`"))?;
                (self.braces(at..at + length, depth)?, length)
            } else {
                let length = rest.find('{').unwrap_or(rest.len());
                (vec![words(&rest[..length])], length)
            };
            if forms.len() * options.len() > limits::WORDING_FORMS {
                return Err(too_many(range));
            }
            forms = forms
                .iter()
                .flat_map(|form| options.iter().map(move |option| [&form[..], option].concat()))
                .collect();
            at += length;
        }
        Ok(forms)
    }

    /// What one pair of braces allows: alternatives, a slot, a fixed value or an icon.
    fn braces(&self, range: Range<usize>, depth: usize) -> Result<Vec<Vec<Piece>>, WordingError> {
        let is_optional = self.wording[..range.end].ends_with("?}");
        let inner = range.start + 1..range.end - 1 - usize::from(is_optional);
        let bars: Vec<usize> = self.top_level(inner.clone(), b'|').collect();
        if !is_optional && bars.is_empty() {
            return Ok(vec![self.single(range)?]);
        }
        if depth == DEPTH {
            return Err(too_many(range));
        }
        let mut options = if is_optional { vec![Vec::new()] } else { Vec::new() };
        let mut start = inner.start;
        for end in bars.into_iter().chain([inner.end]) {
            options.extend(self.sequence(start..end, depth + 1)?);
            start = end + 1;
            if options.len() > limits::WORDING_FORMS {
                return Err(too_many(range));
            }
        }
        Ok(options)
    }

    fn single(&self, range: Range<usize>) -> Result<Vec<Piece>, WordingError> {
        let typed = &self.wording[range.clone()];
        let inner = typed[1..typed.len() - 1].trim();
        if (self.is_icon)(inner) {
            return Ok(words(typed));
        }
        let is_name =
            |name: &str| !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || c == '_');
        if let Some((name, value)) = inner.split_once('=').filter(|(name, _)| is_name(name.trim()))
        {
            return Ok(vec![Piece::Fixed {
                name: name.trim().into(),
                value: value.trim().into(),
                range,
            }]);
        }
        let (inner, list) = match (inner.strip_suffix('+'), inner.strip_suffix('/')) {
            (Some(inner), _) => (inner, Some(Conjunction::And)),
            (_, Some(inner)) => (inner, Some(Conjunction::Or)),
            _ => (inner, None),
        };
        let (name, class) =
            inner.split_once(':').unwrap_or((inner.rsplit('.').next().unwrap_or(inner), inner));
        if !is_name(name.trim()) {
            return Err(fault(
                range,
                "this is not a slot",
                "write `{name:class}` or `{class}`, as in `{amount:number}`",
            ));
        }
        Ok(vec![Piece::Slot(SlotRef {
            name: name.trim().into(),
            class: class.trim().into(),
            list,
            range,
        })])
    }

    /// Where `sign` stands in `range`, outside any braces that open there.
    fn top_level(&self, range: Range<usize>, sign: u8) -> impl Iterator<Item = usize> {
        let mut depth = 0;
        range.filter(move |&at| {
            let byte = self.wording.as_bytes()[at];
            let is_it = byte == sign && depth == 0;
            depth += i32::from(byte == b'{') - i32::from(byte == b'}');
            is_it
        })
    }
}

fn words(text: &str) -> Vec<Piece> {
    let text = super::markup::parse(text, &super::Symbols::default()).plain();
    tokens(&text).into_iter().map(|token| Piece::Word(token.text)).collect()
}

fn too_many(range: Range<usize>) -> WordingError {
    let message = "this wording is too long, or has too many alternatives";
    WordingError { code: Code::Limit, ..fault(range, message, "split it into several wordings") }
}

fn fault(range: Range<usize>, message: &str, help: &str) -> WordingError {
    WordingError { code: Code::Schema, range, message: message.into(), help: help.into() }
}
