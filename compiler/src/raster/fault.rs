//! Why a face that was laid out could not be drawn.

use crate::diagnostic::{Code, Diagnostic};
use crate::model::Entry;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    #[error("the picture `{path}` cannot be read: {reason}")]
    Picture { path: String, reason: String },
    #[error("its SVG is not well formed: {reason}")]
    Svg { reason: String, excerpt: Option<String> },
    #[error("the font for \"{text}\" has no outlines to draw")]
    Font { text: String },
    /// An encoder refused what it was given.
    #[error("{0}")]
    Encoding(String),
}

impl Fault {
    /// The fault as a finding about the entry whose face met it.
    pub fn about(&self, entry: &Entry) -> Diagnostic {
        let (code, span, help) = match self {
            Self::Picture { .. } => {
                let help = "export the picture again, as PNG, JPEG or WebP";
                (Code::MissingAsset, entry.span_of("art"), help.to_owned())
            }
            Self::Svg { excerpt, .. } => {
                let near = excerpt.iter().map(|excerpt| format!(", near `{excerpt}`"));
                let help = format!("correct the SVG{}", near.collect::<String>());
                (Code::Template, entry.span, help)
            }
            Self::Font { .. } => {
                let help = "use a font with plain outlines, or an icon, in place of a colour font";
                (Code::MissingGlyph, entry.span, help.to_owned())
            }
            Self::Encoding(_) => (Code::Limit, entry.span, "make the card smaller".to_owned()),
        };
        let message = format!("{} cannot be drawn: {self}", entry.key());
        Diagnostic::new(code, span, message).help(help).about(entry.key())
    }
}
