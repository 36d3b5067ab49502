//! Plane literals in `.ini` files.

use std::convert::identity;

use rustc_hash::FxHashMap;

use super::LeftOut;
use super::collector::Collector;
use crate::script::Known;
use crate::script::literals::{Finder, Setting, Sighting};
use crate::text::literal::{self, Property, PropertyValue, Syntax, path_parts};
use crate::text::{Caseless, Fragment, Problem, Span, split_line};

pub fn read(
    text: Fragment<'_>,
    finder: &Finder<'_>,
    collector: &mut Collector<'_>,
) -> Result<(), Problem> {
    let removals = Removals::find(text);
    let mut section = "";
    let mut holder = finder.instance_of(None);
    let mut rest = text.as_str().trim_start();
    while !rest.is_empty() {
        if let Some(name) = section_name(rest) {
            section = name;
            // A section is `[Package.Class]`, or `[Object Class]`.
            holder = finder.instance_of(section.split_whitespace().next_back());
        } else {
            // `+` and `.` add an entry. Comments and removals match no property.
            let entry =
                rest.strip_prefix(['+', '.']).unwrap_or(rest).trim_start_matches([' ', '\t']);
            match literal::property(text.part(entry), Syntax::Plain) {
                Ok(Some((after, property))) => {
                    let is_removed = removals.apply_to(section, &property);
                    let setting =
                        Setting { holder, owner: section, property: unquoted(finder, property) };
                    finder.in_instance(&setting, |sighting| match sighting {
                        Sighting::Literal(_) if is_removed => {
                            collector.leave_out_of(section, LeftOut::Removed)
                        }
                        _ => collector.add_sighting(section, sighting, identity),
                    });
                    rest = after;
                }
                Ok(None) => {}
                Err(too_deep) => collector.report(too_deep.into()),
            }
        }
        rest = split_line(rest).1.trim_start();
    }
    Ok(())
}

/// A name may have brackets of its own, as that of a map such as `DM-Deck16][` does.
fn section_name(from_line: &str) -> Option<&str> {
    let (line, _) = split_line(from_line.strip_prefix('[')?);
    let before_comment = line.split(';').next().filter(|part| part.contains(']')).unwrap_or(line);
    Some(before_comment.rsplit_once(']').map_or(before_comment, |(name, _)| name).trim())
}

/// The engine takes the quotes off a value before it reads it. Only the name of the property can
/// tell such a plane from a string.
fn unquoted<'a>(finder: &Finder<'_>, property: Property<'a>) -> Property<'a> {
    let names_plane =
        |name: &str| finder.program.may_name_plane(name) || Known::by_name(name).is_some();
    if matches!(property.value, PropertyValue::Quoted(_))
        && path_parts(property.path).any(|part| names_plane(&part.name))
        && let Ok(("", value @ PropertyValue::Group(_))) = literal::group(property.value.unquoted())
    {
        return Property { value, ..property };
    }
    property
}

/// A section, a key, and the value that `-Key=Value` takes out of it. `!Key` takes out every one.
type Removal<'a> = (Caseless<'a>, Caseless<'a>, Option<Caseless<'a>>);

/// Each with the place of its last line.
struct Removals<'a>(FxHashMap<Removal<'a>, Span>);

impl<'a> Removals<'a> {
    fn find(text: Fragment<'a>) -> Self {
        let (mut removals, mut section) = (FxHashMap::default(), "");
        for line in text.as_str().lines().map(str::trim_start) {
            section = section_name(line).unwrap_or(section);
            let Some(entry) = line.strip_prefix(['-', '!']) else { continue };
            let (key, value) = match literal::property(text.part(entry.trim_start()), Syntax::Plain)
            {
                Ok(Some((_, Property { path, value, .. }))) => {
                    (path.as_str(), value.unquoted().as_str())
                }
                _ => (entry.trim(), ""),
            };
            let value = line.starts_with('-').then(|| Caseless::new(value));
            removals.insert(
                (Caseless::new(section), Caseless::new(key), value),
                text.part(line).span(),
            );
        }
        Self(removals)
    }

    /// Whether a later line removes the entry.
    fn apply_to(&self, section: &'a str, entry: &Property<'a>) -> bool {
        let is_later = |value: Option<&'a str>| {
            let removal = (
                Caseless::new(section),
                Caseless::new(entry.path.as_str()),
                value.map(Caseless::new),
            );
            self.0.get(&removal).is_some_and(|&place| place > entry.span())
        };
        !self.0.is_empty() && (is_later(None) || is_later(Some(entry.value.unquoted().as_str())))
    }
}
