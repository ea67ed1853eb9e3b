//! Writes a diff for people, as text or Markdown, and for scripts, as JSON.

use cardc_syntax::diagnostic::wording;
use serde_json::{Value as Json, json};

use super::{Change, Detail, Diff};

pub fn text(diff: &Diff<'_>) -> String {
    let mut lines = vec![one_line(&title(diff))];
    for group in groups(diff) {
        lines.extend([String::new(), one_line(&group[0].group)]);
        let line = |change: &Change| one_line(&format!("{}: {}", change.name, sentence(change)));
        lines.extend(group.iter().map(|change| format!("  {}", line(change))));
    }
    if diff.breaking() > 0 {
        lines.extend([String::new(), "Breaking".into()]);
    }
    for (subject, detail, cure) in breaks(diff) {
        lines.push(format!("  {}", one_line(&format!("{subject}: {}", detail.message))));
        lines.push(format!("    help: {}", one_line(cure)));
    }
    lines.extend([String::new(), summary(diff)]);
    lines.join("\n")
}

pub fn markdown(diff: &Diff<'_>) -> String {
    let mut lines = vec![format!("# {}", escaped(&title(diff)))];
    for group in groups(diff) {
        lines.extend([String::new(), format!("## {}", escaped(&group[0].group)), String::new()]);
        lines.extend(group.iter().map(|change| {
            format!("- **{}**: {}", escaped(&change.name), escaped(&sentence(change)))
        }));
    }
    if diff.breaking() > 0 {
        lines.extend([String::new(), "## Breaking".into(), String::new()]);
    }
    lines.extend(breaks(diff).map(|(subject, detail, cure)| {
        format!("- {}", escaped(&format!("`{subject}`: {} ({cure})", detail.message)))
    }));
    lines.extend([String::new(), summary(diff)]);
    lines.join("\n")
}

pub fn json(diff: &Diff<'_>) -> Json {
    let detail = |Detail { what, old, new, message, cure }: &Detail| {
        let breaking = cure.is_some();
        json!({
            "what": what, "old": old, "new": new,
            "message": message, "breaking": breaking, "help": cure,
        })
    };
    let changes = diff.changes.iter().map(|change| {
        json!({
            "subject": change.subject,
            "name": change.name,
            "change": change.fate,
            "breaking": change.is_breaking(),
            "message": sentence(change),
            "details": change.details.iter().map(detail).collect::<Json>(),
        })
    });
    let changes: Json = changes.collect();
    json!({ "old": diff.old, "new": diff.new, "breaking": diff.breaking(), "changes": changes })
}

fn title(Diff { old, new, .. }: &Diff<'_>) -> String {
    match old.version == new.version {
        true => format!("{} {}", new.name, new.version),
        false => format!("{} {} to {}", new.name, old.version, new.version),
    }
}

fn groups<'a>(diff: &'a Diff<'_>) -> impl Iterator<Item = &'a [Change]> {
    diff.changes.chunk_by(|a, b| a.group == b.group)
}

fn sentence(change: &Change) -> String {
    change.details.iter().map(|detail| detail.message.as_str()).collect::<Vec<_>>().join("; ")
}

fn breaks<'a>(diff: &'a Diff<'_>) -> impl Iterator<Item = (&'a str, &'a Detail, &'a str)> {
    diff.changes.iter().flat_map(|change| {
        let details = change.details.iter();
        details
            .filter_map(|detail| Some((change.subject.as_str(), detail, detail.cure.as_deref()?)))
    })
}

fn summary(diff: &Diff<'_>) -> String {
    let changes = match (diff.changes.len(), diff.breaking()) {
        (0, _) => return "No changes.".into(),
        (all, 0) => format!("{}, none breaking.", wording::count(all, "change")),
        (all, breaking) => format!("{}, {breaking} breaking.", wording::count(all, "change")),
    };
    let is_same_play = diff.old.rules_hash == diff.new.rules_hash;
    format!("{changes} The rules hash {}.", if is_same_play { "is the same" } else { "changed" })
}

fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Content is never markup. What is in backticks stays code, in which nothing is.
fn escaped(text: &str) -> String {
    let text = one_line(text);
    let mut shown = String::new();
    let mut rest = text.chars();
    while let Some(c) = rest.next() {
        let code = (c == '`').then(|| rest.as_str().split_once('`')).flatten();
        match code.filter(|(code, after)| !code.is_empty() && !after.starts_with('`')) {
            Some((code, after)) if !shown.ends_with('`') => {
                shown += &format!("`{code}`");
                rest = after.chars();
            }
            _ if "\\`*_[]<>&|~#$@".contains(c) => shown.extend(['\\', c]),
            _ => shown.push(c),
        }
    }
    shown
}
