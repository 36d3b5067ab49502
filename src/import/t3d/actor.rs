//! The properties that place a brush in the world.

use glam::{DAffine3, DMat3, DVec3};

use super::line::flag_bits;
use super::transform;
use crate::import::Csg;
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
    pub line: usize,
    placing: [Option<Fragment<'a>>; PLACING.len()],
}

/// `world = Location + PostScale(Rotation(MainScale(vertex - PrePivot)))`
#[derive(Default)]
pub struct Placement {
    pub transform: DAffine3,
    pub flags: u32,
    pub is_rotated: bool,
    pub is_sheered: bool,
    pub has_draw_scale: bool,
}

impl<'a> Actor<'a> {
    pub fn new(class: Option<&'a str>, line: usize) -> Self {
        Self { class, line, placing: [None; PLACING.len()] }
    }

    pub fn see(&mut self, key: &str, line: Fragment<'a>) {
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

    /// Movers and volumes can keep the operation that they were made with, but are not the world.
    pub fn csg(&self) -> Option<Csg> {
        let is_world =
            self.class.is_none_or(|class| !class.mentions("Mover") && !class.ends_in("Volume"));
        match self.word("CsgOper")? {
            _ if !is_world => None,
            word if word.is_any(&["CSG_Add", "1"]) => Some(Csg::Add),
            word if word.is_any(&["CSG_Subtract", "2"]) => Some(Csg::Subtract),
            _ => None,
        }
    }

    pub fn is_builder(&self) -> bool {
        self.class.is_some_and(|class| class.is("Brush")) && self.csg().is_none()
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

    pub fn placement(&self) -> Result<Placement, Problem> {
        let angles = self
            .group("Rotation")?
            .map(|group| members::<f64, 3>(&group, ["Pitch", "Yaw", "Roll"]));
        let angles =
            angles.transpose()?.unwrap_or_default().map(|angle| angle.unwrap_or(0.0) as i64 as i32);
        let rotation = match angles {
            [0, 0, 0] => DMat3::IDENTITY,
            _ => transform::rotation(angles),
        };
        let (main_scale, post_scale) = (self.scale("MainScale")?, self.scale("PostScale")?);
        let linear = post_scale * rotation * main_scale;
        let location = vector(self.group("Location")?.as_ref(), 0.0)?;
        let pivot = vector(self.group("PrePivot")?.as_ref(), 0.0)?;
        let draw_scale = self.word("DrawScale").map(read_number::<f64>).transpose()?;
        Ok(Placement {
            transform: DAffine3::from_mat3_translation(linear, location - linear * pivot),
            flags: self.word("PolyFlags").and_then(|flags| flag_bits(&flags)).unwrap_or(0),
            is_rotated: rotation != DMat3::IDENTITY,
            is_sheered: !is_diagonal(main_scale) || !is_diagonal(post_scale),
            has_draw_scale: draw_scale.is_some_and(|scale| scale != 1.0)
                || vector(self.group("DrawScale3D")?.as_ref(), 1.0)? != DVec3::ONE,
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

fn is_diagonal(matrix: DMat3) -> bool {
    matrix == DMat3::from_diagonal(matrix.diagonal())
}

fn vector(group: Option<&Group<'_>>, omitted: f64) -> Result<DVec3, Problem> {
    let given = group.map(|group| members(group, ["X", "Y", "Z"])).transpose()?.unwrap_or_default();
    Ok(given.map(|member| member.unwrap_or(omitted)).into())
}
