//! What an import makes of a sheet's own terms, and of sheets that hold no cards.

use serde_json::{Value as Json, json};

use super::{assert_says, imported, toml_of};
use crate::project::Project;

const SHEET: &str = "\
Name,Cost,Text
Rime,1,Apply 2 Frost.
Surge,0,Gain 2 Energy.
Echo,2,Double your Energy and your Max HP.
Brood,1,Gain 2 Rats.
Nest,1,Add a Rat to your hand.
";

fn program(project: &Project, kind: &str, id: &str) -> Json {
    project.succeed("pack game --out out");
    let pack: Json = serde_json::from_str(&project.text("out/game.json")).unwrap();
    pack["entries"][kind][id]["rules"]["program"].clone()
}

#[test]
fn only_what_is_plainly_counted_is_proposed_and_the_summary_says_so() {
    let (project, said) = imported(SHEET, "");
    assert_says(
        &said,
        "proposed.toml declares what the rules count, with no effects yet: status.frost",
    );
    let proposed = json!({ "status": { "frost": { "name": "Frost", "proposed": true } } });
    assert_eq!(toml_of(&project, "game/proposed.toml"), proposed);
    let stat = &program(&project, "card", "rime")[0]["do"]["change"]["stat"];
    assert_eq!(stat, &json!({ "status": "frost" }));
}

#[test]
fn a_proposal_gives_way_to_a_definition_in_another_file() {
    for (id, glossary) in
        [("frost", "[status.frost]\ncap = 9"), ("chill", "[status.chill]\naliases = [\"Frost\"]")]
    {
        let project = imported(SHEET, "").0.with("game/glossary.toml", glossary);
        let stat = &program(&project, "card", "rime")[0]["do"]["change"]["stat"];
        assert_eq!(stat, &json!({ "status": id }));
    }
}

#[test]
fn relics_are_carried_and_potions_are_used() {
    let sheet = "Name,Text\nFlask,Your attacks deal 2 more damage this turn.\nCoal,Gain 4 Block.\n";
    let example = |list: &str, kind: &str, steps: &str, block: i32| {
        format!(
            "[example.a]\nyou.{list} = [\"{kind}.coal\"]\nsteps = [{steps}]\n\
             expect.you.statuses.block = {block}\n"
        )
    };
    let relics = imported(sheet, "--kind relic").0;
    relics.write("game/examples.toml", example("relics", "relic", "\"start fight\"", 4));
    relics.succeed("test game");
    let potions = imported(sheet, "--kind potion").0;
    for (steps, block) in [("\"start fight\"", 0), ("\"play coal\"", 4)] {
        potions.write("game/examples.toml", example("items", "potion", steps, block));
        potions.succeed("test game");
    }
}

#[test]
fn a_file_of_relics_that_is_read_as_cards_gets_a_note() {
    let project = Project::empty().with("old-relics.csv", "Name,Text\nCoal,Gain 4 Block.\n");
    let import =
        |flags: &str| project.succeed(&format!("import old-relics.csv --into g --dry-run {flags}"));
    assert_says(&import(""), "if they are relics, import them with --kind relic");
    assert!(!import("--kind card").contains("--kind relic"));
}

#[test]
fn terms_in_lower_case_are_proposed_and_mana_alone_pays_for_cards() {
    let sheet =
        "Name,Cost,Text\nSplash,1,Inflict 2 soak.\nSip,0,Gain 2 mana.\nDig,1,Gain 3 more.\n";
    let project = imported(sheet, "").0;
    let proposed = json!({
        "status": { "soak": { "name": "Soak", "proposed": true } },
        "resource": { "energy": { "name": "Mana", "proposed": true } },
    });
    assert_eq!(toml_of(&project, "game/proposed.toml"), proposed);
    let stat =
        |project: &Project| program(project, "card", "sip")[0]["do"]["change"]["stat"].take();
    assert_eq!(stat(&project), json!({ "resource": "energy" }));

    let with_both = imported(format!("{sheet}Surge,0,Gain 1 Energy.\n"), "").0;
    assert_eq!(stat(&with_both), json!({ "resource": "mana" }));
}
