//! `cardc schema`: the game's JSON Schema, and the setting that points editors at it.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use cardc_model::Game;
use cardc_syntax::source;
use toml_edit::DocumentMut;

use super::compile::Run;
use super::verdict::Scope;
use super::{Failure, terminal};

const SCHEMA: &str = "game.schema.json";
/// The names that taplo looks for, in its order.
const SETTINGS: [&str; 2] = [".taplo.toml", "taplo.toml"];

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The game's folder, or any file in it [default: the game that holds this folder]
    game: Option<PathBuf>,
}

/// Errors in entries do not stop it: an editor is where they get mended.
pub fn run(args: &Args) -> Result<(), Failure> {
    let run = Run::of_path(args.game.as_deref(), Scope { skip_layout: true, ..Scope::default() })?;
    let Some(built) =
        run.built.as_ref().filter(|built| built.game.kinds.values().all(|kind| !kind.broken))
    else {
        run.print()?;
        return Err(Failure::Reported);
    };
    let [schema, settings] =
        write(&run.folder, &built.game)?.map(|path| path.display().to_string());
    terminal::print(&terminal::harmless(&format!(
        "wrote {schema}; {settings} points editors at it"
    )))
}

/// Writes the schema into a game's folder, sees that taplo's settings name it, and returns both.
pub fn write(folder: &Path, game: &Game) -> Result<[PathBuf; 2], Failure> {
    let settings = SETTINGS.map(|name| folder.join(name)).into_iter().find(|path| path.exists());
    let settings = settings.unwrap_or_else(|| folder.join(SETTINGS[0]));
    let old = match fs::read_to_string(&settings) {
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => String::new(),
        old => old.map_err(|cause| Failure::io("read", &settings, &cause))?,
    };
    let new = with_rule(&old, game).ok_or_else(|| {
        Failure::Trouble(format!(
            "cannot add to {}, which is not TOML with `[[rule]]` tables: mend or remove it",
            settings.display()
        ))
    })?;
    replace(&folder.join(SCHEMA), &format!("{:#}\n", game.schema))?;
    if new != old {
        replace(&settings, &new)?;
    }
    Ok([folder.join(SCHEMA), settings])
}

/// taplo's settings with one more rule, unless one names the schema already.
fn with_rule(settings: &str, game: &Game) -> Option<String> {
    let document: DocumentMut = settings.parse().ok()?;
    let mut rules =
        document.get("rule").and_then(|rules| rules.as_array_of_tables()).into_iter().flatten();
    if rules.any(|rule| {
        rule.get("schema")
            .and_then(|schema| schema.get("path")?.as_str())
            .is_some_and(|path| path.ends_with(SCHEMA))
    }) {
        return Some(settings.to_owned());
    }
    let exclude: toml_edit::Array =
        source::not_content(&game.settings.exclude).into_iter().collect();
    let gap = if settings.is_empty() { "" } else { "\n" };
    let new = format!(
        "{settings}{gap}# Completes and checks the game's files. After changing a kind, run `cardc schema` again.\n\
         [[rule]]\ninclude = [\"**/*.toml\"]\nexclude = {exclude}\nschema.path = \"{SCHEMA}\"\n"
    );
    new.parse::<DocumentMut>().is_ok().then_some(new)
}

/// Writes a file whole or not at all.
fn replace(path: &Path, text: &str) -> Result<(), Failure> {
    let staged = path.with_file_name(format!(".cardc-{}.new", std::process::id()));
    fs::write(&staged, text).and_then(|()| fs::rename(&staged, path)).map_err(|cause| {
        // The first failure is the one to report.
        let _ = fs::remove_file(&staged);
        Failure::io("write", path, &cause)
    })
}
