//! The regions file: boxes, brushes, zones and planes, united under the user's own names.

mod draft;
mod entry;
mod file;
mod maps;
mod shapes;
mod value;

use rustc_hash::FxHashMap;

pub use self::draft::{DraftEntry, NewShape, RegionsDraft};
use self::entry::{Entry, map_name};
pub use self::file::RegionsFile;
use self::maps::Maps;
pub use self::maps::OpenMap;
pub use self::shapes::BoxShape;
use self::value::{Keys, Table};
use super::collector::{Collector, RegionEntry};
use super::options::Options;
use crate::text::near_names::near_names;
use crate::text::{Caseless, CaselessStr, Code, Fragment, Problem, Span, abbreviated};

const KEYS: Keys = Keys { names: &["region"], help: "start each region with the line [[region]]" };

/// A region counts once for each of its maps, so a short file could otherwise fill the memory.
const MAX_PLANES: usize = 1_000_000;

/// A region that lacked one of its entries would be quietly wrong, so any error refuses the file.
pub fn read(
    text: Fragment<'_>,
    open_map: &OpenMap<'_>,
    collector: &mut Collector<'_>,
) -> Result<(), Problem> {
    let document = value::parse(text)?;
    let listed = Table::new(text, Span::NOWHERE, document.as_table(), &KEYS)?.get("region");
    let listed =
        listed.map(|list| list.items()).filter(|items| !items.is_empty()).ok_or_else(|| {
            Problem::error(Code::EmptyRegion, Span::NOWHERE, "this file has no [[region]]")
        })?;

    let (mut maps, mut warnings, mut errors) = (Maps::new(open_map), Vec::new(), Vec::new());
    let mut united = United::default();
    for value in listed {
        let entries = Entry::read(value, &mut maps, &mut warnings);
        let outcome = entries.and_then(|mut entries| entries.try_for_each(|own| united.add(own)));
        errors.extend(outcome.err());
        if united.plane_count > MAX_PLANES {
            break;
        }
    }
    if let Some(last) = errors.pop() {
        collector.report_now(errors);
        return Err(last);
    }
    collector.report_now(warnings);

    let mut regions = united.regions;
    if let Some(map) = collector.chosen_map() {
        keep_map(&mut regions, map_name(map))?;
    }
    regions.retain(|region| collector.admits(region.name));
    add_backdrop(&regions, &maps, collector);
    for Entry { span, name, map, parts, mover, .. } in regions {
        let mover = mover.map(|(mover, _)| mover);
        collector.add_region(RegionEntry { span, name, map, mover, parts });
    }
    Ok(())
}

/// The entries so far. Those of one name and map are one region.
#[derive(Default)]
struct United<'a> {
    regions: Vec<Entry<'a>>,
    positions: FxHashMap<(Caseless<'a>, Option<Caseless<'a>>), usize>,
    plane_count: usize,
}

impl<'a> United<'a> {
    fn add(&mut self, entry: Entry<'a>) -> Result<(), Problem> {
        self.plane_count += entry.parts.iter().map(Vec::len).sum::<usize>();
        if self.plane_count > MAX_PLANES {
            let message = format!(
                "the regions up to here have over {MAX_PLANES} planes, which is the limit of one file"
            );
            return Err(Problem::error(Code::TooLarge, entry.span, message));
        }
        let key = (Caseless::new(entry.name), entry.map.map(Caseless::new));
        let position = *self.positions.entry(key).or_insert(self.regions.len());
        match self.regions.get_mut(position) {
            Some(region) => return region.unite(entry),
            None => self.regions.push(entry),
        }
        Ok(())
    }
}

/// Keeps the regions of that map, and those that are in every map.
fn keep_map(regions: &mut Vec<Entry<'_>>, map: &str) -> Result<(), Problem> {
    let names = || regions.iter().filter_map(|region| region.map);
    if !names().any(|own| own.is(map)) {
        let message = format!(
            "no region is in a map named `{}`{}",
            abbreviated(map),
            near_names(map, names())
        );
        return Err(Problem::error(Code::UnknownMap, Span::NOWHERE, message));
    }
    regions.retain(|region| region.map.is_none_or(|own| own.is(map)));
    Ok(())
}

/// If the regions are all in one level, a picture can show them in it, and its actors can be named.
fn add_backdrop(regions: &[Entry<'_>], maps: &Maps<'_>, collector: &mut Collector<'_>) {
    let mut files = regions.iter().filter_map(|region| region.file);
    let Some(first) = files.next().filter(|_| collector.wants_atlas()) else { return };
    let options =
        Options { ignores_meshes: collector.options().waives_meshes(), ..Options::default() };
    if files.all(|file| file.is(first))
        && let Ok(level) = maps.read(first, &options, Span::NOWHERE)
        && let Some(backdrop) = level.into_backdrop()
    {
        collector.add_backdrop(backdrop);
    }
}
