//! A small game folder with terrain and static meshes, whose heights can be worked out by hand.

use super::Sandbox;
use super::ground::{Map, Point};
use super::package::{Package, Properties, UT2004, Value};

pub const MAP: &str = "Maps/Hill.ut2";
pub const ROCKS: &str = "StaticMeshes/Rocks.usx";
pub const RAMP: &str = "Rocks.Small.Ramp";

/// Five by five vertices from -512 to 512, at Z = -100 but for a peak of 28 in the middle. The first quad
/// is a hole, and the one from (-256, -256) is turned.
pub fn add_terrain(map: &mut Map, properties: Properties) {
    let along = |step: usize| step as f32 * 256.0 - 512.0;
    let vertex = |number: usize| {
        [along(number % 5), along(number / 5), if number == 12 { 28.0 } else { -100.0 }]
    };
    let vertices: Vec<Point> = (0..25).map(vertex).collect();
    map.actors.push(map.package.terrain("Hill", &vertices, [&[0], &[6]], properties));
}

/// A triangle on Z = X / 2 with sides of 100, and one at Z = 200 that does not collide.
pub fn add_ramp(package: &mut Package, group: i32, name: &str, model: i32) -> i32 {
    let corners = |rise| [[0.0, 0.0, rise], [100.0, 0.0, rise + 50.0], [0.0, 100.0, rise]];
    let vertices = [corners(0.0), corners(200.0)].concat();
    package.static_mesh(
        (group, name),
        &vertices,
        &[(&[[0, 2, 1]], true), (&[[3, 5, 4]], false)],
        model,
    )
}

/// `Small.Ramp`, and `Boxed.Ramp`, which shots meet as a box that is 80 high.
pub fn rocks() -> Vec<u8> {
    let mut package = Package::new(UT2004);
    let model = package.box_model([0.0; 3], [100.0, 100.0, 80.0], false, 0);
    for (group, model) in [("Boxed", model), ("Small", 0)] {
        let group = package.object("Package", 0, group, Vec::new());
        add_ramp(&mut package, group, "Ramp", model);
    }
    package.bytes()
}

/// The terrain, a ramp named `Rock` at (600, 600, 0), and some places that have names.
pub fn hill() -> Map {
    let mut map = Map::new();
    add_terrain(&mut map, Vec::new());
    map.mesh_actor("Rock", RAMP, [600.0, 600.0, 0.0], Vec::new());
    let named = |name| vec![("LocationName", Value::Text(name))];
    map.zone = map.actor("ZoneInfo", "ZoneInfo0", [0.0, 0.0, 900.0], named("Outside"));
    map.volume("Volume", "Volume0", [[-256.0, -256.0, -128.0], [256.0; 3]], named("Sniper Ridge"));
    let sniper = vec![("WeaponType", Value::Object(map.package.import("XWeapons.SniperRifle")))];
    map.actor("xWeaponBase", "xWeaponBase0", [128.0, 64.0, 0.0], sniper);
    map.actor("xBlueFlagBase", "xBlueFlagBase0", [400.0, -400.0, -60.0], Vec::new());
    map.actor("PlayerStart", "PlayerStart0", [-400.0, 400.0, -57.0], Vec::new());
    map.actor(
        "PlayerStart",
        "PlayerStart1",
        [400.0, -300.0, -57.0],
        vec![("TeamNumber", Value::Enum(1, ""))],
    );
    map
}

/// The map is in a room that reaches 1024 each way.
pub fn game(map: Map) -> Sandbox {
    let sandbox = Sandbox::with(MAP, map.bytes(1024.0));
    sandbox.write(ROCKS, rocks());
    sandbox
}
