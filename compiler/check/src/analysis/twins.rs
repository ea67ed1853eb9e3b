//! The entries whose mechanics are most like one entry's.

use std::collections::HashSet;
use std::mem::{Discriminant, discriminant};

use cardc_language::{Form, Term, Word};
use cardc_model::{Entry, Game};
use cardc_program::{Action, Effect, EventKind, Modifier, Node, Walk};

use super::canon::Sentence;
use super::description::Described;
use super::order::Background;
use super::programs::Programs;

/// Less than this much in common is no likeness.
const LEAST_OVERLAP: f64 = 0.2;

pub struct Twin<'a> {
    pub entry: &'a Entry,
    pub likeness: Likeness,
    /// The checks compare the two.
    pub is_same_category: bool,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Likeness {
    Same,
    /// The same but for numbers, which differ by this much in all.
    Numbers(f64),
    /// This share, from 0 to 1, of their sentences, verbs and names is in both.
    Overlap(f64),
}

/// The other entries of its kind that are at all like `of`, nearest first.
pub fn nearest<'a>(game: &Game, of: &Described<'a>, all: &[Described<'a>]) -> Vec<Twin<'a>> {
    let background = Background::of(game);
    let traits = features(of.entry, &background);
    let is_peer = |other: &&Described<'a>| {
        let (mine, theirs) = (of.entry, other.entry);
        theirs.kind == mine.kind
            && theirs.id != mine.id
            && theirs.upgrade_of.is_some() == mine.upgrade_of.is_some()
    };
    let twin = |other: &Described<'a>| {
        let likeness = if other.shape != of.shape {
            let theirs = features(other.entry, &background);
            let overlap = traits.intersection(&theirs).count() as f64
                / traits.union(&theirs).count().max(1) as f64;
            (overlap >= LEAST_OVERLAP).then_some(Likeness::Overlap(overlap))?
        } else if other.numbers == of.numbers {
            Likeness::Same
        } else {
            Likeness::Numbers(
                of.numbers
                    .iter()
                    .zip(&other.numbers)
                    .map(|(mine, theirs)| (mine - theirs).abs())
                    .sum(),
            )
        };
        Some(Twin { entry: other.entry, likeness, is_same_category: other.category == of.category })
    };
    let mut twins: Vec<Twin<'a>> = all.iter().filter(is_peer).filter_map(twin).collect();
    twins.sort_by(|a, b| {
        a.distance().total_cmp(&b.distance()).then(b.is_same_category.cmp(&a.is_same_category))
    });
    twins
}

impl Twin<'_> {
    /// 0 for the same, below 1 for other numbers, and from 1 up for other shapes.
    fn distance(&self) -> f64 {
        match self.likeness {
            Likeness::Same => 0.0,
            Likeness::Numbers(apart) => apart / (apart + 1.0),
            Likeness::Overlap(share) => 2.0 - share,
        }
    }
}

#[derive(PartialEq, Eq, Hash)]
enum Feature {
    Verb(Discriminant<Action>),
    Modifier(Discriminant<Modifier>),
    Event(Discriminant<EventKind>),
    Text(String),
}

/// The shape of each of an entry's sentences, the verbs and events of its programs, and the names
/// and unread words in its texts.
fn features(entry: &Entry, background: &Background<'_>) -> HashSet<Feature> {
    let mut features = HashSet::new();
    for text in Programs::of(background.game, entry).iter().flat_map(|programs| &programs.texts) {
        let sentences = Sentence::all(text, background).into_iter();
        let phrases = sentences
            .filter(|sentence| sentence.term.op().is_some() || sentence.term.english().is_some());
        features.extend(phrases.map(|sentence| Feature::Text(sentence.canon.shape)));
        text.meaning.program.walk(&mut |node| {
            features.extend(match node {
                Node::Action(action) => Some(Feature::Verb(discriminant(action))),
                Node::Modifier(modifier) => Some(Feature::Modifier(discriminant(modifier))),
                Node::Pattern(pattern) => Some(Feature::Event(discriminant(&pattern.kind))),
                Node::Id(_, id) => {
                    let phrase = text.meaning.stood_for(id.as_str()).and_then(Term::op);
                    Some(Feature::Text(phrase.map_or(id.as_str(), |op| &op.phrase.id).to_owned()))
                }
                Node::Effect(Effect::Opaque { text: name }) => {
                    let phrase = text.meaning.stood_for(name).and_then(Term::op);
                    phrase.map(|op| Feature::Text(op.phrase.id.clone()))
                }
                _ => None,
            });
        });
        features.extend(text.rules.terms().into_iter().flat_map(words).map(Feature::Text));
    }
    features
}

fn words(term: &Term) -> Vec<String> {
    match &term.form {
        Form::Free(free) => {
            let other =
                |word: &Word| if let Word::Other(it) = word { Some(it.clone()) } else { None };
            free.words.iter().filter_map(other).collect()
        }
        Form::Keyword { id, .. } | Form::Entry { id, .. } | Form::Choice(id) => vec![id.clone()],
        Form::Op(_) | Form::English(_) | Form::Number(_) | Form::List(_) => Vec::new(),
    }
}
