//! The BSP of a built UE1 or UE2 map.

mod binary;
mod level;
mod model;
mod tables;

use std::sync::Arc;

use self::model::Model;
use self::tables::Package;
use super::Origin;
use super::collector::Collector;
use crate::level::shapes::{NOT_SOLID, Node};
use crate::record::Name;

pub const MAGIC: [u8; 4] = 0x9E2A_83C1_u32.to_le_bytes();

pub const NOT_A_PACKAGE: &str = "this does not start as an Unreal package does, so it is damaged, \
    encrypted or not a map; if the editor opens it, export it as .t3d";

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum Unreadable {
    #[error("this package is cut short or damaged: {0}")]
    Damaged(String),
    #[error(
        "this is a package of UE3 or later (version {0}), whose maps are not read; export the level as .t3d"
    )]
    TooNew(u16),
    #[error(
        "this is a compiled script package, with no level; export its script with `ucc batchexport Package.u class uc Folder`"
    )]
    Script,
    #[error("this package has no level, so it is not a map")]
    NoLevel,
    #[error(
        "the level's geometry is damaged, or in a layout that is not known for package version {0} ({1}); export the level as .t3d"
    )]
    Layout(u16, String),
}

/// Why a file that holds a package in some other form cannot be read.
pub fn disguise(bytes: &[u8]) -> Option<&'static str> {
    Some(match bytes {
        [0xD2, 0x04, 0, 0, ..] | [0x2E, 0x16, 0, 0, ..] | [_, _, 0, 0, _, _, 0, 0, 0x78, ..] => {
            "this is a compressed (.uz) package; unpack it with `ucc decompress` first"
        }
        [b'L', 0, b'i', 0, b'n', 0, b'e', 0, b'a', 0, b'g', 0, b'e', 0, b'2', 0, ..] => {
            "this is an encrypted package; export the level as .t3d from its editor"
        }
        [0x9E, 0x2A, 0x83, 0xC1, ..] => {
            "this is a console (big-endian) package; export the level as .t3d"
        }
        [b'P', b'K', 3, 4, ..]
        | [0x1F, 0x8B, ..]
        | [b'7', b'z', 0xBC, ..]
        | [b'R', b'a', b'r', b'!', 0x1A, ..] => {
            "this is a binary archive or a workbook; unpack it, or save the sheet as CSV"
        }
        _ => return None,
    })
}

pub fn read(bytes: &[u8], collector: &mut Collector<'_>) -> Result<(), Unreadable> {
    let package = Package::read(bytes)?;
    let model = Model::read(&package, level::model_reference(&package)?)?;
    collector
        .explain_emptiness("its level has no BSP nodes; build the geometry, or export it as .t3d");

    let nobody = Arc::from("");
    for (number, node) in model.nodes.iter().enumerate() {
        let surface = &model.surfaces[node.surface];
        let owner = package.object_name(surface.actor).unwrap_or(&nobody);
        let record =
            collector.record(Origin::Bsp, owner, Name::Numbered("Node", number), node.plane);
        let is_solid = !node.corners.is_empty() && surface.flags & NOT_SOLID == 0;
        let in_tree =
            Node { plane: node.plane.into(), back: node.back, front: node.front, is_solid };
        collector.add_node(record, in_tree, model.vertices(node));
    }
    Ok(())
}
