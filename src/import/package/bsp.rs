//! A record for each node of a built map.

use super::level::Level;
use super::model::Model;
use super::properties::Decoder;
use super::tables::Name;
use crate::import::Origin;
use crate::import::collector::Collector;
use crate::level::shapes::{NOT_SOLID, Node};
use crate::record;
use crate::text::{Problem, Severity, Span, counted};

pub fn read(
    decoder: &Decoder<'_>,
    level: &Level,
    collector: &mut Collector<'_>,
) -> Result<(), String> {
    let model = Model::of_world(decoder, level.model)?;
    collector.explain_emptiness(
        "its level has no BSP nodes; build the geometry, or read its brushes with --brushes",
    );
    collector.begin_bsp(model.starts_solid);

    let nobody = Name::default();
    for (number, node) in model.nodes.iter().enumerate() {
        let surface = model.surfaces.get(node.surface);
        let owner = surface.and_then(|surface| decoder.package.object_name(surface.actor));
        let name = record::Name::Numbered("Node", number);
        let record = collector.record(Origin::Bsp, owner.unwrap_or(&nobody), name, node.plane);
        let is_solid = node.is_reachable
            && !node.corners.is_empty()
            && surface.is_some_and(|surface| surface.flags & NOT_SOLID == 0);
        let in_tree =
            Node { plane: node.plane.into(), back: node.back, front: node.front, is_solid };
        collector.add_node(record, in_tree, model.vertices(node));
    }

    let unreachable = model.nodes.iter().filter(|node| !node.is_reachable).count();
    if unreachable > 0 {
        let nodes = counted(unreachable, "node");
        let message = format!("the editor left {nodes} outside the tree, where no ray can land");
        collector.report(Problem::new(Severity::Note, Span::NOWHERE, message));
    }
    Ok(())
}
