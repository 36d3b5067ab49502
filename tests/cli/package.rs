//! Values and script in packages of UE2 and UE3, and packages that cannot be read.

use uplane::import::read;

use crate::support::package::Value::{
    Array, Float, Int, Misstated, Object, Plane, Raw, Struct, Vector,
};
use crate::support::package::{LZO, LZX, Package, UDK, UT3, UT2004, ZLIB};
use crate::support::{Sandbox, fields, keep_as_seed, room};

const FLOOR: [f32; 4] = [0.0, 0.6, 0.8, -70.1];
const WALL: [f32; 4] = [1.0, 0.0, 0.0, 400.0];

const SPARKS: &str = "class Sparks extends Emitter;\nvar plane Rim;\nfunction float F(vector V) { return Rim dot V; }";

fn effects(version: u16) -> Package {
    let mut package = Package::new(version);
    let sparks = package.class("Sparks", SPARKS, vec![("Rim", Plane(FLOOR))]);
    let emitter = vec![
        ("FadeOutFactor", Plane([0.5; 4])),
        ("CollisionPlanes", Array(vec![Plane(FLOOR), Plane(WALL)])),
    ];
    package.object("SpriteEmitter", sparks, "Dust", emitter);
    package.class("Secret", " ", vec![("Hull", Struct("Shape", vec![("Lid", Plane(WALL))]))]);
    package
}

fn assert_holds_the_effects(package: Vec<u8>) {
    let run = Sandbox::with("Fx.u", package)
        .run("import Fx.u --format json")
        .succeeds()
        .says("left out 1 color");
    let expected = [
        "Secret Hull.Lid plane 1 0 0 400",
        "Sparks Rim plane 0 0.6 0.8 -70.1",
        "Dust CollisionPlanes(0) plane 0 0.6 0.8 -70.1",
        "Dust CollisionPlanes(1) plane 1 0 0 400",
    ];
    assert_eq!(run.records(), expected);
    assert_eq!(fields(&run.items()[3], &["file", "line", "source"]), "Fx.u/Sparks.uc null literal");
}

#[test]
fn defaults_and_subobjects_give_their_planes() {
    for version in [UT2004, UT3, UDK] {
        keep_as_seed(&format!("effects-{version}"), &effects(version).bytes());
        assert_holds_the_effects(effects(version).bytes());
    }
}

#[test]
fn a_generated_class_with_hulls_still_lists_its_planes_once_compiled() {
    let text = "class Places extends Object;
        var int NumPlanes; var vector Normals[2]; var float Offsets[2];
        static function plane GetPlane(int Index); static function int HullCount();";
    let defaults =
        vec![("NumPlanes", Int(1)), ("Normals", Vector([1.0, 0.0, 0.0])), ("Offsets", Float(64.0))];
    let mut package = Package::new(UT2004);
    package.class("Places", text, defaults);
    let records = Sandbox::with("Mod.u", package.bytes()).records("Mod.u");
    assert_eq!(records, ["Places Planes(0) plane 1 0 0 64"]);
}

#[test]
fn compression_and_killing_floors_magic_change_nothing() {
    for method in [LZO, ZLIB] {
        keep_as_seed(&format!("compressed-{method}"), &effects(UDK).compressed(method, 0));
        assert_holds_the_effects(effects(UDK).compressed(method, 0));
    }
    let mut killing_floor = effects(UT2004).bytes();
    killing_floor[0] = 0xC2;
    assert_holds_the_effects(killing_floor);
}

#[test]
fn the_magic_number_as_a_block_size_means_128_kib() {
    let mut package = effects(UT3);
    package.names.extend((0..20_000).map(|number| format!("Name{number}")));
    package.block_size = 128 << 10;
    assert_holds_the_effects(package.compressed(ZLIB, 0));
}

#[test]
fn a_class_that_was_never_compiled_is_no_error() {
    let mut package = Package::new(UT2004);
    package.blank_class("MyActor2");
    Sandbox::with("Meshes.u", package.bytes()).run("check Meshes.u").succeeds().says("MyActor2");
}

#[test]
fn a_stripped_class_is_named_and_the_rest_go_on() {
    for version in [UT2004, UDK] {
        let sandbox = Sandbox::with("Fx.u", effects(version).bytes());
        let run = sandbox
            .run("check Fx.u --format json")
            .says("the script of 1 class is stripped or obfuscated: Secret");
        assert_eq!(
            fields(&run.items()[0], &["file", "line", "rule"]),
            "Fx.u/Sparks.uc 3 plane-dot"
        );
        assert_eq!(
            sandbox.values("--script Fx.u", ["class'Sparks'.default.Rim.W".to_owned()]),
            [-70.1]
        );
    }
}

#[test]
fn a_class_may_have_no_name() {
    let mut package = Package::new(UT2004);
    package.class("", SPARKS, vec![("Rim", Plane(WALL))]);
    assert_eq!(read("a.u", package.bytes()).unwrap().records()[0].plane(), WALL.into());
}

#[test]
fn a_wrong_size_loses_nothing_after_it() {
    for error in [-3, 0, 3] {
        let range = Struct("Range", vec![("Low", Vector([1.0; 3])), ("High", Float(2.0))]);
        let scales = Misstated(error, Box::new(Array(vec![range.clone(), range])));
        let mut package = Package::new(UT2004);
        package.object(
            "Emitter",
            0,
            "Dust",
            vec![("Scales", scales), ("ShadowPlane", Plane(WALL))],
        );
        let run = Sandbox::with("a.u", package.bytes()).run("import a.u --format json");
        assert_eq!(
            (run.records(), run.err),
            (vec!["Dust ShadowPlane plane 1 0 0 400".to_owned()], String::new())
        );
    }
}

#[test]
fn an_array_of_references_does_not_pass_for_tags() {
    // Read as a tag, the reference is a name, and the next name says "a byte": its own info byte.
    // The size after that starts with a 0, which is `None` here, and would end the element.
    let mut package = Package::new(UT2004);
    package.names = vec!["None".into(), "Empty".into()];
    let properties = vec![
        ("Touching", Array(vec![Object(1)])),
        ("Empty", Raw(Vec::new())),
        ("ShadowPlane", Plane(WALL)),
    ];
    package.object("Actor", 0, "Lamp", properties);
    assert_eq!(read("a.u", package.bytes()).unwrap().records()[0].plane(), WALL.into());
}

#[test]
fn whatever_is_skipped_is_said() {
    let mut package = effects(UDK);
    package.garbage("Broken");
    package.object("Actor", 0, "Lamp", vec![("Corners", Array(vec![Plane(WALL)]))]);
    let run = Sandbox::with("a.u", package.bytes()).run("import a.u --format json").exits(1);
    assert_eq!(run.items().len(), 4);
    run.says("the properties of 1 object cannot be read, so any planes there are missing: Broken")
        .says("skipped 1 value whose type no given package declares");
}

#[test]
fn a_file_that_cannot_be_read_gets_its_cause_and_advice_that_fits() {
    let licensed = |version: u8, is_map: bool| {
        let mut package = Package::new(UT2004);
        if is_map {
            package.level(&[])
        } else {
            _ = package.class("A", SPARKS, Vec::new())
        }
        package.licensee = 27;
        let mut bytes = package.bytes();
        bytes[4] = version;
        bytes
    };
    let mut many_names = effects(UT2004).bytes();
    many_names[12..16].copy_from_slice(&8_000_000_i32.to_le_bytes());
    let encrypted = "Lineage2Ver111".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let pointer = b"version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n".to_vec();
    for (name, bytes, cause) in [
        (
            "a.u",
            licensed(129, false),
            "the layout of SWAT 4 (version 129/27), which is not read; export its script",
        ),
        ("a.s4m", licensed(129, true), "which is not read; export the level as .t3d"),
        ("a.u", licensed(130, false), "the layout of Tribes: Vengeance (version 130/27)"),
        ("a.u", licensed(241, false), "from an early Unreal Engine 3 (version 241/27)"),
        ("a.u", effects(UDK).compressed(LZX, 0), "compressed with LZX"),
        (
            "a.u",
            effects(UDK).compressed(LZO, 1 << 30),
            "once unpacked, this file is larger than the limit",
        ),
        ("a.u", effects(UDK).compressed(LZO, 1), "blocks that do not add up"),
        ("a.u", effects(UDK).compressed(LZO, 1 << 20), "unpacks to over 100 times its size"),
        ("a.u", many_names, "says that it has 8000000 names, and the limit is 1000000"),
        ("a.u", pointer, "Git LFS pointer"),
        ("a.unr.uz", [&1234_u32.to_le_bytes()[..], b"\x06a.unr\0"].concat(), "compressed (.uz)"),
        ("a.unr", encrypted, "encrypted"),
        (
            "a.u",
            room::build(69).iter().map(|byte| byte ^ 0xAC).collect(),
            "damaged, encrypted or something else",
        ),
        ("a.u", Vec::new(), "is empty"),
    ] {
        for command in ["import", "check"] {
            Sandbox::with(name, &bytes)
                .run(&format!("{command} {name}"))
                .exits(2)
                .says(name)
                .says(cause);
        }
    }
}

#[test]
fn a_folder_search_passes_over_art_but_not_over_a_bad_package() {
    let sandbox = Sandbox::with("Game/System/Fx.u", effects(UT2004).bytes());
    sandbox.write("Game/System/Packed.u", effects(UDK).compressed(LZX, 0));
    sandbox.write("Game/Textures/Rock.utx", "never opened");
    sandbox.write("Game/Notes/Rock.scl", "of another program");
    sandbox.write("Game/Maps/Yard.SAC", room::build(69));
    let run = sandbox
        .run("import Game --format json")
        .exits(2)
        .says("Packed.u: this package is compressed");
    assert_eq!(run.items().len(), room::nodes().len() + 4);
    assert!(!run.err.contains("Rock"));
}

#[test]
fn damage_is_refused_or_read_and_never_panics() {
    for whole in [effects(UT2004).bytes(), effects(UDK).bytes(), effects(UDK).compressed(LZO, 0)] {
        for at in 4..whole.len() {
            assert!(read("cut.u", whole[..at].to_vec()).is_err(), "cut at {at}");
            let mut damaged = whole.clone();
            damaged[at] ^= 0xFF;
            assert!(read("a.u", damaged).map_or(0, |import| import.records().len()) <= 5);
        }
    }
}
