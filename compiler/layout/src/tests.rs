//! What ends up in a face's layers, which a picture of it would not show exactly.

use std::path::Path;
use std::sync::Arc;

use cardc_syntax::diagnostic::{Code, Sources};
use cardc_syntax::source::{Files, Memory};

use super::color::Color;
use super::{Face, Faces, GlyphRun, Layer, Rect, Theme};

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
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/faces");
        std::fs::read_to_string(folder.join(name)).unwrap()
    };
    let game = read("game.toml").replace("[game]", &format!("[game]\n{settings}"));
    faces(vec![("game.toml", game.into()), ("entries.toml", read("entries.toml").into())])
}

fn front(faces: &Faces, key: &str) -> Face {
    faces.front(faces.resources().game.find(key).unwrap(), Theme::Full).0
}

/// A card that holds `flavor` alone, at size 40 in a box 400 wide at (100, 100).
fn set(flavor: &str, arguments: &str, font: Option<&str>) -> Face {
    let listed = font.map_or("", |_| "fonts = ['font']");
    let game = format!(
        "[game]\nid = 'a'\n{listed}\nlook.template = 't.svg'\n[card.a]\nflavor = '''{flavor}'''"
    );
    let template = format!(
        "<svg>{{{{ text(entry.flavor, 100, 100, 400, 300, size=40, {arguments}) }}}}</svg>"
    );
    let font = font.map(|name| std::fs::read(format!("/usr/share/fonts/{name}")).unwrap());
    let files = vec![
        ("game.toml", game.into()),
        ("t.svg", template.into()),
        ("font", font.unwrap_or_default()),
    ];
    front(&faces(files), "card.a")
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

/// Where the ink of all the text starts and ends.
fn extent(face: &Face) -> (f32, f32) {
    let runs = runs(face);
    let inked = runs
        .iter()
        .flat_map(|run| run.glyphs.iter().filter(|glyph| &run.text[glyph.cluster.clone()] != " "));
    inked.fold((f32::MAX, 0.0), |(left, right), glyph| {
        (left.min(glyph.x), right.max(glyph.x + glyph.advance))
    })
}

fn is_marked(face: &Face) -> bool {
    vectors(face).iter().any(|vector| vector.svg.contains(&Color::ERROR_MARK.to_string()))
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
    for template in super::SHIPPED {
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
    for template in super::SHIPPED {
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
fn text_shrinks_to_its_floor_and_is_then_marked_but_never_lost() {
    let size_of = |count: usize| {
        let face = set(&"word ".repeat(count), "min_size=20", None);
        assert_eq!(words(&face).matches("word").count(), count);
        assert!(runs(&face).iter().all(|run| run.glyphs[0].y < 400.0) && extent(&face).1 < 500.5);
        (runs(&face)[0].size, is_marked(&face))
    };
    assert_eq!(size_of(5), (40.0, false));
    assert!(matches!(size_of(50), (20.0..40.0, false)));
    assert!(matches!(size_of(200), (..20.0, true)));
}

#[test]
fn a_number_stays_on_a_line_with_what_it_counts() {
    let rules = "Apply Poison 1 to a foe, gain +2 Armor, and deal 6 damage. Then lose Gold 40.";
    for width in (230..700).step_by(12) {
        let game = format!(
            "[game]\nid = 'a'\nuse = ['battler']\nlook.template = 't.svg'\n[card.a]\nrules = '{rules}'"
        );
        let template = format!("<svg>{{{{ text(entry.rules, 40, 40, {width}, 900) }}}}</svg>");
        let face =
            front(&faces(vec![("game.toml", game.into()), ("t.svg", template.into())]), "card.a");
        let lines = lines(&face);
        assert_eq!(lines.concat(), rules);
        for pair in ["Poison 1", "+2 Armor", "6 damage", "Gold 40"] {
            assert!(lines.iter().any(|line| line.contains(pair)), "{pair} in {lines:?}");
        }
    }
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
    for template in super::SHIPPED {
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

#[test]
fn a_long_word_shrinks_before_it_is_broken() {
    assert_eq!(lines(&set("Antidisestablishmentarianism", "min_size=20", None)).len(), 1);
    assert_eq!(lines(&set("Antidisestablishmentarianism", "", None)).len(), 2);
}

#[test]
fn text_is_aligned_in_its_box() {
    let placed = |arguments: &str| {
        let face = set("Hit", arguments, None);
        (extent(&face), runs(&face)[0].glyphs[0].y)
    };
    let ((left, _), top) = placed("");
    let ((start, end), middle) = placed("align='center', valign='middle'");
    let ((_, right), bottom) = placed("align='right', valign='bottom'");
    assert!(left == 100.0 && (start + end - 600.0).abs() < 0.5 && (right - 500.0).abs() < 0.5);
    assert!((middle - top - 125.0).abs() < 0.1 && (bottom - top - 250.0).abs() < 0.1);
    let ragged = "One two three four five six seven";
    assert!(
        extent(&set(ragged, "align='justify'", None)).1 > 499.0
            && extent(&set(ragged, "", None)).1 < 495.0
    );
}

#[test]
fn each_line_of_a_text_keeps_its_own_styles_and_a_blank_one_is_low() {
    let face = set("a **b\nc** d {hp}\n\nb c", "", None);
    assert_eq!(lines(&face), ["a b", "c d ", "b c"]);
    let (runs, plain) = (runs(&face), |run: &GlyphRun| run.font.key);
    let bold: Vec<_> = runs.iter().filter(|run| plain(run) != plain(runs[0])).collect();
    assert_eq!(bold.iter().map(|run| run.text.as_str()).collect::<Vec<_>>(), ["b", "c"]);
    let [first, second, third] =
        [runs[0], bold[1], runs[runs.len() - 1]].map(|run| run.glyphs[0].y);
    assert!((second - first - 50.0).abs() < 0.01 && (third - second - 72.5).abs() < 0.01);
    assert!(vectors(&face)[0].area.y > first);
}

#[test]
fn bold_and_italic_have_fonts_of_their_own() {
    let face = set("a **b** *c* ***d***", "", None);
    let font = |letter| runs(&face).iter().find(|run| run.text.trim() == letter).unwrap().font.key;
    assert_eq!(std::collections::BTreeSet::from(["a", "b", "c", "d"].map(font)).len(), 4);
}

#[test]
fn an_icon_sits_in_its_line_like_a_letter() {
    let baseline = runs(&set("x", "", None))[0].glyphs[0].y;
    let wrapped = "mmmmm mmmmm{hp}{hp}";
    for text in ["{hp} first", "last {hp}", "{hp}", "a{hp}{hp}b", "—{hp}", "é{hp}", wrapped] {
        let face = set(text, "", None);
        let icons: Vec<Rect> = vectors(&face).iter().map(|vector| vector.area).collect();
        assert_eq!(icons.len(), text.matches('{').count(), "{text}");
        for (at, icon) in icons.iter().enumerate() {
            let line = (icon.y + icon.height - baseline - 7.0) / 50.0;
            assert!(
                (line - line.round()).abs() < 0.02
                    && icon.x >= 100.0
                    && icon.x + icon.width <= 500.0,
                "{text}"
            );
            let covers = |x: f32, y: f32| {
                (icon.x..icon.x + icon.width).contains(&x)
                    && (icon.y..icon.y + icon.height).contains(&y)
            };
            assert!(
                !runs(&face)
                    .iter()
                    .flat_map(|run| &run.glyphs)
                    .any(|g| covers(g.x + g.advance / 2.0, g.y)),
                "{text}"
            );
            assert!(
                !icons[..at].iter().any(|other| covers(other.x + other.width, other.y + 1.0)),
                "{text}"
            );
        }
    }
}

#[test]
fn marks_of_svg_and_of_templates_print_as_typed() {
    let typed = r#"a & <b> "c" {{ x }} {% y %} {z} <?cardc 0?> 2 * 3 *d"#;
    assert_eq!(words(&set(typed, "", None)), typed);
}

#[test]
fn a_missing_glyph_leaves_a_mark_in_its_place() {
    let face = set("a字b", "", None);
    assert!(
        is_marked(&face)
            && runs(&face).iter().flat_map(|run| &run.glyphs).all(|glyph| glyph.id != 0)
    );
    assert!(!is_marked(&set("Ωж\u{200b}é\u{ad}ő ♠♥♦♣ ⚄ ⚔ ★", "", None)));
}

#[test]
#[ignore = "needs fonts-noto-cjk"]
fn japanese_breaks_between_letters_but_not_before_a_full_stop() {
    let text = "敵に六点のダメージを。カードを二枚引き、次のターンに力を得る。";
    let face = set(text, "", Some("opentype/noto/NotoSansCJK-Regular.ttc"));
    let lines = lines(&face);
    assert!(!is_marked(&face) && lines.len() > 2 && lines.concat() == text, "{lines:?}");
    assert!(lines.iter().all(|line| !line.starts_with(['。', '、'])), "{lines:?}");
}

#[test]
#[ignore = "needs fonts-noto-core"]
fn thai_breaks_between_words() {
    let face = set(&"ความเสียหาย".repeat(5), "", Some("truetype/noto/NotoSansThai-Regular.ttf"));
    let lines = lines(&face);
    assert!(!is_marked(&face) && lines.len() > 1, "{lines:?}");
    assert!(
        lines.iter().all(|line| ["ความ", "เสีย", "หาย"].iter().any(|word| line.starts_with(word))),
        "{lines:?}"
    );
}

#[test]
#[ignore = "needs fonts-noto-core"]
fn arabic_and_hebrew_start_at_the_top_right() {
    for (script, first, rest) in [("Hebrew", "ראשון", " מילה"), ("Arabic", "الأول", " كلمة")]
    {
        let font = format!("truetype/noto/NotoSans{script}-Regular.ttf");
        let face = set(&format!("{first}{}", rest.repeat(9)), "", Some(&font));
        let run = *runs(&face).iter().find(|run| run.text.starts_with(first)).unwrap();
        let letter = run.glyphs.iter().rfind(|glyph| glyph.cluster.start == 0).unwrap();
        assert!(!is_marked(&face) && lines(&face).len() > 1);
        assert!(
            letter.y < 150.0 && (letter.x + letter.advance - 500.0).abs() < 1.0,
            "{script}: {letter:?}"
        );
    }
}

#[test]
#[ignore = "needs fonts-noto-core"]
fn a_line_of_figures_takes_the_direction_of_the_text_round_it() {
    let face = set("מילה\n12", "", Some("truetype/noto/NotoSansHebrew-Regular.ttf"));
    assert!(lines(&face).len() == 2 && extent(&face).0 > 300.0);
}

#[test]
#[ignore = "needs fonts-noto-core"]
fn a_family_without_bold_is_thickened() {
    let font = Some("truetype/noto/NotoSansHebrew-Regular.ttf");
    assert!(vectors(&set("מילה", "", font)).is_empty());
    assert_eq!(vectors(&set("**מילה**", "", font))[0].svg.matches("<path").count(), 4);
}
