//! Holds arguments against parameters. Where a type is in doubt, nothing is said.

use crate::check::code::Code;
use crate::eval::natives::{FUNCTIONS, INFIX, Native};
use crate::lang::ast::{Arguments, Expr, ExprKind, Notation, Parameter};
use crate::lang::{FunctionId, Scope, Type};
use crate::text::{CaselessStr, Problem, counted};

pub fn first_mistake(
    code: &Code<'_>,
    id: FunctionId,
    arguments: &Arguments<'_>,
) -> Option<Problem> {
    let (program, function) = (code.scope.program, code.scope.program.function(id));
    let parameters: Vec<_> = function.parameters.iter().zip(program.parameter_types(id)).collect();
    // With no engine named, the stock helpers are UE2's, and UE1's take a count after a list.
    let takes_list = parameters.iter().any(|(_, ty)| ty.element().is_some());
    let may_be_for_ue1 = code.dialect.engine().is_none() && Some(id.class) == program.library();
    if takes_list && may_be_for_ue1 && arguments.len() == parameters.len() + 1 {
        return None;
    }

    let is_missing = |(position, (parameter, _)): (usize, &(&Parameter<'_>, Type))| {
        !parameter.is_optional && arguments.get(position).is_none_or(Option::is_none)
    };
    let problem =
        if arguments.len() > parameters.len() || parameters.iter().enumerate().any(is_missing) {
            let (wanted, given) =
                (counted(parameters.len(), "argument"), arguments.iter().flatten().count());
            Problem::error(
                "unnamed",
                code.expr.span,
                format!("`{}` takes {wanted}, and is given {given}", function.name),
            )
        } else {
            let mut pairs = arguments.iter().zip(&parameters);
            pairs.find_map(|(argument, (parameter, ty))| {
                mismatch(code, argument.as_ref()?, parameter, ty)
            })?
        };
    let described: Vec<_> =
        parameters.iter().map(|(parameter, ty)| describe(code, parameter, ty)).collect();
    Some(problem.with_help(format!("{} takes {}", function.name, described.join(", "))))
}

fn describe(code: &Code<'_>, parameter: &Parameter<'_>, ty: &Type) -> String {
    let out = if parameter.is_out { "out " } else { "" };
    format!("{out}{} {}", code.scope.program.describe(ty), parameter.variable.name)
}

fn mismatch(
    code: &Code<'_>,
    argument: &Expr<'_>,
    parameter: &Parameter<'_>,
    wanted: &Type,
) -> Option<Problem> {
    let (program, name) = (code.scope.program, parameter.variable.name);
    let is_written = parameter.is_out && !parameter.variable.is_const;
    if is_written && is_read_only(code.scope, argument) {
        let message =
            format!("`{name}` is an `out` parameter, and needs a variable that can be changed");
        return Some(Problem::error("unnamed", argument.span, message));
    }
    let found = type_of(code.scope, argument).filter(is_known)?;
    let converts = match (&found, wanted) {
        _ if found == *wanted || !is_known(wanted) || parameter.is_coerced => true,
        // Whether later engines take a plane for an `out vector` is not known.
        (_, &Type::Struct(id)) if program.is_struct(&found, id) => {
            !(is_written && code.dialect.is_ue1())
        }
        _ if is_number(&found) && is_number(wanted) => !is_written,
        _ => found.is_reference() && wanted.is_reference(),
    };
    (!converts).then(|| {
        let (wanted, found) = (program.describe(wanted), program.describe(&found));
        Problem::error(
            "unnamed",
            argument.span,
            format!("expected {wanted} for `{name}`, found {found}"),
        )
    })
}

fn is_known(ty: &Type) -> bool {
    *ty.innermost() != Type::Unknown && !matches!(ty, Type::StaticArray(_, 0))
}

fn is_number(ty: &Type) -> bool {
    matches!(ty, Type::Byte | Type::Enum(_) | Type::Int | Type::Float)
}

fn is_read_only(scope: &Scope<'_>, expr: &Expr<'_>) -> bool {
    let (program, class) = (scope.program, scope.class);
    match &expr.kind {
        ExprKind::Identifier(name) if scope.is_local(name) => false,
        ExprKind::Identifier(name) => match program.find_variable(class, name) {
            Some(id) => program.variable(id).is_const,
            None => {
                name.is_any(&["true", "false", "none"]) || program.find_const(class, name).is_some()
            }
        },
        ExprKind::Member(owner, _) => {
            matches!(scope.type_of(owner), Some(Type::Struct(_))) && is_read_only(scope, owner)
        }
        ExprKind::Index(pair) => is_read_only(scope, &pair[0]),
        ExprKind::Macro(..) => false,
        _ => true,
    }
}

/// What the scope knows, and also the types of literals and of what natives give.
fn type_of(scope: &Scope<'_>, expr: &Expr<'_>) -> Option<Type> {
    if let Some(declared) = scope.type_of(expr) {
        return Some(declared);
    }
    match &expr.kind {
        ExprKind::Number(digits) => {
            Some(if digits.contains('.') { Type::Float } else { Type::Int })
        }
        ExprKind::String(_) => Some(Type::String),
        ExprKind::Name(_) => Some(Type::Name),
        ExprKind::Identifier(word) if word.is_any(&["true", "false"]) => Some(Type::Bool),
        ExprKind::Identifier(word) if word.is("none") => Some(Type::None),
        ExprKind::Call(callee, _) if callee.is_word("rot") => Some(Type::ROTATOR),
        ExprKind::Call(callee, _) => {
            let name = callee.identifier()?;
            only_result(FUNCTIONS.iter().filter(|native| native.name.is(&name)))
        }
        ExprKind::Prefix(sign, operand) if sign.is_any(&["-", "+"]) => {
            type_of(scope, operand).filter(|ty| is_number(ty) || *ty == Type::VECTOR)
        }
        ExprKind::Infix(symbol, pair) => {
            if !scope.program.find_operators(Some(scope.class), symbol, Notation::Infix).is_empty()
            {
                return None;
            }
            let operands = [type_of(scope, &pair[0])?, type_of(scope, &pair[1])?];
            let takes_them = |native: &&Native| {
                let mut pairs =
                    native.parameters.iter().map(|&kind| Type::from(kind)).zip(&operands);
                pairs.all(|(wanted, found)| {
                    *found == wanted || (is_number(found) && wanted == Type::Float)
                })
            };
            only_result(INFIX.iter().filter(|native| native.name.is(symbol)).filter(takes_them))
        }
        _ => None,
    }
}

/// What all of these give, if they agree. Any number is as good as a float here.
fn only_result<'n>(natives: impl Iterator<Item = &'n Native>) -> Option<Type> {
    let results = natives.map(|native| native.returns.map(Type::from));
    let agreed = results.reduce(|first, second| match (first?, second?) {
        (first, second) if first == second => Some(first),
        (first, second) => (is_number(&first) && is_number(&second)).then_some(Type::Float),
    });
    agreed.flatten()
}
