//! Which function is held to what.

pub mod pair;
pub mod pairs;
pub mod standard;
pub mod target;
