//! What every text reader shares: decoding, numbers, property literals and positions.

pub mod c_number;
mod code;
mod comment;
mod decode;
mod diagnostic;
mod edit;
mod fix;
pub mod literal;
pub mod near_names;
pub mod number;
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
pub use decode::{MAX_FILE_SIZE, TOO_LARGE};
pub use diagnostic::{Diagnostic, Excerpt, Problem, Severity};
pub use edit::{edited, forces_a_guess};
pub use fix::Fix;
pub use patch::patched;
pub use remedy::Remedy;
pub use repeats::Repeats;
pub use source::Source;
pub use span::{FileId, Fragment, Span};
pub(crate) use wording::abbreviated;
pub use wording::{counted, listed, printable};
pub use words::*;
