//! The `[checks]` table.

use std::collections::BTreeMap;

use cardc_syntax::diagnostic::{Code, Diagnostic, Level, wording};
use cardc_syntax::source::{Node, Source, Written};

/// The levels that a game sets in place of the defaults.
#[derive(Debug, Clone, Default)]
pub struct Levels(BTreeMap<Code, Level>);

impl Levels {
    pub fn read(checks: &Node, source: &Source, diagnostics: &mut Vec<Diagnostic>) -> Self {
        let coded = coded(checks, source, diagnostics).into_iter();
        Self(coded.filter_map(|(code, node)| Some((code, Written::read(node)?.value))).collect())
    }

    pub fn of(&self, code: &Code) -> Level {
        self.0.get(code).copied().unwrap_or_else(|| code.default_level())
    }
}

/// Reads a table whose keys are the codes of checks that can be lowered: `[checks]` or `allow`.
pub fn coded<'a>(
    table: &'a Node,
    source: &Source,
    diagnostics: &mut Vec<Diagnostic>,
) -> Vec<(Code, &'a Node)> {
    // Without quotes, `rule.deck_size` is a table in a table.
    let keys = table.pairs().flat_map(|(key, node)| match key {
        "rule" => node.pairs().map(|(id, node)| (format!("rule.{id}"), node)).collect(),
        _ => vec![(key.to_owned(), node)],
    });
    let rules = || {
        let tables =
            source.documents.iter().chain(&source.damaged).filter_map(|root| root.get("rule"));
        tables.flat_map(Node::pairs).map(|(id, _)| Code::Rule(id.to_owned()))
    };
    let mut found = Vec::new();
    for (name, node) in keys {
        let code = Code::from_name(&name);
        match code.filter(|code| Code::BUILT_IN.contains(code) || rules().any(|rule| rule == *code)) {
            Some(code) if code.is_fixed() => diagnostics.push(
                Diagnostic::new(Code::Schema, node.key, format!("`{code}` is always an error"))
                    .help("content with such an error cannot be compiled: remove this line, and mend the error"),
            ),
            Some(code) => found.push((code, node)),
            None => {
                let adjustable = Code::BUILT_IN.iter().filter(|code| !code.is_fixed()).cloned();
                let names: Vec<String> = adjustable.chain(rules()).map(|code| code.to_string()).collect();
                diagnostics.push(
                    Diagnostic::new(Code::Schema, node.key, format!("there is no check `{name}`"))
                        .help(wording::suggest(&name, names.iter().map(String::as_str), "use")),
                );
            }
        }
    }
    found
}
