//! The language of each engine: what it lacks, and what its compiler refuses.

mod inspector;
mod support;

pub use self::inspector::{Inspector, is_evidently_ue3};
pub use self::support::{Dialect, Support};
