//! An entry as a template sees it. All that a face can print passes through here, so that the
//! stamp can hash it.

mod shared;
mod stamp;

use std::collections::{BTreeMap, BTreeSet};

use cardc_content::declare::{FieldDecl, Kind, Shape};
use cardc_language::{Mark, TextRun};
use cardc_model::{Entry, Game};
use cardc_syntax::diagnostic::wording;
use minijinja::{Value, context};

pub use self::shared::SharedValues;
pub use self::stamp::add_to_stamp;
use super::look::Looks;
use super::rarity;
use super::template::{Pairs, Record};
use super::text::{RichText, TextPiece};

/// Fields that have a place of their own among the values, or none on any face.
const SET_APART: [&str; 6] = ["name", "rules", "flavor", "art", "artist", "copies"];

pub struct ValueBuilder<'a> {
    pub game: &'a Game,
    pub values: &'a SharedValues,
    pub looks: &'a Looks<'a>,
    /// The fields with `show = false` that the template reads all the same.
    pub hidden: &'a BTreeSet<String>,
}

/// A field's name, declaration and value.
type Shown<'a> = (&'a str, &'a FieldDecl, &'a cardc_model::Value);

impl ValueBuilder<'_> {
    /// The keys and values of `entry`, but for its stamp.
    pub fn entry(&self, kind: &Kind, entry: &Entry, art: Option<&str>) -> Pairs {
        let roles = &kind.roles;
        let roles = [
            ("cost", &roles.cost),
            ("type", &roles.r#type),
            ("rarity", &roles.rarity),
            ("faction", &roles.faction),
        ]
        .map(|(role, field)| (role, field.as_deref().unwrap_or(role)));
        let shown = shown(kind, entry);
        let mut pairs = self.common(kind, entry, &shown, &roles.map(|(_, field)| field));
        for (role, name) in roles {
            let shown = shown.iter().find(|(field, ..)| *field == name);
            // For rarity alone, so that a new type or faction changes no other card's stamp.
            let is_ranked = role == "rarity";
            let field = shown.map(|(_, decl, value)| self.field(name, decl, value, is_ranked));
            pairs.push((role, field.into()));
        }
        pairs.extend([
            ("key", entry.key().into()),
            ("upgrade_of", entry.upgrade_of.as_deref().into()),
            ("art", art.into()),
            ("artist", entry.get("artist").map(|artist| self.raw(artist)).into()),
            ("terms", self.terms(entry)),
        ]);
        pairs
    }

    /// What an entry and a part both have.
    fn common(&self, kind: &Kind, entry: &Entry, shown: &[Shown], roles: &[&str]) -> Pairs {
        let (mut stats, mut details, mut texts) = (Vec::new(), Vec::new(), Vec::new());
        for &(name, decl, value) in shown {
            let default = decl.default.as_ref().and_then(|default| default.number());
            let goes_without_saying =
                decl.built_in && default.is_some() && default == value.number();
            if SET_APART.contains(&name) || roles.contains(&name) || goes_without_saying {
                continue;
            }
            let list = match (&decl.shape, value) {
                (Shape::Int(_) | Shape::Number(_) | Shape::Range(_), _) => &mut stats,
                _ if decl.mechanic && value.text().is_some_and(is_figure) => &mut stats,
                (_, cardc_model::Value::Rules(_) | cardc_model::Value::Text(_)) => &mut texts,
                _ => &mut details,
            };
            list.push(self.field(name, decl, value, false));
        }
        let readable = kind.fields.iter().filter(|(name, decl)| {
            !decl.private && *name != "copies" && (decl.show || self.hidden.contains(*name))
        });
        let raw = |name: &str| Value::from(entry.get(name).map(|value| self.raw(value)));
        let fields = Value::from_pairs(readable.map(|(name, _)| (name, raw(name))));
        let printed = |wanted: &str| {
            let is_shown = shown.iter().any(|(name, ..)| *name == wanted);
            Value::from(fields.get_attr(wanted).ok().filter(|_| is_shown))
        };
        let is_named = kind.fields.get("name").is_none_or(|name| name.show);
        let rules_label = kind.fields.get("rules").map(|rules| rules.label.as_str());
        vec![
            ("id", entry.id.as_str().into()),
            ("kind", kind.name.as_str().into()),
            ("label", self.game.printed(&kind.label).into()),
            ("name", is_named.then(|| self.name(entry).into_value()).into()),
            ("rules", printed("rules")),
            (
                "rules_label",
                rules_label
                    .filter(|label| !["Rules", ""].contains(label))
                    .map(|label| self.game.printed(label))
                    .into(),
            ),
            ("flavor", printed("flavor")),
            ("fields", fields),
            ("stats", stats.into()),
            ("details", details.into()),
            ("texts", texts.into()),
            ("parts", self.parts(kind, entry)),
        ]
    }

    fn parts(&self, kind: &Kind, entry: &Entry) -> Value {
        // Templates take `choice` for the event's own, so those of a page are `page_choice`.
        let prefix = if kind.standard { format!("{}_", kind.name) } else { String::new() };
        let has_cycle = has_standard_field(kind, entry, "cycle");
        let groups = kind.parts.iter().map(|(name, kind)| {
            let siblings = entry.parts_of(name);
            // With a pattern, a move's chance depends on the moves before it.
            let is_limited = |part| {
                ["cooldown", "max_in_a_row"]
                    .iter()
                    .any(|field| has_standard_field(kind, part, field))
            };
            let has_pattern = name == "move" && (has_cycle || siblings.iter().any(is_limited));
            let parts = siblings.iter().zip(chances(siblings)).map(|(part, chance)| {
                let mut pairs = self.common(kind, part, &shown(kind, part), &[]);
                pairs.push(("chance", chance.filter(|_| !has_pattern).into()));
                Record::sorted(pairs)
            });
            (format!("{prefix}{name}"), parts.collect::<Value>())
        });
        Value::from_pairs(groups)
    }

    fn field(
        &self,
        name: &str,
        decl: &FieldDecl,
        value: &cardc_model::Value,
        is_ranked: bool,
    ) -> Value {
        let make = || {
            let mut pairs = self.pairs_of_field(name, decl, value);
            pairs.extend(is_ranked.then(|| rank(self.game, decl, value)).into_iter().flatten());
            Record::sorted(pairs)
        };
        let short = match value {
            cardc_model::Value::Word(word) => Ok(word),
            cardc_model::Value::Int(n) => Err(n),
            _ => return make(),
        };
        let from = (std::ptr::from_ref(decl), self.looks.identity(), short, is_ranked);
        self.values.once("field", from, make)
    }

    fn pairs_of_field(&self, name: &str, decl: &FieldDecl, value: &cardc_model::Value) -> Pairs {
        let choice = value.text().filter(|_| matches!(decl.shape, Shape::Choice(_)));
        let chosen = self.looks.icon(name, value).and_then(|icon| self.known_icon(icon));
        let namesake = || self.known_icon(&choice.unwrap_or(name).to_lowercase());
        vec![
            ("name", name.into()),
            ("label", self.game.printed(&decl.label).into()),
            ("value", self.raw(value)),
            ("text", self.text(Some(decl), value).into_value()),
            ("icon", chosen.or(decl.icon.as_deref()).or_else(namesake).into()),
            ("color", self.looks.color(name, value).into()),
            // Templates leave out built-in fields that they do not know, and standard ones are newer.
            ("built_in", (decl.built_in && !decl.standard).into()),
            ("is_rules", matches!(value, cardc_model::Value::Rules(_)).into()),
        ]
    }

    fn known_icon(&self, name: &str) -> Option<&str> {
        self.game.icons.get_key_value(name).map(|(name, _)| name.as_str())
    }

    /// The statuses and keywords that the rules name, each once, in the order met.
    fn terms(&self, entry: &Entry) -> Value {
        let marks =
            entry.all_rules().flat_map(|rules| &rules.text.runs).filter_map(|run| {
                match &run.mark {
                    Some(Mark::Status(id)) => Some(("status", id)),
                    Some(Mark::Keyword(id)) => Some(("keyword", id)),
                    Some(Mark::Icon(_)) | None => None,
                }
            });
        let (mut seen, has_reminders) = (BTreeSet::new(), self.looks.reminders());
        let terms = marks.filter(|mark| seen.insert(*mark)).map(|(kind, id)| {
            self.values.once("term", (kind, id, has_reminders), || {
                self.game.entry(kind, id).map(|term| self.term(term, has_reminders)).into()
            })
        });
        terms.filter(|term| !term.is_none()).collect()
    }

    fn term(&self, term: &Entry, has_reminder: bool) -> Value {
        let reminder = term.get("reminder").filter(|_| has_reminder);
        Record::of([
            ("id", term.id.as_str().into()),
            ("kind", term.kind.as_str().into()),
            ("name", self.name(term).into_value()),
            ("icon", self.known_icon(term.text("icon").unwrap_or(&term.id)).into()),
            ("reminder", reminder.map(|reminder| self.raw(reminder)).into()),
        ])
    }

    fn name(&self, entry: &Entry) -> RichText {
        entry.get("name").map_or_else(|| plain(entry.name()), |name| self.text(None, name))
    }

    /// A value as a template computes with it.
    fn raw(&self, value: &cardc_model::Value) -> Value {
        match value {
            cardc_model::Value::Bool(yes) => Value::from(*yes),
            cardc_model::Value::Int(n) => Value::from(*n),
            cardc_model::Value::Number(n) => Value::from(*n),
            cardc_model::Value::Word(word) | cardc_model::Value::Formula(word) => Value::from(word),
            cardc_model::Value::Ref { id, .. } => Value::from(id),
            cardc_model::Value::Text(_) | cardc_model::Value::Rules(_) => {
                self.text(None, value).into_value()
            }
            cardc_model::Value::Range { min, max } => {
                context! { min => *min, max => *max, text => self.text(None, value).into_value() }
            }
            cardc_model::Value::List(items) => {
                items.iter().map(|item| self.raw(&item.value)).collect()
            }
            cardc_model::Value::Table(_) => {
                Value::from_pairs(value.pairs().map(|(key, field)| (key, self.raw(&field.value))))
            }
        }
    }

    /// A value as a player reads it.
    fn text(&self, decl: Option<&FieldDecl>, value: &cardc_model::Value) -> RichText {
        let shape = decl.map(|decl| &decl.shape);
        let runs = |runs: &[TextRun]| RichText::from_runs(runs);
        match value {
            cardc_model::Value::Bool(yes) => {
                plain(self.game.printed(if *yes { "Yes" } else { "No" }))
            }
            cardc_model::Value::Int(n) => plain(n.to_string()),
            cardc_model::Value::Number(n) => plain(n.to_string()),
            cardc_model::Value::Word(word) if word.starts_with(char::is_alphabetic) => {
                plain(self.game.printed(&wording::title(word)))
            }
            cardc_model::Value::Word(word) | cardc_model::Value::Formula(word) => {
                plain(word.as_str())
            }
            cardc_model::Value::Text(text) => runs(&text.runs),
            cardc_model::Value::Rules(rules) => runs(&rules.text.runs),
            cardc_model::Value::Range { min, max } if min == max => plain(min.to_string()),
            cardc_model::Value::Range { min, max } => plain(format!("{min}–{max}")),
            cardc_model::Value::Ref { kind, id } => self.referred(kind, id),
            cardc_model::Value::List(items) => {
                let of = if let Some(Shape::List(of)) = shape { Some(&**of) } else { None };
                let is_prose =
                    items.iter().any(|item| matches!(item.value, cardc_model::Value::Rules(_)));
                joined(
                    items.iter().map(|item| self.text(of, &item.value)),
                    if is_prose { "\n" } else { ", " },
                )
            }
            cardc_model::Value::Table(_) => {
                let rows =
                    value.pairs().filter_map(|(key, field)| self.row(shape, key, &field.value));
                joined(rows, ", ")
            }
        }
    }

    /// One key of a table with its value: "Speed 2".
    fn row(
        &self,
        shape: Option<&Shape>,
        key: &str,
        value: &cardc_model::Value,
    ) -> Option<RichText> {
        let (label, decl) = match shape {
            Some(Shape::Record(fields)) => {
                let decl = fields.get(key).filter(|decl| decl.show && !decl.private)?;
                (plain(self.game.printed(&decl.label)), Some(decl))
            }
            Some(Shape::Map { keys, values }) => {
                let (kind, id) =
                    key.split_once('.').unwrap_or((keys.as_deref().unwrap_or(""), key));
                (self.referred(kind, id), Some(&**values))
            }
            _ => (plain(self.game.printed(&wording::title(key))), None),
        };
        Some(joined([label, self.text(decl, value)].into_iter(), " "))
    }

    fn referred(&self, kind: &str, id: &str) -> RichText {
        self.game
            .entry(kind, id)
            .map_or_else(|| plain(self.game.printed(&wording::title(id))), |entry| self.name(entry))
    }
}

/// Text that stands where a number would: "2/3", "1d6", "$60".
fn is_figure(text: &str) -> bool {
    let has_word = text.split(|c: char| !c.is_alphabetic()).any(|letters| letters.len() > 1);
    text.len() <= 12 && !has_word
}

fn rank(game: &Game, decl: &FieldDecl, value: &cardc_model::Value) -> [(&'static str, Value); 3] {
    let choices = if let Shape::Choice(choices) = &decl.shape { &choices[..] } else { &[] };
    let place = value.text().and_then(|word| rarity::rank(game, choices, word));
    let (pips, tier) = place.map_or((0, 0), |(rank, ranks)| rarity::marks(rank, ranks));
    [("rank", place.map(|(rank, _)| rank).into()), ("pips", pips.into()), ("tier", tier.into())]
}

/// The fields that a face prints, in the order declared.
fn shown<'a>(kind: &'a Kind, entry: &'a Entry) -> Vec<Shown<'a>> {
    let shown = entry.fields.iter().filter_map(|(name, field)| {
        let decl = kind.fields.get(name).filter(|decl| decl.show && !decl.private)?;
        let is_empty = match &field.value {
            cardc_model::Value::Bool(yes) => !yes,
            cardc_model::Value::Text(text) => text.typed.trim().is_empty(),
            cardc_model::Value::Rules(rules) => rules.text.typed.trim().is_empty(),
            cardc_model::Value::List(items) => items.is_empty(),
            cardc_model::Value::Table(table) => table.is_empty(),
            _ => false,
        };
        (!is_empty).then_some((name.as_str(), decl, &field.value))
    });
    shown.collect()
}

/// How likely each weighted part is among those of its priority, in percent. There is no one
/// figure when they hang on different conditions.
fn chances(parts: &[Entry]) -> Vec<Option<f64>> {
    let priority = |part: &Entry| part.number("priority").map(f64::to_bits);
    let mut groups = BTreeMap::new();
    for part in parts {
        let own = conditions(part);
        let (shared, total) = groups.entry(priority(part)).or_insert((own.clone(), Some(0.0)));
        let weight = part.number("weight").filter(|_| *shared == own);
        *total = total.zip(weight).map(|(total, weight)| total + weight);
    }
    let chance = |part: &Entry| {
        let total = groups.get(&priority(part))?.1.filter(|total| *total > 0.0)?;
        Some(100.0 * part.number("weight")? / total)
    };
    parts.iter().map(chance).collect()
}

fn has_standard_field(kind: &Kind, entry: &Entry, field: &str) -> bool {
    entry.get(field).is_some() && kind.fields.get(field).is_some_and(|decl| decl.standard)
}

fn conditions(part: &Entry) -> Vec<&str> {
    let when = part.rules().into_iter().filter(|(name, _)| *name == "when");
    let phases = part.get("phases").into_iter().flat_map(cardc_model::Value::items);
    let phases = phases.filter_map(|phase| phase.value.text());
    when.map(|(_, when)| when.text.typed.as_str()).chain(phases).collect()
}

fn plain(text: impl Into<std::sync::Arc<str>>) -> RichText {
    RichText(vec![TextPiece::plain(text)])
}

fn joined(items: impl Iterator<Item = RichText>, separator: &str) -> RichText {
    let mut pieces = Vec::new();
    for (at, item) in items.enumerate() {
        pieces.extend((at > 0).then(|| TextPiece::plain(separator)));
        pieces.extend(item.0);
    }
    RichText(pieces)
}
