//! What an import did, or would do, in words.

use cardc_sheets::{HISTORY, Import, KindImport, Layout, Presence, RowChange};
use cardc_syntax::diagnostic::wording;
use indexmap::IndexSet;

use super::Args;
use crate::command::init::argument;

pub fn of(import: &Import, args: &Args) -> String {
    let count =
        |kind: &KindImport| wording::count(kind.changes.len(), &kind.kind.replace('_', " "));
    let entries = wording::list(import.kinds.iter().map(count), "and");
    let notes = import.notes.iter().map(|note| format!("note: {note}"));
    let paragraphs = [
        std::iter::once(format!("read {entries} from {}", args.file.display()))
            .chain(import.kinds.iter().flat_map(|kind| columns(kind, import.kinds.len() > 1)))
            .collect(),
        notes.chain(import.layout.iter().flat_map(layout)).collect(),
        if import.layout.is_some() { Vec::new() } else { changes(import) },
        vec![files(import, args)],
        next_steps(import, args),
    ];
    let paragraphs = paragraphs.iter().filter(|lines| !lines.is_empty());
    paragraphs.map(|lines| lines.join("\n")).collect::<Vec<_>>().join("\n\n")
}

fn columns(import: &KindImport, has_title: bool) -> impl Iterator<Item = String> {
    let width = import.columns.iter().map(|(heading, _)| heading.chars().count()).max();
    let width = width.unwrap_or(0).min(24);
    let title = (has_title && !import.columns.is_empty())
        .then(|| format!("{}, as `{}`:", wording::list(&import.sheets, "and"), import.kind));
    let line =
        move |(heading, outcome): &(String, String)| format!("  {heading:width$}  → {outcome}");
    title.into_iter().chain(import.columns.iter().map(line))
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
    let with = |test: fn(&RowChange) -> bool| -> Vec<(String, &RowChange)> {
        let all = import.kinds.iter().flat_map(|of| of.changes.iter().map(move |c| (&of.kind, c)));
        all.filter(|(_, c)| test(c)).map(|(kind, c)| (format!("{kind}.{}", c.id), c)).collect()
    };
    let keys =
        |changes: Vec<(String, &RowChange)>| changes.into_iter().map(|(key, _)| key).collect();
    let changed = with(|change| change.presence == Presence::Existing && change.writes());
    let added: Vec<String> = keys(with(|change| change.presence == Presence::New));
    let totals = format!(
        "{} changed, {} added, {} unchanged",
        changed.len(),
        added.len(),
        with(|change| !change.writes()).len()
    );
    let mut lines = Vec::new();
    for (key, change) in changed {
        lines.push(format!("changed {key}"));
        lines.extend(change.edits.iter().map(|edit| format!("  {edit}")));
    }
    let kept = with(|change| !change.kept.is_empty()).into_iter();
    let kept = kept.map(|(key, change)| format!("{key} ({})", wording::list(&change.kept, "and")));
    let absent =
        import.kinds.iter().flat_map(|of| of.absent.iter().map(|id| format!("{}.{id}", of.kind)));
    let deleted = keys(with(|change| change.presence == Presence::Deleted));
    for (what, keys) in [
        ("added", added),
        ("kept, as changed in the game:", kept.collect()),
        ("left out, as deleted from the game:", deleted),
        ("kept, though not in the sheet:", absent.collect()),
    ] {
        lines.extend((!keys.is_empty()).then(|| format!("{what} {}", wording::list(keys, "and"))));
    }
    lines.push(totals);
    lines
}

fn files(import: &Import, args: &Args) -> String {
    // Icons and pictures are many, and are named by their folders.
    let shown = |path: &String| match path.split_once('/').filter(|_| !path.ends_with(".toml")) {
        Some((folder, _)) => args.into.join(folder).join("").display().to_string(),
        None => args.into.join(path).display().to_string(),
    };
    let paths = import.replaced.keys().chain(import.created.keys()).filter(|path| *path != HISTORY);
    let paths = wording::list(paths.map(shown).collect::<IndexSet<String>>(), "and");
    let mut changes = import.kinds.iter().flat_map(|kind| &kind.changes);
    let differs = changes.any(|c| !c.kept.is_empty() || c.presence == Presence::Deleted);
    match args.dry_run {
        _ if paths.is_empty() && differs => {
            "nothing to write: the sheet has no new edits (--overwrite would undo the game's)"
                .into()
        }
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
            lines.push(format!("{coverage}; `cardc phrases {game}` lists the terms to define."))
        }
    }
    lines
}
