//! Content past the stated limits, and content that goes round in circles.

use std::process::Command;

use serde_json::Value as Json;

use crate::project::{Outcome, Project, cards};

/// The codes of `validate`, which must fail, with at most 1 GB of memory where a shell can cap it.
#[track_caller]
fn refusal(project: &Project) -> Vec<String> {
    let arguments = "validate --skip-layout --format json";
    let mut command = project.command(arguments);
    if cfg!(target_os = "linux") {
        command = Command::new("sh");
        command.args([
            "-c",
            &format!("ulimit -v 1048576; exec \"$0\" {arguments}"),
            env!("CARGO_BIN_EXE_cardc"),
        ]);
    }
    let outcome = Outcome::of(command.current_dir(project.path("")).env("RAYON_NUM_THREADS", "2"));
    assert_eq!(outcome.code, 1, "{}", outcome.stderr);
    let report: Json = serde_json::from_str(&outcome.stdout).unwrap();
    let errors = report["diagnostics"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|found| found["severity"] == "error");
    let mut codes: Vec<String> =
        errors.map(|found| found["code"].as_str().unwrap().into()).collect();
    codes.dedup();
    codes
}

fn numbered(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(line).collect()
}

#[test]
fn too_much_content_is_refused() {
    let long = "x".repeat(40_000);
    for (what, content) in [
        ("bytes", format!("#{}", "x".repeat(33 << 20))),
        ("tokens", format!("a = [{}]", "1,".repeat(8 << 20))),
        ("entries", format!("[card]\n{}", numbered(200_001, |n| format!("c{n}={{}}\n")))),
        ("text", cards(["Deal 1 damage. ".repeat(4_000)])),
        ("number", "[knob.a]\nvalue = 9223372036854775807".into()),
        ("copies", "[card.a]\ncopies = 1_000_000_000".into()),
        ("members", "[card.a]\n[deck.a]\ncards.a = 9_007_199_254_740_991".into()),
        ("lists", format!("a = {}", "[".repeat(100_000))),
        ("tables", format!("a = {}", "{a=".repeat(100_000))),
        ("keys", format!("[{}a]", "a.".repeat(100_000))),
        (
            "ancestors",
            numbered(100, |n| format!("card.c{n}.extends = \"c{}\"\n", n + 1)) + "card.c100 = {}",
        ),
        (
            "descendants",
            numbered(100, |n| format!("card.c{:03}.extends = \"c{n:03}\"\n", n + 1))
                + "card.c000 = {}",
        ),
        (
            "heirs",
            format!(
                "[card]\na.flavor = \"{long}\"\n{}",
                numbered(30_000, |n| format!("c{n}.extends=\"a\"\n"))
            ),
        ),
        (
            "defaults",
            format!(
                "[kind.card.fields]\nlore = {{ type = \"text\", default = \"{long}\" }}\n[card]\n{}",
                numbered(30_000, |n| format!("c{n}={{}}\n"))
            ),
        ),
        ("wordings", format!("[phrase.a]\nsay = [\"{}\"]", "{a|b|c} ".repeat(30))),
        (
            "vocabulary",
            numbered(200, |n| {
                format!("[phrase.p{n}]\nsay = [\"{n} {}\"]\n", "{a|b} c d ".repeat(10))
            }),
        ),
        (
            "alternatives",
            format!("[phrase.a]\nsay = [\"a {}b{}\"]", "{a|".repeat(99), "}".repeat(99)),
        ),
    ] {
        assert_eq!(refusal(&Project::battler(&content)), ["limit"], "{what}");
    }
}

#[test]
fn too_much_work_in_an_expression_is_refused() {
    for expression in [
        "('x' * 99999999) | length",
        "([1] * 99999999) | sum",
        "max([1] * 99999999)",
        "([1] * 99999999) | where('true') | length",
        "range(99999) | total('range(99999) | sum')",
        &("1 + ".repeat(10_000) + "1"),
    ] {
        let many = numbered(2_000, |n| format!("c{n} = {{}}\n"));
        let game = format!("[kind.card.budget]\nmax = \"{expression}\"\n[card]\n{many}");
        assert_eq!(refusal(&Project::battler(&game)), ["limit"], "{expression:.60}");
    }
}

#[test]
fn circles_end_in_a_message() {
    for content in [
        "card.a.extends = \"b\"\ncard.b.extends = \"a\"",
        "[phrase.a]\nis = \"x\"\nsay = [\"{y}\"]\n[phrase.b]\nis = \"y\"\nsay = [\"{x}\"]",
        "[phrase.a]\nsay = [\"{effect}\"]",
        "[kind.card.budget]\nvalue = \"value + 1\"\nmax = 1\n[card.a]",
        "[status.weak]\nvalue = \"worth('weak', stacks)\"\n[card.a]\nrules = \"Apply 1 Weak.\"",
        "[knob.a]\nvalue = \"{b}\"\n[knob.b]\nvalue = \"{a}\"",
    ] {
        assert_eq!(refusal(&Project::battler(content)), ["schema"], "{content}");
    }
}

#[test]
fn a_grammar_with_explosively_many_readings_ends_in_a_message() {
    let phrases = "[phrase.one]\nsay = [\"ha\"]\n[phrase.many]\nsay = [\"{a:effect} {b:effect} {c:effect} {d:effect} {e:effect} {f:effect}\"]\n";
    let sentence = "ha ".repeat(70) + ". ";
    assert_eq!(
        refusal(&Project::battler(&[phrases, &cards([sentence.repeat(200)])].concat())),
        ["limit"]
    );
}

#[test]
fn an_overlong_sentence_is_free_text() {
    let project = Project::battler(&cards(["draw 1 card and ".repeat(2_000) + "exhaust."]));
    assert_eq!(project.codes("--skip-layout"), ["free-text"]);
}

#[test]
fn among_thousands_of_cards_of_one_shape_each_outclassed_one_is_found() {
    let count = 4_000;
    let card = |n| match n % 3 {
        0 => format!("Deal {n} damage. Gain {} Block.", count - n),
        1 => format!("Whistle {n} times."),
        _ => format!("Draw {n} cards."),
    };
    let project = Project::battler(&cards((0..count).map(|n| card(n + 1))));
    assert_eq!(project.flagged("strictly-better").len(), count / 3 - 1);
}

#[cfg(unix)]
#[test]
fn a_link_back_to_the_game_reads_nothing_twice() {
    let project = Project::skirmish().with("more/none.txt", "");
    std::os::unix::fs::symlink("..", project.path("more/up")).unwrap();
    project.succeed("validate --deny-warnings");

    std::os::unix::fs::symlink("loop.toml", project.path("loop.toml")).unwrap();
    let outcome = project.run("validate");
    assert!(outcome.code == 2 && outcome.stderr.contains("loop.toml"), "{outcome:?}");
}
