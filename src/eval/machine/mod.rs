//! Runs routines.

mod array;
mod call;
mod place;

use rustc_hash::FxHashMap;

use super::ir::{Instruction, Node, Operation, Readings, Routine};
use super::stored::Reference;
use super::{Interpreter, MAX_OPERATION_DEPTH, Stored, surprise};
use crate::script::{ClassId, VariableId};
use crate::text::{Problem, Span};

type Outcome<T = Stored> = Result<T, Problem>;

/// One evaluation. Every class starts from its defaults.
pub struct Machine<'i, 'p> {
    interpreter: &'i mut Interpreter<'p>,
    locals: Vec<Stored>,
    variables: Vec<Stored>,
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

/// How a routine ended.
pub struct Ending {
    pub value: Stored,
    /// It reached its end with no `return`, so the value is only a zero.
    ran_off_end: bool,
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
        arguments: Vec<Option<Stored>>,
    ) -> Outcome<(Ending, Vec<Stored>)> {
        let frame = Frame { base: self.locals.len(), class };
        self.spend(routine.locals.iter().map(Stored::weight).sum(), routine.span)?;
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

    fn run(&mut self, routine: &Routine, frame: Frame) -> Outcome<Ending> {
        let mut next = 0;
        while let Some(instruction) = routine.code.get(next) {
            next += 1;
            match instruction {
                Instruction::Evaluate(node) => _ = self.evaluate(node, frame)?,
                Instruction::Assign(place, node) => {
                    let address = self.address(place, frame)?;
                    if let Some((call, fields)) = node.as_call() {
                        self.assign_call(&address, call, fields, node.span, frame)?;
                    } else {
                        let value = self.evaluate(node, frame)?;
                        *self.reach(&address, true)? = value;
                    }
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
                Instruction::Return(Node { operation: Operation::Call(call), span }) => {
                    return self.call(call, *span, frame);
                }
                Instruction::Return(node) => {
                    return Ok(Ending { value: self.evaluate(node, frame)?, ran_off_end: false });
                }
                Instruction::Refuse(problem) => return Err(problem.clone()),
            }
        }
        self.spend(routine.blank_result.weight(), routine.span)?;
        Ok(Ending { value: routine.blank_result.clone(), ran_off_end: true })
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
                Stored::Object(Some(Reference { class: frame.class, is_instance }))
            }
            Operation::Downcast(inner, wanted) => {
                let reference = self.evaluate(inner, frame)?.reference();
                Stored::Object(reference.filter(|found| program.inherits(found.class, *wanted)))
            }
            Operation::ClassOf(inner) => {
                let class = self.receiver(inner, frame)?.class;
                Stored::Object(Some(Reference { class, is_instance: false }))
            }
            Operation::Upcast(inner, fields) => {
                let mut value = self.evaluate(inner, frame)?;
                value.items_mut().truncate(*fields);
                value
            }
            Operation::List(items) => Stored::List(self.evaluate_all(items, frame)?),
            Operation::Native(native, arguments) => {
                self.call_native(native, arguments, node.span, frame)?
            }
            Operation::Call(call) => self.call(call, node.span, frame)?.value,
            Operation::Choose(parts) => {
                let [condition, yes, no] = &**parts;
                let chosen = if self.evaluate(condition, frame)?.bool() { yes } else { no };
                self.evaluate(chosen, frame)?
            }
            Operation::Equals(pair) => {
                (self.evaluate(&pair[0], frame)? == self.evaluate(&pair[1], frame)?).into()
            }
            Operation::Matches(pair) => {
                let subject = self.evaluate(&pair[0], frame)?;
                subject.has_bytes_of(&self.evaluate(&pair[1], frame)?).into()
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

    fn evaluate_all(&mut self, nodes: &[Node], frame: Frame) -> Outcome<Vec<Stored>> {
        nodes.iter().map(|node| self.evaluate(node, frame)).collect()
    }

    fn receiver(&mut self, node: &Node, frame: Frame) -> Outcome<Reference> {
        let reference = self.evaluate(node, frame)?.reference();
        reference.ok_or_else(|| Problem::error(node.span, "this is `none`, so it has no members"))
    }
}
