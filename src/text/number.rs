//! Numbers as the engines, their C runtimes and people write them.

use std::fmt;

use fast_float2::FastFloat;

use super::CaselessStr;

/// Reads all of `text` as a number, rounding once.
pub fn parse<F: FastFloat>(text: &str) -> Option<F> {
    let read = |text: &str| fast_float2::parse(text).ok();
    read(text).or_else(|| read(standard_spelling(text)?))
}

fn standard_spelling(text: &str) -> Option<&str> {
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    let unpadded = unsigned.trim_start_matches('0');
    if let Some(kind) = unpadded.strip_prefix("1.#") {
        let infinity = if text.starts_with('-') { "-inf" } else { "inf" };
        let spellings = [("INF", infinity), ("IND", "nan"), ("QNAN", "nan"), ("SNAN", "nan")];
        let mut spellings = spellings.into_iter();
        return spellings.find_map(|(name, standard)| kind.strip_start(name).map(|_| standard));
    }
    if unpadded.strip_start("nan(").is_some() && text.ends_with(')') {
        return Some("nan");
    }
    // Some editors pad negative zero in front of its sign: `+000-0.000000`.
    if let Some(fraction) = unpadded.strip_prefix("-0.") {
        return fraction.bytes().all(|digit| digit == b'0').then_some("-0");
    }
    let digits = text.strip_suffix(['f', 'F'])?;
    digits.ends_with(|last: char| last.is_ascii_digit() || last == '.').then_some(digits)
}

/// Displays the shortest decimal that reads back as the same `f32`. It always has a dot and never
/// an exponent, which the compilers can misread. Non-finite values are `NaN`, `inf` and `-inf`.
#[derive(Clone, Copy, Debug)]
pub struct Decimal(pub f32);

impl Decimal {
    /// Lends the text to `consume`, in the usual case without allocating.
    pub fn with_text<R>(self, consume: impl FnOnce(&str) -> R) -> R {
        // Most planes of a level are along an axis.
        match self.0.to_bits() {
            0 => return consume("0.0"),
            _ if self.0 == 1.0 => return consume("1.0"),
            _ if self.0 == -1.0 => return consume("-1.0"),
            _ => {}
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
pub fn rounded(value: f64) -> String {
    let short: f64 = format!("{value:.3e}").parse().unwrap_or(value);
    if short == 0.0 || (1e-4..1e7).contains(&short.abs()) {
        short.to_string()
    } else {
        format!("{short:e}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_every_known_spelling() {
        for (text, expected) in [
            ("+1.0", 1.0_f32),
            (".25", 0.25),
            ("90.f", 90.0),
            ("7", 7.0),
            ("+00128.000000", 128.0),
            ("-3.05176e-05", -3.05176e-5),
            ("-0.000000", -0.0),
            ("+000-0.000000", -0.0),
            ("-1.#INF00", f32::NEG_INFINITY),
        ] {
            assert_eq!(parse(text).map(f32::to_bits), Some(expected.to_bits()), "{text}");
        }
        for text in ["-1.#IND00", "-nan(ind)", "+00001.#QNAN0", "NaN"] {
            assert!(parse::<f32>(text).unwrap().is_nan(), "{text}");
        }
    }

    #[test]
    fn refuses_what_is_not_one_number() {
        for text in ["", "f", "1,5", "1.0.0", "1 2", "Pi", "0-0.5", "1.#X", "inff"] {
            assert_eq!(parse::<f32>(text), None, "{text}");
        }
    }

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
