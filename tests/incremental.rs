//! A session that remembers finds what a new one does, whatever has been edited.

use std::collections::{BTreeMap, BTreeSet};

use cardc_model::Entry;
use cardc_session::{CheckOptions, Session, Validation};
use proptest::prelude::any;
use proptest::sample::Index;

use crate::project::Project;
use crate::random::samples;

const SETTINGS: &str = r#"
[kind.card.fields]
cost = { type = "int", better = "lower" }
[kind.card.budget]
max = "8 + 6 * cost"
[checks]
vanilla = "warn"
[rule.cheap]
each = "card"
check = "value < 12"
[rule.light_decks]
each = "deck"
check = "(members | sum('cost')) < 3"
[rule.usual_cost]
each = "relic"
check = "(all('card') | selectattr('name', 'eq', 'Shiv') | list | length) % 2 == 0"
"#;

const TERMS: &str = r#"
[status.poison]
cap = 6
[status.weakk]
stacking = "duration"
"#;

const NAMES: [&str; 9] =
    ["Shiv", "Shiv", "Big Shiv", "Wound", "Poison", "Jab", "Hook", "Card", "Fang"];
const RULES: [&str; 22] = [
    "Deal 5 damage.",
    "Deal 6 damage.",
    "Hit for six.",
    "Deal 6 damage. Draw 1 card.",
    "Deal 14 damage.",
    "Deal 5 damage. Take 2 damage.",
    "Draw 2 cards.",
    "Gain 3 Energy.",
    "Apply 5 Poison.",
    "Apply 9 Poison.",
    "Apply 1 Weakk.",
    "Aply 2 Poison.",
    "Unplayable.",
    "Add a Shiv to your hand.",
    "Deal 5 damage. Add a Wound to your hand.",
    "Add 2 Big Shivs to your hand.",
    "Add a c1 to your hand.",
    "Discard a Beast.",
    "Whenever you apply Poison, apply 2 more.",
    "Whenever you play a card, apply 3 Poison.",
    "Shuffle a Fang into your draw pile.",
    "Shuffle a Hook into your deck.",
];
const EXTRAS: [&str; 8] = [
    "upgrade = { cost = 0 }",
    "extends = \"c0\"",
    "tags = [\"beast\"]",
    "allow.strictly-better = \"meant\"",
    "allow.description-test = { with = [\"c2\"], why = \"meant\" }",
    "formerly = [\"c3\"]",
    "aliases = [\"Hook\"]",
    "cost =",
];

/// Three files of cards, one of relics and one of decks, with so many entries each.
const FILES: usize = 5;
const PER_FILE: usize = 3;

/// All that a check makes of a game: its findings, then its entries with their prices.
fn outcome(validation: &Validation) -> Vec<String> {
    let entries = validation.compiled.iter().flat_map(|it| {
        it.game.entries.iter().map(|entry| {
            format!("{:?} {:?}", it.prices.of(entry), Entry { version: 0, ..entry.clone() })
        })
    });
    validation.findings.iter().map(|it| format!("{it:?}")).chain(entries).collect()
}

/// Checks each state of the unsaved texts both ways, and returns the codes that were found.
fn compare(
    project: &Project,
    states: impl Iterator<Item = BTreeMap<String, String>>,
) -> BTreeSet<String> {
    cardc_testing::provide_shipped_files();
    let open = || Session::in_folder(project.path(""));
    let (remembering, mut codes) = (open().incremental(true), BTreeSet::new());
    for (step, texts) in states.enumerate() {
        let check =
            |it: &Session| it.check_unsaved(texts.clone(), CheckOptions::WITHOUT_LAYOUT).unwrap();
        let (again, anew) = (check(&remembering), check(&open()));
        let (found, expected) = (outcome(&again), outcome(&anew));
        let difference = found.iter().zip(&expected).find(|(found, expected)| found != expected);
        assert_eq!((difference, found.len()), (None, expected.len()), "step {step}: {texts:#?}");
        codes.extend(anew.findings.iter().map(|it| it.diagnostic.code.to_string()));
    }
    codes
}

/// Each step changes one line of one entry.
fn tangled_states(steps: usize) -> impl Iterator<Item = BTreeMap<String, String>> {
    let line = |at: usize, sort: usize, pick: Index| match (at / PER_FILE, sort) {
        (4, 0) => format!("[deck.d{at}]\ncards = {{ c{} = 2 }}", pick.index(9)),
        (3, 0) => format!("[relic.r{at}]"),
        (4, _) | (3, 3 | 4) => String::new(),
        (_, 0) => format!("[card.c{}]", if pick.index(8) == 0 { pick.index(99) } else { at }),
        (_, 1) => format!("name = \"{}\"", pick.get(&NAMES)),
        (_, 2) => format!("rules = \"{}\"", pick.get(&RULES)),
        (_, 3) => format!("cost = {}", pick.index(3)),
        _ => EXTRAS.get(pick.index(2 * EXTRAS.len())).copied().unwrap_or_default().to_owned(),
    };
    let (count, mut lines) = (FILES * PER_FILE * 5, Vec::new());
    let edits = samples(any::<(Index, Index)>(), count + steps).into_iter().enumerate();
    edits.filter_map(move |(step, (place, pick))| {
        let at = if step < count { step } else { place.index(count * 4 / 5 + 5) };
        lines.resize(count, String::new());
        // A file does not stay broken for long.
        lines.iter_mut().filter(|it| *it == "cost =").for_each(String::clear);
        lines[at] = line(at / 5, at % 5, pick);
        let files = lines.chunks(PER_FILE * 5).enumerate();
        (step >= count).then(|| files.map(|(n, it)| (format!("{n}.toml"), it.join("\n"))).collect())
    })
}

#[test]
fn edits_to_entries_that_bear_on_each_other_are_followed() {
    for project in [Project::battler(TERMS), Project::english(TERMS)] {
        let codes = compare(&project.with("settings.toml", SETTINGS), tangled_states(120));
        let across = "description-test strictly-better numbers-only duplicate-name status-cap \
            free-text over-budget rule.cheap rule.light_decks rule.usual_cost";
        let missing: Vec<_> = across.split_whitespace().filter(|it| !codes.contains(*it)).collect();
        assert!(missing.is_empty(), "no edit brought about {missing:?}");
    }
}

#[test]
fn a_keyword_is_defined_again_when_the_card_that_it_names_comes_or_goes() {
    let project = Project::english("[keyword.arm]\nrules = \"Add a Shiv to your hand.\"\n")
        .with("user.toml", "[card.user]\nrules = \"Arm. Deal 2 damage.\"\n");
    let states =
        ["[card.a]\nname = \"Shiv\"", "[card.b]\nname = \"Shiv\"", "[card.b]", "[card.shiv]"];
    compare(&project, states.into_iter().map(|it| [("a.toml".into(), it.into())].into()));
}

#[test]
fn edits_to_a_base_and_to_its_patches_are_followed() {
    let project = Project::new("base = [\"core\"]\nexclude = [\"core\"]\n")
        .with(
            "core/game.toml",
            format!("[game]\nid = \"core\"\nuse = [\"battler\"]\n{SETTINGS}{TERMS}"),
        )
        .with("core/1.toml", "[card.fixed]\ncost = 1\nrules = \"Deal 6 damage.\"\n");
    let states = tangled_states(40).enumerate().map(|(step, mut texts)| {
        let patch = format!("[patch.card.c0]\ncost = {}\n", step / 8);
        let of_base = texts.insert("0.toml".into(), patch).unwrap();
        texts.insert("core/0.toml".into(), of_base);
        texts
    });
    assert!(compare(&project, states).contains("strictly-better"));
}

#[test]
fn lines_that_go_missing_from_the_five_games_are_followed() {
    for game in ["blind", "darkdelve", "expedition", "no-turns", "shattered-dungeon"] {
        let project = Project::copy_of(&format!("content/{game}"));
        let mut files = project.files("");
        files.retain(|it| it.ends_with(".toml"));
        let states = samples(any::<(Index, Index)>(), 8).into_iter().map(|(file, line)| {
            let file: &String = file.get(&files);
            let text = project.text(file);
            let mut lines: Vec<_> = text.lines().collect();
            lines.remove(line.index(lines.len()));
            [(file.clone(), lines.join("\n"))].into()
        });
        compare(&project, states);
    }
}
