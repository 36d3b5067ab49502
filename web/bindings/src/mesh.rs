//! Terrain and static meshes. A level may have a million triangles, so they go as arrays of numbers.

use uplane::level;
use wasm_bindgen::prelude::*;

use crate::model::Point;

#[wasm_bindgen(getter_with_clone)]
#[derive(Clone)]
pub struct MeshTriangles {
    pub name: String,
    #[wasm_bindgen(js_name = isTerrain)]
    pub is_terrain: bool,
    #[wasm_bindgen(js_name = isSky)]
    pub is_sky: bool,
    /// Nine numbers for each triangle.
    pub corners: Vec<f32>,
    /// Four for each.
    pub planes: Vec<f32>,
}

impl MeshTriangles {
    pub fn all(model: &level::Model) -> Vec<Self> {
        let ground = model.ground.iter().map(|mesh| Self::new(mesh, false));
        ground.chain(model.sky.iter().map(|mesh| Self::new(mesh, true))).collect()
    }

    fn new(mesh: &level::Mesh, is_sky: bool) -> Self {
        let (mut corners, mut planes) = (Vec::new(), Vec::new());
        for triangle in mesh.triangles() {
            corners.extend(triangle.corners().into_iter().flat_map(Point::from));
            planes.extend(<[f32; 4]>::from(triangle.plane()));
        }
        Self {
            name: mesh.name().to_owned(),
            is_terrain: mesh.is_terrain(),
            is_sky,
            corners,
            planes,
        }
    }
}
