//! Why some rules cannot be played.

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Problem {
    /// The place of its sentence among the text's effects, from 0.
    pub sentence: usize,
    /// The id of the phrase at fault, or `keyword`, or `text` for free text.
    pub op: String,
    pub why: String,
    pub help: String,
    /// The text of the `opaque` effect that stands for it in the program, if one does.
    pub opaque: Option<String>,
}

impl Problem {
    /// One that does not know its place yet.
    pub(crate) fn new(op: &str, why: impl Into<String>, help: impl Into<String>) -> Box<Self> {
        let (op, why, help) = (op.to_owned(), why.into(), help.into());
        Box::new(Self { sentence: 0, op, why, help, opaque: None })
    }

    pub fn free_text(text: &str) -> Self {
        let why = format!("\"{text}\" is free text");
        let problem =
            Self::new("text", why, "reword it, or add a phrase with a `means` that reads it");
        Self { opaque: Some(text.to_owned()), ..*problem }
    }
}
