//! `render --sheets`.

use std::collections::BTreeSet;

use image::GenericImageView;
use serde_json::Value as Json;

use crate::swatch::{self, card, front, open};

#[test]
fn the_index_finds_every_face_in_the_atlases() {
    let sized = |n| {
        card(n) + ["", "", "look.size = 'tarot'\n", "look.landscape = true\n"][usize::from(n % 4)]
    };
    let project = swatch::with_cards((0..18).map(sized).collect());
    project.succeed("render --sheets");
    let index: Json =
        serde_json::from_str(&project.text("out/swatch/sheets/atlas-print.json")).unwrap();
    let atlases: Vec<_> = index["sheets"]
        .as_array()
        .unwrap()
        .iter()
        .map(|sheet| {
            let atlas =
                open(&project, &format!("out/swatch/sheets/{}", sheet["file"].as_str().unwrap()));
            assert!(sheet["width"] == atlas.width() && sheet["height"] == atlas.height());
            assert!(atlas.width().max(atlas.height()) <= 4096);
            atlas
        })
        .collect();
    assert_eq!((atlases.len(), index["faces"].as_object().unwrap().len()), (2, 18));
    for n in 0..18 {
        let region = &index["faces"][format!("card.c{n:03}")];
        let [sheet, x, y, width, height] =
            ["sheet", "x", "y", "width", "height"].map(|key| region[key].as_u64().unwrap() as u32);
        let (atlas, image) = (
            &atlases[sheet as usize],
            open(&project, &format!("out/swatch/images/print/card/c{n:03}.png")),
        );
        assert_eq!(image.dimensions(), (width, height));
        for row in [0, 60, height - 1] {
            assert!(
                atlas.view(x, y + row, width, 1).to_image()
                    == image.view(0, row, width, 1).to_image()
            );
        }
        assert_eq!(
            atlas.get_pixel(x + width + 1, y + height + 1).0,
            front(n),
            "the edge is not repeated"
        );
    }
}

#[test]
fn contact_sheets_show_every_face_kind_by_kind() {
    let project = swatch::game(41).with("relics.toml", "[relic.charm]");
    project.succeed("render --preset web --sheets");
    let shown = |name: &str| -> BTreeSet<u8> {
        let sheet = open(&project, &format!("out/swatch/sheets/contact-{name}.png"));
        let samples = (0..sheet.height() / 200)
            .flat_map(|y| (0..sheet.width() / 200).map(move |x| (x * 200, y * 200)));
        samples
            .map(|(x, y)| sheet.get_pixel(x, y).0)
            .filter(|color| *color == front(color[0]))
            .map(|color| color[0])
            .collect()
    };
    assert_eq!(
        (shown("card-1"), shown("card-2"), shown("relic-1")),
        ((0..40).collect(), [40].into(), [].into())
    );
}

#[test]
fn sheets_of_a_selection_leave_the_others_alone() {
    let project = swatch::game(2);
    project.succeed("render --preset web --sheets");
    let index = project.text("out/swatch/sheets/atlas-web.json");
    project.succeed("render --preset web --sheets --only card.c001");
    assert_eq!(project.text("out/swatch/sheets/atlas-web.json"), index);
    let (whole, files) = (
        ["atlas-web-1.png", "atlas-web.json", "contact-card-1.png"],
        project.files("out/swatch/sheets"),
    );
    assert_eq!(files[..3], whole);
    assert_eq!(files[3..], whole.map(|file| format!("selection-{file}")));
}
