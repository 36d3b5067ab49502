//! A package among the user's files.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::class;
use super::declarations::Declarations;
use super::properties::Decoder;
use super::script::{Detail, Script};
use super::tables::Package;
use crate::text::{Caseless, CaselessStr, Code, Diagnostic, Severity, counted, file_stem};

/// An opened package.
pub struct PackageFile {
    pub name: Arc<str>,
    pub package: Package,
    pub declarations: Declarations,
    /// The classes that are left to their source files, each by its reference.
    replaced: FxHashSet<i32>,
    /// Empty until it is [extracted](Self::extract_script).
    pub script: Script,
}

impl PackageFile {
    pub fn open(name: &str, bytes: Vec<u8>) -> Result<Self, Diagnostic> {
        let package = Package::read(bytes).map_err(|cause| cause.refusal(name))?;
        let file = Self {
            name: name.into(),
            declarations: Declarations::read(&package),
            package,
            replaced: FxHashSet::default(),
            script: Script::default(),
        };
        if file.has_only_unreadable_classes() {
            return Err(file.package.unknown_layout("no class can be read").refusal(name));
        }
        Ok(file)
    }

    /// Those would otherwise pass for stripped ones.
    fn has_only_unreadable_classes(&self) -> bool {
        let (decoder, mut classes) = (self.decoder(&self.declarations), self.classes().peekable());
        self.package.level().is_none()
            && classes.peek().is_some()
            && classes
                .all(|class| class.text(&decoder).is_none() && class.defaults(&decoder).is_none())
    }

    /// Leaves out each class that one of these files is the source of. A name alone may be chance,
    /// so the file must be in a folder that is named after the package, or most names must match.
    pub fn give_way_to(&mut self, sources: &[&str]) {
        let (mut anywhere, mut in_own_folder) = (FxHashSet::default(), FxHashSet::default());
        for path in sources {
            let class = Caseless::new(file_stem(path));
            anywhere.insert(class);
            if path.split(['/', '\\']).any(|folder| folder.is(file_stem(&self.name))) {
                in_own_folder.insert(class);
            }
        }
        let among = |names: &FxHashSet<Caseless<'_>>| -> FxHashSet<i32> {
            let namesakes = self
                .package
                .classes()
                .filter(|class| names.contains(&Caseless::new(&class.id.name)));
            namesakes.map(|class| class.reference).collect()
        };
        let namesakes = among(&anywhere);
        let are_most = 2 * namesakes.len() > self.package.classes().count();
        self.replaced = if are_most { namesakes } else { among(&in_own_folder) };
    }

    /// `shared` has the declarations of all the packages that are read together.
    pub fn decoder<'d>(&'d self, shared: &'d Declarations) -> Decoder<'d> {
        Decoder::new(&self.package, [&self.declarations, shared])
    }

    pub fn classes(&self) -> impl Iterator<Item = class::Class<'_>> {
        let all = class::classes(&self.package).into_iter();
        all.filter(|class| !self.replaced.contains(&class.export.reference))
    }

    /// `shared` has the declarations of all the packages that are read together.
    pub fn extract_script(&self, shared: &Declarations, detail: Detail) -> Script {
        let mut script = Script::extract(&self.name, self.classes(), &self.decoder(shared), detail);
        for file in &mut script.files {
            file.compiled_by = Some(self.package.version.engine());
        }
        if !self.replaced.is_empty() {
            let classes = counted(self.replaced.len(), "class");
            let message = format!("took {classes} from the source files instead");
            let note =
                Diagnostic::about_file(Severity::Note, Code::SourcePreferred, &self.name, message);
            script.remarks.insert(0, note);
        }
        script
    }
}
