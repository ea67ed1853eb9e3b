//! One piece of paper: its cards, and the one or two pages that print it.

use std::sync::Arc;

use cardc_layout::Rect;
use cardc_model::Entry;

use super::context::PrintContext;
use super::grid::Grid;
use super::page::{LineStyle, Page, PlacedFace, Placement, Rotation, at_origin, grown};
use super::setup::MM;
use super::words::say;
use super::{Backs, Cut, Offset, PrintJob, Setup, margin, marks};

const FOLD: LineStyle = LineStyle { dash: Some(2.0 * MM), ..LineStyle::FINE };

/// Enough for the largest mat on the smallest paper, folded.
const MOST_TILES_A_SIDE: u8 = 40;

#[derive(Debug, Clone, Copy)]
pub enum SheetLayout {
    Grid(Grid),
    /// A part of a mat, in the grid's first slot.
    Tile {
        grid: Grid,
        column: u8,
        row: u8,
    },
    /// A page the size of one card and its bleed.
    Shop((f32, f32)),
}

#[derive(Clone, Copy, PartialEq)]
enum Side {
    Front,
    Back,
}

impl SheetLayout {
    /// The sheets that a card of this size lies on: one, or if it is larger than the paper, the fewest tiles.
    pub fn of(card: (f32, f32), setup: &Setup) -> Vec<Self> {
        let whole = if setup.shop {
            Some(Self::Shop(card))
        } else {
            Grid::new(card, setup).map(Self::Grid)
        };
        whole.map_or_else(|| Self::tiles(card, setup), |whole| vec![whole])
    }

    fn tiles((width, height): (f32, f32), setup: &Setup) -> Vec<Self> {
        let cuts = (1..=MOST_TILES_A_SIDE)
            .flat_map(|columns| (1..=MOST_TILES_A_SIDE).map(move |rows| (columns, rows)));
        let fitting = cuts.filter_map(|(columns, rows)| {
            Some((
                Grid::new((width / f32::from(columns), height / f32::from(rows)), setup)?,
                columns,
                rows,
            ))
        });
        let fewest = fitting.min_by_key(|&(_, columns, rows)| {
            (u16::from(columns) * u16::from(rows), columns.max(rows))
        });
        let tiles = |(grid, columns, rows)| {
            (0..rows).flat_map(move |row| {
                (0..columns).map(move |column| Self::Tile { grid, column, row })
            })
        };
        fewest.into_iter().flat_map(tiles).collect()
    }

    pub fn slots(&self) -> usize {
        match self {
            Self::Grid(grid) => grid.slots(),
            Self::Tile { .. } | Self::Shop(_) => 1,
        }
    }
}

pub struct PaperSheet<'a> {
    pub layout: SheetLayout,
    /// The size of the pieces of card.
    pub stock: (f32, f32),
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
        let (grid, tile) = match &self.layout {
            SheetLayout::Grid(grid) => (grid, String::new()),
            SheetLayout::Tile { grid, column, row } => (
                grid,
                say(context.game, "Row {n}, column {n2}", &[&(row + 1), &(column + 1)]) + " · ",
            ),
            SheetLayout::Shop(card) => return self.shop_pages(context, job, *card),
        };
        self.home_pages(
            context,
            job,
            grid,
            [number, number + 1]
                .map(|it| tile.clone() + &say(context.game, "Page {n} of {n2}", &[&it, &total])),
        )
    }

    fn home_pages(
        &self,
        context: &PrintContext,
        job: &PrintJob,
        grid: &Grid,
        numbers: [String; 2],
    ) -> Vec<Page<'a>> {
        let mut front = Page::blank(grid.page);
        front.faces =
            self.place(context, job, Side::Front, |slot| (grid.front(slot), Rotation::Upright));
        let is_cut_round = |entry| {
            context.faces.is_round(entry)
                && context.setup.cut != Cut::None
                && matches!(self.layout, SheetLayout::Grid(_))
        };
        if !self.cards.iter().all(|entry| is_cut_round(entry)) {
            front.strokes = marks::guides(grid, self.cards.len(), context.setup.cut);
        }
        let round = self.cards.iter().enumerate().filter(|(_, entry)| is_cut_round(entry));
        front.strokes.extend(round.map(|(slot, _)| marks::ellipse(grid.front(slot))));

        let backs = |Offset { right, down }| {
            self.place(context, job, Side::Back, |slot| {
                let (trim, rotation) = grid.back(slot);
                (Rect { x: trim.x + right * MM, y: trim.y + down * MM, ..trim }, rotation)
            })
        };
        if let Some(fold) = grid.fold() {
            let room = grid.room();
            front.faces.extend(backs(Offset::default()));
            front.strokes.push(FOLD.draw([[(room.x, fold), (room.x + room.width, fold)]]));
        }
        margin::front(&mut front, context, job, grid, &numbers[0]);
        if context.setup.backs.edge().is_none() {
            return vec![front];
        }

        // A back has no marks: with any drift, they would disagree with the front's.
        let mut back = Page::blank(grid.page);
        back.faces = backs(context.setup.offset(grid.orientation));
        margin::back(&mut back, context, job, grid, &numbers[1]);
        vec![front, back]
    }

    fn shop_pages(
        &self,
        context: &PrintContext,
        job: &PrintJob,
        card: (f32, f32),
    ) -> Vec<Page<'a>> {
        let (setup, bleed) = (&context.setup, context.setup.bleed());
        let margin = bleed + if setup.crop_marks { marks::CROP_MARGIN } else { 0.0 };
        let trim = Rect { x: margin, y: margin, ..at_origin(card) };
        let page = |side| Page {
            size: (card.0 + 2.0 * margin, card.1 + 2.0 * margin),
            boxes: Some([trim, grown(trim, bleed)]),
            faces: self.place(context, job, side, |_| (trim, Rotation::Upright)),
            strokes: setup.crop_marks.then(|| marks::crop(trim, bleed)).into_iter().collect(),
        };
        [Side::Front, Side::Back].into_iter().take(Self::sides(setup)).map(page).collect()
    }

    /// Lays out each run of copies once, and puts every copy in its slot, given that one's trim.
    fn place(
        &self,
        context: &PrintContext,
        job: &PrintJob,
        side: Side,
        slot: impl Fn(usize) -> (Rect, Rotation),
    ) -> Vec<PlacedFace<'a>> {
        let (mut placed, bleed, theme) = (Vec::new(), context.setup.bleed(), context.setup.theme());
        for copies in self.cards.chunk_by(|a, b| std::ptr::eq(*a, *b)) {
            let entry = copies[0];
            // Two faces on their sides have their tops along the same edge of the card.
            let ((mut face, found), sideways) = match side {
                Side::Front => (context.faces.front(entry, theme), Rotation::Left),
                Side::Back => (context.faces.back(entry, job.deck, theme), Rotation::Right),
            };
            let turn =
                if (face.width, face.height) == self.stock { Rotation::Upright } else { sideways };
            if let SheetLayout::Tile { grid: Grid { card: (width, height), .. }, column, row } =
                self.layout
            {
                let (left, y) = (width * f32::from(column), height * f32::from(row));
                let x = if side == Side::Back { self.stock.0 - left - width } else { left };
                face = face.window(match turn {
                    Rotation::Left => {
                        Rect { x: self.stock.1 - y - height, y: x, width: height, height: width }
                    }
                    Rotation::Right => {
                        Rect { x: y, y: self.stock.0 - x - width, width: height, height: width }
                    }
                    _ => Rect { x, y, width, height },
                });
            }
            let mut errors = context.faces.unjudged(entry, job.deck, found);
            let face = Arc::new(face);
            for _ in copies {
                let (face, errors) = (Arc::clone(&face), std::mem::take(&mut errors));
                let (trim, rotation) = slot(placed.len());
                let placement = Placement::filling(trim, rotation.then(turn));
                placed.push(PlacedFace { face, placement, bleed, entry: Some(entry), errors });
            }
        }
        placed
    }
}
