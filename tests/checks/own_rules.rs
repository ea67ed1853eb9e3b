//! A game's own rules. The examples of `docs/designers/design-rules.md` each pass and fail here.

use std::fs;

use crate::project::{Project, repository};

const GAME: &str = r#"
    [checks]
    numbers-only = "allow"
    strictly-better = "allow"
    [kind.card.fields]
    cost = { type = "int" }
    type = { type = "choice", of = ["attack", "skill"] }
    rarity = { type = "choice", of = ["common", "rare"], default = "common" }
    [kind.enemy.fields]
    hp = { type = "int" }
    tier = { type = "choice", of = ["basic", "elite"] }
    [kind.trial]
    [kind.boss_trait.fields]
    overlaps = { type = "ref", of = "trial", optional = true }
    [kind.encounter.fields]
    trial = { type = "ref", of = "trial", optional = true }

    [card]
    jab = { cost = 1, type = "attack", rules = "Deal 6 damage." }
    guard = { cost = 2, type = "skill", rules = "Gain 5 Block." }
    gem = { cost = 2, type = "skill", rarity = "rare", rules = "Draw 2 cards." }
    [deck.starter]
    cards = { jab = 5, guard = 2, gem = 3 }
    [enemy]
    adder = { hp = 54, tier = "basic", move.bite.rules = "Apply 1 Poison." }
    ogre = { hp = 30, tier = "elite", traits = ["plated"], move.club.rules = "Deal 9 damage." }
    [boss_trait.plated]
    overlaps = "iron"
    [trial]
    iron = {}
    fog = {}
    [encounter.den]
    trial = "fog"
    enemies = { adder = 1, ogre = 2 }
"#;

fn documented() -> Project {
    let page = fs::read_to_string(repository("docs/designers/design-rules.md")).unwrap();
    let examples = page.split("```toml").skip(1).map(|rest| rest.split_once("```").unwrap().0);
    Project::battler(GAME).with("rules.toml", examples.collect::<String>())
}

#[test]
fn each_documented_rule_holds_and_can_fail() {
    let project = documented();
    assert_eq!(project.codes("--skip-layout"), [""; 0]);
    for (rule, old, new, message) in [
        ("copy_limits", "gem = 3", "gem = 4", "too many copies of Gem"),
        ("enough_attacks", "jab = 5", "jab = 2", "a deck needs at least 3 attacks"),
        ("one_poisoner", "adder = 1", "adder = 2", "at most one enemy of an encounter may poison"),
        (
            "mild_basics",
            "1 Poison",
            "1 Poison twice",
            "a basic enemy applies at most 1 Poison, not 2",
        ),
        ("cost_curve", "cost = 1", "cost = 3", "cards cost 2.33 on average"),
        ("turns_to_kill", "hp = 54", "hp = 55", "the starter deck needs 7 turns to kill Adder"),
        ("opening_hand", "guard = 2", "guard = 12", "only 80.63% of opening hands hold an attack"),
        ("no_overlap", "trial = \"fog\"", "trial = \"iron\"", "a trait in Den overlaps its trial"),
    ] {
        project.write("content.toml", GAME);
        project.edit("content.toml", old, new);
        let found = project.diagnostics("--skip-layout");
        let found = found.iter().find(|found| found["code"] == format!("rule.{rule}"));
        assert_eq!(found.map(|found| found["message"].as_str().unwrap()), Some(message));
    }
}

#[test]
fn draw_odds_are_exact() {
    let rule = r#"
        [rule.odds]
        all = "card"
        check = "false"
        message = "{{ [3, 4, 5] | each('100 * odds(15, 7, [item, 2], [15 - item, 3])') }}"
    "#;
    assert_eq!(Project::battler(rule).diagnostics("")[0]["message"], "44.62, 66.15 and 81.12");
}

#[test]
fn a_rule_sees_effect_trees_and_is_levelled_and_waived() {
    let game = r#"
        [checks]
        rule.small_draws = "warn"
        [rule.small_draws]
        each = "card"
        check = "effects | where(\"op == 'draw' and amount > 2\") | length == 0"
        message = "{{ name }} draws too many"
        [card]
        skim = { rules = "Draw 2 cards. Deal 9 damage." }
        cram = { rules = "If you have Armor, draw 3 cards." }
        study = { rules = "Draw 4 cards. Exhaust.", allow."rule.small_draws" = "It exhausts." }
    "#;
    let project = Project::battler(game);
    assert_eq!(project.flagged("rule.small_draws"), ["card.cram"]);
    assert!(
        project.succeed("validate").contains("0 errors, 1 warning; 3 entries checked, 1 waived")
    );
}

#[test]
fn a_check_that_is_not_true_or_false_is_an_error() {
    for (check, code) in [
        ("size", "schema"),
        ("sise < 3", "unknown-ref"),
        ("members | where('cots > 1') | length < 9", "unknown-ref"),
    ] {
        let rule = format!("[card.jab]\n[rule.r]\nall = \"card\"\ncheck = \"{check}\"");
        assert_eq!(Project::battler(&rule).codes(""), [code], "{check}");
    }
}

/// Cards `c00` to `c29`: costs 0 to 4 in turn, and only the first and the last share a `family`.
fn flagged_of_thirty(lets: &str, check: &str) -> Vec<u32> {
    let card = |n: u32| {
        format!(
            "[card.c{n:02}]\ncost = {}\nfamily = \"f{}\"\nrules = \"Deal {n} damage.\"\n",
            n % 5,
            n % 29
        )
    };
    let rule = format!(
        "[rule.it]\neach = \"card\"\n{lets}\ncheck = \"\"\"{check} \"\"\"\nmessage = \"no\"\n"
    );
    let fields =
        "[kind.card.fields]\ncost = { type = \"int\" }\nfamily = { type = \"text\" }\n".to_owned();
    let project =
        Project::battler(&(0..30).map(card).fold(fields + &rule, |all, card| all + &card));
    let found = project.diagnostics("--skip-layout");
    assert!(
        found.iter().all(|it| it["code"] != "schema" && it["code"] != "unknown-ref"),
        "{found:?}"
    );
    let flagged = crate::project::entries_under(&found, "rule.it");
    flagged.iter().map(|key| key["card.c".len()..].parse().unwrap()).collect()
}

#[test]
fn what_a_rule_makes_of_all_cards_depends_on_the_card_that_asks() {
    let costing = |costs: &[u32]| Vec::from_iter((0..30).filter(|n| costs.contains(&(n % 5))));
    let (cost, family) = ("let.mine = \"cost\"", "let.mine = \"family\"\nlet.me = \"id\"");
    let cases = [
        ("", "cost <= all('card') | mean('cost')", costing(&[3, 4])),
        ("", "cost < max(all('card') | each('cost'))", costing(&[4])),
        ("", "cost * 30 != all('card') | map(attribute='cost') | sum", costing(&[2])),
        ("let.cards = \"all('card')\"", "cost > cards | lowest('cost')", costing(&[0])),
        (cost, "all('card') | where('cost < mine') | length <= 12", costing(&[3, 4])),
        (cost, "all('card') | where('cost == mine') | total('cost') != 6", costing(&[1])),
        (cost, "all('card') | total('cost if cost > 3 else mine') != 72", costing(&[2])),
        (cost, "all('card') | where('mine == cost or cost == 0') | length == 12", costing(&[0])),
        (
            cost,
            "all('card') | highest(\"all('card') | where('cost > mine') | length\") > 0",
            costing(&[4]),
        ),
        (family, "all('card') | where('id != me and family == mine') | length == 0", vec![0, 29]),
        (
            family,
            "all('card') | selectattr('family', 'eq', mine) | list | length == 1",
            vec![0, 29],
        ),
        // The item's own `cost` hides the card's.
        ("", "all('card') | where('cost == cost') | length == 30", vec![]),
    ];
    for (lets, check, flagged) in cases {
        assert_eq!(flagged_of_thirty(lets, check), flagged, "{check}");
    }
}
