//! Small files that stand for huge sheets.

use std::io::Read;

use rust_xlsxwriter::Workbook;

use super::{assert_says, imported, open_document, refused, zipped};

#[test]
fn a_stray_cell_in_the_far_corner_is_left_out() {
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet();
    sheet.write_row_matrix(0, 0, [["Name", "Text"], ["Axe", "Chop."]]).unwrap();
    sheet.write(1_048_575, 16_383, "oops").unwrap();
    let ods = open_document(
        r#"<table:table-row>[Name][Text]</table:table-row>
        <table:table-row>[Axe][Chop.]</table:table-row>
        <table:table-row table:number-rows-repeated="1048573"/>
        <table:table-row><table:table-cell table:number-columns-repeated="16383"/>[oops]</table:table-row>"#,
    );
    for file in [workbook.save_to_buffer().unwrap(), ods] {
        let (_, said) = imported(file, "");
        assert_says(&said, "read 1 card");
        assert_says(&said, "row 1048576 (`oops`): left out");
    }
}

#[test]
fn an_archive_is_unpacked_only_so_far() {
    let bomb = zipped("xl/worksheets/sheet1.xml", std::io::repeat(b' ').take(129 << 20));
    assert_says(&refused(bomb, ""), "more than 128 MB once it is unpacked");
    let styles = zipped("xl/styles.xml", "<xf/>".repeat(600_000).as_bytes());
    assert_says(&refused(styles, ""), "more than cardc can read of cells and their formatting");
}

#[test]
fn repeated_cells_count_toward_the_limits() {
    let repeated = |columns: usize, text: &str| {
        open_document(&format!(
            r#"<table:table-row table:number-rows-repeated="1000000">
            <table:table-cell table:number-columns-repeated="{columns}"><text:p>{text}</text:p></table:table-cell>
            </table:table-row>"#
        ))
    };
    assert_says(&refused(repeated(16_000, "x"), ""), "more than 1000000 cells");
    assert_says(&refused(repeated(1, &"x".repeat(40_000)), ""), "more than 32 MB of text");
}

#[test]
fn a_text_file_has_the_same_limits() {
    let headings: Vec<String> = (0..1_001).map(|n| format!("c{n}")).collect();
    let wide = format!("{}\n{}\n", headings.join(","), ["1"; 1_001].join(","));
    assert_says(&refused(wide, ""), "more than 1000 columns");
    let tall = format!("Name\n{}", "Axe\n".repeat(100_001));
    assert_says(&refused(tall, ""), "more than 100000 rows");
    let long = format!("Name,Text\nAxe,{}\n", "a ".repeat(200_000));
    assert_says(&refused(long, ""), "row 2: `Text` holds over 50000 bytes");
    let far = format!("Name,Text\nAxe{}x\n", ",".repeat(1_000_001));
    assert_says(&refused(far, ""), "more than 1000000 cells");
}

#[test]
#[ignore = "needs a minute"]
fn a_huge_sheet_goes_into_several_files() {
    let headings: Vec<String> = (0..99).map(|n| format!("c{n}")).collect();
    let rows: String = (0..1_001).map(|n| format!("N{n},{}\n", ["1"; 99].join(","))).collect();
    let (project, _) = imported(format!("Name,{}\n{rows}", headings.join(",")), "");
    assert_says(&project.text("game/cards_2.toml"), "[card.n1000]");
    assert_says(&project.succeed("import sheet --into game"), "1001 unchanged");
}
