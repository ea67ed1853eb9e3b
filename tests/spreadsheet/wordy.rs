//! A generated sheet of long cards about sea trade, which no shipped phrase was written for.

use std::fmt::Write;

use super::{assert_says, imported};

const OPENINGS: [&str; 5] = [
    "When this ship reaches a harbour",
    "At the turn of the tide",
    "If no rival holds the Lighthouse",
    "Whenever a storm is revealed",
    "Before the auction opens",
];
const ACTIONS: [&str; 7] = [
    "load # crates of salt from the nearest warehouse onto any ship that flies your flag",
    "each other merchant chooses between paying you # ducats and losing a charter of their choice",
    "look at the top # rumours, keep one face down and return the rest in any order",
    "move the tax collector up to # ports along the coast, never passing a blockade",
    "the price of pepper rises by # in every market where you have no agent",
    "you may sink this ship to collect # ducats of insurance from the bank",
    "gain # Renown",
];
const SHIPS: [&str; 6] = ["Gull", "Widow", "Lantern", "Heron", "Promise", "Magistrate"];
const MOODS: [&str; 5] = ["Patient", "Gilded", "Leaking", "Northern", "Borrowed"];
const LEAGUES: [&str; 4] = ["Amber Coast", "Free Ports", "Crown", "Smugglers"];

/// `count` cards of 2 to `longest` sentences.
fn sheet(count: usize, longest: usize) -> String {
    let mut state = 7_u64;
    let mut roll = |sides: usize| {
        state =
            state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (state >> 33) as usize % sides
    };
    let mut sheet = "Card;Faction;Price;Hull;Cargo;Count;Description;Quote\n".to_owned();
    for row in 0..count {
        let sentences = if row == count / 2 { longest } else { 2 + roll(longest - 1) };
        let sentence = |_| {
            let deed = ACTIONS[roll(ACTIONS.len())].replace('#', &(2 + roll(5)).to_string());
            format!("{}, {deed}.", OPENINGS[roll(OPENINGS.len())])
        };
        let text = (0..sentences).map(sentence).collect::<Vec<_>>().join(" ");
        let name = format!("The {} {}", MOODS[roll(MOODS.len())], SHIPS[roll(SHIPS.len())]);
        let hull = if roll(20) == 0 { "*".into() } else { roll(9).to_string() };
        let (league, price, cargo) = (LEAGUES[roll(LEAGUES.len())], roll(12), roll(6));
        writeln!(sheet, "{name};{league};{price};{hull};{cargo},5;1;{text};Log {row}: wind fair.")
            .unwrap();
    }
    sheet
}

fn reaches_pdfs(count: usize, longest: usize) -> String {
    let (project, said) = imported(sheet(count, longest), "");
    assert!(!project.codes("game").contains(&"text-overflow".to_owned()));
    project.succeed("print game");
    let pdf = lopdf::Document::load(project.path("out/game/print/all.pdf")).unwrap();
    assert!(pdf.get_pages().len() >= count / 9);
    said
}

#[test]
fn long_texts_get_a_card_that_holds_them() {
    let said = reaches_pdfs(8, 24);
    assert_says(&said, "the longest texts do not fit a poker card, so the size is");
    assert_says(&said, "`cardc phrases game` lists the terms");
}

#[test]
fn a_text_that_no_card_holds_is_a_warning() {
    let (project, said) =
        imported(format!("Name,Text\nTome,{}\n", "So it goes on. ".repeat(3_000)), "");
    assert_says(&said, "no size has room for all of card.tome");
    assert_says(&project.succeed("validate game"), "warning[text-overflow]");
}

#[test]
#[ignore = "needs a minute"]
fn four_thousand_wordy_cards_reach_pdfs() {
    assert_says(&reaches_pdfs(4_000, 12), "read 4000 cards");
}

#[test]
fn the_one_long_card_among_many_sets_the_size() {
    let short: String = (0..80).map(|n| format!("Skiff {n},Sail {n} leagues.\n")).collect();
    let sheet = format!("Name,Text\n{short}Tome,{}\n", "So it goes on. ".repeat(200));
    let (project, said) = imported(sheet, "");
    assert_says(&said, "the longest texts do not fit a poker card");
    assert!(!project.codes("game --all").contains(&"text-overflow".to_owned()));
}
