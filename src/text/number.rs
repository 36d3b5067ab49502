//! Numbers as the engines, their C runtimes and people write them.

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
}
