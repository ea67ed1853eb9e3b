//! Read-back: a program in plain, fully explicit English, which reads as the same program.
//!
//! One table of wordings, in `templates/readback/`, serves both directions. `speaker` takes the
//! first wording whose pattern fits a node, and `parser` finds the nodes that some words could
//! stand for. `pronouns` first notes what each `it` refers to, so that the words can say so.
//!
//! This crate is internal to cardc, and its API may change in any release.

mod names;
mod parser;
mod pattern;
mod pronouns;
mod speaker;
mod table;
mod words;

use cardc_program::{Effect, Node, Program, Walk};
use serde_json::Value as Json;

pub use names::Names;
use parser::Parser;
use table::Table;

/// For a number that is not finite, which no text has.
const UNSAYABLE: &str = "(an effect with a number too large to write)";

/// A program in words, with a sentence for each of its effects. Origins are left out.
pub fn say(program: &Program, names: &Names) -> String {
    sentences(program.clone().without_origins(), names).join(" ")
}

/// The effects of a text that is, word for word, what [`say`] gives for them. Spacing may differ.
/// `None` for any other text, and for one that names something which the game does not have.
pub fn read(text: &str, names: &Names) -> Option<Vec<Effect>> {
    let (table, mut words) = (Table::shipped(), words::split(text));
    let (mut parser, mut effects, mut written) =
        (Parser::new(table, names), Vec::new(), Vec::new());
    while let Some(sentence) = words::next_sentence(&mut words) {
        if written.is_empty() && parser.reading(table.nothing, &sentence).is_some() {
            return words.next().is_none().then(Vec::new);
        }
        let mut effect = parser.reading(table.sentence, &sentence)?;
        pronouns::unmark(&mut effect);
        effects.push(effect);
        written.push(sentence);
    }
    if effects.is_empty() {
        return None;
    }
    let program: Program = serde_json::from_value(Json::Array(effects)).ok()?;
    // A pronoun's words depend on the sentences before it, so only the whole can be compared.
    let said = sentences(program.clone(), names);
    let is_as_written = said.iter().zip(&written).all(|(said, written)| {
        words::next_sentence(&mut words::split(said)).as_ref() == Some(written)
    });
    let is_unknown =
        &mut |node: Node<'_>| matches!(node, Node::Id(kind, id) if !names.has(kind, id.as_str()));
    (is_as_written && !program.contains_node(is_unknown)).then_some(program.0)
}

fn sentences(program: Program, names: &Names) -> Vec<String> {
    let table = Table::shipped();
    let mut effects = serde_json::to_value(program).unwrap_or_default();
    pronouns::mark(&mut effects);
    let sentence = |symbol, node| {
        words::as_sentence(speaker::say(table, names, symbol, node).as_deref().unwrap_or(UNSAYABLE))
    };
    match effects.as_array().filter(|effects| !effects.is_empty()) {
        Some(effects) => effects.iter().map(|effect| sentence(table.sentence, effect)).collect(),
        None => vec![sentence(table.nothing, &effects)],
    }
}
