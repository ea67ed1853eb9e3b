//! The headings under which designers usually keep things.

use super::cell::{fold, slug};

/// The column in which an export says what it started from.
pub const EXPORT_RECORD: &str = "(export record)";

/// Fields that every entry has, and `id`, each with its usual headings, likeliest first.
pub const COMMON: [(&str, &str); 9] = [
    ("id", "id cardid key slug identifier"),
    (
        "name",
        "name cardname title cardtitle card nom nombre nome naam titel nazwa kartenname karte \
         название имя 名前 カード名 名称 卡名 이름 名字 牌名 名稱 displayname item itemname spell spellname monster \
         monstername enemy enemyname creature creaturename event eventname relic relicname \
         unitname heroname charactername skillname",
    ),
    (
        "rules",
        "rules rulestext ruletext oracletext gametext effect effects effecttext cardeffect cardtext \
         ability abilities abilitytext text description desc body effet efecto effetto effekt \
         texte texto testo beschreibung эффект текст 効果 テキスト 效果 효과 描述 说明 說明 説明 описание descripcion descricao",
    ),
    (
        "copies",
        "copies qty quantity count numberofcopies numberofcards numbercopies numcopies cardcount \
         indeck numberindeck qtyindeck copiesindeck anzahl quantite cantidad количество 枚数 数量 张数 張數 份数 \
         cardamount exemplaires copias quantidade 매수 수량",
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
         стоимость コスト 费用 費用 耗能 消耗 能量 法力 法力值 花费 费 비용 코스트 custo цена",
    ),
    (
        "type",
        "type cardtype typeline category kind typ tipo тип 種類 タイプ 类型 類型 种类 类别 類別 \
         종류 타입 유형 types sheet",
    ),
    (
        "rarity",
        "rarity seltenheit rarete rareza редкость レアリティ 稀有度 品质 品質 희귀도 등급 raridade",
    ),
    (
        "faction",
        "faction class color colour suit element house clan fraktion farbe фракция 属性 阵营 陣營 职业 職業 颜色 \
         sheet",
    ),
];

/// Columns for the team, which players are not meant to see.
const FOR_TEAM: &str = "author designer added created updated modified lastupdated \
    lastmodified lastedited playtested tested done printed approved implemented version revision \
    artnotes artdescription artprompt artbrief artdirection";
/// Columns of short texts that are not names.
const ANSWERS: &str = "answer answers solution response";
/// Columns of words that change how a card plays.
const TRAITS: &str = "keyword keywords trait traits mechanics abilities";
/// What a column holds if it tracks work.
const PROGRESS: &str = "done todo wip draft final inprogress approved cut testing needswork idea";

/// Columns that file a card and do not change how it plays.
const BOOKKEEPING: &str = "collectornumber setnumber page set setcode setname expansion edition \
    version revision unlock rarity";
/// Columns that count the rows, if no two of their cells are alike.
const NUMBERING: &str = "number no nr num cardnumber cardno collectornumber setnumber index row \
    order page serial code id";
/// Headings for rules that may as well stand over a story.
const ANY_TEXT: &str = "text description desc body texte texto testo beschreibung текст テキスト \
    描述 说明 說明 説明 описание descripcion descricao";
const PROMPTS: &str = "question prompt";
/// Keys of JSON and YAML that only gather a card's fields, and add nothing to their names.
const CONTAINERS: &str = "stats attributes attrs properties props data fields info details card";
/// Other keys under which one card has several values.
const GROUPS: &str = "front back upgrade upgraded effect requirements rewards";
/// Words in a table of figures about the cards.
const STATISTICS: &str = "total totals count counts sum average avg mean median share percent \
    summary statistics stats distribution breakdown curve";
const LEGENDS: &str = "legend key glossary meaning definition";
/// Words that a heading for copies may have beside "copies" or "quantity".
const BESIDE_COPIES: &str = "card cards of in per the deck box game total number no num to print";

/// Words before a usual heading that do not change it: "Card Cost" is a cost.
const QUALIFIERS: [&str; 8] = ["card", "front", "base", "卡牌", "卡片", "卡", "カード", "카드"];

/// A heading without its case, spaces and signs.
pub fn key(heading: &str) -> String {
    slug(heading).replace('_', "")
}

/// How likely `heading` is among the `usual` ones: 0 is the likeliest.
pub fn rank(heading: &str, usual: &str) -> Option<usize> {
    // "Cost (gold)" is a cost.
    let bare = heading.split_once(" (").map_or(heading, |(bare, _)| bare);
    let (key, folded) = (key(bare), fold(bare));
    let place = |text: &str| usual.split_whitespace().position(|word| word == text);
    let unqualified = || {
        let rests =
            QUALIFIERS.iter().flat_map(|word| [&key, &folded].map(|t| t.strip_prefix(word)));
        rests.flatten().find_map(|rest| place(rest.trim_start_matches([' ', 'の'])))
    };
    let (exact, steps) = (place(&key).or_else(|| place(&folded)), usize::from(bare != heading));
    Some(exact.or_else(|| Some(unqualified()? + usual.len()))? + steps * usual.len())
}

/// How likely `heading` is for a field in [`COMMON`] or a role in [`ROLES`].
pub fn rank_for(field: &str, heading: &str) -> Option<usize> {
    let (_, usual) = COMMON.iter().chain(&ROLES).find(|(name, _)| *name == field)?;
    rank(heading, usual).or_else(|| (field == "copies" && is_copies(heading)).then_some(usize::MAX))
}

/// "Qty per deck", "No. of copies", "Total card count".
fn is_copies(heading: &str) -> bool {
    let name = field_name(heading);
    let mut words = name.split('_').filter(|word| !has_word(BESIDE_COPIES, word));
    words.next().is_some_and(|word| has_word("copies qty quantity count", word))
        && words.next().is_none()
}

fn has_word(words: &str, word: &str) -> bool {
    words.split_whitespace().any(|known| known == word)
}

pub fn is_usual_for(field: &str, heading: &str) -> bool {
    rank_for(field, heading).is_some()
}

/// The field or role that a heading is usual for.
pub fn usual_field(heading: &str) -> Option<&'static str> {
    let mut fields = COMMON.iter().chain(&ROLES).map(|(field, _)| *field);
    fields.find(|field| heading.len() < 40 && is_usual_for(field, heading))
}

pub fn is_usual(heading: &str) -> bool {
    usual_field(heading).is_some()
}

/// "Ability", "Effect 2" and "Passive Effect" are rules, beside the entry's own.
pub fn is_more_rules(heading: &str) -> bool {
    let name = field_name(heading);
    let mut words = name.split('_').map(|word| word.trim_end_matches(|c: char| c.is_ascii_digit()));
    let last = words.rfind(|word| !word.is_empty()).unwrap_or_default();
    has_word("effect effects ability abilities rules", last)
}

pub fn is_numbering(heading: &str) -> bool {
    rank(heading, NUMBERING).is_some()
}

pub fn is_any_text(heading: &str) -> bool {
    rank(heading, ANY_TEXT).is_some()
}

pub fn is_prompt(heading: &str) -> bool {
    rank(heading, PROMPTS).is_some()
}

pub fn is_container(key: &str) -> bool {
    rank(key, CONTAINERS).is_some()
}

pub fn is_group_of_fields(key: &str) -> bool {
    is_container(key) || rank(key, GROUPS).is_some()
}

/// Whether a short label has a word such as "total" or "average".
pub fn is_statistic(label: &str) -> bool {
    label.len() < 40 && slug(label).split('_').any(|word| has_word(STATISTICS, word))
}

pub fn is_legend(heading: &str) -> bool {
    rank(heading, LEGENDS).is_some()
}

pub fn is_bookkeeping(heading: &str) -> bool {
    rank(heading, BOOKKEEPING).is_some()
}

pub fn is_for_team(heading: &str) -> bool {
    rank(heading, FOR_TEAM).is_some()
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
