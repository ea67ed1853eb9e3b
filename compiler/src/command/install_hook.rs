//! `cardc install-hook`: a pre-commit hook that validates what is staged.

use std::fs;
use std::io::{self, Write};
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use cardc_session::{Repository, game_folder};

use super::{Failure, terminal};

/// Tells cardc's hook from someone else's.
const SIGNATURE: &str = "# Written by `cardc install-hook`.";

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The game's folder, or any file in it [default: the game that holds this folder]
    game: Option<PathBuf>,
    /// Let the hook refuse a commit for warnings too
    #[arg(long)]
    deny_warnings: bool,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let folder = game_folder(args.game.as_deref())?;
    let repository = Repository::holding(&folder)?;
    let game = quoted(format!("./{}", repository.name_of(&folder)?).trim_end_matches('/'));
    let flags = if args.deny_warnings { " --deny-warnings" } else { "" };
    // git knows of `core.hooksPath` and of linked work trees.
    let hook = repository.root.join(
        repository.ask(&["rev-parse", "--git-path", "hooks/pre-commit"])?.trim_end_matches('\n'),
    );
    let line = format!("check {game}{flags}\n");

    let old = fs::read(&hook).map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    let (written, done) = match old {
        Ok(old) if old.contains(SIGNATURE) && old.contains(&line) => (Ok(()), "already checks"),
        Ok(old) if old.contains(SIGNATURE) => {
            let others = old.lines().filter(|line| !line.starts_with(&format!("check {game}")));
            (
                fs::write(
                    &hook,
                    others.flat_map(|other| [other, "\n"]).collect::<String>() + &line,
                ),
                "now checks",
            )
        }
        Err(_) if fs::symlink_metadata(&hook).is_err() => {
            (create(&hook, &(script() + &line)), "now checks")
        }
        _ => {
            return Err(Failure::Trouble(format!(
                "{} is another tool's hook, and is left as it is. To check the game too, add this line to it:\n  \
                 cardc validate --staged {game}{flags} || exit",
                hook.display()
            )));
        }
    };
    written.map_err(|cause| Failure::io("write", &hook, &cause))?;
    terminal::print(&terminal::harmless(&format!(
        "{} {done} {} before each commit",
        hook.display(),
        folder.display()
    )))
}

/// A git client's PATH often lacks cardc, so the hook knows where this one is.
fn script() -> String {
    let cardc = std::env::current_exe().map_or_else(
        |_| "cardc".into(),
        |path| quoted(&path.to_string_lossy().replace(MAIN_SEPARATOR, "/")),
    );
    format!(
        r#"#!/bin/sh
{SIGNATURE} `git commit --no-verify` skips it.
cardc={cardc}
[ -x "$cardc" ] || cardc=cardc

check() {{
    # A branch without the game has nothing to check.
    git cat-file -e ":$1/game.toml" 2>/dev/null || return 0
    "$cardc" validate --staged "$@" || exit
}}

"#
    )
}

fn quoted(text: &str) -> String {
    format!("'{}'", text.replace('\'', r"'\''"))
}

fn create(hook: &Path, script: &str) -> io::Result<()> {
    hook.parent().map(fs::create_dir_all).transpose()?;
    let mut options = fs::OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o755);
    options.write(true).create_new(true).open(hook)?.write_all(script.as_bytes())
}
