//! Components: files of a template that run once for all the faces that give them the same.

use super::{assert_clean, assert_finds, drawn_by, image};
use crate::project::Project;
use crate::swatch;

const FRONT: &str = "templates/mine/front.svg";
const PIECE: &str = "templates/mine/parts/piece.svg";

/// A game whose front holds `body`, and has the component `piece.svg`. Both start at line 2.
fn with_piece(body: &str, piece: &str, keys: &str) -> Project {
    let body = body.replace("piece.svg", "parts/piece.svg");
    drawn_by(&body, keys).with(PIECE, format!("<svg>\n{piece}\n</svg>"))
}

fn card(project: &Project, id: &str) -> image::RgbImage {
    swatch::open(project, &format!("out/images/print/card/{id}.png"))
}

#[test]
fn it_draws_what_its_caller_would_from_where_it_is_put_and_in_the_callers_units() {
    let drawing = "<rect x='{{ x }}' y='{{ y }}' width='40' height='20' fill='red'/>
        {{ text(words, x, y + 20, 200, 50, size=20) }}{{ icon('hp', x, y + 80, 30) }}";
    let drawn = |body: &str| {
        let project = with_piece("", drawing, "name = '**Jab** {hp}'");
        image(&project.with(FRONT, format!("<svg viewBox='0 0 375 525'>{body}</svg>")))
    };
    let inline = drawn(&format!("{{% set x, y, words = 60, 90, entry.name %}}{drawing}"));
    let call = "component('parts/piece.svg', x=10, y=0, words=entry.name)";
    assert!(inline == drawn(&format!("{{{{ {call}.draw(50, y=90) }}}}")));
    assert!(inline != drawn(&format!("{{{{ {call}.draw() }}}}")));
}

#[test]
fn its_variables_can_be_read_and_its_view_box_bounds_its_shapes() {
    let body = "{% set piece = component('piece.svg', half=20) %}
        {{ piece.draw(100, 100) }}{{ piece.draw(100 + 2 * piece.side, 100) }}";
    let piece = "{% set side = 2 * half %}
        <svg viewBox='0 0 {{ side }} {{ side }}'><rect width='999' height='999' fill='red'/></svg>";
    let image = image(&with_piece(body, "", "").with(PIECE, piece));
    let is_red = [99, 100, 139, 140, 179, 180, 219, 220].map(|x| image[(x, 120)].0 == [255, 0, 0]);
    assert_eq!(is_red, [false, true, true, false, false, true, true, false]);
}

#[test]
fn faces_share_a_run_only_if_all_that_it_sees_is_the_same() {
    let values = ["1", "1.0", "'1'", "[1]", "true", "none", "'1' | style(bold=true)", "{'1': 1}"];
    let looks = ["accent = '#123'", "size = 'tarot'", "options.a = 1", "font = 'Barlow Condensed'"];
    let drawing = "{{ text([value | string, value | pprint, look.accent, card.height], 50, 50, 600, 149) }}
        {{ text([look.options | length, value if value is not mapping else none], 50, 200, 600, 99) }}
        {{ figure(50, 400, 200, 200) }}";
    let of_values = (0..values.len()).map(|n| format!("[card.v{n}]\nname = '{n}'\n"));
    let of_looks =
        looks.iter().enumerate().map(|(n, look)| format!("[card.l{n}]\nname = '0'\nlook.{look}\n"));
    let cards: String = of_values.chain(of_looks).collect();
    let value = format!("{{% set value = [{}][entry.name | int] %}}", values.join(", "));
    let [inline, shared] =
        [drawing, "{{ component('piece.svg', value=value).draw() }}"].map(|body| {
            let project =
                with_piece(&format!("{value}{body}"), drawing, &format!("name = '0'\n{cards}"));
            project.succeed("render --preset web --out out");
            crate::cache::outputs(&project, "out/images")
        });
    assert_eq!(inline.len(), 1 + values.len() + looks.len());
    assert_eq!(crate::cache::differences(&inline, &shared), [""; 0]);
}

#[test]
fn it_can_change_nothing_of_its_callers_nor_they_of_its() {
    let assigns = with_piece(
        "{% set n = component('piece.svg', n=namespace(a=1)) %}",
        "{% set n.a = 2 %}",
        "",
    );
    assert_finds(&assigns, "template", &format!("{PIECE}:2"), &["only assign to namespaces"]);
    let body = "{% set n = component('piece.svg').n %}{% set n.a = 2 %}";
    let assigned = with_piece(body, "{% set n = namespace(a=1) %}", "");
    assert_finds(&assigned, "template", &format!("{FRONT}:2"), &["only assign to namespaces"]);
}

#[test]
fn a_fault_in_it_points_into_its_file_and_names_every_face() {
    for (piece, code, words) in [
        ("{{ entry.name }}", "template", "sees only what it is given"),
        ("<rect width=9/>", "template", "quote"),
        ("<image href='gone.png'/>", "missing-asset", "gone.png"),
        ("{{ icon('nothing', 99, 99, 9) }}", "missing-asset", "`nothing`"),
        ("{{ text('a', 700, 50, 99, 99) }}", "safe-zone", "edge"),
        ("{{ component('piece.svg').draw() }}", "template", "nested more than 3 deep"),
    ] {
        let body = "{{ component('piece.svg').draw(20, 0) }}";
        let project = with_piece(body, &format!("\n{piece}"), "[card.b]");
        let found = assert_finds(&project, code, &format!("{PIECE}:3"), &[words]);
        assert_eq!(found["entries"], serde_json::json!(["card.a", "card.b"]));
    }
}

#[test]
fn a_wrong_call_says_what_a_component_takes() {
    for (body, words) in [
        ("{{ component('gone.svg').draw() }}", "gone.svg"),
        ("{{ component('piece.svg', 3).draw() }}", "then named values"),
        ("{{ component('piece.svg', a=entry.nmae).draw() }}", "its `a` is undefined"),
        ("{{ component('piece.svg', a=icon('hp', 99, 99, 9)).draw() }}", "takes data"),
        ("{{ component('piece.svg') }}", "`.draw()`"),
        ("{{ component('piece.svg').paint() }}", "has `draw`"),
        ("{{ component('piece.svg').draw('left') }}", "a number"),
    ] {
        assert_finds(&with_piece(body, "", ""), "template", &format!("{FRONT}:2"), &[words]);
    }
}

#[test]
fn where_it_is_put_decides_the_safe_zone_on_each_face() {
    let body = "{{ component('piece.svg').draw(entry.name | int, 100) }}";
    let project =
        with_piece(body, "{{ text('Hi', 0, 0, 99, 50) }}", "name = '50'\n[card.b]\nname = '5'");
    let found = assert_finds(&project, "safe-zone", &format!("{PIECE}:2"), &[]);
    assert_eq!(found["entries"], serde_json::json!(["card.b"]));
}

#[test]
fn its_file_and_its_art_count_as_the_templates_do() {
    let body = "{{ component('piece.svg', path=entry.art).draw(100, 0) }}";
    let piece = "{{ art(path, 0, 100, 300, 200) }}<rect width='9' height='9' fill='red'/>";
    let project = with_piece(body, piece, "[card.b]");
    assert!(project.succeed("art").contains("300 x 200"));

    let stamp = || project.packed()["entries"]["card"]["a"]["_meta"]["stamp"].clone();
    let (before, _) = (stamp(), image(&project));
    project.edit(PIECE, "red", "blue");
    assert_eq!(image(&project)[(104, 4)].0, [0, 0, 255]);
    assert_ne!(stamp(), before);
    assert!(card(&project, "a") == card(&project, "b"));
}

#[test]
fn its_work_counts_toward_the_limits_each_time_it_is_used() {
    let icons = "{% for n in range(50) %}{{ icon('hp', 99, 99, 9) }}{% endfor %}";
    let loops = "{% for n in range(9000) %}{% endfor %}";
    for (piece, call) in [(icons, ".draw()"), (loops, " is none")] {
        let times = |count: u8| {
            let call = format!("{{{{ component('piece.svg'){call} }}}}");
            with_piece(&format!("{{% for n in range({count}) %}}{call}{{% endfor %}}"), piece, "")
        };
        assert_clean(&times(5));
        assert_finds(&times(200), "limit", &format!("{FRONT}:2"), &["steps"]);
    }
    let doubled = "{% set n = namespace(a=[]) %}{% for _ in range(30) %}{% set n.a = [n.a, n.a] %}{% endfor %}";
    let body = format!("{doubled}{{{{ component('piece.svg', a=n.a).draw() }}}}");
    assert_finds(&with_piece(&body, "", ""), "limit", &format!("{FRONT}:2"), &["steps"]);
}

#[test]
fn macros_may_go_as_deep_as_they_can_in_components_that_do() {
    let deepest = "{% macro down(n) %}{% if n %}{{ down(n - 1) }}{% elif depth %}
        {{ component(path, path='piece' ~ '.svg', depth=depth - 1).draw() }}{% endif %}{% endmacro %}{{ down(14) }}";
    let body = format!("{{% set path, depth = 'piece.svg', 3 %}}{deepest}");
    assert_clean(&with_piece(&body, deepest, ""));
}
