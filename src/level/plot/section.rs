//! The plane that a picture shows.

use std::fmt;
use std::str::FromStr;

use glam::{DVec2, DVec3};

use crate::level::parse::ParseError;
use crate::level::polygon::{Polygon, WidePlane, edges};
use crate::text::{CaselessStr, number};

/// How far off the grid polygons are cut, so that no vertex lies in the cut.
const NUDGE: f64 = 0.011;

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

/// Where a picture cuts the world: square to one axis. It is written, and parsed, as `z=64`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Section {
    pub(super) axis: Axis,
    pub(super) at: f64,
}

impl Section {
    /// A side view through the points with this X.
    pub fn x(at: f32) -> Self {
        Self { axis: Axis::X, at: at.into() }
    }

    /// A side view through the points with this Y.
    pub fn y(at: f32) -> Self {
        Self { axis: Axis::Y, at: at.into() }
    }

    /// A floor plan at this height.
    pub fn z(at: f32) -> Self {
        Self { axis: Axis::Z, at: at.into() }
    }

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

    /// The section that polygons are cut at.
    pub(super) fn nudged(self) -> Self {
        Self { at: self.at + NUDGE, ..self }
    }

    /// Where the section cuts a polygon, with the polygon's back on the left of each segment.
    pub(super) fn cut(self, polygon: &Polygon) -> Vec<[DVec2; 2]> {
        self.cut_corners(&polygon.vertices, polygon.plane)
    }

    pub(super) fn cut_corners(self, corners: &[DVec3], plane: WidePlane) -> Vec<[DVec2; 2]> {
        let height = |vertex: DVec3| self.plane().distance_to(vertex);
        let crossings = edges(corners).filter(|&(a, b)| (height(a) > 0.0) != (height(b) > 0.0));
        let mut points: Vec<_> = crossings
            .map(|(a, b)| self.project(a.lerp(b, height(a) / (height(a) - height(b)))))
            .collect();
        let along = self.project(plane.normal).perp();
        points.sort_by(|a, b| a.dot(along).total_cmp(&b.dot(along)));
        points.as_chunks().0.to_vec()
    }
}

impl fmt::Display for Section {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}", self.axis.name(), self.at as f32 + 0.0)
    }
}

impl FromStr for Section {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let (name, at) = text.split_once('=').ok_or(ParseError::NotASection)?;
        let axis = [Axis::X, Axis::Y, Axis::Z].into_iter().find(|axis| axis.name().is(name.trim()));
        let at = number::parse::<f64>(at.trim()).filter(|&at| (at as f32).is_finite());
        axis.zip(at).map(|(axis, at)| Self { axis, at }).ok_or(ParseError::NotASection)
    }
}
