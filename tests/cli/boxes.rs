//! `HullTouchesBox`, against a separating-axis test that knows only a shape's corners.

use fastrand::Rng;
use glam::DVec3;
use uplane::level::Region;
use uplane::{Plane, Vector};

use crate::support::Sandbox;

/// An endless shape is tested as one that reaches this far.
const FAR: f64 = 1e5;
const TOLERANCE: f64 = 0.1;

struct Shape {
    planes: Vec<Plane>,
    corners: Vec<DVec3>,
    /// The corners that are not stand-ins for infinity.
    near: Vec<DVec3>,
}

fn point(rng: &mut Rng, reach: f64) -> DVec3 {
    DVec3::from([(); 3].map(|()| rng.f64() * 2.0 - 1.0)) * reach
}

fn narrow(point: DVec3) -> Vector {
    point.as_vec3().to_array().into()
}

/// A tetrahedron: plain, a needle or a blade. An open one lacks the face across from its first corner.
fn shape(rng: &mut Rng, kind: usize) -> Shape {
    let tip = point(rng, 2000.0);
    let [a, b, c] = [(); 3].map(|()| point(rng, 300.0));
    let spokes = match kind % 3 {
        0 => [a, b, c],
        1 => [a, a + b * 0.02, a + c * 0.02],
        _ => [a, b, (a + b) * 0.4 + c * 0.005],
    };
    let is_open = kind % 4 == 3;
    let near = [tip, tip + spokes[0], tip + spokes[1], tip + spokes[2]];
    let face = |across: usize| {
        let [p, q, r] = [1, 2, 3].map(|step| near[(across + step) % 4]);
        let normal = (q - p).cross(r - p).normalize();
        let normal = normal * normal.dot(p - near[across]).signum();
        Plane::from(normal.extend(normal.dot(p)).as_vec4().to_array())
    };
    let far = spokes.map(|spoke| tip + spoke.normalize() * FAR);
    let corners = if is_open { vec![tip, far[0], far[1], far[2]] } else { near.to_vec() };
    Shape { planes: (usize::from(is_open)..4).map(face).collect(), corners, near: near.to_vec() }
}

/// Tries every axis that two differences of corners, or of the box's, could give.
fn touches(corners: &[DVec3], center: DVec3, extent: DVec3) -> bool {
    let spokes = corners
        .iter()
        .enumerate()
        .flat_map(|(index, &a)| corners[..index].iter().map(move |&b| a - b));
    let directions: Vec<_> = spokes.chain(DVec3::AXES).collect();
    let mut axes = directions
        .iter()
        .flat_map(|a| directions.iter().filter_map(|b| a.cross(*b).try_normalize()));
    axes.all(|axis| {
        corners.iter().any(|&corner| axis.dot(corner - center) <= axis.abs().dot(extent))
    })
}

fn entry(name: &str, shape: &Shape) -> String {
    let planes: Vec<_> = shape.planes.iter().map(|plane| format!("\"{plane}\"")).collect();
    format!("[[region]]\nname = \"{name}\"\nplanes = [{}]\n", planes.join(", "))
}

/// A box near an edge or a corner, from far smaller than the shape to larger.
fn probe(rng: &mut Rng, shape: &Shape) -> (DVec3, DVec3) {
    let [a, b] = [(); 2].map(|()| *rng.choice(&shape.near).unwrap());
    let size = *rng.choice(&[0.0, 0.5, 40.0, 600.0]).unwrap();
    let extent = point(rng, size).abs();
    let offset = point(rng, 1.6) * (extent + 0.3);
    (a.lerp(b, rng.f64() * 1.2 - 0.1) + offset, extent)
}

#[test]
fn a_box_touches_what_no_axis_separates_it_from() {
    let mut rng = Rng::with_seed(1);
    let shapes: Vec<_> = (0..48).map(|kind| shape(&mut rng, kind)).collect();
    // Hulls of six parts are searched, and hulls of one are not.
    let groups: Vec<_> = shapes[..36].chunks(6).chain(shapes[36..].chunks(1)).collect();
    let entries = groups
        .iter()
        .enumerate()
        .flat_map(|(hull, parts)| parts.iter().map(move |part| entry(&format!("H{hull}"), part)));
    let text: String = entries.collect();
    let import = uplane::import::read("a.toml", text.clone().into_bytes()).unwrap();
    let regions: Vec<Region> = import.brushes().map(|brush| brush.region().unwrap()).collect();

    let (mut seen, mut calls, mut answers) = ([0, 0], Vec::new(), Vec::new());
    for case in 0..6000 {
        let hull = rng.usize(..groups.len());
        let part = rng.choice(groups[hull]).unwrap();
        let (center, extent) = probe(&mut rng, part);
        let answer = regions[hull].touches_box(narrow(center), narrow(extent));
        let touches_any =
            |extent| groups[hull].iter().any(|part| touches(&part.corners, center, extent));
        if answer {
            assert!(touches_any(extent + TOLERANCE), "hull {hull} is clear of {center}, {extent}");
        } else if extent.min_element() > TOLERANCE {
            assert!(!touches_any(extent - TOLERANCE), "hull {hull} touches {center}, {extent}");
        }
        seen[usize::from(answer)] += 1;
        if case % 8 == 0 {
            calls.push(format!("HullTouchesBox({hull}, {}, {})", narrow(center), narrow(extent)));
            answers.push(answer);
        }
    }
    assert!(seen.iter().all(|&count| count > 1000), "{seen:?}");

    let sandbox = Sandbox::with("a.toml", text);
    sandbox.run("import a.toml --engine ut99 --out Zones.uc").succeeds();
    assert_eq!(sandbox.values("--script Zones.uc --engine ut99", calls), answers);
}
