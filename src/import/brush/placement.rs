//! Where a brush's actor puts it, and what it does there.

use glam::{DAffine3, DMat3, DVec3};

use super::transform;
use crate::import::Csg;
use crate::text::{CaselessStr, Problem, Span, abbreviated};

/// `world = location + post_scale(rotation(main_scale(vertex - pivot)))`
pub struct Placement {
    pub location: DVec3,
    pub pivot: DVec3,
    /// Pitch, yaw and roll.
    pub angles: [i32; 3],
    /// Each is a scale, and then a sheer.
    pub main_scale: DMat3,
    pub post_scale: DMat3,
    /// It is not known whether any editor applies this to a brush.
    pub draw_scale: DVec3,
}

impl Placement {
    /// Leaves the brush in its own space.
    pub const NONE: Self = Self {
        location: DVec3::ZERO,
        pivot: DVec3::ZERO,
        angles: [0; 3],
        main_scale: DMat3::IDENTITY,
        post_scale: DMat3::IDENTITY,
        draw_scale: DVec3::ONE,
    };

    fn rotation(&self) -> DMat3 {
        if self.angles == [0; 3] { DMat3::IDENTITY } else { transform::rotation(self.angles) }
    }

    pub(super) fn transform(&self) -> DAffine3 {
        let linear = self.post_scale * self.rotation() * self.main_scale;
        DAffine3::from_mat3_translation(linear, self.location - linear * self.pivot)
    }

    /// What is done to the brush by a rule that has been measured only in UE1, if anything.
    pub fn change_by_ue1_rule(&self) -> Option<&'static str> {
        let is_sheered = |matrix: DMat3| matrix != DMat3::from_diagonal(matrix.diagonal());
        if self.rotation() != DMat3::IDENTITY {
            Some("rotated")
        } else {
            (is_sheered(self.main_scale) || is_sheered(self.post_scale)).then_some("sheered")
        }
    }
}

/// For a brush of UE2 or UE3 that has a [change by UE1's rule](Placement::change_by_ue1_rule).
pub fn unmeasured_placement(brush: &str, change: &str) -> Problem {
    let message = format!(
        "{} is {change}, in a UE2 or UE3 file; UE1's rule is applied, and its planes may be wrong",
        abbreviated(brush)
    );
    Problem::warning(Span::NOWHERE, message)
}

/// What an actor's brush is for.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    World(Csg),
    /// The editor's red brush.
    Builder,
    /// A mover or a volume.
    Other,
}

impl Role {
    /// `operation` is its `CsgOper`, as a tag or a number.
    pub fn of(class: Option<&str>, operation: Option<&str>) -> Self {
        match (class, operation) {
            // These can keep the operation that they were made with.
            (Some(class), _) if class.mentions("Mover") || class.ends_in("Volume") => Self::Other,
            (_, Some(word)) if word.is_any(&["CSG_Add", "1"]) => Self::World(Csg::Add),
            (_, Some(word)) if word.is_any(&["CSG_Subtract", "2"]) => Self::World(Csg::Subtract),
            (Some(class), _) if class.is("Brush") => Self::Builder,
            _ => Self::Other,
        }
    }

    pub fn csg(self) -> Option<Csg> {
        match self {
            Self::World(csg) => Some(csg),
            Self::Builder | Self::Other => None,
        }
    }
}
