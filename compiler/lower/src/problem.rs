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

    /// For an effect at the top of a status or an unplayable card that is no rule. Without an
    /// `op`, it is a sentence that the grammar read.
    pub fn no_moment(op: Option<&str>) -> Self {
        let subject = op.map_or_else(|| "an effect".to_owned(), |op| format!("the op `{op}`"));
        let why = format!("{subject} has no moment at which to happen");
        let help = "say when, as in \"At the start of your turn, ...\"";
        *Self::new(op.unwrap_or("english"), why, help)
    }

    pub fn free_text(text: &str) -> Self {
        let why = format!("\"{text}\" is free text");
        let problem =
            Self::new("text", why, "reword it, or add a phrase with a `means` that reads it");
        Self { opaque: Some(text.to_owned()), ..*problem }
    }
}
