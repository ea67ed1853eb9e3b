//! Which of the files below a game's folder belong to the game.

use globset::{GlobBuilder, GlobSet, GlobSetBuilder};

use super::{Files, MANIFEST, Node, ReadError, below, join};
use crate::diagnostic::{Code, Diagnostic};

/// Settings files of other tools, which often share a repository with a game.
const OTHER_TOOLS: &str = "Cargo Cross REUSE _typos book bunfig cliff clippy deny fly hugo lefthook \
    mise netlify pixi poetry prek pyproject release ruff rust-toolchain rustfmt selene stylua \
    taplo tombi typos uv wrangler";

/// The files of the game in the folder `root`, from that folder.
pub fn paths(
    files: &dyn Files,
    root: &str,
    settings: &Node,
    diagnostics: &mut Vec<Diagnostic>,
) -> Result<Vec<String>, ReadError> {
    let excluded = excluded(settings, diagnostics);
    let within = |path: &str| below(path, root).unwrap_or(path).to_owned();
    // A base may be kept inside the game that is built on it.
    let bases = settings.get("base").map_or(&[][..], Node::items).iter().filter_map(Node::text);
    let bases: Vec<_> = bases.map(|base| join("", base)).collect();
    let enter = |folder: &str| {
        let folder = &*within(folder);
        let is_output = matches!(folder, "out" | "target") || folder.ends_with("node_modules");
        !is_output && !excluded.is_match(folder) && bases.iter().all(|base| base != folder)
    };
    let listed = files
        .list(root, &enter)
        .map(|paths| paths.iter().map(|path| within(path)).collect::<Vec<_>>());
    let mut paths =
        listed.map_err(|cause| ReadError { path: "the game's folder".into(), cause })?;
    paths.retain(|path| !excluded.is_match(path));
    Ok(paths)
}

/// Whether a file holds entries. The manifest does too, but is read before the rest.
pub fn is_content(path: &str) -> bool {
    let name = path.rsplit('/').next().unwrap_or(path);
    name.rsplit_once('.').is_some_and(|(stem, ending)| {
        ending.eq_ignore_ascii_case("toml")
            && path != MANIFEST
            && !path.starts_with("templates/")
            && !OTHER_TOOLS.split_whitespace().any(|tool| tool == stem)
    })
}

fn excluded(settings: &Node, diagnostics: &mut Vec<Diagnostic>) -> GlobSet {
    let mut globs = GlobSetBuilder::new();
    for item in settings.get("exclude").map_or(&[][..], Node::items) {
        let Some(pattern) = item.text().map(anchored) else { continue };
        match GlobBuilder::new(&pattern).literal_separator(true).build() {
            Ok(glob) => drop(globs.add(glob)),
            Err(error) => diagnostics.push(
                Diagnostic::new(
                    Code::Schema,
                    item.span,
                    format!("this is not a glob: {}", error.kind()),
                )
                .help(
                    "write a path, with `*` for any name and `**` for any folders: \"drafts/**\"",
                ),
            ),
        }
    }
    globs.build().unwrap_or_default()
}

/// `[game] exclude` reads as `.gitignore` does: a glob with no `/` inside matches at any depth.
fn anchored(typed: &str) -> String {
    match typed.trim_end_matches('/') {
        path if path.contains('/') => {
            path.trim_start_matches("./").trim_start_matches('/').to_owned()
        }
        name => format!("**/{name}"),
    }
}

/// Globs for the TOML files that are not content, for another tool to pass over them too.
pub fn not_content(exclude: &[String]) -> Vec<String> {
    let tools =
        format!("**/{{{}}}.toml", OTHER_TOOLS.split_whitespace().collect::<Vec<_>>().join(","));
    let always =
        [".*.toml", "{out,target,templates}/**", "**/node_modules/**", &tools].map(String::from);
    let own =
        exclude.iter().map(|typed| anchored(typed)).flat_map(|glob| [format!("{glob}/**"), glob]);
    always.into_iter().chain(own).collect()
}
