//! How each language writes a type, a string and a comment.

use super::Language;

/// How long a line of comment may be, with its indent.
const WIDTH: usize = 100;

/// The type of a field or a slot. A `String` in it is the name of a generated type.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Type {
    Int,
    Number,
    Bool,
    Text,
    Range,
    /// An id of the kind whose ids have this type.
    Id(String),
    Choice(String),
    /// A number or a range, or a word in its place.
    OrWord(String, Box<Type>),
    Record(String),
    /// Rules whose ops are of this class.
    Rules(String),
    Op(String),
    /// An op, or a plain number.
    Amount(String),
    /// Holds a type that holds this one.
    Boxed(Box<Type>),
    List(Box<Type>),
    Map(Box<Type>),
}

impl Type {
    pub fn is_collection(&self) -> bool {
        matches!(self, Self::List(_) | Self::Map(_))
    }

    /// As a member is declared. In all but TypeScript, a collection that is left out is empty.
    pub fn declared(&self, language: Language, optional: bool) -> String {
        match language {
            Language::Rust if optional && !self.is_collection() => {
                format!("Option<{}>", self.rust())
            }
            Language::Rust => self.rust(),
            Language::Typescript => self.typescript(),
            Language::Csharp if optional && !self.is_collection() => format!("{}?", self.csharp()),
            Language::Csharp => self.csharp(),
            Language::Gdscript => match self {
                Self::Int | Self::Number | Self::Bool if optional => "Variant".into(),
                _ => self.gdscript(),
            },
        }
    }

    fn rust(&self) -> String {
        match self {
            Self::Int => "i64".into(),
            Self::Number => "f64".into(),
            Self::Bool => "bool".into(),
            Self::Text | Self::Id(_) => "String".into(),
            Self::Range => "cardc_pack::Range".into(),
            Self::Choice(name)
            | Self::OrWord(name, _)
            | Self::Record(name)
            | Self::Op(name)
            | Self::Amount(name) => name.clone(),
            Self::Rules(class) => format!("Rules<{class}>"),
            Self::Boxed(inner) => format!("Box<{}>", inner.rust()),
            Self::List(item) => format!("Vec<{}>", item.rust()),
            Self::Map(item) => format!("cardc_pack::Map<{}>", item.rust()),
        }
    }

    fn typescript(&self) -> String {
        match self {
            Self::Int | Self::Number => "number".into(),
            Self::Bool => "boolean".into(),
            Self::Text => "string".into(),
            Self::Range => "NumberRange".into(),
            Self::Id(name)
            | Self::Choice(name)
            | Self::OrWord(name, _)
            | Self::Record(name)
            | Self::Op(name)
            | Self::Amount(name) => name.clone(),
            Self::Rules(class) => format!("Rules<{class}>"),
            Self::Boxed(inner) => inner.typescript(),
            Self::List(item) if matches!(**item, Self::List(_)) => {
                format!("readonly ({})[]", item.typescript())
            }
            Self::List(item) => format!("readonly {}[]", item.typescript()),
            Self::Map(item) => format!("Keyed<{}>", item.typescript()),
        }
    }

    fn gdscript(&self) -> String {
        match self {
            Self::Int => "int".into(),
            Self::Number => "float".into(),
            Self::Bool => "bool".into(),
            Self::Text | Self::Id(_) | Self::Choice(_) => "String".into(),
            Self::Range => "NumberRange".into(),
            Self::OrWord(..) | Self::Amount(_) => "Variant".into(),
            Self::Record(name) => name.clone(),
            Self::Rules(_) => "RulesText".into(),
            Self::Op(_) => "Op".into(),
            Self::Boxed(inner) => inner.gdscript(),
            // Typed arrays do not nest.
            Self::List(item) => match item.gdscript() {
                name if item.is_collection() || name == "Variant" => "Array".into(),
                name => format!("Array[{name}]"),
            },
            Self::Map(_) => "Dictionary".into(),
        }
    }

    fn csharp(&self) -> String {
        match self {
            Self::Int => "long".into(),
            Self::Number => "double".into(),
            Self::Bool => "bool".into(),
            Self::Text | Self::Id(_) => "string".into(),
            Self::Range => "NumberRange".into(),
            Self::Choice(name) | Self::Record(name) => name.clone(),
            Self::OrWord(name, number) => format!("OrWord<{}, {name}>", number.csharp()),
            Self::Rules(_) => "RulesText".into(),
            Self::Op(_) | Self::Amount(_) => "Op".into(),
            Self::Boxed(inner) => inner.csharp(),
            Self::List(item) => format!("IReadOnlyList<{}>", item.csharp()),
            Self::Map(item) => format!("IReadOnlyDictionary<string, {}>", item.csharp()),
        }
    }

    /// A C# expression that makes this type of the plain value `v0`, or `depth` lambdas in, of `v1`...
    pub fn converter(&self, depth: usize) -> String {
        let (value, next) = (format!("v{depth}"), depth + 1);
        let each = |inner: &Self| format!("{value}, v{next} => {}", inner.converter(next));
        match self {
            Self::Int => format!("(long){value}"),
            Self::Number => format!("PackValues.Number({value})"),
            Self::Bool => format!("(bool){value}"),
            Self::Text | Self::Id(_) => format!("(string){value}"),
            Self::Range | Self::Record(_) | Self::Rules(_) => {
                format!("new {}({value})", self.csharp())
            }
            Self::Choice(name) => format!("PackValues.To{name}({value})"),
            Self::OrWord(name, number) => {
                format!("new {}({}, PackValues.To{name})", self.csharp(), each(number))
            }
            Self::Op(_) | Self::Amount(_) => format!("PackValues.Op({value})"),
            Self::Boxed(inner) => inner.converter(depth),
            Self::List(item) => format!("PackValues.List({})", each(item)),
            Self::Map(item) => format!("PackValues.Map({})", each(item)),
        }
    }

    /// The GDScript class that reads this type's maps, and how many collections lie around them.
    pub fn reader(&self) -> Option<(String, usize)> {
        match self {
            Self::Int | Self::Number | Self::Bool | Self::Text | Self::Id(_) | Self::Choice(_) => {
                None
            }
            Self::Range | Self::Record(_) | Self::Rules(_) => Some((self.gdscript(), 0)),
            Self::Op(_) | Self::Amount(_) => Some(("Op".into(), 0)),
            Self::OrWord(_, inner) | Self::Boxed(inner) => inner.reader(),
            Self::List(item) | Self::Map(item) => {
                item.reader().map(|(class, depth)| (class, depth + 1))
            }
        }
    }
}

pub fn quoted(language: Language, text: &str) -> String {
    if language == Language::Rust {
        return format!("{text:?}");
    }
    let escaped = text.chars().map(|c| match c {
        '"' | '\\' => format!("\\{c}"),
        _ if is_hidden(c) => format!("\\u{:04x}", u32::from(c)),
        _ => c.to_string(),
    });
    format!("\"{}\"", escaped.collect::<String>())
}

/// Whether serde's `rename_all = "snake_case"` makes the variant's `name` its `key`.
pub fn is_snake_cased(name: &str, key: &str) -> bool {
    let spaced = name.chars().enumerate().flat_map(|(at, c)| {
        (at > 0 && c.is_uppercase()).then_some('_').into_iter().chain([c.to_ascii_lowercase()])
    });
    spaced.eq(key.chars())
}

/// A key in a TypeScript type, which is the pack's own.
pub fn property(key: &str) -> String {
    let is_bare = key.starts_with(|c: char| !c.is_ascii_digit())
        && key.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    if is_bare { key.to_owned() } else { quoted(Language::Typescript, key) }
}

/// A documentation comment, `depth` indents in, of which nothing can be read as code.
pub fn comment(language: Language, text: &str, depth: usize) -> String {
    let (indent, columns, mark) = match language {
        Language::Rust => ("    ", 4, "///"),
        Language::Typescript => ("  ", 2, " *"),
        Language::Gdscript => ("\t", 4, "##"),
        Language::Csharp => ("    ", 4, "///"),
    };
    let (indent, room) = (indent.repeat(depth), WIDTH - depth * columns - "/**  */".len());
    // A code fence would make the rest of a Rust comment a test.
    let text = text.replace(is_hidden, " ").replace("*/", "* /");
    let text = text.replace("```", "'''").replace("~~~", "---");
    let text = match language {
        Language::Csharp => format!(
            "<summary>{}</summary>",
            text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
        ),
        Language::Rust | Language::Typescript | Language::Gdscript => text,
    };
    let lines = wrapped(&text, room);
    let marked: Vec<_> = lines.iter().map(|line| format!("{indent}{mark} {line}")).collect();
    match (language, lines.as_slice()) {
        (Language::Typescript, [only]) => format!("{indent}/** {only} */"),
        (Language::Typescript, _) => format!("{indent}/**\n{}\n{indent} */", marked.join("\n")),
        (Language::Rust | Language::Gdscript | Language::Csharp, _) => marked.join("\n"),
    }
}

fn wrapped(text: &str, room: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if line.chars().count() + word.chars().count() < room => {
                line.extend([" ", word]);
            }
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}

/// Controls, line separators, and the marks that reorder text, which compilers refuse in source.
fn is_hidden(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}
