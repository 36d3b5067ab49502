//! Lines for `defaultproperties`, in the one form that every engine reads.

use std::io::{self, Write};

use rustc_hash::{FxHashMap, FxHashSet};

use crate::generate::{Identifier, inert};
use crate::lang::Meaning;
use crate::record::{Name, Origin, Record, grouped};
use crate::text::{Caseless, CaselessStr, file_name, is_word_byte};

pub fn ensure_finite(records: &[Record]) -> io::Result<()> {
    match records.iter().find(|record| !record.plane.is_finite()) {
        Some(record) => Err(io::Error::new(
            io::ErrorKind::InvalidData,
            format!("{} is not finite", record.title()),
        )),
        None => Ok(()),
    }
}

/// Each emitter, class or section had an array of its own, so it gets one again.
pub fn lines(out: &mut impl Write, array: &Identifier, records: &[Record]) -> io::Result<()> {
    // The polygons and nodes of levels stay together.
    let groups = grouped(records, |record| {
        (record.origin == Origin::Literal).then_some((record.file(), record.owner()))
    });
    let mut text = String::new();
    for (holder, members) in &groups {
        if groups.len() > 1 {
            let title = |(file, owner)| format!("{} in {}", inert(owner), inert(file_name(file)));
            text += &format!("// {}\r\n", holder.map_or_else(|| "The level".to_owned(), title));
        }
        for (key, record) in keys(&array.to_string(), members)?.iter().zip(members) {
            text += &format!("{key}={}\r\n", record.plane);
        }
    }
    out.write_all(text.as_bytes())
}

/// What comes before the `=` of each record of one holder.
fn keys(array: &str, records: &[&Record]) -> io::Result<Vec<String>> {
    let places = places(array, records);
    let elements = || places.iter().filter(|place| place.fits_array && place.number().is_some());
    // One array of the input keeps its indices: the one of that name, or else the first.
    let kept = elements().find(|place| place.variable.is(array)).or_else(|| elements().next());
    let keeps_index = |place: &Place<'_>| kept.is_some_and(|kept| kept.variable.is(place.variable));
    let highest = elements().filter(|place| keeps_index(place)).filter_map(Place::number).max();
    let mut next_free = highest.map_or(0, |index| u64::from(index) + 1);

    let (mut keys, mut taken) = (Vec::new(), FxHashSet::default());
    for (place, record) in places.iter().zip(records) {
        let refusal = |cause| {
            io::Error::new(io::ErrorKind::InvalidData, format!("{} {cause}", record.title()))
        };
        if place.index.is_some() && place.number().is_none() {
            return Err(refusal("has an index that is no number; write the number"));
        }
        let variable = place.variable;
        let can_keep_name = is_word(variable) && !variable.is(array);
        let key = match &place.index {
            None if place.fits_array => {
                next_free += 1;
                format!("{array}({})", next_free - 1)
            }
            Some(index) if place.fits_array && keeps_index(place) => format!("{array}({index})"),
            Some(index) if can_keep_name => format!("{variable}({index})"),
            None if can_keep_name => variable.to_owned(),
            _ => format!("// {}", inert(&record.name())),
        };
        if !key.starts_with("//") && !taken.insert(key.to_ascii_lowercase()) {
            return Err(refusal("has two values; keep the one that should stand"));
        }
        keys.push(key);
    }
    Ok(keys)
}

/// Where a record was: `Walls` and `2`, for `Walls[2]`.
struct Place<'r> {
    variable: &'r str,
    index: Option<String>,
    /// It is a plane, or is of unknown meaning and from an array of the name that was asked for.
    fits_array: bool,
}

impl<'r> Place<'r> {
    fn new(array: &str, record: &'r Record) -> Self {
        // The number of a polygon or a node is no index.
        let path = match (&record.name, record.origin) {
            (Name::Path(path), Origin::Literal) => path,
            _ => "",
        };
        let element = path.strip_suffix([')', ']']).and_then(|rest| rest.rsplit_once(['(', '[']));
        let (variable, index) = match element {
            Some((variable, index)) if is_word(index.trim()) && !variable.ends_with(' ') => {
                (variable, Some(index.trim().to_owned()))
            }
            _ => (path, None),
        };
        let fits_array = record.meaning == Meaning::Plane
            || (record.meaning == Meaning::Unknown && variable.is(array));
        Self { variable, index, fits_array }
    }

    fn number(&self) -> Option<u32> {
        self.index.as_ref()?.parse().ok()
    }
}

/// An `.ini` file gives a dynamic array as lines with one key. In defaults each needs an index.
fn places<'r>(array: &str, records: &[&'r Record]) -> Vec<Place<'r>> {
    let mut places: Vec<_> = records.iter().map(|record| Place::new(array, record)).collect();
    let mut by_variable = FxHashMap::<_, Vec<_>>::default();
    for place in places.iter_mut().filter(|place| place.index.is_none() && !place.fits_array) {
        by_variable.entry(Caseless::new(place.variable)).or_default().push(place);
    }
    for namesakes in by_variable.into_values().filter(|namesakes| namesakes.len() > 1) {
        for (index, place) in namesakes.into_iter().enumerate() {
            place.index = Some(index.to_string());
        }
    }
    places
}

fn is_word(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(is_word_byte)
}
