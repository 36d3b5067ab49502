//! The classes of the actors that make up a level with surfaces which are in no brush. Movers, pickups
//! and the like may have a mesh too, but they are no part of the level.

use crate::text::CaselessStr;

const TERRAINS: [&str; 4] = ["TerrainInfo", "Terrain", "Landscape", "LandscapeProxy"];

pub fn is_terrain_class(class: &str) -> bool {
    class.is_any(&TERRAINS)
}

/// A static mesh, or terrain.
pub fn is_mesh_class(class: &str) -> bool {
    (class.mentions("StaticMesh") && class.mentions("Actor")) || is_terrain_class(class)
}
