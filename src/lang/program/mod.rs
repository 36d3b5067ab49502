//! A set of classes, and what each name means in them.
//!
//! `names` has the tables of a [`Program`] and looks names up in them. Each other file adds the
//! methods for one job, and uses only `names`, `packages` and `typing`.

mod code;
mod load;
mod names;
mod packages;
mod states;
mod stock;
mod typing;

pub use self::load::BuiltIn;
pub use self::names::Program;
pub use self::states::Version;
pub use self::stock::{STOCK_PACKAGES, StockClass};
