//! One piece of paper: its cards, and the one or two pages that print it.

use std::sync::Arc;

use cardc_layout::{BLEED, Face, Rect, Theme};
use cardc_model::Entry;
use cardc_syntax::diagnostic::Diagnostic;

use super::context::PrintContext;
use super::grid::Grid;
use super::page::{LineStyle, Page, PlacedFace, Placement, Rotation, at_origin, grown};
use super::setup::MM;
use super::{Backs, Offset, PrintJob, Setup, margin, marks};

const FOLD: LineStyle = LineStyle { dash: Some(2.0 * MM), ..LineStyle::FINE };

#[derive(Debug, Clone, Copy)]
pub enum SheetLayout {
    Grid(Grid),
    /// A page the size of one card and its bleed.
    Shop((f32, f32)),
}

impl SheetLayout {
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
    pub layout: SheetLayout,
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
        context: &PrintContext,
        job: &PrintJob,
        number: usize,
        total: usize,
    ) -> Vec<Page<'a>> {
        match &self.layout {
            SheetLayout::Grid(grid) => self.home_pages(context, job, grid, number, total),
            SheetLayout::Shop(card) => self.shop_pages(context, job, *card),
        }
    }

    fn home_pages(
        &self,
        context: &PrintContext,
        job: &PrintJob,
        grid: &Grid,
        number: usize,
        total: usize,
    ) -> Vec<Page<'a>> {
        let mut front = Page::blank(grid.page);
        front.faces = self
            .fronts(context, job, |slot| Placement::filling(grid.front(slot), Rotation::Upright));
        front.strokes = marks::guides(grid, self.cards.len(), context.setup.cut);

        let backs = |Offset { right, down }| {
            self.backs(context, job, |slot| {
                let (trim, rotation) = grid.back(slot);
                Placement::filling(
                    Rect { x: trim.x + right * MM, y: trim.y + down * MM, ..trim },
                    rotation,
                )
            })
        };
        if let Some(fold) = grid.fold() {
            let room = grid.room();
            front.faces.extend(backs(Offset::default()));
            front.strokes.push(FOLD.draw([[(room.x, fold), (room.x + room.width, fold)]]));
        }
        margin::front(&mut front, context, job, grid, number, total);
        if context.setup.backs.edge().is_none() {
            return vec![front];
        }

        // A back has no marks: with any drift, they would disagree with the front's.
        let mut back = Page::blank(grid.page);
        back.faces = backs(context.setup.offset(grid.orientation));
        margin::back(&mut back, context, job, grid, number + 1, total);
        vec![front, back]
    }

    fn shop_pages(
        &self,
        context: &PrintContext,
        job: &PrintJob,
        card: (f32, f32),
    ) -> Vec<Page<'a>> {
        let whole = grown(at_origin(card), BLEED);
        let trim = Rect { x: BLEED, y: BLEED, ..at_origin(card) };
        let placement = |_| Placement::filling(trim, Rotation::Upright);
        let page =
            |faces| Page { trim: Some(trim), faces, ..Page::blank((whole.width, whole.height)) };
        let back =
            (context.setup.backs != Backs::None).then(|| self.backs(context, job, placement));
        std::iter::once(self.fronts(context, job, placement)).chain(back).map(page).collect()
    }

    fn fronts(
        &self,
        context: &PrintContext,
        job: &PrintJob,
        placement: impl Fn(usize) -> Placement,
    ) -> Vec<PlacedFace<'a>> {
        self.place(context, job, placement, |entry, theme| context.faces.front(entry, theme))
    }

    fn backs(
        &self,
        context: &PrintContext,
        job: &PrintJob,
        placement: impl Fn(usize) -> Placement,
    ) -> Vec<PlacedFace<'a>> {
        self.place(context, job, placement, |entry, theme| {
            context.faces.back(entry, job.deck, theme)
        })
    }

    /// Lays out each run of copies once, and puts every copy in its slot.
    fn place(
        &self,
        context: &PrintContext,
        job: &PrintJob,
        placement: impl Fn(usize) -> Placement,
        lay_out: impl Fn(&Entry, Theme) -> (Face, Vec<Diagnostic>),
    ) -> Vec<PlacedFace<'a>> {
        let (mut placed, bleed) = (Vec::new(), context.setup.bleed());
        for copies in self.cards.chunk_by(|a, b| std::ptr::eq(*a, *b)) {
            let entry = copies[0];
            let (face, found) = lay_out(entry, context.setup.theme());
            let mut errors = context.faces.unjudged(entry, job.deck, found);
            let face = Arc::new(face);
            for _ in copies {
                let (face, errors) = (Arc::clone(&face), std::mem::take(&mut errors));
                placed.push(PlacedFace {
                    face,
                    placement: placement(placed.len()),
                    bleed,
                    entry: Some(entry),
                    errors,
                });
            }
        }
        placed
    }
}
