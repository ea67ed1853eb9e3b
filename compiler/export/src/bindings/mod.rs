//! Writes a game's own types and a loader in an engine's language, from its pack.
//!
//! [`outline`] lists the types that the game needs and [`program`] those of programs, [`names`]
//! finds each an identifier, [`spelling`] writes what differs by language, and
//! `templates/bindings/` lays it all out.

mod names;
mod outline;
mod program;
mod spelling;

use cardc_pack::Pack;
use cardc_syntax::source::shipped;
use minijinja::syntax::SyntaxConfig;
use minijinja::value::Serde;
use minijinja::{AutoEscape, Environment, UndefinedBehavior, Value, context};

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Language {
    /// A module that needs the crates cardc-pack and serde
    #[value(alias = "rs")]
    Rust,
    /// A module with no dependencies, for Node and browsers
    #[value(alias = "ts")]
    Typescript,
    /// Two scripts for Godot 4
    #[value(alias = "gd")]
    Gdscript,
    /// One file with no dependencies, for Unity and for Godot's C#
    #[value(alias = "cs")]
    Csharp,
}

impl Language {
    pub fn extension(self) -> &'static str {
        match self {
            Self::Rust => "rs",
            Self::Typescript => "ts",
            Self::Gdscript => "gd",
            Self::Csharp => "cs",
        }
    }
}

/// Each file's name, which starts with `stem`, and its text.
pub fn generate(
    pack: &Pack,
    language: Language,
    stem: &str,
) -> Result<Vec<(String, String)>, minijinja::Error> {
    let extension = language.extension();
    let decoder = shipped::text(&format!("bindings/decoder.{extension}")).map(with_line_feeds);
    let outline = Value::from(Serde(outline::of(pack, language)));
    let program = Value::from(Serde(program::definitions(language)));
    let text = environment(language)?
        .get_template(&format!("game.{extension}.j2"))?
        .render(context! { outline, program, stem, decoder => decoder.clone() })?;
    let mut files = vec![(format!("{stem}.{extension}"), text)];
    if language == Language::Gdscript {
        files.extend(decoder.map(|decoder| (format!("{stem}_decoder.gd"), decoder)));
    }
    Ok(files)
}

fn environment(language: Language) -> Result<Environment<'static>, minijinja::Error> {
    let mut environment = Environment::new();
    environment.set_undefined_behavior(UndefinedBehavior::Strict);
    environment.set_auto_escape_callback(|_| AutoEscape::None);
    let mut syntax = SyntaxConfig::builder();
    syntax.trim_blocks(true).lstrip_blocks(true).keep_trailing_newline(true);
    environment.set_syntax(syntax.build()?);
    environment
        .set_loader(|name| Ok(shipped::text(&format!("bindings/{name}")).map(with_line_feeds)));
    environment.add_filter("quoted", move |text: &str| spelling::quoted(language, text));
    environment.add_filter("pascal", move |name: &str| {
        names::distinct(language, names::Case::Variant, &[name], &[]).concat()
    });
    environment.add_test("snake_cased", spelling::is_snake_cased);
    environment.add_filter("property", spelling::property);
    environment
        .add_filter("doc", move |text: &str, depth| spelling::comment(language, text, depth));
    Ok(environment)
}

/// A checkout on Windows may have embedded the templates with other line endings.
fn with_line_feeds(text: &str) -> String {
    text.replace("\r\n", "\n")
}
