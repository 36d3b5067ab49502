//! What a draft holds. An entry that the reader would refuse is listed too, so that it can be mended.

use std::ops::Range;

use crate::import::regions::entry::map_name;
use crate::import::regions::maps::is_same_map;
use crate::import::regions::shapes::anchoring_actor;
use crate::import::regions::value::Value;
use crate::text::{CaselessStr, Code, Problem, Span, counted, file_stem};

/// One `[[region]]` of a [`RegionsDraft`](super::RegionsDraft).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DraftEntry {
    /// It is empty if the entry has none.
    pub name: String,
    /// Its `file`, as it was typed.
    pub file: Option<String>,
    /// The names of its maps, from `map` or else from `file`. There are none if it is in every map.
    pub maps: Vec<String>,
    /// A few words for a list, such as `zone Red Base`, `Brush12, Brush30*`, `box at Lift` or
    /// `3 planes`.
    pub shape: String,
    /// Its bytes in the text, from its header to its last value.
    pub span: Range<usize>,
}

impl DraftEntry {
    /// Whether it is in the map of that file, as one that names no map is.
    pub fn is_in(&self, map_file: &str) -> bool {
        self.maps.is_empty() || self.maps.iter().any(|map| map.is(file_stem(map_file)))
    }

    /// Whether that is its `file`, as a [`RegionsFile`](crate::import::RegionsFile) finds its maps.
    pub fn reads(&self, map_file: &str) -> bool {
        self.file.as_ref().is_some_and(|path| is_same_map(path, map_file))
    }

    pub(super) fn new(entry: Value<'_>) -> Self {
        let text = |key| entry.member(key)?.text().ok();
        let maps = match entry.member("map") {
            Some(list) => names(list).iter().map(|name| map_name(name).to_owned()).collect(),
            None => Vec::from_iter(text("file").map(|file| file_stem(file).to_owned())),
        };
        Self {
            name: text("name").unwrap_or_default().to_owned(),
            file: text("file").map(str::to_owned),
            maps,
            shape: shape(entry),
            span: entry.extent(),
        }
    }
}

fn shape(entry: Value<'_>) -> String {
    if let Some(shape) = entry.member("box") {
        let actor = shape.member("at").and_then(anchoring_actor);
        actor.map_or("box".to_owned(), |actor| format!("box at {actor}"))
    } else if let Some(brushes) = entry.member("brushes") {
        names(brushes).join(", ")
    } else if let Some(zones) = entry.member("zone") {
        format!("zone {}", names(zones).join(", "))
    } else if let Some(planes) = entry.member("planes") {
        counted(planes.items().len(), "plane")
    } else {
        "no shape".to_owned()
    }
}

/// Those of a list of brushes, zones or maps. A zone may go by its number.
pub fn names(list: Value<'_>) -> Vec<String> {
    let name = |item: Value<'_>| {
        item.as_text().map(str::to_owned).or_else(|| Some(item.as_number()?.to_string()))
    };
    list.items().into_iter().filter_map(name).collect()
}

pub fn nth<'a>(entries: &[Value<'a>], number: usize) -> Result<Value<'a>, Problem> {
    entries.get(number).copied().ok_or_else(|| {
        Problem::error(
            Code::UnknownEntry,
            Span::NOWHERE,
            format!("it has no entry number {number}"),
        )
    })
}
