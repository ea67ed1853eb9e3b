//! `cardc diff`.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use cardc_export::diff::{self, notes};
use cardc_pack::Pack;
use cardc_syntax::source::{Files, MANIFEST};

use super::compile::Run;
use super::git::{Repository, Snapshot};
use super::verdict::Scope;
use super::{Failure, disk, dump, pack, staged, terminal};

const SCOPE: Scope = Scope { no_waivers: false, skip_layout: true };

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A pack, its JSON twin, a game's folder, or a git revision (REV or REV:FOLDER)
    old: PathBuf,
    /// The same, for the later version [default: the game that holds this folder]
    new: Option<PathBuf>,
    /// Exit with 1 if a change would break an engine or a save
    #[arg(long)]
    check: bool,
    /// How to write the notes
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// The game that a revision is of [default: the other side, or the game that holds this folder]
    #[arg(long)]
    game: Option<PathBuf>,
}

#[derive(Debug, Clone, Copy, Default, clap::ValueEnum)]
enum Format {
    #[default]
    #[value(alias = "human")]
    Text,
    #[value(alias = "md")]
    Markdown,
    Json,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let sides = [
        args.old.as_path(),
        args.new.as_deref().or(args.game.as_deref()).unwrap_or(Path::new(".")),
    ];
    let game = args.game.as_deref().or(sides.into_iter().find(|side| is_game(side)));
    let (old, new) = (open(sides[0], game)?, open(sides[1], game)?);
    let diff = diff::between(&old, &new);
    match args.format {
        Format::Text => terminal::print(&terminal::harmless(&notes::text(&diff)))?,
        Format::Markdown => terminal::print(&terminal::harmless(&notes::markdown(&diff)))?,
        Format::Json => dump::print_json(&notes::json(&diff))?,
    }
    if args.check && diff.breaking() > 0 { Err(Failure::Reported) } else { Ok(()) }
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

fn is_game(side: &Path) -> bool {
    side.is_dir() || (side.is_file() && has_extension(side, "toml"))
}

fn open(side: &Path, game: Option<&Path>) -> Result<Pack, Failure> {
    if is_game(side) {
        return compiled(Run::of_path(Some(side), SCOPE)?, side);
    }
    let bytes = if has_extension(side, "json") {
        twin(side)?
    } else if side.exists() || has_extension(side, "cpak") {
        dump::read(side)?
    } else {
        return compiled(revision(&side.to_string_lossy(), game)?, side);
    };
    Pack::from_bytes(&bytes).map_err(|error| dump::refusal(side, &error))
}

fn twin(path: &Path) -> Result<Vec<u8>, Failure> {
    let text = fs::read(path).map_err(|cause| Failure::io("read", path, &cause))?;
    let payload: serde_json::Value = serde_json::from_slice(&text).map_err(|cause| {
        Failure::Trouble(format!("{} is not a pack's JSON twin: {cause}", path.display()))
    })?;
    cardc_pack::encode(&payload).map_err(|error| dump::refusal(path, &error))
}

/// `REVISION`, or `REVISION:FOLDER` with the folder named as git takes it: from the root of the
/// repository, unless it starts with a dot.
fn revision(name: &str, game: Option<&Path>) -> Result<Run, Failure> {
    // A colon in braces is part of a time, as in `main@{10:30}`.
    let (revision, inside) = match name.split_once(':').filter(|(_, rest)| !rest.contains('}')) {
        Some((revision, inside)) => (revision, Some(inside)),
        None => (name, None),
    };
    let is_known = |repository: &Repository| {
        let tree = format!("{revision}^{{tree}}");
        repository.ask(&["rev-parse", "--verify", "--end-of-options", &tree]).is_ok()
    };
    let repository = Repository::holding(game.unwrap_or(Path::new("."))).ok().filter(is_known);
    let repository = repository.ok_or_else(|| {
        Failure::Trouble(format!("there is no file, folder or git revision called {name}"))
    })?;
    let folder = match (inside, game) {
        (Some(inside), _) if inside.starts_with('.') => PathBuf::from(inside),
        (Some(inside), _) => repository.root.join(inside),
        (None, Some(game)) if game.exists() => disk::game_folder(Some(game))?,
        (None, Some(game)) => game.to_path_buf(),
        (None, None) => only_game()?,
    };
    let snapshot = Snapshot::at(&folder, revision)?;
    if snapshot.read(MANIFEST, 0).is_err_and(|cause| cause.kind() == io::ErrorKind::NotFound) {
        return Err(Failure::Trouble(format!(
            "at {revision} there is no {MANIFEST} in {}; if the game has moved, write \
             {revision}:OLD/FOLDER",
            folder.display()
        )));
    }
    Run::new(Arc::new(snapshot), folder, SCOPE)
}

/// The game that holds the current folder, or else the only one below it.
fn only_game() -> Result<PathBuf, Failure> {
    disk::game_folder(None).or_else(|_| match staged::game_folders(&[]).as_deref() {
        Ok([only]) => Ok(only.clone()),
        _ => Err(Failure::trouble("say which game the revision is of, with --game FOLDER")),
    })
}

/// A version that only fails checks can still be compared: it may be older than they are.
fn compiled(mut run: Run, side: &Path) -> Result<Pack, Failure> {
    run.verdict.findings.retain(|finding| finding.diagnostic.code.is_fixed());
    if let Some(built) = run.built.as_ref().filter(|_| run.verdict.findings.is_empty()) {
        return pack::opened(built);
    }
    run.print()?;
    terminal::complain(&format!("{} does not compile, so it cannot be compared", side.display()));
    Err(Failure::Reported)
}
