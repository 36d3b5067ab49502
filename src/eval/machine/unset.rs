//! The variables whose starting values only a game, or a class that is not given, could tell.

use crate::eval::context::{Context, Member};
use crate::eval::stored::{Identity, Reference};
use crate::lang::defaults::Defaults;
use crate::lang::{ClassId, STOCK_PACKAGES, StockClass, VariableId};
use crate::text::literal::path_parts;
use crate::text::{CaselessStr, Code, Problem, Span};

/// These are zero in the defaults of every class, so nothing is assumed in taking them as zero.
const START_AT_ZERO: [&str; 7] =
    ["Location", "OldLocation", "Velocity", "Acceleration", "Rotation", "ViewRotation", "Region"];

const SPAWNED: &str = "which the game sets when it spawns the actor";
const CLASS_IS_ABSENT: &str = "whose default is in a class that is not given";
const CLASS_IS_OPEN: &str = "which depends on the map and on the object's own class";

/// The error that it is to read the variable before it is set, if it is one.
pub fn unset_variable(
    context: &Context<'_>,
    owner: Reference,
    member: Member,
    span: Span,
) -> Option<Problem> {
    let why = match member {
        Member::Declared(id) => doubt_about(context, owner, id)?,
        Member::Assumed(_) => CLASS_IS_ABSENT,
    };
    let path = context.short_path_of(owner, context.name_of(member));
    let help =
        format!("set it first; its type is {}", context.program.describe(&context.type_of(member)));
    let problem =
        Problem::error(Code::UnsetVariable, span, format!("cannot evaluate `{path}`, {why}"));
    Some(problem.with_cause(path).with_help(help))
}

fn doubt_about(context: &Context<'_>, owner: Reference, id: VariableId) -> Option<&'static str> {
    let program = context.program;
    let (name, stand_in) = (program.variable(id).name, context.stand_in(owner));
    if name.is_any(&START_AT_ZERO) {
        return stand_in.is_some_and(|own| own.is_spawned).then_some(SPAWNED);
    }
    let is_actors = program.class(id.class).name.is("Actor");
    if name.is("Tag") && is_actors && owner.identity != Identity::Class {
        return Some(SPAWNED);
    }
    if name.is("bDeleteMe") {
        return None;
    }
    // A wall that is declared as an Actor is never a plain one, and no level keeps its class's defaults.
    if stand_in.is_some_and(|own| own.may_be_subclass) && is_of_game(context, owner.class) {
        return Some(CLASS_IS_OPEN);
    }
    let sets_it = |class: ClassId| {
        let mut properties =
            program.class(class).ast.defaults.iter().flat_map(Defaults::own_properties);
        properties.any(|property| {
            path_parts(property.path).next().is_some_and(|part| part.name.is(&name))
        })
    };
    let mut given =
        program.lineage(owner.class).take_while(|&class| Some(class) != program.stand_in());
    // The built-in class has Actor's own defaults, which any other class of the game may change.
    let is_plain_actor = context.nearest_absent_class(owner).is_some_and(|class| class.is("Actor"));
    let is_known = !program.has_gap_below(owner.class, id.class)
        || (program.inherits(owner.class, id.class) && (is_plain_actor || given.any(sets_it)));
    (!is_known).then_some(CLASS_IS_ABSENT)
}

/// Whether the class is the game's, and not the user's. Any game may have its own packages, so a
/// compiled one counts unless `self` is from it.
fn is_of_game(context: &Context<'_>, class: ClassId) -> bool {
    let package_of = |class| context.program.class(class).file.package_name();
    let is_foreign = context.own.is_none_or(|own| !package_of(own.class).is(package_of(class)));
    let class = context.program.class(class);
    StockClass::named(class.name).is_some()
        || class.file.package_name().is_any(STOCK_PACKAGES)
        || (class.file.source.is_compiled() && is_foreign)
}
