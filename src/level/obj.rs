//! Polygons as Wavefront OBJ.

use std::borrow::Cow;
use std::fmt::Write;

use glam::DVec3;
use rustc_hash::FxHashMap;

use super::polygon::Polygon;
use super::shapes::Level;
use super::triangles::convex_faces;
use crate::record::Record;
use crate::text::wording::Decimal;

const HEADER: &str = "# Written by uplane. Y is up, and a unit is one of Unreal's.\ns off\n";

/// Godot makes each object a surface of one mesh, and drops those past this many.
const MAX_OBJECTS: usize = 256;

/// One object for each brush, or one for all if they are too many. `None` if there is no polygon.
pub fn obj(levels: &[Level], records: &[Record]) -> Option<String> {
    let mut objects: Vec<_> = levels.iter().flat_map(|level| objects(level, records)).collect();
    objects.retain(|(_, polygons)| !polygons.is_empty());
    if objects.is_empty() {
        return None;
    }
    if objects.len() > MAX_OBJECTS {
        objects = vec![("", objects.into_iter().flat_map(|(_, polygons)| polygons).collect())];
    }
    let mut file = ObjFile { text: HEADER.to_owned(), ..ObjFile::default() };
    for (name, polygons) in &objects {
        file.add(name, polygons);
    }
    Some(file.text)
}

type Object<'l> = (&'l str, Vec<Cow<'l, Polygon>>);

fn objects<'l>(level: &'l Level, records: &'l [Record]) -> Vec<Object<'l>> {
    match level {
        Level::Brushes { brushes, .. } => brushes
            .iter()
            .map(|brush| (brush.name(), brush.polygons.iter().map(Cow::Borrowed).collect()))
            .collect(),
        Level::Built(bsp) => bsp
            .by_owner(records)
            .into_iter()
            .map(|(owner, polygons)| (owner, polygons.into_iter().map(Cow::Borrowed).collect()))
            .collect(),
        Level::Regions(regions) => regions
            .iter()
            .map(|region| (&*region.name, region.polygons().into_iter().map(Cow::Owned).collect()))
            .collect(),
    }
}

#[derive(Default)]
struct ObjFile {
    text: String,
    vertices: Vectors,
    normals: Vectors,
    uses_of_names: FxHashMap<String, usize>,
}

/// The vectors of one kind. They are numbered through the whole file, and shared within an object.
#[derive(Default)]
struct Vectors {
    count: usize,
    numbers: FxHashMap<[u32; 3], usize>,
}

impl Vectors {
    /// Writes the vector if it is new.
    fn number(&mut self, vector: DVec3, keyword: &str, text: &mut String) -> usize {
        // Unreal's axes are left-handed with Z up. Swapping Y and Z changes both.
        let members = [vector.x, vector.z, vector.y].map(|member| member as f32 + 0.0);
        *self.numbers.entry(members.map(f32::to_bits)).or_insert_with(|| {
            let [x, y, z] = members.map(Decimal);
            let _ = writeln!(text, "{keyword} {x} {y} {z}");
            self.count += 1;
            self.count
        })
    }
}

impl ObjFile {
    fn add(&mut self, name: &str, polygons: &[Cow<'_, Polygon>]) {
        let name = self.unused_name(name);
        let _ = writeln!(self.text, "o {name}");
        self.vertices.numbers.clear();
        self.normals.numbers.clear();
        let mut faces = String::new();
        for polygon in polygons {
            // Importers that make their own normals smooth them over the edges.
            let normal = self.normals.number(polygon.plane.normal, "vn", &mut self.text);
            for corners in convex_faces(polygon) {
                faces.push('f');
                // The swap of two axes also changes the sense in which the corners go round.
                for &corner in corners.iter().rev() {
                    let vertex = self.vertices.number(corner, "v", &mut self.text);
                    let _ = write!(faces, " {vertex}//{normal}");
                }
                faces.push('\n');
            }
        }
        self.text += &faces;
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
