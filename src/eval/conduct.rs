//! A call with values for its arguments, and all that it did.

use super::changes::Write;
use super::context::Own;
use super::made_call::MadeCall;
use super::trace::{ForcedComparisons, Trace};
use crate::lang::FunctionId;
use crate::text::{Code, Problem};
use crate::value::Value;

pub struct TypedCall<'c> {
    pub own: Own,
    pub function: FunctionId,
    /// One for each parameter that is declared. `None` leaves it out, or makes an `out` parameter that
    /// is not optional start at zero. One that the setup fixes is passed over.
    pub arguments: &'c [Option<Value>],
    pub overrulings: &'c [ForcedComparisons],
    pub step_limit: usize,
}

#[derive(Clone)]
pub struct Conduct {
    pub result: Result<Option<Value>, Problem>,
    pub outs: Vec<(String, Value)>,
    pub writes: Vec<Write>,
    pub calls: Vec<MadeCall>,
    pub log: Vec<String>,
    pub warnings: Vec<Problem>,
    pub steps: usize,
    /// It is empty unless the call was a typed one.
    pub notes: Notes,
}

/// What the machine notes down during a typed call.
#[derive(Clone, Default)]
pub struct Notes {
    pub trace: Trace,
    /// The variables that the world gave, as settings would give them.
    pub variables: Vec<(String, Value)>,
    /// The answers that it gave, as stubs would give them.
    pub answers: Vec<(String, Value)>,
    /// Whether the call had each variable that the evaluator sets.
    pub used_settings: Vec<bool>,
}

impl Conduct {
    /// UT99 then goes on, but writes of it in its log.
    pub fn goes_out_of_bounds(&self) -> bool {
        self.warnings.iter().any(|warning| warning.code == Code::OutOfBounds)
    }

    /// That of a function which does nothing but give these.
    pub fn giving(result: Result<Option<Value>, Problem>, outs: Vec<(String, Value)>) -> Self {
        Self {
            result,
            outs,
            writes: Vec::new(),
            calls: Vec::new(),
            log: Vec::new(),
            warnings: Vec::new(),
            steps: 0,
            notes: Notes::default(),
        }
    }

    /// The result, the `out` parameters, and the variables that were assigned to.
    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut Value> {
        let outs = self.outs.iter_mut().map(|(_, value)| value);
        self.result
            .iter_mut()
            .flatten()
            .chain(outs)
            .chain(self.writes.iter_mut().map(|write| &mut write.after))
    }

    pub fn changes(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.writes.iter().filter(|write| write.is_change).map(|write| (&*write.path, &write.after))
    }
}
