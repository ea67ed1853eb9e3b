//! Declares a field for a column, from what the column holds.

mod nested;
mod options;
mod slips;

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use cardc_content::declare::Kind;
use cardc_syntax::diagnostic::wording;
use indexmap::IndexMap;
use options::Purpose;
use serde_json::{Map, Value as Json, json};

use super::cell::{Cell, fold, quoted};
use super::columns::Places;
use super::read::{Column, Table};
use super::written::{EXTENDS, ID, Place, UPGRADE};
use super::{Notes, heading, html, list, number, related, value};

/// Keys of an entry that cannot be fields.
const RESERVED: [&str; 6] = [ID, EXTENDS, UPGRADE, "formerly", "allow", "look"];
/// How many words, of how many characters, may stand among numbers.
const ALSO: (usize, usize) = (8, 12);
/// How many words, of how many characters, a choice may have.
const CHOICES: (usize, usize) = (24, 32);
/// The most characters of a cost, type, rarity or faction.
const ROLE_LENGTH: usize = 64;
/// The usual rarities, lowest first.
const RARITIES: &str = "token basic starter normal n common c uncommon u rare r super_rare sr epic e \
    ultra_rare ur mythic mythic_rare m legendary l ultimate unique";

pub struct InferredField {
    pub name: String,
    /// What stands after `name =`.
    pub declaration: Map<String, Json>,
    /// `cost`, `type`, `rarity` or `faction`.
    pub role: Option<&'static str>,
    pub column: usize,
}

impl InferredField {
    pub fn line(&self) -> String {
        value::line(&self.name, &Json::Object(self.declaration.clone()))
    }

    pub fn choices(&self) -> Vec<&str> {
        let words = self.declaration.get("of").and_then(Json::as_array);
        words.into_iter().flatten().filter_map(Json::as_str).collect()
    }

    pub fn is(&self, types: &[&str]) -> bool {
        self.declaration.get("type").and_then(Json::as_str).is_some_and(|t| types.contains(&t))
    }
}

/// Gives each column that has no place, and is not empty, a new field.
pub fn fields(
    table: &Table,
    places: &mut Places,
    kind: &Kind,
    notes: &mut Notes,
) -> Vec<InferredField> {
    let is_loose = |at: &usize| places.0[*at].is_none() && table.columns[*at].variety() > 0;
    let mut loose: Vec<usize> = (0..table.columns.len()).filter(is_loose).collect();
    let upgraded = related::upgrades(table);
    let open = loose.clone();
    let upgrade_of = |at: usize| {
        let upgrades =
            |other: &usize| upgraded[*other].as_ref().is_some_and(|u| u.base == Some(at));
        open.iter().copied().find(upgrades).filter(|_| kind.upgrades)
    };
    let upgrades: Vec<usize> = loose.iter().filter_map(|&at| upgrade_of(at)).collect();
    loose.retain(|at| !upgrades.contains(at));

    let backs = related::backs(table);
    let roles = roles(table, &loose);
    let keys = kind.fields.keys().chain(kind.parts.keys()).map(String::as_str);
    let mut taken: BTreeSet<String> = keys.chain(RESERVED).map(String::from).collect();
    let is_inherited = places.column(EXTENDS, table).map(|column| &column.cells);
    let mut fields = Vec::new();
    for at in loose {
        let (column, role) = (&table.columns[at], roles.get(&at).copied());
        let name = free_name(&column.heading, &mut taken);
        let upgraded = upgrade_of(at).into_iter().flat_map(|at| table.columns[at].filled());
        let cells: Vec<&Cell> = column.filled().chain(upgraded).collect();
        let is_back = |field| backs[at].as_ref().is_some_and(|h| heading::is_usual_for(field, h));
        let purpose = match backs[at] {
            _ if is_back("name") || is_back("flavor") => Purpose::BackName,
            _ if options::is_for_team(column, table, places) => Purpose::Team,
            Some(_) => Purpose::Back,
            None if options::is_for_engine(column, table, places) => Purpose::Engine,
            None => Purpose::Front,
        };
        let is_rules = is_back("rules") || heading::is_more_rules(&column.heading);
        let mut declaration = shape(&column.heading, &cells, role, is_rules);
        notes.extend(slips::strays(&declaration, column, table));
        notes.extend(slips::misspelt(column, table));
        let is_missing = |(row, cell): (usize, &Cell)| {
            cell.is_empty() && is_inherited.is_none_or(|parents| parents[row].is_empty())
        };
        if column.cells.iter().enumerate().any(is_missing) {
            declaration.insert("optional".into(), true.into());
        }
        places.0[at] = Some(Place::of(&name));
        if let Some(at) = upgrade_of(at) {
            places.0[at] = Some(Place { key: name.clone(), in_upgrade: true });
        }
        fields.push((InferredField { name, declaration, role, column: at }, purpose));
    }
    notes.extend(note_on_backs(table, &fields));
    let has_mechanics = options::has_mechanics(table, places, &fields);
    let with_options = |(mut field, purpose): (InferredField, Purpose)| {
        let column = &table.columns[field.column];
        options::add(&mut field, column, purpose, has_mechanics);
        field
    };
    fields.into_iter().map(with_options).collect()
}

fn note_on_backs(table: &Table, fields: &[(InferredField, Purpose)]) -> Option<String> {
    let backs = fields.iter().filter(|(_, p)| matches!(p, Purpose::Back | Purpose::BackName));
    let headings = backs.map(|(field, _)| quoted(&table.columns[field.column].heading));
    let headings = Some(wording::list(headings, "and")).filter(|all| !all.is_empty())?;
    Some(format!(
        "{headings}: the back of a card, kept and not printed, since cardc has no two-sided cards"
    ))
}

/// The field that best tells apart the rows that share a name.
pub fn variants<'a>(
    table: &Table,
    names: &Column,
    fields: &'a [InferredField],
) -> Option<&'a InferredField> {
    let variety = |field: &InferredField| {
        let pairs = names.cells.iter().zip(&table.columns[field.column].cells);
        let pairs = pairs.filter(|(name, _)| !name.is_empty());
        pairs
            .map(|(name, cell)| (fold(&name.text), fold(&cell.text)))
            .collect::<BTreeSet<_>>()
            .len()
    };
    let is_sort = |field: &&InferredField| {
        let repeats = table.columns[field.column].variety() <= CHOICES.0;
        field.is(&["choice"]) || (field.is(&["int", "text"]) && repeats)
    };
    let ranked = fields.iter().rev().filter(is_sort).map(|field| (variety(field), field));
    let merit = |(variety, field): &(usize, &InferredField)| {
        (*variety, field.is(&["choice"]), field.role == Some("faction"), field.role != Some("cost"))
    };
    let (variety, field) = ranked.max_by_key(merit)?;
    // It has to explain most of the repeats, and not one of them by chance.
    let (named, distinct) = (names.filled().count(), names.variety());
    (2 * (variety - distinct) > named - distinct).then_some(field)
}

fn roles(table: &Table, loose: &[usize]) -> BTreeMap<usize, &'static str> {
    let mut roles = BTreeMap::new();
    for (role, usual) in heading::ROLES {
        let ranked = loose.iter().filter(|at| !roles.contains_key(*at)).filter_map(|&at| {
            let column = &table.columns[at];
            let is_short = column.filled().all(|cell| cell.text.chars().count() <= ROLE_LENGTH);
            Some((heading::rank(&column.heading, usual).filter(|_| is_short)?, at))
        });
        let holder = ranked.min();
        roles.extend(holder.map(|(_, at)| (at, role)));
    }
    roles
}

fn free_name(heading: &str, taken: &mut BTreeSet<String>) -> String {
    let base = Some(heading::field_name(heading)).filter(|name| !name.is_empty());
    let base = base.unwrap_or_else(|| "column".into());
    let numbered = (2..).map(|n| format!("{base}_{n}"));
    let mut options = [base.clone(), format!("{base}_text")].into_iter().chain(numbered);
    options.find(|name| taken.insert(name.clone())).unwrap_or_default()
}

fn shape(heading: &str, cells: &[&Cell], role: Option<&str>, is_rules: bool) -> Map<String, Json> {
    let is_bool = role.is_none() && cells.iter().all(|cell| value::truth(&cell.text).is_some());
    let is_traits = heading::is_traits(heading);
    let is_keywords =
        || role.is_none() && (is_traits || !is_rules) && list::is_of_words(cells, is_traits);
    let is_data = || cells.iter().all(|cell| list::is_literal(&cell.text));
    let shape = numeric(cells)
        .or_else(|| is_bool.then(|| json!({ "type": "bool" })))
        .or_else(|| role.is_none().then(|| nested::declaration(cells))?)
        .or_else(|| is_keywords().then(|| json!({ "type": "list", "of": "text" })))
        .or_else(|| (is_rules && !is_data()).then(|| json!({ "type": "rules" })))
        .or_else(|| choice(cells, role))
        .unwrap_or_else(|| json!({ "type": "text" }));
    if let Json::Object(shape) = shape { shape } else { Map::new() }
}

fn numeric(cells: &[&Cell]) -> Option<Json> {
    let is_range = |cell: &Cell| number::range(&cell.text).is_some();
    let (numbers, words): (Vec<&Cell>, Vec<&Cell>) =
        cells.iter().partition(|cell| cell.is_number() || is_range(cell));
    let also = spellings(&words);
    let is_short = |most: usize| also.iter().all(|word| word.chars().count() <= most);
    let is_mostly =
        numbers.len() > words.len() || (!numbers.is_empty() && also.len() <= 2 && is_short(1));
    let is_code = numbers.iter().any(|cell| number::is_padded(&cell.text));
    let has_symbols = also.iter().any(|word| word.contains('{'));
    if !is_mostly || is_code || has_symbols || also.len() > ALSO.0 || !is_short(ALSO.1) {
        return None;
    }
    let is_whole =
        |cell: &&Cell| cell.number.is_some_and(|n| n.value().is_ok_and(|n| n.fract() == 0.0));
    let r#type = match numbers.iter().any(|cell| is_range(cell)) {
        true => "range",
        false if numbers.iter().all(is_whole) => "int",
        false => "number",
    };
    Some(if also.is_empty() {
        json!({ "type": r#type })
    } else {
        json!({ "type": r#type, "also": also })
    })
}

fn choice(cells: &[&Cell], role: Option<&str>) -> Option<Json> {
    let spellings = spellings(cells);
    let is_word = |text: &&str| {
        let is_prose = text.ends_with(['.', '。', '!']) && text.len() > ALSO.1;
        text.chars().count() <= CHOICES.1
            && !text.contains(['\n', '{', '*'])
            && !is_prose
            && html::as_markup(text) == **text
    };
    let is_few = match role {
        Some("cost") => false,
        Some(_) => spellings.len() <= 2 * CHOICES.0,
        None => spellings.len() <= CHOICES.0 && 2 * spellings.len() <= cells.len(),
    };
    if !is_few || !spellings.iter().all(is_word) || cells.iter().all(|cell| cell.is_number()) {
        return None;
    }
    // "III" and "DPS" would not read as themselves in small letters.
    let is_initials = |text: &&str| {
        let is_roman = text.chars().all(|c| "IVX".contains(c));
        is_roman || (text.len() <= 3 && !text.contains(char::is_lowercase))
    };
    let keeps_case = spellings.iter().all(is_initials);
    let word = |text: &&str| match text.chars().all(|c| c.is_alphanumeric() || " _".contains(c)) {
        true if !keeps_case => fold(text).replace(' ', "_"),
        _ => (*text).to_owned(),
    };
    let mut words: Vec<String> = spellings.iter().map(word).collect();
    sort(&mut words, role);
    Some(json!({ "type": "choice", "of": words }))
}

/// Usual rarities go from low to high, and "Level 2" before "Level 10". Other words stay as met.
fn sort(words: &mut [String], role: Option<&str>) {
    let rarity = |word: &String| RARITIES.split(' ').position(|r| r.eq_ignore_ascii_case(word));
    let count = |word: &String| word.replace(|c: char| !c.is_ascii_digit(), "").parse::<u64>().ok();
    if role == Some("rarity") {
        let known: Vec<usize> =
            (0..words.len()).filter(|&at| rarity(&words[at]).is_some()).collect();
        let mut sorted: Vec<String> = known.iter().map(|&at| words[at].clone()).collect();
        sorted.sort_by_key(rarity);
        known.into_iter().zip(sorted).for_each(|(at, word)| words[at] = word);
    }
    if words.iter().all(|word| count(word).is_some()) {
        words.sort_by_key(count);
    }
}

/// Each different value, in the order met and in its commonest spelling.
fn spellings<'a>(cells: &[&'a Cell]) -> Vec<&'a str> {
    let mut counts: IndexMap<String, IndexMap<&str, usize>> = IndexMap::new();
    for cell in cells {
        *counts.entry(fold(&cell.text)).or_default().entry(&cell.text).or_default() += 1;
    }
    let commonest = |counts: IndexMap<&'a str, usize>| {
        counts.into_iter().min_by_key(|&(text, count)| (Reverse(count), text)).map(|(text, _)| text)
    };
    counts.into_values().filter_map(commonest).collect()
}
