//! The pack and its JSON twin.

use serde_json::{Value as Json, json};

use crate::project::Project;

#[test]
fn the_pack_and_its_twin_hold_the_same_value() {
    let project = Project::skirmish();
    let twin = project.packed();
    let pack: Json = cardc_pack::decode(&project.bytes("out/packed/skirmish.cpak")).unwrap();
    assert_eq!(pack, twin);
    let effects = json!([{ "op": "damage", "amount": 6, "target": { "op": "foe" } }]);
    assert_eq!(twin["entries"]["card"]["jab"]["rules"]["effects"], effects);
}
