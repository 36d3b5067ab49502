//! Which of several files with one name is meant.

/// How many leading bytes two paths share. The file that shares most with its user is the nearest.
pub fn shared_prefix(a: &str, b: &str) -> usize {
    a.bytes().zip(b.bytes()).take_while(|(a, b)| a == b).count()
}
