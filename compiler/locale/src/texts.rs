//! Goes through every text and label that a game prints.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use cardc_content::declare::{FieldDecl, Kind, Shape};
use cardc_language::{Text, TextRun};
use cardc_model::{Entry, Field, Game, Value};
use cardc_syntax::diagnostic::wording;

/// The built-in text fields that are for players.
const PROSE: [&str; 6] = ["name", "flavor", "reminder", "prompt", "text", "telegraph"];

pub trait Visitor {
    /// `context` is the entry's key and the field: `card.jab.name`. `None` leaves the text as it is.
    fn text(&mut self, context: &str, is_rules: bool, text: &[TextRun]) -> Option<Vec<TextRun>>;
    fn label(&mut self, label: &str);
}

struct Walk<'a, V> {
    visitor: &'a mut V,
    /// The entries that a printed field names.
    named: BTreeSet<String>,
    /// The source of each context, for the upgrades that repeat it.
    sources: HashMap<String, Vec<TextRun>>,
    /// The context of the entry that is being walked, and of its base if it is an upgrade.
    upgrade: Option<(String, String)>,
    replaced: BTreeMap<String, String>,
}

/// Returns what each text that it has replaced was, without its marks.
pub fn visit(game: &mut Game, visitor: &mut impl Visitor) -> BTreeMap<String, String> {
    visitor.label(&game.settings.name());
    let mut walk = Walk {
        visitor,
        named: BTreeSet::new(),
        sources: HashMap::new(),
        upgrade: None,
        replaced: BTreeMap::new(),
    };
    for entry in &mut game.entries {
        if let Some(kind) = game.kinds.get(&entry.kind).filter(|kind| kind.face) {
            walk.upgrade = entry
                .upgrade_of
                .as_ref()
                .map(|base| (entry.key(), format!("{}.{base}", entry.kind)));
            walk.visitor.label(&kind.label);
            walk.entry(kind, entry, &entry.key());
        }
    }
    walk.upgrade = None;
    for entry in
        game.entries.iter_mut().filter(|it| game.kinds.get(&it.kind).is_some_and(|kind| !kind.face))
    {
        let (key, is_term) = (entry.key(), matches!(entry.kind.as_str(), "status" | "keyword"));
        if is_term || entry.kind == "deck" || walk.named.contains(&key) {
            walk.name(entry, &key);
        }
        // Reference pages print a term's reminder, or else its rules.
        let meaning =
            ["reminder", "rules"].into_iter().find(|name| is_term && entry.get(name).is_some());
        if let Some((name, field)) =
            meaning.and_then(|name| Some((name, Arc::make_mut(&mut entry.fields).get_mut(name)?)))
        {
            walk.value(None, &mut field.value, &format!("{key}.{name}"));
        }
    }
    walk.replaced
}

impl<V: Visitor> Walk<'_, V> {
    fn entry(&mut self, kind: &Kind, entry: &mut Entry, context: &str) {
        self.name(entry, context);
        for (name, field) in
            Arc::make_mut(&mut entry.fields).iter_mut().filter(|(name, _)| *name != "name")
        {
            let Some(decl) = kind.fields.get(name).filter(|decl| decl.show && !decl.private) else {
                continue;
            };
            if !["rules", "flavor", "art", "artist", "copies", "text", "prompt"]
                .contains(&name.as_str())
                || !["Rules", &wording::title(name)].contains(&decl.label.as_str())
            {
                self.visitor.label(&decl.label);
            }
            // A mechanic is compared as it is written, in every language.
            let is_prose = !decl.mechanic && (!decl.built_in || PROSE.contains(&name.as_str()));
            let is_text = |shape: &Shape| matches!(shape, Shape::Text);
            if is_prose
                || !(is_text(&decl.shape)
                    || matches!(&decl.shape, Shape::List(of) if is_text(&of.shape)))
            {
                self.value(Some(decl), &mut field.value, &format!("{context}.{name}"));
            }
        }
        for (name, parts) in &mut entry.parts {
            for (kind, part) in kind.parts.get(name).into_iter().cycle().zip(parts) {
                let context = format!("{context}.{}", part.key());
                self.entry(kind, part, &context);
            }
        }
    }

    fn name(&mut self, entry: &mut Entry, context: &str) {
        let (typed, span) = (entry.name(), entry.span);
        let mut name = entry.get("name").cloned().unwrap_or_else(|| {
            Value::Text(Text {
                runs: vec![TextRun { text: typed.clone(), ..TextRun::default() }],
                typed,
            })
        });
        if self.value(None, &mut name, &format!("{context}.name")) {
            Arc::make_mut(&mut entry.fields)
                .entry("name".to_owned())
                .or_insert(Field { span, value: Value::Bool(false) })
                .value = name;
        }
    }

    /// Whether it is a text, and was translated.
    fn value(&mut self, decl: Option<&FieldDecl>, value: &mut Value, context: &str) -> bool {
        let shape = decl.map(|decl| &decl.shape);
        match value {
            Value::Text(text) => return self.text(context, false, text),
            Value::Rules(rules) => {
                let original = rules.text.plain();
                rules.original = self.text(context, true, &mut rules.text).then(|| original.into());
            }
            Value::Word(word) if word.starts_with(char::is_alphabetic) => {
                self.visitor.label(&wording::title(word))
            }
            Value::Bool(true) => self.visitor.label("Yes"),
            Value::Ref { kind, id } => drop(self.named.insert(format!("{kind}.{id}"))),
            Value::List(items) => {
                let of = if let Some(Shape::List(of)) = shape { Some(&**of) } else { None };
                items.iter_mut().zip(1..).for_each(|(item, at)| {
                    _ = self.value(of, &mut item.value, &format!("{context}.{at}"))
                });
            }
            Value::Table(table) => {
                for (key, field) in table {
                    let of = match shape {
                        Some(Shape::Record(fields)) => {
                            fields.get(key).inspect(|it| self.visitor.label(&it.label))
                        }
                        Some(Shape::Map { keys: Some(kind), values }) => {
                            self.named.insert(format!("{kind}.{key}"));
                            Some(&**values)
                        }
                        _ => {
                            self.visitor.label(&wording::title(key));
                            None
                        }
                    };
                    if of.is_none_or(|of| !of.mechanic || !matches!(of.shape, Shape::Text)) {
                        self.value(of, &mut field.value, &format!("{context}.{key}"));
                    }
                }
            }
            _ => {}
        }
        false
    }

    fn text(&mut self, context: &str, is_rules: bool, text: &mut Text) -> bool {
        // An upgrade shares its base's message where it has the same words, or the same name and a plus.
        let of_base = self.upgrade.as_ref().map(|(own, base)| context.replacen(own, base, 1));
        let plain = |runs: &[TextRun]| runs.iter().map(|run| run.text.as_str()).collect::<String>();
        let shared = of_base.and_then(|context| {
            let source = self.sources.get(&context)?.clone();
            let rest = text.plain().strip_prefix(&plain(&source))?.to_owned();
            ["", "+"].contains(&rest.as_str()).then_some((context, source, rest))
        });
        let (context, source, rest) =
            shared.unwrap_or_else(|| (context.to_owned(), text.runs.clone(), String::new()));
        let translated = self.visitor.text(&context, is_rules, &source);
        self.sources.insert(context, source);
        let Some(mut runs) = translated else { return false };
        runs.extend((!rest.is_empty()).then(|| TextRun { text: rest, ..TextRun::default() }));
        runs.dedup_by(|next, run| {
            let is_alike = (run.bold, run.italic, &run.mark, &next.mark)
                == (next.bold, next.italic, &None, &None);
            is_alike.then(|| run.text.push_str(&next.text)).is_some()
        });
        let styled = |run: &TextRun| {
            format!(
                "{0}{1}{0}",
                "*".repeat(2 * usize::from(run.bold) + usize::from(run.italic)),
                run.text
            )
        };
        self.replaced.insert(plain(&runs), text.plain());
        *text = Text { typed: runs.iter().map(styled).collect(), runs };
        true
    }
}
