//! Finds the values of type `Plane` in properties, by declaration where one is in reach and by name
//! and shape otherwise. Each is handed over as it is found, since a file can hold millions.

mod finder;
mod overriding;
mod search;
mod sighting;

pub use self::finder::Finder;
pub use self::search::{garbled_plane, garbled_planes, is_plane_like_name};
pub use self::sighting::{Literal, Overriding, Setting, Sighting};
