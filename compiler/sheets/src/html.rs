//! The HTML that other card tools keep in their texts, as emphasis, line breaks and characters.

use std::borrow::Cow;
use std::collections::BTreeMap;

use super::emphasis::{self, Style, StyledText};

/// How many tags may be open at once. Any more stay as typed.
const DEPTH: usize = 32;

#[derive(Clone, Copy, PartialEq)]
enum Meaning {
    Bold,
    Italic,
    LineBreak,
    Paragraph,
    Line,
    Item,
    /// It only styles its text, in a way that cardc does not.
    Nothing,
}

struct Tag<'a> {
    name: String,
    meaning: Meaning,
    closes: bool,
    typed: &'a str,
}

/// A tag that is unknown, or never closed, stays as typed: `<attack>` may be a designer's own sign.
pub fn as_markup(text: &str) -> Cow<'_, str> {
    if !text.contains(['<', '&']) {
        return text.into();
    }
    let tags: Vec<(usize, Tag)> =
        text.match_indices('<').filter_map(|(at, _)| Some((at, Tag::read(&text[at..])?))).collect();
    let closed: BTreeMap<&str, usize> =
        tags.iter().filter(|(_, tag)| tag.closes).map(|(at, tag)| (&*tag.name, *at)).collect();
    let (mut runs, mut style, mut done) = (Vec::new(), Style::default(), 0);
    let mut open = Vec::new();
    for (at, tag) in &tags {
        let stands_alone =
            matches!(tag.meaning, Meaning::LineBreak | Meaning::Paragraph | Meaning::Item);
        let opener = open.iter().rposition(|open: &&Tag| open.name == tag.name);
        match opener {
            _ if stands_alone => {}
            Some(opener) if tag.closes => drop(open.remove(opener)),
            _ if open.len() >= DEPTH => continue,
            _ if !tag.closes && closed.get(&*tag.name).is_some_and(|end| end > at) => {
                open.push(tag)
            }
            _ => continue,
        }
        runs.push(StyledText { style, text: characters(&text[done..*at]) + tag.text() });
        let is_open = |meaning| open.iter().any(|tag| tag.meaning == meaning);
        style = Style { bold: is_open(Meaning::Bold), italic: is_open(Meaning::Italic), ..style };
        done = at + tag.typed.len();
    }
    runs.push(StyledText { style, text: characters(&text[done..]) });
    emphasis::with_stars(&with_breaks(runs)).into()
}

/// Stand for "at least one line break" and "an empty line", until it is known what lies beside them.
const LINE: char = '\u{1}';
const PARAGRAPH: char = '\u{2}';

fn with_breaks(mut runs: Vec<StyledText>) -> Vec<StyledText> {
    let (mut wanted, mut present) = (0, 0);
    for run in &mut runs {
        for c in std::mem::take(&mut run.text).chars() {
            match c {
                LINE => wanted = wanted.max(1),
                PARAGRAPH => wanted = 2,
                '\n' => present += 1,
                ' ' if wanted + present > 0 => {}
                _ => {
                    let breaks = if wanted > 0 { wanted } else { present };
                    run.text.extend(std::iter::repeat_n('\n', breaks).chain([c]));
                    (wanted, present) = (0, 0);
                }
            }
        }
    }
    runs
}

/// `&nbsp;` becomes a plain space, since cardc itself keeps a number with what it counts.
fn characters(text: &str) -> String {
    html_escape::decode_html_entities(&text.replace("&nbsp;", " ")).into_owned()
}

impl<'a> Tag<'a> {
    fn read(rest: &'a str) -> Option<Self> {
        let end = 1 + rest[1..].find(['<', '>'])?;
        let inner = rest[..=end].strip_suffix('>')?[1..].trim_end_matches(['/', ' ']);
        let name = inner.trim_start_matches('/');
        let (name, attributes) = name.split_at(name.find([' ', '=']).unwrap_or(name.len()));
        let name = name.to_ascii_lowercase();
        let meaning = match name.as_str() {
            _ if !attributes.is_empty() && !attributes.contains('=') => return None,
            "b" | "strong" => Meaning::Bold,
            "i" | "em" | "cite" => Meaning::Italic,
            "br" => Meaning::LineBreak,
            "p" | "hr" => Meaning::Paragraph,
            "div" | "ul" | "ol" => Meaning::Line,
            "li" => Meaning::Item,
            "span" | "font" | "u" | "small" | "center" | "a" | "color" | "size" => Meaning::Nothing,
            _ => return None,
        };
        Some(Self { name, meaning, closes: inner.starts_with('/'), typed: &rest[..=end] })
    }

    fn text(&self) -> &'static str {
        match self.meaning {
            Meaning::Bold | Meaning::Italic | Meaning::Nothing => "",
            Meaning::LineBreak => "\n",
            Meaning::Paragraph => "\u{2}",
            Meaning::Item if !self.closes => "\u{1}• ",
            Meaning::Line | Meaning::Item => "\u{1}",
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tags_and_entities_become_markup() {
        for (html, text) in [
            ("<STRONG>Rush: </STRONG>hit &amp; run.", "**Rush:** hit & run."),
            ("<p>One.</p>\n<p class=\"x\">It&#39;s <em>two</em>.</p>", "One.\n\nIt's *two*."),
            ("Pick:<ul><li>hit</li><li>run</li></ul>Then rest.", "Pick:\n• hit\n• run\nThen rest."),
            ("<color=#f00>Burn</color>&nbsp;2<br/><b>a <i>b</i></b>", "Burn 2\n**a** ***b***"),
            ("&lt;b&gt;x&lt;/b&gt;", "<b>x</b>"),
        ] {
            assert_eq!(as_markup(html).trim(), text);
        }
    }

    #[test]
    fn what_only_looks_like_html_stays() {
        for text in ["a <i> b", "If a <b and c> d</b>", "<attack> 2", "R&D; x < 3 > y", "<", "é<é"]
        {
            assert_eq!(as_markup(text), text);
        }
    }
}
