//! A text with placeholders for its numbers and terms: "Apply {n} {term}."

use std::ops::Range;

use cardc_language::{Mark, Symbols, TextRun, markup, sentences, tokens};

use crate::plural::Plurals;

/// Stands for the first term while markup is read. These letters are for private use.
const FIRST_TERM: u32 = 0x10_0000;

/// How many words after a number may be in the plural because of it.
const REACH: usize = 3;

#[derive(Default)]
pub struct Shape {
    pub id: String,
    pub numbers: Vec<String>,
    pub terms: Vec<TextRun>,
}

/// `{n2|raz|razy}`, `{term:gen}` or an icon, in a message.
pub struct Placeholder<'a> {
    pub range: Range<usize>,
    pub name: &'a str,
    /// What follows the name, with its `|` or `:`.
    pub rest: &'a str,
}

pub fn placeholders(message: &str) -> impl Iterator<Item = Placeholder<'_>> {
    message.match_indices('{').filter_map(|(start, _)| {
        let inner = message[start + 1..].split_once('}')?.0;
        let (name, rest) = inner.split_at(inner.find(['|', ':']).unwrap_or(inner.len()));
        (!inner.contains('{')).then_some(Placeholder {
            range: start..start + inner.len() + 2,
            name,
            rest,
        })
    })
}

/// `n`, `n2`, `n3`...
pub fn name(sort: &str, at: usize) -> String {
    if at == 0 { sort.to_owned() } else { format!("{sort}{}", at + 1) }
}

/// The same for "Draw {n} card." and "Draw {n} cards.", so that a new number needs no new message.
pub fn key(id: &str) -> String {
    let mut since_number = usize::MAX;
    let singular = |word: &str| {
        since_number = if word.contains("{n") { 0 } else { since_number.saturating_add(1) };
        let (stem, marks) =
            word.split_at(word.trim_end_matches(|it: char| !it.is_alphabetic()).len());
        let one = stem
            .strip_suffix("ies")
            .map(|it| format!("{it}y"))
            .or_else(|| Some(stem.strip_suffix('s')?.to_owned()));
        one.filter(|_| since_number <= REACH).map_or(word.to_owned(), |one| one + marks)
    };
    id.split(' ').map(singular).collect::<Vec<_>>().join(" ")
}

/// The runs of each sentence, with `true`, and of what lies between them.
pub fn split(runs: &[TextRun]) -> Vec<(bool, Vec<TextRun>)> {
    let plain: String = runs.iter().map(|run| run.text.as_str()).collect();
    let part = |range: Range<usize>| {
        let mut end = 0;
        let cut = runs.iter().filter_map(|run| {
            let start = end;
            end += run.text.len();
            let text = plain
                .get(start.max(range.start)..end.min(range.end))
                .filter(|it| !it.is_empty())?;
            Some(TextRun { text: text.to_owned(), ..run.clone() })
        });
        cut.collect()
    };
    let (tokens, mut parts, mut done) = (tokens(&plain), Vec::new(), 0);
    for sentence in sentences(&plain, &tokens) {
        let (start, last) = (sentence[0].range.start, sentence[sentence.len() - 1].range.end);
        let end = plain.len() - plain[last..].trim_start_matches(['.', '!', '。', '！']).len();
        parts.extend([(false, part(done..start)), (true, part(start..end))]);
        done = end;
    }
    parts.push((false, part(done..plain.len())));
    parts
}

impl Shape {
    pub fn of(runs: &[TextRun]) -> Self {
        let mut shape = Self::default();
        for styled in runs.chunk_by(|a, b| (a.bold, a.italic) == (b.bold, b.italic)) {
            let text: String = styled.iter().map(|run| shape.abstracted(run)).collect();
            let (words, stars) = (
                text.trim(),
                "*".repeat(2 * usize::from(styled[0].bold) + usize::from(styled[0].italic)),
            );
            shape.id += &if words.is_empty() {
                text.clone()
            } else {
                text.replacen(words, &format!("{stars}{words}{stars}"), 1)
            };
        }
        shape
    }

    fn abstracted(&mut self, run: &TextRun) -> String {
        match run.mark {
            Some(Mark::Icon(_)) => run.text.clone(),
            Some(Mark::Status(_) | Mark::Keyword(_)) => {
                self.terms.push(run.clone());
                format!("{{{}}}", name("term", self.terms.len() - 1))
            }
            None => {
                let (mut out, mut done) = (String::new(), 0);
                let is_digits = |it: &cardc_language::Token| {
                    it.number.is_some()
                        && run.text[it.range.clone()].starts_with(|it: char| it.is_ascii_digit())
                };
                for token in tokens(&run.text).into_iter().filter(is_digits) {
                    out += &format!(
                        "{}{{{}}}",
                        &run.text[done..token.range.start],
                        name("n", self.numbers.len())
                    );
                    self.numbers.push(run.text[token.range.clone()].to_owned());
                    done = token.range.end;
                }
                (out + &run.text[done..]).replace('*', "\\*")
            }
        }
    }

    /// Whether it has anything of its own to translate.
    pub fn has_words(&self) -> bool {
        let letters = |text: &str| text.chars().filter(|it| it.is_alphabetic()).count();
        letters(&self.id) > placeholders(&self.id).map(|it| letters(it.name)).sum()
    }

    /// A translation with this shape's values in it. `term` gives a term in the form that is named.
    pub fn fill(
        &self,
        message: &str,
        plurals: &Plurals,
        symbols: &Symbols,
        mut term: impl FnMut(&TextRun, &str) -> String,
    ) -> Vec<TextRun> {
        let (mut typed, mut done, mut terms) = (String::new(), 0, Vec::new());
        for Placeholder { range, name: written, rest } in placeholders(message) {
            let place = |sort, count| (0..count).find(|at| name(sort, *at) == written);
            typed += &message[done..range.start];
            done = range.end;
            if let Some(number) = place("n", self.numbers.len()).map(|at| &self.numbers[at]) {
                typed += rest.split('|').skip(1).nth(plurals.form(number)).unwrap_or(number);
            } else if let Some(run) = place("term", self.terms.len()).map(|at| &self.terms[at]) {
                typed.extend(char::from_u32(FIRST_TERM + terms.len() as u32));
                terms.push((term(run, rest.trim_start_matches(':')), run.mark.clone()));
            } else {
                typed += &message[range];
            }
        }
        let term_at = |letter: char| terms.get((letter as u32).checked_sub(FIRST_TERM)? as usize);
        let mut runs = Vec::new();
        for run in markup::parse(&(typed + &message[done..]), symbols).runs {
            for piece in run.text.split_inclusive(|letter| term_at(letter).is_some()) {
                let term = piece.chars().next_back().and_then(term_at);
                let words = piece.trim_end_matches(|letter| term_at(letter).is_some());
                runs.extend(
                    (!words.is_empty()).then(|| TextRun { text: words.to_owned(), ..run.clone() }),
                );
                runs.extend(term.cloned().map(|(text, mark)| TextRun { text, mark, ..run }));
            }
        }
        runs
    }
}
