//! The codes of findings. Those that the compiler's own stages report are declared here, each with
//! its page of the manual as its doc comment. A design check is declared beside its logic.

use std::fmt;

use super::check::{Check, Level, Stage};

macro_rules! codes {
    ($($(#[doc = $doc:literal])+ $variant:ident $name:literal $level:ident $stage:ident,)*) => {
        /// What sort of finding a diagnostic is.
        #[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Code {
            $($(#[doc = $doc])+ $variant,)*
            Design(&'static Check),
            /// A game's own `[rule.ID]`.
            Rule(String),
            /// What `cardc simulate` cannot play. It is no check: `validate` never reports it.
            Unplayable,
            /// An example that `cardc test` finds to fail. It is no check either.
            Example,
        }

        impl std::hash::Hash for Code {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.to_string().hash(state);
    }
}

impl Code {
            const OF_STAGES: &[Code] = &[$(Code::$variant,)*];

            /// The declaration of a built-in check.
            pub fn check(&self) -> Option<&'static Check> {
                match self {
                    $(Self::$variant => Some(&Check {
                        name: $name,
                        level: Level::$level,
                        stage: Stage::$stage,
                        doc: &[$($doc),+],
                    }),)*
                    Self::Design(check) => Some(check),
                    Self::Rule(_) | Self::Unplayable | Self::Example => None,
                }
            }
        }
    };
}

impl Code {
    /// Every built-in code, given those of the design checks, in the manual's order.
    pub fn built_in(design: impl IntoIterator<Item = Self>) -> Vec<Self> {
        let mut codes: Vec<Self> = Self::OF_STAGES.iter().cloned().chain(design).collect();
        codes.sort_by_key(Self::stage);
        codes
    }

    /// The one of the built-in `codes` that is called `name`.
    pub fn find(codes: &[Self], name: &str) -> Option<Self> {
        codes.iter().find(|code| code.check().is_some_and(|check| check.name == name)).cloned()
    }

    pub fn default_level(&self) -> Level {
        self.check().map_or(Level::Error, |check| check.level)
    }

    /// Whether the content cannot be compiled, so that no level or waiver applies.
    pub fn is_fixed(&self) -> bool {
        self.stage() == Stage::Compile
    }

    /// Whether only laying out the faces can find it.
    pub fn needs_layout(&self) -> bool {
        self.stage() == Stage::Layout
    }

    fn stage(&self) -> Stage {
        self.check().map_or(Stage::Design, |check| check.stage)
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self, self.check()) {
            (_, Some(check)) => f.write_str(check.name),
            (Self::Rule(id), None) => write!(f, "rule.{id}"),
            (Self::Example, None) => f.write_str("example"),
            (_, None) => f.write_str("unplayable"),
        }
    }
}

codes! {
    /// A file that is not valid TOML, or not text.
    ///
    /// One slip can throw the parser for many lines, so only the first error of each table is shown. The
    /// file's entries are not checked until it parses, and references to them are not reported.
    ///
    /// This fires:
    ///
    /// ```toml
    /// [card.jab]
    /// name = Jab
    /// ```
    ///
    /// This does not:
    ///
    /// ```toml
    /// [card.jab]
    /// name = "Jab"
    /// ```
    Syntax "syntax" Error Compile,

    /// A key or value that the game's schema does not allow, or a declaration or expression that
    /// cannot work.
    ///
    /// The schema is made from cardc's own tables and the game's `[kind]` declarations. `cardc schema`
    /// gives the same one to editors.
    ///
    /// This fires:
    ///
    /// ```toml
    /// [card.jab]
    /// cots = 1
    /// ```
    ///
    /// This does not:
    ///
    /// ```toml
    /// [card.jab]
    /// cost = 1
    /// ```
    Schema "schema" Error Compile,

    /// Two entries of a kind with one id.
    ///
    /// An upgrade's id (`ID_plus`) and each id in `formerly` count too.
    ///
    /// This fires:
    ///
    /// ```toml
    /// [card.jab]
    ///
    /// [card.hook]
    /// formerly = ["jab"]
    /// ```
    ///
    /// This does not:
    ///
    /// ```toml
    /// [card.jab]
    ///
    /// [card.hook]
    /// formerly = ["swing"]
    /// ```
    DuplicateId "duplicate-id" Error Compile,

    /// A name that leads nowhere: an entry, a knob, a phase, a class, a primitive, or a name in an
    /// expression.
    ///
    /// This fires:
    ///
    /// ```toml
    /// [card.jab]
    ///
    /// [deck.starter]
    /// cards = { jub = 4 }
    /// ```
    ///
    /// This does not:
    ///
    /// ```toml
    /// [card.jab]
    ///
    /// [deck.starter]
    /// cards = { jab = 4 }
    /// ```
    UnknownRef "unknown-ref" Error Compile,

    /// A sentence that the game's phrases read in two ways.
    ///
    /// The message shows both trees. Readings that differ only in nesting are not ambiguous: the phrase
    /// whose own words come first is the outer one.
    ///
    /// This fires:
    ///
    /// ```toml
    /// [phrase.mill]
    /// say = ["Burn {amount:number} cards"]
    ///
    /// [phrase.scorch]
    /// say = ["Burn {amount:number} cards"]
    ///
    /// [card.pyre]
    /// rules = "Burn 2 cards."
    /// ```
    ///
    /// This does not:
    ///
    /// ```toml
    /// [phrase.mill]
    /// say = ["Burn {amount:number} cards"]
    ///
    /// [phrase.scorch]
    /// say = ["Burn {amount:number} cards in hand"]
    ///
    /// [card.pyre]
    /// rules = "Burn 2 cards."
    /// ```
    AmbiguousRules "ambiguous-rules" Error Compile,

    /// Content past one of cardc's stated limits, which sit far above real use.
    ///
    /// This fires:
    ///
    /// ```toml
    /// [card.jab]
    /// copies = 1_000_000
    /// ```
    ///
    /// This does not:
    ///
    /// ```toml
    /// [card.jab]
    /// copies = 1_000
    /// ```
    Limit "limit" Error Compile,

    /// Text that does not fit its box, even at the smallest size that the template allows.
    ///
    /// This fires:
    ///
    /// ```toml
    /// [card.jab]
    /// name = "The Jab That Went On and On, Long After Everybody at the Table Had Stopped Reading It and Gone Home to Bed, and Then Went On Some More, Through the Night and Into the Next Morning, When the First of Them Came Down to Breakfast and Found It Still Going"
    /// ```
    ///
    /// This does not:
    ///
    /// ```toml
    /// [card.jab]
    /// name = "The Jab That Went On and On"
    /// ```
    TextOverflow "text-overflow" Error Layout,

    /// A character that none of the game's fonts has.
    ///
    /// List a font that has it in `[game] fonts`.
    ///
    /// This fires:
    ///
    /// ```toml
    /// [card.jab]
    /// name = "突き"
    /// ```
    ///
    /// This does not:
    ///
    /// ```toml
    /// [card.jab]
    /// name = "Ωμέγα"
    /// ```
    MissingGlyph "missing-glyph" Error Layout,

    /// Art, a font or an icon that is missing, cannot be read, or lies outside the game's folders.
    ///
    /// An entry with no `art` is not a finding: it gets a generated figure.
    ///
    /// This fires:
    ///
    /// ```toml
    /// [card.jab]
    /// art = "art/jab.png"
    /// ```
    ///
    /// This does not:
    ///
    /// ```toml
    /// [card.jab]
    /// name = "Jab"
    /// ```
    MissingAsset "missing-asset" Error Layout,

    /// A template that is missing, fails, or does not give valid SVG.
    ///
    /// This fires:
    ///
    /// ```toml
    /// [card.jab]
    /// look = { template = "dosier" }
    /// ```
    ///
    /// This does not:
    ///
    /// ```toml
    /// [card.jab]
    /// look = { template = "dossier" }
    /// ```
    Template "template" Error Layout,

    /// A picture with too few pixels for the size at which it is printed.
    ///
    /// Use a larger picture, or SVG.
    LowResolution "low-resolution" Warn Layout,

    /// Text that a template puts so near the card's edge that a cutter's drift could take it off.
    SafeZone "safe-zone" Warn Layout,

    /// Text that `--lang` prints untranslated, and why.
    ///
    /// One finding counts the messages that have no translation. Each translation that is stale, is marked
    /// fuzzy, or does not have its source's numbers, icons and terms has its own, at its line of the PO file.
    /// Run `cardc translate` to bring the file up to date.
    Translation "translation" Warn Layout,

    /// A waiver for a finding that the entry does not have.
    ///
    /// A waiver is not judged when its check did not run: when the game allows that check outright, under
    /// `--skip-layout`, or while any error stops the content from compiling.
    ///
    /// This fires:
    ///
    /// ```toml
    /// [card.jab]
    /// cost = 1
    /// rules = "Deal 8 damage."
    /// allow.over-budget = "A boss reward."
    /// ```
    ///
    /// This does not:
    ///
    /// ```toml
    /// [card.jab]
    /// cost = 1
    /// rules = "Deal 9 damage."
    /// allow.over-budget = "A boss reward."
    /// ```
    UnusedWaiver "unused-waiver" Warn Waivers,
}
