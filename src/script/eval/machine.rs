//! Runs routines.

use rustc_hash::FxHashMap;

use super::ir::{
    Argument, ArrayCall, ArrayMethod, Call, Instruction, Node, Operation, Place, Readings, Root,
    Routine, Step,
};
use super::natives::{Invocation, Native};
use super::value::Reference;
use super::{Interpreter, MAX_ARRAY_LENGTH, MAX_CALL_DEPTH, MAX_OPERATION_DEPTH, Value, surprise};
use crate::script::{ClassId, Engine, FunctionId, VariableId};
use crate::text::{Problem, Span};

type Outcome<T = Value> = Result<T, Problem>;

/// One evaluation. Every class starts from its defaults.
pub struct Machine<'i, 'p> {
    interpreter: &'i mut Interpreter<'p>,
    locals: Vec<Value>,
    variables: Vec<Value>,
    variable_slots: FxHashMap<(ClassId, VariableId, bool), usize>,
    calls: usize,
    operations: usize,
}

#[derive(Clone, Copy)]
struct Frame {
    /// Where the routine's locals start.
    base: usize,
    class: ClassId,
}

#[derive(Clone, Copy, PartialEq)]
enum Slot {
    Local(usize),
    Variable(usize),
}

/// A place with its indices worked out.
struct Address<'r> {
    place: &'r Place,
    slot: Slot,
    path: Vec<usize>,
}

impl Address<'_> {
    fn overlaps(&self, other: &Self) -> bool {
        self.slot == other.slot && self.path.iter().zip(&other.path).all(|(a, b)| a == b)
    }
}

/// An `out` argument, to be copied back after the call.
struct Out<'r> {
    position: usize,
    address: Address<'r>,
    is_partial: bool,
}

impl<'i, 'p> Machine<'i, 'p> {
    pub fn new(interpreter: &'i mut Interpreter<'p>) -> Self {
        Self {
            interpreter,
            locals: Vec::new(),
            variables: Vec::new(),
            variable_slots: FxHashMap::default(),
            calls: 0,
            operations: 0,
        }
    }

    /// Runs a routine, and returns its result and its locals as it left them.
    pub fn start(
        &mut self,
        routine: &Routine,
        class: ClassId,
        arguments: Vec<Option<Value>>,
    ) -> Outcome<(Value, Vec<Value>)> {
        let frame = Frame { base: self.locals.len(), class };
        self.spend(routine.locals.iter().map(Value::weight).sum(), routine.span)?;
        self.locals.extend_from_slice(&routine.locals);
        let mut arguments = arguments.into_iter();
        for (position, default) in routine.parameter_defaults.iter().enumerate() {
            self.locals[frame.base + position] = match (arguments.next().flatten(), default) {
                (Some(argument), _) => argument,
                (None, Some(default)) => self.evaluate(default, frame)?,
                (None, None) => continue,
            };
        }
        let result = self.run(routine, frame)?;
        Ok((result, self.locals.split_off(frame.base)))
    }

    fn run(&mut self, routine: &Routine, frame: Frame) -> Outcome {
        let mut next = 0;
        while let Some(instruction) = routine.code.get(next) {
            next += 1;
            match instruction {
                Instruction::Evaluate(node) => _ = self.evaluate(node, frame)?,
                Instruction::Assign(place, node) => {
                    let address = self.address(place, frame)?;
                    let value = self.evaluate(node, frame)?;
                    *self.reach(&address, true)? = value;
                }
                Instruction::Jump(target) => {
                    self.spend(1, routine.span)?;
                    next = *target;
                }
                Instruction::JumpUnless(condition, target) => {
                    if !self.evaluate(condition, frame)?.bool() {
                        next = *target;
                    }
                }
                Instruction::Return(node) => return self.evaluate(node, frame),
                Instruction::Refuse(problem) => return Err(problem.clone()),
            }
        }
        Ok(Value::NOTHING)
    }

    fn spend(&mut self, steps: usize, span: Span) -> Outcome<()> {
        self.interpreter.context.spend(steps, span)
    }

    fn evaluate(&mut self, node: &Node, frame: Frame) -> Outcome {
        if self.operations == MAX_OPERATION_DEPTH {
            let message =
                format!("more than {MAX_OPERATION_DEPTH} operations are in progress at once");
            return Err(Problem::error(node.span, message));
        }
        self.operations += 1;
        let value = self.operate(node, frame)?;
        self.operations -= 1;
        self.spend(value.weight(), node.span)?;
        Ok(value)
    }

    fn operate(&mut self, node: &Node, frame: Frame) -> Outcome {
        let program = self.interpreter.context.program;
        Ok(match &node.operation {
            Operation::Constant(value) => value.clone(),
            Operation::Load(place) => {
                let address = self.address(place, frame)?;
                self.reach(&address, false)?.clone()
            }
            &Operation::This { is_instance } => {
                Value::Object(Some(Reference { class: frame.class, is_instance }))
            }
            Operation::Downcast(inner, wanted) => {
                let reference = self.evaluate(inner, frame)?.reference();
                Value::Object(reference.filter(|found| program.inherits(found.class, *wanted)))
            }
            Operation::ClassOf(inner) => {
                let class = self.receiver(inner, frame)?.class;
                Value::Object(Some(Reference { class, is_instance: false }))
            }
            Operation::Upcast(inner, fields) => {
                let mut value = self.evaluate(inner, frame)?;
                value.items_mut().truncate(*fields);
                value
            }
            Operation::List(items) => Value::List(self.evaluate_all(items, frame)?),
            Operation::Native(native, arguments) => {
                self.call_native(native, arguments, node.span, frame)?
            }
            Operation::Call(call) => self.call(call, node.span, frame)?,
            Operation::Choose(parts) => {
                let [condition, yes, no] = &**parts;
                let chosen = if self.evaluate(condition, frame)?.bool() { yes } else { no };
                self.evaluate(chosen, frame)?
            }
            Operation::Equals(pair) => {
                (self.evaluate(&pair[0], frame)? == self.evaluate(&pair[1], frame)?).into()
            }
            Operation::Array(call) => self.call_array(call, node.span, frame)?,
            Operation::Keep(local, inner) => {
                let value = self.evaluate(inner, frame)?;
                self.locals[frame.base + local] = value.clone();
                value
            }
            Operation::Readings(readings) => self.compare(readings, frame)?,
        })
    }

    fn compare(&mut self, readings: &Readings, frame: Frame) -> Outcome {
        let taken = self.evaluate(&readings.taken, frame)?;
        // What the other reading would warn of, or fail on, does not happen in this engine.
        let remarks = std::mem::take(&mut self.interpreter.context.remarks);
        let operations = self.operations;
        let other = self.evaluate(&readings.other, frame);
        self.operations = operations;
        let context = &mut self.interpreter.context;
        context.remarks = remarks;
        if let Some(other) = other.ok().filter(|other| !other.is_same_as(&taken)) {
            let warning = surprise::early_conversion(context.program, readings, &taken, &other);
            context.remarks.warn(warning);
        }
        Ok(taken)
    }

    fn evaluate_all(&mut self, nodes: &[Node], frame: Frame) -> Outcome<Vec<Value>> {
        nodes.iter().map(|node| self.evaluate(node, frame)).collect()
    }

    fn receiver(&mut self, node: &Node, frame: Frame) -> Outcome<Reference> {
        let reference = self.evaluate(node, frame)?.reference();
        reference.ok_or_else(|| Problem::error(node.span, "this is `none`, so it has no members"))
    }

    fn address<'r>(&mut self, place: &'r Place, frame: Frame) -> Outcome<Address<'r>> {
        let slot = match &place.root {
            Root::Local(local) => Slot::Local(frame.base + local),
            Root::Temporary(local, node) => {
                self.locals[frame.base + local] = self.evaluate(node, frame)?;
                Slot::Local(frame.base + local)
            }
            Root::Variable { owner, id, is_default } => {
                let class = self.receiver(owner, frame)?.class;
                Slot::Variable(self.variable_slot(class, *id, *is_default, place.span)?)
            }
        };
        let mut path = Vec::with_capacity(place.steps.len());
        for step in &place.steps {
            path.push(match step {
                Step::Field(position) => *position,
                Step::Index(index, _) => count(&self.evaluate(index, frame)?, index.span)?,
            });
        }
        Ok(Address { place, slot, path })
    }

    fn variable_slot(
        &mut self,
        class: ClassId,
        id: VariableId,
        is_default: bool,
        span: Span,
    ) -> Outcome<usize> {
        if let Some(&slot) = self.variable_slots.get(&(class, id, is_default)) {
            return Ok(slot);
        }
        let Interpreter { context, defaults, .. } = &mut *self.interpreter;
        let value = match defaults.get(&(class, id)) {
            Some(value) => value.clone(),
            None => {
                let value = context.class_default(class, id, span)?;
                defaults.insert((class, id), value.clone());
                value
            }
        };
        context.spend(value.weight(), span)?;
        self.variable_slots.insert((class, id, is_default), self.variables.len());
        self.variables.push(value);
        Ok(self.variables.len() - 1)
    }

    fn reach(&mut self, address: &Address<'_>, may_grow: bool) -> Outcome<&mut Value> {
        let span = address.place.span;
        let mut value = match address.slot {
            Slot::Local(slot) => &mut self.locals[slot],
            Slot::Variable(slot) => &mut self.variables[slot],
        };
        for (step, &index) in address.place.steps.iter().zip(&address.path) {
            let items = value.items_mut();
            let length = items.len();
            if let (Step::Index(_, Some(blank)), true) = (step, may_grow && index >= length) {
                self.interpreter.context.spend(growth(length, index + 1, blank, span)?, span)?;
                items.resize(index + 1, blank.clone());
            }
            value = items.get_mut(index).ok_or_else(|| out_of_bounds(index, length, span))?;
        }
        Ok(value)
    }

    fn pass<'r>(
        &mut self,
        arguments: &'r [Argument],
        frame: Frame,
    ) -> Outcome<(Vec<Option<Value>>, Vec<Out<'r>>)> {
        let mut outs = Vec::new();
        let mut values = Vec::with_capacity(arguments.len());
        for (position, argument) in arguments.iter().enumerate() {
            values.push(match argument {
                Argument::Omitted => None,
                Argument::In(node) => Some(self.evaluate(node, frame)?),
                Argument::Out(place, fields) => {
                    let address = self.address(place, frame)?;
                    let mut value = self.reach(&address, true)?.clone();
                    self.spend(value.weight(), place.span)?;
                    if let Some(fields) = fields {
                        value.items_mut().truncate(*fields);
                    }
                    let is_partial = fields.is_some();
                    outs.push(Out { position, address, is_partial });
                    Some(value)
                }
            });
        }
        Ok((values, outs))
    }

    fn copy_back(&mut self, outs: Vec<Out<'_>>, mut values: Vec<Value>) -> Outcome<()> {
        for out in outs {
            let mut value = std::mem::replace(&mut values[out.position], Value::NOTHING);
            let target = self.reach(&out.address, true)?;
            if out.is_partial {
                let fields = value.items_mut();
                target.items_mut()[..fields.len()].swap_with_slice(fields);
            } else {
                *target = value;
            }
        }
        Ok(())
    }

    fn call_native(
        &mut self,
        native: &Native,
        arguments: &[Argument],
        span: Span,
        frame: Frame,
    ) -> Outcome {
        let (values, outs) = self.pass(arguments, frame)?;
        let context = &mut self.interpreter.context;
        let mut invocation = Invocation {
            arguments: values.into_iter().flatten().collect(),
            model: context.model,
            engine: context.dialect.behaviour(),
            warning: None,
            failure: None,
            logged: None,
        };
        let result = (native.run)(&mut invocation);
        if let Some(failure) = invocation.failure {
            return Err(Problem::error(span, failure));
        }
        context.remarks.log.extend(invocation.logged);
        if let Some(warning) = invocation.warning {
            context.remarks.warn(Problem::warning(span, warning));
        }
        self.copy_back(outs, invocation.arguments)?;
        Ok(result)
    }

    fn call(&mut self, call: &Call, span: Span, frame: Frame) -> Outcome {
        let class = self.receiver(&call.receiver, frame)?.class;
        let function =
            if call.is_virtual { self.dispatch(call.function, class)? } else { call.function };
        let routine = self.interpreter.routine(function)?;
        let (values, outs) = self.pass(&call.arguments, frame)?;
        let overlaps_earlier = |index: usize| {
            outs[..index].iter().any(|out| out.address.overlaps(&outs[index].address))
        };
        if self.interpreter.context.dialect.behaviour() == Engine::Ue3
            && (0..outs.len()).any(overlaps_earlier)
        {
            let message = "cannot evaluate one variable in two `out` positions: UE3 would share it";
            return Err(Problem::error(span, message));
        }
        if self.calls == MAX_CALL_DEPTH {
            let message =
                format!("more than {MAX_CALL_DEPTH} nested calls; the engines abort here too");
            return Err(Problem::error(span, message));
        }
        self.calls += 1;
        let (result, locals) = self.start(&routine, class, values)?;
        self.calls -= 1;
        self.copy_back(outs, locals)?;
        Ok(result)
    }

    /// The version of the function that the class has.
    fn dispatch(&self, declared: FunctionId, class: ClassId) -> Outcome<FunctionId> {
        let program = self.interpreter.context.program;
        let found =
            program.find_function(class, program.function(declared).name).unwrap_or(declared);
        let signature =
            |id| (program.parameter_types(id).collect::<Vec<_>>(), program.return_type(id));
        if found != declared && signature(found) != signature(declared) {
            let name = program.function(found).name;
            return Err(Problem::error(
                name,
                format!("`{name}` differs from the function that it overrides"),
            ));
        }
        Ok(found)
    }

    fn call_array(&mut self, call: &ArrayCall, span: Span, frame: Frame) -> Outcome {
        let address = self.address(&call.array, frame)?;
        let mut arguments = self.evaluate_all(&call.arguments, frame)?;
        let items = self.reach(&address, call.method != ArrayMethod::Length)?.items();
        let length = items.len();
        let number = |position: usize| count(&arguments[position], span);
        // Each change replaces a range with copies of one item.
        let (range, copies, result) = match call.method {
            ArrayMethod::Length => return Ok(Value::Int(length as i32)),
            ArrayMethod::Find | ArrayMethod::RemoveItem => {
                let position = items.iter().position(|item| *item == arguments[0]);
                self.spend(length * arguments[0].weight(), span)?;
                if call.method == ArrayMethod::RemoveItem {
                    self.reach(&address, false)?.items_mut().retain(|item| *item != arguments[0]);
                }
                return Ok(Value::Int(position.map_or(-1, |position| position as i32)));
            }
            ArrayMethod::SetLength => {
                (number(0)?.min(length)..length, number(0)?.saturating_sub(length), 0)
            }
            ArrayMethod::Insert => (number(0)?..number(0)?, number(1)?, 0),
            ArrayMethod::Remove => (number(0)?..number(0)? + number(1)?, 0, 0),
            ArrayMethod::Add => (length..length, number(0)?, length),
            ArrayMethod::AddItem => (length..length, 1, length),
            ArrayMethod::InsertItem => (number(0)?..number(0)?, 1, number(0)?),
        };
        if range.end > length {
            return Err(out_of_bounds(range.end, length, span));
        }
        let has_item = matches!(call.method, ArrayMethod::AddItem | ArrayMethod::InsertItem);
        let item = arguments.pop().filter(|_| has_item).unwrap_or_else(|| call.blank.clone());
        self.spend(growth(length, length + copies, &item, span)? + length - range.start, span)?;
        self.reach(&address, false)?.items_mut().splice(range, std::iter::repeat_n(item, copies));
        Ok(Value::Int(result as i32))
    }
}

fn count(value: &Value, span: Span) -> Outcome<usize> {
    let number = value.int();
    usize::try_from(number)
        .map_err(|_| Problem::error(span, format!("{number} is not a valid index or count")))
}

/// The cost of growing an array, if it may grow that far.
fn growth(from: usize, to: usize, item: &Value, span: Span) -> Outcome<usize> {
    if to > MAX_ARRAY_LENGTH {
        let message = format!("an array of {to} elements is over the limit of {MAX_ARRAY_LENGTH}");
        return Err(Problem::error(span, message));
    }
    Ok((to - from) * item.weight())
}

fn out_of_bounds(index: usize, length: usize, span: Span) -> Problem {
    Problem::error(span, format!("index {index} is out of bounds: the array's length is {length}"))
}
