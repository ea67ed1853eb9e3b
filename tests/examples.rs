//! `cardc test`.

use std::fs;

use serde_json::{Value as Json, json};

use crate::project::{Project, repository};

fn game() -> Project {
    Project::copy_of("tests/fixtures/examples")
}

/// The exit code and the JSON of `cardc test`.
fn results(project: &Project, arguments: &str) -> (i32, Json) {
    let outcome = project.run(&format!("test --format json {arguments}"));
    (outcome.code, outcome.stdout.parse().unwrap_or_else(|_| panic!("{outcome:?}")))
}

#[test]
fn every_feature_of_the_format_plays_as_documented() {
    let project = game();
    let written = project.text("examples.toml").matches("[example.").count();
    assert_eq!(
        project.succeed("test").trim(),
        format!("spar: {written} examples passed, 0 failed")
    );
}

#[test]
fn the_manuals_unit_attacks() {
    let page = fs::read_to_string(repository("docs/designers/units.md")).unwrap();
    let content = page.split("```toml").nth(1).unwrap().split("```").next().unwrap();
    let (code, results) = results(&Project::battler(content), "");
    assert_eq!((code, &results["passed"]), (0, &json!(1)), "{results:#}");
}

#[test]
fn expeditions_worked_examples_hold() {
    let (code, results) = results(&Project::copy_of("content/expedition"), "");
    assert_eq!((code, &results["failed"]), (0, &json!(0)), "{results:#}");
    assert!(results["passed"].as_u64() > Some(20));
}

#[test]
fn the_manuals_example_passes_with_the_json_that_it_shows() {
    let page = fs::read_to_string(repository("docs/designers/testing.md")).unwrap();
    let block = |language| {
        page.split(&format!("```{language}")).nth(1).unwrap().split("```").next().unwrap()
    };
    assert_eq!(results(&Project::battler(block("toml")), ""), (0, block("json").parse().unwrap()));
}

#[test]
fn a_failure_shows_its_line_expected_against_got_and_the_events() {
    let example = "[example.wrong]\nyou = { hand = ['jab', 'guard'] }\nsteps = ['play jab', 'play guard']\n\
                   expect.you = { hand = ['jab'], statuses.block = 5 }\nexpect.foes = [{ hp = 40 }]\n\
                   [example.unread]\nyou.hand = ['riddle']";
    let outcome = game().with("examples.toml", example).run("test");
    assert_eq!(outcome.code, 1);
    insta::assert_snapshot!(outcome.stdout);
}

#[test]
fn each_way_to_fail_says_why_and_fails_only_its_own_example() {
    let cases = [
        ("expect.you.hp = 1", "you, hp: expected 1, got 50"),
        ("expect.you.max_hp = 1", "you, max_hp: expected 1, got 50"),
        ("expect.you.resources.energy = 1", "you, resources.energy: expected 1, got 3"),
        ("expect.foes = [{ statuses.frail = 1 }]", "foe 1, statuses.frail: expected 1, got 0"),
        ("expect.you.relics = ['horn']", "you, relics: expected [\"horn\"], got []"),
        ("expect.you.stash = ['jab']", "you, stash: expected [\"jab\"], got []"),
        ("you.hand = ['jab_plus'], expect.you.hand = ['jab']", "got [\"jab_plus\"]"),
        ("you.hand = ['jab', 'jab'], expect.you.hand = ['jab']", "got [\"jab\", \"jab\"]"),
        ("you.draw = ['jab', 'guard'], expect.you.draw = ['guard', 'jab']", "you, draw: expected"),
        ("foes = [{ enemy = 'rat' }], expect.foes = [{ enemy = 'ogre' }]", "got \"rat\""),
        ("expect.foes = [{}, {}]", "there is no foe 2"),
        ("expect.allies = [{}]", "there is no ally 1"),
        ("steps = ['play jab']", "cannot play `jab`: it is not in the hand"),
        ("you = { hand = ['jab'], resources.energy = 0 }, steps = ['play jab']", "it costs 1"),
        ("you.hand = ['rust'], steps = ['play rust']", "it is unplayable"),
        ("you.hand = ['jab'], steps = ['play jab at 2']", "there is no foe 2"),
        (
            "you.hand = ['jab', 'jab'], foes = [{ hp = 1 }, {}], steps = ['play jab', 'play jab at 1']",
            "foe 1 is dead",
        ),
        (
            "you.hand = ['jab'], foes = [{ hp = 1 }], steps = ['play jab', 'end turn']",
            "the fight is over",
        ),
        ("steps = ['choose 1']", "there is no choice to make"),
        (
            "you.hand = ['fork'], steps = ['play fork']",
            "Fork is waiting for a choice after the last step",
        ),
        (
            "you.hand = ['fork'], steps = ['play fork', 'end turn']",
            "waiting for a choice before this step",
        ),
        (
            "you.hand = ['fork'], steps = ['play fork', 'choose 4']",
            "cannot choose `4`: it is not on offer",
        ),
        (
            "you.hand = ['sift', 'jab', 'jab', 'rust'], steps = ['play sift', 'choose jab rust jab']",
            "takes only 2 answers",
        ),
        ("allies = [{ hand = ['jab'] }]", "the units of a side share its hand and piles"),
        ("you.statuses.block = -1", "cannot be below 0"),
        ("you.hand = ['riddle']", "cannot play card.riddle"),
        ("you.hand = ['forever'], steps = ['play forever']", "go on and on"),
        ("event = 'well', steps = ['start fight']", "an event has no fight to start"),
        ("you.hand = ['jba']", "there is no card `jba`"),
        ("steps = ['dance']", "`dance` is not a step"),
        ("you.hp = 'full'", "`hp` must be a whole number"),
    ];
    let lines =
        cases.iter().enumerate().map(|(at, (keys, _))| format!("e{at:02} = {{ {keys} }}\n"));
    let file = format!("[example]\n{}fine = {{ expect.you.hp = 50 }}", lines.collect::<String>());
    let (code, results) = results(&game().with("examples.toml", file), "");
    assert_eq!(
        (code, &results["passed"], &results["failed"]),
        (1, &json!(1), &json!(cases.len())),
        "{results:#}"
    );
    for (at, (_, why)) in cases.iter().enumerate() {
        let example = &results["examples"][at];
        assert!(example["message"].as_str().unwrap().contains(why), "{why}: {example:#}");
        assert_eq!((&example["file"], &example["line"]), (&json!("examples.toml"), &json!(at + 2)));
    }
}

#[test]
fn only_plays_the_examples_that_it_names() {
    let project = game().with("more.toml", "[example.wrong]\nexpect.you.hp = 1");
    let (code, results) = results(&project, "--only defaults --only example.an_upgrade");
    assert_eq!((code, &results["passed"]), (0, &json!(2)));
    let outcome = project.run("test --only defalts");
    assert!(
        outcome.code == 2 && outcome.stderr.contains("did you mean `defaults`?"),
        "{outcome:?}"
    );
}

#[test]
fn the_seed_decides_luck() {
    let example = |seed| {
        format!(
            "[example.s{seed}]\nseed = {seed}\nyou.hand = ['wild']\nsteps = ['play wild']\nexpect.foes = [{{ hp = 50 }}]\n"
        )
    };
    let unseeded = example(9).replace("seed = 9\n", "");
    let (_, results) = results(
        &game().with("examples.toml", [example(1), example(2), example(3), unseeded].concat()),
        "",
    );
    let [one, two, three, usual] = [0, 1, 2, 3].map(|at| &results["examples"][at]["message"]);
    assert!(one == usual && (one != two || one != three), "{results:#}");
}

#[test]
fn a_game_that_does_not_compile_is_reported_as_validate_would() {
    let outcome = game().with("more.toml", "[card.bad]\ncots = 1").run("test");
    assert!(outcome.code == 1 && outcome.stdout.contains("error[schema]"), "{outcome:?}");
}

#[test]
fn a_games_own_kind_called_example_is_not_played() {
    let project = Project::new("[kind.example]\n[example.first]\nflavor = 'A sample.'");
    assert_eq!(results(&project, ""), (0, json!({ "passed": 0, "failed": 0, "examples": [] })));
}
