//! Where the glyphs and icons of one text box end up.

use super::{faces, front, lines, runs, vectors, words};
use crate::color::Color;
use crate::{Face, GlyphRun, Rect};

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

/// Where the letters of all the text start and end.
fn extent(face: &Face) -> (f32, f32) {
    let runs = runs(face);
    let letters = runs
        .iter()
        .flat_map(|run| run.glyphs.iter().filter(|glyph| &run.text[glyph.cluster.clone()] != " "));
    letters.fold((f32::MAX, 0.0), |(left, right), glyph| {
        (left.min(glyph.x), right.max(glyph.x + glyph.advance))
    })
}

fn is_marked(face: &Face) -> bool {
    vectors(face).iter().any(|vector| vector.svg.contains(&Color::ERROR_MARK.to_string()))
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
fn a_justified_line_ends_at_the_edge_whatever_spaces_follow_it() {
    for text in ["One two three four    five six", "One two three four\u{a0}{hp} five"] {
        let face = set(text, "align='justify', spacing=0.04", None);
        let first = runs(&face)[0];
        let last = first.glyphs.iter().rfind(|it| &first.text[it.cluster.clone()] == "r").unwrap();
        let gap = 500.0 - last.x - last.advance;
        let space = if text.contains('{') { 12.8 } else { 0.0 };
        assert!((gap - space).abs() < 0.5, "{text}: {gap}");
    }
}

#[test]
fn a_line_breaks_only_where_unicode_allows() {
    let broken = |gap: &str| lines(&set(&format!("aa mmmmm{gap}mmmmmm"), "", None))[0].clone();
    assert_eq!(broken(" "), "aa mmmmm ");
    assert_eq!(broken("-"), "aa mmmmm-");
    assert_eq!(broken("\u{ad}"), "aa mmmmm\u{ad}");
    assert_eq!(broken("\u{a0}"), "aa ");
    let accented = lines(&set(&"x\u{301}".repeat(40), "", None));
    assert!(accented.len() > 1 && accented.iter().all(|line| line.starts_with('x')));
}

#[test]
fn spaces_on_a_blank_line_do_not_widen_a_text() {
    let measured = "color='red' if measure('a\\n' ~ ' ' * 30 ~ '\\na').width < 20 else 'blue'";
    assert_eq!(runs(&set("a", measured, None))[0].color, [255, 0, 0, 255]);
}

#[test]
fn letters_that_are_spaced_apart_form_no_ligature() {
    let glyphs = |spacing| {
        let face = set("fit", &format!("font='Barlow Condensed', spacing={spacing}"), None);
        runs(&face)[0].glyphs.iter().map(|glyph| glyph.cluster.clone()).collect::<Vec<_>>()
    };
    assert_eq!(glyphs(0.0), [0..2, 2..3]);
    assert_eq!(glyphs(0.1), [0..1, 1..2, 2..3]);
}

#[test]
fn a_font_is_thickened_only_if_it_is_far_too_light() {
    let is_thickened = |weight| {
        let face = set("a", &format!("font='Barlow Condensed', weight={weight}"), None);
        !vectors(&face).is_empty()
    };
    assert!(!is_thickened(800) && is_thickened(900));
}

#[test]
fn text_between_direction_marks_is_reordered_with_its_icons() {
    let face = set("a \u{202e}b{hp}c\u{202c} d", "", None);
    let x = |letter| runs(&face).iter().find(|run| run.text.contains(letter)).unwrap().glyphs[0].x;
    let icon = vectors(&face)[0].area.x;
    assert!([x('a'), x('c'), icon, x('b'), x('d')].is_sorted());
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
