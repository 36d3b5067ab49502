//! Plane literals in `.ini` files.

use std::convert::identity;

use super::collector::Collector;
use crate::script::literals::{Finder, Setting};
use crate::text::literal::{self, Syntax};
use crate::text::{Fragment, Problem, split_line};

pub fn read(
    text: Fragment<'_>,
    finder: &Finder<'_>,
    collector: &mut Collector<'_>,
) -> Result<(), Problem> {
    let mut section = "";
    let mut holder = finder.instance_of(None);
    let mut rest = text.as_str().trim_start();
    while !rest.is_empty() {
        if let Some(header) = rest.strip_prefix('[') {
            let (line, _) = split_line(header);
            section = line.split_once(']').map_or(line, |(name, _)| name).trim();
            // A section is `[Package.Class]`, or `[Object Class]`.
            holder = finder.instance_of(section.split_whitespace().next_back());
        } else {
            // `+` and `.` add an entry. `-` and `!` remove one, and like comments match no property.
            let entry =
                rest.strip_prefix(['+', '.']).unwrap_or(rest).trim_start_matches([' ', '\t']);
            match literal::property(text.part(entry), Syntax::Plain) {
                Ok(Some((after, property))) => {
                    let setting = Setting { holder, owner: section, property };
                    finder.in_instance(&setting, |sighting| {
                        collector.add_sighting(section, sighting, identity)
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
