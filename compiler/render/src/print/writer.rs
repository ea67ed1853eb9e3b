//! Turns a job into a PDF, a few sheets at a time, so that memory does not grow with the faces.

use cardc_layout::Faces;
use cardc_model::{Entry, Game};
use cardc_syntax::diagnostic::{Code, Diagnostic, wording};
use cardc_syntax::source::Files;
use indexmap::IndexMap;
use rayon::prelude::*;

use super::context::PrintContext;
use super::grid::Grid;
use super::page::Page;
use super::pdf::Pdf;
use super::setup::MM;
use super::sheet::{PaperSheet, SheetLayout};
use super::{Orientation, PrintJob, Setup, calibration, reference};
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

    /// Which way up the job's first sheet is.
    pub fn orientation(&self, job: &PrintJob) -> Orientation {
        let first = job.cards.iter().find(|card| card.copies > 0);
        let grid = first.and_then(|card| Grid::new(self.faces.size(card.entry), &self.setup));
        grid.map_or(Orientation::Portrait, |grid| grid.orientation)
    }

    fn context(&self) -> PrintContext<'a> {
        PrintContext { game: self.game, faces: self.faces, setup: self.setup }
    }

    /// Every copy in order, with each size on sheets of its own.
    fn sheets(&self, job: &PrintJob<'a>) -> Result<Vec<PaperSheet<'a>>, Vec<Diagnostic>> {
        let counts: Vec<_> = job.cards.iter().map(|card| (card.entry, card.copies)).collect();
        check_count(&counts, job.deck, MOST_CARDS, "a PDF")?;
        let mut by_size: IndexMap<[u32; 2], Vec<&Entry>> = IndexMap::new();
        for card in job.cards.iter().filter(|card| card.copies > 0) {
            let size = <[f32; 2]>::from(self.faces.size(card.entry)).map(f32::to_bits);
            by_size.entry(size).or_default().extend(std::iter::repeat_n(card.entry, card.copies));
        }
        let mut sheets = Vec::new();
        for cards in by_size.values() {
            let layout = SheetLayout::new(self.faces.size(cards[0]), &self.setup);
            let layout = layout.ok_or_else(|| vec![self.too_large(cards[0])])?;
            sheets.extend(
                cards
                    .chunks(layout.slots())
                    .map(|cards| PaperSheet { layout, cards: cards.to_vec() }),
            );
        }
        Ok(sheets)
    }

    fn write(
        &self,
        title: &str,
        pages: usize,
        mut batches: impl Iterator<Item = Vec<Page<'a>>> + Send,
    ) -> Result<Vec<u8>, Vec<Diagnostic>> {
        let mut pdf =
            Pdf::new(self.files, format!("{}: {title}", self.game.settings.name()), pages);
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
            self.setup.paper.name()
        );
        let help = "print it with `--shop`, which gives each card a page of its own size";
        Diagnostic::new(Code::Limit, entry.span, message).help(help).about(entry.key())
    }
}
