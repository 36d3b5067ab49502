//! Looks for mistakes in script, by the rules.

mod code;
mod config;
mod converter;
mod layout;
mod linter;
mod mentions;
mod reference;
mod rule;
mod rules;
mod silence;

pub use self::config::lint_config;
pub use self::linter::lint;
pub use self::reference::reference_page;
