//! Finds the cards in a tree of values: a list of them, a map by id, or either under a key.

use cardc_syntax::diagnostic::wording;
use indexmap::{IndexMap, IndexSet};

use super::parse::Parsed;
use crate::cell::{Cell, fold, quoted};
use crate::read::sheet_name;
use crate::{Notes, SheetError, heading};

/// Keys that stand among cards and are about the file.
const ABOUT_THE_FILE: &str =
    "version meta metadata defaults default template templates config settings";

type Pairs = [(String, Parsed)];

/// One list of cards.
pub struct Collection {
    /// The keys or folders that lead to it, with `/` between them.
    pub name: String,
    pub cards: Vec<RawCard>,
}

/// One card.
#[derive(Default)]
pub struct RawCard {
    /// Its key in a map, or the name of its file.
    pub key: Option<String>,
    /// The path of the file that holds it alone.
    pub file: Option<String>,
    pub fields: Vec<(String, Parsed)>,
}

#[derive(Default)]
pub struct Finder {
    /// In a folder, a map that could be one card or hold several is likelier to be one.
    pub is_in_folder: bool,
    pub found: IndexMap<String, Vec<RawCard>>,
    /// Lists of bare words, which are cards only if nothing else is.
    pub words: IndexMap<String, Vec<RawCard>>,
    pub left_out: IndexSet<String>,
}

impl Finder {
    pub fn search(&mut self, name: &str, node: Parsed) {
        match node {
            Parsed::List(items) => self.search_list(name, items),
            Parsed::Map(pairs) if is_by_id(&pairs) => {
                for (key, node) in pairs {
                    match node {
                        Parsed::Map(fields) if !is_about_the_file(&key, Some(&fields)) => {
                            self.add(name, RawCard { key: Some(key), file: None, fields });
                        }
                        Parsed::Null if !is_about_the_file(&key, None) => {
                            self.add(name, RawCard { key: Some(key), ..RawCard::default() });
                        }
                        _ => drop(self.left_out.insert(key)),
                    }
                }
            }
            Parsed::Map(pairs) if self.is_container(&pairs) => {
                for (key, node) in pairs {
                    let is_list = matches!(node, Parsed::List(_));
                    if (is_list || holds_cards(&node)) && !is_about_the_file(&key, None) {
                        self.search(&below(name, &key), node);
                    } else if !node.is_scalar() {
                        self.left_out.insert(key);
                    }
                }
            }
            Parsed::Map(pairs) if !self.is_in_folder && is_texts_by_name(&pairs) => {
                for (key, text) in pairs {
                    let fields = vec![("name".into(), Parsed::Text(key)), ("text".into(), text)];
                    self.add(name, RawCard { fields, ..RawCard::default() });
                }
            }
            Parsed::Map(fields) if !fields.is_empty() => {
                self.add(name, RawCard { fields, ..RawCard::default() });
            }
            Parsed::Map(_)
            | Parsed::Null
            | Parsed::Bool(_)
            | Parsed::Number(_)
            | Parsed::Text(_) => {}
        }
    }

    fn search_list(&mut self, name: &str, items: Vec<Parsed>) {
        let is_sentence = |item: &Parsed| item.text().is_some_and(|t| Cell::new(t).is_sentence());
        if items.iter().all(Parsed::is_scalar) {
            let (heading, lists) = match items.iter().any(is_sentence) {
                true => ("text", &mut self.found),
                false => ("name", &mut self.words),
            };
            let record =
                |item| RawCard { fields: vec![(heading.into(), item)], ..RawCard::default() };
            lists.entry(name.into()).or_default().extend(items.into_iter().map(record));
            return;
        }
        // `- torch: {…}` is a card with its id, unless every item has the same key.
        let only_key = |item: &Parsed| match item.pairs()? {
            [(key, Parsed::Map(_))] => Some(key.clone()),
            _ => None,
        };
        let keys: Option<IndexSet<String>> = items.iter().map(only_key).collect();
        let has_ids = keys.is_some_and(|keys| keys.len() == items.len());
        let mut headings: Option<Vec<String>> = None;
        for (at, item) in items.into_iter().enumerate() {
            match item {
                Parsed::Map(pairs) if has_cards_key(&pairs) => {
                    let title = own_name(&pairs).map_or_else(|| (at + 1).to_string(), Into::into);
                    self.search(&below(name, &title), Parsed::Map(pairs));
                }
                Parsed::Map(_) if has_ids => self.search(name, item),
                Parsed::Map(fields) if fields.is_empty() => {}
                Parsed::Map(fields) => self.add(name, RawCard { fields, ..RawCard::default() }),
                Parsed::List(_) if holds_cards(&item) => self.search(name, item),
                // Rows of cells, below a row of headings.
                Parsed::List(cells) => match &headings {
                    None => headings = Some(cells.iter().map(as_heading).collect()),
                    Some(headings) => {
                        let spare = (headings.len() + 1..).map(|n| format!("Column {n}"));
                        let fields = headings.iter().cloned().chain(spare).zip(cells).collect();
                        self.add(name, RawCard { fields, ..RawCard::default() });
                    }
                },
                Parsed::Null => {}
                Parsed::Bool(_) | Parsed::Number(_) | Parsed::Text(_) => {
                    self.left_out.insert(as_heading(&item));
                }
            }
        }
    }

    pub fn add(&mut self, name: &str, record: RawCard) {
        self.found.entry(name.to_owned()).or_default().push(record);
    }

    /// Whether a map holds lists of cards, and is not a card that has lists of its own.
    fn is_container(&self, pairs: &Pairs) -> bool {
        let is_named = own_name(pairs).is_some();
        let own = || pairs.iter().filter(|(key, _)| !is_about_the_file(key, None));
        let lists = || own().map(|(_, node)| node).filter(|node| holds_cards(node));
        if has_cards_key(pairs) && !(self.is_in_folder && is_named && lists().next().is_none()) {
            return true;
        } else if lists().next().is_none() {
            let is_list = |node: &Parsed| matches!(node, Parsed::List(_));
            return !is_named && own().next().is_some() && own().all(|(_, node)| is_list(node));
        }
        let has_number = own().any(|(_, node)| matches!(node, Parsed::Number(_)));
        let has_named_cards = lists().any(has_names);
        match self.is_in_folder {
            true => !is_named && (has_named_cards || !own().any(|(_, node)| node.is_scalar())),
            false => !is_named || (has_named_cards && !has_number),
        }
    }

    pub fn finish(mut self, notes: &mut Notes) -> Result<Vec<Collection>, SheetError> {
        self.words.retain(|_, words| !words.is_empty());
        if self.found.is_empty() {
            self.found = self.words;
        } else {
            self.left_out.extend(self.words.into_keys());
        }
        if self.found.is_empty() {
            return Err(SheetError::Cells(vec![
                "it holds no cards; it needs a list of them, or a map from ids to cards".into(),
            ]));
        }
        if !self.left_out.is_empty() {
            let keys = wording::list(self.left_out.iter().map(|key| quoted(key)), "and");
            notes.push(format!("{keys}: left out, as not cards"));
        }
        // Among several, each needs a name that --sheet can give.
        let unnamed = if self.found.len() > 1 { "." } else { "" };
        let collection = |(name, cards): (String, _)| Collection {
            name: if name.is_empty() { unnamed.into() } else { name },
            cards,
        };
        Ok(self.found.into_iter().map(collection).collect())
    }
}

fn below(name: &str, key: &str) -> String {
    match name {
        "" => key.to_owned(),
        _ if fold(key) == "cards" => name.to_owned(),
        _ => format!("{name}/{key}"),
    }
}

fn as_heading(node: &Parsed) -> String {
    match node {
        Parsed::Text(text) => text.clone(),
        Parsed::Number(n) => n.to_string(),
        Parsed::Bool(yes) => yes.to_string(),
        Parsed::Null | Parsed::List(_) | Parsed::Map(_) => String::new(),
    }
}

pub fn own_name(pairs: &Pairs) -> Option<&str> {
    let texts = pairs.iter().filter_map(|(key, node)| Some((key, node.text()?)));
    texts.into_iter().find(|(key, _)| heading::is_usual_for("name", key)).map(|(_, name)| name)
}

fn has_field(pairs: &Pairs, field: &str) -> bool {
    pairs.iter().any(|(key, _)| heading::is_usual_for(field, key))
}

/// `fields` are what the key holds: a card may be called "Template".
fn is_about_the_file(key: &str, fields: Option<&Pairs>) -> bool {
    let is_card = |fields| has_field(fields, "name") && has_field(fields, "rules");
    let is_listed = ABOUT_THE_FILE.split(' ').any(|word| key.eq_ignore_ascii_case(word));
    key.starts_with(['$', '_', '.']) || (is_listed && !fields.is_some_and(is_card))
}

/// Whether a key such as `cards` holds a list of maps, or a map of them.
fn has_cards_key(pairs: &Pairs) -> bool {
    let has_maps = |node: &Parsed| match node {
        Parsed::List(items) => items.iter().any(|item| item.pairs().is_some()),
        Parsed::Map(pairs) => pairs.iter().any(|(_, node)| node.pairs().is_some()),
        Parsed::Null | Parsed::Bool(_) | Parsed::Number(_) | Parsed::Text(_) => false,
    };
    pairs
        .iter()
        .any(|(key, node)| has_maps(node) && fold(key) != "card" && sheet_name::is_cards(key))
}

fn holds_cards(node: &Parsed) -> bool {
    match node {
        Parsed::List(items) => items.iter().any(|item| item.pairs().is_some()),
        Parsed::Map(pairs) => is_by_id(pairs) || pairs.iter().any(|(_, node)| holds_cards(node)),
        Parsed::Null | Parsed::Bool(_) | Parsed::Number(_) | Parsed::Text(_) => false,
    }
}

/// Whether what [`holds_cards`] has cards with names or rules, and not only the steps of an effect.
fn has_names(node: &Parsed) -> bool {
    let is_card = |fields: &Pairs| own_name(fields).is_some() || has_field(fields, "rules");
    match node {
        Parsed::List(items) => items.iter().filter_map(Parsed::pairs).any(is_card),
        Parsed::Map(pairs) => {
            pairs.iter().any(|(_, node)| node.pairs().is_some_and(is_card) || has_names(node))
        }
        Parsed::Null | Parsed::Bool(_) | Parsed::Number(_) | Parsed::Text(_) => false,
    }
}

/// Whether most values are cards, and most keys are not the names of a card's fields.
fn is_by_id(pairs: &Pairs) -> bool {
    let is_card = |node: &Parsed| {
        let has_value = |fields: &Pairs| fields.iter().any(|(_, node)| node.is_scalar());
        let has_name = |fields: &Pairs| fields.iter().any(|(key, _)| fold(key) == "name");
        node.pairs().is_some_and(|f| (has_value(f) || has_name(f)) && !has_cards_key(f))
    };
    let is_list_of_maps = |node: &Parsed| matches!(node, Parsed::List(_)) && holds_cards(node);
    let own = || pairs.iter().filter(|(key, node)| !is_about_the_file(key, node.pairs()));
    let (all, cards) = (own().count(), own().filter(|(_, node)| is_card(node)).count());
    let is_field = |key: &str| heading::is_usual(key) || heading::is_group_of_fields(key);
    2 * cards > all
        && 2 * own().filter(|(key, _)| is_field(key)).count() < all
        && !own().any(|(_, node)| is_list_of_maps(node))
        && !has_cards_key(pairs)
}

/// `Torch: Deal 4 damage.`
fn is_texts_by_name(pairs: &Pairs) -> bool {
    let usual = pairs.iter().filter(|(key, _)| heading::is_usual(key)).count();
    pairs.iter().all(|(_, node)| node.text().is_some()) && 4 * usual < pairs.len()
}
