//! What stands behind a drawn subject. Two cards with one subject differ in it at a glance.

use super::emblem::{MIDDLE, polygon};
use super::sketch::{Path, Sketch, edged, fill, line, polar, shares};

pub const ALL: [fn(&mut Sketch); 8] = [plate, plate, burst, wings, wreath, rings, eclipse, banner];

fn plate(sketch: &mut Sketch) {
    let (sides, start, radius, wide) = sketch.pick(&[
        (4, 0.0, 108.0, 1.3),
        (4, 0.125, 122.0, 1.0),
        (6, 0.0, 106.0, 1.0),
        (6, 0.25, 110.0, 1.15),
        (8, 0.0625, 106.0, 1.0),
        (60, 0.0, 100.0, 1.0),
    ]);
    let (rim, face) = sketch.pick(&[(0.5, 0.05), (0.04, 0.42), (0.12, 0.2)]);
    for (inset, shade) in [(0.0, rim), (11.0, face)] {
        let corners = polygon(sides, radius - inset, start).map(|(x, y)| (x * wide, y));
        sketch.shape(corners, edged(shade, 1.2));
    }
}

fn burst(sketch: &mut Sketch) {
    let (count, inner) = (sketch.pick(&[8, 12, 18]), sketch.between(62.0, 80.0));
    let half = 0.5 / f32::from(count);
    for (start, length, shade) in [(half, 0.86, 0.18), (0.0, 1.0, 0.4)] {
        let points = shares(count).flat_map(|turn| {
            let (x, y) = polar(110.0 * length, start + turn);
            [(x * 1.3, y), polar(inner, start + turn + half)]
        });
        sketch.shape(points, fill(shade));
    }
    sketch.disc(MIDDLE, inner - 6.0, edged(0.05, 1.2));
}

fn wings(sketch: &mut Sketch) {
    let (count, top) = (sketch.pick(&[4, 5, 6]), sketch.between(0.14, 0.2));
    let step = 0.17 / f32::from(count);
    for share in shares(count) {
        let (turn, length) = (top + 0.17 * share, 160.0 - 60.0 * share);
        let feather = [
            MIDDLE,
            polar(length * 0.8, turn - step * 0.45),
            polar(length, turn - step * 0.3),
            polar(length * 0.76, turn + step * 0.45),
        ];
        sketch.draw(Path::default().pair(&feather), fill(0.6 - 0.35 * share));
    }
    sketch.disc(MIDDLE, 66.0, edged(0.08, 1.2));
}

fn wreath(sketch: &mut Sketch) {
    let (count, reach) = (sketch.pick(&[7, 9]), sketch.between(0.3, 0.38));
    sketch.disc(MIDDLE, 82.0, fill(0.14));
    for (lean, shade) in [(20.0, 0.6), (-10.0, 0.34)] {
        let mut leaves = Path::default();
        for turn in shares(count).map(|share| 0.44 - reach * share) {
            let at = |out: f32, on: f32| {
                let (x, y) = polar(94.0 + out, turn - on);
                (x * 1.12, y)
            };
            let (waist, tip) = (lean / 2.0, at(lean, 0.052));
            leaves.pair(&[at(0.0, 0.0), at(waist + 6.0, 0.02), tip, at(waist - 6.0, 0.028)]);
        }
        sketch.draw(&leaves, fill(shade));
    }
}

fn rings(sketch: &mut Sketch) {
    sketch.disc(MIDDLE, 104.0, fill(0.04));
    for (radius, shade, width) in [(100.0, 0.7, 7.0), (82.0, 0.28, 16.0)] {
        let (count, start) = (sketch.pick(&[3, 4, 6, 12]), sketch.between(0.0, 1.0));
        let mut arcs = Path::default();
        for turn in shares(count).map(|turn| turn + start) {
            let end = polar(radius, turn + 0.72 / f32::from(count));
            arcs.through([polar(radius, turn)]).arc(radius, end);
        }
        sketch.draw(&arcs, line(shade, width));
    }
}

fn eclipse(sketch: &mut Sketch) {
    for (radius, shade) in [(142.0, 0.07), (120.0, 0.15), (100.0, 0.75)] {
        sketch.disc(MIDDLE, radius, fill(shade));
    }
    let shadow = polar(11.0, sketch.between(0.0, 1.0));
    sketch.disc(shadow, 89.5, fill(0.03));
}

/// A band of colour that crosses the whole window.
fn banner(sketch: &mut Sketch) {
    let turn = sketch.pick(&[0.0, 0.25, 0.14, -0.14]);
    for (half, shade) in [(80.0, 0.7), (77.0, 0.0), (68.0, 0.3)] {
        let (along, across) = (polar(900.0, turn), polar(half, turn + 0.25));
        let corners = [(1.0, 1.0), (1.0, -1.0), (-1.0, -1.0), (-1.0, 1.0)]
            .map(|(a, b)| (a * along.0 + b * across.0, a * along.1 + b * across.1));
        sketch.shape(corners, fill(shade));
    }
}
