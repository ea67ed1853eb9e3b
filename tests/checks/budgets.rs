//! Prices and budgets.

use crate::project::Project;

fn only_message(project: &Project) -> String {
    let found = project.diagnostics("--skip-layout");
    assert_eq!(found.len(), 1, "{found:?}");
    found[0]["message"].as_str().unwrap().to_owned()
}

#[test]
fn the_message_shows_the_sum() {
    let project = Project::skirmish();
    project.edit("cards.toml", "Deal 6 damage.", "Deal 6 damage. Apply Poison 2. Exhaust.");
    assert_eq!(
        only_message(&project),
        "Jab is worth 10, over its budget of 3 to 8.1 (6 expected): \
         6 (Deal 6 damage) + 6 (Apply Poison 2) - 2 (Exhaust)"
    );
}

#[test]
fn any_kind_takes_any_formula() {
    let game = r#"
        [kind.relic.fields]
        rarity = { type = "choice", of = ["common", "rare"], default = "common" }
        power = { type = "int", optional = true }
        [kind.relic.budget]
        value = "rules + 2 * (power or 0)"
        min = "{'common': 2, 'rare': 6}[rarity]"
        max = "{'common': 4, 'rare': 10}[rarity]"
        [kind.enemy.fields]
        hp = { type = "range" }
        [kind.enemy.budget]
        value = "hp.mean + (move | mean('rules', weight='weight'))"
        max = 20

        [relic]
        least = { power = 1 }
        most = { power = 2 }
        over = { power = 2, rules = "Deal 1 damage." }
        under = { power = 2, rarity = "rare" }
        [enemy]
        fair = { hp = "10-14", move.a = { weight = 3, rules = "Deal 4 damage." }, move.b.rules = "Deal 20 damage." }
        harsh = { hp = "10-14", move.a.rules = "Deal 9 damage." }
    "#;
    let project = Project::battler(game);
    assert_eq!(project.flagged("over-budget"), ["relic.over", "enemy.harsh"]);
    assert_eq!(project.flagged("under-budget"), ["relic.under"]);
    let said = project.succeed("validate --skip-layout");
    assert!(said.contains("where hp = 10-14; move = A 9"), "{said}");
}

#[test]
fn what_has_no_price_is_counted_and_not_judged() {
    let game = r#"
        [checks]
        free-text = "allow"
        [kind.card.fields]
        cost = { type = "int", also = ["X"] }
        [kind.card.budget]
        expect = "cost * 6"
        over = 0
        [phrase.peek]
        say = ["Peek"]
        [card]
        wordy = { cost = 1, rules = "Deal 99 damage. Whistle." }
        open = { cost = "X", rules = "Gain 99 Armor." }
        peek = { cost = 1, rules = "Draw 99 cards. Peek." }
        plain = { cost = 1, rules = "Heal 1 HP." }
    "#;
    let said = Project::battler(game).succeed("validate --deny-warnings");
    assert!(said.ends_with("4 entries checked, 0 waived, 3 unpriced\n"), "{said}");
}

#[test]
fn an_expression_with_no_finite_result_is_an_error_at_the_expression() {
    let project = Project::skirmish();
    let game = project.text("game.toml");
    for (expression, code) in [
        ("[3, 6][cost]", "schema"),
        ("[3, 6, 12, 18, 30][cost - 2]", "schema"),
        ("cots * 6", "unknown-ref"),
        ("knob.pace * 6", "unknown-ref"),
        ("type * 3", "schema"),
        ("cost > 1", "schema"),
        ("6 / (cost - cost)", "schema"),
        ("0.0 / 0.0", "schema"),
        ("sqrt(-cost)", "schema"),
        ("'nan' | float", "schema"),
        ("10.0 ** 400", "schema"),
        ("9007199254740991 ** 9", "schema"),
        ("6 *", "schema"),
    ] {
        project.write("game.toml", game.replace("[3, 6, 12, 18, 30][cost]", expression));
        let found = project.diagnostics("--skip-layout");
        let at_it =
            found.iter().filter(|found| found["file"] == "game.toml" && found["line"] == 16);
        assert_eq!(at_it.map(|found| &found["code"]).collect::<Vec<_>>(), [code], "{expression}");
    }
}
