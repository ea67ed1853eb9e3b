//! Seeded property tests of the rules language. `PROPTEST_CASES` makes them a longer fuzz.

use std::sync::{Arc, LazyLock};

use cardc_content::{declare, resolve};
use cardc_syntax::diagnostic::{Diagnostic, Sources, Span};
use cardc_syntax::source;
use cardc_syntax::source::Memory;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use super::assemble::shaped;
use super::grammar::said;
use super::vocabulary::{self, Element, Wording};
use super::{Class, EFFECT, Form, NUMBER, Op, Reader, Rules, Symbols, Term, markup};

const GAME: &str = r#"
    game = { id = "demo", use = ["battler"] }
    kind.card.fields.type = { type = "choice", of = ["spell"], optional = true }
    card.wound = {}
    enemy.imp = {}
"#;

static SYMBOLS: LazyLock<Symbols> = LazyLock::new(|| Symbols {
    knobs: [("pace".into(), 2.5)].into(),
    icons: [("energy".into(), "energy".into())].into(),
});

/// The shipped vocabulary's reader and wordings.
static BATTLER: LazyLock<(Reader<'static>, Vec<Wording>)> = LazyLock::new(|| {
    cardc_testing::provide_shipped_files();
    let (sources, found) = (Box::leak(Box::<Sources>::default()), &mut Vec::new());
    let mut source =
        source::load(&Memory::from_iter([("game.toml", GAME)]), sources, found).unwrap();
    let declared = declare::declare(&source, &[], None, sources, found).unwrap();
    let resolved = resolve::resolve(&mut source, &declared, &Default::default(), found).unwrap();
    let wordings = vocabulary::read(&resolved, &declared.kinds, &SYMBOLS, sources, found).wordings;
    let reader = Reader::new(&resolved, &declared.kinds, &SYMBOLS, sources, found);
    assert_eq!(*found, []);
    (reader, wordings)
});

fn read(text: &str) -> (Rules, Vec<Diagnostic>) {
    let mut found = Vec::new();
    (BATTLER.0.read(text, Span::default(), EFFECT, crate::Holder::Played, &mut found), found)
}

/// Makes a tree and its words together, from a supply of choices.
struct Author<'a> {
    choices: std::slice::Iter<'a, u16>,
    words: Vec<String>,
}

impl Author<'_> {
    fn choose<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.choices.next().map_or(0, |&choice| usize::from(choice) % options.len())]
    }

    /// Words cannot show how effects that hold effects nest, nor sums of sums, so each class
    /// is taken apart once.
    fn term(&mut self, class: &Class, open: &[&Class]) -> Term {
        let form = match class {
            Class::Kind(kind) => {
                let id = match kind.as_str() {
                    "status" => self.choose(&["poison", "weak", "block", "strength"]),
                    "card" => "wound",
                    _ => "imp",
                };
                self.words.push(id.into());
                Form::Entry { kind: kind.clone(), id: id.into() }
            }
            Class::Choice { .. } => {
                self.words.push("spell".into());
                Form::Choice("spell".into())
            }
            Class::Phrases(_)
                if class.is(NUMBER) && open.len() > 1
                    || class.is(NUMBER) && self.choose(&[true, false]) =>
            {
                let n = self.choose(&[2.0, 3.0, 12.0, 40.0]);
                self.words.push(n.to_string());
                Form::Number(n)
            }
            Class::Phrases(name) => self.op(name, class, open),
        };
        Term { span: Span::default(), form }
    }

    fn op(&mut self, name: &String, class: &Class, open: &[&Class]) -> Form {
        let is_leaf =
            |wording: &Wording| said(wording).all(|at| wording.phrase.slots[at].class != *class);
        let fits = |wording: &&Wording| {
            wording.phrase.classes.contains(name)
                && wording.previous.is_none()
                && (!open.contains(&class) || is_leaf(wording))
        };
        let wordings: Vec<&Wording> = BATTLER.1.iter().filter(fits).collect();
        let phrases: Vec<_> = wordings.chunk_by(|a, b| a.phrase.id == b.phrase.id).collect();
        let of_phrase = self.choose(&phrases);
        let wording = self.choose(of_phrase);
        let phrase = &wording.phrase;
        let mut slots = vec![None; phrase.slots.len()];
        for (at, form) in &wording.fills {
            slots[*at] = Some(shaped(
                &phrase.slots[*at],
                Term { span: Span::default(), form: form.clone() },
            ));
        }
        for element in &wording.elements {
            match *element {
                Element::Word(ref word) => self.words.push(word.clone()),
                Element::Slot(at) => {
                    let slot = &phrase.slots[at];
                    slots[at] =
                        Some(shaped(slot, self.term(&slot.class, &[open, &[class]].concat())));
                }
            }
        }
        Form::Op(Op { phrase: Arc::clone(phrase), slots })
    }
}

/// Words of the vocabulary, markup, and characters that have tripped parsers.
fn soup() -> impl Strategy<Value = String> {
    let words = "deal |damage |apply |poison |posion |if |then |otherwise |instead |twice |to |and |you have |\
                 exhaust |x |times |(max |2|13|1,000|1.5|-|+|%|.|. |!|,|;|:|\"|“|'|(|)|[|]|{|}|{pace}|{energy}|\
                 *|**|***|\\|\n|\n\n|\r|\t|• |- | |é|İ|ß|毒|。|３|ก็|א|\u{200b}|\u{301}|\u{0}|👩‍🚀";
    let word = select(words.split('|').collect::<Vec<_>>()).prop_map(String::from);
    let piece = prop_oneof![20 => word, 1 => any::<char>().prop_map(String::from)];
    prop::collection::vec(piece, 0..30).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_tree_worded_by_its_phrases_parses_back_to_itself(choices in any::<[u16; 32]>()) {
        let mut author = Author { choices: choices.iter(), words: Vec::new() };
        let tree = author.term(&Class::Phrases(EFFECT.into()), &[]);
        let text = author.words.join(" ");
        let (rules, found) = read(&text);
        // "2 times X times" and "the first time ... each turn" can truly be read in two ways.
        let may_be_ambiguous = ["times: product(", "per_turn("].iter().any(|op| tree.to_string().contains(op));
        prop_assume!(found.is_empty() || !may_be_ambiguous);
        prop_assert_eq!(found, [], "{}", text);
        // The review refuses such trees as a range from 12 to 3, and makes "it" an earlier target.
        let is_refused = |term: &Term| matches!(&term.form, Form::Free(free) if free.refusal.is_some());
        prop_assume!(!rules.effects.iter().any(is_refused));
        let refers_back = |word: &String| ["it", "its", "their", "target"].contains(&word.as_str());
        let names_another = ["all", "self", "other", "everyone"].iter().any(|word| text.contains(word));
        prop_assume!(!(author.words.iter().any(refers_back) && names_another));
        let read: Vec<String> = rules.effects.iter().map(Term::to_string).collect();
        prop_assert_eq!(read, [tree.to_string()], "{}", text);
    }

    #[test]
    fn any_text_is_read_and_keeps_its_characters(text in soup()) {
        prop_assert_eq!(read(&text).0.text.plain(), markup::parse(&text, &SYMBOLS).plain());
    }

    #[test]
    fn markup_drops_nothing_but_its_own_signs(text in soup()) {
        let marked = markup::locate(&text, &SYMBOLS);
        let plain = marked.text.plain();
        let is_layout = |c: char| c.is_whitespace() || c.is_control() || "*\\".contains(c);
        let content = |text: &str| text.replace(is_layout, "");
        prop_assert_eq!(content(&plain), content(&text.replace("{pace}", "2.5")));
        for (at, c) in plain.char_indices() {
            prop_assert!(text.get(marked.typed(at..at + c.len_utf8())).is_some());
        }
    }
}
