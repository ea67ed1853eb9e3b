//! One piece of paper: its cards, and the one or two pages that print it.

use std::sync::Arc;

use cardc_layout::{BLEED, Face, Rect, Theme};
use cardc_model::Entry;
use cardc_syntax::diagnostic::Diagnostic;

use super::grid::Grid;
use super::page::{Page, Pen, Placed, Spot, Turn, at_origin, grown};
use super::setup::MM;
use super::{Backs, Job, Offset, PdfWriter, Setup, margin, marks};

const FOLD: Pen = Pen { dash: Some(2.0 * MM), ..Pen::FINE };

#[derive(Debug, Clone, Copy)]
pub enum Layout {
    Grid(Grid),
    /// A page the size of one card and its bleed.
    Shop((f32, f32)),
}

impl Layout {
    /// `None` if a card of this size does not fit the paper.
    pub fn new(card: (f32, f32), setup: &Setup) -> Option<Self> {
        if setup.shop { Some(Self::Shop(card)) } else { Grid::new(card, setup).map(Self::Grid) }
    }

    pub fn slots(&self) -> usize {
        match self {
            Self::Grid(grid) => grid.slots(),
            Self::Shop(_) => 1,
        }
    }
}

pub struct PaperSheet<'a> {
    pub layout: Layout,
    /// One for each slot that is taken.
    pub cards: Vec<&'a Entry>,
}

impl<'a> PaperSheet<'a> {
    /// How many pages each sheet has.
    pub fn sides(setup: &Setup) -> usize {
        let has_back_page =
            if setup.shop { setup.backs != Backs::None } else { setup.backs.edge().is_some() };
        1 + usize::from(has_back_page)
    }

    /// The sheet's pages, of which the first is `number` out of `total`.
    pub fn pages(
        &self,
        press: &PdfWriter,
        job: &Job,
        number: usize,
        total: usize,
    ) -> Vec<Page<'a>> {
        match &self.layout {
            Layout::Grid(grid) => self.home_pages(press, job, grid, number, total),
            Layout::Shop(card) => self.shop_pages(press, job, *card),
        }
    }

    fn home_pages(
        &self,
        press: &PdfWriter,
        job: &Job,
        grid: &Grid,
        number: usize,
        total: usize,
    ) -> Vec<Page<'a>> {
        let mut front = Page::blank(grid.page);
        front.faces =
            self.fronts(press, job, |slot| Spot::filling(grid.front(slot), Turn::Upright));
        front.strokes = marks::guides(grid, self.cards.len(), press.setup.cut);

        let backs = |Offset { right, down }| {
            self.backs(press, job, |slot| {
                let (trim, turn) = grid.back(slot);
                Spot::filling(Rect { x: trim.x + right * MM, y: trim.y + down * MM, ..trim }, turn)
            })
        };
        if let Some(fold) = grid.fold() {
            let room = grid.room();
            front.faces.extend(backs(Offset::default()));
            front.strokes.push(FOLD.draw([[(room.x, fold), (room.x + room.width, fold)]]));
        }
        margin::front(&mut front, press, job, grid, number, total);
        if press.setup.backs.edge().is_none() {
            return vec![front];
        }

        // A back has no marks: with any drift, they would disagree with the front's.
        let mut back = Page::blank(grid.page);
        back.faces = backs(press.setup.offset(grid.orientation));
        margin::back(&mut back, press, job, grid, number + 1, total);
        vec![front, back]
    }

    fn shop_pages(&self, press: &PdfWriter, job: &Job, card: (f32, f32)) -> Vec<Page<'a>> {
        let whole = grown(at_origin(card), BLEED);
        let trim = Rect { x: BLEED, y: BLEED, ..at_origin(card) };
        let spot = |_| Spot::filling(trim, Turn::Upright);
        let page =
            |faces| Page { trim: Some(trim), faces, ..Page::blank((whole.width, whole.height)) };
        let back = (press.setup.backs != Backs::None).then(|| self.backs(press, job, spot));
        std::iter::once(self.fronts(press, job, spot)).chain(back).map(page).collect()
    }

    fn fronts(
        &self,
        press: &PdfWriter,
        job: &Job,
        spot: impl Fn(usize) -> Spot,
    ) -> Vec<Placed<'a>> {
        self.place(press, job, spot, |entry, theme| press.faces.front(entry, theme))
    }

    fn backs(&self, press: &PdfWriter, job: &Job, spot: impl Fn(usize) -> Spot) -> Vec<Placed<'a>> {
        self.place(press, job, spot, |entry, theme| press.faces.back(entry, job.deck, theme))
    }

    /// Lays out each run of copies once, and puts every copy in its slot.
    fn place(
        &self,
        press: &PdfWriter,
        job: &Job,
        spot: impl Fn(usize) -> Spot,
        lay_out: impl Fn(&Entry, Theme) -> (Face, Vec<Diagnostic>),
    ) -> Vec<Placed<'a>> {
        let (mut placed, bleed) = (Vec::new(), press.setup.bleed());
        for copies in self.cards.chunk_by(|a, b| std::ptr::eq(*a, *b)) {
            let entry = copies[0];
            let (face, found) = lay_out(entry, press.setup.theme());
            let mut errors = press.faces.unjudged(entry, job.deck, found);
            let face = Arc::new(face);
            for _ in copies {
                let (face, errors) = (Arc::clone(&face), std::mem::take(&mut errors));
                placed.push(Placed {
                    face,
                    spot: spot(placed.len()),
                    bleed,
                    entry: Some(entry),
                    errors,
                });
            }
        }
        placed
    }
}
