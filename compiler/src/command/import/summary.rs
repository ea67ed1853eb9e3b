//! What an import did, or would do, in words.

use cardc_sheets::{Change, Import, Layout};
use cardc_syntax::diagnostic::wording;
use indexmap::IndexSet;

use super::Args;
use crate::command::init::argument;

pub fn of(import: &Import, notes: &[String], args: &Args) -> String {
    let entries = wording::count(import.changes.len(), &import.kind.replace('_', " "));
    let notes = notes.iter().map(|note| format!("note: {note}"));
    let paragraphs = [
        std::iter::once(format!("read {entries} from {}", args.file.display()))
            .chain(columns(import))
            .collect(),
        notes.chain(import.layout.iter().flat_map(layout)).collect(),
        if import.layout.is_some() { Vec::new() } else { changes(import) },
        vec![files(import, args)],
        next_steps(import, args),
    ];
    let paragraphs = paragraphs.iter().filter(|lines| !lines.is_empty());
    paragraphs.map(|lines| lines.join("\n")).collect::<Vec<_>>().join("\n\n")
}

fn columns(import: &Import) -> impl Iterator<Item = String> {
    let width = import.columns.iter().map(|(heading, _)| heading.chars().count()).max();
    let width = width.unwrap_or(0).min(24);
    import.columns.iter().map(move |(heading, outcome)| format!("  {heading:width$}  → {outcome}"))
}

fn layout(layout: &Layout) -> Vec<String> {
    let size = match layout.is_usual() {
        true => "poker cards hold these texts".to_owned(),
        false => {
            format!("the longest texts do not fit a poker card, so the size is {}", layout.size)
        }
    };
    let size = format!("layout: {size} ([game.look] in game.toml)");
    let overflowing = format!(
        "layout: no size has room for all of {}, which is marked on the card",
        wording::list(&layout.overflowing, "and")
    );
    let glyphs = "fonts: the shipped fonts lack some of these characters, which print as marked \
                  boxes; copy a font that has them into the game, and list it in game.toml: \
                  [game] fonts = [\"NAME.ttf\"]";
    let lines = [
        (!layout.is_usual() || layout.overflowing.is_empty(), size),
        (!layout.overflowing.is_empty(), overflowing),
        (layout.lacks_glyphs, glyphs.to_owned()),
    ];
    lines.into_iter().filter_map(|(applies, line)| applies.then_some(line)).collect()
}

/// Every value that is replaced is shown, so that none is lost unseen.
fn changes(import: &Import) -> Vec<String> {
    let key = |id: &String| format!("{}.{id}", import.kind);
    let (added, known): (Vec<&Change>, Vec<&Change>) =
        import.changes.iter().partition(|c| c.is_new);
    let (same, changed): (Vec<&Change>, Vec<&Change>) =
        known.iter().partition(|c| c.edits.is_empty());
    let mut lines = Vec::new();
    for change in &changed {
        lines.push(format!("changed {}", key(&change.id)));
        lines.extend(change.edits.iter().map(|edit| format!("  {edit}")));
    }
    if !added.is_empty() {
        lines.push(format!("added {}", wording::list(added.iter().map(|c| key(&c.id)), "and")));
    }
    if !import.absent.is_empty() {
        let absent = wording::list(import.absent.iter().map(key), "and");
        lines.push(format!("kept, though not in the sheet: {absent}"));
    }
    lines.push(format!(
        "{} changed, {} added, {} unchanged",
        changed.len(),
        added.len(),
        same.len()
    ));
    lines
}

fn files(import: &Import, args: &Args) -> String {
    // Icons and pictures are many, and are named by their folders.
    let shown = |path: &String| match path.split_once('/').filter(|_| !path.ends_with(".toml")) {
        Some((folder, _)) => args.into.join(folder).join("").display().to_string(),
        None => args.into.join(path).display().to_string(),
    };
    let paths: IndexSet<String> =
        import.replaced.keys().chain(import.created.keys()).map(shown).collect();
    let paths = wording::list(paths, "and");
    match args.dry_run {
        _ if paths.is_empty() => {
            "nothing to write: the game already says what the sheet does".into()
        }
        true => format!("would write {paths}; this was a dry run"),
        false => format!("wrote {paths}"),
    }
}

fn next_steps(import: &Import, args: &Args) -> Vec<String> {
    let (game, coverage) = (argument(&args.into), import.coverage);
    let mut lines = Vec::new();
    if import.layout.is_some() && !args.dry_run {
        lines.push(format!(
            "`cardc build {game}` checks the game, and writes its pack, images and PDFs."
        ));
    }
    match coverage.is_whole() {
        _ if coverage.sentences == 0 => {}
        true => lines.push(format!("{coverage}.")),
        false => {
            lines.push(format!("{coverage}; `cardc phrases {game}` suggests phrases for the rest."))
        }
    }
    lines
}
