//! Which way a typed call went, and how near it came to going another way.

use std::cmp::Ordering;

use rustc_hash::FxHashSet;

use crate::lang::FunctionId;
use crate::text::Span;
use crate::value::Value;

/// After this many, an event is kept only if its checkpoint has not yet gone that way.
const MOST_EVENTS: usize = 512;
pub const MOST_ENTRIES: usize = 64;

/// A place in the code that is watched.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Checkpoint {
    pub span: Span,
    pub check: Check,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Check {
    Statement,
    /// The body of a `foreach` that a stub has emptied. It is never reached.
    Loop,
    /// A bool that chooses what runs next, or a comparison of anything but numbers.
    Condition,
    /// The two sides of such a comparison. It comes just before that.
    Operands,
    Comparison(Relation),
    /// A value against a limit of `Min`, `Max` or a clamp. The limit is that many arguments after it.
    Limit {
        limit: usize,
        arguments: usize,
    },
    /// The argument of `Abs`, against zero.
    Sign,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Relation {
    Less,
    AtMost,
    Greater,
    AtLeast,
    Equal,
    Unequal,
    /// `~=`. Its sides are the distance between the operands, and the least that is too much.
    Near,
}

impl Relation {
    pub fn from_symbol(symbol: &str) -> Option<Self> {
        Some(match symbol {
            "<" => Self::Less,
            "<=" => Self::AtMost,
            ">" => Self::Greater,
            ">=" => Self::AtLeast,
            "==" => Self::Equal,
            "!=" => Self::Unequal,
            "~=" => Self::Near,
            _ => return None,
        })
    }

    pub fn holds(self, [left, right]: [f64; 2]) -> bool {
        match self {
            Self::Less | Self::Near => left < right,
            Self::AtMost => left <= right,
            Self::Greater => left > right,
            Self::AtLeast => left >= right,
            Self::Equal => left == right,
            Self::Unequal => left != right,
        }
    }
}

/// One visit to a checkpoint.
#[derive(Clone, Debug)]
pub struct Event {
    pub checkpoint: Checkpoint,
    pub function: FunctionId,
    /// A statement's is true, and a limit's is whether the value is under it.
    pub outcome: bool,
    pub sides: Sides,
}

#[derive(Clone, Debug)]
pub enum Sides {
    None,
    Ints([i32; 2]),
    Floats([f32; 2]),
    Others(Box<[Value; 2]>),
}

impl Sides {
    pub fn numbers(&self) -> Option<[f64; 2]> {
        match *self {
            Self::Ints(sides) => Some(sides.map(f64::from)),
            Self::Floats(sides) => Some(sides.map(f64::from)),
            Self::None | Self::Others(_) => None,
        }
    }
}

impl Event {
    /// By how much the left side is the greater, if both are finite numbers.
    pub fn gap(&self) -> Option<f64> {
        self.sides.numbers().map(|[left, right]| left - right).filter(|gap| gap.is_finite())
    }

    pub fn is_tie(&self) -> bool {
        self.gap() == Some(0.0)
    }
}

/// A call of a script function, with its object and its arguments.
#[derive(Clone)]
pub struct Entry {
    pub function: FunctionId,
    pub floats: Vec<f32>,
    /// A hash of the function's name and of all that is not a float. It is the same in every version.
    pub rest: u64,
}

#[derive(Clone, Default)]
pub struct Trace {
    pub events: Vec<Event>,
    /// The first [`MOST_ENTRIES`].
    pub entries: Vec<Entry>,
    /// A hash of the way that each condition and comparison went.
    pub route: u64,
    /// The classes that the code asked whether an object is of.
    pub asked_classes: Vec<String>,
    late_events: FxHashSet<(Checkpoint, bool, Option<Ordering>)>,
}

impl Trace {
    pub fn add(&mut self, event: Event) {
        const ODD_AND_PATTERNLESS: u64 = 0x9E37_79B9_7F4A_7C15;
        if matches!(event.checkpoint.check, Check::Condition | Check::Comparison(_)) {
            let turn = 1 + u64::from(event.outcome);
            self.route = (self.route.rotate_left(26) ^ turn).wrapping_mul(ODD_AND_PATTERNLESS);
        }
        let way =
            (event.checkpoint, event.outcome, event.gap().and_then(|gap| gap.partial_cmp(&0.0)));
        if self.events.len() < MOST_EVENTS || self.late_events.insert(way) {
            self.events.push(event);
        }
    }
}

/// The comparisons that are made to go the other way.
#[derive(Clone, Copy)]
pub struct ForcedComparisons {
    pub sides: [f64; 2],
    /// With `None`, it is every comparison of those two numbers.
    pub only: Option<Checkpoint>,
}
