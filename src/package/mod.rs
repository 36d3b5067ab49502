//! The format of compiled packages in UE1, UE2 and UE3: their tables, their objects' properties, and
//! their classes as source text.

pub mod binary;
pub mod class;
mod compression;
pub mod declarations;
mod defaults;
mod file;
pub mod header;
mod kind;
pub mod properties;
pub mod refusal;
pub mod script;
pub mod tables;
pub mod version;

pub use self::file::PackageFile;
