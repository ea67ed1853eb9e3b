//! Compiles a rule's wording, such as `draw* <n:quantity> [more] card+`, to steps for the parser.

use std::collections::BTreeMap;
use std::iter::Peekable;

use foldhash::HashMap;

use crate::inflection::{self, Forms};

/// A symbol or a word, by number. The symbols come first.
pub type Id = usize;

#[derive(Debug, Clone)]
pub enum Step {
    /// Any one of some words, each with the verb form that it is, if it is one.
    Word(Vec<(Id, Forms)>),
    Symbol {
        symbol: Id,
        variable: Option<usize>,
        forms: Forms,
    },
    /// Goes on from each of these steps.
    Fork(Vec<usize>),
    Jump(usize),
}

/// The numbers of a grammar's symbols and words.
#[derive(Debug, Clone, Default)]
pub struct Ids {
    pub symbols: BTreeMap<String, Id>,
    pub words: HashMap<String, Id>,
    /// The past forms of irregular verbs.
    pub irregular: BTreeMap<String, Vec<String>>,
}

impl Ids {
    pub fn count(&self) -> usize {
        self.symbols.len() + self.words.len()
    }

    pub fn word(&mut self, word: &str) -> Id {
        let next = self.count();
        self.words
            .get(word)
            .copied()
            .unwrap_or_else(|| *self.words.entry(word.into()).or_insert(next))
    }

    pub fn literal(&mut self, word: &str) -> Step {
        Step::Word(vec![(self.word(word), 0)])
    }

    pub fn verb(&mut self, verb: &str) -> Step {
        let forms = inflection::of_verb(verb, self.irregular.get(verb).map_or(&[], Vec::as_slice));
        Step::Word(forms.iter().map(|(word, form)| (self.word(word), *form)).collect())
    }
}

/// The steps, and the names of the variables.
pub fn compile<'a>(wording: &'a str, ids: &mut Ids) -> Result<(Vec<Step>, Vec<&'a str>), String> {
    let pieces = pieces(wording).into_iter().peekable();
    let mut compiler = Compiler { pieces, ids, steps: Vec::new(), variables: Vec::new() };
    compiler.choice(None)?;
    Ok((compiler.steps, compiler.variables))
}

/// Splits as the tokens of a card are split: "can't" is `can`, `'` and `t`.
fn pieces(wording: &str) -> Vec<&str> {
    let (mut pieces, mut rest) = (Vec::new(), wording.trim_start());
    while let Some(first) = rest.chars().next() {
        let through = |closer| rest[1..].find(closer).map_or(rest.len(), |at| at + 2);
        let length = match first {
            '<' => through('>'),
            '`' => through('`'),
            _ if first.is_alphanumeric() => {
                let end = rest.find(|c: char| !c.is_alphanumeric()).unwrap_or(rest.len());
                end + usize::from(rest[end..].starts_with(['*', '+']))
            }
            _ => first.len_utf8(),
        };
        pieces.push(&rest[..length]);
        rest = rest[length..].trim_start();
    }
    pieces
}

struct Compiler<'a, 'i> {
    pieces: Peekable<std::vec::IntoIter<&'a str>>,
    ids: &'i mut Ids,
    steps: Vec<Step>,
    variables: Vec<&'a str>,
}

impl<'a> Compiler<'a, '_> {
    /// Alternatives, up to a closing bracket or the end. Those in square brackets may be left out.
    fn choice(&mut self, closer: Option<&str>) -> Result<(), String> {
        let fork = self.steps.len();
        self.steps.push(Step::Jump(fork + 1));
        let (mut starts, mut jumps) = (vec![fork + 1], Vec::new());
        loop {
            match self.pieces.next() {
                piece if piece == closer => break,
                None | Some(")" | "]") => return Err("its brackets do not match".into()),
                Some("|") => {
                    jumps.push(self.steps.len());
                    self.steps.push(Step::Jump(0));
                    starts.push(self.steps.len());
                }
                Some("(") => self.choice(Some(")"))?,
                Some("[") => self.choice(Some("]"))?,
                Some(piece) => {
                    let step = self.step(piece)?;
                    self.steps.push(step);
                }
            }
        }
        let end = self.steps.len();
        jumps.into_iter().for_each(|at| self.steps[at] = Step::Jump(end));
        starts.extend((closer == Some("]")).then_some(end));
        if starts.len() > 1 {
            self.steps[fork] = Step::Fork(starts);
        }
        Ok(())
    }

    fn step(&mut self, piece: &'a str) -> Result<Step, String> {
        if let Some(inside) = piece.strip_prefix('<').and_then(|rest| rest.strip_suffix('>')) {
            return self.symbol(inside);
        }
        let marked = |mark| piece.strip_suffix(mark).filter(|word| !word.is_empty());
        Ok(if let Some(verb) = marked('*') {
            self.ids.verb(verb)
        } else if let Some(noun) = marked('+') {
            let plural = inflection::with_s(noun);
            Step::Word(vec![(self.ids.word(noun), 0), (self.ids.word(&plural), 0)])
        } else {
            self.ids.literal(piece.trim_matches('`'))
        })
    }

    /// `variable:symbol/form/form`, where only the symbol must be there.
    fn symbol(&mut self, inside: &'a str) -> Result<Step, String> {
        let (variable, rest) = inside.split_once(':').map_or((None, inside), |(a, b)| (Some(a), b));
        let mut parts = rest.split('/');
        let name = parts.next().unwrap_or_default();
        let symbol = *self.ids.symbols.get(name).ok_or(format!("there is no symbol `{name}`"))?;
        let mut forms = 0;
        for form in parts {
            forms |= inflection::named(form).ok_or(format!("there is no verb form `{form}`"))?;
        }
        let variable = variable.map(|name| {
            self.variables.iter().position(|known| *known == name).unwrap_or_else(|| {
                self.variables.push(name);
                self.variables.len() - 1
            })
        });
        Ok(Step::Symbol {
            symbol,
            variable,
            forms: if forms == 0 { inflection::ANY } else { forms },
        })
    }
}
