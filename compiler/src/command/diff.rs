//! `cardc diff`.

use std::fs;
use std::path::{Path, PathBuf};

use cardc_export::diff::{self, notes};
use cardc_session::queries::patches::{self, BrokenPatch};
use cardc_session::{CheckOptions, Session, Validation, read_pack};

use super::{Failure, dump, format, terminal};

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
    /// In place of the notes, list the patches of this mod that the later version breaks
    #[arg(long = "mod", value_name = "FOLDER")]
    package: Option<PathBuf>,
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
    let (old, new) = rayon::join(|| read(sides[0], game), || read(sides[1], game));
    let packs = [old?.bytes(sides[0])?, new?.bytes(sides[1])?];
    if let Some(package) = &args.package {
        let [old, new] = [0, 1].map(|at| {
            let text = cardc_export::pack::json::of_pack(&packs[at])
                .map_err(|error| dump::refusal(sides[at], &error))?;
            serde_json::from_slice(&text).map_err(Failure::trouble)
        });
        return print_patches(
            args,
            &patches::broken(&Session::open(Some(package))?, [&old?, &new?])?,
        );
    }
    let [old, new] = diff::open_both(&packs[0], &packs[1]);
    let old = old.map_err(|error| dump::refusal(sides[0], &error))?;
    let new = new.map_err(|error| dump::refusal(sides[1], &error))?;
    let diff = diff::between(&old, &new);
    match args.format {
        Format::Text => terminal::print(&terminal::harmless(&notes::text(&diff)))?,
        Format::Markdown => terminal::print(&terminal::harmless(&notes::markdown(&diff)))?,
        Format::Json => dump::print_json(&notes::json(&diff))?,
    }
    if args.check && diff.breaking() > 0 { Err(Failure::Reported) } else { Ok(()) }
}

fn print_patches(args: &Args, broken: &[BrokenPatch]) -> Result<(), Failure> {
    let line = |it: &BrokenPatch| {
        format!(
            "- {}{} ({}): {}",
            if it.breaking { "BREAKING: " } else { "" },
            it.patch,
            it.place,
            it.why
        )
    };
    match args.format {
        Format::Json => dump::print_json(&serde_json::json!({ "patches": broken }))?,
        _ if broken.is_empty() => terminal::print("No patch is affected.")?,
        Format::Text | Format::Markdown => terminal::print(&terminal::harmless(
            &broken.iter().map(line).collect::<Vec<_>>().join("\n"),
        ))?,
    }
    if args.check && broken.iter().any(|it| it.breaking) { Err(Failure::Reported) } else { Ok(()) }
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

fn is_game(side: &Path) -> bool {
    side.is_dir() || (side.is_file() && has_extension(side, "toml"))
}

/// One side of the comparison. Both are read at once, so nothing is printed until afterwards.
enum Version {
    Pack(Vec<u8>),
    Uncompiled(Box<Validation>),
}

impl Version {
    fn bytes(self, side: &Path) -> Result<Vec<u8>, Failure> {
        match self {
            Self::Pack(bytes) => Ok(bytes),
            Self::Uncompiled(validation) => {
                format::print(&validation.only_compile_errors())?;
                let side = side.display();
                terminal::complain(&format!("{side} does not compile, so it cannot be compared"));
                Err(Failure::Reported)
            }
        }
    }
}

fn read(side: &Path, game: Option<&Path>) -> Result<Version, Failure> {
    if is_game(side) {
        packed(&Session::open(Some(side))?)
    } else if has_extension(side, "json") {
        twin(side).map(Version::Pack)
    } else if side.exists() || has_extension(side, "cpak") {
        Ok(Version::Pack(read_pack(side)?))
    } else {
        packed(&Session::at_revision(&side.to_string_lossy(), game)?)
    }
}

fn twin(path: &Path) -> Result<Vec<u8>, Failure> {
    let text = fs::read(path).map_err(|cause| Failure::io("read", path, &cause))?;
    let payload: serde_json::Value = serde_json::from_slice(&text).map_err(|cause| {
        Failure::Trouble(format!("{} is not a pack's JSON twin: {cause}", path.display()))
    })?;
    cardc_pack::encode(&payload).map_err(|error| dump::refusal(path, &error))
}

/// A version that only fails checks can still be compared: it may be older than they are.
fn packed(session: &Session) -> Result<Version, Failure> {
    let validation = session.check(CheckOptions::WITHOUT_LAYOUT)?;
    Ok(match validation.if_compiles() {
        Some(compiled) => Version::Pack(compiled.pack_bytes()?),
        None => Version::Uncompiled(Box::new(validation)),
    })
}
