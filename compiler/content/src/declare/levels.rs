//! The `[checks]` table.

use std::collections::BTreeMap;

use cardc_syntax::diagnostic::{Code, Diagnostic, Level, wording};
use cardc_syntax::source::{Node, Source, Written};

/// The checks that a game can name, and the levels that it sets in place of the defaults.
#[derive(Debug, Clone, Default)]
pub struct Levels {
    built_in: Vec<Code>,
    set: BTreeMap<Code, Level>,
}

impl Levels {
    pub fn read(
        checks: &Node,
        built_in: &[Code],
        source: &Source,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Self {
        let defaults = Self { built_in: built_in.to_vec(), set: BTreeMap::new() };
        let coded = defaults.coded(checks, source, diagnostics).into_iter();
        let set = coded.filter_map(|(code, node)| Some((code, Written::read(node)?.value)));
        Self { set: set.collect(), ..defaults }
    }

    pub fn of(&self, code: &Code) -> Level {
        self.set.get(code).copied().unwrap_or_else(|| code.default_level())
    }

    /// The codes that the game was compiled with.
    pub fn built_in(&self) -> &[Code] {
        &self.built_in
    }

    /// Reads a table whose keys are the codes of checks that can be lowered: `[checks]` or `allow`.
    pub fn coded<'a>(
        &self,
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
            let code = match name.strip_prefix("rule.") {
                Some(id) => rules().find(|rule| matches!(rule, Code::Rule(own) if own == id)),
                None => Code::find(&self.built_in, &name),
            };
            match code {
                Some(code) if code.is_fixed() => {
                    let help = "content with such an error cannot be compiled: remove this line, and mend the error";
                    let message = format!("`{code}` is always an error");
                    diagnostics.push(Diagnostic::new(Code::Schema, node.key, message).help(help));
                }
                Some(code) => found.push((code, node)),
                None => {
                    let adjustable = self.built_in.iter().filter(|code| !code.is_fixed()).cloned();
                    let names: Vec<String> =
                        adjustable.chain(rules()).map(|code| code.to_string()).collect();
                    diagnostics.push(
                        Diagnostic::new(
                            Code::Schema,
                            node.key,
                            format!("there is no check `{name}`"),
                        )
                        .help(wording::suggest(
                            &name,
                            names.iter().map(String::as_str),
                            "use",
                        )),
                    );
                }
            }
        }
        found
    }
}
