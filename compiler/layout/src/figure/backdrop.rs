//! Faint patterns that fill the window behind a figure's subject.

use std::f32::consts::TAU;

use super::sketch::{Path, Point, Sketch, fill, line, polar, shares};

pub const ALL: [fn(&mut Sketch); 8] =
    [contours, rays, waves, lattice, floor, stars, radar, chevrons];

const FAINT: f32 = 0.27;

fn contours(sketch: &mut Sketch) {
    let (x, y) = sketch.anywhere();
    let ripples = [2.0, 3.0, 5.0]
        .map(|count: f32| (count, sketch.between(0.0, TAU), sketch.between(0.1, 0.3) / count));
    let mut path = Path::default();
    for ring in shares(20) {
        let point = |step: u8| {
            let turn = f32::from(step) / 20.0;
            let swell = ripples.iter().map(|(count, phase, depth)| {
                depth * (turn * TAU * count + phase + 2.0 * ring).sin()
            });
            let (dx, dy) = polar((10.0 + 380.0 * ring) * (1.0 + swell.sum::<f32>()), turn);
            (x + dx * 1.3, y + dy)
        };
        path.curve(&(0..22).map(point).collect::<Vec<_>>());
    }
    sketch.draw(&path, line(FAINT, 0.9));
}

fn rays(sketch: &mut Sketch) {
    let (count, width) = (sketch.pick(&[10, 16, 24, 36]), sketch.between(0.15, 0.28));
    let half = width / f32::from(count);
    let mut path = Path::default();
    for turn in shares(count) {
        path.round([(0.0, 0.0), polar(900.0, turn - half), polar(900.0, turn + half)]);
    }
    sketch.draw(&path, fill(0.1));
}

fn waves(sketch: &mut Sketch) {
    let (across, down) = sketch.reach;
    let (pace, drift, phase) =
        (sketch.between(6.0, 16.0), sketch.between(2.0, 7.0), sketch.between(0.0, TAU));
    let mut path = Path::default();
    for row in shares(20) {
        let point = |at: f32| {
            let swell = 13.0 * (at * pace + row * drift + phase).sin()
                + 5.0 * (at * 23.0 - row * drift).sin();
            ((at * 2.4 - 1.15) * across, (row * 2.4 - 1.15) * down + swell)
        };
        path.curve(&shares(20).map(point).collect::<Vec<_>>());
    }
    sketch.draw(&path, line(FAINT, 0.9));
}

fn lattice(sketch: &mut Sketch) {
    let (across, down) = sketch.reach;
    let (count, lean) = (sketch.pick(&[10, 14, 20]), down * sketch.between(0.55, 1.0));
    let mut path = Path::default();
    for x in shares(count).map(|share| (share * 2.0 - 1.0) * (across + lean)) {
        path.through([(x - lean, -down), (x + lean, down)]);
        path.through([(lean - x, -down), (-x - lean, down)]);
    }
    sketch.draw(&path, line(FAINT, 0.9));
}

fn floor(sketch: &mut Sketch) {
    let (across, down) = sketch.reach;
    let (horizon, has_ceiling) = (sketch.between(12.0, 40.0), sketch.chance(0.5));
    let mut path = Path::default();
    for side in [1.0, -1.0].into_iter().take(1 + usize::from(has_ceiling)) {
        for share in shares(7) {
            let y = side * (horizon + (down - horizon) * share * share * 1.2);
            path.through([(-across, y), (across, y)]);
        }
        for x in shares(25).map(|share| (share * 2.0 - 0.96) * across) {
            path.through([(x, side * horizon), (x * 4.0, side * down)]);
        }
    }
    sketch.draw(&path, line(FAINT, 0.9));
}

fn stars(sketch: &mut Sketch) {
    let points: Vec<Point> = (0..46).map(|_| sketch.anywhere()).collect();
    let (mut links, mut dots) = (Path::default(), Path::default());
    for (at, &(x, y)) in points.iter().enumerate() {
        let near = points[..at].iter().filter(|other| (other.0 - x).hypot(other.1 - y) < 58.0);
        for other in near.take(3) {
            links.through([(x, y), *other]);
        }
        dots.circle((x, y), sketch.between(0.9, 2.6));
    }
    sketch.draw(&links, line(FAINT, 0.8));
    sketch.draw(&dots, fill(0.55));
}

fn radar(sketch: &mut Sketch) {
    let (gap, start) = (sketch.between(18.0, 32.0), sketch.between(0.0, 1.0));
    for sweep in [0.0, 0.5] {
        sketch.shape(
            [(0.0, 0.0), polar(900.0, start + sweep), polar(900.0, start + sweep + 0.09)],
            fill(0.09),
        );
    }
    let mut path = Path::default();
    for ring in 0..10_u8 {
        path.circle((0.0, 0.0), 108.0 + gap * f32::from(ring));
    }
    for turn in shares(72) {
        path.through([polar(108.0 + gap, turn), polar(114.0 + gap, turn)]);
    }
    sketch.draw(&path, line(FAINT, 0.9));
}

fn chevrons(sketch: &mut Sketch) {
    let (across, down) = sketch.reach;
    let (lean, count) = (sketch.pick(&[-70.0, -40.0, 40.0, 70.0]), sketch.pick(&[5, 7, 9]));
    let mut path = Path::default();
    for share in shares(count) {
        let x = 75.0 + share * across;
        let thick = (1.0 - share) * across / f32::from(count) * 0.6;
        let (edge, far) = (x - lean, x - lean + thick);
        path.pair(&[
            (edge, -down),
            (x, 0.0),
            (edge, down),
            (far, down),
            (x + thick, 0.0),
            (far, -down),
        ]);
    }
    sketch.draw(&path, fill(0.11));
}
