//! Loading any of a user's files, compiled packages among them.

mod checking;
mod classes;
mod evident_engine;
mod fixing;
mod input;
pub(crate) mod loader;

pub use self::checking::{Checked, check};
pub use self::classes::{Opened, open};
pub use self::evident_engine::likely_game;
pub use self::fixing::{Fixed, FixedFile, fix};
pub use self::input::{FileKind, Input};
pub use crate::package::header::is_package;
pub use crate::text::{MAX_FILE_SIZE, edited, forces_a_guess};
