//! The language of each engine: what it lacks, and what its compiler refuses.

mod inspector;
mod support;

pub use self::inspector::{Inspector, MAX_ARRAY_SIZE, MIN_ARRAY_SIZE, is_evidently_ue3};
pub use self::support::{Dialect, Support};
