//! Cuts a closed brush of any shape into convex parts.
//!
//! A box around it is cut along its faces until no face is left inside any piece. Each piece is then
//! wholly in or out, and the winding number at its middle says which. That asks nothing of how the
//! faces meet, so T-junctions, shells that overlap and faces inside do no harm.

use std::cmp::Reverse;
use std::f64::consts::PI;

use glam::DVec3;

use super::NotARegion;
use super::cell::{Cell, part_behind};
use crate::Plane;
use crate::level::shapes::{Polygon, WidePlane, vector_area};

pub const MAX_CUTS: usize = 20_000;

/// A vertex this near to a plane is in it. The parts follow the faces as closely.
const THICKNESS: f64 = 0.002;
/// How many faces are tried for each cut.
const CANDIDATES: usize = 24;

/// About how far 32-bit arithmetic misplaces a plane: this much, and this share of the coordinates.
const ROUNDING: f64 = 0.001;
const RELATIVE_ROUNDING: f64 = 2e-7;
/// A corner that such an error moves this many times as far is a sharp one.
const SHARPNESS: f64 = 3.0;

/// What lies of a flat face in one cell.
struct Fragment {
    plane: WidePlane,
    vertices: Vec<DVec3>,
}

/// A cell that is still to be looked at.
struct Task {
    cell: Cell,
    fragments: Vec<Fragment>,
    /// Its place among the pieces.
    piece: usize,
}

/// A node of the tree of cuts. Its halves come after it.
struct Piece {
    /// The piece that it was cut from, and the plane that it is behind.
    origin: Option<(usize, WidePlane)>,
    halves: Option<[usize; 2]>,
    is_solid: bool,
}

/// None, if the faces enclose nothing.
pub fn convex_parts(polygons: &[Polygon]) -> Result<Vec<Vec<Plane>>, NotARegion> {
    let vertices = || polygons.iter().flat_map(|polygon| &polygon.vertices).copied();
    let low = vertices().fold(DVec3::INFINITY, DVec3::min).floor() - 1.0;
    let high = vertices().fold(DVec3::NEG_INFINITY, DVec3::max).ceil() + 1.0;
    let (whole, rounding) = (
        Cell::cuboid(low, high),
        ROUNDING + low.abs().max(high.abs()).max_element() * RELATIVE_ROUNDING,
    );

    let mut pieces = cut_up(&whole, polygons)?;
    for index in (0..pieces.len()).rev() {
        if let Some(halves) = pieces[index].halves {
            pieces[index].is_solid = halves.iter().all(|&half| pieces[half].is_solid);
        }
    }
    let is_a_part = |piece: &&Piece| {
        piece.is_solid && piece.origin.is_none_or(|(parent, _)| !pieces[parent].is_solid)
    };
    let parts: Vec<_> = pieces
        .iter()
        .filter(is_a_part)
        .map(|piece| {
            let origins = std::iter::successors(piece.origin, |&(parent, _)| pieces[parent].origin);
            let mut cuts: Vec<_> = origins.map(|(_, plane)| plane).collect();
            cuts.reverse();
            bounding_planes(whole.clone(), &cuts, rounding)
        })
        .collect();
    Ok(parts)
}

fn cut_up(whole: &Cell, polygons: &[Polygon]) -> Result<Vec<Piece>, NotARegion> {
    let mut pieces = vec![Piece { origin: None, halves: None, is_solid: false }];
    let fragments = polygons.iter().flat_map(flat_fragments).collect();
    let mut tasks = vec![Task { cell: whole.clone(), fragments, piece: 0 }];
    let mut cuts = 0;
    while let Some(Task { cell, fragments, piece }) = tasks.pop() {
        let Some(plane) = best_cut(&fragments) else {
            pieces[piece].is_solid = winding_number(polygons, cell.middle()) > 0.5;
            // What is inside cannot reach the walls of the box, unless through a hole.
            let is_in_wall = |face| whole.planes().any(|wall| wall == face);
            if pieces[piece].is_solid && cell.planes().any(is_in_wall) {
                return Err(NotARegion::Open);
            }
            continue;
        };
        cuts += 1;
        if cuts > MAX_CUTS {
            return Err(NotARegion::TooManyFaces);
        }
        let behind =
            |plane| fragments.iter().filter_map(|fragment| fragment.behind(plane)).collect();
        let sides = [plane, plane.flipped()];
        // A face may lie in a wall of the cell, and then cuts nothing off.
        if let Some(&side) = sides.iter().find(|&&side| !cell.reaches_past(side)) {
            tasks.push(Task { cell, fragments: behind(side), piece });
            continue;
        }

        pieces[piece].halves = Some(sides.map(|side| {
            let mut half = cell.clone();
            half.cut(side);
            tasks.push(Task { cell: half, fragments: behind(side), piece: pieces.len() });
            pieces.push(Piece { origin: Some((piece, side)), halves: None, is_solid: false });
            pieces.len() - 1
        }));
    }
    Ok(pieces)
}

/// A bent face is taken for a fan of triangles around its first vertex.
fn fan(polygon: &Polygon) -> impl Iterator<Item = [DVec3; 3]> {
    let corners = &polygon.vertices;
    corners.windows(2).skip(1).map(|pair| [corners[0], pair[0], pair[1]])
}

fn flat_fragments(polygon: &Polygon) -> Vec<Fragment> {
    let whole = Fragment { plane: polygon.plane, vertices: polygon.vertices.clone() };
    if whole.sides_of(polygon.plane) == [false; 2] {
        return vec![whole];
    }
    let triangle = |corners: [DVec3; 3]| {
        Some(Fragment { plane: WidePlane::through(&corners)?, vertices: corners.into() })
    };
    // Each must lie in its own plane, or no cut would ever take it away.
    fan(polygon)
        .filter_map(triangle)
        .filter(|flat| flat.sides_of(flat.plane) == [false; 2])
        .collect()
}

impl Fragment {
    /// Whether it reaches behind the plane, and in front of it.
    fn sides_of(&self, plane: WidePlane) -> [bool; 2] {
        let reaches = |side: f64| {
            self.vertices.iter().any(|&vertex| side * plane.distance_to(vertex) > THICKNESS)
        };
        [reaches(-1.0), reaches(1.0)]
    }

    fn behind(&self, plane: WidePlane) -> Option<Self> {
        let [reaches_behind, _] = self.sides_of(plane);
        reaches_behind.then(|| Self {
            plane: self.plane,
            vertices: part_behind(&self.vertices, plane, THICKNESS),
        })
    }
}

/// The plane that splits the fewest faces gives the fewest parts. Of equals, a larger face is better.
fn best_cut(fragments: &[Fragment]) -> Option<WidePlane> {
    let cost = |candidate: &&Fragment| {
        let splits =
            fragments.iter().filter(|other| other.sides_of(candidate.plane) == [true; 2]).count();
        (splits, Reverse(vector_area(&candidate.vertices).length() as u64))
    };
    let candidates = fragments.iter().step_by(fragments.len().div_ceil(CANDIDATES).max(1));
    Some(candidates.min_by_key(cost)?.plane)
}

/// How many times the faces wrap around the point: their solid angles, in whole spheres.
fn winding_number(polygons: &[Polygon], point: DVec3) -> f64 {
    let half_angle = |triangle: [DVec3; 3]| {
        let [a, b, c] = triangle.map(|corner| (corner - point).normalize_or_zero());
        a.dot(b.cross(c)).atan2(1.0 + a.dot(b) + b.dot(c) + c.dot(a))
    };
    polygons.iter().flat_map(fan).map(half_angle).sum::<f64>() / (2.0 * PI)
}

/// The cuts that give the cell a face. So that rounding cannot draw a sharp corner out into a
/// spike, a cut that only touches one stays too.
fn bounding_planes(mut cell: Cell, cuts: &[WidePlane], rounding: f64) -> Vec<Plane> {
    cuts.iter().for_each(|&cut| cell.cut(cut));
    let mut planes: Vec<_> = cell.planes().collect();
    let mut at_worst = Cell::behind(planes.iter().copied(), rounding);
    for &cut in cuts {
        if at_worst.reach_past(cut) > rounding * SHARPNESS {
            at_worst.cut(WidePlane { w: cut.w + rounding, ..cut });
            planes.push(cut);
        }
    }
    planes.into_iter().map(WidePlane::rounded).collect()
}
