//! A build that uses the cache gives what a cold one gives, whatever was edited.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
use std::process::Command;

use image::{ImageFormat, Rgb, RgbImage};

use crate::project::{Outcome, Project, repository};
use crate::swatch::{self, encoded};

type Edit = (&'static str, fn(&Project));

fn picture(red: u8) -> Vec<u8> {
    encoded(RgbImage::from_pixel(8, 8, Rgb([red, 90, 90])), ImageFormat::Png)
}

fn icon(radius: u8) -> String {
    format!(r#"<svg viewBox="0 0 20 20"><circle cx="10" cy="10" r="{radius}"/></svg>"#)
}

fn font(file: &str) -> Vec<u8> {
    fs::read(repository("templates/fonts").join(file)).unwrap()
}

fn game() -> Project {
    Project::copy_of("tests/fixtures/cached")
        .with("art/jab.png", picture(0))
        .with("pictures/full/ring.png", picture(10))
        .with("pictures/light/ring.png", picture(20))
        .with("templates/own/seal.png", picture(30))
        .with("icons/rune.svg", icon(4))
        .with("fonts/own.ttf", font("inter/Italic.ttf"))
}

pub fn outputs(project: &Project, folder: &str) -> BTreeMap<String, Vec<u8>> {
    let read = |file: String| (file.clone(), project.bytes(&format!("{folder}/{file}")));
    project.files(folder).into_iter().map(read).collect()
}

/// The names of the files that are not the same in both.
pub fn differences(a: &BTreeMap<String, Vec<u8>>, b: &BTreeMap<String, Vec<u8>>) -> Vec<String> {
    a.keys().chain(b.keys()).filter(|file| a.get(*file) != b.get(*file)).cloned().collect()
}

/// The program as a new file, which any user may run.
pub fn copy_of_cardc(project: &Project) -> PathBuf {
    let (cardc, copy) = (env!("CARGO_BIN_EXE_cardc"), project.path(".cardc.exe"));
    if cfg!(unix) {
        // Were this process to write it, another test's child could inherit the open file, and
        // the system would refuse to run it.
        assert!(Command::new("cp").arg(cardc).arg(&copy).status().unwrap().success());
    } else {
        fs::copy(cardc, &copy).unwrap();
        let file = fs::File::options().write(true).open(&copy).unwrap();
        file.set_modified(std::time::SystemTime::now()).unwrap();
    }
    copy
}

/// Makes the edits one after another. Each must show in what `command` draws.
fn cached_equals_cold(command: &str, edits: &[Edit]) {
    let project = game();
    let run = |folder: &str| {
        project.succeed(&format!("{command} --out {folder}"));
        outputs(&project, folder)
    };
    let mut before = run("out/warm");
    for (at, (name, edit)) in edits.iter().enumerate() {
        edit(&project);
        let (warm, cold) = (run("out/warm"), run(&format!("out/cold-{at}")));
        assert_eq!(differences(&warm, &cold), [""; 0], "after editing {name}");
        let is_drawn = |file: &String| file.contains('/');
        assert!(differences(&before, &cold).iter().any(is_drawn), "{name} changes nothing");
        before = cold;
    }
}

#[test]
fn after_an_edit_to_entries_or_vocabulary() {
    cached_equals_cold(
        "build",
        &[
            ("a name", |it| it.edit("entries.toml", "\"Rest\"", "\"Nap\"")),
            ("emphasis", |it| it.edit("entries.toml", "Sleep.", "*Sleep.*")),
            ("a knob", |it| it.edit("entries.toml", "value = 3", "value = 4")),
            ("a template's knob", |it| it.edit("entries.toml", "value = 7", "value = 8")),
            ("a status", |it| it.edit("entries.toml", "\"poison\"", "\"burn\"")),
            ("a deck", |it| it.edit("entries.toml", "jab = 2", "jab = 3")),
            ("copies", |it| it.edit("entries.toml", "cost = 0", "cost = 0\ncopies = 2")),
            ("an id", |it| it.edit("entries.toml", "[deck.starter]", "[deck.first]")),
            ("a new entry", |it| it.write("more.toml", "[card.new]\ncost = 2\n")),
            ("a removed entry", |it| it.write("more.toml", "")),
        ],
    );
}

#[test]
fn after_an_edit_to_settings_templates_or_fonts() {
    cached_equals_cold(
        "build",
        &[
            ("a field", |it| it.edit("game.toml", "Mana", "Gold")),
            ("the look", |it| it.edit("game.toml", "#ffb020", "#20b0ff")),
            ("the size", |it| it.edit("game.toml", "\"mini-euro\"", "\"45 x 65 mm\"")),
            ("the version", |it| it.edit("game.toml", "1.0.0", "1.0.1")),
            ("a template", |it| it.edit("templates/own/front.svg", "400, 60", "410, 60")),
            ("an include", |it| it.edit("templates/own/ground.svg", "#dddddd", "#cccccc")),
            ("a font", |it| it.write("fonts/own.ttf", font("barlow-condensed/Medium.ttf"))),
        ],
    );
}

#[test]
fn after_an_edit_to_pictures() {
    cached_equals_cold(
        "build",
        &[
            ("art", |it| it.write("art/jab.png", picture(1))),
            ("new art", |it| it.write("art/rest.png", picture(2))),
            ("a later version", |it| it.write("art/rest_v02.png", picture(3))),
            ("removed art", |it| fs::remove_file(it.path("art/jab.png")).unwrap()),
            ("a computed picture", |it| it.write("pictures/full/ring.png", picture(4))),
            ("the light theme's", |it| it.write("pictures/light/ring.png", picture(5))),
            ("a template's image", |it| it.write("templates/own/seal.png", picture(6))),
            ("an icon", |it| it.write("icons/rune.svg", icon(9))),
            ("a shipped icon", |it| it.write("icons/poison.svg", icon(6))),
        ],
    );
}

#[test]
fn sheets_and_backs_after_an_edit() {
    cached_equals_cold(
        "render --preset web --sheets --backs",
        &[
            ("a name", |it| it.edit("entries.toml", "\"Rest\"", "\"Nap\"")),
            ("the version", |it| it.edit("game.toml", "1.0.0", "1.0.1")),
            ("a back", |it| {
                it.edit("game.toml", "look.size", "look.back.icon = \"eye\"\nlook.size")
            }),
            ("a new entry", |it| it.write("more.toml", "[card.new]\ncost = 2\n")),
        ],
    );
}

#[test]
fn after_a_change_of_options() {
    let project = game();
    let commands = [
        "print",
        "print --paper letter",
        "print --full-color",
        "print --backs long-edge --offset 1,0",
        "print --backs long-edge --offset 2,0",
        "print --only card.jab",
        "print --only card.rest",
        "render --preset web --sheets --only card.jab",
        "render --preset web --sheets --only card.rest",
        "render --preset web --proof",
    ];
    for (at, command) in commands.into_iter().enumerate() {
        project.succeed(&format!("{command} --out out/warm"));
        project.succeed(&format!("{command} --out out/cold-{at}"));
        let warm = outputs(&project, "out/warm");
        for (file, bytes) in outputs(&project, &format!("out/cold-{at}")) {
            assert!(warm[&file] == bytes, "{file} differs after `{command}`");
        }
    }
}

#[test]
fn only_what_changed_is_drawn_again() {
    let project = game();
    assert!(project.succeed("build").contains("drew 3 faces: "));
    let again = project.succeed("build");
    assert!(again.contains("kept 3 faces: ") && again.contains("kept 3 cards on "), "{again}");
    assert!(!again.contains("drew") && !again.contains("printed"), "{again}");

    project.write("art/jab.png", picture(1));
    assert!(project.succeed("render").starts_with("drew 1 face and kept 2: "));
    project.edit("entries.toml", "cost = 0", "cost = 2");
    assert!(project.succeed("render").starts_with("drew 1 face and kept 2: "));
}

#[test]
fn the_pack_follows_what_no_face_shows() {
    let project = game();
    project.succeed("build");
    project.edit("entries.toml", "stacking", "cap = 4321\nstacking");
    assert!(project.succeed("build").contains("kept 3 faces: "));
    assert!(project.text("out/cached/cached.json").contains("4321"));
}

#[test]
fn a_cached_build_finds_what_a_cold_one_finds() {
    let project = game();
    project.edit("game.toml", "low-resolution = \"allow\"", "");
    let first = project.succeed("render");
    let warnings = |said: &str| said.matches("warning[low-resolution]").count();
    assert_eq!([warnings(&first), warnings(&project.succeed("render"))], [3, 3]);

    let project =
        game().with("pictures/full/ring.png", encoded(swatch::halves(), ImageFormat::Png));
    project.write("pictures/light/ring.png", project.bytes("pictures/full/ring.png"));
    project.succeed("render");
    fs::remove_file(project.path("pictures/full/ring.png")).unwrap();
    assert!(swatch::refusal(&project, "render", 1).contains("missing-asset"));
}

#[test]
fn an_output_that_was_changed_or_removed_is_made_again() {
    let project = game();
    project.succeed("build");
    let right = outputs(&project, "out/cached");
    let image = "out/cached/images/print/card/jab.png";
    project.write(image, vec![0; project.bytes(image).len()]);
    fs::remove_file(project.path("out/cached/print/all.pdf")).unwrap();
    assert!(project.succeed("build").contains("drew 1 face and kept 2: "));
    assert_eq!(differences(&right, &outputs(&project, "out/cached")), [""; 0]);
}

#[test]
fn a_damaged_cache_is_rebuilt() {
    let damages: [fn(&mut Vec<u8>); 4] = [
        |bytes| bytes.clear(),
        |bytes| bytes.truncate(bytes.len() / 2),
        |bytes| *bytes.last_mut().unwrap() ^= 1,
        |bytes| bytes.fill(0xdd),
    ];
    let project = game();
    project.succeed("build");
    let right = outputs(&project, "out/cached");
    for damage in damages {
        for file in ["cache/faces", "cache/outputs", "written"] {
            let path = format!("out/cached/.cardc/{file}");
            let mut bytes = project.bytes(&path);
            damage(&mut bytes);
            project.write(&path, bytes);
        }
        assert!(project.succeed("build").contains("drew 3 faces: "));
        assert_eq!(differences(&right, &outputs(&project, "out/cached")), [""; 0]);
        assert!(project.succeed("build").contains("kept 3 faces: "));
    }
}

#[test]
fn another_build_of_cardc_trusts_nothing_in_the_cache() {
    let project = swatch::game(2);
    project.succeed("render");
    let other = copy_of_cardc(&project);
    let outcome = Outcome::of(Command::new(other).arg("render").current_dir(project.path("")));
    assert!(outcome.stdout.starts_with("drew 2 faces: "), "{outcome:?}");
}
