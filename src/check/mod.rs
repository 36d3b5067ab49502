//! The rules by which mistakes with planes are found.
//!
//! [`Scripts::check`](crate::Scripts::check) applies them all. A finding's code leads back to its
//! rule, which can say more:
//!
//! ```
//! use uplane::{Game, Scripts, Source, check};
//!
//! let code = "function bool IsAbove(plane P, vector V) { return (P dot V) > P.W; }";
//! let findings = Scripts::load([Source::new("Old.uc", code)?], Some(Game::Ut2003))?.check();
//!
//! let rule = check::RULES.iter().find(|rule| rule.id() == findings[0].code()).unwrap();
//! assert_eq!(rule.summary(), "This rule finds a plane that is an operand of `dot`.");
//! assert!(check::reference_page().contains(rule.right_example()));
//! # Ok::<(), uplane::Diagnostic>(())
//! ```

mod code_site;
mod config;
mod converter;
mod layout;
mod linter;
mod mentions;
mod quantity;
mod reference;
mod rule;
mod rules;
mod silence;

pub(crate) use self::config::lint_config;
pub(crate) use self::linter::lint;
pub use self::reference::reference_page;
pub use self::rule::Rule;
pub use self::rules::RULES;
