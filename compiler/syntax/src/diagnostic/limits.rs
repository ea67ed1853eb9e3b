//! How much of anything cardc takes before it refuses with `limit`. `docs/reference/limits.md` states them.

pub const FILE_BYTES: u64 = 32 << 20;
pub const GAME_BYTES: u64 = 128 << 20;
/// Keys, values, signs and line breaks. Parsing takes memory by these, not by bytes.
pub const FILE_TOKENS: usize = 4_000_000;
pub const GAME_TOKENS: usize = 12_000_000;
/// Of all that `extends`, upgrades and defaults copy into entries.
pub const COPIED_BYTES: usize = 256 << 20;
pub const ENTRIES: usize = 200_000;
/// Of one text value.
pub const TEXT_BYTES: usize = 50_000;
/// Of one entry, and of all the members of a deck or encounter.
pub const COPIES: f64 = 100_000.0;
/// The largest number that JSON readers keep exactly.
pub const NUMBER: f64 = 9_007_199_254_740_991.0;
/// Of a spreadsheet, counting the empty ones between others.
pub const SHEET_CELLS: usize = 1_000_000;
pub const SHEET_ROWS: usize = 100_000;
pub const SHEET_COLUMNS: usize = 1_000;
/// Of a workbook, or lists of cards in JSON or YAML.
pub const SHEETS: usize = 1_000;
/// Of JSON or YAML that is imported, with each alias written out.
pub const DOCUMENT_VALUES: usize = 4_000_000;
pub const DOCUMENT_DEPTH: usize = 32;
/// Of an XLSX or ODS file, once it is unpacked.
pub const WORKBOOK_BYTES: u64 = 128 << 20;
/// Entries in one chain of `extends`.
pub const EXTENDS_DEPTH: usize = 64;
/// In one list of an example: its steps, its foes, or the cards of a zone.
pub const EXAMPLE_ITEMS: usize = 1_000;
/// Words and signs in a sentence. A longer one is free text.
pub const SENTENCE_TOKENS: usize = 80;
/// Sentences that take in the one before them, in a row.
pub const SENTENCE_CHAIN: usize = 32;
/// Steps that reading one sentence may take.
pub const PARSE_STEPS: usize = 200_000;
/// Steps that reading a whole text as a read-back may take, and how deep its symbols may nest.
pub const READBACK_STEPS: usize = 1_000_000;
pub const READBACK_DEPTH: usize = 400;
/// Ways to say one wording, once its alternatives are multiplied out.
pub const WORDING_FORMS: usize = 2_000;
pub const WORDING_BYTES: usize = 2_000;
/// Words and slots in all those ways, for all of a game's wordings.
pub const VOCABULARY_WORDS: usize = 1_000_000;
/// Steps that evaluating one expression may take.
pub const EXPRESSION_STEPS: u64 = 1_000_000;
/// Steps that it may take in all the expressions that it leads to.
pub const NESTED_STEPS: u64 = 20_000_000;
pub const EXPRESSION_BYTES: usize = 4_000;
