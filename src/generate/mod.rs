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

mod answer;
mod arguments;
mod array;
mod catalogue;
mod class;
mod config;
mod data_class;
mod data_templates;
mod element;
mod error;
mod game_packages;
mod helper;
mod hull;
mod hull_arrays;
mod hull_maps;
mod hull_names;
mod identifier;
mod library;
mod package;
mod plane_store;
mod reference;
mod self_test;
mod signature;
mod starter;
mod values;

pub use self::answer::Answer;
pub use self::catalogue::CATALOGUE;
pub use self::class::Class;
pub(crate) use self::class::render;
pub use self::config::{ConfigFile, config_class};
pub use self::data_class::DataClass;
pub(crate) use self::data_class::DataPlane;
pub use self::error::Error;
pub use self::helper::Helper;
pub(crate) use self::helper::Role;
pub(crate) use self::hull::{Cut, DataHull, DataSearchTree, HullMover, HullPart, Leaf, SearchRoom};
pub(crate) use self::hull_maps::MapUse;
pub use self::hull_names::check_hull_name;
pub(crate) use self::hull_names::inert;
pub use self::identifier::{Identifier, IllegalName};
pub use self::library::DEFAULT_CLASS;
pub(crate) use self::library::Library;
pub use self::package::{DEFAULT_PACKAGE, Package};
#[doc(hidden)]
pub use self::signature::{Parameter, Signature, ValueType};
pub use self::starter::starter_mutator;
pub use crate::text::seal::{Provenance, is_sealed, provenance};
