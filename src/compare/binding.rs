//! A script function, read in one way as a helper: how to call it, and what it should give.

use super::reading::{Interface, Reading, Slot, Spelling, parameter_too_many, readings};
use crate::eval::{Interpreter, Stored, Value};
use crate::generate::{Answer, Datum, Formal, Helper, Role, Shape, Signature};
use crate::lang::{ClassId, Engine, FunctionId, Program};
use crate::text::{CaselessStr, Problem};
use crate::{Plane, Rotator, Vector};

/// Fills a static array past its count, so that reading too far changes the answer.
const UNUSED_PLANE: Plane = Plane::new(0.0, 0.6, 0.8, -7.0);

/// Its `arguments` are the function's own, in the order of the helper's `inputs`.
pub struct Binding<'p> {
    pub helper: &'static Helper,
    pub reading: Reading,
    pub own: Interface<'p>,
    /// The helper's names for its inputs, and then for its results.
    pub names: Vec<&'p str>,
    /// The class that the function is called on, which may only inherit it.
    class: ClassId,
    function: FunctionId,
    engine: Engine,
    parameter_count: usize,
}

/// What a function gave: its result, and each of its `out` parameters.
pub type Outputs = Vec<(Slot, Datum)>;

/// What the `out` parameters that are not inputs hold before a call.
#[derive(Clone, Copy)]
pub enum Outs {
    /// Values that no function would give, so that one left unset is noticed.
    Stale,
    /// Zero, as the new names of an `eval` expression do.
    Blank,
}

impl Outs {
    fn initial(self, formal: &Formal<'_>) -> Option<Datum> {
        (formal.is_out && matches!(self, Self::Stale)).then(|| formal.shape.stale_value())
    }
}

impl<'p> Binding<'p> {
    /// One for each way that the function can be read, with the plainest first. Where there is
    /// none, the error has the parameter that is one too many, if that is why.
    pub fn all(
        program: &Program<'p>,
        class: ClassId,
        function: FunctionId,
        reference: FunctionId,
        engine: Engine,
    ) -> Result<Vec<Self>, Option<&'p str>> {
        let helper = Helper::named(&program.function(reference).name).ok_or(None)?;
        let signature = Signature::of(program, reference).ok_or(None)?;
        let returns = match program.return_type(function) {
            Some(ty) => Some(Shape::of(&ty).ok_or(None)?),
            None => None,
        };
        let own = Interface { formals: Formal::all_of(program, function).ok_or(None)?, returns };
        let inputs = signature.formals[..helper.inputs.len()].iter().map(|formal| formal.name);
        let outs =
            signature.formals.iter().filter(|formal| formal.is_out).map(|formal| formal.name);
        let names: Vec<_> = inputs.chain(["the result"]).chain(outs).collect();

        let declared = program.function(function);
        let readings = readings(helper, &signature, &own, declared.name.is(helper.name));
        if readings.is_empty() {
            return Err(parameter_too_many(helper, &signature, &own));
        }
        let bindings = readings.into_iter().map(|reading| Self {
            helper,
            reading,
            own: own.clone(),
            names: names.clone(),
            class,
            function,
            engine,
            parameter_count: declared.parameters.len(),
        });
        Ok(bindings.collect())
    }

    pub fn list_capacity(&self) -> usize {
        self.own.formals.iter().find_map(|formal| formal.capacity).unwrap_or(usize::MAX)
    }

    pub fn arguments(&self, inputs: &[Datum]) -> Vec<Datum> {
        let spelled = self.reading.inputs.iter().zip(inputs);
        spelled.flat_map(|(spelling, input)| spelling.form.split(input, inputs)).collect()
    }

    pub fn inputs(&self, mut arguments: &[Datum]) -> Vec<Datum> {
        let mut inputs: Vec<Datum> = Vec::new();
        for (spelling, &role) in self.reading.inputs.iter().zip(self.helper.inputs) {
            let parts;
            (parts, arguments) = arguments.split_at(spelling.slots.len());
            inputs.push(spelling.form.join(
                role,
                parts,
                inputs.first().map_or(Vector::ZERO, Datum::xyz),
            ));
        }
        inputs
    }

    /// What the function should give, by the Rust port.
    pub fn expected(&self, inputs: &[Datum]) -> Answer {
        self.spelled(self.helper.answer(inputs), inputs)
    }

    /// The helper's answer as the function gives it. If that has no way to tell of a miss, the
    /// answer starts with the helper's own verdict all the same.
    pub fn spelled(&self, mut answer: Answer, inputs: &[Datum]) -> Answer {
        if let Datum::Printed(plane) = answer.value {
            answer.value = Datum::String(format!("{plane:.*}", self.engine.printed_decimals()));
        }
        let mut parts =
            Vec::from_iter(self.lacks_verdict().then(|| Datum::Bool(!answer.is_miss())));
        for (spelling, whole) in self.reading.results.iter().zip(answer.parts()) {
            parts.extend(spelling.iter().flat_map(|spelling| spelling.form.split(whole, inputs)));
        }
        Answer { value: parts.remove(0), outs: parts }
    }

    /// Whether the function returns only a yes or a no, where the helper returns an index.
    pub fn tells_verdict_alone(&self) -> bool {
        self.lacks_verdict() && self.own.returns == Some(Shape::Bool)
    }

    /// Whether the function has nothing for the helper's own result.
    pub fn lacks_verdict(&self) -> bool {
        self.reading.results[0].is_none()
    }

    /// The outputs that have a counterpart, in the order of `expected`.
    pub fn actual(&self, outputs: &Outputs, expected: &Answer) -> Answer {
        let output = |wanted| {
            outputs.iter().find(|(slot, _)| *slot == wanted).map(|(_, datum)| datum.clone())
        };
        let verdict = match output(Slot::Result) {
            Some(told @ Datum::Bool(_)) => told,
            _ => expected.value.clone(),
        };
        let verdict = self.lacks_verdict().then_some(verdict);
        let mut parts: Vec<_> =
            verdict.into_iter().chain(self.reading.result_slots().filter_map(output)).collect();
        Answer { value: parts.remove(0), outs: parts }
    }

    /// The argument for a formal, if it is one of the helper's inputs.
    fn argument<'a>(&self, index: usize, arguments: &'a [Datum]) -> Option<&'a Datum> {
        self.reading
            .input_slots()
            .position(|slot| slot == Slot::Formal(index))
            .map(|position| &arguments[position])
    }

    pub fn call(
        &self,
        interpreter: &mut Interpreter<'_>,
        arguments: &[Datum],
        outs: Outs,
    ) -> Result<Outputs, Problem> {
        let mut passed = vec![None; self.parameter_count];
        for (index, formal) in self.own.formals.iter().enumerate() {
            let stale = outs.initial(formal);
            if let Some(argument) = self.argument(index, arguments).or(stale.as_ref()) {
                for (place, value) in
                    passed[formal.position..].iter_mut().zip(stored(formal, argument))
                {
                    *place = Some(value);
                }
            }
        }
        let (result, parameters) = interpreter.call(self.class, self.function, passed)?;
        let outs = self.own.formals.iter().enumerate().filter(|(_, formal)| formal.is_out);
        let outs = outs.map(|(index, formal)| {
            (Slot::Formal(index), read(formal.shape, &parameters[formal.position]))
        });
        Ok(self
            .own
            .returns
            .map(|shape| (Slot::Result, read(shape, &result)))
            .into_iter()
            .chain(outs)
            .collect())
    }

    /// The arguments as `uplane eval` takes them, in the function's own order.
    pub fn arguments_text(&self, arguments: &[Datum], outs: Outs, constructor: &str) -> String {
        let mut texts = vec![String::new(); self.parameter_count];
        for (index, formal) in self.own.formals.iter().enumerate() {
            let stale = outs.initial(formal);
            let argument = self.argument(index, arguments).or(stale.as_ref());
            let name = formal.is_out.then(|| formal.name.to_owned());
            texts[formal.position] =
                argument.map(|datum| datum.to_script(constructor)).or(name).unwrap_or_default();
            if let (Some(Datum::Planes(planes)), Some(_)) = (argument, formal.capacity) {
                texts[formal.position + 1] = planes.len().to_string();
            }
        }
        texts.join(", ").trim_end_matches([',', ' ']).to_owned()
    }

    /// As `uplane eval` prints them, but on one line.
    pub fn describe(&self, outputs: &Outputs) -> String {
        let described = outputs.iter().map(|(slot, datum)| {
            let shown = match datum {
                Datum::Plane(plane) => plane.to_string(),
                Datum::Vector(vector) => vector.to_string(),
                &Datum::Rotator(rotator) => Value::Rotator(rotator).to_string(),
                other => other.to_script(""),
            };
            self.own
                .formal(*slot)
                .map_or_else(|| shown.clone(), |formal| format!("{} = {shown}", formal.name))
        });
        described.collect::<Vec<_>>().join(", ")
    }

    /// The outputs that an expected answer calls for.
    pub fn outputs(&self, expected: &Answer) -> Outputs {
        let tells_verdict = self.tells_verdict_alone();
        let parts = expected.parts().skip(usize::from(self.lacks_verdict() && !tells_verdict));
        let slots =
            tells_verdict.then_some(Slot::Result).into_iter().chain(self.reading.result_slots());
        let mut outputs: Vec<_> = slots.zip(parts.cloned()).collect();
        outputs.sort_by_key(|&(slot, _)| slot);
        outputs
    }

    /// What each of the function's slots stands for, in its own order.
    pub fn meanings(&self) -> Vec<(Slot, String)> {
        let is_all_spheres = self.helper.is_about_spheres_only();
        let inputs = self
            .reading
            .inputs
            .iter()
            .zip(self.helper.inputs)
            .map(|(spelling, &role)| (Some(spelling), role == Role::Ball));
        let results =
            self.reading.results.iter().map(|spelling| (spelling.as_ref(), is_all_spheres));
        let mut meanings = Vec::new();
        for ((spelling, is_sphere), name) in inputs.chain(results).zip(&self.names) {
            if let Some(Spelling { form, slots }) = spelling {
                meanings.extend(slots.iter().copied().zip(form.meanings(name, is_sphere)));
            }
        }
        meanings.sort_by_key(|&(slot, _)| slot);
        meanings.dedup();
        meanings
    }

    /// The helper's names for the results that the function lacks.
    pub fn missing_results(&self) -> impl Iterator<Item = &str> {
        let named = self.reading.results.iter().zip(&self.names[self.helper.inputs.len()..]);
        named.skip(1).filter(|(spelling, _)| spelling.is_none()).map(|(_, name)| *name)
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
