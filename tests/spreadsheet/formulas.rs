//! Workbooks whose formulas have no result to read.

use std::io::{Cursor, Read, Write};

use rust_xlsxwriter::{Formula, Workbook};

use super::{assert_says, cards, contents, imported, open_document, refused};

const PLAIN: &str = "Name,Cost\nAxe,2\nBow,1\n";

/// As a script writes it: Axe's cost is a formula, with a dummy result of 0. Bow's has changed.
pub fn scripted() -> Vec<u8> {
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet();
    sheet.write_row_matrix(0, 0, [["Name", "Cost"], ["Axe", ""], ["Bow", "3"]]).unwrap();
    sheet.write(1, 1, Formula::new("=1+1")).unwrap();
    workbook.save_to_buffer().unwrap()
}

/// A workbook with `old`, which it must hold, replaced in its XML.
fn patched(workbook: &[u8], old: &str, new: &str) -> Vec<u8> {
    let mut archive = zip::ZipArchive::new(Cursor::new(workbook)).unwrap();
    let (mut patched, mut is_found) = (zip::ZipWriter::new(Cursor::new(Vec::new())), false);
    for at in 0..archive.len() {
        let (mut file, mut xml) = (archive.by_index(at).unwrap(), String::new());
        file.read_to_string(&mut xml).unwrap();
        is_found |= xml.contains(old);
        patched.start_file(file.name().unwrap(), zip::write::SimpleFileOptions::default()).unwrap();
        patched.write_all(xml.replace(old, new).as_bytes()).unwrap();
    }
    assert!(is_found, "no {old}");
    patched.finish().unwrap().into_inner()
}

fn with_result(result: &str) -> Vec<u8> {
    patched(&scripted(), "><f>1+1</f><v>0</v>", result)
}

fn as_a_spreadsheet_saves_it(workbook: &[u8]) -> Vec<u8> {
    patched(workbook, " fullCalcOnLoad=\"1\"", "")
}

fn open_document_with(attributes: &str) -> Vec<u8> {
    let cell = format!(r#"<table:table-cell table:formula="of:=1+1" {attributes}/>"#);
    let rows = ["[Name][Cost]".into(), format!("[Axe]{cell}"), "[Bow][3]".into()];
    open_document(&rows.map(|row| format!("<table:table-row>{row}</table:table-row>")).concat())
}

#[track_caller]
fn assert_changes_nothing(workbook: &[u8], words: &str) {
    let (project, _) = imported(PLAIN, "");
    let before = contents(&project, "game");
    project.write("sheet", workbook);
    let outcome = project.run("import sheet --into game");
    assert_eq!((outcome.code, contents(&project, "game")), (1, before), "{outcome:?}");
    assert_says(&outcome.stderr, words);
    assert_says(&refused(workbook, ""), words);
    project.succeed("import sheet --into game --skip Cost");
}

#[test]
fn a_formula_with_no_saved_result_changes_nothing() {
    for workbook in [
        scripted(),
        with_result("><f>1+1</f><v></v>"),
        with_result(" t=\"str\"><f>1+1</f><v/>"),
        as_a_spreadsheet_saves_it(&with_result("><f>1+1</f>")),
        open_document_with(""),
        open_document_with(r#"office:value-type="float" office:value="0""#),
    ] {
        assert_changes_nothing(&workbook, "row 2: the formula in `Cost` has no saved result");
    }
}

#[test]
fn placeholders_that_a_spreadsheet_has_saved_replace_nothing() {
    let (project, _) = imported(PLAIN, "");
    project.write("sheet", as_a_spreadsheet_saves_it(&scripted()));
    assert_says(&project.run("import sheet --into game").stderr, "gives 0, as all the others do");
    assert_eq!(cards(&project)["axe"]["cost"], 2);
    project.succeed("import sheet --into game --prefer sheet");
    assert_eq!(cards(&project)["axe"]["cost"], 0);
}

#[test]
fn a_formula_that_failed_changes_nothing() {
    let workbook = as_a_spreadsheet_saves_it(&with_result(" t=\"e\"><f>1/0</f><v>#DIV/0!</v>"));
    assert_changes_nothing(&workbook, "row 2: the formula in `Cost` gives `#DIV/0!`");
    assert_says(&refused("Name,Cost\n#REF!,1\nBow,2\n", ""), "the formula in `Name` gives `#REF!`");
}

#[test]
fn a_saved_result_is_read_even_if_it_is_0() {
    assert_eq!(cards(&imported(as_a_spreadsheet_saves_it(&scripted()), "").0)["axe"]["cost"], 0);
    assert_eq!(cards(&imported(with_result("><f>1+1</f><v>2</v>"), "").0)["axe"]["cost"], 2);
}
