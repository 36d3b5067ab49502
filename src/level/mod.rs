//! Questions about imported geometry: where a ray lands, what a brush encloses, how it looks.
//!
//! ```
//! use uplane::{Ray, Vector};
//!
//! # let t3d = include_bytes!("../../examples/Arena.t3d").to_vec();
//! let arena = uplane::import::read("Arena.t3d", t3d)?;
//! let ray = Ray::new(Vector::new(0.0, 0.0, 40.0), Vector::X);
//! let hit = arena.scene()?.trace(ray).hit.expect("the arena is closed");
//! assert_eq!((hit.record.owner(), hit.t), ("Vault", 1280.0));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub(crate) mod atlas;
mod bounds;
mod brush;
mod carving;
mod csg;
mod floor;
pub(crate) mod ground;
mod json;
mod kind;
mod landmark;
mod locate;
mod model;
mod mover;
mod named_region;
pub(crate) mod nearby;
mod obj;
mod parse;
mod pieces;
mod place;
mod places;
mod plot;
mod polygon;
mod ray;
mod reach;
mod region;
mod scene;
pub(crate) mod shapes;
mod solid;
mod stretches;
mod trace;
mod triangles;
pub(crate) mod world;

pub use self::atlas::{Actor, Atlas, Zone};
pub use self::brush::Pose;
pub use self::ground::{Mesh, Triangle, Unread};
pub use self::kind::ActorKind;
pub use self::landmark::Landmark;
pub use self::locate::{Located, Match, Survey, SurveyedZone};
pub use self::model::{Model, Surface, SurfaceKind};
pub use self::mover::Mover;
pub(crate) use self::mover::PostScale;
pub(crate) use self::obj::obj;
pub use self::parse::{ParseError, parse_direction, parse_point};
pub use self::place::{Place, Spot};
pub use self::places::NamedPlace;
pub use self::plot::{Plot, Section};
pub use self::polygon::Polygon;
pub use self::ray::WideRay;
pub use self::region::{NotARegion, Region};
pub use self::scene::Scene;
pub use self::solid::Solid;
pub use self::trace::{Hit, Trace};
