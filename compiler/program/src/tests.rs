use serde_json::Value as Json;

use crate::*;

const MANUAL: &str = include_str!("../../../docs/reference/program.md");

fn examples() -> impl Iterator<Item = &'static str> {
    MANUAL.split("```json").skip(1).filter_map(|rest| rest.split("```").next())
}

/// The names of the variants that a schema's alternatives stand for.
fn variants(schema: &Json) -> Vec<&str> {
    let options = schema["oneOf"].as_array().map_or(std::slice::from_ref(schema), Vec::as_slice);
    let tags = schema["oneOf"].as_array().into_iter().flatten().map(|it| &it["required"][0]);
    let words = options
        .iter()
        .flat_map(|it| it["enum"].as_array().into_iter().flatten().chain([&it["const"]]));
    tags.chain(words).filter_map(Json::as_str).collect()
}

#[test]
fn the_manual_names_every_node() {
    let schema = schemars::schema_for!(Program).to_value();
    let names: Vec<_> = schema["$defs"].as_object().unwrap().values().flat_map(variants).collect();
    let missing: Vec<_> =
        names.iter().filter(|name| !MANUAL.contains(&format!("`{name}`"))).collect();
    assert!(names.contains(&"end_turn") && names.contains(&"damage"), "{names:?}");
    assert!(missing.is_empty(), "{missing:?}");
}

#[test]
fn the_manuals_examples_are_written_just_as_programs_are() {
    assert_eq!(examples().count(), 2);
    for example in examples() {
        let program: Program = serde_json::from_str(example).unwrap();
        let written = serde_json::to_string(&program).unwrap().replace(".0}", "}");
        let as_json = |text: &str| serde_json::from_str::<Json>(text).unwrap();
        assert_eq!(as_json(&written), as_json(example));
    }
}

#[test]
fn a_walk_reaches_the_ids_inside_rules() {
    let program: Program = serde_json::from_str(examples().last().unwrap()).unwrap();
    let mut ids = Vec::new();
    program.walk(&mut |node| {
        if let Node::Id(kind, id) = node {
            ids.push((kind, id.as_str()));
        }
    });
    assert_eq!(ids, [(IdKind::Tag, "skill"), (IdKind::Status, "block")]);
}

#[test]
fn origins_are_removed_at_every_depth() {
    let program = |wrap: fn(Effect) -> Effect| {
        let opaque = wrap(wrap(Effect::Opaque { text: "Dance".into() }));
        let rule = Rule::trigger(
            EventKind::Play.into(),
            vec![wrap(Effect::May { effects: vec![opaque] })],
        );
        Program(vec![wrap(Action::grant(Selector::You, rule, Duration::Fight).into())])
    };
    let wrapped =
        program(|effect| Effect::From { origin: Origin::default(), effects: vec![effect] });
    assert!(!wrapped.is_understood());
    assert_eq!(wrapped.without_origins(), program(|effect| effect));
}
