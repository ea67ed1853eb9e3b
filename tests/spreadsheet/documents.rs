//! JSON, YAML, and folders of them.

use serde_json::{Value as Json, json};

use super::{assert_says, card_kind, cards, ids};
use crate::project::Project;

const AWL: &str = r#"{ "name": "Awl", "cost": 1, "text": "Deal 2 damage." }"#;
const RAG: &str = r#"{ "name": "Rag", "cost": 0, "text": "Gain 3 Block." }"#;

fn expected() -> Json {
    json!({
        "awl": { "name": "Awl", "cost": 1, "rules": "Deal 2 damage." },
        "rag": { "name": "Rag", "cost": 0, "rules": "Gain 3 Block." },
    })
}

/// Imports the first part of the first path, which may be a folder, twice.
#[track_caller]
fn imported(files: &[(&str, &str)]) -> (Project, String) {
    let (project, command) = with_files(files);
    let said = project.succeed(&command);
    assert_says(&project.succeed(&command), "nothing to write");
    (project, said)
}

#[track_caller]
fn refused(files: &[(&str, &str)]) -> String {
    let (project, command) = with_files(files);
    let outcome = project.run(&command);
    assert!(matches!(outcome.code, 1 | 2) && !project.path("game").exists(), "{outcome:?}");
    outcome.stderr
}

fn with_files(files: &[(&str, &str)]) -> (Project, String) {
    let project =
        files.iter().fold(Project::empty(), |project, (path, text)| project.with(path, text));
    (project, format!("import {} --into game", files[0].0.split('/').next().unwrap()))
}

#[test]
fn json_in_each_shape() {
    let (list, map) = (format!("[{AWL}, {RAG}]"), format!(r#"{{ "awl": {AWL}, "rag": {RAG} }}"#));
    for text in [
        &list,
        &map,
        &format!(r#"{{ "name": "Tools", "version": 2, "cards": {list} }}"#),
        &format!(r#"{{ "meta": {{ "name": "Tools" }}, "data": {{ "tools": {map} }} }}"#),
        &format!(r#"{{ "count": 2, "results": {list} }}"#),
        &format!("{AWL}\n{RAG}\n"),
        &format!("\u{feff}{}", list.replace(", ", ",\r\n")),
        r#"[["name", "cost", "text"], ["Awl", 1, "Deal 2 damage."], ["Rag", 0, "Gain 3 Block."]]"#,
    ] {
        assert_eq!(cards(&imported(&[("cards.json", text)]).0), expected(), "{text}");
    }
    assert_eq!(cards(&imported(&[("cards.txt", &list)]).0), expected());
}

#[test]
fn yaml_in_each_shape() {
    for text in [
        "- name: Awl\n  cost: 1\n  text: Deal 2 damage.\n- {name: Rag, cost: 0, text: Gain 3 Block.}",
        "cards:\n  awl:\n    cost: 1\n    text: |\n      Deal 2 damage.\n  rag: {cost: 0, text: Gain 3 Block.}",
        "- Awl: {cost: 1, text: Deal 2 damage.}\n- Rag: {cost: 0, text: Gain 3 Block.}",
        "defaults: &d {cost: 1}\nawl: {<<: *d, text: Deal 2 damage.}\nrag: {<<: *d, cost: 0, text: Gain 3 Block.}",
        &format!("---\n{AWL}\n---\n{RAG}\n"),
    ] {
        assert_eq!(cards(&imported(&[("cards.yml", text)]).0), expected(), "{text}");
    }
}

#[test]
fn yaml_values_stay_as_typed() {
    let (project, _) = imported(&[("a.yaml", "- {name: No, code: 007, cost: {G}, 2: two}")]);
    assert_eq!(
        cards(&project)["no"],
        json!({ "name": "No", "code": "007", "cost": "{G}", "2": "two" })
    );
}

#[test]
fn nested_values_become_fields() {
    let text = r#"[{
        "name": "Awl", "type": ["Tool"], "stats": { "edge": 2 }, "price": { "wood": 1, "iron": 2 },
        "text": ["Deal 2 damage.", "Exhaust."], "tags": ["sharp, small"], "traits": ["Light"],
        "effects": [{ "op": "hit", "hitCount": 2 }, { "op": "exhaust" }],
        "upgrade": { "text": "Deal 4 damage.", "edge": 3 }, "flavor": null
    }]"#;
    let (project, _) = imported(&[("a.json", text)]);
    let awl = json!({
        "name": "Awl", "type": "tool", "edge": 2, "price_wood": 1, "price_iron": 2,
        "rules": "Deal 2 damage.\nExhaust.", "tags": ["sharp, small"], "traits": ["Light"],
        "effects": [{ "op": "hit", "hit_count": 2 }, { "op": "exhaust" }],
        "upgrade": { "rules": "Deal 4 damage.", "edge": 3 },
    });
    assert_eq!(cards(&project)["awl"], awl);
    assert_eq!(card_kind(&project)["fields"]["effects"]["show"], false);
    project.succeed("validate game");
}

#[test]
fn several_lists_are_sheets() {
    let text = format!(
        r#"{{ "tools": [{AWL}], "cloths": [{RAG}], "keywords": [{{ "name": "Wet", "text": "Drips." }}] }}"#
    );
    let (project, said) = imported(&[("a.json", &text)]);
    assert_eq!(ids(&project), ["awl", "rag"]);
    assert_eq!(cards(&project)["rag"]["sheet"], "cloths");
    assert_says(&said, "and not `keywords`");
}

#[test]
fn a_folder_has_a_file_for_each_card() {
    let (project, said) = imported(&[
        ("src/awl/card.json", AWL),
        ("src/rag.yaml", "cost: 0\ntext: Gain 3 Block.\n"),
        ("src/package.json", r#"{ "name": "tools" }"#),
        ("src/old/peg.json", r#"{ "name": "Peg", "cost": 9 }"#),
        ("src/README.md", "My cards"),
    ]);
    assert_eq!(cards(&project), expected());
    assert_says(&said, "`package.json`: left out");
    assert_says(&said, "and not `old`");
}

#[test]
fn a_card_with_lists_of_its_own_is_one_card() {
    let ram = r#"{ "name": "Ram", "life": 5, "attacks": [{ "name": "Butt", "damage": 2 }] }"#;
    for path in ["src/ram.json", "ram.json"] {
        assert_eq!(cards(&imported(&[(path, ram)]).0)["ram"]["attacks"][0]["damage"], 2);
    }
}

#[test]
fn faults_name_the_file_and_the_line() {
    let twice = format!("{{ \"awl\": {AWL},\n\"awl\": {RAG} }}");
    for (path, text, message) in [
        (
            "a.json",
            format!("[{AWL},\n]"),
            "a.json: line 2, column 1: this is not JSON (trailing comma)",
        ),
        ("a.json", twice, "line 2, column 5: the key `awl` stands twice"),
        ("a.yaml", "- name: Awl\n  text: Poke: hard\n".into(), "a.yaml: line 2"),
        ("src/awl.json", "{ name: 1 }".into(), "awl.json, line 1, column 3"),
        ("a.json", "[]".into(), "it holds no cards"),
        ("src/a.csv", "Name\nAwl\n".into(), "it holds no JSON or YAML files"),
        (
            "a.json",
            r#"[{ "name": "Awl", "copies": 999999 }]"#.into(),
            "row 1 `Awl`: this is too many",
        ),
        ("a.xml", "<?xml version=\"1.0\"?>\n<cards/>".into(), "it is not a CSV"),
    ] {
        assert_says(&refused(&[(path, &text)]), message);
    }
}

#[test]
fn small_files_that_stand_for_huge_ones_are_refused() {
    let deep = format!("{}{}", "[".repeat(40), "]".repeat(40));
    for path in ["a.json", "a.yaml"] {
        assert_says(&refused(&[(path, &deep)]), "nest more than 32 deep");
    }
    let level = |n: usize| format!("k{n}: &k{n} [{}]\n", format!("*k{},", n - 1).repeat(9));
    let aliases = format!("k0: &k0 [a]\n{}", (1..12).map(level).collect::<String>());
    let long = format!("- &a {}\n{}", "x".repeat(40_000), "- *a\n".repeat(100_000));
    for text in [aliases, long] {
        assert_says(&refused(&[("a.yaml", &text)]), "with each alias written out");
    }
    let many = format!("[{}0]", "0,".repeat(4_000_000));
    assert_says(&refused(&[("a.json", &many)]), "more than 4000000 values");
    let wide: Vec<String> =
        (0..1_001).map(|n| format!(r#"{{ "name": "A", "k{n}": 1 }}"#)).collect();
    assert_says(&refused(&[("a.json", &format!("[{}]", wide.join(",")))]), "more than 1000");
}
