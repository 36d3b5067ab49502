//! The verdict, as data and as text.

pub mod comparison;
pub mod doubt;
pub mod findings;
