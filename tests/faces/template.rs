//! A game's own templates.

use super::{assert_clean, assert_finds, drawn_by, has_red_mark, image};
use crate::project::{Project, repository};
use crate::swatch;

const FRONT: &str = "templates/mine/front.svg";

#[test]
fn a_copied_template_draws_the_same_until_it_is_changed_and_is_never_overwritten() {
    let project = Project::new("[card.a]");
    let shipped = image(&project);
    project.succeed("template dossier");
    assert!(image(&project) == shipped);

    project.edit("templates/dossier/theme.svg", "#0c0f13", "#000080");
    assert!(swatch::refusal(&project, "template dossier", 2).contains("--as"));
    assert_eq!(image(&project)[(2, 2)].0, [0, 0, 128]);

    assert!(project.succeed("template plain --as mine").contains("template = \"mine\""));
    assert_eq!(project.files("templates/mine"), ["back.svg", "front.svg"]);
    assert_eq!(project.run("template plain --as ../up").code, 2);
}

#[test]
fn the_manuals_examples_work_and_its_icons_are_the_shipped_ones() {
    let manual = std::fs::read_to_string(repository("docs/artists/templates.md")).unwrap();
    let example = |n| manual.split("```xml\n").nth(n).unwrap().split("```").next().unwrap();
    assert_eq!(image(&drawn_by("", "").with(FRONT, example(1)))[(9, 9)].0, [0, 128, 128]);
    let badged = drawn_by(example(3), "").with("templates/mine/badge.svg", example(2));
    assert_eq!(image(&badged)[(685, 65)].0, [255, 215, 0]);

    let art = std::fs::read_to_string(repository("docs/artists/art.md")).unwrap();
    let listed = art.split("These are shipped:").nth(1).unwrap().split("##").next().unwrap();
    let icons = Project::copy_of("templates/icons").files("");
    assert_eq!(
        listed
            .split_whitespace()
            .map(|name| format!("{}.svg", name.trim_matches('`')))
            .collect::<Vec<_>>(),
        icons
    );
    let calls = icons
        .iter()
        .map(|file| format!("{{{{ icon('{}', 99, 99, 9) }}}}", file.replace(".svg", "")));
    assert!(!has_red_mark(&image(&drawn_by(&calls.collect::<String>(), ""))));
}

#[test]
fn an_error_points_at_its_line_and_names_the_entry() {
    for (line, words) in [
        ("{{ entry.nmae }}", "entry.nmae"),
        ("{% if entry.flavr %}{% endif %}", "undefined"),
        ("{{ text(entry.rulez, 50, 50, 99, 99) }}", "undefined"),
        ("{{ 1 + }}", "unexpected"),
        ("{{ text('a', 50, 50, 99, 99, colour='red') }}", "did you mean `color`"),
        ("{{ text('a', 50, 50, 99) }}", "needs `height`"),
        ("{{ text('a', 50, 50, 99, 99, size='big') }}", "a number"),
        ("{{ text('a', 50, 50, 99, 99, align='middle') }}", "center"),
        ("{{ text('a', 50, 50, 99, 99, font='Arial') }}", "`Arial`"),
        ("{{ 'reddish' | ink }}", "not a colour"),
        ("{% include 'gone.svg' %}", "gone.svg"),
        ("<text>Hi</text>", "`text(...)`"),
        ("<rect width=9/>", "quote"),
        ("<g></rect>", "'g'"),
        ("<desc>a & b</desc>", "&amp;"),
        ("{% if theme == 'light' %}{{ ink }}{% endif %}", "undefined"),
    ] {
        let project = drawn_by(&format!("{{% set unused = 1 %}}\n{line}"), "[card.b]");
        assert_finds(&project, "template", &format!("{FRONT}:3"), &["card.a", words]);
    }
}

#[test]
fn an_error_in_an_included_file_or_on_a_back_points_into_that_file() {
    let project = drawn_by("{% from 'parts/a.svg' import badge %}{{ badge() }}", "")
        .with("templates/mine/parts/a.svg", "{% macro badge() %}\n\n{{ nothing }}{% endmacro %}");
    assert_finds(&project, "template", "templates/mine/parts/a.svg:3", &["card.a"]);
    let project = drawn_by("", "").with("templates/mine/back.svg", "<svg>\n{{ entry.name }}</svg>");
    assert_finds(&project, "template", "templates/mine/back.svg:2", &["the back of card.a"]);
}

#[test]
fn a_failed_template_that_is_let_pass_gives_a_marked_card() {
    assert!(has_red_mark(&image(&drawn_by("{{ nothing }}", "[checks]\ntemplate = 'warn'"))));
}

#[test]
fn a_template_that_never_ends_is_stopped() {
    let endless = "{% for a in range(9999) %}{% for b in range(9999) %}{% endfor %}{% endfor %}";
    assert_finds(&drawn_by(endless, ""), "limit", &format!("{FRONT}:2"), &["1000000 steps"]);
    let extending = drawn_by("{% extends 'front.svg' %}", "");
    assert_finds(&extending, "limit", &format!("{FRONT}:2"), &["extends itself"]);
    for circle in ["{% include 'front.svg' %}", "{% macro m() %}{{ m() }}{% endmacro %}{{ m() }}"] {
        assert_finds(&drawn_by(circle, ""), "template", &format!("{FRONT}:2"), &["card.a"]);
    }
}

#[test]
fn printed_values_are_escaped() {
    let body = r#"<rect id="{{ entry.name }}" width="9" height="9" fill="red"/><desc>{{ entry.name }}</desc>"#;
    assert_eq!(image(&drawn_by(body, r#"name = '"/><g & {{ x }}'"#))[(4, 4)].0, [255, 0, 0]);
}

#[test]
fn definitions_and_styles_reach_the_shapes_after_a_call() {
    let body = r##"<defs><linearGradient id="a"><stop stop-color="#00f"/></linearGradient>
        <linearGradient id="b" href="#a"/><style>.c { fill: url(#b) }</style></defs>
        <rect id="d" width="9" height="9" fill="red"/>{{ text('Hi', 50, 50, 99, 99) }}
        <rect class="c" x="10" width="9" height="9"/><use href="#d" x="20"/>"##;
    let image = image(&drawn_by(body, ""));
    assert_eq!([image[(14, 4)].0, image[(24, 4)].0], [[0, 0, 255], [255, 0, 0]]);
}

#[test]
fn a_view_box_sets_the_units_of_shapes_and_calls_alike() {
    let drawn = |view: &str, unit: f32| {
        let [at, side] = [100.0, 200.0].map(|length| length * unit);
        let call = format!(
            "{{{{ text('Hi' | style(bold=true), {at}, {at}, {side}, {side}, size={at}) }}}}"
        );
        drawn_by("", "").with(
            FRONT,
            format!(r#"<svg viewBox="0 0 {view}"><rect width="{at}" height="{at}"/>{call}</svg>"#),
        )
    };
    assert!(image(&drawn("750 1050", 1.0)) == image(&drawn("375 525", 0.5)));
    assert_finds(&drawn("750 750", 1.0), "template", &format!("{FRONT}:1"), &["shape"]);
}

#[test]
fn markup_in_a_templates_own_string_is_read_on_request() {
    let drawn = |value: &str| {
        image(&drawn_by(
            &format!("{{{{ text({value}, 50, 50, 600, 99) }}}}"),
            "name = '**A** {hp}'",
        ))
    };
    assert!(
        drawn("'**A** {hp}' | markup") == drawn("entry.name")
            && drawn("'**A** {hp}'") != drawn("entry.name")
    );
}

/// A game in `game/`, beside a folder `common/` that holds a picture, a font and a template.
fn beside_common(settings: &str, keys: &str, body: &str) -> Project {
    Project::empty()
        .with("game/game.toml", format!("[game]\nid = 'demo'\n{settings}\n[card.a]\n{keys}"))
        .with(
            "game/templates/dossier/front.svg",
            format!("<svg>{body}{{{{ art(entry.art, 0, 0, 99, 99) }}}}</svg>"),
        )
        .with(
            "game/art/linking.svg",
            r#"<svg viewBox="0 0 9 9"><image href="../../common/p.png"/></svg>"#,
        )
        .with("common/p.png", swatch::encoded(swatch::halves(), image::ImageFormat::Png))
        .with("common/f.ttf", std::fs::read(repository("templates/fonts/inter/Bold.ttf")).unwrap())
        .with("common/front.svg", "<svg/>")
}

#[test]
fn no_path_leaves_the_games_folders_unless_assets_lists_where_it_leads() {
    for (settings, keys, body) in [
        ("", "art = '../common/p.png'", ""),
        ("", "art = 'art/../../common/p.png'", ""),
        ("", "art = 'art/linking.svg'", ""),
        ("fonts = ['../common/f.ttf']", "", ""),
        ("look.template = '../common'", "", ""),
        ("look.back.art = '../common/p.png'", "", ""),
        ("", "", "{% include '../../../common/front.svg' %}"),
        ("", "", r#"<image href="../../../common/p.png"/>"#),
    ] {
        let said = swatch::refusal(&beside_common(settings, keys, body), "validate game", 1);
        assert!(said.contains("outside the game's folders"), "{said}");
        beside_common(&format!("assets = ['../common']\n{settings}"), keys, body)
            .succeed("validate game");
    }
}

#[test]
#[cfg(unix)]
fn nor_does_a_path_from_the_root_or_a_link() {
    let project = beside_common("", "art = 'PATH'", "");
    std::os::unix::fs::symlink(project.path("common/p.png"), project.path("game/link.png"))
        .unwrap();
    std::os::unix::fs::symlink(project.path("common"), project.path("game/linked")).unwrap();
    let game = project.text("game/game.toml");
    for path in [project.path("common/p.png").to_str().unwrap(), "link.png", "linked/p.png"] {
        project.write("game/game.toml", game.replace("PATH", path));
        let said = swatch::refusal(&project, "validate game", 1);
        assert!(
            said.contains("outside the game's folders") && said.contains("[game] assets"),
            "{said}"
        );
    }
}

#[test]
fn an_image_beside_the_template_is_drawn() {
    let project = drawn_by(r#"<image href="frame.png" width="400" height="300"/>"#, "");
    assert_finds(&project, "missing-asset", &format!("{FRONT}:2"), &["`frame.png` does not exist"]);
    project.write(
        "templates/mine/frame.png",
        swatch::encoded(swatch::halves(), image::ImageFormat::Png),
    );
    assert_clean(&project);
    assert_eq!(image(&project)[(300, 100)].0, [0, 0, 255]);
}
