//! Random programs that mix the numeric types, so that every kind of conversion occurs.
//!
//! A case is a function's return type, a colon and its body. Its result is the value returned, and
//! then each variable.

use fastrand::Rng;

use super::cases::pick;
use super::scripted::Scripted;
use crate::batch::Batch;
use uplane::Game;

const CASES: usize = 800;
const MAX_DEPTH: usize = 3;

const INTS: [&str; 2] = ["I", "J"];
const BYTES: [&str; 2] = ["B", "C"];
const FLOATS: [&str; 2] = ["F", "G"];
const VARIABLES: [&str; 6] = ["I", "J", "B", "C", "F", "G"];

#[rustfmt::skip]
const CONSTANTS: [&str; 22] = [
    "1", "2", "3", "7", "-1", "-5", "100", "300", "16777217", "0x10", "0.5", "1.5", "-2.25", "0.1",
    "2.0", "7.0", "300.0", "Seven", "MinusThree", "Large", "Half", "Four",
];

/// The commoner ones are repeated.
const OPERATORS: [&str; 18] =
    ["+", "+", "-", "-", "*", "*", "*", "/", "/", "/", "/", "%", "**", "<<", ">>", "&", "|", "^"];

const ASSIGNING: [&str; 4] = ["+=", "-=", "*=", "/="];

pub const TOPIC: Scripted = Scripted { name: "programs", cases, batch };

struct Writer<'r>(&'r mut Rng);

impl Writer<'_> {
    fn pick(&mut self, choices: &[&'static str]) -> &'static str {
        pick(self.0, choices)
    }

    fn expression(&mut self, depth: usize) -> String {
        let mut text = self.operand(depth);
        for _ in 0..self.0.usize(..=2).min(MAX_DEPTH - depth) {
            text += &format!(" {} {}", self.pick(&OPERATORS), self.operand(depth));
        }
        text
    }

    fn operand(&mut self, depth: usize) -> String {
        let kinds = if depth == MAX_DEPTH { 12 } else { 22 };
        let inner = depth + 1;
        match self.0.u8(..kinds) {
            0..6 => self.pick(&CONSTANTS).to_owned(),
            6..12 => self.pick(&VARIABLES).to_owned(),
            12..17 => format!("({})", self.expression(inner)),
            17 => {
                let function = self.pick(&["AsInt", "AsByte", "AsFloat", "Abs", "Square"]);
                format!("{function}({})", self.expression(inner))
            }
            18 => {
                let function = self.pick(&["Min", "Max", "FMin", "FMax", "Sum"]);
                format!("{function}({}, {})", self.expression(inner), self.operand(inner))
            }
            19 => format!("{}({})", self.pick(&["-", "-", "~"]), self.expression(inner)),
            20 => self.cast(inner),
            _ => self.change(inner),
        }
    }

    /// A cast to an expression's own type does not compile, so the operand's type must be known.
    fn cast(&mut self, depth: usize) -> String {
        match self.0.u8(..4) {
            0 => format!("int({} * {})", self.operand(depth), self.pick(&FLOATS)),
            1 => format!("float({} & 255)", self.operand(depth)),
            2 => format!("byte({} + {})", self.operand(depth), self.pick(&VARIABLES)),
            _ => format!("float({} / {})", self.pick(&["1", "7", "J"]), self.pick(&BYTES)),
        }
    }

    /// An operand that changes a variable, which makes the order of evaluation show.
    fn change(&mut self, depth: usize) -> String {
        let whole = self.pick(&["I", "J", "B", "C"]);
        match self.0.u8(..5) {
            0 => format!("{whole}{}", self.pick(&["++", "--"])),
            1 => format!("{}{whole}", self.pick(&["++", "--"])),
            2 => format!("Bump({})", self.pick(&INTS)),
            3 => format!("Table[{}]", self.expression(depth)),
            _ => format!(
                "({} {} {})",
                self.pick(&VARIABLES),
                self.pick(&ASSIGNING),
                self.operand(depth)
            ),
        }
    }

    fn statement(&mut self) -> String {
        let variable = self.pick(&VARIABLES);
        match self.0.u8(..8) {
            0..5 => format!("{variable} = {};", self.expression(1)),
            5..7 => format!("{variable} {} {};", self.pick(&ASSIGNING), self.expression(1)),
            _ => {
                let (left, right) = (self.operand(1), self.operand(1));
                let comparison = self.pick(&["<", "<=", "==", "!=", ">"]);
                format!("if ({left} {comparison} {right}) {variable} = {};", self.expression(2))
            }
        }
    }

    fn program(&mut self) -> String {
        let statements: String = (0..self.0.usize(..=2)).map(|_| self.statement() + " ").collect();
        format!(
            "{}: {statements}return {};",
            self.pick(&["int", "float", "byte"]),
            self.expression(1)
        )
    }
}

fn class_body(case: &str) -> String {
    let (returns, body) = case.split_once(": ").expect("a program starts with its type");
    let show = if returns == "float" { "ShowFloat" } else { "ShowInt" };
    format!(
        "static function {returns} Program(out int I, out int J, out byte B, out byte C, out float F, out float G)
{{
    local int Table[4];

    Table[0] = 5; Table[1] = -9; Table[2] = 14; Table[3] = 1;
    I = 2; J = -7; B = 3; C = 200; F = 0.75; G = -12.5;
    {body}
}}

static function string Run()
{{
    local int I, J;
    local byte B, C;
    local float F, G;

    return {show}(Program(I, J, B, C, F, G)) @ I @ J @ B @ C @ ShowFloat(F) @ ShowFloat(G);
}}"
    )
}

fn batch(cases: &[&str]) -> Batch {
    Batch::new("Toolkit", cases.iter().copied().map(class_body))
        .with("Toolkit", include_str!("../script/Toolkit.uc"))
}

fn cases(_: Game, rng: &mut Rng) -> Vec<String> {
    (0..CASES).map(|_| Writer(rng).program()).collect()
}
