//! The same cards in each format that `import` reads.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use crate::Outcome;
use crate::art::scatter;

type Card = [String; 5];
type Writer = fn(&Path, &[Card]) -> Outcome;

/// Each format's name, its file's, and how to write it.
pub const FORMATS: [(&str, &str, Writer); 6] = [
    ("CSV", "cards.csv", csv),
    ("XLSX", "cards.xlsx", xlsx),
    ("ODS", "cards.ods", ods),
    ("JSON", "cards.json", json),
    ("YAML", "cards.yaml", yaml),
    ("a folder", "cards", folder),
];
const HEADINGS: [&str; 5] = ["name", "cost", "type", "keywords", "text"];

/// Writes `count` cards below `root`, and returns where they are.
pub fn generate(root: &Path, name: &str, write: Writer, count: usize) -> Outcome<PathBuf> {
    let card = |n: usize| {
        let pick = |salt: usize, sides: usize| scatter(4 * n + salt) % sides;
        [
            format!("Blade {n}"),
            pick(0, 4).to_string(),
            ["Attack", "Skill", "Power"][pick(1, 3)].into(),
            ["Swift", "Swift; Heavy", "Heavy; Sharp"][pick(2, 3)].into(),
            format!("Deal {} damage. Gain {} Block.", 1 + pick(3, 30), 1 + n % 20),
        ]
    };
    let folder = root.join(format!("sheets-{count}"));
    fs::create_dir_all(&folder)?;
    write(&folder.join(name), &(0..count).map(card).collect::<Vec<_>>())?;
    Ok(folder.join(name))
}

fn with_headings(cards: &[Card]) -> impl Iterator<Item = Card> {
    std::iter::once(HEADINGS.map(String::from)).chain(cards.iter().cloned())
}

fn csv(path: &Path, cards: &[Card]) -> Outcome {
    Ok(fs::write(path, with_headings(cards).map(|row| row.join(",") + "\n").collect::<String>())?)
}

fn xlsx(path: &Path, cards: &[Card]) -> Outcome {
    let mut workbook = rust_xlsxwriter::Workbook::new();
    workbook.add_worksheet().write_row_matrix(0, 0, with_headings(cards))?;
    Ok(workbook.save(path)?)
}

fn ods(path: &Path, cards: &[Card]) -> Outcome {
    let cell = |text| format!("<table:table-cell><text:p>{text}</text:p></table:table-cell>");
    let row = |row: Card| format!("<table:table-row>{}</table:table-row>", row.map(cell).concat());
    let rows: String = with_headings(cards).map(row).collect();
    let mut zip = zip::ZipWriter::new(File::create(path)?);
    zip.start_file("content.xml", zip::write::SimpleFileOptions::default())?;
    write!(zip, r#"<table:table table:name="Cards">{rows}</table:table>"#)?;
    zip.finish()?;
    Ok(())
}

fn object(card: &Card) -> String {
    let pairs = HEADINGS.iter().zip(card).map(|(key, value)| format!("{key:?}: {value:?}"));
    format!("{{ {} }}", pairs.collect::<Vec<_>>().join(", "))
}

fn json(path: &Path, cards: &[Card]) -> Outcome {
    let objects: Vec<String> = cards.iter().map(object).collect();
    Ok(fs::write(path, format!("[\n{}\n]\n", objects.join(",\n")))?)
}

fn yaml(path: &Path, cards: &[Card]) -> Outcome {
    let entry = |(n, card): (usize, &Card)| {
        let lines = HEADINGS.iter().zip(card).map(|(key, value)| format!("  {key}: {value}\n"));
        format!("blade_{n}:\n{}", lines.collect::<String>())
    };
    Ok(fs::write(path, cards.iter().enumerate().map(entry).collect::<String>())?)
}

fn folder(path: &Path, cards: &[Card]) -> Outcome {
    fs::create_dir_all(path)?;
    for (n, card) in cards.iter().enumerate() {
        fs::write(path.join(format!("blade_{n}.json")), object(card))?;
    }
    Ok(())
}
