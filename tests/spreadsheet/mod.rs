//! `import` and `export`.

mod columns;
mod dialects;
mod documents;
mod export;
mod formulas;
mod kinds;
mod layouts;
mod libreoffice;
mod limits;
mod merge;
mod new_game;
mod questions;
mod styles;
mod terms;
mod texts;
mod update;
mod wordy;
mod workbooks;

use std::io::{Cursor, Read};

use serde_json::Value as Json;

use crate::project::Project;

/// A sheet as a careful designer saves it.
const CLEAN: &str = "\
Name,Guild,Cost,Type,Rarity,Weight,Qty,Effect
Épée,North,1,Attack,Common,1.5,3,Deal 6 damage.
Parry,North,1,Skill,Common,0.25,2,Gain 5 Block.
Duck,North,0,Skill,Rare,0.25,1,Gain 5 Block.
Flurry,South,X,Attack,Uncommon,1,1,\"If the enemy has Poison, draw 2 cards.

Shout \"\"now\"\".\"
";

/// A folder in which `sheet` was imported as the game in `game/`, and what the import printed.
#[track_caller]
fn imported(sheet: impl AsRef<[u8]>, flags: &str) -> (Project, String) {
    let project = Project::empty().with("sheet", sheet);
    let said = project.succeed(&format!("import sheet --into game {flags}"));
    (project, said)
}

/// What an import into an empty folder complains of, having written nothing.
#[track_caller]
fn refused(sheet: impl AsRef<[u8]>, flags: &str) -> String {
    let project = Project::empty().with("sheet", sheet);
    let outcome = project.run(&format!("import sheet --into game {flags}"));
    assert!(matches!(outcome.code, 1 | 2), "{outcome:?}");
    assert!(!project.path("game").exists());
    outcome.stderr
}

fn zipped(name: &str, mut contents: impl Read) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
    std::io::copy(&mut contents, &mut zip).unwrap();
    zip.finish().unwrap().into_inner()
}

/// An ODS file of these rows, in which `[x]` is short for a cell of text.
fn open_document(rows: &str) -> Vec<u8> {
    let rows = rows.replace('[', "<table:table-cell><text:p>");
    let rows = rows.replace(']', "</text:p></table:table-cell>");
    let table = format!(r#"<table:table table:name="Cards">{rows}</table:table>"#);
    zipped("content.xml", format!("<office:spreadsheet>{table}</office:spreadsheet>").as_bytes())
}

/// A workbook of these sheets, each given as CSV with no quotes.
fn tabs(sheets: &[(&str, &str)]) -> Vec<u8> {
    let mut workbook = rust_xlsxwriter::Workbook::new();
    for (name, text) in sheets {
        let rows = text.lines().map(|line| line.split(','));
        workbook.add_worksheet().set_name(*name).unwrap().write_row_matrix(0, 0, rows).unwrap();
    }
    workbook.save_to_buffer().unwrap()
}

fn toml_of(project: &Project, file: &str) -> Json {
    toml::from_str(&project.text(file)).unwrap()
}

fn cards(project: &Project) -> Json {
    toml_of(project, "game/cards.toml")["card"].take()
}

fn ids(project: &Project) -> Vec<String> {
    cards(project).as_object().unwrap().keys().cloned().collect()
}

fn card_kind(project: &Project) -> Json {
    toml_of(project, "game/game.toml")["kind"]["card"].take()
}

/// Every file below a folder, with its bytes.
fn contents(project: &Project, folder: &str) -> Vec<(String, Vec<u8>)> {
    let with_bytes = |file: String| (file.clone(), project.bytes(&format!("{folder}/{file}")));
    project.files(folder).into_iter().map(with_bytes).collect()
}

#[track_caller]
fn assert_says(said: &str, words: &str) {
    assert!(said.contains(words), "{words:?} is not in:\n{said}");
}
