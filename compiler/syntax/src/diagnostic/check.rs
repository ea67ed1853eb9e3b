//! What is declared of a check, once: its code, its default level and its page of the manual.

use std::cmp::Ordering;

use schemars::JsonSchema;
use serde::Deserialize;

/// How seriously a game takes a check.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    Allow,
    Warn,
    Error,
}

/// When a check runs. The manual lists checks in this order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    /// The content cannot be compiled, so no level or waiver applies.
    Compile,
    Design,
    Layout,
    /// After waivers have been applied.
    Waivers,
}

/// Two checks with one name are the same check.
#[derive(Debug)]
pub struct Check {
    /// Public: scripts match on it.
    pub name: &'static str,
    /// Until a game sets another.
    pub level: Level,
    pub stage: Stage,
    /// The lines of the declaration's doc comment.
    pub doc: &'static [&'static str],
}

impl Check {
    /// The check's page of the manual, in Markdown.
    pub fn manual(&self) -> String {
        let lines = self.doc.iter().map(|line| line.strip_prefix(' ').unwrap_or(line));
        lines.collect::<Vec<_>>().join("\n")
    }
}

impl PartialEq for Check {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for Check {}

impl PartialOrd for Check {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Check {
    fn cmp(&self, other: &Self) -> Ordering {
        self.name.cmp(other.name)
    }
}
