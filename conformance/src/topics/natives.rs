//! Every native function, operator and cast that the evaluator has for the engine.
//!
//! A case is the body of a function, and ends in a comment with the native's signature.

use fastrand::Rng;

use super::cases::{joined, pick, within};
use super::scripted::Scripted;
use crate::batch::{Batch, float_literal};
use uplane::Game;
use uplane::eval::{NativeSignature, NativeSyntax, native_signatures};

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

/// The natives that give a result to compare. `Log` and `Warn` give none, and are among the
/// language's cases instead.
pub fn measurable(game: Game) -> impl Iterator<Item = NativeSignature> {
    native_signatures(game).filter(|native| {
        let has_out = native.parameters.iter().any(|parameter| parameter.is_out);
        native.can_run && (native.returns.is_some() || has_out)
    })
}

fn call(native: &NativeSignature, arguments: &[String]) -> String {
    let name = native.name;
    match native.syntax {
        // With no space, a sign would become a part of its number.
        NativeSyntax::Prefix => format!("{name} {}", arguments[0]),
        NativeSyntax::Postfix => format!("{}{name}", arguments[0]),
        NativeSyntax::Infix => arguments.join(&format!(" {name} ")),
        _ => format!("{name}({})", arguments.join(",")),
    }
}

/// What each of the native's cases ends in.
pub fn comment(native: &NativeSignature) -> String {
    let types: Vec<_> =
        native.parameters.iter().map(|parameter| parameter.type_name.to_owned()).collect();
    format!("// {}", call(native, &types))
}

fn show(type_name: &str, expression: &str) -> String {
    match type_name {
        "byte" | "int" => format!("ShowInt({expression})"),
        "float" => format!("ShowFloat({expression})"),
        "bool" => format!("ShowBool({expression})"),
        "string" => format!("ShowString({expression})"),
        "name" => format!("ShowString(string({expression}))"),
        "vector" => format!("ShowVector({expression})"),
        "rotator" => format!("ShowRotator({expression})"),
        _ => unreachable!("{NO_OTHER_STRUCTS}"),
    }
}

/// Writes one case, with random arguments.
struct Maker<'m> {
    rng: &'m mut Rng,
    native: &'m NativeSignature,
    has_edges: bool,
    limit: f32,
    /// The type and the text of the last argument.
    previous: Option<(&'static str, String)>,
}

impl Maker<'_> {
    fn case(mut self) -> String {
        let native = self.native;
        let (mut locals, mut set_up) = (String::new(), String::new());
        let (mut arguments, mut shown) = (Vec::new(), Vec::new());
        for (position, parameter) in native.parameters.iter().enumerate() {
            let (value, variable) = (self.argument(parameter.type_name), VARIABLES[position]);
            if parameter.is_out {
                locals += &format!("local {} {variable}; ", parameter.type_name);
                set_up += &format!("{variable}={value}; ");
                shown.push(show(parameter.type_name, variable));
                arguments.push(variable.to_owned());
            } else {
                arguments.push(value);
            }
        }
        let call = call(native, &arguments);
        match native.returns {
            Some(type_name) => shown.insert(0, show(type_name, &call)),
            None => set_up += &format!("{call}; "),
        }
        format!("{locals}{set_up}return {}; {}", shown.join(" @ "), comment(native))
    }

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
        if float.is_nan() && self.native.returns == Some("string") { 0.0 } else { float }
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
    fn argument(&mut self, type_name: &'static str) -> String {
        let value = match self.previous.take() {
            Some((same, value)) if same == type_name && self.rng.u8(..5) == 0 => value,
            _ => self.value(type_name),
        };
        self.previous = Some((type_name, value.clone()));
        value
    }

    fn value(&mut self, type_name: &'static str) -> String {
        match type_name {
            "byte" => (self.int(255) as u8).to_string(),
            "int" => self.int(self.limit as i32).to_string(),
            "float" => float_literal(self.float()),
            "bool" => self.rng.bool().to_string(),
            // Removing the empty string hangs the game, which costs a long wait each time.
            "string" if self.native.name == "-=" => {
                format!("\"{}\"", pick(self.rng, &STRINGS[1..]))
            }
            "string" => format!("\"{}\"", pick(self.rng, &STRINGS)),
            "name" => pick(self.rng, &["'None'", "'Harbour'"]).to_owned(),
            "vector" => {
                let members = [(); 3].map(|()| self.float());
                let maker =
                    if members.iter().any(|member| member.is_nan()) { "Vec" } else { "vect" };
                format!("{maker}({})", joined(members.map(float_literal), ","))
            }
            "rotator" => format!("rot({})", joined([(); 3].map(|()| self.int(70_000)), ",")),
            _ => unreachable!("{NO_OTHER_STRUCTS}"),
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
    for native in measurable(game) {
        for number in 0..CASES_EACH {
            let limit = pick(rng, &[2.0, 10.0, 1000.0, 30_000.0]);
            let has_edges = number % 3 == 0;
            cases.push(Maker { rng, native: &native, has_edges, limit, previous: None }.case());
        }
    }
    cases
}
