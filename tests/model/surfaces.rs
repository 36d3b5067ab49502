//! Models and outlines. Areas are worked out by hand, or come from the editor's own BSP.

use glam::DVec3;
use uplane::import::{Import, Options, RegionsFile, gather, read, read_all};
use uplane::level::{ActorKind, Model, Surface, SurfaceKind};
use uplane::project::Alone;
use uplane::{Game, Vector};

use crate::level::{Level, faces};

pub const TWINS: &[u8] = include_bytes!("../../examples/CTF-Twins.unr");

pub fn regions(text: &str) -> Import {
    let maps = &[("CTF-Twins.unr", TWINS)];
    gather(
        &[RegionsFile { name: "R.toml", bytes: text.as_bytes(), maps }],
        &Options::default(),
        &Alone,
    )
}

fn wide(point: Vector) -> DVec3 {
    DVec3::new(point.x.into(), point.y.into(), point.z.into())
}

fn vector_area(corners: &[Vector]) -> DVec3 {
    let spoke = |corner| wide(corner) - wide(corners[0]);
    corners.windows(2).map(|pair| spoke(pair[0]).cross(spoke(pair[1])) / 2.0).sum()
}

fn area(model: &Model, is_wanted: impl Fn(&Surface) -> bool) -> f64 {
    let wanted = model.surfaces.iter().filter(|surface| is_wanted(surface));
    wanted.map(|surface| vector_area(&surface.corners).length()).sum::<f64>().round()
}

fn area_of_kind(model: &Model, kind: SurfaceKind) -> f64 {
    area(model, |surface| surface.kind == kind)
}

fn room() -> Level {
    Level::default().subtract("Room", [0, 0, 0], [100, 100, 100])
}

#[test]
fn a_doorway_is_a_hole() {
    let level = room().subtract("Door", [100, 40, 0], [110, 60, 50]);
    let model = level.read().model().unwrap();
    assert_eq!(area(&model, |surface| surface.brush == "Room"), 60_000.0 - 20.0 * 50.0);
    assert_eq!(area(&model, |surface| surface.brush == "Door"), 1000.0 + 2.0 * 500.0 + 2.0 * 200.0);
}

#[test]
fn buried_faces_are_gone() {
    let level = room().add("Crate", [0, 0, 0], [10, 10, 10]).add("Lost", [200; 3], [300; 3]);
    let model = level.read().model().unwrap();
    assert_eq!(area(&model, |surface| surface.brush == "Crate"), 300.0);
    assert_eq!(area(&model, |_| true), 60_000.0);
}

#[test]
fn rooms_that_overlap_share_one_floor() {
    let level =
        room().subtract("Other", [50, 50, 0], [150, 150, 100]).subtract("Again", [0; 3], [100; 3]);
    let model = level.read().model().unwrap();
    assert_eq!(area_of_kind(&model, SurfaceKind::Floor), 17_500.0);
    assert_eq!(area_of_kind(&model, SurfaceKind::Ceiling), 17_500.0);
    assert_eq!(area_of_kind(&model, SurfaceKind::Wall), 60_000.0);
}

#[test]
fn a_brush_with_no_inside_shows_its_own_faces() {
    let level = room().brush("Sheet", "CSG_Add", 0, &faces([10; 3], [20; 3])[5..]);
    assert_eq!(area(&level.read().model().unwrap(), |_| true), 60_100.0);
}

/// Boxes on a grid, against a count of the cells' faces that lie between solid and open space.
#[test]
fn random_boxes_leave_the_surface_of_their_cells() {
    let mut random = fastrand::Rng::with_seed(21);
    for _ in 0..100 {
        let (mut level, mut open) = (Level::default(), std::collections::HashSet::new());
        for number in 0..8 {
            let low = [0; 3].map(|_| random.i32(0..4));
            let high = low.map(|low| low + random.i32(1..4));
            let subtracts = number == 0 || random.bool();
            let operation = if subtracts { Level::subtract } else { Level::add };
            level = operation(
                level,
                &format!("B{number}"),
                low.map(|at| at * 16),
                high.map(|at| at * 16),
            );
            for cell in (0..512).map(|cell| [cell % 8, cell / 8 % 8, cell / 64]) {
                if (0..3).all(|axis| (low[axis]..high[axis]).contains(&cell[axis])) {
                    if subtracts {
                        open.insert(cell)
                    } else {
                        open.remove(&cell)
                    };
                }
            }
        }
        let neighbours = open.iter().flat_map(|&[x, y, z]| {
            [-1, 1].into_iter().flat_map(move |by| [[x + by, y, z], [x, y + by, z], [x, y, z + by]])
        });
        let walls = neighbours.filter(|cell| !open.contains(cell)).count();
        assert_eq!(area(&level.read().model().unwrap(), |_| true), walls as f64 * 256.0);
    }
}

#[test]
fn brushes_leave_what_the_editor_built() {
    let t3d = include_bytes!("../../examples/CTF-Twins.t3d");
    let carved = read("CTF-Twins.t3d", t3d.to_vec()).unwrap().model().unwrap();
    let mut built = read("CTF-Twins.unr", TWINS.to_vec()).unwrap().model().unwrap();
    let brushes = read_all(&[("CTF-Twins.unr", TWINS)], &Options::default().brushes()).unwrap();
    built.add_movers(brushes.brushes());
    built.add_movers(brushes.brushes());
    for kind in [SurfaceKind::Floor, SurfaceKind::Wall, SurfaceKind::Ceiling, SurfaceKind::Mover] {
        assert_eq!(area_of_kind(&carved, kind), area_of_kind(&built, kind), "{kind:?}");
    }
    assert_eq!(carved.frame, built.frame);
    for surface in carved.surfaces.iter().chain(&built.surfaces) {
        let normal = wide(Vector::new(surface.plane.x, surface.plane.y, surface.plane.z));
        assert!(vector_area(&surface.corners[..3]).normalize().dot(normal) > 0.999);
    }
}

#[test]
fn landmarks_have_the_teams_that_a_map_leaves_out() {
    let model = read("CTF-Twins.unr", TWINS.to_vec()).unwrap().model().unwrap();
    let flags = model.landmarks.iter().filter(|landmark| landmark.kind == ActorKind::Flag);
    assert_eq!(flags.map(|flag| flag.team).collect::<Vec<_>>(), [Some(0), Some(1)]);
    assert!(model.landmarks.iter().any(|landmark| landmark.name == "Lift"));
    assert!(model.landmarks.iter().all(|landmark| landmark.class != "Brush"));
}

#[test]
fn the_sky_box_is_out_of_the_frame() {
    let level =
        room().subtract("Sky", [200, 0, 0], [210, 10, 10]).actor("SkyZoneInfo", [205, 5, 5]);
    let model = level.read().model().unwrap();
    assert_eq!(area_of_kind(&model, SurfaceKind::Sky), 600.0);
    assert_eq!(model.frame, [Vector::new(0.0, 0.0, 0.0), Vector::new(100.0, 100.0, 100.0)]);
}

#[test]
fn a_room_with_a_start_is_no_sky_box() {
    let level = room().actor("SkyZoneInfo", [5, 5, 5]).actor("PlayerStart", [50, 50, 40]);
    assert_eq!(area_of_kind(&level.read().model().unwrap(), SurfaceKind::Sky), 0.0);
}

#[test]
fn far_brushes_and_backdrops_are_sky() {
    let level = Level::default()
        .brush("Space", "CSG_Subtract", 128, &faces([-500; 3], [500; 3]))
        .add("Deck", [0, 0, -10], [100, 100, 0])
        .subtract("Far", [5000, 0, 0], [5010, 10, 10])
        .actor("SkyZoneInfo", [0, 9000, 0]);
    let level = (0..24).fold(level, |level, x| level.actor("PathNode", [x, 50, 40]));
    let model = level.read().model().unwrap();
    assert!(
        model.surfaces.iter().all(|own| (own.kind == SurfaceKind::Sky) == (own.brush != "Deck"))
    );
}

#[test]
fn a_start_on_a_mesh_is_not_lost_in_a_huge_world() {
    let level = Level::default().subtract("World", [-99_000; 3], [99_000; 3]);
    let model = level.actor("PlayerStart", [0, 0, 0]).read().model().unwrap();
    assert_eq!(model.frame.map(|corner| corner.x), [-4096.0, 4096.0]);
}

#[test]
fn only_one_level_has_a_model() {
    let two = read_all(&[("A.unr", TWINS), ("B.unr", TWINS)], &Options::default()).unwrap();
    let boxed = regions("[[region]]\nname = 'A'\nbox = { at = [0, 0, 0], size = [2, 2, 2] }");
    for import in [Import::default(), two, boxed] {
        assert_eq!(import.model().unwrap_err().code(), "no-level");
    }
}

#[test]
fn an_outline_is_closed_and_has_no_inner_faces() {
    // Two cubes side by side, and a third that overlaps both by half.
    let cube =
        |x| format!("[[region]]\nname = 'A'\nbox = {{ at = [{x}, 0, 0], size = [10, 10, 10] }}\n");
    let import = regions(&[0, 10, 5].map(cube).concat());
    let outline = import.brushes().next().unwrap().region().unwrap().outline();
    let areas = || outline.iter().map(|corners| vector_area(corners));
    assert_eq!(areas().map(DVec3::length).sum::<f64>(), 1000.0);
    let pyramids = areas().zip(&outline).map(|(area, corners)| area.dot(wide(corners[0])));
    assert_eq!(pyramids.sum::<f64>() / 3.0, 2000.0);
}

#[test]
fn an_endless_outline_stops_at_the_edge_of_the_world() {
    let import = regions("[[region]]\nname = 'Low'\nplanes = ['(X=0,Y=0,Z=1,W=64)']");
    let outline = import.brushes().next().unwrap().region().unwrap().outline();
    assert_eq!(outline.len(), 6);
    assert!(outline.iter().flatten().all(|corner| [64.0, -524_288.0].contains(&corner.z)));
}

#[test]
fn a_map_names_its_game() {
    let games = ["a.unr", "b.UT2", "c.ut3", "d.udk", "udk", "e.u"].map(Game::for_map);
    assert_eq!(
        games,
        [Some(Game::Ut99), Some(Game::Ut2004), Some(Game::Ut3), Some(Game::Udk), None, None]
    );
}

#[test]
fn the_version_of_a_map_outweighs_its_extension() {
    let hill = include_bytes!("../fixtures/game/Maps/Hill.ut2");
    let maps = [("a.unr", TWINS), ("b.unr", hill), ("c.ut2", hill), ("d.t3d", b"Begin Map")];
    let games = maps.map(|(name, bytes)| uplane::project::likely_game(name, bytes));
    assert_eq!(games, [Some(Game::Ut99), Some(Game::Ue2), Some(Game::Ut2004), None]);
}
