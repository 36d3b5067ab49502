//! One polygon of a model.

use glam::DVec3;

use crate::level::bounds::Bounds;
use crate::level::csg::SolidFace;
use crate::level::floor::MIN_FLOOR_Z;
use crate::level::polygon::{Polygon, WidePlane, drawable, middle, narrowed, widened};
use crate::record::Record;
use crate::{Plane, Vector};

/// How far from a surface the space in front of it is tried.
const CLEARANCE: f64 = 0.25;
/// How far from its corners.
const INSET: f64 = 2.0;

/// A polygon of a [`Model`](super::Model), with solid behind it and open space in front.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Surface {
    /// They are convex, and wound so that for the first three, `(b - a) cross (c - a)` points along
    /// the normal.
    pub corners: Vec<Vector>,
    /// It has a unit normal, which faces open space. In a built map it is that of the node's record,
    /// to the bit.
    pub plane: Plane,
    /// The name of the brush that it came from. It is empty if a built map does not say.
    pub brush: String,
    /// The [label](crate::level::Zone::label) of the zone in front of it, which a regions file
    /// accepts. Only built maps of UE1 and UE2 have zones, and a face that is buried has none.
    pub zone: Option<String>,
    /// What it is to a player.
    pub kind: SurfaceKind,
    pub(super) is_backdrop: bool,
}

/// What a [`Surface`] is to a player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SurfaceKind {
    /// One can stand on it.
    Floor,
    /// It is too steep for a floor or a ceiling.
    Wall,
    /// It would be a floor if it were upside down.
    Ceiling,
    /// A face of a mover, where the level saved that.
    Mover,
    /// It is in the sky box, or its whole brush is far from where players can be, or it is outside the
    /// [frame](super::Model::frame) and the game shows the sky in its place.
    Sky,
}

impl Surface {
    /// All or a part of a face. It has no zone yet, and its kind goes by its slope. `None` if it has no area.
    pub(super) fn new(
        brush: &str,
        face: &Polygon,
        corners: &[DVec3],
        plane: Plane,
    ) -> Option<Self> {
        let normal = WidePlane::from(plane).normal;
        let kind = if normal.z > MIN_FLOOR_Z {
            SurfaceKind::Floor
        } else if normal.z < -MIN_FLOOR_Z {
            SurfaceKind::Ceiling
        } else {
            SurfaceKind::Wall
        };
        let corners = drawable(corners, normal)?;
        Some(Self {
            corners,
            plane,
            brush: brush.to_owned(),
            zone: None,
            kind,
            is_backdrop: face.is_backdrop,
        })
    }

    pub(super) fn of_face(face: &SolidFace<'_>, records: &[Record]) -> Option<Self> {
        let record = &records[face.polygon.record];
        let plane = if face.brush.is_some() { face.plane.rounded() } else { record.plane };
        let surface = Self::new(record.owner(), face.polygon, &face.corners, plane)?;
        // With no world around it, a mover is carved like any other brush.
        let is_mover = face.brush.is_some_and(|brush| brush.mover.is_some());
        Some(if is_mover { Self { kind: SurfaceKind::Mover, ..surface } } else { surface })
    }

    pub(crate) fn wide_corners(&self) -> Vec<DVec3> {
        self.corners.iter().copied().map(widened).collect()
    }

    pub(super) fn touches(&self, bounds: Bounds) -> bool {
        Bounds::around(self.wide_corners()).is_some_and(|own| own.touches(bounds))
    }

    /// A point before its middle, and one before each corner, since a BSP has faces that are partly
    /// buried.
    pub(super) fn points_in_front(&self) -> impl Iterator<Item = Vector> {
        let (corners, normal) = (self.wide_corners(), WidePlane::from(self.plane).normal);
        let middle = middle(&corners);
        let inset = corners.into_iter().map(move |corner| corner.move_towards(middle, INSET));
        [middle].into_iter().chain(inset).map(move |point| narrowed(point + normal * CLEARANCE))
    }
}
