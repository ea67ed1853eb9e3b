//! Entries and effects as expressions see them. Each name is worked out when it is asked for.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use cardc_content::declare::{FieldDecl, Kind, Shape};
use cardc_language::{Form, Term};
use cardc_model::{Entry, Value};
use minijinja::Value as Jinja;
use minijinja::value::{Enumerator, Object, Serde, ValueKind};

use super::{Scope, Stop, number};
use crate::analysis::bound::{Bound, Gauge, Setting, Unit};
use crate::analysis::plays;
use crate::analysis::programs::Programs;

/// The names that every entry has, beside its fields and parts.
const FACTS: [&str; 10] =
    ["id", "kind", "upgraded", "value", "members", "size", "effects", "applies", "gains", "deals"];

/// The names that an expression about an entry of this kind may use.
pub fn names_of(kind: &Kind) -> Vec<&str> {
    kind.fields.keys().chain(kind.parts.keys()).map(String::as_str).chain(FACTS).collect()
}

/// A name of a context's subject, if it has it.
pub fn attribute(subject: &Jinja, name: &str) -> Option<Jinja> {
    if let Some(view) = subject.downcast_object_ref::<View>() {
        view.get(name)
    } else if let Some(table) = subject.downcast_object_ref::<Table>() {
        table.get(name)
    } else {
        subject
            .get_attr(name)
            .ok()
            .filter(|value| subject.kind() == ValueKind::Map && !value.is_undefined())
    }
}

pub fn attributes(subject: &Jinja) -> Vec<String> {
    let keys =
        subject.try_iter().into_iter().flatten().filter(|_| subject.kind() == ValueKind::Map);
    keys.map(|key| key.to_string()).collect()
}

/// Whether [`attribute`] would find the name, without working its value out.
pub fn has(subject: &Jinja, name: &str) -> bool {
    match subject.downcast_object_ref::<View>() {
        Some(view) => view.names().contains(&name),
        None => attribute(subject, name).is_some(),
    }
}

#[derive(Debug, Clone)]
pub struct View {
    scope: Arc<Scope>,
    at: Address,
}

/// Which entry or part a view is of.
#[derive(Debug, Clone)]
pub struct Address {
    /// The entry's place in the game.
    index: usize,
    /// The way from there to a part: each part's kind and place.
    path: Vec<(String, usize)>,
    /// Its copies in the deck that it was reached through.
    count: Option<usize>,
}

impl Address {
    fn of(scope: &Scope, entry: &Entry) -> Self {
        Self { index: scope.pricer.game.position(entry), path: Vec::new(), count: None }
    }
}

impl View {
    pub fn of(scope: &Arc<Scope>, entry: &Entry) -> Jinja {
        Self::at(scope, Address::of(scope, entry))
    }

    pub fn at(scope: &Arc<Scope>, at: Address) -> Jinja {
        Jinja::from_object(Self { scope: Arc::clone(scope), at })
    }

    pub fn address(&self) -> &Address {
        &self.at
    }

    fn target(&self) -> Option<(&Kind, &Entry)> {
        let game = &self.scope.pricer.game;
        let root = game.entries.get(self.at.index)?;
        self.at.path.iter().try_fold(
            (game.kinds.get(&root.kind)?, root),
            |(kind, entry), (name, at)| {
                Some((kind.parts.get(name)?, entry.parts_of(name).get(*at)?))
            },
        )
    }

    fn get(&self, name: &str) -> Option<Jinja> {
        let (kind, entry) = self.target()?;
        let value = match kind.fields.get(name) {
            // A broken entry's fields may be missing, which is no fault of the expression.
            _ if entry.broken => Err(Stop::Unpriced(format!("{} has an error", entry.name()))),
            Some(_) if name == "name" => Ok(Jinja::from(entry.name())),
            Some(decl) => self.field(name, decl, entry.get(name)),
            None if kind.parts.contains_key(name) => Ok(self.parts(name, entry)),
            None => self.fact(name, kind, entry)?,
        };
        Some(value.unwrap_or_else(|stop| Jinja::from(self.scope.halt(stop))))
    }

    fn field(&self, name: &str, decl: &FieldDecl, value: Option<&Value>) -> Result<Jinja, Stop> {
        Ok(match (&decl.shape, value) {
            (Shape::Rules(_), None) => Jinja::from(0),
            (Shape::List(_), None) => Jinja::from(Vec::<Jinja>::new()),
            (Shape::Map { .. }, None) => Jinja::from(BTreeMap::<String, Jinja>::new()),
            (Shape::Int(_) | Shape::Number(_) | Shape::Range(_), Some(Value::Word(word)))
                if self.scope.needs_numbers =>
            {
                return Err(Stop::Unpriced(format!("its {name} is {word}")));
            }
            (Shape::List(item), Some(list)) => {
                let items =
                    list.items().iter().map(|field| self.field(name, item, Some(&field.value)));
                Jinja::from(items.collect::<Result<Vec<_>, _>>()?)
            }
            (Shape::Map { values, .. }, Some(table)) => {
                let pairs = table.pairs().map(|(key, field)| {
                    Ok((key.to_owned(), self.field(key, values, Some(&field.value))?))
                });
                Jinja::from(pairs.collect::<Result<BTreeMap<_, _>, Stop>>()?)
            }
            (Shape::Record(fields), Some(Value::Table(table))) => {
                let pairs = fields.iter().map(|(key, decl)| {
                    Ok((
                        key.clone(),
                        self.field(key, decl, table.get(key).map(|field| &field.value))?,
                    ))
                });
                self.table(pairs.collect::<Result<_, Stop>>()?, Missing::Fault)
            }
            (Shape::Ref(None), Some(Value::Ref { kind, id })) => {
                Jinja::from(format!("{kind}.{id}"))
            }
            (_, Some(Value::Ref { id: text, .. } | Value::Word(text) | Value::Formula(text))) => {
                Jinja::from(text.as_str())
            }
            (_, Some(Value::Text(text))) => Jinja::from(text.plain()),
            (_, Some(Value::Bool(yes))) => Jinja::from(*yes),
            (_, Some(Value::Int(n))) => Jinja::from(*n),
            (_, Some(Value::Number(n))) => number(*n),
            (_, Some(&Value::Range { min, max })) => {
                let ends = [("min", min), ("max", max), ("mean", f64::midpoint(min, max))];
                self.table(
                    ends.into_iter().map(|(key, n)| (key.to_owned(), number(n))).collect(),
                    Missing::Fault,
                )
            }
            (_, Some(Value::Rules(rules))) => {
                number(self.scope.pricer.sum(&self.scope, &rules.effects)?)
            }
            (_, None | Some(Value::List(_) | Value::Table(_))) => Jinja::from(()),
        })
    }

    fn parts(&self, name: &str, entry: &Entry) -> Jinja {
        let part = |at| {
            let path = [&self.at.path[..], &[(name.to_owned(), at)]].concat();
            Self::at(&self.scope, Address { index: self.at.index, path, count: None })
        };
        Jinja::from((0..entry.parts_of(name).len()).map(part).collect::<Vec<_>>())
    }

    fn fact(&self, name: &str, kind: &Kind, entry: &Entry) -> Option<Result<Jinja, Stop>> {
        let game = &self.scope.pricer.game;
        Some(Ok(match name {
            "id" => Jinja::from(entry.id.as_str()),
            "kind" => Jinja::from(entry.kind.as_str()),
            "upgraded" => Jinja::from(entry.upgrade_of.is_some()),
            "count" => Jinja::from(self.at.count?),
            "value" if self.at.path.is_empty() => {
                return Some(self.scope.pricer.value(&self.scope, entry).map(number));
            }
            "value" => {
                return Some(self.field("rules", kind.fields.get("rules")?, entry.get("rules")));
            }
            "size" => {
                Jinja::from(game.members(entry).iter().map(|(_, count)| count).sum::<usize>())
            }
            "members" => {
                let copies = game.members(entry).into_iter().flat_map(|(member, count)| {
                    let at = Address { count: Some(count), ..Address::of(&self.scope, member) };
                    std::iter::repeat_n(Self::at(&self.scope, at), count)
                });
                Jinja::from(copies.collect::<Vec<_>>())
            }
            "effects" => self.effects(entry),
            "applies" => self.stacks(kind, entry, Unit::is_foe),
            "gains" => self.stacks(kind, entry, |unit| !unit.is_foe()),
            "deals" => number(
                self.most(kind, entry, Unit::is_foe).remove(&Gauge::Damage).unwrap_or_default(),
            ),
            _ => return None,
        }))
    }

    fn effects(&self, entry: &Entry) -> Jinja {
        let mut effects = Vec::new();
        for (field, rules) in entry.with_parts().into_iter().flat_map(Entry::rules) {
            effects.extend(
                rules.packed_terms().into_iter().filter_map(|term| self.effect(field, term)),
            );
        }
        Jinja::from(effects)
    }

    fn effect(&self, field: &str, term: &Term) -> Option<Jinja> {
        let is_op = matches!(term.form, Form::Op(_) | Form::Keyword { .. } | Form::Free(_));
        let packed = is_op.then(|| term.to_json())?;
        let slots =
            packed.as_object()?.iter().map(|(key, value)| (key.clone(), Jinja::from(Serde(value))));
        let means = term
            .op()
            .and_then(|op| op.means())
            .map(|means| ("means".to_owned(), Jinja::from(means.name())));
        Some(
            self.table(
                [("field".to_owned(), Jinja::from(field))]
                    .into_iter()
                    .chain(means)
                    .chain(slots)
                    .collect(),
                Missing::Slot,
            ),
        )
    }

    /// The most of each gauge that any one play gives a unit of one side.
    fn most(
        &self,
        kind: &Kind,
        entry: &Entry,
        is_counted: fn(Unit) -> bool,
    ) -> BTreeMap<Gauge, f64> {
        let (game, statuses) = (&self.scope.pricer.game, &self.scope.pricer.statuses);
        let (programs, mut most) =
            (Programs::new(game, kind, entry), BTreeMap::<Gauge, f64>::new());
        for play in plays::of(&programs) {
            let peaks = Bound::new(&play, Setting::bare(statuses, entry)).peaks;
            for peak in peaks.into_iter().filter(|peak| is_counted(peak.unit)) {
                let so_far = most.entry(peak.gauge).or_default();
                *so_far = so_far.max(peak.most);
            }
        }
        most
    }

    fn stacks(&self, kind: &Kind, entry: &Entry, is_counted: fn(Unit) -> bool) -> Jinja {
        let most = self.most(kind, entry, is_counted);
        let statuses = self.scope.pricer.game.all("status").iter().map(|status| {
            (
                status.id.clone(),
                number(
                    most.get(&Gauge::Status(status.id.as_str().into()))
                        .copied()
                        .unwrap_or_default(),
                ),
            )
        });
        self.table(statuses.collect(), Missing::Status)
    }

    fn table(&self, values: BTreeMap<String, Jinja>, missing: Missing) -> Jinja {
        Jinja::from_object(Table { scope: Arc::clone(&self.scope), values, missing })
    }

    fn names(&self) -> Vec<&str> {
        let names = self.target().map(|(kind, _)| names_of(kind)).unwrap_or_default();
        names.into_iter().chain(self.at.count.map(|_| "count")).collect()
    }
}

impl Object for View {
    fn get_value(self: &Arc<Self>, key: &Jinja) -> Option<Jinja> {
        let name = key.as_str()?;
        self.get(name)
            .or_else(|| Some(Jinja::from(self.scope.halt(Stop::unknown_name(name, self.names())))))
    }

    fn enumerate(self: &Arc<Self>) -> Enumerator {
        Enumerator::Values(self.names().into_iter().map(Jinja::from).collect())
    }

    fn custom_cmp(
        self: &Arc<Self>,
        other: &minijinja::value::DynObject,
    ) -> Option<std::cmp::Ordering> {
        let other = other.downcast_ref::<Self>()?;
        Some((self.at.index, &self.at.path).cmp(&(other.at.index, &other.at.path)))
    }

    fn render(self: &Arc<Self>, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.target().map(|(_, entry)| entry.name()).unwrap_or_default())
    }
}

/// Fixed names, among which a misspelt one is an error.
#[derive(Debug)]
struct Table {
    scope: Arc<Scope>,
    values: BTreeMap<String, Jinja>,
    missing: Missing,
}

/// Which names a table takes although it does not hold them.
#[derive(Debug, Clone, Copy)]
enum Missing {
    Fault,
    /// Any phrase's slot, as `none`, so that one expression can go through all effects.
    Slot,
    /// A shipped status that the game does not use yet, as 0.
    Status,
}

impl Table {
    fn get(&self, name: &str) -> Option<Jinja> {
        let game = &self.scope.pricer.game;
        let is_slot = || {
            ["means", "keyword", "amount", "text"].contains(&name)
                || game
                    .phrases
                    .values()
                    .any(|phrase| phrase.slots.iter().any(|slot| slot.name == name))
        };
        self.values.get(name).cloned().or_else(|| match self.missing {
            Missing::Fault => None,
            Missing::Slot => is_slot().then(|| Jinja::from(())),
            Missing::Status => {
                game.unused.contains(&format!("status.{name}")).then(|| Jinja::from(0))
            }
        })
    }
}

impl Object for Table {
    fn get_value(self: &Arc<Self>, key: &Jinja) -> Option<Jinja> {
        let name = key.as_str()?;
        let unknown =
            || self.scope.halt(Stop::unknown_name(name, self.values.keys().map(String::as_str)));
        self.get(name).or_else(|| Some(Jinja::from(unknown())))
    }

    fn enumerate(self: &Arc<Self>) -> Enumerator {
        Enumerator::Values(self.values.keys().map(|key| Jinja::from(key.as_str())).collect())
    }

    fn render(self: &Arc<Self>, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match ["min", "max", "mean"].map(|key| self.values.get(key)) {
            [Some(min), Some(max), Some(_)] if min == max => write!(f, "{min}"),
            [Some(min), Some(max), Some(_)] => write!(f, "{min}-{max}"),
            _ => f.debug_map().entries(&self.values).finish(),
        }
    }
}
