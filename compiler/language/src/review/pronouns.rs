//! Words that refer back: "it", "their", "the target", "that enemy", and a verb with no subject.
//!
//! A vocabulary reads "it" as the foe. That stands if the foe is what was last spoken of, or
//! nothing was. It becomes another target if that is the only one that it can be.

use cardc_syntax::diagnostic::Span;

use super::{
    Refusal, Words, arms, can_be_named_again, children_mut, is_target, is_written, means, slots,
    subject,
};
use crate::{Form, Primitive, Role, Term};

const UNCLEAR: Refusal = "it is unclear whom this refers to: name the target again";
const NO_SUBJECT: Refusal = "it is unclear who does this: start it with \"you\" or with a target";

/// Words by which free text speaks of units other than the foe.
const OTHER_UNITS: [&str; 5] = ["ally", "allies", "enemies", "random", "summon"];

/// What one sentence speaks of and refers back to, in the order in which it is settled.
#[derive(Default)]
pub struct Mentions(Vec<Mention>);

enum Mention {
    Of(Referent),
    /// A target that a phrase's wording starts with.
    Subject,
    Pronoun {
        word: Pronoun,
        /// The span of the phrase whose slot it fills, and which slot that is.
        place: (Span, usize),
        /// The slot says whom an effect acts on, so it can take several units.
        is_affected: bool,
    },
    TheFoe,
    ThatFoe,
    MissingSubject,
}

#[derive(Clone, Copy, PartialEq)]
enum Pronoun {
    It,
    They,
    TheTarget,
}

#[derive(Clone)]
enum Referent {
    Foe {
        is_written: bool,
    },
    Other(Term),
    /// A unit that no target names, such as a summoned one.
    Unnamed,
    /// A card, or whatever free text spoke of. Only "it" could mean this.
    Thing,
}

/// What the sentences so far have spoken of.
#[derive(Default)]
pub struct Referents {
    /// Each once, the latest last.
    recent: Vec<Referent>,
    has_subject: bool,
}

impl Mentions {
    pub fn of(sentence: &Term, words: Words<'_>) -> Self {
        let mut mentions = Self::default();
        mentions.add(sentence, words);
        mentions
    }

    fn add(&mut self, term: &Term, words: Words<'_>) {
        let Some(op) = term.op() else {
            if let Form::List(items) = &term.form {
                items.iter().for_each(|item| self.add(item, words));
            }
            return;
        };
        let is_affected =
            op.means().is_some_and(|it| matches!(it.role(), Role::Action | Role::Standing));
        let first = self.0.len();
        let filled =
            op.slots.iter().enumerate().filter_map(|(at, slot)| Some((at, slot.as_ref()?)));
        let mut filled: Vec<_> = filled.collect();
        filled.sort_by_key(|(_, slot)| slot.span);
        for (at, slot) in filled {
            if !is_target(slot) {
                self.add(slot, words);
            } else if let Some(word) = pronoun(slot, term, words) {
                self.0.push(Mention::Pronoun { word, place: (term.span, at), is_affected });
            } else {
                self.target(slot, term, words);
            }
        }
        // In "Deal damage equal to their Poison to all enemies", the pronoun comes too early.
        if is_affected && arms(op).next().is_none() {
            self.0[first..].sort_by_key(|it| matches!(it, Mention::Pronoun { .. }));
        }
        self.0.extend(outside_targets(term, words).map(Mention::Of));
        if subject(term, words).is_some_and(|it| means(it) != Some(Primitive::Owner)) {
            self.0.push(Mention::Subject);
        }
    }

    fn target(&mut self, target: &Term, phrase: &Term, words: Words<'_>) {
        let is_written = is_written(target);
        let first = if is_written { words.at(target.span.range().start) } else { "" };
        match (means(target), first) {
            (Some(Primitive::Owner), "") if words.starts_in_third_person(phrase) => {
                self.0.push(Mention::MissingSubject);
            }
            (Some(Primitive::Owner), _) if first != "itself" => {}
            (None, "" | "you" | "yourself") => {}
            (Some(means @ (Primitive::Foe | Primitive::Attacker)), _) => {
                self.0.extend(match (means, first) {
                    (Primitive::Foe, "the") => Some(Mention::TheFoe),
                    (Primitive::Foe, "that") => Some(Mention::ThatFoe),
                    _ => None,
                });
                self.0.push(Mention::Of(Referent::Foe { is_written }));
            }
            _ => self.0.push(Mention::Of(Referent::Other(target.clone()))),
        }
    }
}

/// What a phrase speaks of that none of its targets holds.
fn outside_targets(phrase: &Term, words: Words<'_>) -> Option<Referent> {
    use Primitive::{AddToDiscard, AddToDraw, AddToHand, Draw, Recall, Summon};
    match means(phrase) {
        Some(Summon) => Some(Referent::Unnamed),
        Some(Draw | Recall | AddToHand | AddToDraw | AddToDiscard) => Some(Referent::Thing),
        _ => words.says(phrase, &["ally", "summon"]).then_some(Referent::Unnamed),
    }
}

/// The pronoun, by itself or among its phrase's words, that a target is read as the foe from.
fn pronoun(target: &Term, phrase: &Term, words: Words<'_>) -> Option<Pronoun> {
    const IT: [&str; 2] = ["it", "its"];
    const THEY: [&str; 3] = ["they", "them", "their"];
    if means(target) != Some(Primitive::Foe) {
        return None;
    }
    let is_only_target = slots(phrase).filter(|slot| is_target(slot)).count() == 1;
    match words.within(target.span.range()).collect::<Vec<_>>()[..] {
        [] if is_only_target && words.says(phrase, &IT) => Some(Pronoun::It),
        [] if is_only_target && words.says(phrase, &THEY) => Some(Pronoun::They),
        [word] if IT.contains(&word) => Some(Pronoun::It),
        [word] if THEY.contains(&word) => Some(Pronoun::They),
        ["target"] | ["the" | "that", "target"] => Some(Pronoun::TheTarget),
        _ => None,
    }
}

impl Referents {
    pub fn note_free_text(&mut self, words: Words<'_>) {
        let has_units = words.0.iter().any(|token| OTHER_UNITS.contains(&token.text.as_str()));
        self.note(if has_units { &Referent::Unnamed } else { &Referent::Thing });
    }

    /// Notes what a sentence speaks of. Returns its tree if a pronoun changes it.
    pub fn resolve(
        &mut self,
        sentence: &Term,
        mentions: &Mentions,
    ) -> Result<Option<Term>, Refusal> {
        let mut changed = None;
        for mention in &mentions.0 {
            match mention {
                Mention::Of(referent) => self.note(referent),
                Mention::Subject => self.has_subject = true,
                Mention::MissingSubject if self.has_subject => return Err(NO_SUBJECT),
                Mention::TheFoe if self.is_picked_foe(false) => return Err(UNCLEAR),
                Mention::ThatFoe if self.is_picked_foe(true) => return Err(UNCLEAR),
                Mention::MissingSubject | Mention::TheFoe | Mention::ThatFoe => {}
                Mention::Pronoun { word, place, is_affected } => {
                    match self.referent(*word, *is_affected)? {
                        Some(target) => {
                            replace(changed.get_or_insert_with(|| sentence.clone()), *place, target)
                        }
                        None => self.note(&Referent::Foe { is_written: true }),
                    }
                }
            }
        }
        Ok(changed)
    }

    fn note(&mut self, referent: &Referent) {
        let is_same = |other: &Referent| match (referent, other) {
            (Referent::Other(a), Referent::Other(b)) => a.to_string() == b.to_string(),
            _ => std::mem::discriminant(referent) == std::mem::discriminant(other),
        };
        // A foe that was named stays named while effects go on being aimed at it.
        if !self.recent.last().is_some_and(is_same)
            || matches!(referent, Referent::Foe { is_written: true })
        {
            self.recent.retain(|other| !is_same(other));
            self.recent.push(referent.clone());
        }
    }

    /// What a pronoun stands for, or `None` for the foe.
    fn referent(&self, word: Pronoun, is_affected: bool) -> Result<Option<&Term>, Refusal> {
        let fits = |it: &&Referent| word == Pronoun::It || !matches!(it, Referent::Thing);
        let is_rival = |it: &&Referent| match it {
            Referent::Other(target) => word == Pronoun::They || !is_several(target),
            Referent::Unnamed => true,
            Referent::Foe { .. } | Referent::Thing => false,
        };
        let can_stand_for = |target: &Term| {
            can_be_named_again(target)
                && (!is_several(target) || (is_affected && word == Pronoun::They))
        };
        match self.recent.iter().filter(fits).collect::<Vec<_>>()[..] {
            [] | [.., Referent::Foe { is_written: true }] => Ok(None),
            [ref earlier @ .., Referent::Foe { .. }] if !earlier.iter().any(is_rival) => Ok(None),
            // "Deal 6 damage and draw a card. If it has Poison, ..." is about no card.
            [Referent::Foe { .. }, Referent::Thing] if !is_affected => Ok(None),
            [Referent::Other(target)] if can_stand_for(target) => Ok(Some(target)),
            _ => Err(UNCLEAR),
        }
    }

    /// Whether "the enemy", or "that enemy", would be one that luck or a rule has picked.
    fn is_picked_foe(&self, is_latest: bool) -> bool {
        let is_picked = |it: &Referent| matches!(it, Referent::Other(target) if matches!(means(target), Some(Primitive::RandomFoe | Primitive::WeakestFoe)));
        let foe = self.recent.iter().rposition(|it| matches!(it, Referent::Foe { .. }));
        self.recent
            .iter()
            .rposition(is_picked)
            .is_some_and(|picked| foe.is_none_or(|foe| is_latest && foe < picked))
    }
}

fn is_several(target: &Term) -> bool {
    use Primitive::{AllAllies, AllFoes, Everyone, OtherFoes};
    matches!(means(target), Some(AllFoes | OtherFoes | AllAllies | Everyone))
}

/// Puts `target` where the foe fills a slot of the phrases at `place`. It keeps the pronoun's span.
fn replace(term: &mut Term, place: (Span, usize), target: &Term) {
    if let Form::Op(op) = &mut term.form
        && term.span == place.0
        && let Some(Some(slot)) = op.slots.get_mut(place.1)
        && means(slot) == Some(Primitive::Foe)
    {
        let span = slot.span;
        *slot = target.moved(&|_| span);
    }
    children_mut(term).into_iter().for_each(|child| replace(child, place, target));
}
