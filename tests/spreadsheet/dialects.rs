//! Text files as people and their spreadsheets save them.

use serde_json::json;

use super::{CLEAN, assert_says, cards, contents, imported, refused};

#[track_caller]
fn same_game(sheet: impl AsRef<[u8]>) -> String {
    let (project, said) = imported(sheet, "");
    assert_eq!(contents(&project, "game"), contents(&imported(CLEAN, "").0, "game"));
    said
}

fn separated(by: &str) -> String {
    CLEAN.replace(',', by).replace(&format!("Poison{by}"), "Poison,")
}

#[test]
fn separators_and_line_ends() {
    same_game(separated("\t").replace('\n', "\r\n"));
    same_game(separated(" , ").replace('\n', "\r"));
    same_game(format!("sep=|\n{}", separated("|")));
    let said = same_game(separated(";").replace("1.5", "1,5").replace("0.25", "0,25"));
    assert_says(&said, "rows 2, 3 and 4: `1,5` in `Weight` is read as 1.5");
}

#[test]
fn encodings() {
    let marked = format!("\u{feff}{CLEAN}");
    same_game(&marked);
    same_game(marked.encode_utf16().flat_map(u16::to_be_bytes).collect::<Vec<_>>());
    same_game(CLEAN.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    same_game(CLEAN.replace('é', "e\u{301}"));
    assert_says(
        &same_game(encoding_rs::WINDOWS_1252.encode(CLEAN).0),
        "read as windows-1252; if `Épée` is wrong",
    );

    let pips = encoding_rs::WINDOWS_1252.encode("Name,Risk\nAxe,••••\n").0;
    assert_eq!(cards(&imported(pips, "").0)["axe"]["risk"], "••••");

    for (encoding, text) in [
        (encoding_rs::WINDOWS_1252, "Pay £2 for a naïve guess."),
        (encoding_rs::WINDOWS_1251, "Возьмите две карты."),
        (encoding_rs::SHIFT_JIS, "カードを2枚引く。"),
    ] {
        let (project, said) = imported(encoding.encode(&format!("Name,Text\nAxe,{text}\n")).0, "");
        assert_eq!(cards(&project)["axe"]["rules"], text);
        assert_says(&said, &format!("read as {}", encoding.name()));
    }

    let russian = encoding_rs::WINDOWS_1251.encode("Name,Cost\nОгонь,1\n").0;
    assert_says(&refused(&russian, "--encoding utf-8"), "line 2: this is not UTF-8 text");
    let (project, _) = imported(&russian, "--encoding windows-1251");
    assert_eq!(cards(&project)["ogon"]["name"], "Огонь");
}

#[test]
fn case_and_stray_spaces() {
    let (headings, rows) = CLEAN.split_once('\n').unwrap();
    let rows =
        rows.replace("Parry,North,1,Skill", " Parry ,NORTH,\u{a0}1,skill").replace("l 6", "l  6");
    same_game(format!("{}\n{rows}", headings.to_uppercase()));
}

#[test]
fn what_stands_round_the_cards_is_left_out_and_said() {
    let (headings, _) = CLEAN.split_once('\n').unwrap();
    let rows =
        CLEAN.replace("Duck", &format!(",,,,,,,\n\n# Southerners\n{headings}\n,,,,,0,0,\nDuck"));
    let said = same_game(format!("Title,My cards\n\n{rows}Total,,,,,4.75,7,\n,,,\n"));
    for note in [
        "row 1 (`Title`): left out, above the headings",
        "row 8 (`# Southerners`): left out, as a comment",
        "row 9 (`Name`): left out, as repeated headings",
        "row 10: left out, with no name and no text",
        "row 13 (`Total`): left out, as a total",
    ] {
        assert_says(&said, note);
    }
}

#[test]
fn columns_with_no_heading_or_no_values() {
    let (project, said) = imported(",Name,,Cost,Cost,Set,\n,Axe,odd,1,2,,\n", "");
    let axe = json!({ "name": "Axe", "column_c": "odd", "cost": 1, "cost_2": 2 });
    assert_eq!(cards(&project)["axe"], axe);
    assert_says(&said, "column C has no heading of its own, and is called `Column C`");
    assert_says(&said, "empty, and left out");
}

#[test]
fn a_number_with_two_readings_needs_a_flag() {
    let sheet = "Name;Gold\nAxe;7\nBow;1.250\n";
    assert_says(
        &refused(sheet, ""),
        "row 3: `1.250` in `Gold` is 1.25 with a decimal point and 1250",
    );
    assert_eq!(cards(&imported(sheet, "--decimal comma").0)["bow"]["gold"], 1250);
    assert_eq!(cards(&imported(format!("{sheet}Cap;0.5\n"), "").0)["bow"]["gold"], 1.25);
}

#[test]
fn faults_name_the_row_and_the_cure() {
    for (sheet, message) in [
        (
            "Name,Text\nA,Hit.\nB,If so, hit.\n",
            "row 3: it has 3 cells under 2 headings; put quotes",
        ),
        ("Name,Text\nA,\"Hit.\nB,Run.\n", "row 2: the quote that opens `\"Hit.` does not close"),
        ("Axe,1,Deal 6 damage.\nBow,2,Deal 9 damage.\n", "row 1: this looks like a card"),
        ("Name,Cost\n", "row 1: there are no cards below these headings"),
        ("Name,Qty\nA,999999\n", "row 2: this is too many copies"),
        ("", "it is empty"),
        ("%PDF-1.7", "it is not a CSV, TSV, XLSX, ODS, JSON or YAML file"),
        ("PK\x03\x04 and no more", "it is damaged"),
    ] {
        assert_says(&refused(sheet, ""), message);
    }
}

#[test]
fn a_failed_formula_is_left_out_and_replaces_nothing() {
    let (project, said) = imported("Name,Ratio\nA,1\nB,#DIV/0!\n", "");
    assert_eq!(cards(&project)["b"], json!({ "name": "B" }));
    assert_says(&said, "row 3: a failed formula (`#DIV/0!`) is left out of `Ratio`");
    project.write("sheet", "Name,Ratio\nA,#REF!\nB,2\n");
    assert_says(&project.succeed("import sheet --into game"), "1 changed, 0 added, 1 unchanged");
    assert_eq!(cards(&project)["a"]["ratio"], 1);
}

#[test]
fn headings_may_take_two_rows_or_none() {
    let (project, _) = imported("Name,Stats,,Text\n,Attack,Life,\nOgre,4,5,Roar.\n", "");
    let ogre = json!({ "name": "Ogre", "attack": 4, "life": 5, "rules": "Roar." });
    assert_eq!(cards(&project), json!({ "ogre": ogre }));
    let (project, _) = imported("Axe,1,Deal 6 damage.\nBow,2,Deal 9 damage.\n", "--header-row 0");
    let axe = json!({ "name": "Axe", "column_b": 1, "rules": "Deal 6 damage." });
    assert_eq!(cards(&project)["axe"], axe);
}
