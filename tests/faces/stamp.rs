//! The stamp changes with all that a face is made from, and with nothing else.

use image::{ImageFormat, RgbImage};

use super::drawn_by;
use crate::project::{Project, repository};
use crate::swatch::encoded;

fn stamp(project: &Project) -> String {
    project.packed()["entries"]["card"]["a"]["_meta"]["stamp"].as_str().unwrap().to_owned()
}

fn picture(side: u32) -> Vec<u8> {
    encoded(RgbImage::new(side, side), ImageFormat::Png)
}

/// Whether the stamp of `card.a` changes when `change` runs.
fn changes(project: &Project, change: impl FnOnce()) -> bool {
    let before = stamp(project);
    change();
    before != stamp(project)
}

#[test]
fn only_what_is_printed_counts() {
    let project = Project::new(
        "version = '1.0.0'
        look.colors.side = { west = '#111' }
        [kind.card.fields]
        side = { type = 'choice', of = ['east', 'west'] }
        cost = { type = 'int' }
        tier = { type = 'int', show = false }
        [card]
        a = { side = 'east', cost = 1, tier = 1, copies = 1, notes = 'One', flavor = 'Old' }
        b = { side = 'west', cost = 7, tier = 7 }",
    );
    for (old, new, counts) in [
        ("1.0.0", "2.0.0", false),
        ("copies = 1", "copies = 2", false),
        ("'One'", "'Two'", false),
        ("tier = 1", "tier = 2", false),
        ("cost = 7", "cost = 8", false),
        ("#111", "#222", false),
        ("'west']", "'west', 'north']", false),
        ("cost = {", "range = { type = 'int', optional = true }\ncost = {", false),
        ("\n", "\r\n", false),
        ("cost = 1", "cost = 2", true),
        ("'Old'", "'*Old*'", true),
        ("{ type = 'int' }", "{ type = 'int', label = 'Mana' }", true),
        ("{ west", "{ east = '#333', west", true),
        ("look.", "look.size = 'tarot'\nlook.", true),
        ("look.", "look.focus = [0, 0]\nlook.", true),
        ("look.", "look.template = 'plain'\nlook.", true),
        ("look.", "code = 'ABC'\nlook.", true),
    ] {
        assert_eq!(changes(&project, || project.edit("game.toml", old, new)), counts, "{new}");
    }
}

#[test]
fn so_do_the_files_that_the_face_uses() {
    let body = "{% include 'part.svg' %}{{ art('frames/' ~ entry.id ~ '.png', 0, 0, 9, 9) }}{{ entry.fields.tier }}";
    let keys =
        "flavor = '{spark}'\ntier = 1\n[kind.card.fields]\ntier = { type = 'int', show = false }";
    let project = drawn_by(body, keys).with("templates/mine/part.svg", "");
    for (path, counts) in [
        ("art/a.png", true),
        ("icons/spark.png", true),
        ("frames/a.png", true),
        ("art/b.png", false),
        ("icons/other.png", false),
    ] {
        project.write(path, picture(20));
        assert_eq!(changes(&project, || project.write(path, picture(21))), counts, "{path}");
    }
    assert!(changes(&project, || project.write("templates/mine/part.svg", "<g/>\n")));
    assert!(!changes(&project, || project.write("templates/mine/part.svg", "<g/>\r\n")));
    assert!(!changes(&project, || project.write("templates/mine/back.svg", "<svg/>")));
    assert!(!changes(&project, || project.write("art/art_a_v02.png", picture(21))));
    assert!(changes(&project, || project.edit("game.toml", "tier = 1", "tier = 2")));

    let font =
        |name| std::fs::read(repository(&format!("templates/fonts/inter/{name}.ttf"))).unwrap();
    project.write("own.ttf", font("Bold"));
    project.edit("game.toml", "look.", "fonts = ['own.ttf']\nlook.");
    assert!(changes(&project, || project.write("own.ttf", font("Italic"))));
}

#[test]
fn a_new_rarity_that_changes_no_face_changes_no_stamp() {
    let project = Project::skirmish();
    let before = project.packed()["entries"].clone();
    project.edit("game.toml", r#""rare"]"#, r#""rare", "epic"]"#);
    assert_eq!(project.packed()["entries"], before);
}

/// A stamp that changed with cardc would call every card on the table stale.
#[test]
fn a_games_own_template_keeps_its_stamps() {
    let project =
        Project::copy_of("tests/fixtures/faces").with("templates/dossier/front.svg", "<svg/>");
    let pack = project.packed();
    for (kind, id, start) in [
        ("card", "tempest", "bb432aed"),
        ("contract", "hunt", "1751c100"),
        ("enemy", "warden", "50879af9"),
    ] {
        assert_eq!(&pack["entries"][kind][id]["_meta"]["stamp"].as_str().unwrap()[..8], start);
    }
}
