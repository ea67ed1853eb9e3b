//! Sheets of games that are nothing like a deck battler.

use serde_json::json;

use super::{assert_says, card_kind, cards, imported};

#[test]
fn a_party_game_is_a_list_of_sentences() {
    let list =
        "Who would lose a passport first?\nName a fruit, quickly.\nHum until someone guesses.\n";
    for sheet in [list.to_owned(), format!("Prompt\n{list}")] {
        let (project, said) = imported(sheet, "");
        assert_says(&said, "read 3 cards");
        assert_eq!(cards(&project)["name_a_fruit_quickly"]["rules"], "Name a fruit, quickly.");
        assert_eq!(card_kind(&project)["fields"]["name"]["show"], false);
        project.succeed("validate game");
        assert_says(&project.succeed("import sheet --into game"), "nothing to write");
    }
}

#[test]
fn a_quiz_has_questions_and_no_names() {
    let sheet =
        "Question,Answer,Why\nWhat is a young eel called?,Elver,The word is 400 years old.\n";
    let (project, _) = imported(sheet, "");
    let card = cards(&project)["what_is_a_young_eel"].take();
    assert_eq!((card.get("name"), &card["answer"]), (None, &json!("Elver")));
}

#[test]
fn symbols_get_icons_and_stat_lines_count() {
    let sheet = "Name,Mana Cost,P/T,Oracle Text\nElk,{1}{G},2/2,{T}: Add {G}.\nOx,{2}{G},3/4,{T}: Add {G}.\n";
    let (project, said) = imported(sheet, "");
    assert_says(&said, "{1}, {2}, {G} and {T}: drawn as plain discs");
    assert_eq!(project.files("game/icons"), ["1.svg", "2.svg", "g.svg", "t.svg"]);
    assert_eq!(card_kind(&project)["roles"], json!({ "cost": "mana_cost" }));
    assert!(!project.codes("game").contains(&"description-test".to_owned()));
    project.succeed("render game");
}

#[test]
fn japanese_headings_are_known_and_the_font_is_asked_for() {
    let (project, said) =
        imported("カード名,コスト,効果,枚数\n火球,2,敵に3ダメージを与える。,4\n", "");
    let card =
        json!({ "name": "火球", "kosuto": 2, "rules": "敵に3ダメージを与える。", "copies": 4 });
    assert_eq!(cards(&project)["huo_qiu"], card);
    assert_says(&said, "[game] fonts = ");
    assert_says(&project.succeed("print game"), "warning[missing-glyph]");
}

#[test]
fn the_teams_own_columns_are_kept_and_not_printed() {
    let sheet = "Name,Might,Status,Edited,Author,\nAxe,2,WIP,14.03.2025,me,nerf?\nBow,1,Done,2025-03-02,me,\n";
    let (project, _) = imported(sheet, "");
    let kind = card_kind(&project);
    let fields = kind["fields"].as_object().unwrap().iter();
    let hidden = fields.filter(|(_, field)| field["show"] == false).map(|(name, _)| name);
    assert_eq!(hidden.collect::<Vec<_>>(), ["status", "edited", "author", "column_f"]);
}

#[test]
fn cards_with_no_words_are_known_by_their_first_values() {
    let (project, _) = imported("Suit,Rank\nCups,1\nCups,2\nRods,1.0\nRods,+2\n", "");
    assert_eq!(cards(&project)["rods_2"], json!({ "suit": "rods", "rank": 2 }));
    assert_says(&project.succeed("import sheet --into game"), "nothing to write");
}

#[test]
fn a_database_dump_loses_its_markup_and_says_so() {
    let sheet =
        "name,races,text\n<b>Imp</b>,\"[\"\"Demon\"\"]\",<b>Swift</b>\\nDraw 1 card.<br>a <i> b\n";
    let (project, said) = imported(sheet, "");
    let rules = "**Swift**\nDraw 1 card.\na <i> b";
    assert_eq!(
        cards(&project)["imp"],
        json!({ "name": "**Imp**", "races": ["Demon"], "rules": rules })
    );
    assert_says(&said, "read as line breaks, emphasis and characters");
    assert_says(&project.succeed("import sheet --into game"), "nothing to write");
}
