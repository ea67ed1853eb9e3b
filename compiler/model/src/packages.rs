//! Points errors that come of a package's changes at those changes too.

use cardc_syntax::diagnostic::{Code, Diagnostic, wording};
use cardc_syntax::source::Node;

use super::Game;

pub fn explain(game: &Game, diagnostics: &mut Vec<Diagnostic>) {
    let package = |span| game.bases.iter().position(|base| base.holds(span));
    for twice in diagnostics.iter_mut().filter(|it| it.code == Code::DuplicateId) {
        let is_across =
            twice.also.first().is_some_and(|first| package(first.span) != package(twice.at.span));
        if is_across && twice.message.ends_with(" twice") {
            let key = twice.entries.first().map_or("KIND.ID", String::as_str);
            twice.help = Some(format!(
                "to change a base's, write `[patch.{key}]`; otherwise give this one another id"
            ));
        }
    }
    for (removal, removed) in game.patches.iter().filter_map(|it| Some((it, it.removed.as_ref()?)))
    {
        let (kind, id, key) = (&removal.path[0], &removal.path[1], removal.target());
        let blame = |fault: Diagnostic| {
            fault
                .also(removal.node.key, "it is removed here")
                .help(format!("keep {key}, or patch this too"))
        };
        let lacks = format!("there is no {} `{id}`", kind.replace('_', " "));
        diagnostics
            .iter_mut()
            .filter(|it| it.message == lacks)
            .for_each(|it| *it = blame(it.clone()));

        // Rules that name a term which is gone would otherwise be only free text.
        let is_term = matches!(kind.as_str(), "status" | "keyword") && game.find(&key).is_none();
        let name = removed
            .get("name")
            .and_then(Node::text)
            .map_or_else(|| wording::title(id), str::to_owned);
        let words = |text: &str| {
            cardc_language::tokens(text).into_iter().map(|token| token.text).collect::<Vec<_>>()
        };
        let sought = words(&name);
        for entry in game.entries.iter().filter(|_| is_term && !sought.is_empty()) {
            let names_it = |rules: &&cardc_language::Rules| {
                words(&rules.text.plain()).windows(sought.len()).any(|it| it == sought)
            };
            let uses = entry.all_rules().filter(names_it).filter_map(|rules| rules.effects.first());
            diagnostics.extend(uses.map(|it| {
                blame(
                    Diagnostic::new(
                        Code::UnknownRef,
                        it.span,
                        format!("{} names {name}, which is removed", entry.name()),
                    )
                    .about(entry.key()),
                )
            }));
        }
    }
}
