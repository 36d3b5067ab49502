//! What is known while one function or expression is lowered.

use rustc_hash::FxHashMap;

use super::code::StepList;
use super::jumps::Jumps;
use super::lowered::{Lowered, Refusal, invalid};
use crate::eval::context::Context;
use crate::eval::routine::Control;
use crate::eval::stored::Stored;
use crate::lang::ast::Variable;
use crate::lang::dialect::{Support, is_evidently_ue3};
use crate::lang::{ClassId, Engine, EnumId, Program, StateId, StructId, Type};
use crate::text::{Code, Fragment, Problem, Span};

/// A variable that an `eval` expression declared by naming it in an `out` position.
pub struct OutVariable {
    pub name: String,
    pub slot: usize,
    pub ty: Type,
}

/// What is known of an `eval` expression, which stands outside any function.
#[derive(Default)]
pub struct TopLevel {
    pub outs: Vec<OutVariable>,
    /// The classes whose own instances the expression uses, in order.
    pub selves: Vec<ClassId>,
    /// The expression uses a given class, so a setting for any other would have no effect.
    pub is_closed: bool,
    /// The name that each setting starts with, and whether a dot follows it.
    pub set_names: Vec<(String, bool)>,
}

pub struct Compiler<'s, 'p> {
    pub context: &'s mut Context<'p>,
    pub program: &'p Program<'p>,
    pub class: ClassId,
    /// The function's name, or the whole expression.
    pub span: Span,
    /// The state that the function is declared in.
    pub state: Option<StateId>,
    /// The engine whose compiler is followed where they differ.
    pub engine: Engine,
    pub has_instance: bool,
    /// How many expressions the one being lowered is inside.
    pub depth: usize,
    /// Inside `ArrayCount()`, which reads nothing.
    pub is_measuring: bool,
    /// Whether the statement so far has a call, or an operator that changes a variable.
    pub has_effect: bool,
    /// The expression that is the whole statement, and whose result is therefore unused.
    pub whole_statement: Option<Span>,
    /// How many arguments of calls that are not made the one being lowered is inside.
    pub attempts: usize,
    /// A name that is about to be lowered, and the enum that is expected there.
    pub expected_tag: Option<(Span, EnumId)>,
    /// The same for a struct literal.
    pub expected_struct: Option<(Span, StructId)>,
    /// Why the statement so far cannot be run, if a type in it that no class declares turns out not
    /// to be a class.
    pub doubt: Option<Box<Problem>>,
    pub returns: Option<Type>,
    pub locals: Vec<Stored>,
    /// Slot and type, by lower-case name.
    pub local_names: FxHashMap<String, (usize, Type)>,
    /// Each local with the name of its type, which a type that is not given does not keep.
    pub declared_classes: Vec<(&'p str, &'p str)>,
    pub code: Vec<(Control, Span)>,
    pub jumps: Jumps,
    pub top_level: Option<TopLevel>,
}

impl<'s, 'p> Compiler<'s, 'p> {
    pub fn new(context: &'s mut Context<'p>, class: ClassId, span: Span) -> Self {
        let is_ue3 = context.dialect.engine().is_none() && is_evidently_ue3(context.program, class);
        Self {
            program: context.program,
            engine: if is_ue3 { Engine::Ue3 } else { context.dialect.behaviour() },
            context,
            class,
            span,
            state: None,
            has_instance: false,
            depth: 0,
            is_measuring: false,
            has_effect: false,
            whole_statement: None,
            attempts: 0,
            expected_tag: None,
            expected_struct: None,
            doubt: None,
            returns: None,
            locals: Vec::new(),
            local_names: FxHashMap::default(),
            declared_classes: Vec::new(),
            code: Vec::new(),
            jumps: Jumps::default(),
            top_level: None,
        }
    }

    /// Fails if the chosen engine is older than the first one with a feature.
    pub fn require(&self, since: Engine, span: impl Into<Span>, what: &str) -> Lowered<()> {
        Ok(self.context.dialect.require(Support::Since(since), span, what)?)
    }

    /// Fails if UE1 is chosen. `what` completes "UE1 does not allow".
    pub fn forbid_in_ue1(&self, span: impl Into<Span>, what: &str) -> Lowered<()> {
        Ok(self.context.dialect.require(Support::NotInUe1, span, what)?)
    }

    /// A type that no given class declares is taken for one of the game's classes.
    pub fn or_stand_in(&self, ty: Type) -> Type {
        match (ty, self.program.stand_in()) {
            (Type::Unknown, Some(class)) => Type::Object(class),
            (ty, _) => ty,
        }
    }

    /// The type of a class's variable, if the dialect allows its declaration.
    pub fn checked_type(&self, class: ClassId, variable: &Variable<'_>) -> Lowered<Type> {
        let mut inspector = self.context.inspector(class);
        inspector.variable(variable);
        inspector.verdict()?;
        Ok(self.program.type_of(class, variable))
    }

    pub fn add_local(&mut self, name: &str, ty: Type, span: Span) -> Lowered<usize> {
        let blank = self.context.blank(&ty, span)?;
        let slot = self.add_slot(blank);
        match self.local_names.insert(name.to_ascii_lowercase(), (slot, ty)) {
            Some(_) => invalid(Code::DeclaredTwice, span, format!("`{name}` is declared twice")),
            None => Ok(slot),
        }
    }

    pub fn emit(&mut self, code: StepList) {
        self.code.extend(code.steps);
    }

    pub fn add_slot(&mut self, initial: Stored) -> usize {
        self.locals.push(initial);
        self.locals.len() - 1
    }

    pub fn local(&self, name: &str) -> Option<&(usize, Type)> {
        self.local_names.get(&name.to_ascii_lowercase())
    }

    /// What may declare more of the class's members than the given classes do.
    pub fn absent_declarer(&self, class: ClassId) -> Option<&'p str> {
        match self.program.missing_ancestor(class) {
            Some(ancestor) => Some(ancestor.as_str()),
            None => (Some(class) == self.program.stand_in()).then_some("the object's own class"),
        }
    }

    /// The error for a name that is not found. If nothing else could declare it, this fails instead.
    pub fn undeclared(&self, class: ClassId, kind: &str, name: Fragment<'_>) -> Lowered<Problem> {
        let Some(declarer) = self.absent_declarer(class) else {
            return invalid(
                Code::UnknownName,
                name,
                format!("there is no {kind} named `{name}` here"),
            );
        };
        let (code, remedy) = match kind {
            "variable" => {
                (Code::UndeclaredVariable, "a value of its type, such as `2.0` for a float")
            }
            _ => (Code::UndeclaredFunction, "its result"),
        };
        let message = format!("cannot evaluate `{name}`, which no given class declares");
        let help =
            format!("it may come from {declarer}; give that class as well, or give {remedy}");
        Ok(Problem::error(code, name, message).with_cause(name.as_str()).with_help(help))
    }

    /// A statement that has failed may only have mistaken an unknown type for a class.
    pub fn code_for_refusal(&mut self, refusal: Refusal) -> Lowered<StepList> {
        match (refusal, self.doubt.take()) {
            (Refusal::Invalid(_), Some(doubt)) => Refusal::Unavailable(doubt).into_code(),
            (refusal, _) => refusal.into_code(),
        }
    }
}
