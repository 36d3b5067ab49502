//! Writes a class's defaults as an exporter would, so that the one resolver can read them.

use std::fmt::{self, Display};

use super::class::Class;
use super::properties::{Decoder, Property, Value};
use super::tables::Package;
use crate::text::is_word_byte;
use crate::text::wording::Decimal;

/// Whatever needs a value that was not decoded then fails, and shows this.
const UNREAD: &str = "<a value whose type is declared in a package that was not given>";

/// A `defaultproperties` block, with those subobjects that may hold a plane.
pub fn block(class: &Class<'_>, defaults: &[Property], decoder: &Decoder<'_>) -> String {
    let package = decoder.package;
    let mut block = format!("\ndefaultproperties\n{{\n{}", Lines(package, defaults));
    for export in &class.subobjects {
        let Ok(object) = decoder.object("a subobject", export) else { continue };
        let (class, name) = (package.class_name(export), &*export.id.name);
        if is_word(class)
            && is_word(name)
            && object.properties.iter().any(|own| own.value.could_hold_plane())
        {
            let lines = Lines(package, &object.properties);
            block += &format!("Begin Object Class={class} Name={name}\n{lines}End Object\n");
        }
    }
    block + "}\n"
}

/// An obfuscator's names may be anything. Script cannot use those, so their values can go.
fn is_word(name: &str) -> bool {
    !name.is_empty() && name.bytes().all(is_word_byte)
}

struct Lines<'a>(&'a Package, &'a [Property]);

impl Display for Lines<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for property in self.1.iter().filter(|property| is_word(&property.name)) {
            write_property(f, self.0, property)?;
            f.write_str("\n")?;
        }
        Ok(())
    }
}

fn write_property(
    f: &mut fmt::Formatter<'_>,
    package: &Package,
    property: &Property,
) -> fmt::Result {
    f.write_str(&property.name)?;
    if let Some(index) = property.index {
        write!(f, "({index})")?;
    }
    f.write_str("=")?;
    write_value(f, package, &property.value)
}

fn write_value(f: &mut fmt::Formatter<'_>, package: &Package, value: &Value) -> fmt::Result {
    match value {
        Value::Int(number) => number.fmt(f),
        &Value::Float(number) => Decimal(number).fmt(f),
        Value::Bool(truth) => truth.fmt(f),
        Value::Name(name) => write_quoted(f, name),
        Value::Text(text) => write_quoted(f, text),
        &Value::Object(reference) => {
            write_quoted(f, package.object_name(reference).map_or("None", |name| name))
        }
        Value::Struct(_, members) => {
            let named = members.iter().filter(|member| is_word(&member.name));
            write_list(f, named, |f, member| write_property(f, package, member))
        }
        Value::Array(elements) => {
            write_list(f, elements.iter(), |f, element| write_value(f, package, element))
        }
        Value::Unread { .. } => f.write_str(UNREAD),
    }
}

fn write_list<T>(
    f: &mut fmt::Formatter<'_>,
    items: impl Iterator<Item = T>,
    write_item: impl Fn(&mut fmt::Formatter<'_>, T) -> fmt::Result,
) -> fmt::Result {
    f.write_str("(")?;
    for (position, item) in items.enumerate() {
        f.write_str(if position > 0 { "," } else { "" })?;
        write_item(f, item)?;
    }
    f.write_str(")")
}

/// A line of defaults cannot hold a line end, so one in a string becomes a space.
fn write_quoted(f: &mut fmt::Formatter<'_>, text: &str) -> fmt::Result {
    f.write_str("\"")?;
    let mut written = 0;
    for (at, special) in text.match_indices(['"', '\\', '\n']) {
        f.write_str(&text[written..at])?;
        f.write_str(if special == "\n" { " " } else { "\\" })?;
        written = if special == "\n" { at + 1 } else { at };
    }
    f.write_str(&text[written..])?;
    f.write_str("\"")
}
