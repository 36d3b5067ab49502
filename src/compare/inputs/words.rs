//! The words in a name.

pub const NORMAL: &[&str] = &["normal", "norm", "nrm", "n"];
pub const POSITION: &[&str] = &["point", "pt", "pos", "position", "loc", "location", "spot"];
pub const DIRECTION: &[&str] = &["dir", "direction"];

/// A name in its lower-case words: `HitLoc2` and `hit_loc` are both "hit" and "loc".
pub struct Words(Vec<String>);

impl Words {
    pub fn new(name: &str) -> Self {
        let mut spaced = String::new();
        let mut letters = name.chars().peekable();
        let mut follows_lower_case = false;
        while let Some(letter) = letters.next() {
            let precedes_lower_case = letters.peek().is_some_and(char::is_ascii_lowercase);
            if letter.is_ascii_uppercase() && (follows_lower_case || precedes_lower_case) {
                spaced.push(' ');
            }
            spaced.push(if letter.is_ascii_alphabetic() {
                letter.to_ascii_lowercase()
            } else {
                ' '
            });
            follows_lower_case = letter.is_ascii_lowercase();
        }
        // A name in one case, such as `planepoint`, has nothing else to part its words.
        for word in ["plane", "point", "normal", "origin"] {
            spaced = spaced.replace(word, &format!(" {word} "));
        }
        Self(spaced.split_whitespace().map(str::to_owned).collect())
    }

    pub fn has(&self, any: &[&str]) -> bool {
        self.0.iter().any(|word| any.contains(&word.as_str()))
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn is(&self, any: &[&str]) -> bool {
        self.0.len() == 1 && self.has(any)
    }
}
