//! A user's files, loaded together: sources, compiled packages and `.ini` files.
//!
//! Each function takes a list of [`Input`]s, such as pairs of a name and bytes. A file that cannot be
//! read gives a [`Diagnostic`](crate::Diagnostic), and the others are still used.

#[cfg(feature = "import")]
mod checking;
#[cfg(feature = "import")]
mod classes;
#[cfg(feature = "import")]
mod evident_engine;
#[cfg(feature = "import")]
mod fixing;
#[cfg(feature = "import")]
mod input;
#[cfg(feature = "import")]
pub(crate) mod loader;
mod outline;
mod scripts;

pub use self::outline::Declared;
pub use self::scripts::Scripts;
pub use crate::workers::{Alone, Workers};
#[cfg(feature = "import")]
pub use {
    self::checking::{Checked, check},
    self::classes::{Opened, open},
    self::evident_engine::likely_game,
    self::fixing::{Fixed, FixedFile, fix},
    self::input::{FileKind, Input},
    crate::package::header::is_package,
    crate::text::{MAX_FILE_SIZE, edited, forces_a_guess},
};
