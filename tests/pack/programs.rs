//! `rules.program` and `_meta.understood`.

use serde_json::json;

use crate::project::Project;

const GAME: &str = r#"
[kind.card.fields]
modes = { type = "list", of = "rules", optional = true }
size = { type = "rules", is = "number", optional = true }
draft = { type = "rules", optional = true, private = true }

[phrase.hum]
say = "Hum"
[keyword.shiny]
[status.charge]

[card]
jab = { rules = "Deal 6 damage.", draft = "Not packed, so not counted." }
blank = {}
free = { rules = "Deal 6 damage. Sing." }
meaningless = { rules = "Hum." }
keyworded = { rules = "Shiny." }
listed = { modes = ["Draw 1 card.", "Sing."] }
sized = { size = "X" }

[enemy]
rat.move.nip = { when = "you have Charge", rules = "Deal 2 damage." }
lark.move.song.rules = "Sing."
"#;

#[test]
fn an_entry_is_understood_if_nothing_in_it_is_opaque() {
    let entries = &Project::battler(GAME).packed()["entries"];
    for (key, is_understood) in [
        ("card/jab", true),
        ("card/blank", true),
        ("status/charge", true),
        ("enemy/rat", true),
        ("card/free", false),
        ("card/meaningless", false),
        ("card/keyworded", false),
        ("card/listed", false),
        ("card/sized", false),
        ("enemy/lark", false),
    ] {
        assert_eq!(
            entries.pointer(&format!("/{key}/_meta/understood")),
            Some(&json!(is_understood)),
            "{key}"
        );
    }
}

#[test]
fn each_rules_value_has_its_program_and_the_schema_describes_it() {
    let mut pack = Project::battler(GAME).packed();
    let (cards, hit) = (
        &pack["entries"]["card"],
        json!({ "do": { "damage": { "to": "target", "amount": { "number": 6 } } } }),
    );
    assert_eq!(cards["free"]["rules"]["program"], json!([hit, { "opaque": { "text": "Sing." } }]));
    assert!(cards["listed"]["modes"][0]["program"][0]["do"]["draw"].is_object());
    assert!(
        pack["entries"]["enemy"]["rat"]["move"][0]["when"]["program"][0]["require"].is_object()
    );
    super::schema().validate(&pack).unwrap();
    pack["entries"]["card"]["jab"]["rules"]["program"][0] = json!("dance");
    let rules = json!({ "$defs": super::schema_json()["$defs"], "$ref": "#/$defs/Rules" });
    assert!(jsonschema::is_valid(&rules, &pack["entries"]["card"]["free"]["rules"]));
    assert!(!jsonschema::is_valid(&rules, &pack["entries"]["card"]["jab"]["rules"]));
}

#[test]
fn a_program_that_a_pack_cannot_hold_is_opaque() {
    let deep =
        format!("Draw 1.{}", " If you have Block and you have Armor, draw 2 instead.".repeat(32));
    let pack = Project::battler(&format!("[card.deep]\nrules = '{deep}'")).packed();
    let card = &pack["entries"]["card"]["deep"];
    assert_eq!(card["rules"]["program"], json!([{ "opaque": { "text": deep } }]));
    assert_eq!(card["_meta"]["understood"], false);
}
