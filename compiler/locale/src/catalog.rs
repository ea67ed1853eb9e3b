//! A language's messages, from a game's PO file and its bases', and whether each can be used.

use std::collections::{BTreeSet, HashMap};

use cardc_language::tokens;
use cardc_syntax::diagnostic::{Code, Diagnostic, wording};

use crate::plural::Plurals;
use crate::po::Message;
use crate::shape::{self, placeholders};

/// The context of a sentence of rules, and of a word that is no entry's own. Any other names an entry and a field.
pub const SENTENCE: &str = "rules";
pub const LABEL: &str = "label";

/// A context, and the [`key`](shape::key) of a source.
pub type Key = (String, String);

pub struct Catalog {
    pub language: String,
    pub plurals: Plurals,
    messages: HashMap<Key, Message>,
    /// The key of the last message of each context.
    by_context: HashMap<String, Key>,
}

pub fn key(context: &str, id: &str) -> Key {
    (context.to_owned(), shape::key(id))
}

impl Catalog {
    /// A later message replaces an earlier one, unless it is blank.
    pub fn new(language: &str, plurals: Plurals, all: impl IntoIterator<Item = Message>) -> Self {
        let (mut messages, mut by_context) = (HashMap::new(), HashMap::new());
        for message in all.into_iter().filter(|it| !it.is_obsolete && !it.is_header()) {
            let key = key(&message.context, &message.id);
            by_context.insert(message.context.clone(), key.clone());
            if !message.is_blank() {
                messages.insert(key, message);
            }
        }
        Self { language: language.to_owned(), plurals, messages, by_context }
    }

    pub fn has_context(&self, context: &str) -> bool {
        self.by_context.contains_key(context)
    }

    /// `Ok(None)` if there is no translation. An error says why the one that there is cannot be used.
    pub fn find(&self, key: &Key) -> Result<Option<&Message>, Box<Diagnostic>> {
        let fault = |message: &Message, what: String, help: &str| {
            Err(Box::new(
                Diagnostic::new(
                    Code::Translation,
                    message.span,
                    format!("this translation {what}, so the source is printed"),
                )
                .help(help),
            ))
        };
        let Some(message) = self.messages.get(key) else {
            let is_of_field = ![SENTENCE, LABEL].contains(&key.0.as_str());
            let earlier = self
                .by_context
                .get(&key.0)
                .and_then(|it| self.messages.get(it))
                .filter(|_| is_of_field);
            return earlier.map_or(Ok(None), |it| {
                fault(
                    it,
                    format!("is of an earlier text of {}", key.0),
                    "run `cardc translate`, and bring it up to date",
                )
            });
        };
        if message.is_fuzzy() {
            return fault(
                message,
                "is marked fuzzy".to_owned(),
                "check it against its source, and remove the mark",
            );
        }
        let forms = self.plurals.count;
        if message.plural.is_some()
            && message.texts.iter().filter(|it| !it.is_empty()).count() != forms
        {
            return fault(
                message,
                format!(
                    "does not have the {} of `{}`",
                    wording::count(forms, "plural form"),
                    self.language
                ),
                "fill in each `msgstr[...]` that `cardc translate` writes",
            );
        }
        match message
            .texts
            .iter()
            .enumerate()
            .find_map(|(form, text)| self.mismatch(message, form, text))
        {
            Some(what) => fault(
                message,
                what,
                "keep each of the source's placeholders and icons, in any order, and add none",
            ),
            None => Ok(Some(message)),
        }
    }

    fn mismatch(&self, message: &Message, form: usize, text: &str) -> Option<String> {
        // `{n|card|cards}` prints a word, and not the number.
        let names = |text| {
            placeholders(text)
                .filter(|it| !it.rest.starts_with('|'))
                .map(|it| it.name)
                .collect::<Vec<_>>()
        };
        let (wanted, given) = (names(&message.id), names(text));
        let times = |all: &[&str], name: &str| all.iter().filter(|it| **it == name).count();
        // A form for one number alone may say it in words.
        let is_implied = |name| {
            name == "n" && message.plural.is_some() && self.plurals.numbers(form).count() == 1
        };
        if let Some(lost) =
            wanted.iter().find(|it| times(&given, it) < times(&wanted, it) && !is_implied(**it))
        {
            return Some(format!("lacks `{{{lost}}}`"));
        }
        if let Some(added) = placeholders(text).find(|it| !wanted.contains(&it.name)) {
            return Some(format!("has `{{{}}}`, which its source does not", added.name));
        }
        if let Some(short) = placeholders(text).find(|it| {
            it.rest.starts_with('|') && it.rest.matches('|').count() != self.plurals.count
        }) {
            return Some(format!(
                "does not give `{{{}|...}}` {}",
                short.name,
                wording::count(self.plurals.count, "form")
            ));
        }
        // "A card" and "twice" may become digits.
        let numbers = |text: &str, is_any: bool| {
            tokens(text)
                .into_iter()
                .filter(|it| is_any || text[it.range.clone()].starts_with(char::is_numeric))
                .filter(|it| it.number.is_some())
                .map(|it| it.text)
                .collect::<BTreeSet<_>>()
        };
        let (known, bare) = (
            numbers(&message.id, true),
            placeholders(text).fold(text.to_owned(), |all, it| all.replace(&text[it.range], " ")),
        );
        numbers(&bare, false)
            .into_iter()
            .find(|it| it != "1" && !known.contains(it))
            .map(|it| format!("has the number {it}, which its source does not"))
    }
}
