//! Pairs a script function's parameters with a helper's, and calls it.

use crate::eval::{Interpreter, Stored};
use crate::generate::{Answer, Datum, Formal, Helper, Shape, Signature};
use crate::script::{Engine, FunctionId, Program};
use crate::text::Problem;
use crate::{Plane, Rotator};

/// Fills a static array past its count, so that reading too far changes the answer.
const UNUSED_PLANE: Plane = Plane::new(0.0, 0.6, 0.8, -7.0);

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

    /// The result, and then each `out` parameter under the function's own name for it.
    pub fn describe(&self, answer: &Answer) -> String {
        let shown = |datum: &Datum| match datum {
            Datum::Plane(plane) => plane.to_string(),
            Datum::Vector(vector) => vector.to_string(),
            other => other.to_script(""),
        };
        let outs = self.formals.iter().filter(|formal| formal.is_out).zip(&answer.outs);
        let outs = outs.map(|(formal, value)| format!(", {} = {}", formal.name, shown(value)));
        std::iter::once(shown(&answer.value)).chain(outs).collect()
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
            let input = inputs.get(index).cloned().unwrap_or_else(|| formal.shape.stale_value());
            let values = stored(formal, &input);
            for (argument, value) in arguments[formal.position..].iter_mut().zip(values) {
                *argument = Some(value);
            }
        }
        let (value, parameters) = interpreter.call(self.function, arguments)?;
        let outs = self.formals.iter().filter(|formal| formal.is_out);
        Ok(Answer {
            value: read(self.returns, &value),
            outs: outs.map(|formal| read(formal.shape, &parameters[formal.position])).collect(),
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

/// The evaluator's value for each of a formal's parameters.
fn stored(formal: &Formal<'_>, datum: &Datum) -> Vec<Stored> {
    let of_plane = |plane: &Plane| Stored::from(<[f32; 4]>::from(*plane));
    vec![match datum {
        Datum::Bool(truth) => (*truth).into(),
        Datum::Int(number) => (*number).into(),
        Datum::Float(number) => (*number).into(),
        Datum::String(text) => text.as_str().into(),
        Datum::Vector(vector) => <[f32; 3]>::from(*vector).into(),
        &Datum::Rotator(Rotator { pitch, yaw, roll }) => [pitch, yaw, roll].into(),
        Datum::Plane(plane) | Datum::Printed(plane) => of_plane(plane),
        Datum::Planes(planes) => {
            let mut items: Vec<_> = planes.iter().map(of_plane).collect();
            if let Some(capacity) = formal.capacity {
                items.resize(capacity, of_plane(&UNUSED_PLANE));
                return vec![Stored::List(items), (planes.len() as i32).into()];
            }
            Stored::List(items)
        }
    }]
}

fn read(shape: Shape, value: &Stored) -> Datum {
    match shape {
        Shape::Bool => Datum::Bool(value.bool()),
        Shape::Int => Datum::Int(value.int()),
        Shape::Float => Datum::Float(value.float()),
        Shape::String => Datum::String(value.text().to_owned()),
        Shape::Vector => Datum::Vector(value.floats().into()),
        Shape::Rotator => {
            let [pitch, yaw, roll] = value.angles();
            Datum::Rotator(Rotator::new(pitch, yaw, roll))
        }
        Shape::Plane => Datum::Plane(value.floats().into()),
        Shape::Planes => {
            Datum::Planes(value.items().iter().map(|item| Plane::from(item.floats())).collect())
        }
    }
}
