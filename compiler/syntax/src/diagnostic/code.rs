//! The check codes, and the level that each has until a game sets another.

use std::fmt;

use schemars::JsonSchema;
use serde::Deserialize;

/// How seriously a game takes a check.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    Allow,
    Warn,
    Error,
}

macro_rules! codes {
    ($($variant:ident $name:literal $level:ident,)*) => {
        /// What sort of finding a diagnostic is. The names are public: scripts match on them.
        #[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Code {
            $($variant,)*
            /// A game's own `[rule.ID]`.
            Rule(String),
            /// What `cardc simulate` cannot play. It is no check: `validate` never reports it.
            Unplayable,
        }

        impl Code {
            /// Every code but a game's own rules, in the manual's order.
            pub const BUILT_IN: &[Code] = &[$(Code::$variant,)*];

            pub fn default_level(&self) -> Level {
                match self {
                    $(Self::$variant => Level::$level,)*
                    Self::Rule(_) | Self::Unplayable => Level::Error,
                }
            }

            pub fn from_name(name: &str) -> Option<Self> {
                match name {
                    $($name => Some(Self::$variant),)*
                    _ => name.strip_prefix("rule.").map(|id| Self::Rule(id.to_owned())),
                }
            }
        }

        impl fmt::Display for Code {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                match self {
                    $(Self::$variant => f.write_str($name),)*
                    Self::Rule(id) => write!(f, "rule.{id}"),
                    Self::Unplayable => f.write_str("unplayable"),
                }
            }
        }
    };
}

codes! {
    Syntax "syntax" Error,
    Schema "schema" Error,
    DuplicateId "duplicate-id" Error,
    UnknownRef "unknown-ref" Error,
    AmbiguousRules "ambiguous-rules" Error,
    Limit "limit" Error,
    FreeText "free-text" Warn,
    NearMiss "near-miss" Warn,
    DescriptionTest "description-test" Error,
    NumbersOnly "numbers-only" Warn,
    StrictlyBetter "strictly-better" Warn,
    Vanilla "vanilla" Allow,
    DuplicateName "duplicate-name" Warn,
    StatusCap "status-cap" Error,
    UncappedScaling "uncapped-scaling" Warn,
    DeadCondition "dead-condition" Warn,
    OverBudget "over-budget" Warn,
    UnderBudget "under-budget" Warn,
    Weights "weights" Error,
    KnobRange "knob-range" Error,
    TextOverflow "text-overflow" Error,
    MissingGlyph "missing-glyph" Error,
    MissingAsset "missing-asset" Error,
    Template "template" Error,
    LowResolution "low-resolution" Warn,
    SafeZone "safe-zone" Warn,
    UnusedWaiver "unused-waiver" Warn,
}

impl Code {
    /// Whether the content cannot be compiled, so that no level or waiver applies.
    pub fn is_fixed(&self) -> bool {
        matches!(
            self,
            Self::Syntax
                | Self::Schema
                | Self::DuplicateId
                | Self::UnknownRef
                | Self::AmbiguousRules
                | Self::Limit
        )
    }

    /// Whether only laying out the faces can find it.
    pub fn needs_layout(&self) -> bool {
        matches!(
            self,
            Self::TextOverflow
                | Self::MissingGlyph
                | Self::MissingAsset
                | Self::Template
                | Self::LowResolution
                | Self::SafeZone
        )
    }
}
