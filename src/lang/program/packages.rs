//! Which class a name means, where several packages or several versions of one have it.

use std::cmp::Reverse;

use super::names::Program;
use crate::lang::ClassId;
use crate::text::{Caseless, CaselessStr, unqualified};

/// The engines look in `UnrealShare` for a class that script says is in this package.
const REDIRECTED_PACKAGE: &str = "UnrealI";

impl Program<'_> {
    /// The class that code in `from` means by `Name` or `Package.Name`.
    pub fn class_named(&self, path: &str, from: ClassId) -> Option<ClassId> {
        let name = unqualified(path);
        let Some(named) = self.by_name.get(&Caseless::new(name)) else {
            return name.is("Object").then_some(ClassId::OBJECT);
        };
        let nearest = match named[..] {
            [only] => only,
            _ => named.iter().copied().min_by_key(|&id| self.remoteness(id, path, from))?,
        };
        if nearest != from && self.replaces(named[0], nearest) {
            return Some(named[0]);
        }
        (!self.is_of_other_package(nearest, path)).then_some(nearest)
    }

    pub fn has_namesake(&self, class: ClassId) -> bool {
        self.by_name
            .get(&Caseless::new(self.class(class).name))
            .is_some_and(|named| named.len() > 1)
    }

    /// Two classes that code in `from` could equally well mean, if there are such.
    pub fn rivals_for(&self, path: &str, from: ClassId) -> Option<[ClassId; 2]> {
        let chosen = self.class_named(path, from)?;
        let remoteness = |id| self.remoteness(id, path, from);
        let mut named = self.by_name.get(&Caseless::new(unqualified(path)))?.iter().copied();
        let rival = named.find(|&id| id != chosen && remoteness(id) == remoteness(chosen))?;
        Some([chosen, rival])
    }

    /// The package that is named comes first, or else the code's own. Then come the nearest folder,
    /// the package that the code stands in for, the earliest input, and the file that is least deep in it.
    fn remoteness(&self, class: ClassId, path: &str, from: ClassId) -> impl Ord + use<> {
        let (file, user) = (self.class(class).file, self.class(from).file);
        let wanted = package_in(path).unwrap_or(user.package_name());
        let shared = file.folders().zip(user.folders()).take_while(|(a, b)| a == b).count();
        let is_elsewhere = !file.package_name().is(wanted);
        let first = self.input_classes().next().map(|id| self.class(id).file.input);
        let input = (Some(file.input) != first, file.input);
        let is_beside_original = self.original_of(from).is_some_and(|original| {
            self.class(original).file.package_name().is(file.package_name())
        });
        let nearness = Reverse((shared, is_beside_original));
        (is_elsewhere, class != from, nearness, input, file.folders().count())
    }

    /// The one class that this is run in the place of.
    fn original_of(&self, edited: ClassId) -> Option<ClassId> {
        match self.by_name.get(&Caseless::new(self.class(edited).name))?[..] {
            [first, other] if first == edited && self.replaces(edited, other) => Some(other),
            _ => None,
        }
    }

    /// Whether `edited` is a version of the other class that was given first in order to be run in
    /// its place. It is of the same package, or is one loose file.
    fn replaces(&self, edited: ClassId, other: ClassId) -> bool {
        let (own, other) = (self.class(edited), self.class(other).file);
        let mut inputs = self.input_classes().map(|id| self.class(id).file.input);
        let (first, second) = (inputs.next(), inputs.next());
        let is_loose = first != second && !own.file.is_in_package();
        let extends_it = own.ast.parent.is_some_and(|parent| unqualified(&parent).is(own.name));
        Some(own.file.input) == first
            && own.file.input != other.input
            && (is_loose || own.file.package_name().is(other.package_name()))
            && !extends_it
    }

    /// A folder may have another name than its package, so this holds only if both are given.
    fn is_of_other_package(&self, class: ClassId, path: &str) -> bool {
        let file = self.class(class).file;
        package_in(path).is_some_and(|wanted| {
            file.is_in_package()
                && !wanted.is_any(&[file.package_name(), REDIRECTED_PACKAGE])
                && self.packages.contains(&Caseless::new(wanted))
        })
    }
}

fn package_in(path: &str) -> Option<&str> {
    path.split_once('.').map(|(package, _)| package)
}
