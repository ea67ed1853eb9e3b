//! What a new field says beside its type: whether it is printed, compared, or labelled.

use super::InferredField;
use crate::cell::fold;
use crate::columns::Places;
use crate::read::{Column, Table};
use crate::written::ID;
use crate::{heading, list, number};

/// The most characters of an amount that is no number, such as `1d6+2`.
const FIGURE_LENGTH: usize = 12;

/// What a column is for.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Front,
    /// The back of a two-sided card, which is not printed.
    Back,
    /// Its name or flavor, which is not compared either.
    BackName,
    /// What the rules say in words, as data.
    Engine,
    /// For the team, and neither printed nor compared.
    Team,
}

/// Cards with no rules and no amounts, such as words to mime, differ by their names alone. Their
/// other columns would make a whole category "the same", so none of those is a mechanic.
pub fn has_mechanics(table: &Table, places: &Places, fields: &[(InferredField, Purpose)]) -> bool {
    let is_played = |(field, purpose): &(InferredField, Purpose)| {
        let column = &table.columns[field.column];
        let is_amount = is_numeric(field) || column.filled().all(|cell| is_figure(&cell.text));
        let is_stat = is_amount && field.role.is_none() && !is_filing(column);
        *purpose != Purpose::Team
            && (is_stat || field.is(&["rules", "list"]) || heading::is_traits(&column.heading))
    };
    places.column("rules", table).is_some_and(|rules| rules.variety() > 0)
        || fields.iter().any(is_played)
}

pub fn add(field: &mut InferredField, column: &Column, purpose: Purpose, has_mechanics: bool) {
    let is_cost = field.role == Some("cost") && is_numeric(field);
    // The comparisons take a cost, a category and rules into account by themselves.
    let is_compared_anyway =
        is_cost || field.is(&["rules"]) || (field.role == Some("type") && field.is(&["choice"]));
    let is_mechanic = has_mechanics
        && matches!(purpose, Purpose::Front | Purpose::Back | Purpose::Engine)
        && !is_compared_anyway
        && field.role != Some("rarity")
        && !is_filing(column);
    let is_initials = column.heading.len() <= 3 && !column.heading.contains(char::is_lowercase);
    let is_respelt = fold(&column.heading).replace([' ', '.'], "") != field.name.replace('_', "");
    let options = [
        (is_cost && purpose == Purpose::Front, "better", "lower".into()),
        (is_mechanic, "mechanic", true.into()),
        (purpose != Purpose::Front, "show", false.into()),
        (is_initials || is_respelt, "label", column.heading.as_str().into()),
    ];
    let given = options.into_iter().filter(|(applies, ..)| *applies);
    field.declaration.extend(given.map(|(_, key, value)| (key.to_owned(), value)));
}

fn is_numeric(field: &InferredField) -> bool {
    field.is(&["int", "number", "range"])
}

/// Whether a column files a card, and does not change how it plays. A "Number" that several cards
/// share is a rank.
fn is_filing(column: &Column) -> bool {
    let numbers_rows = || column.variety() == column.filled().count();
    heading::is_bookkeeping(&column.heading)
        || ((heading::is_numbering(&column.heading) || is_unheaded_count(column)) && numbers_rows())
}

fn is_unheaded_count(column: &Column) -> bool {
    !column.is_headed && is_serial(column)
}

/// Whether a column is for the team: files, links, dates, progress, the rows' own numbers, or
/// jottings beside the cards.
pub fn is_for_team(column: &Column, table: &Table, places: &Places) -> bool {
    let tracked = column.filled().filter(|cell| heading::is_progress(&cell.text)).count();
    let numbers_rows = heading::is_numbering(&column.heading) && is_serial(column);
    ["art", ID, "notes"].iter().any(|key| heading::is_usual_for(key, &column.heading))
        || heading::is_for_team(&column.heading)
        || (numbers_rows && places.column("name", table).is_some())
        || (!column.is_headed && table.columns.iter().any(|other| other.is_headed))
        || column.filled().all(|cell| is_address(&cell.text) || is_recent_date(&cell.text))
        || 2 * tracked > column.filled().count()
}

/// Whether a column has tables under a heading such as "Effects", beside rules in words.
pub fn is_for_engine(column: &Column, table: &Table, places: &Places) -> bool {
    heading::is_usual_for("rules", &column.heading)
        && places.column("rules", table).is_some()
        && column.filled().all(|cell| cell.text.contains('{') && list::is_literal(&cell.text))
}

/// A link, or the name of a picture or a sound.
fn is_address(text: &str) -> bool {
    let endings = ["png", "jpg", "jpeg", "webp", "svg", "gif", "wav", "ogg", "mp3"];
    let is_file =
        |(_, ending): (&str, &str)| endings.iter().any(|e| ending.eq_ignore_ascii_case(e));
    text.contains("://") || text.rsplit_once('.').is_some_and(is_file)
}

/// "2/3", "*/4", "1d6+2", "$60" and "25%" are amounts, though they are no numbers.
fn is_figure(text: &str) -> bool {
    let is_part = |c: char| c.is_ascii_digit() || "/*+-%$€£dxX ".contains(c);
    text.len() <= FIGURE_LENGTH && text.chars().all(is_part) && !number::is_padded(text)
}

/// Whether a column of several rows only ever goes up, as it would if it counted them.
fn is_serial(column: &Column) -> bool {
    let numbers = column.cells.iter().map(|cell| cell.number?.value().ok());
    let mut steps = numbers.clone().zip(numbers.skip(1)).map(|(a, b)| Some(b? - a?));
    let by_one = steps.clone().filter(|step| *step == Some(1.0)).count();
    2 * by_one > column.cells.len().max(4) && steps.all(|step| step.is_some_and(|n| n > 0.0))
}

/// In any order of day, month and year. Older dates may be what a game is about.
fn is_recent_date(text: &str) -> bool {
    let parts = text.split(['-', '/', '.', ' ', ',']).filter(|part| !part.is_empty());
    let parts: Vec<&str> = parts.collect();
    let is_year = |part: &&str| part.parse().is_ok_and(|year: u16| (2010..2100).contains(&year));
    let is_day = |part: &&str| part.parse().is_ok_and(|day: u8| (1..=31).contains(&day));
    let is_timed = parts.len() == 4 && parts[3].contains(':');
    (parts.len() == 3 || is_timed) && parts.iter().any(is_year) && parts.iter().any(is_day)
}
