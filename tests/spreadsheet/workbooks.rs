//! XLSX and ODS.

use rust_xlsxwriter::{ExcelDateTime, Format, Formula, Workbook};
use serde_json::json;

use super::{assert_says, card_kind, cards, imported, open_document, refused, tabs};

fn workbook() -> Vec<u8> {
    let mut workbook = Workbook::new();
    let notes = workbook.add_worksheet().set_name("Read me").unwrap();
    notes.write_column(0, 0, ["Ideas"; 40]).unwrap();
    let sheet = workbook.add_worksheet().set_name("Cards").unwrap();
    let shown = |format: &str| Format::new().set_num_format(format);
    sheet.merge_range(0, 1, 0, 6, "Spring set", &Format::new()).unwrap();
    sheet.merge_range(5, 1, 5, 6, "More to come", &Format::new()).unwrap();
    sheet.write_row(2, 1, ["Name", "Suit", "No", "Odds", "Weight", "Since"]).unwrap();
    sheet.write_column(3, 1, ["Axe", "Bow"]).unwrap();
    sheet.merge_range(3, 2, 4, 2, "Oak", &Format::new()).unwrap();
    sheet.write_with_format(3, 3, 7, &shown("000")).unwrap();
    sheet.write_with_format(3, 4, 0.07, &shown("0%")).unwrap();
    sheet.write(3, 5, 1.234).unwrap();
    sheet.write(4, 5, Formula::new("=0.1+0.2").set_result("0.30000000000000004")).unwrap();
    let date = ExcelDateTime::from_ymd(2024, 1, 2).unwrap();
    sheet.write_with_format(3, 6, &date, &shown("d-mmm")).unwrap();
    workbook.save_to_buffer().unwrap()
}

#[test]
fn cells_are_read_as_the_sheet_shows_them() {
    let (project, said) = imported(workbook(), "");
    let axe = json!({ "name": "Axe", "suit": "oak", "no": "007", "odds": "7%", "weight": 1.234, "since": "2024-01-02" });
    let bow = json!({ "name": "Bow", "suit": "oak", "weight": 0.3 });
    assert_eq!(cards(&project), json!({ "axe": axe, "bow": bow }));
    assert_says(&said, "the sheet `Cards` is read, and not `Read me`");
    assert_says(&said, "row 6 (`More to come`): left out, as a comment");
    assert_says(&said, "G4: dates are read as text");
    assert_says(&said, "C4: a merged cell counts for each of its rows");
}

#[test]
fn a_flag_picks_the_sheet() {
    assert_says(&imported(workbook(), "--sheet cards").1, "read 2 cards");
    assert_says(&refused(workbook(), "--sheet Crads"), "did you mean `Cards`?");
}

#[test]
fn sheets_of_cards_are_read_as_one() {
    let workbook = tabs(&[
        ("Beasts", "Name,Might,Text\nWolf,2,Howl.\nBear,4,Sleep."),
        ("Spells", "Title,Effect,Range\nZap,Draw 1 card.,X\nBolt,Draw 2 cards.,3"),
        ("Deck list", "Card,Qty\nWolf,2\nBear,1"),
        ("Keywords", "Name,Description\nSwift,Acts first."),
    ]);
    let (project, said) = imported(&workbook, "");
    let zap = json!({ "name": "Zap", "sheet": "spells", "range": "X", "rules": "Draw 1 card." });
    assert_eq!(cards(&project)["zap"], zap);
    assert_eq!(card_kind(&project)["category"], "sheet");
    assert_says(&said, "read 4 cards");
    assert_says(&said, "`Beasts` and `Spells` are read as one, and not `Deck list` or `Keywords`");
    assert_says(&said, "row Spells!2 (`X`)");
    assert_says(&project.succeed("import sheet --into game"), "nothing to write");
    assert_says(&imported(&workbook, "--sheet Beasts --sheet Keywords").1, "read 3 cards");
}

#[test]
fn reads_open_document() {
    let rows = r#"
      <table:table-row>[Name][Suit][Cost][Odds][Text]<table:table-cell table:number-columns-repeated="1000"/></table:table-row>
      <table:table-row>[Axe &amp; Saw]
        <table:table-cell table:number-rows-spanned="2"><text:p>Oak</text:p></table:table-cell>
        <table:table-cell office:value-type="float" office:value="1.5"><text:p>1,50</text:p></table:table-cell>
        <table:table-cell office:value-type="percentage" office:value="0.07"><text:p>7 %</text:p></table:table-cell>
        <table:table-cell>
          <office:annotation><text:p>Too strong?</text:p></office:annotation>
          <text:p>Deal<text:s/><text:span>6</text:span> damage.</text:p><text:p>Exhaust.</text:p>
        </table:table-cell>
      </table:table-row>
      <table:table-row>[Bow]<table:covered-table-cell/>[X]</table:table-row>
      <table:table-row table:number-rows-repeated="1048000"><table:table-cell table:number-columns-repeated="1005"/></table:table-row>"#;
    let (project, _) = imported(open_document(rows), "");
    let axe = json!({ "name": "Axe & Saw", "suit": "oak", "cost": 1.5, "odds": "7%", "rules": "Deal 6 damage.\nExhaust." });
    let bow = json!({ "name": "Bow", "suit": "oak", "cost": "X" });
    assert_eq!(cards(&project), json!({ "axe_and_saw": axe, "bow": bow }));
}
