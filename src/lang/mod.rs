//! The UnrealScript front end: preprocessor, parser, names, types and defaults.

pub mod ast;
pub mod config;
pub mod defaults;
pub mod dialect;
mod engine;
mod file;
mod game;
mod infer;
pub mod lexer;
pub mod literals;
mod meaning;
pub mod natives;
mod parse;
mod preprocess;
mod program;
mod types;

pub use dialect::Dialect;
pub use engine::Engine;
pub use file::ScriptFile;
pub use game::{Game, UnknownGame};
pub use infer::Scope;
pub use meaning::{Known, Meaning};
pub use preprocess::Includes;
pub use program::{ClassId, FunctionId, Program, StateId, StockClass, VariableId, Version};
pub use types::{EnumId, StructId, Type};

/// How many leading bytes two paths share. Of several files with one name, the nearest is meant.
fn shared_prefix(a: &str, b: &str) -> usize {
    a.bytes().zip(b.bytes()).take_while(|(a, b)| a == b).count()
}
