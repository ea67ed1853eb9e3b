//! Ties a table's columns to a kind's fields: by flag, by heading, then by what they hold.

use std::collections::BTreeSet;

use cardc_content::declare::Kind;
use cardc_syntax::diagnostic::wording;

use super::cell::{fold, quoted, slug};
use super::guess::{self, IndexedColumn};
use super::read::{Column, Table};
use super::related::{self, Upgraded};
use super::written::{EXTENDS, ID, Place};
use super::{Notes, SheetError, heading, value};

/// In place of a heading: no column is this.
pub const NONE: &str = "none";

/// The columns that the designer has named.
#[derive(Debug, Default, Clone, PartialEq, clap::Args, serde::Serialize, serde::Deserialize)]
#[serde(default, rename_all = "kebab-case")]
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
struct Placement {
    places: Vec<Option<Place>>,
    taken: Vec<String>,
    /// The columns that hold the upgrade of a field, or of another column.
    upgrades: Vec<Option<Upgraded>>,
    is_back: Vec<bool>,
}

impl Placement {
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
        let places = vec![None; self.table.columns.len()];
        let is_back = related::backs(self.table).iter().map(Option::is_some).collect();
        let mut placement =
            Placement { places, taken: Vec::new(), upgrades: self.upgrades(), is_back };
        self.by_flag(picks, &mut placement)?;
        self.by_field(&mut placement);
        self.by_heading(&mut placement)?;
        // Into a game that has entries, a guess could overwrite them all.
        if self.is_fresh {
            self.by_content(&mut placement, notes)?;
        }
        self.place_upgrades(&mut placement);
        Ok(Places(placement.places))
    }

    fn upgrades(&self) -> Vec<Option<Upgraded>> {
        let has_base = |upgraded: &Upgraded| {
            let is_field = self.kind.fields.contains_key(&upgraded.heading);
            self.kind.upgrades && (upgraded.base.is_some() || is_field)
        };
        related::upgrades(self.table).into_iter().map(|found| found.filter(has_base)).collect()
    }

    /// Places each upgraded column whose plain value is a field. `infer` places the others.
    fn place_upgrades(&self, placement: &mut Placement) {
        for (at, upgraded) in placement.upgrades.iter().enumerate() {
            let Some(Upgraded { heading, base }) = upgraded else { continue };
            let of_base = base.and_then(|base| Some(&placement.places[base].as_ref()?.key));
            let is_field = |key: &&String| self.kind.fields.contains_key(*key);
            let key = Some(heading).filter(is_field).or(of_base.filter(is_field));
            let place = key.map(|key| Place { key: key.clone(), in_upgrade: true });
            if placement.places[at].is_none() && !placement.places.contains(&place) {
                placement.places[at] = place;
            }
        }
    }

    fn unplaced<'a>(&'a self, placement: &Placement) -> Vec<IndexedColumn<'a>> {
        self.table
            .columns
            .iter()
            .enumerate()
            .filter(|(at, _)| placement.places[*at].is_none())
            .collect()
    }

    /// The columns that have no place, and are not about an upgrade or a back.
    fn free<'a>(&'a self, placement: &Placement) -> Vec<IndexedColumn<'a>> {
        self.unplaced(placement)
            .into_iter()
            .filter(|(at, _)| placement.upgrades[*at].is_none() && !placement.is_back[*at])
            .collect()
    }

    fn by_heading(&self, placement: &mut Placement) -> Result<(), SheetError> {
        for (key, _) in heading::COMMON {
            let rank = |column: &Column| heading::rank_for(key, &column.heading);
            let mut ranked = self.free(placement);
            ranked.retain(|(_, column)| rank(column).is_some() && self.suits(key, column));
            ranked.sort_by_cached_key(|(_, column)| rank(column));
            let at = match key == "rules" && self.is_fresh && placement.is_open(key) {
                true => guess::rules_by_heading(&ranked, &self.free(placement))?,
                false => ranked.first().map(|(at, _)| *at),
            };
            placement.give(at, key);
        }
        Ok(())
    }

    fn by_flag(&self, picks: &Picks, placement: &mut Placement) -> Result<(), SheetError> {
        let Picks { name, rules, copies, id, skip: _ } = picks;
        for (key, pick) in [("name", name), ("rules", rules), ("copies", copies), (ID, id)] {
            match pick.as_deref() {
                Some(NONE) => placement.taken.push(key.to_owned()),
                Some(heading) => {
                    let at = position(self.table, heading)?;
                    if let Some(other) = &placement.places[at] {
                        let message = format!("--{other} and --{key} name the same column");
                        return Err(SheetError::Request(message));
                    }
                    placement.give(Some(at), key);
                }
                None => {}
            }
        }
        Ok(())
    }

    /// The game's own fields come first, since one may have a built-in field's name for a label.
    fn by_field(&self, placement: &mut Placement) {
        let spellings: [fn(&str) -> String; 2] = [fold, heading::key];
        let mut offer = |key: &str, wanted: &str, spelling: fn(&str) -> String| {
            let wanted = spelling(wanted);
            let fits = |(_, column): &IndexedColumn| {
                // Only an export's empty `rules` shows that no other column holds them.
                let is_doubtful = self.is_fresh
                    && key == "rules"
                    && column.heading != key
                    && column.variety() == 0;
                !is_doubtful
                    && !wanted.is_empty()
                    && spelling(&column.heading) == wanted
                    && self.suits(key, column)
            };
            // A game may have a field of its own for "Upgraded Cost", but not for `upgrade.cost`.
            let is_upgrade = |(at, column): &IndexedColumn| {
                placement.upgrades[*at].is_some() && column.heading.starts_with("upgrade.")
            };
            let mut columns = self.unplaced(placement).into_iter().filter(|c| !is_upgrade(c));
            let at = columns.find(fits).map(|(at, _)| at);
            placement.give(at, key);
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
            "rules" => guess::can_be_rules(column),
            "art" => column.filled().any(|cell| (self.has_picture)(&cell.text)),
            _ => true,
        }
    }

    fn by_content(&self, placement: &mut Placement, notes: &mut Notes) -> Result<(), SheetError> {
        for key in ["rules", "name"] {
            let free = self.free(placement);
            let at = match key {
                _ if !placement.is_open(key) => None,
                "rules" => guess::rules_by_content(&free)?,
                _ => guess::names(&free),
            };
            if let Some(at) = at {
                let heading = quoted(&self.table.columns[at].heading);
                notes.push(format!("{heading} is taken for `{key}`; --{key} picks another column"));
            }
            placement.give(at, key);
        }
        Ok(())
    }
}
