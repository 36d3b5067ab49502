//! What the names of a function's parameters say that they are.

use super::binding::Binding;
use super::form::Form;
use crate::compare::inputs::words::{DIRECTION, NORMAL, POSITION, Words};
use crate::generate::{Parameter, Role, ValueType};

/// What one parameter can stand for.
#[derive(Clone, Copy, PartialEq)]
pub enum ParameterMeaning {
    Normal,
    OnPlane,
    W,
    Point,
    Start,
    End,
    Direction,
    Centre,
    Radius,
    HalfHeight,
    Extent,
}

const SURFACE: &[&str] = &["plane", "wall", "floor", "ground", "surface", "surf", "face"];
const RAY: &[&str] = &["ray", "line", "segment", "seg", "trace"];
const ORIGIN: &[&str] = &["origin", "org", "base", "anchor"];
const CENTRE: &[&str] = &["center", "centre"];
const MOTION: &[&str] = &["vel", "velocity", "motion", "delta", "incoming", "incident"];
const DISTANCE: &[&str] = &["w", "d", "dist", "distance", "offset", "constant"];

/// All that a parameter of this name could be. `None` if the name does not say.
fn possible_parts(parameter: &Parameter) -> Option<&'static [ParameterMeaning]> {
    let words = Words::new(&parameter.name);
    match parameter.ty {
        ValueType::Vector => possible_vectors(&words),
        ValueType::Float if words.has(&["radius", "rad"]) || words.is(&["r"]) => {
            Some(&[ParameterMeaning::Radius])
        }
        ValueType::Float if words.has(&["height"]) => {
            Some(&[ParameterMeaning::HalfHeight, ParameterMeaning::W])
        }
        ValueType::Float if words.has(DISTANCE) || words.has(&["plane"]) => {
            Some(&[ParameterMeaning::W])
        }
        _ => None,
    }
}

/// The more telling words come first, so that `RayOrigin` is not taken for any origin.
fn possible_vectors(words: &Words) -> Option<&'static [ParameterMeaning]> {
    use ParameterMeaning::{Centre, Direction, End, Extent, Normal, OnPlane, Point, Start};
    let is_place = words.has(POSITION) || words.has(ORIGIN) || words.has(CENTRE);
    // `PointToProject` and `PointAbovePlane` are not what their last words are.
    if words.count() > 1 && words.has(&["to", "from", "off", "above", "below", "near"]) {
        return None;
    }
    Some(if words.has(MOTION) || (words.has(DIRECTION) && words.has(RAY)) {
        &[Direction]
    } else if words.has(DIRECTION) {
        &[Direction, Normal]
    } else if words.has(NORMAL) && !is_place {
        &[Normal]
    } else if words.has(SURFACE) && is_place {
        &[OnPlane]
    } else if words.is(SURFACE) {
        &[OnPlane, Normal]
    } else if words.has(&["start", "begin", "from"]) || (words.has(RAY) && words.has(ORIGIN)) {
        &[Start, Point, Centre]
    } else if words.has(&["end", "to"]) {
        &[End, Point]
    } else if words.has(RAY) {
        &[Start, End, Direction]
    } else if words.has(&["sphere", "ball"]) {
        &[Centre, Point]
    } else if words.has(CENTRE) {
        &[Centre, OnPlane, Point]
    } else if words.has(ORIGIN) {
        &[OnPlane, Start, Centre]
    } else if words.has(&["test", "query"]) {
        &[Point]
    } else if words.has(POSITION) {
        &[Point, OnPlane, Start, End, Centre]
    } else if words.has(&["extent", "extents"]) {
        &[Extent]
    } else {
        return None;
    })
}

/// A parameter, and what one mapping takes it for.
pub struct Claim<'b> {
    pub parameter: &'b Parameter,
    pub part: ParameterMeaning,
    /// That of the helper's input which it is a part of.
    pub role: Role,
}

impl Claim<'_> {
    pub fn is_contradicted(&self) -> bool {
        possible_parts(self.parameter).is_some_and(|parts| !parts.contains(&self.part))
    }

    pub fn is_borne_out(&self) -> bool {
        possible_parts(self.parameter).is_some_and(|parts| parts.contains(&self.part))
    }
}

pub fn claims(binding: &Binding) -> Vec<Claim<'_>> {
    let mut claims = Vec::new();
    let inputs = binding.mapping.inputs.iter().zip(binding.helper.inputs).zip(&binding.names);
    for ((spelling, &role), name) in inputs {
        let parts = match spelling.form {
            Form::Whole => [whole_part(binding, role, name), None],
            Form::NormalAndPoint => {
                [Some(ParameterMeaning::Normal), Some(ParameterMeaning::OnPlane)]
            }
            Form::RotatorAndPoint(_) => [None, Some(ParameterMeaning::OnPlane)],
            Form::VectorAndFloat if role == Role::Ball => {
                [Some(ParameterMeaning::Centre), Some(ParameterMeaning::Radius)]
            }
            Form::VectorAndFloat => [Some(ParameterMeaning::Normal), Some(ParameterMeaning::W)],
            Form::Normal => [Some(ParameterMeaning::Normal), None],
            Form::Target => [Some(ParameterMeaning::End), None],
            Form::Offset => [Some(ParameterMeaning::Direction), None],
            Form::Rotator(_) | Form::HitPoint | Form::PointAlong | Form::Fraction => [None, None],
        };
        for (&slot, part) in spelling.slots.iter().zip(parts) {
            let known = slot.parameter(&binding.own).zip(part);
            claims.extend(known.map(|(parameter, part)| Claim { parameter, part, role }));
        }
    }
    claims
}

/// What the helper's input of that name is.
fn whole_part(binding: &Binding, role: Role, name: &str) -> Option<ParameterMeaning> {
    let makes_plane = binding
        .helper
        .inputs
        .iter()
        .all(|role| matches!(role, Role::Point | Role::Direction | Role::Rotation));
    Some(match (role, name) {
        (_, "Center") => ParameterMeaning::Centre,
        (_, "Eye") => ParameterMeaning::Start,
        (_, "Radius") => ParameterMeaning::Radius,
        (_, "HalfHeight") => ParameterMeaning::HalfHeight,
        (Role::Direction, _) if makes_plane => ParameterMeaning::Normal,
        (Role::Point, _) if makes_plane => ParameterMeaning::OnPlane,
        (Role::Direction, _) | (_, "Offset") => ParameterMeaning::Direction,
        (Role::Point, _) => ParameterMeaning::Point,
        (Role::Start, _) => ParameterMeaning::Start,
        (Role::End, _) => ParameterMeaning::End,
        (Role::Extent, _) => ParameterMeaning::Extent,
        _ => return None,
    })
}
