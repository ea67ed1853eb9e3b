//! Reads a finished PDF as a ruler would: what lies where, in millimetres from the top left.

use lopdf::content::{Content, Operation};
use lopdf::{Dictionary, Document, Object, ObjectId};

use crate::project::Project;

const MM: f32 = 25.4 / 72.0;

/// A side of a swatch card.
#[derive(Debug, Clone, Copy)]
pub struct PrintedSide {
    pub color: [u8; 3],
    /// The trim's left, top, width and height.
    pub trim: [f32; 4],
    /// The same of what its clip lets through.
    pub shown: [f32; 4],
    pub upright: bool,
}

#[derive(Debug, Default)]
pub struct PdfPage {
    pub size: [f32; 2],
    pub sides: Vec<PrintedSide>,
    pub lines: Vec<[[f32; 2]; 2]>,
    pub trim_box: Option<[f32; 4]>,
    pub bleed_box: Option<[f32; 4]>,
}

type Matrix = [f32; 6];

pub fn document(project: &Project, name: &str) -> Document {
    Document::load_mem(&project.bytes(&format!("out/swatch/print/{name}.pdf"))).unwrap()
}

pub fn pages(project: &Project, name: &str) -> Vec<PdfPage> {
    let document = document(project, name);
    document.page_iter().map(|id| page(&document, id)).collect()
}

/// The colours of every side, page after page.
pub fn colors(project: &Project, name: &str) -> Vec<[u8; 3]> {
    pages(project, name).iter().flat_map(|page| &page.sides).map(|side| side.color).collect()
}

/// How many XObjects of this subtype the document holds.
pub fn count(document: &Document, subtype: &str) -> usize {
    let streams = document.objects.values().filter_map(|object| object.as_stream().ok());
    let subtypes = streams.filter_map(|stream| stream.dict.get(b"Subtype").ok()?.as_name().ok());
    subtypes.filter(|name| *name == subtype.as_bytes()).count()
}

/// To a tenth of the 0.1 mm that is promised.
#[track_caller]
pub fn assert_close(found: &[f32], expected: &[f32]) {
    let close = found.iter().zip(expected).all(|(found, expected)| (found - expected).abs() < 0.01);
    assert!(close && found.len() == expected.len(), "{found:?} is not {expected:?}");
}

fn page(document: &Document, id: ObjectId) -> PdfPage {
    let dictionary = document.get_dictionary(id).unwrap();
    let area = |name: &[u8]| {
        let corners = numbers(dictionary.get(name).ok()?.as_array().unwrap());
        Some(bounds(&[[corners[0] * MM, corners[1] * MM], [corners[2] * MM, corners[3] * MM]]))
    };
    let [_, _, width, height] = area(b"MediaBox").unwrap();
    let (trim_box, bleed_box) = (area(b"TrimBox"), area(b"BleedBox"));
    let mut page = PdfPage { size: [width, height], trim_box, bleed_box, ..PdfPage::default() };

    let mut states = vec![([MM, 0.0, 0.0, -MM, 0.0, height], [0.0; 4])];
    let mut path: Vec<[f32; 2]> = Vec::new();
    for Operation { operator, operands } in
        document.get_and_decode_page_content(id).unwrap().operations
    {
        let (matrix, clip) = states.last_mut().unwrap();
        let n = numbers(&operands);
        match operator.as_str() {
            "q" => states.extend_from_within(states.len() - 1..),
            "Q" => drop(states.pop()),
            "cm" => *matrix = then(n.try_into().unwrap(), *matrix),
            "m" | "l" => path.push(apply(*matrix, [n[0], n[1]])),
            "n" => *clip = bounds(&std::mem::take(&mut path)),
            "S" => page.lines.extend(std::mem::take(&mut path).as_chunks::<2>().0),
            "Do" => page.sides.extend(side(document, dictionary, &operands[0], *matrix, *clip)),
            _ => {}
        }
    }
    page
}

/// A swatch's one vector layer fills the card and its 3.175 mm of bleed.
fn side(
    document: &Document,
    page: &Dictionary,
    name: &Object,
    matrix: Matrix,
    shown: [f32; 4],
) -> Option<PrintedSide> {
    let resources = page.get_deref(b"Resources", document).unwrap().as_dict().unwrap();
    let objects = resources.get_deref(b"XObject", document).unwrap().as_dict().unwrap();
    let form = objects.get_deref(name.as_name().unwrap(), document).unwrap().as_stream().unwrap();
    let area = numbers(form.dict.get(b"BBox").ok()?.as_array().unwrap());
    let [x, y, width, height] =
        bounds(&[[area[0], area[1]], [area[2], area[3]]].map(|at| apply(matrix, at)));
    let content = Content::decode(&form.get_plain_content().unwrap()).unwrap();
    let mut ground = content.operations.iter().take_while(|operation| operation.operator != "f");
    let fill = ground.find(|operation| operation.operator == "rg");
    let fill = fill.map_or(vec![0.0; 3], |fill| numbers(&fill.operands));
    let color = std::array::from_fn(|channel| (fill[channel] * 255.0).round() as u8);
    assert!(matrix[0] * matrix[3] > 0.0, "a card is mirrored or on its side");
    let trim = [x + 3.175, y + 3.175, width - 6.35, height - 6.35];
    Some(PrintedSide { color, trim, shown, upright: matrix[0] > 0.0 })
}

fn numbers(objects: &[Object]) -> Vec<f32> {
    objects.iter().filter_map(|object| object.as_float().ok()).collect()
}

fn apply([a, b, c, d, e, f]: Matrix, [x, y]: [f32; 2]) -> [f32; 2] {
    [a * x + c * y + e, b * x + d * y + f]
}

fn then([a, b, c, d, e, f]: Matrix, outer: Matrix) -> Matrix {
    let linear = [outer[0], outer[1], outer[2], outer[3], 0.0, 0.0];
    let ([a, b], [c, d], [e, f]) =
        (apply(linear, [a, b]), apply(linear, [c, d]), apply(outer, [e, f]));
    [a, b, c, d, e, f]
}

fn bounds(points: &[[f32; 2]]) -> [f32; 4] {
    let extreme = |axis: usize, pick: fn(f32, f32) -> f32| {
        points.iter().map(|point| point[axis]).reduce(pick).unwrap()
    };
    let (x, y) = (extreme(0, f32::min), extreme(1, f32::min));
    [x, y, extreme(0, f32::max) - x, extreme(1, f32::max) - y]
}
