//! Where cards of one size lie on a sheet, and where their backs must lie to meet them.

use cardc_layout::{BLEED, Rect};

use super::page::{Placement, Rotation, at_origin, grown};
use super::setup::{Backs, MM, Orientation, Setup};

/// Home printers leave up to a quarter of an inch blank at each edge.
pub const UNPRINTABLE: f32 = 75.0;

/// The depth of each of the two bands that hold the notes and the ruler.
pub const BAND: f32 = 3.2 * MM;

/// Lets cards that fit exactly, as three poker cards do down a Letter page, survive rounding.
const SLACK: f32 = 0.05;

#[derive(Debug, Clone, Copy)]
pub struct Grid {
    pub orientation: Orientation,
    pub page: (f32, f32),
    pub bleed: f32,
    pub card: (f32, f32),
    backs: Backs,
    /// Whether the bands run along the sides, rather than the top and the foot.
    side_bands: bool,
    columns: usize,
    rows: usize,
}

impl Grid {
    /// The arrangement that takes the most cards, or `None` if not one fits.
    pub fn new(card: (f32, f32), setup: &Setup) -> Option<Self> {
        let ways = [Orientation::Portrait, Orientation::Landscape]
            .into_iter()
            .flat_map(|orientation| [(orientation, false), (orientation, true)]);
        let grids = ways.map(|(orientation, side_bands)| {
            let (page, bleed, backs) = (setup.paper.size(orientation), setup.bleed(), setup.backs);
            Self { orientation, page, bleed, card, backs, side_bands, columns: 0, rows: 0 }.filled()
        });
        grids.filter(|grid| grid.slots() > 0).min_by_key(|grid| std::cmp::Reverse(grid.slots()))
    }

    fn filled(self) -> Self {
        let (room, (width, height)) = (self.room(), self.cell());
        let depth = self.fold().map_or(room.height, |_| room.height / 2.0 - self.fold_gap());
        let fit = |room: f32, cell: f32| ((room + SLACK) / cell) as usize;
        Self { columns: fit(room.width, width), rows: fit(depth, height), ..self }
    }

    pub fn slots(&self) -> usize {
        self.columns.saturating_mul(self.rows)
    }

    fn cell(&self) -> (f32, f32) {
        (self.card.0 + 2.0 * self.bleed, self.card.1 + 2.0 * self.bleed)
    }

    /// How far down the page the fold lies, if there is one.
    pub fn fold(&self) -> Option<f32> {
        (self.backs == Backs::Fold).then_some(self.page.1 / 2.0)
    }

    /// The fold is cut away, so the trim keeps a bleed's width from it.
    fn fold_gap(&self) -> f32 {
        (BLEED - self.bleed).max(0.0)
    }

    /// What the cards and their marks may cover: all that prints, but for the bands.
    pub fn room(&self) -> Rect {
        let Rect { x, y, width, height } = grown(at_origin(self.page), -UNPRINTABLE);
        if self.side_bands {
            Rect { x: x + BAND, y, width: width - 2.0 * BAND, height }
        } else {
            Rect { x, y: y + BAND, width, height: height - 2.0 * BAND }
        }
    }

    /// The placements of the two bands, and their length.
    pub fn bands(&self) -> ([Placement; 2], f32) {
        let Rect { x, y, width, height } = grown(at_origin(self.page), -UNPRINTABLE);
        if self.side_bands {
            let placement = |x| Placement { x, y: y + height, rotation: Rotation::Left };
            ([placement(x), placement(x + width - BAND)], height)
        } else {
            ([Placement::upright(x, y), Placement::upright(x, y + height - BAND)], width)
        }
    }

    /// The trim of the front in `slot`, counting along the rows.
    pub fn front(&self, slot: usize) -> Rect {
        let (width, height) = self.cell();
        let (all_width, all_height) = (width * self.columns as f32, height * self.rows as f32);
        let left = (self.page.0 - all_width) / 2.0;
        let top = match self.fold() {
            Some(fold) => fold - self.fold_gap() - all_height,
            None => (self.page.1 - all_height) / 2.0,
        };
        let (column, row) = ((slot % self.columns) as f32, (slot / self.columns) as f32);
        grown(Rect { x: left + column * width, y: top + row * height, width, height }, -self.bleed)
    }

    /// The trim of the back that meets the front in `slot`, and how its art is turned.
    pub fn back(&self, slot: usize) -> (Rect, Rotation) {
        let front = self.front(slot);
        let turns_like_a_book = matches!(
            (self.orientation, self.backs),
            (Orientation::Portrait, Backs::LongEdge) | (Orientation::Landscape, Backs::ShortEdge)
        );
        if turns_like_a_book {
            (Rect { x: self.page.0 - front.x - front.width, ..front }, Rotation::Upright)
        } else {
            (Rect { y: self.page.1 - front.y - front.height, ..front }, Rotation::Half)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::{Bleed, Paper};
    use super::*;

    const POKER: (f32, f32) = (750.0, 1050.0);

    fn grid(paper: Paper, bleed: bool, backs: Backs) -> Grid {
        let bleed = bleed.then(Bleed::default);
        Grid::new(POKER, &Setup { paper, bleed, backs, ..Setup::default() }).unwrap()
    }

    #[test]
    fn each_paper_takes_as_many_poker_cards_as_fit() {
        let ways =
            [(false, Backs::None), (true, Backs::None), (false, Backs::Fold), (true, Backs::Fold)];
        let slots = |paper| ways.map(|(bleed, backs)| grid(paper, bleed, backs).slots());
        assert_eq!(slots(Paper::A4), [9, 8, 4, 4]);
        assert_eq!(slots(Paper::Letter), [9, 6, 4, 3]);
    }

    #[test]
    fn cards_of_any_size_stay_in_the_room_and_apart() {
        let sizes = [(63.0, 88.0), (57.15, 88.9), (70.0, 120.0), (41.0, 63.0), (88.9, 63.5)];
        let ways = [Paper::A4, Paper::Letter]
            .map(|paper| [(paper, None), (paper, Some(Bleed::default()))])
            .concat();
        for (width, height) in sizes {
            for &(paper, bleed) in &ways {
                let setup = Setup { paper, bleed, backs: Backs::Fold, ..Setup::default() };
                let grid = Grid::new((width * MM, height * MM), &setup).unwrap();
                let trims =
                    (0..grid.slots()).flat_map(|slot| [grid.front(slot), grid.back(slot).0]);
                let cells: Vec<Rect> = trims.map(|trim| grown(trim, grid.bleed - 0.1)).collect();
                for (at, cell) in cells.iter().enumerate() {
                    assert!(
                        shared(*cell, grid.room()) > cell.width * cell.height - 1.0,
                        "{grid:?}"
                    );
                    assert!(
                        cells[..at].iter().all(|other| shared(*cell, *other) == 0.0),
                        "{grid:?}"
                    );
                }
            }
        }
    }

    fn shared(a: Rect, b: Rect) -> f32 {
        let across = (a.x + a.width).min(b.x + b.width) - a.x.max(b.x);
        let down = (a.y + a.height).min(b.y + b.height) - a.y.max(b.y);
        across.max(0.0) * down.max(0.0)
    }

    #[test]
    fn a_card_larger_than_the_paper_has_no_grid() {
        assert!(Grid::new((220.0 * MM, 220.0 * MM), &Setup::default()).is_none());
    }
}
