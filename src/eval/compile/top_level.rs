//! An expression that is evaluated on its own: outside any class, and free to declare names.

use super::argument::Parameter;
use super::code::{Node, Place};
use super::compiler::{Compiler, OutVariable, TopLevel};
use super::destination::Destination;
use super::function::check_ancestors;
use super::lowered::{Lowered, Operand};
use super::own_class::{self, only_descendant};
use super::place::changeable;
use crate::eval::conduct::TypedCall;
use crate::eval::context::{Context, Own};
use crate::eval::routine::{Action, Routine};
use crate::eval::settings::Settings;
use crate::eval::stored::{Reference, Stored};
use crate::lang::ast::Expr;
use crate::lang::{ClassId, Type};
use crate::text::{CaselessStr, Fragment, Problem, Span, split_word};

/// Words that are values, and so are never declared.
pub const KEYWORDS: [&str; 5] = ["true", "false", "none", "self", "class"];

/// An expression that is ready to run.
pub struct Expression {
    pub routine: Routine,
    pub returns: Option<Type>,
    pub outs: Vec<OutVariable>,
}

#[derive(Clone, Copy)]
pub enum Request<'r> {
    Expression(Fragment<'r>),
    Call(&'r TypedCall<'r>),
}

pub fn top_level(
    context: &mut Context<'_>,
    request: Request<'_>,
    settings: &Settings,
) -> Result<Expression, Problem> {
    let text = match request {
        Request::Expression(text) => text,
        Request::Call(call) => context.program.function(call.function).name,
    };
    let span = text.span();
    let mut compiler = Compiler::new(context, ClassId::OBJECT, span);
    let set_names =
        settings.variables.iter().map(|setting| split_word(setting.text.text().trim_start()));
    let set_names =
        set_names.map(|(name, rest)| (name.to_owned(), rest.starts_with('.'))).collect();
    compiler.top_level = Some(TopLevel { set_names, ..TopLevel::default() });
    let (node, returns) = match request {
        Request::Expression(text) => {
            let expr = compiler.parse(text)?;
            compiler.become_own(own_class::choose(compiler.program, &expr, settings)?)?;
            compiler.whole_statement = Some(expr.span);
            compiler.effect(&expr)?
        }
        Request::Call(call) => {
            compiler.become_own(Some(call.own))?;
            compiler.typed_call(call, &settings.fixed)?
        }
    };
    compiler.declare_stubbed_objects()?;
    compiler.warn_of_idle_stubs(&text);

    // The settings run first, but only the expression tells what their names mean.
    let preparation = std::mem::take(&mut compiler.code);
    compiler.top_level.iter_mut().for_each(|top_level| top_level.set_names.clear());
    compiler.close_selves();
    for setting in &settings.variables {
        compiler.setting(setting, settings.are_shared)?;
    }
    compiler.code.push((Action::Begin.into(), span));
    compiler.code.extend(preparation);
    compiler.emit(node.returned());
    let Compiler { locals, code, top_level, .. } = compiler;
    let routine = Routine {
        locals,
        code,
        blank_result: Stored::NOTHING,
        is_singular: false,
        span,
        function: None,
    };
    Ok(Expression { routine, returns, outs: top_level.unwrap_or_default().outs })
}

impl Compiler<'_, '_> {
    pub(super) fn parse<'e>(&self, text: Fragment<'e>) -> Result<Expr<'e>, Problem> {
        let expr = self.program.parse_expression(text)?;
        let mut inspector = self.context.inspector(ClassId::OBJECT);
        inspector.expression(&expr);
        inspector.verdict().map(|()| expr)
    }

    fn become_own(&mut self, own: Option<Own>) -> Result<(), Problem> {
        self.context.own = own;
        let Some(Own { class, .. }) = own else { return Ok(()) };
        self.use_as_self(class);
        check_ancestors(self.program, class)
    }

    pub(super) fn use_as_self(&mut self, class: ClassId) {
        self.top_level.iter_mut().for_each(|top_level| top_level.selves.push(class));
    }

    fn close_selves(&mut self) {
        if let Some(top_level) = &mut self.top_level {
            top_level.is_closed =
                top_level.selves.iter().any(|&class| self.program.is_input(class));
        }
    }

    /// Whether a setting may name this variable.
    pub(super) fn is_in_reach(&self, variable: &str) -> bool {
        self.self_with(variable).is_some()
            || self.top_level.as_ref().is_none_or(|top_level| !top_level.is_closed)
    }

    /// The first class in use as `self` that has the variable.
    pub(super) fn self_with(&self, variable: &str) -> Option<ClassId> {
        let mut selves = self.top_level.as_ref()?.selves.iter().copied();
        selves.find(|&class| self.program.find_variable(class, variable).is_some())
    }

    /// The class for a member of `Actor` that is named outside any function.
    fn actor_with(&self, variable: &str) -> Option<ClassId> {
        let stand_in = self.top_level.as_ref().and(self.program.stand_in())?;
        let id = self.program.find_variable(stand_in, variable)?;
        let mut actors = self
            .program
            .input_classes()
            .filter(|&class| self.program.find_variable(class, variable) == Some(id));
        match (actors.next(), actors.next()) {
            (Some(only), None) => Some(only),
            _ => Some(stand_in),
        }
    }

    /// The class to look a variable or a constant up in. Where `self` lacks it, an `eval` expression
    /// looks in whichever class declares it.
    pub(super) fn variable_home(&self, name: Fragment<'_>) -> Lowered<ClassId> {
        if self.top_level.is_none() {
            return Ok(self.class);
        }
        let program = self.program;
        let declarer = |class| {
            let constant = || program.find_const(class, &name).map(|(declarer, _)| declarer);
            program.find_variable(class, &name).map(|id| id.class).or_else(constant)
        };
        let own = self.own_class().filter(|&class| declarer(class).is_some());
        // An absent ancestor may be the link to a given class that declares it.
        let by_setting = || {
            let class = self.own_class().filter(|&class| self.absent_declarer(class).is_some())?;
            self.assumed_member(&name).map(|_| class)
        };
        if let Some(class) = own.or_else(|| self.self_with(&name)).or_else(by_setting) {
            return Ok(class);
        }
        let declares = |&class: &ClassId| declarer(class) == Some(class);
        let help = |class: &str| {
            format!("choose one of them for `self`, or write `class'{class}'.default.{name}`")
        };
        let given = program.input_classes().filter(declares).collect();
        let home = only_descendant(program, given, name, help)?
            .or_else(|| program.library().filter(declares))
            .or_else(|| self.actor_with(&name));
        Ok(home.or(self.own_class()).unwrap_or(self.class))
    }

    /// The class to look a function up in. An `eval` expression has `self`'s, and then the helpers.
    pub(super) fn function_home(&self, name: &str) -> ClassId {
        let program = self.program;
        let has_it = |&class: &ClassId| {
            program.lineage(class).any(|class| program.declares_function(class, name))
        };
        let library = self.top_level.as_ref().and(program.library());
        let mut candidates = self.own_class().into_iter().chain(library);
        candidates.find(has_it).or(self.own_class()).unwrap_or(self.class)
    }

    fn is_set(&self, name: &str, as_object: bool) -> bool {
        let mut names = self.top_level.iter().flat_map(|top_level| &top_level.set_names);
        names.any(|(set, has_dot)| set.is(name) && (*has_dot || !as_object))
    }

    /// A name that nothing declares is an object if a setting gives it a member.
    pub(super) fn object_from_setting(&mut self, name: Fragment<'_>) -> Lowered<Option<Operand>> {
        match self.program.stand_in() {
            Some(class) if self.is_set(&name, true) => self.new_object(name, class).map(Some),
            _ => Ok(None),
        }
    }

    /// What a name stands for where an object of that class is expected.
    pub(super) fn named_object(
        &mut self,
        expr: &Expr<'_>,
        class: ClassId,
    ) -> Lowered<Option<Operand>> {
        let Some(name) =
            expr.identifier().filter(|name| self.top_level.is_some() && !name.is_any(&KEYWORDS))
        else {
            return Ok(None);
        };
        if self.local(&name).is_none() && self.self_with(&name).is_none() {
            return self.new_object(name, class).map(Some);
        }
        let variable = self.value(expr)?;
        self.provided(variable, &name).map(Some)
    }

    /// In an `eval` expression, `Pawn(Bot)` with a new name makes a stand-in of just that class.
    pub(super) fn stand_in_of_class(
        &mut self,
        class_name: &str,
        object: &Expr<'_>,
    ) -> Lowered<Option<Operand>> {
        let program = self.program;
        let class = self.context.exact_class(class_name);
        let (Some(class), Some(name), Some(_)) = (class, object.identifier(), &self.top_level)
        else {
            return Ok(None);
        };
        let home = self.own_class().map_or_else(|| self.variable_home(name), Ok)?;
        if name.is_any(&KEYWORDS)
            || self.local(&name).is_some()
            || program.find_variable(home, &name).is_some()
        {
            return Ok(None);
        }
        let object = self.context.add_exact_stand_in(&name, class);
        self.declare_object(name, object).map(Some)
    }

    pub(super) fn new_object(&mut self, name: Fragment<'_>, class: ClassId) -> Lowered {
        let object = self.context.add_stand_in(&name, class);
        self.declare_object(name, object)
    }

    pub(super) fn declare_object(&mut self, name: Fragment<'_>, object: Reference) -> Lowered {
        let slot = self.add_local(&name, Type::Object(object.class), name.span())?;
        self.locals[slot] = object.into();
        Ok(Operand::local(slot, Type::Object(object.class), name.span()))
    }

    /// The same value, but if it is an object that a game would provide, a stand-in of that name.
    pub(super) fn provided(&mut self, variable: Operand, name: &str) -> Lowered {
        let Type::Object(class) = variable.ty else {
            return Ok(variable);
        };
        let (span, stand_in) = (variable.node.span, self.context.add_stand_in(name, class));
        let node = changeable(variable.node)?.address().ending_in(Action::Provide(stand_in), span);
        Ok(Operand { node, ty: variable.ty })
    }

    /// A new name is declared. Any other value, such as `list`, starts off a variable of its own.
    pub(super) fn out_argument(
        &mut self,
        expr: &Expr<'_>,
        list: Option<Operand>,
        parameter: &Parameter<'_>,
    ) -> Lowered {
        let name = expr.identifier().filter(|name| !name.is_any(&KEYWORDS));
        let is_known = |name: Fragment<'_>| {
            self.local(&name).is_some()
                || (self.is_set(&name, false) && self.self_with(&name).is_some())
        };
        if name.is_some_and(is_known) {
            return self.value(expr);
        }
        let destination = Destination { ty: &parameter.ty, coerces: parameter.coerces };
        let initial = match (name, list) {
            (Some(_), _) => None,
            (None, list) => {
                let initial = list.map_or_else(|| self.value_for(expr, destination), Ok)?;
                Some(self.convert(initial, &parameter.ty, false)?)
            }
        };
        self.declare_out(
            name.as_deref().unwrap_or(parameter.name),
            &parameter.ty,
            initial,
            expr.span,
        )
    }

    /// A variable that is printed after the result.
    pub(super) fn declare_out(
        &mut self,
        name: &str,
        ty: &Type,
        initial: Option<Node>,
        span: Span,
    ) -> Lowered {
        let mut declared = name.to_owned();
        while self.local(&declared).is_some() {
            declared.push('_');
        }
        let slot = self.add_local(&declared, ty.clone(), span)?;
        if let Some(initial) = initial {
            self.emit(Place::local(slot, span).assign(initial));
        }
        let out = OutVariable { name: declared, slot, ty: ty.clone() };
        if let Some(top_level) = &mut self.top_level {
            top_level.outs.push(out);
        }
        Ok(Operand::local(slot, ty.clone(), span))
    }
}
