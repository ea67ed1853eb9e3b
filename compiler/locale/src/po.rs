//! Reads and writes PO files. The `polib` crate knows no line numbers, and drops obsolete messages.

use std::collections::HashMap;
use std::fmt::Write;

use cardc_syntax::diagnostic::{Code, Diagnostic, Sources, Span};

#[derive(Debug, Clone, Default)]
pub struct Message {
    pub context: String,
    /// The header's is empty.
    pub id: String,
    pub plural: Option<String>,
    /// One, or one for each plural form.
    pub texts: Vec<String>,
    /// The translator's lines and the earlier source, with their `#`.
    pub comments: Vec<String>,
    /// cardc's comments, which are written anew each time.
    pub notes: Vec<String>,
    pub flags: Vec<String>,
    pub is_obsolete: bool,
    /// The line of its first `msgstr`.
    pub span: Span,
}

impl Message {
    pub fn is_fuzzy(&self) -> bool {
        self.flags.iter().any(|flag| flag == "fuzzy")
    }

    pub fn is_header(&self) -> bool {
        self.id.is_empty() && self.context.is_empty()
    }

    pub fn is_blank(&self) -> bool {
        self.texts.iter().all(String::is_empty)
    }
}

/// What a line last began.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Part {
    Comments,
    Context,
    Id,
    Plural,
    Text,
}

pub fn parse(file: Span, sources: &Sources) -> Result<Vec<Message>, Box<Diagnostic>> {
    let (mut messages, mut message) = (Vec::new(), Message::default());
    let (mut part, mut start, mut span) = (Part::Comments, 0, file);
    let fault = |span, what: &str| {
        let help =
            "mend it here or in a PO editor; cardc does not write to a file that it cannot read";
        Box::new(
            Diagnostic::new(Code::Syntax, span, format!("this is not valid PO: {what}")).help(help),
        )
    };
    for whole in sources.text(file).split_inclusive('\n') {
        let (line, at) = (whole.trim(), start);
        start += whole.len();
        let obsolete = line.strip_prefix("#~").filter(|rest| !rest.starts_with('|'));
        let line = obsolete.unwrap_or(line).trim_start();
        if line.is_empty() {
            continue;
        }
        span = file.slice(at..at + whole.trim_end().len());
        let (keyword, rest) = line.split_at(line.find(['"', ' ', '\t']).unwrap_or(line.len()));
        let is_comment = line.starts_with('#');
        if part == Part::Text && (is_comment || matches!(keyword, "msgctxt" | "msgid")) {
            messages.push(std::mem::take(&mut message));
            part = Part::Comments;
        }
        if is_comment {
            match line.get(..2) {
                Some("#,") => {
                    message.flags.extend(line[2..].split(',').map(|flag| flag.trim().to_owned()))
                }
                Some("#." | "#:") => {}
                _ => message.comments.push(line.replacen("#~|", "#|", 1)),
            }
            continue;
        }
        let numbered = format!("msgstr[{}]", message.texts.len());
        part = match (keyword, part) {
            ("", begun) if begun > Part::Comments => begun,
            ("msgctxt", Part::Comments) => Part::Context,
            ("msgid", Part::Comments | Part::Context) => Part::Id,
            ("msgid_plural", Part::Id) => Part::Plural,
            ("msgstr", Part::Id) => Part::Text,
            (_, Part::Plural | Part::Text) if keyword == numbered && message.plural.is_some() => {
                Part::Text
            }
            _ => {
                return Err(fault(
                    span,
                    "a message is a `msgid` and then a `msgstr`, or a `msgid_plural` and `msgstr[0]`, `msgstr[1]`...",
                ));
            }
        };
        if part == Part::Text && !keyword.is_empty() {
            message.span = if message.texts.is_empty() { span } else { message.span };
            message.texts.push(String::new());
        }
        let text = unquoted(rest.trim()).ok_or_else(|| {
            fault(span, "a text is in double quotes, with `\\` before a quote inside it")
        })?;
        message.is_obsolete |= obsolete.is_some();
        let field = match part {
            Part::Comments | Part::Context => Some(&mut message.context),
            Part::Id => Some(&mut message.id),
            Part::Plural => Some(message.plural.get_or_insert_default()),
            Part::Text => message.texts.last_mut(),
        };
        field.into_iter().for_each(|field| field.push_str(&text));
    }
    match part {
        Part::Comments => {}
        Part::Text => messages.push(message),
        _ => return Err(fault(span, "the last message has no `msgstr`")),
    }
    let mut seen = HashMap::new();
    for message in messages.iter().filter(|it| !it.is_obsolete) {
        if let Some(first) = seen.insert((&message.context, &message.id), message.span) {
            return Err(Box::new(
                fault(message.span, "this message is translated twice").also(first, "first here"),
            ));
        }
    }
    Ok(messages)
}

const ESCAPES: [(char, char); 5] =
    [('\n', 'n'), ('\t', 't'), ('\r', 'r'), ('"', '"'), ('\\', '\\')];

fn unquoted(quoted: &str) -> Option<String> {
    let (mut letters, mut text) = (quoted.strip_prefix('"')?.chars(), String::new());
    loop {
        match letters.next()? {
            '"' => return letters.as_str().is_empty().then_some(text),
            '\\' => {
                text.push(letters.next().and_then(|code| ESCAPES.iter().find(|it| it.1 == code))?.0)
            }
            letter => text.push(letter),
        }
    }
}

pub fn quoted(text: &str) -> String {
    let escaped = |letter| {
        ESCAPES
            .iter()
            .find(|it| it.0 == letter)
            .map_or(String::from(letter), |it| format!("\\{}", it.1))
    };
    format!("\"{}\"", text.chars().map(escaped).collect::<String>())
}

pub fn write(messages: &[Message]) -> String {
    let one = |message: &Message| {
        let (earlier, own): (Vec<_>, Vec<_>) =
            message.comments.iter().cloned().partition(|it| it.starts_with("#|"));
        let notes =
            message.notes.iter().map(|note| format!("#. {}", note.replace(char::is_control, " ")));
        let flags = (!message.flags.is_empty()).then(|| format!("#, {}", message.flags.join(", ")));
        let earlier = earlier.into_iter().filter(|_| message.is_fuzzy() && !message.is_obsolete);
        let mut out: String = own
            .into_iter()
            .chain(notes)
            .chain(flags)
            .chain(earlier)
            .map(|line| line + "\n")
            .collect();
        let mark = if message.is_obsolete { "#~ " } else { "" };
        let mut put = |keyword: &str, text: &str| {
            let lines: Vec<_> = text.split_inclusive('\n').map(quoted).collect();
            let text = if lines.len() > 1 {
                format!("\"\"\n{mark}{}", lines.join(&format!("\n{mark}")))
            } else {
                quoted(text)
            };
            let _ = writeln!(out, "{mark}{keyword} {text}");
        };
        if !message.context.is_empty() {
            put("msgctxt", &message.context);
        }
        put("msgid", &message.id);
        message.plural.iter().for_each(|plural| put("msgid_plural", plural));
        for (at, text) in message.texts.iter().enumerate() {
            put(
                &message.plural.as_ref().map_or("msgstr".to_owned(), |_| format!("msgstr[{at}]")),
                text,
            );
        }
        out
    };
    messages.iter().map(one).collect::<Vec<_>>().join("\n")
}
