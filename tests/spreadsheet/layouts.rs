//! What designers put round, beside and between their cards.

use rust_xlsxwriter::{Format, Workbook};
use serde_json::json;

use super::{assert_says, cards, ids, imported, refused};

const LIST: [&str; 4] = ["Name,Cost,Type", "Awl,1,Tool", "Adze,2,Tool", "Pitch,0,Supply"];

/// The list with an empty column, and then these rows, beside it.
fn beside(rows: &[&str]) -> String {
    let row = |at: usize| {
        format!("{},,{}\n", LIST.get(at).unwrap_or(&",,"), rows.get(at).unwrap_or(&","))
    };
    (0..LIST.len().max(rows.len())).map(row).collect()
}

#[test]
fn a_table_beside_the_cards_is_left_out() {
    let plain = cards(&imported(LIST.join("\n"), "").0);
    for side in [
        &["Mix,", "Tool,67%", "Supply,33%", ",", ",", "Dearest,2"][..],
        &["Type,Count", "Tool,2", "Supply,1"],
        &[",", ",", "Cards,3", "Dearest,2"],
        &["Keyword,Meaning", "Sharp,Cuts rope.", "Wet,Cannot burn."],
        &["Sorts,", "Tool,", "Supply,"],
        &["Card,Qty", "Awl,2", "Adze,1", "Pitch,4"],
    ] {
        let (project, said) = imported(beside(side), "");
        assert_eq!(cards(&project), plain, "{side:?}");
        assert_says(&said, "left out, as a table beside the cards");
    }
}

#[test]
fn a_table_of_figures_may_stand_anywhere_beside_them() {
    for sheet in [
        "Tool,Edge,Heft,Wood,,Type,Count\nAwl,1,1,Ash,,Ash,2\nAdze,3,2,Ash,,Elm,1\nMaul,0,4,Elm,,,\n",
        "Totals,,,,\nSharp,2,,Name,Cost\nBlunt,1,,Awl,1\n,,,Adze,2\n,,,Maul,3\n",
        "Name,Cost,Stat,Value\nAwl,1,Total cards,3\nAdze,2,,\nMaul,3,,\n,,Mean cost,2\n",
    ] {
        let (project, said) = imported(sheet, "");
        assert_eq!(ids(&project), ["awl", "adze", "maul"], "{sheet}");
        assert_says(&said, "left out, as a table beside the cards");
    }
    let lower = "Tool,Edge,Heft,,,\nAwl,1,1,,Type,Count\nAdze,3,2,,Ash,2\nMaul,0,4,,,\n";
    assert_says(&refused(lower, ""), "--header-row 1");
    assert_eq!(
        cards(&imported(lower, "--header-row 1").0)["awl"],
        json!({ "name": "Awl", "edge": 1, "heft": 1 })
    );
}

#[test]
fn an_empty_column_between_a_cards_own_columns_is_only_a_gap() {
    for (side, key) in [
        (&["Edge,Heft", "2,1", "3,2"][..], "edge"),
        (&["Maker,Effect", "Ann,Draw 1 card.", "Bo,Gain 2 Block.", "Cy,Gain 3 Block."], "rules"),
        (&["Notes,", "too cheap?,"], "notes"),
        (&["Becomes,At", "Adze,3"], "becomes"),
    ] {
        let (project, _) = imported(beside(side), "");
        assert!(cards(&project)["awl"].get(key).is_some(), "{side:?}");
    }
}

#[test]
fn two_lists_side_by_side_are_refused() {
    let said = refused(beside(&["Name,Cost", "Saw,3", "Nail,0"]), "");
    assert_says(&said, "columns A to C and columns E to F each hold a list of cards");
}

#[test]
fn statistics_below_the_cards_are_left_out() {
    let list = LIST.join("\n");
    let (project, said) = imported(format!("{list}\n\nType,Count,\nTool,2,\n\nMean cost,1,\n"), "");
    assert_eq!(ids(&project), ["awl", "adze", "pitch"]);
    assert_says(&said, "rows 6, 7 and 9 (`Type`): left out, as statistics");
    let (project, _) = imported(format!("{list}\n\nCount Oak,2,Tool\nRag,1,\n"), "");
    assert_eq!(ids(&project).len(), 5);
}

#[test]
fn headings_that_repeat_take_the_name_of_their_group() {
    let mill = json!({ "name": "Mill", "takes_grain": 2, "takes_coin": 1, "makes_grain": 0, "makes_coin": 4, "points": 3 });
    for headings in [
        ",Takes,,Makes,,\nName,Grain,Coin,Grain,Coin,Points",
        "Name,Takes,,Makes,,Points\n,Grain,Coin,Grain,Coin,",
    ] {
        let (project, _) = imported(format!("{headings}\nMill,2,1,0,4,3\n"), "");
        assert_eq!(cards(&project)["mill"], mill, "{headings}");
    }

    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet();
    sheet.merge_range(0, 1, 0, 2, "Takes", &Format::new()).unwrap();
    sheet.merge_range(0, 3, 0, 4, "Makes", &Format::new()).unwrap();
    sheet.write_row(1, 0, ["Name", "Grain", "Coin", "Grain", "Flour", "Points"]).unwrap();
    sheet.write_row(2, 0, ["Mill", "2", "1", "0", "4", "3"]).unwrap();
    let mill = cards(&imported(workbook.save_to_buffer().unwrap(), "").0)["mill"].take();
    assert_eq!([&mill["takes_coin"], &mill["makes_flour"], &mill["points"]], [1, 4, 3]);
}

#[test]
fn a_title_is_no_group() {
    let (project, _) = imported("Harvest,,\nName,Cost,Cost\nMill,2,1\n", "");
    assert_eq!(cards(&project)["mill"], json!({ "name": "Mill", "cost": 2, "cost_2": 1 }));
}

#[test]
fn prepared_rows_are_no_cards() {
    let real = "1,Awl,1,Tool,1,Draw 1 card.\n2,Adze,2,Weapon,1,\n";
    for (first, spare) in [
        ("ID", "3,,0,Tool,1,\n4,,0,Tool,1,\n"),
        ("#", "3,,1,Supply,1,\n4,,1,Supply,1,\n"),
        ("No.", "3,Card 3,0,Tool,1,-\n4,Card 4,0,Tool,1,-\n"),
        ("ID", "3,,0,Tool,1,\n4,,,,,\n"),
        ("Nr", "3,Name,0,Tool,1,Effect text here\n4,,0,Tool,1,TBD\n"),
    ] {
        let (project, said) =
            imported(format!("{first},Name,Cost,Type,Qty,Text\n{real}{spare}"), "");
        assert_eq!(ids(&project).len(), 2, "{spare}");
        assert_says(&said, "rows 4 and 5: left out, with no name and no text");
    }
}

#[test]
fn what_a_formula_makes_of_a_rows_number_is_no_value() {
    let sheet = "ID,Name,Type,Image\n1,Awl,Tool,art/1.png\n2,,Tool,art/2.png\n3,,Tool,art/3.png\n";
    assert_says(&imported(sheet, "").1, "read 1 card");
}

#[test]
fn cards_with_little_on_them_are_still_cards() {
    for sheet in [
        "ID,Name,Suit,Text\n1,Joker,Wild,Draw 1 card.\n2,,Cups,\n3,,Rods,\n",
        "ID,Suit,Text\n1,Wild,Draw 1 card.\n2,Cups,\n3,Cups,\n",
        "Name,Suit\nCard 1,Cups\nCard 2,Cups\nCard 3,Cups\n",
    ] {
        assert_says(&imported(sheet, "").1, "read 3 cards");
    }
}

#[test]
fn a_ditto_mark_is_the_value_above() {
    let sheet = "Name,Cost,Type\nAwl,1,Tool\nAdze,〃,^\nDitto,2,ditto\n";
    let (project, said) = imported(sheet, "");
    assert_eq!(cards(&project)["adze"], json!({ "name": "Adze", "cost": 1, "type": "tool" }));
    assert_eq!(cards(&project)["ditto"]["type"], "tool");
    assert_says(&said, "rows 3 and 4: a ditto mark in `Type` is read as the value above it");
    assert_says(&project.succeed("import sheet --into game"), "nothing to write");

    let (project, _) = imported("Name,Way\nBack,v\nAhead,^\n", "");
    assert_eq!(cards(&project)["ahead"]["way"], "^");
}

#[test]
fn a_spare_separator_is_told_from_a_text_that_was_cut() {
    let (project, said) = imported("Name,Size,Home\nOwl,2,barn\nBat,1,cave,\nFox,3,den\n", "");
    assert_eq!(cards(&project)["bat"], json!({ "name": "Bat", "size": 1, "home": "cave" }));
    assert_says(&said, "row 3: a spare separator at the end is left out");
    for cut in [
        "Name,Text,Home\nOwl,Hoot.,barn\nBat,If dark, fly.,\n",
        "Name,Text,Size\nOwl,Hoot.,2\nBat,Fly,hang,\n",
        "Name,Food,Notes\nOwl,mice,\nBat,moths,flies,\n",
    ] {
        assert_says(&refused(cut, ""), "row 3: it has 4 cells under 3 headings");
    }
}

#[test]
fn rows_about_the_columns_and_titles_of_sections_are_left_out() {
    let plain = cards(&imported(LIST.join("\n"), "").0);
    for extra in [
        "string,int,enum",
        "名称,费用,类型",
        "---,:---:,---",
        "HAND TOOLS,,",
        "Tools:,,",
        "Total,3,",
    ] {
        let (project, said) =
            imported(LIST.join("\n").replace("Awl", &format!("{extra}\nAwl")), "");
        assert_eq!(cards(&project), plain, "{extra}");
        assert_says(&said, "note: row 2");
    }
}

#[test]
fn cards_may_run_across_the_sheet() {
    let (project, said) = imported("Name,Awl,Adze,Pitch\nCost,1,2,0\nType,Tool,Tool,Supply\n", "");
    assert_eq!(cards(&project), cards(&imported(LIST.join("\n"), "").0));
    assert_says(&said, "each column is a card");
    let (project, _) = imported("Name,Points\nEnergy,1\nSpell,2\nText,3\n", "");
    assert_eq!(ids(&project), ["energy", "spell", "text"]);
}

#[test]
fn a_dash_is_no_text_no_keyword_and_no_upgrade() {
    let sheet = "Name,Edge,Keywords,Text,Upgraded Text\nAwl,1,\"Sharp, Light\",-,-\nRag,-,-,Exhaust.,same\n";
    let (project, _) = imported(sheet, "");
    let awl = json!({ "name": "Awl", "edge": 1, "keywords": ["Sharp", "Light"] });
    let rag = json!({ "name": "Rag", "edge": "-", "rules": "Exhaust." });
    assert_eq!(cards(&project), json!({ "awl": awl, "rag": rag }));
    assert_says(&project.succeed("import sheet --into game"), "nothing to write");
}
