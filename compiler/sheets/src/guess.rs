//! Finds the rules and the names by what the columns hold, and asks if the rules are in doubt.

use super::cell::{Cell, quoted};
use super::read::Column;
use super::{SheetError, heading, list};

/// The most characters that a name has.
const NAME_LENGTH: usize = 80;
/// The fewest bytes that rules have on average. A character of a script without spaces says as
/// much as its several bytes.
const RULES_LENGTH: usize = 12;
/// Words that rules have, and stories seldom do.
const GAME_WORDS: &str = "deal deals draw draws gain gains discard discards destroy damage card \
    cards turn player players opponent opponents target heal pay reveal shuffle deck roll dice \
    token tokens points whenever";

/// A column and its position.
pub type IndexedColumn<'a> = (usize, &'a Column);

/// Whether a column under a usual heading for rules can hold them. One of numbers under "Effect"
/// is an amount, and `swift; small` under "Abilities" is a list.
pub fn can_be_rules(column: &Column) -> bool {
    let cells: Vec<&Cell> = column.filled().collect();
    let is_keywords = heading::is_traits(&column.heading) && list::is_of_words(&cells, true);
    let is_data = cells.iter().all(|cell| cell.is_number() || list::is_literal(&cell.text));
    cells.is_empty() || !(is_keywords || is_data)
}

/// Among columns with usual headings for rules, likeliest heading first. One of the `free` columns
/// is a rival too, if "Description" tells a story and that column says what the card does.
pub fn rules_by_heading(
    ranked: &[IndexedColumn],
    free: &[IndexedColumn],
) -> Result<Option<usize>, SheetError> {
    let Some((&(at, first), others)) = ranked.split_first() else { return Ok(None) };
    let is_rival =
        |(_, other): &&IndexedColumn| match (reads_as_rules(first), reads_as_rules(other)) {
            (false, true) => true,
            (true, false) => false,
            _ => {
                heading::is_any_text(&first.heading)
                    && is_prose(other)
                    && !is_numbered(other, first)
            }
        };
    let mut rivals: Vec<IndexedColumn> = others.iter().filter(is_rival).copied().collect();
    if heading::is_any_text(&first.heading) && !reads_as_rules(first) {
        let is_rules = |column: &Column| could_be_rules(column) && is_mostly(column, has_game_word);
        rivals.extend(free.iter().filter(|(_, column)| is_rules(column)));
    }
    if rivals.is_empty() { Ok(Some(at)) } else { Err(question(&[&ranked[..1], &rivals].concat())) }
}

/// "Text 2" goes on from "Text".
fn is_numbered(column: &Column, first: &Column) -> bool {
    column.heading.starts_with(&first.heading)
}

/// The one column of sentences, or the one whose sentences read as rules.
pub fn rules_by_content(free: &[IndexedColumn]) -> Result<Option<usize>, SheetError> {
    let all: Vec<IndexedColumn> = free.iter().filter(|(_, c)| could_be_rules(c)).copied().collect();
    let only = |test: &dyn Fn(&Column) -> bool| {
        let mut passing = all.iter().filter(|(_, column)| test(column));
        passing.next().filter(|_| passing.next().is_none()).map(|(at, _)| *at)
    };
    let found = only(&|_| true)
        .or_else(|| only(&|column| heading::is_prompt(&column.heading)))
        .or_else(|| only(&reads_as_rules));
    if found.is_some() || all.is_empty() { Ok(found) } else { Err(question(&all)) }
}

/// For a column whose heading is not a usual one.
fn could_be_rules(column: &Column) -> bool {
    let length: usize = column.filled().map(|cell| cell.text.len()).sum();
    let is_aside = heading::is_answer(&column.heading) || heading::is_for_team(&column.heading);
    is_text(column)
        && is_prose(column)
        && length / column.cells.len() >= RULES_LENGTH
        && !is_aside
        && !column.filled().all(|cell| list::is_literal(&cell.text))
}

/// The first column of short texts that mostly differ, and of codes only if there is no other.
pub fn names(free: &[IndexedColumn]) -> Option<usize> {
    let is_names = |column: &Column| {
        let is_short = column.filled().all(|cell| cell.text.chars().count() <= NAME_LENGTH);
        let has_words = column.filled().any(|cell| cell.text.contains(char::is_alphabetic));
        let is_varied = 2 * column.variety() > column.filled().count();
        is_text(column)
            && is_short
            && has_words
            && is_varied
            && 2 * column.filled().filter(|cell| cell.is_sentence()).count()
                <= column.filled().count()
            && !heading::is_answer(&column.heading)
            && !column.filled().any(|cell| list::is_literal(&cell.text))
    };
    let is_code = |column: &Column| {
        column.filled().all(|cell| cell.text.contains(|c: char| c.is_ascii_digit()))
    };
    let names = free.iter().filter(|(_, column)| is_names(column));
    names.min_by_key(|(at, column)| (is_code(column), *at)).map(|(at, _)| *at)
}

fn is_text(column: &Column) -> bool {
    let words = column.filled().filter(|cell| !cell.is_number()).count();
    2 * words > column.cells.len() && !heading::is_usual(&column.heading)
}

fn is_mostly(column: &Column, test: impl Fn(&str) -> bool) -> bool {
    let passing = column.filled().filter(|cell| test(&cell.text)).count();
    passing > 0 && 2 * passing >= column.filled().count()
}

fn is_prose(column: &Column) -> bool {
    is_mostly(column, |text| text.ends_with(['.', '。']) || text.split(' ').count() > 3)
}

/// Whether most texts have an amount, a symbol or one of the words of games.
fn reads_as_rules(column: &Column) -> bool {
    is_mostly(column, |text| {
        text.contains(|c: char| c.is_ascii_digit() || c == '{') || has_game_word(text)
    })
}

fn has_game_word(text: &str) -> bool {
    let is_game_word = |word: &str| GAME_WORDS.split(' ').any(|w| word.eq_ignore_ascii_case(w));
    text.split(|c: char| !c.is_alphabetic()).any(is_game_word)
}

fn question(candidates: &[IndexedColumn]) -> SheetError {
    let option = |(_, column): &IndexedColumn| {
        let example = column.filled().next().map_or("empty".into(), |cell| quoted(&cell.text));
        format!("\n  --rules {:?}  ({example})", column.heading)
    };
    let options: String = candidates.iter().map(option).collect();
    SheetError::Request(format!(
        "it is not clear which column holds the rules; choose one, and the others become \
         fields:{options}\n  --rules none"
    ))
}
