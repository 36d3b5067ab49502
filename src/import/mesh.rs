//! Actors that block a ray with surfaces which are in no brush.

use crate::text::CaselessStr;

const TERRAINS: [&str; 4] = ["TerrainInfo", "Terrain", "Landscape", "LandscapeProxy"];

pub fn is_mesh_class(class: &str) -> bool {
    class.mentions("StaticMesh") || class.is_any(&TERRAINS)
}

/// An actor of any class may be given a mesh.
pub fn is_mesh_property(name: &str) -> bool {
    name.is_any(&["StaticMesh", "StaticMeshComponent"])
}
