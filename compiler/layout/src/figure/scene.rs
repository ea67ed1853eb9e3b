//! Subjects that look like something: a creature's mask, a cut stone, a far country.

use super::sketch::{Path, Point, Sketch, edged, fill, line, polar, shares};
use super::subject::Subject;

/// A faceted face, lit from one side.
pub fn mask(sketch: &mut Sketch) {
    let (brow, cheek, jaw) =
        (sketch.between(36.0, 58.0), sketch.between(48.0, 72.0), sketch.between(14.0, 44.0));
    let (crown, eye_line) = ((0.0, sketch.between(-88.0, -52.0)), sketch.between(-8.0, 8.0));
    let (temple, bone) =
        ((brow, sketch.between(-58.0, -38.0)), (cheek, eye_line + sketch.between(0.0, 24.0)));
    let (corner, chin) = ((jaw, sketch.between(66.0, 84.0)), (0.0, sketch.between(88.0, 104.0)));
    let (bridge, nose, hollow) =
        ((0.0, eye_line - 6.0), (0.0, eye_line + 38.0), (jaw * 0.4 + 12.0, eye_line + 30.0));
    sketch.pick(&[horns, spikes, hood, feelers, ears, antlers])(sketch, temple);
    let facets = [
        ([crown, temple, bridge], 0.5),
        ([temple, bone, bridge], 0.22),
        ([bridge, bone, hollow], 0.36),
        ([bridge, hollow, nose], 0.7),
        ([bone, corner, hollow], 0.16),
        ([hollow, corner, nose], 0.3),
        ([nose, corner, chin], 0.44),
    ];
    for (points, shade) in facets {
        sketch.shape(points, edged(shade, 1.0));
        sketch.shape(points.map(|(x, y)| (-x, y)), edged(shade * 0.35, 1.0));
    }
    sketch.draw(Path::default().through([crown, temple, bone, corner, chin]), line(1.0, 2.4));
    sketch.draw(
        Path::default().through([crown, temple, bone, corner, chin].map(|(x, y)| (-x, y))),
        line(1.0, 2.4),
    );
    eyes(sketch, eye_line, brow.min(cheek));
    if sketch.chance(0.65) {
        teeth(sketch, nose.1 + 10.0, jaw.max(22.0) * 0.8);
    }
}

fn horns(sketch: &mut Sketch, (x, y): Point) {
    let count = sketch.pick(&[1, 1, 2, 3]);
    let (reach, curl) = (sketch.between(20.0, 75.0), sketch.between(-10.0, 55.0));
    for share in shares(count) {
        let root = (x - 10.0, y + 70.0 * share);
        let tip = (x + reach + 40.0 * share, -106.0 + 170.0 * share);
        let bend = (root.0.midpoint(tip.0) + curl, root.1.midpoint(tip.1) + curl * 0.5);
        for (side, shade) in [(1.0, 0.85), (-1.0, 0.4)] {
            let mut horn = Path::default();
            horn.through([(side * (root.0 - 14.0), root.1 - 4.0)])
                .bend((side * (bend.0 - 8.0), bend.1), (side * tip.0, tip.1));
            horn.bend(
                (side * (bend.0 + 12.0), bend.1 + 16.0),
                (side * (root.0 + 6.0), root.1 + 28.0),
            );
            sketch.draw(&horn, edged(shade - 0.3 * share, 1.4));
        }
    }
}

fn spikes(sketch: &mut Sketch, _: Point) {
    let (count, fan) = (sketch.pick(&[3, 4, 6]), sketch.between(0.16, 0.42));
    let half = 0.7 * fan / f32::from(count);
    for share in shares(count).collect::<Vec<_>>().into_iter().rev() {
        let (turn, length) = (fan * share, sketch.between(100.0, 112.0) + 30.0 * share);
        let spike = [polar(46.0, turn - half), polar(length, turn), polar(46.0, turn + half)];
        sketch.draw(Path::default().pair(&spike), edged(0.85 - 0.7 * share, 1.4));
    }
}

fn hood(sketch: &mut Sketch, (x, _): Point) {
    let (wide, shoulder) = (x + sketch.between(38.0, 58.0), sketch.between(110.0, 160.0));
    let half = [
        (0.0, -106.0),
        (wide * 0.74, -88.0),
        (wide, 24.0),
        (wide * 0.8, 70.0),
        (shoulder, 120.0),
        (0.0, 120.0),
    ];
    sketch.shape(half, edged(0.45, 1.6));
    sketch.shape(half.map(|(x, y)| (-x, y)), edged(0.2, 1.6));
    let opening =
        [(0.0, -96.0), (wide * 0.6, -76.0), (wide * 0.84, 22.0), (wide * 0.5, 90.0), (0.0, 114.0)];
    sketch.draw(Path::default().pair(&opening), fill(0.0));
}

fn feelers(sketch: &mut Sketch, (x, y): Point) {
    let (count, reach) = (sketch.pick(&[3, 4]), sketch.between(60.0, 100.0));
    for share in shares(count) {
        let root = (x - 12.0, y + 14.0 + 90.0 * share);
        let knee = (x + reach * sketch.between(0.5, 0.8), root.1 - 62.0 + 40.0 * share);
        let tip = (x + reach + 22.0 - 30.0 * share, knee.1 + 72.0);
        let limb = [root, knee, tip, (knee.0 - 3.0, knee.1 + 14.0), (root.0, root.1 + 16.0)];
        sketch.draw(Path::default().pair(&limb), edged(0.8 - 0.7 * share, 1.4));
    }
}

fn ears(sketch: &mut Sketch, (x, y): Point) {
    let tip = polar(sketch.between(112.0, 134.0), sketch.between(0.1, 0.2));
    let (top, bottom) = ((x - 24.0, y - 6.0), (x, y + 56.0));
    let lobe = (tip.0 * 0.9 + 8.0, tip.1 + 52.0);
    sketch.draw(Path::default().pair(&[top, tip, lobe, bottom]), edged(0.6, 1.6));
    let hollow = [(x - 10.0, y + 6.0), (tip.0 * 0.88, tip.1 * 0.8), (x, y + 40.0)];
    sketch.draw(Path::default().pair(&hollow), fill(0.08));
}

fn antlers(sketch: &mut Sketch, (x, y): Point) {
    let (count, end) = (sketch.pick(&[3, 4, 5]), (sketch.between(120.0, 150.0), y - 22.0));
    let mut antler = Path::default();
    antler.pair(&[(x - 16.0, y - 2.0), end, (x - 10.0, y + 22.0)]);
    for share in shares(count) {
        let (x, y) = (x + (end.0 - x) * share, y + 4.0 - 24.0 * share);
        let tip = (x + 4.0 + 26.0 * share, y - sketch.between(38.0, 54.0) + 16.0 * share);
        antler.pair(&[(x - 8.0, y), tip, (x + 8.0, y)]);
    }
    sketch.draw(&antler, edged(0.8, 1.4));
}

fn eyes(sketch: &mut Sketch, y: f32, reach: f32) {
    let (mut sockets, mut glow) = (Path::default(), Path::default());
    let slant = sketch.between(6.0, 18.0);
    match sketch.pick(&[0, 0, 1, 2, 3]) {
        0 => {
            sockets.pair(&[
                (6.0, y + 2.0),
                (reach, y - slant - 4.0),
                (reach - 8.0, y + 10.0),
                (18.0, y + 14.0),
            ]);
            glow.pair(&[(14.0, y + 4.0), (reach - 9.0, y - slant + 6.0), (reach - 14.0, y + 7.0)]);
        }
        1 => {
            sockets.round([
                (-reach, y - slant),
                (0.0, y - 6.0),
                (reach, y - slant),
                (reach - 5.0, y + 8.0),
                (0.0, y + 16.0),
                (5.0 - reach, y + 8.0),
            ]);
            glow.pair(&[(0.0, y + 2.0), (reach - 9.0, y - slant * 0.4), (0.0, y + 9.0)]);
        }
        2 => {
            sockets.circle((0.0, y - 4.0), 21.0);
            glow.pair(&[(0.0, y - 20.0), (8.0, y - 4.0), (0.0, y + 12.0)]);
        }
        _ => {
            for (x, y, size) in [(20.0, y + 4.0, 12.0), (reach - 8.0, y - 16.0, 7.5)] {
                sockets.circle((x, y), size).circle((-x, y), size);
                glow.circle((x, y), size * 0.5).circle((-x, y), size * 0.5);
            }
        }
    }
    sketch.draw(&sockets, edged(0.0, 1.6));
    sketch.draw(&glow, fill(1.0));
}

fn teeth(sketch: &mut Sketch, y: f32, half: f32) {
    let (count, depth) = (sketch.pick(&[1, 2, 3]), sketch.between(12.0, 22.0));
    let step = half / f32::from(count);
    sketch.shape(
        [(-half, y), (half, y), (half * 0.7, y + depth), (-half * 0.7, y + depth)],
        edged(0.0, 1.4),
    );
    let mut fangs = Path::default();
    for x in shares(count).map(|share| share * half) {
        fangs.pair(&[(x, y), (x + step, y), (x + step * 0.5, y + depth * 0.8)]);
    }
    sketch.draw(&fangs, fill(1.0));
}

/// A cut stone in a setting.
pub fn gem(sketch: &mut Sketch) {
    let (sides, start) = sketch.pick(&[
        (3, 0.5),
        (4, 0.0),
        (4, 0.125),
        (5, 0.5),
        (6, 0.0),
        (7, 0.0),
        (8, 0.0625),
        (10, 0.0),
    ]);
    let (wide, table, pear) = (
        sketch.between(0.68, 1.1),
        sketch.between(0.38, 0.62),
        sketch.pick(&[0.0, 0.0, 0.003, -0.003]),
    );
    let step = 1.0 / f32::from(sides);
    let at = |radius: f32, turn: f32| {
        let (x, y) = polar(radius, start + turn);
        (x * wide * (1.0 + y * pear), y)
    };
    let outer = sketch.pick(&[sunburst, band, casket, sparks])(sketch);
    let inner = outer * table * (step * std::f32::consts::PI).cos();
    for turn in shares(sides) {
        let lit = |turn: f32| 0.5 - 0.4 * polar(1.0, start + turn + 0.12).1;
        let (middle, before) = (at(inner, turn + step / 2.0), at(inner, turn - step / 2.0));
        sketch.shape(
            [at(outer, turn), at(outer, turn + step), middle],
            edged(lit(turn + step / 2.0), 1.3),
        );
        sketch.shape([at(outer, turn), middle, before], edged(lit(turn) * 0.4, 1.3));
    }
    sketch.shape(shares(sides).map(|turn| at(inner, turn + step / 2.0)), edged(0.8, 1.3));
}

/// Each setting returns the radius of the stone that it holds.
fn sunburst(sketch: &mut Sketch) -> f32 {
    let (radius, count) = (sketch.between(62.0, 84.0), sketch.pick(&[4, 8, 12, 20]));
    let mut rays = Path::default();
    for turn in shares(count) {
        rays.round([polar(radius, turn - 0.022), polar(108.0, turn), polar(radius, turn + 0.022)]);
    }
    sketch.draw(&rays, fill(0.7));
    sketch.disc((0.0, 0.0), radius, edged(0.04, 1.6));
    radius - 8.0
}

/// A chain that the stone hangs from.
fn band(sketch: &mut Sketch) -> f32 {
    let (spread, size) = (sketch.between(70.0, 150.0), sketch.between(4.0, 7.5));
    let mut links = Path::default();
    for share in shares((spread / size * 0.62) as u16 + 4) {
        let (x, y) = (spread * 1.1 * share, -62.0 - 66.0 * share * (0.5 + 0.5 * share));
        links.circle((x, y), size).circle((-x, y), size);
    }
    sketch.draw(&links, edged(0.2, 1.8));
    sketch.disc((0.0, 0.0), 66.0, edged(0.25, 1.6));
    sketch.shape([(-16.0, 62.0), (16.0, 62.0), (0.0, 106.0)], edged(0.7, 1.4));
    62.0
}

/// A plate with a stud at each corner.
fn casket(sketch: &mut Sketch) -> f32 {
    let (wide, cut) = (sketch.between(84.0, 140.0), sketch.between(14.0, 56.0));
    for (inset, shade) in [(0.0, 0.3), (9.0, 0.04)] {
        let (x, y) = (wide - inset, 92.0 - inset);
        let half = [(x - cut, -y), (x, cut - y), (x, y - cut), (x - cut, y)];
        sketch.shape(half.into_iter().chain(half.map(|(x, y)| (-x, -y))), edged(shade, 1.4));
    }
    for (x, y) in [(1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)] {
        sketch.disc((x * (wide - 4.0 - cut / 2.0), y * (88.0 - cut / 2.0)), 8.0, edged(0.85, 1.4));
    }
    66.0
}

fn sparks(sketch: &mut Sketch) -> f32 {
    for turn in [0.17, 0.31, 0.69, 0.84] {
        let ((x, y), size) = (polar(sketch.between(112.0, 150.0), turn), sketch.between(9.0, 24.0));
        let point = |at: u8| {
            polar(if at.is_multiple_of(2) { size } else { size * 0.22 }, f32::from(at) / 8.0)
        };
        sketch.shape((0..8).map(point).map(|(dx, dy)| (x + dx, y + dy)), fill(1.0));
    }
    102.0
}

/// Ranges of hills under a sun, and on the nearest the subject, or else something built.
pub fn landscape(sketch: &mut Sketch, subject: Option<Subject>) {
    let (across, down) = sketch.reach;
    let mut stars = Path::default();
    for _ in 0..40 {
        stars.circle(sketch.anywhere(), sketch.between(0.5, 1.5));
    }
    sketch.draw(&stars, fill(0.6));
    let (sun, radius) = (
        (across * sketch.between(-0.55, 0.55), sketch.between(-48.0, -15.0)),
        sketch.between(28.0, 52.0),
    );
    for (halo, shade) in [(2.2, 0.06), (1.7, 0.12), (1.3, 0.22), (1.0, 0.95)] {
        sketch.disc(sun, radius * halo, fill(shade));
    }
    if sketch.chance(0.4) {
        sketch.disc((sun.0 + radius * 0.3, sun.1 - radius * 0.15), radius * 0.82, fill(0.22));
    }
    let (peaks, rough) = (sketch.pick(&[7, 11, 17]), sketch.between(18.0, 44.0));
    for (level, shade, roughness) in [(8.0, 0.42, 1.0), (38.0, 0.26, 0.75), (66.0, 0.14, 0.5)] {
        let ridge: Vec<Point> = shares(peaks)
            .map(|share| {
                (
                    (share * 2.7 - 1.15) * across + sketch.between(-12.0, 12.0),
                    level + sketch.between(-rough, rough * 0.6) * roughness,
                )
            })
            .collect();
        sketch.shape(
            ridge.into_iter().chain([(across * 1.3, down + 9.0), (-across * 1.3, down + 9.0)]),
            edged(shade, 1.1),
        );
    }
    let x = -sun.0.signum() * across * sketch.between(0.15, 0.55);
    match subject {
        Some(subject) => subject.stand(sketch, x),
        None => building(sketch, x),
    }
    let ground = [
        (-across - 9.0, 108.0),
        (x - 50.0, 94.0),
        (x + 50.0, 94.0),
        (across + 9.0, 104.0),
        (across + 9.0, down + 9.0),
        (-across - 9.0, down + 9.0),
    ];
    sketch.shape(ground, edged(0.0, 1.8));
}

fn building(sketch: &mut Sketch, x: f32) {
    let half: &[Point] = sketch.pick(&[
        &[(0.0, -128.0), (11.0, -112.0), (17.0, 0.0)][..],
        &[
            (0.0, -84.0),
            (40.0, -84.0),
            (36.0, -70.0),
            (29.0, -70.0),
            (31.0, 0.0),
            (18.0, 0.0),
            (18.0, -66.0),
            (0.0, -66.0),
        ],
        &[(0.0, -132.0), (18.0, -100.0), (12.0, -96.0), (14.0, -44.0), (28.0, -44.0), (30.0, 0.0)],
        &[(0.0, -58.0), (46.0, 0.0), (14.0, 0.0), (0.0, -30.0)],
    ]);
    let outline = half.iter().copied().chain(half.iter().rev().map(|&(x, y)| (-x, y)));
    sketch.shape(outline.map(|(dx, dy)| (x + dx, 96.0 + dy)), edged(0.0, 1.8));
}
