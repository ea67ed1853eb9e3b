//! Edits on both sides: in the game's files, and in a sheet.

use serde_json::{Value as Json, json};

use super::{assert_says, cards, contents, imported, toml_of};
use crate::project::Project;

const KIND: &str = r#"[kind.card.fields]
cost = { type = "int" }
rarity = { type = "choice", of = ["common", "rare"], default = "common" }
"#;

const CARDS: &str = r#"[card.jab]
name = "Jab"
cost = 1
flavor = "Quick."

[card.guard]
name = "Guard"
cost = 2
"#;

const IMPORT: &str = "import cards.csv --into .";

/// A game, and its export in `cards.csv`.
fn exported() -> Project {
    let project = Project::new(KIND).with("cards.toml", CARDS);
    project.succeed("export --to cards.csv");
    project
}

fn card(project: &Project, id: &str) -> Json {
    toml_of(project, "cards.toml")["card"][id].take()
}

/// Rewrites the cells of `cards.csv`, in which no cell holds a comma.
fn rearrange(project: &Project, change: impl Fn(&mut Vec<Vec<&str>>)) {
    let text = project.text("cards.csv").replace('\u{feff}', "");
    let mut rows: Vec<Vec<&str>> = text.lines().map(|line| line.split(',').collect()).collect();
    change(&mut rows);
    project.write("cards.csv", rows.iter().map(|row| row.join(",") + "\n").collect::<String>());
}

/// What an import that has to write nothing complains of.
#[track_caller]
fn conflict(project: &Project, command: &str) -> String {
    let before = contents(project, ".");
    let outcome = project.run(command);
    assert_eq!(outcome.code, 1, "{outcome:?}");
    assert_eq!(contents(project, "."), before);
    outcome.stderr
}

#[test]
fn each_side_keeps_its_edits() {
    let project = exported();
    project.edit("cards.toml", "cost = 1\nflavor = \"Quick.\"", "cost = 5\nartist = \"Me\"");
    project.edit("cards.csv", "Guard,2", "Guard,3");
    project.edit("cards.csv", "Jab,1", "Poke,1");
    let said = project.succeed(IMPORT);
    assert_eq!(card(&project, "jab"), json!({ "name": "Poke", "cost": 5, "artist": "Me" }));
    assert_eq!(card(&project, "guard")["cost"], 3);
    assert_says(&said, "kept, as changed in the game: card.jab (cost and flavor)");

    project.succeed(&format!("{IMPORT} --overwrite"));
    assert_eq!(card(&project, "jab")["cost"], 1);
}

#[test]
fn the_same_edit_on_both_sides_is_no_conflict() {
    let project = exported();
    project.edit("cards.toml", "cost = 1", "cost = 5\nrarity = \"rare\"");
    project.edit("cards.csv", "Jab,1,common", "Jab,5.0,RARE");
    assert_says(&project.succeed(IMPORT), "nothing to write");
}

#[test]
fn a_conflict_shows_both_values_and_writes_nothing() {
    for (side, cost) in [("sheet", 7), ("game", 5)] {
        let project = exported();
        project.edit("cards.toml", "cost = 1", "cost = 5");
        project.edit("cards.csv", "Jab,1", "Jab,7");
        project.edit("cards.csv", "Guard,2", "Guard,3");
        let said = conflict(&project, IMPORT);
        assert_says(
            &said,
            "row 2: `cost` of card.jab is 7 in the sheet, and 5 in the game (cards.toml:3)",
        );
        assert_says(&said, "--prefer sheet or --prefer game");

        project.succeed(&format!("{IMPORT} --prefer {side}"));
        assert_eq!([&card(&project, "jab")["cost"], &card(&project, "guard")["cost"]], [cost, 3]);
        assert_says(&project.succeed(IMPORT), "nothing to write");
    }
}

#[test]
fn a_sheet_can_be_edited_further_after_an_import() {
    let project = exported();
    for (old, new) in [(1, 2), (2, 3), (3, 1), (1, 4)] {
        project.edit("cards.csv", &format!("Jab,{old}"), &format!("Jab,{new}"));
        project.succeed(IMPORT);
        assert_eq!(card(&project, "jab")["cost"], new);
    }
    project.edit("cards.toml", "cost = 4", "cost = 1");
    assert_says(&project.succeed(IMPORT), "nothing to write");

    project.succeed("export --to cards.csv --force");
    project.edit("cards.csv", "Jab,1", "Jab,4");
    project.succeed(IMPORT);
    assert_eq!(card(&project, "jab")["cost"], 4);
}

#[test]
fn two_copies_of_an_export_do_not_undo_each_other() {
    let project = exported();
    let original = project.text("cards.csv");
    project.edit("cards.csv", "Jab,1", "Jab,7");
    project.succeed(IMPORT);

    project.write("cards.csv", original.replace("Guard,2", "Guard,3"));
    assert_says(&conflict(&project, IMPORT), "is 1 in the sheet, and 7 in the game");
    project.write("second.csv", project.text("cards.csv"));
    project.succeed("import second.csv --into .");
    assert_eq!([&card(&project, "jab")["cost"], &card(&project, "guard")["cost"]], [7, 3]);
}

#[test]
fn an_entry_that_the_game_deleted_stays_deleted_unless_its_row_changed() {
    let project = exported();
    project.edit("cards.toml", "[card.guard]\nname = \"Guard\"\ncost = 2\n", "");
    assert_says(&project.succeed(IMPORT), "left out, as deleted from the game: card.guard");
    assert_eq!(card(&project, "guard"), Json::Null);

    project.edit("cards.csv", "Guard,2", "Guard,3");
    let said = conflict(&project, IMPORT);
    assert_says(
        &said,
        "row 3: the game deleted card.guard, and the sheet changed its `cost` to \"3\"",
    );
    project.succeed(&format!("{IMPORT} --prefer sheet"));
    assert_eq!(card(&project, "guard")["cost"], 3);
}

#[test]
fn a_renamed_entry_takes_its_rows_edits() {
    let project = exported();
    project.edit(
        "cards.toml",
        "[card.guard]\nname = \"Guard\"",
        "[card.ward]\nformerly = [\"guard\"]\nname = \"Ward\"",
    );
    project.edit("cards.csv", "Guard,2", "Guard,3");
    project.succeed(IMPORT);
    assert_eq!(card(&project, "ward"), json!({ "formerly": ["guard"], "name": "Ward", "cost": 3 }));
    assert_eq!(card(&project, "guard"), Json::Null);
}

#[test]
fn a_row_with_another_id_is_another_entry() {
    let project = exported();
    project.edit("cards.csv", "guard,Guard,2", "ward,Ward,3");
    assert_says(&project.succeed(IMPORT), "row 3: `ward` is a new entry, and `guard` stays");
    assert_eq!([&card(&project, "guard")["cost"], &card(&project, "ward")["cost"]], [2, 3]);
}

#[test]
fn both_sides_adding_one_id_is_a_conflict() {
    let project = exported();
    project.write("more.toml", "[card.zap]\ncost = 1\n");
    project.write("cards.csv", project.text("cards.csv") + "zap,,2,,,,\r\n");
    assert_says(&conflict(&project, IMPORT), "is 2 in the sheet, and 1 in the game (more.toml:2)");
}

#[test]
fn a_sort_may_leave_the_records_behind() {
    let project = exported();
    project.edit("cards.toml", "cost = 1", "cost = 5");
    project.edit("cards.csv", "Guard,2", "Guard,3");
    rearrange(&project, |rows| {
        let records = [rows[1].pop(), rows[2].pop()];
        rows.swap(1, 2);
        rows[1..].iter_mut().zip(records).for_each(|(row, record)| row.extend(record));
    });
    project.succeed(IMPORT);
    assert_eq!([&card(&project, "jab")["cost"], &card(&project, "guard")["cost"]], [5, 3]);
}

#[test]
fn without_its_id_column_an_export_still_knows_its_rows() {
    let project = exported();
    project.edit("cards.toml", "cost = 1", "cost = 5");
    rearrange(&project, |rows| {
        rows.iter_mut().for_each(|row| _ = row.remove(0));
        rows.insert(1, rows[2].clone());
        (rows[1][0], rows[2][0]) = ("Wall", "Poke");
    });
    project.succeed(IMPORT);
    assert_eq!(card(&project, "jab"), json!({ "name": "Poke", "cost": 5, "flavor": "Quick." }));
    assert_eq!(
        [&card(&project, "guard")["name"], &card(&project, "wall")["name"]],
        ["Guard", "Wall"]
    );
    assert_says(&project.succeed(IMPORT), "nothing to write");
}

#[test]
fn the_game_may_drop_a_field_or_a_word_that_the_sheet_has_not_edited() {
    let project = exported();
    project.write(
        "game.toml",
        project.text("game.toml").replace("common", "plain").replace("cost", "price"),
    );
    project.write("cards.toml", CARDS.replace("cost", "price"));
    project.edit("cards.csv", "Quick.", "Fast.");
    assert_says(&project.succeed(IMPORT), "`cost`: left out, since the game no longer has it");
    assert_eq!(card(&project, "jab"), json!({ "name": "Jab", "price": 1, "flavor": "Fast." }));
}

#[test]
fn a_damaged_record_loses_nothing() {
    let project = exported();
    project.edit("cards.toml", "cost = 1", "cost = 5");
    project.edit("cards.csv", "~", "~b");
    assert_says(&conflict(&project, IMPORT), "is 1 in the sheet, and 5 in the game");
}

#[test]
fn another_games_export_has_no_base() {
    let project = exported();
    project.edit("game.toml", "demo", "other");
    project.write("cards.toml", "[card.jab]\ncost = 5\n");
    assert_says(&project.succeed(IMPORT), "exported from a game with another id");
    assert_eq!([&card(&project, "jab")["cost"], &card(&project, "guard")["cost"]], [1, 2]);
}

#[test]
fn a_designers_own_sheet_is_merged_from_its_second_import() {
    let (project, _) = imported("Name,Cost\nAxe,1\nBow,2\nCap,3\n", "");
    project.edit("game/cards.toml", "name = \"Axe\"\ncost = 1", "name = \"Hatchet\"\ncost = 5");
    project.edit("game/cards.toml", "[card.cap]\nname = \"Cap\"\ncost = 3\n", "");
    project.write("version2", "Name,Cost\nAxe,1\nBow,4\nCap,3\n");
    project.succeed("import version2 --into game");
    let expected =
        json!({ "axe": { "name": "Hatchet", "cost": 5 }, "bow": { "name": "Bow", "cost": 4 } });
    assert_eq!(cards(&project), expected);

    project.edit("version2", "Axe,1", "Axe,6");
    assert_says(&conflict(&project, "import version2 --into game"), "is 6 in the sheet, and 5");
}

#[test]
fn names_that_give_one_id_are_different_cards() {
    let pairs = [
        ("Torch", "Torch!"),
        ("Torch!", "Torch"),
        ("Epee", "Épée"),
        ("Red Fox", "Red_Fox"),
        ("!", "?"),
    ];
    for (old, new) in pairs {
        for rows in [format!("{new},2"), format!("{new},2\n{old},1")] {
            let (project, _) = imported(format!("Name,Cost\n{old},1\n"), "");
            let before = project.text("game/cards.toml");
            project.write("sheet", format!("Name,Cost\n{rows}\n"));
            assert_says(&project.succeed("import sheet --into game"), "0 changed, 1 added");
            assert!(project.text("game/cards.toml").starts_with(&before));
            assert_says(&project.succeed("import sheet --into game"), "nothing to write");
        }
    }
}

#[test]
fn a_new_name_does_not_take_an_entry_that_states_none() {
    let project = Project::new(KIND).with("cards.toml", "[card.torch]\ncost = 1\n");
    project.write("cards.csv", "Name,Cost\nTorch!,2\n");
    assert_says(
        &project.succeed(IMPORT),
        "`Torch!` is added as `torch_2`, since `torch` has another name",
    );
    project.write("cards.csv", "Name,Cost\nTorch,3\n");
    project.succeed(IMPORT);
    assert_eq!([&card(&project, "torch")["cost"], &card(&project, "torch_2")["cost"]], [3, 2]);
}

#[test]
fn names_that_differ_in_case_go_to_their_own_entries_first() {
    let (project, _) = imported("Name,Cost\nTorch,1\n", "");
    project.write("sheet", "Name,Cost\nTORCH,1\nTorch,2\n");
    project.succeed("import sheet --into game");
    assert_eq!(cards(&project)["torch"], json!({ "name": "Torch", "cost": 2 }));
}

#[test]
fn a_row_of_an_entry_is_read_however_little_is_left_in_it() {
    let sheet = "Name,Cost,Text\nAxe,1,Chop.\nBow,1,Aim.\nCard 3,2,Wait.\nZAP,3,Burn.\n";
    let (project, _) = imported(sheet, "");
    project.edit(
        "game/game.toml",
        "cost = { type = \"int\"",
        "cost = { optional = true, type = \"int\"",
    );
    project.write("sheet", sheet.replace("2,Wait.", "1,").replace("3,Burn.", ","));
    assert_says(&project.succeed("import sheet --into game"), "2 changed, 0 added, 2 unchanged");
    assert_eq!(cards(&project)["card_3"], json!({ "name": "Card 3", "cost": 1 }));
}
