//! Joins the PDFs that krilla has written into one.
//!
//! krilla holds three times a document's size until it is finished, so a long one is written in
//! parts. This reads only krilla's own layout: objects numbered in order, the page tree first, and
//! the metadata and the catalog last.

use std::io::Write;

use cardc_layout::digest;
use memchr::memmem;

/// The objects before those of any part.
const PAGE_TREE: usize = 1;
const METADATA: usize = 2;
const CATALOG: usize = 3;

pub struct JoinedPdf {
    bytes: Vec<u8>,
    /// Where each object starts, by its number less one.
    offsets: Vec<usize>,
    /// The number of each part's page tree.
    trees: Vec<usize>,
    pages: usize,
    metadata: Vec<u8>,
}

impl JoinedPdf {
    /// Growing past `capacity` copies the file, and so briefly takes twice its memory.
    pub fn with_capacity(capacity: usize) -> Self {
        let (bytes, offsets) = (Vec::with_capacity(capacity), vec![0; CATALOG]);
        Self { bytes, offsets, trees: Vec::new(), pages: 0, metadata: Vec::new() }
    }

    /// `None` if the part is not laid out as krilla's are.
    pub fn append(&mut self, part: &[u8], pages: usize) -> Option<()> {
        let (header, objects) = objects(part)?;
        let [tree, others @ .., metadata, catalog] = &objects[..] else { return None };
        let tree = tree.strip_prefix(b"<</Type/Pages")?;
        catalog.strip_prefix(b"<</Type/Catalog")?;
        if self.bytes.is_empty() {
            self.bytes.extend_from_slice(header);
            self.metadata = metadata.to_vec();
        }
        let shift = self.offsets.len();
        self.offsets.resize(shift + 1 + others.len(), 0);
        let parent = format!("<</Type/Pages/Parent {PAGE_TREE} 0 R");
        self.write(shift + 1, &[parent.as_bytes(), &renumbered(tree, shift)?]);
        for (object, number) in others.iter().zip(shift + 2..) {
            let end = memmem::find(object, b">>\nstream\n").unwrap_or(object.len());
            let (dictionary, stream) = object.split_at(end);
            self.write(number, &[&renumbered(dictionary, shift)?, stream]);
        }
        self.trees.push(shift + 1);
        self.pages += pages;
        Some(())
    }

    pub fn finish(mut self) -> Vec<u8> {
        let kids: Vec<_> = self.trees.iter().map(|tree| format!("{tree} 0 R")).collect();
        let tree = format!("<</Type/Pages/Count {}/Kids[{}]>>", self.pages, kids.join(" "));
        self.write(PAGE_TREE, &[tree.as_bytes()]);
        let metadata = std::mem::take(&mut self.metadata);
        self.write(METADATA, &[&metadata]);
        self.write(CATALOG, &[format!("<</Type/Catalog/Pages {PAGE_TREE} 0 R>>").as_bytes()]);

        let Self { mut bytes, offsets, .. } = self;
        let (table, size) = (bytes.len(), offsets.len() + 1);
        let id = u128::from_be_bytes(digest(&(&offsets, metadata)).unwrap_or_default());
        let _ = write!(bytes, "xref\n0 {size}\n0000000000 65535 f\r\n");
        offsets.iter().for_each(|offset| _ = write!(bytes, "{offset:010} 00000 n\r\n"));
        let _ = write!(
            bytes,
            "trailer\n<</Size {size}/Root {CATALOG} 0 R/Info {METADATA} 0 R\
             /ID[<{id:032x}><{id:032x}>]>>\nstartxref\n{table}\n%%EOF"
        );
        bytes
    }

    fn write(&mut self, number: usize, pieces: &[&[u8]]) {
        self.offsets[number - 1] = self.bytes.len();
        let _ = writeln!(self.bytes, "{number} 0 obj");
        pieces.iter().for_each(|piece| self.bytes.extend_from_slice(piece));
        self.bytes.extend_from_slice(b"\nendobj\n");
    }
}

/// A PDF's header, and what each of its objects holds, found through its table of offsets.
fn objects(pdf: &[u8]) -> Option<(&[u8], Vec<&[u8]>)> {
    let table = memmem::rfind(pdf, b"\nxref\n")? + 1;
    // After the keyword come the number of objects, and the unused object 0.
    let entries = pdf[table..].split(|byte| *byte == b'\n').skip(3);
    let entries = entries.take_while(|line| *line != b"trailer");
    let mut starts: Vec<_> = entries.map(|line| number(line.get(..10)?)).collect::<Option<_>>()?;
    starts.push(table);
    let objects = starts.windows(2).zip(1..).map(|(ends, number)| {
        let object = pdf.get(ends[0]..ends[1])?;
        object.strip_prefix(format!("{number} 0 obj\n").as_bytes())?.strip_suffix(b"\nendobj\n")
    });
    Some((pdf.get(..starts[0])?, objects.collect::<Option<_>>()?))
}

/// With `shift` added to the number in each reference, such as `12 0 R`.
fn renumbered(dictionary: &[u8], shift: usize) -> Option<Vec<u8>> {
    let (mut result, mut copied) = (Vec::with_capacity(dictionary.len() + 16), 0);
    for end in memmem::find_iter(dictionary, b" 0 R") {
        let start = dictionary[..end].iter().rposition(|byte| !byte.is_ascii_digit())? + 1;
        result.extend_from_slice(dictionary.get(copied..start)?);
        write!(result, "{}", number(&dictionary[start..end])? + shift).ok()?;
        copied = end;
    }
    result.extend_from_slice(&dictionary[copied..]);
    Some(result)
}

fn number(digits: &[u8]) -> Option<usize> {
    str::from_utf8(digits).ok()?.parse().ok()
}
