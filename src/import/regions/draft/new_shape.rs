//! The shapes that can be added to a draft.

use toml_edit::InlineTable;

use super::boxes::changes;
use super::{edits, listing};
use crate::import::owner::OwnerPattern;
use crate::import::regions::shapes::{BOX_KEYS, BoxShape, anchoring_actor};
use crate::import::regions::value::Value;
use crate::text::{CaselessStr, Code, Diagnostic, Severity};

/// What [`RegionsDraft::add`](super::RegionsDraft::add) adds.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum NewShape {
    /// A zone, by its [label](crate::level::Zone::label).
    Zone(String),
    /// A brush, by its name.
    Brush(String),
    /// A box at a point.
    Box(BoxShape),
    /// A box around an actor.
    BoxAt {
        /// The name of the actor.
        actor: String,
        /// The box's whole width, depth and height.
        size: [f64; 3],
    },
}

impl NewShape {
    /// Its key, and its value.
    pub(super) fn written(&self) -> Result<(&'static str, toml_edit::Value), Diagnostic> {
        let written_box = |at, size, yaw| {
            let mut table = InlineTable::from_iter([("at", at), ("size", edits::vector(size))]);
            if yaw != 0 {
                table.insert("yaw", i64::from(yaw).into());
            }
            ("box", table.into())
        };
        Ok(match self {
            Self::Zone(zone) => ("zone", edits::string(filled("zone", zone)?)),
            Self::Brush(brush) => ("brushes", edits::string(filled("brushes", brush)?)),
            Self::Box(shape) => written_box(edits::vector(shape.center), shape.size, shape.yaw),
            Self::BoxAt { actor, size } => {
                written_box(edits::string(filled("at", actor)?), *size, 0)
            }
        })
    }

    /// Whether an entry's value for its key has it already.
    pub(super) fn is_in(&self, value: Value<'_>) -> bool {
        match self {
            Self::Brush(name) => {
                listing::names(value).iter().any(|own| OwnerPattern::new(own).matches(name.trim()))
            }
            Self::Zone(name) => listing::names(value).iter().any(|own| own.is(name.trim())),
            Self::Box(shape) => value
                .table(&BOX_KEYS)
                .and_then(|table| changes(&table, *shape, None))
                .is_ok_and(|changes| changes.is_empty()),
            Self::BoxAt { actor, size } => {
                let own_actor = value.member("at").and_then(anchoring_actor);
                let own_size = value.member("size").and_then(|size| size.vector().ok());
                own_actor.is_some_and(|own| own.is(actor.trim()))
                    && own_size == Some(edits::rounded(*size).into())
                    && ["offset", "yaw"].into_iter().all(|key| value.member(key).is_none())
            }
        }
    }
}

/// The text without the spaces around it, which the reader would ignore.
pub fn filled<'t>(key: &str, text: &'t str) -> Result<&'t str, Diagnostic> {
    Some(text.trim()).filter(|text| !text.is_empty()).ok_or_else(|| {
        Diagnostic::new(Severity::Error, Code::BadValue, format!("`{key}` must not be empty"))
            .with_cause(key)
    })
}
