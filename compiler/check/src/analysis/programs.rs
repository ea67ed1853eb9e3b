//! The programs of one entry's rules, with the way back to the words that they came from.

use std::cell::RefCell;

use cardc_content::declare::{Kind, Shape};
use cardc_language::{EFFECT, Rules, Term};
use cardc_lower::{FilledSlot, Keyword, Lowered, TermForm, Trees, Usage};
use cardc_model::{Entry, Game};
use cardc_program::{Effect, EntryId, Modifier, Node, Origin, Program, RuleKind, Walk};
use cardc_syntax::diagnostic::Span;

/// Starts the name of a stand-in. No id has it.
const STAND_IN: char = '?';

/// An entry, with every rules text of its own and of its parts lowered once.
pub struct Programs<'a> {
    pub game: &'a Game,
    pub kind: &'a Kind,
    pub entry: &'a Entry,
    pub texts: Vec<Text<'a>>,
}

/// One rules text.
pub struct Text<'a> {
    /// The entry or the part that has it.
    pub owner: &'a Entry,
    pub field: &'a str,
    pub rules: &'a Rules,
    pub purpose: Purpose,
    pub meaning: Meaning<'a>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Effects(Usage),
    /// A field of any other class, such as a move's `when`.
    Conditions,
}

/// The program of some terms. It has a stand-in for each condition, trigger, target or amount that
/// has no meaning, so that the effects around one can still be read.
pub struct Meaning<'a> {
    pub program: Program,
    stand_ins: Vec<&'a Term>,
    /// The phrases that have a slot which the program leaves out, as "fire" in "3 fire damage".
    labelled: Vec<String>,
    /// Every phrase has a meaning.
    is_understood: bool,
}

/// One number of some terms, and what to add to it.
pub type Nudge<'a> = (&'a Term, f64);

impl<'a> Programs<'a> {
    pub fn new(game: &'a Game, kind: &'a Kind, entry: &'a Entry) -> Self {
        let mut programs = Self { game, kind, entry, texts: Vec::new() };
        programs.add(kind, entry);
        programs
    }

    pub fn of(game: &'a Game, entry: &'a Entry) -> Option<Self> {
        Some(Self::new(game, game.kinds.get(&entry.kind)?, entry))
    }

    fn add(&mut self, kind: &'a Kind, owner: &'a Entry) {
        for (field, rules) in owner.rules() {
            let purpose = match holds_effects(kind, field) {
                true => Purpose::Effects(self.game.usage(owner)),
                false => Purpose::Conditions,
            };
            let meaning = Meaning::new(self.game, &rules.effects, purpose, None);
            self.texts.push(Text { owner, field, rules, purpose, meaning });
        }
        for (name, part_kind) in &kind.parts {
            owner.parts_of(name).iter().for_each(|part| self.add(part_kind, part));
        }
    }

    pub fn text(&self, rules: &Rules) -> Option<&Text<'a>> {
        self.texts.iter().find(|text| std::ptr::eq(text.rules, rules))
    }

    /// The texts of the entry, or of one of its parts.
    pub fn texts_of(&self, owner: &'a Entry) -> impl Iterator<Item = &Text<'a>> {
        self.texts.iter().filter(move |text| std::ptr::eq(text.owner, owner))
    }

    /// Those of them that do something.
    pub fn effects_of(&self, owner: &'a Entry) -> impl Iterator<Item = &Text<'a>> {
        self.texts_of(owner)
            .filter(|text| text.purpose != Purpose::Conditions && !text.rules.effects.is_empty())
    }
}

/// Whether the rules in a field are effects, and not conditions or another class.
pub fn holds_effects(kind: &Kind, field: &str) -> bool {
    let shape = kind.fields.get(field).map(|decl| &decl.shape);
    !matches!(shape, Some(Shape::Rules(class)) if class != EFFECT)
}

impl Text<'_> {
    /// The program's top effects, each with where its sentence is.
    pub fn sentences(&self) -> impl Iterator<Item = (Span, &Effect)> {
        self.meaning.program.0.iter().map(|effect| {
            let term = sentence_of(effect).and_then(|at| self.rules.effects.get(at));
            (term.map_or(self.owner.span, |term| term.span), effect)
        })
    }
}

impl<'a> Meaning<'a> {
    pub fn new(
        game: &'a Game,
        terms: &'a [Term],
        purpose: Purpose,
        nudge: Option<Nudge<'a>>,
    ) -> Self {
        let stand_ins = RefCell::default();
        let trees = WithStandIns { game, stand_ins: &stand_ins, nudge };
        let Lowered { program, ignored_slots, problems } = match purpose {
            Purpose::Effects(usage) => cardc_lower::lower(trees, terms, usage),
            Purpose::Conditions => cardc_lower::lower_requirements(trees, terms),
        };
        let labelled = ignored_slots.into_iter().map(|(phrase, _)| phrase).collect();
        let stand_ins = stand_ins.into_inner();
        let is_understood = problems.is_empty() && stand_ins.is_empty();
        Self { program, stand_ins, labelled, is_understood }
    }

    /// The effect that the term at this place became.
    pub fn sentence(&self, at: usize) -> Option<&Effect> {
        let (effects, is_it) =
            (&self.program.0, |effect: &&Effect| sentence_of(effect) == Some(at));
        effects.get(at).filter(is_it).or_else(|| effects.iter().find(is_it))
    }

    /// Whether the effect that a term became, with its stand-ins, says all that the term does.
    pub fn is_whole(&self, term: &Term, effect: &Effect) -> bool {
        let has_label = || term.find_op(&|op| self.labelled.contains(&op.phrase.id)).is_some();
        let is_opaque =
            || effect.contains_node(&mut |it| matches!(it, Node::Effect(Effect::Opaque { .. })));
        (self.labelled.is_empty() || !has_label()) && (self.is_understood || !is_opaque())
    }

    /// The term that an id in the program stands in for, if it does.
    pub fn stood_for(&self, id: &str) -> Option<&'a Term> {
        let (at, _) = id.strip_prefix(STAND_IN)?.split_once(' ')?;
        self.stand_ins.get(at.parse::<usize>().ok()?).copied()
    }
}

/// Whether some effects hold a trigger or a standing effect. A keyword has a price of its own, and
/// taking one attack for an ally is an action, though each may give a rule.
pub fn lasts(game: &Game, effects: &[Term]) -> bool {
    fn gives_rule(node: Node<'_>) -> bool {
        match node {
            Node::Effect(Effect::From { origin: Origin { keyword: Some(_), .. }, .. }) => false,
            Node::Rule(rule) => !matches!(rule.kind, RuleKind::Modifier(Modifier::Redirect { .. })),
            _ => {
                let mut found = false;
                node.children(&mut |child| found = found || gives_rule(child));
                found
            }
        }
    }
    let meaning = Meaning::new(game, effects, Purpose::Effects(Usage::Played), None);
    meaning.program.0.iter().any(|effect| gives_rule(Node::Effect(effect)))
}

/// What is the same in the ids of all stand-ins for the same words.
pub fn stand_in_words(id: &str) -> Option<&str> {
    Some(id.strip_prefix(STAND_IN)?.split_once(' ')?.1)
}

fn sentence_of(effect: &Effect) -> Option<usize> {
    let Effect::From { origin: Origin { sentence, .. }, .. } = effect else { return None };
    sentence.map(|at| at as usize)
}

#[derive(Clone, Copy)]
struct WithStandIns<'a, 't> {
    game: &'a Game,
    stand_ins: &'t RefCell<Vec<&'a Term>>,
    nudge: Option<Nudge<'a>>,
}

impl<'a> Trees<'a> for WithStandIns<'a, '_> {
    type Term = Term;

    fn form(self, term: &'a Term) -> TermForm<'a> {
        match (self.game.form(term), self.nudge) {
            (TermForm::Number(number), Some((nudged, step))) if std::ptr::eq(nudged, term) => {
                TermForm::Number(number + step)
            }
            (form, _) => form,
        }
    }

    fn slots(self, term: &'a Term) -> impl Iterator<Item = FilledSlot<'a, Term>> {
        self.game.slots(term)
    }

    fn span(self, term: &'a Term) -> Option<[u32; 2]> {
        self.game.span(term)
    }

    fn keyword(self, id: &str) -> Option<Keyword<'a, Term>> {
        self.game.keyword(id)
    }

    fn entry_key(self, kind: &str, id: &str) -> Option<EntryId> {
        self.game.entry_key(kind, id)
    }

    fn stand_in(self, term: &'a Term) -> Option<String> {
        let mut stand_ins = self.stand_ins.borrow_mut();
        stand_ins.push(term);
        Some(format!("{STAND_IN}{} {term}", stand_ins.len() - 1))
    }
}
