//! Completes keys, choices, ids and rules. It reads the text before the cursor, which need not be valid TOML.

use cardc_content::declare::{FieldDecl, Shape};
use cardc_model::Game;
use serde_json::{Value as Json, json};

/// The protocol's kinds of item.
const WORD: u8 = 14;
const KEY: u8 = 10;
const CHOICE: u8 = 20;
const ID: u8 = 18;

type Item = (String, u8, String);

pub fn at(game: &Game, before: &str) -> Json {
    // A long string's key is on the line that opens it.
    let opener = ["\"\"\"", "'''"]
        .into_iter()
        .filter(|it| before.matches(it).count() % 2 == 1)
        .find_map(|it| before.rfind(it));
    let (earlier, line) = before
        .split_at(before[..opener.unwrap_or(before.len())].rfind('\n').map_or(0, |at| at + 1));
    let (key, value) = line.split_once('=').map_or((line, None), |(key, value)| (key, Some(value)));
    let header =
        earlier.lines().rev().find_map(|line| line.trim().strip_prefix('[')?.split(']').next());
    let header = header.filter(|_| !key.trim_start().starts_with('['));
    let mut path: Vec<_> = header
        .into_iter()
        .chain([key])
        .flat_map(|it| it.split('.'))
        .map(|it| it.trim_matches([' ', '\t', '[', '"', '\'']))
        .collect();
    let items = match value {
        None => {
            path.pop();
            keys(game, &path)
        }
        Some(value) => {
            // The last key of an inline table, unless that is inside a string.
            let inner = value
                .trim_start()
                .strip_prefix('{')
                .and_then(|it| it.rsplit_once('='))
                .filter(|(keys, _)| keys.matches('"').count() % 2 == 0);
            let value = inner
                .filter(|_| {
                    !matches!(field(game, &path).map(|it| &it.shape), Some(Shape::Map { .. }))
                })
                .map_or(value, |(keys, value)| {
                    path.extend(keys.rsplit(',').next().map(str::trim));
                    value
                });
            values(game, &path, value)
        }
    };
    items
        .into_iter()
        .map(|(label, kind, detail)| json!({ "label": label, "kind": kind, "detail": detail, "sortText": format!("{}{label}", u8::from(kind == WORD)) }))
        .collect()
}

/// The game's schema for the value at `path`.
fn schema<'a>(game: &'a Game, path: &[&str]) -> &'a Json {
    let resolved = |schema: &'a Json| {
        let name = schema["$ref"].as_str().or(schema["allOf"][0]["$ref"].as_str());
        name.and_then(|it| game.schema.pointer(it.strip_prefix('#')?)).unwrap_or(schema)
    };
    path.iter().fold(&game.schema, |outer, key| {
        resolved(outer["properties"].get(key).unwrap_or(&outer["additionalProperties"]))
    })
}

fn field<'a>(game: &'a Game, path: &[&str]) -> Option<&'a FieldDecl> {
    let path = path.strip_prefix(&["patch"]).filter(|_| !game.bases.is_empty()).unwrap_or(path);
    let (mut kind, mut rest) = (game.kinds.get(*path.first()?)?, path.get(2..)?);
    loop {
        (kind, rest) = match rest {
            ["upgrade", rest @ ..] => (kind, rest),
            [name] => return kind.fields.get(*name),
            [part, _, rest @ ..] => (kind.parts.get(*part)?, rest),
            [] => return None,
        };
    }
}

fn ids(game: &Game, kind: &str) -> Vec<Item> {
    game.all(kind).iter().map(|entry| (entry.id.clone(), ID, entry.name())).collect()
}

fn keys(game: &Game, path: &[&str]) -> Vec<Item> {
    let own = path.strip_prefix(&["patch"]).filter(|_| !game.bases.is_empty());
    match (own, field(game, path).map(|it| &it.shape)) {
        (Some([kind]), _) => ids(game, kind),
        (_, Some(Shape::Map { keys: Some(kind), .. })) => ids(game, kind),
        _ => {
            let properties =
                schema(game, own.unwrap_or(path))["properties"].as_object().into_iter().flatten();
            properties
                .map(|(key, it)| {
                    (key.clone(), KEY, it["description"].as_str().unwrap_or_default().to_owned())
                })
                .collect()
        }
    }
}

fn values(game: &Game, path: &[&str], typed: &str) -> Vec<Item> {
    let quote = if typed.contains(['"', '\'']) { "" } else { "\"" };
    let quoted = |items: Vec<Item>| {
        items
            .into_iter()
            .map(|(label, kind, detail)| (format!("{quote}{label}{quote}"), kind, detail))
            .collect()
    };
    let choices = |words: Vec<&str>| {
        quoted(words.into_iter().map(|word| (word.to_owned(), CHOICE, String::new())).collect())
    };
    let shape = field(game, path)
        .map(|decl| if let Shape::List(of) = &decl.shape { &of.shape } else { &decl.shape });
    match (shape, path) {
        (Some(Shape::Rules(_)), _) => words(game, typed.trim_start_matches([' ', '"', '\'', '['])),
        (Some(Shape::Choice(words)), _) => choices(words.iter().map(String::as_str).collect()),
        (Some(Shape::Ref(Some(kind))), _) => quoted(ids(game, kind)),
        (Some(Shape::Map { keys: Some(kind), .. }), _) => ids(game, kind),
        (None, [kind, _, "extends"]) => quoted(ids(game, kind)),
        _ => {
            let schema = schema(game, path);
            let listed = schema["enum"].as_array().into_iter().flatten();
            choices(
                listed
                    .chain(schema["oneOf"].as_array().into_iter().flatten().map(|it| &it["const"]))
                    .filter_map(Json::as_str)
                    .collect(),
            )
        }
    }
}

fn words(game: &Game, text: &str) -> Vec<Item> {
    let (start, typed) = text.split_at(text.trim_end_matches(char::is_alphanumeric).len());
    let terms = game.all("status").iter().chain(game.all("keyword"));
    let Some(english) = &game.english else {
        let wordings =
            game.phrases.values().map(|phrase| (phrase.say.clone(), WORD, phrase.id.clone()));
        return terms.map(|term| (term.name(), ID, term.key())).chain(wordings).collect();
    };
    let is_first = start.trim_end().is_empty() || start.trim_end().ends_with('.');
    let item = |word: String| {
        let key = word.replace(' ', "_");
        let is_term = terms.clone().any(|it| it.name().eq_ignore_ascii_case(&word))
            || ["status", "keyword"]
                .iter()
                .any(|kind| game.unused.contains(&format!("{kind}.{key}")));
        match is_term || is_first {
            true => (
                cardc_syntax::diagnostic::wording::title(&key),
                if is_term { ID } else { WORD },
                String::new(),
            ),
            false => (word, WORD, String::new()),
        }
    };
    english.next_words(start, typed).into_iter().map(item).collect()
}
