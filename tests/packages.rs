//! Expansions and mods: games with a `base`.

use std::process::Command;

use crate::project::{Outcome, Project, repository};
use crate::swatch::{encoded, halves, refusal};

const CORE: &str = "[game]\nid = 'core'\nuse = ['english', 'battler']\n[kind.card.fields]\ncost = { type = 'int', default = 1 }\n";
const CARDS: &str = "[card.jab]\nrules = 'Deal {sting} damage.'\n[card.guard]\nrules = 'Gain 5 Block.'\n[card.douse]\nrules = 'Apply 1 Soaked.'
[status.soaked]\nrules = 'Take 1 more damage.'\n[knob.sting]\nvalue = 6\n[deck.starter]\ncards = { jab = 2, guard = 1 }\n";

fn manifest(id: &str, bases: &str, rest: &str) -> String {
    format!("[game]\nid = '{id}'\nbase = [{bases}]\n{rest}")
}

/// `core`, and `mod` on it. `rest` starts on line 4.
fn modded(rest: &str) -> Project {
    Project::empty()
        .with("core/game.toml", CORE)
        .with("core/cards.toml", CARDS)
        .with("mod/game.toml", manifest("mod", "'../core'", rest))
}

fn entries(project: &Project, game: &str) -> serde_json::Value {
    project.succeed(&format!("pack {game}"));
    serde_json::from_str::<serde_json::Value>(&project.text(&format!("out/{game}/{game}.json")))
        .unwrap()["entries"]
        .take()
}

#[track_caller]
fn assert_refused(project: &Project, game: &str, words: &[&str]) {
    let said = refusal(project, &format!("validate {game}"), 1);
    assert!(words.iter().all(|word| said.contains(word)) && said.contains(": 1 error"), "{said}");
}

#[test]
fn a_package_adds_patches_and_removes() {
    let project = modded(
        "[card.hook]\nrules = 'Draw 2 cards.'\n[patch.card.guard]\ncost = 2\n[patch.card.douse]\nremove = true",
    );
    let cards = entries(&project, "mod")["card"].take();
    assert_eq!(cards.as_object().unwrap().keys().collect::<Vec<_>>(), ["guard", "hook", "jab"]);
    assert_eq!(["guard", "hook"].map(|id| cards[id]["_meta"]["package"].clone()), ["core", "mod"]);
    assert_eq!(
        (&cards["guard"]["cost"], &cards["guard"]["rules"]["text"]),
        (&2.into(), &"Gain 5 Block.".into())
    );
    assert_eq!(
        cards["jab"]["_meta"]["stamp"],
        entries(&project, "core")["card"]["jab"]["_meta"]["stamp"]
    );
    let said = project.succeed("explain card.guard mod");
    assert!(
        said.contains("cost: mod (mod/game.toml:7)")
            && said.contains("rules: core (core/cards.toml:4)"),
        "{said}"
    );
}

#[test]
fn each_fault_names_both_places() {
    for (rest, words) in [
        (
            "[patch.card.jub]\ncost = 2",
            ["mod/game.toml:4", "core/cards.toml:1", "did you mean `jab`"],
        ),
        (
            "[patch.card.guard]\nremove = true",
            ["core/cards.toml:12", "mod/game.toml:4", "removed here"],
        ),
        (
            "[patch.status.soaked]\nremove = true",
            ["core/cards.toml:6", "mod/game.toml:4", "names Soaked"],
        ),
        ("[card.jab]", ["mod/game.toml:4", "core/cards.toml:1", "[patch.card.jab]"]),
        ("[patch.card.jab]\ncots = 2", ["mod/game.toml:5", "cots", "cost"]),
        ("assets = ['../secrets']", ["mod/game.toml:4", "outside", "move"]),
    ] {
        assert_refused(&modded(rest), "mod", &words);
    }
    let project = modded("").with("core/game.toml", manifest("core", "'../mod'", ""));
    assert_refused(&project, "mod", &["mod → core → mod", "core/game.toml:3", "mod/game.toml:3"]);
    project.write("core/game.toml", manifest("core", "'../gone'", ""));
    assert_refused(&project, "mod", &["gone/game.toml", "core/game.toml:3"]);
}

#[test]
fn two_bases_that_disagree_need_a_patch_that_decides() {
    let project = modded("[patch.card.jab]\ncost = 2")
        .with("other/game.toml", manifest("other", "'../core'", "[patch.card.jab]\ncost = 3"))
        .with("both/game.toml", manifest("both", "'../mod', '../other'", ""));
    assert_refused(&project, "both", &["card.jab.cost", "mod/game.toml:5", "other/game.toml:5"]);
    project.write("both/patch.toml", "[patch.card.jab]\ncost = 0");
    assert_eq!(entries(&project, "both")["card"]["jab"]["cost"], 0);
}

#[test]
fn checks_report_what_involves_the_package() {
    let project = modded("[card.wall]\nrules = 'Gain 5 Block.'")
        .with("core/twin.toml", "[card.poke]\nrules = 'Deal 6 damage.'");
    let twins =
        |game| crate::project::entries_under(&project.diagnostics(game), "description-test");
    assert_eq!([twins("core"), twins("mod")], [["card.jab card.poke"], ["card.guard card.wall"]]);
}

#[test]
fn own_takes_the_faces_that_change_for_any_reason() {
    let art = encoded(halves(), image::ImageFormat::Png);
    let project = modded("[card.hook]\nrules = 'Draw 2 cards.'\n[patch.knob.sting]\nvalue = 7")
        .with("core/art/guard.png", &art)
        .with("mod/art/douse.png", &art);
    project.succeed("render mod --own --preset web");
    assert_eq!(project.files("out/mod/images/web/card"), ["douse.png", "hook.png", "jab.png"]);
    assert!(project.succeed("print mod --own").contains("printed 3 cards"));
    assert!(!project.succeed("art mod").contains("guard"));
    assert!(refusal(&project, "print core --own", 2).contains("has no `base`"));
}

#[test]
fn the_index_and_a_depfile_see_through_bases() {
    let project = modded("");
    project.succeed("pack mod --depfile out/mod.d");
    assert!(project.text("out/mod.d").contains("core/cards.toml"));
    for arguments in [["init", "-q"], ["add", "."]] {
        assert_eq!(
            Outcome::of(Command::new("git").args(arguments).current_dir(project.path(""))).code,
            0
        );
    }
    project.write("core/cards.toml", "broken");
    project.succeed("validate mod --staged");
    assert!(refusal(&project, "validate mod", 1).contains("core/cards.toml:1"));
}

#[test]
fn diff_says_which_patches_a_new_base_breaks() {
    let project = modded(
        "[patch.card.douse]\ncost = 2\n[patch.card.guard]\nrules = 'Gain 9 Block.'\n[patch.card.jab]\ncost = 0",
    );
    project.succeed("pack core");
    project.edit("core/cards.toml", "[card.douse]", "[card.soak]\nformerly = 'douse'");
    project.edit("core/cards.toml", "5 Block", "6 Block");
    let said = refusal(&project, "diff out/core/core.cpak core --mod mod --check", 1);
    let lines = [
        "- BREAKING: card.douse (mod/game.toml:4): card.douse is now card.soak",
        "- card.guard.rules (mod/game.toml:7): it hides the base's change to \"Gain 6 Block.\"",
    ];
    assert_eq!(said.lines().collect::<Vec<_>>(), lines);
}

#[test]
fn the_shipped_expansion_prints_alone_in_each_language() {
    let (project, game) = (Project::empty(), repository("examples/blind-embers"));
    for language in ["en", "de", "pl"] {
        let said =
            Outcome::of(project.command(&format!("print --own --lang {language}")).arg(&game));
        assert!(said.stdout.starts_with("printed 4 cards"), "{said:?}");
    }
}

#[test]
fn a_change_in_a_base_redraws_its_cached_face_and_changes_an_example() {
    let project = modded(
        "[example.jab]\nyou.hand = ['jab']\nsteps = ['play jab']\nexpect.foes = [{ hp = 44 }]",
    );
    let face =
        |id| std::fs::read(project.path(&format!("out/mod/images/print/card/{id}.png"))).unwrap();
    project.succeed("render mod");
    project.succeed("test mod");
    let before = ["jab", "guard"].map(face);

    project.edit("core/cards.toml", "value = 6", "value = 7");
    project.succeed("render mod");
    assert!(face("jab") != before[0] && face("guard") == before[1]);
    assert_eq!(project.run("test mod").code, 1);
}
