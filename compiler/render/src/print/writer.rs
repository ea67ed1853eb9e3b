//! Turns a job into a PDF, a few sheets at a time, so that memory does not grow with the faces.

use cardc_layout::Faces;
use cardc_model::{Entry, Game};
use cardc_syntax::diagnostic::{Code, Diagnostic, wording};
use cardc_syntax::source::Files;
use indexmap::IndexMap;
use rayon::prelude::*;

use super::context::PrintContext;
use super::grid::Grid;
use super::page::{Document, Page};
use super::pdf::Pdf;
use super::press::{self, PressPdf};
use super::setup::MM;
use super::sheet::{PaperSheet, SheetLayout};
use super::{Backs, Orientation, Press, PrintJob, Setup, calibration, reference, tuck_box};
use crate::raster::check_count;

/// The most cards, copies included, in one PDF.
const MOST_CARDS: usize = 200_000;

/// How many sheets are laid out, on all cores, before they are written.
const BATCH: usize = 8;

#[derive(Clone, Copy)]
pub struct PdfWriter<'a> {
    pub game: &'a Game,
    pub faces: &'a Faces,
    pub files: &'a dyn Files,
    pub setup: Setup,
    /// For a PDF in CMYK.
    pub press: Option<&'a Press>,
}

pub struct Printed {
    pub pdf: Vec<u8>,
    pub pages: usize,
}

impl<'a> PdfWriter<'a> {
    /// `None` if the job has nothing to put on a page. `progress` is told of the cards done.
    pub fn print(
        &self,
        job: &PrintJob<'a>,
        progress: &(dyn Fn(usize) + Sync),
    ) -> Result<Option<Printed>, Vec<Diagnostic>> {
        let (sheets, context) = (self.sheets(job)?, self.context());
        // They come last, where they cannot put a back on the wrong side of a sheet.
        let closing =
            if self.setup.reference { reference::pages(&context, job) } else { Vec::new() };
        let sides = PaperSheet::sides(&self.setup);
        let pages = sheets.len() * sides + closing.len();
        if pages == 0 {
            return Ok(None);
        }
        let batches = sheets.chunks(BATCH).enumerate().map(|(batch, sheets)| {
            let composed = sheets.par_iter().enumerate().flat_map_iter(|(at, sheet)| {
                progress(sheet.cards.len());
                sheet.pages(&context, job, (batch * BATCH + at) * sides + 1, pages)
            });
            composed.collect()
        });
        let pdf = self.write(&job.title, pages, batches.chain([closing]))?;
        Ok(Some(Printed { pdf, pages }))
    }

    /// The two pages that show how far a printer drifts.
    pub fn calibration(&self, orientation: Orientation) -> Result<Printed, Vec<Diagnostic>> {
        let pages = calibration::pages(&self.context(), orientation);
        let count = pages.len();
        Ok(Printed { pages: count, pdf: self.write("Calibration", count, [pages].into_iter())? })
    }

    /// The net of a box for the job's cards, each `thickness` millimetres thick.
    pub fn tuck_box(
        &self,
        job: &PrintJob<'a>,
        thickness: f32,
    ) -> Result<Option<Printed>, Vec<Diagnostic>> {
        let Some(page) = tuck_box::page(&self.context(), self.files, job, thickness)? else {
            return Ok(None);
        };
        Ok(Some(Printed { pages: 1, pdf: self.write(&job.title, 1, [vec![page]].into_iter())? }))
    }

    /// Which way up the job's first sheet is.
    pub fn orientation(&self, job: &PrintJob) -> Orientation {
        let first = job.cards.iter().find(|card| card.copies > 0);
        let grid =
            first.and_then(|card| Grid::new(self.faces.stock(card.entry, job.deck), &self.setup));
        grid.map_or(Orientation::Portrait, |grid| grid.orientation)
    }

    fn context(&self) -> PrintContext<'a> {
        PrintContext { game: self.game, faces: self.faces, setup: self.setup }
    }

    /// Every copy in order, with each size on sheets of its own.
    fn sheets(&self, job: &PrintJob<'a>) -> Result<Vec<PaperSheet<'a>>, Vec<Diagnostic>> {
        let counts: Vec<_> = job.cards.iter().map(|card| (card.entry, card.copies)).collect();
        check_count(&counts, job.deck, MOST_CARDS, "a PDF")?;
        if self.press.is_some() {
            let once: Vec<_> =
                counts.iter().map(|&(entry, copies)| (entry, copies.min(1))).collect();
            check_count(
                &once,
                job.deck,
                press::MOST_FACES,
                "a PDF in CMYK, counting each card once,",
            )?;
        }
        let mut by_size: IndexMap<[u32; 2], Vec<&Entry>> = IndexMap::new();
        for (entry, copies) in self.faces.pieces(&counts, job.deck) {
            // With no backs, both faces of a double-faced card are fronts.
            let reverse = self.faces.reverse(entry).filter(|_| self.setup.backs == Backs::None);
            let size = <[f32; 2]>::from(self.faces.stock(entry, job.deck)).map(f32::to_bits);
            let faces = [entry].into_iter().chain(reverse);
            by_size
                .entry(size)
                .or_default()
                .extend(faces.flat_map(|face| std::iter::repeat_n(face, copies)));
        }
        let mut sheets = Vec::new();
        for (size, cards) in by_size {
            let stock = size.map(f32::from_bits).into();
            let layouts = SheetLayout::of(stock, &self.setup);
            let slots = layouts.first().ok_or_else(|| vec![self.too_large(cards[0])])?.slots();
            for cards in cards.chunks(slots) {
                sheets.extend(layouts.iter().map(|&layout| PaperSheet {
                    layout,
                    stock,
                    cards: cards.to_vec(),
                }));
            }
        }
        Ok(sheets)
    }

    fn write(
        &self,
        title: &str,
        pages: usize,
        mut batches: impl Iterator<Item = Vec<Page<'a>>> + Send,
    ) -> Result<Vec<u8>, Vec<Diagnostic>> {
        let (name, zoom) =
            (format!("{}: {title}", self.game.settings.name()), self.setup.dpi.scale());
        let mut pdf: Box<dyn Document> = match self.press {
            Some(press) => Box::new(PressPdf::new(self.files, press, name, zoom)),
            None => Box::new(Pdf::new(self.files, name, pages, zoom)),
        };
        let mut errors = Vec::new();
        let mut next = batches.next();
        while let Some(pages) = next.take() {
            let placed = pages.iter().flat_map(|page| &page.faces);
            errors.extend(placed.flat_map(|placed| placed.errors.iter().cloned()));
            // Only one thread can write, so the others lay out the next batch meanwhile.
            let failed = rayon::in_place_scope(|scope| {
                scope.spawn(|_| next = batches.next());
                pdf.add(&pages)
            });
            errors.extend(failed.iter().map(|(entry, error)| match entry {
                Some(entry) => error.about(entry),
                None => error.about_sheet(self.game, title),
            }));
        }
        if !errors.is_empty() {
            return Err(errors);
        }
        pdf.finish().map_err(|error| vec![error.about_sheet(self.game, title)])
    }

    fn too_large(&self, entry: &Entry) -> Diagnostic {
        let (width, height) = self.faces.size(entry);
        let [width, height] = [width, height].map(|side| wording::number(f64::from(side / MM)));
        let message = format!(
            "{} is {width} x {height} mm, and does not fit on {} paper",
            entry.key(),
            self.setup.paper
        );
        let help = "print it with `--shop`, which gives each card a page of its own size";
        Diagnostic::new(Code::Limit, entry.span, message).help(help).about(entry.key())
    }
}
