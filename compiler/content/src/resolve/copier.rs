//! Copies values into entries, up to a limit: a small file can ask for gigabytes of copies.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use cardc_syntax::diagnostic::{Code, Diagnostic, Span, limits};
use cardc_syntax::source::{Data, Node};

#[derive(Default)]
pub struct Copier {
    copied: AtomicUsize,
    refused: OnceLock<Span>,
}

impl Copier {
    /// `None` once the limit is reached.
    pub fn copy(&self, node: &Node) -> Option<Node> {
        if self.refused.get().is_some() {
            return None;
        }
        if self.copied.fetch_add(bytes(node), Ordering::Relaxed) > limits::COPIED_BYTES {
            self.refused.get_or_init(|| node.key);
            return None;
        }
        Some(node.clone())
    }

    pub fn refusal(self) -> Option<Diagnostic> {
        let help = format!(
            "`extends`, upgrades and defaults may copy {} MB in all: shorten what so many entries share",
            limits::COPIED_BYTES >> 20
        );
        let span = self.refused.into_inner()?;
        Some(Diagnostic::new(Code::Limit, span, "this is copied into too many entries").help(help))
    }
}

fn bytes(node: &Node) -> usize {
    size_of::<Node>()
        + match &node.data {
            Data::Bool(_) | Data::Int(_) | Data::Float(_) => 0,
            Data::Text(text) => text.len(),
            Data::List(items) => items.iter().map(bytes).sum(),
            Data::Table(table) => table.iter().map(|(key, node)| key.len() + bytes(node)).sum(),
        }
}
