//! Where a guess could be wrong, `import` asks and writes nothing.

use super::{assert_says, cards, ids, imported, refused, tabs};

const BOATS: &str = "Name,Cost,Text\nSkiff,1,Draw 1 card.\nBarge,3,Gain 6 Block.";

#[test]
fn versions_of_one_list_are_not_joined() {
    let earlier = "Name,Cost,Text\nRaft,1,Draw 2 cards.\nPunt,2,Gain 3 Block.";
    for names in [["Cards", "Cards v2"], ["1.1 beta", "Version 0.9"], ["Sheet1", "Sheet1 (2)"]] {
        let workbook = tabs(&[(names[0], BOATS), (names[1], earlier)]);
        let said = refused(&workbook, "");
        assert_says(&said, "they look like versions of one list");
        names.iter().for_each(|name| assert_says(&said, &format!("--sheet {name:?}  (2 rows")));
    }
    let workbook = tabs(&[("v2", BOATS), ("v1", earlier)]);
    assert_eq!(ids(&imported(workbook, "--sheet v1").0), ["raft", "punt"]);
    assert_says(&imported(tabs(&[("Age 1", BOATS), ("Age 2", earlier)]), "").1, "read 4 cards");
}

#[test]
fn the_same_names_with_other_values_need_a_choice() {
    let rebalanced = BOATS.replace("Barge,3", "Barge,2");
    let said = refused(tabs(&[("Ann", BOATS), ("Bo", &rebalanced)]), "");
    assert_says(&said, "the same names with other values");
    let cheap = "Name,Cost,Text\nSkiff,1,Draw 1 card.";
    assert_says(&imported(tabs(&[("Cheap", cheap), ("Boats", BOATS)]), "").1, "read 2 cards");
}

#[test]
fn a_log_of_games_is_not_the_cards_whatever_it_is_called() {
    let boats = "Name,Hull,Sails\nSkiff,1,2\nBarge,3,0";
    let log = format!(
        "Turn,Card,Description{}",
        "\n1,Skiff,It sank at once.\n2,Barge,It was slow.".repeat(4)
    );
    for names in [["Cards", "Playtests"], ["Sheet1", "Sheet2"]] {
        let (project, _) = imported(tabs(&[(names[1], &log), (names[0], boats)]), "");
        assert_eq!(ids(&project), ["skiff", "barge"]);
    }
}

#[test]
fn sheets_with_no_usual_headings_need_a_choice() {
    let workbook = tabs(&[
        ("Eins", "Wer,Kraft\nAxt,1\nBeil,2"),
        ("Zwei", "Tag,Ort,Dauer\n1,Bonn,20\n2,Ulm,35"),
    ]);
    assert_says(&refused(workbook, ""), "none has the usual headings");
}

#[test]
fn a_sheets_name_alone_does_not_drop_cards() {
    let more = "Name,Cost,Text\nRaft,1,Draw 2 cards.";
    assert_says(&refused(tabs(&[("Boats", BOATS), ("History", more)]), ""), "--sheet \"History\"");
    assert_says(
        &imported(tabs(&[("Boats", BOATS), ("History cards", more)]), "").1,
        "read 3 cards",
    );
    assert_says(&imported(tabs(&[("Boats", BOATS), ("Old boats", more)]), "").1, "read 2 cards");
}

#[test]
fn a_fault_in_the_cards_does_not_make_another_sheet_win() {
    let stacked = format!("{BOATS}\nName,Hull,Crew\nHulk,9,2");
    let said = refused(tabs(&[("Cards", &stacked), ("Ports", "Port,Toll\nAyr,1")]), "");
    assert_says(&said, "sheet `Cards`, 2 rows could hold the headings");
}

#[test]
fn a_second_table_is_not_read_under_the_first_ones_headings() {
    let sheet = format!("{BOATS}\n\nName,Hull,Crew\nHulk,9,2\n");
    let said = refused(&sheet, "");
    assert_says(&said, "--header-row 1  (`Name`, `Cost`, `Text`)");
    assert_says(&said, "--header-row 5  (`Name`, `Hull`, `Crew`)");
    assert_eq!(ids(&imported(&sheet, "--header-row 1").0), ["skiff", "barge"]);
    assert_eq!(cards(&imported(&sheet, "--header-row 5").0)["hulk"]["crew"], 2);
    assert_says(&refused(format!("Name,Hull,Crew\nHulk,9,2\n\n{BOATS}"), ""), "--header-row 4");
}

#[test]
fn unusual_headings_that_may_be_a_title_or_a_card_need_a_choice() {
    let titled = "Hafen,Entwurf,geheim\nWer,Kraft,Tempo\nAxt,1,2\nBeil,2,1\n";
    assert_says(&refused(titled, ""), "--header-row 2  (`Wer`, `Kraft`, `Tempo`)");
    assert_eq!(ids(&imported(titled, "--header-row 2").0), ["axt", "beil"]);
    assert_says(&refused("Pear,Fruit\nLeek,Greens\nPlum,Fruit\n", ""), "this looks like a card");
    assert_says(&imported("Wer,Kraft\nAxt,frei\nBeil,2\nKeil,1\n", "").1, "read 3 cards");
}

#[test]
fn two_columns_that_could_be_the_rules_need_a_choice() {
    for (sheet, pick) in [
        ("Name,Day,Night\nOwl,Gain 2 Block this turn.,Deal 5 damage twice.\n", "Night"),
        ("Name,Ability,Description\nOwl,Silent Wings,Deal 5 damage twice.\n", "Description"),
        ("Name,Rules,Text\nOwl,,Deal 5 damage twice.\n", "Text"),
        ("Name,Description,Special\nOwl,It sees you first.,Deal 5 damage twice.\n", "Special"),
        ("Name,Text,Description\nOwl,It sees you first.,Deal 5 damage twice.\n", "Description"),
    ] {
        assert_says(&refused(sheet, ""), &format!("--rules {pick:?}  (`Deal 5 damage twice.`)"));
        let (project, _) = imported(sheet, &format!("--rules {pick}"));
        assert_eq!(cards(&project)["owl"]["rules"], "Deal 5 damage twice.");
        assert_says(&project.succeed("import sheet --into game"), "nothing to write");
    }
}

#[test]
fn a_story_beside_the_rules_raises_no_question() {
    for headings in ["Story,Does", "Description,Effect", "Description,Text"] {
        let row = "Owl,It has watched this barn for longer than anyone knows.,Deal 5 damage.";
        let (project, _) = imported(format!("Name,{headings}\n{row}\n"), "");
        assert_eq!(cards(&project)["owl"]["rules"], "Deal 5 damage.");
    }
}
