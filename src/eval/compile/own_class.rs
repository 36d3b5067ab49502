//! Which class is `self` in an `eval` expression, and which state it is in.

use rustc_hash::FxHashSet;

use super::compiler::Compiler;
use super::lowered::Lowered;
use super::written_call::OWN_PREFIXES;
use crate::eval::context::Own;
use crate::eval::settings::Settings;
use crate::lang::ast::{Expr, ExprKind};
use crate::lang::{ClassId, Program, StateId};
use crate::text::{CaselessStr, Code, Fragment, Problem, file_stem, listed, nearest};

/// `None` if no class is chosen, and the expression calls no function of a given one.
pub fn choose(
    program: &Program<'_>,
    expr: &Expr<'_>,
    settings: &Settings,
) -> Result<Option<Own>, Problem> {
    let class = match &settings.own_class {
        Some(name) => Some(given_class(program, name.whole())?),
        None => class_that_is_called(program, expr)?,
    };
    let state = match (class, &settings.state) {
        (Some(class), Some(name)) => named_state(program, class, name.whole())?,
        (Some(class), None) => program.auto_state(class),
        (None, Some(name)) if !settings.are_shared => {
            let message = "the expression has no `self` to put in this state";
            return Err(Problem::error(Code::NoSelf, name.whole(), message)
                .with_help("choose a class for `self`"));
        }
        (None, _) => None,
    };
    Ok(class.map(|class| Own { class, state }))
}

/// The name may have a package before it, which is a folder or a file on the way to the class.
pub fn given_class(program: &Program<'_>, path: Fragment<'_>) -> Result<ClassId, Problem> {
    let (package, name) = path
        .rsplit_once('.')
        .map_or((None, path.as_str()), |(package, name)| (Some(package), name));
    let folders = |class| program.class(class).file.folders().map(file_stem);
    let is_in_package =
        |class| package.is_none_or(|package| folders(class).any(|folder| folder.is(package)));
    let mut named = program
        .input_classes()
        .filter(|&class| program.class(class).name.is(name) && is_in_package(class));
    let Some(first) = named.next() else {
        let names = program.input_classes().map(|class| program.class(class).name);
        let help = match nearest(name, names) {
            Some(meant) => format!("the nearest name is {meant}"),
            None => "give the file that declares it".to_owned(),
        };
        return Err(Problem::error(
            Code::UnknownClass,
            path,
            format!("no given class is named `{path}`"),
        )
        .with_help(help));
    };
    // The first input wins, and then the file that is least deep in it. Packages side by side have no order.
    let input = |class| program.class(class).file.input;
    let rank = |&class: &ClassId| (input(class) != input(first), folders(class).count());
    let mut named: Vec<_> = [first].into_iter().chain(named).collect();
    named.sort_by_key(rank);
    let (first, second) = match named[..] {
        [first, second, ..] if rank(&first) == rank(&second) => (first, second),
        _ => return Ok(named[0]),
    };
    let [first, second] =
        [first, second].map(|class| format!("{}.{name}", program.class(class).file.package_name()));
    let message = format!("both {first} and {second} are named `{name}`");
    Err(Problem::error(Code::AmbiguousName, path, message).with_cause(first))
}

fn named_state(
    program: &Program<'_>,
    class: ClassId,
    name: Fragment<'_>,
) -> Result<Option<StateId>, Problem> {
    let state = program.find_state(class, &name);
    if state.is_some() || name.is("None") {
        return Ok(state);
    }
    let message = format!("{} has no state named `{name}`", program.class(class).name);
    let help = match state_names(program, program.states(class)) {
        Some(names) => format!("it has {names}"),
        None => "if an ancestor declares the state, give that class as well".to_owned(),
    };
    Err(Problem::error(Code::UnknownState, name, message).with_help(help))
}

fn state_names(program: &Program<'_>, states: impl Iterator<Item = StateId>) -> Option<String> {
    let mut names: Vec<_> = states.map(|id| program.state(id).name.as_str()).collect();
    names.sort_unstable();
    names.dedup();
    (!names.is_empty()).then(|| listed(&names))
}

/// The class of the first function that is called. If a later one is only a subclass's, as in
/// `VSize(Mine())` with the game's `Object` given, it is that subclass.
fn class_that_is_called(
    program: &Program<'_>,
    expr: &Expr<'_>,
) -> Result<Option<ClassId>, Problem> {
    let mut names = Vec::new();
    list_own_calls(expr, &mut names);
    let mut chosen = None;
    for name in names.into_iter().filter(|name| program.has_function_named(name)) {
        let declares = |class| program.declares_function(class, &name);
        if chosen.is_some_and(|class| program.lineage(class).any(declares)) {
            continue;
        }
        let is_related = |class| chosen.is_none_or(|chosen| program.inherits(class, chosen));
        let mut classes: Vec<_> =
            program.input_classes().filter(|&class| declares(class) && is_related(class)).collect();
        let input = |&class: &ClassId| program.class(class).file.input;
        let first_input = classes.first().map(input);
        classes.retain(|class| Some(input(class)) == first_input);
        chosen = only_descendant(program, classes, name, |_| {
            "choose one of them for `self`".to_owned()
        })?
        .or(chosen);
    }
    Ok(chosen)
}

/// The functions that are called on `self`, from the outside in and from left to right.
fn list_own_calls<'a>(expr: &Expr<'a>, names: &mut Vec<Fragment<'a>>) {
    if let ExprKind::Call(callee, _) = &expr.kind {
        match &callee.kind {
            ExprKind::Identifier(name) => names.push(*name),
            ExprKind::Member(owner, name)
                if owner.identifier().is_some_and(|word| word.is_any(&OWN_PREFIXES)) =>
            {
                names.push(*name);
            }
            _ => {}
        }
    }
    expr.kind.each_child(|child| list_own_calls(child, names));
}

/// Of classes that all declare a name, the one that extends the others.
pub(super) fn only_descendant(
    program: &Program<'_>,
    mut classes: Vec<ClassId>,
    name: Fragment<'_>,
    help: impl Fn(&str) -> String,
) -> Result<Option<ClassId>, Problem> {
    let ancestors: FxHashSet<_> =
        classes.iter().flat_map(|&class| program.lineage(class).skip(1)).collect();
    classes.retain(|class| !ancestors.contains(class));
    let [first, second, ..] = classes[..] else {
        return Ok(classes.pop());
    };
    let (first, second) = (program.class(first).name, program.class(second).name);
    let message = format!("both {first} and {second} declare `{name}`");
    Err(Problem::error(Code::AmbiguousName, name, message).with_cause(first).with_help(help(first)))
}

impl Compiler<'_, '_> {
    /// The class that is `self`, if this is an `eval` expression and it has one.
    pub(super) fn own_class(&self) -> Option<ClassId> {
        self.top_level.as_ref().and(self.context.own).map(|own| own.class)
    }

    /// For a function that an `eval` expression does not find in a class, this fails if it is in one
    /// of the class's other states, or in another class.
    pub(super) fn explain_if_elsewhere(&self, class: ClassId, name: Fragment<'_>) -> Lowered<()> {
        let program = self.program;
        if self.top_level.is_none() {
            return Ok(());
        }
        let class_name = program.class(class).name;
        let states =
            || program.states(class).filter(|&id| program.state_function(id, &name).is_some());
        let other = program.input_classes().find(|&id| program.declares_function(id, &name));
        if let Some((states, first)) = state_names(program, states()).zip(states().next()) {
            let message =
                format!("{class_name} has `{name}` only in a state that it is not in: {states}");
            let problem = Problem::error(Code::WrongState, name, message)
                .with_cause(program.state(first).name.as_str());
            return Err(problem.with_help("put `self` in a state that has the function").into());
        }
        if let Some(other) = other
            && self.own_class() == Some(class)
        {
            let other = program.class(other).name;
            let message =
                format!("`{name}` is declared by {other}, which {class_name} does not extend");
            let help =
                format!("choose {other} for `self`, or write `class'{other}'.static.{name}`");
            let problem = Problem::error(Code::WrongClass, name, message).with_cause(other);
            return Err(problem.with_help(help).into());
        }
        Ok(())
    }
}
