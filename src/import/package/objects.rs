//! Goes through a package's classes and then its other objects, for the planes in each.

use rustc_hash::FxHashSet;

use super::planes::ObjectSearch;
use crate::import::collector::Collector;
use crate::import::stored_planes;
use crate::lang::ClassId;
use crate::lang::defaults::Holder;
use crate::lang::literals::Finder;
use crate::package::PackageFile;
use crate::package::class::{Class, owning_class};
use crate::package::declarations::is_field;
use crate::package::properties::{Decoder, Property};
use crate::package::refusal::Unreadable;
use crate::package::script::class_path;
use crate::package::tables::{Export, Name};
use crate::text::{Code, Problem, Span, counted, listed};

pub struct Survey<'s, 'p> {
    file: &'s PackageFile,
    decoder: &'s Decoder<'s>,
    finder: &'s Finder<'p>,
    collector: &'s mut Collector<'p>,
    readable: usize,
    unreadable: Vec<Name>,
    /// Each class that has an object with nothing after its properties.
    plain_classes: FxHashSet<i32>,
    /// The class and the name of each other object.
    with_body: Vec<(i32, Name)>,
}

impl<'s, 'p> Survey<'s, 'p> {
    pub fn new(
        file: &'s PackageFile,
        decoder: &'s Decoder<'s>,
        finder: &'s Finder<'p>,
        collector: &'s mut Collector<'p>,
    ) -> Self {
        Self {
            file,
            decoder,
            finder,
            collector,
            readable: 0,
            unreadable: Vec::new(),
            plain_classes: FxHashSet::default(),
            with_body: Vec::new(),
        }
    }

    pub fn run(mut self) -> Result<(), Unreadable> {
        let (file, package) = (self.file, self.decoder.package);
        file.classes().for_each(|class| self.in_class(&class));
        let stands_alone = |export: &&Export| {
            export.class != 0
                && !is_field(package, export)
                && owning_class(package, export).is_none()
        };
        package
            .exports
            .iter()
            .filter(stands_alone)
            .for_each(|export| self.in_object(&file.name, export));
        self.conclude()
    }

    fn in_class(&mut self, class: &Class<'_>) {
        let script =
            self.file.script.source_of(class).and_then(|file| self.finder.program.class_of(file));
        if let Some(id) = script {
            self.in_struct_defaults(id);
            stored_planes::read(self.finder.program, id, self.collector);
        }
        let holder = script.map_or(Holder::Instance(None), Holder::Class);
        let name = script.map_or(class.name(), |id| self.finder.program.class(id).name);
        let defaults = class.defaults(self.decoder);
        // The remarks on the script have named a class whose defaults cannot be read.
        if defaults.is_some() || script.is_none() {
            self.search(&self.file.name, &name.into(), holder, defaults);
        }
        // Many classes have a subobject of the same name, so the file says whose each is.
        let file = Name::from(class_path(&self.file.name, name));
        class.subobjects.iter().for_each(|export| self.in_object(&file, export));
    }

    /// UE3 leaves these in a class's text.
    fn in_struct_defaults(&mut self, class: ClassId) {
        self.finder.in_structs(class, |setting, sighting| {
            self.collector.add_sighting(setting.owner, sighting, |_| Span::NOWHERE);
        });
    }

    fn in_object(&mut self, file: &Name, export: &Export) {
        let package = self.decoder.package;
        if package.data(export).is_empty() {
            return;
        }
        let object = self.decoder.object("it", export).ok();
        match &object {
            Some(object) if object.body.is_empty() => _ = self.plain_classes.insert(export.class),
            Some(_) => self.with_body.push((export.class, Name::clone(&export.id.name))),
            None => {}
        }
        let properties = object.map(|object| object.properties);
        let holder = self.finder.instance_of(Some(package.class_name(export)));
        self.search(file, &export.id.name, holder, properties);
    }

    fn search(
        &mut self,
        file: &Name,
        owner: &Name,
        holder: Holder<'static>,
        properties: Option<Vec<Property>>,
    ) {
        let Some(properties) = properties else {
            return self.unreadable.push(Name::clone(owner));
        };
        self.readable += 1;
        ObjectSearch { finder: self.finder, collector: self.collector, file, owner, holder }
            .run(&properties);
    }

    fn conclude(mut self) -> Result<(), Unreadable> {
        // Objects of one class all have data after their properties, or none has.
        let cut_short =
            self.with_body.into_iter().filter(|(class, _)| self.plain_classes.contains(class));
        self.unreadable.extend(cut_short.map(|(_, name)| name));
        if self.unreadable.is_empty() {
            return Ok(());
        }
        let package = self.decoder.package;
        let cause = format!(
            "the properties of {} cannot be read",
            counted(self.unreadable.len(), "object")
        );
        // A map is still of use for its geometry.
        if self.unreadable.len() > self.readable && package.level().is_none() {
            return Err(package.unknown_layout(cause));
        }
        let message = format!(
            "this package is damaged, or in a layout that is not known: {cause}, so any planes there are missing: {}",
            listed(&self.unreadable)
        );
        self.collector.report(Problem::error(Code::DamagedPackage, Span::NOWHERE, message));
        Ok(())
    }
}
