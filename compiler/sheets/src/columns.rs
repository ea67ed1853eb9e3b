//! Ties a table's columns to a kind's fields: by flag, by heading, then by what they hold.

use std::collections::BTreeSet;

use cardc_content::declare::Kind;
use cardc_syntax::diagnostic::wording;

use super::cell::{Cell, fold, quoted, slug};
use super::read::{Column, Table};
use super::written::{EXTENDS, ID, Place, UPGRADE};
use super::{Notes, SheetError, heading, value};

/// In place of a heading: no column is this.
const NONE: &str = "none";
/// The most characters that names have on average.
const NAME_LENGTH: usize = 40;
/// The fewest characters that rules have on average.
const RULES_LENGTH: usize = 12;

/// The columns that the designer has named.
#[derive(Debug, Default, clap::Args)]
#[command(next_help_heading = "Columns, by heading (`none` for no column)")]
pub struct Picks {
    /// The column of names [default: Name, Title or Card]
    #[arg(long, value_name = "COLUMN")]
    pub name: Option<String>,
    /// The column of rules text [default: Rules, Effect, Text or Description]
    #[arg(long, value_name = "COLUMN")]
    pub rules: Option<String>,
    /// The column that says how many to print [default: Copies, Qty or Count]
    #[arg(long, value_name = "COLUMN")]
    pub copies: Option<String>,
    /// The column of ids [default: ID; without one, rows are known by name]
    #[arg(long, value_name = "COLUMN")]
    pub id: Option<String>,
    /// A column to leave out; give it once for each
    #[arg(long, value_name = "COLUMN")]
    pub skip: Vec<String>,
}

/// For each of a table's columns, where its values go, if that is known.
pub struct Places(pub Vec<Option<Place>>);

impl Places {
    pub fn column<'a>(&self, key: &str, table: &'a Table) -> Option<&'a Column> {
        self.pairs(table).find(|(_, place)| place.is(key)).map(|(column, _)| column)
    }

    pub fn pairs<'a>(&self, table: &'a Table) -> impl Iterator<Item = (&'a Column, &Place)> {
        table.columns.iter().zip(&self.0).filter_map(|(c, place)| Some((c, place.as_ref()?)))
    }
}

/// The kind that `export` names in its first heading, as in `relic.id`.
pub fn stated_kind(table: &Table) -> Option<&str> {
    table.columns.first()?.heading.strip_suffix(".id")
}

/// `cost`, for the column `upgrade.cost`.
pub fn upgraded_key(column: &Column) -> Option<&str> {
    column.heading.strip_prefix(UPGRADE)?.strip_prefix('.')
}

pub fn skip(table: &mut Table, picks: &Picks) -> Result<(), SheetError> {
    for heading in &picks.skip {
        let at = position(table, heading)?;
        table.columns.remove(at);
    }
    Ok(())
}

fn position(table: &Table, wanted: &str) -> Result<usize, SheetError> {
    let headings = table.columns.iter().map(|column| column.heading.as_str());
    table.position(wanted).ok_or_else(|| {
        let help = wording::suggest(wanted, headings, "choose");
        SheetError::Request(format!("it has no column `{wanted}`; {help}"))
    })
}

pub struct Matcher<'a> {
    pub table: &'a Table,
    pub kind: &'a Kind,
    /// The kind has no fields or entries yet, so a column may become a field of its own.
    pub is_fresh: bool,
    pub has_picture: &'a dyn Fn(&str) -> bool,
}

/// The columns placed so far, and the keys that no other column may take.
struct Draft {
    places: Vec<Option<Place>>,
    taken: Vec<String>,
}

impl Draft {
    fn give(&mut self, at: Option<usize>, key: &str) {
        if let Some(at) = at.filter(|_| self.is_open(key)) {
            self.places[at] = Some(Place::of(key));
            self.taken.push(key.to_owned());
        }
    }

    fn is_open(&self, key: &str) -> bool {
        !self.taken.iter().any(|taken| taken == key)
    }
}

impl Matcher<'_> {
    pub fn places(&self, picks: &Picks, notes: &mut Notes) -> Result<Places, SheetError> {
        let mut draft = Draft { places: vec![None; self.table.columns.len()], taken: Vec::new() };
        self.by_flag(picks, &mut draft)?;
        self.by_field(&mut draft);
        for (key, usual) in heading::COMMON {
            let ranked = self.free(&draft).filter(|(_, column)| self.suits(key, column));
            let ranked = ranked.filter_map(|(at, c)| Some((heading::rank(&c.heading, usual)?, at)));
            draft.give(ranked.min().map(|(_, at)| at), key);
        }
        // Into a game that has entries, a guess could overwrite them all.
        if self.is_fresh {
            self.by_content(&mut draft, notes);
        }
        let mut places = Places(draft.places);
        self.upgrades(&mut places);
        Ok(places)
    }

    /// Places each `upgrade.KEY` column whose key is a field.
    fn upgrades(&self, places: &mut Places) {
        let is_field = |key: &str| self.kind.fields.contains_key(key);
        for (column, place) in self.table.columns.iter().zip(&mut places.0) {
            let key = upgraded_key(column);
            if let Some(key) = key.filter(|key| self.kind.upgrades && is_field(key)) {
                place.get_or_insert(Place { key: key.to_owned(), in_upgrade: true });
            }
        }
    }

    fn free<'a>(&'a self, draft: &'a Draft) -> impl Iterator<Item = (usize, &'a Column)> {
        let is_upgrade = |column: &Column| {
            let is_field = |key: &str| {
                let is_column = |other: &Column| heading::field_name(&other.heading) == key;
                self.kind.fields.contains_key(key) || self.table.columns.iter().any(is_column)
            };
            self.kind.upgrades && upgraded_key(column).is_some_and(is_field)
        };
        let columns = self.table.columns.iter().enumerate();
        columns.filter(move |(at, column)| draft.places[*at].is_none() && !is_upgrade(column))
    }

    fn by_flag(&self, picks: &Picks, draft: &mut Draft) -> Result<(), SheetError> {
        let Picks { name, rules, copies, id, skip: _ } = picks;
        for (key, pick) in [("name", name), ("rules", rules), ("copies", copies), (ID, id)] {
            match pick.as_deref() {
                Some(NONE) => draft.taken.push(key.to_owned()),
                Some(heading) => {
                    let at = position(self.table, heading)?;
                    if let Some(other) = &draft.places[at] {
                        let message = format!("--{other} and --{key} name the same column");
                        return Err(SheetError::Request(message));
                    }
                    draft.give(Some(at), key);
                }
                None => {}
            }
        }
        Ok(())
    }

    /// The game's own fields come first, since one may have a built-in field's name for a label.
    fn by_field(&self, draft: &mut Draft) {
        let spellings: [fn(&str) -> String; 2] = [fold, heading::key];
        let mut offer = |key: &str, wanted: &str, spelling: fn(&str) -> String| {
            let wanted = spelling(wanted);
            let fits = |(_, column): &(usize, &Column)| {
                !wanted.is_empty() && spelling(&column.heading) == wanted && self.suits(key, column)
            };
            let at = self.free(draft).find(fits).map(|(at, _)| at);
            draft.give(at, key);
        };
        for spelling in spellings {
            for built_in in [false, true] {
                let fields = self.kind.fields.iter().filter(|(_, f)| f.built_in == built_in);
                fields.clone().for_each(|(name, _)| offer(name, name, spelling));
                fields.for_each(|(name, field)| offer(name, &field.label, spelling));
            }
        }
        offer(ID, &format!("{}.{ID}", self.kind.name), fold);
        offer(EXTENDS, EXTENDS, fold);
    }

    /// Whether a column holds what a built-in key is for. Only a new kind can do without it.
    fn suits(&self, key: &str, column: &Column) -> bool {
        let most = |count: usize| 2 * count >= column.filled().count();
        match key {
            _ if !self.is_fresh => true,
            ID => {
                let mut ids: Vec<String> = column.filled().map(|cell| slug(&cell.text)).collect();
                ids.sort();
                ids.windows(2).all(|pair| pair[0] != pair[1])
            }
            EXTENDS => {
                let ids = self.table.usual(ID).into_iter().flat_map(Column::filled);
                let ids: BTreeSet<&str> = ids.map(|cell| cell.text.as_str()).collect();
                column.filled().all(|cell| ids.contains(cell.text.as_str()))
            }
            "name" => {
                column.filled().any(|cell| !cell.is_number()) || fold(&column.heading) == "name"
            }
            "copies" => most(column.filled().filter_map(value::copies).count()),
            // A column of numbers under "Effect" is an amount.
            "rules" => column.variety() == 0 || column.filled().any(|cell| !cell.is_number()),
            "art" => column.filled().any(|cell| (self.has_picture)(&cell.text)),
            _ => true,
        }
    }

    /// Rules are the longest texts, and names the first short texts that mostly differ.
    fn by_content(&self, draft: &mut Draft, notes: &mut Notes) {
        let length = |column: &Column| {
            // A character of a script without spaces says as much as its several bytes.
            column.filled().map(|cell| cell.text.len()).sum::<usize>() / self.table.rows.len()
        };
        let is_text = |column: &Column| {
            let words = column.filled().filter(|cell| !cell.is_number()).count();
            2 * words > self.table.rows.len() && !heading::is_usual(&column.heading)
        };
        let is_prose = |column: &Column| {
            let is_sentence =
                |cell: &&Cell| cell.text.ends_with(['.', '。']) || cell.text.split(' ').count() > 3;
            2 * column.filled().filter(is_sentence).count() >= column.filled().count()
        };
        let mut guess = |draft: &mut Draft, at: Option<usize>, key: &str| {
            if let Some(at) = at.filter(|_| draft.is_open(key)) {
                let heading = quoted(&self.table.columns[at].heading);
                notes.push(format!("{heading} is taken for `{key}`; --{key} picks another column"));
            }
            draft.give(at, key);
        };
        let texts = self.free(draft).filter(|(_, c)| is_text(c) && is_prose(c));
        let longest = texts.map(|(at, column)| (length(column), at)).max();
        guess(draft, longest.filter(|(n, _)| *n >= RULES_LENGTH).map(|(_, at)| at), "rules");

        let is_names = |column: &Column| {
            let is_short = column.filled().all(|cell| cell.text.chars().count() <= 2 * NAME_LENGTH);
            let has_words = column.filled().any(|cell| cell.text.contains(char::is_alphabetic));
            let is_varied = 2 * column.variety() > column.filled().count();
            is_text(column)
                && is_short
                && has_words
                && is_varied
                && !heading::is_answer(&column.heading)
        };
        let is_code = |column: &Column| {
            column.filled().all(|cell| cell.text.contains(|c: char| c.is_ascii_digit()))
        };
        let names = self.free(draft).filter(|(_, column)| is_names(column));
        let first = names.min_by_key(|(at, column)| (is_code(column), *at)).map(|(at, _)| at);
        guess(draft, first, "name");
    }
}
