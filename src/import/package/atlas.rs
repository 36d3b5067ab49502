//! The actors and the zones of a built map.

use super::brushes::placement;
use super::level::{self, Level};
use super::model::Model;
use crate::import::brush::{MOVING_PROPERTIES, Placement, is_moving_class};
use crate::import::collector::Collector;
use crate::level::PostScale;
use crate::level::atlas::{Actor, Naming, Side, Zone, ZoneNode, ZoneTree};
use crate::package::properties::{Value, find};
use crate::package::tables::Package;

/// `world` is `None` if the BSP cannot be read.
pub fn read(
    package: &Package,
    level: &Level<'_>,
    world: Option<&Model>,
    collector: &mut Collector<'_>,
) {
    // A `Camera` is one of the editor's views, and is gone in the game.
    for actor in level.actors.iter().filter(|actor| !actor.is_deleted() && actor.class != "Camera")
    {
        let team = actor.number("Team").or(actor.number("TeamNumber"));
        let value = |key: &str| as_text(package, find(&actor.properties, key)?);
        let placement = placement(actor).ok();
        collector.add_actor(Actor {
            name: actor.name().to_owned(),
            class: actor.class.to_owned(),
            tag: text(actor, "Tag"),
            team: team.map(|number| number as u8),
            pose: placement.as_ref().map(Placement::pose),
            post_scale: placement
                .map_or(PostScale::Harmless, |own| own.post_scale_in(package.version.engine())),
            saved_zone: actor.saved_zone(),
            can_move: is_moving_class(actor.class)
                || MOVING_PROPERTIES.iter().any(|key| find(&actor.properties, key).is_some()),
            base: value("Base"),
            naming: Naming::new(value),
        });
    }
    if let Some(world) = world {
        let tree = tree(world);
        collector.add_zones(zones(level, world, &tree), tree);
    }
}

fn as_text(package: &Package, value: &Value) -> Option<String> {
    match value {
        Value::Name(name) => Some(name.to_string()),
        Value::Text(text) => Some(text.clone()),
        &Value::Object(reference) => Some(package.object_name(reference)?.to_string()),
        _ => Some(value.as_number()?.to_string()),
    }
}

fn text(actor: &level::Actor<'_>, property: &str) -> Option<String> {
    let text = match find(&actor.properties, property)? {
        Value::Name(name) => name.to_string(),
        Value::Text(text) => text.clone(),
        _ => return None,
    };
    (!text.trim().is_empty()).then_some(text)
}

/// The table of zones may have some that no space is left of, so the nodes say which there are.
fn zones(level: &Level<'_>, world: &Model, tree: &ZoneTree) -> Vec<Zone> {
    let zone = |number: u8| {
        let reference = world.zone_actors.get(usize::from(number));
        let actor = level.actors.iter().find(|actor| Some(&actor.export.reference) == reference);
        Zone {
            number,
            name: actor
                .and_then(|actor| text(actor, "ZoneName").or_else(|| text(actor, "LocationName"))),
            actor: actor.map(|actor| actor.name().to_owned()),
        }
    };
    tree.numbers().into_iter().map(zone).collect()
}

fn tree(world: &Model) -> ZoneTree {
    let nodes = world.nodes.iter().map(|node| {
        let side = |child: Option<usize>, zone| child.map_or(Side::Zone(zone), Side::Node);
        let sides = [side(node.back, node.zones[0]), side(node.front, node.zones[1])];
        ZoneNode { plane: node.plane.into(), sides }
    });
    ZoneTree { nodes: nodes.collect() }
}
