//! The brushes, movers and volumes of a map, as its `.t3d` export would have them.

use glam::{DMat3, DVec3};

use super::level::{Actor, Level};
use super::model::polygons;
use crate::import::brush::{
    Faces, Placement, Role, TURNING_PROPERTIES, UnknownPlace, is_mover, transform,
};
use crate::import::collector::{BrushHeading, Collector};
use crate::import::sink::LeftOut;
use crate::level::atlas::Volume;
use crate::package::properties::{Decoder, Value, find};
use crate::text::{Code, Problem, Span, abbreviated};

/// Counts what the BSP does not stand for.
pub fn leave_out(level: &Level<'_>, collector: &mut Collector<'_>) {
    for actor in level.brushes().filter(|actor| actor.role() == Role::Other) {
        collector.leave_out_of(actor.name(), LeftOut::MoverOrVolume);
    }
}

pub fn read(decoder: &Decoder<'_>, level: &Level<'_>, collector: &mut Collector<'_>) {
    collector.explain_emptiness("it has no brush with polygons");
    let builder = level.brushes().position(|actor| actor.role() == Role::Builder);
    let is_alone = level.brushes().count() == 1;
    for (position, actor) in level.brushes().enumerate() {
        if Some(position) == builder && !is_alone && !collector.lists_builder_brush(actor.name()) {
            collector.leave_out_of(actor.name(), LeftOut::BuilderBrush);
        } else if let Err(problem) = add(decoder, actor, collector) {
            collector.report_lost(actor.name(), problem);
        }
    }
    if decoder.package.version.is_ue3() {
        collector.mark_as_ue3();
    }
}

fn add(
    decoder: &Decoder<'_>,
    actor: &Actor<'_>,
    collector: &mut Collector<'_>,
) -> Result<(), Problem> {
    let (name, role) = (actor.name(), actor.role());
    let unreadable = |cause: String| {
        Problem::error(
            Code::UnreadableBrush,
            Span::NOWHERE,
            format!("{} cannot be read: {cause}", abbreviated(name)),
        )
    };
    let unplaced = |cause: UnknownPlace| Problem {
        message: format!("{} cannot be placed: {cause}", abbreviated(name)),
        ..cause.problem(Span::NOWHERE)
    };
    let mut faces = faces(decoder, actor).map_err(unreadable)?;
    if faces.is_empty() {
        return Ok(());
    }
    let placement = placement(actor).map_err(unreadable)?;
    let engine = decoder.package.version.engine();
    let transform = placement.transform(engine, role).map_err(unplaced)?;
    let flags = match property(actor, "PolyFlags").map_err(unreadable)? {
        Some(&Value::Int(bits)) => bits as u32,
        _ => 0,
    };
    let mover = is_mover(actor.class, role).then(|| placement.mover(name, engine));
    let heading = BrushHeading { name, line: None, csg: role.csg(), flags, is_placed: true, mover };
    faces.add_to(collector, heading, transform);
    Ok(())
}

fn faces(decoder: &Decoder<'_>, actor: &Actor<'_>) -> Result<Faces, String> {
    let mut faces = Faces::default();
    for polygon in polygons(decoder, actor.model().unwrap_or(0))? {
        faces.begin_polygon(None, polygon.flags);
        polygon.vertices.into_iter().for_each(|vertex| faces.add_vertex(vertex.into()));
    }
    Ok(faces)
}

/// For the names of places. One that cannot be read is reported among the brushes.
pub fn read_volumes(decoder: &Decoder<'_>, level: &Level<'_>, collector: &mut Collector<'_>) {
    let engine = decoder.package.version.engine();
    for actor in level.brushes().filter(|actor| Volume::is_entered(actor.class)) {
        if let (Ok(faces), Ok(placement)) = (faces(decoder, actor), placement(actor))
            && let Ok(transform) = placement.transform(engine, actor.role())
        {
            collector.add_volume(actor.name(), faces.into_outlines(transform));
        }
    }
}

fn property<'a>(actor: &'a Actor<'_>, name: &str) -> Result<Option<&'a Value>, String> {
    match find(&actor.properties, name) {
        Some(Value::Unread { .. }) => Err(format!("its {name} is in a layout that is not known")),
        value => Ok(value),
    }
}

pub fn placement(actor: &Actor<'_>) -> Result<Placement, String> {
    let get = |name| property(actor, name);
    let draw_scale = get("DrawScale")?.and_then(Value::as_number).unwrap_or(1.0);
    Ok(Placement {
        location: vector(get("Location")?, 0.0),
        pivot: vector(get("PrePivot")?, 0.0),
        angles: numbers(get("Rotation")?, ["Pitch", "Yaw", "Roll"], 0.0).map(|angle| angle as i32),
        main_scale: scale(get("MainScale")?)?,
        post_scale: scale(get("PostScale")?)?,
        draw_scale: vector(get("DrawScale3D")?, 1.0) * draw_scale,
        can_turn: TURNING_PROPERTIES.iter().any(|name| find(&actor.properties, name).is_some()),
    })
}

fn numbers<const N: usize>(value: Option<&Value>, members: [&str; N], omitted: f64) -> [f64; N] {
    members.map(|name| value.and_then(|value| value.member(name)?.as_number()).unwrap_or(omitted))
}

fn vector(value: Option<&Value>, omitted: f64) -> DVec3 {
    numbers(value, ["X", "Y", "Z"], omitted).into()
}

fn scale(value: Option<&Value>) -> Result<DMat3, String> {
    let factors = DMat3::from_diagonal(vector(value.and_then(|value| value.member("Scale")), 1.0));
    match numbers(value, ["SheerRate", "SheerAxis"], 0.0) {
        [0.0, _] => Ok(factors),
        [rate, axis] => {
            let sheer = transform::sheer(&axis.to_string(), rate);
            Ok(sheer.ok_or_else(|| format!("{axis} is not an axis of sheer"))? * factors)
        }
    }
}
