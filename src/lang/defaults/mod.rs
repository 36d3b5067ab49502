//! What variables hold before any code has run.
//!
//! A block of defaults has two readings: what its author wrote, and what UT99's compiler makes of
//! the same text. Each gives a list of [`Edit`](tree::Edit)s. The [`Resolver`] applies those of a class to its
//! parent's [`Tree`], for `import`, `check` and `eval` alike, and a [`Loss`] is where the readings
//! part.

mod block;
mod loss;
mod resolver;
mod tree;
mod ue1;
mod written;

pub use self::block::{Defaults, Entry, ObjectHeader};
pub use self::loss::{Cause, Loss};
pub use self::resolver::{Holder, Reading, Resolver};
pub use self::tree::{Change, Edit, Index, Key, Leaf, Node, Path, Tree};
pub use self::ue1::Mishap;
