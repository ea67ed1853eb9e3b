//! The headings under which designers usually keep things.

use super::cell::{fold, slug};

/// Fields that every entry has, and `id`, each with its usual headings, likeliest first.
pub const COMMON: [(&str, &str); 9] = [
    ("id", "id cardid key slug identifier"),
    (
        "name",
        "name cardname title cardtitle card nom nombre nome naam titel nazwa kartenname karte \
         название имя 名前 カード名 名称 卡名 이름 item itemname spell monster enemy creature event relic",
    ),
    (
        "rules",
        "rules rulestext ruletext oracletext gametext effect effects effecttext cardeffect cardtext \
         ability abilities abilitytext text description desc body effet efecto effetto effekt \
         texte texto testo beschreibung эффект текст 効果 テキスト 效果 효과",
    ),
    (
        "copies",
        "copies qty quantity count numberofcopies numberofcards numbercopies numcopies cardcount \
         indeck numberindeck qtyindeck copiesindeck anzahl quantite cantidad количество 枚数 数量",
    ),
    ("flavor", "flavor flavour flavortext flavourtext quote lore フレーバー"),
    ("notes", "notes note designnotes designernotes comments comment remarks todo 備考"),
    ("art", "art artwork image img picture illustration artfile imagefile imagepath"),
    ("artist", "artist illustrator"),
    ("tags", "tags"),
];

/// The roles that templates and reports give to a game's own fields. A column takes the first that
/// it fits, so the names of sheets are types unless there are types already.
pub const ROLES: [(&str, &str); 4] = [
    (
        "cost",
        "cost manacost energycost playcost castingcost mana energy price kosten cout coste costo \
         стоимость コスト 费用",
    ),
    ("type", "type cardtype typeline category kind typ tipo тип 種類 タイプ 类型 sheet"),
    ("rarity", "rarity seltenheit rarete rareza редкость レアリティ 稀有度"),
    (
        "faction",
        "faction class color colour suit element house clan fraktion farbe фракция 属性 sheet",
    ),
];

/// Columns for the team, which players are not meant to see.
const BACKSTAGE: &str = "author designer added created updated modified lastupdated \
    lastmodified lastedited playtested tested done printed approved implemented version revision \
    artnotes artdescription artprompt artbrief artdirection";
/// Columns of short texts that are not names.
const ANSWERS: &str = "answer answers solution response";
/// Columns of words that change how a card plays.
const TRAITS: &str = "keyword keywords trait traits mechanics";
/// What a column holds if it tracks work.
const PROGRESS: &str = "done todo wip draft final inprogress approved cut testing needswork idea";

/// Numbers that file a card and do not change how it plays.
const BOOKKEEPING: &str = "number no nr num cardnumber cardno collectornumber setnumber index row \
    order page set year version revision unlock rarity";

/// A heading without its case, spaces and signs.
pub fn key(heading: &str) -> String {
    slug(heading).replace('_', "")
}

/// How likely `heading` is among the `usual` ones: 0 is the likeliest.
pub fn rank(heading: &str, usual: &str) -> Option<usize> {
    // "Cost (gold)" is a cost.
    let bare = heading.split_once(" (").map_or(heading, |(bare, _)| bare);
    let (key, folded) = (key(bare), fold(bare));
    let place = usual.split_whitespace().position(|word| word == key || word == folded)?;
    Some(if bare == heading { place } else { place + usual.len() })
}

/// How likely `heading` is for a field in [`COMMON`].
pub fn rank_for(field: &str, heading: &str) -> Option<usize> {
    COMMON.iter().find(|(name, _)| *name == field).and_then(|(_, usual)| rank(heading, usual))
}

pub fn is_usual_for(field: &str, heading: &str) -> bool {
    rank_for(field, heading).is_some()
}

pub fn is_usual(heading: &str) -> bool {
    heading.len() < 40 && COMMON.iter().chain(&ROLES).any(|(_, all)| rank(heading, all).is_some())
}

pub fn is_bookkeeping(heading: &str) -> bool {
    rank(heading, BOOKKEEPING).is_some()
}

pub fn is_backstage(heading: &str) -> bool {
    rank(heading, BACKSTAGE).is_some()
}

pub fn is_answer(heading: &str) -> bool {
    rank(heading, ANSWERS).is_some()
}

pub fn is_traits(heading: &str) -> bool {
    rank(heading, TRAITS).is_some()
}

pub fn is_progress(word: &str) -> bool {
    rank(word, PROGRESS).is_some()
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
