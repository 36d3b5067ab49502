//! Short programs that must and must not compile, and corners of the language.
//!
//! A case is some statements, perhaps after declarations and `##`. Unless it returns a result of
//! its own, that is the value of each of `K`, `F`, `B`, `T` and `S`.

use fastrand::Rng;

use super::cases::{listed, pick};
use super::scripted::Scripted;
use crate::batch::Batch;
use uplane::Game;

/// Most are rejected, and each of those costs a run of the compiler.
const RANDOM_CASES: usize = 60;

const VARIABLES: [&str; 10] = ["K", "F", "B", "T", "S", "N", "V", "R", "P", "E"];

#[rustfmt::skip]
const OTHER_OPERANDS: [&str; 13] = [
    "I", "G", "2", "1.5", "\"3\"", "true", "'Harbour'", "Up", "rot(4,8,12)", "K_Deck", "EKind.K_Deck",
    "(I)", "(G)",
];

#[rustfmt::skip]
const OPERATORS: [&str; 21] = [
    "+", "-", "*", "/", "%", "<", "==", "==", "!=", "~=", "&&", "^^", "&", ">>", "dot", "cross", "$",
    "+=", "-=", "*=", "$=",
];

#[rustfmt::skip]
const CALLS: [&str; 18] = [
    "int", "float", "byte", "bool", "string", "name", "vector", "rotator", "EKind", "AsInt",
    "AsByte", "AsKind", "Coerced", "Bump", "VSize", "Len", "-", "!",
];

pub const TOPIC: Scripted = Scripted { name: "language", cases, batch };

/// A statement whose types are left to chance.
fn random_case(rng: &mut Rng) -> String {
    let mut operand =
        || if rng.bool() { pick(rng, &VARIABLES) } else { pick(rng, &OTHER_OPERANDS) };
    let (left, right) = (operand(), operand());
    let operation = format!("{left} {} {right}", pick(rng, &OPERATORS));
    match rng.u8(..6) {
        0 => format!("{} = {left};", pick(rng, &VARIABLES)),
        1 | 2 => format!("S = \"\" $ {}({left});", pick(rng, &CALLS)),
        3 => format!("{} = {operation};", pick(rng, &VARIABLES)),
        _ => format!("S = \"\" $ ({operation});"),
    }
}

fn class_body(case: &str) -> String {
    let (declarations, statements) = case.split_once("##").unwrap_or(("", case));
    format!(
        "{declarations}
static function string Run()
{{
    local int I, K, Table[4];
    local float F, G;
    local byte B;
    local bool T;
    local string S;
    local name N;
    local vector V, U;
    local rotator R;
    local plane P;
    local EKind E;

    I = 2; G = 1.5; B = 3; V = vect(1,2,3); P = Pl(0,0,1,4);
    {statements}
    return K @ ShowFloat(F) @ B @ T @ ShowString(S);
}}"
    )
}

fn batch(cases: &[&str]) -> Batch {
    Batch::new("Toolkit", cases.iter().copied().map(class_body))
        .with("Toolkit", include_str!("../script/Toolkit.uc"))
}

fn cases(_: Game, rng: &mut Rng) -> Vec<String> {
    let random = (0..RANDOM_CASES).map(|_| random_case(rng));
    listed(include_str!("language.txt")).chain(random).collect()
}
