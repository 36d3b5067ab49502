//! The brushes, movers and volumes of a map, as its `.t3d` export would have them.

use glam::{DMat3, DVec3};

use super::level::Level;
use super::model::polygons;
use super::properties::{Decoder, Property, Value, find};
use super::tables::Export;
use crate::import::LeftOut;
use crate::import::brush::{Faces, Placement, Role, UnknownPlace, transform};
use crate::import::collector::{BrushHeading, Collector};
use crate::text::{Problem, Span, abbreviated};

/// An actor that has a model of its own.
struct BrushActor<'p> {
    name: &'p str,
    role: Role,
    model: i32,
    properties: Vec<Property>,
}

/// In the order that they apply. An actor that cannot be read is named when its planes are sought.
fn brush_actors<'p>(decoder: &Decoder<'p>, level: &Level) -> Vec<BrushActor<'p>> {
    let actors = level.actors.iter().filter_map(|&actor| decoder.package.export(actor));
    actors.filter_map(|export| BrushActor::new(decoder, export)).collect()
}

/// Counts what the BSP does not stand for.
pub fn leave_out(decoder: &Decoder<'_>, level: &Level, collector: &mut Collector<'_>) {
    for actor in brush_actors(decoder, level).iter().filter(|actor| actor.role == Role::Other) {
        collector.leave_out_of(actor.name, LeftOut::MoverOrVolume);
    }
}

pub fn read(decoder: &Decoder<'_>, level: &Level, collector: &mut Collector<'_>) {
    collector.explain_emptiness("it has no brush with polygons");
    let actors = brush_actors(decoder, level);
    let lists_builder = collector.lists_builder_brush() || actors.len() == 1;
    for actor in actors {
        if actor.role == Role::Builder && !lists_builder {
            collector.leave_out_of(actor.name, LeftOut::BuilderBrush);
        } else if let Err(cause) = actor.add_to(decoder, collector) {
            let message = format!("{} cannot be read: {cause}", abbreviated(actor.name));
            collector.report_lost(actor.name, Problem::error(Span::NOWHERE, message));
        }
    }
    if decoder.package.version.is_ue3() {
        collector.mark_as_ue3();
    }
}

impl<'p> BrushActor<'p> {
    fn new(decoder: &Decoder<'p>, export: &'p Export) -> Option<Self> {
        let properties = decoder.object("the actor", export).ok()?.properties;
        let &Value::Object(model @ 1..) = find(&properties, "Brush")? else { return None };
        let operation = match find(&properties, "CsgOper") {
            Some(Value::Name(tag)) => Some(tag.to_string()),
            Some(Value::Int(number)) => Some(number.to_string()),
            _ => None,
        };
        let role = Role::of(Some(decoder.package.class_name(export)), operation.as_deref());
        let is_model = decoder.package.is_of_class(model, "Model");
        is_model.then_some(Self { name: &export.id.name, role, model, properties })
    }

    fn add_to(&self, decoder: &Decoder<'_>, collector: &mut Collector<'_>) -> Result<(), String> {
        let mut faces = Faces::default();
        for polygon in polygons(decoder, self.model)? {
            faces.begin_polygon(None, polygon.flags);
            polygon.vertices.into_iter().for_each(|vertex| faces.add_vertex(vertex.into()));
        }
        if faces.is_empty() {
            return Ok(());
        }
        let name = self.name;
        let transform =
            match self.placement()?.transform(decoder.package.version.engine(), self.role) {
                Ok(transform) => transform,
                Err(unknown) => {
                    let message = format!("{} cannot be placed: {unknown}", abbreviated(name));
                    let problem =
                        Problem::error(Span::NOWHERE, message).with_help(UnknownPlace::HELP);
                    collector.report_lost(name, problem);
                    return Ok(());
                }
            };
        let flags = match self.get("PolyFlags")? {
            Some(&Value::Int(bits)) => bits as u32,
            _ => 0,
        };
        let heading =
            BrushHeading { name, line: None, csg: self.role.csg(), flags, is_placed: true };
        faces.add_to(collector, heading, transform);
        Ok(())
    }

    fn get(&self, name: &str) -> Result<Option<&Value>, String> {
        match find(&self.properties, name) {
            Some(Value::Unread { .. }) => {
                Err(format!("its {name} is in a layout that is not known"))
            }
            value => Ok(value),
        }
    }

    fn placement(&self) -> Result<Placement, String> {
        let draw_scale = self.get("DrawScale")?.and_then(Value::as_number).unwrap_or(1.0);
        Ok(Placement {
            location: vector(self.get("Location")?, 0.0),
            pivot: vector(self.get("PrePivot")?, 0.0),
            angles: numbers(self.get("Rotation")?, ["Pitch", "Yaw", "Roll"], 0.0)
                .map(|angle| angle as i32),
            main_scale: scale(self.get("MainScale")?)?,
            post_scale: scale(self.get("PostScale")?)?,
            draw_scale: vector(self.get("DrawScale3D")?, 1.0) * draw_scale,
        })
    }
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
