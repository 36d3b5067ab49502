//! One call of a function beside what its helper gives, for those who judge that themselves.

use super::binding::{Binding, Outputs, Outs};
use crate::compare::inputs::{Inputs, Purpose, Seeder};
use crate::compare::running::side::{CallMode, Side};
use crate::eval::{Conduct, Value};
use crate::generate::Answer;
use crate::text::Problem;

pub struct Answers {
    pub arguments: Vec<Value>,
    pub outputs: Outputs,
    pub expected: Answer,
    pub actual: Answer,
}

/// A function that stands for a helper, and what seeds any chance in it.
pub struct Subject<'s> {
    pub side: Side<'s>,
    pub seeder: Seeder<'s>,
}

impl<'s> Subject<'s> {
    pub fn new(side: Side<'s>) -> Self {
        Self { seeder: Seeder::new(&[side.target], Vec::new(), side.setup, Purpose::Helper), side }
    }

    pub fn call(
        &self,
        binding: &Binding,
        inputs: &mut Inputs,
        outs: Outs,
        mode: CallMode<'_>,
    ) -> Conduct {
        self.side.call(
            &binding.typed_arguments(&inputs.given_values(), outs),
            &self.seeder,
            inputs,
            mode,
        )
    }

    /// `inputs` are the helper's. The warnings of the call come second.
    pub fn answers(
        &self,
        binding: &Binding,
        inputs: &[Value],
    ) -> (Result<Answers, Problem>, Vec<Problem>) {
        let arguments = binding.arguments(inputs);
        let expected = binding.expected(&binding.inputs(&arguments));
        let mut inputs = Inputs::given(arguments.iter().cloned().zip(binding.rooms()), 0);
        let conduct =
            inputs.settle(|inputs| self.call(binding, inputs, Outs::Stale, CallMode::Plain));
        let outputs = binding.outputs_of(&conduct);
        let answers = conduct.result.map(|_| Answers {
            actual: binding.actual(&outputs, &expected),
            arguments,
            outputs,
            expected,
        });
        (answers, conduct.warnings)
    }
}
