//! An entry's `allow` table.

use cardc_syntax::diagnostic::{Code, Diagnostic, Span};
use cardc_syntax::source::{Node, Source};

use super::Ids;
use crate::declare::Levels;

/// Leave for one entry to fail one check.
#[derive(Debug, Clone, Hash)]
pub struct Waiver {
    pub code: Code,
    /// The code, where it is written.
    pub span: Span,
    pub why: String,
    /// The other entries of the group that it covers, as `kind.id`.
    pub with: Vec<String>,
}

pub fn read(
    allow: Option<Node>,
    kind: &str,
    levels: &Levels,
    source: &Source,
    ids: &Ids,
    diagnostics: &mut Vec<Diagnostic>,
) -> Vec<Waiver> {
    let Some(allow) = allow else { return Vec::new() };
    let mut waivers = Vec::new();
    for (code, node) in levels.coded(&allow, source, diagnostics) {
        let mut with = Vec::new();
        for item in node.get("with").map_or(&[][..], Node::items) {
            let Some(other) = item.text() else { continue };
            diagnostics.extend(ids.check(Some(kind), other, item.span).err().map(|fault| *fault));
            with.push(if other.contains('.') {
                other.to_owned()
            } else {
                format!("{kind}.{other}")
            });
        }
        let why = node.nearest(&["why"]).text().unwrap_or_default().to_owned();
        waivers.push(Waiver { code, span: node.key, why, with });
    }
    waivers
}
