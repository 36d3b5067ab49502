//! Numbers and users' text, written as this library's own results and messages have them.
//!
//! ```
//! use uplane::wording::{Decimal, counted, printable};
//!
//! assert_eq!(Decimal(1e-7).to_string(), "0.0000001");
//! assert_eq!(counted(2, "brush"), "2 brushes");
//! assert_eq!(printable("Deck\u{1b}"), "Deck\\u001b");
//! ```

use std::fmt;

/// Displays the shortest decimal that reads back as the same `f32`. It always has a dot and never
/// an exponent, which the compilers can misread. Non-finite values are `NaN`, `inf` and `-inf`.
#[derive(Clone, Copy, Debug)]
pub struct Decimal(pub f32);

impl Decimal {
    /// Lends the text to `consume`, in the usual case without allocating.
    pub(crate) fn with_text<R>(self, consume: impl FnOnce(&str) -> R) -> R {
        // Most planes of a level are along an axis.
        for (common, text) in [(0.0_f32, "0.0"), (1.0, "1.0"), (-1.0, "-1.0")] {
            if self.0.to_bits() == common.to_bits() {
                return consume(text);
            }
        }
        let mut buffer = ryu::Buffer::new();
        let shortest = buffer.format(self.0);
        if !shortest.bytes().any(|byte| byte == b'e') {
            consume(shortest)
        } else if self.0.fract() == 0.0 {
            consume(&format!("{}.0", self.0))
        } else {
            consume(&self.0.to_string())
        }
    }
}

impl fmt::Display for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.with_text(|text| f.pad(text))
    }
}

/// JSON has no number for a non-finite value, so those become strings.
impl serde::Serialize for Decimal {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.0.is_finite() {
            serializer.serialize_f32(self.0)
        } else {
            serializer.collect_str(self)
        }
    }
}

/// A value to four significant digits, for messages.
pub(crate) fn rounded(value: f64) -> String {
    let short: f64 = format!("{value:.3e}").parse().unwrap_or(value);
    if short == 0.0 || (1e-4..1e7).contains(&short.abs()) {
        short.to_string()
    } else {
        format!("{short:e}")
    }
}

/// Input cut to a length that suits a message.
pub(crate) fn abbreviated(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_owned(),
    }
}

/// Input with each character escaped that could drive a terminal, or reorder what it shows.
pub fn printable(text: &str) -> String {
    escaped(text, &[])
}

/// Like [`printable`], but the `kept` characters stay. The escapes are those of JSON.
pub fn escaped(text: &str, kept: &[char]) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        let sets_direction = matches!(character, '\u{61C}' | '\u{200E}' | '\u{200F}' | '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
        if (character.is_control() || sets_direction) && !kept.contains(&character) {
            shown += &format!("\\u{:04x}", u32::from(character));
        } else {
            shown.push(character);
        }
    }
    shown
}

/// `1 plane`, `2 planes`.
pub fn counted(count: usize, noun: &str) -> String {
    if count == 1 {
        return format!("1 {noun}");
    }
    let ending = if noun.ends_with("sh") || noun.ends_with('s') { "es" } else { "s" };
    format!("{count} {noun}{ending}")
}

/// `A, B, C`, with a count in place of the end of a long list.
pub fn listed(names: &[impl AsRef<str>]) -> String {
    const MAX_SHOWN: usize = 20;
    let shown: Vec<_> =
        names.iter().take(MAX_SHOWN).map(|name| abbreviated(name.as_ref())).collect();
    match names.len() - shown.len() {
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn decimals_are_plain_and_read_back_exactly() {
        assert_eq!(Decimal(1e-7).to_string(), "0.0000001");
        assert_eq!(Decimal(1e20).to_string(), "100000000000000000000.0");
        let mut rng = fastrand::Rng::with_seed(1);
        let values = (0..20_000).map(|_| f32::from_bits(rng.u32(..)));
        for value in values.filter(|value| value.is_finite()) {
            let text = Decimal(value).to_string();
            assert!(text.contains('.') && !text.contains('e'), "{text}");
            assert_eq!(text.parse::<f32>().unwrap().to_bits(), value.to_bits());
        }
    }
}
