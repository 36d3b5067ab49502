//! The proof that the generated script equals the Rust port, and that `compare` finds small faults.

#![cfg(feature = "script")]

mod mutants;
mod mutations;
mod support;
mod twins;
