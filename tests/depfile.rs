//! `--depfile`.

use std::fs;
use std::process::Command;
use std::time::{Duration, SystemTime};

use crate::packed_games::succeed;
use crate::project::Project;

const ART: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 4 3"/>"#;

fn project() -> Project {
    Project::empty()
        .with("game/game.toml", "[game]\nid = \"demo\"")
        .with("game/my cards/#1 $.toml", "[card.jab]\nart = \"art/fist.svg\"")
        .with("game/art/fist.svg", ART)
        .with("game/README.md", "Not content.")
}

#[test]
fn it_lists_what_was_read_and_where_more_could_appear() {
    let project = project();
    // Bindings hold nothing of a picture.
    for (command, product, art) in [
        ("pack", "demo.cpak", "game/art/fist.svg "),
        ("bindings --lang rust", "bindings/demo.rs", ""),
    ] {
        project.succeed(&format!("{command} game --out game/built --depfile deps/demo.d"));
        let text = project.text("deps/demo.d");
        let rule = text.split("\n\n").next().unwrap().replace("\\\n  ", "");
        let inputs = format!(
            r"game game/art {art}game/game.toml game/my\ cards game/my\ cards/\#1\ $$.toml"
        );
        assert_eq!(rule, format!("game/built/{product}: {inputs}"));
    }
}

#[test]
#[ignore = "needs ninja"]
fn ninja_reruns_cardc_only_when_an_input_changed() {
    let cardc = env!("CARGO_BIN_EXE_cardc");
    let command = format!("command = '{cardc}' pack game --out out --depfile demo.d");
    let rule = format!("rule cardc\n  {command}\n  depfile = demo.d\n  restat = 1\n");
    let project = project().with("build.ninja", rule + "build out/demo.cpak: cardc\n");
    let reruns = || {
        // Times are coarse, so whatever came before is given time to be older.
        std::thread::sleep(Duration::from_millis(20));
        let printed = succeed(Command::new("ninja").current_dir(project.path("")));
        std::thread::sleep(Duration::from_millis(20));
        printed.contains("packed")
    };
    assert_reruns(&project, reruns);
}

#[test]
#[ignore = "needs make"]
fn make_reruns_cardc_only_when_an_input_changed() {
    let cardc = env!("CARGO_BIN_EXE_cardc");
    let recipe = format!("'{cardc}' pack game --out out --depfile demo.d && touch $@");
    let project =
        project().with("Makefile", format!("out/demo.cpak:\n\t{recipe}\n-include demo.d\n"));
    let reruns = || {
        let printed = succeed(Command::new("make").current_dir(project.path("")));
        // Times are coarse, so what is there is made older than whatever comes next.
        let folders = ["game", "game/art", "game/my cards"].map(String::from);
        for path in project.files("").into_iter().chain(folders) {
            let past = SystemTime::UNIX_EPOCH + Duration::from_secs(1_000_000);
            fs::File::open(project.path(&path)).unwrap().set_modified(past).unwrap();
        }
        printed.contains("packed")
    };
    assert_reruns(&project, reruns);
}

fn assert_reruns(project: &Project, reruns: impl Fn() -> bool) {
    assert!(reruns());
    project.write("game/README.md", "Still not content.");
    assert!(!reruns());
    project.write("game/art/fist.svg", ART.replace('4', "5"));
    assert!(reruns());
    project.write("game/my cards/new.toml", "[card.hook]");
    assert!(reruns());
    fs::remove_file(project.path("game/my cards/#1 $.toml")).unwrap();
    assert!(reruns());
    assert!(!reruns());
    // The pack comes out the same, and is not written.
    project.write("game/my cards/new.toml", "[card.hook] # A remark.");
    assert!(reruns());
    assert!(!reruns());
}
