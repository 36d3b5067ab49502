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
//! | Feature | Adds |
//! |---|---|
//! | `script` | `FromStr` for planes and vectors. `generate` writes UnrealScript, and `Scripts` loads it to be checked, run by `eval` and tested by `compare` |
//! | `import` | All that, and `import` for reading and writing planes, and `level` for brushes, regions, rays and pictures |
//! | `cli` (default) | All that, and the command |
//! | `serde` | `Serialize` and `Deserialize` for the geometry |
//! | `mint` | Conversions to and from other maths libraries |
//!
//! The library works on text and bytes in memory. It opens no file, starts no thread, and needs no
//! more stack than any thread has.
//!
//! # What stays
//!
//! An item that the manual or an example in these docs shows keeps working in later releases. The others
//! are public for the sake of the command, the page and the tests, and may change.

// What only `import` uses of the modules below it is not gated item by item.
#![cfg_attr(all(feature = "script", not(feature = "import")), expect(dead_code, unused_imports))]

mod geometry;

#[cfg(feature = "script")]
pub mod check;
#[cfg(feature = "script")]
pub mod compare;
#[cfg(feature = "script")]
pub mod eval;
#[cfg(feature = "script")]
pub mod generate;
#[cfg(feature = "script")]
mod lang;
#[cfg(feature = "script")]
pub mod project;
#[cfg(feature = "script")]
mod text;
#[cfg(feature = "script")]
mod value;
#[cfg(feature = "script")]
mod workers;

#[cfg(feature = "import")]
pub mod import;
#[cfg(feature = "import")]
pub mod level;
#[cfg(feature = "import")]
mod package;
#[cfg(feature = "import")]
mod record;
#[cfg(feature = "import")]
mod table;

/// Runs the README's Rust as a test.
#[cfg(all(doctest, feature = "import"))]
#[doc = include_str!("../README.md")]
struct Readme;

pub use geometry::{
    Hull, HullHit, MakePlane, Plane, PlaneDistanceToPoint, PlaneFromPointAndNormal, PlaneHit,
    PlaneNormal, PlaneNormalize, Ray, Rotator, Segment, Side, Sphere, Vector, View,
};
#[cfg(feature = "script")]
pub use {
    lang::{Engine, Game, UnknownGame},
    project::Scripts,
    text::plane_literal::ParseLiteralError,
    text::{Code, Diagnostic, Excerpt, Fix, Remedy, Repeats, Severity, Source, wording},
};
#[cfg(feature = "import")]
#[doc(hidden)]
pub use {table::Table, text::near_names::near_names};
