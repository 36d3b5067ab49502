//! Turns the trees of a [`Body`] into a [`Routine`]. A list of what is left to do stands in for
//! recursion, since a long chain of operators makes a tall tree.

use std::rc::Rc;

use super::ir::{Argument, Body, Call, Instruction, Node, Operation, Place, Root, Selector};
use super::routine::{Action, CallSite, Control, Passing, ResultUse, Routine};
use crate::text::Span;

/// A piece of code. Until the end, the number in a jump is a label.
enum Piece {
    Tree(Node),
    Flat(Control, Span),
    Label(usize),
}

fn action(action: Action, span: Span) -> Piece {
    Piece::Flat(Control::Perform(action), span)
}

pub fn flatten(body: Body) -> Routine {
    // Each instruction's position is its label, and so is the end's.
    let end = body.code.len();
    let mut flattener = Flattener { positions: vec![0; end + 1], code: Vec::new() };
    for (parameter, default) in body.parameter_defaults.into_iter().enumerate() {
        let Some(default) = default else { continue };
        let (target, span) = (flattener.label(), default.span);
        flattener.add(vec![
            Piece::Flat(Control::JumpIfGiven { parameter, target }, span),
            Piece::Tree(default),
            action(Action::Keep(parameter), span),
            action(Action::Discard, span),
            Piece::Label(target),
        ]);
    }
    for (label, instruction) in body.code.into_iter().enumerate() {
        flattener.add(vec![Piece::Label(label)]);
        flattener.add(of_instruction(instruction, body.span));
    }
    flattener.add(vec![Piece::Label(end)]);
    let code = flattener.finish();
    Routine { locals: body.locals, code, blank_result: body.blank_result, span: body.span }
}

#[derive(Default)]
struct Flattener {
    /// Where in the code each label is.
    positions: Vec<usize>,
    code: Vec<(Control, Span)>,
}

impl Flattener {
    fn label(&mut self) -> usize {
        self.positions.push(0);
        self.positions.len() - 1
    }

    fn add(&mut self, mut pending: Vec<Piece>) {
        pending.reverse();
        while let Some(piece) = pending.pop() {
            match piece {
                Piece::Tree(node) => pending.extend(self.of_node(node).into_iter().rev()),
                Piece::Flat(control, span) => self.code.push((control, span)),
                Piece::Label(label) => self.positions[label] = self.code.len(),
            }
        }
    }

    fn finish(mut self) -> Vec<(Control, Span)> {
        for (control, _) in &mut self.code {
            if let Control::Jump(target)
            | Control::JumpUnless(target)
            | Control::JumpIfGiven { target, .. } = control
            {
                *target = self.positions[*target];
            }
        }
        self.code
    }

    fn of_node(&mut self, Node { operation, span }: Node) -> Vec<Piece> {
        let (mut pieces, last) = match operation {
            Operation::Constant(value) => (Vec::new(), Action::Push(value)),
            Operation::Load(place) => (of_place(*place), Action::Load),
            Operation::Provide(place, stand_in) => (of_place(*place), Action::Provide(stand_in)),
            Operation::This { is_instance } => (Vec::new(), Action::This { is_instance }),
            Operation::Downcast(inner, class) => (trees([*inner]), Action::Downcast(class)),
            Operation::ClassOf(inner) => (of_receiver(*inner), Action::ClassOf),
            Operation::Upcast(inner, fields) => (trees([*inner]), Action::Upcast(fields)),
            Operation::WithUnknownW(inner) => (trees([*inner]), Action::WithUnknownW),
            Operation::Equals(pair) => (trees(*pair), Action::Equals),
            Operation::Matches(pair) => (trees(*pair), Action::Matches),
            Operation::Keep(local, inner) => (trees([*inner]), Action::Keep(local)),
            Operation::List(items) => {
                let count = items.len();
                (trees(items), Action::List(count))
            }
            Operation::Native(native, arguments) => {
                let (pieces, passing) = of_arguments(arguments);
                (pieces, Action::Native(native, passing))
            }
            Operation::Array(call) => {
                let (method, arguments) = (call.method, call.arguments.len());
                let mut pieces = of_place(call.array);
                pieces.extend(trees(call.arguments));
                (pieces, Action::Array { method, arguments, blank: call.blank })
            }
            Operation::Readings(readings) => (
                trees([readings.taken]),
                Action::Compare(actions(readings.other), readings.conversion),
            ),
            Operation::Call(call) => return of_call(*call, ResultUse::Operand, span),
            Operation::Choose(parts) => return self.of_choice(*parts, span),
        };
        pieces.push(action(last, span));
        pieces
    }

    fn of_choice(&mut self, [condition, yes, no]: [Node; 3], span: Span) -> Vec<Piece> {
        let (otherwise, end) = (self.label(), self.label());
        vec![
            Piece::Tree(condition),
            Piece::Flat(Control::JumpUnless(otherwise), span),
            Piece::Tree(yes),
            Piece::Flat(Control::Jump(end), span),
            Piece::Label(otherwise),
            Piece::Tree(no),
            Piece::Label(end),
        ]
    }
}

fn trees(nodes: impl IntoIterator<Item = Node>) -> Vec<Piece> {
    nodes.into_iter().map(Piece::Tree).collect()
}

/// For a tree of natives, which neither jumps nor calls.
fn actions(node: Node) -> Vec<(Action, Span)> {
    let mut flattener = Flattener::default();
    flattener.add(trees([node]));
    let actions = flattener.code.into_iter().map(|(control, span)| match control {
        Control::Perform(action) => (action, span),
        _ => unreachable!("the type checker made a second reading that has effects"),
    });
    actions.collect()
}

fn of_instruction(instruction: Instruction, routine: Span) -> Vec<Piece> {
    let then = |node: Node, control| {
        let span = node.span;
        vec![Piece::Tree(node), Piece::Flat(control, span)]
    };
    match instruction {
        Instruction::Evaluate(node) => then(node, Control::Perform(Action::Discard)),
        Instruction::Assign(place, value) => {
            of_place(place).into_iter().chain(of_assigned(value)).collect()
        }
        Instruction::Merge(place, value) => {
            let actions = [Action::Push(value), Action::Merge].map(|next| action(next, place.span));
            of_place(place).into_iter().chain(actions).collect()
        }
        Instruction::Begin => vec![action(Action::Begin, routine)],
        Instruction::Jump(label) => vec![Piece::Flat(Control::Jump(label), routine)],
        Instruction::JumpUnless(condition, label) => then(condition, Control::JumpUnless(label)),
        Instruction::Return(Node { operation: Operation::Call(call), span }) => {
            of_call(*call, ResultUse::Returned, span)
        }
        Instruction::Return(node) => then(node, Control::Return),
        Instruction::Refuse(problem) => {
            vec![Piece::Flat(Control::Refuse(Box::new(problem)), routine)]
        }
    }
}

/// A call that is the whole value of an assignment stores its own result.
fn of_assigned(Node { operation, span }: Node) -> Vec<Piece> {
    let (whole, fields) = match operation {
        Operation::Upcast(inner, fields) => (*inner, Some(fields)),
        operation => (Node { operation, span }, None),
    };
    if let Operation::Call(call) = whole.operation {
        return of_call(*call, ResultUse::Assigned(fields), span);
    }
    let mut pieces = trees([whole]);
    pieces.extend(fields.map(|fields| action(Action::Upcast(fields), span)));
    pieces.push(action(Action::Store, span));
    pieces
}

fn of_receiver(node: Node) -> Vec<Piece> {
    let span = node.span;
    vec![Piece::Tree(node), action(Action::ExpectObject, span)]
}

fn of_place(Place { root, selectors, span, .. }: Place) -> Vec<Piece> {
    let (mut pieces, start) = match root {
        Root::Local(local) => (Vec::new(), Action::Local(local)),
        Root::Temporary(local, node) => {
            let kept = vec![
                Piece::Tree(*node),
                action(Action::Keep(local), span),
                action(Action::Discard, span),
            ];
            (kept, Action::Local(local))
        }
        Root::Variable { owner, id, is_default } => {
            (of_receiver(*owner), Action::Variable { id, is_default })
        }
    };
    pieces.push(action(start, span));
    for selector in selectors {
        match selector {
            Selector::Field(position) => pieces.push(action(Action::Field(position), span)),
            Selector::Index(index, blank) => {
                let span = index.span;
                pieces
                    .extend([Piece::Tree(index), action(Action::Index(blank.map(Rc::new)), span)]);
            }
        }
    }
    pieces
}

fn of_arguments(arguments: Vec<Argument>) -> (Vec<Piece>, Vec<Passing>) {
    let (mut pieces, mut passing) = (Vec::new(), Vec::new());
    for argument in arguments {
        match argument {
            Argument::Omitted => passing.push(Passing::Omitted),
            Argument::In(node) => {
                pieces.push(Piece::Tree(node));
                passing.push(Passing::In);
            }
            Argument::Out(place, fields) => {
                let span = place.span;
                pieces.extend(of_place(place));
                pieces.push(action(Action::CopyIn { fields }, span));
                passing.push(Passing::Out(fields));
            }
        }
    }
    (pieces, passing)
}

fn of_call(call: Call, result: ResultUse, span: Span) -> Vec<Piece> {
    let (passed, arguments) = of_arguments(call.arguments);
    let site = CallSite { function: call.function, dispatch: call.dispatch, arguments, result };
    let mut pieces = of_receiver(call.receiver);
    pieces.extend(passed);
    pieces.push(Piece::Flat(Control::Call(Box::new(site)), span));
    pieces
}
