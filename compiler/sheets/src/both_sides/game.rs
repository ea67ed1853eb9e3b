//! A game whose cards are written in every style, with comments everywhere.

use std::collections::BTreeMap;
use std::sync::Arc;

use cardc_syntax::source::Memory;
use serde_json::{Value as Json, json};

use super::Cards;
use super::random::Random;
use crate::edit::{self, TableUpdate};
use crate::{Dialect, ImportRequest, Input, MergePolicy, MergeSide, Picks, SheetError};

pub const COLUMNS: [&str; 6] = ["name", "cost", "flavor", "tags", "upgrade.cost", "upgrade.flavor"];
const MANIFEST: &str =
    "[game]\nid = \"demo\"\n[kind.card.fields]\ncost = { type = \"int\", optional = true }\n";
const FILE: &str = "cards.toml";
const CARDS: usize = 16;

pub struct TestGame {
    pub files: Memory,
    comments: Vec<Comment>,
}

struct Comment {
    text: String,
    is_above: bool,
    /// What the line that it is about holds.
    subject: String,
    card: usize,
}

struct CardWriter<'a> {
    random: &'a mut Random,
    text: String,
    comments: Vec<Comment>,
    card: usize,
}

fn value(column: &str, cell: &str) -> Json {
    match column {
        "cost" | "upgrade.cost" => cell.parse::<u64>().unwrap().into(),
        "tags" => cell.split(", ").collect(),
        _ => cell.into(),
    }
}

impl CardWriter<'_> {
    fn line(&mut self, line: &str, subject: &str) {
        let [above, beside] = [true, false].map(|is_above| {
            self.random.one_in(3).then(|| {
                let text = format!("# note {}.", self.random.fresh());
                let (subject, card) = (subject.to_owned(), self.card);
                self.comments.push(Comment { text: text.clone(), is_above, subject, card });
                text
            })
        });
        self.text.extend(above.map(|comment| comment + "\n"));
        self.text += &format!("{line} {}\n", beside.unwrap_or_default());
    }

    fn pair(&mut self, prefix: &str, column: &str, end: &str) {
        let (key, cell) = (column.trim_start_matches("upgrade."), self.random.cell(column, ""));
        let start = format!("{prefix}{key} =");
        if column == "tags" && !cell.is_empty() && self.random.one_in(2) {
            self.line(&format!("{start} ["), &start);
            cell.split(", ").for_each(|item| self.line(&format!("  \"{item}\","), item));
            self.text += &format!("]{end}\n");
        } else if !cell.is_empty() {
            self.line(&format!("{start} {}{end}", value(column, &cell)), &start);
        }
    }

    /// Under a header, or below `[card]` as dotted keys or an inline table.
    fn card(&mut self, has_header: bool) {
        let id = format!("k{}x", self.card);
        let is_inline = !has_header && self.random.one_in(2);
        let prefix = if has_header || is_inline { String::new() } else { format!("{id}.") };
        let end = if is_inline { "," } else { "" };
        if has_header {
            self.line(&format!("[card.{id}]"), &format!("[card.{id}"));
        } else if is_inline {
            self.line(&format!("{id} = {{"), &id);
        }
        let (own, upgraded) = COLUMNS.split_at(4);
        own.iter().for_each(|column| self.pair(&prefix, column, end));
        match self.random.below(4) {
            0 => upgraded.iter().for_each(|c| self.pair(&format!("{prefix}upgrade."), c, end)),
            1 => self.line(
                &format!("{prefix}upgrade = {{ cost = 1, flavor = \"x\" }}{end}"),
                "upgrade =",
            ),
            2 if has_header => {
                self.line(&format!("[card.{id}.upgrade]"), ".upgrade]");
                self.line("cost = 2", "cost =");
            }
            _ => {}
        }
        self.text += if is_inline { "}\n\n" } else { "\n" };
    }
}

/// The number in the first id that a text holds: `k12x`, or after renames, `k12xrr`.
pub fn card_number(text: &str) -> Option<usize> {
    text.split('k').skip(1).find_map(|rest| rest.split_once('x')?.0.parse().ok())
}

impl TestGame {
    pub fn random(random: &mut Random) -> Self {
        let mut writer =
            CardWriter { random, text: "[card]\n".into(), comments: Vec::new(), card: 0 };
        for card in 0..CARDS {
            writer.card = card;
            writer.card(card >= CARDS / 2);
        }
        let files = [("game.toml", MANIFEST), (FILE, &writer.text)].into_iter().collect();
        Self { files, comments: writer.comments }
    }

    pub fn text(&self) -> String {
        String::from_utf8(self.files.0[FILE].clone()).unwrap()
    }

    fn entries(&self) -> BTreeMap<String, Json> {
        let text = self.text();
        let mut root: Json = toml::from_str(&text).unwrap_or_else(|e| panic!("{e}\n{text}"));
        serde_json::from_value(root["card"].take()).unwrap()
    }

    /// A card that was imported without an id is known by its name, which is its number.
    pub fn cards(&self) -> Cards {
        let card = |(id, entry): (String, Json)| {
            let cells = COLUMNS.into_iter().filter_map(|column| {
                let value = entry.pointer(&format!("/{}", column.replace('.', "/")))?;
                Some((column, crate::value::to_cell(value)))
            });
            (card_number(&id).unwrap(), cells.collect())
        };
        let entries = self.entries();
        let count = entries.len();
        let cards: Cards = entries.into_iter().map(card).collect();
        assert_eq!(cards.len(), count, "a card is there twice:\n{}", self.text());
        cards
    }

    /// Changes values, some to what the sheet has, and deletes and renames cards.
    pub fn edit(&mut self, sheet: &Cards, random: &mut Random) {
        let cards = self.cards();
        for (at, (id, old)) in self.entries().into_iter().enumerate() {
            let (number, mut new) = (card_number(&id).unwrap(), old.clone());
            for column in COLUMNS.into_iter().filter(|_| random.one_in(7)).collect::<Vec<_>>() {
                let theirs = sheet.get(&number).and_then(|row| row.get(column));
                let cell = match theirs.filter(|_| random.one_in(3)) {
                    Some(theirs) => theirs.clone(),
                    None => random.cell(column, cards[&number].get(column).map_or("", |c| c)),
                };
                set(&mut new, column, &cell);
            }
            let is_renamed = random.one_in(8) && old.get("formerly").is_none();
            if is_renamed {
                new["formerly"] = json!(["FORMER"]);
            }
            let new = Some(new).filter(|_| at == 0 || !random.one_in(16));
            let mut text =
                edit::update_tables(&self.text(), "card", &[TableUpdate { name: &id, old, new }])
                    .unwrap();
            if is_renamed {
                text = text.replace(&id, &format!("{id}r")).replace("FORMER", &id);
            }
            self.files.0.insert(FILE.into(), text.into());
        }
    }

    pub fn import(&mut self, bytes: &[u8], prefer: Option<MergeSide>) -> Result<(), SheetError> {
        let import = crate::import(&ImportRequest {
            input: Input::File { name: "sheet", bytes },
            path: "sheet",
            files: Arc::new(self.files.clone()),
            new_game: None,
            kind: None,
            picks: &Picks::default(),
            dialect: &Dialect::default(),
            policy: MergePolicy { prefer, overwrite: false },
            has_picture: &|_| false,
            exists: &|_| true,
        })?;
        self.files.0.extend(import.created.into_iter().chain(import.replaced));
        Ok(())
    }

    /// Each comment is there once, by the line that it was about, in the card that it was in.
    pub fn assert_comments(&self) {
        let text = self.text();
        let lines: Vec<&str> = text.lines().collect();
        for Comment { text: comment, is_above, subject, card } in &self.comments {
            assert_eq!(text.matches(comment).count(), 1, "{comment}\n{text}");
            let at = lines.iter().position(|line| line.contains(comment)).unwrap();
            let at = at + usize::from(*is_above);
            let line = lines[at].replace("xr", "x");
            assert!(line.contains(subject), "{comment} is not by {subject}\n{text}");
            let owner = lines[..=at].iter().rev().find_map(|line| card_number(line));
            assert_eq!(owner, Some(*card), "{comment}\n{text}");
        }
    }
}

fn set(entry: &mut Json, column: &str, cell: &str) {
    let table = match column.strip_prefix("upgrade.") {
        Some(_) => entry.as_object_mut().unwrap().entry("upgrade").or_insert(json!({})),
        None => entry,
    };
    let (table, key) = (table.as_object_mut().unwrap(), column.trim_start_matches("upgrade."));
    match cell {
        "" => table.shift_remove(key),
        _ => table.insert(key.into(), value(column, cell)),
    };
}
