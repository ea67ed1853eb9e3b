use cardc_syntax::source::Memory;
use lopdf::{Document, Object};

use super::{NEW_VECTORS_IN_A_PART, Pdf};
use crate::print::page::{Document as _, Page};
use crate::raster::fixture::{filled, rect};

/// Each page has a shared layer and `own` others, and is 100 units wider than the last.
fn written(pages: usize, own: usize) -> Document {
    let files: Memory = std::iter::empty::<(&str, Vec<u8>)>().collect();
    let mut pdf = Pdf::new(&files, "Title 7 0 R".to_owned(), pages, 1.0);
    for number in 0..pages {
        let mut page = Page::blank((100.0 * (number + 1) as f32, 100.0));
        let colors = (0..own).map(|at| format!("#{:06x}", number * own + at));
        let colors = colors.chain(["red", "red"].map(String::from));
        page.write(colors.map(|color| filled(&color, rect(0.0, 0.0, 9.0, 9.0))).collect());
        assert!(pdf.add(&[page]).is_empty());
    }
    Document::load_mem(&Box::new(pdf).finish().unwrap()).unwrap()
}

#[test]
fn a_pdf_that_is_written_in_parts_has_every_page_in_order_with_what_it_draws() {
    let own = NEW_VECTORS_IN_A_PART / 2;
    let pdf = written(5, own);
    let is_layer = |it: &Object| it.as_stream().is_ok_and(|it| it.dict.has_type(b"XObject"));
    // Each of the three parts has the shared layer.
    assert_eq!(pdf.objects.values().filter(|it| is_layer(it)).count(), 5 * own + 3);
    assert_eq!(pdf.get_pages().len(), 5);
    for (number, id) in pdf.get_pages() {
        let page = pdf.get_dictionary(id).unwrap();
        let width = page.get(b"MediaBox").unwrap().as_array().unwrap()[2].as_float().unwrap();
        assert_eq!(width.round(), 24.0 * number as f32);
        let operations = pdf.get_and_decode_page_content(id).unwrap().operations;
        assert_eq!(operations.iter().filter(|it| it.operator == "Do").count(), own + 2);
        let resources = pdf.get_dict_in_dict(page, b"Resources").unwrap();
        let layers = pdf.get_dict_in_dict(resources, b"XObject").unwrap();
        assert!(layers.iter().all(|(_, layer)| is_layer(pdf.dereference(layer).unwrap().1)));
    }
    let title = pdf.get_dict_in_dict(&pdf.trailer, b"Info").unwrap().get(b"Title");
    assert_eq!(title.and_then(Object::as_str).unwrap(), b"Title 7 0 R");
}
