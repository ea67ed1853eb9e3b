//! The headings under which designers usually keep things.

use super::cell::slug;

/// Fields that every entry has, and `id`, each with its usual headings, likeliest first.
pub const COMMON: [(&str, &str); 9] = [
    ("id", "id cardid key slug identifier"),
    ("name", "name cardname title cardtitle card nom nombre nome naam titel nazwa"),
    (
        "rules",
        "rules rulestext ruletext effect effects effecttext cardeffect cardtext ability abilities \
         abilitytext text description desc body effet efecto effekt texte texto testo",
    ),
    (
        "copies",
        "copies qty quantity count numberofcopies numbercopies numcopies cardcount indeck anzahl \
         quantite cantidad",
    ),
    ("flavor", "flavor flavour flavortext flavourtext quote lore"),
    ("notes", "notes note designnotes designernotes comments comment remarks todo"),
    ("art", "art artwork image img picture illustration artfile imagefile imagepath"),
    ("artist", "artist illustrator"),
    ("tags", "tags"),
];

/// The roles that templates and reports give to a game's own fields.
pub const ROLES: [(&str, &str); 4] = [
    ("cost", "cost manacost energycost playcost mana energy price kosten cout coste costo"),
    ("type", "type cardtype category kind typ tipo"),
    ("rarity", "rarity seltenheit rarete rareza"),
    ("faction", "faction class color colour suit element house clan fraktion farbe"),
];

/// Numbers that file a card and do not change how it plays.
const BOOKKEEPING: &str = "number no nr num cardnumber cardno collectornumber setnumber index row \
    order page set year version revision unlock rarity";

/// A heading without its case, spaces and signs.
pub fn key(heading: &str) -> String {
    slug(heading).replace('_', "")
}

/// How likely `heading` is among the `usual` ones: 0 is the likeliest.
pub fn rank(heading: &str, usual: &str) -> Option<usize> {
    let key = key(heading);
    usual.split_whitespace().position(|word| word == key)
}

/// Whether `heading` is a usual one for a field in [`COMMON`].
pub fn is_usual_for(field: &str, heading: &str) -> bool {
    COMMON.iter().any(|(name, usual)| *name == field && rank(heading, usual).is_some())
}

pub fn is_usual(heading: &str) -> bool {
    heading.len() < 32 && COMMON.iter().chain(&ROLES).any(|(_, all)| rank(heading, all).is_some())
}

pub fn is_bookkeeping(heading: &str) -> bool {
    rank(heading, BOOKKEEPING).is_some()
}

/// "Mana Cost" and "manaCost" as `mana_cost`.
pub fn field_name(heading: &str) -> String {
    let mut spaced = String::new();
    for c in heading.chars() {
        if c.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(c);
    }
    slug(&spaced)
}
