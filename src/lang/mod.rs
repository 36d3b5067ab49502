//! The UnrealScript front end: preprocessor, parser, names, types and defaults.

pub mod ast;
mod block;
pub mod config;
pub mod defaults;
pub mod destination;
pub mod dialect;
mod engine;
mod file;
mod game;
mod ids;
mod infer;
pub mod lexer;
pub mod literals;
mod meaning;
pub mod natives;
mod number;
mod parse;
mod preprocess;
mod program;
mod types;

pub use dialect::Dialect;
pub use engine::Engine;
pub use file::ScriptFile;
pub use game::{Game, UnknownGame};
pub use ids::{ClassId, EnumId, FunctionId, StateId, StructId, VariableId};
pub use infer::Scope;
pub use meaning::{Known, Meaning};
pub use number::Number;
pub use preprocess::Includes;
pub use program::{BuiltIn, Program, STOCK_PACKAGES, StockClass, Version};
pub use types::{Type, WholeNumbers};
