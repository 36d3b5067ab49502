//! Builds `.t3d` text.

pub type Face = Vec<[f32; 3]>;

pub const ADD: &str = "CsgOper=CSG_Add";
pub const SUBTRACT: &str = "CsgOper=CSG_Subtract";

/// Facing -X, +X, -Y, +Y, -Z and +Z.
pub fn cuboid(low: [f32; 3], high: [f32; 3]) -> Vec<Face> {
    let face = |index: usize| {
        let (axis, is_high) = (index / 2, index % 2 == 1);
        let corner = |(u, v): (bool, bool)| {
            let mut picks = [is_high, u, v];
            picks.rotate_right(axis);
            std::array::from_fn(|member| if picks[member] { high[member] } else { low[member] })
        };
        let mut corners =
            [(false, false), (true, false), (true, true), (false, true)].map(corner).to_vec();
        if !is_high {
            corners.reverse();
        }
        corners
    };
    (0..6).map(face).collect()
}

pub fn cube(half: f32) -> Vec<Face> {
    cuboid([-half; 3], [half; 3])
}

/// An L from above, 2 by 2 with the corner past (1, 1) missing, and 1 high.
pub fn concave(unit: f32) -> Vec<Face> {
    let outline = [(0.0, 0.0), (2.0, 0.0), (2.0, 1.0), (1.0, 1.0), (1.0, 2.0), (0.0, 2.0)];
    let at = |index: usize, z: f32| {
        [outline[index % 6].0, outline[index % 6].1, z].map(|member| member * unit)
    };
    let walls = (0..6)
        .map(|index| vec![at(index, 0.0), at(index + 1, 0.0), at(index + 1, 1.0), at(index, 1.0)]);
    let caps = [
        (0..6).map(|index| at(index, 1.0)).collect(),
        (0..6).rev().map(|index| at(index, 0.0)).collect(),
    ];
    walls.chain(caps).collect()
}

pub fn poly_list(faces: &[Face]) -> String {
    let vertex = |[x, y, z]: &[f32; 3]| format!("  Vertex   {x:+013.6},{y:+013.6},{z:+013.6}\n");
    let polygon = |face: &Face| {
        format!(" Begin Polygon\n{} End Polygon\n", face.iter().map(vertex).collect::<String>())
    };
    format!("Begin PolyList\n{}End PolyList\n", faces.iter().map(polygon).collect::<String>())
}

pub fn actor(class: &str, name: &str, properties: &[&str], faces: &[Face]) -> String {
    let (properties, polygons) = (properties.join("\n"), poly_list(faces));
    format!(
        "Begin Actor Class={class} Name={name}\n{properties}\nBegin Brush Name=Model\n{polygons}End Brush\nEnd Actor\n"
    )
}

pub fn brush(name: &str, properties: &[&str], faces: &[Face]) -> String {
    actor("Brush", name, properties, faces)
}

pub fn map(actors: &[String]) -> String {
    format!("Begin Map\n{}End Map\n", actors.concat())
}
