//! The box of an entry, and what to write to change it.

use glam::DVec3;

use super::edits;
use super::listing::nth;
use crate::import::regions::shapes::{BOX_KEYS, BoxShape, anchor, anchoring_actor, box_size, yaw};
use crate::import::regions::value::{Table, Value};
use crate::level::Atlas;
use crate::text::{Code, Problem};

pub fn box_table<'a>(entries: &[Value<'a>], number: usize) -> Result<Table<'a>, Problem> {
    let entry = nth(entries, number)?;
    let missing =
        || Problem::error(Code::MissingKey, entry.span(), "this has no `box`").with_cause("box");
    entry.member("box").ok_or_else(missing)?.table(&BOX_KEYS)
}

/// Refuses numbers that the reader would.
pub fn check_box(entries: &[Value<'_>], number: usize) -> Result<(), Problem> {
    let table = box_table(entries, number)?;
    let at = table.get("at").filter(|at| at.as_text().is_none());
    at.into_iter().chain(table.get("offset")).try_for_each(|point| point.vector().map(drop))?;
    table.get("yaw").map(|value| yaw(value, &mut Vec::new())).transpose()?;
    box_size(&table).map(drop)
}

/// The values that must be written to give a box that shape.
pub fn changes(
    table: &Table<'_>,
    shape: BoxShape,
    atlas: Option<&Atlas>,
) -> Result<Vec<(&'static str, toml_edit::Value)>, Problem> {
    let vector = |key| table.get(key).map_or(Some(DVec3::ZERO), |value| value.vector().ok());
    let (at, center) = (table.require("at")?, DVec3::from(shape.center));
    let place = match anchoring_actor(at) {
        Some(_) => ("offset", vector("offset"), center - anchor(at, atlas)?),
        None => ("at", anchor(at, atlas).ok(), center - vector("offset").unwrap_or_default()),
    };
    let mut changes = Vec::new();
    for (key, old, new) in [place, ("size", vector("size"), shape.size.into())] {
        if old.map(|old| edits::rounded(old.into())) != Some(edits::rounded(new.into())) {
            changes.push((key, edits::vector(new.into())));
        }
    }
    if table.get("yaw").map_or(Some(0.0), Value::as_number) != Some(shape.yaw.into()) {
        changes.push(("yaw", i64::from(shape.yaw).into()));
    }
    Ok(changes)
}
