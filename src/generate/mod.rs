//! Writes UnrealScript: the helpers with their self-test, and classes that hold planes.
//!
//! ```
//! use uplane::Game;
//! use uplane::generate::Package;
//!
//! let package = Package::new(Game::Ut2004).named("MyMod".parse()?).only(&["RayHitPlane"])?;
//! let classes = package.classes()?;
//! assert_eq!(package.path_of(&classes[0]), ["MyMod", "Classes", "PlaneMath.uc"]);
//! assert!(classes[0].text.contains("function bool RayHitPlane("));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod array;
mod catalogue;
mod class;
mod data_class;
mod datum;
mod error;
mod helper;
mod hull_arrays;
mod hull_search;
mod identifier;
mod library;
mod package;
mod reference;
mod self_test;
mod signature;

pub(crate) use catalogue::CATALOGUE;
pub use class::Class;
pub(crate) use class::{render, with_crlf};
pub use data_class::DataClass;
pub(crate) use data_class::{DataPlane, inert};
pub(crate) use datum::{Answer, Datum};
pub use error::Error;
pub(crate) use helper::{Helper, Role};
pub(crate) use hull_search::{Bounds, HullPart};
pub use identifier::{Identifier, IllegalName};
pub(crate) use library::{DEFAULT_CLASS, Library};
pub(crate) use package::DEFAULT_PACKAGE;
pub use package::Package;
pub(crate) use signature::{Formal, Shape, Signature};

pub(crate) use crate::text::seal;
pub use crate::text::seal::{Provenance, is_sealed, provenance};
