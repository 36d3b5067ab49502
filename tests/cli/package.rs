use std::path::Path;

use uplane::import::{Origin, read};

use crate::support::package::{build, nodes};
use crate::support::{Sandbox, fields};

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
        // `fuzz/run` takes its seeds from here.
        std::fs::write(
            Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("room-{version}.unr")),
            build(version),
        )
        .unwrap();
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
