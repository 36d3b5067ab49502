//! Builds the terrain, the static meshes and the world of a map of UE2.

use super::bytes::Bytes;
use super::package::{Package, Properties, UT2004, Value};
use super::t3d::cuboid;

pub type Point = [f32; 3];

/// The triangles of one material, wound as a mesh winds them, and whether they collide.
pub type Section<'a> = (&'a [[u16; 3]], bool);

impl Package {
    /// `vertices` are a square grid, row by row. The holes and the turns are numbers of quads.
    pub fn terrain(
        &mut self,
        name: &str,
        vertices: &[Point],
        [holes, turns]: [&[usize]; 2],
        mut properties: Properties,
    ) -> i32 {
        let (count, side) = (vertices.len() as i32, vertices.len().isqrt() as i32);
        let bitmap = |quads: &[usize], flip: i32| {
            let bits = |word| {
                quads.iter().filter(move |&&quad| quad / 32 == word).map(|quad| 1 << (quad % 32))
            };
            let words = (0..vertices.len().div_ceil(32)).map(|word| bits(word).sum::<i32>() ^ flip);
            Value::Array(words.map(Value::Int).collect())
        };
        properties.extend([
            ("QuadVisibilityBitmap", bitmap(holes, -1)),
            ("EdgeTurnBitmap", bitmap(turns, 0)),
        ]);
        let mut body = Bytes::default();
        body.compacts(&[1, 0, count]).floats(vertices.as_flattened()).filler(8);
        body.compacts(&[count]).filler(24 * vertices.len() + 96).ints(&[side, side]).compacts(&[0]);
        self.with_body("TerrainInfo", 0, name, properties, &body)
    }

    /// With a `model`, shots meet that.
    pub fn static_mesh(
        &mut self,
        (group, name): (i32, &str),
        vertices: &[Point],
        sections: &[Section],
        model: i32,
    ) -> i32 {
        let (mut body, mut indices) = (Bytes::default(), Vec::<u16>::new());
        body.filler(41).compacts(&[sections.len() as i32]);
        for (triangles, _) in sections {
            body.ints(&[0]).raw(&(indices.len() as u16).to_le_bytes()).filler(6);
            body.raw(&(triangles.len() as u16).to_le_bytes());
            indices.extend(triangles.as_flattened());
        }
        body.filler(25).compacts(&[vertices.len() as i32]);
        vertices.iter().for_each(|vertex| _ = body.floats(vertex).filler(12));
        body.filler(4).compacts(&[1]).filler(8).compacts(&[0]).filler(4);
        body.compacts(&[1, 2]).filler(24).compacts(&[indices.len() as i32]);
        indices.iter().for_each(|index| _ = body.raw(&index.to_le_bytes()));
        body.filler(4).compacts(&[1]).filler(6).compacts(&[model]).filler(9);
        let material = |&(_, collides): &Section| {
            let members =
                vec![("EnableCollision", Value::Bool(collides)), ("Material", Value::Object(0))];
            Value::Struct("StaticMeshMaterial", members)
        };
        let mut properties =
            vec![("Materials", Value::Array(sections.iter().map(material).collect()))];
        properties.extend((model != 0).then_some(("UseSimpleLineCollision", Value::Bool(true))));
        self.with_body("StaticMesh", group, name, properties, &body)
    }

    /// The BSP of a box. If that is hollow, its inside is zone 1, which has `zone` for its actor.
    pub fn box_model(&mut self, low: Point, high: Point, is_hollow: bool, zone: i32) -> i32 {
        let (faces, mut body) = (cuboid(low, high), Bytes::default());
        let faces = faces.into_iter().map(|mut face| {
            if is_hollow {
                face.reverse();
            }
            face
        });
        let faces: Vec<_> = faces.collect();
        body.filler(41).compacts(&[0, 24]);
        faces.iter().for_each(|face| _ = body.floats(face.as_flattened()));
        body.compacts(&[6]);
        for (index, face) in (0..6).zip(&faces) {
            let (axis, facing) =
                (index as usize / 2, if (index % 2 == 1) != is_hollow { 1.0 } else { -1.0 });
            let mut plane = [0.0, 0.0, 0.0, face[0][axis] * facing];
            plane[axis] = facing;
            let next = if index < 5 { index + 1 } else { -1 };
            let [back, front] = if is_hollow { [-1, next] } else { [next, -1] };
            body.floats(&plane).filler(9).compacts(&[index * 4, 0, back, front, -1, -1, -1]);
            body.filler(16).raw(&[0, 1, 4]).filler(20);
        }
        body.compacts(&[1, 0]).ints(&[0]).compacts(&[0; 6]).filler(20).compacts(&[24]);
        (0..24).for_each(|corner| _ = body.compacts(&[corner, -1]));
        body.ints(&[0, 2]).compacts(&[0]).filler(16).compacts(&[zone]).filler(16);
        body.compacts(&[self.with_body("Polys", 0, "Polys", Vec::new(), &Bytes(vec![0; 8]))]);
        self.with_body("Model", 0, "Model", Vec::new(), &body)
    }
}

/// A map in one room.
pub struct Map {
    pub package: Package,
    pub actors: Vec<i32>,
    pub zone: i32,
}

impl Map {
    pub fn new() -> Self {
        Self { package: Package::new(UT2004), actors: Vec::new(), zone: 0 }
    }

    pub fn actor(&mut self, class: &str, name: &str, at: Point, mut properties: Properties) -> i32 {
        properties.push(("Location", Value::Vector(at)));
        self.actors.push(self.package.object(class, 0, name, properties));
        self.actors[self.actors.len() - 1]
    }

    /// With the mesh at that path in another package.
    pub fn mesh_actor(&mut self, name: &str, path: &str, at: Point, mut properties: Properties) {
        properties.push(("StaticMesh", Value::Object(self.package.import(path))));
        self.actor("StaticMeshActor", name, at, properties);
    }

    pub fn volume(
        &mut self,
        class: &str,
        name: &str,
        [low, high]: [Point; 2],
        properties: Properties,
    ) {
        self.actors.push(self.package.brush(class, name, properties, &cuboid(low, high)));
    }

    /// The room reaches that far from the origin each way.
    pub fn bytes(mut self, reach: f32) -> Vec<u8> {
        let world = self.package.box_model([-reach; 3], [reach; 3], true, self.zone);
        self.package.level_of(world, &self.actors);
        self.package.bytes()
    }
}
