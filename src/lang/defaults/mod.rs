//! What variables hold before any code has run.
//!
//! A block of defaults can be read in two ways: as its author wrote it, and as UT99's compiler
//! takes the same text. Each way gives a list of [`Edit`]s. The [`Resolver`] applies the edits of a
//! class to its parent's [`Tree`], for importing, checking and evaluating alike. A [`Loss`] is a
//! place where the two ways disagree.

mod loss;
mod resolver;
mod tree;
mod ue1;
mod written;

pub use self::loss::{Cause, Loss};
pub use self::resolver::{Holder, Interpretation, Resolver};
pub use self::tree::{Change, Edit, Index, Key, Leaf, Node, Path, Tree};
pub use self::ue1::SkipReason;
pub use super::block::{Defaults, Entry, ObjectHeader};
