//! The terrain and the static meshes of a level. Unlike brushes they have no inside, only triangles.

mod mesh;
mod unread;

pub use self::mesh::{Facet, Mesh, Shape, Triangle};
pub use self::unread::{Reason, Unread, UnreadActor, with_cause};

#[derive(Debug, Default)]
pub struct Ground {
    pub meshes: Vec<Mesh>,
    pub unread: Unread,
}
