//! The game, with the texts that the import has given it so far.

use std::collections::BTreeMap;
use std::sync::Arc;

use cardc_syntax::diagnostic::{limits, wording};
use cardc_syntax::source::{Files, MANIFEST, Overlay};

use crate::change::{Presence, RowChange};
use crate::edit::{self, TableUpdate};
use crate::manifest::{self, GameTitle};
use crate::written::{Entries, WrittenGame};
use crate::{SheetError, fit};

/// How many values go in one new file: well within what a file may hold, and an editor opens.
const FILE_VALUES: usize = 100_000;

pub struct GameDraft {
    /// The game's folder, as it is now.
    folder: Arc<dyn Files>,
    texts: BTreeMap<String, String>,
    /// The files that the texts were made from. No other may be replaced.
    originals: Vec<String>,
    /// The game as `texts` make it, unless they have changed since it was parsed.
    parsed: Option<Arc<WrittenGame>>,
    new_game: Option<NewGame>,
}

/// What goes into a new game's manifest.
struct NewGame {
    title: GameTitle,
    size: &'static str,
    declarations: Vec<String>,
    has_art: bool,
}

/// Files by their paths in the game.
#[derive(Debug, Default)]
pub struct Writes {
    pub created: BTreeMap<String, Vec<u8>>,
    pub replaced: BTreeMap<String, Vec<u8>>,
}

impl GameDraft {
    pub fn new(folder: &Arc<dyn Files>, title: Option<&GameTitle>) -> Self {
        let new_game = title.cloned().map(|title| NewGame {
            title,
            size: fit::SIZES[0],
            declarations: Vec::new(),
            has_art: false,
        });
        let (folder, texts) = (Arc::clone(folder), BTreeMap::new());
        let mut draft = Self { folder, texts, originals: Vec::new(), parsed: None, new_game };
        draft.write_manifest();
        draft
    }

    pub fn files(&self) -> Arc<dyn Files> {
        Arc::new(Overlay::new(&self.folder, self.texts.clone()))
    }

    pub fn game(&mut self) -> Result<Arc<WrittenGame>, SheetError> {
        let parsed = match self.parsed.take() {
            Some(parsed) => parsed,
            None => Arc::new(WrittenGame::open(&*self.files())?),
        };
        Ok(Arc::clone(self.parsed.insert(parsed)))
    }

    /// The game as it would be with a bare declaration of a new kind.
    pub fn game_with_kind(
        &self,
        game: &WrittenGame,
        kind: &str,
    ) -> Result<WrittenGame, SheetError> {
        let file = default_file(kind);
        let text = edit::append(game.text(&file).unwrap_or_default(), &edit::header("kind", kind));
        WrittenGame::open(&Overlay::new(&self.files(), [(file, text)].into()))
    }

    /// Frees the parsed game, which takes much memory.
    pub fn close(&mut self) {
        self.parsed = None;
    }

    /// A file that must not exist yet.
    pub fn create(&mut self, path: String, text: String) {
        self.close();
        self.texts.insert(path, text);
    }

    /// A file that may exist, in which case `text` was made from it.
    pub fn write(&mut self, path: &str, text: String) {
        self.originals.push(path.to_owned());
        self.create(path.to_owned(), text);
    }

    fn write_content(&mut self, game: &WrittenGame, path: &str, text: String) {
        // A file that the game excludes was not read.
        match game.text(path) {
            Some(_) if !self.texts.contains_key(path) => self.write(path, text),
            _ => self.create(path.to_owned(), text),
        }
    }

    fn write_manifest(&mut self) {
        if let Some(NewGame { title, size, declarations, has_art }) = &self.new_game {
            let text = manifest::game(title, size, &declarations.concat(), *has_art);
            self.create(MANIFEST.into(), text);
        }
    }

    pub fn set_size(&mut self, size: &'static str) {
        self.new_game.iter_mut().for_each(|game| game.size = size);
        self.write_manifest();
    }

    /// A new game's declaration goes in its manifest, and another's above the kind's entries.
    pub fn declare(&mut self, game: &WrittenGame, kind: &str, declaration: String, has_art: bool) {
        if let Some(new_game) = &mut self.new_game {
            new_game.declarations.push(declaration);
            new_game.has_art |= has_art;
            return self.write_manifest();
        }
        let file = default_file(kind);
        let text = edit::append(game.text(&file).unwrap_or_default(), &declaration);
        self.write_content(game, &file, text);
    }

    /// A new entry goes to the end of the file that holds the row before it.
    pub fn apply(
        &mut self,
        game: &WrittenGame,
        (kind, entries): (&str, &Entries),
        changes: &[RowChange],
    ) -> Result<(), SheetError> {
        let default = default_file(kind);
        let file_of = |change: &RowChange| entries.get(change.id.as_str()).map(|entry| entry.file);
        let last = entries.last().map(|(_, entry)| entry.file);
        let mut file = changes.iter().find_map(file_of).or(last).unwrap_or(&default);
        let mut by_file: BTreeMap<&str, Vec<&RowChange>> = BTreeMap::new();
        for change in changes {
            file = file_of(change).unwrap_or(file);
            if change.writes() {
                by_file.entry(file).or_default().push(change);
            }
        }
        for (file, changes) in by_file {
            let updates = changes.iter().filter_map(|change| {
                let old = entries.get(change.id.as_str())?.node.to_json();
                Some(TableUpdate { name: &change.id, new: Some(change.applied(&old)), old })
            });
            let text = game.text(file).unwrap_or_default();
            let text = edit::update_tables(text, kind, &updates.collect::<Vec<_>>())
                .ok_or_else(|| SheetError::Request(format!("{file} cannot be edited in place")))?;

            let new: Vec<_> = changes.iter().filter(|c| c.presence == Presence::New).collect();
            let widest = new.iter().map(|change| change.edits.len()).max().unwrap_or(0);
            let mut parts = new.chunks(FILE_VALUES / (widest + 1)).map(|part| {
                part.iter()
                    .map(|new| edit::header(kind, &new.id) + &new.lines())
                    .collect::<String>()
            });
            self.write_content(game, file, edit::append(&text, &parts.next().unwrap_or_default()));
            for part in parts {
                self.create(self.spare_file(game, kind), edit::append("", &part));
            }
        }
        Ok(())
    }

    /// `cards_2.toml`, or the next that is free.
    fn spare_file(&self, game: &WrittenGame, kind: &str) -> String {
        let mut names = (2..).map(|n| format!("{}_{n}.toml", wording::plural(kind)));
        let is_free = |name: &String| !self.texts.contains_key(name) && game.text(name).is_none();
        names.find(is_free).unwrap_or_default()
    }

    pub fn finish(self) -> Writes {
        let mut writes = Writes::default();
        for (path, text) in self.texts {
            let original =
                self.originals.contains(&path).then(|| self.folder.read(&path, limits::GAME_BYTES));
            match original {
                Some(Ok(original)) => {
                    writes.replaced.insert(path, edit::saved_like(&original, &text))
                }
                _ => writes.created.insert(path, text.into_bytes()),
            };
        }
        writes
    }
}

/// The file for a kind that has no entries yet.
fn default_file(kind: &str) -> String {
    format!("{}.toml", wording::plural(kind))
}
