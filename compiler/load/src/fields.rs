//! Reads entries' fields by their declarations.

use cardc_pack::{Entry, Kind, Pack, Shape, Value};
use cardc_runtime::whole;

/// The entries that some of an entry's fields refer to.
pub fn references<'a>(pack: &'a Pack, entry: &Entry, fields: &[&str]) -> Vec<&'a Entry> {
    let declared = kind_of(pack, entry);
    let mut found = Vec::new();
    for name in fields {
        let Some(field) = declared.and_then(|kind| kind.fields.get(name)) else { continue };
        let (shape, values) = match (&field.shape, entry.get(name)) {
            (Shape::List { item, .. }, list) => (&item.shape, list.items()),
            (shape, value) => (shape, std::slice::from_ref(value)),
        };
        if let Shape::Ref { kind, .. } = shape {
            let kind = kind.as_deref().unwrap_or_default();
            found.extend(values.iter().filter_map(|id| pack.follow(kind, id.as_str()?)));
        }
    }
    found
}

/// The entries in a table of ids and counts.
pub fn counted<'a>(pack: &'a Pack, kind: &str, table: &Value) -> Vec<(&'a Entry, usize)> {
    let row = |(id, count): (&str, &Value)| {
        let count = usize::try_from(count.as_i64()?).ok().filter(|count| *count > 0)?;
        Some((pack.follow(kind, id)?, count))
    };
    table.pairs().filter_map(row).collect()
}

pub fn kind_of<'a>(pack: &'a Pack, entry: &Entry) -> Option<&'a Kind> {
    pack.types().kinds.get(entry.kind())
}

pub fn cost_field<'a>(pack: &'a Pack, entry: &Entry) -> Option<&'a str> {
    kind_of(pack, entry)?.roles.cost.as_deref()
}

/// The word that says what type of card an entry is.
pub fn card_type<'a>(pack: &Pack, entry: &'a Entry) -> Option<&'a str> {
    let kind = kind_of(pack, entry)?;
    entry.get(kind.roles.r#type.as_ref().or(kind.category.first())?).as_str()
}

/// The words that class an entry, in lower case.
pub fn tags(pack: &Pack, entry: &Entry) -> Vec<String> {
    let fields = kind_of(pack, entry).into_iter().flat_map(|kind| {
        let roles = [&kind.roles.r#type, &kind.roles.rarity, &kind.roles.faction];
        roles.into_iter().flatten().chain(&kind.category)
    });
    let words = fields.map(|field| entry.get(field)).chain(entry.get("tags").items());
    let sentences = entry.rules().into_iter().flat_map(|rules| rules.ops());
    let keywords =
        sentences.filter(|op| op.phrase().is_none()).filter_map(|op| op.slot("keyword")?.as_str());
    let keywords = keywords.chain(entry.meta.keywords.iter().map(String::as_str));
    let all = words.filter_map(Value::as_str).chain(keywords).chain([entry.kind()]);
    let mut tags: Vec<_> = all.map(str::to_lowercase).collect();
    // With a market, all that has a cost is a card, and an "Action Attack" is of both types.
    if market(pack).is_some() {
        let types = card_type(pack, entry).unwrap_or_default().to_lowercase();
        tags.extend(types.split(|c: char| !c.is_alphanumeric()).map(String::from));
        tags.extend(cost_field(pack, entry).map(|_| "card".into()));
        tags.retain(|tag| !tag.is_empty());
    }
    tags.sort();
    tags.dedup();
    tags
}

/// The value of one of cardc's later keys. A game's own field of that name means something else.
pub fn standard<'a>(kind: Option<&Kind>, entry: &'a Entry, field: &str) -> Option<&'a Value> {
    kind?.fields.get(field).filter(|field| field.standard).map(|_| entry.get(field))
}

/// An entry's parts of one of cardc's later sorts, likewise.
pub fn standard_parts<'a>(pack: &Pack, entry: &'a Entry, part: &str) -> &'a [Entry] {
    let kind = kind_of(pack, entry);
    let is_standard = kind.is_some_and(|kind| {
        kind.parts.get(part).is_some_and(|part| part.standard || kind.standard)
    });
    if is_standard { entry.parts(part) } else { &[] }
}

/// The entries of one of cardc's later kinds, likewise.
pub fn all_standard<'a>(pack: &'a Pack, kind: &str) -> impl Iterator<Item = &'a Entry> + use<'a> {
    let is_standard = pack.types().kinds.get(kind).is_some_and(|kind| kind.standard);
    pack.all(kind).filter(move |_| is_standard)
}

pub fn market(pack: &Pack) -> Option<&Entry> {
    all_standard(pack, "market").next()
}

pub fn integer(value: &Value) -> Option<i32> {
    value.as_f64().map(whole)
}

pub fn is_true(value: &Value) -> bool {
    value.as_bool() == Some(true)
}

/// The two ends of a range, or of one number.
pub fn ends(value: &Value) -> Option<(i32, i32)> {
    let range = value.as_range().map(|range| (whole(range.min), whole(range.max)));
    range.or(integer(value).map(|number| (number, number)))
}

/// A number, or the middle of a range.
pub fn middle(value: &Value) -> Option<i32> {
    ends(value).map(|(least, most)| whole(f64::midpoint(least.into(), most.into())))
}
