//! cardc replaces only the files that it wrote, and never takes them for a game's own.

use std::fs;

use crate::cache::{differences, outputs};
use crate::project::Project;
use crate::swatch;

/// Each command, with a file that it writes to the folder `site`.
const OUTPUTS: [(&str, &str); 12] = [
    ("pack", "skirmish.cpak"),
    ("pack", "skirmish.json"),
    ("report", "report.html"),
    ("bindings --lang rust", "bindings/skirmish.rs"),
    ("bindings --lang typescript", "bindings/skirmish.ts"),
    ("bindings --lang gdscript", "bindings/skirmish.gd"),
    ("print --only card.jab", "print/selection.pdf"),
    ("render --only card.jab --preset web", "images/web/card/jab.png"),
    ("render --only card.jab --preset web --format jpeg", "images/web/card/jab.jpg"),
    ("render --only card.jab --preset web --format webp", "images/web/card/jab.webp"),
    ("render --only card.jab --preset web --sheets", "sheets/selection-atlas-web.json"),
    ("render --only card.jab --preset web --tts", "tts/selection.json"),
];

#[track_caller]
fn assert_refused(project: &Project, command: &str, file: &str) {
    let before = project.bytes(file);
    let outcome = project.run(command);
    assert_eq!(outcome.code, 2, "{command}: {outcome:?}");
    let message = format!("{file} exists and is not a file that cardc wrote");
    assert!(outcome.stderr.contains(&message), "{command}: {outcome:?}");
    assert_eq!(project.bytes(file), before);
}

#[test]
fn somebody_elses_file_in_an_outputs_place_stops_the_command() {
    for (command, file) in OUTPUTS {
        let file = format!("site/{file}");
        let project = Project::skirmish().with(&file, "{\"game\": \"mine\"}\n");
        assert_refused(&project, &format!("{command} --out site"), &file);
        let mut left = project.files("site");
        left.retain(|name| !name.contains(".cardc"));
        assert_eq!(left.len(), 1, "{command} wrote {left:?}");
    }
}

#[test]
fn text_that_somebody_wrote_over_an_output_is_kept() {
    for (command, file) in [("pack", "skirmish.json"), ("report", "report.html")] {
        let (project, file) = (Project::skirmish(), format!("out/skirmish/{file}"));
        project.succeed(command);
        project.write(&file, "my notes\n");
        assert_refused(&project, command, &file);
    }
}

#[test]
fn outputs_that_were_committed_without_their_ledger_are_replaced() {
    for (command, file) in OUTPUTS {
        let (project, file) = (Project::skirmish(), format!("site/{file}"));
        project.succeed(&format!("{command} --out site"));
        let current = project.bytes(&file);
        fs::remove_dir_all(project.path("site/.cardc")).unwrap();
        project.edit("cards.toml", "often enough", "seldom");
        // As git may check text out on Windows.
        if let Ok(text) = String::from_utf8(current.clone()) {
            project.write(&file, text.replace('\n', "\r\n"));
        }
        let before = project.bytes(&file);
        project.succeed(&format!("{command} --out site"));
        assert_ne!(project.bytes(&file), before, "{file}");
    }
}

#[test]
fn a_depfile_replaces_only_a_depfile() {
    let project = Project::skirmish().with("Makefile", "all: \\\n  game.toml\n\n\tcardc pack\n");
    for command in ["pack", "bindings --lang rust"] {
        for file in ["cards.toml", "Makefile"] {
            assert_refused(&project, &format!("{command} --depfile {file}"), file);
        }
    }
    assert!(!project.path("out/skirmish/skirmish.cpak").exists());
    assert_eq!(project.run("pack --depfile out/skirmish/skirmish.json").code, 2);

    project.succeed("pack --depfile pack.d");
    project.write("more.toml", "");
    project.succeed("pack --depfile pack.d");
    assert!(project.text("pack.d").contains("more.toml"));
}

#[test]
fn somebody_elses_schema_is_kept() {
    let project = Project::skirmish().with("game.schema.json", "{\"type\": \"object\"}\n");
    assert_refused(&project, "schema .", "game.schema.json");
}

#[test]
fn images_rendered_among_the_art_are_not_taken_for_art() {
    for format in ["png", "jpeg", "webp"] {
        let project = Project::skirmish();
        let render = format!("render --only card.jab --preset web --backs --format {format} --out");
        let wanted = project.succeed("art");
        project.succeed(&format!("{render} art/export"));
        let first = outputs(&project, "art/export");
        project.succeed(&format!("{render} art/export"));
        assert_eq!(differences(&outputs(&project, "art/export"), &first), [""; 0], "{format}");
        assert_eq!(project.succeed("art"), wanted, "{format}");

        // A lossless WebP has nothing in it to know it by.
        fs::remove_dir_all(project.path("art/export/.cardc")).unwrap();
        assert_eq!(project.succeed("art") == wanted, format != "webp");
    }
}

#[test]
fn art_in_a_folder_that_is_named_like_an_output_is_still_art() {
    let project = Project::skirmish();
    assert!(project.succeed("art").contains("card.jab "));
    let picture = image::RgbImage::new(900, 700);
    fs::create_dir_all(project.path("art/images/print/card")).unwrap();
    picture.save(project.path("art/images/print/card/jab.png")).unwrap();
    assert!(!project.succeed("art").contains("card.jab "));
}

/// The PDF's folder refuses the rename, as a viewer that holds the file open does on Windows.
#[test]
#[cfg(unix)]
fn when_one_output_cannot_be_replaced_the_others_are_put_back() {
    let project = swatch::game(2);
    project.succeed("build");
    let old = outputs(&project, "out/swatch");
    project.edit("cards.toml", "card.c000", "card.renamed");

    let outcome = crate::mishaps::with_read_only(&project, "out/swatch/print", "build");
    assert_eq!(outcome.code, 2, "{outcome:?}");
    assert!(
        outcome.stderr.starts_with("error: cannot write out/swatch/print/all.pdf"),
        "{outcome:?}"
    );
    assert_eq!(differences(&outputs(&project, "out/swatch"), &old), [""; 0]);
}

#[test]
#[cfg(windows)]
fn a_pdf_that_a_reader_has_open_is_named_and_nothing_changes() {
    use std::os::windows::fs::OpenOptionsExt;
    const SHARE_READ: u32 = 1;
    let project = swatch::game(2);
    project.succeed("build");
    let old = outputs(&project, "out/swatch");
    project.edit("cards.toml", "card.c000", "card.renamed");

    let pdf = project.path("out/swatch/print/all.pdf");
    let _reader = fs::OpenOptions::new().read(true).share_mode(SHARE_READ).open(pdf).unwrap();
    let outcome = project.run("build");
    assert_eq!(outcome.code, 2, "{outcome:?}");
    assert!(outcome.stderr.contains("all.pdf: another program has it open"), "{outcome:?}");
    assert_eq!(differences(&outputs(&project, "out/swatch"), &old), [""; 0]);
}
