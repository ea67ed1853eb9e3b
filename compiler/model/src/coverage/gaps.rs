//! What stands between an entry and being understood.

use std::collections::BTreeSet;

use cardc_content::declare::{FieldDecl, Kind, Shape};
use cardc_language::{EFFECT, Form, FreeText, Rules};
use cardc_program::{Effect, Node, Program, Walk};

use crate::{Entry, Game, Value};

/// One rules text of an entry.
pub struct RulesText<'a> {
    /// The entry, or its part, that has it.
    owner: &'a Entry,
    field: &'a crate::Field,
    pub class: &'a str,
    pub rules: &'a Rules,
}

#[derive(Default)]
pub struct Gaps {
    /// The game's phrases and keywords that it uses and that have no meaning, as `kind.id`.
    pub undefined: BTreeSet<String>,
    /// Whether it has free text, or anything else that a meaning for those would leave opaque.
    pub has_other: bool,
}

impl Gaps {
    pub fn of(game: &Game, entry: &Entry) -> Self {
        let mut gaps = Self::default();
        for text in texts(game, entry) {
            text.program(game).walk(&mut |node| {
                if let Node::Effect(Effect::Opaque { text }) = node {
                    gaps.has_other |= undefined(game, text).is_none();
                    gaps.undefined.extend(undefined(game, text));
                }
            });
            // An opaque effect names only the first phrase that it could not do without.
            let ops = text.rules.terms().into_iter().filter_map(|term| term.op());
            gaps.undefined.extend(ops.filter_map(|op| undefined_phrase(game, &op.phrase.id)));
            gaps.has_other |= text.rules.gist.has_free_text;
        }
        gaps
    }

    pub fn is_none(&self) -> bool {
        self.undefined.is_empty() && !self.has_other
    }
}

fn undefined(game: &Game, id: &str) -> Option<String> {
    let is_bare = |keyword: &&Entry| keyword.get("means").or(keyword.get("rules")).is_none();
    undefined_phrase(game, id).or_else(|| game.entry("keyword", id).filter(is_bare).map(Entry::key))
}

fn undefined_phrase(game: &Game, id: &str) -> Option<String> {
    let phrase = game.phrases.get(id)?;
    (phrase.means.is_none() && phrase.rules.is_none()).then(|| format!("phrase.{id}"))
}

impl RulesText<'_> {
    /// As a pack holds it.
    fn program(&self, game: &Game) -> Program {
        match self.class {
            EFFECT => game.program(self.owner, self.rules),
            "condition" => game.requirements(self.rules),
            _ if self.rules.effects.is_empty() => Program::default(),
            _ => Program(vec![Effect::Opaque { text: self.rules.text.plain() }]),
        }
    }
}

/// What an entry means, if none of it is free text.
pub fn meaning(game: &Game, entry: &Entry) -> Option<Vec<Program>> {
    let program = |text: RulesText<'_>| text.program(game).without_origins();
    (!entry.gist.has_free_text).then(|| texts(game, entry).into_iter().map(program).collect())
}

pub fn free_text(rules: &Rules) -> impl Iterator<Item = &FreeText> {
    rules.terms().into_iter().filter_map(|term| match &term.form {
        Form::Free(free) => Some(&**free),
        _ => None,
    })
}

/// The game's own entries that have rules, with those rules. A text that is inherited counts once.
pub fn own_texts(game: &Game) -> impl Iterator<Item = (&Entry, Vec<RulesText<'_>>)> {
    let mut seen = BTreeSet::new();
    game.entries.iter().filter(|entry| !entry.shipped).filter_map(move |entry| {
        let mut texts = texts(game, entry);
        texts.retain(|text| !text.rules.effects.is_empty() && !seen.contains(&text.field.span));
        seen.extend(texts.iter().map(|text| text.field.span));
        (!texts.is_empty()).then_some((entry, texts))
    })
}

fn texts<'a>(game: &'a Game, entry: &'a Entry) -> Vec<RulesText<'a>> {
    let mut texts = Vec::new();
    game.kinds.get(&entry.kind).into_iter().for_each(|kind| add_texts(kind, entry, &mut texts));
    texts
}

fn add_texts<'a>(kind: &'a Kind, owner: &'a Entry, texts: &mut Vec<RulesText<'a>>) {
    for (name, field) in owner.fields.iter() {
        let class = kind.fields.get(name).map_or(EFFECT, class_of);
        field.value.visit(&mut |value| {
            if let Value::Rules(rules) = value {
                texts.push(RulesText { owner, field, class, rules });
            }
        });
    }
    for (name, kind) in &kind.parts {
        owner.parts_of(name).iter().for_each(|part| add_texts(kind, part, texts));
    }
}

fn class_of(declared: &FieldDecl) -> &str {
    match &declared.shape {
        Shape::Rules(class) => class,
        Shape::List(inner) | Shape::Map { values: inner, .. } => class_of(inner),
        _ => EFFECT,
    }
}
