//! What may be wrong with a record or a polygon that could be read.

use crate::lang::Meaning;
use crate::lang::literals::Literal;
use crate::level::shapes::WidePlane;
use crate::record::Record;
use crate::text::plane_literal::{MEMBERS, NormalFlaw, with_decompiler_hint};
use crate::text::{CaselessStr, Code, Problem, Span, abbreviated, listed};

pub fn in_record(record: &Record, span: Span) -> Option<Problem> {
    let name = || {
        if record.name().is_empty() {
            "this record".to_owned()
        } else if span == Span::NOWHERE {
            // With no text to show, only the owner says where it is.
            abbreviated(&record.title())
        } else {
            abbreviated(&record.name())
        }
    };
    if !record.plane.is_finite() {
        let problem = Problem::warning(
            Code::NotFinite,
            span,
            format!("{} has a member that is not a finite number", name()),
        );
        return Some(
            problem
                .with_help("script has no way to write one, so correct it before making a class"),
        );
    }
    if record.meaning != Meaning::Plane {
        return None;
    }
    let flaw = NormalFlaw::find(record.plane)?;
    let mut help = flaw.help(|unit| format!("write `{unit}`"));
    if span != Span::NOWHERE {
        help = with_decompiler_hint(help, record.plane);
    }
    let has_direction = record.plane.normal() != crate::Vector::ZERO;
    let code = if has_direction { Code::NonUnitNormal } else { Code::ZeroNormal };
    Some(Problem::warning(code, span, format!("{} {}", name(), flaw.consequence)).with_help(help))
}

/// An error if the literal leaves out a member whose value only a class that was not given knows.
pub fn unknown_members(literal: &Literal<'_>, own: [Option<f32>; 4]) -> Option<Problem> {
    // Sections and actors seldom come with their class, and exports leave out each zero. So there,
    // only a whole normal that is missing shows that the class must have one. An emitter has no
    // `CollisionPlanes` to start with.
    let is_of_unknown_class = literal.is_class_unknown
        && matches!(literal.meaning, Meaning::Plane | Meaning::Unknown)
        && literal.path.strip_start("CollisionPlanes").is_none()
        && matches!(own, [None, None, None, Some(_)])
        && literal.completed(own)[..3] == [0.0; 3];
    let class = match literal.absent_class {
        Some(class) => format!("the class {}", abbreviated(class)),
        None if is_of_unknown_class => "its class".to_owned(),
        None => return None,
    };
    let omitted = MEMBERS.into_iter().zip(own).filter(|(_, value)| value.is_none());
    let omitted: Vec<_> = omitted.map(|(member, _)| member).collect();
    let message = format!(
        "{} leaves out {}, so it keeps what {class} gives it, and that class is not among the inputs",
        abbreviated(&literal.path),
        listed(&omitted)
    );
    let help = "give that class's .uc or .u file too, or write all of X, Y, Z and W";
    Some(Problem::error(Code::UnknownMember, literal.group.text, message).with_help(help))
}

pub fn edited_array(literal: &Literal<'_>, line: Span) -> Problem {
    let message =
        format!("it is not known what this line leaves of {}", abbreviated(&literal.path));
    Problem::error(Code::EditedArray, line, message)
        .with_help("write out the elements that the array should end up with")
}

/// For a record that was to be moved or normalised.
pub fn not_adjustable(record: &Record, span: Span) -> Problem {
    let message = format!(
        "it is not known whether {} is a plane or a sphere, so it cannot be moved or normalised",
        abbreviated(&record.title())
    );
    Problem::error(Code::UnknownMeaning, span, message)
}

/// Why a polygon has no plane to list. The message is worded to follow the polygon's name.
pub fn without_plane(plane: Option<WidePlane>, is_from_text: bool) -> Option<Problem> {
    match plane {
        Some(plane) if plane.rounded().is_finite() => None,
        Some(_) => Some(Problem::error(
            Code::NotFinite,
            Span::NOWHERE,
            "has a vertex that is not a finite number",
        )),
        None if is_from_text => Some(Problem::warning(
            Code::NoArea,
            Span::NOWHERE,
            "has no area, so it has no plane to list",
        )),
        // Converters write such polygons as text, but no editor saves one in a map.
        None => Some(Problem::error(
            Code::DamagedPackage,
            Span::NOWHERE,
            "has no area, so the map is damaged",
        )),
    }
}
