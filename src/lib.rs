//! UnrealScript's `Plane` struct, for Unreal Engine 1, 2 and 3.
//!
//! Every function here gives the same bits as the UnrealScript helper that the `uplane` command
//! generates for it. Search these docs for a helper's script name to find its method.
//!
//! ```
//! use uplane::{Plane, Ray, Side, Vector};
//!
//! let water = Plane::new(0.0, 0.0, 1.0, 0.0);
//! let ramp = Plane::new(3.0, 0.0, 4.0, 30.0).normalize();
//!
//! assert_eq!(water.side_of_point(Vector::new(7.0, 0.0, -0.4), 0.0), Side::Back);
//!
//! let drone = Vector::new(4.0, 0.0, 9.0);
//! assert_eq!(ramp.distance_to(drone), 3.6000004);
//! assert_eq!(Ray::new(drone, -Vector::Z).hit_plane(ramp), Some(4.5000005));
//! ```
//!
//! # Features
//!
//! With default features off, the crate is the geometry alone and has no dependencies.
//!
//! - `cli` (default): the command, the `import` module, and `FromStr` for planes and vectors.
//! - `serde`: `Serialize` and `Deserialize` for the geometry.
//! - `mint`: conversions to and from other maths libraries.

#[cfg(feature = "cli")]
mod check;
#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "cli")]
pub mod compare;
#[cfg(all(feature = "cli", any(feature = "conformance", test)))]
#[doc(hidden)]
pub mod conformance;
#[cfg(feature = "cli")]
pub mod eval;
#[cfg(all(feature = "cli", any(fuzzing, test)))]
#[doc(hidden)]
pub mod fuzzing;
#[cfg(feature = "cli")]
pub mod generate;
mod geometry;
#[cfg(feature = "cli")]
pub mod import;
#[cfg(feature = "cli")]
pub mod level;
#[cfg(feature = "cli")]
mod record;
#[cfg(feature = "cli")]
mod script;
#[cfg(feature = "cli")]
mod scripts;
#[cfg(feature = "cli")]
mod text;
#[cfg(feature = "cli")]
mod workers;

/// Runs the README's Rust as a test.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

/// The binary's entry point, and no part of the library's interface.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::run as run_command_line;
pub use geometry::{
    Hull, HullHit, MakePlane, Plane, PlaneDistanceToPoint, PlaneFromPointAndNormal, PlaneHit,
    PlaneNormal, PlaneNormalize, Ray, Rotator, Segment, Side, Sphere, Vector,
};
#[cfg(feature = "cli")]
pub use {
    script::Game,
    scripts::Scripts,
    text::plane_literal::ParseLiteralError,
    text::{Diagnostic, Severity, Source},
};
