//! Brings a PO file's messages up to date with a game. No translation is dropped.

use cardc_syntax::diagnostic::wording;
use indexmap::IndexMap;

use crate::catalog::{self, Catalog, LABEL, SENTENCE};
use crate::po::{self, Message};
use crate::translator::{Need, Outcome};

/// `old` are the file's messages. What is translated elsewhere, in a base, is left out.
pub fn messages(outcome: &Outcome, catalog: &Catalog, old: Vec<Message>) -> Vec<Message> {
    let (headers, mut old): (Vec<_>, Vec<_>) = old.into_iter().partition(Message::is_header);
    old.sort_by_key(|it| (it.is_blank(), it.is_obsolete));
    let mut unused: IndexMap<_, Vec<Message>> = IndexMap::new();
    for message in old {
        unused.entry(catalog::key(&message.context, &message.id)).or_default().push(message);
    }
    let earlier: IndexMap<_, _> = unused
        .keys()
        .filter(|key| !outcome.needs.contains_key(*key))
        .rev()
        .map(|key| (key.0.clone(), key.clone()))
        .collect();
    let mut all = vec![header(outcome, catalog, headers.into_iter().next())];
    for (key, need) in &outcome.needs {
        let mut take = |key| {
            unused.get_mut(key).filter(|all: &&mut Vec<_>| !all.is_empty()).map(|all| all.remove(0))
        };
        let of_field = earlier.get(&key.0).filter(|_| ![SENTENCE, LABEL].contains(&key.0.as_str()));
        let mut message = match take(key).or_else(|| take(of_field?).map(|it| outdated(it, need))) {
            Some(message) => message,
            None if need.is_translated => continue,
            None => Message {
                context: key.0.clone(),
                id: need.id.clone(),
                plural: need.plural.clone(),
                ..Message::default()
            },
        };
        let forms = if message.plural.is_some() { catalog.plurals.count } else { 1 };
        message.texts.resize(forms.max(message.texts.len()), String::new());
        all.push(Message { is_obsolete: false, notes: notes(&key.0, need, catalog), ..message });
    }
    let kept =
        unused.into_values().flatten().filter(|it| !it.is_blank() || !it.comments.is_empty());
    all.extend(kept.map(|message| Message { is_obsolete: true, ..message }));
    all
}

/// The translation of a field's earlier text, for the translator to check against the new one.
fn outdated(mut message: Message, need: &Need) -> Message {
    if !message.is_blank() && !message.is_fuzzy() {
        message.comments.retain(|line| !line.starts_with("#|"));
        message.comments.push(format!("#| msgid {}", po::quoted(&message.id)));
        message.flags.push("fuzzy".to_owned());
    }
    Message { id: need.id.clone(), ..message }
}

fn notes(context: &str, need: &Need, catalog: &Catalog) -> Vec<String> {
    let mut users: Vec<_> = need.uses.iter().map(|it| it.trim_end_matches(".rules")).collect();
    users.dedup();
    let mut notes =
        Vec::from_iter((!users.is_empty()).then(|| format!("On {}.", wording::list(users, "and"))));
    for (name, values) in &need.values {
        let sort = if name.starts_with('n') { "a number" } else { "a status or keyword" };
        notes.push(format!("{{{name}}} is {sort}: {}.", wording::list(values, "or")));
    }
    if need.plural.is_some() && catalog.plurals.count > 2 {
        let some = |form| {
            catalog
                .plurals
                .numbers(form)
                .take(3)
                .map(|n| n.to_string())
                .collect::<Vec<_>>()
                .join(", ")
        };
        notes.push(format!(
            "The forms are for {{n}} = {}.",
            (0..catalog.plurals.count).map(some).collect::<Vec<_>>().join(" | ")
        ));
    }
    if context.ends_with(".name")
        && (context.starts_with("status.") || context.starts_with("keyword."))
    {
        notes.push(
            "Other forms may follow, as in Name|gen=Form, which rules then use as {term:gen}."
                .to_owned(),
        );
    }
    notes
}

/// The file's own header, with the fields that it lacks.
fn header(outcome: &Outcome, catalog: &Catalog, old: Option<Message>) -> Message {
    let (old, settings) = (old.unwrap_or_default(), &outcome.game.settings);
    let own = ["Content-Type:", "Plural-Forms:"];
    let lines = old
        .texts
        .iter()
        .flat_map(|text| text.lines())
        .filter(|line| !own.iter().any(|it| line.starts_with(it)));
    let mut text: String = lines.map(|line| format!("{line}\n")).collect();
    for (name, value) in [
        ("Project-Id-Version", settings.id.as_str()),
        ("PO-Revision-Date", ""),
        ("Last-Translator", ""),
        ("Language-Team", ""),
        ("Language", &catalog.language.replace('-', "_")),
        ("MIME-Version", "1.0"),
        ("Content-Type", "text/plain; charset=UTF-8"),
        ("Content-Transfer-Encoding", "8bit"),
        ("Plural-Forms", &catalog.plurals.header()),
    ] {
        if !text.lines().any(|line| line.starts_with(&format!("{name}:"))) {
            text += &format!("{name}: {value}\n");
        }
    }
    Message { texts: vec![text], ..old }
}
