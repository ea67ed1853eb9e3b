//! The pack, its JSON twin and its schema.

mod programs;
mod round_trip;
mod version1;

use std::fs;
use std::time::SystemTime;

use cardc_pack::Pack;
use serde_json::{Value as Json, json};

use crate::packed_games::{self, AWKWARD, PackedGames, assert_same};
use crate::project::{Project, repository};

const SCHEMA: &str = "schema/pack.schema.json";

fn schema_json() -> Json {
    serde_json::from_slice(&fs::read(repository(SCHEMA)).unwrap()).unwrap()
}

fn schema() -> jsonschema::Validator {
    jsonschema::validator_for(&schema_json()).unwrap()
}

#[test]
fn the_pack_and_its_twin_hold_the_same_value() {
    let project = Project::skirmish();
    let twin = project.packed();
    let pack: Json = cardc_pack::decode(&project.bytes("out/packed/skirmish.cpak")).unwrap();
    assert_eq!(pack, twin);
    let effects = json!([{ "op": "damage", "amount": 6, "target": { "op": "foe" } }]);
    assert_eq!(twin["entries"]["card"]["jab"]["rules"]["effects"], effects);
}

#[test]
fn the_schema_is_not_stale() {
    let mut schema = schemars::schema_for!(Pack).to_value();
    // cardc-pack holds a program as plain values, so its nodes come from the compiler.
    let nodes = Json::from(cardc_export::pack::program_schemas()).to_string();
    let nodes: Json = nodes.replace("#/$defs/", "#/$defs/Program/$defs/").parse().unwrap();
    schema["$defs"]["Program"]["$defs"] = nodes;
    schema["$defs"]["Program"]["items"] = json!({ "$ref": "#/$defs/Program/$defs/Effect" });
    schema["$defs"]["Program"]["description"] =
        json!("What some rules mean: effects, done in order.");
    let schema = format!("{schema:#}\n");
    if std::env::var_os("CARDC_BLESS").is_some() {
        fs::create_dir_all(repository("schema")).unwrap();
        fs::write(repository(SCHEMA), &schema).unwrap();
    }
    let committed = fs::read_to_string(repository(SCHEMA)).unwrap().replace("\r\n", "\n");
    assert!(committed == schema, "{SCHEMA} is stale: run this test with CARDC_BLESS=1");
}

#[test]
fn the_crate_the_schema_and_dump_agree_with_every_twin() {
    let schema = schema();
    let PackedGames { project, games } = PackedGames::new();
    for mut game in games {
        let pack = Pack::from_bytes(&project.bytes(&game.pack)).unwrap();
        assert_same(&json!(pack), &game.twin, &game.stem);
        let dumped: Json = project.succeed(&format!("dump {}", game.pack)).parse().unwrap();
        assert_eq!(dumped, game.twin);
        schema.validate(&game.twin).unwrap();
        game.twin["game"]["version"] = json!(1);
        assert!(!schema.is_valid(&game.twin));
    }
}

#[test]
fn folder_threads_and_line_endings_change_no_byte() {
    for source in packed_games::sources() {
        let build = |line_ending: &str, threads: &str| {
            let project = Project::copy_of(source.to_str().unwrap());
            let is_text = |file: &String| file.ends_with(".toml") || file.ends_with(".svg");
            for file in project.files("").into_iter().filter(is_text) {
                let text = project.text(&file).replace("\r\n", "\n");
                project.write(&file, text.replace('\n', line_ending));
            }
            // Bindings are made from the pack alone, so a small game is enough for them.
            let bindings = source.ends_with(AWKWARD).then_some("bindings --lang rust --out out");
            for command in bindings.into_iter().chain(["pack --out out"]) {
                packed_games::succeed(project.command(command).env("RAYON_NUM_THREADS", threads));
            }
            let files = project.files("out");
            files.iter().map(|file| project.bytes(&format!("out/{file}"))).collect::<Vec<_>>()
        };
        assert!(build("\n", "1") == build("\r\n", "7"), "{}", source.display());
    }
}

#[test]
fn moving_an_entry_to_another_file_changes_no_byte() {
    let project = Project::skirmish();
    let before = project.packed().to_string();
    let cards = project.text("cards.toml");
    let (first, rest) = cards.split_at(cards.find("[card.venom]").unwrap());
    project.write("cards.toml", rest);
    project.write("zzz/more.toml", first);
    assert_eq!(project.packed().to_string(), before);
}

#[test]
fn an_unchanged_output_is_not_rewritten() {
    for (command, file) in [
        ("pack", "skirmish.cpak"),
        ("pack", "skirmish.json"),
        ("build", "skirmish.cpak"),
        ("bindings --lang typescript", "bindings/skirmish.ts"),
    ] {
        let project = Project::skirmish();
        let path = project.path("out/skirmish").join(file);
        let is_rewritten = || {
            let file = fs::File::options().write(true).open(&path).unwrap();
            file.set_modified(SystemTime::UNIX_EPOCH).unwrap();
            project.succeed(command);
            path.metadata().unwrap().modified().unwrap() != SystemTime::UNIX_EPOCH
        };
        project.succeed(command);
        project.edit("cards.toml", "[card.jab]", "# A remark.\n[card.jab]\nnotes = \"Dull?\"");
        assert!(!is_rewritten(), "{command}");
        project.edit("world.toml", "[relic.buckler]", "[relic.cup]\n[relic.buckler]");
        assert!(is_rewritten(), "{command}");
    }
}

#[test]
fn the_rules_hash_follows_mechanics_alone() {
    let hash = |project: Project| project.packed()["game"]["rules_hash"].clone();
    let original = hash(Project::skirmish());
    for (file, old, new, is_mechanics) in [
        ("game.toml", "0.1.0", "0.2.0", false),
        ("cards.toml", "name = \"Jab\"", "name = \"Poke\"\ncopies = 3", false),
        ("cards.toml", "often enough", "last", false),
        ("cards.toml", "Deal 6 damage.", "Hit for **six**.", false),
        ("cards.toml", "[deck.starter]", "[matchup.mirror]\n[deck.starter]", false),
        ("vocabulary.toml", "amount * 3", "amount * 3.1", false),
        ("cards.toml", "Deal 6 damage.", "Deal 7 damage.", true),
        ("cards.toml", "jab = 4", "jab = 3", true),
        ("world.toml", "weight = 70", "weight = 71", true),
        ("vocabulary.toml", "cap = 12", "cap = 13", true),
        ("vocabulary.toml", "means = \"draw\"", "means = \"discard\"", true),
        ("game.toml", "risk = {", "risk = { status = \"armor\",", true),
    ] {
        let project = Project::skirmish();
        project.edit(file, old, new);
        assert_eq!(hash(project) != original, is_mechanics, "{new}");
    }
}

#[test]
fn an_engine_gets_text_in_runs_and_nothing_private() {
    let twin = Project::copy_of(AWKWARD).packed();
    assert!(!twin.to_string().contains("hush-hush") && !twin.to_string().contains("secret"));
    let card = &twin["entries"]["card"]["1st"];
    assert_eq!(card["name"], "The \"First\" Card");
    let flavor = json!([
        { "text": "Quiet", "italic": true },
        { "text": " now,\nand pay " },
        { "text": "{gold}", "icon": "gold" },
        { "text": "." },
    ]);
    assert_eq!(card["_meta"]["runs"]["flavor"], flavor);
    assert_eq!(card["func"]["burn"]["runs"][3], json!({ "text": "Doubled", "status": "2x" }));
    assert_eq!(
        twin["entries"]["self"]["type"]["type"][1],
        json!({ "id": "a", "name": "A", "_meta": {} })
    );
}

#[test]
fn a_phrase_carries_one_plain_wording() {
    for (say, wording) in [
        ("Deal {amount:number} damage {to {target}?}", "Deal {amount} damage to {target}"),
        ("{Rest|Sleep} {{,?} at {{hour:number}|dawn}?} {target=me}", "Rest, at {hour}"),
        ("Purge {status+} of {status.stacking}", "Purge {status} of {stacking}"),
    ] {
        let me = "[phrase.me]\nis = \"target\"\nsay = \"me\"";
        let twin = Project::new(&format!("{me}\n[phrase.it]\nsay = \"{say}\"")).packed();
        assert_eq!(twin["types"]["phrases"]["it"]["wording"], wording);
    }
}

#[test]
fn an_upgrade_is_found_by_its_bases_former_id() {
    let project = Project::copy_of(AWKWARD);
    project.succeed("pack --out out");
    let pack = Pack::from_bytes(&project.bytes("out/9-awkward.cpak")).unwrap();
    assert_eq!(pack.find("card.first").unwrap().id, "1st");
    assert_eq!(pack.find("card.first_plus").unwrap().id, "1st_plus");
}

#[test]
fn each_image_path_leads_to_the_image_that_build_draws() {
    let project = Project::skirmish().with("more.toml", "[relic.con]");
    project.succeed("build --out out");
    let pack = Pack::from_bytes(&project.bytes("out/skirmish.cpak")).unwrap();
    let named: Vec<_> = pack.entries().filter_map(|entry| entry.meta.image.clone()).collect();
    let drawn = project.files("out").into_iter().filter(|file| file.starts_with("images/"));
    assert_eq!(named, drawn.collect::<Vec<_>>());
}

#[test]
fn a_tree_too_deep_for_readers_is_refused_where_it_is_written() {
    let game = |depth: usize| {
        let rules = format!("Rest{}.", " again".repeat(depth));
        let phrases = "[phrase.rest]\nsay = \"Rest\"\n[phrase.again]\nsay = \"{effect} again\"";
        Project::new(&format!("{phrases}\n[card.nap]\nrules = \"{rules}\""))
    };
    assert_eq!(game(49).packed()["entries"]["card"]["nap"]["rules"]["effects"][0]["op"], "again");
    let found = game(50).diagnostics("--skip-layout");
    assert_eq!((&found[0]["code"], &found[0]["line"]), (&json!("limit"), &json!(8)));
}

#[test]
fn dump_says_what_is_wrong_with_a_pack() {
    let project = Project::skirmish();
    project.succeed("pack --out out");
    let pack = project.bytes("out/skirmish.cpak");
    for (bytes, complaint) in [
        (project.bytes("out/skirmish.json"), "not a cardc pack"),
        (pack[..500].to_vec(), "cut short"),
        ([&pack[..500], b"\0", &pack[501..]].concat(), "altered"),
        ([b"CPAK\x02", &pack[5..]].concat(), "use a newer cardc"),
    ] {
        project.write("bad.cpak", bytes);
        let outcome = project.run("dump bad.cpak");
        assert_eq!(outcome.code, 2);
        assert!(outcome.stderr.contains("bad.cpak") && outcome.stderr.contains(complaint));
    }
}
