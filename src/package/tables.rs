//! A package's names, and the objects that it imports and exports.

use std::ops::Range;
use std::sync::Arc;

use nom::Parser;
use nom::bytes::complete::{take, take_till};
use nom::combinator::cond;
use nom::number::complete::{le_i32, le_u32};
use nom::sequence::{preceded, terminated};

use super::binary::{Damage, GUID, Parsed, damaged, items, parse_part, skip, skip_list};
use super::compression::unpacked;
use super::header::{Extent, Header};
use super::refusal::{Remedy, Unreadable};
use super::version::Version;
use crate::text::CaselessStr;

const FIRST_VERSION_WITH_NAME_LENGTHS: u16 = 64;
const FIRST_VERSION_WITHOUT_COMPONENT_MAP: u16 = 543;

/// Names are copied wherever they are used, so a longer one is cut.
const MAX_NAME_LENGTH: usize = 128;

/// Objects that hold each other would have a path with no end.
const MAX_PATH_LENGTH: usize = 16;

/// An object with this flag starts with the state of its script.
const HAS_STACK: u32 = 0x0200_0000;

/// A name, as it is in the table or with UE3's number after it.
pub type Name = Arc<str>;

pub struct Package {
    bytes: Vec<u8>,
    pub version: Version,
    names: Vec<Name>,
    /// Each with the name of its class.
    imports: Vec<(Name, Identity)>,
    pub exports: Vec<Export>,
}

pub struct Identity {
    pub name: Name,
    /// A reference to the object that holds this one.
    pub outer: i32,
}

pub struct Export {
    pub id: Identity,
    /// How other objects refer to this one.
    pub reference: i32,
    /// It is 0 for a class.
    pub class: i32,
    /// What a class or a struct extends.
    pub parent: i32,
    pub has_stack: bool,
    extent: Range<usize>,
}

impl Export {
    /// Some packages hold thousands of empty exports of no class.
    pub fn is_class(&self) -> bool {
        self.class == 0 && !self.extent.is_empty()
    }
}

impl Package {
    pub fn read(file: Vec<u8>) -> Result<Self, Unreadable> {
        let header = Header::read(&file)?;
        let mut package = Self {
            bytes: unpacked(file, &header)?,
            version: header.version,
            names: Vec::new(),
            imports: Vec::new(),
            exports: Vec::new(),
        };
        package.read_tables(&header).map_err(Unreadable::Damaged)?;
        if let Some(game) = package.version.foreign_game() {
            return Err(Unreadable::Foreign(game, package.version, package.remedy()));
        }
        Ok(package)
    }

    fn read_tables(&mut self, header: &Header) -> Result<(), String> {
        self.names = self.table("the name table", header.names, |input| self.name_entry(input))?;
        self.imports =
            self.table("the import table", header.imports, |input| self.import_entry(input))?;
        self.exports =
            self.table("the export table", header.exports, |input| self.export_entry(input))?;
        for (reference, export) in (1..).zip(&mut self.exports) {
            export.reference = reference;
        }
        let extents = || self.exports.iter().map(|export| &export.extent);
        if extents().any(|extent| extent.end > self.bytes.len()) {
            return Err("an object lies past the end of the file".to_owned());
        }
        // This is what keeps the time to read every object in proportion to the file.
        if extents().map(|extent| extent.len() as u64).sum::<u64>() > self.bytes.len() as u64 {
            return Err("its objects overlap".to_owned());
        }
        Ok(())
    }

    fn table<'a, T>(
        &'a self,
        part: &str,
        Extent { count, offset }: Extent,
        mut entry: impl Parser<&'a [u8], Output = T, Error = Damage>,
    ) -> Result<Vec<T>, String> {
        let start = self
            .bytes
            .get(offset..)
            .ok_or_else(|| format!("{part} lies past the end of the file"))?;
        Ok(parse_part(part, start, |input| items(count, input, |input| entry.parse(input)))?.1)
    }

    fn name_entry<'a>(&self, input: &'a [u8]) -> Parsed<'a, Name> {
        let (rest, text) = match self.version.number {
            FIRST_VERSION_WITH_NAME_LENGTHS.. => self.version.string()(input)?,
            _ => terminated(take_till(|byte| byte == 0), skip(1))
                .map(|name| String::from_utf8_lossy(name).into_owned())
                .parse(input)?,
        };
        let (rest, flags) = take(if self.version.is_ue3() { 8_usize } else { 4 })(rest)?;
        if text.is_empty() && flags.iter().all(|&byte| byte == 0) {
            return damaged("has a run of zeros");
        }
        let name = Name::from(&text[..text.floor_char_boundary(MAX_NAME_LENGTH)]);
        Ok((rest, name))
    }

    fn import_entry<'a>(&self, input: &'a [u8]) -> Parsed<'a, (Name, Identity)> {
        let class_package = self.name();
        preceded(class_package, (self.name(), |input| self.identity_entry(input))).parse(input)
    }

    fn identity_entry<'a>(&self, input: &'a [u8]) -> Parsed<'a, Identity> {
        (le_i32, self.name()).map(|(outer, name)| Identity { name, outer }).parse(input)
    }

    fn export_entry<'a>(&self, input: &'a [u8]) -> Parsed<'a, Export> {
        let version = self.version;
        let (rest, (class, parent)) = (version.reference(), version.reference()).parse(input)?;
        let (rest, id) = self.identity_entry(rest)?;
        let archetype_and_high_flags = if version.is_ue3() { 8 } else { 0 };
        let (rest, ((), flags, size)) =
            (skip(archetype_and_high_flags), le_u32, version.count()).parse(rest)?;
        let (rest, offset) = cond(size > 0 || version.is_ue3(), version.count()).parse(rest)?;
        let (rest, _) =
            cond(version.is_ue3(), |input| ue3_export_tail(version, input)).parse(rest)?;
        let start = if size > 0 { offset.unwrap_or(0) } else { 0 };
        let (has_stack, extent) = (flags & HAS_STACK != 0, start..start + size);
        Ok((rest, Export { id, reference: 0, class, parent, has_stack, extent }))
    }

    /// Reads a name.
    pub fn name<'a>(&self) -> impl Fn(&'a [u8]) -> Parsed<'a, Name> {
        |input| {
            let (rest, (index, number)) =
                (self.version.count(), cond(self.version.is_ue3(), le_u32)).parse(input)?;
            match (self.names.get(index), number) {
                (None, _) => {
                    damaged("has a name that is not in the name table, which may be encrypted")
                }
                (Some(name), None | Some(0)) => Ok((rest, Name::clone(name))),
                (Some(name), Some(number)) => Ok((rest, format!("{name}_{}", number - 1).into())),
            }
        }
    }

    pub fn size(&self) -> usize {
        self.bytes.len()
    }

    pub fn export(&self, reference: i32) -> Option<&Export> {
        self.exports.get(usize::try_from(reference).ok()?.checked_sub(1)?)
    }

    fn import(&self, reference: i32) -> Option<&(Name, Identity)> {
        self.imports.get(usize::try_from(!reference).ok()?)
    }

    pub fn is_of_class(&self, reference: i32, class: &str) -> bool {
        self.instance(reference, class).is_some()
            || self.import(reference).is_some_and(|(own, _)| own.is(class))
    }

    pub fn identity(&self, reference: i32) -> Option<&Identity> {
        match reference {
            0.. => Some(&self.export(reference)?.id),
            _ => Some(&self.import(reference)?.1),
        }
    }

    pub fn object_name(&self, reference: i32) -> Option<&Name> {
        Some(&self.identity(reference)?.name)
    }

    /// The names of an object's holders from the outermost in, and last its own. That of an import
    /// starts with its package.
    pub fn path(&self, reference: i32) -> Vec<&str> {
        let holders = std::iter::successors(self.identity(reference), |id| self.identity(id.outer));
        let mut path: Vec<_> = holders.take(MAX_PATH_LENGTH).map(|id| &*id.name).collect();
        path.reverse();
        path
    }

    pub fn class_name(&self, export: &Export) -> &str {
        self.object_name(export.class).map_or("Class", |name| name)
    }

    pub fn is_instance(&self, export: &Export, class: &str) -> bool {
        self.class_name(export).is(class)
    }

    /// The export that `reference` is to, if it is of that class.
    pub fn instance(&self, reference: i32, class: &str) -> Option<&Export> {
        self.export(reference).filter(|export| self.is_instance(export, class))
    }

    pub fn level(&self) -> Option<&Export> {
        self.exports.iter().find(|export| self.is_instance(export, "Level"))
    }

    pub fn classes(&self) -> impl Iterator<Item = &Export> {
        self.exports.iter().filter(|export| export.is_class())
    }

    pub fn data(&self, export: &Export) -> &[u8] {
        &self.bytes[export.extent.clone()]
    }

    pub fn remedy(&self) -> Remedy {
        match (self.level(), self.classes().next()) {
            (Some(_), _) => Remedy::Level,
            (None, Some(_)) => Remedy::Script,
            (None, None) => Remedy::Objects,
        }
    }

    pub fn unknown_layout(&self, cause: impl Into<String>) -> Unreadable {
        Unreadable::Layout(self.version, cause.into(), self.remedy())
    }
}

fn ue3_export_tail(version: Version, input: &[u8]) -> Parsed<'_, ()> {
    let components = cond(version.number < FIRST_VERSION_WITHOUT_COMPONENT_MAP, skip_list(12));
    let (export_flags, net_objects, package_flags) = (4, skip_list(4), version.size_from(475, 4));
    (components, skip(export_flags), net_objects, skip(GUID + package_flags)).map(drop).parse(input)
}
