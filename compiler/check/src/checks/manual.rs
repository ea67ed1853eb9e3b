//! The manual of the checks. `cardc explain`, SARIF logs and `docs/reference/checks.md` all come from the
//! pages in `manual/`, whose examples run as tests.

use cardc_syntax::diagnostic::{Code, Level};
use include_dir::{Dir, include_dir};

static PAGES: Dir<'static> = include_dir!("$CARGO_MANIFEST_DIR/src/checks/manual");

/// The game that the examples are in.
pub const EXAMPLE_GAME: &str = include_str!("manual/game.toml.txt");

/// A check's page, in Markdown.
pub fn page(code: &Code) -> String {
    let name = if matches!(code, Code::Rule(_)) { "rule".to_owned() } else { code.to_string() };
    let page = PAGES.get_file(format!("{name}.md")).and_then(|file| file.contents_utf8());
    page.unwrap_or_default().replace("\r\n", "\n").trim_end().to_owned()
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
