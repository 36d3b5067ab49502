//! Running both sides on seeded inputs, and keeping count.

pub mod call;
pub mod results;
pub mod side;
pub mod tally;
pub mod trials;
