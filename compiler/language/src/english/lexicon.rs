//! Gathers the names that a game's rules can use.

use std::collections::{BTreeMap, BTreeSet};

use cardc_content::declare::{Kind, Kinds, Shape};
use cardc_content::resolve::{Draft, Resolved};
use cardc_english::{Lexicon, Meaning};
use cardc_syntax::source::Node;
use rayon::prelude::*;

use super::Genre;
use crate::Symbols;
use crate::names::{self, with_plural, words_of};

/// Each keyword primitive, and the program's name for its flag.
const FLAGS: [(&str, &str); 5] = [
    ("exhaust", "exhausts"),
    ("retain", "retained"),
    ("innate", "innate"),
    ("ethereal", "ethereal"),
    ("unplayable", "unplayable"),
];

/// What relics and potions may call cards in a game that has none of its own yet.
const USUAL_TYPES: [&str; 5] = ["attack", "skill", "power", "status", "curse"];

/// Of one resource, side by side.
const MOST_ICONS: usize = 10;
const USUAL_HAND_LIMIT: f64 = 10.0;

pub(super) fn of(resolved: &Resolved, kinds: &Kinds, genre: Genre, symbols: &Symbols) -> Lexicon {
    let mut lexicon = Lexicon::with_room_for(resolved.drafts.values().map(|it| it.len()).sum());
    let mut add = |names: Vec<String>, meaning: Meaning| {
        names.into_iter().for_each(|name| lexicon.add(name, meaning.clone()));
    };
    // The plural of "mech" is not that of "torch".
    let plain = |name: &str| {
        let name = name.replace('_', " ");
        words_of(&[vec![format!("{name}s")], with_plural(name)].concat())
    };
    let (flags, tag_fields): (Vec<_>, _) = (flags(resolved).collect(), tag_fields(resolved, kinds));
    for (kind, drafts) in
        resolved.drafts.iter().filter_map(|(kind, it)| Some((kinds.get(kind)?, it)))
    {
        let named = drafts.par_iter().filter_map(|(id, draft)| {
            let meaning = meaning(kind, id, draft)?;
            let mut names = names::of_entry(&kind.name, id, draft, symbols);
            if matches!(meaning, Meaning::Resource(_)) {
                names.extend(words_of(&[format!("{{{id}}}"), format!("[{id}]")]));
            }
            Some((id, names, meaning))
        });
        let mut named: Vec<_> = named.collect();
        if drafts.values().any(|draft| draft.shipped) {
            // A shipped name gives way to the game's own.
            let (shipped, own): (Vec<_>, Vec<_>) =
                named.iter_mut().partition(|it| drafts[it.0].shipped);
            let taken: BTreeSet<_> = own.iter().flat_map(|it| &it.1).collect();
            shipped.into_iter().for_each(|it| it.1.retain(|name| !taken.contains(name)));
        }
        let counters = named.iter().filter(|it| !matches!(it.2, Meaning::Entry(_)));
        let written: BTreeSet<_> = counters.flat_map(|it| it.1.clone()).collect();
        for (id, names, meaning) in named {
            if let Some((_, flag)) = flags.iter().find(|it| kind.name == "keyword" && it.0 == *id) {
                add(names.clone(), Meaning::Flag(flag));
            }
            if matches!(meaning, Meaning::Resource(_)) {
                for count in 1..=MOST_ICONS {
                    let icons = [format!("{{{id}}}"), format!("[{id}]")].map(|it| it.repeat(count));
                    add(words_of(&icons), Meaning::Icons(id.clone(), count));
                }
            }
            if !drafts[id].shipped {
                add(other_forms(&names, &meaning, &written), meaning.clone());
            }
            add(names, meaning);
        }
        if !has_objects(kind) || drafts.is_empty() {
            continue;
        }
        for tag in tags(kind, genre, &tag_fields, drafts) {
            add(plain(tag), Meaning::Tag(tag.to_lowercase()));
        }
        if !matches!(kind.name.as_str(), "card" | "enemy") {
            add([plain(&kind.name), plain(&kind.label)].concat(), Meaning::Kind(kind.name.clone()));
        }
        for (name, field) in kind.fields.iter().filter(|_| super::has_course(kinds)) {
            let meaning = match field.shape {
                Shape::Range(_) => Meaning::Range(name.clone()),
                Shape::Rules(_) if name != "rules" => Meaning::Text(name.clone()),
                _ => continue,
            };
            add(words_of(&[name.replace('_', " "), field.label.clone()]), meaning);
        }
        for (name, field) in kind.fields.iter().filter(|(_, it)| matches!(it.shape, Shape::Int(_)))
        {
            // The grammar has its own words for a unit's attack and health.
            let is_of_units = genre == Genre::Units && matches!(name.as_str(), "attack" | "health");
            if !is_of_units
                && field.show
                && field.status.is_none()
                && kind.roles.cost.as_ref() != Some(name)
            {
                add(
                    words_of(&[name.replace('_', " "), field.label.clone()]),
                    Meaning::Field(name.clone()),
                );
            }
        }
    }
    if resolved.drafts.get("card").is_none_or(|cards| cards.is_empty()) {
        USUAL_TYPES.into_iter().for_each(|tag| add(plain(tag), Meaning::Tag(tag.into())));
    }
    add(plain("deck"), if says_draw_pile(resolved) { Meaning::RunDeck } else { Meaning::DrawDeck });
    let combat = resolved.drafts.get("combat").filter(|all| all.len() == 1);
    let limit = combat.and_then(|all| all.values().next()?.node.get("hand_limit")?.number());
    add(vec!["full".into()], Meaning::FullHand(limit.unwrap_or(USUAL_HAND_LIMIT)));
    lexicon
}

/// "1 Ember" for Embers, and "Scorched" for Scorch, where no other term is `written` so.
fn other_forms(names: &[String], meaning: &Meaning, written: &BTreeSet<String>) -> Vec<String> {
    let singulars = names.iter().filter_map(|name| name.strip_suffix('s')).map(String::from);
    let participles = names.iter().flat_map(|name| cardc_english::participles(name));
    let forms: Vec<_> = match meaning {
        Meaning::Status(..) => singulars.chain(participles).collect(),
        Meaning::Resource(_) => singulars.collect(),
        _ => Vec::new(),
    };
    forms.into_iter().filter(|form| !written.contains(form)).collect()
}

/// The keywords that stand for a flag. One that says nothing of itself may be named after one.
pub fn flags(resolved: &Resolved) -> impl Iterator<Item = (String, &'static str)> {
    resolved.drafts.get("keyword").into_iter().flatten().filter_map(|(id, draft)| {
        let by_name = draft.node.get("rules").is_none().then_some(id.as_str());
        let primitive = draft.node.get("means").and_then(Node::text).or(by_name)?;
        FLAGS.into_iter().find(|(name, _)| *name == primitive).map(|(_, flag)| (id.clone(), flag))
    })
}

/// Whether a kind's entries can be in a fight.
fn has_objects(kind: &Kind) -> bool {
    (kind.face || kind.compare || kind.roles.cost.is_some()) && kind.name != "event"
}

fn meaning(kind: &Kind, id: &str, draft: &Draft) -> Option<Meaning> {
    let id = id.to_owned();
    Some(match kind.name.as_str() {
        "status" => {
            Meaning::Status(id, draft.node.get("stacking").and_then(Node::text) == Some("duration"))
        }
        "keyword" => Meaning::Keyword(id),
        "resource" if kind.standard => Meaning::Resource(id),
        "zone" if kind.standard => Meaning::Zone(id),
        name if has_objects(kind) => Meaning::Entry(format!("{name}.{id}")),
        _ => return None,
    })
}

/// The fields whose words `[combat]` makes tags.
fn tag_fields<'a>(resolved: &'a Resolved, kinds: &Kinds) -> Vec<&'a str> {
    let declared = kinds.get("combat").and_then(|kind| kind.fields.get("tag_fields"));
    let combats = resolved.drafts.get("combat").filter(|_| declared.is_some_and(|it| it.standard));
    let lists = combats.into_iter().flatten().filter_map(|(_, it)| it.node.get("tag_fields"));
    lists.flat_map(Node::items).filter_map(Node::text).collect()
}

/// The words that class a kind's entries, which a fight knows as their tags.
fn tags<'a>(
    kind: &'a Kind,
    genre: Genre,
    tag_fields: &[&str],
    drafts: &'a BTreeMap<String, Draft>,
) -> BTreeSet<&'a str> {
    let roles = [&kind.roles.r#type, &kind.roles.rarity, &kind.roles.faction];
    let mut fields: Vec<_> = roles.into_iter().flatten().chain(&kind.category).collect();
    let choices = kind.fields.iter().filter(|(name, it)| {
        matches!(it.shape, Shape::Choice(_))
            && (genre == Genre::Units || tag_fields.contains(&name.as_str()))
    });
    fields.extend(choices.map(|(name, _)| name));
    let words = |name: &String| match &kind.fields.get(name)?.shape {
        Shape::Choice(words) => Some(words.iter().map(String::as_str)),
        _ => None,
    };
    let declared = fields.iter().filter_map(|name| words(name));
    // A word that is not among its field's choices is an error, and no tag.
    let open: Vec<_> = fields.iter().filter(|name| words(name).is_none()).collect();
    let written = drafts.par_iter().fold(BTreeSet::new, |mut tags, (_, draft)| {
        let own = open.iter().map(|it| it.as_str()).chain(["tags"]);
        tags.extend(
            own.filter_map(|name| draft.node.get(name))
                .flat_map(Node::items)
                .filter_map(Node::text),
        );
        tags
    });
    let mut tags: BTreeSet<_> = written.flatten_iter().collect();
    tags.extend(declared.flatten());
    if genre == Genre::Market {
        tags = tags.into_iter().flat_map(|tag| tag.split(['_', ' ', '-'])).collect();
    }
    tags
}

fn says_draw_pile(resolved: &Resolved) -> bool {
    let drafts = resolved.drafts.par_iter().flat_map(|(_, drafts)| drafts).map(|(_, draft)| draft);
    let texts = drafts.filter(|it| !it.shipped).filter_map(|it| it.node.get("rules")?.text());
    texts.any(|text| ["raw pile", "raw Pile"].iter().any(|words| text.contains(words)))
}
