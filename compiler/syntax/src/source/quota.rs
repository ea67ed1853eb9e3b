//! Holds a game's files to the limits on size, before anything is made of them.

use std::io;

use super::{Files, Node, ReadError, parse};
use crate::diagnostic::{Code, Diagnostic, Sources, Span, limits};

/// What a game's files have used up so far.
#[derive(Default)]
pub struct Quota {
    bytes: u64,
    tokens: usize,
    /// The files whose tokens are not counted yet. There are no more tokens than bytes.
    uncounted: Vec<Span>,
}

impl Quota {
    /// Keeps a file's text, and says what is wrong if it is too large or is not text.
    pub fn read(
        &mut self,
        files: &dyn Files,
        path: &str,
        sources: &mut Sources,
    ) -> Result<(Span, Option<Diagnostic>), ReadError> {
        let room = limits::FILE_BYTES.min(limits::GAME_BYTES.saturating_sub(self.bytes));
        let allowed = match files.read(path, room) {
            Ok(bytes) => {
                self.bytes += bytes.len() as u64;
                let (span, fault) = parse::decode(path, &bytes, sources);
                self.uncounted.push(span);
                if self.bytes <= limits::FILE_TOKENS as u64
                    || std::mem::take(&mut self.uncounted)
                        .into_iter()
                        .all(|file| self.admits(sources.text(file)))
                {
                    return Ok((span, fault));
                }
                let [file, game] =
                    [limits::FILE_TOKENS, limits::GAME_TOKENS].map(|n| n / 1_000_000);
                format!("{file} million keys, values and signs, and a game {game} million")
            }
            Err(cause) if cause.kind() == io::ErrorKind::FileTooLarge => {
                format!(
                    "{} MB, and a game {} MB",
                    limits::FILE_BYTES >> 20,
                    limits::GAME_BYTES >> 20
                )
            }
            Err(cause) => return Err(ReadError { path: path.to_owned(), cause }),
        };
        let span = sources.add(path, "");
        let help = format!("a file may hold {allowed}: split it, or list it in `[game] exclude`");
        Ok((
            span,
            Some(Diagnostic::new(Code::Limit, span, format!("{path} is too large")).help(help)),
        ))
    }

    fn admits(&mut self, text: &str) -> bool {
        let room = limits::FILE_TOKENS.min(limits::GAME_TOKENS - self.tokens);
        let tokens = toml_parser::Source::new(text).lex().take(room + 1).count();
        self.tokens += if tokens <= room { tokens } else { 0 };
        tokens <= room
    }
}

pub fn too_many_entries(documents: &[Node]) -> Option<Diagnostic> {
    let kinds = documents
        .iter()
        .flat_map(Node::pairs)
        .filter(|(name, _)| !matches!(*name, "game" | "kind" | "checks"));
    let (_, entry) = kinds.flat_map(|(_, entries)| entries.pairs()).nth(limits::ENTRIES)?;
    let help = format!("a game may have {} entries: split it into several", limits::ENTRIES);
    Some(Diagnostic::new(Code::Limit, entry.key, "this game has too many entries").help(help))
}
