//! Turns effect trees into programs. Each primitive has its one definition in a module here.

mod actions;
mod call;
mod context;
mod control;
mod keywords;
mod modifiers;
mod operands;
mod stand_ins;
#[cfg(test)]
mod tests;
mod triggers;

use cardc_program::{Duration, Effect, NodeMut, Origin, Program, Value, Walk};

use crate::primitive::{Primitive, Role};
use crate::problem::Problem;
use crate::trees::{TermForm, Trees};
use call::Call;
use context::Context;

/// The most terms that are read, and nodes that are made, for one text. Keywords inside keywords
/// multiply both.
const MAX_SIZE: usize = 100_000;

/// How an entry's rules are used. The same words can mean different things: "Skip your turn" is
/// every turn for as long as a status lasts, and one turn on a card.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Usage {
    /// They happen when it is played or reached: a card, an ability, an item, a move, a phase.
    Played,
    /// A unit has them for the whole fight: its own, a relic's, a trait's.
    Carried,
    /// A unit has them while it has a stack.
    Status,
}

#[derive(Debug, Default)]
pub struct Lowered {
    pub program: Program,
    /// Why it cannot be played, if it cannot.
    pub problems: Vec<Problem>,
    /// Slots that hold a word which changes nothing, each as its phrase's id and its name.
    pub ignored_slots: Vec<(String, String)>,
}

type Outcome<T> = Result<T, Box<Problem>>;

struct Lowering<T> {
    trees: T,
    /// The place of the sentence that is being lowered.
    sentence: usize,
    size: usize,
    result: Lowered,
}

impl Usage {
    /// How the entries of a kind are used, as far as the kind tells.
    pub fn of_kind(kind: &str, is_part: bool, has_cost: bool) -> Self {
        match kind {
            "status" => Self::Status,
            "relic" | "enemy" | "boss_trait" | "combat" => Self::Carried,
            "card" | "keyword" | "event" | "ability" | "item" | "consumable" | "potion" => {
                Self::Played
            }
            _ if is_part || has_cost => Self::Played,
            _ => Self::Carried,
        }
    }
}

/// The program of a text's sentences. An effect with no meaning becomes `opaque`.
pub fn lower<'a, T: Trees<'a>>(trees: T, sentences: &'a [T::Term], usage: Usage) -> Lowered {
    let mut lowering = Lowering::new(trees);
    // A card that cannot be played has its rules while it is in the hand.
    let is_unplayable = sentences.iter().any(|term| lowering.is_unplayable(term));
    let top = Context::top(usage, usage != Usage::Played || is_unplayable);
    let deals_damage = !top.is_held
        && sentences
            .iter()
            .any(|term| !lowering.all_cores(term, &|it| it != Some(Primitive::Damage)));
    let (mut bonuses, mut others) = (Vec::new(), Vec::new());
    for (at, term) in sentences.iter().enumerate() {
        lowering.sentence = at;
        // In "Deal 6 damage. If ..., deal +3 damage", the 3 belong to the 6, so they come first.
        let is_bonus = |core| matches!(core, Some(Primitive::DealMore | Primitive::DealLess));
        if deals_damage && lowering.all_cores(term, &is_bonus) {
            bonuses
                .extend(lowering.effect(term, &Context { lasts: Duration::Effect, ..top.clone() }));
            continue;
        }
        let effects = lowering.effect(term, &top);
        if (usage == Usage::Status || is_unplayable) && effects.iter().any(happens_at_once) {
            lowering.report_no_moment(term);
        }
        others.extend(effects);
    }
    bonuses.append(&mut others);
    lowering.finish(bonuses)
}

/// The program of a field of conditions, such as a move's `when`: a `require` for each.
pub fn lower_requirements<'a, T: Trees<'a>>(trees: T, conditions: &'a [T::Term]) -> Lowered {
    let mut lowering = Lowering::new(trees);
    let (context, mut effects) = (Context::top(Usage::Played, false), Vec::new());
    for (at, term) in conditions.iter().enumerate() {
        lowering.sentence = at;
        let required = match trees.form(term) {
            TermForm::Program(effects) => lowering.program(effects, &context),
            _ => lowering.condition(term, &context).map(|test| vec![Effect::Require(test)]),
        };
        effects.extend(lowering.settle(term, required, &context));
    }
    lowering.finish(effects)
}

/// Whether an effect needs a moment to happen at, which the top of a status does not give it.
pub fn happens_at_once(effect: &Effect) -> bool {
    match effect {
        Effect::From { effects, .. } => effects.iter().any(happens_at_once),
        _ => !matches!(effect, Effect::Rule(_) | Effect::Require(_) | Effect::Opaque { .. }),
    }
}

impl<'a, T: Trees<'a>> Lowering<T> {
    fn new(trees: T) -> Self {
        Self { trees, sentence: 0, size: 0, result: Lowered::default() }
    }

    fn finish(mut self, effects: Vec<Effect>) -> Lowered {
        self.result.program = Program(effects);
        if self.size > MAX_SIZE {
            let problem = too_large();
            self.result = Lowered::default();
            self.sentence = 0;
            self.result.program = Program(vec![self.opaque(*problem)]);
        }
        self.result.problems.dedup();
        self.result
    }

    fn effects(&mut self, terms: &'a [T::Term], context: &Context) -> Vec<Effect> {
        terms.iter().flat_map(|term| self.effect(term, context)).collect()
    }

    fn effect(&mut self, term: &'a T::Term, context: &Context) -> Vec<Effect> {
        if self.size > MAX_SIZE {
            return Vec::new();
        }
        if let Some(effects) = self.unknown_effect(term, context) {
            return self.settle(term, Ok(effects), context);
        }
        let lowered = match self.trees.form(term) {
            TermForm::Keyword { id, amount } => self.keyword(id, amount, context),
            TermForm::Program(effects) => self.program(effects, context),
            _ => self.call(term, |this, call| match call.means.role() {
                Role::Action => this.action(call, context),
                Role::Standing => this.standing(call, context),
                _ => this.structure(call, context),
            }),
        };
        self.settle(term, lowered, context)
    }

    /// Effects that need no lowering. In a keyword's rules, X is the keyword's number, and a rule
    /// lasts as the words around the keyword say.
    fn program(&mut self, effects: &[Effect], context: &Context) -> Outcome<Vec<Effect>> {
        let placed = effects.iter().map(|effect| match effect {
            Effect::Rule(rule) if rule.scope.is_none() => context.keep((**rule).clone()),
            other => other.clone(),
        });
        let mut effects: Vec<_> = placed.collect();
        if let Some(number) = context.keyword_number {
            effects.walk_mut(&mut |node| {
                if let NodeMut::Value(value @ Value::Paid) = node {
                    *value = Value::Number(number);
                }
            });
        }
        self.counted(effects)
    }

    /// Puts `opaque` in place of what failed, and says which words the effects came from.
    fn settle(
        &mut self,
        term: &'a T::Term,
        lowered: Outcome<Vec<Effect>>,
        context: &Context,
    ) -> Vec<Effect> {
        let effects = lowered.unwrap_or_else(|problem| vec![self.opaque(*problem)]);
        // A keyword's own rules are in another place, perhaps another file.
        let Some(span) = self.trees.span(term).filter(|_| context.keyword_depth == 0) else {
            return effects;
        };
        let sentence = u32::try_from(self.sentence).ok();
        let mut origin = Origin { sentence, span: Some(span), ..Origin::default() };
        match self.trees.form(term) {
            TermForm::Phrase { id, .. } => origin.phrase = Some(id.to_owned()),
            TermForm::Keyword { id, .. } => origin.keyword = Some(id.to_owned()),
            TermForm::Program(_)
            | TermForm::FreeText(_)
            | TermForm::Number(_)
            | TermForm::Word(_)
            | TermForm::List => {}
        }
        vec![Effect::From { origin, effects }]
    }

    fn opaque(&mut self, problem: Problem) -> Effect {
        let text = problem.opaque.clone().unwrap_or_else(|| problem.op.clone());
        let placed = Problem { sentence: self.sentence, opaque: Some(text.clone()), ..problem };
        self.result.problems.push(placed);
        Effect::Opaque { text }
    }

    fn report_no_moment(&mut self, term: &'a T::Term) {
        let op = match self.trees.form(term) {
            TermForm::Phrase { id, .. } => Some(id),
            TermForm::Program(_) => None,
            _ => Some("keyword"),
        };
        self.result.problems.push(Problem { sentence: self.sentence, ..Problem::no_moment(op) });
    }

    /// Lets `define` read a phrase, which must stand for a primitive and have nothing left over.
    fn call<R>(
        &mut self,
        term: &'a T::Term,
        define: impl FnOnce(&mut Self, &Call<'a, T>) -> Outcome<R>,
    ) -> Outcome<R> {
        self.grow(1)?;
        let call = Call::new(self.trees, term)?;
        let defined = define(self, &call)?;
        for slot in call.ignored_slots()? {
            self.result.ignored_slots.push((call.id.to_owned(), slot.to_owned()));
        }
        Ok(defined)
    }

    /// Counts the nodes of a piece that holds copies of what is around it.
    fn counted<P: Walk>(&mut self, piece: P) -> Outcome<P> {
        let mut nodes = 0;
        piece.walk(&mut |_| nodes += 1);
        self.grow(nodes).map(|()| piece)
    }

    fn grow(&mut self, by: usize) -> Outcome<()> {
        self.size += by;
        if self.size > MAX_SIZE { Err(too_large()) } else { Ok(()) }
    }

    /// Whether all that a sentence comes down to, inside the structures that only qualify it,
    /// passes a test.
    fn all_cores(&self, term: &'a T::Term, test: &impl Fn(Option<Primitive>) -> bool) -> bool {
        use Primitive::{Branch, Chance, LimitAmount, LimitTotal, LimitUses, Pierce, Repeat};
        match self.trees.form(term) {
            TermForm::Phrase {
                means:
                    Some(Branch | Chance | Repeat | LimitAmount | LimitTotal | LimitUses | Pierce),
                ..
            } => {
                let mut arms = self
                    .trees
                    .slots(term)
                    .filter(|slot| matches!(slot.param, "effect" | "otherwise"));
                arms.all(|arm| arm.items.iter().all(|item| self.all_cores(item, test)))
            }
            TermForm::Phrase { means, .. } => test(means),
            _ => test(None),
        }
    }

    /// Whether a sentence does nothing at once.
    fn is_lasting(&self, term: &'a T::Term) -> bool {
        self.all_cores(term, &|core| core == Some(Primitive::Trigger) || is_standing(core))
    }
}

fn is_standing(primitive: Option<Primitive>) -> bool {
    primitive.is_some_and(|primitive| primitive.role() == Role::Standing)
}

fn too_large() -> Box<Problem> {
    let why = format!("its rules come to a program of more than {MAX_SIZE} parts");
    Problem::new("text", why, "shorten them, or use fewer keywords inside keywords")
}
