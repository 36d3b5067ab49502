//! The shapes that a user types: a box, and the space behind some planes.

use glam::{DMat3, DVec3};

use super::value::{Keys, Table, Value};
use crate::Plane;
use crate::import::brush::transform;
use crate::level::shapes::{Cell, WORLD_REACH, WidePlane};
use crate::text::Problem;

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

/// The six faces of a box, whose `at` is `anchor`.
pub fn box_planes(
    table: &Table<'_>,
    anchor: DVec3,
    warnings: &mut Vec<Problem>,
) -> Result<Vec<Plane>, Problem> {
    let size = table.require("size")?;
    let half_size = size.vector()? / 2.0;
    if half_size.min_element() < MIN_THICKNESS {
        return Err(size.must_be("a width, a depth and a height that are all above zero"));
    }
    let center = anchor + table.get("offset").map(Value::vector).transpose()?.unwrap_or_default();
    let axes = table.get("yaw").map_or(Ok(DMat3::IDENTITY), |yaw| turn(yaw, warnings))?;
    let faces = (0..3).flat_map(|axis| {
        [-axes.col(axis), axes.col(axis)]
            .map(|normal| WidePlane { normal, w: normal.dot(center) + half_size[axis] }.rounded())
    });
    Ok(faces.collect())
}

fn turn(yaw: Value<'_>, warnings: &mut Vec<Problem>) -> Result<DMat3, Problem> {
    const UNITS: &str = "a whole number of the editor's units, of which 16384 make a quarter turn";
    let units =
        yaw.as_number().filter(|units| units.fract() == 0.0).ok_or_else(|| yaw.must_be(UNITS))?;
    if (1.0..=360.0).contains(&units.abs()) {
        let message =
            format!("this turns the box by less than two degrees, since `yaw` is {UNITS}");
        let help = format!("for {units} degrees, write {}", (units * 65_536.0 / 360.0).round());
        warnings.push(Problem::warning("small-yaw", yaw.span(), message).with_help(help));
    }
    Ok(transform::rotation([0, units as i32, 0]))
}

/// The planes as they are listed, each with a unit normal.
pub fn listed_planes(list: Value<'_>) -> Result<Vec<Plane>, Problem> {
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
        return Err(Problem::error("empty-region", list.span(), message).with_help(help));
    }
    Ok(planes.into_iter().map(WidePlane::rounded).collect())
}

fn plane(item: Value<'_>) -> Result<WidePlane, Problem> {
    let Some(literal) = item.as_text() else {
        return plane_through_points(&item.table(&PLANE_KEYS)?);
    };
    let plane: Plane = literal.parse().map_err(|cause| {
        Problem::error("bad-value", item.span(), format!("this is not a plane: {cause}"))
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
