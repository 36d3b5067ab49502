//! What a user may have meant by a name that nothing has.

use super::wording::{abbreviated, listed};

pub const MAX_NEAR_NAMES: usize = 3;

/// Lower is nearer. A name that holds all that was typed is nearer than any that does not.
pub fn remoteness(typed: &str, name: &str) -> (bool, usize) {
    let [typed, name] = [typed, name].map(|text| abbreviated(text).to_lowercase());
    (!name.contains(&typed), strsim::osa_distance(&typed, &name))
}

/// The end of a message, such as `; the nearest are A, B, C`. It is empty if there are no names.
///
/// ```
/// assert_eq!(uplane::near_names("Lft", ["Hall", "Lift"]), "; the nearest are Lift, Hall");
/// ```
pub fn near_names<'n>(typed: &str, names: impl IntoIterator<Item = &'n str>) -> String {
    let mut names: Vec<_> = names.into_iter().collect();
    names.sort_by_cached_key(|&name| (remoteness(typed, name), name));
    names.dedup();
    names.truncate(MAX_NEAR_NAMES);
    match names.len() {
        0 => String::new(),
        1 => format!("; the only one is {}", listed(&names)),
        _ => format!("; the nearest are {}", listed(&names)),
    }
}
