//! Works out, in memory, the files that importing a table gives a game.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use cardc_content::declare::{Kind, Shape};
use cardc_model::Game;
use cardc_model::coverage::Coverage;
use cardc_syntax::diagnostic::{Code, Diagnostic, Sources, limits, wording};
use cardc_syntax::source::{Files, MANIFEST, Overlay};

use super::cell::{is_id, quoted};
use super::change::{self, Change};
use super::columns::{self, Matcher, Picks, Places};
use super::identify::Identifier;
use super::read::Table;
use super::written::{Entries, WrittenGame};
use super::{Layout, Notes, SheetError, Title, blank, edit, fit, infer, manifest, rewrite, symbol};

/// How many values go in one new file: well within what a file may hold, and an editor opens.
const FILE_VALUES: usize = 100_000;

pub struct Request<'a> {
    /// The game's folder, as it is now.
    pub files: Arc<dyn Files>,
    /// What to call the game, if the folder holds none yet.
    pub new_game: Option<Title>,
    pub kind: Option<&'a str>,
    pub picks: &'a Picks,
    /// Whether a path leads to a picture that the game can have.
    pub has_picture: &'a dyn Fn(&str) -> bool,
}

pub struct Import {
    pub kind: String,
    /// Each column's heading, and what became of it, if the kind was declared from them.
    pub columns: Vec<(String, String)>,
    /// One for each row.
    pub changes: Vec<Change>,
    /// The ids of the kind's entries that have no row.
    pub absent: Vec<String>,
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

pub fn import(
    mut table: Table,
    request: &Request,
    notes: &mut Notes,
) -> Result<Import, SheetError> {
    columns::skip(&mut table, request.picks)?;
    let name = request.kind.or(table.kind.as_deref()).unwrap_or("card").to_owned();
    let mut draft = Draft::new(request, name)?;
    let (places, columns) = draft.place_columns(&mut table, notes)?;

    let written = draft.open()?;
    let (kind, entries) = (draft.kind(&written)?, written.entries(&draft.kind)?);
    let ids = Identifier { table: &table, places: &places, kind, entries: &entries }.ids()?;
    let changes = change::changes(&table, &places, ids, (kind, &entries), notes)?;
    draft.write(&written, &entries, &changes)?;
    if request.new_game.is_some() {
        draft.texts.extend(symbol::icons(&table, &*request.files, notes));
    }

    // Compiling takes the most memory, and needs no cells.
    table.columns.clear();
    let (compiled, mut sources) = draft.compile(&table, &changes)?;
    let coverage = Coverage::of(&compiled);
    let mut game = Arc::new(compiled);
    let layout =
        request.new_game.as_ref().map(|_| fit::layout(&mut game, &draft.files(), &mut sources));
    if let Some(layout) = &layout {
        draft.set_manifest(layout.size);
    }
    let present: BTreeSet<&str> = changes.iter().map(|change| change.id.as_str()).collect();
    let absent = entries.keys().filter(|id| !present.contains(*id)).map(|&id| id.into()).collect();
    let (mut created, mut replaced) = (BTreeMap::new(), BTreeMap::new());
    for (path, text) in draft.texts {
        let is_read = draft.before.text(&path).is_some() && !(layout.is_some() && path == MANIFEST);
        match request.files.read(&path, limits::FILE_BYTES).ok().filter(|_| is_read) {
            Some(original) => replaced.insert(path, edit::saved_like(&original, &text)),
            None => created.insert(path, text.into_bytes()),
        };
    }
    Ok(Import {
        kind: draft.kind,
        columns,
        changes,
        absent,
        created,
        replaced,
        layout,
        coverage,
        game,
    })
}

/// The game, with the texts that the import has given it so far.
struct Draft<'a> {
    request: &'a Request<'a>,
    kind: String,
    before: WrittenGame,
    texts: BTreeMap<String, String>,
    declaration: String,
    has_art: bool,
}

impl<'a> Draft<'a> {
    fn new(request: &'a Request<'a>, kind: String) -> Result<Self, SheetError> {
        let bare = |title| (MANIFEST.to_owned(), manifest::game(title, fit::SIZES[0], "", false));
        let texts = BTreeMap::from_iter(request.new_game.as_ref().map(bare));
        let before = WrittenGame::open(&Overlay::new(&request.files, texts.clone()))?;
        Ok(Self { request, kind, before, texts, declaration: String::new(), has_art: false })
    }

    fn files(&self) -> Arc<dyn Files> {
        Arc::new(Overlay::new(&self.request.files, self.texts.clone()))
    }

    fn open(&self) -> Result<WrittenGame, SheetError> {
        WrittenGame::open(&*self.files())
    }

    fn kind<'g>(&self, game: &'g WrittenGame) -> Result<&'g Kind, SheetError> {
        game.kinds.get(&self.kind).filter(|_| is_id(&self.kind)).ok_or_else(|| self.no_kind())
    }

    fn no_kind(&self) -> SheetError {
        let kinds = self.before.kinds.keys().map(String::as_str);
        let help =
            wording::suggest(&self.kind, kinds, "use small letters for a new kind, or choose");
        SheetError::Request(format!("a kind cannot be called `{}`; {help}", self.kind))
    }

    /// The file for a kind that has no entries yet.
    fn home(&self) -> String {
        format!("{}.toml", wording::plural(&self.kind))
    }

    fn set_manifest(&mut self, size: &str) {
        if let Some(title) = &self.request.new_game {
            let text = manifest::game(title, size, &self.declaration, self.has_art);
            self.texts.insert(MANIFEST.into(), text);
        }
    }

    /// A new game's declaration goes in its manifest, and another's above the kind's entries.
    fn declare(&mut self, declaration: String) {
        self.declaration = declaration;
        if self.request.new_game.is_some() {
            return self.set_manifest(fit::SIZES[0]);
        }
        let text = appended(self.before.text(&self.home()).unwrap_or_default(), &self.declaration);
        self.texts.insert(self.home(), text);
    }

    /// Finds a place for every column. A kind that the game has not used yet is declared for them.
    fn place_columns(
        &mut self,
        table: &mut Table,
        notes: &mut Notes,
    ) -> Result<(Places, Vec<(String, String)>), SheetError> {
        let is_fresh =
            !self.before.declares(&self.kind) && self.before.entries(&self.kind)?.is_empty();
        let mut reopened = None;
        if !self.before.kinds.contains_key(&self.kind) {
            self.declare(format!("\n[kind.{}]\n", self.kind));
            reopened = Some(self.open().map_err(|_| self.no_kind())?);
        }
        let kind = self.kind(reopened.as_ref().unwrap_or(&self.before))?.clone();
        let has_picture = self.request.has_picture;
        let matcher = Matcher { table, kind: &kind, is_fresh, has_picture };
        let mut places = matcher.places(self.request.picks, notes)?;
        let entries = &self.before.entries(&self.kind)?;
        blank::drop_cards(table, &places, entries, notes);
        let (files, draws_icons) = (&*self.request.files, self.request.new_game.is_some());
        rewrite::cells(
            table,
            &places,
            &rewrite::Target { kind: &kind, entries, files, draws_icons },
            notes,
        );
        table.check_cells(notes)?;

        let fields = infer::fields(table, &mut places, &kind, notes);
        if !is_fresh {
            SheetError::unless_empty(
                fields.into_iter().map(|f| undeclared(f, table, &kind)).collect(),
            )?;
            return Ok((places, Vec::new()));
        }
        self.has_art = places.column("art", table).is_some();
        self.declare(manifest::declaration(&self.kind, table, &places, &fields));
        let declared = self.open()?;
        let columns = outcomes(table, &places, self.kind(&declared)?);
        Ok((places, columns))
    }

    /// A new entry goes to the end of the file that holds the row before it.
    fn write(
        &mut self,
        game: &WrittenGame,
        entries: &Entries,
        changes: &[Change],
    ) -> Result<(), SheetError> {
        let (home, kind) = (self.home(), self.kind.clone());
        let file_of = |change: &Change| entries.get(change.id.as_str()).map(|entry| entry.file);
        let last = entries.last().map(|(_, entry)| entry.file);
        let mut file = changes.iter().find_map(file_of).or(last).unwrap_or(&home);
        let mut by_file: BTreeMap<&str, Vec<&Change>> = BTreeMap::new();
        for change in changes {
            file = file_of(change).unwrap_or(file);
            if change.is_new || !change.edits.is_empty() {
                by_file.entry(file).or_default().push(change);
            }
        }
        for (file, changes) in by_file {
            let (new, old): (Vec<&Change>, _) = changes.into_iter().partition(|c| c.is_new);
            let text = edit::apply(game.text(file).unwrap_or_default(), &self.kind, &old)
                .ok_or_else(|| SheetError::Request(format!("{file} cannot be edited in place")))?;
            let widest = new.iter().map(|change| change.edits.len()).max().unwrap_or(0);
            let mut parts = new.chunks(FILE_VALUES / (widest + 1)).map(|part| {
                part.iter().map(|change| edit::entry(&kind, change)).collect::<String>()
            });
            self.texts.insert(file.to_owned(), appended(&text, &parts.next().unwrap_or_default()));
            for part in parts {
                self.texts.insert(self.spare_file(), appended("", &part));
            }
        }
        Ok(())
    }

    /// `cards_2.toml`, or the next that is free.
    fn spare_file(&self) -> String {
        let mut names = (2..).map(|n| format!("{}_{n}.toml", wording::plural(&self.kind)));
        let is_free =
            |name: &String| !self.texts.contains_key(name) && self.before.text(name).is_none();
        names.find(is_free).unwrap_or_default()
    }

    /// Compiles the result. A row that would not compile stops the import.
    fn compile(&self, table: &Table, changes: &[Change]) -> Result<(Game, Sources), SheetError> {
        let (mut sources, mut found) = (Sources::default(), Vec::new());
        let game = cardc_model::compile(
            &*self.files(),
            cardc_check::checks::codes(),
            &mut sources,
            &mut found,
        )
        .map_err(|error| SheetError::Request(error.to_string()))?;
        let touched = changes.iter().enumerate().filter(|(_, c)| c.is_new || !c.edits.is_empty());
        let rows: BTreeMap<String, usize> =
            touched.map(|(at, change)| (format!("{}.{}", self.kind, change.id), at)).collect();
        let fault = |finding: &Diagnostic| {
            let row_of =
                |key: &String| rows.get(key).or_else(|| rows.get(key.strip_suffix("_plus")?));
            let row = finding.entries.iter().find_map(row_of).copied();
            let place = match row {
                Some(at) => format!("row {}", table.rows[at]),
                None if matches!(finding.code, Code::Syntax | Code::Limit) => {
                    sources.place(finding.at.span)
                }
                None => return None,
            };
            let help = finding.help.as_ref().map(|help| format!("; {help}")).unwrap_or_default();
            Some((row, format!("{place}: {}{help}", finding.message)))
        };
        let faults: BTreeSet<_> =
            found.iter().filter(|f| f.code.is_fixed()).filter_map(fault).collect();
        SheetError::unless_empty(faults.into_iter().map(|(_, fault)| fault).collect())?;
        Ok((game.ok_or(SheetError::Game)?, sources))
    }
}

fn appended(text: &str, more: &str) -> String {
    match text {
        "" => more.trim_start().to_owned(),
        _ if more.is_empty() || text.ends_with('\n') => format!("{text}{more}"),
        _ => format!("{text}\n{more}"),
    }
}

fn undeclared(mut field: infer::Field, table: &Table, kind: &Kind) -> String {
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
    let outcome = |place: &Option<super::written::Place>| {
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
