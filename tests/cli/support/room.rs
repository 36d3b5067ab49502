//! Builds a binary map: a room with a block on its floor, and a non-solid sheet across it.

use super::bytes::Bytes;
use super::t3d::{Face, cuboid};

pub const ROOM: ([f32; 3], [f32; 3]) = ([-256.0, -256.0, 0.0], [256.0, 256.0, 128.0]);
pub const BLOCK: ([f32; 3], [f32; 3]) = ([64.0, -32.0, 0.0], [128.0, 32.0, 64.0]);

const NAMES: [&str; 11] = [
    "None", "Level", "Model", "Brush", "Room", "Block", "Sheet", "Vector", "Misc", "CsgOper",
    "Polys",
];

impl Bytes {
    /// A true bool, a struct, and an array element with a two-byte index and a stated size.
    fn properties(&mut self) -> &mut Self {
        self.raw(&[8, 0xD3, 0])
            .raw(&[8, 0x3A, 7])
            .filler(12)
            .raw(&[8, 0xDD, 3, 0x81, 0])
            .filler(3)
            .raw(&[0])
    }
}

/// Each node's plane, polygon and surface. They face open space.
pub fn nodes() -> Vec<([f32; 4], Face, i32)> {
    let faces = |(low, high): ([f32; 3], [f32; 3]), sign: f32, surface| {
        cuboid(low, high).into_iter().enumerate().map(move |(index, mut face)| {
            let facing = if index % 2 == 1 { sign } else { -sign };
            let mut plane = [0.0, 0.0, 0.0, face[0][index / 2] * facing];
            plane[index / 2] = facing;
            if sign < 0.0 {
                face.reverse();
            }
            (plane, face, surface)
        })
    };
    let sheet = faces(([-300.0, -256.0, 0.0], [-128.0, 256.0, 128.0]), 1.0, 2).skip(1).take(1);
    faces(ROOM, -1.0, 0).chain(sheet).chain(faces(BLOCK, 1.0, 1)).collect()
}

/// The model's five arrays, each with its count.
fn arrays(version: u16) -> [(i32, Bytes); 5] {
    let (before, after) = match version {
        128 => (16, 12),
        126 => (32, 12),
        _ => (0, 0),
    };
    let [mut vectors, mut points, mut tree, mut surfaces, mut corners] = <[Bytes; 5]>::default();
    vectors.floats(&[0.0, 0.0, 1.0]);
    let count = nodes().len() as i32;
    for (index, (plane, face, surface)) in (0..).zip(nodes()) {
        // The room's walls and the sheet chain through their fronts, the block's through their backs.
        let next = if index + 1 < count { index + 1 } else { -1 };
        let [back, front] = if surface == 1 { [next, -1] } else { [-1, next] };
        tree.floats(&plane).filler(8).raw(&[0]).compacts(&[
            index * 4,
            surface,
            back,
            front,
            -1,
            -1,
            -1,
        ]);
        tree.filler(before).raw(&[0, 1, 4]).ints(&[-1, -1]).filler(after);
        points.floats(face.as_flattened());
        (0..4).for_each(|corner| _ = corners.compacts(&[index * 4 + corner, -1]));
    }
    for (actor, flags) in [(4, 0), (5, 0), (6, 8)] {
        surfaces.compacts(&[0]).ints(&[flags]).compacts(&[0; 4]);
        match version {
            100.. => surfaces.compacts(&[0, actor]).filler(20),
            _ => surfaces.compacts(&[-1, 0]).filler(4).compacts(&[actor]),
        };
    }
    [(1, vectors), (count * 4, points), (count, tree), (3, surfaces), (count * 4, corners)]
}

/// Each export's class reference, name, flags and data.
fn exports(version: u16) -> Vec<(i32, i32, i32, Bytes)> {
    let mut level = Bytes::default();
    level
        .compacts(&[1, 1])
        .filler(12)
        .compacts(&[-1])
        .properties()
        .ints(&[3, 3])
        .compacts(&[4, 5, 6]);
    level
        .string("unreal")
        .compacts(&[0, -2])
        .raw(b"M\0\0\0")
        .string("")
        .compacts(&[1])
        .string("Name=A")
        .ints(&[7777, 1])
        .compacts(&[3]);
    let mut model = Bytes::default();
    model.properties().filler(if version > 61 { 41 } else { 37 });
    let mut array_objects = Vec::new();
    for (reference, (count, items)) in (8..).zip(arrays(version)) {
        if version > 61 {
            model.compacts(&[count]).raw(&items.0);
        } else {
            model.compacts(&[reference]);
            let mut object = Bytes::default();
            object.raw(&[0]).ints(&[count, count]).raw(&items.0);
            array_objects.push((-5, 8, 0, object));
        }
    }
    let no_sides_or_zones: &[i32] = if version > 61 { &[0, 0] } else { &[] };
    model.ints(no_sides_or_zones).compacts(&[7]);
    // The first model is that of the brushes. Each has a `CsgOper` and a `Brush`.
    let brush = |name| (-3, name, 0, Bytes(vec![9, 0x01, 1, 3, 0x05, 1, 0]));
    let fixed = [(-2, 2, 0, Bytes(vec![0; 60])), (-1, 1, 0x0200_0000, level), (-2, 2, 0, model)];
    fixed
        .into_iter()
        .chain([4, 5, 6].map(brush))
        .chain([(-4, 10, 0, Bytes(vec![0; 9]))])
        .chain(array_objects)
        .collect()
}

pub fn build(version: u16) -> Vec<u8> {
    const HEADER_SIZE: usize = 36;
    let mut body = Bytes::default();
    let here = |body: &Bytes| (HEADER_SIZE + body.0.len()) as i32;
    for name in NAMES {
        if version >= 64 { body.string(name) } else { body.raw(name.as_bytes()).raw(&[0]) }
            .ints(&[0]);
    }
    let (mut table, exports) = (Bytes::default(), exports(version));
    for (class, name, flags, data) in &exports {
        table
            .compacts(&[*class, 0])
            .ints(&[0])
            .compacts(&[*name])
            .ints(&[*flags])
            .compacts(&[data.0.len() as i32]);
        if !data.0.is_empty() {
            table.compacts(&[here(&body)]);
        }
        body.raw(&data.0);
    }
    let imports_at = here(&body);
    for class in [1, 2, 3, 10, 8] {
        body.compacts(&[8, 8]).ints(&[0]).compacts(&[class]);
    }
    let extents =
        [NAMES.len() as i32, HEADER_SIZE as i32, exports.len() as i32, here(&body), 5, imports_at];
    let mut file = Bytes::default();
    file.raw(&[0xC1, 0x83, 0x2A, 0x9E])
        .ints(&[version.into(), 0])
        .ints(&extents)
        .raw(&body.0)
        .raw(&table.0);
    file.0
}
