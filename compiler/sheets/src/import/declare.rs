//! Finds a place for every column. A kind that the game has not used yet is declared for them.

use cardc_content::declare::{Kind, Shape};
use cardc_syntax::diagnostic::wording;

use super::draft::GameDraft;
use super::formulas;
use crate::base::KnownRows;
use crate::cell::{is_id, quoted};
use crate::columns::{Matcher, Picks, Places};
use crate::read::Table;
use crate::written::{Place, WrittenGame};
use crate::{Notes, SheetError, blank, infer, manifest, rewrite};

pub struct Declarer<'a> {
    pub kind: &'a str,
    pub picks: &'a Picks,
    pub known: &'a KnownRows,
    pub has_picture: &'a dyn Fn(&str) -> bool,
}

impl Declarer<'_> {
    /// With each column's heading and what became of it, if the kind is declared.
    pub fn place_columns(
        &self,
        table: &mut Table,
        draft: &mut GameDraft,
        notes: &mut Notes,
    ) -> Result<(Places, Vec<(String, String)>), SheetError> {
        let (game, name) = (draft.game()?, self.kind);
        let is_fresh = !game.declares(name) && game.entries(name)?.is_empty();
        let kind = match game.kinds.get(name) {
            Some(kind) => kind.clone(),
            None => {
                let with_kind = draft.game_with_kind(&game, name).ok().filter(|_| is_id(name));
                with_kind
                    .and_then(|game| game.kinds.get(name).cloned())
                    .ok_or_else(|| no_kind(&game, name))?
            }
        };
        let matcher = Matcher { table, kind: &kind, is_fresh, has_picture: self.has_picture };
        let mut places = matcher.places(self.picks, notes)?;
        let entries = &game.entries(name)?;
        blank::drop_cards(table, &places, self.known, notes);
        let files = &*draft.files();
        let target = rewrite::Target { kind: &kind, entries, files, draws_icons: is_fresh };
        rewrite::cells(table, &places, &target, notes);
        formulas::refuse_failed(table, &places)?;
        table.check_cells(notes)?;

        let fields = infer::fields(table, &mut places, &kind, notes);
        if !is_fresh {
            let undeclared = fields.into_iter().map(|field| undeclared(field, table, &kind));
            return SheetError::unless_empty(undeclared.collect()).map(|()| (places, Vec::new()));
        }
        let has_art = places.column("art", table).is_some();
        draft.declare(&game, name, manifest::declaration(name, table, &places, &fields), has_art);
        let columns = outcomes(table, &places, kind_of(&*draft.game()?, name)?);
        Ok((places, columns))
    }
}

pub fn kind_of<'a>(game: &'a WrittenGame, name: &str) -> Result<&'a Kind, SheetError> {
    game.kinds.get(name).ok_or_else(|| no_kind(game, name))
}

fn no_kind(game: &WrittenGame, name: &str) -> SheetError {
    let kinds = game.kinds.keys().map(String::as_str);
    let help = wording::suggest(name, kinds, "use small letters for a new kind, or choose");
    SheetError::Request(format!("a kind cannot be called `{name}`; {help}"))
}

fn undeclared(mut field: infer::InferredField, table: &Table, kind: &Kind) -> String {
    let heading = &table.columns[field.column].heading;
    field.declaration.insert("optional".into(), true.into());
    let meant = wording::closest(heading, kind.fields.keys().map(String::as_str));
    let meant = meant.map(|name| format!(" (is it `{name}`?)")).unwrap_or_default();
    format!(
        "column {}: {} has no such field{meant}; leave it out with --skip {heading:?}, or add this \
         below [kind.{}.fields]:\n  {}",
        quoted(heading),
        kind.a(),
        kind.name,
        field.line().trim_end()
    )
}

/// What each column became, in words.
fn outcomes(table: &Table, places: &Places, kind: &Kind) -> Vec<(String, String)> {
    let outcome = |place: &Option<Place>| {
        let Some(place) = place else { return "empty, and left out".to_owned() };
        let field =
            kind.fields.get(&place.key).filter(|field| !field.built_in && !place.in_upgrade);
        let Some(field) = field else { return place.to_string() };
        let or_words = |noun: &str, also: &[String]| {
            wording::list(std::iter::once(noun).chain(also.iter().map(String::as_str)), "or")
        };
        let holds = match &field.shape {
            Shape::Int(limits) => or_words("a whole number", &limits.also),
            Shape::Number(limits) => or_words("a number", &limits.also),
            Shape::Range(limits) => or_words("a range", &limits.also),
            Shape::Bool => "yes or no".into(),
            Shape::Choice(words) => wording::list(words, "or"),
            Shape::List(_) => "a list".into(),
            Shape::Rules(_) => "more rules".into(),
            _ => "text".into(),
        };
        format!("{place}: {holds}{}", if field.show { "" } else { " (not printed)" })
    };
    let headings = table.columns.iter().map(|column| column.heading.clone());
    headings.zip(places.0.iter().map(outcome)).collect()
}
