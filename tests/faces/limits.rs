//! Art and templates that would take for ever, or all the memory there is.
#![cfg(target_os = "linux")]

use std::process::Command;

use super::drawn_by;
use crate::project::{Outcome, Project};

/// Runs `cardc` in 1 GB of memory, with 30 seconds of processor time.
fn capped(project: &Project, command: &str) -> Outcome {
    let mut shell = Command::new("sh");
    shell.args(["-c", r#"ulimit -v 1048576 && ulimit -t 30 && exec "$0" "$1""#]);
    shell.args([env!("CARGO_BIN_EXE_cardc"), command]).current_dir(project.path(""));
    // Each thread reserves address space, which the cap counts though it is never used.
    Outcome::of(shell.envs([("NO_COLOR", "1"), ("RAYON_NUM_THREADS", "2")]))
}

#[track_caller]
fn assert_refused(project: &Project, command: &str, words: &[&str]) {
    let outcome = capped(project, command);
    let said = outcome.stdout.clone() + &outcome.stderr;
    let said = said.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(outcome.code == 1 && words.iter().all(|w| said.contains(w)), "{words:?} {said:.900}");
    assert!(project.files("out").is_empty());
}

fn with_art(prolog: &str, body: &str) -> Project {
    let svg = format!(r#"{prolog}<svg viewBox="0 0 100 100">{body}</svg>"#);
    Project::new("[card.a]").with("art/a.svg", svg)
}

/// `leaf`, ten times over at each of `levels`.
fn multiplied(leaf: &str, levels: usize) -> String {
    let level =
        |n: usize| format!("<g id='u{}'>{}</g>", n + 1, format!("<use href='#u{n}'/>").repeat(10));
    format!("<g id='u0'>{leaf}</g>{}", (0..levels).map(level).collect::<String>())
}

#[test]
fn svg_that_grows_or_circles_as_it_is_read_is_refused_by_validate() {
    let clip = |n: usize| format!("<clipPath id='c{n}' clip-path='url(#c{})'/>", n + 1);
    let tile = |n: usize, fill: String| format!("<pattern id='p{n}'><rect {fill}/></pattern>");
    let by_attribute = |n| tile(n, format!("fill='url(#p{})'", (n + 1) % 3));
    let by_style = |n| {
        tile(n, format!("class='k{n}'"))
            + &format!("<style>.k{n} {{ fill: url(#p{}) }}</style>", (n + 1) % 3)
    };
    let zigzag = |points| format!("d='M0 0{}'", " 1 1 90 3".repeat(points));
    let marker = |n: usize| {
        format!("<marker id='m{n}'><path {} marker-mid='url(#m{})'/></marker>", zigzag(99), n + 1)
    };
    for (body, words) in [
        ("<g>".repeat(50_000), "100 deep"),
        ((0..9000).map(clip).collect(), "100 deep"),
        ("<g/>".repeat(600_000), "250000 elements"),
        (multiplied("<rect/>", 9), "250000 elements"),
        ((0..5).map(marker).collect(), "250000 elements"),
        (multiplied(&format!("<path {}/>", zigzag(20_000)), 4), "64 MB"),
        ((0..3).map(by_attribute).collect(), "refers to itself"),
        ((0..3).map(by_style).collect(), "refers to itself"),
    ] {
        assert_refused(&with_art("", &body), "validate", &["[limit]", "art/a.svg", words]);
        assert_refused(&drawn_by(&body, ""), "validate", &["[limit]", "card.a", words]);
    }
}

#[test]
fn entities_may_be_plain_words_and_no_more() {
    let declared = |value: &str| format!("<!DOCTYPE svg [<!ENTITY a 'red'><!ENTITY b '{value}'>]>");
    let many = format!("<desc>{}</desc>", "&b;".repeat(50_000));
    for (value, words) in [("&a;&a;", "ENTITY"), ("<g/>", "ENTITY"), (&"x".repeat(99_000), "64 MB")]
    {
        assert_refused(&with_art(&declared(value), &many), "validate", &["[limit]", words]);
    }
    let plain = with_art(&declared("100"), "<rect width='&b;' height='&b;' fill='&a;'/>");
    assert_eq!(super::image(&plain)[(375, 300)].0, [255, 0, 0]);
}

#[test]
fn svg_hidden_inside_svg_is_refused() {
    for url in ["image/svg+xml;base64,H4sIAAAA", "image/svg+xml,%3Csvg/%3E", ",%3Csvg/%3E"] {
        let project = with_art("", &format!("<image href='data:{url}'/>"));
        assert_refused(&project, "validate", &["art/a.svg", "paste its shapes in"]);
    }
}

#[test]
fn svg_that_is_too_much_to_draw_is_refused_for_images_and_pdfs() {
    let filtered = |region: u16, steps: usize| {
        let steps = "<feFlood/><feGaussianBlur stdDeviation='3'/>".repeat(steps);
        format!(
            "<filter id='f' width='{region}' height='{region}'>{steps}</filter>
            <rect width='100' height='100' filter='url(#f)'/>"
        )
    };
    let veil = "<g opacity='.9'><rect x='-900' y='-900' width='2000' height='2000'/>";
    for (body, words) in [
        (filtered(500, 1), "too large to hold"),
        (filtered(2, 1000), "too large to hold"),
        (veil.repeat(90) + &"</g>".repeat(90), "too large to hold"),
        ("<path d='M0 0H99V99' stroke='red' stroke-dasharray='.0003'/>".repeat(300), "dashes"),
        (multiplied("<rect width='100' height='100'/>", 4), "thousands of times"),
    ] {
        for command in ["render", "print"] {
            assert_refused(&with_art("", &body), command, &["[template]", "art/a.svg", words]);
        }
    }
}

#[test]
fn a_template_cannot_fill_the_memory() {
    for body in [
        "{{ 'x' * 90000000 }}",
        "{% set n = namespace(s='x') %}{% for a in range(99) %}{% set n.s = n.s ~ n.s %}{% endfor %}",
        "{% for a in range(9999) %}{{ icon('hp', 99, 99, 9) }}{% endfor %}",
        "{% for a in range(9999) %}{{ measure('word ' * 9000, width=99).lines }}{% endfor %}",
    ] {
        assert_refused(&drawn_by(body, ""), "render", &["[limit]", "front.svg:2"]);
    }
}

#[test]
fn a_chain_too_long_to_compile_is_refused() {
    for (start, link, end) in [
        ("{{ 1", " + 1", " }}"),
        ("{{ 1", " | abs", " }}"),
        ("{{ ", "- - ", "1 }}"),
        ("{% if false %}", "{% elif false %}{% elif 0 %}", "{% endif %}"),
    ] {
        let chain = |links: usize| drawn_by(&[start, &link.repeat(links), end].concat(), "");
        assert_eq!(capped(&chain(4990), "validate").code, 0, "{link}");
        assert_refused(&chain(99_000), "validate", &["[limit]", "front.svg:2", "chains more than"]);
    }
}

#[test]
fn the_largest_pictures_allowed_are_drawn_within_the_cap() {
    let picture = image::GrayAlphaImage::new(8000, 6250);
    let bytes = crate::swatch::encoded(picture, image::ImageFormat::Png);
    // A byte after the end makes it another picture.
    let project = Project::new("[card]\na = {}\nb = {}")
        .with("art/b.png", [&bytes[..], &[0]].concat())
        .with("art/a.png", bytes);
    let outcome = capped(&project, "render");
    assert_eq!(outcome.code, 0, "{outcome:?}");
}
