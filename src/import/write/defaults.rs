//! Lines for `defaultproperties`, in the one form that every engine reads.

use std::io::{self, Write};

use rustc_hash::FxHashMap;

use crate::generate::{Identifier, inert};
use crate::import::{Origin, Record};
use crate::text::file_name;

pub fn ensure_finite(records: &[Record]) -> io::Result<()> {
    match records.iter().find(|record| !record.plane.is_finite()) {
        Some(record) => Err(io::Error::new(
            io::ErrorKind::InvalidData,
            format!("{} is not finite", record.title()),
        )),
        None => Ok(()),
    }
}

/// A file and an owner in it. `None` is for the polygons and nodes of levels, which stay together.
type Holder<'r> = Option<(&'r str, &'r str)>;

/// Each emitter, class or section had an array of its own, so it gets one again.
pub fn lines(out: &mut impl Write, array: &Identifier, records: &[Record]) -> io::Result<()> {
    let groups = by_holder(records);
    for (holder, members) in &groups {
        match holder {
            _ if groups.len() == 1 => {}
            Some((file, owner)) => {
                write!(out, "// {} in {}\r\n", inert(owner), inert(file_name(file)))?
            }
            None => write!(out, "// The level\r\n")?,
        }
        for (index, record) in members.iter().enumerate() {
            write!(out, "{array}({index})={}\r\n", record.plane)?;
        }
    }
    Ok(())
}

/// In the order that the holders first appear.
fn by_holder(records: &[Record]) -> Vec<(Holder<'_>, Vec<&Record>)> {
    let (mut groups, mut positions) = (Vec::<(Holder<'_>, Vec<_>)>::new(), FxHashMap::default());
    for record in records {
        let holder = (record.origin == Origin::Literal).then_some((record.file(), record.owner()));
        let position = *positions.entry(holder).or_insert_with(|| {
            groups.push((holder, Vec::new()));
            groups.len() - 1
        });
        groups[position].1.push(record);
    }
    groups
}
