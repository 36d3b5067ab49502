//! Telling rounding from a difference, and explaining a difference.

pub mod cause;
pub mod input_kind;
pub mod judge;
pub mod mistake;
pub mod nudge;
