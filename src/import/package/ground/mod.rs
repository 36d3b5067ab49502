//! The terrain and the static meshes of a built map.

mod cylinder;
mod mesh_store;
pub mod search;
mod static_mesh;
mod terrain;

use std::sync::Arc;

use glam::{DAffine3, DVec3};

use self::cylinder::UNIT_CYLINDER;
use self::mesh_store::MeshStore;
use super::brushes::placement;
use super::level::{Actor, Level};
use crate::import::brush::Role;
use crate::import::collector::Collector;
use crate::import::mesh::{is_mesh_class, is_terrain_class};
use crate::lang::Engine;
use crate::level::ground::{Mesh, Reason};
use crate::package::properties::{Decoder, Value, find};
use crate::project::Input;
use crate::record::Origin;
use crate::text::{CaselessStr, Code, Diagnostic, Severity, abbreviated};

/// A small file can place one large mesh any number of times.
const MAX_TRIANGLES: u64 = 4_000_000;

/// The value of `DrawType` that shows a static mesh.
const DRAWS_STATIC_MESH: f64 = 8.0;

pub fn read(
    decoder: &Decoder<'_>,
    level: &Level<'_>,
    input: &dyn Input,
    collector: &mut Collector<'_>,
) {
    let is_ue2 = decoder.package.version.engine() == Engine::Ue2;
    let mut wanted = Vec::new();
    for actor in level.actors.iter().filter(|actor| matters(actor, is_ue2)) {
        if !is_ue2 {
            collector.leave_unread(actor.name(), Reason::Format, true);
        } else if collector.options().reads_ground(is_terrain_class(actor.class)) {
            wanted.push(actor);
        } else {
            collector.leave_unread(actor.name(), Reason::Unwanted, stops_shots(actor));
            if collector.options().names(actor.name()) {
                let message = format!(
                    "{} is terrain or a static mesh, and only brushes can be chosen as owners",
                    abbreviated(actor.name())
                );
                let fault = Diagnostic::refusal(Code::UnknownOwner, input.name(), message);
                collector.add_mesh_faults([fault].into_iter());
            }
        }
    }
    let store = MeshStore::new(decoder.package, input, wanted.iter().copied().filter_map(mesh_of));
    let reader = GroundActorReader { decoder, store: &store, file: input.name().into() };
    let (mut read, mut faults) = (Vec::new(), Vec::new());
    for actor in wanted {
        let reason = match reader.meshes(actor) {
            Ok(meshes) => {
                read.push((actor, meshes));
                continue;
            }
            Err(Failure::Shelved(reason)) => reason,
            Err(Failure::Own(cause)) => {
                let message = format!("{} cannot be read: {cause}", abbreviated(actor.name()));
                faults.push(Diagnostic::about_file(
                    Severity::Warning,
                    Code::DamagedMesh,
                    input.name(),
                    message,
                ));
                Reason::Fault
            }
        };
        collector.leave_unread(actor.name(), reason, stops_shots(actor));
    }
    let meshes = read.iter().flat_map(|(_, meshes)| meshes);
    let triangles: u64 = meshes.map(|mesh| mesh.shape.triangle_count() as u64).sum();
    if triangles > MAX_TRIANGLES {
        let message = format!(
            "its terrain and static meshes have {triangles} triangles, and the limit is {MAX_TRIANGLES}"
        );
        faults.push(Diagnostic::refusal(Code::TooManyTriangles, input.name(), message));
        for (actor, _) in read.drain(..) {
            collector.leave_unread(actor.name(), Reason::Fault, stops_shots(actor));
        }
    }
    read.into_iter().for_each(|(_, meshes)| collector.add_meshes(meshes));
    collector.add_mesh_faults(faults.into_iter().chain(store.faults));
}

/// Whether it is terrain or a static mesh that can be seen or hit.
fn matters(actor: &Actor<'_>, is_ue2: bool) -> bool {
    // A subclass may have a mesh among its defaults, which the map does not hold.
    let is_empty = actor.class.is("StaticMeshActor") && mesh_of(actor).is_none();
    let is_there = || has_cylinder(actor) || (!is_empty && (stops_shots(actor) || is_shown(actor)));
    is_mesh_class(actor.class) && !actor.is_deleted() && (!is_ue2 || is_there())
}

fn mesh_of(actor: &Actor<'_>) -> Option<i32> {
    match find(&actor.properties, "StaticMesh")? {
        &Value::Object(reference) if reference != 0 => Some(reference),
        _ => None,
    }
}

fn stops_shots(actor: &Actor<'_>) -> bool {
    ["bCollideActors", "bBlockZeroExtentTraces"].iter().all(|name| actor.flag(name).unwrap_or(true))
}

fn is_shown(actor: &Actor<'_>) -> bool {
    actor.flag("bHidden") != Some(true)
        && actor.number("DrawType").is_none_or(|kind| kind == DRAWS_STATIC_MESH)
}

/// Whether shots meet its collision cylinder, whatever its mesh is.
fn has_cylinder(actor: &Actor<'_>) -> bool {
    actor.flag("bUseCylinderCollision") == Some(true) && stops_shots(actor)
}

enum Failure {
    /// The store has any message about it.
    Shelved(Reason),
    Own(String),
}

struct GroundActorReader<'r> {
    decoder: &'r Decoder<'r>,
    store: &'r MeshStore,
    file: Arc<str>,
}

impl GroundActorReader<'_> {
    /// What is seen of it, and then what stops shots, if that is something else.
    fn meshes(&self, actor: &Actor<'_>) -> Result<Vec<Mesh>, Failure> {
        let mesh = |origin, shape, transform| Mesh {
            file: Arc::clone(&self.file),
            owner: actor.name().into(),
            origin,
            shape,
            transform,
            zone: actor.saved_zone(),
            is_shown: true,
            stops_shots: stops_shots(actor),
        };
        if is_terrain_class(actor.class) {
            let object = self.decoder.object("the actor", actor.export);
            let shape = object.and_then(|object| terrain::read(&object)).map_err(Failure::Own)?;
            return Ok(vec![mesh(Origin::Terrain, Arc::new(shape), DAffine3::IDENTITY)]);
        }
        let transform = transform(actor).map_err(Failure::Own)?;
        let cylinder =
            has_cylinder(actor).then(|| cylinder(actor)).transpose().map_err(Failure::Own)?;
        let cylinder = cylinder.map(|place| mesh(Origin::Mesh, Arc::clone(&UNIT_CYLINDER), place));
        let Some(reference) = mesh_of(actor) else {
            let cause = "its class gives it its static mesh, and the map does not say which";
            return cylinder.map(|only| vec![only]).ok_or(Failure::Own(cause.to_owned()));
        };
        let found = self.store.get(reference).map_err(Failure::Shelved)?;
        let drawn = mesh(Origin::Mesh, Arc::clone(&found.drawn), transform);
        let simpler = || Some(mesh(Origin::Mesh, Arc::clone(found.for_shots.as_ref()?), transform));
        Ok(match cylinder.or_else(simpler) {
            Some(obstacle) => {
                vec![Mesh { stops_shots: false, ..drawn }, Mesh { is_shown: false, ..obstacle }]
            }
            None => vec![drawn],
        })
    }
}

fn transform(actor: &Actor<'_>) -> Result<DAffine3, String> {
    let transform = placement(actor)?.transform(Engine::Ue2, Role::Other);
    finite(transform.map_err(|cause| cause.to_string())?)
}

/// From the unit cylinder to the actor's. It is upright, however the actor is turned.
fn cylinder(actor: &Actor<'_>) -> Result<DAffine3, String> {
    let [radius, height] =
        ["CollisionRadius", "CollisionHeight"].map(|name| actor.number(name).unwrap_or(1.0));
    let scale = DAffine3::from_scale(DVec3::new(radius, radius, height));
    finite(DAffine3::from_translation(placement(actor)?.location) * scale)
}

fn finite(transform: DAffine3) -> Result<DAffine3, String> {
    let is_finite = transform.to_cols_array().iter().all(|&member| (member as f32).is_finite());
    is_finite.then_some(transform).ok_or_else(|| "its place is not a number".to_owned())
}
