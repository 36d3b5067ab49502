//! Pieces of a routine, and the ways to join them.

use std::rc::Rc;

use crate::eval::context::Member;
use crate::eval::routine::{Action, ArrayMethod, CallSite, Control, Passing, ResultUse};
use crate::eval::stored::Stored;
use crate::text::Span;

#[derive(Default)]
pub struct StepList {
    pub steps: Vec<(Control, Span)>,
}

impl StepList {
    pub fn then(mut self, step: impl Into<Control>, span: Span) -> Self {
        self.steps.push((step.into(), span));
        self
    }

    pub fn and(mut self, more: impl Into<Self>) -> Self {
        self.steps.append(&mut more.into().steps);
        self
    }

    /// How far a jump must go to step over this code.
    pub fn distance(&self) -> isize {
        self.steps.len().cast_signed()
    }

    /// `None` if the code jumps or calls script.
    pub fn into_actions(self) -> Option<Vec<(Action, Span)>> {
        let actions = self.steps.into_iter().map(|(control, span)| match control {
            Control::Perform(action) => Some((action, span)),
            _ => None,
        });
        actions.collect()
    }

    /// This code and one more step, which together leave a value.
    pub fn ending_in(self, step: impl Into<Control>, span: Span) -> Node {
        Node { form: Form::Computed(self.then(step, span)), span }
    }
}

/// The code of an expression, which leaves one value.
pub struct Node {
    pub form: Form,
    pub span: Span,
}

/// Most forms hold back their last step, because what uses the value may need another one.
pub enum Form {
    /// A number may yet be given another type.
    Constant(Stored),
    /// A variable may yet be assigned to, or have a part selected.
    Load(Box<Place>),
    /// A dynamic array's length may yet be assigned to.
    Length(Box<DynamicArray>),
    /// A call of script may yet have its result returned or assigned directly.
    Call(Box<Call>),
    Computed(StepList),
}

pub struct Call {
    /// It leaves the receiver and the arguments.
    pub preparation: StepList,
    pub site: CallSite,
    /// How many fields of the result are kept, if it is taken as the struct that it extends.
    pub fields: Option<usize>,
}

impl Call {
    fn code(self, result: ResultUse, span: Span) -> StepList {
        self.preparation.then(Control::Call(Box::new(CallSite { result, ..self.site })), span)
    }
}

impl Node {
    /// An action on the values of these nodes.
    pub fn combine(nodes: impl IntoIterator<Item = Self>, action: Action, span: Span) -> Self {
        nodes.into_iter().fold(StepList::default(), StepList::and).ending_in(action, span)
    }

    /// `?:`, `&&` and `||`.
    pub fn choose([condition, yes, no]: [Self; 3], span: Span) -> Self {
        let no = StepList::from(no);
        let yes = StepList::from(yes).then(Control::Jump(no.distance()), span);
        let test = StepList::from(condition).then(Control::JumpUnless(yes.distance()), span);
        Self { form: Form::Computed(test.and(yes).and(no)), span }
    }

    /// An action on this value.
    pub fn apply(self, action: Action) -> Self {
        let span = self.span;
        StepList::from(self).ending_in(action, span)
    }

    /// The first fields of a struct, as the struct that it extends.
    pub fn upcast(mut self, fields: usize) -> Self {
        if let Form::Call(call) = &mut self.form
            && call.fields.is_none()
        {
            call.fields = Some(fields);
            return self;
        }
        self.apply(Action::Upcast(fields))
    }

    /// For an object whose member is used next.
    pub fn expecting_object(self) -> StepList {
        self.apply(Action::ExpectObject).into()
    }

    pub fn discarded(self) -> StepList {
        self.apply(Action::Discard).into()
    }

    pub fn kept_in(self, local: usize) -> StepList {
        self.apply(Action::Keep(local)).discarded()
    }

    pub fn returned(self) -> StepList {
        let span = self.span;
        match self.form {
            Form::Call(call) if call.fields.is_none() => call.code(ResultUse::Returned, span),
            _ => StepList::from(self).then(Control::Return, span),
        }
    }
}

impl From<Node> for StepList {
    fn from(Node { form, span }: Node) -> Self {
        match form {
            Form::Constant(value) => Self::default().then(Action::Push(value), span),
            Form::Load(place) => place.address().then(Action::Load, span),
            Form::Length(array) => array.call(ArrayMethod::Length, Vec::new(), span).into(),
            Form::Call(call) => match call.fields {
                Some(count) => {
                    call.code(ResultUse::Operand, span).then(Action::Upcast(count), span)
                }
                None => call.code(ResultUse::Operand, span),
            },
            Form::Computed(code) => code,
        }
    }
}

/// A variable, or a part of one.
pub struct Place {
    /// It leaves the variable's owner, or fills a temporary.
    preparation: StepList,
    pub root: Root,
    /// It narrows the variable's address to the part.
    path: StepList,
    pub is_read_only: bool,
    pub span: Span,
}

pub enum Root {
    Local(usize),
    /// A local that holds a value so that a part of it can be read.
    Temporary(usize),
    Variable {
        member: Member,
        is_default: bool,
    },
}

impl Place {
    pub fn local(slot: usize, span: Span) -> Self {
        Self::new(StepList::default(), Root::Local(slot), span)
    }

    pub fn temporary(slot: usize, value: Node) -> Self {
        let span = value.span;
        Self::new(value.kept_in(slot), Root::Temporary(slot), span).read_only_if(true)
    }

    pub fn variable(owner: Node, member: Member, is_default: bool, span: Span) -> Self {
        Self::new(owner.expecting_object(), Root::Variable { member, is_default }, span)
    }

    fn new(preparation: StepList, root: Root, span: Span) -> Self {
        Self { preparation, root, path: StepList::default(), is_read_only: false, span }
    }

    pub fn read_only_if(self, is_read_only: bool) -> Self {
        Self { is_read_only, ..self }
    }

    pub fn field(self, position: usize, span: Span) -> Self {
        Self { path: self.path.then(Action::Field(position), span), span, ..self }
    }

    /// A dynamic array has a `blank`, which fills it when a write makes it grow.
    pub fn element(self, index: Node, blank: Option<Stored>, span: Span) -> Self {
        Self { path: self.path.and(index.apply(Action::Index(blank.map(Rc::new)))), span, ..self }
    }

    pub fn load(self) -> Node {
        Node { span: self.span, form: Form::Load(Box::new(self)) }
    }

    pub fn address(self) -> StepList {
        let root = match self.root {
            Root::Local(slot) | Root::Temporary(slot) => Action::Local(slot),
            Root::Variable { member, is_default } => Action::Variable { member, is_default },
        };
        self.preparation.then(root, self.span).and(self.path)
    }

    /// A call that is the whole value stores its own result.
    pub fn assign(self, value: Node) -> StepList {
        self.address().and(match value.form {
            Form::Call(call) => {
                let result = ResultUse::Assigned(call.fields);
                call.code(result, value.span)
            }
            _ => value.apply(Action::Store).into(),
        })
    }

    /// Assigns the parts of a value that are not absent.
    pub fn merge(self, value: Stored) -> StepList {
        let span = self.span;
        self.address().then(Action::Push(value), span).then(Action::Merge, span)
    }
}

pub struct DynamicArray {
    pub place: Place,
    /// What a new element starts as.
    pub blank: Stored,
}

impl DynamicArray {
    pub fn call(self, method: ArrayMethod, arguments: Vec<Node>, span: Span) -> Node {
        let action = Action::Array { method, arguments: arguments.len(), blank: self.blank };
        arguments.into_iter().fold(self.place.address(), StepList::and).ending_in(action, span)
    }
}

/// The arguments of a call so far.
#[derive(Default)]
pub struct Passed {
    pub code: StepList,
    pub passing: Vec<Passing>,
}

impl Passed {
    pub fn value(self, value: Node) -> Self {
        self.and(value.into(), Passing::In)
    }

    /// `fields` is how many are passed, if the parameter is an ancestor of the variable's struct.
    pub fn variable(self, place: Place, fields: Option<usize>) -> Self {
        let span = place.span;
        self.and(place.address().then(Action::CopyIn { fields }, span), Passing::Out(fields))
    }

    pub fn omitted(self) -> Self {
        self.and(StepList::default(), Passing::Omitted)
    }

    fn and(mut self, code: StepList, passing: Passing) -> Self {
        self.passing.push(passing);
        Self { code: self.code.and(code), ..self }
    }
}
