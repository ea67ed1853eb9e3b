//! One file with several kinds, and what a second import remembers.

use rust_xlsxwriter::Workbook;
use serde_json::json;

use super::{assert_says, cards, contents, imported, refused, toml_of};
use crate::project::Project;

const AGAIN: &str = "import sheet --into game";

const SHEETS: [(&str, &str); 3] = [
    ("Cards", "Name,Cost,Text\nAxe,1,Deal 6 damage.\nBow,2,Deal 9 damage."),
    ("Relics", "Name,Price,Effect\nOrb,30,Draw 1 card.\nUrn,50,Heal 2 HP."),
    ("Enemies", "Name,HP,Text\nRat,8,Gain 2 Block.\nElk,20,Gain 5 Block."),
];

/// With `old` replaced in the sheets and their names.
fn workbook(sheets: &[(&str, &str)], edits: &[(&str, &str)]) -> Vec<u8> {
    let edited =
        |text: &str| edits.iter().fold(text.to_owned(), |t, (old, new)| t.replace(old, new));
    let mut workbook = Workbook::new();
    for (name, text) in sheets {
        let text = edited(text);
        let rows = text.lines().map(|line| line.split(','));
        workbook
            .add_worksheet()
            .set_name(edited(name))
            .unwrap()
            .write_row_matrix(0, 0, rows)
            .unwrap();
    }
    workbook.save_to_buffer().unwrap()
}

fn ids(project: &Project, file: &str, kind: &str) -> Vec<String> {
    toml_of(project, &format!("game/{file}"))[kind].as_object().unwrap().keys().cloned().collect()
}

#[test]
fn a_workbook_of_several_kinds_is_one_import() {
    let (project, said) = imported(workbook(&SHEETS, &[]), "");
    assert_says(&said, "read 2 cards, 2 relics and 2 enemies from sheet");
    assert_eq!(ids(&project, "cards.toml", "card"), ["axe", "bow"]);
    assert_eq!(ids(&project, "relics.toml", "relic"), ["orb", "urn"]);
    assert_eq!(ids(&project, "enemies.toml", "enemy"), ["rat", "elk"]);
    project.succeed("validate game");
    assert_says(&project.succeed(AGAIN), "nothing to write");

    project.write("sheet", workbook(&SHEETS, &[("Axe,1", "Axe,3"), ("Rat,8", "Rat,9")]));
    assert_says(&project.succeed(AGAIN), "2 changed, 0 added, 4 unchanged");
}

#[test]
fn a_fault_in_one_kind_stops_them_all() {
    let (project, _) = imported(workbook(&SHEETS, &[]), "");
    let before = contents(&project, "game");
    project.write("sheet", workbook(&SHEETS, &[("Axe,1", "Axe,3"), ("Elk,20", "Elk,many")]));
    let outcome = project.run(AGAIN);
    assert_says(&outcome.stderr, "sheet `Enemies`, row 3: `many` in `HP` is not a number");
    assert_eq!((outcome.code, contents(&project, "game")), (1, before));
}

#[test]
fn the_keys_of_a_json_or_yaml_file_are_kinds() {
    let json = r#"{ "cards": [{ "name": "Axe", "cost": 1 }], "relics": { "orb": { "name": "Orb", "price": 3 } } }"#;
    let yaml = "cards:\n  - { name: Axe, cost: 1 }\nrelics:\n  orb: { name: Orb, price: 3 }\n";
    for (file, text) in [("all.json", json), ("all.yaml", yaml)] {
        let project = Project::empty().with(file, text);
        project.succeed(&format!("import {file} --into game"));
        assert_eq!(cards(&project), json!({ "axe": { "name": "Axe", "cost": 1 } }));
        assert_eq!(ids(&project, "relics.toml", "relic"), ["orb"]);
        assert_says(&project.succeed(&format!("import {file} --into game")), "nothing to write");
    }
}

#[test]
fn flags_give_sheets_their_kinds_and_are_remembered() {
    let names = [("Relics", "Loot"), ("Enemies", "Zoo")];
    let flags = "--sheet Cards --sheet Loot=treasure --skip Price";
    let (project, _) = imported(workbook(&SHEETS, &names), flags);
    assert_eq!(ids(&project, "treasures.toml", "treasure"), ["orb", "urn"]);
    project.edit("game/imports.conf", "skip =", "# Prices are the shop's.\nskip =");
    project.succeed("import sheet --into game --sheet Zoo --kind enemy");
    project.succeed("import sheet --into game --sheet Loot --skip Effect");
    let expected = json!({ "../sheet": {
        "card": { "sheet": ["Cards"] },
        "treasure": { "sheet": ["Loot"], "skip": ["Price", "Effect"] },
        "enemy": { "sheet": ["Zoo"] },
    } });
    assert_eq!(toml_of(&project, "game/imports.conf"), expected);
    assert_says(&project.text("game/imports.conf"), "# Prices are the shop's.\nskip =");

    let edits = [names[0], names[1], ("Urn", "Vase"), ("Rat,8", "Rat,9")];
    project.write("sheet", workbook(&SHEETS, &edits));
    let said = project.succeed(AGAIN);
    assert_says(&said, "added treasure.vase");
    assert_says(&said, "changed enemy.rat");
}

#[test]
fn a_sheet_that_may_have_been_renamed_is_asked_about() {
    let (project, _) = imported(workbook(&SHEETS, &[]), "");
    project.write("sheet", workbook(&SHEETS, &[("Relics", "Loot")]));
    assert_says(&project.run(AGAIN).stderr, "if that is `Loot` now, give --sheet NAME=relic");
    project.succeed("import sheet --into game --sheet Loot=relic");
    assert_says(&project.succeed(AGAIN), "0 changed, 0 added, 6 unchanged");
}

#[test]
fn how_a_text_file_is_read_is_remembered() {
    let text = "x,y,z\nКто,Вес,Что\nЛук,\"1,250\",Бьёт\n";
    let saved = |text: &str| encoding_rs::WINDOWS_1251.encode(text).0.into_owned();
    let flags = "--encoding windows-1251 --header-row 2 --decimal comma --kind relic --name Кто --rules Что";
    let (project, _) = imported(saved(text), flags);
    project.write("sheet (1)", saved(&text.replace("250", "500")));
    let said = Project::command(&project, "import --into game").arg("sheet (1)").output().unwrap();
    assert_says(&String::from_utf8_lossy(&said.stdout), "changed relic.luk\n  ves: 1.25 → 1.5");

    project.succeed("export game --kind relic --to sheet.csv");
    project.write("sheet", project.bytes("sheet.csv"));
    assert_says(&project.succeed(AGAIN), "0 changed, 0 added, 1 unchanged");
}

#[test]
fn a_teammate_gets_the_choices_wherever_the_file_lies() {
    let (project, _) = imported("Name,Cost,Junk\nAxe,1,x\n", "--skip Junk");
    project.write("downloads/sheet", project.bytes("sheet"));
    assert_eq!(project.run("import downloads/sheet --into game").code, 1);
    std::fs::remove_file(project.path("sheet")).unwrap();
    assert_says(&project.succeed("import downloads/sheet --into game"), "nothing to write");
}

#[test]
fn sheets_that_the_game_holds_as_cards_stay_cards() {
    let (project, _) = imported(workbook(&SHEETS, &[]), "--sheet Cards --sheet Relics --kind card");
    std::fs::remove_file(project.path("game/imports.conf")).unwrap();
    project.write("sheet", workbook(&SHEETS[..2], &[]));
    assert_says(&project.succeed(AGAIN), "0 changed, 0 added, 4 unchanged");
}

#[test]
fn a_mistake_in_the_choices_is_reported_and_another_tools_file_is_left_alone() {
    let (project, _) = imported("Name,Cost,Junk\nAxe,1,x\n", "--skip Junk");
    project.edit("game/imports.conf", "skip =", "skipp =");
    assert_says(&project.run(AGAIN).stderr, "`skipp` is no flag; did you mean `skip`?");

    project.write("game/imports.conf", "mine");
    assert_says(&project.succeed(&format!("{AGAIN} --skip Junk")), "not remembered");
    assert_eq!(project.text("game/imports.conf"), "mine");
    assert_says(&refused(workbook(&SHEETS, &[]), "--sheet Cards=../x"), "a kind cannot be called");
}
