//! The shapes that a user types: a box, and the space behind some planes.

use glam::DVec3;

use super::maps::{quoted, required};
use super::value::{Keys, Table, Value};
use crate::Plane;
use crate::import::brush::transform;
use crate::level::shapes::{Cell, MAX_FACES, WORLD_REACH, WidePlane, widened};
use crate::level::{Atlas, parse_point};
use crate::text::{Code, Problem};

pub const BOX_KEYS: Keys = Keys {
    names: &["at", "size", "yaw", "offset"],
    help: "a box is a centre and a size, as in { at = [0, 0, 64], size = [256, 256, 128] }",
};
const PLANE_KEYS: Keys = Keys {
    names: &["points", "inside"],
    help: "give three `points` of the plane, and a point that is `inside` the region",
};

/// A region that is thinner than this holds nothing that rounding could not decide.
const MIN_THICKNESS: f64 = 0.01;

/// An upright box, as a regions file gives one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BoxShape {
    /// Its `at` and its `offset` together.
    pub center: [f64; 3],
    /// Its whole width, depth and height.
    pub size: [f64; 3],
    /// How it is turned, in the editor's units, of which 16384 make a quarter turn.
    pub yaw: i32,
}

impl BoxShape {
    pub(super) fn read(
        table: &Table<'_>,
        atlas: Option<&Atlas>,
        warnings: &mut Vec<Problem>,
    ) -> Result<Self, Problem> {
        let anchor = anchor(table.require("at")?, atlas)?;
        let size = box_size(table)?;
        let offset = table.get("offset").map(Value::vector).transpose()?.unwrap_or_default();
        let yaw = table.get("yaw").map_or(Ok(0), |value| yaw(value, warnings))?;
        Ok(Self { center: (anchor + offset).into(), size: size.into(), yaw })
    }

    /// Its six faces.
    pub(super) fn planes(self) -> Vec<Plane> {
        let axes = transform::rotation([0, self.yaw, 0]);
        let faces = (0..3).flat_map(|axis| {
            [-axes.col(axis), axes.col(axis)].map(|normal| {
                let w = normal.dot(self.center.into()) + self.size[axis] / 2.0;
                WidePlane { normal, w }.rounded()
            })
        });
        faces.collect()
    }
}

/// The name of the actor that a box is `at`, unless it is at a point.
pub fn anchoring_actor(at: Value<'_>) -> Option<&str> {
    at.as_text().filter(|text| parse_point(text).is_err())
}

/// The point that a box's `at` stands for.
pub fn anchor(at: Value<'_>, atlas: Option<&Atlas>) -> Result<DVec3, Problem> {
    if anchoring_actor(at).is_none() {
        return at.vector();
    }
    let pose = required(atlas, at)?.pose_of(at.text()?);
    Ok(widened(pose.map_err(|error| quoted(&error, at.span()))?.location))
}

pub fn box_size(table: &Table<'_>) -> Result<DVec3, Problem> {
    let value = table.require("size")?;
    let size = value.vector()?;
    if size.min_element() / 2.0 < MIN_THICKNESS {
        return Err(value.must_be("a width, a depth and a height that are all above zero"));
    }
    Ok(size)
}

pub fn yaw(yaw: Value<'_>, warnings: &mut Vec<Problem>) -> Result<i32, Problem> {
    const UNITS: &str = "a whole number of the editor's units, of which 16384 make a quarter turn";
    let units =
        yaw.as_number().filter(|units| units.fract() == 0.0).ok_or_else(|| yaw.must_be(UNITS))?;
    if (1.0..=360.0).contains(&units.abs()) {
        let message =
            format!("this turns the box by less than two degrees, since `yaw` is {UNITS}");
        let help = format!("for {units} degrees, write {}", (units * 65_536.0 / 360.0).round());
        warnings.push(Problem::warning(Code::SmallYaw, yaw.span(), message).with_help(help));
    }
    Ok(units as i32)
}

/// The planes as they are listed, each with a unit normal.
pub fn listed_planes(list: Value<'_>) -> Result<Vec<Plane>, Problem> {
    if list.items().len() > MAX_FACES {
        return Err(list.must_be(&format!("a list of at most {MAX_FACES} planes")));
    }
    let planes = list.items().into_iter().map(plane).collect::<Result<Vec<_>, _>>()?;
    if planes.is_empty() {
        return Err(list.must_be("a list of one plane or more"));
    }
    let mut inside = Cell::cuboid(DVec3::splat(-WORLD_REACH), DVec3::splat(WORLD_REACH));
    for plane in &planes {
        inside.cut(WidePlane { w: plane.w - MIN_THICKNESS / 2.0, ..*plane });
    }
    if inside.bounds().is_none() {
        let message = "no point of a level is behind all of these planes, so the region is empty";
        let help =
            "each plane must face out of the region; negate all four numbers to turn one round";
        return Err(Problem::error(Code::EmptyRegion, list.span(), message).with_help(help));
    }
    Ok(planes.into_iter().map(WidePlane::rounded).collect())
}

fn plane(item: Value<'_>) -> Result<WidePlane, Problem> {
    let Some(literal) = item.as_text() else {
        return plane_through_points(&item.table(&PLANE_KEYS)?);
    };
    let plane: Plane = literal.parse().map_err(|cause| {
        Problem::error(Code::BadValue, item.span(), format!("this is not a plane: {cause}"))
            .with_help("write one as \"(X=0,Y=0,Z=1,W=64)\"")
    })?;
    let WidePlane { normal, w } = plane.into();
    let length = normal.length();
    if !plane.is_finite() || length == 0.0 || (w / length).abs() > 2.0 * WORLD_REACH {
        return Err(item.must_be("planes that have a normal, and lie within reach of a level"));
    }
    Ok(WidePlane { normal: normal / length, w: w / length })
}

/// It faces away from `inside`, so the order of the points does not matter.
fn plane_through_points(table: &Table<'_>) -> Result<WidePlane, Problem> {
    let (points, inside) = (table.require("points")?, table.require("inside")?);
    let corners = points.items().into_iter().map(Value::vector).collect::<Result<Vec<_>, _>>()?;
    let plane = WidePlane::through(&corners).filter(|_| corners.len() == 3);
    let plane = plane.ok_or_else(|| points.must_be("three points that are not on one line"))?;
    let height = plane.distance_to(inside.vector()?);
    if height.abs() < MIN_THICKNESS {
        return Err(inside.must_be("a point that is not on the plane"));
    }
    Ok(if height < 0.0 { plane } else { plane.flipped() })
}
