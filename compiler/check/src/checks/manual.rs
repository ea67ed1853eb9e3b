//! The manual of the checks, from their declarations. `cardc explain`, SARIF logs and the reference
//! page in the docs all come from it.

use cardc_syntax::diagnostic::{Code, Level};

use super::rule::RULE;

/// The game that the examples are in.
pub const EXAMPLE_GAME: &str = r#"[game]
id = "demo"
use = ["battler"]

[kind.card.fields]
cost = { type = "int", min = 0, max = 4, better = "lower", optional = true }

[kind.card.budget]
where = "cost is not none"
expect = "[3, 6, 12, 18, 30][cost]"
over = 0.35
under = 0.5

[status.poison]
cap = 12
"#;

/// A check's page, in Markdown.
pub fn page(code: &Code) -> String {
    let check = if matches!(code, Code::Rule(_)) { Some(&RULE) } else { code.check() };
    check.map(|check| check.manual()).unwrap_or_default()
}

/// What a check finds: the first paragraph of its page.
pub fn summary(code: &Code) -> String {
    page(code).split("\n\n").next().unwrap_or_default().replace('\n', " ")
}

pub fn default_level(code: &Code) -> &'static str {
    match code.default_level() {
        _ if code.is_fixed() => "error, fixed",
        Level::Error => "error",
        Level::Warn => "warn",
        Level::Allow => "allow",
    }
}
