//! What may be wrong with a record or a polygon that could be read.

use super::{Meaning, Record};
use crate::level::shapes::WidePlane;
use crate::text::plane_literal::{NormalFlaw, with_decompiler_hint};
use crate::text::{Problem, Span, abbreviated};

pub fn of_record(record: &Record, span: Span) -> Option<Problem> {
    let name = || match record.name() {
        name if name.is_empty() => "this record".to_owned(),
        // With no text to show, only the owner says where it is.
        _ if span == Span::NOWHERE => abbreviated(&record.title()),
        name => abbreviated(&name),
    };
    if !record.plane.is_finite() {
        let problem =
            Problem::warning(span, format!("{} has a member that is not a finite number", name()));
        return Some(
            problem
                .with_help("script has no way to write one, so correct it before making a class"),
        );
    }
    if record.meaning != Meaning::Plane {
        return None;
    }
    let flaw = NormalFlaw::of(record.plane)?;
    let mut help = flaw.help(|unit| format!("import with --normalize, or write `{unit}`"));
    if span != Span::NOWHERE {
        help = with_decompiler_hint(help, record.plane);
    }
    Some(Problem::warning(span, format!("{} {}", name(), flaw.consequence)).with_help(help))
}

/// For a record that was to be moved or normalised.
pub fn not_adjustable(record: &Record, span: Span) -> Problem {
    let message = format!(
        "it is not known whether {} is a plane or a sphere, so it cannot be moved or normalised",
        abbreviated(&record.title())
    );
    Problem::error(span, message).with_help("say which with --unknown plane or --unknown sphere")
}

/// Why a polygon has no plane to list. The message is worded to follow the polygon's name.
pub fn without_plane(plane: Option<WidePlane>, is_from_text: bool) -> Option<Problem> {
    match plane {
        Some(plane) if plane.rounded().is_finite() => None,
        Some(_) => Some(Problem::error(Span::NOWHERE, "has a vertex that is not a finite number")),
        None if is_from_text => {
            Some(Problem::warning(Span::NOWHERE, "has no area, so it has no plane to list"))
        }
        // Converters write such polygons as text, but no editor saves one in a map.
        None => Some(Problem::error(Span::NOWHERE, "has no area, so the map is damaged")),
    }
}
