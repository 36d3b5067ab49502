//! The natives that an engine lacks. The rest of this rule is the inspector, which `eval` shares.

use crate::check::code_site::{CodeSite, Purpose};
use crate::check::rule::Rule;
use crate::lang::ast::{Arguments, Expr, ExprKind, Notation};
use crate::lang::dialect::Support;
use crate::lang::natives::{INFIX, Native, functions_named};
use crate::lang::{Engine, Scope, Type};
use crate::text::{CaselessStr, Code, Fragment, Problem, Span, counted};

pub const ID: Code = Code::Dialect;

pub const RULE: Rule = Rule {
    id: ID,
    in_code,
    in_defaults: |_| Vec::new(),
    finds: "\
This rule finds a construct that the chosen engine does not have.

Examples are `?:`, macros, delegates, dynamic arrays and their methods, `out bool` parameters, and
natives such as `VSizeSq`. For UE3 it finds an assignment to the default of a variable that is not
`config`. The rule runs only if you name an engine or a game. For `ut99` it accepts
whatever patch 469 accepts.",
    why: "\
A class that uses such a construct does not compile. If the makers of your game added to the language,
either name no engine, or give the game's own `Object.uc` among the inputs. This rule is not a whole
compiler, so a class with no finding may still fail for other reasons.",
    wrong: "\
function bool IsNear(vector Offset)
{
    return VSizeSq(Offset) < 10000.0;
}",
    right: "\
function bool IsNear(vector Offset)
{
    return (Offset dot Offset) < 10000.0;
}",
    how_sure: "\
It was measured for `ut99`. For the others it follows the script that they ship with, and
reports of what retail UE1 lacks.",
};

const UE3_ARRAY_METHODS: [&str; 6] = ["Add", "AddItem", "InsertItem", "RemoveItem", "Find", "Sort"];

fn in_code(code: &CodeSite<'_>) -> Option<Problem> {
    let engine = code.dialect.engine()?;
    match &code.expr.kind {
        ExprKind::Call(callee, arguments) => array_use(code, callee)
            .or_else(|| native_call(code, engine, callee.identifier()?, arguments)),
        ExprKind::Infix(symbol, operands)
            if engine == Engine::Ue3 && symbol.is_any(&["+=", "-=", "*=", "/=", "$=", "@="]) =>
        {
            unsettable_default(code.scope, &operands[0])
        }
        ExprKind::Postfix(_, operand) if engine == Engine::Ue3 => {
            unsettable_default(code.scope, operand)
        }
        ExprKind::Infix(symbol, _) if symbol.is_any(&["$=", "@=", "ClockwiseFrom"]) => {
            let (program, class) = (code.scope.program, code.scope.class);
            let is_native = |native: &Native| native.name.is(symbol) && native.is_in(code.dialect);
            let is_there = INFIX.iter().any(is_native)
                || !program.find_operators(Some(class), symbol, Notation::Infix).is_empty()
                || !program.sees_all_of_mod(class);
            (!is_there).then(|| lacking(engine, code.expr.span, format!("`{symbol}`")))
        }
        _ => None,
    }
}

/// For what is assigned to in UE3. The UDK's own `GameInfo` quotes its compiler's refusal.
pub fn unsettable_default(scope: &Scope<'_>, target: &Expr<'_>) -> Option<Problem> {
    let (owner, name) = match &target.kind {
        ExprKind::Index(pair) => return unsettable_default(scope, &pair[0]),
        ExprKind::Member(owner, name) => (owner, name),
        _ => return None,
    };
    let class = match &owner.kind {
        _ if owner.is_word("default") => scope.class,
        ExprKind::Member(object, word) if word.is("default") => match scope.type_of(object)? {
            Type::Object(class) | Type::Class(class) => class,
            _ => return None,
        },
        _ => return unsettable_default(scope, owner),
    };
    let variable = scope.program.find_variable(class, name)?;
    // The variables of the built-in classes are declared without their modifiers.
    if scope.program.variable(variable).is_config || !scope.program.is_input(variable.class) {
        return None;
    }
    let message = format!("UE3 cannot set the default of `{name}`, which is not `config`");
    Some(Problem::error(ID, target.span, message).with_cause("default-not-config"))
}

fn lacking(engine: Engine, span: Span, construct: String) -> Problem {
    Problem::error(ID, span, format!("{engine} does not have {construct}")).with_cause(construct)
}

fn array_use(code: &CodeSite<'_>, callee: &Expr<'_>) -> Option<Problem> {
    code.dialect.predating(Engine::Ue3)?;
    let is_array = |expr| matches!(code.scope.type_of(expr), Some(Type::DynamicArray(_)));
    let what = if let ExprKind::Member(array, method) = &callee.kind
        && method.is_any(&UE3_ARRAY_METHODS)
        && is_array(array)
    {
        format!("`{method}` on arrays")
    } else if matches!(code.purpose, Purpose::Iterated) && is_array(callee) {
        "`foreach` over an array".to_owned()
    } else {
        return None;
    };
    code.dialect.require(Support::Since(Engine::Ue3), callee.span, &what).err()
}

fn native_call(
    code: &CodeSite<'_>,
    engine: Engine,
    name: Fragment<'_>,
    arguments: &Arguments<'_>,
) -> Option<Problem> {
    let fitting =
        || functions_named(&name).filter(|native| native.parameters.len() == arguments.len());
    let (program, class) = (code.scope.program, code.scope.class);
    if fitting().next().is_none() || fitting().any(|native| native.is_in(code.dialect)) {
        return None;
    }
    let may_be_declared = program.find_function(class, &name).is_some()
        || program.named_type(class, &name) != Type::Unknown
        || !program.sees_all_of_mod(class);
    if may_be_declared {
        return None;
    }
    let construct = if functions_named(&name).any(|native| native.is_in(code.dialect)) {
        format!("`{name}` with {}", counted(arguments.len(), "argument"))
    } else {
        format!("`{name}`")
    };
    Some(lacking(engine, name.span(), construct))
}
