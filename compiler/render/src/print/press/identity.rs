//! What makes a PDF say that it is PDF/X: its version, output intent, dates and ids.

use pdf_writer::types::{OutputIntentSubtype, TrappingStatus};
use pdf_writer::{Date, Finish, Name, Pdf, Ref, TextStr};
use sha2::{Digest, Sha256};

use super::{Press, Standard};

/// PDF/X requires dates. They are fixed, so that the same content gives the same bytes.
const YEAR: u16 = 2000;

/// Writes the catalog and the metadata, after all else.
pub fn write(
    pdf: &mut Pdf,
    next: &mut Ref,
    press: &Press,
    title: &str,
    [pages, profile]: [Ref; 2],
) {
    let id = Sha256::digest(pdf.as_bytes())[..16].to_vec();
    let date = Date::new(YEAR)
        .month(1)
        .day(1)
        .hour(0)
        .minute(0)
        .second(0)
        .utc_offset_hour(0)
        .utc_offset_minute(0);
    let title = &title.replace(char::is_control, " ");
    let mut info = pdf.document_info(next.bump());
    info.title(TextStr(title)).creator(TextStr("cardc")).producer(TextStr("cardc"));
    info.creation_date(date).modified_date(date).trapped(TrappingStatus::NotTrapped);
    match press.standard {
        Standard::X1a => info
            .pair(Name(b"GTS_PDFXVersion"), TextStr("PDF/X-1:2001"))
            .pair(Name(b"GTS_PDFXConformance"), TextStr("PDF/X-1a:2001")),
        Standard::X4 => info.pair(Name(b"GTS_PDFXVersion"), TextStr("PDF/X-4")),
    };
    info.finish();
    let metadata = (press.standard == Standard::X4).then(|| next.bump());
    if let Some(metadata) = metadata {
        pdf.metadata(metadata, xmp(title, &id).as_bytes());
    }
    let mut catalog = pdf.catalog(next.bump());
    catalog.pages(pages);
    metadata.inspect(|metadata| _ = catalog.metadata(*metadata));
    let name = TextStr(&press.name);
    catalog
        .output_intents()
        .push()
        .subtype(OutputIntentSubtype::PDFX)
        .output_condition_identifier(name)
        .info(name)
        .dest_output_profile(profile);
    catalog.finish();
    pdf.set_version(1, if press.standard == Standard::X4 { 6 } else { 3 });
    pdf.set_file_id((id.clone(), id));
}

fn xmp(title: &str, id: &[u8]) -> String {
    let id: String = id.iter().map(|byte| format!("{byte:02x}")).collect();
    let (title, date) = (html_escape::encode_text(title), format!("{YEAR}-01-01T00:00:00Z"));
    format!(
        r#"<?xpacket begin="{}" id="W5M0MpCehiHzreSzNTczkc9d"?>
<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
<rdf:Description rdf:about="" xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:xmp="http://ns.adobe.com/xap/1.0/"
 xmlns:pdf="http://ns.adobe.com/pdf/1.3/" xmlns:xmpMM="http://ns.adobe.com/xap/1.0/mm/" xmlns:pdfxid="http://www.npes.org/pdfx/ns/id/"
 pdfxid:GTS_PDFXVersion="PDF/X-4" pdf:Producer="cardc" pdf:Trapped="False" xmp:CreatorTool="cardc"
 xmp:CreateDate="{date}" xmp:ModifyDate="{date}" xmp:MetadataDate="{date}"
 xmpMM:DocumentID="xmp.did:{id}" xmpMM:InstanceID="xmp.iid:{id}" xmpMM:VersionID="1" xmpMM:RenditionClass="default">
<dc:title><rdf:Alt><rdf:li xml:lang="x-default">{title}</rdf:li></rdf:Alt></dc:title>
</rdf:Description></rdf:RDF></x:xmpmeta>
<?xpacket end="w"?>"#,
        '\u{feff}'
    )
}
