//! A whole game from a sheet.

use serde_json::json;

use super::{CLEAN, assert_says, card_kind, cards, ids, imported, refused, toml_of};
use crate::project::Project;

#[test]
fn a_sheet_becomes_tidy_toml() {
    let (project, said) = imported(CLEAN, "");
    let files = ["game.toml", "cards.toml"].map(|file| project.text(&format!("game/{file}")));
    insta::assert_snapshot!(format!("{said}\n{}\n{}", files[0], files[1]));
}

#[test]
fn two_commands_reach_pdfs_and_report_the_twin_cards() {
    let (project, _) = imported(CLEAN, "");
    assert_says(&project.succeed("build game"), "description-test");
    assert!(project.bytes("out/game/print/all.pdf").starts_with(b"%PDF"));
    let found = project.diagnostics("game");
    let twins = found.iter().find(|finding| finding["code"] == "description-test").unwrap();
    assert_eq!(twins["severity"], "warning");
    let mut entries = twins["entries"].as_array().unwrap().clone();
    entries.sort_by_key(ToString::to_string);
    assert_eq!(entries, ["card.duck", "card.parry"]);
}

#[test]
fn ids_are_unique_for_repeated_and_foreign_names() {
    let sheet =
        "Title,Text\nFire,A.\nFire,B.\nFire 2,C.\nОгонь,D.\n火球,E.\n???,F.\n,Go to jail.\n";
    let (project, _) = imported(sheet, "");
    assert_eq!(
        ids(&project),
        ["fire", "fire_2", "fire_2_2", "ogon", "huo_qiu", "card", "go_to_jail"]
    );
    assert!(project.codes("game").contains(&"missing-glyph".to_owned()));
    project.succeed("validate game");
    assert_says(&project.succeed("import sheet --into game"), "0 changed, 0 added, 7 unchanged");
}

#[test]
fn namesakes_become_variants() {
    let sheet = "Name,Cost,Color,Text\nJab,1,Red,Deal 3 damage.\nJab,2,Blue,Deal 3 damage.\n";
    let (project, _) = imported(sheet, "");
    assert_eq!(ids(&project), ["jab_red", "jab_blue"]);
    assert_eq!(card_kind(&project)["variants"], "color");
    assert_eq!(card_kind(&project)["roles"], json!({ "faction": "color" }));
    assert!(!project.codes("game").contains(&"description-test".to_owned()));
}

#[test]
fn fields_follow_what_the_columns_hold() {
    let sheet = "Name,No,Power,Damage,Foil,Upgrade,Ability,Description,Тип\n\
                 A,001,*,2-4,yes,+1 damage,Draw 1 card.,Old and grey.,я\n\
                 B,002,3,5,,+2 damage,,Young.,я\n";
    let (project, said) = imported(sheet, "");
    let expected = json!({
        "no": { "type": "text" },
        "power": { "type": "int", "also": ["*"], "mechanic": true },
        "damage": { "type": "range", "mechanic": true },
        "foil": { "type": "bool", "optional": true, "mechanic": true },
        "upgrade_text": { "type": "text", "mechanic": true, "label": "Upgrade" },
        "description": { "type": "text", "mechanic": true },
        "tip": { "type": "choice", "of": ["я"], "label": "Тип" },
    });
    assert_eq!(card_kind(&project)["fields"], expected);
    assert_eq!(cards(&project)["a"]["no"], "001");
    assert_eq!(cards(&project)["a"]["rules"], "Draw 1 card.");
    assert_says(&said, "row 2 (`*`): kept as typed, among the numbers of `Power`");
    project.succeed("validate game");
    assert_says(&project.succeed("import sheet --into game"), "nothing to write");
}

#[test]
fn unusual_headings_are_found_by_content_or_flag_and_remembered() {
    let sheet = "Wer,Motto,Spruch,Stück\nAxt,Hau,Ziehe zwei Karten vom Stapel.,2\nBeil,Weg,Wirf eine Karte ab.,3\n";
    let (project, said) = imported(sheet, "--copies stück");
    let axe = json!({ "name": "Axt", "motto": "Hau", "rules": "Ziehe zwei Karten vom Stapel.", "copies": 2 });
    assert_eq!(cards(&project)["axt"], axe);
    assert_says(&said, "`Spruch` is taken for `rules`; --rules picks another column");
    assert_says(&project.succeed("import sheet --into game"), "nothing to write");

    let (project, _) = imported(sheet, "--name Motto --rules none --skip Stück");
    assert_eq!(
        cards(&project)["hau"],
        json!({ "name": "Hau", "wer": "Axt", "spruch": axe["rules"] })
    );
    assert_says(&refused(sheet, "--name Moto"), "did you mean `Motto`?");
}

#[test]
fn an_id_column_counts_only_if_its_ids_differ() {
    let (project, _) = imported("ID,Name\nAB-1,Axe\n,Bow\n", "");
    assert_eq!(ids(&project), ["ab_1", "bow"]);
    let (project, _) = imported("ID,Name\n1,Axe\n1,Bow\n", "");
    assert_eq!(cards(&project)["bow"]["id_text"], 1);
    assert_says(&refused("ID,Name\n1,Axe\n1,Bow\n", "--id ID"), "row 3: row 2 has the id `1` too");
}

#[test]
fn pictures_beside_the_sheet_come_along() {
    let picture =
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><path d="M0 0h9v9z"/></svg>"#;
    let project = Project::empty()
        .with("sheet.csv", "Name,Image\nAxe,pics/axe.svg\nBow,pics/bow.svg\n")
        .with("pics/axe.svg", picture);
    project.succeed("import sheet.csv --into game");
    assert_eq!(project.text("game/pics/axe.svg"), picture);
    assert_eq!(project.codes("game"), ["missing-asset"]);
    project.succeed("validate game");

    let (project, _) = imported("Name,Art\nAxe,A dwarf swings it\n", "");
    assert_eq!(card_kind(&project)["fields"]["art_text"]["show"], false);
    assert_eq!(project.codes("game"), [""; 0]);
}

#[test]
fn a_second_sheet_adds_a_kind() {
    let (project, _) = imported(CLEAN, "");
    project.write("potions.csv", "Name,Doses,Effect\nTonic,2,Heal 4 HP.\n");
    project.succeed("import potions.csv --into game --kind potion");
    let potions = toml_of(&project, "game/potions.toml");
    assert_eq!(potions["potion"]["tonic"]["doses"], 2);
    project.succeed("validate game");
    assert_says(&refused(CLEAN, "--kind phrase"), "a kind cannot be called `phrase`");
}

#[test]
fn nothing_in_the_folder_is_overwritten() {
    let project = Project::empty().with("sheet.csv", CLEAN).with("game/cards.toml", "not TOML");
    assert_eq!(project.run("import sheet.csv --into game").code, 2);
    assert_eq!(project.files("game"), ["cards.toml"]);
    assert_eq!(project.text("game/cards.toml"), "not TOML");
    assert_says(&project.succeed("import sheet.csv --into new --dry-run"), "would write");
    assert!(!project.path("new").exists());
}

#[test]
fn a_choice_that_looks_misspelt_is_pointed_out() {
    let (_, said) = imported("Name,Type\nA,Attack\nB,Atack\nC,Attack\nD,Skill\n", "");
    assert_says(&said, "row 3: `Atack` in `Type` is kept as typed; is it `Attack`?");
}

#[test]
fn headings_that_only_look_like_an_export_are_fields() {
    let sheet = "Name,Cost,upgrade.cost,upgrade.tier,set.id,Extends\nAxe,2,1,3,abc,reach\n";
    let (project, _) = imported(sheet, "");
    let axe = json!({ "name": "Axe", "cost": 2, "upgrade_tier": 3, "set_id": "abc", "extends_text": "reach", "upgrade": { "cost": 1 } });
    assert_eq!(cards(&project)["axe"], axe);
    assert_says(&project.succeed("import sheet --into game"), "nothing to write");
}
