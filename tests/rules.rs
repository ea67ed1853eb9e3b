//! The rules language.

mod battler;
mod review;
mod terms;

use serde_json::{Value as Json, json};

use crate::project::{Project, cards};

const QUIET: &str = "[checks]\ndescription-test = \"allow\"\nstatus-cap = \"allow\"\n";

/// Packed effects on one line: `damage(6, foe)`.
fn written(effects: &Json) -> String {
    let all = |items: Vec<&Json>| items.into_iter().map(written).collect::<Vec<_>>().join(", ");
    match effects {
        Json::Array(items) => format!("[{}]", all(items.iter().collect())),
        Json::Object(op) if op.len() == 1 => written(&op["op"]),
        Json::Object(op) => {
            format!("{}({})", written(&op["op"]), all(op.values().skip(1).collect()))
        }
        Json::String(word) => word.clone(),
        other => other.to_string(),
    }
}

/// The packed effects of each text.
#[track_caller]
fn trees(project: &Project, texts: &[&str]) -> Vec<Json> {
    project.write("texts.toml", [QUIET, &cards(texts)].concat());
    let packed = project.packed();
    (0..texts.len())
        .map(|at| packed["entries"]["card"][format!("c{at}")]["rules"]["effects"].clone())
        .collect()
}

#[track_caller]
fn assert_reads(project: &Project, cases: &[(&str, &str)]) {
    let texts: Vec<&str> = cases.iter().map(|(text, _)| *text).collect();
    for (tree, (text, expected)) in trees(project, &texts).iter().zip(cases) {
        assert_eq!(written(tree), format!("[{expected}]"), "{text}");
    }
}

#[test]
fn sentences_end_where_a_reader_would_end_them() {
    assert_reads(
        &Project::battler(""),
        &[
            ("Deal 1.5 damage.Draw 1 card", "damage(1.5, foe), draw(1, self)"),
            ("Deal 2\ndamage\n\nDraw 1 card", "damage(2, foe), draw(1, self)"),
            ("• Deal 2 damage\n- Draw 1 card", "damage(2, foe), draw(1, self)"),
            (
                "Deal 2 damage; draw 1 card, then exhaust.",
                "damage(2, foe), draw(1, self), keyword(exhaust)",
            ),
            (
                "Say \"Stop. Go.\" loudly. Retain.",
                "text(Say \"Stop. Go.\" loudly.), keyword(retain)",
            ),
            ("Hum (once. Or not). Retain.", "text(Hum (once. Or not).), keyword(retain)"),
            (
                "Move 6\" on. Retain. Move 2\" back.",
                "text(Move 6\" on.), keyword(retain), text(Move 2\" back.)",
            ),
            (
                "Deal 1,000 damage. Deal 1.000 damage.",
                "damage(1000, foe), text(Deal 1.000 damage.)",
            ),
            ("", ""),
        ],
    );
}

#[test]
fn conditions_hold_what_follows_them() {
    assert_reads(
        &Project::battler(""),
        &[
            (
                "If it kills, draw 1 card and gain 1 Energy.",
                "branch(kills, [draw(1, self), gain_energy(1, self)])",
            ),
            (
                "If it kills, draw 1 card. Then gain 1 Energy.",
                "branch(kills, [draw(1, self), gain_energy(1, self)])",
            ),
            (
                "If it kills, draw 1 card. Gain 1 Energy.",
                "branch(kills, [draw(1, self)]), gain_energy(1, self)",
            ),
            ("If it kills, draw 1 card twice.", "branch(kills, [repeat([draw(1, self)], 2)])"),
            (
                "Draw 1 card. If it kills, draw 2 cards instead.",
                "branch(kills, [draw(2, self)], [draw(1, self)])",
            ),
            (
                "If it kills, draw 2 cards. Otherwise, draw 1 card.",
                "branch(kills, [draw(2, self)], [draw(1, self)])",
            ),
            ("Otherwise, draw 1 card.", "text(Otherwise, draw 1 card.)"),
        ],
    );
}

#[test]
fn a_game_writes_its_own_language() {
    let vocabulary = r#"
        [kind.card.fields]
        suit = { type = "choice", of = ["wand", "cup"], optional = true }
        [status.venom]
        name = "毒"
        [status.dread]
        aliases = ["Fear"]
        [keyword.rush]
        [relic.old_lamp]
        [relic.old]
        [relic.old_lamp_oil]
        [phrase.poison]
        say = ["给予{amount:number}层{status}"]
        [phrase.pay]
        say = ["Pay {amount:number} {r}", "Pay [G] {amount=1}"]
        [phrase.find]
        say = ["Find {the|a} {relic}"]
        [phrase.seek]
        say = ["Seek {amount:number} {suit:card.suit}"]
        [phrase.ward]
        say = ["Ward off {statuses:status+} forever"]
        [phrase.x]
        is = "number"
        say = ["X"]
        [phrase.again]
        say = ["{effect} again"]
    "#;
    assert_reads(
        &Project::new("joins = [\"并且\", \"Und\"]").with("vocabulary.toml", vocabulary),
        &[
            ("给予３层毒。给予2层毒。", "poison(3, venom), poison(2, venom)"),
            ("给予3层毒，并且给予2层毒。", "poison(3, venom), poison(2, venom)"),
            ("¡Rush ٣ und Rush!", "keyword(rush, 3), keyword(rush)"),
            ("Pay X {R}. Pay [g].", "pay(x), pay(1)"),
            ("Find the *Old Lamp*.", "find(old_lamp)"),
            ("Find the Old. Find a Old Lamp Oil.", "find(old), find(old_lamp_oil)"),
            ("Find the Old Oil.", "text(Find the Old Oil.)"),
            ("Seek two Cups.", "seek(2, cup)"),
            ("Ward off Fear, 毒 and Dread forever.", "ward([dread, venom, dread])"),
            ("Rush 2. Rush.", "keyword(rush, 2), keyword(rush)"),
            ("Rush again again.", "again([again([keyword(rush)])])"),
        ],
    );
}

#[test]
fn a_games_phrases_and_statuses_win_over_shipped_ones() {
    let own = r#"
        [phrase.study]
        say = ["Draw {amount:number} cards"]
        [status.chill]
        name = "Weak"
        [status.poison]
        cap = 9
    "#;
    let project = Project::battler(own);
    assert_reads(
        &project,
        &[(
            "Draw 2 cards. Draw 1 card. Apply 1 Weak. Gain 2 Block.",
            "study(2), draw(1, self), apply(1, chill, foe), apply(2, block, self)",
        )],
    );
    let packed = project.packed();
    let statuses = packed["entries"]["status"].as_object().unwrap();
    assert_eq!(statuses.keys().collect::<Vec<_>>(), ["block", "chill", "poison"]);
    assert_eq!(
        json!([statuses["poison"]["name"], statuses["poison"]["cap"]]),
        json!(["Poison", 9])
    );
}

#[test]
fn a_finding_is_on_its_own_words_behind_markup_escapes_and_knobs() {
    let card = "[knob.long_name]\nvalue = 2\n[card.a]\nrules = \"\"\"\n**Deal** {long_name} damage.\\u0020Hum \\\"é\\\" *softly*. Exhaust.\"\"\"";
    let found = Project::battler(card).diagnostics("--skip-layout");
    let place =
        ["line", "column", "end_line", "end_column"].map(|key| found[0][key].as_u64().unwrap());
    assert_eq!(place, [5, 35, 5, 52]);
}
