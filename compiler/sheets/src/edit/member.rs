//! TOML text, split into its headers, pairs or array items, each with the comments that belong to
//! it. Printing gives the same text back.
//!
//! `toml_edit` cannot stand in for this: it regroups dotted keys, and keeps a comment beside an
//! array item as part of the next item.

use std::ops::Range;

use toml_parser::lexer::TokenKind;

/// Starts the comment that a removed member becomes.
const REMOVED: &str = "# removed: ";

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum MemberRole {
    /// `key = value`, or an array's item.
    #[default]
    Value,
    Header,
    /// Only its comments are left.
    Removed,
}

#[derive(Debug, Clone, Default)]
pub struct TomlMember {
    pub role: MemberRole,
    /// Where it stood in its list. A new member shares the position of its neighbour.
    pub position: usize,
    /// Its full key, from the root of the list's document.
    pub path: Vec<String>,
    /// How much of `path` the enclosing header or table supplies.
    pub depth: usize,
    /// Whole lines, blank or comments.
    pub above: String,
    pub indent: String,
    /// Up to the value, with the `=`. A header has nothing else.
    pub key: String,
    pub value: String,
    /// Between the value and its comma.
    pub gap: String,
    /// The rest of its line, and any comments below that continue it.
    pub after: String,
}

/// A document, or what stands between the brackets of an array or an inline table.
#[derive(Debug, Default)]
pub struct MemberList {
    /// The rest of the line of the opening bracket.
    head: String,
    pub members: Vec<TomlMember>,
    tail: String,
    brackets: Option<(char, char)>,
    has_last_comma: bool,
}

/// Where a member stands in the text.
struct Extent {
    whole: Range<usize>,
    value: Option<usize>,
    comma: Option<usize>,
}

impl MemberList {
    /// `text` is valid TOML, and ends with a line break.
    pub fn document(text: &str) -> Option<Self> {
        Self::parse(text, None, &[])
    }

    /// An array or an inline table, which stands at `path`.
    pub fn value(text: &str, path: &[String]) -> Option<Self> {
        [('[', ']'), ('{', '}')].into_iter().find_map(|(open, close)| {
            Self::parse(text.strip_prefix(open)?.strip_suffix(close)?, Some((open, close)), path)
        })
    }

    fn parse(text: &str, brackets: Option<(char, char)>, path: &[String]) -> Option<Self> {
        let mut list = Self { brackets, ..Self::default() };
        let (mut table, mut read) = (path.to_vec(), 0);
        for (position, Extent { whole, value, comma }) in extents(text, brackets).enumerate() {
            let rest = list.attach(&text[read..whole.start], false);
            let (above, indent) = rest.split_at(rest.rfind('\n').map_or(0, |at| at + 1));
            let is_header = brackets.is_none() && value.is_none();
            let start = value.unwrap_or(if is_header { whole.end } else { whole.start });
            let key = &text[whole.start..start];
            let mut path = if is_header { Vec::new() } else { table.clone() };
            path.extend(keys(key)?);
            if is_header {
                table.clone_from(&path);
            }
            list.members.push(TomlMember {
                role: if is_header { MemberRole::Header } else { MemberRole::Value },
                position,
                path,
                depth: table.len(),
                above: above.into(),
                indent: indent.into(),
                key: key.into(),
                value: text[start..whole.end].into(),
                gap: text[whole.end..comma.unwrap_or(whole.end)].into(),
                after: String::new(),
            });
            list.has_last_comma = comma.is_some();
            read = comma.map_or(whole.end, |at| at + 1);
        }
        list.tail = list.attach(&text[read..], true).into();
        Some(list)
    }

    /// Gives the last member its share of the comments and spaces that follow it, and returns
    /// the rest.
    fn attach<'a>(&mut self, between: &'a str, is_end: bool) -> &'a str {
        let is_document = self.brackets.is_none();
        let mut lines = between.split_inclusive('\n').filter(|line| line.ends_with('\n'));
        let Some(first) = lines.next() else { return between };
        let Some(member) = self.members.last_mut() else {
            self.head = if is_document { String::new() } else { first.into() };
            return &between[self.head.len()..];
        };
        let comments = lines.clone().take_while(|line| is_comment(line));
        let touches_next = !is_end && lines.all(is_comment);
        let is_own = |line: &&str| {
            let is_continued = is_comment(first) && indent(line).len() > member.indent.len();
            is_continued || (is_document && !touches_next)
        };
        let length = first.len() + comments.take_while(is_own).map(str::len).sum::<usize>();
        member.after = between[..length].into();
        &between[length..]
    }

    /// Gives each member a line, so that moving one puts it beside no other's comment.
    pub fn spread(&mut self) {
        let model = self.members.get(usize::from(self.head.is_empty()));
        let indent = model.map_or("    ".into(), |member| member.indent.clone());
        if self.head.is_empty() {
            self.head = "\n".into();
        }
        for member in &mut self.members {
            member.indent.clone_from(&indent);
            let gap = std::mem::take(&mut member.gap);
            if gap.contains('#') {
                member.after = format!("{}\n{}", gap.trim_end(), member.after.trim_start());
            } else if member.after.is_empty() {
                member.after = "\n".into();
            }
        }
    }

    pub fn print(&self) -> String {
        let mut text = String::from_iter(self.brackets.map(|(open, _)| open));
        text.push_str(&self.head);
        let last = self.members.iter().rposition(|member| member.role != MemberRole::Removed);
        for (at, member) in self.members.iter().enumerate() {
            if !member.above.is_empty() && !text.is_empty() && !text.ends_with('\n') {
                text.push('\n');
            }
            text.push_str(&member.above);
            if member.role != MemberRole::Removed {
                text.extend(
                    [&member.indent, &member.key, &member.value, &member.gap].map(|s| &**s),
                );
                let has_comma = Some(at) != last || self.has_last_comma;
                text.extend(self.brackets.filter(|_| has_comma).map(|_| ','));
                text.push_str(&member.after);
            }
        }
        text.push_str(&self.tail);
        text.extend(self.brackets.map(|(_, close)| close));
        text
    }
}

impl TomlMember {
    pub fn has_comments(&self) -> bool {
        self.above.lines().next_back().is_some_and(is_comment)
            || self.gap.contains('#')
            || self.after.contains('#')
            || holds_comment(&self.value)
    }

    /// Leaves nothing but the comments above it that are not its own.
    pub fn delete(&mut self) {
        if self.role == MemberRole::Header && self.above.trim().is_empty() {
            self.above.clear();
        }
        self.role = MemberRole::Removed;
    }

    /// Turns it into a comment, which its own comments then stay with.
    pub fn comment_out(&mut self) {
        self.quote_value();
        self.above.pop();
        self.above.extend([self.gap.as_str(), &self.after]);
        self.above.extend((!self.above.ends_with('\n')).then_some('\n'));
        self.role = MemberRole::Removed;
    }

    /// Repeats the key and value in a comment above the member.
    pub fn quote_value(&mut self) {
        let indent = &self.indent;
        let quoted = format!("{}{}", self.key, self.value).replace('\n', &format!("\n{indent}# "));
        self.above.push_str(&format!("{indent}{REMOVED}{quoted}\n"));
    }
}

pub fn holds_comment(text: &str) -> bool {
    toml_parser::Source::new(text).lex().any(|token| token.kind() == TokenKind::Comment)
}

fn is_comment(line: &str) -> bool {
    line.trim_start().starts_with('#')
}

fn indent(line: &str) -> &str {
    &line[..line.len() - line.trim_start().len()]
}

/// The names in a header or before an `=`. An array's item has none.
fn keys(text: &str) -> Option<Vec<String>> {
    let bare = text.trim_matches(['[', ']', '=', ' ', '\t', '\n']);
    if bare.is_empty() {
        return Some(Vec::new());
    }
    Some(toml_edit::Key::parse(bare).ok()?.iter().map(|key| key.get().to_owned()).collect())
}

/// A member ends at a comma between brackets, and at a line break in a document.
fn extents(text: &str, brackets: Option<(char, char)>) -> impl Iterator<Item = Extent> {
    let mut tokens = toml_parser::Source::new(text).lex();
    std::iter::from_fn(move || {
        let (mut extent, mut nesting, mut follows_equals) = (None::<Extent>, 0_usize, false);
        for token in tokens.by_ref() {
            let (kind, span) = (token.kind(), token.span());
            match kind {
                TokenKind::Comma if nesting == 0 => {
                    return extent.map(|extent| Extent { comma: Some(span.start()), ..extent });
                }
                TokenKind::Newline if nesting == 0 && brackets.is_none() && extent.is_some() => {
                    break;
                }
                TokenKind::Whitespace
                | TokenKind::Comment
                | TokenKind::Newline
                | TokenKind::Eof => {
                    continue;
                }
                TokenKind::LeftSquareBracket | TokenKind::LeftCurlyBracket => nesting += 1,
                TokenKind::RightSquareBracket | TokenKind::RightCurlyBracket => {
                    nesting = nesting.saturating_sub(1);
                }
                _ => {}
            }
            let whole = span.start()..span.end();
            let extent = extent.get_or_insert(Extent { whole, value: None, comma: None });
            extent.whole.end = span.end();
            if follows_equals {
                extent.value = Some(span.start());
            }
            follows_equals = kind == TokenKind::Equals && nesting == 0;
        }
        extent
    })
}
