//! UnrealScript's `Plane` struct, for Unreal Engine 1, 2 and 3.

mod geometry;

pub use geometry::*;
