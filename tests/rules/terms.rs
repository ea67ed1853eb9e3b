//! The declarations of a game that uses `english`.

use crate::project::Project;

const CHURN: &str = "[phrase.churn]\nsay = \"Churn {amount:number}\"\n\
                     rules = \"Draw {amount} cards.\"\n";

#[track_caller]
fn assert_refused(project: &Project, message: &str) {
    let outcome = project.run("validate --skip-layout");
    assert_eq!(outcome.code, 1, "{outcome:?}");
    assert!([outcome.stdout, outcome.stderr].concat().contains(message), "no {message:?}");
}

#[test]
fn a_phrase_has_rules_only_with_english_and_without_means() {
    Project::english(CHURN).succeed("validate --skip-layout");
    assert_refused(&Project::battler(CHURN), "does not use `english`");
    assert_refused(&Project::english(&format!("{CHURN}means = \"draw\"")), "both `rules` and");
    let shipped = "[phrase.draw]\nrules = \"Gain 1 Block.\"";
    assert_refused(&Project::english(shipped), "already has a meaning");
}

#[test]
fn only_english_has_the_classes_cards_and_units() {
    let phrase = "[phrase.show]\nsay = \"Show {what:cards} to {whom:units}\"\n";
    Project::english(phrase).succeed("validate --skip-layout");
    assert_refused(&Project::battler(phrase), "there is no class `cards`");
}

#[test]
fn strength_goes_below_zero_only_with_english() {
    let game = |stacks: i32| {
        format!(
            "[card.slump]\nrules = \"Lose 2 Strength. Lose 1 Dexterity.\"\n\
             [example.slump]\nyou = {{ hand = [\"slump\"] }}\nsteps = [\"play slump\"]\n\
             expect.you.statuses = {{ strength = {}, dexterity = {stacks} }}\n",
            2 * stacks
        )
    };
    Project::english(&game(-1)).succeed("test");
    Project::battler(&game(0)).succeed("test");
}
