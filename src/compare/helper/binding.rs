//! A script function under one mapping to a helper: how to call it, and what it should give.

use super::mapping::{Mapping, MappingSearch, Misfit, Slot, Spelling};
use crate::compare::inputs::UsualRange;
use crate::compare::pairing::target::Target;
use crate::eval::Setup;
use crate::eval::{Conduct, Value};
use crate::generate::{Answer, DEFAULT_CLASS, Helper, Parameter, Role, Signature, ValueType};
use crate::lang::Engine;
use crate::text::CaselessStr;
use crate::{Plane, Rotator, Vector};

/// Fills a static array past its count, so that reading too far changes the answer.
const UNUSED_PLANE: Plane = Plane::new(0.0, 0.6, 0.8, -7.0);

/// Here `inputs` are always the values that the helper takes. `arguments` are the values that the
/// function takes in their place, in the same order.
pub struct Binding {
    pub helper: &'static Helper,
    pub mapping: Mapping,
    /// The function's signature.
    pub own: Signature,
    /// The helper's names for its inputs, and then for its results.
    pub names: Vec<String>,
    engine: Engine,
    function: String,
    /// What makes a plane in an expression.
    constructor: String,
    /// For each parameter that the function declares, with counts and those of other types, the
    /// value that it is fixed at, or else nothing.
    fixed: Vec<String>,
}

/// What a function gave: its result, and each of its `out` parameters.
pub type Outputs = Vec<(Slot, Value)>;

/// What the helper's names call the value that it returns.
pub const THE_RESULT: &str = "the result";

/// What the `out` parameters that are not inputs hold before a call.
#[derive(Clone, Copy)]
pub enum Outs {
    /// Values that no function would give, so that one left unset is noticed.
    Stale,
    /// Zero, as the new names in an expression for the evaluator do.
    Blank,
}

impl Binding {
    /// One for each way to map the function to the helper, with the plainest first.
    pub fn all(
        target: Target<'_>,
        helper: &'static Helper,
        engine: Engine,
        setup: &Setup,
    ) -> Result<Vec<Self>, Misfit> {
        let (program, declared) = (target.program, target.declaration());
        let is_fixed = |name: &str| setup.fixed_value(name).is_some();
        let mut own = Signature::read(program, target.function, is_fixed).ok_or(Misfit::Types)?;
        let reference = helper.signature(engine);
        // Modders also mark a list `out` only to save a copy.
        if helper.inputs.contains(&Role::PlaneList) {
            let lists = own.parameters.iter_mut().filter(|own| own.ty == ValueType::Planes);
            lists.for_each(|list| list.is_out = false);
        }
        let is_namesake = declared.name.is(helper.name);
        let mappings =
            MappingSearch { helper, reference: &reference, own: &own, is_namesake }.run()?;

        let inputs = reference.parameters[..helper.inputs.len()].iter().map(|input| &*input.name);
        let outs = reference.outs().map(|(_, out)| &*out.name);
        let result = reference.returns.map(|_| THE_RESULT);
        let names: Vec<_> = inputs.chain(result).chain(outs).map(str::to_owned).collect();
        let mut fixed = vec![String::new(); declared.parameters.len()];
        for (position, _, value) in target.fixed_parameters(setup) {
            value.clone_into(&mut fixed[position]);
        }
        // A MakePlane of the user's own would hide ours, and may be the very thing that is wrong.
        let is_hidden =
            program.input_classes().any(|id| program.declares_function(id, "MakePlane"));
        let owner =
            if is_hidden { format!("class'{DEFAULT_CLASS}'.static.") } else { String::new() };
        let bindings = mappings.into_iter().map(|mapping| Self {
            helper,
            mapping,
            own: own.clone(),
            names: names.clone(),
            engine,
            function: target.name().to_owned(),
            constructor: format!("{owner}MakePlane"),
            fixed: fixed.clone(),
        });
        Ok(bindings.collect())
    }

    pub fn list_capacity(&self) -> usize {
        self.own.parameters.iter().find_map(|parameter| parameter.capacity).unwrap_or(usize::MAX)
    }

    pub fn arguments(&self, inputs: &[Value]) -> Vec<Value> {
        let spelled = self.mapping.inputs.iter().zip(inputs);
        spelled.flat_map(|(spelling, input)| spelling.form.split(input, inputs)).collect()
    }

    pub fn inputs(&self, mut arguments: &[Value]) -> Vec<Value> {
        let mut inputs: Vec<Value> = Vec::new();
        for (spelling, &role) in self.mapping.inputs.iter().zip(self.helper.inputs) {
            let parts;
            (parts, arguments) = arguments.split_at(spelling.slots.len());
            let start = inputs.first().map_or(Vector::ZERO, Value::xyz);
            inputs.push(spelling.form.join(role, parts, start));
        }
        inputs
    }

    /// What the helper's Rust twin gives.
    pub fn reference(&self, inputs: &[Value]) -> Answer {
        self.helper.answer(self.engine, inputs)
    }

    /// What the function should give.
    pub fn expected(&self, inputs: &[Value]) -> Answer {
        self.spelled(&self.reference(inputs), inputs)
    }

    /// The helper's answer as the function gives it. If that has no way to tell of a miss, the
    /// answer starts with the helper's own verdict all the same.
    pub fn spelled(&self, answer: &Answer, inputs: &[Value]) -> Answer {
        let mut parts =
            Vec::from_iter(self.lacks_verdict().then(|| Value::Bool(!answer.is_miss())));
        for (spelling, whole) in self.mapping.results.iter().zip(answer.parts()) {
            parts.extend(spelling.iter().flat_map(|spelling| spelling.form.split(whole, inputs)));
        }
        Answer { value: parts.remove(0), outs: parts }
    }

    /// Whether the function returns only a yes or a no, where the helper returns an index.
    pub fn tells_verdict_alone(&self) -> bool {
        self.lacks_verdict() && self.own.returns == Some(ValueType::Bool)
    }

    /// Whether the function has nothing for the helper's own result.
    pub fn lacks_verdict(&self) -> bool {
        self.mapping.results[0].is_none()
    }

    /// The outputs that have a counterpart, in the order of `expected`.
    pub fn actual(&self, outputs: &Outputs, expected: &Answer) -> Answer {
        let output = |wanted| {
            outputs.iter().find(|(slot, _)| *slot == wanted).map(|(_, value)| value.clone())
        };
        let verdict = match output(Slot::Result) {
            Some(told @ Value::Bool(_)) => told,
            _ => expected.value.clone(),
        };
        let verdict = self.lacks_verdict().then_some(verdict);
        let mut parts: Vec<_> =
            verdict.into_iter().chain(self.mapping.result_slots().filter_map(output)).collect();
        Answer { value: parts.remove(0), outs: parts }
    }

    /// What each of the function's parameters is passed. `None` is an argument that is left out.
    fn passed(
        &self,
        arguments: &[Value],
        outs: Outs,
    ) -> impl Iterator<Item = (&Parameter, Option<Value>)> {
        self.own.parameters.iter().enumerate().map(move |(index, parameter)| {
            let position =
                self.mapping.input_slots().position(|slot| slot == Slot::Parameter(index));
            let argument = match (position, outs) {
                (Some(position), _) => Some(arguments[position].clone()),
                (None, Outs::Stale) => parameter.is_out.then(|| parameter.ty.stale_value()),
                (None, Outs::Blank) => None,
            };
            (parameter, argument)
        })
    }

    /// One for each parameter that the function declares.
    pub fn typed_arguments(&self, arguments: &[Value], outs: Outs) -> Vec<Option<Value>> {
        let mut typed = vec![None; self.fixed.len()];
        for (parameter, argument) in self.passed(arguments, outs) {
            let blank = || parameter.is_out.then(|| blank(parameter.ty));
            let Some(mut argument) = argument.or_else(blank) else { continue };
            if let (Some(capacity), Value::Array(items)) = (parameter.capacity, &mut argument) {
                typed[parameter.position + 1] = Some(Value::Int(items.len().min(capacity) as i32));
                let unused = if parameter.ty == ValueType::Points {
                    UNUSED_PLANE.normal().into()
                } else {
                    UNUSED_PLANE.into()
                };
                if matches!(outs, Outs::Stale) {
                    items.resize(capacity, unused);
                }
            }
            typed[parameter.position] = Some(argument);
        }
        typed
    }

    /// What the function gave in a call.
    pub fn outputs_of(&self, conduct: &Conduct) -> Outputs {
        let result = conduct.result.iter().flatten().map(|value| (Slot::Result, value.clone()));
        let outs = self.own.outs().filter_map(|(index, out)| {
            let mut from_here = conduct.outs.iter().skip_while(|(name, _)| *name != out.name);
            let mut value = from_here.next()?.1.clone();
            if let (Some(_), Value::Array(items), Some(&(_, Value::Int(count)))) =
                (out.capacity, &mut value, from_here.next())
            {
                items.truncate(count.max(0) as usize);
            }
            Some((Slot::Parameter(index), value))
        });
        result.chain(outs).collect()
    }

    /// The room that each of the function's arguments has.
    pub fn rooms(&self) -> impl Iterator<Item = UsualRange> {
        let spelled = self.mapping.inputs.iter().zip(self.helper.inputs);
        spelled.flat_map(|(spelling, &role)| spelling.form.rooms(role))
    }

    /// The call as an expression for the evaluator.
    pub fn expression(&self, arguments: &[Value], outs: Outs) -> String {
        let mut texts = self.fixed.clone();
        for (parameter, argument) in self.passed(arguments, outs) {
            if let Some(argument) = argument {
                texts[parameter.position] = argument.to_script(&self.constructor);
                if parameter.capacity.is_some() {
                    texts[parameter.position + 1] = argument.items().len().to_string();
                }
            } else if parameter.is_out {
                texts[parameter.position].clone_from(&parameter.name);
                if parameter.capacity.is_some() {
                    texts[parameter.position + 1] = format!("{}Count", parameter.name);
                }
            }
        }
        format!("{}({})", self.function, texts.join(", ").trim_end_matches([',', ' ']))
    }

    /// The outputs on one line, with each `out` parameter under its name.
    pub fn describe(&self, outputs: &Outputs) -> String {
        let described = outputs.iter().map(|(slot, value)| match slot.parameter(&self.own) {
            Some(parameter) => format!("{} = {value}", parameter.name),
            None => value.to_string(),
        });
        described.collect::<Vec<_>>().join(", ")
    }

    /// The outputs that an expected answer calls for.
    pub fn outputs(&self, expected: &Answer) -> Outputs {
        let mut parts = expected.parts().cloned();
        let mut outputs = Vec::new();
        if self.lacks_verdict()
            && let Some(verdict) = parts.next()
            && self.tells_verdict_alone()
        {
            outputs.push((Slot::Result, verdict));
        }
        outputs.extend(self.mapping.result_slots().zip(parts));
        outputs.sort_by_key(|&(slot, _)| slot);
        outputs
    }

    /// What each of the function's slots stands for, in its own order.
    pub fn meanings(&self) -> Vec<(Slot, String)> {
        let is_all_spheres = self.helper.is_about_spheres_only();
        let inputs = self
            .mapping
            .inputs
            .iter()
            .zip(self.helper.inputs)
            .map(|(spelling, &role)| (Some(spelling), role == Role::Ball));
        let results =
            self.mapping.results.iter().map(|spelling| (spelling.as_ref(), is_all_spheres));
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
        let named = self.mapping.results.iter().zip(&self.names[self.helper.inputs.len()..]);
        named.skip(1).filter(|(spelling, _)| spelling.is_none()).map(|(_, name)| name.as_str())
    }
}

fn blank(ty: ValueType) -> Value {
    match ty {
        ValueType::Bool => false.into(),
        ValueType::Int => 0.into(),
        ValueType::Float => 0.0.into(),
        ValueType::String => Value::String(String::new()),
        ValueType::Vector => Vector::ZERO.into(),
        ValueType::Rotator => Rotator::default().into(),
        ValueType::Plane => Plane::default().into(),
        ValueType::Planes | ValueType::Points => Value::Array(Vec::new()),
    }
}
