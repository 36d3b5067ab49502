//! The properties that place a brush in the world.

use glam::{DAffine3, DMat3, DVec3};

use super::line::flag_bits;
use crate::import::brush::{Placement, Role, UnknownPlace, transform};
use crate::import::mesh::{is_mesh_class, is_mesh_property};
use crate::script::Engine;
use crate::text::literal::{self, Group, PropertyValue, Syntax};
use crate::text::plane_literal::{cut_short, members, read_number};
use crate::text::{CaselessStr, Fragment, Problem, abbreviated};

const PLACING: [&str; 9] = [
    "Location",
    "Rotation",
    "PrePivot",
    "MainScale",
    "PostScale",
    "DrawScale",
    "DrawScale3D",
    "CsgOper",
    "PolyFlags",
];

/// Most actors have no brush, so their lines are kept and only parsed on demand.
pub struct Actor<'a> {
    class: Option<&'a str>,
    /// Its `Begin` line, and the number of that.
    opening: Fragment<'a>,
    pub line: usize,
    pub is_mesh: bool,
    placing: [Option<Fragment<'a>>; PLACING.len()],
}

impl<'a> Actor<'a> {
    pub fn new(class: Option<&'a str>, opening: Fragment<'a>, line: usize) -> Self {
        Self {
            class,
            opening,
            line,
            is_mesh: class.is_some_and(is_mesh_class),
            placing: [None; PLACING.len()],
        }
    }

    pub fn see(&mut self, key: &str, line: Fragment<'a>) {
        self.is_mesh |= is_mesh_property(key);
        if let Some(position) = PLACING.iter().position(|name| name.is(key)) {
            self.placing[position] = Some(line);
        }
    }

    fn line_of(&self, key: &str) -> Option<Fragment<'a>> {
        self.placing[PLACING.iter().position(|&name| name == key)?]
    }

    fn word(&self, key: &str) -> Option<Fragment<'a>> {
        let line = self.line_of(key)?;
        let (_, value) = line.split_once('=')?;
        value.split(';').next().map(|word| line.part(word.trim().trim_matches('"')))
    }

    pub fn role(&self) -> Role {
        Role::of(self.class, self.word("CsgOper").as_deref())
    }

    pub fn flags(&self) -> u32 {
        self.word("PolyFlags").and_then(|flags| flag_bits(&flags)).unwrap_or(0)
    }

    fn group(&self, key: &str) -> Result<Option<Group<'a>>, Problem> {
        let Some(line) = self.line_of(key) else {
            return Ok(None);
        };
        match literal::property(line, Syntax::Plain)?.map(|(_, found)| (found.stray, found.value)) {
            Some((None, PropertyValue::Group(group))) if group.is_closed => Ok(Some(group)),
            Some((None, PropertyValue::Group(group))) => Err(cut_short(&group)),
            _ => Err(Problem::error(line, format!("{key} is not one bracketed value"))),
        }
    }

    /// The matrix of `MainScale` or `PostScale`: a scale, and then a sheer.
    fn scale(&self, key: &str) -> Result<DMat3, Problem> {
        // Nearly every brush has this line, which changes nothing.
        if self.line_of(key).is_some_and(|line| &line[key.len()..] == "=(SheerAxis=SHEER_ZX)") {
            return Ok(DMat3::IDENTITY);
        }
        let Some(group) = self.group(key)? else {
            return Ok(DMat3::IDENTITY);
        };
        let is_known = |key: Fragment<'_>| key.is_any(&["Scale", "SheerRate", "SheerAxis"]);
        if let Some(odd) = group.items().find(|item| !item.key.is_some_and(is_known)) {
            return Err(Problem::error(
                odd.value.text(),
                format!("{key} holds only Scale, SheerRate and SheerAxis"),
            ));
        }
        let scale = match group.get("Scale") {
            Some(PropertyValue::Group(scale)) => vector(Some(&scale), 1.0)?,
            Some(other) => {
                return Err(Problem::error(other.text(), "Scale is not a bracketed value"));
            }
            None => DVec3::ONE,
        };
        Ok(sheer(&group)? * DMat3::from_diagonal(scale))
    }

    /// From its brush's own space to the world.
    pub fn transform(&self, engine: Engine) -> Result<DAffine3, Problem> {
        self.placement()?.transform(engine, self.role()).map_err(|unknown| {
            Problem::error(self.opening, unknown.to_string()).with_help(UnknownPlace::HELP)
        })
    }

    fn placement(&self) -> Result<Placement, Problem> {
        let angles = self
            .group("Rotation")?
            .map(|group| members::<f64, 3>(&group, ["Pitch", "Yaw", "Roll"]));
        let angles =
            angles.transpose()?.unwrap_or_default().map(|angle| angle.unwrap_or(0.0) as i64 as i32);
        let draw_scale = self.word("DrawScale").map(read_number::<f64>).transpose()?;
        Ok(Placement {
            angles,
            main_scale: self.scale("MainScale")?,
            post_scale: self.scale("PostScale")?,
            location: vector(self.group("Location")?.as_ref(), 0.0)?,
            pivot: vector(self.group("PrePivot")?.as_ref(), 0.0)?,
            draw_scale: vector(self.group("DrawScale3D")?.as_ref(), 1.0)?
                * draw_scale.unwrap_or(1.0),
        })
    }
}

fn sheer(scale: &Group<'_>) -> Result<DMat3, Problem> {
    let rate = scale.get("SheerRate").map(|rate| read_number::<f64>(rate.text())).transpose()?;
    match (rate, scale.get("SheerAxis")) {
        (Some(rate), Some(axis)) if rate != 0.0 => transform::sheer(&axis.unquoted(), rate)
            .ok_or_else(|| {
                let message = format!("`{}` is not an axis of sheer", abbreviated(&axis.text()));
                Problem::error(axis.text(), message).with_help("write one such as SHEER_ZX")
            }),
        _ => Ok(DMat3::IDENTITY),
    }
}

fn vector(group: Option<&Group<'_>>, omitted: f64) -> Result<DVec3, Problem> {
    let given = group.map(|group| members(group, ["X", "Y", "Z"])).transpose()?.unwrap_or_default();
    Ok(given.map(|member| member.unwrap_or(omitted)).into())
}
