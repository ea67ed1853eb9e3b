//! Why a face that was laid out could not be drawn.

use cardc_model::{Entry, Game};
use cardc_syntax::diagnostic::{Code, Diagnostic, Span};

pub(super) const MOST_PIXELS: u64 = 100_000_000;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum DrawError {
    #[error("the picture `{path}` cannot be read: {reason}")]
    Picture { path: String, reason: String },
    /// Layout has already refused SVG that is not well formed, with its file and line.
    #[error("`{path}` {reason}")]
    Svg { path: String, reason: String },
    #[error("the font for \"{text}\" has no outlines to draw")]
    Font { text: String },
    #[error("its image would be {0} x {1} pixels, and one has at most {MOST_PIXELS}")]
    TooLarge(u32, u32),
    /// An encoder refused what it was given.
    #[error("{0}")]
    Encoding(String),
}

impl DrawError {
    /// The error as a finding about the entry whose face met it.
    pub fn about(&self, entry: &Entry) -> Diagnostic {
        let is_arts = matches!(self, Self::Picture { path, .. } | Self::Svg { path, .. } if entry.text("art") == Some(path));
        let span = if is_arts { entry.span_of("art") } else { entry.span };
        self.diagnostic(&entry.key(), span).about(entry.key())
    }

    /// The error as a finding about a whole sheet or document.
    pub fn about_sheet(&self, game: &Game, title: &str) -> Diagnostic {
        self.diagnostic(&format!("\"{title}\""), game.settings.span_of(&["id"]))
    }

    fn diagnostic(&self, subject: &str, span: Span) -> Diagnostic {
        let (code, help) = match self {
            Self::Picture { .. } => (Code::MissingAsset, "save it again as PNG, JPEG or WebP"),
            Self::Svg { .. } => (Code::Template, "simplify the SVG, or export that part as a PNG"),
            Self::Font { .. } => (Code::MissingGlyph, "use a font with plain outlines, or an icon"),
            Self::TooLarge(..) => (Code::Limit, "lower `--dpi`"),
            Self::Encoding(_) => {
                (Code::MissingAsset, "save the game's fonts and the pictures inside its SVG again")
            }
        };
        Diagnostic::new(code, span, format!("{subject} cannot be drawn: {self}")).help(help)
    }
}

/// Refuses more than `most` cards, copies included, in one `holder`: "a PDF".
pub fn check_count(
    cards: &[(&Entry, usize)],
    deck: Option<&Entry>,
    most: usize,
    holder: &str,
) -> Result<(), Vec<Diagnostic>> {
    let count = cards.iter().fold(0, |sum: usize, (_, copies)| sum.saturating_add(*copies));
    let Some((largest, _)) = cards.iter().max_by_key(|(_, copies)| copies).filter(|_| count > most)
    else {
        return Ok(());
    };
    let (entry, field) = deck.map_or((*largest, "copies"), |deck| (deck, "cards"));
    let message =
        format!("there are {count} cards with their copies, and {holder} holds at most {most}");
    let refusal = Diagnostic::new(Code::Limit, entry.span_of(field), message).about(entry.key());
    Err(vec![refusal.help("lower the number of copies, or choose fewer cards with `--only`")])
}
