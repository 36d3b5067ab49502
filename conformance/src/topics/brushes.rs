//! Boxes that are turned, mirrored, pivoted and sheered, against the BSP that the editor builds.
//!
//! A case is a box's half sizes and then its actor's properties. Its result is the planes of its
//! nodes.

use fastrand::Rng;

use super::cases::{joined, numbers, pick, within};
use crate::installation::Installation;
use crate::recording::{Build, Difference, Observation};
use crate::topic::Topic;
use uplane::level::{Polygon, Solid};
use uplane::wording::Decimal;
use uplane::{Game, Plane, import};

/// The boxes stand in a grid with this many along each edge, far enough apart not to touch.
const GRID: i32 = 5;
const SPACING: i32 = 12_000;

/// How far a corner of an imported face may be from the built one.
const TOLERANCE: f32 = 0.05;

const SHEER_AXES: [&str; 7] = ["None", "XY", "XZ", "YX", "YZ", "ZX", "ZY"];

pub struct Brushes;

fn triple(names: [&str; 3], mut value: impl FnMut() -> String) -> String {
    format!("({})", joined(names.map(|name| format!("{name}={}", value())), ","))
}

fn scale(rng: &mut Rng) -> String {
    let mut factor = || (pick(rng, &[1.0, 1.0, -1.0]) * (1.25 + within(rng, 0.75))).to_string();
    let mut members = vec![format!("Scale={}", triple(["X", "Y", "Z"], &mut factor))];
    if rng.bool() {
        members.push(format!("SheerRate={}", within(rng, 1.0)));
    }
    if rng.u8(..8) > 0 {
        members.push(format!("SheerAxis=SHEER_{}", pick(rng, &SHEER_AXES)));
    }
    format!("({})", members.join(","))
}

fn random_case(rng: &mut Rng, cell: i32) -> String {
    let [x, y, z] = [cell % GRID, cell / GRID % GRID, cell / GRID / GRID]
        .map(|place| (place - GRID / 2) * SPACING);
    let mut words = vec![
        joined([(); 3].map(|()| rng.u8(64..=192)), ","),
        format!("Location=(X={x},Y={y},Z={z})"),
    ];
    let step = pick(rng, &[1, 1, 1, 16_384]);
    let properties = [
        format!(
            "Rotation={}",
            triple(["Pitch", "Yaw", "Roll"], || (rng.i32(-70_000..70_000) / step * step)
                .to_string())
        ),
        format!("PrePivot={}", triple(["X", "Y", "Z"], || rng.i8(..).to_string())),
        format!("MainScale={}", scale(rng)),
        format!("PostScale={}", scale(rng)),
    ];
    for property in properties {
        if rng.u8(..4) > 0 {
            words.push(property);
        }
    }
    words.join(" ")
}

/// The polygon on one side of a box, wound to face outwards.
fn face(half_sizes: &[f32], axis: usize, side: f32) -> String {
    let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(|(across, up)| {
        let mut signs = [side, across * side, up];
        signs.rotate_right(axis);
        let members = signs.iter().zip(half_sizes).map(|(sign, size)| Decimal(sign * size));
        format!("Vertex {}\n", joined(members, ","))
    });
    format!("Begin Polygon\n{}End Polygon\n", corners.concat())
}

/// A box as an actor of that class. `case` is its half sizes, and then its properties.
pub fn actor(class: &str, name: &str, case: &str) -> String {
    let (half_sizes, properties) = case.split_once(' ').unwrap_or((case, ""));
    let (half_sizes, properties) = (numbers(half_sizes), properties.replace(' ', "\n"));
    let faces: String =
        (0..3).flat_map(|axis| [-1.0, 1.0].map(|side| face(&half_sizes, axis, side))).collect();
    format!(
        "Begin Actor Class={class} Name={name}\n{properties}\nBegin Brush Name={name}Model\nBegin PolyList\n\
         {faces}End PolyList\nEnd Brush\nBrush=Model'MyLevel.{name}Model'\nEnd Actor\n"
    )
}

/// The editor takes the first actor for the level's, and the second for its own builder brush.
pub fn level_of(actors: impl Iterator<Item = String>) -> String {
    let info = "Begin Actor Class=LevelInfo Name=LevelInfo0\nEnd Actor\n";
    let builder = actor("Brush", "Builder", "8,8,8");
    format!("Begin Map\n{info}{builder}{}End Map\n", actors.collect::<String>())
}

fn level(cases: &[&str]) -> String {
    level_of(cases.iter().enumerate().map(|(number, case)| {
        actor("Brush", &format!("Case{number}"), &format!("{case} CsgOper=CSG_Subtract"))
    }))
}

fn imported_faces(case: &str) -> Result<Vec<Polygon>, import::Diagnostic> {
    let import = import::read("Level.t3d", level(&[case]).into_bytes())?;
    Ok(import.brushes().flat_map(Solid::polygons).cloned().collect())
}

/// How far a face is from the nearest of the nodes, which face the other way.
fn gap(face: &Polygon, nodes: &[Plane]) -> f32 {
    let facing = nodes.iter().filter(|node| node.normal().dot(face.plane().normal()) < 0.0);
    let furthest_corner = |node: &Plane| {
        face.vertices().map(|corner| node.distance_to(corner).abs()).fold(0.0, f32::max)
    };
    facing.map(furthest_corner).fold(f32::INFINITY, f32::min)
}

fn fault(observed: &Observation) -> Option<String> {
    let members = numbers::<f32>(&observed.result.replace(' ', ","));
    let nodes: Vec<_> = members.as_chunks::<4>().0.iter().copied().map(Plane::from).collect();
    match imported_faces(&observed.case) {
        Ok(faces) if faces.len() == 6 => {
            let largest = faces.iter().map(|face| gap(face, &nodes)).fold(0.0, f32::max);
            (largest > TOLERANCE).then(|| format!("a face is {largest} units away"))
        }
        Ok(faces) => Some(format!("{} faces", faces.len())),
        Err(refusal) => Some(refusal.to_string()),
    }
}

/// The brushes of the built map must have the faces that its `.t3d` does.
fn ensure_brushes_survive(cases: &[&str], built: &[u8]) -> anyhow::Result<()> {
    let map = import::read_all(&[("Level.unr", built)], &import::Options::default().brushes())?;
    let corners = |faces: &[Polygon]| faces.iter().flat_map(Polygon::vertices).collect::<Vec<_>>();
    anyhow::ensure!(map.brushes().count() == cases.len(), "the built map has lost a brush");
    for (case, brush) in cases.iter().zip(map.brushes()) {
        let (expected, found) = (corners(&imported_faces(case)?), corners(brush.polygons()));
        let agree = expected.len() == found.len()
            && expected.iter().zip(&found).all(|(&a, &b)| (a - b).length() <= TOLERANCE);
        anyhow::ensure!(agree, "the built map has another brush for {case}");
    }
    Ok(())
}

impl Topic for Brushes {
    fn name(&self) -> &'static str {
        "brushes"
    }

    fn cases(&self, _: Game, rng: &mut Rng) -> Vec<String> {
        (0..GRID.pow(3)).map(|cell| random_case(rng, cell)).collect()
    }

    fn observe(&self, game: &Installation, cases: &[&str]) -> anyhow::Result<Vec<String>> {
        let built = game.build_map(&level(cases))?;
        ensure_brushes_survive(cases, &built)?;
        let map = import::read("Level.unr", built)?;
        let planes_of = |number: usize| {
            let brush = format!("Case{number}");
            let nodes =
                map.records().iter().filter(|node| node.owner().eq_ignore_ascii_case(&brush));
            let mut planes: Vec<_> = nodes
                .map(|node| joined(<[f32; 4]>::from(node.plane()).map(Decimal), ","))
                .collect();
            planes.sort();
            planes.dedup();
            planes.join(" ")
        };
        Ok((0..cases.len()).map(planes_of).collect())
    }

    fn differences(&self, _: &Build, observations: &[Observation]) -> Vec<Difference> {
        observations
            .iter()
            .filter_map(|observed| Some(observed.difference("import", fault(observed)?)))
            .collect()
    }
}
