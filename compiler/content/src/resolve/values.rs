//! Completes an entry's values, and checks what a schema cannot: references, knobs and ranges.

use std::collections::BTreeMap;

use cardc_syntax::diagnostic::{Code, Diagnostic, Span, limits, wording};
use cardc_syntax::source::{Data, Node};
use indexmap::IndexMap;

use super::{Copier, Draft, Ids, parts};
use crate::declare::{FieldDecl, Kind, Kinds, Limits, Shape};

/// Checks the statuses that fields name.
pub fn check_declarations(kinds: &Kinds, ids: &Ids, diagnostics: &mut Vec<Diagnostic>) {
    for kind in kinds.values() {
        for status in kind.fields.values().filter_map(|field| field.status.as_ref()) {
            diagnostics.extend(
                ids.check(Some("status"), status, status.node.span).err().map(|fault| *fault),
            );
        }
        check_declarations(&kind.parts, ids, diagnostics);
    }
}

pub fn complete(
    kind: &Kind,
    draft: &mut Draft,
    ids: &Ids,
    knobs: &BTreeMap<String, f64>,
    copier: &Copier,
) -> Vec<Diagnostic> {
    let mut values =
        Values { ids, knobs, copier, broken: draft.broken, refers: false, diagnostics: Vec::new() };
    values.entry(kind, &mut draft.node);
    values.structure(&kind.name, &draft.node);
    values.diagnostics.extend(parts::check(kind, &draft.node));
    draft.refers = values.refers;
    values.diagnostics
}

/// The two ends of `"12-15"`, or of one number.
pub fn range(node: &Node) -> Option<(f64, f64)> {
    if let Some(n) = node.number() {
        return Some((n, n));
    }
    let text = node.text()?.trim().replace(['–', '—'], "-");
    let number = |text: &str| text.trim().parse().ok().filter(|n: &f64| n.abs() <= limits::NUMBER);
    match text.match_indices('-').find(|&(at, _)| at > 0) {
        Some((at, _)) => number(&text[..at]).zip(number(&text[at + 1..])),
        None => number(&text).map(|n| (n, n)),
    }
}

struct Values<'a> {
    ids: &'a Ids,
    knobs: &'a BTreeMap<String, f64>,
    copier: &'a Copier,
    /// The entry has an error already, which may be why a field is missing.
    broken: bool,
    refers: bool,
    diagnostics: Vec<Diagnostic>,
}

impl Values<'_> {
    fn entry(&mut self, kind: &Kind, node: &mut Node) {
        self.fields(&kind.fields, node);
        let Some(table) = node.table_mut() else { return };
        for (name, part_kind) in &kind.parts {
            let parts = table.get_mut(name).and_then(Node::table_mut);
            for part in parts.into_iter().flat_map(|parts| parts.values_mut()) {
                self.entry(part_kind, part);
            }
        }
    }

    fn fields(&mut self, fields: &IndexMap<String, FieldDecl>, node: &mut Node) {
        let header = node.key;
        let Some(table) = node.table_mut() else { return };
        for (name, field) in fields {
            if let Some(default) = field.default.as_ref().filter(|_| !table.contains_key(name)) {
                table.extend(self.copier.copy(default).map(|default| (name.clone(), default)));
            }
            match table.get_mut(name) {
                Some(value) => self.value(name, field, value),
                None if field.is_required() && !self.broken => {
                    self.refuse(
                        Code::Schema,
                        header,
                        format!("this has no `{name}`, and inherits none"),
                        format!("add `{name}`"),
                    );
                }
                None => {}
            }
        }
    }

    fn value(&mut self, name: &str, field: &FieldDecl, node: &mut Node) {
        match (&field.shape, &mut node.data) {
            (
                Shape::Int(limits) | Shape::Number(limits) | Shape::Range(limits),
                Data::Text(word),
            ) if limits.also.contains(word) => {}
            (Shape::Int(limits), Data::Text(_)) => self.knob(name, limits, true, node),
            (Shape::Number(limits), Data::Text(_)) => self.knob(name, limits, false, node),
            (Shape::Range(limits), Data::Text(_) | Data::Int(_) | Data::Float(_)) => {
                self.range(name, limits, node)
            }
            (Shape::Ref(kind), Data::Text(written)) => {
                if let Some(id) =
                    kind.as_ref().and_then(|kind| written.strip_prefix(kind)?.strip_prefix('.'))
                {
                    *written = id.to_owned();
                }
                match kind.as_deref().filter(|_| written.contains('.')) {
                    Some(kind) => {
                        let message = format!(
                            "`{name}` takes {}, not {written}",
                            wording::a(&kind.replace('_', " "))
                        );
                        self.refuse(
                            Code::UnknownRef,
                            node.span,
                            message,
                            format!("write the id of a `[{kind}.ID]`"),
                        );
                    }
                    None => self.reference(kind.as_deref(), written, node.span),
                }
            }
            (Shape::List(item), Data::List(items)) => {
                items.iter_mut().for_each(|node| self.value(name, item, node))
            }
            (Shape::Map { keys, values }, Data::Table(table)) => {
                for (key, value) in table.iter_mut() {
                    if keys.is_some() {
                        self.reference(keys.as_deref(), key, value.key);
                    }
                    self.value(key, values, value);
                }
            }
            (Shape::Record(fields), Data::Table(_)) => self.fields(fields, node),
            _ => {}
        }
    }

    /// Puts a knob's value in place of `"{id}"`.
    fn knob(&mut self, name: &str, limits: &Limits, is_whole: bool, node: &mut Node) {
        let Some(id) = node.text().and_then(|text| text.strip_prefix('{')?.strip_suffix('}'))
        else {
            return;
        };
        let Some(&value) = self.knobs.get(id) else {
            if self.ids.check(Some("knob"), id, node.span).is_ok() && !self.broken {
                self.refuse(
                    Code::Schema,
                    node.span,
                    format!("the knob `{id}` has no number of its own"),
                    "write a number as its `value`",
                );
            }
            return self.reference(Some("knob"), id, node.span);
        };
        let fault = outside(value, limits)
            .or_else(|| (is_whole && value.fract() != 0.0).then(|| "a whole number".into()));
        if let Some(expected) = fault {
            let message = format!("`{name}` must be {expected}, and the knob `{id}` is {value}");
            self.refuse(
                Code::Schema,
                node.span,
                message,
                "change the knob, or write a number here",
            );
        }
        node.data = Data::Float(value);
    }

    fn range(&mut self, name: &str, limits: &Limits, node: &mut Node) {
        if let Data::Text(text) = &mut node.data
            && text.contains('{')
        {
            for (id, value) in self.knobs {
                *text = text.replace(&format!("{{{id}}}"), &value.to_string());
            }
        }
        let (message, help) = match range(node) {
            None => (
                format!("`{name}` must be a range"),
                "write two numbers, as in \"12-15\", or one".to_owned(),
            ),
            Some((min, max)) if min > max => {
                (format!("`{name}` runs backwards"), format!("write \"{max}-{min}\""))
            }
            Some((min, max)) => match outside(min, limits).or_else(|| outside(max, limits)) {
                Some(expected) => (
                    format!("both ends of `{name}` must be {expected}"),
                    "narrow the range".to_owned(),
                ),
                None => return,
            },
        };
        self.refuse(Code::Schema, node.span, message, help);
    }

    /// What built-in kinds mean by their fields.
    fn structure(&mut self, kind: &str, node: &Node) {
        let pairs = |name: &str| node.get(name).into_iter().flat_map(Node::pairs);
        let counts = match kind {
            "deck" => pairs("cards").collect(),
            "encounter" | "matchup" => pairs("enemies").collect(),
            _ => Vec::new(),
        };
        let members = counts.iter().filter_map(|(_, count)| count.number()).sum::<f64>();
        let copies = node.get("copies").and_then(Node::number).unwrap_or(0.0);
        if members.max(copies) > limits::COPIES {
            let span = if copies > members { node.nearest(&["copies"]).span } else { node.key };
            self.refuse(
                Code::Limit,
                span,
                "this is too many copies",
                format!("ask for at most {}", limits::COPIES),
            );
        }
        match kind {
            "table" => pairs("rows")
                .filter(|(key, _)| is_reference(key))
                .for_each(|(key, row)| self.reference(None, key, row.key)),
            "knob" => {
                let is_pair = |safe: &&Node| matches!(safe.items(), [min, max] if min.number() <= max.number());
                if let Some(safe) = node.get("safe").filter(|safe| !is_pair(safe) && !self.broken) {
                    self.refuse(
                        Code::Schema,
                        safe.span,
                        "`safe` must be two numbers",
                        "write the lowest first: [1, 3]",
                    );
                }
            }
            _ => {}
        }
    }

    fn reference(&mut self, kind: Option<&str>, written: &str, span: Span) {
        self.refers = true;
        self.diagnostics.extend(self.ids.check(kind, written, span).err().map(|fault| *fault));
    }

    fn refuse(
        &mut self,
        code: Code,
        span: Span,
        message: impl Into<String>,
        help: impl Into<String>,
    ) {
        self.diagnostics.push(Diagnostic::new(code, span, message).help(help));
    }
}

/// Whether a table's row is `kind.id`, and not a label such as "1.5x gold".
fn is_reference(key: &str) -> bool {
    key.contains('.') && key.starts_with(|c: char| c.is_ascii_alphabetic()) && !key.contains(' ')
}

/// What a number should have been, if it is outside a field's limits.
fn outside(n: f64, limits: &Limits) -> Option<String> {
    let low = limits.min.filter(|&min| n < min).map(|min| format!("at least {min}"));
    low.or_else(|| limits.max.filter(|&max| n > max).map(|max| format!("at most {max}")))
}
