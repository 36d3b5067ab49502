//! What lowering and running share.

use std::cell::OnceCell;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::float_model::FloatModel;
use super::stored::{Identity, Reference, Stored};
use super::stub::Stub;
use crate::lang::defaults::Resolver;
use crate::lang::dialect::Inspector;
use crate::lang::{ClassId, Dialect, Program, StateId, StockClass, Type, VariableId};
use crate::text::{CaselessStr, Code, Problem, Span};

/// One operation, or one copied value, is a step. This bounds memory as well as time.
pub const MAX_STEPS: usize = 10_000_000;
pub const MAX_ARRAY_LENGTH: usize = 65_536;

/// What `self` is in an expression.
#[derive(Clone, Copy)]
pub struct Own {
    pub class: ClassId,
    pub state: Option<StateId>,
}

/// An object that an expression or a setting names.
pub struct StandIn {
    pub name: String,
    pub class: ClassId,
    /// Only the declaration of a variable or a parameter tells its class.
    pub may_be_subclass: bool,
    /// The class that the expression gave it, if that is not among the inputs.
    pub stock: Option<StockClass>,
    /// It is the result of a `Spawn`, which put it somewhere.
    pub is_spawned: bool,
}

/// A variable that an object has.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Member {
    Declared(VariableId),
    /// By its position among the context's assumed variables.
    Assumed(usize),
}

/// A variable that a setting names. It is taken to be declared by whichever class is not given.
pub struct AssumedVariable {
    pub name: String,
    pub ty: Type,
    /// Whether any given code has that name, once it has been looked for.
    pub is_in_code: OnceCell<bool>,
}

impl AssumedVariable {
    pub fn new(name: &str, ty: Type) -> Self {
        Self { name: name.to_owned(), ty, is_in_code: OnceCell::new() }
    }
}

/// What the script said, and what it did that deserves a warning.
#[derive(Default)]
pub struct Remarks {
    pub log: Vec<String>,
    pub warnings: Vec<Problem>,
    warned: FxHashSet<Span>,
}

impl Remarks {
    pub fn warn(&mut self, warning: Problem) {
        if self.warned.insert(warning.span) {
            self.warnings.push(warning);
        }
    }
}

pub struct Context<'p> {
    pub program: &'p Program<'p>,
    pub resolver: Resolver<'p>,
    pub dialect: Dialect,
    pub model: FloatModel,
    pub step_limit: usize,
    /// How many the current expression or call has taken.
    pub steps: usize,
    pub remarks: Remarks,
    /// The default of each variable that has been used, in each class that it was used in.
    pub defaults: FxHashMap<(ClassId, VariableId), Stored>,
    pub stubs: Vec<Rc<Stub>>,
    pub assumed: Vec<AssumedVariable>,
    /// Code is lowered for typed calls, so it has checkpoints, and asks a world where it has no stub.
    pub is_watched: bool,
    /// This and what follows belong to the current expression.
    pub own: Option<Own>,
    pub stand_ins: Vec<StandIn>,
    /// The state that each object has gone to, if it has gone to any.
    pub entered_states: Vec<(Reference, Option<StateId>)>,
}

impl<'p> Context<'p> {
    pub fn new(program: &'p Program<'p>, dialect: Dialect, model: FloatModel) -> Self {
        Self {
            program,
            resolver: Resolver::new(program),
            dialect,
            model,
            step_limit: MAX_STEPS,
            steps: 0,
            remarks: Remarks::default(),
            defaults: FxHashMap::default(),
            stubs: Vec::new(),
            assumed: Vec::new(),
            is_watched: false,
            own: None,
            stand_ins: Vec::new(),
            entered_states: Vec::new(),
        }
    }

    /// Forgets what belongs to the last expression or call.
    pub fn start_afresh(&mut self) {
        self.steps = 0;
        self.own = None;
        self.stand_ins.clear();
        self.entered_states.clear();
    }

    pub fn name_of(&self, member: Member) -> &str {
        match member {
            Member::Declared(id) => self.program.variable(id).name.as_str(),
            Member::Assumed(position) => &self.assumed[position].name,
        }
    }

    pub fn type_of(&self, member: Member) -> Type {
        match member {
            Member::Declared(id) => self.program.variable_type(id),
            Member::Assumed(position) => self.assumed[position].ty.clone(),
        }
    }

    pub fn add_stand_in(&mut self, name: &str, class: ClassId) -> Reference {
        let identity = Identity::StandIn(self.stand_ins.len());
        let name = name.to_owned();
        self.stand_ins.push(StandIn {
            name,
            class,
            may_be_subclass: true,
            stock: None,
            is_spawned: false,
        });
        Reference { class, identity }
    }

    /// What a stand-in of just that class is made as. `None` if it is neither given nor known by its name.
    pub fn exact_class(&self, name: &str) -> Option<(ClassId, Option<StockClass>)> {
        let from = self.own.map_or(ClassId::OBJECT, |own| own.class);
        match self.program.named_type(from, name) {
            Type::Object(class) => Some((class, None)),
            _ => self.program.stand_in().zip(Some(Some(StockClass::named(name)?))),
        }
    }

    pub fn stand_in_named(&self, name: &str) -> Option<Reference> {
        let number = self.stand_ins.iter().position(|own| own.name.is(name))?;
        Some(Reference { class: self.stand_ins[number].class, identity: Identity::StandIn(number) })
    }

    pub fn add_exact_stand_in(
        &mut self,
        name: &str,
        (class, stock): (ClassId, Option<StockClass>),
    ) -> Reference {
        let object = self.add_stand_in(name, class);
        if let Some(stand_in) = self.stand_ins.last_mut() {
            (stand_in.may_be_subclass, stand_in.stock) = (false, stock);
        }
        object
    }

    pub fn stand_in(&self, object: Reference) -> Option<&StandIn> {
        match object.identity {
            Identity::StandIn(number) => Some(&self.stand_ins[number]),
            Identity::Class | Identity::Own => None,
        }
    }

    /// A variable as an expression or a setting names it.
    pub fn path_of(&self, owner: Reference, name: &str) -> String {
        match owner.identity {
            Identity::Own => name.to_string(),
            Identity::Class => {
                format!("class'{}'.default.{name}", self.program.class(owner.class).name)
            }
            Identity::StandIn(number) => format!("{}.{name}", self.stand_ins[number].name),
        }
    }

    /// The same, as it is easiest to type.
    pub fn short_path_of(&self, owner: Reference, name: &str) -> String {
        if owner.identity == Identity::Class && self.own.is_some_and(|own| own.class == owner.class)
        {
            format!("default.{name}")
        } else {
            self.path_of(owner, name)
        }
    }

    /// What follows a path to name one field or element of it, and the type of that part.
    pub fn part_of(&self, whole: &Type, position: usize) -> (String, Type) {
        let field = match *whole {
            Type::Struct(id) => self.program.fields(id).nth(position),
            _ => None,
        };
        match field {
            Some((class, field)) => {
                (format!(".{}", field.name), self.program.type_of(class, field))
            }
            None => (format!("[{position}]"), whole.element().cloned().unwrap_or(Type::Unknown)),
        }
    }

    /// The name of the object's class or of its nearest ancestor that is not among the inputs.
    pub fn nearest_absent_class(&self, object: Reference) -> Option<&str> {
        match object.identity {
            Identity::StandIn(number) if Some(object.class) == self.program.stand_in() => {
                Some(self.stand_ins[number].stock.unwrap_or(StockClass::ACTOR).name())
            }
            _ => self.program.missing_ancestor(object.class).map(|name| name.as_str()),
        }
    }

    pub fn inspector(&self, class: ClassId) -> Inspector<'p> {
        Inspector::new(self.program, class, self.dialect)
    }

    pub fn state_of(&self, object: Reference) -> Option<StateId> {
        let object = object.instance_or_class(true);
        let entered = self.entered_states.iter().find(|&&(other, _)| other == object);
        entered.map_or_else(|| self.first_state_of(object), |&(_, state)| state)
    }

    /// Every object starts in its auto state, unless it is `self` and another was chosen.
    pub fn first_state_of(&self, object: Reference) -> Option<StateId> {
        let is_stand_in = matches!(object.identity, Identity::StandIn(_));
        match self.own {
            Some(own) if own.class == object.class && !is_stand_in => own.state,
            _ => self.program.auto_state(object.class),
        }
    }

    pub fn spend(&mut self, steps: usize, span: Span) -> Result<(), Problem> {
        self.steps = self.steps.saturating_add(steps);
        if self.steps <= self.step_limit {
            return Ok(());
        }
        let message = format!("the script was stopped at the limit of {} steps", self.step_limit);
        let help = "a loop may never end, or a value may grow without bound";
        Err(Problem::error(Code::StepLimit, span, message).with_help(help))
    }
}
