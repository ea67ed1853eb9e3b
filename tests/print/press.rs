//! `print --shop --cmyk`.

use lopdf::Document;

use super::viewers::tool;
use crate::project::Project;
use crate::swatch::refusal;

/// Black text on white, turned, on yellow and under a patch, and a black panel.
fn project() -> Project {
    let svg = "<svg xmlns='http://www.w3.org/2000/svg'>
        <rect y='400' width='750' height='200' fill='#fd0'/><rect x='-38' y='800' width='826' height='288'/>
        {% for y in [0, 400, 600] %}{{ text('H', 100, y + 40, 200, 150, size=120, bold=true) }}{% endfor %}
        {{ text('H', 100, 240, 200, 150, size=120, bold=true, angle=10) }}
        <rect y='600' width='750' height='200' fill='#fff'/></svg>";
    Project::new("name = 'R&D <1>'\nlook.template = 'mine'\n[card.a]\ncopies = 2")
        .with("templates/mine/front.svg", svg)
}

#[test]
fn each_standard_has_its_keys_and_no_rgb_fonts_or_transparency() {
    let project = project();
    for (option, version, key) in
        [("x-1a", "1.3", "(PDF/X-1a:2001)"), ("x-4", "1.6", "R&amp;D &lt;1&gt;")]
    {
        project.succeed(&format!("print --shop --cmyk --pdfx {option} --out out"));
        let bytes = project.bytes("out/print/all.pdf");
        let (pdf, text) = (Document::load_mem(&bytes).unwrap(), String::from_utf8_lossy(&bytes));
        assert_eq!((pdf.version.as_str(), pdf.get_pages().len()), (version, 2));
        for wanted in [
            key,
            "/GTS_PDFX",
            "/DestOutputProfile",
            "/TrimBox",
            "/BleedBox",
            "/Trapped/False",
            "/ModDate",
            "/ID",
        ] {
            assert!(text.contains(wanted), "{wanted}");
        }
        assert!(!["DeviceRGB", "/SMask", "/Font", "/Group"].iter().any(|it| text.contains(it)));
        assert_eq!(text.matches("/DeviceCMYK").count(), 1);
    }
}

#[test]
fn a_file_that_is_no_press_profile_is_refused() {
    let said = refusal(&project(), "print --shop --cmyk --profile game.toml", 2);
    assert!(said.contains("--profile game.toml is not an ICC profile"), "{said}");
}

#[test]
#[ignore = "needs ghostscript"]
fn black_text_is_on_the_black_plate_alone_and_no_ink_passes_the_limit() {
    let project = project();
    project.succeed("print --shop --cmyk --ink-limit 240 --bleed=5 --out out");
    tool(
        &project,
        "gs",
        "-q -sDEVICE=pamcmyk32 -r300 -dLastPage=1 -dUseTrimBox -o out/plates.pam out/print/all.pdf",
    );
    let plates = project.bytes("out/plates.pam");
    let inks = plates[plates.len() - 750 * 1050 * 4..].as_chunks::<4>().0;
    let [plain, turned, on_yellow, covered, panel] =
        [0, 1, 2, 3, 4].map(|band| &inks[(band * 200 + 10) * 750..][..180 * 750]);
    for band in [plain, turned] {
        assert!(
            band.iter().all(|ink| ink[..3] == [0; 3])
                && band.iter().filter(|ink| ink[3] == 255).count() > 2000
        );
    }
    assert!(on_yellow.iter().any(|ink| ink[3] == 255 && ink[2] > 200), "black is not overprinted");
    assert!(covered.iter().all(|ink| *ink == [0; 4]));
    let total = |ink: &[u8; 4]| ink.iter().map(|it| u32::from(*it)).sum::<u32>() * 100 / 255;
    assert!(panel.iter().all(|ink| total(ink) > 230) && inks.iter().all(|ink| total(ink) <= 240));
}
