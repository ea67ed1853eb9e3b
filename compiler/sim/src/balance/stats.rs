//! Means, margins and regularised least squares.

use serde::Serialize;

use crate::summary::Z;

/// A mean, and how far its 95% interval reaches to either side.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize)]
pub struct Estimate {
    pub worth: f64,
    pub margin: f64,
}

impl Estimate {
    pub fn of(values: &[f64]) -> Self {
        let (middle, count) = (mean(values.iter().copied()), values.len() as f64);
        let squares: f64 = values.iter().map(|value| (value - middle) * (value - middle)).sum();
        let margin = Z * (squares / (count * (count - 1.0)).max(1.0)).sqrt();
        Self { worth: rounded(middle), margin: rounded(margin) }
    }
}

/// To two decimals, and never -0.
pub fn rounded(n: f64) -> f64 {
    (n * 100.0).round() / 100.0 + 0.0
}

/// 0 for none.
pub fn mean(values: impl Iterator<Item = f64>) -> f64 {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / f64::max(count, 1.0)
}

pub fn median(mut values: Vec<f64>) -> Option<f64> {
    values.sort_by(f64::total_cmp);
    Some(values.get(values.len() / 2)?.midpoint(values[(values.len() - 1) / 2]))
}

/// Pearson's. `None` if either side does not vary.
pub fn correlation(points: &[(f64, f64)]) -> Option<f64> {
    let over = |of: &dyn Fn(f64, f64) -> f64| mean(points.iter().map(|&(x, y)| of(x, y)));
    let (mid_x, mid_y) = (over(&|x, _| x), over(&|_, y| y));
    let spread = over(&|x, _| (x - mid_x) * (x - mid_x)) * over(&|_, y| (y - mid_y) * (y - mid_y));
    (spread > 1e-12).then(|| over(&|x, y| (x - mid_x) * (y - mid_y)) / spread.sqrt())
}

/// One observation for a fit.
#[derive(Debug, Clone)]
pub struct Row {
    pub inputs: Vec<f64>,
    pub output: f64,
    pub weight: f64,
}

impl Row {
    pub fn predict(&self, coefficients: &[f64]) -> f64 {
        self.inputs.iter().zip(coefficients).map(|(input, by)| input * by).sum()
    }
}

/// The coefficients that make the weighted squared errors least, where each also pays its penalty
/// times its own square.
pub fn ridge<'a>(rows: impl Iterator<Item = &'a Row>, penalties: &[f64]) -> Vec<f64> {
    let size = penalties.len();
    let mut system = vec![vec![0.0; size + 1]; size];
    for row in rows {
        for (line, input) in system.iter_mut().zip(&row.inputs).filter(|(_, input)| **input != 0.0)
        {
            let others = row.inputs.iter().chain([&row.output]);
            line.iter_mut().zip(others).for_each(|(sum, other)| *sum += row.weight * input * other);
        }
    }
    // With a penalty on every coefficient the matrix is positive definite, and needs no pivoting.
    (0..size).for_each(|at| system[at][at] += penalties[at].max(1e-6));
    for at in 0..size {
        let pivot: Vec<f64> = system[at].iter().map(|n| n / system[at][at]).collect();
        for line in &mut system {
            let factor = line[at];
            line.iter_mut().zip(&pivot).for_each(|(n, by)| *n -= factor * by);
        }
        system[at] = pivot;
    }
    system.into_iter().map(|line| line[size]).collect()
}

/// Lowers the weights of the rows that lie far from the fit, so that a few cannot bend it.
pub fn discount_outliers(rows: &mut [Row], penalties: &[f64]) {
    for _ in 0..6 {
        let fit = ridge(rows.iter(), penalties);
        let misses: Vec<_> =
            rows.iter().map(|row| (row.output - row.predict(&fit)).abs()).collect();
        let usual = 1.5 * median(misses.clone()).unwrap_or_default().max(1e-3);
        rows.iter_mut().zip(misses).for_each(|(row, miss)| row.weight = usual / miss.max(usual));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn line(points: &[(f64, f64)]) -> Vec<Row> {
        points
            .iter()
            .map(|&(x, output)| Row { inputs: vec![1.0, x], output, weight: 1.0 })
            .collect()
    }

    #[test]
    fn a_margin_is_that_of_the_mean() {
        assert_eq!(Estimate::of(&[1.0, 3.0, 5.0, 7.0]), Estimate { worth: 4.0, margin: 2.53 });
    }

    #[test]
    fn a_penalty_draws_a_coefficient_towards_zero() {
        let rows = line(&[(-1.0, 1.0), (0.0, 3.0), (1.0, 5.0)]);
        let fit = |penalty| {
            ridge(rows.iter(), &[0.0, penalty]).into_iter().map(rounded).collect::<Vec<_>>()
        };
        assert_eq!((fit(0.0), fit(2.0)), (vec![3.0, 2.0], vec![3.0, 1.0]));
    }

    #[test]
    fn one_wild_row_does_not_bend_the_fit() {
        let mut rows = line(&(0..12).map(|x| (f64::from(x), f64::from(2 * x))).collect::<Vec<_>>());
        rows[10].output = 200.0;
        discount_outliers(&mut rows, &[0.0, 0.0]);
        assert!((ridge(rows.iter(), &[0.0, 0.0])[1] - 2.0).abs() < 0.1);
    }
}
