//! Each class of a package as a source: its own text, and then its defaults.

use rustc_hash::FxHashMap;

use super::class::Class;
use super::{Declarations, PackageFile, defaults};
use crate::lang::{Includes, ScriptFile};
use crate::text::{Diagnostic, Severity, Source, counted, listed};

/// Which defaults the classes are given.
#[derive(Clone, Copy, PartialEq)]
pub enum Detail {
    /// Those with a plane in them, which are all that `check` and `import` look at.
    Planes,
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

impl Script {
    pub(super) fn of(&self, class: &Class<'_>) -> Option<&ScriptFile> {
        self.files.get(*self.positions.get(&class.export.reference)?)
    }
}

impl PackageFile {
    /// Names a class as if the package were a folder of sources.
    pub(super) fn path_of(&self, class: &str) -> String {
        format!("{}/{class}.uc", self.name)
    }

    /// `shared` has the declarations of all the packages that are read together.
    pub fn extract_script(&self, shared: &Declarations, detail: Detail) -> Script {
        let (mut script, decoder) = (Script::default(), self.decoder(shared));
        let (mut without_text, mut without_defaults) = (Vec::new(), Vec::new());
        for class in self.classes() {
            let name = &class.export.id.name;
            let Some(text) = class.text(&decoder) else {
                without_text.push(name);
                continue;
            };
            let mut values = class.defaults(&decoder).unwrap_or_else(|| {
                without_defaults.push(name);
                Vec::new()
            });
            if detail == Detail::Planes {
                values.retain(|property| property.value.could_hold_plane());
            }
            let block = defaults::block(&class, &values, &decoder);
            let source = Source::compiled(&self.path_of(class.name_in(&text)), text, &block);
            match ScriptFile::load(source, &Includes::default()) {
                Ok(file) => {
                    script.positions.insert(class.export.reference, script.files.len());
                    script.files.push(file);
                }
                Err(refusal) => script.remarks.push(refusal),
            }
        }

        let mut remark = |severity, message| {
            script.remarks.push(Diagnostic::about_file(severity, "unnamed", &self.name, message));
        };
        if !self.replaced.is_empty() {
            let classes = counted(self.replaced.len(), "class");
            remark(Severity::Note, format!("took {classes} from the source files instead"));
        }
        if !without_text.is_empty() {
            let (classes, names) = (counted(without_text.len(), "class"), listed(&without_text));
            remark(
                Severity::Note,
                format!("the script of {classes} is stripped or obfuscated: {names}"),
            );
        }
        if !without_defaults.is_empty() {
            let (classes, names) =
                (counted(without_defaults.len(), "class"), listed(&without_defaults));
            remark(Severity::Error, format!("the defaults of {classes} cannot be read: {names}"));
        }
        script
    }
}
