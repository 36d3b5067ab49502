//! Which records are wanted, and what is done to them.

use glam::DVec3;

use super::owner::OwnerPattern;
use crate::lang::Meaning;
use crate::level::shapes::{WidePlane, narrowed, widened};
use crate::level::{Mover, Pose};
use crate::{Plane, Vector};

/// What [`read_all`](super::read_all) lists. By default that is planes, spheres and records of
/// unknown meaning, as they are.
#[derive(Clone, Debug)]
pub struct Options {
    /// List colours, matrix rows and packed values too.
    pub(super) all_meanings: bool,
    pub(super) builder_brush: bool,
    /// Read a map's brushes in place of its BSP.
    pub(super) brushes: bool,
    pub(super) ignores_meshes: bool,
    pub(super) unknown_as: Meaning,
    pub(super) normalize: bool,
    pub(super) offset: Option<DVec3>,
    /// With none, every owner is wanted.
    pub(super) owners: Vec<OwnerPattern>,
    /// Keep the polygons as well as their planes.
    pub(super) keeps_shapes: bool,
    pub(super) is_atlas_only: bool,
    pub(super) map: Option<String>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            all_meanings: false,
            builder_brush: false,
            brushes: false,
            ignores_meshes: false,
            unknown_as: Meaning::Unknown,
            normalize: false,
            offset: None,
            owners: Vec::new(),
            keeps_shapes: true,
            is_atlas_only: false,
            map: None,
        }
    }
}

impl Options {
    /// Also lists colours, matrix rows, packed values and the builder brush.
    #[must_use]
    pub fn all(self) -> Self {
        Self { all_meanings: true, builder_brush: true, ..self }
    }

    /// Reads a built map's brushes, movers and volumes, in place of its BSP.
    #[must_use]
    pub fn brushes(self) -> Self {
        Self { brushes: true, ..self }
    }

    /// Leaves out all static meshes, and any terrain that cannot be read, with no doubt about an answer.
    /// No package is then looked for.
    #[must_use]
    pub fn ignore_meshes(self) -> Self {
        Self { ignores_meshes: true, ..self }
    }

    /// Gives each plane a unit normal.
    #[must_use]
    pub fn normalized(self) -> Self {
        Self { normalize: true, ..self }
    }

    /// Moves planes, spheres and polygons.
    #[must_use]
    pub fn moved_by(self, offset: Vector) -> Self {
        Self { offset: Some(widened(offset)), ..self }
    }

    /// The same with 64-bit numbers, so that a typed offset such as 0.1 is not rounded twice.
    #[must_use]
    pub fn moved_by_wide(self, offset: [f64; 3]) -> Self {
        Self { offset: Some(offset.into()), ..self }
    }

    /// Takes records of unknown meaning for this.
    #[must_use]
    pub fn unknown_as(self, meaning: Meaning) -> Self {
        Self { unknown_as: meaning, ..self }
    }

    /// Keeps only the owners that match, such as `Brush1*`, in any letter case. Brackets may also
    /// stand for themselves. Each further call lets more through.
    #[must_use]
    pub fn owner(mut self, pattern: &str) -> Self {
        self.owners.push(OwnerPattern::new(pattern));
        self
    }

    /// Of a regions file, keeps only the regions that are in the map of that name.
    #[must_use]
    pub fn in_map(self, name: &str) -> Self {
        Self { map: Some(name.to_owned()), ..self }
    }

    /// Lists no record, and so reports nothing that is wrong with just one brush or value. That leaves
    /// the [atlas](super::Import::atlas).
    #[must_use]
    pub fn atlas_only(self) -> Self {
        Self { is_atlas_only: true, ..self }
    }

    pub(super) fn wants(&self, owner: &str) -> bool {
        let is_chosen =
            self.owners.is_empty() || self.owners.iter().any(|pattern| pattern.matches(owner));
        is_chosen && !self.is_atlas_only
    }

    /// Whether only some brushes, or all of them, are asked for in place of the level as it is played.
    fn chooses_brushes(&self) -> bool {
        self.brushes || !self.owners.is_empty() || self.is_atlas_only
    }

    pub(super) fn reads_ground(&self, is_terrain: bool) -> bool {
        self.keeps_shapes && !self.chooses_brushes() && (is_terrain || !self.ignores_meshes)
    }

    pub(super) fn waives_meshes(&self) -> bool {
        self.ignores_meshes || self.chooses_brushes()
    }

    /// Whether the owner is asked for by its exact name.
    pub(super) fn names(&self, owner: &str) -> bool {
        self.owners.iter().any(|pattern| pattern.is_exactly(owner))
    }

    /// Whether the numbers would change if they were known for a plane or for a sphere.
    pub(super) fn would_change(&self, numbers: Plane) -> bool {
        let changes = |meaning| self.adjusted(numbers, meaning) != numbers;
        numbers.is_finite() && (changes(Meaning::Plane) || changes(Meaning::Sphere))
    }

    pub(super) fn lists(&self, meaning: Meaning) -> bool {
        self.all_meanings || matches!(meaning, Meaning::Plane | Meaning::Sphere | Meaning::Unknown)
    }

    pub(super) fn moved_point(&self, point: DVec3) -> DVec3 {
        self.offset.map_or(point, |offset| point + offset)
    }

    pub(super) fn moved_pose(&self, pose: Pose) -> Pose {
        Pose { location: narrowed(self.moved_point(widened(pose.location))), ..pose }
    }

    pub(super) fn moved_mover(&self, mover: Mover) -> Mover {
        Mover { rest: self.moved_pose(mover.rest), ..mover }
    }

    pub(super) fn moved_plane(&self, plane: WidePlane) -> WidePlane {
        WidePlane {
            w: self.offset.map_or(plane.w, |offset| plane.w + plane.normal.dot(offset)),
            ..plane
        }
    }

    /// Four numbers, moved and normalised as far as their meaning allows, and rounded once.
    pub(super) fn adjusted(&self, numbers: Plane, meaning: Meaning) -> Plane {
        let wide = WidePlane::from(numbers);
        let members = match meaning {
            Meaning::Plane => {
                wide.normal.extend(self.moved_plane(wide).w) / self.divisor(wide.normal)
            }
            Meaning::Sphere => self.moved_point(wide.normal).extend(wide.w),
            _ => return numbers,
        };
        members.as_vec4().to_array().into()
    }

    fn divisor(&self, normal: DVec3) -> f64 {
        let length = normal.length();
        // A normal that is already as near to unit length as a float gets is left alone.
        let is_scalable = length.is_normal() && (length - 1.0).abs() > f32::EPSILON.into();
        if self.normalize && is_scalable { length } else { 1.0 }
    }
}
