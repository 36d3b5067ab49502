//! Polygons as Wavefront OBJ.

use std::fmt::Write;

use rustc_hash::FxHashMap;

use super::shapes::{Level, Polygon};
use crate::record::Record;
use crate::text::number::Decimal;

const HEADER: &str = "# Written by uplane. Y is up, and a unit is one of Unreal's.\n";

/// One object for each brush. `None` if there is no polygon.
pub fn obj(levels: &[Level], records: &[Record]) -> Option<String> {
    let objects: Vec<_> = levels.iter().flat_map(|level| objects(level, records)).collect();
    let mut file =
        File { text: HEADER.to_owned(), vertex_count: 0, uses_of_names: FxHashMap::default() };
    objects.iter().for_each(|(name, polygons)| file.add(name, polygons));
    (file.vertex_count > 0).then_some(file.text)
}

type Object<'l> = (&'l str, Vec<&'l Polygon>);

fn objects<'l>(level: &'l Level, records: &'l [Record]) -> Vec<Object<'l>> {
    match level {
        Level::Brushes { brushes, .. } => {
            brushes.iter().map(|brush| (brush.name(), brush.polygons.iter().collect())).collect()
        }
        Level::Built(bsp) => bsp.by_owner(records),
    }
}

struct File {
    text: String,
    vertex_count: usize,
    uses_of_names: FxHashMap<String, usize>,
}

impl File {
    fn add(&mut self, name: &str, polygons: &[&Polygon]) {
        if polygons.is_empty() {
            return;
        }
        let name = self.unused_name(name);
        let _ = writeln!(self.text, "o {name}");
        let (mut numbers, mut faces) = (FxHashMap::default(), String::new());
        for polygon in polygons {
            faces.push('f');
            // Unreal's axes are left-handed with Z up. Swapping Y and Z changes both, and the sense
            // in which the corners go round. They still start at the same one, as a bent face's fan does.
            let corners =
                polygon.vertices.iter().take(1).chain(polygon.vertices.iter().skip(1).rev());
            for corner in corners {
                let place = [corner.x, corner.z, corner.y].map(|member| member as f32 + 0.0);
                let number = numbers
                    .entry(place.map(f32::to_bits))
                    .or_insert_with(|| self.add_vertex(place));
                let _ = write!(faces, " {number}");
            }
            faces.push('\n');
        }
        self.text += &faces;
    }

    /// Returns its number.
    fn add_vertex(&mut self, place: [f32; 3]) -> usize {
        let [x, y, z] = place.map(Decimal);
        let _ = writeln!(self.text, "v {x} {y} {z}");
        self.vertex_count += 1;
        self.vertex_count
    }

    /// Readers join objects of one name, end a name at a space, and take `#` and `\` for syntax.
    fn unused_name(&mut self, name: &str) -> String {
        let name =
            name.replace(|c: char| c.is_whitespace() || c.is_control() || "#\\".contains(c), "_");
        let name = if name.is_empty() { "Level".to_owned() } else { name };
        let uses = self.uses_of_names.entry(name.clone()).or_default();
        *uses += 1;
        if *uses == 1 { name } else { format!("{name}.{uses}") }
    }
}
