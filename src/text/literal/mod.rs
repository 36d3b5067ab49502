//! The `Name=(Key=Value,...)` syntax of `defaultproperties`, `.ini` and `.t3d` files.
//!
//! Most values are of no interest and some are broken, so this parser accepts nearly anything and
//! records what was wrong. Whoever wants a value decides whether that matters.

mod path;
mod reader;
mod value;

pub use self::path::{PathPart, path_parts};
pub use self::reader::{group, property};
pub use self::value::{Action, Group, Item, Property, PropertyValue, Syntax};
