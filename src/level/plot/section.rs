//! The plane that a picture shows, and how one is chosen.

use std::fmt;
use std::str::FromStr;

use glam::{DVec2, DVec3};

use crate::level::shapes::{Polygon, WidePlane, edges};
use crate::level::{Probe, Scene, World};
use crate::record::Csg;
use crate::text::CaselessStr;

/// How far above a floor a plan is cut: about a player's waist.
const PLAN_HEIGHT: f64 = 48.0;

/// How many floors are tried.
const MAX_FLOORS: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Axis {
    X,
    Y,
    Z,
}

impl Axis {
    pub fn name(self) -> &'static str {
        ["x", "y", "z"][self as usize]
    }

    fn unit(self) -> DVec3 {
        DVec3::AXES[self as usize]
    }
}

/// All the points whose coordinate on `axis` is `at`.
#[derive(Clone, Copy, Debug)]
pub struct Section {
    pub axis: Axis,
    pub at: f64,
}

impl Section {
    /// The picture's horizontal and vertical axes.
    pub(super) fn picture_axes(self) -> [Axis; 2] {
        match self.axis {
            Axis::X => [Axis::Y, Axis::Z],
            Axis::Y => [Axis::X, Axis::Z],
            Axis::Z => [Axis::X, Axis::Y],
        }
    }

    pub(super) fn plane(self) -> WidePlane {
        WidePlane { normal: self.axis.unit(), w: self.at }
    }

    pub(super) fn project(self, point: DVec3) -> DVec2 {
        self.picture_axes().map(|axis| point[axis as usize]).into()
    }

    /// The plane's normal and offset within the section.
    pub(super) fn line_of(self, plane: WidePlane) -> (DVec2, f64) {
        (self.project(plane.normal), plane.w - plane.normal[self.axis as usize] * self.at)
    }

    /// The height that polygons are cut at. It is just off the grid, where their vertices are.
    pub(super) fn nudged(self) -> Self {
        Self { at: self.at + 0.011, ..self }
    }

    /// Where the section cuts a polygon, with the polygon's back on the left of each segment.
    pub(super) fn cut(self, polygon: &Polygon) -> Vec<[DVec2; 2]> {
        let height = |vertex: DVec3| self.plane().distance_to(vertex);
        let crossings =
            edges(&polygon.vertices).filter(|&(a, b)| (height(a) > 0.0) != (height(b) > 0.0));
        let mut points: Vec<_> = crossings
            .map(|(a, b)| self.project(a.lerp(b, height(a) / (height(a) - height(b)))))
            .collect();
        let along = self.project(polygon.plane.normal).perp();
        points.sort_by(|a, b| a.dot(along).total_cmp(&b.dot(along)));
        points.as_chunks().0.to_vec()
    }

    pub(super) fn choose(scene: &Scene<'_>, probe: Option<Probe>) -> Self {
        let polygons: Vec<(&Polygon, bool)> = match &scene.world {
            World::Planes(records) => {
                let normals = records
                    .iter()
                    .map(|record| WidePlane::from(record.plane).normal.normalize_or_zero());
                return Self::along(probe, &normals.collect::<Vec<_>>());
            }
            _ if probe.is_some() => return Self::along(probe, &[]),
            World::Built(bsp) => bsp.polygons.iter().map(|polygon| (polygon, false)).collect(),
            World::Brushes(carving) => {
                let operations = carving.operations.iter();
                operations
                    .flat_map(|&(csg, brush)| {
                        brush.polygons.iter().map(move |polygon| (polygon, csg == Csg::Subtract))
                    })
                    .collect()
            }
        };
        Self::plan(&polygons)
    }

    /// The section that the ray, and then the normals, leave least. Side views win a tie.
    fn along(probe: Option<Probe>, normals: &[DVec3]) -> Self {
        let departure = |axis: &Axis| {
            let of_ray = probe.map_or(0.0, |probe| probe.dir.normalize()[*axis as usize].abs());
            let of_normals: f64 = normals.iter().map(|normal| normal[*axis as usize].powi(4)).sum();
            of_ray * 1e3 * (1 + normals.len()) as f64 + of_normals
        };
        let axes = [Axis::Y, Axis::X, Axis::Z].into_iter();
        let axis = axes.min_by(|a, b| departure(a).total_cmp(&departure(b))).unwrap_or(Axis::Y);
        Self { axis, at: probe.map_or(0.0, |probe| probe.start[axis as usize]) }
    }

    /// The plan that cuts the most walls, of those just above a floor. Each polygon comes with
    /// whether its normal points into solid.
    fn plan(polygons: &[(&Polygon, bool)]) -> Self {
        let heights = |polygon: &Polygon| {
            let heights = polygon.vertices.iter().map(|vertex| vertex.z);
            (
                heights.clone().fold(f64::INFINITY, f64::min),
                heights.fold(f64::NEG_INFINITY, f64::max),
            )
        };
        let ranges: Vec<_> = polygons.iter().map(|(polygon, _)| heights(polygon)).collect();
        let bottom = ranges.iter().map(|range| range.0).fold(f64::INFINITY, f64::min);
        let top = ranges.iter().map(|range| range.1).fold(f64::NEG_INFINITY, f64::max);
        let is_floor = |&(polygon, is_inverted): &(&Polygon, bool)| {
            polygon.plane.normal.z * if is_inverted { -1.0 } else { 1.0 } > 0.7
        };
        let floors = polygons.iter().zip(&ranges).filter(|(polygon, _)| is_floor(polygon));
        let mut candidates: Vec<_> =
            floors.map(|(_, range)| range.0.round() + PLAN_HEIGHT).collect();
        candidates.sort_by(|a, b| b.total_cmp(a));
        candidates.dedup();
        let stride = candidates.len().div_ceil(MAX_FLOORS).max(1);
        let middle = Some((bottom + top) / 2.0).filter(|middle| middle.is_finite());
        let walls_cut =
            |&at: &f64| ranges.iter().filter(|range| range.0 <= at && at < range.1).count();
        let at =
            middle.into_iter().chain(candidates.into_iter().step_by(stride)).max_by_key(walls_cut);
        Self { axis: Axis::Z, at: at.unwrap_or(0.0) }
    }
}

impl fmt::Display for Section {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}", self.axis.name(), self.at as f32 + 0.0)
    }
}

impl FromStr for Section {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parse = || {
            let (name, at) = text.split_once('=')?;
            let axis =
                [Axis::X, Axis::Y, Axis::Z].into_iter().find(|axis| axis.name().is(name.trim()))?;
            let at = crate::text::number::parse::<f64>(at.trim())
                .filter(|&at| (at as f32).is_finite())?;
            Some(Self { axis, at })
        };
        parse().ok_or("expected x=N, y=N or z=N, such as z=64")
    }
}

/// The part of a convex polygon where `normal · p <= offset`.
pub fn behind(polygon: &[DVec2], normal: DVec2, offset: f64) -> Vec<DVec2> {
    let mut kept = Vec::new();
    for (a, b) in edges(polygon) {
        let (from, to) = (normal.dot(a) - offset, normal.dot(b) - offset);
        if from <= 0.0 {
            kept.push(a);
        }
        if (from < 0.0 && to > 0.0) || (from > 0.0 && to < 0.0) {
            kept.push(a.lerp(b, from / (from - to)));
        }
    }
    kept
}
