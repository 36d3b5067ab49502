//! Statements, lowered to jumps.

use super::code::{Form, Node, Place, StepList};
use super::compiler::Compiler;
use super::destination::Destination;
use super::jumps::Label;
use super::lowered::{Lowered, Operand, invalid};
use super::place::{changeable, writable};
use crate::eval::routine::{Action, ArrayMethod, Control};
use crate::eval::stored::Stored;
use crate::eval::trace::Relation;
use crate::lang::ast::{Expr, ExprKind, Loop, Statement};
use crate::lang::{Engine, Type};
use crate::text::{Code, Fragment, Problem};

impl Compiler<'_, '_> {
    pub(super) fn body(&mut self, statements: &[Statement<'_>]) -> Lowered<()> {
        self.block(statements)?;
        if let Some(span) = self.jumps.first_undefined() {
            return invalid(Code::UnknownName, span, "there is no such label in this function");
        }
        self.jumps.resolve(&mut self.code);
        Ok(())
    }

    /// Gives a parameter this value if its argument is omitted.
    pub(super) fn parameter_default(
        &mut self,
        parameter: usize,
        value: &Expr<'_>,
        ty: &Type,
    ) -> Lowered<()> {
        let code = self.value_as(value, ty)?.kept_in(parameter);
        self.code.push((Control::JumpIfGiven { parameter, distance: code.distance() }, value.span));
        self.emit(code);
        Ok(())
    }

    fn block(&mut self, statements: &[Statement<'_>]) -> Lowered<()> {
        let mut after_locals =
            statements.iter().skip_while(|first| matches!(first, Statement::Local(..)));
        after_locals.try_for_each(|statement| self.statement(statement))
    }

    pub(super) fn mark(&mut self, label: Label) {
        self.jumps.mark(label, self.code.len());
    }

    pub(super) fn jump(&mut self, label: Label) {
        self.jumps.pending.push((self.code.len(), label));
        self.code.push((Control::Jump(0), self.span));
    }

    pub(super) fn jump_unless(&mut self, condition: Node, label: Label) {
        let span = condition.span;
        self.emit(condition.into());
        self.jumps.pending.push((self.code.len(), label));
        self.code.push((Control::JumpUnless(0), span));
    }

    fn refuse(&mut self, problem: Box<Problem>) {
        self.code.push((Control::Refuse(problem), self.span));
    }

    /// Ends a statement by handing what was lowered to `finish`. If the statement cannot be run, the
    /// reason takes its place in the code.
    pub(super) fn settle<T>(
        &mut self,
        lowered: Lowered<T>,
        finish: impl FnOnce(&mut Self, T),
    ) -> Lowered<()> {
        match lowered {
            Ok(lowered) => finish(self, lowered),
            Err(refusal) => {
                let code = self.code_for_refusal(refusal)?;
                self.emit(code);
            }
        }
        self.doubt = None;
        Ok(())
    }

    /// Jumps to the label if the condition is false.
    fn test(&mut self, condition: &Expr<'_>, label: Label) -> Lowered<()> {
        let condition = self.condition(condition);
        self.settle(condition, |this, condition| this.jump_unless(condition, label))
    }

    fn statement(&mut self, statement: &Statement<'_>) -> Lowered<()> {
        self.observe_statement(statement);
        let code = match statement {
            Statement::Empty => return Ok(()),
            Statement::Block(_, statements) => return self.block(statements),
            Statement::If(branches, otherwise) => {
                return self.branches(branches, otherwise.as_deref());
            }
            Statement::Loop(parts) => return self.repetition(parts),
            Statement::Switch(subject, body) => return self.switch(subject, body),
            Statement::ForEach(iterator, body) => return self.for_each(iterator, body),
            Statement::Label(name) => return self.label(*name),
            Statement::Assert(condition) => return self.assertion(condition),
            Statement::Break(keyword) => {
                return self.settle(innermost(&self.jumps.on_break, *keyword), Self::jump);
            }
            Statement::Continue(keyword) => {
                return self.settle(innermost(&self.jumps.on_continue, *keyword), Self::jump);
            }
            Statement::Goto(target) => return self.goto(target),
            Statement::Expr(expr) => self.action(expr).map(Node::discarded),
            Statement::Assign(pair) => self.assignment(&pair[0], &pair[1]),
            Statement::Return(keyword, value) => {
                self.return_value(*keyword, value.as_ref()).map(Node::returned)
            }
            Statement::Case(keyword, _) => invalid(
                Code::MisplacedStatement,
                *keyword,
                "this is not directly inside a `switch`",
            ),
            Statement::Error(problem) => Err(Problem::clone(problem).into()),
            Statement::Local(keyword, _) => {
                let message = "locals must come before the first statement";
                invalid(Code::MisplacedStatement, *keyword, message)
            }
        };
        self.settle(code, Self::emit)
    }

    fn label(&mut self, name: Fragment<'_>) -> Lowered<()> {
        let label = self.jumps.named(name);
        if self.jumps.is_marked(label) {
            let message = format!("the label `{name}` is declared twice");
            return invalid(Code::DeclaredTwice, name, message);
        }
        self.mark(label);
        Ok(())
    }

    fn goto(&mut self, target: &Expr<'_>) -> Lowered<()> {
        let label = match target.kind {
            ExprKind::Identifier(name) | ExprKind::Name(name) => Ok(self.jumps.named(name)),
            _ => invalid(
                Code::MisplacedStatement,
                target.span,
                "in a function, `goto` takes a label",
            ),
        };
        self.settle(label, Self::jump)
    }

    fn assertion(&mut self, condition: &Expr<'_>) -> Lowered<()> {
        let (failed, passed) = (self.jumps.label(), self.jumps.label());
        self.test(condition, failed)?;
        self.jump(passed);
        self.mark(failed);
        self.refuse(
            Problem::error(Code::FailedAssertion, condition.span, "this assertion fails").into(),
        );
        self.mark(passed);
        Ok(())
    }

    /// An expression that is a whole statement.
    fn action(&mut self, expr: &Expr<'_>) -> Lowered<Node> {
        self.has_effect = false;
        self.whole_statement = Some(expr.span);
        let (node, _) = self.effect(expr)?;
        if !self.has_effect {
            self.forbid_in_ue1(expr.span, "a statement that has no effect")?;
        }
        Ok(node)
    }

    fn assignment(&mut self, target: &Expr<'_>, value: &Expr<'_>) -> Lowered<StepList> {
        let Operand { node, ty } = self.value(target)?;
        if matches!(ty, Type::StaticArray(..)) {
            let message = "a static array cannot be assigned whole";
            return invalid(Code::TypeMismatch, target.span, message);
        }
        let value = self.value_for(value, Destination { ty: &ty, coerces: false })?;
        let is_ue3_allowed = self.context.dialect.predating(Engine::Ue3).is_none();
        let value = if (&ty, &value.ty) == (&Type::PLANE, &Type::VECTOR) && is_ue3_allowed {
            value.node.apply(Action::WithUnknownW)
        } else {
            self.convert(value, &ty, false)?
        };
        match node.form {
            Form::Length(array) => {
                Ok(array.call(ArrayMethod::SetLength, vec![value], node.span).discarded())
            }
            _ => {
                // The models of natives set variables that script cannot.
                let is_model = Some(self.class) == self.program.stand_in();
                Ok(if is_model { changeable(node) } else { writable(node) }?.assign(value))
            }
        }
    }

    fn return_value(&mut self, keyword: Fragment<'_>, value: Option<&Expr<'_>>) -> Lowered<Node> {
        match (self.returns.clone(), value) {
            (Some(ty), Some(value)) => self.value_as(value, &ty),
            (None, None) => Ok(Operand::constant(Stored::NOTHING, Type::None, keyword.into()).node),
            (Some(ty), None) => {
                let message = format!("this function must return {}", self.program.describe(&ty));
                invalid(Code::TypeMismatch, keyword, message)
            }
            (None, Some(value)) => {
                invalid(Code::TypeMismatch, value.span, "this function returns nothing")
            }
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
            self.test(condition, next)?;
            self.statement(body)?;
            self.jump(end);
            self.mark(next);
        }
        otherwise.map_or(Ok(()), |body| self.statement(body))?;
        self.mark(end);
        Ok(())
    }

    /// Lowers a loop's body, and marks where `continue` goes.
    pub(super) fn loop_body(&mut self, body: &Statement<'_>, end: Label) -> Lowered<()> {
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
            self.test(condition, end)?;
        }
        self.loop_body(&parts.body, end)?;
        self.block(parts.step.as_slice())?;
        match &parts.until {
            Some(condition) => self.test(condition, start)?,
            None => self.jump(start),
        }
        self.mark(end);
        Ok(())
    }

    /// Puts a value in a new slot, and returns a way to name it.
    pub(super) fn remember(&mut self, operand: Operand) -> Lowered<impl Fn() -> Operand + use<>> {
        let (ty, span) = (operand.ty, operand.node.span);
        let blank = self.context.blank(&ty, span)?;
        let slot = self.add_slot(blank);
        self.emit(Place::local(slot, span).assign(operand.node));
        Ok(move || Operand::local(slot, ty.clone(), span))
    }

    fn switch(&mut self, subject: &Expr<'_>, body: &[Statement<'_>]) -> Lowered<()> {
        let subject = match self.value(subject) {
            Ok(Operand { ty: Type::Object(_), .. }) if let Some(doubt) = self.doubt.take() => {
                self.refuse(doubt);
                return Ok(());
            }
            Ok(subject) => self.remember(subject)?,
            Err(refusal) => return self.settle(Err(refusal), Self::emit),
        };
        let end = self.jumps.label();
        let mut otherwise = None;
        let labels: Vec<_> = body.iter().map(|_| self.jumps.label()).collect();
        for (statement, &label) in body.iter().zip(&labels) {
            match statement {
                Statement::Case(_, Some(value)) => {
                    let matches = self.value_as(value, &subject().ty).map(|node| {
                        let Operand { node: subject, ty } = subject();
                        let matches = |code: StepList| code.ending_in(Action::Matches, value.span);
                        self.observed_comparison(
                            StepList::from(subject).and(node),
                            (Relation::Equal, ty),
                            matches,
                            value.span,
                        )
                    });
                    let next = self.jumps.label();
                    self.settle(matches, |this, matches| this.jump_unless(matches, next))?;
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
}

fn innermost(targets: &[Label], keyword: Fragment<'_>) -> Lowered<Label> {
    match targets.last() {
        Some(&label) => Ok(label),
        None => {
            let message = format!("`{keyword}` has no loop to act on here");
            invalid(Code::MisplacedStatement, keyword, message)
        }
    }
}
