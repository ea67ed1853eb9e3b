//! Any input as a list of named sheets, and the tables that they give.

use cardc_syntax::diagnostic::{limits, wording};
use cardc_syntax::source::Files;
use indexmap::IndexMap;

use super::archive::Archive;
use super::choice::{self, Candidate};
use super::document::{self, Collection, Syntax};
use super::grid::{Grid, too_large};
use super::sheet::Worksheet;
use super::table::Table;
use super::xlsx::XlsxFile;
use super::{Dialect, delimited, encoding, extract, header, join, ods, sheet_name};
use crate::cell::{fold, quoted};
use crate::{Notes, SheetError};

#[derive(Clone, Copy)]
pub enum Input<'a> {
    /// Only the ending of the name is used.
    File { name: &'a str, bytes: &'a [u8] },
    /// JSON or YAML files, usually one for each card.
    Folder(&'a dyn Files),
}

#[derive(Debug, Clone)]
pub struct SheetName {
    pub name: String,
    pub is_hidden: bool,
}

/// A CSV file is one sheet with no name. In JSON and YAML, each key that holds cards is a sheet.
pub struct Book<'a> {
    sheets: Vec<SheetName>,
    content: Content<'a>,
}

/// A workbook's sheets are read when they are asked for, so that the others count toward no limit.
enum Content<'a> {
    Delimited(String),
    Xlsx(XlsxFile<'a>),
    Ods(String),
    Documents(Vec<Collection>),
}

impl<'a> Book<'a> {
    pub fn open(
        input: Input<'a>,
        dialect: &Dialect,
        notes: &mut Notes,
    ) -> Result<Self, SheetError> {
        let encoding = dialect.encoding.as_deref();
        let content = match input {
            Input::Folder(files) => Content::Documents(document::folder(files, encoding, notes)?),
            Input::File { name, bytes } => Content::of_file(name, bytes, encoding, notes)?,
        };
        let shown = |name: &str| SheetName { name: name.to_owned(), is_hidden: false };
        let sheets: Vec<SheetName> = match &content {
            Content::Delimited(_) => vec![shown("")],
            Content::Documents(all) => all.iter().map(|cards| shown(&cards.name)).collect(),
            Content::Xlsx(_) | Content::Ods(_) => {
                let sheets = content.worksheets(&|_| false)?.into_iter();
                sheets.map(|s| SheetName { name: s.name, is_hidden: s.is_hidden }).collect()
            }
        };
        if sheets.len() > limits::SHEETS {
            return Err(too_large(&format!("{} sheets or lists of cards", limits::SHEETS)));
        }
        Ok(Self { sheets, content })
    }

    /// Each sheet's rows as they stand, with nothing taken for cards.
    pub fn grids(&self) -> Result<Vec<Grid>, SheetError> {
        match &self.content {
            Content::Delimited(text) => Ok(vec![delimited::read(text)?]),
            workbook => Ok(workbook
                .worksheets(&|sheet| !sheet.is_hidden)?
                .into_iter()
                .map(|sheet| sheet.finish().0)
                .collect()),
        }
    }

    /// Hidden ones too.
    pub fn sheets(&self) -> &[SheetName] {
        &self.sheets
    }

    /// The sheets that `dialect` names, or else those that hold cards, as one table.
    pub fn table(&self, dialect: &Dialect, notes: &mut Notes) -> Result<Table, SheetError> {
        let mut read = self.candidates(dialect)?;
        if dialect.sheet.is_empty() {
            read = choice::sheets_of_cards(read)?;
            notes.extend(self.note_on_choice(&[&read]));
        }
        let names_sheet = read.len() > 1;
        self.joined(read, names_sheet, notes)
    }

    /// A table for each kind. A sheet is of the kind that its first heading states, or of the one
    /// among `kinds` that it is named for. The other sheets of cards come first, with no kind.
    pub fn tables(
        &self,
        dialect: &Dialect,
        kinds: &[&str],
        notes: &mut Notes,
    ) -> Result<Vec<Table>, SheetError> {
        let mut by_kind: IndexMap<Option<String>, Vec<Candidate>> = IndexMap::new();
        let candidates = self.candidates(dialect)?;
        let is_alone = candidates.iter().filter(|candidate| candidate.has_rows).count() < 2;
        for candidate in candidates {
            let stated = candidate.table.as_ref().ok().and_then(|table| table.kind.as_deref());
            let named = sheet_name::kind(&candidate.name, kinds);
            let kind = stated.or(named.filter(|_| candidate.has_rows && !is_alone));
            let kind = kind.filter(|&kind| kind != "card").map(String::from);
            by_kind.entry(kind).or_default().push(candidate);
        }
        by_kind.sort_by_key(|kind, _| kind.is_some());
        if dialect.sheet.is_empty() {
            if by_kind.len() > 1 {
                by_kind.retain(|kind, all| kind.is_some() || choice::has_cards(all));
            }
            for candidates in by_kind.values_mut() {
                *candidates = choice::sheets_of_cards(std::mem::take(candidates))?;
            }
            let groups: Vec<&[Candidate]> = by_kind.values().map(Vec::as_slice).collect();
            notes.extend(self.note_on_choice(&groups));
        }
        if by_kind.is_empty() {
            return Err(header::empty());
        }
        let names_sheet = by_kind.values().flatten().count() > 1;
        let table = |(kind, read)| Ok(Table { kind, ..self.joined(read, names_sheet, notes)? });
        by_kind.into_iter().map(table).collect()
    }

    /// The sheets that are named, or all that are not hidden, but for empty ones.
    fn candidates(&self, dialect: &Dialect) -> Result<Vec<Candidate>, SheetError> {
        self.check_names(&dialect.sheet)?;
        let is_wanted = |name: &str, is_hidden: bool| match dialect.sheet.as_slice() {
            [] => !is_hidden,
            named => named.iter().any(|wanted| fold(wanted) == fold(name)),
        };
        let of_grid = |name: String, (grid, mut notes): (Grid, Notes)| {
            let headings = &grid.rows[header::find(&grid.rows)?];
            let has_rows = grid.rows.last().is_some_and(|last| last.number > headings.number);
            let headings = headings.filled().map(|cell| cell.text.clone()).collect();
            let table = extract::table(grid, dialect, &mut notes);
            Some(Candidate { name, headings, has_rows, table, notes })
        };
        Ok(match &self.content {
            Content::Delimited(text) => {
                Vec::from_iter(of_grid(String::new(), (delimited::read(text)?, Notes::new())))
            }
            Content::Documents(_) if dialect.header_row.is_some() => {
                let message = "JSON and YAML have no row of headings: leave out --header-row";
                return Err(SheetError::Request(message.into()));
            }
            Content::Documents(all) => {
                let wanted = all.iter().filter(|cards| is_wanted(&cards.name, false));
                let candidate = |cards: &Collection| {
                    let table = document::table(cards, dialect.decimal)?;
                    let headings = table.columns.iter().map(|c| c.heading.clone()).collect();
                    let (name, table, notes) = (cards.name.clone(), Ok(table), Notes::new());
                    Ok(Candidate { name, headings, has_rows: true, table, notes })
                };
                wanted.map(candidate).collect::<Result<_, _>>()?
            }
            Content::Xlsx(_) | Content::Ods(_) => {
                let sheets = self.content.worksheets(&|s| is_wanted(&s.name, s.is_hidden))?;
                sheets.into_iter().filter_map(|s| of_grid(s.name.clone(), s.finish())).collect()
            }
        })
    }

    fn check_names(&self, wanted: &[String]) -> Result<(), SheetError> {
        let names = self.sheets.iter().map(|sheet| sheet.name.as_str());
        let is_unknown = |wanted: &&String| !names.clone().any(|name| fold(name) == fold(wanted));
        let Some(unknown) = wanted.iter().find(is_unknown) else { return Ok(()) };
        Err(SheetError::Request(if names.clone().all(str::is_empty) {
            "it is one list of cards, with no sheets: leave out --sheet".into()
        } else {
            format!("it has no sheet `{unknown}`; {}", wording::suggest(unknown, names, "choose"))
        }))
    }

    fn note_on_choice(&self, groups: &[&[Candidate]]) -> Option<String> {
        let read: Vec<&str> = groups.iter().copied().flatten().map(|c| c.name.as_str()).collect();
        let names = wording::list(read.iter().map(|name| quoted(name)), "and");
        let subject = match (read.len(), groups.len()) {
            (1, _) => format!("the sheet {names} is read"),
            (_, 1) => format!("the sheets {names} are read as one"),
            _ => format!("the sheets {names} are read"),
        };
        let unread = self.sheets.iter().filter(|sheet| !read.contains(&sheet.name.as_str()));
        let others = match wording::list(unread.map(|sheet| quoted(&sheet.name)), "or") {
            others if others.is_empty() => others,
            others => format!(", and not {others}"),
        };
        (self.sheets.len() > 1).then(|| format!("{subject}{others}; --sheet picks sheets"))
    }

    /// Errors name their sheet if the book has several, and notes if several are read.
    fn joined(
        &self,
        read: Vec<Candidate>,
        names_sheet: bool,
        notes: &mut Notes,
    ) -> Result<Table, SheetError> {
        let mut tables = Vec::new();
        for Candidate { name, table, notes: own, .. } in read {
            let placed = |said: String| format!("sheet {}, {said}", quoted(&name));
            notes.extend(own.into_iter().map(|note| if names_sheet { placed(note) } else { note }));
            let table = table.map_err(|error| match error {
                _ if self.sheets.len() == 1 => error,
                SheetError::Cells(all) => SheetError::Cells(all.into_iter().map(placed).collect()),
                SheetError::Request(question) => SheetError::Request(placed(question)),
                error => error,
            })?;
            tables.push((name, table));
        }
        join::tables(tables)?.ok_or_else(header::empty)
    }
}

impl<'a> Content<'a> {
    /// The bytes decide where they can, since a file's name is often wrong about its format.
    fn of_file(
        name: &str,
        bytes: &'a [u8],
        encoding: Option<&str>,
        notes: &mut Notes,
    ) -> Result<Self, SheetError> {
        let refuse = |message: &str| Err(SheetError::Request(message.into()));
        let unknown = || refuse("it is not a CSV, TSV, XLSX, ODS, JSON or YAML file");
        if bytes.starts_with(b"PK\x03\x04") {
            let mut archive = Archive::open(bytes)?;
            return Ok(match archive.text("content.xml") {
                Some(content) => Self::Ods(content),
                None => Self::Xlsx(XlsxFile::new(bytes, &mut archive)?),
            });
        } else if bytes.starts_with(b"\xD0\xCF\x11\xE0") {
            return refuse(
                "it is in the old XLS format, or has a password; save it as XLSX or CSV",
            );
        }
        let ending = name.rsplit_once('.').map_or("", |(_, ending)| ending).to_lowercase();
        let text = encoding::decode(bytes, encoding, notes)?;
        if ending == "toml" || is_other_format(&text) {
            return unknown();
        }
        Ok(match Syntax::of(&ending, &text) {
            Some(syntax) => Self::Documents(document::file(&text, syntax, notes)?),
            None => Self::Delimited(text),
        })
    }

    /// Every sheet of a workbook. Those that are not `wanted` are left empty.
    fn worksheets(
        &self,
        wanted: &dyn Fn(&Worksheet) -> bool,
    ) -> Result<Vec<Worksheet>, SheetError> {
        match self {
            Self::Xlsx(file) => file.read(wanted),
            Self::Ods(content) => ods::read(content, wanted),
            Self::Delimited(_) | Self::Documents(_) => Ok(Vec::new()),
        }
    }
}

/// Whether the text would give a card for each line of something that is no table.
fn is_other_format(text: &str) -> bool {
    let start: String = text.trim_start().chars().take(10).collect::<String>().to_lowercase();
    let is_binary = |byte: &u8| byte.is_ascii_control() && !byte.is_ascii_whitespace();
    ["%pdf", "<?xml", "<!doctype", "<html", "<table", "{\\rtf"].iter().any(|s| start.starts_with(s))
        || text.bytes().filter(is_binary).count() > 8 + text.len() / 20
}
