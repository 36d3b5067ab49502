//! Each class of a package as a source: its own text, and then its defaults.

use rustc_hash::FxHashMap;

use super::class::Class;
use super::defaults;
use super::properties::Decoder;
use crate::lang::{Includes, ScriptFile};
use crate::text::{CaselessStr, Code, Diagnostic, Severity, Source, counted, listed};

/// Which defaults the classes are given.
#[derive(Clone, Copy)]
pub enum Detail {
    /// Those with a plane in them.
    Planes,
    /// The same, but a class that sets this variable is given all of its defaults.
    PlanesOrAllWith(&'static str),
    Everything,
}

#[derive(Default)]
pub struct Script {
    /// In the order of their names.
    pub files: Vec<ScriptFile>,
    /// Where each is among them, by the reference to its class.
    positions: FxHashMap<i32, usize>,
    /// What is missing from them, and why.
    pub remarks: Vec<Diagnostic>,
}

/// Names a class as if its package were a folder of sources.
pub fn class_path(package: &str, class: &str) -> String {
    format!("{package}/{class}.uc")
}

impl Script {
    pub fn source_of(&self, class: &Class<'_>) -> Option<&ScriptFile> {
        self.files.get(*self.positions.get(&class.export.reference)?)
    }

    pub(super) fn extract<'p>(
        package_name: &str,
        classes: impl Iterator<Item = Class<'p>>,
        decoder: &Decoder<'_>,
        detail: Detail,
    ) -> Self {
        let mut script = Self::default();
        let (mut without_text, mut without_defaults) = (Vec::new(), Vec::new());
        for class in classes {
            let name = &class.export.id.name;
            let Some(text) = class.text(decoder) else {
                without_text.push(name);
                continue;
            };
            let mut values = class.defaults(decoder).unwrap_or_else(|| {
                without_defaults.push(name);
                Vec::new()
            });
            let is_whole = match detail {
                Detail::Planes => false,
                Detail::PlanesOrAllWith(name) => {
                    values.iter().any(|property| property.name.is(name))
                }
                Detail::Everything => true,
            };
            if !is_whole {
                values.retain(|property| property.value.could_hold_plane());
            }
            let block = defaults::block(&class, &values, decoder);
            let source =
                Source::compiled(&class_path(package_name, class.name_in(&text)), text, &block);
            match ScriptFile::load(source, &Includes::default()) {
                Ok(file) => {
                    script.positions.insert(class.export.reference, script.files.len());
                    script.files.push(file);
                }
                Err(refusal) => script.remarks.push(refusal),
            }
        }

        if !without_text.is_empty() {
            let (classes, names) = (counted(without_text.len(), "class"), listed(&without_text));
            let message = format!("the script of {classes} is stripped or obfuscated: {names}");
            script.remarks.push(Diagnostic::about_file(
                Severity::Note,
                Code::StrippedScript,
                package_name,
                message,
            ));
        }
        if !without_defaults.is_empty() {
            let (classes, names) =
                (counted(without_defaults.len(), "class"), listed(&without_defaults));
            let message = format!("the defaults of {classes} cannot be read: {names}");
            script.remarks.push(Diagnostic::about_file(
                Severity::Error,
                Code::UnreadableDefaults,
                package_name,
                message,
            ));
        }
        script
    }
}
