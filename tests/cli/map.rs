//! The BSP and the brushes of built maps.

use uplane::import::{Options, Origin, Severity, read, read_all};

use crate::support::package::{Package, UDK, UT3, UT2004, Value};
use crate::support::room::{BLOCK, build, nodes};
use crate::support::t3d::{self, cube, cuboid};
use crate::support::{ROOT, Sandbox, fields, keep_as_seed, members};

#[test]
fn every_layout_gives_its_planes_to_the_bit() {
    for version in [61, 69, 126, 128] {
        let import = read("room.ut2", build(version)).unwrap();
        let planes = import
            .records()
            .iter()
            .map(|record| <[f32; 4]>::from(record.plane()).map(f32::to_bits));
        assert!(
            planes.eq(nodes().iter().map(|node| node.0.map(f32::to_bits))),
            "version {version}"
        );
        let last = import.records().last().unwrap();
        assert_eq!(
            (last.origin(), last.line(), last.owner(), &*last.name()),
            (Origin::Bsp, None, "Block", "Node(12)")
        );
        keep_as_seed(&format!("room-{version}"), &build(version));
    }
}

#[test]
fn a_map_is_known_by_its_header() {
    let run = Sandbox::new()
        .pipe("import - --format json --owner sheet --at 28,0,0", build(69))
        .succeeds();
    let shown = ["source", "line", "name", "x", "w", "csg"];
    assert_eq!(
        run.items().iter().map(|record| fields(record, &shown)).collect::<Vec<_>>(),
        ["bsp null Node(6) 1 -100 null"]
    );
}

#[test]
fn every_cut_is_refused() {
    let whole = build(69);
    for length in 4..whole.len() {
        let refusal = read("cut.unr", whole[..length].to_vec()).unwrap_err();
        assert!(refusal.message().contains("cut short or damaged"), "{length}: {refusal}");
    }
}

#[test]
fn a_damaged_byte_never_gives_a_plane_that_is_not_one() {
    let whole = build(128);
    let mut refused = 0;
    for (at, value) in (4..whole.len()).flat_map(|at| [0x00, 0x7F, 0xFF].map(|value| (at, value))) {
        let mut damaged = whole.clone();
        damaged[at] = value;
        match read("damaged.ut2", damaged) {
            Ok(import) => {
                assert!(import.records().iter().all(|record| record.plane().is_normalized()))
            }
            Err(_) => refused += 1,
        }
    }
    assert!(refused > 1000);
}

#[test]
fn nodes_outside_the_tree_keep_their_numbers_and_are_never_hit() {
    // The sheet is the only link to the block, and its front is the byte after its back.
    let mut map = build(69);
    let sheet: Vec<u8> = nodes()[6].0.iter().flat_map(|member| member.to_le_bytes()).collect();
    let links = map.windows(16).position(|window| window == sheet).unwrap() + 16 + 9 + 2;
    assert_eq!(map[links..links + 2], [0x81, 7]);
    map[links + 1] = 0x81;
    let sandbox = Sandbox::with("a.unr", map);
    let run = sandbox.run("import a.unr --format json").succeeds();
    assert_eq!((run.items().len(), &*run.err), (nodes().len(), ""));
    let trace = sandbox.run("trace a.unr --from 0,0,8 --dir 1,0,0 --format json").json();
    assert_eq!(trace["hit"]["t"], 256.0);
}

fn workshop(version: u16) -> Vec<u8> {
    let mut map = Package::new(version);
    let placed = vec![
        ("Location", Value::Vector([100.0, 0.0, 0.0])),
        ("PrePivot", Value::Vector([0.0, 2.0, 0.0])),
    ];
    let actors = [
        map.brush("Brush", "Builder", Vec::new(), &cube(1.0)),
        map.brush("WaterVolume", "Pool", placed, &cube(8.0)),
        map.object(
            "Projector",
            0,
            "Lamp",
            vec![("ShadowPlane", Value::Plane([0.0, 0.0, 1.0, 9.0]))],
        ),
        map.brush(
            "Brush",
            "Block",
            vec![("CsgOper", Value::Enum(1, "CSG_Add"))],
            &cuboid(BLOCK.0, BLOCK.1),
        ),
    ];
    map.level(&actors);
    keep_as_seed(&format!("workshop-{version}"), &map.bytes());
    map.bytes()
}

#[test]
fn a_ue3_map_starts_empty_and_lists_its_values_after_its_nodes() {
    for version in [UT3, UDK] {
        let sandbox = Sandbox::with("a.udk", workshop(version));
        let run =
            sandbox.run("import a.udk --format json").succeeds().says("left out 1 mover or volume");
        assert_eq!(run.records()[0], "Block Node(0) plane -1 0 0 -64");
        assert_eq!(run.records()[6..], ["Lamp ShadowPlane plane 0 0 1 9"]);
        let trace = sandbox.run("trace a.udk --from 0,0,8 --dir 2,0,0 --format json").json();
        assert_eq!(trace["hit"]["t"], 32.0);
        assert!(sandbox.run("plot a.udk --out -").succeeds().out.contains("wall"));
    }
}

#[test]
fn brushes_are_those_of_the_export_in_ue2_and_ue3() {
    let export = t3d::map(&[
        t3d::actor("WaterVolume", "Pool", &["Location=(X=100)", "PrePivot=(Y=2)"], &cube(8.0)),
        t3d::brush("Block", &[t3d::ADD], &cuboid(BLOCK.0, BLOCK.1)),
        t3d::actor("Projector", "Lamp", &["ShadowPlane=(Z=1,W=9)"], &[]),
    ]);
    let sandbox = Sandbox::with("a.t3d", export);
    for version in [UT2004, UT3, UDK] {
        sandbox.write("a.map", workshop(version));
        let run =
            sandbox.run("import a.map --brushes --format json").says("left out 1 builder brush");
        assert_eq!(run.records(), sandbox.records("a.t3d"), "version {version}");
        assert_eq!(run.records()[3], "Pool Polygon(3) plane 0 1 0 6");
        assert_eq!(fields(&run.items()[6], &["source", "line", "csg"]), "polygon null add");
        let trace =
            sandbox.run("trace a.map --brushes --from 0,0,8 --dir 1,0,0 --format json").json();
        assert_eq!(trace["hit"]["t"], 64.0);
    }
}

#[test]
fn a_map_that_the_real_editor_built_has_the_brushes_of_its_text() {
    let sandbox = Sandbox::new();
    let [built, text] = ["examples/Arena.unr --brushes", "examples/Arena.t3d"]
        .map(|input| sandbox.run(&format!("import --format json {input}")).succeeds().items());
    assert_eq!(built.len(), 30);
    for (built, text) in built.iter().zip(&text) {
        assert_eq!(
            fields(built, &["owner", "name", "csg"]),
            fields(text, &["owner", "name", "csg"])
        );
        assert_eq!(members(built), members(text));
    }
}

/// How many records the arena has, if it is read with no error.
fn records_in(arena: &[u8], options: &Options) -> Option<usize> {
    let import = read_all(&[("Arena.unr", arena)], options).ok()?;
    let is_whole = import.diagnostics().iter().all(|found| found.severity() != Severity::Error);
    is_whole.then_some(import.records().len())
}

#[test]
fn damage_to_a_real_map_loses_no_record_without_an_error() {
    let whole = std::fs::read(format!("{ROOT}/examples/Arena.unr")).unwrap();
    let zeroed = (0..whole.len()).step_by(64).map(|start| {
        let mut damaged = whole.clone();
        damaged[start..whole.len().min(start + 512)].fill(0);
        (start, damaged)
    });
    let flipped = (0..whole.len()).map(|at| {
        let mut damaged = whole.clone();
        damaged[at] ^= 1 << (at % 8);
        (at, damaged)
    });
    let options = [Options::default(), Options::default().brushes()];
    let expected = options.each_ref().map(|options| records_in(&whole, options).unwrap());
    for (at, damaged) in zeroed.chain(flipped) {
        for (options, expected) in options.iter().zip(expected) {
            let found = records_in(&damaged, options);
            assert!(found.is_none_or(|found| found >= expected), "{found:?} records, at {at}");
        }
    }
}

#[test]
fn a_brush_that_is_gone_is_damage() {
    let added = || vec![("CsgOper", Value::Enum(1, "CSG_Add"))];
    let refusal = |add_actors: &dyn Fn(&mut Package) -> Vec<i32>| {
        let mut map = Package::new(UDK);
        let actors = add_actors(&mut map);
        map.level(&actors);
        read("a.udk", map.bytes()).unwrap_err().message().to_owned()
    };
    let no_model = refusal(&|map| vec![map.object("Brush", 0, "Block", added())]);
    assert!(no_model.ends_with("a surface of Block, but that brush is gone"), "{no_model}");
    let no_owner = refusal(&|map| vec![map.object("Light", 0, "Lamp", Vec::new())]);
    assert!(no_owner.ends_with("a surface of Lamp, but that brush is gone"), "{no_owner}");
}

#[test]
fn a_brush_with_no_model_and_no_surfaces_is_no_damage() {
    let mut map = Package::new(UDK);
    let leftover = map.object("Brush", 0, "Leftover", vec![("CsgOper", Value::Enum(1, "CSG_Add"))]);
    let world = map.empty_world();
    map.level_of(world, &[leftover]);
    assert_eq!(read("a.udk", map.bytes()).unwrap().atlas().unwrap().actors()[0].name, "Leftover");
}

#[test]
fn a_small_map_cannot_use_one_large_model_without_end() {
    let mut map = Package::new(UT2004);
    let first = map.brush("Mover", "Door", Vec::new(), &vec![cube(8.0); 50].concat());
    let copies =
        (0..200).map(|_| map.object("Mover", 0, "Copy", vec![("Brush", Value::Object(first - 1))]));
    let actors: Vec<_> = copies.chain([first]).collect();
    map.level(&actors);
    let run = Sandbox::with("a.ut2", map.bytes()).run("import a.ut2 --brushes --format csv");
    assert!((10..100).contains(&(run.out.lines().count() / 300)));
    run.exits(1).says("Copy cannot be read: the polygon list is used too often");
}
