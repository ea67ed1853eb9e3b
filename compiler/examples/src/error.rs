//! Why an example fails.

use cardc_load::Unplayable;
use cardc_syntax::diagnostic::Span;

#[derive(Debug, Clone)]
pub struct ExampleError {
    /// In the example.
    pub span: Span,
    pub message: String,
    pub help: String,
    /// The content that cannot be played, if that is the cause.
    pub cause: Option<Box<Unplayable>>,
}

impl ExampleError {
    pub fn new(span: Span, message: impl Into<String>, help: impl Into<String>) -> Self {
        Self { span, message: message.into(), help: help.into(), cause: None }
    }

    pub fn unplayable(span: Span, cause: Unplayable) -> Self {
        Self {
            span,
            message: cause.to_string(),
            help: cause.help.clone(),
            cause: Some(Box::new(cause)),
        }
    }
}
