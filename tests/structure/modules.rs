//! A crate's modules, and the paths that each one names.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use proc_macro2::{TokenStream, TokenTree};
use syn::visit::{self, Visit};
use syn::{Attribute, ImplItem, Item, UseTree};

/// The segments of a path, such as `["text", "fit", "Fitted"]`.
pub type Segments = Vec<String>;

/// The modules outside `#[cfg(test)]`, by their path from the crate's root.
#[derive(Default)]
pub struct Modules(BTreeMap<Segments, Module>);

#[derive(Default)]
struct Module {
    /// Every path in its code, as written.
    paths: BTreeSet<Segments>,
    /// The names that its `use` items bind, with their paths as written.
    imports: BTreeMap<String, Segments>,
    /// The paths before each `::*`.
    globs: Vec<Segments>,
    /// The names of its own items.
    items: BTreeSet<String>,
}

impl Modules {
    pub fn read(root: &Path) -> Self {
        let mut modules = Self::default();
        modules.add(Vec::new(), &parse(root), root.parent().unwrap());
        modules
    }

    /// Each module, with each thing in this crate that it names, by the path that defines it.
    pub fn uses(&self) -> impl Iterator<Item = (&Segments, Segments)> {
        self.0.iter().flat_map(move |(at, module)| {
            module.paths.iter().filter_map(move |path| Some((at, self.resolve(at, path, &[])?)))
        })
    }

    /// `folder` holds the files of the module's children.
    fn add(&mut self, at: Segments, items: &[Item], folder: &Path) {
        let mut module = Module::default();
        for item in items {
            match item {
                Item::Mod(child) if !is_for_tests(&child.attrs) => {
                    let name = child.ident.to_string();
                    let (file, folder) = (folder.join(format!("{name}.rs")), folder.join(&name));
                    let items = match &child.content {
                        Some((_, items)) => items,
                        None if file.exists() => &parse(&file),
                        None => &parse(&folder.join("mod.rs")),
                    };
                    self.add(joined(&at, &name), items, &folder);
                }
                _ => module.visit_item(item),
            }
        }
        self.0.insert(at, module);
    }

    /// `None` for what is not in this crate. `pending` holds the lookups that led to this one.
    fn resolve(&self, from: &[String], path: &[String], pending: &[Segments]) -> Option<Segments> {
        let mut at = from.to_vec();
        for segment in path {
            match segment.as_str() {
                // The rest names a variant or an associated item.
                _ if !self.0.contains_key(&at) => break,
                "crate" => at.clear(),
                "super" => drop(at.pop()),
                "self" => {}
                name => match self.look_up(&at, name, pending) {
                    Some(found) => at = found,
                    // A macro may define it.
                    None if at != from && !self.0[&at].imports.contains_key(name) => {
                        at.push(name.to_owned());
                    }
                    None => return None,
                },
            }
        }
        Some(at)
    }

    fn look_up(&self, at: &[String], name: &str, pending: &[Segments]) -> Option<Segments> {
        let (module, own) = (self.0.get(at)?, joined(at, name));
        if self.0.contains_key(&own) || module.items.contains(name) {
            return Some(own);
        }
        if pending.contains(&own) {
            return None;
        }
        let pending = [pending, &[own]].concat();
        if let Some(path) = module.imports.get(name) {
            return self.resolve(at, path, &pending);
        }
        let in_glob =
            |glob: &Segments| self.look_up(&self.resolve(at, glob, &pending)?, name, &pending);
        module.globs.iter().find_map(in_glob)
    }
}

impl Module {
    fn add_use(&mut self, before: &[String], tree: &UseTree) {
        let (last, bound) = match tree {
            UseTree::Path(step) => {
                return self.add_use(&joined(before, &step.ident.to_string()), &step.tree);
            }
            UseTree::Group(group) => {
                return group.items.iter().for_each(|tree| self.add_use(before, tree));
            }
            UseTree::Glob(_) => {
                self.paths.insert(before.to_vec());
                return self.globs.push(before.to_vec());
            }
            UseTree::Name(name) => (name.ident.to_string(), None),
            UseTree::Rename(rename) => (rename.ident.to_string(), Some(rename.rename.to_string())),
        };
        let path = if last == "self" { before.to_vec() } else { joined(before, &last) };
        self.imports.insert(bound.unwrap_or_else(|| path.last().unwrap().clone()), path.clone());
        self.paths.insert(path);
    }

    /// A macro's arguments have no grammar, so this takes any words joined by `::` for a path.
    fn add_tokens(&mut self, tokens: TokenStream) {
        let (mut path, mut colons) = (Segments::new(), 0);
        for token in tokens {
            match token {
                TokenTree::Punct(mark) if mark.as_char() == ':' => colons += 1,
                TokenTree::Ident(word) => {
                    if std::mem::take(&mut colons) != 2 {
                        path.clear();
                    }
                    path.push(word.to_string());
                    self.paths.extend((path.len() > 1).then(|| path.clone()));
                }
                TokenTree::Group(group) => self.add_tokens(group.stream()),
                TokenTree::Punct(_) | TokenTree::Literal(_) => (path, colons) = (Vec::new(), 0),
            }
        }
    }
}

impl Visit<'_> for Module {
    fn visit_item(&mut self, item: &Item) {
        let (attributes, name) = match item {
            Item::Const(it) => (&it.attrs, Some(&it.ident)),
            Item::Enum(it) => (&it.attrs, Some(&it.ident)),
            Item::Fn(it) => (&it.attrs, Some(&it.sig.ident)),
            Item::Static(it) => (&it.attrs, Some(&it.ident)),
            Item::Struct(it) => (&it.attrs, Some(&it.ident)),
            Item::Trait(it) => (&it.attrs, Some(&it.ident)),
            Item::Type(it) => (&it.attrs, Some(&it.ident)),
            Item::Macro(it) => (&it.attrs, it.ident.as_ref()),
            Item::Impl(it) => (&it.attrs, None),
            Item::Mod(it) => (&it.attrs, None),
            Item::Use(it) => (&it.attrs, None),
            _ => return visit::visit_item(self, item),
        };
        if !is_for_tests(attributes) {
            self.items.extend(name.map(ToString::to_string));
            visit::visit_item(self, item);
        }
    }

    fn visit_impl_item(&mut self, item: &ImplItem) {
        if !matches!(item, ImplItem::Fn(method) if is_for_tests(&method.attrs)) {
            visit::visit_impl_item(self, item);
        }
    }

    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.add_use(&[], &item.tree);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.paths.insert(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        visit::visit_path(self, path);
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        self.visit_path(&call.path);
        self.add_tokens(call.tokens.clone());
    }

    /// `pub(in crate::a)` uses nothing of `a`.
    fn visit_visibility(&mut self, _: &syn::Visibility) {}
}

fn parse(file: &Path) -> Vec<Item> {
    let text = fs::read_to_string(file).unwrap_or_else(|why| panic!("{}: {why}", file.display()));
    syn::parse_file(&text).unwrap_or_else(|why| panic!("{}: {why}", file.display())).items
}

fn is_for_tests(attributes: &[Attribute]) -> bool {
    let mut lists = attributes.iter().filter_map(|attribute| attribute.meta.require_list().ok());
    lists.any(|list| list.path.is_ident("cfg") && list.tokens.to_string() == "test")
}

fn joined(path: &[String], name: &str) -> Segments {
    path.iter().cloned().chain([name.to_owned()]).collect()
}
