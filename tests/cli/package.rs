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

#[test]
fn other_packages_are_named_with_the_remedy() {
    let replaced = |old: &[u8], new: &[u8]| {
        let mut bytes = build(69);
        let at = bytes.windows(old.len()).rposition(|window| window == old).unwrap();
        bytes[at..at + old.len()].copy_from_slice(new);
        bytes
    };
    let mut script = replaced(b"Level", b"Other");
    let last_export_class = script.len() - 12;
    script[last_export_class] = 0;
    let encrypted: Vec<u8> = "Lineage2Ver111".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (name, bytes, cause) in [
        (
            "a.ut3",
            build(512),
            "UE3 or later (version 512), whose maps are not read; export the level as .t3d",
        ),
        ("a.utx", replaced(b"Level", b"Other"), "has no level"),
        ("a.u", script, "ucc batchexport"),
        ("a.unr.uz", [&1234_u32.to_le_bytes()[..], b"\x06a.unr\0"].concat(), "compressed"),
        ("a.unr", encrypted, "encrypted"),
        (
            "b.unr",
            build(69).iter().map(|byte| byte ^ 0xAC).collect(),
            "damaged, encrypted or not a map",
        ),
    ] {
        Sandbox::with(name, bytes).run(&format!("import {name}")).exits(2).says(name).says(cause);
    }
}
