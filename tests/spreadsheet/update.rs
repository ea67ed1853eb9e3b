//! A sheet into a game that has cards already.

use super::{assert_says, cards, contents, imported};
use crate::project::Project;

const KIND: &str = r#"use = ["battler"]
[kind.card.fields]
cost = { type = "int", min = 0, max = 4 }
rarity = { type = "choice", of = ["common", "rare"], default = "common" }
"#;

const CARDS: &str = r#"# The basics.

[card.jab]  # the first
name   = 'Jab'
cost   = 1   # cheap
# To be reworded.
flavor = "Quick." # or not
rules  = """
Deal 6 damage.
"""
upgrade = { cost = 0 }

[card.guard]
name = "Guard"
cost = 1
formerly = ["block"]

[deck.all]
cards = { jab = 2 }
"#;

fn game(sheet: &str) -> Project {
    Project::new(KIND).with("basics.toml", CARDS).with("sheet.csv", sheet)
}

const EDITED: &str = "\
id,name,cost,rarity,flavor,rules,upgrade.rules
jab,Jab,2,Common,,Deal 6 damage.,Deal 9 damage.
block,Guard,1,Rare,,,
,Lunge,3,,,Deal 12 damage.,
";

fn edited_cards() -> String {
    let changed = CARDS
        .replace("1   # cheap", "2   # cheap")
        .replace("flavor =", "# removed: flavor =")
        .replace("cost = 0 }", "cost = 0, rules = \"Deal 9 damage.\" }")
        .replace("[\"block\"]\n", "[\"block\"]\nrarity = \"rare\"\n");
    changed + "\n[card.lunge]\nname = \"Lunge\"\ncost = 3\nrules = \"Deal 12 damage.\"\n"
}

#[test]
fn only_the_changed_values_change() {
    let project = game(EDITED);
    let said = project.succeed("import sheet.csv --into .");
    assert_eq!(project.text("basics.toml"), edited_cards());
    assert_says(&said, "changed card.jab\n  cost: 1 → 2\n  flavor: \"Quick.\" → nothing");
    assert_says(&said, "2 changed, 1 added, 0 unchanged");
    assert_says(&project.succeed("import sheet.csv --into ."), "nothing to write");
}

#[test]
fn a_file_keeps_its_byte_order_mark_and_line_ends() {
    let saved = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let project = game(EDITED).with("basics.toml", saved(CARDS));
    project.succeed("import sheet.csv --into .");
    assert_eq!(project.text("basics.toml"), saved(&edited_cards()));
}

#[test]
fn a_dry_run_writes_nothing() {
    let project = game(EDITED);
    let before = contents(&project, ".");
    assert_says(&project.succeed("import sheet.csv --into . --dry-run"), "cost: 1 → 2");
    assert_eq!(contents(&project, "."), before);
}

#[test]
fn what_the_sheet_leaves_out_stays() {
    let project = game("Card,Cost\nGUARD,2\n");
    let said = project.succeed("import sheet.csv --into .");
    assert_eq!(
        project.text("basics.toml"),
        CARDS.replace("\"Guard\"\ncost = 1", "\"GUARD\"\ncost = 2")
    );
    assert_says(&said, "kept, though not in the sheet: card.jab");
}

#[test]
fn one_bad_row_stops_them_all() {
    for (sheet, message) in [
        ("id,cost\njab,2\nguard,9\n", "row 3: "),
        ("id,cost\njab,2\nguard,lots\n", "row 3: `lots` in `cost` is not a number"),
        ("id,cost\njab,2\nguard,\n", "row 3: "),
        (
            "id,rarity\njab,rare\nguard,epic\n",
            "row 3: `epic` in `rarity` is not `common` or `rare`",
        ),
        ("id,speed\njab,2\n", "speed = { type = \"int\", mechanic = true, optional = true }"),
    ] {
        let project = game(sheet);
        let outcome = project.run("import sheet.csv --into .");
        assert_eq!(outcome.code, 1, "{outcome:?}");
        assert_says(&outcome.stderr, message);
        assert_eq!(project.text("basics.toml"), CARDS);
    }
}

#[test]
fn a_game_that_does_not_parse_is_not_touched() {
    let project = game(EDITED).with("more.toml", "[card.lunge]\nname = \"Lunge\n");
    let outcome = project.run("import sheet.csv --into .");
    assert_eq!(outcome.code, 1);
    assert_says(&outcome.stdout, "more.toml");
    assert_eq!(project.text("basics.toml"), CARDS);
}

#[test]
fn a_file_that_cannot_be_written_stops_the_others() {
    let project = game("id,cost\njab,2\nzap,2\n").with("zap.toml", "[card.zap]\ncost = 1\n");
    let mut permissions = project.path("zap.toml").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(project.path("zap.toml"), permissions).unwrap();
    assert_eq!(project.run("import sheet.csv --into .").code, 2);
    assert_eq!(project.text("basics.toml"), CARDS);
    assert_eq!(std::fs::read_dir(project.path("")).unwrap().count(), 4);
}

#[test]
fn namesakes_keep_their_ids_when_rows_move_and_change() {
    let (project, _) =
        imported("Name,Cost,Text\nFire,1,Burn a.\nFire,1,Burn b.\nFire,1,Burn c.\n", "");
    project.write(
        "sheet",
        "Name,Cost,Text\nFire,7,Burn d.\nFire,1,Burn c.\nFire,2,Burn b.\nFire,1,Burn a.\n",
    );
    project.succeed("import sheet --into game");
    let rules =
        ["fire", "fire_2", "fire_3", "fire_4"].map(|id| cards(&project)[id]["rules"].clone());
    assert_eq!(rules, ["Burn a.", "Burn b.", "Burn c.", "Burn d."]);
}

#[test]
fn entries_written_in_any_style_are_edited() {
    let styles = "[card]\na = { cost = 1, flavor = \"x\" } # one\nb.cost = 1\nb.flavor = \"x\"\n\n\
                  [card.c]\ncost = 1\n\n[card.c.upgrade] # better\ncost = 0\n";
    let sheet = "id,cost,flavor,upgrade.cost\na,2,,1\nb,2,,1\nc,2,,1\n";
    let project = Project::new(KIND).with("cards.toml", styles).with("sheet.csv", sheet);
    project.succeed("import sheet.csv --into .");
    let expected = "[card]\na = { cost = 2, upgrade = { cost = 1 } } # one\nb.cost = 2\n\
                    b.upgrade = { cost = 1 }\n\n[card.c]\ncost = 2\n\n[card.c.upgrade] # better\ncost = 1\n";
    assert_eq!(project.text("cards.toml"), expected);
}

#[test]
fn a_number_beside_a_word_is_read_and_said() {
    let project = game("id,cost\njab,Level 2\nguard,3 gold\n");
    let said = project.succeed("import sheet.csv --into .");
    assert_says(&said, "rows 2 and 3: `Level 2` in `cost` is read as 2");
    assert_says(&said, "changed card.guard\n  cost: 1 → 3");
}
