//! Looks, art and templates, as an artist meets them.

mod art;
mod component;
mod drawn;
mod effects;
mod limits;
mod stamp;
mod template;

use image::RgbImage;
use serde_json::Value as Json;

use crate::project::Project;
use crate::swatch;

/// A game of one card, `card.a`, with these keys, whose template holds `body` from its line 2.
fn drawn_by(body: &str, keys: &str) -> Project {
    Project::new(&format!("look.template = 'mine'\n[card.a]\n{keys}")).with(
        "templates/mine/front.svg",
        format!("<svg xmlns=\"http://www.w3.org/2000/svg\">\n{body}\n</svg>"),
    )
}

/// The one diagnostic, which must have this code, place (`file:line`) and words.
#[track_caller]
fn assert_finds(project: &Project, code: &str, place: &str, words: &[&str]) -> Json {
    let mut all = project.diagnostics("");
    assert_eq!(all.len(), 1, "{all:#?}");
    let found = all.remove(0);
    let at = format!("{}:{}", found["file"].as_str().unwrap(), found["line"]);
    assert_eq!((found["code"].as_str().unwrap(), at.as_str()), (code, place), "{found:#}");
    let said = format!("{} {}", found["message"], found["help"]);
    assert!(words.iter().all(|word| said.contains(word)), "{said}");
    found
}

#[track_caller]
fn assert_clean(project: &Project) {
    assert_eq!(project.diagnostics(""), [] as [Json; 0]);
}

/// Renders the game, and returns the image of `card.a`.
#[track_caller]
fn image(project: &Project) -> RgbImage {
    project.succeed("render --out out");
    swatch::open(project, "out/images/print/card/a.png")
}

fn has_red_mark(image: &RgbImage) -> bool {
    image.pixels().any(|pixel| pixel.0 == [255, 23, 68])
}

#[test]
fn sizes_are_named_or_measured_and_may_lie_on_their_side() {
    let sizes = [
        ("size = 'euro-poker'", (744, 1039)),
        ("size = 'bridge'", (675, 1050)),
        ("size = 'tarot'", (827, 1417)),
        ("size = 'mini-us'", (484, 744)),
        ("size = 'mini-euro'", (520, 803)),
        ("size = '2 x 3 in'", (600, 900)),
        ("size = '50.8x50.8 mm'", (600, 600)),
        ("landscape = true", (1050, 750)),
    ];
    let cards =
        sizes.iter().enumerate().map(|(n, (look, _))| format!("[card.c{n}]\nlook.{look}\n"));
    let project = drawn_by("", &cards.collect::<String>());
    assert_eq!(image(&project).dimensions(), (750, 1050));
    for (n, (look, size)) in sizes.into_iter().enumerate() {
        assert_eq!(
            swatch::open(&project, &format!("out/images/print/card/c{n}.png")).dimensions(),
            size,
            "{look}"
        );
    }
}

#[test]
fn the_nearest_look_wins_key_by_key() {
    let project = Project::new(
        "look = { template = 'mine', accent = '#010000', options = { a = 1, b = 2 }, colors.side = { x = '#030000' } }
        [kind.card]
        fields.side = { type = 'choice', of = ['x', 'y'] }
        look.options.b = 5
        [kind.relic]
        look.accent = '#020000'
        [card]
        a = { side = 'y' }
        b = { side = 'x' }
        c = { side = 'x', look.accent = '#040000' }
        [relic.d]",
    )
    .with(
        "templates/mine/front.svg",
        r#"<svg><rect width="9" height="9" fill="{{ look.accent }}"/>
        <rect x="9" width="9" height="9" fill="rgb({{ look.options.a }}, {{ look.options.b }}, 0)"/></svg>"#,
    );
    project.succeed("render --out out");
    for (file, accent, b) in
        [("card/a", 1, 5), ("card/b", 3, 5), ("card/c", 4, 5), ("relic/d", 2, 2)]
    {
        let image = swatch::open(&project, &format!("out/images/print/{file}.png"));
        assert_eq!([image[(4, 4)].0, image[(13, 4)].0], [[accent, 0, 0], [1, b, 0]], "{file}");
    }
}

#[test]
fn a_rarity_has_one_rank_on_every_kind() {
    let project = Project::new(
        "look.template = 't.svg'
        [kind]
        card.fields.rarity = { type = 'choice', of = ['starter', 'common', 'rare', 'epic'] }
        relic.fields.rarity = { type = 'choice', of = ['common', 'epic'] }
        enemy.fields.rarity = { type = 'choice', of = ['common', 'elite'] }
        event.fields.rarity = { type = 'choice', of = ['minor', 'grave'] }
        [relic]
        a.rarity = 'epic'
        [enemy]
        a.rarity = 'elite'
        [event]
        a.rarity = 'grave'",
    )
    .with(
        "t.svg",
        r#"<svg><rect width="9" height="9" fill="rgb({{ entry.rarity.rank }}, {{ entry.rarity.tier }}, 0)"/></svg>"#,
    );
    project.succeed("render --out out");
    for (kind, rank, tier) in [("relic", 3, 3), ("enemy", 2, 2), ("event", 1, 1)] {
        let image = swatch::open(&project, &format!("out/images/print/{kind}/a.png"));
        assert_eq!(image[(4, 4)].0, [rank, tier, 0], "{kind}");
    }
}

#[test]
fn a_slip_in_a_look_is_answered_where_it_is_written() {
    for (look, code, words) in [
        ("template = 'dosier'", "template", "did you mean `dossier`"),
        ("size = 'pokr'", "schema", "`poker`"),
        ("size = '2.5 x 3.5'", "schema", "from 12 to 620 mm"),
        ("accent = 'amber'", "schema", "#ffb020"),
        ("font = 'Intr'", "missing-asset", "did you mean `Inter`"),
        ("colors.sid = { east = '#fff' }", "schema", "did you mean `side`"),
        ("colors.side = { eest = '#fff' }", "schema", "did you mean `east`"),
        ("icons.side = { east = 'sheild' }", "missing-asset", "did you mean `shield`"),
        ("back.art = 'back.png'", "missing-asset", "`back.png` does not exist"),
    ] {
        let game = format!(
            "look.{look}\n[kind.card.fields]\nside = {{ type = 'choice', of = ['east'] }}\n[card.a]\nside = 'east'"
        );
        assert_finds(&Project::new(&game), code, "game.toml:3", &[words]);
    }
}

#[test]
fn overflow_points_at_its_text_and_is_marked_if_let_pass() {
    let project = Project::new(&format!(
        "[card.a]\nname = 'Fine'\nflavor = '{}'\n[card.b]",
        "On and on. ".repeat(300)
    ));
    let found = assert_finds(
        &project,
        "text-overflow",
        "game.toml:5",
        &["does not fit on card.a", "shorten"],
    );
    assert_eq!(found["entries"], serde_json::json!(["card.a"]));
    assert_eq!(project.run("render").code, 1);
    assert!(project.codes("--skip-layout").is_empty());

    project.edit("game.toml", "[card.b]", "[card.b]\n[checks]\ntext-overflow = 'warn'");
    assert!(has_red_mark(&image(&project)));
    assert!(!has_red_mark(&swatch::open(&project, "out/images/print/card/b.png")));
}

#[test]
fn a_title_shrinks_and_wraps_before_it_overflows() {
    let named =
        |words: usize| Project::new(&format!("[card.a]\nname = '{}'", "Blade ".repeat(words)));
    assert_clean(&named(12));
    assert_finds(&named(60), "text-overflow", "game.toml:4", &["the name does not fit on card.a"]);
}

#[test]
fn a_look_can_hold_rules_to_six_lines() {
    let ruled = |look: &str, lines: usize| {
        Project::new(&format!(
            "{look}\n[card.a]\nrules = \"{}\"\n[checks]\nfree-text = 'allow'",
            "Wait.\\n".repeat(lines)
        ))
    };
    assert_clean(&ruled("", 7));
    assert_clean(&ruled("look.max_lines = 6", 6));
    assert_finds(&ruled("look.max_lines = 6", 7), "text-overflow", "game.toml:5", &["max_lines"]);
}

#[test]
fn a_missing_glyph_names_the_font_the_character_and_the_card() {
    let project = Project::new("[card.a]\nname = 'Fine'\nflavor = 'A 字.'");
    assert_finds(
        &project,
        "missing-glyph",
        "game.toml:5",
        &["Inter", "`字` (U+5B57)", "card.a", "fonts"],
    );
    project.edit("game.toml", "[card.a]", "[checks]\nmissing-glyph = 'warn'\n[card.a]");
    assert!(has_red_mark(&image(&project)));
}

#[test]
fn a_font_that_would_print_blank_is_refused() {
    let project = Project::new("fonts = ['fonts/a.ttf']\n[card.a]");
    assert_finds(&project, "missing-asset", "game.toml:3", &["`fonts/a.ttf` does not exist"]);
    let inter =
        std::fs::read(crate::project::repository("templates/fonts/inter/Bold.ttf")).unwrap();
    for (bytes, words) in
        [(&b"wOF2...."[..], "is WOFF"), (b"text", "is not a font"), (&inter[..2000], "is damaged")]
    {
        project.write("fonts/a.ttf", bytes);
        assert_finds(&project, "missing-asset", "game.toml:3", &[words]);
    }
    project.write("fonts/a.ttf", inter);
    assert_clean(&project);
}

#[test]
fn an_unknown_icon_is_found_and_a_games_own_takes_the_texts_colour() {
    let project = drawn_by("{{ icon('spark', 100, 100, 50, color='#00f') }}", "");
    assert_finds(&project, "missing-asset", "templates/mine/front.svg:2", &["icons/spark.svg"]);
    project.write(
        "icons/spark.svg",
        r#"<svg viewBox="0 0 1 1"><rect width="1" height="1" fill="currentColor"/></svg>"#,
    );
    assert_eq!(image(&project)[(125, 125)].0, [0, 0, 255]);
    let status = Project::new("[status.a]\nicon = 'poisn'");
    assert_finds(&status, "missing-asset", "game.toml:4", &["did you mean `poison`"]);
}

#[test]
fn text_near_the_cut_is_reported_once_at_its_call() {
    let at = |x: u8| drawn_by(&format!("\n{{{{ text('Hi', {x}, 100, 900, 50) }}}}"), "[card.b]");
    assert_clean(&at(36));
    let found = assert_finds(&at(12), "safe-zone", "templates/mine/front.svg:3", &["1.0 mm"]);
    assert_eq!(found["entries"], serde_json::json!(["card.a", "card.b"]));
}
