//! Works out, in memory, the files that an import gives a game. Any fault stops all of it.

mod declare;
mod draft;
mod formulas;
mod proposals;
mod request;
mod selection;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use cardc_model::Game;
use cardc_model::coverage::Coverage;
use cardc_syntax::diagnostic::{Code, Diagnostic, Sources};
use cardc_syntax::source::Files;
use draft::GameDraft;
pub use request::ImportRequest;
use selection::{KindTable, Selector};

use super::base::{Bases, SheetRecords};
use super::change::RowChange;
use super::choices::{CHOICES, ChoicesFile};
use super::columns;
use super::history::{HISTORY, ImportHistory};
use super::identify::{self, RowsAndEntries};
use super::merge::{MergeSide, Merger};
use super::read::Table;
use super::written::{EXTENDS, ID, UPGRADE, WrittenGame};
use super::{Layout, Notes, SheetError, fit, record, symbol};

pub struct Import {
    pub kinds: Vec<KindImport>,
    pub notes: Notes,
    /// The files to make, by path.
    pub created: BTreeMap<String, Vec<u8>>,
    /// The files to replace, by path.
    pub replaced: BTreeMap<String, Vec<u8>>,
    /// For a new game.
    pub layout: Option<Layout>,
    pub coverage: Coverage,
    /// The result's kinds and settings. It may lack entries.
    pub game: Arc<Game>,
}

/// What an import does to the entries of one kind.
pub struct KindImport {
    pub kind: String,
    /// The sheets that were read, if the file has named ones.
    pub sheets: Vec<String>,
    /// Each column's heading, and what became of it, if the kind was declared from them.
    pub columns: Vec<(String, String)>,
    /// One for each row.
    pub changes: Vec<RowChange>,
    /// The ids of the kind's entries that have no row.
    pub absent: Vec<String>,
}

pub fn import(request: &ImportRequest) -> Result<Import, SheetError> {
    let mut draft = GameDraft::new(&request.files, request.new_game.as_ref());
    let (choices, mut notes) = (ChoicesFile::read(&*request.files)?, Notes::new());
    let key = choices.key(request.path, request.exists);
    let mut chosen = choices.of_file(key);
    let tables = Selector { request, game: &*draft.game()?, choices: &choices, earlier: &chosen }
        .tables(&mut notes)?;

    let history = ImportHistory::read(&*request.files)?;
    let mut run = Importer {
        request,
        draft,
        history: history.clone(),
        conflicts: Vec::new(),
        written_rows: BTreeMap::new(),
    };
    let (mut kinds, is_several) = (Vec::new(), tables.len() > 1);
    for mut table in tables {
        // The rows of joined sheets name their sheet already.
        let prefix = match &table.table.sheets[..] {
            [sheet] if is_several => format!("sheet `{sheet}`, "),
            _ => String::new(),
        };
        let mut own_notes = Notes::new();
        let imported = run.import_kind(&mut table, &prefix, &mut own_notes);
        kinds.push(imported.map_err(|fault| fault.prefixed(&prefix))?);
        notes.extend(own_notes.into_iter().map(|note| format!("{prefix}{note}")));
        table.remember_in(&mut chosen);
    }
    let Importer { mut draft, history: new_history, conflicts, written_rows, .. } = run;
    if !conflicts.is_empty() {
        return Err(SheetError::Conflicts(conflicts));
    }

    draft.close();
    let (mut compiled, mut sources) = compile(&*draft.files(), &written_rows)?;
    if request.new_game.is_some() && proposals::add(request, &compiled, &mut draft, &mut notes) {
        (compiled, sources) = compile(&*draft.files(), &written_rows)?;
    }
    let coverage = Coverage::of(&compiled);
    let mut game = Arc::new(compiled);
    let layout =
        request.new_game.as_ref().map(|_| fit::layout(&mut game, &draft.files(), &mut sources));
    layout.iter().for_each(|layout| draft.set_size(layout.size));
    if new_history != history {
        draft.write(HISTORY, new_history.to_string());
    }
    match choices.with(key, &chosen) {
        Some(_) if choices.is_foreign => {
            notes.push(format!("the flags are not remembered, since {CHOICES} is not cardc's"));
        }
        Some(text) => draft.write(CHOICES, text),
        None => {}
    }
    let draft::Writes { created, replaced } = draft.finish();
    Ok(Import { kinds, notes, created, replaced, layout, coverage, game })
}

/// Takes one table after another into the draft.
struct Importer<'a> {
    request: &'a ImportRequest<'a>,
    draft: GameDraft,
    history: ImportHistory,
    conflicts: Vec<String>,
    /// For each entry that is written, as `kind.id`: its turn, and its row in words.
    written_rows: BTreeMap<String, (usize, String)>,
}

impl Importer<'_> {
    fn import_kind(
        &mut self,
        selected: &mut KindTable,
        prefix: &str,
        notes: &mut Notes,
    ) -> Result<KindImport, SheetError> {
        let (name, picks) = (selected.kind.clone(), selected.picks.clone());
        let records = take_records(&mut selected.table, &*self.draft.game()?, &name, notes)?;
        columns::skip(&mut selected.table, &picks)?;
        formulas::refuse_uncalculated(&selected.table)?;
        let (has_picture, sheet) = (self.request.has_picture, (name.as_str(), self.request.path));
        let known =
            &Bases::new(&records, &self.history, sheet, &self.draft.game()?.entries(&name)?)
                .known_rows();
        let declarer = declare::Declarer { kind: &name, picks: &picks, known, has_picture };
        let (places, columns) =
            declarer.place_columns(&mut selected.table, &mut self.draft, notes)?;
        if !columns.is_empty() {
            selected.remember_unusual_headings(&places);
            notes.extend(self.request.doubt_of_kind(&name));
        }

        let (table, places, game) = (&selected.table, &places, self.draft.game()?);
        let (kind, entries) = (declare::kind_of(&game, &name)?, &game.entries(&name)?);
        let bases = Bases::new(&records, &self.history, sheet, entries);
        let both = RowsAndEntries { table, places, kind, entries, bases: &bases };
        let rows = &identify::rows(&both, notes)?;
        let (policy, is_same_file) = (self.request.policy, bases.is_same_file);
        let merged =
            Merger { table, places, rows, game: &game, kind, entries, policy, is_same_file }
                .merge(notes)?;
        if !policy.overwrite && policy.prefer != Some(MergeSide::Sheet) {
            formulas::refuse_placeholders(table, places, &merged.changes, notes)?;
        }
        self.draft.apply(&game, (&name, entries), &merged.changes)?;
        if !columns.is_empty() {
            for (path, icon) in symbol::icons(table, &*self.draft.files(), notes) {
                self.draft.create(path, icon);
            }
        }

        let row_name = |row: usize| format!("{prefix}row {}", table.rows[row]);
        let conflicts = merged.conflicts.iter();
        self.conflicts.extend(conflicts.map(|(row, said)| format!("{}: {said}", row_name(*row))));
        for (row, change) in merged.changes.iter().enumerate().filter(|(_, c)| c.writes()) {
            let turn = self.written_rows.len();
            self.written_rows.insert(format!("{name}.{}", change.id), (turn, row_name(row)));
        }
        let present: BTreeSet<&str> = rows.iter().map(|row| row.id.as_str()).collect();
        let absent = entries.keys().filter(|id| !present.contains(*id)).map(|&id| id.into());
        let absent: Vec<String> = absent.collect();
        let (sheet, mut hashes) = (bases.key.clone(), bases.of_absent(&absent));
        for (row, seen) in rows.iter().zip(&merged.seen) {
            let id = row.former_id.as_ref().unwrap_or(&row.id);
            hashes.insert(id.clone(), row.base.updated(seen, row.title));
        }
        self.history.set(sheet, hashes);
        let sheets = table.sheets.clone();
        Ok(KindImport { kind: name, sheets, columns, absent, changes: merged.changes })
    }
}

fn take_records(
    table: &mut Table,
    game: &WrittenGame,
    kind: &str,
    notes: &mut Notes,
) -> Result<SheetRecords, SheetError> {
    let in_use = !game.entries(kind)?.is_empty();
    let is_gone = |heading: &str| {
        let key = heading.strip_prefix(&format!("{UPGRADE}.")).unwrap_or(heading);
        let is_field = game.kinds.get(kind).is_some_and(|kind| kind.fields.contains_key(key));
        in_use && !is_field && ![ID, EXTENDS].contains(&key)
    };
    let records = SheetRecords::take(table, record::origin(game.id(), kind), is_gone, notes);
    if records.is_foreign && in_use {
        notes.push(
            "the sheet was exported from a game with another id, so its values replace this game's"
                .into(),
        );
    }
    Ok(records)
}

/// Compiles the result. A row that would not compile stops the import.
fn compile(
    files: &dyn Files,
    rows: &BTreeMap<String, (usize, String)>,
) -> Result<(Game, Sources), SheetError> {
    let (mut sources, mut found) = (Sources::default(), Vec::new());
    let game = cardc_model::compile(files, cardc_check::checks::codes(), &mut sources, &mut found)
        .map_err(|error| SheetError::Request(error.to_string()))?;
    let fault = |finding: &Diagnostic| {
        let row_of = |key: &String| rows.get(key).or_else(|| rows.get(key.strip_suffix("_plus")?));
        let (turn, place) = match finding.entries.iter().find_map(row_of) {
            Some((turn, row)) => (Some(turn), row.clone()),
            None if matches!(finding.code, Code::Syntax | Code::Limit) => {
                (None, sources.place(finding.at.span))
            }
            None => return None,
        };
        let help = finding.help.as_ref().map(|help| format!("; {help}")).unwrap_or_default();
        Some((turn, format!("{place}: {}{help}", finding.message)))
    };
    let faults: BTreeSet<_> =
        found.iter().filter(|f| f.code.is_fixed()).filter_map(fault).collect();
    SheetError::unless_empty(faults.into_iter().map(|(_, fault)| fault).collect())?;
    Ok((game.ok_or(SheetError::Game)?, sources))
}
