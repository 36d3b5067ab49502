//! Writes UnrealScript: the helper library, its self-test, and classes of imported planes.

mod catalogue;
mod data_class;
mod datum;
mod helper;
mod identifier;
mod library;
mod reference;
pub mod seal;
mod self_test;
mod signature;

pub use catalogue::CATALOGUE;
pub use data_class::{DataClass, DataPlane, Region};
pub use datum::{Answer, Datum};
pub use helper::{Helper, Role};
pub use identifier::Identifier;
pub use library::{DEFAULT_CLASS, Library};
pub use reference::reference_page;
pub use signature::{Formal, Shape, Signature};

/// Renders a template, with the final line end that askama drops.
fn render(template: &impl askama::Template) -> String {
    let text = template.render().expect("these templates only format strings and numbers");
    text + "\n"
}

/// Whether retail compilers read bare LF is not known.
pub fn with_crlf(text: &str) -> String {
    text.replace('\n', "\r\n")
}
