//! What the topics make their cases with.

use fastrand::Rng;

pub fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())]
}

/// A number with three decimals, which keeps a recording short and is seldom exact in binary.
pub fn within(rng: &mut Rng, limit: f32) -> f32 {
    ((rng.f32() * 2.0 - 1.0) * limit * 1000.0).round() / 1000.0
}

/// The cases of a hand-written list, which has one on each line.
pub fn listed(list: &str) -> impl Iterator<Item = String> {
    let lines = list.lines().filter(|line| !line.is_empty() && !line.starts_with("# "));
    lines.map(crate::recording::from_one_line)
}

/// The numbers in a word such as `1.0,-2.5,0.0`.
pub fn numbers<T: std::str::FromStr<Err: std::fmt::Debug>>(word: &str) -> Vec<T> {
    let parts = word.split(',').filter(|part| !part.is_empty());
    parts.map(|part| part.parse().expect("a recording has numbers here")).collect()
}

pub fn joined<T: ToString>(items: impl IntoIterator<Item = T>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}
