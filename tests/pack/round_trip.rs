//! Whatever a designer writes, an engine reads.

use cardc_pack::Pack;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value as Json, json};

use crate::packed_games::assert_same;
use crate::project::Project;

const DECLARATIONS: &str = r#"
[checks]
description-test = "allow"

[kind.card.fields]
whole = { type = "int" }
real = { type = "number" }
lines = { type = "list", of = "text" }
flags = { type = "table", of = "bool" }

[phrase]
hit.say = "Hit for {amount:number}"
rest.say = "Rest"
loop.say = "Loop {times:number} times ({effect})"
"#;

/// The largest whole number that content may hold.
const LARGEST: i64 = (1 << 53) - 1;

/// A sentence without its full stop, and its tree.
fn effect() -> impl Strategy<Value = (String, Json)> {
    let hit = |n: u32| (format!("Hit for {n}"), json!({ "op": "hit", "amount": n }));
    let rest = ("Rest".to_owned(), json!({ "op": "rest" }));
    prop_oneof![(0..100_000_u32).prop_map(hit), Just(rest)].prop_recursive(3, 8, 1, |inner| {
        (1..9, inner).prop_map(|(times, (text, tree))| {
            let tree = json!({ "op": "loop", "times": times, "effect": [tree] });
            (format!("Loop {times} times ({text})"), tree)
        })
    })
}

/// A card as it is written, and the trees of its rules.
fn card() -> impl Strategy<Value = (Json, Json)> {
    let whole = (-LARGEST..=LARGEST, 0..53).prop_map(|(n, shift)| n >> shift);
    // Text loses the space around it.
    let lines = prop::collection::vec("([!-~][ -~é火🂡\n]{0,300}[!-~])?", 0..20);
    let flags = prop::collection::btree_map("[a-z_ é]{1,6}", any::<bool>(), 0..20);
    let effects = prop::collection::vec(effect(), 1..4);
    (whole, -1e9..1e9, lines, flags, effects).prop_map(|(whole, real, lines, flags, effects)| {
        let (sentences, trees): (Vec<_>, Vec<_>) = effects.into_iter().unzip();
        let rules = sentences.join(". ") + ".";
        let card =
            json!({ "whole": whole, "real": real, "lines": lines, "flags": flags, "rules": rules });
        (card, json!(trees))
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 12,
        max_shrink_iters: 200,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_game_round_trips(cards in prop::collection::btree_map("[a-z0-9][a-z0-9_]{0,8}", card(), 1..20)) {
        let written: Json = cards.iter().map(|(id, (card, _))| (id, card.clone())).collect();
        let written = toml::to_string(&json!({ "card": written })).unwrap();
        let project = Project::new(DECLARATIONS).with("cards.toml", written);
        let twin = project.packed();
        let pack = Pack::from_bytes(&project.bytes("out/packed/demo.cpak")).unwrap();
        assert_same(&json!(pack), &twin, "twin");

        prop_assert!(pack.entries().map(|entry| &entry.id).eq(cards.keys()));
        for (entry, (card, trees)) in pack.entries().zip(cards.values()) {
            let mut read = json!(entry.fields);
            assert_same(&read["rules"]["effects"], trees, &entry.id);
            read["rules"] = read["rules"]["text"].take();
            assert_same(&read, card, &entry.id);
        }
    }
}
