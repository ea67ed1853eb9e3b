//! Emphasis, HTML and symbols in a card's texts.

use rust_xlsxwriter::{Format, Workbook};

use super::{assert_says, cards, imported, open_document, zipped};
use crate::project::Project;

#[test]
fn html_becomes_emphasis_paragraphs_and_characters() {
    let sheet = "Name,Text,Flavor\nPot &amp; Pan,<p><strong>Clang:</strong> Draw&nbsp;1 card.</p><p>Exhaust.</p>,It&#39;s <em>loud</em>.\n";
    let (project, _) = imported(sheet, "");
    let card = cards(&project)["pot_and_pan"].take();
    assert_eq!(card["name"], "Pot & Pan");
    assert_eq!(card["rules"], "**Clang:** Draw 1 card.\n\nExhaust.");
    assert_eq!(card["flavor"], "It's *loud*.");
    assert_says(&project.succeed("import sheet --into game"), "nothing to write");
}

#[test]
fn split_symbols_and_words_in_brackets_are_icons() {
    let text = "Pay {U/B} or 2[ore]. [Dawn] Gain [E]. Ask [player].";
    let (project, _) = imported(format!("Name,Cost,Text\nSmelt,{{3/R}},{text}\n"), "");
    assert_eq!(cards(&project)["smelt"]["rules"], text.replace("[ore]", "{ore}"));
    assert_eq!(project.files("game/icons"), ["3_r.svg", "ore.svg", "u_b.svg"]);
    project.succeed("pack game");
    let pack = project.text("out/game/game.json");
    assert!(["3_r", "u_b"].iter().all(|icon| pack.contains(&format!("\"{icon}\""))), "{pack}");
    assert_says(&project.succeed("import sheet --into game"), "nothing to write");
}

#[test]
fn what_a_game_already_has_in_brackets_stays() {
    let (project, _) = imported("Name,Text\nMint,Pay {gold}.\n", "");
    project.edit("game/cards.toml", "{gold}", "[gold]");
    project.write("sheet", "Name,Text\nMint,Pay [gold].\n");
    assert_says(&project.succeed("import sheet --into game"), "nothing to write");
}

fn rules(project: &Project) -> Vec<String> {
    let cards = cards(project);
    cards.as_object().unwrap().values().map(|card| card["rules"].as_str().unwrap().into()).collect()
}

#[test]
fn bold_and_italic_in_a_workbook_are_kept() {
    let (plain, bold, italic) =
        (Format::new(), Format::new().set_bold(), Format::new().set_italic());
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet();
    sheet.write_row_with_format(0, 0, ["Name", "Text", "Flavor"], &bold).unwrap();
    sheet.write_column_with_format(1, 0, ["Awl", "Rag", "Peg", "Tar"], &bold).unwrap();
    sheet
        .write_column_with_format(1, 2, ["It is very sharp.", "It is very old."], &italic)
        .unwrap();
    let runs = [(&bold, "Poke: "), (&plain, "Deal 2 damage "), (&italic, "twice"), (&plain, ".")];
    sheet.write_rich_string(1, 1, &runs).unwrap();
    sheet.write(2, 1, "Poke: Deal 2 damage twice.").unwrap();
    sheet.write_with_format(3, 1, "Exhaust.", &italic).unwrap();
    // A row that is bold throughout is only highlighted.
    sheet.write_with_format(4, 1, "Retain.", &bold.set_font_strikethrough()).unwrap();
    let (project, said) = imported(workbook.save_to_buffer().unwrap(), "");
    let expected =
        ["**Poke:** Deal 2 damage *twice*.", "Poke: Deal 2 damage twice.", "*Exhaust.*", "Retain."];
    assert_eq!(rules(&project), expected);
    assert_eq!(cards(&project)["awl"]["name"], "Awl");
    assert_eq!(cards(&project)["awl"]["flavor"], "It is very sharp.");
    assert_says(&said, "row 5: struck-out text in `Text` is read like any other");
    assert_says(&project.succeed("import sheet --into game"), "nothing to write");
}

#[test]
fn bold_in_open_document_is_kept() {
    let rows = r#"<table:table-row>[Name][Text]</table:table-row>
        <table:table-row>[Awl][<text:span text:style-name="T1">Poke:</text:span> Exhaust.]</table:table-row>"#;
    let style = r#"<style:style style:name="T1"><style:text-properties fo:font-weight="bold"/></style:style>"#;
    let mut archive = zip::ZipArchive::new(std::io::Cursor::new(open_document(rows))).unwrap();
    let content = std::io::read_to_string(archive.by_index(0).unwrap()).unwrap();
    let file = zipped("content.xml", format!("{style}{content}").as_bytes());
    assert_eq!(rules(&imported(file, "").0), ["**Poke:** Exhaust."]);
}
