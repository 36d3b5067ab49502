//! `--format obj`, read back by `tobj`.

use crate::support::Sandbox;
use crate::support::t3d::{ADD, Face, brush, concave, cube, map};

fn objects(sandbox: &Sandbox, input: &str) -> Vec<tobj::Model> {
    sandbox.run(&format!("import {input} --out a.obj --force")).succeeds();
    let options = tobj::LoadOptions { triangulate: true, ..Default::default() };
    tobj::load_obj(sandbox.path("a.obj"), &options).unwrap().0
}

/// Positive if the faces go round anticlockwise as seen from outside, in right-handed axes.
fn volume(mesh: &tobj::Mesh) -> f32 {
    let corner = |index: u32| uplane::Vector::from(mesh.positions.as_chunks().0[index as usize]);
    mesh.indices
        .as_chunks()
        .0
        .iter()
        .map(|&[a, b, c]| corner(a).dot(corner(b).cross(corner(c))) / 6.0)
        .sum()
}

#[test]
fn a_lopsided_brush_is_not_mirrored() {
    let (origin, forward, right, up) =
        ([0.0; 3], [3.0, 0.0, 0.0], [0.0, 2.0, 0.0], [0.0, 0.0, 1.0]);
    let faces: [Face; 4] = [
        [origin, right, forward],
        [origin, forward, up],
        [origin, up, right],
        [forward, right, up],
    ]
    .map(Vec::from);
    let sandbox = Sandbox::with(
        "a.t3d",
        map(&[brush("\"Odd #1\"", &[ADD], &faces), brush("Odd__1", &[ADD], &faces)]),
    );
    let objects = objects(&sandbox, "a.t3d");
    assert_eq!([&*objects[0].name, &*objects[1].name], ["Odd__1", "Odd__1.2"]);
    let mesh = &objects[1].mesh;
    let tip = |length: f32| {
        let mut corners =
            mesh.positions.as_chunks::<3>().0.iter().map(|&corner| uplane::Vector::from(corner));
        corners.find(|corner| corner.length() == length).unwrap() * (1.0 / length)
    };
    assert_eq!(tip(1.0), uplane::Vector::Y);
    // In right-handed axes, what is on your right is your forward crossed with your up.
    assert_eq!(tip(3.0).cross(tip(1.0)), tip(2.0));
    assert_eq!((mesh.positions.len(), volume(mesh)), (4 * 3, 1.0));
}

#[test]
fn a_bsp_has_an_object_for_each_brush_and_faces_its_open_space() {
    let sandbox = Sandbox::with("a.unr", crate::support::room::build(69));
    let volumes: Vec<_> = objects(&sandbox, "a.unr")
        .iter()
        .map(|object| (object.name.clone(), volume(&object.mesh).round()))
        .collect();
    assert_eq!(volumes[1], ("Block".to_owned(), 64.0 * 64.0 * 64.0));
    assert!(volumes.len() == 2 && (volumes[0].1 / (-512.0 * 512.0 * 128.0) - 1.0).abs() < 1e-6);
}

#[test]
fn a_concave_face_keeps_its_notch_in_a_reader_that_makes_fans() {
    let mut faces = concave(2.0);
    // From the corner beside the notch, a fan would cover it.
    faces[6].rotate_left(2);
    let mesh = &objects(&Sandbox::with("a.t3d", brush("Ell", &[ADD], &faces)), "a.t3d")[0].mesh;
    let vector =
        |list: &[f32], index: u32| uplane::Vector::from(list.as_chunks().0[index as usize]);
    let mut area = 0.0;
    for (corners, normals) in mesh.indices.chunks(3).zip(mesh.normal_indices.chunks(3)) {
        let [a, b, c] = [0, 1, 2].map(|corner| vector(&mesh.positions, corners[corner]));
        let twice_area = (b - a).cross(c - a);
        area += twice_area.length() / 2.0;
        for &normal in normals {
            assert_eq!(vector(&mesh.normals, normal) * twice_area.length(), twice_area);
        }
    }
    // Two caps of 12, and walls that are 16 long and 2 high.
    assert_eq!((area, mesh.normal_indices.len()), (56.0, mesh.indices.len()));
}

#[test]
fn more_brushes_than_godot_has_surfaces_become_one_object() {
    for (count, expected) in [(256, 256), (257, 1)] {
        let brushes = (0..count).map(|number| brush(&format!("B{number}"), &[ADD], &cube(1.0)));
        let objects = objects(&Sandbox::with("a.t3d", map(&Vec::from_iter(brushes))), "a.t3d");
        let corners: usize = objects.iter().map(|object| object.mesh.indices.len()).sum();
        assert_eq!((objects.len(), corners), (expected, count * 12 * 3));
    }
}

#[test]
fn literals_have_no_polygons() {
    Sandbox::new().run("import examples/Harbour.uc --format obj").exits(2).says("no polygons");
}
