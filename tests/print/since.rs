//! `print --since`.

use image::ImageFormat;

use super::measure::colors;
use crate::project::Project;
use crate::swatch::{self, card, front, refusal};

const SINCE: &str = "print --since out/old/swatch.cpak";

/// A game whose cards were printed from `out/old`.
fn printed() -> Project {
    let deck = "[deck.duel]\ncards = { c000 = 3, c001 = 2, c002 = 4, c003 = 1 }";
    let project = swatch::with_cards((0..5).map(card).collect()).with("decks.toml", deck);
    project.succeed("pack --out out/old");
    project
}

#[test]
fn a_new_version_alone_changes_no_card() {
    let project = printed();
    project.edit("game.toml", "1.2.3", "2.0.0");
    project.edit("cards.toml", "[card.c000]", "[card.c000]\nnotes = 'Too strong?'");
    assert_eq!(project.succeed(SINCE).trim(), "nothing to print: no card is new or changed");
    assert!(project.files("out/swatch").is_empty());
}

#[test]
fn a_deck_gets_its_changed_cards_and_its_added_copies() {
    let project = printed();
    project.edit("cards.toml", "[card.c000]", "[card.c000]\nname = 'Renamed'");
    project.write("decks.toml", "[deck.duel]\ncards = { c000 = 2, c001 = 3, c002 = 1, c004 = 2 }");
    let said = project.succeed(&format!("{SINCE} --deck duel"));
    assert_eq!(colors(&project, "changes"), [0, 0, 1, 4, 4].map(front));
    let pulled = said.split_once("pull 7 cards from the sleeves:\n").unwrap().1;
    let without_stamp = |line: &str| {
        format!("{}{}", line.split_once(',').unwrap().0, line.split_once(')').unwrap().1)
    };
    assert_eq!(
        pulled.lines().map(without_stamp).collect::<Vec<_>>(),
        [
            "  3 x C000 (card.c000: changed",
            "  3 x C002 (card.c002: fewer copies",
            "  1 x C003 (card.c003: removed"
        ]
    );
}

#[test]
fn without_a_deck_every_face_counts_in_its_own_copies() {
    let project = printed().with("new.toml", card(9) + "copies = 2");
    project.edit("cards.toml", &card(4), "");
    project.edit("cards.toml", "[card.c001]", "[card.c001]\ncopies = 3");
    let said = project.succeed(SINCE);
    assert_eq!(colors(&project, "changes"), [1, 1, 9, 9].map(front));
    assert!(said.contains("pull 1 card from the sleeves:\n  1 x C004 (card.c004"), "{said}");
}

#[test]
fn new_art_or_a_new_template_changes_a_face() {
    let project =
        printed().with("art/c002.png", swatch::encoded(swatch::halves(), ImageFormat::Png));
    project.succeed(SINCE);
    assert_eq!(colors(&project, "changes"), [front(2)]);
    project.edit("templates/swatch/front.svg", "size=30", "size=32");
    project.succeed(SINCE);
    assert_eq!(colors(&project, "changes").len(), 5);
}

#[test]
fn changes_that_are_undone_leave_no_pdf_behind() {
    let project = printed().with("new.toml", card(9));
    project.succeed("print");
    project.succeed(SINCE);
    project.write("new.toml", "");
    project.succeed(SINCE);
    assert_eq!(project.files("out/swatch/print"), ["all.pdf", "duel.pdf"]);
}

#[test]
fn what_is_not_this_games_pack_is_refused() {
    let project = printed();
    assert!(
        refusal(&project, "print --since out/old/swatch.json", 2).contains("name the .cpak file")
    );
    assert!(refusal(&project, "print --since gone.cpak", 2).contains("cannot read gone.cpak"));
    project.edit("game.toml", "id = \"swatch\"", "id = \"other\"");
    assert!(refusal(&project, SINCE, 2).contains("a pack of `swatch`, and the game is `other`"));
}
