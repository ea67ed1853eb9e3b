//! The most stacks that a unit can have of each status.

use std::borrow::Cow;
use std::collections::BTreeMap;

use cardc_model::{Entry, Game};
use cardc_program::{Modifier, Node, Stat, Walk};
use cardc_syntax::diagnostic::Span;

use super::plays::traits;
use super::programs::{Programs, Text};
use super::standing::adjusted;

/// The most stacks that a unit can have, and where that is said.
#[derive(Debug, Clone, Copy)]
pub struct Cap {
    pub stacks: f64,
    pub span: Span,
}

/// The cap of each status that has one.
#[derive(Debug, Clone)]
pub struct Caps<'a>(BTreeMap<&'a str, Cap>);

impl<'a> Caps<'a> {
    pub fn of(game: &'a Game) -> Self {
        let cap = |status: &'a Entry| {
            Some((
                status.id.as_str(),
                Cap { stacks: status.number("cap")?, span: status.span_of("cap") },
            ))
        };
        Self(game.all("status").iter().filter_map(cap).collect())
    }

    /// The highest that any one entry takes each cap. It reads every program of the game.
    pub fn highest(game: &'a Game) -> Self {
        let base = Self::of(game);
        let mut highest = base.clone();
        for programs in game.entries.iter().filter_map(|entry| Programs::of(game, entry)) {
            if let Cow::Owned(raised) = base.for_entry(&programs) {
                for (cap, raised) in highest.0.values_mut().zip(raised.0.values()) {
                    *cap = if raised.stacks > cap.stacks { *raised } else { *cap };
                }
            }
        }
        highest
    }

    /// The caps for an entry: raised by its own rules and by its traits'.
    #[must_use]
    pub fn for_entry(&self, programs: &Programs<'_>) -> Cow<'_, Self> {
        let mut caps = Cow::Borrowed(self);
        for holder in [programs].into_iter().chain(&traits(programs)) {
            for (span, effect) in holder.texts.iter().flat_map(Text::sentences) {
                Self::raise(&mut caps, effect, span);
            }
        }
        caps
    }

    /// Applies the modifiers of caps that are in a piece of a program.
    pub fn raise(caps: &mut Cow<'_, Self>, piece: &impl Walk, span: Span) {
        piece.walk(&mut |node| {
            if let Node::Modifier(Modifier::Stat { stat: Stat::Cap(status), by, .. }) = node
                && let Some(cap) = caps.to_mut().0.get_mut(status.as_str())
                && adjusted(cap.stacks, by) > cap.stacks
            {
                *cap = Cap { stacks: adjusted(cap.stacks, by), span };
            }
        });
    }

    pub fn get(&self, status: &str) -> Option<Cap> {
        self.0.get(status).copied()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}
