//! The games in `content/`.

use serde_json::Value as Json;

use crate::project::{Project, entries_under};

pub const GAMES: [&str; 5] = ["blind", "darkdelve", "expedition", "no-turns", "shattered-dungeon"];

#[test]
fn every_game_is_clean_and_builds_all_its_faces() {
    for game in GAMES {
        let project = Project::copy_of(&format!("content/{game}"));
        assert!(project.succeed("build").starts_with(&format!("{game}: no errors or warnings")));
        let written = project.files(&format!("out/{game}"));
        let twin: Json =
            serde_json::from_str(&project.text(&format!("out/{game}/{game}.json"))).unwrap();
        let entries = twin["entries"]
            .as_object()
            .unwrap()
            .values()
            .flat_map(|of_kind| of_kind.as_object().unwrap().values());
        let images: Vec<&str> =
            entries.filter_map(|entry| entry["_meta"]["image"].as_str()).collect();
        assert!(!images.is_empty());
        for file in images.into_iter().chain(["print/all.pdf", &format!("{game}.cpak")]) {
            assert!(written.iter().any(|written| written == file), "{game} has no {file}");
        }
    }
}

#[test]
fn every_game_passes_its_examples_and_can_be_fought() {
    for game in GAMES {
        let project = Project::copy_of(&format!("content/{game}"));
        let toml: String = project
            .files("")
            .iter()
            .filter(|it| it.ends_with(".toml"))
            .map(|it| project.text(it))
            .collect();
        let ids = |kind: &str| -> std::collections::BTreeSet<_> {
            toml.lines()
                .filter_map(|line| line.strip_prefix(kind)?.split([']', '.']).next())
                .collect()
        };
        assert!(ids("[example.").len() >= 10 && ids("[matchup.").len() >= 3, "{game}");
        project.succeed("test");
        project.succeed("simulate --fights 2");
    }
}

#[test]
fn expedition_is_whole_and_has_no_free_text() {
    let packed = Project::copy_of("content/expedition").packed();
    let count = |kind| packed["entries"][kind].as_object().unwrap().len();
    assert_eq!(
        ["card", "relic", "enemy", "boss_trait", "event", "deck"].map(count),
        [63 + 4, 24, 11 + 3, 12, 12, 3]
    );
    assert!(!packed["entries"].to_string().contains(r#""op":"text""#));
}

#[test]
fn expeditions_waivers_cover_its_real_faults() {
    let found = Project::copy_of("content/expedition").diagnostics("--no-waivers --skip-layout");
    for (code, entries) in [
        ("description-test", "card.brace card.defend"),
        ("description-test", "card.specter_strike card.strike"),
        ("numbers-only", "card.lacerate card.slash card.vital_strike"),
        ("strictly-better", "card.enfeeble card.weaken"),
        ("uncapped-scaling", "card.dark_rite"),
        ("over-budget", "relic.aegis_bulwark"),
        ("rule.counter_tags", "boss_trait.dispel"),
    ] {
        let flagged = entries_under(&found, code);
        assert!(flagged.iter().any(|found| found == entries), "{code}: {flagged:?}");
    }
}

#[test]
fn no_action_card_of_shattered_dungeon_needs_a_waiver_to_be_distinct() {
    let project = Project::copy_of("content/shattered-dungeon");
    let found = project.diagnostics("--no-waivers --skip-layout");
    let packed = project.packed();
    let is_action = |key: &str| {
        key.strip_prefix("card.")
            .is_some_and(|id| packed["entries"]["card"][id]["category"] != "energy")
    };
    for code in ["description-test", "numbers-only", "vanilla"] {
        assert!(
            entries_under(&found, code).iter().all(|entries| !entries.split(' ').any(is_action)),
            "{code}"
        );
    }
}
