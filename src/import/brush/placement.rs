//! Where a brush's actor puts it, and what it does there.

use glam::{DAffine3, DMat3, DVec3};

use super::transform;
use crate::Rotator;
use crate::lang::Engine;
use crate::level::shapes::narrowed;
use crate::level::{Mover, Pose, PostScale};
use crate::record::Csg;
use crate::text::{CaselessStr, Code, Problem, Span};

/// The properties of an actor that may place its brush. Each editor heeds only some of them.
pub struct Placement {
    pub location: DVec3,
    pub pivot: DVec3,
    /// Pitch, yaw and roll.
    pub angles: [i32; 3],
    /// Each is a scale, and then a sheer.
    pub main_scale: DMat3,
    pub post_scale: DMat3,
    pub draw_scale: DVec3,
    /// Whether it sets one of the [`TURNING_PROPERTIES`].
    pub can_turn: bool,
}

/// No built map has shown what this editor does with such a brush.
#[derive(Debug, thiserror::Error)]
#[error(
    "it has a {property}, and it is not known whether the {engine} editor applies that to such a brush"
)]
pub struct UnknownPlace {
    property: &'static str,
    engine: Engine,
}

impl UnknownPlace {
    const HELP: &str =
        "use Transform Permanently on it in the editor, or import only the other brushes";

    /// The message is worded to follow the name of the brush.
    pub fn problem(&self, span: Span) -> Problem {
        Problem::error(Code::UnknownPlacement, span, self.to_string())
            .with_cause(self.property)
            .with_help(Self::HELP)
    }
}

impl Placement {
    pub fn pose(&self) -> Pose {
        let [pitch, yaw, roll] = self.angles;
        Pose { location: narrowed(self.location), rotation: Rotator::new(pitch, yaw, roll) }
    }

    pub fn post_scale_in(&self, engine: Engine) -> PostScale {
        if engine == Engine::Ue1 {
            PostScale::new(self.post_scale, self.can_turn)
        } else {
            PostScale::Harmless
        }
    }

    pub fn mover(&self, name: &str, engine: Engine) -> Mover {
        Mover { name: name.to_owned(), rest: self.pose(), post_scale: self.post_scale_in(engine) }
    }

    /// From the brush's own space to the world, as that engine's editor has it.
    pub fn transform(&self, engine: Engine, role: Role) -> Result<DAffine3, UnknownPlace> {
        let rotation =
            if self.angles == [0; 3] { DMat3::IDENTITY } else { transform::rotation(self.angles) };
        let linear = match (engine, role) {
            (Engine::Ue1, _) => self.post_scale * rotation * self.main_scale,
            (Engine::Ue2, Role::Other) => rotation * DMat3::from_diagonal(self.draw_scale),
            _ => {
                if rotation != DMat3::IDENTITY {
                    return Err(UnknownPlace { property: "rotation", engine });
                }
                if self.draw_scale != DVec3::ONE {
                    return Err(UnknownPlace { property: "draw scale", engine });
                }
                DMat3::IDENTITY
            }
        };
        Ok(DAffine3::from_mat3_translation(linear, self.location - linear * self.pivot))
    }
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
    pub fn new(class: Option<&str>, operation: Option<&str>) -> Self {
        let operation = operation.unwrap_or_default();
        let class = class.unwrap_or_default();
        // Movers and volumes can keep the operation that they were made with.
        if class.mentions("Mover") || class.ends_in("Volume") {
            Self::Other
        } else if operation.is_any(&["CSG_Add", "1"]) {
            Self::World(Csg::Add)
        } else if operation.is_any(&["CSG_Subtract", "2"]) {
            Self::World(Csg::Subtract)
        } else if class.is("Brush") {
            Self::Builder
        } else {
            Self::Other
        }
    }

    pub fn csg(self) -> Option<Csg> {
        match self {
            Self::World(csg) => Some(csg),
            Self::Builder | Self::Other => None,
        }
    }
}

/// Any brush that is neither part of the world nor a volume is taken for one, since a mod may give
/// its kind of mover any name.
pub fn is_mover(class: &str, role: Role) -> bool {
    role == Role::Other && !class.ends_in("Volume")
}

/// Only an actor that can move sets one of these, whatever a mod has named its class.
pub const MOVING_PROPERTIES: [&str; 4] = ["BasePos", "KeyPos", "KeyRot", "Physics"];

pub const TURNING_PROPERTIES: [&str; 2] = ["KeyRot", "RotationRate"];

/// This holds for the movers of UE2 and UE3 too, which have no brush.
pub fn is_moving_class(class: &str) -> bool {
    class.mentions("Mover") || class.mentions("InterpActor")
}
