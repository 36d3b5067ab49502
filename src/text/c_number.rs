//! Numbers as C's library reads them, which is how the engines do: as much of the text as makes a
//! number, and zero if none does.

use super::CaselessStr;

/// C's `atof`, and then the rounding to 32 bits that storing the result brings.
pub fn float(text: &str) -> f32 {
    let text = text.trim_ascii_start();
    let (is_negative, unsigned) = split_sign(text);
    let number = match unsigned.strip_start("0x") {
        Some(digits) if is_negative => -hexadecimal_float(digits),
        Some(digits) => hexadecimal_float(digits),
        None => fast_float2::parse_partial(text).map_or(0.0, |(number, _)| number),
    };
    number as f32
}

/// C's `atoi`.
pub fn int(text: &str) -> i32 {
    let (is_negative, digits) = split_sign(text.trim_ascii_start());
    whole(is_negative, digits, 10)
}

/// C's `strtol` with a base of 0: `0x` starts a hexadecimal number, and `0` an octal one.
pub fn prefixed_int(text: &str) -> i32 {
    let (is_negative, unsigned) = split_sign(text.trim_ascii_start());
    match unsigned.strip_start("0x") {
        Some(digits) => whole(is_negative, digits, 16),
        None if unsigned.starts_with('0') => whole(is_negative, unsigned, 8),
        None => whole(is_negative, unsigned, 10),
    }
}

fn split_sign(text: &str) -> (bool, &str) {
    (text.starts_with('-'), text.strip_prefix(['+', '-']).unwrap_or(text))
}

/// A 64-bit build stops counting at the limits of 64 bits, and keeps the low 32.
fn whole(is_negative: bool, digits: &str, radix: u32) -> i32 {
    let sign = if is_negative { -1 } else { 1 };
    let digits = digits.chars().map_while(|digit| digit.to_digit(radix));
    let wide = digits.fold(0_i64, |number, digit| {
        number.saturating_mul(radix.into()).saturating_add(sign * i64::from(digit))
    });
    wide as i32
}

/// What follows the `0x` of a number such as `0x1.8p3`.
fn hexadecimal_float(text: &str) -> f64 {
    let split_digits = |text| str::split_at(text, leading_hex_digits(text));
    let (whole, rest) = split_digits(text);
    let (fraction, rest) = rest.strip_prefix('.').map_or(("", rest), split_digits);
    let value_of = |digit: char| f64::from(digit.to_digit(16).unwrap_or(0));
    let whole = whole.chars().fold(0.0, |number, digit| number * 16.0 + value_of(digit));
    let fraction = fraction.chars().rfold(0.0, |number, digit| (number + value_of(digit)) / 16.0);
    (whole + fraction) * 2.0_f64.powi(rest.strip_start("p").map_or(0, int))
}

fn leading_hex_digits(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_hexdigit).count()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_ends_where_the_text_stops_making_one() {
        for (text, as_float, as_int) in [
            (" -12.5e1 m", -125.0, -12),
            ("+.5", 0.5, 0),
            ("1e", 1.0, 1),
            ("- 5", 0.0, 0),
            ("Height", 0.0, 0),
            ("-0x1.8p2", -6.0, 0),
            ("4294967297", 4_294_967_296.0, 1),
        ] {
            assert_eq!((float(text), int(text)), (as_float, as_int), "{text}");
        }
        assert_eq!(["0x1F", "-0XfF", "010x", "10x10"].map(prefixed_int), [31, -255, 8, 10]);
    }

    #[test]
    fn a_float_is_rounded_twice() {
        // Just above halfway from 1 to the next float, but exactly halfway in 64 bits.
        assert_eq!(float("1.00000005960464477539062500000001"), 1.0);
    }
}
