//! Compiled packages of UE1, UE2 and UE3: maps, script packages and the rest.

mod binary;
mod brushes;
mod bsp;
mod class;
mod compression;
mod declarations;
mod defaults;
mod header;
mod level;
mod model;
mod objects;
mod planes;
mod properties;
mod refusal;
mod script;
mod soundness;
mod tables;
mod version;

use std::sync::Arc;

use rustc_hash::FxHashSet;

pub use self::declarations::Declarations;
pub use self::header::{SHARED_EXTENSIONS, is_package_extension, is_packaged, package_extensions};
use self::level::Level;
use self::model::Model;
use self::objects::Survey;
use self::properties::Decoder;
pub use self::refusal::Unreadable;
pub use self::script::{Detail, Script};
use self::tables::{Export, Package};
use super::LeftOut;
use super::collector::Collector;
use crate::lang::literals::Finder;
use crate::text::{Caseless, CaselessStr, Diagnostic, file_stem};

/// An opened package.
pub struct PackageFile {
    pub name: Arc<str>,
    package: Package,
    pub declarations: Declarations,
    /// The classes that are left to their source files, each by its reference.
    replaced: FxHashSet<i32>,
    /// Empty until it is [extracted](Self::extract_script).
    pub script: Script,
}

impl PackageFile {
    pub fn open(name: &str, bytes: Vec<u8>) -> Result<Self, Diagnostic> {
        let package =
            Package::read(bytes).map_err(|cause| Diagnostic::refusal("unnamed", name, cause))?;
        let file = Self {
            name: name.into(),
            declarations: Declarations::of(&package),
            package,
            replaced: FxHashSet::default(),
            script: Script::default(),
        };
        if file.has_only_unreadable_classes() {
            return Err(Diagnostic::refusal(
                "unnamed",
                name,
                file.package.unknown_layout("no class can be read"),
            ));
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
    fn decoder<'d>(&'d self, shared: &'d Declarations) -> Decoder<'d> {
        Decoder::new(&self.package, [&self.declarations, shared])
    }

    fn classes(&self) -> impl Iterator<Item = class::Class<'_>> {
        let all = class::classes(&self.package).into_iter();
        all.filter(|class| !self.replaced.contains(&class.export.reference))
    }

    /// A map's geometry comes before the values of the objects, so that node 0 is record 0.
    pub fn read<'p>(
        &self,
        shared: &Declarations,
        finder: &Finder<'p>,
        collector: &mut Collector<'p>,
    ) -> Result<(), Unreadable> {
        let (package, decoder) = (&self.package, self.decoder(shared));
        collector.explain_emptiness("no class or object in it has one among its properties");
        match package.level() {
            Some(export) => read_level(&decoder, export, collector)?,
            None => soundness::check_is_no_map(&self.name, package).map_err(Unreadable::Damaged)?,
        }
        self.script.remarks.iter().for_each(|remark| collector.pass_on(remark.clone()));
        Survey::new(self, &decoder, finder, collector).run()
    }
}

fn read_level(
    decoder: &Decoder<'_>,
    export: &Export,
    collector: &mut Collector<'_>,
) -> Result<(), Unreadable> {
    let package = decoder.package;
    let level = Level::read(decoder, export).map_err(|cause| package.unknown_layout(cause))?;
    let world = Model::of_world(decoder, level.model);
    soundness::check_map(decoder, &level, world.as_ref().ok()).map_err(Unreadable::Damaged)?;
    for actor in level.actors.iter().filter(|actor| actor.is_mesh()) {
        collector.leave_out_of(actor.name(), LeftOut::Mesh);
    }
    // Brushes can be read where the BSP is in a layout of its game's own.
    if collector.wants_brushes() {
        brushes::read(decoder, &level, collector);
    } else {
        brushes::leave_out(&level, collector);
        bsp::read(package, &world.map_err(|cause| package.unknown_layout(cause))?, collector);
    }
    Ok(())
}
