//! A user's files, loaded together: sources, compiled packages and `.ini` files.
//!
//! Each function takes a list of [`Input`]s, such as pairs of a name and bytes. A file that cannot be
//! read gives a [`Diagnostic`](crate::Diagnostic), and the others are still used.

#[cfg(feature = "import")]
mod files;
mod outline;
mod scripts;

#[cfg(feature = "import")]
pub use self::files::*;
pub use self::outline::Declared;
pub use self::scripts::Scripts;
pub use crate::workers::{Alone, Workers};
