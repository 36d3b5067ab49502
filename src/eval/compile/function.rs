//! A whole function.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::compiler::Compiler;
use crate::eval::context::Context;
use crate::eval::initial::ambiguity;
use crate::eval::routine::Routine;
use crate::eval::stored::Stored;
use crate::lang::ast::Statement;
use crate::lang::{ClassId, FunctionId, Program};
use crate::text::{Code, Problem};

/// The functions that have been lowered so far.
#[derive(Default)]
pub struct Routines(FxHashMap<FunctionId, Rc<Routine>>);

impl Routines {
    /// Lowers the function if this is its first use.
    pub fn get(
        &mut self,
        context: &mut Context<'_>,
        id: FunctionId,
    ) -> Result<Rc<Routine>, Problem> {
        if let Some(routine) = self.0.get(&id) {
            return Ok(Rc::clone(routine));
        }
        let routine = Rc::new(lower(context, id)?);
        self.0.insert(id, Rc::clone(&routine));
        Ok(routine)
    }
}

fn lower(context: &mut Context<'_>, id: FunctionId) -> Result<Routine, Problem> {
    let program = context.program;
    let function = program.function(id);
    if function.is_native {
        let message = "cannot evaluate a native function";
        return Err(Problem::error(Code::CannotEvaluate, function.name, message));
    }
    check_ancestors(program, id.class)?;
    let body = valid_body(context, id)?;

    let mut compiler = Compiler::new(context, id.class, function.name.into());
    compiler.state = id.state();
    compiler.has_instance = !function.is_static;
    compiler.returns = program.return_type(id).map(|ty| compiler.or_stand_in(ty));
    let mut variables: Vec<_> =
        function.parameters.iter().map(|parameter| &parameter.variable).collect();
    for statement in &body {
        statement.walk(&mut |inner| {
            if let Statement::Local(_, locals) = inner {
                variables.extend(locals);
            }
        });
    }
    for variable in variables {
        let ty = program.type_of(id.class, variable);
        compiler.add_local(&variable.name, ty, variable.name.into())?;
        let class = variable.type_name.class_name();
        compiler
            .declared_classes
            .extend(class.map(|class| (variable.name.as_str(), class.as_str())));
    }
    let parameters = function.parameters.iter().zip(program.parameter_types(id));
    for (position, (parameter, ty)) in parameters.enumerate() {
        if let Some(default) = &parameter.default {
            compiler.parameter_default(position, &default.value, &ty)?;
        }
    }
    compiler.body(&body)?;

    let blank_result = match &compiler.returns {
        Some(ty) => compiler.context.blank(ty, compiler.span)?,
        None => Stored::NOTHING,
    };
    let Compiler { locals, code, span, .. } = compiler;
    Ok(Routine {
        function: Some(id),
        locals,
        code,
        blank_result,
        is_singular: function.is_singular,
        span,
    })
}

/// Fails if the class, or one above it, extends a name that could mean either of two classes.
pub fn check_ancestors(program: &Program<'_>, class: ClassId) -> Result<(), Problem> {
    let mut lineage = program.lineage(class);
    lineage.find_map(|id| ambiguity(program, program.class(id).ast.parent?, id)).map_or(Ok(()), Err)
}

/// A function's statements, if the dialect's compiler would get as far as their types.
fn valid_body<'p>(context: &Context<'p>, id: FunctionId) -> Result<Vec<Statement<'p>>, Problem> {
    let function = context.program.function(id);
    let mut body = Vec::new();
    context.program.each_statement(function, |statement| body.push(statement));
    if let Some(error) = body.iter().find_map(Statement::first_error) {
        return Err(error.clone());
    }
    let mut inspector = context.inspector(id.class);
    inspector.signature(function);
    body.iter().for_each(|statement| inspector.statement(statement));
    inspector.verdict().map(|()| body)
}
