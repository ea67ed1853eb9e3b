//! Finds the templates that a game uses, and reads every file of them.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Bound::{Included, Unbounded};
use std::ops::Range;

use cardc_model::Game;
use cardc_syntax::diagnostic::{Code, Diagnostic, Sources, Span, wording};
use cardc_syntax::source::shipped;

use crate::asset_error::{AssetError, MEGABYTE};
use crate::assets::Assets;
use crate::drawn;
use crate::layer::Key;
use crate::paths::{has_ending, join, parent};
use crate::picture::ENDINGS;
use crate::stamp::Stamp;
use crate::text::Fonts;

pub const DEFAULT_TEMPLATE: &str = "dossier";

pub const SHIPPED: [&str; 6] = ["dossier", "plain", "tome", "signal", "studio", "token"];

/// The folder that shipped templates seem to be in.
pub const SHIPPED_FOLDER: &str = "<cardc>";

const SOURCE_ENDINGS: [&str; 3] = ["svg", "j2", "jinja"];
const MAX_BYTES: u64 = 8 * MEGABYTE;

pub struct Template {
    pub front: String,
    pub back: String,
    /// Of the files that the front is made from, and of the pictures and icons that they name.
    pub key: Key,
    /// The fields with `show = false` whose names it holds.
    pub hidden: BTreeSet<String>,
    /// In more than its colours, which is all that a shipped template changes.
    pub may_differ_by_theme: bool,
    /// What its front and back print of their own.
    pub words: Vec<String>,
}

/// A template file's text, and where diagnostics find it.
pub struct TemplateFile {
    pub text: String,
    pub span: Span,
    /// If `text` was made from a drawing, where each line of that starts. The two have no more
    /// in common than their lines.
    drawn_lines: Option<Vec<usize>>,
}

impl TemplateFile {
    /// Where some bytes of its text come from.
    pub fn origin(&self, range: Range<usize>) -> Span {
        let Some(lines) = &self.drawn_lines else { return self.span.slice(range) };
        let line = self.text.bytes().take(range.start).filter(|byte| *byte == b'\n').count();
        let start = lines.get(line).copied().unwrap_or_default();
        self.span.slice(start..start)
    }
}

pub struct Loader<'a> {
    pub game: &'a Game,
    pub assets: &'a Assets,
    pub fonts: &'a Fonts,
    /// What keeps a drawn template from being bound.
    pub faults: Vec<Diagnostic>,
    /// The words of each file.
    pub words: BTreeMap<String, Vec<String>>,
    pub sources: &'a mut Sources,
    pub files: BTreeMap<String, Result<TemplateFile, AssetError>>,
}

/// The name and text of each file of a shipped template.
pub fn shipped_files(template: &str) -> impl Iterator<Item = (String, &'static str)> {
    shipped::names(template, ".svg").into_iter().filter_map(move |name| {
        Some((format!("{name}.svg"), shipped::text(&format!("{template}/{name}.svg"))?))
    })
}

impl Loader<'_> {
    /// Loads what `template = "name"`, written at `span`, stands for.
    pub fn load(&mut self, name: &str, span: Span) -> Result<Template, Box<Diagnostic>> {
        let is_path = name.contains(['/', '\\', '.']);
        let path = join(if is_path { "" } else { "templates" }, name);
        let is_file = has_ending(&path, &SOURCE_ENDINGS);
        let mut front = if is_file { path.clone() } else { join(&path, "front.svg") };
        let mut back = join(parent(&front), "back.svg");
        if SHIPPED.contains(&name) {
            for (file, own) in [("front.svg", &mut front), ("back.svg", &mut back)] {
                if matches!(self.file(own), Err(AssetError::Missing)) {
                    *own = format!("{SHIPPED_FOLDER}/{name}/{file}");
                }
            }
        }
        if let Err(error) = self.file(&front) {
            let error = error.clone();
            return Err(Box::new(self.report(name, &front, &error, span)));
        }
        if matches!(self.file(&back), Err(AssetError::Missing)) {
            back = format!("{SHIPPED_FOLDER}/{DEFAULT_TEMPLATE}/back.svg");
        }
        let of_back = self.gather(&back);
        let paths = self.gather(&front);
        let texts: Vec<_> =
            paths.iter().filter_map(|path| Some((path.as_str(), self.text(path)?))).collect();
        let hidden = if front.starts_with(SHIPPED_FOLDER) {
            BTreeSet::new()
        } else {
            hidden_fields(self.game, &texts)
        };
        let may_differ_by_theme = paths.iter().chain(&of_back).any(|path| {
            !path.starts_with(SHIPPED_FOLDER)
                && self.text(path).is_some_and(|text| text.contains("theme"))
        });
        let words = paths
            .iter()
            .chain(&of_back)
            .filter_map(|path| self.words.get(path))
            .flatten()
            .cloned()
            .collect();
        Ok(Template { key: self.key(&texts), words, hidden, may_differ_by_theme, front, back })
    }

    fn report(&self, name: &str, front: &str, error: &AssetError, span: Span) -> Diagnostic {
        let mut diagnostic = self.assets.report(error, "template", front, span);
        if diagnostic.code == Code::MissingAsset {
            diagnostic.code = Code::Template;
        }
        if *error == AssetError::Missing {
            let own = self.assets.starting_with("templates/").iter();
            let own =
                own.filter_map(|path| path.strip_prefix("templates/")?.strip_suffix("/front.svg"));
            let names: BTreeSet<&str> = own.chain(SHIPPED).collect();
            diagnostic.help = Some(wording::suggest(name, names, "the template may be"));
        }
        diagnostic
    }

    fn file(&mut self, path: &str) -> &Result<TemplateFile, AssetError> {
        self.files.entry(path.to_owned()).or_insert_with(|| {
            let text = match path.strip_prefix(SHIPPED_FOLDER) {
                Some(rest) => shipped::text(rest.trim_start_matches('/'))
                    .ok_or(AssetError::Missing)?
                    .to_owned(),
                None => String::from_utf8(self.assets.read(path, MAX_BYTES)?).map_err(|_| {
                    AssetError::Unusable("is not UTF-8".to_owned(), "save it as UTF-8")
                })?,
            };
            let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
            let span = self.sources.add(self.assets.locate(path), text.as_str());
            let file = match drawn::bind(&text, self.game, self.fonts) {
                None => Ok(TemplateFile { span, text, drawn_lines: None }),
                Some(Ok(bound)) => {
                    let starts = [0].into_iter().chain(text.match_indices('\n').map(|it| it.0 + 1));
                    Ok(TemplateFile { span, text: bound, drawn_lines: Some(starts.collect()) })
                }
                Some(Err(error)) => {
                    let message = format!("the drawing `{path}` cannot be used: {}", error.message);
                    let at = span.slice(error.at..(error.at + 1).min(text.len()));
                    self.faults.push(Diagnostic::new(Code::Template, at, message).help(error.help));
                    Ok(TemplateFile {
                        span,
                        text: "<svg/>".to_owned(),
                        drawn_lines: Some(Vec::new()),
                    })
                }
            };
            file.map(|mut file: TemplateFile| {
                self.words
                    .insert(path.to_owned(), super::words::translate(&mut file.text, self.game));
                file
            })
        })
    }

    fn text(&self, path: &str) -> Option<&str> {
        Some(&self.files.get(path)?.as_ref().ok()?.text)
    }

    /// Reads `start` and every file that it may include, directly or not.
    fn gather(&mut self, start: &str) -> Vec<String> {
        let mut paths = vec![start.to_owned()];
        let mut next = 0;
        while let Some(path) = paths.get(next).cloned() {
            next += 1;
            let Ok(file) = self.file(&path) else { continue };
            let text = file.text.clone();
            for name in included(&text) {
                let named = match name {
                    Some(name) => vec![join(parent(&path), name)],
                    None => self.neighbours(&path),
                };
                paths.extend(
                    named.into_iter().filter(|named| !paths.contains(named)).collect::<Vec<_>>(),
                );
            }
        }
        paths
    }

    /// The template files in and below the folder of `path`.
    fn neighbours(&self, path: &str) -> Vec<String> {
        let folder = &path[..path.rfind('/').map_or(0, |at| at + 1)];
        let all = self.assets.starting_with(folder).iter();
        all.filter(|path| has_ending(path, &SOURCE_ENDINGS)).cloned().collect()
    }

    /// A template may build a name, as in `"frames/" ~ rarity`, so every picture and icon counts
    /// whose name starts with one of its strings.
    fn key(&self, texts: &[(&str, &str)]) -> Key {
        let mut stamp = Stamp::new(self.game, self.assets);
        for (path, text) in texts {
            stamp.bytes(text.as_bytes());
            for literal in text
                .split(['"', '\'', '{', '}'])
                .filter(|literal| !literal.is_empty())
                .collect::<BTreeSet<_>>()
            {
                let later = self.game.icons.range::<str, _>((Included(literal), Unbounded));
                let icons = later.take_while(|(name, _)| {
                    *name == literal || (literal.ends_with(['_', '-']) && name.starts_with(literal))
                });
                icons.for_each(|(_, icon)| stamp.icon(icon));
                if !path.starts_with(SHIPPED_FOLDER) {
                    self.pictures_named(parent(path), literal).for_each(|path| stamp.picture(path));
                }
            }
        }
        stamp.finish()
    }

    fn pictures_named(&self, folder: &str, literal: &str) -> impl Iterator<Item = &String> {
        let is_path = literal.starts_with(|c: char| c.is_alphanumeric() || c == '.')
            && (has_ending(literal, &ENDINGS) || literal.contains(['/', '_', '-']));
        let slash = if literal.ends_with('/') { "/" } else { "" };
        let prefixes = ["", folder].map(|folder| is_path.then(|| join(folder, literal) + slash));
        let paths =
            prefixes.into_iter().flatten().flat_map(|prefix| self.assets.starting_with(&prefix));
        paths.filter(|path| has_ending(path, &ENDINGS) && !self.files.contains_key(*path))
    }
}

/// The file that each `include`, `import`, `from`, `extends` and `component` names; `None` for
/// one that computes the name.
fn included(text: &str) -> impl Iterator<Item = Option<&str>> {
    let tags = text.split("{%").skip(1).filter_map(|rest| Some(rest.split_once("%}")?.0));
    let by_tags = tags.filter_map(|tag| {
        let (word, rest) = tag.trim_matches(['-', '+']).trim().split_once(char::is_whitespace)?;
        let whole = quoted(rest).filter(|(_, after)| !after.contains(['~', '+', '|', '"', '\'']));
        matches!(word, "include" | "import" | "from" | "extends")
            .then(|| whole.map(|(name, _)| name))
    });
    let calls =
        text.split("component").skip(1).filter_map(|rest| rest.trim_start().strip_prefix('('));
    by_tags.chain(calls.map(|rest| {
        let (name, after) = quoted(rest)?;
        after.trim_start().starts_with([',', ')']).then_some(name)
    }))
}

/// The string that `text` starts with, and what follows it.
fn quoted(text: &str) -> Option<(&str, &str)> {
    text.trim_start().strip_prefix(['"', '\''])?.split_once(['"', '\''])
}

fn hidden_fields(game: &Game, texts: &[(&str, &str)]) -> BTreeSet<String> {
    let read = texts.iter().flat_map(|(_, text)| text.split("fields").skip(1));
    let words = read.filter_map(|rest| {
        let rest = rest.strip_prefix(['.', '['])?.trim_start_matches(['"', '\'']);
        rest.split(|c: char| !c.is_alphanumeric() && c != '_').next()
    });
    let mut kinds: Vec<_> = game.kinds.values().collect();
    let mut hidden = BTreeSet::new();
    while let Some(kind) = kinds.pop() {
        hidden.extend(
            kind.fields.iter().filter(|(_, decl)| !decl.show).map(|(name, _)| name.as_str()),
        );
        kinds.extend(kind.parts.values());
    }
    words.filter(|word| hidden.contains(word)).map(str::to_owned).collect()
}
