//! Pairs a script function's parameters with a helper's, and calls it.

use crate::eval::Interpreter;
use crate::generate::{Answer, Datum, Formal, Helper, Shape, Signature};
use crate::script::{Engine, FunctionId, Program};
use crate::text::Problem;

pub struct Binding<'p> {
    pub helper: &'static Helper,
    function: FunctionId,
    engine: Engine,
    parameter_count: usize,
    returns: Shape,
    /// The function's own formals, in the helper's order.
    formals: Vec<Formal<'p>>,
}

impl<'p> Binding<'p> {
    /// Parameters pair up by type, and in order among those of one type. `None` if they cannot.
    pub fn new(
        program: &Program<'p>,
        function: FunctionId,
        reference: FunctionId,
        engine: Engine,
    ) -> Option<Self> {
        let helper = Helper::named(&program.function(reference).name)?;
        let (mut own, wanted) =
            (Signature::of(program, function)?, Signature::of(program, reference)?);
        let mut take = |wanted: &Formal<'_>| {
            let same = |formal: &Formal<'_>| {
                (formal.shape, formal.is_out) == (wanted.shape, wanted.is_out)
            };
            Some(own.formals.remove(own.formals.iter().position(same)?))
        };
        let formals = wanted.formals.iter().map(&mut take).collect::<Option<_>>()?;
        (own.returns == wanted.returns && own.formals.iter().all(|formal| formal.is_optional)).then(
            || Self {
                helper,
                function,
                engine,
                parameter_count: program.function(function).parameters.len(),
                returns: own.returns,
                formals,
            },
        )
    }

    pub fn is_reordered(&self) -> bool {
        !self.formals.is_sorted_by_key(|formal| formal.position)
    }

    pub(super) fn list_capacity(&self) -> usize {
        self.formals.iter().find_map(|formal| formal.capacity).unwrap_or(usize::MAX)
    }

    /// The names of its `out` parameters, in the order of [`Answer::outs`].
    pub fn out_names(&self) -> impl Iterator<Item = &'p str> {
        self.formals.iter().filter(|formal| formal.is_out).map(|formal| formal.name)
    }

    /// What the Rust port gives, with text printed as the engine would.
    pub(super) fn expected(&self, inputs: &[Datum]) -> Answer {
        let mut answer = self.helper.answer(inputs);
        if let Datum::Printed(plane) = answer.value {
            answer.value = Datum::String(format!("{plane:.*}", self.engine.printed_decimals()));
        }
        answer
    }

    pub(super) fn call(
        &self,
        interpreter: &mut Interpreter<'_>,
        inputs: &[Datum],
    ) -> Result<Answer, Problem> {
        let mut arguments = vec![None; self.parameter_count];
        for (index, formal) in self.formals.iter().enumerate() {
            let values = inputs.get(index).map_or_else(
                || formal.values(&formal.shape.stale_value()),
                |input| formal.values(input),
            );
            for (argument, value) in arguments[formal.position..].iter_mut().zip(values) {
                *argument = Some(value);
            }
        }
        let (value, parameters) = interpreter.call(self.function, arguments)?;
        let outs = self.formals.iter().filter(|formal| formal.is_out);
        Ok(Answer {
            value: self.returns.read(&value),
            outs: outs.map(|formal| formal.shape.read(&parameters[formal.position])).collect(),
        })
    }

    /// The arguments as `uplane eval` takes them, in the function's own order.
    pub fn arguments_text(&self, inputs: &[Datum], constructor: &str) -> String {
        let mut arguments = vec![String::new(); self.parameter_count];
        for (index, formal) in self.formals.iter().enumerate() {
            arguments[formal.position] = inputs
                .get(index)
                .map_or_else(|| formal.name.to_owned(), |input| input.to_script(constructor));
            if let (Some(Datum::Planes(planes)), Some(_)) = (inputs.get(index), formal.capacity) {
                arguments[formal.position + 1] = planes.len().to_string();
            }
        }
        arguments.join(", ").trim_end_matches([',', ' ']).to_owned()
    }
}
