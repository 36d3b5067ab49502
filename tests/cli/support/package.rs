//! Builds a package of UE2 or UE3 from objects and their properties.

use super::bytes::Bytes;
use super::room;
use super::t3d::Face;

pub const UT2004: u16 = 128;
pub const UT3: u16 = 512;
pub const UDK: u16 = 868;

pub const ZLIB: i32 = 1;
pub const LZO: i32 = 2;
pub const LZX: i32 = 4;

const MAGIC: [u8; 4] = [0xC1, 0x83, 0x2A, 0x9E];

pub type Properties = Vec<(&'static str, Value)>;

#[derive(Clone)]
pub enum Value {
    Int(i32),
    Float(f32),
    /// Only UE2's is built.
    Bool(bool),
    Text(&'static str),
    Name(&'static str),
    /// Pitch, yaw and roll.
    Rotator([i32; 3]),
    /// Its number and its tag.
    Enum(u8, &'static str),
    Object(i32),
    /// Of a type that is not read.
    Raw(Vec<u8>),
    Vector([f32; 3]),
    /// X, Y, Z and W.
    Plane([f32; 4]),
    Struct(&'static str, Properties),
    Array(Vec<Value>),
    /// Its tag states a size that is out by this much.
    Misstated(i32, Box<Value>),
}

struct Export {
    class: i32,
    parent: i32,
    outer: i32,
    name: String,
    data: Bytes,
}

pub struct Package {
    version: u16,
    pub licensee: u16,
    /// At first it is small enough that one run of literals holds a block of LZO.
    pub block_size: usize,
    pub names: Vec<String>,
    /// Each with a reference to what holds it.
    imports: Vec<(i32, String)>,
    exports: Vec<Export>,
}

impl Package {
    pub fn new(version: u16) -> Self {
        // `None` need not be the first name.
        Self {
            version,
            licensee: 0,
            block_size: 200,
            names: vec!["Core".into()],
            imports: Vec::new(),
            exports: Vec::new(),
        }
    }

    fn is_ue3(&self) -> bool {
        self.version >= UT3
    }

    fn numbers(&self, out: &mut Bytes, numbers: &[i32]) {
        _ = if self.is_ue3() { out.ints(numbers) } else { out.compacts(numbers) };
    }

    fn string(&self, out: &mut Bytes, text: &str) {
        self.numbers(out, &[text.len() as i32 + 1]);
        out.raw(text.as_bytes()).raw(&[0]);
    }

    fn name(&mut self, out: &mut Bytes, name: &str) {
        let index = position_in(&mut self.names, name.to_owned());
        _ = if self.is_ue3() { out.ints(&[index, 0]) } else { out.compacts(&[index]) };
    }

    fn value(&mut self, out: &mut Bytes, value: &Value) {
        match value {
            Value::Int(number) => _ = out.ints(&[*number]),
            Value::Float(number) => _ = out.floats(&[*number]),
            Value::Bool(_) => {}
            Value::Text(text) => self.string(out, text),
            Value::Name(name) => self.name(out, name),
            Value::Rotator(angles) => _ = out.ints(angles),
            Value::Enum(_, tag) if self.is_ue3() => self.name(out, tag),
            Value::Enum(number, _) => _ = out.raw(&[*number]),
            Value::Object(reference) => self.numbers(out, &[*reference]),
            Value::Raw(bytes) => _ = out.raw(bytes),
            Value::Vector(members) => _ = out.floats(members),
            &Value::Plane([x, y, z, w]) if self.is_ue3() => _ = out.floats(&[w, x, y, z]),
            &Value::Plane([x, y, z, w]) => {
                let members = [("W", w), ("X", x), ("Y", y), ("Z", z)];
                self.tags(out, &members.map(|(name, number)| (name, Value::Float(number))));
            }
            Value::Struct(_, members) => self.tags(out, members),
            Value::Array(elements) => {
                self.numbers(out, &[elements.len() as i32]);
                elements.iter().for_each(|element| self.value(out, element));
            }
            Value::Misstated(_, inner) => self.value(out, inner),
        }
    }

    fn tags(&mut self, out: &mut Bytes, properties: &[(&str, Value)]) {
        for (name, value) in properties {
            let (mut data, (code, class, structure)) = (Bytes::default(), type_of(value));
            self.value(&mut data, value);
            let error = if let Value::Misstated(error, _) = value { *error } else { 0 };
            let size = data.0.len() as i32 + error;
            self.name(out, name);
            if self.is_ue3() {
                self.name(out, class);
                out.ints(&[size, 0]);
                let enumeration =
                    (class == "ByteProperty" && self.version == UDK).then_some("ECsgOper");
                structure.or(enumeration).into_iter().for_each(|name| self.name(out, name));
            } else {
                out.raw(&[0x70 | code | u8::from(matches!(value, Value::Bool(true))) << 7]);
                structure.into_iter().for_each(|name| self.name(out, name));
                out.ints(&[size]);
            }
            out.raw(&data.0);
        }
        self.name(out, "None");
    }

    fn export(&mut self, class: i32, outer: i32, name: &str, data: Bytes) -> i32 {
        self.exports.push(Export { class, parent: 0, outer, name: name.to_owned(), data });
        self.exports.len() as i32
    }

    fn start(&mut self, properties: &[(&str, Value)]) -> Bytes {
        let mut data = Bytes::default();
        if self.is_ue3() {
            data.ints(&[-1]);
        }
        self.tags(&mut data, properties);
        data
    }

    fn instance(&mut self, class: &str, outer: i32, name: &str, data: Bytes) -> i32 {
        let class = self.import(class);
        self.export(class, outer, name, data)
    }

    /// A reference to an object of another package, by a path such as `Rocks.Small.Pebble`.
    pub fn import(&mut self, path: &str) -> i32 {
        path.split('.')
            .fold(0, |outer, name| -1 - position_in(&mut self.imports, (outer, name.into())))
    }

    /// An object that has data of its own after its properties.
    pub fn with_body(
        &mut self,
        class: &str,
        outer: i32,
        name: &str,
        properties: Properties,
        body: &Bytes,
    ) -> i32 {
        let mut data = self.start(&properties);
        data.raw(&body.0);
        self.instance(class, outer, name, data)
    }

    /// Each of these returns a reference to what it adds.
    pub fn object(&mut self, class: &str, outer: i32, name: &str, properties: Properties) -> i32 {
        let data = self.start(&properties);
        self.instance(class, outer, name, data)
    }

    pub fn garbage(&mut self, name: &str) -> i32 {
        self.instance("Actor", 0, name, Bytes(vec![0x7F; 9]))
    }

    /// As the editor saves a class that was made there and never compiled.
    pub fn blank_class(&mut self, name: &str) {
        let (parent, mut data) = (self.import("Engine.Actor"), Bytes::default());
        data.compacts(&[parent]).raw(&[0; 63]);
        self.exports.push(Export { class: 0, parent, outer: 0, name: name.to_owned(), data });
    }

    pub fn class(&mut self, name: &str, text: &str, defaults: Properties) -> i32 {
        let (own, mut data) = (self.exports.len() as i32 + 1, Bytes::default());
        data.filler(50);
        if self.is_ue3() {
            self.export(0, 0, name, data);
            let data = self.start(&defaults);
            self.export(own, 0, &format!("Default__{name}"), data);
        } else {
            data.compacts(&[1, own]).ints(&[1, 77]).compacts(&[0, 0, 0, 0]);
            self.tags(&mut data, &defaults);
            self.export(0, 0, name, data);
        }
        let mut buffer = self.start(&[]);
        self.string(buffer.ints(&[0, 0]), text);
        self.instance("TextBuffer", own, "ScriptText", buffer);
        own
    }

    pub fn brush(
        &mut self,
        class: &str,
        name: &str,
        mut properties: Properties,
        faces: &[Face],
    ) -> i32 {
        let (mut list, count) = (self.start(&[]), faces.len() as i32);
        list.ints(&[count, count]).filler(if self.is_ue3() { 4 } else { 0 });
        for face in faces {
            let (corners, vertices) = (face.len() as i32, face.as_flattened());
            match self.version {
                UT2004 => list
                    .compacts(&[corners])
                    .filler(48)
                    .floats(vertices)
                    .ints(&[0])
                    .compacts(&[0; 5])
                    .filler(4),
                UT3 => list.filler(48).ints(&[corners]).floats(vertices).ints(&[0xE00]).filler(32),
                _ => list.filler(48).ints(&[corners]).floats(vertices).ints(&[0xE00]).filler(76),
            };
        }
        let polygons = self.instance("Polys", 0, &format!("{name}Polys"), list);
        properties.push(("Brush", Value::Object(self.model(polygons, None))));
        self.object(class, 0, name, properties)
    }

    /// In UE3, a brush to own it gives the model the block of [`room`] as its BSP.
    fn model(&mut self, polygons: i32, block: Option<i32>) -> i32 {
        let mut data = self.start(&[]);
        if !self.is_ue3() {
            data.filler(41).compacts(&[0; 5]).ints(&[0, 0]).compacts(&[polygons]);
            return self.instance("Model", 0, "Model", data);
        }
        let nodes = if block.is_some() { room::nodes().split_off(7) } else { Vec::new() };
        let count = nodes.len() as i32;
        data.filler(28).ints(&[12, 0, 12, count * 4]);
        nodes.iter().for_each(|(_, face, _)| _ = data.floats(face.as_flattened()));
        data.ints(&[64, count]);
        for (index, (plane, ..)) in (0..).zip(&nodes) {
            let back = if index + 1 < count { index + 1 } else { -1 };
            data.floats(plane).ints(&[index * 4, 0]).filler(12).ints(&[back, -1, -1]);
            data.filler(6).raw(&[4, 0]).filler(8);
        }
        data.ints(&[0, 1, 0, 0xE00]).filler(20).ints(&[block.unwrap_or(0)]);
        data.filler(if self.version == UT3 { 24 } else { 28 }).ints(&[24, count * 4]);
        (0..count * 4).for_each(|point| _ = data.ints(&[point]).filler(20));
        data.ints(&[0, 0, polygons, 4, 0, 4, 0, 1]);
        self.instance("Model", 0, "Model", data)
    }

    /// Makes it a map. Any BSP belongs to the last actor.
    pub fn level(&mut self, actors: &[i32]) {
        let model = self.model(0, actors.last().copied());
        self.level_of(model, actors);
    }

    pub fn empty_world(&mut self) -> i32 {
        self.model(0, None)
    }

    /// Makes it a map, with a world that has been added.
    pub fn level_of(&mut self, model: i32, actors: &[i32]) {
        let (mut data, count) = (self.start(&[]), actors.len() as i32);
        data.ints(&[if self.is_ue3() { 0 } else { count }, count]);
        self.numbers(&mut data, actors);
        self.numbers(&mut data, &[0; 5]);
        self.numbers(data.ints(&[7777, 1]), &[model]);
        self.instance("Level", 0, "MyLevel", data);
    }

    /// What follows a header of that size, and the count and offset of each table.
    fn body(&mut self, header_size: usize) -> (Bytes, [i32; 6]) {
        let [mut body, mut exports, mut imports] = <[Bytes; 3]>::default();
        let here = |body: &Bytes| (header_size + body.0.len()) as i32;
        let objects = std::mem::take(&mut self.exports);
        for Export { class, parent, outer, name, data } in &objects {
            self.numbers(&mut exports, &[*class, *parent]);
            self.name(exports.ints(&[*outer]), name);
            exports.ints(if self.is_ue3() { &[0; 3] } else { &[0] });
            self.numbers(&mut exports, &[data.0.len() as i32, here(&body)]);
            match self.version {
                UT2004 => {}
                UT3 => _ = exports.ints(&[0; 3]).filler(20),
                _ => _ = exports.ints(&[0; 2]).filler(20),
            }
            body.raw(&data.0);
        }
        self.exports = objects;
        for (outer, name) in self.imports.clone() {
            self.name(&mut imports, "Core");
            self.name(&mut imports, "Class");
            self.name(imports.ints(&[outer]), &name);
        }
        let names_at = here(&body);
        for name in &self.names {
            self.string(&mut body, name);
            body.filler(if self.is_ue3() { 8 } else { 4 });
        }
        let (exports_at, imports_at) = (here(&body), here(body.raw(&exports.0)));
        body.raw(&imports.0);
        let [names, exports, imports] =
            [self.names.len(), self.exports.len(), self.imports.len()].map(|count| count as i32);
        (body, [names, names_at, exports, exports_at, imports, imports_at])
    }

    /// In UE3 it lacks the method of compression and the chunks.
    fn header(&self, tables: [i32; 6]) -> Bytes {
        let mut header = Bytes::default();
        header.raw(&MAGIC).raw(&self.version.to_le_bytes()).raw(&self.licensee.to_le_bytes());
        if self.is_ue3() {
            self.string(header.ints(&[0]), "None");
            header.ints(&[0]).ints(&tables).filler(if self.version == UT3 { 20 } else { 36 });
            header.ints(&[1]).filler(20);
        } else {
            header.ints(&[0]).ints(&tables);
        }
        header
    }

    pub fn bytes(&mut self) -> Vec<u8> {
        let no_chunks: &[i32] = if self.is_ue3() { &[0, 0] } else { &[] };
        let (body, tables) = self.body(self.header([0; 6]).ints(no_chunks).0.len());
        self.header(tables).ints(no_chunks).raw(&body.0).0.clone()
    }

    /// One chunk, which says that it unpacks to `excess` more bytes than it does.
    pub fn compressed(&mut self, method: i32, excess: i32) -> Vec<u8> {
        let start = self.header([0; 6]).0.len() + 8;
        let (body, tables) = self.body(start);
        let pack = |block: &[u8]| match method {
            ZLIB => miniz_oxide::deflate::compress_to_vec_zlib(block, 6),
            _ => [&[17 + block.len() as u8], block, &[17, 0, 0]].concat(),
        };
        let (mut sizes, mut blocks) = (Bytes::default(), Vec::new());
        for block in body.0.chunks(self.block_size) {
            sizes.ints(&[pack(block).len() as i32, block.len() as i32]);
            blocks.extend(pack(block));
        }
        let (start, packed, unpacked) =
            (start as i32, blocks.len() as i32, body.0.len() as i32 + excess);
        let mut file = self.header(tables);
        file.ints(&[method, 1, start, unpacked, start + 16, packed]);
        // As older packages do, it has the magic number in place of the usual size of a block.
        let is_usual = self.block_size == 128 << 10;
        let block_size = if is_usual { i32::from_le_bytes(MAGIC) } else { self.block_size as i32 };
        file.raw(&MAGIC).ints(&[block_size, packed, unpacked]).raw(&sizes.0).raw(&blocks);
        file.0
    }
}

fn position_in<T: PartialEq>(list: &mut Vec<T>, item: T) -> i32 {
    let position = list.iter().position(|known| *known == item).unwrap_or_else(|| {
        list.push(item);
        list.len() - 1
    });
    position as i32
}

/// UE2's code for it, UE3's class, and the name of any struct.
fn type_of(value: &Value) -> (u8, &'static str, Option<&'static str>) {
    match value {
        Value::Enum(..) => (1, "ByteProperty", None),
        Value::Int(_) => (2, "IntProperty", None),
        Value::Bool(_) => (3, "BoolProperty", None),
        Value::Name(_) => (6, "NameProperty", None),
        Value::Text(_) => (13, "StrProperty", None),
        Value::Rotator(_) => (10, "StructProperty", Some("Rotator")),
        Value::Float(_) => (4, "FloatProperty", None),
        Value::Object(_) => (5, "ObjectProperty", None),
        Value::Raw(_) => (7, "DelegateProperty", None),
        Value::Array(_) => (9, "ArrayProperty", None),
        Value::Vector(_) => (10, "StructProperty", Some("Vector")),
        Value::Plane(_) => (10, "StructProperty", Some("Plane")),
        Value::Struct(name, _) => (10, "StructProperty", Some(name)),
        Value::Misstated(_, inner) => type_of(inner),
    }
}
