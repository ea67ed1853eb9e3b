//! Finds the games that a package is built on, and gives it their settings.

use std::collections::BTreeSet;

use super::quota::Quota;
use super::{Data, Files, MANIFEST, Node, ReadError, discover, is_absolute, join, parse};
use crate::diagnostic::{Code, Diagnostic, Sources, Span, wording};

const MOST_BASES: usize = 64;

/// A game that another is built on.
#[derive(Debug, Clone, Default)]
pub struct Base {
    pub id: String,
    /// From the folder of the game that is being read.
    pub folder: String,
    /// Its `[game]` table.
    pub settings: Node,
    /// Its files, from its own folder.
    pub paths: Vec<String>,
    /// The places, among the bases, of those that it is built on, directly or not.
    pub(super) below: BTreeSet<usize>,
    /// Its TOML files, the manifest first.
    pub(super) files: Vec<Span>,
}

impl Base {
    pub fn holds(&self, span: Span) -> bool {
        self.files.iter().any(|file| file.same_file(span))
    }
}

pub(super) struct BaseFinder<'a> {
    pub files: &'a dyn Files,
    pub quota: &'a mut Quota,
    pub sources: &'a mut Sources,
    pub faults: Vec<Diagnostic>,
    /// Each after those that it is built on, with the rest of its manifest.
    pub found: Vec<(Base, Node)>,
}

fn listed<'a>(settings: &'a Node, key: &str) -> &'a [Node] {
    settings.get(key).map_or(&[], Node::items)
}

fn id_of(settings: &Node) -> String {
    settings.get("id").and_then(Node::text).unwrap_or_default().to_owned()
}

impl BaseFinder<'_> {
    /// Reads the bases of the game in `folder`, and returns their places. `chain` holds the
    /// settings of the games that are waiting for it, each with the item of `base` that it is at.
    pub fn visit(
        &mut self,
        folder: &str,
        settings: &Node,
        chain: &[(String, Span)],
    ) -> Result<BTreeSet<usize>, ReadError> {
        let mut below = BTreeSet::new();
        for (written, span) in
            listed(settings, "base").iter().filter_map(|it| Some((it.text()?, it.span)))
        {
            let chain = [chain, &[(id_of(settings), span)]].concat();
            if let Some(at) = self.read(&join(folder, written), span, &chain)? {
                below.extend(self.found[at].0.below.iter().copied().chain([at]));
            }
        }
        let is_outside = |it: &&Node| {
            it.text()
                .map(|path| join("", path))
                .is_some_and(|path| path.starts_with("..") || is_absolute(&path))
        };
        for outside in
            listed(settings, "assets").iter().filter(is_outside).filter(|_| !below.is_empty())
        {
            let fault = Diagnostic::new(
                Code::Schema,
                outside.span,
                "a package reads nothing outside its own folder and its bases'",
            );
            self.faults.push(fault.help("move these files into the package"));
        }
        Ok(below)
    }

    fn read(
        &mut self,
        folder: &str,
        span: Span,
        chain: &[(String, Span)],
    ) -> Result<Option<usize>, ReadError> {
        let path = join(folder, MANIFEST);
        if chain.len().max(self.found.len()) >= MOST_BASES {
            let fault = Diagnostic::new(
                Code::Limit,
                span,
                format!("a game has at most {MOST_BASES} bases"),
            );
            return Ok(self.refuse(fault.help("merge some of them")));
        }
        let Ok((file, fault)) = self.quota.read(self.files, &path, self.sources) else {
            let fault = Diagnostic::new(
                Code::UnknownRef,
                span,
                format!("there is no game at this base: `{path}` cannot be read"),
            );
            return Ok(self.refuse(fault.help(
                "name the folder that holds the base's game.toml, from this game's folder",
            )));
        };
        let mut manifest = parse::document(file, fault, self.sources);
        self.faults.append(&mut manifest.diagnostics);
        let settings = manifest.root.remove("game").unwrap_or_default();
        let (id, named) =
            (id_of(&settings), settings.get("id").map_or(file.slice(0..0), |it| it.span));
        if let Some(start) = chain.iter().position(|(waiting, _)| *waiting == id) {
            let ids: Vec<_> = chain[start..].iter().map(|it| it.0.as_str()).collect();
            let fault = Diagnostic::new(
                Code::Schema,
                span,
                format!("`base` goes round in a circle: {} → {id}", ids.join(" → ")),
            );
            let start = if chain[start].1 == span { named } else { chain[start].1 };
            return Ok(self.refuse(
                fault
                    .also(start, "it starts here")
                    .help("remove one of the bases, or if two games share an id, change one"),
            ));
        }
        if let Some(at) = self.found.iter().position(|(base, _)| base.id == id) {
            let other = &self.found[at].0;
            if self.sources.text(other.files[0]) == self.sources.text(file) {
                return Ok(Some(at));
            }
            let fault = Diagnostic::new(
                Code::DuplicateId,
                named,
                format!("two different bases are called `{id}`"),
            );
            let fault = fault.also(other.settings.nearest(&["id"]).span, "the other");
            return Ok(self.refuse(fault.help("build every package on one copy of it")));
        }
        let below = self.visit(folder, &settings, chain)?;
        let paths = discover::paths(self.files, folder, &settings, &mut self.faults)?;
        self.found.push((
            Base { id, folder: folder.to_owned(), settings, paths, below, files: vec![file] },
            manifest.root,
        ));
        Ok(Some(self.found.len() - 1))
    }

    fn refuse(&mut self, fault: Diagnostic) -> Option<usize> {
        self.faults.push(fault);
        None
    }
}

/// Gives a package's `[game]` table what its bases' have for reading and drawing their entries.
pub(super) fn inherit(own: &mut Node, bases: &[Base]) {
    let (key, span) = (own.key, own.span);
    let mut whole = Node { key, span, ..Node::default() };
    for (folder, settings) in
        bases.iter().map(|base| (base.folder.as_str(), &base.settings)).chain([("", &*own)])
    {
        let Some(table) = whole.table_mut() else { return };
        for (name, node) in settings.pairs() {
            let mut node = node.clone();
            let earlier = table.shift_remove(name);
            match (name, &mut node.data) {
                ("use" | "joins" | "fonts" | "assets", Data::List(items)) => {
                    for item in items.iter_mut().filter(|_| name == "assets") {
                        item.data = item
                            .text()
                            .map_or(item.data.clone(), |path| Data::Text(join(folder, path)));
                    }
                    let earlier = earlier.as_ref().map_or(&[][..], Node::items);
                    items.retain(|item| earlier.iter().all(|it| it.text() != item.text()));
                    items.splice(..0, earlier.iter().cloned());
                }
                ("look" | "locale" | "language", _) => {
                    node = earlier.unwrap_or_default().overlaid(node)
                }
                _ if folder.is_empty() => {}
                _ => continue,
            }
            table.insert(name.to_owned(), node);
        }
    }
    *own = whole;
}

/// A package may come from a stranger, so no link in it may lead out.
pub(super) fn escaping(
    files: &dyn Files,
    folder: &str,
    settings: &Node,
    path: &str,
) -> Option<Diagnostic> {
    let base = settings.get("base").filter(|_| !files.is_inside(path, folder))?;
    let message = format!(
        "`{path}` is a link that leads out of the package {}",
        wording::title(&id_of(settings))
    );
    Some(Diagnostic::new(Code::Schema, base.key, message).help("put the file itself there"))
}
