//! Statements, lowered to jumps.

use rustc_hash::FxHashMap;

use super::destination::Destination;
use super::place::writable;
use super::{Compiler, Lowered, Operand, Refusal, invalid, unavailable};
use crate::eval::Stored;
use crate::eval::ir::{ArrayMethod, Instruction, Node, Operation, Root};
use crate::lang::ast::{Expr, ExprKind, Loop, Notation, Statement};
use crate::lang::{Engine, Type};
use crate::text::{Fragment, Problem, Span};

/// A position in the code, numbered before it is known.
#[derive(Clone, Copy)]
struct Label(usize);

#[derive(Default)]
pub struct Jumps {
    positions: Vec<Option<usize>>,
    /// The labels that script names, by lower-case name, and where each was first mentioned.
    named: FxHashMap<String, (Label, Span)>,
    on_break: Vec<Label>,
    on_continue: Vec<Label>,
}

impl Jumps {
    fn label(&mut self) -> Label {
        self.positions.push(None);
        Label(self.positions.len() - 1)
    }

    fn named(&mut self, name: Fragment<'_>) -> Label {
        let fresh = self.label();
        self.named.entry(name.to_ascii_lowercase()).or_insert((fresh, name.into())).0
    }
}

impl Compiler<'_, '_> {
    pub(super) fn body(&mut self, statements: &[Statement<'_>]) -> Lowered<()> {
        self.block(statements)?;
        let positions = &self.jumps.positions;
        let undefined = self.jumps.named.values().filter(|(label, _)| positions[label.0].is_none());
        if let Some(span) = undefined.map(|&(_, span)| span).min() {
            return invalid(span, "there is no such label in this function");
        }
        let end = self.code.len();
        for instruction in &mut self.code {
            if let Instruction::Jump(target) | Instruction::JumpUnless(_, target) = instruction {
                *target = positions[*target].unwrap_or(end);
            }
        }
        Ok(())
    }

    fn block(&mut self, statements: &[Statement<'_>]) -> Lowered<()> {
        let mut after_locals =
            statements.iter().skip_while(|first| matches!(first, Statement::Local(..)));
        after_locals.try_for_each(|statement| self.statement(statement))
    }

    fn mark(&mut self, label: Label) {
        self.jumps.positions[label.0] = Some(self.code.len());
    }

    fn jump(&mut self, label: Label) {
        self.code.push(Instruction::Jump(label.0));
    }

    /// Adds the instruction, or in place of one that cannot be run, the reason.
    fn emit(&mut self, lowered: Lowered<Instruction>) -> Lowered<()> {
        self.code.push(match (lowered, self.doubt.take()) {
            (Err(Refusal::Unavailable(problem)), _) | (Err(_), Some(problem)) => {
                Instruction::Refuse(*problem)
            }
            (other, _) => other?,
        });
        Ok(())
    }

    fn jump_unless(&mut self, condition: &Expr<'_>, label: Label) -> Lowered<()> {
        let condition = self.value_as(condition, &Type::Bool);
        self.emit(condition.map(|condition| Instruction::JumpUnless(condition, label.0)))
    }

    fn statement(&mut self, statement: &Statement<'_>) -> Lowered<()> {
        let lowered = match statement {
            Statement::Empty => return Ok(()),
            Statement::Block(_, statements) => return self.block(statements),
            Statement::If(branches, otherwise) => {
                return self.branches(branches, otherwise.as_deref());
            }
            Statement::Loop(parts) => return self.repetition(parts),
            Statement::Switch(subject, body) => return self.switch(subject, body),
            Statement::ForEach(iterator, body) => return self.for_each(iterator, body),
            Statement::Label(name) => {
                let label = self.jumps.named(*name);
                if self.jumps.positions[label.0].is_some() {
                    return invalid(*name, format!("the label `{name}` is declared twice"));
                }
                self.mark(label);
                return Ok(());
            }
            Statement::Assert(condition) => {
                let (failed, passed) = (self.jumps.label(), self.jumps.label());
                self.jump_unless(condition, failed)?;
                self.jump(passed);
                self.mark(failed);
                self.code.push(Instruction::Refuse(Problem::error(
                    "unnamed",
                    condition.span,
                    "this assertion fails",
                )));
                self.mark(passed);
                return Ok(());
            }
            Statement::Expr(expr) => self.action(expr).map(Instruction::Evaluate),
            Statement::Assign(pair) => self.assignment(&pair[0], &pair[1]),
            Statement::Return(keyword, value) => {
                self.return_value(*keyword, value.as_ref()).map(Instruction::Return)
            }
            Statement::Break(keyword) => leave(&self.jumps.on_break, *keyword),
            Statement::Continue(keyword) => leave(&self.jumps.on_continue, *keyword),
            Statement::Goto(target) => match target.kind {
                ExprKind::Identifier(name) | ExprKind::Name(name) => {
                    Ok(Instruction::Jump(self.jumps.named(name).0))
                }
                _ => invalid(target.span, "in a function, `goto` takes a label"),
            },
            Statement::Case(keyword, _) => {
                invalid(*keyword, "this is not directly inside a `switch`")
            }
            Statement::Error(problem) => Err(Problem::clone(problem).into()),
            Statement::Local(keyword, _) => {
                invalid(*keyword, "locals must come before the first statement")
            }
        };
        self.emit(lowered)
    }

    /// An expression that is a whole statement.
    fn action(&mut self, expr: &Expr<'_>) -> Lowered<Node> {
        self.has_effect = false;
        let (node, _) = self.effect(expr)?;
        if !self.has_effect {
            self.forbid_in_ue1(expr.span, "a statement that has no effect")?;
        }
        Ok(node)
    }

    fn assignment(&mut self, target: &Expr<'_>, value: &Expr<'_>) -> Lowered<Instruction> {
        let Operand { node, ty } = self.value(target)?;
        if matches!(ty, Type::StaticArray(..)) {
            return invalid(target.span, "a static array cannot be assigned whole");
        }
        let value = self.value_for(value, Destination { ty: &ty, coerces: false })?;
        let is_ue3_allowed = self.context.dialect.predating(Engine::Ue3).is_none();
        let value = if (&ty, &value.ty) == (&Type::PLANE, &Type::VECTOR) && is_ue3_allowed {
            Node { span: value.node.span, operation: Operation::WithUnknownW(Box::new(value.node)) }
        } else {
            self.convert(value, &ty, false)?
        };
        match node.operation {
            Operation::Array(mut call) if call.method == ArrayMethod::Length => {
                (call.method, call.arguments) = (ArrayMethod::SetLength, vec![value]);
                Ok(Instruction::Evaluate(Node { operation: Operation::Array(call), ..node }))
            }
            operation => Ok(Instruction::Assign(writable(Node { operation, ..node })?, value)),
        }
    }

    fn return_value(&mut self, keyword: Fragment<'_>, value: Option<&Expr<'_>>) -> Lowered<Node> {
        match (self.returns.clone(), value) {
            (Some(ty), Some(value)) => self.value_as(value, &ty),
            (None, None) => Ok(Operand::constant(Stored::NOTHING, Type::None, keyword.into()).node),
            (Some(ty), None) => invalid(
                keyword,
                format!("this function must return {}", self.program.describe(&ty)),
            ),
            (None, Some(value)) => invalid(value.span, "this function returns nothing"),
        }
    }

    fn branches(
        &mut self,
        branches: &[(Expr<'_>, Statement<'_>)],
        otherwise: Option<&Statement<'_>>,
    ) -> Lowered<()> {
        let end = self.jumps.label();
        for (condition, body) in branches {
            let next = self.jumps.label();
            self.jump_unless(condition, next)?;
            self.statement(body)?;
            self.jump(end);
            self.mark(next);
        }
        otherwise.map_or(Ok(()), |body| self.statement(body))?;
        self.mark(end);
        Ok(())
    }

    /// Lowers a loop's body, and marks where `continue` goes.
    fn loop_body(&mut self, body: &Statement<'_>, end: Label) -> Lowered<()> {
        let next = self.jumps.label();
        self.jumps.on_break.push(end);
        self.jumps.on_continue.push(next);
        self.statement(body)?;
        self.jumps.on_break.pop();
        self.jumps.on_continue.pop();
        self.mark(next);
        Ok(())
    }

    fn repetition(&mut self, parts: &Loop<'_>) -> Lowered<()> {
        let (start, end) = (self.jumps.label(), self.jumps.label());
        self.block(parts.first.as_slice())?;
        self.mark(start);
        if let Some(condition) = &parts.condition {
            self.jump_unless(condition, end)?;
        }
        self.loop_body(&parts.body, end)?;
        self.block(parts.step.as_slice())?;
        match &parts.until {
            Some(condition) => self.jump_unless(condition, start)?,
            None => self.jump(start),
        }
        self.mark(end);
        Ok(())
    }

    /// Puts a value in a new slot, and returns a way to name it.
    fn remember(&mut self, operand: Operand) -> Lowered<impl Fn() -> Operand + use<>> {
        let (ty, span) = (operand.ty, operand.node.span);
        let blank = self.context.blank(&ty, span)?;
        let slot = self.add_slot(blank);
        let variable = move || Operand::load(Root::Local(slot), false, ty.clone(), span);
        self.code.push(Instruction::Assign(writable(variable().node)?, operand.node));
        Ok(variable)
    }

    fn switch(&mut self, subject: &Expr<'_>, body: &[Statement<'_>]) -> Lowered<()> {
        let subject = match self.value(subject) {
            Ok(Operand { ty: Type::Object(_), .. }) if let Some(doubt) = self.doubt.take() => {
                return self.emit(Err(Refusal::Unavailable(doubt)));
            }
            Ok(subject) => self.remember(subject)?,
            Err(refusal) => return self.emit(Err(refusal)),
        };
        let end = self.jumps.label();
        let mut otherwise = None;
        let labels: Vec<_> = body.iter().map(|_| self.jumps.label()).collect();
        for (statement, &label) in body.iter().zip(&labels) {
            match statement {
                Statement::Case(_, Some(value)) => {
                    let matches = self.value_as(value, &subject().ty).map(|node| {
                        let operation = Operation::Matches(Box::new([subject().node, node]));
                        Node { operation, span: value.span }
                    });
                    let next = self.jumps.label();
                    self.emit(matches.map(|matches| Instruction::JumpUnless(matches, next.0)))?;
                    self.jump(label);
                    self.mark(next);
                }
                Statement::Case(_, None) => otherwise = otherwise.or(Some(label)),
                _ => {}
            }
        }
        self.jump(otherwise.unwrap_or(end));
        self.jumps.on_break.push(end);
        for (statement, label) in body.iter().zip(labels) {
            match statement {
                Statement::Case(..) => self.mark(label),
                _ => self.statement(statement)?,
            }
        }
        self.jumps.on_break.pop();
        self.mark(end);
        Ok(())
    }

    fn for_each(&mut self, iterator: &Expr<'_>, body: &Statement<'_>) -> Lowered<()> {
        let code_length = self.code.len();
        match self.array_iteration(iterator) {
            Ok((start, end)) => {
                self.loop_body(body, end)?;
                self.jump(start);
                self.mark(end);
                Ok(())
            }
            Err(refusal) => {
                // Half a head would jump to an end that is never marked.
                self.code.truncate(code_length);
                self.emit(Err(refusal))
            }
        }
    }

    /// The head of `foreach Array(Item, Index)`, with the labels of its start and its end.
    fn array_iteration(&mut self, iterator: &Expr<'_>) -> Lowered<(Label, Label)> {
        let span = iterator.span;
        let over_array = match &iterator.kind {
            ExprKind::Call(array, arguments) => match (self.value(array), &arguments[..]) {
                (
                    Ok(found @ Operand { ty: Type::DynamicArray(_), .. }),
                    [Some(item), index @ ..],
                ) => Some((array, found, item, index)),
                _ => None,
            },
            _ => None,
        };
        let Some((array, found, item, index)) = over_array else {
            return unavailable(span, "this iterator, which needs a running game");
        };
        self.require(Engine::Ue3, span, "`foreach` over an array")?;
        let (start, end) = (self.jumps.label(), self.jumps.label());
        let counter = self.remember(Operand::constant(-1, Type::Int, span))?;
        self.mark(start);
        let (next, _) = self.operator("++", Notation::Prefix, vec![counter()], span)?;
        let operands = vec![
            Operand { node: next, ty: Type::Int },
            self.array_call(found, ArrayMethod::Length, Vec::new(), span)?,
        ];
        let (is_inside, _) = self.operator("<", Notation::Infix, operands, span)?;
        self.code.push(Instruction::JumpUnless(is_inside, end.0));
        let array = self.value(array)?;
        let element = self.element(array, counter().node, span)?;
        for (target, value) in std::iter::once((item, element))
            .chain(index.iter().flatten().map(|index| (index, counter())))
        {
            let target = self.value(target)?;
            let value = self.convert(value, &target.ty, false)?;
            self.code.push(Instruction::Assign(writable(target.node)?, value));
        }
        Ok((start, end))
    }
}

fn leave(targets: &[Label], keyword: Fragment<'_>) -> Lowered<Instruction> {
    match targets.last() {
        Some(label) => Ok(Instruction::Jump(label.0)),
        None => invalid(keyword, format!("`{keyword}` has no loop to act on here")),
    }
}
