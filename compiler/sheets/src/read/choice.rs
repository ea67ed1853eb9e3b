//! Picks the sheets that hold the cards, and asks if that is in doubt.

use std::collections::{BTreeMap, BTreeSet};

use cardc_syntax::diagnostic::wording;

use super::sheet_name;
use super::table::Table;
use crate::cell::fold;
use crate::{Notes, SheetError, heading};

/// How many sheets a question lists.
const LISTED: usize = 30;

const MISNAMED: &str = "one has the headings of cards, and a name that suggests something else";
const UNLIKE: &str = "they have names, and no other heading in common";

/// A sheet that is not empty.
pub struct Candidate {
    pub name: String,
    /// Known even if the table cannot be read, so that a fault does not make another sheet win.
    pub headings: Vec<String>,
    /// Something stands below the headings.
    pub has_rows: bool,
    pub table: Result<Table, SheetError>,
    pub notes: Notes,
}

/// What another sheet is to the likeliest one.
enum Relation {
    MoreCards,
    NoCards,
    /// With the reason for the doubt.
    Unsure(&'static str),
}

/// The likeliest sheet, and those with more cards beside it.
pub fn sheets_of_cards(all: Vec<Candidate>) -> Result<Vec<Candidate>, SheetError> {
    if all.len() < 2 {
        return Ok(all);
    }
    let profiles = profiles(&all);
    let Some(best) = profiles.iter().rev().max_by_key(|p| p.merit()) else { return Ok(all) };
    let (mut read, mut unsure, mut doubt) = (vec![best], Vec::new(), None);
    let mut known: BTreeMap<&str, &Profile> = best.names.keys().map(|n| (&**n, best)).collect();
    for other in profiles.iter().filter(|other| other.at != best.at) {
        match other.relation(&read, &known) {
            Relation::NoCards => {}
            Relation::MoreCards => {
                known.extend(other.names.keys().map(|name| (name.as_str(), other)));
                read.push(other);
            }
            Relation::Unsure(reason) => {
                doubt.get_or_insert(reason);
                unsure.push(other);
            }
        }
    }
    if let Some(reason) = doubt {
        return Err(question(read.into_iter().chain(unsure).collect(), reason));
    }
    let read: BTreeSet<usize> = read.iter().map(|profile| profile.at).collect();
    Ok(all.into_iter().enumerate().filter(|(at, _)| read.contains(at)).map(|(_, c)| c).collect())
}

/// Whether any of the sheets would be worth reading beside those of other kinds.
pub fn has_cards(all: &[Candidate]) -> bool {
    profiles(all)
        .iter()
        .any(|p| p.sheet.has_rows && !p.is_aside && (p.has("name") || p.is_likely()))
}

fn question(mut options: Vec<&Profile>, reason: &str) -> SheetError {
    options.sort_by_key(|profile| profile.at);
    let option = |profile: &&Profile| {
        let Candidate { name, headings, table, .. } = profile.sheet;
        let rows = table.as_ref().map_or(String::new(), |table| {
            format!("{}: ", wording::count(table.rows.len(), "row"))
        });
        let more = if headings.len() > 4 { ", …" } else { "" };
        format!(
            "\n  --sheet {name:?}  ({rows}{}{more})",
            headings[..headings.len().min(4)].join(", ")
        )
    };
    let options: String = options.iter().take(LISTED).map(option).collect();
    SheetError::Request(format!(
        "it is not clear which sheet holds the cards: {reason}; choose one, or several:{options}"
    ))
}

/// What a sheet is judged by.
struct Profile<'a> {
    at: usize,
    sheet: &'a Candidate,
    /// With each usual heading as its field, so that "Text" is the same as "Effect".
    headings: BTreeSet<String>,
    /// Its names, or with none, what its first column holds, each with its first row.
    names: BTreeMap<String, usize>,
    /// Its name or its rows say that it does not hold the game's cards.
    is_aside: bool,
}

fn profiles(all: &[Candidate]) -> Vec<Profile<'_>> {
    let mut profiles: Vec<Profile> = all.iter().enumerate().map(Profile::new).collect();
    let is_log = |log: &Profile| profiles.iter().any(|cards| log.is_log_of(cards));
    let logs: Vec<bool> = profiles.iter().map(is_log).collect();
    profiles.iter_mut().zip(logs).for_each(|(profile, is_log)| profile.is_aside |= is_log);
    profiles
}

impl<'a> Profile<'a> {
    fn new((at, sheet): (usize, &'a Candidate)) -> Self {
        let field =
            |text: &String| heading::usual_field(text).map_or_else(|| fold(text), Into::into);
        let column = sheet.table.iter().filter_map(|t| t.usual("name").or(t.columns.first()));
        let cells = column.flat_map(|column| column.cells.iter().enumerate().rev());
        let names = cells.filter(|(_, cell)| !cell.is_empty()).map(|(row, c)| (fold(&c.text), row));
        Self {
            at,
            sheet,
            headings: sheet.headings.iter().map(field).collect(),
            names: names.collect(),
            is_aside: sheet_name::is_discarded(&sheet.name)
                || sheet_name::is_about_cards(&sheet.name),
        }
    }

    fn has(&self, field: &str) -> bool {
        self.headings.contains(field)
    }

    fn rows(&self) -> usize {
        self.sheet.table.as_ref().map_or(0, |table| table.rows.len())
    }

    /// Whether it has names, and one more of the usual columns.
    fn looks_like_cards(&self) -> bool {
        self.has("name") && self.headings.iter().filter(|h| heading::is_usual(h)).count() >= 2
    }

    fn is_likely(&self) -> bool {
        self.looks_like_cards() || sheet_name::is_cards(&self.sheet.name)
    }

    fn merit(&self) -> impl Ord + use<> {
        let columns = self.sheet.table.iter().flat_map(|table| &table.columns);
        (
            self.sheet.has_rows,
            self.has(&fold(heading::EXPORT_RECORD)),
            !self.is_aside,
            sheet_name::is_cards(&self.sheet.name),
            self.looks_like_cards(),
            self.has("name"),
            columns.map(|column| column.filled().count()).sum::<usize>(),
        )
    }

    /// Whether it has several rows for each of the names that `cards` lists once.
    fn is_log_of(&self, cards: &Self) -> bool {
        let known = || self.names.keys().filter(|name| cards.names.contains_key(*name)).count();
        2 * self.names.len() <= self.rows()
            && 2 * cards.names.len() > cards.rows()
            && cards.has("name")
            && !self.is_like(cards)
            && !sheet_name::is_cards(&self.sheet.name)
            && 2 * known() > self.names.len()
    }

    fn shared_headings(&self, other: &Self) -> usize {
        self.headings.intersection(&other.headings).count()
    }

    fn is_like(&self, other: &Self) -> bool {
        2 * self.shared_headings(other) > self.headings.len().max(other.headings.len())
    }

    /// `read` starts with the likeliest sheet, and `known` has the sheet of each name so far.
    fn relation(&self, read: &[&Self], known: &BTreeMap<&str, &Self>) -> Relation {
        let best = read[0];
        let has_same_headings = self.headings == best.headings && self.headings.len() > 2;
        let may_be_cards = has_same_headings && !sheet_name::is_discarded(&self.sheet.name);
        if !self.sheet.has_rows || (self.is_aside && !best.is_aside && !may_be_cards) {
            return Relation::NoCards;
        }
        let is_version = |other: &&Self| {
            (self.is_like(other) || self.looks_like_cards())
                && sheet_name::are_versions(&self.sheet.name, &other.sheet.name)
        };
        let repeats = self.names.keys().filter(|name| known.contains_key(name.as_str())).count();
        if read.iter().any(is_version) {
            Relation::Unsure("they look like versions of one list")
        } else if repeats > 0 && 2 * repeats >= self.names.len() {
            self.relation_of_repeats(best, known)
        } else if self.is_aside {
            if self.looks_like_cards() { Relation::Unsure(MISNAMED) } else { Relation::NoCards }
        } else if self.is_like(best) || (self.looks_like_cards() && best.has("name")) {
            Relation::MoreCards
        } else if self.has("name") && (self.headings.len() > 2 || !best.is_likely()) {
            if self.shared_headings(best) > 1 {
                Relation::MoreCards
            } else {
                Relation::Unsure(UNLIKE)
            }
        } else if best.is_likely() || best.has("name") || self.rows() < 2 {
            Relation::NoCards
        } else if self.headings.len() > 1 || best.headings.len() == 1 || self.has("rules") {
            Relation::Unsure("none has the usual headings")
        } else {
            Relation::NoCards
        }
    }

    /// A sheet that mostly repeats names is a deck list, a selection, or another version.
    fn relation_of_repeats(&self, best: &Self, known: &BTreeMap<&str, &Self>) -> Relation {
        let is_deck_list = self.has("copies") && !self.has("rules") && !self.is_like(best);
        let could_be_cards = self.is_like(best) || self.has("rules");
        if self.has("rules") && !best.has("rules") {
            Relation::Unsure("they have the same names under other headings")
        } else if is_deck_list || !could_be_cards || self.is_selection(known) {
            Relation::NoCards
        } else {
            Relation::Unsure("they have the same names with other values")
        }
    }

    /// Whether each of its rows stands in another sheet too, whatever its number of copies.
    fn is_selection(&self, known: &BTreeMap<&str, &Self>) -> bool {
        let Ok(ours) = &self.sheet.table else { return false };
        let mut shared_columns: BTreeMap<usize, Vec<(usize, usize)>> = BTreeMap::new();
        self.names.iter().all(|(name, &row)| {
            let Some(other) = known.get(name.as_str()) else { return false };
            let Ok(theirs) = &other.sheet.table else { return false };
            let pairs = shared_columns.entry(other.at).or_insert_with(|| {
                let columns = ours.columns.iter().enumerate();
                let compared =
                    columns.filter(|(_, c)| !heading::is_usual_for("copies", &c.heading));
                compared.filter_map(|(at, c)| Some((at, theirs.position(&c.heading)?))).collect()
            });
            pairs.iter().all(|&(our, their)| {
                let their_row = other.names[name];
                ours.columns[our].cells[row].text == theirs.columns[their].cells[their_row].text
            })
        })
    }
}
