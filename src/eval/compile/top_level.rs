//! An expression as `uplane eval` takes it: outside any class, and free to declare names.

use rustc_hash::FxHashSet;

use super::argument::Parameter;
use super::destination::Destination;
use super::place::{changeable, writable};
use super::{Compiler, Lowered, Operand};
use crate::eval::ir::{Body, Instruction, Operation, Root};
use crate::eval::stored::{Identity, Reference};
use crate::eval::{Context, Settings, Stored};
use crate::script::ast::Expr;
use crate::script::{ClassId, Type};
use crate::text::{CaselessStr, Fragment, Problem, split_word};

/// Words that are values, and so are never declared.
const KEYWORDS: [&str; 5] = ["true", "false", "none", "self", "class"];

/// A variable that an `eval` expression declared by naming it in an `out` position.
pub struct OutVariable {
    pub name: String,
    pub slot: usize,
    pub ty: Type,
}

#[derive(Default)]
pub(super) struct TopLevel {
    outs: Vec<OutVariable>,
    /// The classes whose own instances the expression uses, in order.
    selves: Vec<ClassId>,
    /// The name that each setting starts with, and whether a dot follows it.
    set_names: Vec<(String, bool)>,
}

pub fn top_level(
    context: &mut Context<'_>,
    text: Fragment<'_>,
    settings: &Settings,
) -> Result<(Body, Vec<OutVariable>), Problem> {
    let mut compiler = Compiler::new(context, ClassId::OBJECT);
    let set_names = settings.texts.iter().map(|setting| split_word(setting.text().trim_start()));
    let set_names =
        set_names.map(|(name, rest)| (name.to_owned(), rest.starts_with('.'))).collect();
    compiler.top_level = Some(TopLevel { set_names, ..TopLevel::default() });
    let expr = compiler.parse(text)?;
    let (node, returns) = compiler.effect(&expr)?;

    // The settings run first, but only the expression tells what their names mean.
    let preparation = std::mem::take(&mut compiler.code);
    compiler.top_level.iter_mut().for_each(|top_level| top_level.set_names.clear());
    for setting in &settings.texts {
        compiler.setting(setting.whole(), settings.are_shared)?;
    }
    compiler.code.push(Instruction::Begin);
    compiler.code.extend(preparation);
    compiler.code.push(Instruction::Return(node));
    let body = Body {
        locals: compiler.locals,
        parameter_defaults: Vec::new(),
        code: compiler.code,
        returns,
        blank_result: Stored::NOTHING,
        span: expr.span,
    };
    Ok((body, compiler.top_level.map(|top| top.outs).unwrap_or_default()))
}

impl Compiler<'_, '_> {
    pub(super) fn parse<'e>(&self, text: Fragment<'e>) -> Result<Expr<'e>, Problem> {
        let expr = self.program.parse_expression(text)?;
        let mut inspector = self.context.inspector(ClassId::OBJECT);
        inspector.expression(&expr);
        inspector.verdict().map(|()| expr)
    }

    pub(super) fn use_as_self(&mut self, class: ClassId) {
        self.top_level.iter_mut().for_each(|top_level| top_level.selves.push(class));
    }

    /// The first class in use as `self` that has the variable.
    pub(super) fn self_with(&self, variable: &str) -> Option<ClassId> {
        let mut selves = self.top_level.as_ref()?.selves.iter().copied();
        selves.find(|&class| self.program.find_variable(class, variable).is_some())
    }

    /// The class for a member of `Actor` that is named outside any function.
    pub(super) fn actor_with(&self, variable: &str) -> Option<ClassId> {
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

    /// The class to look a name up in. An `eval` expression looks in whichever one declares it.
    pub(super) fn home(
        &self,
        name: Fragment<'_>,
        declarer: impl Fn(ClassId) -> Option<ClassId>,
    ) -> Lowered<ClassId> {
        if self.top_level.is_none() {
            return Ok(self.class);
        }
        let program = self.program;
        let declares = |&class: &ClassId| declarer(class) == Some(class);
        let mut homes: Vec<_> = program.input_classes().filter(declares).collect();
        let overridden: FxHashSet<_> =
            homes.iter().flat_map(|&class| program.lineage(class).skip(1)).collect();
        homes.retain(|class| !overridden.contains(class));
        match homes[..] {
            [] => Ok(program.library().filter(declares).unwrap_or(self.class)),
            [home] => Ok(home),
            [first, second, ..] => {
                let (first, second) = (program.class(first).name, program.class(second).name);
                let problem =
                    Problem::error(name, format!("both {first} and {second} declare `{name}`"));
                Err(problem
                    .with_help(format!("name the class: put `class'{first}'.static.` before a function, or `class'{first}'.default.` before a variable"))
                    .into())
            }
        }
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

    fn new_object(&mut self, name: Fragment<'_>, class: ClassId) -> Lowered {
        let slot = self.add_local(&name, Type::Object(class), name.span())?;
        self.locals[slot] = self.new_stand_in(class, &name).into();
        Ok(Operand::load(Root::Local(slot), false, Type::Object(class), name.span()))
    }

    fn new_stand_in(&mut self, class: ClassId, name: &str) -> Reference {
        let identity = Identity::StandIn(self.context.stand_ins.len());
        self.context.stand_ins.push(name.to_owned());
        Reference { class, identity }
    }

    /// The same value, but if it is an object that a game would provide, a stand-in of that name.
    pub(super) fn provided(&mut self, variable: Operand, name: &str) -> Lowered {
        let Type::Object(class) = variable.ty else {
            return Ok(variable);
        };
        let (span, stand_in) = (variable.node.span, self.new_stand_in(class, name));
        let operation = Operation::Provide(Box::new(changeable(variable.node)?), stand_in);
        Ok(Operand::new(operation, variable.ty, span))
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
        let mut declared = name.as_deref().unwrap_or(parameter.name).to_owned();
        while self.local(&declared).is_some() {
            declared.push('_');
        }
        let slot = self.add_local(&declared, parameter.ty.clone(), expr.span)?;
        let variable = || Operand::load(Root::Local(slot), false, parameter.ty.clone(), expr.span);
        if name.is_none() {
            let destination = Destination { ty: &parameter.ty, coerces: parameter.coerces };
            let initial = list.map_or_else(|| self.value_for(expr, destination), Ok)?;
            let initial = self.convert(initial, &parameter.ty, false)?;
            self.code.push(Instruction::Assign(writable(variable().node)?, initial));
        }
        let out = OutVariable { name: declared, slot, ty: parameter.ty.clone() };
        if let Some(top_level) = &mut self.top_level {
            top_level.outs.push(out);
        }
        Ok(variable())
    }
}
