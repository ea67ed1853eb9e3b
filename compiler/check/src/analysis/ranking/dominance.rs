//! Finds the points that reach a floor in every dimension, without looking at all of them: a k-d
//! tree whose nodes know their highest corner.

use std::ops::ControlFlow;

/// Points are looked at one by one in runs of at most this many.
const LEAF: usize = 8;

pub struct Tree<T> {
    /// The highest that any point below is, in each dimension.
    corner: Vec<f64>,
    branches: Vec<Tree<T>>,
    items: Vec<T>,
}

impl<T> Tree<T> {
    /// The points all have the same number of dimensions.
    pub fn new(points: Vec<(Vec<f64>, T)>) -> Self {
        Self::split(points, 0)
    }

    fn split(mut points: Vec<(Vec<f64>, T)>, first_axis: usize) -> Self {
        let axes = points.first().map_or(0, |(point, _)| point.len());
        let along = |axis: usize| points.iter().map(move |(point, _)| point[axis]);
        let corner: Vec<f64> = (0..axes).map(|axis| along(axis).fold(f64::MIN, f64::max)).collect();
        let mut turns =
            (0..axes).map(|turn| (first_axis + turn) % axes).filter(|_| points.len() > LEAF);
        let Some(axis) = turns.find(|&axis| along(axis).any(|at| at < corner[axis])) else {
            let items = points.into_iter().map(|(_, item)| item).collect();
            return Self { corner, branches: Vec::new(), items };
        };
        // The higher half comes first, and equal values stay together so that corners are tight.
        points.sort_by(|a, b| b.0[axis].total_cmp(&a.0[axis]));
        let median = points[points.len() / 2].0[axis];
        let is_higher = |at: f64| at > median || at == corner[axis];
        let lower = points.split_off(points.partition_point(|(point, _)| is_higher(point[axis])));
        let branches = [points, lower].map(|half| Self::split(half, axis + 1)).into();
        Self { corner, branches, items: Vec::new() }
    }

    /// Visits every item whose point reaches the floor, and a few whose points do not.
    pub fn search(
        &self,
        floor: &[f64],
        visit: &mut impl FnMut(&T) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        if self.corner.iter().zip(floor).any(|(highest, floor)| highest < floor) {
            return ControlFlow::Continue(());
        }
        self.items.iter().try_for_each(&mut *visit)?;
        self.branches.iter().try_for_each(|branch| branch.search(floor, visit))
    }
}
