//! Levels and waivers.

use crate::project::Project;

const TWINS: &str = r#"
[card.brace]
rules = "Gain 5 Block."
allow.description-test = { with = ["card.defend"], why = "Every faction needs a plain block." }

[card.defend]
rules = "Gain 5 Block."
"#;

#[test]
fn a_group_is_waived_until_a_newcomer_joins_it() {
    let project = Project::battler(TWINS);
    assert!(project.succeed("validate --deny-warnings").contains("1 waived"));
    assert_eq!(project.codes("--no-waivers"), ["description-test"]);

    project.write("new.toml", "[card.parry]\nrules = \"Block 5.\"");
    let found = project.diagnostics("");
    assert_eq!(project.flagged("description-test"), ["card.brace card.defend card.parry"]);
    assert!(found[0]["help"].as_str().unwrap().contains("name \"card.parry\" in the waiver"));
}

#[test]
fn a_reason_alone_does_not_waive_a_group() {
    let project = Project::battler(TWINS);
    project.edit("content.toml", "with = [\"card.defend\"], ", "");
    assert_eq!(project.codes(""), ["description-test"]);
}

#[test]
fn a_waiver_is_not_inherited() {
    let cards =
        "[card.a]\nrules = \"Whistle.\"\nallow.free-text = \"A joke.\"\n[card.b]\nextends = \"a\"";
    assert_eq!(Project::battler(cards).flagged("free-text"), ["card.b"]);
}

#[test]
fn a_waiver_needs_a_real_check_and_a_reason() {
    for allow in [
        "free-txet = \"A joke.\"",
        "free-text = \" \"",
        "schema = \"Please.\"",
        "\"rule.none\" = \"x\"",
    ] {
        let project = Project::battler(&format!("[card.a]\nallow.{allow}"));
        assert_eq!(project.run("validate").code, 1, "{allow}");
    }
}

#[test]
fn a_skipped_check_leaves_its_waivers_unjudged() {
    let project = Project::battler("[card.a]\nallow.text-overflow = \"It is long.\"");
    assert_eq!(project.codes(""), ["unused-waiver"]);
    assert_eq!(project.codes("--skip-layout"), [""; 0]);
}

#[test]
fn a_level_decides_the_exit_code() {
    for (level, plain, strict) in [("allow", 0, 0), ("warn", 0, 1), ("error", 1, 1)] {
        let game = format!("[checks]\nfree-text = \"{level}\"\n[card.a]\nrules = \"Whistle.\"");
        let project = Project::battler(&game);
        assert_eq!(project.run("validate").code, plain, "{level}");
        assert_eq!(project.run("validate --deny-warnings").code, strict, "{level}");
    }
    let project = Project::battler("[checks]\nschema = \"allow\"\n[card.a]\ncots = 1");
    assert_eq!(project.codes(""), ["schema", "schema"]);
}
