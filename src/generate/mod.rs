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
mod data_class;
mod datum;
mod helper;
mod hull_arrays;
mod hull_search;
mod identifier;
mod library;
mod package;
mod reference;
pub(crate) mod seal;
mod self_test;
mod signature;

pub(crate) use catalogue::CATALOGUE;
pub use data_class::DataClass;
pub(crate) use data_class::{DataPlane, inert};
pub(crate) use datum::{Answer, Datum};
pub(crate) use helper::{Helper, Role};
pub(crate) use hull_search::{Bounds, HullPart};
pub use identifier::{Identifier, IllegalName};
pub(crate) use library::{DEFAULT_CLASS, Library};
pub(crate) use package::DEFAULT_PACKAGE;
pub use package::Package;
pub(crate) use signature::{Formal, Shape, Signature};

/// A generated class. The compiler needs it in a file of the same name, ending in `.uc`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Class {
    /// The name of the class.
    pub name: String,
    /// All of its file: ASCII, with CRLF line ends.
    pub text: String,
}

/// Why something cannot be generated.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A name is neither a helper's nor a group's.
    #[error("there is no helper or group named `{0}`; `uplane generate --list` shows them all")]
    UnknownHelper(String),
    /// The class's name is not legal with `Test` after it.
    #[error("the self-test cannot be named {0}: {1}")]
    SelfTestName(String, IllegalName),
    /// The plane with that index has a member that is not finite.
    #[error("plane {0} is not finite, and UnrealScript cannot write such a number")]
    NotFinite(usize),
    /// Two hulls have this name, in any letter case.
    #[error(
        "two hulls would be named `{0}`, and HullIndex could find only one; make a class for each map, or rename a brush"
    )]
    RepeatedHullName(String),
    /// A hull's name is too long, or has a character that some compiler may misread in a string.
    #[error(
        "script cannot hold the name `{0}` as it is, so HullIndex could not find it; rename the brush with plain letters and digits, or leave it out"
    )]
    UnwritableHullName(String),
}

/// Renders a template, with the final line end that askama drops.
pub(crate) fn render(template: &impl askama::Template) -> String {
    let text = template.render().expect("these templates only format strings and numbers");
    text + "\n"
}

/// Whether retail compilers read bare LF is not known.
pub(crate) fn with_crlf(text: &str) -> String {
    text.replace('\n', "\r\n")
}
