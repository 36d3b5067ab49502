//! The properties that every object starts with.
//!
//! A struct is stored as a list of tagged properties, or else *bare*: its members' values one after
//! another. Neither it nor an array says which, so the likelier reading is tried first, and one is
//! accepted if it ends where the tag says.

mod prefix;
mod tag;
mod value;

use std::cell::Cell;

use nom::Parser;
use nom::bytes::complete::take;
use nom::number::complete::{le_f32, le_i32, le_u8};

use self::tag::{Tag, tag};
pub use self::value::{Property, Value, find};
use super::binary::{Parsed, damaged, list, parse_part};
use super::declarations::{self, Declaration, Declarations};
use super::kind::{Field, Kind, TypeName, built_in_struct};
use super::tables::{Export, Package};
use crate::lang::Known;
use crate::text::CaselessStr;

const FIRST_VERSION_WITH_TAGGED_STRUCTS: u16 = 118;

/// How deep values may nest, and how far `extends` is followed. Both bounds also end a cycle.
const MAX_DEPTH: usize = 24;
const MAX_ANCESTORS: usize = 64;

/// Failed readings could multiply at each level, so all the work on a package is rationed.
const STEPS_PER_BYTE: usize = 8;
/// How much of an object's body counts as a step.
const BYTES_PER_STEP: usize = 4;

/// Bounds the memory for one object. Only arrays of plain numbers come near it.
const MAX_VALUES: usize = 1 << 20;

/// A stated size may be out by this many bytes, and one more for each so many that it has.
const MAX_SIZE_ERROR: usize = 6;

/// An array of references can pass for tags that run on past its end. Real tags take more room.
const MAX_REFERENCE_SIZE: usize = 3;

const PLANE_SIZE: usize = 16;

/// Arrays of ints that are needed even where no package declares them.
const TERRAIN_BITMAPS: [&str; 2] = ["QuadVisibilityBitmap", "EdgeTurnBitmap"];

pub struct Decoder<'p> {
    pub package: &'p Package,
    /// The package's own, and then those of all the inputs.
    declarations: [&'p Declarations; 2],
    steps_left: Cell<usize>,
    values_left: Cell<usize>,
}

/// An object's properties, and the data of its own class that follows them.
pub struct Object<'p> {
    pub properties: Vec<Property>,
    pub body: &'p [u8],
}

#[derive(Clone, Copy, PartialEq)]
enum Storage {
    Tagged,
    Bare,
}

impl<'p> Decoder<'p> {
    pub fn new(package: &'p Package, declarations: [&'p Declarations; 2]) -> Self {
        let steps_left = Cell::new(package.size().saturating_mul(STEPS_PER_BYTE));
        Self { package, declarations, steps_left, values_left: Cell::new(0) }
    }

    /// For any export but a class. An error is worded to follow `part`.
    pub fn object(&self, part: &str, export: &Export) -> Result<Object<'p>, String> {
        // Its caller goes on to read its body, and any number of objects may refer to one.
        let Some(steps_left) =
            self.steps_left.get().checked_sub(self.package.data(export).len() / BYTES_PER_STEP)
        else {
            return Err(format!("{part} is used too often"));
        };
        self.steps_left.set(steps_left);
        let class = declarations::class_name(self.package, export.class);
        let read = |input| {
            prefix::after(self.package, export, input, |tags| self.list(class.as_ref(), tags))
        };
        let (body, properties) = parse_part(part, self.package.data(export), read)?;
        Ok(Object { properties, body })
    }

    /// The tagged properties of an object of that class.
    pub fn list<'a>(&self, class: Option<&TypeName>, input: &'a [u8]) -> Parsed<'a, Vec<Property>> {
        self.values_left.set(MAX_VALUES);
        self.tagged(class, 0, input)
    }

    fn step<'a>(&self, depth: usize, input: &'a [u8]) -> Parsed<'a, ()> {
        let spend = |left: &Cell<usize>| left.replace(left.get().saturating_sub(1)) > 0;
        if depth > MAX_DEPTH || !spend(&self.steps_left) || !spend(&self.values_left) {
            return damaged("has values that nest too deep, or are too many");
        }
        Ok((input, ()))
    }

    pub fn declaration(&self, name: &TypeName) -> Option<&'p Declaration> {
        self.declarations.into_iter().find_map(|declarations| declarations.get(name))
    }

    /// The fields of a type and then those of each ancestor, up to the first that is not known.
    fn lineage<'n>(&self, name: &'n TypeName) -> impl Iterator<Item = Option<&'p [Field]>>
    where
        'p: 'n,
    {
        let names =
            std::iter::successors(Some(name), |name| self.declaration(name)?.parent.as_ref());
        names.take(MAX_ANCESTORS).map(|name| match self.declaration(name) {
            Some(declaration) => Some(declaration.fields.as_slice()),
            None => built_in_struct(&name.name, self.package.version),
        })
    }

    fn field(&self, holder: &TypeName, name: &str) -> Option<&'p Field> {
        self.lineage(holder).flatten().flatten().find(|field| field.name.is(name))
    }

    fn tagged<'a>(
        &self,
        holder: Option<&TypeName>,
        depth: usize,
        mut input: &'a [u8],
    ) -> Parsed<'a, Vec<Property>> {
        let mut properties = Vec::new();
        loop {
            self.step(depth, input)?;
            let (rest, tag) = tag(self.package, input)?;
            let Some(mut tag) = tag else { return Ok((rest, properties)) };
            let declared = match (holder, &tag.kind) {
                (Some(holder), Kind::Struct(_) | Kind::Array(_)) => self.field(holder, &tag.name),
                _ => None,
            };
            if let Some(field) = declared.filter(|field| refines(&field.kind, &tag.kind)) {
                tag.kind = field.kind.clone();
            } else if tag.kind == Kind::Array(None) && tag.name.is_any(&TERRAIN_BITMAPS) {
                tag.kind = Kind::Array(Some(std::sync::Arc::new(Kind::Int)));
            }
            let is_element = tag.index > 0 || declared.is_some_and(|field| field.length > 1);
            let value;
            (input, value) = self.value_of(&tag, depth + 1, rest)?;
            properties.push(Property {
                name: tag.name,
                index: is_element.then_some(tag.index),
                value,
            });
        }
    }

    fn value_of<'a>(&self, tag: &Tag, depth: usize, input: &'a [u8]) -> Parsed<'a, Value> {
        if tag.kind == Kind::Bool {
            return Ok((input, Value::Bool(tag.flag)));
        }
        let attempt = |kind: &Kind, storage: Storage| {
            let (rest, value) = self.value(kind, storage, depth, input).ok()?;
            self.fits(tag, storage, input.len() - rest.len(), &value).then_some((rest, value))
        };
        let as_stated =
            self.storages(&tag.kind).iter().find_map(|&storage| attempt(&tag.kind, storage));
        match as_stated.or_else(|| attempt(&self.second_guess(tag)?, Storage::Bare)) {
            Some(read) => Ok(read),
            None if matches!(tag.kind, Kind::Int | Kind::Float) => {
                damaged("has a number of the wrong size")
            }
            None => {
                let could_hold_plane = self.could_hide_plane(tag, input);
                take(tag.size).map(|_| Value::Unread { could_hold_plane }).parse(input)
            }
        }
    }

    /// The ways that the structs in a value may be stored, the likelier first.
    fn storages(&self, kind: &Kind) -> &'static [Storage] {
        if self.package.version.number < FIRST_VERSION_WITH_TAGGED_STRUCTS {
            return &[Storage::Bare];
        }
        match kind {
            Kind::Array(Some(element)) => self.storages(element),
            Kind::Array(None) => &[Storage::Tagged],
            Kind::Struct(ty) if !self.is_bare(ty) => &[Storage::Tagged, Storage::Bare],
            Kind::Struct(_) => &[Storage::Bare, Storage::Tagged],
            _ => &[Storage::Bare],
        }
    }

    fn is_bare(&self, ty: &TypeName) -> bool {
        let version = self.package.version;
        ty.name.is_any(&["Vector", "Rotator", "Color"])
            || (version.is_ue3() && built_in_struct(&ty.name, version).is_some())
    }

    /// UE3 stores an enum by its tag's name. And an array may be known by its name alone.
    fn second_guess(&self, tag: &Tag) -> Option<Kind> {
        let array_of = |element| Kind::Array(Some(std::sync::Arc::new(element)));
        match &tag.kind {
            Kind::Byte => Some(Kind::Name),
            Kind::Array(Some(element)) if **element == Kind::Byte => Some(array_of(Kind::Name)),
            Kind::Array(None) if matches!(Known::by_name(&tag.name), Some(Known::Plane(_))) => {
                Some(array_of(Kind::structure("Plane")))
            }
            _ => None,
        }
    }

    /// Whether a reading that took `size` bytes is the right one.
    fn fits(&self, tag: &Tag, storage: Storage, size: usize, value: &Value) -> bool {
        if storage == Storage::Bare {
            return size == tag.size;
        }
        let structs = match value {
            Value::Array(elements) => elements.as_slice(),
            _ => std::slice::from_ref(value),
        };
        let members = || structs.iter().flat_map(Value::members).map(|member| &member.value);
        if size == tag.size {
            // Any array of zero bytes would pass for one of empty structs.
            return tag.kind != Kind::Array(None)
                || structs.is_empty()
                || members().next().is_some();
        }
        // In UE2, each struct or array further in can put the stated size out by a byte or two.
        !self.package.version.is_ue3()
            && tag.size > structs.len() * MAX_REFERENCE_SIZE + 1
            && size.abs_diff(tag.size) <= MAX_SIZE_ERROR + tag.size / MAX_SIZE_ERROR
            && members().any(|member| {
                matches!(member, Value::Struct(..) | Value::Array(_) | Value::Unread { .. })
            })
    }

    /// Whether a value that could not be read has room for a plane, and may be bare.
    fn could_hide_plane(&self, tag: &Tag, input: &[u8]) -> bool {
        let version = self.package.version;
        match &tag.kind {
            Kind::Struct(_) => tag.size >= PLANE_SIZE,
            Kind::Array(element)
                if element.as_deref().is_none_or(|kind| matches!(kind, Kind::Struct(_))) =>
            {
                version.count()(input).is_ok_and(|(rest, count)| {
                    let size = tag.size.saturating_sub(input.len() - rest.len());
                    let is_bare_plane = size == count.saturating_mul(PLANE_SIZE);
                    count > 0
                        && (is_bare_plane || (element.is_some() && size / count >= PLANE_SIZE))
                })
            }
            _ => false,
        }
    }

    fn value<'a>(
        &self,
        kind: &Kind,
        storage: Storage,
        depth: usize,
        input: &'a [u8],
    ) -> Parsed<'a, Value> {
        self.step(depth, input)?;
        let version = self.package.version;
        match kind {
            Kind::Byte => le_u8.map(|byte| Value::Int(byte.into())).parse(input),
            Kind::Int => le_i32.map(Value::Int).parse(input),
            Kind::Bool => le_u8.map(|truth| Value::Bool(truth != 0)).parse(input),
            Kind::Float => le_f32.map(Value::Float).parse(input),
            Kind::Object => version.reference().map(Value::Object).parse(input),
            Kind::Name => self.package.name().map(Value::Name).parse(input),
            Kind::Text => version.string().map(Value::Text).parse(input),
            Kind::Struct(ty) => {
                let (rest, members) = match storage {
                    Storage::Tagged => self.tagged(Some(ty), depth, input)?,
                    Storage::Bare => self.bare(ty, depth + 1, input)?,
                };
                Ok((rest, Value::Struct(Some(ty.name.clone()), members)))
            }
            Kind::Array(Some(element)) => {
                let element = |input| self.value(element, storage, depth + 1, input);
                list(version.count(), element).map(Value::Array).parse(input)
            }
            Kind::Array(None) => {
                let members = |input| self.tagged(None, depth, input);
                let element = members.map(|members| Value::Struct(None, members));
                list(version.count(), element).map(Value::Array).parse(input)
            }
            Kind::Other => damaged("has a value of a type that is not read"),
        }
    }

    fn bare<'a>(
        &self,
        ty: &TypeName,
        depth: usize,
        mut input: &'a [u8],
    ) -> Parsed<'a, Vec<Property>> {
        let mut members = Vec::new();
        for fields in self.lineage(ty) {
            let Some(fields) = fields else { return damaged("has a struct that is not declared") };
            for Field { name, kind, length } in fields {
                for index in 0..*length {
                    let value;
                    (input, value) = self.value(kind, Storage::Bare, depth, input)?;
                    members.push(Property {
                        name: name.clone(),
                        index: (*length > 1).then_some(index),
                        value,
                    });
                }
            }
        }
        Ok((input, members))
    }
}

/// Whether a declared type is the one that a tag names, and so says more about it.
fn refines(declared: &Kind, tagged: &Kind) -> bool {
    match (declared, tagged) {
        (Kind::Struct(declared), Kind::Struct(tagged)) => declared.name.is(&tagged.name),
        (Kind::Array(_), Kind::Array(_)) => true,
        _ => false,
    }
}
