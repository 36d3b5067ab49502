//! The `uplane` command, run as users run it.

mod actors;
mod boxes;
mod check;
mod compare;
mod compiled;
mod config_class;
mod data_class;
mod defaults;
mod eval;
mod files;
mod fix;
mod generate;
mod import;
mod level;
mod locate;
mod map;
mod obj;
mod odd_text;
mod own_class;
mod package;
mod plot;
mod regions;
mod regions_file;
mod support;
mod trace;
mod values;
