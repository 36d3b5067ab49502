//! Warnings about records and polygons that can be read, but are probably not what was meant.

use glam::DVec3;

use super::{Meaning, Record};
use crate::level::shapes::WidePlane;
use crate::text::number::rounded;
use crate::text::plane_literal::{NormalFlaw, with_decompiler_hint};
use crate::text::{Problem, Span, abbreviated};

/// A vertex further than this from its polygon's plane makes the polygon bent.
const FLATNESS: f64 = 0.1;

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

/// The message is worded to follow the polygon's name.
pub fn of_polygon(plane: Option<WidePlane>, vertices: &[DVec3]) -> Option<Problem> {
    let Some(plane) = plane else {
        let message = "is degenerate: it has no area, so it has no plane and is not listed";
        return Some(Problem::warning(Span::NOWHERE, message));
    };
    if !(plane.w as f32).is_finite() {
        return Some(Problem::warning(Span::NOWHERE, "has a vertex that is not a finite number"));
    }
    let bend = vertices.iter().map(|&vertex| plane.distance_to(vertex).abs()).fold(0.0, f64::max);
    (bend > FLATNESS).then(|| {
        let message = format!("is bent: a vertex is {} units off its plane", rounded(bend));
        Problem::warning(Span::NOWHERE, message)
    })
}
