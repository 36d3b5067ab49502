//! The `uplane` command, run as users run it.

mod actors;
mod check;
mod compare;
mod compiled;
mod data_class;
mod defaults;
mod eval;
mod files;
mod fix;
mod generate;
mod import;
mod level;
mod manual;
mod map;
mod odd_text;
mod package;
mod plot;
mod support;
mod trace;
