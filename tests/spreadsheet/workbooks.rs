//! XLSX and ODS.

use rust_xlsxwriter::{ExcelDateTime, Format, Formula, Workbook};
use serde_json::json;

use super::{assert_says, cards, imported, refused};
use crate::project::repository;

fn workbook() -> Vec<u8> {
    let mut workbook = Workbook::new();
    let notes = workbook.add_worksheet().set_name("Read me").unwrap();
    notes.write_column(0, 0, ["Ideas"; 40]).unwrap();
    let sheet = workbook.add_worksheet().set_name("Cards").unwrap();
    let shown = |format: &str| Format::new().set_num_format(format);
    sheet.write(0, 1, "Spring set").unwrap();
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
    assert_says(&said, "G4: dates are read as text");
    assert_says(&said, "C4: a merged cell counts for each of its rows");
}

#[test]
fn a_flag_picks_the_sheet() {
    assert_says(&imported(workbook(), "--sheet cards").1, "read 2 cards");
    assert_says(&refused(workbook(), "--sheet Crads"), "did you mean `Cards`?");
}

#[test]
fn reads_open_document() {
    let (project, _) = imported(std::fs::read(repository("tests/fixtures/cards.ods")).unwrap(), "");
    let axe = json!({ "name": "Axe", "cost": 1.5, "rules": "Deal 6 damage.\nExhaust." });
    assert_eq!(cards(&project), json!({ "axe": axe, "bow": { "name": "Bow", "cost": "X" } }));
}
