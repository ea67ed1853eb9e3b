//! Loading: files, the schema, references, inheritance and knobs.

mod standard;

use serde_json::json;

use crate::project::Project;

#[test]
fn a_misspelt_key_gets_its_place_and_a_suggestion() {
    let project = Project::skirmish();
    project.edit("cards.toml", "cost = 1", "cots = 1");
    let found = project.diagnostics("");
    assert_eq!(found.len(), 1, "{found:?}");
    assert_eq!(
        json!([found[0]["file"], found[0]["line"], found[0]["column"], found[0]["entries"]]),
        json!(["cards.toml", 3, 1, ["card.jab"]])
    );
    assert_eq!(found[0]["help"], "did you mean `cost`?");
}

#[test]
fn slips_are_explained_in_a_designers_words() {
    let slips = [
        ("cards.toml", "cost = 1", "cost = \"1\""),
        ("cards.toml", "cost = 1", "cost = 9"),
        ("cards.toml", "cost = 1", "cost = 1.5"),
        ("cards.toml", "cost = 1", "cost = nan"),
        ("cards.toml", "cost = 1", "cost = 1\ncost = 2"),
        ("cards.toml", "cost = 1", "cost\u{a0}= 1"),
        ("cards.toml", "cost = 1\n", ""),
        ("cards.toml", "\"attack\"", "\"Attack\""),
        ("cards.toml", "\"Jab\"", "“Jab”"),
        ("cards.toml", "\"Jab\"", "\"Jab"),
        ("cards.toml", "[card.jab]", "[cards.jab]"),
        ("cards.toml", "[card.jab]", "[card.Jab]"),
        ("cards.toml", "[card.jab]", "[[card]]"),
        ("cards.toml", "[card.guard]", "[card.jab]"),
        ("cards.toml", "[card.guard]", "<<<<<<< HEAD\n[card.guard]"),
        ("cards.toml", "name = \"Jab\"", "extends = \"jab\""),
        ("cards.toml", "name = \"Jab\"", "extends = \"guard_plus\""),
        ("world.toml", "\"relic.buckler\"", "relic.buckler"),
        ("cards.toml", "jab = 4", "jab = -4"),
        ("world.toml", "[relic.buckler]", "[card.jab]\nextends = \"guard\"\n[relic.buckler]"),
        ("world.toml", "[\"cornered\"]", "[\"corner\"]"),
        ("world.toml", "\"relic.buckler\"", "\"relic.bucker\""),
        ("game.toml", "format = 1", "format = 2"),
        ("game.toml", "format = 1", "use = [\"batler\"]"),
        ("game.toml", "type = \"int\"", "type = \"integer\""),
        ("game.toml", "category = \"type\"", "category = \"typ\""),
        ("game.toml", "default = \"common\"", "default = \"epic\""),
        (
            "game.toml",
            "hp = { type = \"int\", min = 1 }",
            "hp.type = \"int\"\nloot = { type = \"list\", of = \"table\" }",
        ),
        ("game.toml", "over-budget =", "overbudget ="),
        ("vocabulary.toml", "means = \"draw\"", "means = \"drew\""),
        ("vocabulary.toml", "to {target}\", \"Hit", "to {targte}\", \"Hit"),
        ("vocabulary.toml", "{amount:number} card\"", "{amount:number card\""),
        ("vocabulary.toml", "amount * 3", "amonut * 3"),
    ];
    let mut said = String::new();
    for (file, old, new) in slips {
        let project = Project::skirmish();
        project.edit(file, old, new);
        let outcome = project.run("validate --skip-layout");
        assert_eq!(outcome.code, 1, "{new}");
        said += &format!("==== {old:?} as {new:?}\n{}\n", outcome.stdout);
    }
    insta::assert_snapshot!(said);
}

#[test]
fn heirs_upgrades_defaults_and_knobs_are_resolved() {
    let game = r#"
        [kind.card.fields]
        cost = { type = "int" }
        rarity = { type = "choice", of = ["common", "rare"], default = "common" }
        [knob.pace]
        value = 2
        [card.jab]
        cost = "{pace}"
        rules = "Deal {pace} damage."
        formerly = ["poke"]
        notes = "Private."
        upgrade = { cost = 0 }
        [card.hook]
        extends = "jab"
        rarity = "rare"
        rules = "Gain 3 Block."
    "#;
    let packed = Project::battler(game).packed();
    let cards = packed["entries"]["card"].as_object().unwrap();
    let row = |(id, card): (&String, &serde_json::Value)| {
        json!([id, card["name"], card["cost"], card["rarity"], card["rules"]["text"]])
    };
    assert_eq!(
        cards.iter().map(row).collect::<Vec<_>>(),
        [
            json!(["hook", "Hook", 2, "rare", "Gain 3 Block."]),
            json!(["jab", "Jab", 2, "common", "Deal 2 damage."]),
            json!(["jab_plus", "Jab+", 0, "common", "Deal 2 damage."]),
        ]
    );
    let was_poke: Vec<bool> =
        cards.values().map(|card| card.to_string().contains("\"poke\"")).collect();
    assert_eq!(was_poke, [false, true, false]);
    assert!(!packed.to_string().contains("Private"));
}

#[test]
fn a_games_own_kind_gets_what_the_built_in_ones_get() {
    let game = r#"
        [status.poison]
        cap = 5
        [kind.potion.fields]
        price = { type = "int", better = "lower" }
        [potion]
        venom = { price = 5, rules = "Apply 6 Poison." }
        toxin = { extends = "venom", price = 9 }
    "#;
    let project = Project::battler(game);
    assert_eq!(project.flagged("description-test"), ["potion.toxin potion.venom"]);
    assert_eq!(project.flagged("strictly-better"), ["potion.toxin potion.venom"]);
    assert_eq!(project.flagged("status-cap").len(), 2);
}

#[test]
fn the_way_a_file_was_saved_changes_nothing() {
    let project = Project::skirmish();
    project.edit("cards.toml", "\"First, and often enough.\"", "\"\"\"\nFirst,\nand café.\"\"\"");
    let (text, packed) = (project.text("cards.toml"), project.packed());
    let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let utf16 = |order: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(order).collect();
    for bytes in [marked.clone().into_bytes(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
        project.write("cards.toml", bytes);
        assert_eq!(project.packed(), packed);
    }

    project.write("cards.toml", text.chars().map(|c| c as u8).collect::<Vec<_>>());
    let found = project.diagnostics("");
    assert_eq!(
        json!([found[0]["message"], found[0]["line"]]),
        json!(["cards.toml is not UTF-8 text", 8])
    );
}

#[test]
fn only_the_games_own_files_are_read() {
    let project =
        Project::new("exclude = [\"drafts\", \"*.old.toml\"]").with("a/b/card.TOML", "[card.jab]");
    for file in [
        ".hidden.toml",
        ".git/x.toml",
        "out/x.toml",
        "target/x.toml",
        "templates/x.toml",
        "Cargo.toml",
        "a/drafts/x.toml",
        "a/x.old.toml",
    ] {
        project.write(file, "not toml");
    }
    assert!(project.succeed("validate").contains("1 entry checked"));
}

#[test]
fn a_game_is_found_from_any_of_its_files_and_folders() {
    let project = Project::skirmish().with("art/notes.txt", "");
    let said = project.succeed("validate");
    assert_eq!(project.succeed("validate cards.toml art ./world.toml"), said);
    let inside = project.command("validate").current_dir(project.path("art")).output().unwrap();
    assert_eq!(String::from_utf8_lossy(&inside.stdout), said);

    for outcome in [
        project.run("validate nowhere"),
        Project::empty().run("validate"),
        project.run("validate --fast"),
    ] {
        assert_eq!((outcome.code, outcome.stdout.as_str()), (2, ""));
        assert!(outcome.stderr.starts_with("error: "));
    }
}

#[test]
fn odd_folder_names_and_reserved_ids_build() {
    let cards = "[game]\nid = \"aux\"\n[card.con]\n[card.nul]\n[deck.all]\ncards = { con = 1 }";
    let project = Project::empty().with("mes jeux/été 2/game.toml", cards);
    let built =
        project.command("build --out").args(["à imprimer", "mes jeux/été 2"]).output().unwrap();
    assert!(built.status.success(), "{built:?}");
    assert_eq!(
        project.files("à imprimer"),
        [
            "aux-.cpak",
            "aux-.json",
            "images/print/card/con-.png",
            "images/print/card/nul-.png",
            "print/all-.pdf",
            "print/all.pdf"
        ]
    );
}

/// Ids name output files, so two that differ only in case would be one file on most disks.
#[test]
fn ids_of_entries_and_kinds_are_lower_case() {
    for content in
        ["[card.jab]\n[card.JAB]", "[kind.Card]\n[Card.jab]", "[card.\"é\"]", "[card.\"../jab\"]"]
    {
        assert_eq!(Project::battler(content).codes("")[0], "schema", "{content}");
    }
}
