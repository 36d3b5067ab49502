//! Which engine's editor a file is from. It does not say, but its blocks and properties give it away.

use memchr::memmem;

use super::line::{Keyword, keyword, trimmed_lines};
use crate::lang::Engine;
use crate::lang::defaults::ObjectHeader;
use crate::text::{CaselessStr, split_word};

/// It is asked before the file is read, since the sign may come after the brushes that it places.
pub fn engine(text: &str) -> Engine {
    let (mut has_later_property, mut has_later_block, mut has_region) = (false, false, false);
    for line in without_polygons(text).flat_map(trimmed_lines) {
        match keyword(line) {
            Keyword::Begin(header) => {
                let (kind, attributes) = split_word(header);
                if kind.is("Polygon") {
                    continue;
                }
                let class = ObjectHeader::parse(attributes).class.unwrap_or_default();
                if kind.is("Level") || class.is("WorldInfo") {
                    return Engine::Ue3;
                }
                has_later_block |=
                    kind.is("Object") || class.ends_in("Volume") || class.is("StaticMeshActor");
            }
            Keyword::Other => {
                let (key, _) = split_word(line);
                if key.is("ObjectArchetype") {
                    return Engine::Ue3;
                }
                has_later_property |= key.is_any(&["PhysicsVolume", "CameraLocationDynamic"]);
                has_region |= key.is("Region");
            }
            Keyword::Vertex(_) | Keyword::End(_) => {}
        }
    }
    // A UE1 mod may have a class with a later name. UE2 writes `PhysicsVolume` beside each `Region`.
    if has_later_property || (has_later_block && !has_region) { Engine::Ue2 } else { Engine::Ue1 }
}

/// Most of a level is polygons, which say nothing of the engine. Those that are spelled as editors
/// do can be passed over at once.
fn without_polygons(text: &str) -> impl Iterator<Item = &str> {
    let ends = memmem::find_iter(text.as_bytes(), "End PolyList").chain([text.len()]);
    let (opening, mut start) = (memmem::Finder::new("Begin PolyList"), 0);
    ends.map(move |end| {
        let part = &text[start..end];
        start = end;
        match opening.find(part.as_bytes()) {
            Some(list_start) if end < text.len() => &part[..list_start],
            _ => part,
        }
    })
}
