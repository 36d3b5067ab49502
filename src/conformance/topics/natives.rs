//! Every native function, operator and cast that the evaluator has for the engine.
//!
//! A case is the body of a function, and ends in a comment with the native's signature.

use fastrand::Rng;

use super::{Scripted, joined, pick, within};
use crate::Game;
use crate::conformance::batch::{Batch, float_literal};
use crate::eval::natives::{CASTS, FUNCTIONS, INFIX, Kind, Native, POSTFIX, PREFIX};
use crate::lang::ast::Notation;

const CASES_EACH: usize = 12;
const NO_OTHER_STRUCTS: &str = "no native that the evaluator runs has another struct";

/// For the `out` arguments, in order.
const VARIABLES: [&str; 4] = ["A", "X", "Y", "Z"];

#[rustfmt::skip]
const EDGE_FLOATS: [f32; 18] = [
    0.0, -0.0, 1.0, -1.0, 0.5, 2.5, -1.5, 0.0001, 0.00010001, 1e-20, 1e-41, 16_777_216.0,
    2_147_483_648.0, -3e9, 1e30, f32::INFINITY, f32::NEG_INFINITY, f32::NAN,
];

#[rustfmt::skip]
const EDGE_INTS: [i32; 14] = [
    0, 1, -1, 3, 31, 33, 256, 16_384, 32_768, -32_768, 65_536, 16_777_217, i32::MAX, i32::MIN + 1,
];

#[rustfmt::skip]
const STRINGS: [&str; 20] = [
    "", "a", "ar", "harbour", "Harbour", "HARBOUR", "a b", "true", "False", "0", "12.9", " -7",
    "+5", "1e3", ".5x", "0x10", "99999999999", "1,2.5,-3", "4, 70000", "(X=1,Y=2,Z=3)",
];

pub const TOPIC: Scripted = Scripted { name: "natives", cases, batch };

/// A native that gives a result to compare, and how it is written.
pub struct Callable {
    native: &'static Native,
    notation: Notation,
}

/// `Log` and `Warn` give nothing, and are among the language's cases instead.
pub fn callables(game: Game) -> impl Iterator<Item = Callable> {
    let tables = [
        (FUNCTIONS, Notation::Call),
        (CASTS, Notation::Call),
        (PREFIX, Notation::Prefix),
        (POSTFIX, Notation::Postfix),
        (INFIX, Notation::Infix),
    ];
    let all = tables.into_iter().flat_map(|(table, notation)| {
        table.iter().map(move |native| Callable { native, notation })
    });
    all.filter(move |Callable { native, .. }| {
        native.is_in(game.dialect())
            && native.run.is_some()
            && (native.returns.is_some() || !native.outs.is_empty())
    })
}

impl Callable {
    /// A cast has the name of its type.
    fn name(&self) -> &'static str {
        match (self.native.name, self.native.returns) {
            ("", Some(kind)) => type_name(kind),
            (name, _) => name,
        }
    }

    fn applied_to(&self, arguments: &[String]) -> String {
        let name = self.name();
        match self.notation {
            Notation::Call => format!("{name}({})", arguments.join(",")),
            // With no space, a sign would become a part of its number.
            Notation::Prefix => format!("{name} {}", arguments[0]),
            Notation::Postfix => format!("{}{name}", arguments[0]),
            Notation::Infix => arguments.join(&format!(" {name} ")),
        }
    }

    pub fn signature(&self) -> String {
        let types = self.native.parameters.iter().map(|&kind| type_name(kind).to_owned());
        self.applied_to(&types.collect::<Vec<_>>())
    }

    fn case(&self, mut maker: Maker<'_>) -> String {
        let (mut locals, mut set_up) = (String::new(), String::new());
        let (mut arguments, mut shown) = (Vec::new(), Vec::new());
        for (position, &kind) in self.native.parameters.iter().enumerate() {
            let (value, variable) = (maker.argument(kind), VARIABLES[position]);
            if self.native.outs.contains(&position) {
                locals += &format!("local {} {variable}; ", type_name(kind));
                set_up += &format!("{variable}={value}; ");
                shown.push(show(kind, variable));
                arguments.push(variable.to_owned());
            } else {
                arguments.push(value);
            }
        }
        let call = self.applied_to(&arguments);
        match self.native.returns {
            Some(kind) => shown.insert(0, show(kind, &call)),
            None => set_up += &format!("{call}; "),
        }
        format!("{locals}{set_up}return {}; // {}", shown.join(" @ "), self.signature())
    }
}

fn type_name(kind: Kind) -> &'static str {
    match kind {
        Kind::Byte => "byte",
        Kind::Int => "int",
        Kind::Float => "float",
        Kind::Bool => "bool",
        Kind::Text => "string",
        Kind::Name => "name",
        Kind::Vector => "vector",
        Kind::Rotator => "rotator",
        Kind::Struct(_) => unreachable!("{NO_OTHER_STRUCTS}"),
    }
}

fn show(kind: Kind, expression: &str) -> String {
    match kind {
        Kind::Byte | Kind::Int => format!("ShowInt({expression})"),
        Kind::Float => format!("ShowFloat({expression})"),
        Kind::Bool => format!("ShowBool({expression})"),
        Kind::Text => format!("ShowString({expression})"),
        Kind::Name => format!("ShowString(string({expression}))"),
        Kind::Vector => format!("ShowVector({expression})"),
        Kind::Rotator => format!("ShowRotator({expression})"),
        Kind::Struct(_) => unreachable!("{NO_OTHER_STRUCTS}"),
    }
}

struct Maker<'r> {
    rng: &'r mut Rng,
    native: &'static Native,
    has_edges: bool,
    limit: f32,
    previous: Option<(Kind, String)>,
}

impl Maker<'_> {
    fn is_edge(&mut self) -> bool {
        self.has_edges && self.rng.u8(..3) > 0
    }

    fn float(&mut self) -> f32 {
        let float = if self.is_edge() {
            pick(self.rng, &EDGE_FLOATS)
        } else {
            within(self.rng, self.limit)
        };
        // A NaN is printed with its sign, which depends on the processor that replays the case.
        if float.is_nan() && self.native.returns == Some(Kind::Text) { 0.0 } else { float }
    }

    fn int(&mut self, limit: i32) -> i32 {
        if self.native.name == "Chr" {
            // The evaluator's strings cannot hold a number that is no character.
            self.rng.i32(0..400)
        } else if self.is_edge() {
            pick(self.rng, &EDGE_INTS)
        } else {
            self.rng.i32(-limit..=limit)
        }
    }

    /// Now and then the one before it again, since chance seldom makes two equal.
    fn argument(&mut self, kind: Kind) -> String {
        let value = match self.previous.take() {
            Some((same, value)) if same == kind && self.rng.u8(..5) == 0 => value,
            _ => self.value(kind),
        };
        self.previous = Some((kind, value.clone()));
        value
    }

    fn value(&mut self, kind: Kind) -> String {
        match kind {
            Kind::Byte => (self.int(255) as u8).to_string(),
            Kind::Int => self.int(self.limit as i32).to_string(),
            Kind::Float => float_literal(self.float()),
            Kind::Bool => self.rng.bool().to_string(),
            // Removing the empty string hangs the game, which costs a long wait each time.
            Kind::Text if self.native.name == "-=" => {
                format!("\"{}\"", pick(self.rng, &STRINGS[1..]))
            }
            Kind::Text => format!("\"{}\"", pick(self.rng, &STRINGS)),
            Kind::Name => pick(self.rng, &["'None'", "'Harbour'"]).to_owned(),
            Kind::Vector => {
                let members = [(); 3].map(|()| self.float());
                let maker =
                    if members.iter().any(|member| member.is_nan()) { "Vec" } else { "vect" };
                format!("{maker}({})", joined(members.map(float_literal), ","))
            }
            Kind::Rotator => format!("rot({})", joined([(); 3].map(|()| self.int(70_000)), ",")),
            Kind::Struct(_) => unreachable!("{NO_OTHER_STRUCTS}"),
        }
    }
}

fn batch(cases: &[&str]) -> Batch {
    Batch::new(
        "Harness",
        cases.iter().map(|case| format!("static function string Run()\n{{\n{case}\n}}")),
    )
}

fn cases(game: Game, rng: &mut Rng) -> Vec<String> {
    let mut cases = Vec::new();
    for callable in callables(game) {
        for number in 0..CASES_EACH {
            let limit = pick(rng, &[2.0, 10.0, 1000.0, 30_000.0]);
            let has_edges = number % 3 == 0;
            cases.push(callable.case(Maker {
                rng,
                native: callable.native,
                has_edges,
                limit,
                previous: None,
            }));
        }
    }
    cases
}
