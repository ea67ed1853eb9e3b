//! `cardc print`: what goes into which PDF, and what is embedded there.

mod backs;
mod layout;
mod measure;
mod pieces;
mod press;
mod since;
mod viewers;

use image::ImageFormat;

use self::measure::{colors, count, document};
use crate::project::{Outcome, Project};
use crate::swatch::{self, card, front, refusal};

fn with_decks() -> Project {
    let rest = "copies = 2\n[relic.charm]\n[deck.duel]\ncards = { c001 = 3, c000 = 1 }\n[deck.all]\ncards = { c000 = 1 }";
    swatch::with_cards(card(0) + &card(1) + rest)
}

#[test]
fn prints_everything_and_each_deck_with_their_copies() {
    let project = with_decks();
    assert!(project.succeed("print").contains("printed 4 cards on 1 page: "));
    assert_eq!(project.files("out/swatch/print"), ["all-.pdf", "all.pdf", "duel.pdf"]);
    assert_eq!(colors(&project, "all"), [front(0), front(1), front(1), [0; 3]]);
    assert_eq!(colors(&project, "duel"), [1, 1, 1, 0].map(front));
}

#[test]
fn a_pool_of_24_cards_is_three_sheets_of_either_paper() {
    let project = Project::copy_of("content/no-turns");
    for paper in ["a4", "letter"] {
        for (backs, pages) in [("none", 3), ("long-edge", 6)] {
            project.succeed(&format!("print --deck playtest_pool --paper {paper} --backs {backs}"));
            let pdf = project.bytes("out/no-turns/print/playtest_pool.pdf");
            assert_eq!(lopdf::Document::load_mem(&pdf).unwrap().get_pages().len(), pages);
        }
    }
}

#[test]
fn prints_a_selection_of_the_game_or_of_a_deck() {
    let project = with_decks();
    project.succeed("print --only card.c001 --only relic");
    assert_eq!(colors(&project, "selection"), [front(1), front(1), [0; 3]]);
    project.succeed("print --only card.c001 --deck duel");
    assert_eq!(colors(&project, "selection"), [front(1); 3]);
}

#[test]
fn only_a_whole_run_removes_stale_pdfs() {
    let project = with_decks();
    project.succeed("print");
    project.edit("cards.toml", "[deck.all]", "[deck.selection]");
    project.succeed("print --deck duel");
    project.succeed("print --only relic");
    assert_eq!(
        project.files("out/swatch/print"),
        ["all-.pdf", "all.pdf", "duel.pdf", "selection.pdf"]
    );
    project.write("out/swatch/print/mine.pdf", "");
    project.succeed("print");
    assert_eq!(
        project.files("out/swatch/print"),
        ["all.pdf", "duel.pdf", "mine.pdf", "selection-.pdf"]
    );
}

#[test]
fn a_wrong_name_or_option_is_answered_with_the_cure() {
    let project = with_decks();
    for (arguments, cure) in [
        ("--deck dual", "did you mean `duel`?"),
        ("--only c001", "did you mean `card.c001`?"),
        ("--only deck.duel", "a deck has no face"),
        ("--offset 1,1", "`--backs long-edge`"),
        ("--offset 15 --backs long-edge", "as in `1.5,-0.5`"),
    ] {
        let said = refusal(&project, &format!("print {arguments}"), 2);
        assert!(said.contains(cure), "{said}");
    }
    assert!(project.files("out").is_empty());
}

#[test]
fn shared_frames_and_art_are_embedded_once() {
    let cards =
        (0..200).map(|n| format!("[card.c{n}]\nart = \"art/{}.png\"\n", ["one", "twin"][n % 2]));
    let art = swatch::encoded(swatch::halves(), ImageFormat::Png);
    let project =
        swatch::with_cards(cards.collect()).with("art/one.png", &art).with("art/twin.png", &art);
    project.succeed("print");
    let document = document(&project, "all");
    assert_eq!(
        (document.get_pages().len(), count(&document, "Form"), count(&document, "Image")),
        (23, 1, 1)
    );
}

#[test]
fn the_bytes_depend_on_neither_threads_nor_folder() {
    let printed = |threads: &str| {
        let project = Project::skirmish();
        let mut command = project.command("print --backs fold --reference");
        assert_eq!(Outcome::of(command.env("RAYON_NUM_THREADS", threads)).code, 0);
        project.bytes("out/skirmish/print/all.pdf")
    };
    assert!(printed("1") == printed("5"));
}

#[test]
fn damaged_art_names_the_entry_and_the_file_and_nothing_is_written() {
    let mut art = swatch::encoded(swatch::halves(), ImageFormat::Png);
    let middle = art.len() / 2;
    art[middle..middle + 8].fill(0xff);
    let project = with_decks().with("art/c001.png", art);
    for command in ["print", "render", "build"] {
        let said = refusal(&project, command, 1);
        assert_eq!(
            said.matches(
                "error[missing-asset]: card.c001 cannot be drawn: the picture `art/c001.png`"
            )
            .count(),
            1,
            "{said}"
        );
        assert!(said.contains("cards.toml:3:"), "{said}");
        assert!(project.files("out").is_empty());
    }
}

#[test]
fn svg_that_cannot_be_drawn_names_the_entry_and_the_file() {
    let project = swatch::game(1);
    project.edit(
        "templates/swatch/front.svg",
        "</svg>",
        "<g transform='scale(1e20)'><circle r='1'/></g></svg>",
    );
    for command in ["print", "render"] {
        let said = refusal(&project, command, 1);
        assert!(
            said.contains(
                "card.c000 cannot be drawn: `templates/swatch/front.svg` has a transform"
            ),
            "{said}"
        );
    }
}

#[test]
fn a_fault_in_the_light_theme_alone_stops_the_print() {
    let project = swatch::game(1);
    project.edit(
        "templates/swatch/front.svg",
        "</svg>",
        "{% if theme == 'light' %}{{ palor() }}{% endif %}</svg>",
    );
    assert_eq!(project.codes(""), ["template"]);
    assert!(refusal(&project, "print", 1).contains("error[template]"));
}

#[test]
fn too_many_copies_are_refused() {
    let project = swatch::with_cards((0..3).map(|n| card(n) + "copies = 99000\n").collect());
    assert!(refusal(&project, "print", 1).contains("error[limit]: there are 297000 cards"));
}
