//! What a run changed and called, by the names that a setting would use.

use std::sync::Arc;

use super::context::Context;
use super::machine::{Recorded, Variable};
use super::made_call::{Argument, MadeCall, Unworked};
use super::routine::PassedArgument;
use super::stored::Stored;
use crate::lang::Type;
use crate::text::{CaselessStr, Problem};
use crate::value::Value;

/// A variable that script assigned to, or an object's state.
#[derive(Clone)]
pub struct Write {
    pub path: String,
    /// `None` if only a game knows it.
    pub before: Option<Value>,
    pub after: Value,
    pub is_change: bool,
}

/// Each variable that was assigned to, and then each change of state.
pub fn writes(context: &Context<'_>, variables: &[Variable]) -> Result<Vec<Write>, Problem> {
    let mut writes = Vec::new();
    for variable in variables.iter().filter(|variable| variable.is_written) {
        writes.extend(writes_to(context, variable, &variable.value)?);
    }
    for &(object, state) in &context.entered_states {
        let first = context.first_state_of(object);
        let [before, after] = [first, state].map(|state| {
            Value::Name(state.map_or("None", |id| context.program.state(id).name.as_str()).into())
        });
        let path = context.path_of(object, "state");
        writes.push(Write { path, before: Some(before), after, is_change: state != first });
    }
    Ok(writes)
}

fn writes_to(
    context: &Context<'_>,
    variable: &Variable,
    value: &Stored,
) -> Result<Vec<Write>, Problem> {
    let mut writes = Writes { context, found: Vec::new() };
    if let Some((owner, member)) = variable.declaration {
        let path = context.path_of(owner, context.name_of(member));
        writes.compare(path, &context.type_of(member), &variable.before, value)?;
    }
    Ok(writes.found)
}

struct Writes<'c, 'p> {
    context: &'c Context<'p>,
    found: Vec<Write>,
}

impl Writes<'_, '_> {
    fn compare(
        &mut self,
        path: String,
        ty: &Type,
        before: &Stored,
        after: &Stored,
    ) -> Result<(), Problem> {
        if after.why_unknown().is_some() {
            return self.compare_known_parts(&path, ty, before, after);
        }
        after.check_known()?;
        let is_known = before.check_known().is_ok() && !matches!(before, Stored::Absent);
        let value = |stored| Value::from_stored(self.context, stored, ty);
        self.found.push(Write {
            path,
            before: is_known.then(|| value(before)),
            after: value(after),
            is_change: !(is_known && before.is_same_as(after) && before.has_bytes_of(after)),
        });
        Ok(())
    }

    /// Code may set one member of a struct whose others only a game knows.
    fn compare_known_parts(
        &mut self,
        path: &str,
        ty: &Type,
        before: &Stored,
        after: &Stored,
    ) -> Result<(), Problem> {
        let Stored::List(after) = after else { return Ok(()) };
        for (position, after) in after.iter().enumerate() {
            let (suffix, ty) = self.context.part_of(ty, position);
            let before = before.items().get(position).unwrap_or(&Stored::Absent);
            self.compare(format!("{path}{suffix}"), &ty, before, after)?;
        }
        Ok(())
    }
}

/// `writes` are those that stand at the end of the run.
pub fn made_call(
    context: &Context<'_>,
    recorded: &Recorded,
    variables: &[Variable],
    writes: &[Write],
) -> MadeCall {
    let Recorded { shape, operands, seen } = recorded;
    let mut operands = operands.iter();
    let mut next = |passage: Option<&PassedArgument>| match passage
        .zip(passage.and_then(|_| operands.next()))
    {
        Some((passage, value)) => argument(context, passage, value),
        None => Argument::Omitted,
    };
    let seen = seen.iter().flat_map(|(slot, value)| writes_to(context, &variables[*slot], value));
    let seen: Vec<_> = seen.flatten().map(|write| (write.path, write.after)).collect();
    let is_lost = |(path, value): &&(String, Value)| {
        !writes.iter().any(|write| write.path.is(path) && write.after.is_same_as(value))
    };
    MadeCall {
        function: shape.function.clone(),
        on: next(Some(&shape.on)),
        arguments: shape.arguments.iter().map(Option::as_ref).map(next).collect(),
        before: seen.iter().filter(is_lost).cloned().collect(),
        seen,
        kind: shape.kind,
        text: shape.text.clone(),
    }
}

fn argument(context: &Context<'_>, passage: &PassedArgument, value: &Stored) -> Argument {
    match value.check_known() {
        Ok(()) => Argument::Value(Value::from_stored(context, value, &passage.ty)),
        Err(why) => {
            let PassedArgument { text, is_lone, .. } = passage;
            Argument::Text(Unworked { text: text.clone(), is_lone: *is_lone, why: Arc::new(why) })
        }
    }
}
