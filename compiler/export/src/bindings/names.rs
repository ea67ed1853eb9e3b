//! Turns a game's names, which may be anything, into identifiers that are legal and distinct.

use std::collections::{BTreeMap, BTreeSet};

use heck::{ToShoutySnakeCase, ToSnakeCase, ToUpperCamelCase};

use super::Language;

const RUST_KEYWORDS: &str = "abstract as async await become box break const continue do dyn else \
    enum extern false final fn for gen if impl in let loop macro match mod move mut override priv \
    pub ref return static struct trait true try type typeof unsafe unsized use virtual where while \
    yield";
/// Keywords that `r#` does not free.
const RUST_PATHS: &str = "crate self super Self";
const RUST_TYPES: &str = "BTreeMap Box Content Deserialize Entries Err None Ok Option Result Rules \
    Self Serialize Some String Vec";

const TYPESCRIPT_TYPES: &str = "ArrayBuffer Content DataView Entries EntryMeta Error GameInfo Keyed \
    NumberRange PackError PackFault PayloadReader Rules TextRun Uint32Array Uint8Array";

/// Keywords, the members of every object, the global functions that a field is likely to shadow,
/// the classes that a constant could, and the names that the generated code uses.
const GDSCRIPT_MEMBERS: &str = "and as assert await break breakpoint class class_name const \
    continue elif else enum extends false for func if in is match namespace not null or pass \
    preload return self signal static super trait true var void when while yield bool float int \
    master mastersync onready puppet puppetsync remote remotesync setget slave sync tool export \
    call connect disconnect free get notification reference script set tr unreference \
    abs ceil char clamp convert ease exp floor hash len lerp load log max min ord pow print range \
    round seed sign sin str typeof wrap data meta read PI TAU INF NAN \
    AABB IP JSON JSONRPC OS RID UPNP";

/// The members of every object, and the names that the generated code uses.
const CSHARP_MEMBERS: &str = "Content Equals Finalize GameId GetHashCode GetType MemberwiseClone OpId OpMeans \
    PackValues Payload ReferenceEquals ToString";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Case {
    /// A field, a function or a module.
    Member,
    /// A variant of a Rust enum.
    Variant,
    Constant,
}

/// One identifier for each of `names`, in the same order, and none of them one that is `taken`.
/// Where several come out the same, the one that needed no change keeps it and the rest get numbers.
pub fn distinct(language: Language, case: Case, names: &[&str], taken: &[&str]) -> Vec<String> {
    if language == Language::Csharp {
        // Its members and constants are all written as Rust's variants are.
        let taken: Vec<_> = taken.iter().map(|name| cased(Case::Variant, name)).collect();
        let taken: Vec<_> =
            taken.iter().map(String::as_str).chain(CSHARP_MEMBERS.split_whitespace()).collect();
        return distinct(Language::Typescript, Case::Variant, names, &taken);
    }
    let wishes: Vec<String> = names.iter().map(|name| identifier(language, case, name)).collect();
    let mut order: Vec<usize> = (0..names.len()).collect();
    order.sort_by_key(|&at| (names[at] != cased(Case::Member, names[at]), names[at]));
    let mut scope = Scope::of(taken.iter().copied());
    // Wishes go first, so that a number never takes the name of another.
    order.retain(|&at| !scope.taken.insert(wishes[at].clone()));
    let mut given = wishes;
    for at in order {
        let stem = given[at].trim_start_matches("r#").trim_end_matches('_');
        given[at] = scope.numbered(stem, if case == Case::Variant { "" } else { "_" });
    }
    given
}

/// The identifiers in use in one namespace.
pub struct Scope {
    taken: BTreeSet<String>,
    last_numbers: BTreeMap<String, usize>,
}

impl Scope {
    fn of<'a>(taken: impl Iterator<Item = &'a str>) -> Self {
        Self { taken: taken.map(String::from).collect(), last_numbers: BTreeMap::new() }
    }

    /// The namespace of a file's types.
    pub fn of_types(language: Language) -> Self {
        let reserved = match language {
            Language::Rust => RUST_TYPES,
            Language::Typescript => TYPESCRIPT_TYPES,
            Language::Gdscript | Language::Csharp => "",
        };
        Self::of(reserved.split(' '))
    }

    /// A type's name: `words` alone if `may_be_bare` and that is free, or else with `role` after it.
    pub fn claim(&mut self, words: &str, role: &str, may_be_bare: bool) -> String {
        let bare = cased(Case::Variant, words);
        let with_role = format!("{bare}{role}");
        let mut wishes = may_be_bare.then_some(bare).into_iter().chain([with_role.clone()]);
        let free = wishes.find(|wish| self.taken.insert(wish.clone()));
        free.unwrap_or_else(|| self.numbered(&with_role, ""))
    }

    fn numbered(&mut self, stem: &str, separator: &str) -> String {
        let number = self.last_numbers.entry(stem.to_owned()).or_insert(1);
        loop {
            *number += 1;
            let name = format!("{stem}{separator}{number}");
            if self.taken.insert(name.clone()) {
                return name;
            }
        }
    }
}

fn identifier(language: Language, case: Case, name: &str) -> String {
    let name = cased(case, name);
    let is_in = |words: &str| words.split(' ').any(|word| word == name);
    match language {
        Language::Rust if is_in(RUST_PATHS) => format!("{name}_"),
        Language::Rust if is_in(RUST_KEYWORDS) => format!("r#{name}"),
        Language::Gdscript if is_in(GDSCRIPT_MEMBERS) => cased(case, &format!("{name}_value")),
        Language::Rust | Language::Typescript | Language::Gdscript | Language::Csharp => name,
    }
}

/// In ASCII, since no set of other letters is legal, and free of warnings, in all the languages.
fn cased(case: Case, name: &str) -> String {
    let ascii = deunicode::deunicode(name);
    let signed = ascii.strip_prefix('-').map_or(ascii.clone(), |rest| format!("minus {rest}"));
    let words = signed.replace('+', " plus ").replace('*', " star ").to_snake_case();
    let words = match words.chars().next() {
        None => "unnamed".to_owned(),
        Some('0'..='9') => format!("n{words}"),
        Some(_) => words,
    };
    match case {
        Case::Member => words,
        Case::Variant => words.to_upper_camel_case(),
        Case::Constant => words.to_shouty_snake_case(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keywords_digits_and_other_scripts_become_legal() {
        let names = ["type", "self", "1st", "coût", "攻撃", "+1", "-1", "?"];
        assert_eq!(
            distinct(Language::Rust, Case::Member, &names, &[]),
            ["r#type", "self_", "n1st", "cout", "gong_ji", "plus_1", "minus_1", "unnamed"]
        );
        assert_eq!(distinct(Language::Gdscript, Case::Constant, &["pi"], &[]), ["PI_VALUE"]);
    }

    #[test]
    fn the_plainest_of_colliding_names_keeps_its_own_whatever_the_order() {
        let names = ["maxHp", "max-hp", "max_hp", "max_hp_2", "Type", "type", "meta"];
        assert_eq!(
            distinct(Language::Rust, Case::Member, &names, &["meta"]),
            ["max_hp_4", "max_hp_3", "max_hp", "max_hp_2", "type_2", "r#type", "meta_2"]
        );
    }
}
