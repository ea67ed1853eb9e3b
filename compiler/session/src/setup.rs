//! Writes the files that set a game up: a new game's own, its schema, and a copy of a template.

use std::path::{Path, PathBuf};
use std::{fs, io};

use cardc_layout::shipped_files;
use cardc_model::Game;
use cardc_sheets::GameTitle;
use cardc_syntax::source::{self, MANIFEST, shipped};
use toml_edit::DocumentMut;

use crate::Error;
use crate::findings::CheckOptions;
use crate::output::{json_has, not_ours};
use crate::save::Batch;
use crate::session::Session;

const SCHEMA: &str = "game.schema.json";
/// The names that taplo looks for, in its order.
const SETTINGS: [&str; 2] = [".taplo.toml", "taplo.toml"];

/// Makes a small game to start from, and returns the names of its files.
pub fn new_game(folder: &Path) -> Result<Vec<String>, Error> {
    let mut batch = Batch::default();
    let mut files = Vec::new();
    for name in shipped::names("starter", ".toml") {
        let file = format!("{name}.toml");
        let text =
            shipped::text(&format!("starter/{file}")).unwrap_or_default().replace("\r\n", "\n");
        let text = if file == MANIFEST { title(folder).replacing(&text) } else { text };
        batch.create(&folder.join(&file), text.as_bytes(), "choose another folder")?;
        files.push(file);
    }
    batch.commit()?;
    let session = Session::in_folder(folder.to_owned());
    if let Some(compiled) = session.check(CheckOptions::WITHOUT_LAYOUT)?.compiled {
        write_schema(folder, &compiled.game)?;
    }
    Ok(files)
}

/// What a new game in this folder is called.
pub(crate) fn title(folder: &Path) -> GameTitle {
    let whole = dunce::canonicalize(folder).unwrap_or_else(|_| folder.to_path_buf());
    GameTitle::of_folder(&whole.file_name().unwrap_or_default().to_string_lossy())
}

/// Copies a shipped template to `folder`, which must be new.
pub fn copy_template(template: &str, folder: &Path) -> Result<(), Error> {
    if folder.symlink_metadata().is_ok() {
        return Err(Error::Request(format!(
            "{} already exists, and is left as it is; `--as NAME` makes another copy",
            folder.display()
        )));
    }
    let copy = || {
        let mut batch = Batch::default();
        for (file, text) in shipped_files(template) {
            batch.create(&folder.join(file), text.as_bytes(), "run this again")?;
        }
        batch.commit()
    };
    // The folder is empty again after an error, and would block the next attempt.
    copy().inspect_err(|_| drop(fs::remove_dir(folder)))
}

/// Writes the schema into a game's folder, sees that taplo's settings name it, and returns both.
pub fn write_schema(folder: &Path, game: &Game) -> Result<[PathBuf; 2], Error> {
    let mut batch = Batch::default();
    let paths = stage_schema(folder, game, &mut batch)?;
    batch.commit().map(|()| paths)
}

pub(crate) fn stage_schema(
    folder: &Path,
    game: &Game,
    batch: &mut Batch,
) -> Result<[PathBuf; 2], Error> {
    let settings = SETTINGS.map(|name| folder.join(name)).into_iter().find(|path| path.exists());
    let settings = settings.unwrap_or_else(|| folder.join(SETTINGS[0]));
    let old = match fs::read_to_string(&settings) {
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => String::new(),
        old => old.map_err(|cause| Error::io("read", &settings, &cause))?,
    };
    let new = with_rule(&old, game).ok_or_else(|| {
        Error::Request(format!(
            "cannot add to {}, which is not TOML with `[[rule]]` tables: mend or remove it",
            settings.display()
        ))
    })?;
    let path = folder.join(SCHEMA);
    let is_ours = |old: &[u8]| {
        old.is_empty()
            || json_has(old, &["/properties/game", "/properties/checks", "/definitions/Waiver"])
    };
    if fs::read(&path).is_ok_and(|old| !is_ours(&old)) {
        return Err(not_ours(&path, "delete it"));
    }
    batch.write(&path, format!("{:#}\n", game.schema).as_bytes())?;
    if new != old {
        batch.write(&settings, new.as_bytes())?;
    }
    Ok([path, settings])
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
