//! Commands, their arguments and their flags, as `-h` lists them.

use super::recording::{Facts, assert_kept, succeed};
use crate::project::Project;

#[test]
fn every_command_keeps_its_arguments_and_flags() {
    let project = Project::empty();
    let help = succeed(&project, "-h");
    let mut facts: Facts = describe("cardc", &help).collect();
    for item in items(&help, "Commands:") {
        let name = item.split(' ').next().unwrap();
        facts.insert(name.to_owned());
        if name != "help" {
            facts.extend(describe(name, &succeed(&project, &format!("{name} -h"))));
        }
    }
    assert_kept("commands", &facts);
}

fn describe(command: &str, help: &str) -> impl Iterator<Item = String> {
    let usage = help.lines().find(|line| line.starts_with("Usage:")).unwrap();
    let mut facts = argument_facts(&items(help, "Arguments:"));
    facts.extend(items(help, "Options:").iter().flat_map(|item| flag_facts(item, usage)));
    if !usage.contains(" --") {
        facts.push("requires no flag".into());
    }
    facts.into_iter().map(move |fact| format!("{command} {fact}"))
}

/// Arguments are known by position: a caller never types their names.
fn argument_facts(arguments: &[String]) -> Vec<String> {
    let required = arguments.iter().filter(|item| item.starts_with('<')).count();
    let mut facts: Vec<String> =
        (required..=arguments.len()).map(|count| format!("accepts arguments: {count}")).collect();
    for (item, position) in arguments.iter().zip(1..) {
        if item.split(' ').next().unwrap().ends_with("...") {
            facts.push(format!("argument {position} repeats"));
        }
        facts.extend(value_facts(item).map(|fact| format!("argument {position} {fact}")));
    }
    facts
}

fn flag_facts(item: &str, usage: &str) -> Vec<String> {
    let words: Vec<&str> = item.split([' ', ',', '[']).filter(|word| !word.is_empty()).collect();
    let (names, rest) = words.split_at(words.iter().take_while(|it| it.starts_with('-')).count());
    let takes_value = rest.first().is_some_and(|word| word.starts_with('<'));
    let mut facts = Vec::new();
    for name in names {
        facts.push(format!("{name} takes: {}", if takes_value { "a value" } else { "no value" }));
        if !usage.split(' ').any(|word| word == *name) {
            facts.push(format!("{name} is optional"));
        }
        facts.extend(value_facts(item).map(|fact| format!("{name} {fact}")));
    }
    facts
}

fn value_facts(item: &str) -> impl Iterator<Item = String> {
    let note = |opening: &str| Some(item.split_once(opening)?.1.split_once(']')?.0);
    let values = note("[possible values: ").into_iter().flat_map(|list| list.split(", "));
    // "found", or several words, describes a default and may be reworded.
    let default = note("[default: ").filter(|it| !it.contains(' ') && *it != "found");
    values
        .map(|value| format!("accepts: {value}"))
        .chain(default.map(|value| format!("defaults to: {value}")))
}

/// The items under a heading, each on one line. Flags under a heading of their own count as options.
fn items(help: &str, heading: &str) -> Vec<String> {
    /// The wrapped lines of an item are indented further than this.
    const ITEM_INDENT: usize = 6;
    let (mut items, mut section) = (Vec::<String>::new(), "");
    let mut is_wanted = false;
    for line in help.lines().filter(|line| !line.trim().is_empty()) {
        let text = line.split_whitespace().collect::<Vec<_>>().join(" ");
        match line.len() - line.trim_start().len() {
            0 => (section, is_wanted) = (line, false),
            1..=ITEM_INDENT => {
                is_wanted = heading == if text.starts_with('-') { "Options:" } else { section };
                items.extend(is_wanted.then_some(text));
            }
            _ if is_wanted => *items.last_mut().unwrap() += &format!(" {text}"),
            _ => {}
        }
    }
    items
}
