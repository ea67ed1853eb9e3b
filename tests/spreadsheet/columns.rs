//! What a column becomes, by its heading and what it holds.

use serde_json::json;

use super::{assert_says, card_kind, cards, imported};

fn has_twins(sheet: &str) -> bool {
    imported(sheet, "").0.codes("game --skip-layout").contains(&"description-test".to_owned())
}

#[test]
fn headings_may_have_more_words() {
    for copies in ["Card Quantity", "Qty per deck", "# of copies", "Total card count"] {
        let (project, _) = imported(format!("Name,{copies}\nAwl,3\n"), "");
        assert_eq!(cards(&project)["awl"], json!({ "name": "Awl", "copies": 3 }), "{copies}");
    }
    let (project, _) = imported("Name,Card Cost,Hit Count,Card Draw\nAwl,1,2,3\n", "");
    assert_eq!(card_kind(&project)["roles"], json!({ "cost": "card_cost" }));
    assert_eq!(cards(&project)["awl"].get("copies"), None);
}

#[test]
fn chinese_headings_get_their_roles() {
    let (project, _) = imported("卡片名称,卡片类别,消耗,卡片说明\n锥子,工具,1,抽两张牌。\n", "");
    let roles = json!({ "type": "qia_pian_lei_bie", "cost": "xiao_hao" });
    assert_eq!(card_kind(&project)["roles"], roles);
    assert_eq!(cards(&project)["zhui_zi"]["rules"], "抽两张牌。");
}

#[test]
fn upgraded_values_make_an_upgrade() {
    for headings in [
        "Name,Cost,Text,Upgraded Cost,Upgraded Text",
        "Name,Energy,Effect,Energy+,Effect+",
        "Name,Cost,Description,Cost (upgraded),Upgraded",
        "Name,Cost,Text,Upgrade Cost,Upgrade Text",
        ",Base,,Upgraded,\nName,Cost,Text,Cost,Text",
    ] {
        let rows = "Awl,1,Deal 2 damage.,,Deal 5 damage.\nRag,2,Gain 3 Block.,1,\n";
        let (project, _) = imported(format!("{headings}\n{rows}"), "");
        let cards = cards(&project);
        assert_eq!(cards["awl"]["upgrade"], json!({ "rules": "Deal 5 damage." }), "{headings}");
        let upgrade = cards["rag"]["upgrade"].as_object().unwrap();
        assert_eq!(upgrade.values().collect::<Vec<_>>(), [1], "{headings}");
        assert_says(&project.succeed("import sheet --into game"), "nothing to write");
    }
    let (project, _) = imported("Name,Cost,Upgrade Cost\nMill,2,50\n", "");
    assert_eq!(cards(&project)["mill"]["upgrade_cost"], 50);
}

#[test]
fn the_back_of_a_card_is_kept_off_its_front() {
    for headings in
        ["Name,Text,Back Name,Back Text", "Front Name,Front Text,Name (back),Text (back)"]
    {
        let sheet = format!("{headings}\nGrub,Gain 1 Block.,Hornet,Deal 7 damage.\n");
        let (project, said) = imported(sheet, "");
        assert_says(&said, "the back of a card, kept and not printed");
        let kind = card_kind(&project);
        let hidden = kind["fields"].as_object().unwrap().values().filter(|f| f["show"] == false);
        assert_eq!(hidden.count(), 2);
        assert_eq!(cards(&project)["grub"]["rules"], "Gain 1 Block.");
        assert_says(&project.text("game/cards.toml"), "Hornet");
    }
    let (project, _) = imported("Name,Front Row,Back Row\nPike,3,1\n", "");
    assert_eq!(card_kind(&project)["fields"]["back_row"].get("show"), None);
}

#[test]
fn cards_that_differ_in_any_column_of_play_are_no_twins() {
    for (heading, one, other) in [
        ("Marks", "Climber", "Digger"),
        ("Suit", "Cups", "Rods"),
        ("Quick", "yes", "no"),
        ("Cost", "1 wood", "1 clay"),
        ("Arrows", "↖↑", "→"),
        ("Back Text", "Draw 1 card.", "Draw 2 cards."),
    ] {
        let sheet = format!("Name,Might,{heading}\nMole,1,{one}\nVole,1,{other}\n");
        assert!(!has_twins(&sheet), "{heading}");
    }
    let sheet = "No,Name,Might,Rarity,Set,Artist,Image\n1,Mole,1,Common,A,Ann,m.png\n2,Vole,1,Rare,B,Bo,v.png\n";
    assert!(has_twins(sheet));
}

#[test]
fn words_to_guess_are_not_compared_by_their_theme() {
    assert!(!has_twins("Name,Theme\nOtter,Animals\nMole,Animals\nHarp,Music\nOboe,Music\n"));
}

#[test]
fn keywords_are_a_list_in_any_order() {
    let sheet = "name,size,abilities\nMole,1,blind;digs\nVole,1,digs; blind\nHare,2,runs\n";
    let (project, _) = imported(sheet, "");
    assert_eq!(cards(&project)["hare"]["abilities"], json!(["runs"]));
    assert_says(&project.succeed("import sheet --into game"), "nothing to write");
    assert!(has_twins(sheet));
    let (project, _) = imported("Name,Owner\nMole,\"Ann, the Elder\"\nVole,Bo\n", "");
    assert_eq!(cards(&project)["mole"]["owner"], "Ann, the Elder");
}
