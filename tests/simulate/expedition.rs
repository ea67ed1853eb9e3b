//! Expedition's own content in play.

use std::fmt::Write;
use std::sync::LazyLock;

use cardc_pack::Pack;
use cardc_sim::Trials;

use super::{ScriptedFight, assert_logged, matchup, pack_of, play, simulated};
use crate::project::Project;

/// How each kind of entry gets into a matchup of its own.
const TRIED: [(&str, usize, &str); 6] = [
    (
        "card",
        63 + 4,
        "hero = 'faction.aegis'\nencounter = 'aegis_squad'\nrelics = ['energy_talisman']\ncards = { ID = 1 }",
    ),
    ("relic", 24, "hero = 'faction.specter'\nenemies = { bloodletter = 1 }\nrelics = ['ID']"),
    (
        "boss_trait",
        12,
        "hero = 'faction.eclipse'\nhp = 200\nenemies = { the_reaper = 1 }\ntraits = ['ID']",
    ),
    ("enemy", 14, "hero = 'faction.aegis'\nhp = 200\nenemies = { ID = 2 }\nscaling = 'act_3'"),
    (
        "ability",
        9,
        "hero = 'faction.specter'\nencounter = 'scout_patrol'\nabilities = ['ability.ID']",
    ),
    (
        "consumable",
        6,
        "hero = 'faction.eclipse'\nenemies = { toxicant = 1 }\nitems = ['consumable.ID']",
    ),
];

static PACK: LazyLock<Pack> = LazyLock::new(|| {
    let project = Project::copy_of("content/expedition");
    let (entries, mut matchups) = (project.packed()["entries"].take(), String::new());
    for (kind, _, fields) in TRIED {
        for id in entries[kind].as_object().unwrap().keys() {
            writeln!(matchups, "[matchup.{kind}_{id}]\n{}", fields.replace("ID", id)).unwrap();
        }
    }
    pack_of(&project.with("tried.toml", matchups))
});

fn fight(id: &str, script: impl FnOnce(&mut ScriptedFight)) {
    script(&mut ScriptedFight::new(&PACK, id));
}

#[test]
fn everything_can_be_played() {
    for (kind, count, _) in TRIED {
        assert_eq!(PACK.all(kind).count(), count, "{kind}");
        for entry in PACK.all(kind) {
            let matchup = matchup(&PACK, &format!("{kind}_{}", entry.id));
            assert_eq!(matchup.run(Trials { fights: 5, seed: 1 }).unwrap().fights, 5);
            if kind == "card" {
                assert!(
                    ScriptedFight::new(&PACK, &format!("card_{}", entry.id))
                        .play(&entry.key(), Some(1)),
                    "{}",
                    entry.id
                );
            }
        }
    }
}

#[test]
fn the_pairing_that_is_balanced_stays_in_its_band() {
    let summary = matchup(&PACK, "aegis_eclipse").run(Trials { fights: 2_000, seed: 1 }).unwrap();
    assert!(summary.bands[0].met, "{:?}", summary.win_rate);
}

/// Half of the opening hands can win, and only by five plays in the right order.
#[test]
fn the_player_finds_a_long_winning_line() {
    let summary = matchup(&PACK, "eclipse_assassin").run(Trials { fights: 500, seed: 1 }).unwrap();
    assert!(summary.win_rate.value > 40.0, "{:?}", summary.win_rate);
}

#[test]
fn a_lone_hero_has_no_ally() {
    fight("card_coordinated_strike", |fight| {
        let armor = fight.stacks(1, "armor");
        play(fight, &["card.coordinated_strike"]);
        assert_eq!(fight.stacks(1, "armor"), armor - 5);
    });
    let summary = matchup(&PACK, "card_protect_ally").run(Trials { fights: 1, seed: 1 }).unwrap();
    assert!(summary.notes.iter().any(|note| note.names.contains("card.protect_ally")));
}

#[test]
fn relics_change_passives_stats_and_caps() {
    fight("relic_miasma_pendant", |fight| {
        play(fight, &["card.toxin_dart"]);
        fight.end_turn();
        assert_eq!(fight.stacks(1, "poison"), 3);
    });
    // 11 HP lost are 3 Mana by the ring and none by Grit. Flow gives 1.
    fight("relic_bloodstone_ring", |fight| assert_eq!((fight.hp()[0], fight.mana(0)), (14, 3 + 1)));
    fight("relic_iron_gladius", |fight| {
        play(fight, &["card.specter_strike"]);
        assert_eq!(fight.hp()[1], 18 - 7);
    });
    fight("relic_shadow_cloak", |fight| {
        assert_eq!(fight.hp(), [29, 18], "it now outruns the Bloodletter");
        fight.end_turn();
        assert_logged(fight, "loses 2 HP (3, -1 Shadow Cloak = 2)");
    });
}

#[test]
fn traits_summon_shield_and_tax() {
    fight("boss_trait_swarm", |fight| {
        fight.end_turn();
        assert_eq!(fight.hp()[1..], [60, 1]);
        let hp = fight.hp()[0];
        assert!(fight.play("card.strike", Some(2)));
        assert_eq!(fight.hp(), [hp - 2, 60, 0]);
    });
    fight("boss_trait_shielder", |fight| {
        play(fight, &["card.strike", "card.strike"]);
        assert_eq!(
            ["barrier", "armor", "enraged"].map(|status| fight.stacks(1, status)),
            [0, 3, 2]
        );
    });
    fight("boss_trait_tempo_tax", |fight| {
        play(fight, &["card.strike", "card.strike"]);
        assert_eq!(fight.energy(0), 0);
    });
    fight("boss_trait_counterattack", |fight| {
        play(fight, &["card.strike", "card.strike"]);
        assert_eq!(fight.hp()[0], 200 - 6);
    });
}

#[test]
fn an_act_strengthens_enemies() {
    fight("enemy_bloodletter", |fight| {
        assert_eq!(fight.hp()[1..], [25, 25]);
        assert_logged(fight, "(5, +2 scaling = 7, -5 Armor = 2)");
        assert_logged(fight, "gains 4 Bleeding");
    });
}

#[test]
fn a_cap_or_a_percentage_in_the_content_changes_the_fights() {
    let project = Project::copy_of("content/expedition");
    let run = || simulated(&project, "--matchup specter_aegis --fights 300")["matchups"][0].take();
    let poison = |run: &serde_json::Value| {
        let rows = run["statuses"].as_array().unwrap();
        rows.iter().find(|row| row["status"] == "poison" && row["side"] == "enemy").unwrap().clone()
    };
    let usual = run();
    assert!(poison(&usual)["most"].as_i64() > Some(2));

    project.edit("statuses.toml", "25% less damage.\"", "90% less damage.\"");
    let weaker = run();
    assert!(weaker["hp_left"]["mean"].as_f64() > usual["hp_left"]["mean"].as_f64());

    project.edit("statuses.toml", "name = \"Poison\"\ncap = 12", "name = \"Poison\"\ncap = 2");
    project.write("checks.toml", "[checks]\nstatus-cap = 'allow'\n");
    let capped = run();
    assert_eq!(poison(&capped)["most"], 2);
    assert!(poison(&capped)["capped"].as_f64() > Some(90.0));
    assert!(capped["turns"]["mean"].as_f64() > weaker["turns"]["mean"].as_f64());
}
