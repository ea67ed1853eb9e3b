//! Finds a game's files and parses them into values that keep their spans.

mod bases;
mod discover;
mod files;
mod icon;
mod literal;
mod node;
mod overlay;
mod parse;
mod patches;
mod quota;
pub mod shipped;

use std::io;

pub use bases::Base;
pub use discover::not_content;
pub use files::{Files, Memory, below, is_absolute, join, visible};
pub use icon::{Icon, icons};
pub use literal::Literal;
pub use node::{Data, Node, Table, Written};
pub use overlay::Overlay;
pub use parse::{ParsedFiles, decode};
pub use patches::Patch;

use self::bases::BaseFinder;
use self::quota::Quota;
use crate::diagnostic::{Code, Diagnostic, Sources, Span, wording};

pub const MANIFEST: &str = "game.toml";

/// A game's TOML, parsed.
#[derive(Debug, Default)]
pub struct Source {
    /// The game's files that parse, `game.toml` first.
    pub documents: Vec<Node>,
    /// What can be made out of the files that do not. Only their keys are to be trusted.
    pub damaged: Vec<Node>,
    /// The shipped vocabularies that the game uses.
    pub vocabularies: Vec<Node>,
    /// The whole of `game.toml`.
    pub manifest: Span,
    /// Every file in the game's folder that is not hidden, excluded or output, sorted.
    pub paths: Vec<String>,
    /// The games that it is built on, each after its own bases. Their files are among `documents`.
    pub bases: Vec<Base>,
    pub patches: Vec<Patch>,
}

#[derive(Debug, thiserror::Error)]
#[error("cannot read {path}: {cause}")]
pub struct ReadError {
    pub path: String,
    pub cause: io::Error,
}

pub fn load(
    files: &dyn Files,
    sources: &mut Sources,
    diagnostics: &mut Vec<Diagnostic>,
) -> Result<Source, ReadError> {
    load_again(files, None, sources, diagnostics)
}

/// As [`load`], but parses no file that is in `last`.
pub fn load_again(
    files: &dyn Files,
    last: Option<&mut ParsedFiles>,
    sources: &mut Sources,
    diagnostics: &mut Vec<Diagnostic>,
) -> Result<Source, ReadError> {
    let mut source = Source::default();
    let mut quota = Quota::default();
    let (manifest, fault) = quota.read(files, MANIFEST, sources)?;
    source.manifest = manifest;
    source.add(parse::document(manifest, fault, sources), diagnostics);

    let settings = source.documents.iter().chain(&source.damaged).find_map(|root| root.get("game"));
    let mut settings = settings.cloned().unwrap_or_default();
    source.paths = discover::paths(files, "", &settings, diagnostics)?;

    let mut finder =
        BaseFinder { files, quota: &mut quota, sources, faults: Vec::new(), found: Vec::new() };
    finder.visit("", &settings, &[])?;
    let BaseFinder { mut faults, found, .. } = finder;
    let manifests: Vec<Node>;
    (source.bases, manifests) = found.into_iter().unzip();
    let mut read = |folder: &str, settings: &Node, paths: &[String]| {
        let paths =
            paths.iter().filter(|path| discover::is_content(path)).map(|path| join(folder, path));
        let inside = paths.filter(|path| {
            bases::escaping(files, folder, settings, path).map(|it| faults.push(it)).is_none()
        });
        inside.map(|path| quota.read(files, &path, sources)).collect::<Result<Vec<_>, _>>()
    };
    let mut texts = Vec::new();
    for base in &mut source.bases {
        let of_base = read(&base.folder, &base.settings, &base.paths)?;
        base.files.extend(of_base.iter().map(|(file, _)| *file));
        texts.extend(of_base);
    }
    texts.extend(read("", &settings, &source.paths)?);
    if !faults.is_empty() {
        // Without its bases, all that a package says would be an error.
        diagnostics.append(&mut faults);
        source.documents.clear();
        return Ok(source);
    }
    if let Some(own) = source
        .documents
        .first_mut()
        .and_then(|root| root.table_mut()?.get_mut("game"))
        .filter(|_| !manifests.is_empty())
    {
        bases::inherit(own, &source.bases);
        settings.clone_from(own);
    }
    source.documents.extend(manifests);
    let shipped = vocabularies(&settings, sources, diagnostics);
    let own = texts.len();
    texts.extend(shipped.iter().map(|&(_, span)| (span, None)));
    let mut parsed = parse::documents(texts, sources, last);
    let roots = parsed.drain(own..).map(|it| it.root);
    source.vocabularies = combined(shipped.into_iter().map(|(name, _)| name).zip(roots));
    for document in parsed {
        source.add(document, diagnostics);
    }
    source.patches = patches::apply(&mut source.documents, &source.bases, diagnostics);
    if let Some(fault) = quota::too_many_entries(&source.documents) {
        diagnostics.push(fault);
        source.documents.clear();
    }
    Ok(source)
}

/// Every file that the game may read, its `assets` and bases included, as far as they can be listed.
pub fn inventory(files: &dyn Files) -> Vec<String> {
    let mut sources = Sources::default();
    let manifest = Quota::default().read(files, MANIFEST, &mut sources).ok();
    let root = manifest.map(|(span, fault)| parse::document(span, fault, &sources).root);
    let settings = root.and_then(|root| root.get("game").cloned()).unwrap_or_default();
    let assets = settings.get("assets").map_or(&[][..], Node::items).iter().filter_map(Node::text);
    let others = assets.chain(["templates"]).map(|folder| folder.replace('\\', "/"));
    let others = others.flat_map(|folder| files.list(&folder, &|_| true).unwrap_or_default());
    let own = discover::paths(files, "", &settings, &mut Vec::new()).unwrap_or_default();
    let (quota, sources) = (&mut Quota::default(), &mut sources);
    let mut finder = BaseFinder { files, quota, sources, faults: Vec::new(), found: Vec::new() };
    let _ = finder.visit("", &settings, &[]);
    let of_bases = finder
        .found
        .iter()
        .flat_map(|(base, _)| base.paths.iter().map(|path| join(&base.folder, path)));
    own.into_iter().chain(others).chain(of_bases).collect()
}

/// What can be made out of a file that has been read.
pub fn parse_file(file: Span, sources: &Sources) -> Node {
    parse::document(file, None, sources).root
}

/// Parses a file that cardc ships. Tests keep these free of errors.
pub fn load_shipped(path: &str, sources: &mut Sources) -> Option<Node> {
    Some(parse::document(add_shipped(path, sources)?, None, sources).root)
}

fn add_shipped(path: &str, sources: &mut Sources) -> Option<Span> {
    Some(sources.add_shipped(path, &shipped::text(path)?.replace("\r\n", "\n")))
}

impl Source {
    fn add(&mut self, document: parse::ParsedFile, diagnostics: &mut Vec<Diagnostic>) {
        diagnostics.extend(document.diagnostics);
        if document.damaged { &mut self.damaged } else { &mut self.documents }.push(document.root);
    }

    /// Whether a file that does not parse holds a table of this name.
    pub fn has_damaged(&self, table: &str) -> bool {
        self.damaged.iter().any(|root| root.get(table).is_some())
    }
}

/// Gives each vocabulary the keys that the others have for it, under `[with.NAME]`.
fn combined<'a>(vocabularies: impl Iterator<Item = (&'a str, Node)>) -> Vec<Node> {
    let mut vocabularies: Vec<_> = vocabularies.collect();
    let additions: Vec<_> =
        vocabularies.iter_mut().filter_map(|(_, root)| root.remove("with")).collect();
    let with_additions = |(name, root): (&str, Node)| {
        let own = additions.iter().filter_map(|with| with.get(name));
        own.fold(root, |root, addition| addition.clone().overlaid(root))
    };
    vocabularies.into_iter().map(with_additions).collect()
}

/// The name and the text of each shipped vocabulary that the game uses.
fn vocabularies<'a>(
    settings: &'a Node,
    sources: &mut Sources,
    diagnostics: &mut Vec<Diagnostic>,
) -> Vec<(&'a str, Span)> {
    let known = shipped::names("vocabularies", ".toml");
    let mut used = Vec::new();
    for item in settings.get("use").map_or(&[][..], Node::items) {
        match item.text() {
            Some(name) if !known.contains(&name) => diagnostics.push(
                Diagnostic::new(
                    Code::UnknownRef,
                    item.span,
                    format!("cardc ships no vocabulary `{name}`"),
                )
                .help(wording::suggest(name, known.iter().copied(), "it ships")),
            ),
            Some(name) if !used.contains(&name) => used.push(name),
            _ => {}
        }
    }
    used.into_iter()
        .filter_map(|name| {
            Some((name, add_shipped(&format!("vocabularies/{name}.toml"), sources)?))
        })
        .collect()
}
