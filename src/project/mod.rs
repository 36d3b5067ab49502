//! Loads a user's classes.

mod scripts;

pub use self::scripts::Scripts;
