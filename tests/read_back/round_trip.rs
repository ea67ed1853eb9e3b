//! A program's read-back reads as that program, and no other text does.

use cardc_program::{Effect, Program};
use cardc_readback::{read, say};
use serde_json::{Value as Json, json};

use super::programs::{Writer, names};

fn cases(usual: usize) -> usize {
    cardc_testing::provide_shipped_files();
    std::env::var("CARDC_RANDOM_PROGRAMS").map_or(usual, |it| it.parse().unwrap())
}

fn assert_round_trips(mut program: impl FnMut() -> Program) {
    let (names, mut faults) = (names(), Vec::new());
    for _ in 0..cases(1_000) {
        let program = program();
        let text = say(&program, &names);
        if read(&text, &names).as_ref() != Some(&program.0) {
            faults.push(format!("{text}\n    {}", json!(program)));
        }
    }
    faults.sort_by_key(String::len);
    assert!(
        faults.is_empty(),
        "{}, such as\n{}",
        faults.len(),
        faults[..faults.len().min(8)].join("\n")
    );
}

#[test]
fn a_program_of_any_nodes_is_read_back() {
    let mut writer = Writer::new();
    assert_round_trips(|| writer.by_schema());
}

#[test]
fn a_program_of_any_shapes_with_their_own_words_is_read_back() {
    let mut writer = Writer::new();
    assert_round_trips(|| writer.by_table());
}

#[test]
fn a_read_back_with_any_word_changed_is_another_program_or_none() {
    let (mut writer, names, mut still_read) = (Writer::new(), names(), 0);
    for _ in 0..cases(1_000) {
        let program = writer.by_table();
        let text = say(&program, &names);
        let mut words: Vec<_> = text.split(' ').collect();
        let (at, other) = (writer.below(words.len()), writer.pick(&words));
        match writer.below(3) {
            0 => drop(words.remove(at)),
            1 => words.insert(at, other),
            _ => words[at] = writer.pick(&["7", other]),
        }
        let changed = words.join(" ");
        if let Some(effects) =
            read(&changed, &names).filter(|_| !changed.eq_ignore_ascii_case(&text))
        {
            assert_ne!(effects, program.0, "{changed}");
            still_read += 1;
        }
    }
    assert!(still_read > 0);
}

fn said(program: Json) -> String {
    cardc_testing::provide_shipped_files();
    say(&serde_json::from_value(program).unwrap(), &names())
}

#[test]
fn a_pronoun_is_said_as_what_it_refers_to() {
    let hit = json!({"do": {"damage": {"to": "target", "amount": {"number": 4}}}});
    let draw = json!({"do": {"draw": {"who": "you", "count": {"number": 2}}}});
    let heal = json!({"do": {"heal": {"who": "it", "amount": "that_much"}}});
    let maybe = json!({"if": {"test": "killed", "then": [draw]}});
    let on_hit =
        json!({"rule": {"kind": {"trigger": {"on": [{"kind": "damage"}], "effects": [heal]}}}});
    for (program, words) in [
        (json!([hit, heal]), "what was just hit regain HP equal to the damage just dealt"),
        (json!([hit, draw, heal]), "what was just drawn regain HP equal to the number just drawn"),
        (
            json!([hit, maybe, heal]),
            "whatever was last affected regain HP equal to whatever the last",
        ),
        (json!([draw, on_hit]), "that hit unit regain HP equal to the damage of that hit"),
        (json!([heal]), "nothing (no action came before) regain HP equal to zero"),
    ] {
        let text = said(program);
        assert!(text.contains(words), "{text}");
    }
}

#[test]
fn only_the_exact_words_are_read() {
    cardc_testing::provide_shipped_files();
    let is_read = |text: &&str| read(text, &names()).is_some();
    let exact = ["Draw 1 card.", "Draw 2 cards.\nDiscard  what was just drawn.", "Do nothing."];
    assert!(exact.iter().all(is_read));
    let others = [
        "",
        "Draw 1 card",
        "Draw 1 cards.",
        "Draw 01 card.",
        "Draw 1 card. Juggle.",
        "Do nothing. Draw 1 card.",
        "Discard what was just drawn.",
        "Gain 2 “rust” status.",
        "Gain 2 “mould” status.",
        "Create 1 copy of “card.missing” in your hand.",
    ];
    assert_eq!(others.iter().copied().filter(is_read).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn deep_nesting_is_read_up_to_a_limit() {
    cardc_testing::provide_shipped_files();
    let nested = |depth| {
        "If the last action had an effect, ".to_owned()
            + &"if the last action had an effect, ".repeat(depth)
            + "draw 1 card."
    };
    let is_one_if =
        |text: String| read(&text, &names()).map(|it| matches!(it[..], [Effect::If { .. }]));
    assert_eq!([100, 2_000].map(nested).map(is_one_if), [Some(true), None]);
    assert_eq!(read(&format!("Destroy {}this.", "(".repeat(20_000)), &names()), None);
}
