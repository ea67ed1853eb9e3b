//! A subject that serves several verbs: "The enemy takes 4 damage and loses 2 HP".

use cardc_syntax::diagnostic::Span;

use super::{
    Refusal, Reread, Words, arms, arms_mut, can_be_named_again, is_third_person, means,
    rewrite_clauses, subject,
};
use crate::{EFFECT, Form, Primitive, Term};

const UNCLEAR: Refusal =
    "it is unclear who does the later part: start it with \"you\" or with a target";

struct Subject {
    target: Term,
    /// Its verb is one such as "loses".
    is_singular: bool,
    /// Its own effect is about cards or energy.
    holds_cards: bool,
}

struct Clauses<'a> {
    words: Words<'a>,
    reread: Reread<'a>,
    /// Of the clause before, if it is not the owner.
    subject: Option<Subject>,
    /// Where the clause before ends.
    end: usize,
}

pub fn review(sentence: &mut Term, words: Words<'_>, reread: Reread<'_>) -> Result<(), Refusal> {
    Clauses { words, reread, subject: None, end: 0 }.effects(sentence, false)
}

impl Clauses<'_> {
    /// `is_joined` if only a join stands between the first of them and the clause before.
    fn effects(&mut self, effects: &mut Term, is_joined: bool) -> Result<(), Refusal> {
        let start = effects.span.range().start;
        rewrite_clauses(effects, |mut clause| {
            let range = clause[0].span.range();
            let is_joined = is_joined || range.start > start;
            if clause[0].op().is_some_and(|op| arms(op).next().is_some()) {
                // "All enemies attack: ..." has given its subject to the effects inside.
                if subject(&clause[0], self.words).is_some() {
                    self.subject = None;
                }
                for arm in arms_mut(&mut clause[0]) {
                    self.effects(arm, is_joined && arm.span.range().start == range.start)?;
                }
            } else {
                clause = self.clause(clause, is_joined)?;
            }
            self.end = range.end;
            Ok(clause)
        })
    }

    fn clause(&mut self, clause: Vec<Term>, is_joined: bool) -> Result<Vec<Term>, Refusal> {
        let (words, effect) = (self.words, &clause[0]);
        if let Some(target) = subject(effect, words) {
            self.subject = (means(target) != Some(Primitive::Owner)).then(|| Subject {
                target: target.clone(),
                is_singular: is_third_person(words.at(target.span.range().end)),
                holds_cards: is_about_cards(effect),
            });
            return Ok(clause);
        }
        let Some(subject) = self.subject.take() else { return Ok(clause) };
        if matches!(effect.form, Form::Keyword { .. }) || words.says(effect, &["you", "your"]) {
            return Ok(clause);
        }
        let join: Vec<&str> = words.within(self.end..effect.span.range().start).collect();
        let is_for_the_player =
            is_about_cards(effect) && !subject.holds_cards && is_foe(&subject.target);
        let is_command =
            subject.is_singular || !is_joined || join.contains(&";") || is_for_the_player;
        let needs_subject = words.starts_in_third_person(effect);
        if is_command && !needs_subject {
            return Ok(clause);
        }
        // A plural verb looks like a command, so it surely shares the subject only after "and".
        // Even then, "All enemies lose 3 HP and heal 3 HP" hardly means to heal them.
        let heals_foes = means(effect) == Some(Primitive::Heal) && is_foe(&subject.target);
        let is_sure =
            needs_subject || (!heals_foes && join.iter().all(|word| matches!(*word, "," | "and")));
        let is_english = words.0.iter().any(|token| matches!(token.text.as_str(), "and" | "then"));
        match self.with_subject(&subject.target, effect.span) {
            Some(shared) if is_sure && can_be_named_again(&subject.target) => {
                self.subject = Some(subject);
                Ok(shared)
            }
            // In another language, a verb that does not fit the subject is a command.
            None if !is_english && !needs_subject => Ok(clause),
            Some(_) | None => Err(UNCLEAR),
        }
    }

    /// The clause, read again with the subject's words before it.
    fn with_subject(&self, target: &Term, clause: Span) -> Option<Vec<Term>> {
        let (first, second) = (target.span.range(), clause.range());
        let tokens = [&self.words.0[first.clone()], &self.words.0[second.clone()]].concat();
        let place = |span: Span| match span.range() {
            range if range.len() == tokens.len() => clause,
            range if range.is_empty() => clause.slice(0..0),
            range if range.start < first.len() => target.span.slice(range),
            range => clause.slice(range.start - first.len()..range.end - first.len()),
        };
        Some((self.reread)(&tokens, EFFECT)?.moved(&place).into_items())
    }
}

fn is_foe(target: &Term) -> bool {
    !matches!(means(target), Some(Primitive::Ally | Primitive::AllAllies | Primitive::Everyone))
}

fn is_about_cards(effect: &Term) -> bool {
    use Primitive::{Discard, Draw, ExhaustCards, GainEnergy, GainMana, LoseEnergy, LoseMana};
    matches!(
        means(effect),
        Some(Draw | Discard | ExhaustCards | GainEnergy | LoseEnergy | GainMana | LoseMana)
    )
}
