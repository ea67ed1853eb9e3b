//! `cardc translate` and `--lang`.

use std::process::Command;

use serde_json::{Value as Json, json};

use crate::project::{Outcome, Project};
use crate::swatch::{encoded, halves, open, refusal};

const CARDS: &str = "[checks]\nnumbers-only = 'allow'\nstrictly-better = 'allow'
[card.peek]\nrules = 'Draw 1 card.'\nflavor = 'Just one.'\nupgrade.rules = 'Draw 2 cards.'\n[card.sting]\nrules = 'Deal 4 damage. Apply 3 Poison.'\n";

fn game(language: &str) -> Project {
    let project = Project::english(CARDS);
    project.succeed(&format!("translate --lang {language}"));
    project
}

/// Fills in the first blank message that has this line.
fn fill(project: &Project, language: &str, line: &str, texts: &[&str]) {
    let file = format!("locales/{language}.po");
    let old = project.text(&file);
    let (before, after) = old.split_at(old.find(line).unwrap());
    let after = texts.iter().fold(after.to_owned(), |rest, text| {
        rest.replacen(" \"\"\n", &format!(" {}\n", json!(text)), 1)
    });
    project.write(&file, format!("{before}{after}"));
}

fn pack(project: &Project, language: &str) -> Json {
    project.succeed(&format!("pack --lang {language}"));
    serde_json::from_str(&project.text(&format!("out/demo/{language}/demo.json"))).unwrap()
}

fn card(project: &Project, language: &str, id: &str) -> Json {
    pack(project, language)["entries"]["card"][id].take()
}

#[test]
fn one_message_serves_every_number_with_the_languages_plurals() {
    for (language, forms, by_number) in [
        (
            "pl",
            &["jedna", "{n} b", "{n} c"][..],
            &[(1, "jedna"), (2, "2 b"), (5, "5 c"), (12, "12 c"), (22, "22 b")][..],
        ),
        ("ru", &["{n} a", "{n} b", "{n} c"], &[(21, "21 a"), (11, "11 c")]),
        (
            "ar",
            &["a", "b", "c", "{n} d", "{n} e", "{n} f"],
            &[(2, "c"), (7, "7 d"), (11, "11 e"), (100, "100 f")],
        ),
        ("ja", &["{n}枚引く。"], &[(1, "1枚引く。")]),
    ] {
        let project = game(language);
        fill(&project, language, "Draw {n} card", forms);
        for (number, text) in by_number {
            let cards = CARDS.replace(
                "1 card",
                &format!("{number} card{}", if *number == 1 { "" } else { "s" }),
            );
            project.write("content.toml", cards.replace("upgrade.rules = 'Draw 2 cards.'", ""));
            assert_eq!(card(&project, language, "peek")["rules"]["text"], *text);
        }
    }
}

#[test]
fn a_term_takes_its_form_and_keeps_its_mark_wherever_it_stands() {
    let project = game("pl");
    fill(&project, "pl", "status.poison.name", &["Trucizna|gen=Trucizny"]);
    fill(&project, "pl", "Apply {n} {term}", &["{term:gen}: {n} {n|ładunek|ładunki|ładunków}."; 3]);
    let runs = json!([{ "text": "Deal 4 damage. " }, { "text": "Trucizny", "status": "poison" }, { "text": ": 3 ładunki." }]);
    assert_eq!(card(&project, "pl", "sting")["rules"]["runs"], runs);
    assert_eq!(pack(&project, "pl")["entries"]["status"]["poison"]["name"], "Trucizna");
}

#[test]
fn a_translation_that_differs_from_its_source_is_reported_and_not_printed() {
    for (text, words) in [
        ("4 Schaden.", "lacks `{n}`"),
        ("{n} Schaden {burn}.", "has `{burn}`"),
        ("{n} von 9.", "the number 9"),
        ("", "2 plural forms"),
    ] {
        let project = game("de");
        fill(&project, "de", "Deal {n} damage", &["{n} Schaden.", text]);
        let said = project.succeed("validate --lang de");
        assert!(
            said.contains(words)
                && said.contains("locales/de.po:")
                && said.contains("messages printed in the source"),
            "{said}"
        );
        assert_eq!(
            card(&project, "de", "sting")["rules"]["text"],
            "Deal 4 damage. Apply 3 Poison."
        );
    }
}

#[test]
fn an_update_keeps_every_translation_and_comment() {
    let project = game("de");
    fill(&project, "de", "card.peek.flavor", &["Nur \"eine\"."]);
    fill(&project, "de", "card.sting.name", &["Stich"]);
    project.edit(
        "locales/de.po",
        "msgctxt \"card.sting.name",
        "# Ask about this.\nmsgctxt \"card.sting.name",
    );
    assert_eq!(card(&project, "de", "peek_plus")["flavor"], "Nur \"eine\".");
    project.write("content.toml", CARDS.replace("Just one", "Only one").replace("sting", "dart"));
    assert!(project.succeed("validate --lang de").contains("an earlier text of card.peek.flavor"));
    project.succeed("translate --lang de");
    let updated = project.text("locales/de.po");
    for kept in [
        "#, fuzzy\n#| msgid \"Just one.\"",
        "Nur \\\"eine\\\".",
        "#~ msgstr \"Stich\"",
        "# Ask about this.",
        "#. On card.dart.",
    ] {
        assert!(updated.contains(kept), "{kept}: {updated}");
    }
    project.succeed("translate --lang de");
    assert_eq!(project.text("locales/de.po"), updated);
    project.write("content.toml", CARDS);
    project.succeed("translate --lang de");
    assert_eq!(card(&project, "de", "sting")["name"], "Stich");
}

#[test]
fn a_broken_file_is_an_error_at_its_line_and_is_never_rewritten() {
    for broken in [
        "msgid \"a\"\nmsgstr \"b",
        "msgid \"a\"\nmsgstr[0] \"b\"",
        "msgid \"a\"\nmsgid \"b\"",
        "#\n<<<<<<< HEAD",
    ] {
        let project = Project::english(CARDS).with("locales/de.po", broken);
        for command in ["validate", "translate", "pack"] {
            assert!(
                refusal(&project, &format!("{command} --lang de"), 1).contains("locales/de.po:2")
            );
        }
        assert_eq!(project.text("locales/de.po"), broken);
    }
}

#[test]
fn one_cards_whole_text_can_be_its_own() {
    let project = game("de");
    project.succeed("translate --lang de --whole card.sting");
    fill(&project, "de", "msgctxt \"card.sting.rules", &["{n2} {term} und {n} Schaden."]);
    assert_eq!(card(&project, "de", "sting")["rules"]["text"], "3 Poison und 4 Schaden.");
}

#[test]
fn a_spreadsheet_goes_out_and_comes_back() {
    let project = game("de");
    fill(&project, "de", "card.sting.name", &["=Stich"]);
    project.succeed("translate --lang de --to de.xlsx");
    std::fs::remove_file(project.path("locales/de.po")).unwrap();
    project.succeed("translate --lang de --from de.xlsx");
    assert_eq!(card(&project, "de", "sting")["name"], "=Stich");
    project.write("de.csv", "German\n\nsource;CONTEXT;Form;Translation\nSting;card.sting.name;;Dorn\nPeek;card.peek.name;;\n");
    project.succeed("translate --lang de --from de.csv");
    assert!(
        project.text("locales/de.po").contains("# Was \"=Stich\"")
            && card(&project, "de", "sting")["name"] == "Dorn"
    );
    project.edit("de.csv", "Sting;", "Stung;");
    assert!(refusal(&project, "translate --lang de --from de.csv", 2).contains("de.csv, row 4"));
}

#[test]
fn frames_and_art_differ_by_language_and_an_overflow_is_found() {
    let frame = "<svg xmlns='http://www.w3.org/2000/svg'>{{ art(entry.art, 0, 0, 200, 150) }}{{ text('Draw it', 50, 300, 125, 45) }}</svg>";
    let project = Project::new("look.template = 'mine'\n[card.a]")
        .with("templates/mine/front.svg", frame)
        .with("art/a.png", encoded(halves(), image::ImageFormat::Png))
        .with(
            "locales/de/art/a.png",
            encoded(image::imageops::flip_horizontal(&halves()), image::ImageFormat::Png),
        );
    project.succeed("translate --lang de");
    project.succeed("render --lang de");
    assert_eq!(
        open(&project, "out/demo/de/images/print/card/a.png").get_pixel(9, 9).0,
        [0, 0, 255]
    );
    assert_eq!(
        [project.codes(""), project.codes("--lang pseudo")],
        [vec![], vec!["text-overflow"]]
    );
    fill(&project, "de", "msgid \"Draw it", &["Zieh \"}} sie vom Stapel"]);
    assert!(refusal(&project, "validate --lang de", 1).contains("text-overflow"));
}

#[test]
fn the_shipped_translations_are_whole_and_change_no_program() {
    fn programs(value: &Json) -> Vec<&Json> {
        let inner = value
            .as_object()
            .into_iter()
            .flat_map(|it| it.values())
            .chain(value.as_array().into_iter().flatten());
        value.get("program").into_iter().chain(inner.flat_map(programs)).collect()
    }
    let project = Project::copy_of("content/blind");
    project.edit("enemies.toml", "Deal 12 damage", "Deal 13 damage");
    let source = project.packed();
    for (language, text) in [("de", "Verursache 13 Schaden."), ("pl", "Zadaj 13 obrażeń.")] {
        assert_eq!(project.codes(&format!("--lang {language}")), [""; 0]);
        project.succeed(&format!("pack --lang {language} --out out/{language}"));
        let twin = project.text(&format!("out/{language}/blind.json"));
        let packed: Json = serde_json::from_str(&twin).unwrap();
        assert!(twin.contains(text) && packed["game"]["language"] == language);
        assert_eq!(
            (&packed["types"], &packed["game"]["rules_hash"]),
            (&source["types"], &source["game"]["rules_hash"])
        );
        assert_eq!(programs(&packed["entries"]), programs(&source["entries"]));
    }
}

#[test]
#[ignore = "needs gettext"]
fn gettext_accepts_each_file_and_picks_the_same_plural_form() {
    for (language, forms, cases) in [
        ("pl", 3, [(22, 1), (112, 2)]),
        ("ru", 3, [(21, 0), (11, 2)]),
        ("ar", 6, [(103, 3), (102, 5)]),
        ("fr", 2, [(0, 0), (2, 1)]),
    ] {
        let project = game(language);
        fill(&project, language, "Draw {n} card", &["0", "1", "2", "3", "4", "5"][..forms]);
        let run = |command: &mut Command| Outcome::of(command.current_dir(project.path("")));
        assert_eq!(
            run(Command::new("msgfmt").args([
                "-c",
                "-o",
                "a.mo",
                &format!("locales/{language}.po")
            ]))
            .code,
            0
        );
        for (number, form) in cases {
            let script = format!(
                "import gettext; print(gettext.GNUTranslations(open('a.mo', 'rb')).npgettext('rules', 'Draw {{n}} card.', '', {number}))"
            );
            assert_eq!(
                run(Command::new("python3").args(["-c", &script])).stdout.trim(),
                form.to_string(),
                "{language} {number}"
            );
        }
    }
}

#[test]
#[ignore = "needs fonts-noto-cjk and fonts-noto-core"]
fn japanese_and_arabic_have_fonts_of_their_own() {
    for (language, font, name) in [
        ("ja", "opentype/noto/NotoSansCJK-Regular.ttc", "毒針"),
        ("ar", "truetype/noto/NotoSansArabic-Regular.ttf", "لدغة"),
    ] {
        let project = game(language)
            .with("font.ttf", std::fs::read(format!("/usr/share/fonts/{font}")).unwrap());
        fill(&project, language, "card.sting.name", &[name]);
        assert!(
            refusal(&project, &format!("validate --lang {language}"), 1).contains("missing-glyph")
        );
        project.edit(
            "game.toml",
            "[game]",
            &format!("[game]\nlocale.{language}.fonts = ['font.ttf']"),
        );
        project.succeed(&format!("render --lang {language} --only card.sting"));
    }
}
