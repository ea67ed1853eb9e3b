//! The standard kinds and keys: resources, zones, move patterns, pages and examples.

use serde_json::{Value as Json, json};

use crate::project::Project;

const USES_ALL: &str = r#"
[resource.ember]
keep = true
[zone.stash]
limit = 2
[status.luck]
signed = true

[enemy.rat]
opening = ["hiss"]
cycle = ["nip", "hiss"]
move.nip = { rules = "Deal 2 damage.", max_in_a_row = 1 }
move.hiss = { rules = "Apply 1 Weak.", cooldown = 2 }

[kind.event.parts.choice.fields]
mood = { type = "text", optional = true }
[event.well]
choice.climb = { next = "bottom" }
page.bottom.choice.dig = { mood = "grim", outcome.slip.next = "bottom" }
"#;

/// The line and message of each error.
fn errors(project: &Project) -> Vec<(u64, String)> {
    let found = project.diagnostics("--skip-layout");
    let errors = found.iter().filter(|found| found["severity"] == "error");
    errors
        .map(|it| (it["line"].as_u64().unwrap(), it["message"].as_str().unwrap().into()))
        .collect()
}

#[test]
fn they_are_packed_and_marked_as_standard() {
    let pack = Project::battler(USES_ALL).packed();
    for path in [
        "resource",
        "zone",
        "status/fields/signed",
        "enemy/fields/cycle",
        "enemy/parts/move/fields/cooldown",
        "event/parts/page",
        "event/parts/page/parts/choice/parts/outcome/fields/next",
    ] {
        assert_eq!(pack.pointer(&format!("/types/kinds/{path}/standard")), Some(&json!(true)));
    }
    assert_eq!(pack["entries"]["resource"]["ember"]["keep"], true);
    assert_eq!(pack["entries"]["event"]["well"]["page"][0]["choice"][0]["mood"], "grim");
}

#[test]
fn a_game_that_uses_none_packs_none() {
    let pack = Project::skirmish().packed().to_string();
    for key in ["standard", "cooldown", "signed", "page", "next"] {
        assert!(!pack.contains(&format!("\"{key}\":")), "{key}");
    }
}

#[test]
fn each_gives_way_to_a_games_own() {
    let own = r#"
        [kind]
        resource.fields.keep = { type = "text" }
        zone.fields.size = { type = "int" }
        example.fields.steps = { type = "int" }
        enemy.fields.cycle = { type = "text" }
        enemy.parts.opening = {}
        enemy.parts.move.fields.cooldown = { type = "bool" }
        event.fields.page = { type = "int" }
        event.parts.choice.fields.next = { type = "text" }
        [resource.wood]
        keep = "dry"
        [zone.hand]
        size = 3
        [example.first]
        steps = 2
        [enemy.rat]
        cycle = "nocturnal"
        opening.bow = {}
        move.nip.cooldown = true
        [event.well]
        page = 12
        choice.climb.next = "Turn to 40."
    "#;
    let pack = Project::new(own).packed();
    assert_eq!(pack["entries"]["example"]["first"]["steps"], 2);
    assert!(!pack.to_string().contains("\"standard\":"));
}

#[test]
fn a_slip_in_one_is_an_error_on_its_line() {
    for (old, new, line, message) in [
        ("[\"hiss\"]", "[\"his\"]", 10, "this enemy has no move `his`"),
        ("[\"nip\",", "[\"bite\",", 11, "this enemy has no move `bite`"),
        ("{ next = \"bottom\"", "{ next = \"top\"", 18, "this event has no page `top`"),
        ("slip.next = \"bottom\"", "slip.next = \"top\"", 19, "this event has no page `top`"),
        ("zone.stash", "zone.hand", 4, "a zone cannot be called `hand`"),
    ] {
        let project = Project::battler(USES_ALL);
        project.edit("content.toml", old, new);
        assert_eq!(errors(&project), [(line, message.into())]);
    }
    let found = Project::battler("[enemy.rat.move.nip]\ncooldwon = 2").diagnostics("");
    assert_eq!(found[0]["help"], "did you mean `cooldown`?");
}

#[test]
fn examples_change_nothing_in_the_pack() {
    let project = Project::battler("[card.jab]\nrules = \"Deal 6 damage.\"");
    let before: Json = project.packed();
    project.write("examples.toml", "[example.a]\nyou = { hand = ['jab'], statuses.frail = 1 }");
    assert_eq!(project.packed(), before);
}

#[test]
fn a_slip_in_an_example_is_an_error_on_its_line() {
    for (line, message) in [
        ("you.hand = ['jbo']", "there is no card `jbo`"),
        ("you.hnad = []", "`example.a.you` has no key `hnad`"),
        ("you = { hp = 9, max_hp = 5 }", "`hp` is 9, and `max_hp` only 5"),
        ("you.relics = ['jab']", "there is no relic `jab`"),
        ("foes = [{ enemy = 'rat' }]", "there is no enemy `rat`"),
        ("foes = { hp = 3 }", "`foes` must be a list, not a table"),
        ("expect.foes = [{ statuses.posion = 1 }]", "there is no status `posion`"),
        ("expect.you.resources.gold = 1", "there is no resource `gold`"),
        ("steps = ['play jbo']", "there is no card `jbo`"),
        ("steps = ['pass']", "`pass` is not a step"),
        ("steps = ['end turn', 'start fight']", "`start fight` can only be the first step"),
        (&format!("you.draw = {:?}", ["jab"; 1001]), "this list is too long for an example"),
    ] {
        let project = Project::battler(&format!("[card.jab]\n[example.a]\n{line}"));
        assert_eq!(errors(&project), [(3, message.into())]);
    }
}
