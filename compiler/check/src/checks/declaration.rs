//! How a design check is declared: its code, default level, manual and logic, in one place.

use cardc_model::Entry;
use cardc_syntax::diagnostic::{Check, Code, Diagnostic};

use super::{Judge, Subject};
use crate::analysis::description::Described;
use crate::analysis::flow::Flow;
use crate::analysis::standing::Partner;

pub struct DesignCheck {
    pub(super) check: &'static Check,
    pub(super) logic: Logic,
}

pub(super) enum Logic {
    /// Looks at one entry at a time.
    OfEach(fn(Subject<'_>) -> Judge<'_>),
    /// The same, and then at each entry with the rules of another in force.
    AloneAndPaired(
        fn(Subject<'_>) -> Judge<'_>,
        fn(Subject<'_>, &[Partner<'_>]) -> Vec<Diagnostic>,
    ),
    /// Compares entries with each other. A finding may depend only on the `neighbours` of its first
    /// entry, since the others are left out when few entries have changed.
    OfAll(fn(Subject<'_>, &[Described<'_>]) -> Vec<Diagnostic>),
    /// Looks at all the cards that give back energy or cards.
    OfFlows(fn(Subject<'_>, &[WithFlow<'_>]) -> Vec<Diagnostic>),
}

type WithFlow<'a> = (&'a Entry, Flow);

impl DesignCheck {
    pub const fn code(&self) -> Code {
        Code::Design(self.check)
    }
}

/// The lines of a doc comment.
macro_rules! doc_lines {
    ($(#[doc = $doc:literal])+) => { &[$($doc),+] };
}

/// Declares a check. Its doc comment is its page of the manual: a first paragraph that says what
/// it finds, and the examples after "This fires:" and "This does not:", which run as tests.
macro_rules! declare_check {
    ($(#[doc = $doc:literal])+ $constant:ident = $name:literal, $level:ident, $scope:ident($($logic:path),+);) => {
        $(#[doc = $doc])+
        pub const $constant: $crate::checks::declaration::DesignCheck =
            $crate::checks::declaration::DesignCheck {
                check: &cardc_syntax::diagnostic::Check {
                    name: $name,
                    level: cardc_syntax::diagnostic::Level::$level,
                    stage: cardc_syntax::diagnostic::Stage::Design,
                    doc: &[$($doc),+],
                },
                logic: $crate::checks::declaration::Logic::$scope($($logic),+),
            };
    };
}

pub(super) use declare_check;
pub(super) use doc_lines;
