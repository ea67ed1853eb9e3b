//! Numbers as spreadsheets write them, with either decimal mark.

use cardc_syntax::diagnostic::limits;

/// More digits than this are text, since a number could not hold them exactly.
const DIGITS: usize = 15;

#[derive(
    Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum, serde::Serialize, serde::Deserialize,
)]
#[serde(rename_all = "kebab-case")]
pub enum DecimalMark {
    /// 1,234.5
    Point,
    /// 1.234,5
    Comma,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Number {
    /// Reads the same with either mark: `12`.
    Plain(f64),
    /// Reads with one mark alone, and so shows which the file uses: `1,5`.
    Marked(f64, DecimalMark),
    /// `1,234`.
    Either { point: f64, comma: f64 },
}

impl Number {
    pub fn read(text: &str) -> Option<Self> {
        let text: String = text.chars().map(narrow).take(4 * DIGITS).collect();
        match (with_marks(&text, '.', ','), with_marks(&text, ',', '.')) {
            (Some(point), Some(comma)) if point == comma => Some(Self::Plain(point)),
            (Some(point), Some(comma)) => Some(Self::Either { point, comma }),
            (Some(n), None) => Some(Self::Marked(n, DecimalMark::Point)),
            (None, Some(n)) => Some(Self::Marked(n, DecimalMark::Comma)),
            (None, None) => None,
        }
    }

    pub fn mark(self) -> Option<DecimalMark> {
        if let Self::Marked(_, mark) = self { Some(mark) } else { None }
    }

    /// The number, now that the mark is known.
    pub fn settled(self, mark: DecimalMark) -> Self {
        match (self, mark) {
            (Self::Either { point: n, .. }, DecimalMark::Point)
            | (Self::Either { comma: n, .. }, DecimalMark::Comma) => Self::Plain(n),
            _ => self,
        }
    }

    /// The value, or the two that it may be.
    pub fn value(self) -> Result<f64, [f64; 2]> {
        match self {
            Self::Plain(n) | Self::Marked(n, _) => Ok(n),
            Self::Either { point, comma } => Err([point, comma]),
        }
    }
}

/// The two ends of `2-4`.
pub fn range(text: &str) -> Option<(f64, f64)> {
    let (low, high) = text.split_once(['-', '–', '—'])?;
    let end = |text: &str| Number::read(text.trim())?.value().ok().filter(|_| !is_padded(text));
    end(low).zip(end(high)).filter(|(low, high)| low < high)
}

/// Whether zeros lead, as in a collector's number, so that a number would lose them.
pub fn is_padded(text: &str) -> bool {
    matches!(text.trim().as_bytes(), [b'0', b'0'..=b'9', ..])
}

/// The ASCII character that a typographic or full-width one stands for.
fn narrow(c: char) -> char {
    match c {
        '−' | '–' => '-',
        '\u{a0}' | '\u{202f}' | '\u{2009}' | '\'' | '’' => ' ',
        '\u{ff01}'..='\u{ff5e}' => char::from_u32(u32::from(c) - 0xfee0).unwrap_or(c),
        _ => c,
    }
}

fn with_marks(text: &str, decimal: char, thousands: char) -> Option<f64> {
    let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|b| b.is_ascii_digit());
    let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text);
    let (mantissa, exponent) = match unsigned.split_once(['e', 'E']) {
        // "2E4" is likelier a card's code than a number.
        Some((mantissa, exponent)) if exponent.starts_with(['+', '-']) => (mantissa, exponent),
        Some((mantissa, exponent)) if mantissa.contains(decimal) => (mantissa, exponent),
        Some(_) => return None,
        None => (unsigned, "0"),
    };
    let (whole, fraction) = mantissa.split_once(decimal).unwrap_or((mantissa, "0"));
    let whole = if whole.is_empty() && mantissa.contains(decimal) { "0" } else { whole };
    let groups: Vec<&str> = whole.split([thousands, ' ']).collect();
    let is_grouped = match groups.as_slice() {
        [] | [_] => true,
        [first, rest @ ..] => {
            first.len() <= 3 && !first.starts_with('0') && rest.iter().all(|g| g.len() == 3)
        }
    };
    let digits = groups.concat();
    let is_sound = is_grouped && groups.iter().all(|g| is_digits(g)) && is_digits(fraction);
    let sign = if text.starts_with('-') { "-" } else { "" };
    let n: f64 = format!("{sign}{digits}.{fraction}e{exponent}").parse().ok()?;
    (is_sound && digits.len() <= DIGITS && n.abs() <= limits::NUMBER).then_some(n)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_what_spreadsheets_write() {
        for (text, n) in [
            ("12", 12.0),
            ("−3", -3.0),
            ("+2", 2.0),
            ("１２", 12.0),
            (".5", 0.5),
            ("1,5", 1.5),
            ("0,125", 0.125),
            ("1,234.5", 1234.5),
            ("1.234,5", 1234.5),
            ("1\u{a0}234,5", 1234.5),
            ("1,234,567", 1_234_567.0),
            ("1.5E+03", 1500.0),
        ] {
            assert_eq!(Number::read(text).map(Number::value), Some(Ok(n)), "{text}");
        }
    }

    #[test]
    fn leaves_the_rest_as_text() {
        for text in ["", "-", "X", "2E4", "1,2,3", "1 2", "3.", "nan", "inf", "1e+999", "2²"] {
            assert_eq!(Number::read(text), None, "{text}");
        }
        assert_eq!(Number::read("1234567890123456789"), None);
    }

    #[test]
    fn three_digits_after_a_mark_may_be_either() {
        assert_eq!(Number::read("1,250").map(Number::value), Some(Err([1250.0, 1.25])));
    }
}
