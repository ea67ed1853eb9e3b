//! What ends up in a face's layers, which a picture of it would not show exactly.

mod text;

use std::path::Path;
use std::sync::Arc;

use cardc_syntax::diagnostic::{Code, Sources};
use cardc_syntax::source::{Files, Memory};

use super::{Face, Faces, GlyphRun, Layer, Theme};

pub(super) fn faces(files: Vec<(&str, Vec<u8>)>) -> Faces {
    cardc_testing::provide_shipped_files();
    let files: Arc<dyn Files> = Arc::new(files.into_iter().collect::<Memory>());
    let (mut sources, mut found) = (Sources::default(), Vec::new());
    let game =
        cardc_model::compile(&*files, &Code::built_in([]), &mut sources, &mut found).ok().flatten();
    let (faces, more) = Faces::new(&Arc::new(game.unwrap()), &files, &mut sources);
    found.retain(|finding| finding.code.is_fixed());
    assert_eq!([found, more].concat(), []);
    faces
}

/// The game with every sort of field, with more keys in its `[game]` table.
fn sampler(settings: &str) -> Faces {
    let read = |name| {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/fixtures/faces");
        std::fs::read_to_string(folder.join(name)).unwrap()
    };
    // That check belongs to another crate.
    let game = read("game.toml")
        .replace("free-text = \"allow\"", "")
        .replace("[game]", &format!("[game]\n{settings}"));
    faces(vec![("game.toml", game.into()), ("entries.toml", read("entries.toml").into())])
}

fn front(faces: &Faces, key: &str) -> Face {
    faces.front(faces.resources().game.find(key).unwrap(), Theme::Full).0
}

fn runs(face: &Face) -> Vec<&GlyphRun> {
    face.layers
        .iter()
        .flat_map(|layer| if let Layer::Text(runs) = layer { &runs[..] } else { &[] })
        .collect()
}

fn vectors(face: &Face) -> Vec<&super::Vector> {
    face.layers
        .iter()
        .filter_map(|layer| if let Layer::Vector(vector) = layer { Some(vector) } else { None })
        .collect()
}

/// The text of each baseline, in the order drawn.
fn lines(face: &Face) -> Vec<String> {
    let lines = runs(face);
    let lines = lines.chunk_by(|a, b| (a.glyphs[0].y - b.glyphs[0].y).abs() < 20.0);
    lines.map(|line| line.iter().map(|run| run.text.as_str()).collect()).collect()
}

fn words(face: &Face) -> String {
    lines(face).join(" ").split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase()
}

#[test]
fn both_templates_print_every_field_that_is_not_hidden() {
    let expected = [
        (
            "card.tempest",
            "thousand|x|skill|north|ultimate|speed|apply 2 poison. exhaust.|read|draw 1 card.|storm|count them later.|the studio|dem • tempest",
        ),
        ("boss_trait.plated", "boss trait|telegraph|its scales lock shut."),
        (
            "enemy.warden",
            "180|12–15|plated|last stand|the enemy has poison|cooldown 3|60|deal 10 damage to all enemies.",
        ),
        ("event.spring", "smells of copper.|rest beside it.|it is clean.|gain 2 poison."),
        ("contract.hunt", "third night|gold 40|warden|urgent|track|days 2|draw 3 cards."),
    ];
    for template in ["dossier", "plain"] {
        let faces = sampler(&format!("look.template = '{template}'"));
        for (key, phrases) in expected {
            let printed = words(&front(&faces, key));
            let stamp = faces.stamp(faces.resources().game.find(key).unwrap());
            for phrase in phrases.split('|').chain([&stamp[..6]]) {
                assert!(
                    printed.contains(phrase),
                    "{template} leaves {phrase:?} out of {printed:?}"
                );
            }
            assert!(!printed.contains("unprinted"));
        }
    }
}

#[test]
fn both_templates_fit_every_kind_on_every_size_either_way_up() {
    for template in ["dossier", "plain"] {
        for size in ["poker", "euro-poker", "bridge", "tarot", "mini-us", "mini-euro", "100 x 100"]
        {
            for landscape in [false, true] {
                let look = format!(
                    "look.template = '{template}'\nlook.size = '{size}'\nlook.landscape = {landscape}"
                );
                let mut found = sampler(&look).check(&|| ());
                let is_too_small = size.starts_with("mini") && landscape;
                found.retain(|f| {
                    !(is_too_small && f.code == Code::TextOverflow && f.entries == ["enemy.warden"])
                });
                assert_eq!(found, [], "{look}");
            }
        }
    }
}

#[test]
fn a_chance_is_printed_only_where_no_condition_changes_it() {
    let faces = sampler("");
    let (enemy, event) =
        (words(&front(&faces, "enemy.warden")), words(&front(&faces, "event.spring")));
    assert!(enemy.contains("crush 50%") && enemy.contains("quake ×2"), "{enemy}");
    assert!(event.contains("75% it is clean.") && event.contains("25% it is not."), "{event}");
}

#[test]
fn reminders_are_printed_when_the_look_asks() {
    let reminded = |look| words(&front(&sampler(look), "card.tempest")).contains("exhaust:");
    assert!(reminded("look.reminders = true") && !reminded(""));
}

#[test]
fn the_dossier_gives_up_art_before_text_and_shares_its_frame() {
    let card = |id: &str, sentences: usize| {
        format!(
            "[card.{id}]\nflavor = '{}'\nrules = '{}'\n",
            id,
            "Then it goes on and on. ".repeat(sentences)
        )
    };
    let cards = [card("a", 1), card("b", 3), card("c", 18), card("d", 50)].concat();
    let faces = faces(vec![("game.toml", format!("[game]\nid = 'a'\n{cards}").into())]);
    let [a, b, c, d] = ["card.a", "card.b", "card.c", "card.d"].map(|key| front(&faces, key));
    let art = |face| {
        vectors(face)
            .iter()
            .find(|vector| vector.area.width == 668.0)
            .map(|vector| vector.area.height)
    };
    assert_eq!(vectors(&a)[0].key, vectors(&b)[0].key);
    assert!(art(&a) == art(&b) && art(&c) < art(&b) && art(&c).is_some() && art(&d).is_none());
    assert_eq!(words(&d).matches("on and on").count(), 50);
    assert_eq!(faces.check(&|| ()), []);
}

#[test]
fn short_rules_get_a_line_for_each_sentence() {
    let rules = "Hit for 1.5. **Rest** (Or run. Now). *Go.*";
    let game = format!("[game]\nid = 'a'\n[card.a]\nrules = '{rules}'");
    let lines = lines(&front(&faces(vec![("game.toml", game.into())]), "card.a"));
    assert_eq!(lines[2..5], ["Hit for 1.5.", "Rest (Or run. Now).", "Go."]);
}

#[test]
fn labels_are_printed_where_they_tell_something() {
    let game = "[game]\nid = 'a'
        [kind.quest]
        fields.rules = { type = 'rules', label = 'Reward' }
        fields.hp = { type = 'int', label = '+HP' }
        parts.item.fields.text = { type = 'text' }
        [quest.a]
        hp = 3
        rules = 'Win.'
        item.first.text = 'Look.'";
    for template in ["dossier", "plain"] {
        let game = game.replacen('\n', &format!("\nlook.template = '{template}'\n"), 1);
        let printed = words(&front(&faces(vec![("game.toml", game.into())]), "quest.a"));
        assert!(printed.contains("reward") && printed.contains("first look."), "{printed}");
        assert!(!printed.contains("item") && !printed.contains("text"), "{printed}");
        assert!(template == "plain" || printed.contains("hp +3"), "{printed}");
    }
}

#[test]
fn a_hidden_name_gives_way_to_the_games_and_a_figure_in_text_is_a_stat() {
    let game = "[game]\nid = 'party'
        [kind.card.fields]
        name = { type = 'text', optional = true, show = false }
        body = { type = 'text', mechanic = true }
        [card.a]
        name = 'Secret'
        body = '2/3'";
    let face = front(&faces(vec![("game.toml", game.into())]), "card.a");
    assert!(words(&face).starts_with("party") && !words(&face).contains("secret"));
    assert!(runs(&face).iter().any(|run| run.text == "2/3" && run.size == 48.0));
}

#[test]
fn a_figure_shows_what_the_name_or_else_the_rules_speak_of() {
    let game = "[game]\nid = 'a'\n[card]
        poison_key = {}
        b = { name = 'Keys' }
        c = { rules = 'Find a key.' }
        lock = { rules = 'Find a key.' }";
    let faces = faces(vec![("game.toml", game.into())]);
    let key = cardc_syntax::source::shipped::text("figures/key.svg").unwrap();
    let bit = key.split(" d=").nth(2).unwrap().split(" fill").next().unwrap();
    let figure = |id| {
        let face = front(&faces, &format!("card.{id}"));
        vectors(&face).iter().find(|vector| vector.svg.contains(bit)).map(|vector| vector.key)
    };
    let keys = ["poison_key", "b", "c"].map(|id| figure(id).unwrap());
    assert!(keys[0] != keys[1] && keys[1] != keys[2] && figure("lock").is_none());
}
