//! Abstract subjects, bold enough to tell apart across a table.

use super::sketch::{Path, Point, Sketch, edged, fill, line, polar, shares};

pub const ALL: [fn(&mut Sketch); 10] =
    [rosette, wings, planet, blocks, spiral, seal, dial, crystals, eye, slashes];

pub const MIDDLE: Point = (0.0, 0.0);

pub fn polygon(sides: u16, radius: f32, start: f32) -> impl Iterator<Item = Point> {
    shares(sides).map(move |turn| polar(radius, start + turn))
}

/// Rings of blades or petals round a core.
pub fn rosette(sketch: &mut Sketch) {
    let count = sketch.pick(&[3, 4, 5, 6, 7, 8, 12]);
    let step = 1.0 / f32::from(count);
    let twist = if sketch.chance(0.35) { sketch.between(0.25, 0.5) * step } else { 0.0 };
    let rim = sketch.between(62.0, 90.0);
    sketch.disc(MIDDLE, rim, fill(0.05));
    sketch.disc(MIDDLE, rim, line(0.6, 1.2));
    sketch.disc(MIDDLE, rim - 6.0, line(0.25, 5.0));
    for (tip, start, shade) in [
        (sketch.between(74.0, 98.0), step / 2.0, 0.12),
        (102.0, 0.0, 0.3),
        (sketch.between(42.0, 58.0), step / 2.0, 0.0),
    ] {
        let (waist, spread) =
            (tip * sketch.between(0.35, 0.7), step.min(0.2) * sketch.between(0.25, 0.48));
        let is_curved = sketch.chance(0.4);
        let (mut whole, mut lit) = (Path::default(), Path::default());
        for turn in shares(count).map(|turn| turn + start) {
            let end = polar(tip, turn + twist);
            if is_curved {
                let [left, right] =
                    [-1.5, 1.5].map(|side| polar(waist * 1.25, turn + side * spread));
                whole.through([MIDDLE]).bend(left, end).bend(right, MIDDLE);
                lit.through([end]).bend(right, MIDDLE);
            } else {
                whole.round([
                    MIDDLE,
                    polar(waist, turn - spread),
                    end,
                    polar(waist, turn + spread),
                ]);
                lit.round([MIDDLE, end, polar(waist, turn + spread)]);
            }
        }
        sketch.draw(&whole, fill(shade));
        sketch.draw(&lit, fill(if shade > 0.2 { 0.92 } else { 0.4 }));
        sketch.draw(&whole, line(1.0, 1.4));
    }
    core(sketch, 17.0);
}

fn core(sketch: &mut Sketch, radius: f32) {
    let sides = sketch.pick(&[4, 6, 40]);
    sketch.shape(polygon(sides, radius, 0.0), edged(0.0, 2.0));
    sketch.shape(polygon(sides, radius * 0.5, 0.0), fill(1.0));
}

/// A blade or a shield between fanned feathers.
fn wings(sketch: &mut Sketch) {
    let (count, top, fan) =
        (sketch.pick(&[3, 4, 5, 6]), sketch.between(0.1, 0.22), sketch.between(0.14, 0.26));
    let (root, taper, waist) =
        (sketch.between(-5.0, 28.0), sketch.between(0.25, 0.55), sketch.between(0.55, 0.85));
    let halo = sketch.between(50.0, 78.0);
    sketch.disc((0.0, -8.0), halo, edged(0.07, 1.2));
    let span = 88.0 + 230.0 * top;
    for share in shares(count).collect::<Vec<_>>().into_iter().rev() {
        let (turn, length) = (top + fan * share, span * (1.0 - taper * share));
        let at = |radius, turn| (polar(radius, turn).0 + 6.0, polar(radius, turn).1 + root);
        let (base, tip, spread) = (at(0.0, turn), at(length, turn), fan / f32::from(count) * 0.7);
        sketch.draw(
            Path::default().pair(&[
                base,
                at(length * waist, turn - spread * 0.4),
                tip,
                at(length * waist, turn + spread),
            ]),
            edged(0.16, 1.4),
        );
        sketch.draw(
            Path::default().pair(&[base, at(length * waist, turn - spread * 0.4), tip]),
            fill(0.9 - 0.4 * share),
        );
    }
    let wide = sketch.between(12.0, 20.0);
    let half = match sketch.pick(&[0, 1, 2]) {
        0 => vec![
            (0.0, -102.0),
            (wide, -76.0),
            (wide * 0.7, 38.0),
            (wide * 2.2, 44.0),
            (5.0, 54.0),
            (5.0, 84.0),
            (10.0, 92.0),
            (0.0, 102.0),
        ],
        1 => vec![(0.0, -62.0), (wide * 2.4, -46.0), (wide * 2.2, 28.0), (0.0, 86.0)],
        _ => vec![(0.0, -92.0), (wide * 1.6, sketch.between(-45.0, 25.0)), (0.0, 98.0)],
    };
    sketch.draw(Path::default().pair(&half), edged(0.1, 1.8));
    sketch.shape(half, fill(0.85));
    core(sketch, 14.0);
}

/// A world in shadow, with rings and moons.
fn planet(sketch: &mut Sketch) {
    let (radius, tilt, flat) =
        (sketch.between(46.0, 72.0), sketch.between(-0.5, 0.5), sketch.between(0.18, 0.36));
    let on_ring = |size: f32, turn: f32| {
        let ((x, y), (sin, cos)) = (polar(size, turn), tilt.sin_cos());
        (x * cos - y * flat * sin, x * sin + y * flat * cos)
    };
    let rings = [(1.45, 6.0, 0.55), (1.75, 1.6, 1.0), (sketch.between(2.0, 2.5), 0.9, 0.7)];
    let draw_half = |sketch: &mut Sketch, start: f32| {
        for (size, width, shade) in rings {
            let points: Vec<_> = (0..18_u8)
                .map(|step| on_ring(radius * size, start + (f32::from(step) - 0.5) / 32.0))
                .collect();
            sketch.draw(Path::default().curve(&points), line(shade, width));
        }
    };
    draw_half(sketch, -0.25);
    let light = sketch.between(0.0, 1.0);
    for (shrink, shade) in [(0.0, 0.95), (0.1, 0.55), (0.22, 0.28), (0.38, 0.08)] {
        sketch.disc(polar(radius * shrink, light), radius * (1.0 - shrink), fill(shade));
    }
    sketch.disc(MIDDLE, radius, line(1.0, 1.6));
    draw_half(sketch, 0.25);
    for turn in [sketch.between(0.22, 0.4), sketch.between(0.62, 0.8)] {
        let (size, shade) = (sketch.between(5.0, 12.0), sketch.pick(&[0.0, 1.0]));
        sketch.disc(on_ring(radius * rings[2].0, turn), size, edged(shade, 1.6));
    }
}

/// Towers on a square, seen from a corner.
fn blocks(sketch: &mut Sketch) {
    let count = sketch.pick(&[2_u8, 3, 3, 4]);
    let side = 104.0 / f32::from(count);
    let at = |a: f32, b: f32, up: f32| ((a - b) * side, (a + b) * side * 0.5 - up - 8.0);
    let whole = f32::from(count);
    sketch.shape(
        [at(0.0, 0.0, 0.0), at(whole, 0.0, 0.0), at(whole, whole, 0.0), at(0.0, whole, 0.0)],
        edged(0.06, 1.0),
    );
    for (a, b) in (0..count).flat_map(|a| (0..count).map(move |b| (f32::from(a), f32::from(b)))) {
        let up = (96.0 + (a + b) * side * 0.3)
            * sketch.between(0.3, 1.0)
            * (1.0 - 0.42 * (a + b) / whole);
        let (a, b, c, d) = (a + 0.1, b + 0.1, a + 0.9, b + 0.9);
        let top = sketch.pick(&[1.0, 1.0, 0.6]);
        sketch.shape([at(a, d, 0.0), at(c, d, 0.0), at(c, d, up), at(a, d, up)], edged(0.36, 1.1));
        sketch.shape([at(c, b, 0.0), at(c, d, 0.0), at(c, d, up), at(c, b, up)], edged(0.06, 1.1));
        sketch.shape([at(a, b, up), at(c, b, up), at(c, d, up), at(a, d, up)], edged(top, 1.1));
    }
}

/// Polygons that turn as they shrink.
fn spiral(sketch: &mut Sketch) {
    let sides = sketch.pick(&[3, 4, 5, 6]);
    let (slide, is_striped) =
        (sketch.between(0.1, 0.2) + 0.02 * f32::from(sides - 3), sketch.chance(0.5));
    let (flip, start) = (sketch.pick(&[-1.0, 1.0]), sketch.pick(&[0.0, 0.5]));
    let (radius, lift) = if sides == 3 { (128.0, polar(-32.0, start).1) } else { (104.0, 0.0) };
    let mut corners: Vec<Point> =
        polygon(sides, radius, start).map(|(x, y)| (x * flip, y + lift)).collect();
    for (step, share) in shares(2 + 3 * sides).enumerate() {
        let shade = if is_striped { [0.04, 0.75][step % 2] } else { share * share };
        sketch.shape(corners.clone(), edged(shade, 1.3));
        let next = corners.iter().cycle().skip(1);
        corners = corners
            .iter()
            .zip(next)
            .map(|(a, b)| (a.0 + (b.0 - a.0) * slide, a.1 + (b.1 - a.1) * slide))
            .collect();
    }
}

/// A made-up letter on a badge.
fn seal(sketch: &mut Sketch) {
    let (sides, start) = sketch.pick(&[(4, 0.0), (6, 0.0), (6, 0.25), (8, 0.0625), (60, 0.0)]);
    let (radius, size) = if sides == 4 { (110.0, 0.72) } else { (102.0, 0.95) };
    sketch.shape(polygon(sides, radius, start), edged(0.3, 2.0));
    sketch.shape(polygon(sides, radius - 12.0, start), edged(0.03, 1.0));
    let (mut strokes, mut dots) = (Path::default(), Path::default());
    strokes.through([(0.0, -66.0 * size), (0.0, 66.0 * size)]);
    for y in [-34.0, 0.0, 34.0] {
        let (wide, rise) = (sketch.pick(&[24.0, 36.0, 48.0]), sketch.pick(&[-18.0, 18.0]));
        let arm = match sketch.pick(&[0, 1, 2, 3]) {
            0 => vec![(0.0, y - rise * 0.6), (wide, y + rise * 0.6)],
            1 => vec![(0.0, y), (wide, y), (wide, y + rise)],
            2 => vec![(0.0, y - 13.0), (wide, y - 13.0), (wide, y + 13.0), (0.0, y + 13.0)],
            _ => {
                dots.circle(((wide + 9.0) * size, y * size), 5.5)
                    .circle((-(wide + 9.0) * size, y * size), 5.5);
                vec![(0.0, y), (wide - 4.0, y)]
            }
        };
        let mirrored = arm.iter().rev().map(|&(x, y)| (-x, y));
        strokes.through(mirrored.chain(arm.iter().copied()).map(|(x, y)| (x * size, y * size)));
    }
    sketch.draw(&strokes, line(1.0, 7.5 * size));
    sketch.draw(&dots, fill(1.0));
}

/// Broken rings, like the wards of a lock.
fn dial(sketch: &mut Sketch) {
    sketch.disc(MIDDLE, 102.0, fill(0.04));
    let mut ticks = Path::default();
    for turn in shares(sketch.pick(&[24, 48, 60])) {
        ticks.through([polar(96.0, turn), polar(102.0, turn)]);
    }
    sketch.draw(ticks.circle(MIDDLE, 102.0), line(0.8, 1.2));
    for radius in [82.0, 62.0, 42.0] {
        let (count, start, filled) =
            (sketch.pick(&[2, 3, 4, 6]), sketch.between(0.0, 1.0), sketch.between(0.45, 0.88));
        let mut arcs = Path::default();
        for turn in shares(count).map(|turn| turn + start) {
            arcs.through([polar(radius, turn)])
                .arc(radius, polar(radius, turn + filled / f32::from(count)));
        }
        let (shade, width) = sketch.pick(&[(1.0, 14.0), (0.5, 15.0), (1.0, 6.0), (0.75, 10.0)]);
        sketch.disc(MIDDLE, radius, line(0.4, 0.8));
        sketch.draw(&arcs, line(shade, width));
    }
    core(sketch, 25.0);
}

/// Prisms that grow from one root.
fn crystals(sketch: &mut Sketch) {
    let (fan, lean) = (sketch.between(0.09, 0.2), sketch.between(-0.03, 0.03));
    for place in [-1.0_f32, 1.0, 0.55, -0.5, 0.0] {
        let (turn, wide) = (lean + fan * place, sketch.between(15.0, 26.0));
        let length = (190.0 - 70.0 * place.abs()) * sketch.between(0.78, 1.0);
        let at = |across: f32, along: f32| {
            let (up, right) = (polar(along, turn), polar(across, turn + 0.25));
            (up.0 + right.0, up.1 + right.1 + 92.0)
        };
        let (root, tip, neck) = (at(0.0, 0.0), at(0.0, length), length - wide * 1.6);
        let (left, ridge, right) = (at(-wide, neck), at(wide * 0.2, neck - 9.0), at(wide, neck));
        sketch.shape([root, at(-wide * 0.6, 14.0), left, ridge], edged(0.5, 1.4));
        sketch.shape([root, at(wide * 0.6, 14.0), right, ridge], edged(0.08, 1.4));
        sketch.shape([left, tip, ridge], edged(0.95, 1.4));
        sketch.shape([right, tip, ridge], edged(0.3, 1.4));
    }
}

fn eye(sketch: &mut Sketch) {
    let (wide, tall) = (sketch.between(84.0, 140.0), sketch.between(42.0, 60.0));
    let (sides, start) = sketch.pick(&[(3, 0.0), (3, 0.5), (4, 0.0), (60, 0.0)]);
    sketch.shape(polygon(sides, 106.0, start), edged(0.16, 1.6));
    let mut lashes = Path::default();
    for turn in shares(sketch.pick(&[8, 12, 20])) {
        lashes.round([polar(40.0, turn - 0.02), polar(98.0, turn), polar(40.0, turn + 0.02)]);
    }
    sketch.draw(&lashes, fill(0.65));
    let mut lids = Path::default();
    lids.through([(-wide, 0.0)])
        .bend((0.0, -2.0 * tall), (wide, 0.0))
        .bend((0.0, 2.0 * tall), (-wide, 0.0));
    sketch.draw(&lids, edged(0.0, 4.0));
    sketch.disc(MIDDLE, tall - 8.0, edged(0.45, 1.6));
    sketch.disc(MIDDLE, tall - 17.0, fill(1.0));
    let (sides, narrow) = sketch.pick(&[(40, 0.7), (40, 0.25), (4, 0.5)]);
    let pupil = polygon(sides, tall - 20.0, 0.0);
    sketch.shape(
        pupil.map(|(x, y)| (x * narrow, if narrow > 0.6 { y * narrow } else { y })),
        fill(0.0),
    );
}

/// Strokes that cut across a disc, side by side or crossed.
fn slashes(sketch: &mut Sketch) {
    let (sides, radius) = (sketch.pick(&[4, 6, 60]), sketch.between(62.0, 88.0));
    sketch.shape(polygon(sides, radius, 0.0), edged(0.2, 1.6));
    sketch.shape(polygon(sides, radius - 12.0, 0.0), edged(0.04, 1.0));
    let (turn, bow) =
        (sketch.between(0.1, 0.19) * sketch.pick(&[-1.0, 1.0]), sketch.between(8.0, 50.0));
    let cuts: &[(f32, f32)] = sketch.pick(&[
        &[(0.0, 1.0), (0.0, -1.0)][..],
        &[(-34.0, 1.0), (0.0, 1.0), (34.0, 1.0)],
        &[(-18.0, 1.0), (18.0, 1.0)],
        &[(-20.0, 1.0), (20.0, 1.0), (0.0, -1.0)],
    ]);
    for &(offset, side) in cuts {
        let at = |across: f32, along: f32| {
            let (up, right) = (polar(along, turn), polar(across + offset, turn + 0.25));
            (side * (up.0 + right.0), up.1 + right.1)
        };
        let (length, ends) = (138.0 - offset.abs() * 0.8, -bow / 2.0);
        for (half, paint) in [(30.0, fill(0.0)), (17.0, fill(1.0))] {
            let mut cut = Path::default();
            cut.through([at(ends, length)]).bend(at(bow / 2.0 + half, 0.0), at(ends, -length));
            sketch.draw(cut.bend(at(bow / 2.0 - half, 0.0), at(ends, length)), paint);
        }
    }
}
