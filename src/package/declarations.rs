//! The variables of classes and the members of structs, which packages hold as objects. They give
//! what a value does not say of itself: the type of an array's elements, and a bare struct's layout.

use std::sync::Arc;

use nom::Parser;
use nom::combinator::all_consuming;
use nom::number::complete::le_i32;
use nom::sequence::preceded;
use rustc_hash::{FxHashMap, FxHashSet};

use super::binary::{compact, skip, unsigned};
use super::kind::{Field, Kind, TypeName};
use super::tables::{Export, Package};
use crate::text::CaselessStr;

const FIRST_VERSION_WITHOUT_FIELD_PARENT: u16 = 756;

/// The most bytes that a reference takes before UE3.
const MAX_COMPACT_SIZE: usize = 5;

/// A class or a struct.
pub struct Declaration {
    pub parent: Option<TypeName>,
    /// Its own, in order.
    pub fields: Vec<Field>,
}

#[derive(Default)]
pub struct Declarations(FxHashMap<TypeName, Arc<Declaration>>);

impl Declarations {
    pub fn read(package: &Package) -> Self {
        let mut by_outer = FxHashMap::<i32, Vec<&Export>>::default();
        for export in package.exports.iter().filter(|export| is_field(package, export)) {
            by_outer.entry(export.id.outer).or_default().push(export);
        }
        let reader = DeclarationReader { package, by_outer };
        let types =
            package.exports.iter().filter(|export| export.is_class() || is_struct(package, export));
        Self(types.filter_map(|export| reader.declaration(export)).collect())
    }

    /// Those of several packages, for values whose type is declared in another.
    pub fn merged<'d>(all: impl Iterator<Item = &'d Self>) -> Self {
        Self(all.flat_map(|declarations| declarations.0.clone()).collect())
    }

    pub fn get(&self, name: &TypeName) -> Option<&Declaration> {
        self.0.get(name).map(Arc::as_ref)
    }
}

fn is_struct(package: &Package, export: &Export) -> bool {
    package.class_name(export).is_any(&["Struct", "ScriptStruct"])
}

/// Whether the export is a part of a class's code or declarations, and so holds no values.
pub fn is_field(package: &Package, export: &Export) -> bool {
    let class = package.class_name(export);
    class.ends_with("Property")
        || matches!(class, "Function" | "State" | "Const" | "Enum")
        || is_struct(package, export)
}

/// Unlike a struct, a class is known by its name alone.
pub fn class_name(package: &Package, reference: i32) -> Option<TypeName> {
    package.object_name(reference).cloned().map(TypeName::bare)
}

fn struct_name(package: &Package, reference: i32) -> Option<TypeName> {
    let id = package.identity(reference)?;
    Some(TypeName { outer: package.object_name(id.outer).cloned(), name: id.name.clone() })
}

struct DeclarationReader<'p> {
    package: &'p Package,
    by_outer: FxHashMap<i32, Vec<&'p Export>>,
}

impl<'p> DeclarationReader<'p> {
    fn children(&self, export: &Export) -> &[&'p Export] {
        self.by_outer.get(&export.reference).map_or(&[], Vec::as_slice)
    }

    fn declaration(&self, export: &Export) -> Option<(TypeName, Arc<Declaration>)> {
        let name_of = if export.is_class() { class_name } else { struct_name };
        let children = self.children(export);
        // Only a struct is ever stored bare, so only its order matters.
        let children = if export.is_class() { children.to_vec() } else { self.in_order(children)? };
        let declaration = Declaration {
            parent: name_of(self.package, export.parent),
            fields: children.into_iter().filter_map(|child| self.field(child)).collect(),
        };
        Some((name_of(self.package, export.reference)?, Arc::new(declaration)))
    }

    /// Each links to the next. `None` if they do not make one chain.
    fn in_order(&self, children: &[&'p Export]) -> Option<Vec<&'p Export>> {
        let next = |child: &&Export| self.package.export(self.next_and_rest(child)?.0);
        let followers: FxHashSet<_> =
            children.iter().filter_map(next).map(|child| child.reference).collect();
        let first = children.iter().copied().find(|child| !followers.contains(&child.reference));
        let chain: Vec<_> = std::iter::successors(first, next).take(children.len()).collect();
        (chain.len() == children.len()).then_some(chain)
    }

    fn next_and_rest(&self, field: &Export) -> Option<(i32, &'p [u8])> {
        let (package, version) = (self.package, self.package.version);
        let net_index = if version.is_ue3() { 4 } else { 0 };
        let has_parent = version.number < FIRST_VERSION_WITHOUT_FIELD_PARENT;
        let before = (
            skip(net_index),
            package.name(),
            nom::combinator::cond(has_parent, version.reference()),
        );
        let (rest, next) = preceded(before, version.reference()).parse(package.data(field)).ok()?;
        Some((next, rest))
    }

    fn field(&self, export: &Export) -> Option<Field> {
        let kind = match self.kind(export)? {
            Kind::Array(_) => {
                let element = self.children(export).first().and_then(|inner| self.kind(inner));
                Kind::Array(element.map(Arc::new))
            }
            kind => kind,
        };
        let (_, length) = unsigned(le_i32)(self.next_and_rest(export)?.1).ok()?;
        Some(Field { name: export.id.name.clone(), kind, length: length.max(1) })
    }

    fn kind(&self, export: &Export) -> Option<Kind> {
        match self.package.class_name(export) {
            "StructProperty" => Some(self.struct_of(export).map_or(Kind::Other, Kind::Struct)),
            class => Kind::declared_by(class),
        }
    }

    /// What comes between a property's length and its struct varies by game, but the struct is last.
    fn struct_of(&self, property: &Export) -> Option<TypeName> {
        let (package, data) = (self.package, self.package.data(property));
        if package.version.is_ue3() {
            return struct_name(package, i32::from_le_bytes(*data.last_chunk()?));
        }
        let endings = (1..=MAX_COMPACT_SIZE)
            .rev()
            .filter_map(|size| data.get(data.len().checked_sub(size)?..));
        let mut references =
            endings.filter_map(|ending| Some(all_consuming(compact).parse(ending).ok()?.1));
        struct_name(
            package,
            references.find(|&reference| package.is_of_class(reference, "Struct"))?,
        )
    }
}
