//! Regions of awkward brushes, against a count of crossings that knows nothing of planes.

use fastrand::Rng;
use uplane::level::Region;
use uplane::{Segment, Vector};

use crate::support::Sandbox;
use crate::support::t3d::{ADD, Face, brush, cuboid, map};

type Point = [f64; 3];

/// A prism on a star with that many points. Its top is in triangles, and its walls are twisted.
fn star(rng: &mut Rng, points: usize, twist: f32) -> Vec<Face> {
    let outline: Vec<_> = (0..2 * points)
        .map(|corner| {
            (
                corner as f32 * std::f32::consts::PI / points as f32,
                rng.f32() * 60.0 + [40.0, 120.0][corner % 2],
            )
        })
        .collect();
    let at = |corner: usize, z: f32| {
        let (angle, radius) = outline[corner % outline.len()];
        let (sin, cos) = (angle + z * twist).sin_cos();
        [radius * cos, radius * sin, z]
    };
    let corners = || 0..outline.len();
    let walls = corners().map(|i| vec![at(i, 0.0), at(i + 1, 0.0), at(i + 1, 64.0), at(i, 64.0)]);
    let top = corners().map(|i| vec![[0.0, 0.0, 64.0], at(i, 64.0), at(i + 1, 64.0)]);
    walls.chain(top).chain([corners().rev().map(|i| at(i, 0.0)).collect()]).collect()
}

fn shapes(rng: &mut Rng) -> Vec<Vec<Face>> {
    let cavity =
        cuboid([-30.0; 3], [50.0; 3]).into_iter().map(|face| face.into_iter().rev().collect());
    let hollow = cuboid([-90.0; 3], [90.0; 3]).into_iter().chain(cavity).collect();
    let step = |n: f32| cuboid([n * 32.0 - 90.0, -50.0, -20.0], [n * 32.0 - 58.0, 50.0, n * 16.0]);
    let stairs = (0..6).flat_map(|n| step(n as f32)).collect();
    vec![star(rng, 5, 0.0), star(rng, 9, 0.000_01), star(rng, 4, 0.002), hollow, stairs]
}

/// The faces that a ray straight up leaves through, less those that it enters through.
fn winding_number(faces: &[Face], [x, y, z]: Point) -> i32 {
    let triangles = faces
        .iter()
        .flat_map(|face| face.windows(2).skip(1).map(|pair| [face[0], pair[0], pair[1]]));
    let crossing = |triangle: [[f32; 3]; 3]| {
        let [a, b, c] = triangle.map(|corner| corner.map(f64::from));
        let side = |p: Point, q: Point| (p[0] - x) * (q[1] - y) - (p[1] - y) * (q[0] - x);
        let weights = [side(b, c), side(c, a), side(a, b)];
        let total: f64 = weights.iter().sum();
        let height = (weights[0] * a[2] + weights[1] * b[2] + weights[2] * c[2]) / total;
        if weights.iter().all(|weight| weight * total > 0.0) && height > z {
            total.signum() as i32
        } else {
            0
        }
    };
    triangles.map(crossing).sum()
}

/// `None` within about 0.01 of a face.
fn is_inside(faces: &[Face], point: Vector) -> Option<bool> {
    let answers = (0..8).map(|corner| {
        let nudge = |axis: usize| if corner >> axis & 1 == 0 { -0.01 } else { 0.0101 };
        let point = <[f32; 3]>::from(point);
        winding_number(faces, std::array::from_fn(|axis| f64::from(point[axis]) + nudge(axis))) > 0
    });
    let inside = answers.filter(|&answer| answer).count();
    (inside % 8 == 0).then_some(inside == 8)
}

fn regions(level: &str) -> Vec<Region> {
    let import = uplane::import::read("a.t3d", level.into()).unwrap();
    import.brushes().map(|brush| brush.region().unwrap()).collect()
}

fn point(rng: &mut Rng, reach: f32) -> Vector {
    [(); 3].map(|()| (rng.f32() * 2.0 - 1.0) * reach).into()
}

#[test]
fn a_region_holds_what_its_faces_wind_around() {
    let mut rng = Rng::with_seed(1);
    for faces in shapes(&mut rng) {
        let region = &regions(&brush("A", &[ADD], &faces))[0];
        let mut seen = [0, 0];
        for case in 0..2000 {
            // Every other point is near an edge or a diagonal.
            let face = rng.choice(&faces).unwrap();
            let [a, b] = [(); 2].map(|()| Vector::from(*rng.choice(face).unwrap()));
            let point = if case % 2 == 0 {
                point(&mut rng, 130.0)
            } else {
                a + (b - a) * rng.f32() + point(&mut rng, 0.2)
            };
            if let Some(expected) = is_inside(&faces, point) {
                assert_eq!(region.contains(point), expected, "{point}");
                seen[usize::from(expected)] += 1;
            }
        }
        assert!(seen.iter().all(|&count| count > 200), "{seen:?}");
    }
}

#[test]
fn nothing_is_inside_before_a_segments_first_contact() {
    let mut rng = Rng::with_seed(2);
    for faces in shapes(&mut rng) {
        let region = &regions(&brush("A", &[ADD], &faces))[0];
        for _ in 0..60 {
            let path = Segment::new(point(&mut rng, 130.0), point(&mut rng, 130.0));
            let (at, contact) =
                (|t: f32| path.start + (path.end - path.start) * t, region.first_contact(path));
            let before = (0..40)
                .map(|step| step as f32 / 40.0)
                .filter(|&t| contact.is_none_or(|contact| t < contact));
            assert!(before.map(at).all(|point| is_inside(&faces, point) != Some(true)), "{path:?}");
            assert!(contact.is_none_or(|t| is_inside(&faces, at(t)) != Some(false)), "{path:?}");
        }
    }
}

#[test]
fn the_search_in_a_class_finds_the_first_region_that_holds_a_point() {
    let mut rng = Rng::with_seed(3);
    let mut shapes = shapes(&mut rng);
    shapes.splice(0..0, vec![cuboid([-100.0; 3], [100.0; 3]); 5]);
    let placed = shapes.iter().flat_map(|faces| [faces; 6]).enumerate().map(|(number, faces)| {
        let (location, yaw) = (point(&mut rng, 500.0), rng.u16(..));
        brush(
            &format!("B{number}"),
            &[ADD, &format!("Location={location}"), &format!("Rotation=(Yaw={yaw})")],
            faces,
        )
    });
    let level = map(&placed.collect::<Vec<_>>());
    let regions = regions(&level);
    let points: Vec<_> =
        (0..600).map(|case| point(&mut rng, if case % 10 == 0 { 5000.0 } else { 550.0 })).collect();
    let first = |point: &Vector| {
        regions.iter().position(|region| region.contains(*point)).map_or(-1, |hull| hull as i32)
    };
    let expected: Vec<_> = points.iter().map(first).collect();
    assert!(expected.iter().filter(|&&hull| hull >= 30).count() > 10);

    let sandbox = Sandbox::with("a.t3d", level);
    sandbox.run("import a.t3d --engine ut99 --out Zones.uc").succeeds();
    assert!(sandbox.read("Zones.uc").contains("CutNormals"));
    let calls = points.iter().map(|point| format!("FindHull({point})"));
    assert_eq!(sandbox.values("--script Zones.uc --engine ut99", calls), expected);
}

/// A block with a roof of two slopes, as a prism along Y. Its last face is the ridge's flat top.
fn house() -> Vec<Face> {
    let outline = [(8.0, 0.0), (8.0, 8.0), (4.0, 12.0), (-4.0, 12.0), (-8.0, 8.0), (-8.0, 0.0)];
    let at = |corner: usize, y: f32| [outline[corner % 6].0, y, outline[corner % 6].1];
    let ends = [(0..6).map(|i| at(i, 0.0)).collect(), (0..6).rev().map(|i| at(i, 16.0)).collect()];
    let sides =
        [0, 1, 3, 4, 5, 2].map(|i| vec![at(i, 0.0), at(i, 16.0), at(i + 1, 16.0), at(i + 1, 0.0)]);
    ends.into_iter().chain(sides).collect()
}

#[test]
fn the_planes_of_an_open_brush_may_close_it() {
    // Without the flat top, the slopes meet at a height of 16.
    let level = brush("House", &[ADD], &house()[..7]);
    let region = &regions(&level)[0];
    let heights = [1.0, 15.0, 17.0].map(|z| region.contains(Vector::new(0.0, 8.0, z)));
    assert_eq!(heights, [true, true, false]);
    let sandbox = Sandbox::with("a.t3d", level);
    let hit = &sandbox
        .run("trace a.t3d --from 1,8,20 --dir 0,0,-1 --format json")
        .succeeds()
        .json()["hit"];
    assert_eq!(hit["plane"]["name"], "Polygon(3)");
    assert!((hit["t"].as_f64().unwrap() - 5.0).abs() < 1e-4, "{hit}");
}

#[test]
fn shells_that_overlap_hold_all_of_both() {
    let shells =
        [cuboid([0.0; 3], [8.0; 3]), cuboid([4.0; 3], [12.0; 3]), cuboid([1.0; 3], [2.0; 3])];
    let region = &regions(&brush("A", &[ADD], &shells.concat()))[0];
    for corner in 0..14 * 14 * 14 {
        let point = [corner % 14, corner / 14 % 14, corner / 196].map(|step| step as f32 - 0.5);
        let is_between = |low, high| point.iter().all(|member| (low..high).contains(member));
        assert_eq!(region.contains(point.into()), is_between(0.0, 8.0) || is_between(4.0, 12.0));
    }
}

#[test]
fn the_search_changes_no_answer_on_the_faces_of_cells_that_fill_space() {
    let mut rng = Rng::with_seed(4);
    let mut cells: Vec<_> = (0..64)
        .map(|cell| [cell % 4, cell / 4 % 4, cell / 16].map(|step| step as f32 * 64.0))
        .collect();
    rng.shuffle(&mut cells);
    for turn in ["Rotation=(Yaw=0)", "Rotation=(Pitch=3000,Yaw=7000)"] {
        let block = |low: &[f32; 3]| cuboid(*low, low.map(|end| end + 64.0));
        let brushes = cells
            .iter()
            .enumerate()
            .map(|(number, low)| brush(&format!("B{number}"), &[ADD, turn], &block(low)));
        let level = map(&brushes.collect::<Vec<_>>());
        let regions = regions(&level);
        // Each point is put on up to three faces of one cell, where the last bit decides.
        let points = (0..600).map(|case| {
            let faces = rng.choice(&regions).unwrap().hulls().next().unwrap().planes;
            let start = point(&mut rng, 150.0) + Vector::new(100.0, 128.0, 128.0);
            (0..case % 4).fold(start, |at, _| rng.choice(faces).unwrap().project_point(at))
        });
        let points: Vec<_> = points.collect();
        let first = |point: &Vector| {
            regions.iter().position(|region| region.contains(*point)).map_or(-1, |hull| hull as i32)
        };
        let expected: Vec<_> = points.iter().map(first).collect();
        assert!(expected.iter().filter(|&&hull| hull >= 0).count() > 150);

        let sandbox = Sandbox::with("a.t3d", level);
        sandbox.run("import a.t3d --engine ut99 --out Zones.uc").succeeds();
        let calls = points.iter().map(|point| format!("FindHull({point})"));
        assert_eq!(sandbox.values("--script Zones.uc --engine ut99", calls), expected);
    }
}
