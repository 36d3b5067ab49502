//! What every text reader shares: decoding, numbers, property literals and positions.

pub mod c_number;
mod code;
mod comment;
mod decode;
mod diagnostic;
#[cfg(feature = "import")]
mod edit;
mod fix;
pub mod literal;
#[cfg(feature = "import")]
pub mod near_names;
pub mod number;
#[cfg(feature = "import")]
mod patch;
pub mod plane_literal;
mod remedy;
mod repeats;
pub mod seal;
mod source;
mod span;
pub mod wording;
mod words;

pub use code::Code;
pub use comment::{Comment, comment};
#[cfg(feature = "import")]
pub use decode::{MAX_FILE_SIZE, TOO_LARGE};
pub use diagnostic::{Diagnostic, Excerpt, Problem, Severity};
#[cfg(feature = "import")]
pub use edit::{edited, forces_a_guess};
pub use fix::Fix;
#[cfg(feature = "import")]
pub use patch::patched;
pub use remedy::Remedy;
pub use repeats::Repeats;
pub use source::Source;
pub use span::{FileId, Fragment, Span};
#[cfg(feature = "import")]
pub use wording::printable;
pub use wording::{abbreviated, counted, listed};
pub use words::*;
