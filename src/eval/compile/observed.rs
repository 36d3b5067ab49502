//! The checkpoints that code gets when it is lowered for typed calls.

use super::code::{Form, Node, StepList};
use super::compiler::Compiler;
use super::lowered::Lowered;
use crate::eval::routine::{Action, Control};
use crate::eval::trace::{Check, Relation};
use crate::lang::Type;
use crate::lang::ast::{Expr, ExprKind, Statement};
use crate::lang::destination::is_lazy;
use crate::lang::natives::Native;
use crate::text::Span;

impl Compiler<'_, '_> {
    fn checkpoint(&self, check: Check, ty: Type, span: Span) -> StepList {
        let mut code = StepList::default();
        if self.context.is_watched {
            code = code.then(Action::Observe(check, ty), span);
        }
        code
    }

    /// One that has others inside it needs none, since its condition has one.
    pub(super) fn observe_statement(&mut self, statement: &Statement<'_>) {
        let span = match statement {
            Statement::Expr(expr) | Statement::Goto(expr) => expr.span,
            Statement::Assign(pair) => pair[0].span.to(pair[1].span),
            Statement::Return(keyword, Some(value)) => keyword.span().to(value.span),
            Statement::Return(keyword, None) | Statement::Continue(keyword) => keyword.span(),
            // A `break` often follows a `return`, where it can never run.
            _ => return,
        };
        self.observe_run(span);
    }

    pub(super) fn observe_run(&mut self, span: Span) {
        self.emit(self.checkpoint(Check::Statement, Type::None, span));
    }

    /// For a loop whose body is not lowered, and so is never reached.
    pub(super) fn observe_skipped(&mut self, span: Span) {
        let never = self.checkpoint(Check::Loop, Type::None, span);
        self.emit(StepList::default().then(Control::Jump(never.distance()), span).and(never));
    }

    /// A bool that chooses what runs next.
    pub(super) fn condition(&mut self, expr: &Expr<'_>) -> Lowered<Node> {
        let node = self.value_as(expr, &Type::Bool)?;
        let is_observed = has_own_checkpoint(expr) || matches!(node.form, Form::Constant(_));
        Ok(if is_observed { node } else { self.observed_bool(node, expr.span) })
    }

    pub(super) fn observed_bool(&self, node: Node, span: Span) -> Node {
        if !self.context.is_watched {
            return node;
        }
        let code = StepList::from(node).and(self.checkpoint(Check::Condition, Type::Bool, span));
        Node { form: Form::Computed(code), span }
    }

    /// `operands` leaves two values of that type, and `compare` makes a bool of them.
    pub(super) fn observed_comparison(
        &self,
        operands: StepList,
        (relation, ty): (Relation, Type),
        compare: impl FnOnce(StepList) -> Node,
        span: Span,
    ) -> Node {
        if matches!(ty, Type::Int | Type::Byte | Type::Enum(_) | Type::Float) {
            return compare(operands.and(self.checkpoint(Check::Comparison(relation), ty, span)));
        }
        self.observed_bool(compare(operands.and(self.checkpoint(Check::Operands, ty, span))), span)
    }

    /// For the natives that choose between their arguments. It goes after those.
    pub(super) fn observed_limits(&self, native: &Native, span: Span) -> StepList {
        let arguments = native.parameters.len();
        let checks = match native.name {
            "Min" | "Max" | "FMin" | "FMax" | "Clamp" | "FClamp" => {
                (1..arguments).map(|limit| Check::Limit { limit, arguments }).collect()
            }
            "Abs" => vec![Check::Sign],
            _ => Vec::new(),
        };
        checks.into_iter().fold(StepList::default(), |code, check| {
            code.and(self.checkpoint(check, Type::None, span))
        })
    }
}

fn has_own_checkpoint(expr: &Expr<'_>) -> bool {
    match &expr.kind {
        ExprKind::Prefix(symbol, inner) if *symbol == "!" => has_own_checkpoint(inner),
        ExprKind::Infix(symbol, _) => is_lazy(symbol) || Relation::from_symbol(symbol).is_some(),
        _ => false,
    }
}
