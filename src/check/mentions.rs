//! What a function does with each variable, in the order of its text.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::lang::ast::{Expr, ExprKind, Function, Statement};
use crate::lang::{ClassId, Program};
use crate::text::{Fragment, Span};

#[derive(Default)]
pub struct Mentions {
    /// By the lower-case name of the variable.
    by_variable: FxHashMap<String, Vec<Mention>>,
    /// The [`spelling`] of each thing whose `W` is used.
    with_w: FxHashSet<String>,
}

pub struct Mention {
    /// Where the statement ends, for an assignment, since its value is worked out first.
    at: Span,
    /// The variable with any members and indices, as [`spelling`] gives it.
    pub path: String,
    pub usage: Usage,
}

pub enum Usage {
    Assigned,
    Argument { function: String, position: usize },
    Other,
}

/// The variable that an expression is, or is a part of.
pub fn root<'a>(expr: &Expr<'a>) -> Option<Fragment<'a>> {
    match &expr.kind {
        ExprKind::Identifier(name) => Some(*name),
        ExprKind::Member(owner, _) => root(owner),
        ExprKind::Index(pair) => root(&pair[0]),
        _ => None,
    }
}

/// Code without what does not tell one variable from another.
pub fn spelling(code: &str) -> String {
    code.split_whitespace().collect::<String>().to_ascii_lowercase()
}

impl Mentions {
    pub fn in_function<'p>(program: &Program<'p>, class: ClassId, function: &Function<'p>) -> Self {
        let (mut all, text) = (Self::default(), program.class(class).file.text());
        program.each_statement(function, |outermost| {
            outermost.walk(&mut |statement| match statement {
                Statement::Assign(pair) => {
                    let [target, value] = &**pair;
                    all.add(text, value, value.span, Usage::Other);
                    all.add(text, target, value.span.end(), Usage::Assigned);
                }
                _ => statement.each_expr(|expr, _| all.add(text, expr, expr.span, Usage::Other)),
            });
        });
        for mentions in all.by_variable.values_mut() {
            mentions.sort_by_key(|mention| mention.at);
        }
        all
    }

    /// Those of a variable that come after the assignment of `value` to it.
    pub fn after(&self, variable: &str, value: Span) -> &[Mention] {
        let all =
            self.by_variable.get(&variable.to_ascii_lowercase()).map_or(&[][..], Vec::as_slice);
        &all[all.partition_point(|mention| mention.at <= value.end())..]
    }

    pub fn reads_w_of(&self, code: &str) -> bool {
        self.with_w.contains(&spelling(code))
    }

    fn add(&mut self, text: Fragment<'_>, expr: &Expr<'_>, at: Span, usage: Usage) {
        if let Some(variable) = root(expr) {
            let path = spelling(text.get(expr.span).unwrap_or_default());
            self.with_w.extend(path.strip_suffix(".w").map(str::to_owned));
            let list = self.by_variable.entry(variable.to_ascii_lowercase()).or_default();
            list.push(Mention { at, path, usage });
        } else if let ExprKind::Call(callee, arguments) = &expr.kind {
            let function = callee.last_name().map_or("", Fragment::as_str);
            for (position, argument) in arguments.iter().enumerate() {
                if let Some(argument) = argument {
                    let usage = Usage::Argument { function: function.to_owned(), position };
                    self.add(text, argument, argument.span, usage);
                }
            }
        } else {
            expr.kind.each_child(|child| self.add(text, child, child.span, Usage::Other));
        }
    }
}
