//! Bytes to text, in any encoding that the engines or Windows editors write.

use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};
use nom::Offset;

/// The largest input that any reader takes.
pub const MAX_FILE_SIZE: u64 = 1 << 30;

pub const TOO_LARGE: &str = "this file is larger than the limit of 1 GiB";

/// How many leading bytes decide whether a file is text.
const SAMPLE: usize = 4096;

const MAX_NULS_IN_A_VALUE: usize = 64;

const BYTE_ORDER_MARK: char = '\u{FEFF}';

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum NotText {
    #[error("{TOO_LARGE}")]
    TooLarge,
    #[error("this is a compiled Unreal package, not text")]
    Package,
    #[error("this is UTF-32 text, which no engine reads; save it as ANSI, UTF-8 or UTF-16")]
    Utf32,
    #[error(
        "this looks like UTF-16 text with no byte-order mark; save it again as ANSI, UTF-8, or UTF-16 with a mark"
    )]
    UnmarkedUtf16,
    #[error("this is a binary file, not text")]
    Binary,
    #[error("line {0} holds a NUL byte, so this file is binary or damaged")]
    Nul(usize),
}

impl NotText {
    pub fn code(&self) -> &'static str {
        match self {
            Self::TooLarge => "too-large",
            Self::Utf32 | Self::UnmarkedUtf16 => "unsupported-encoding",
            Self::Package | Self::Binary | Self::Nul(_) => "not-text",
        }
    }
}

/// Decodes a file. Its lines end in LF or CRLF afterwards.
pub fn decode(bytes: Vec<u8>) -> Result<String, NotText> {
    if bytes.len() as u64 > MAX_FILE_SIZE {
        return Err(NotText::TooLarge);
    }
    match bytes.as_slice() {
        [0xC1, 0x83, 0x2A, 0x9E, ..] => return Err(NotText::Package),
        [0xFF, 0xFE, 0, 0, ..] | [0, 0, 0xFE, 0xFF, ..] => return Err(NotText::Utf32),
        [b'\t'..=b'~', 0, b'\t'..=b'~', 0, ..] | [0, b'\t'..=b'~', 0, b'\t'..=b'~', ..] => {
            return Err(NotText::UnmarkedUtf16);
        }
        _ => {}
    }
    // A large level is nearly always ASCII, which this takes without a copy.
    let mut text = String::from_utf8(bytes).unwrap_or_else(|not_utf8| {
        let bytes = not_utf8.as_bytes();
        encoding_of(bytes).decode_without_bom_handling(bytes).0.into_owned()
    });
    if text.starts_with(BYTE_ORDER_MARK) {
        text.remove(0);
    }
    // Old tools pad with NUL or close with Ctrl-Z.
    let length = text.trim_end_matches(['\0', '\x1A']).len();
    if length == 0 && text.len() > 1 {
        return Err(NotText::Binary);
    }
    text.truncate(length);
    let stray_nul = stray_nul(&text);
    if looks_binary(text.as_bytes(), stray_nul.is_some_and(|at| at < SAMPLE)) {
        return Err(NotText::Binary);
    }
    if let Some(at) = stray_nul {
        return Err(NotText::Nul(text[..=at].lines().count()));
    }
    Ok(with_usual_line_ends(text))
}

/// The encoding that [`decode`] reads a file in.
///
/// No other code page is guessed. The engines take each byte of such a file for one character,
/// wherever it was written, and a guess from a few names is often wrong.
pub(super) fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    match Encoding::for_bom(bytes) {
        Some((marked, _)) => marked,
        None if str::from_utf8(bytes).is_ok() => UTF_8,
        None => WINDOWS_1252,
    }
}

/// Makes each lone CR an LF, in a file whose lines end that way. Every offset stays as it was.
pub(super) fn with_usual_line_ends(text: String) -> String {
    if !ends_lines_with_cr(&text) {
        return text;
    }
    let between_crlfs: Vec<_> = text.split("\r\n").map(|part| part.replace('\r', "\n")).collect();
    between_crlfs.join("\r\n")
}

/// Where the first NUL is that cannot be a part of a value. Decompilers write some values as their
/// raw bytes, but a long run is a hole in the file.
fn stray_nul(text: &str) -> Option<usize> {
    memchr::memchr(0, text.as_bytes())?;
    text.split('\n').find_map(|line| {
        let first = line.find('\0')?;
        let is_in_value =
            line[..first].contains('=') && line.matches('\0').count() <= MAX_NULS_IN_A_VALUE;
        (!is_in_value).then(|| text.offset(line) + first)
    })
}

/// Real scripts hold a few control characters, as colour codes in strings.
fn looks_binary(bytes: &[u8], has_stray_nul: bool) -> bool {
    let sample = &bytes[..bytes.len().min(SAMPLE)];
    let is_control = |&byte: &u8| u16::from(byte < b'\t' || (b'\r' < byte && byte < b' '));
    let controls: u16 = sample.iter().map(is_control).sum();
    let allowed = if has_stray_nul { 1 } else { 8 + sample.len() / 12 };
    usize::from(controls) > allowed
}

pub(super) fn ends_lines_with_cr(text: &str) -> bool {
    let (first_line, _) = super::split_line(text);
    first_line.trim_end_matches('\r').contains('\r')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_gives_the_same_text() {
        let text = "Café=(W=1)\r\n";
        let little: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
        for bytes in [
            text.as_bytes().to_vec(),
            [b"\xEF\xBB\xBF", text.as_bytes()].concat(),
            b"Caf\xE9=(W=1)\r\n\x1A".to_vec(),
            [b"\xFF\xFE", &little[..]].concat(),
            [b"\xFE\xFF", &big[..]].concat(),
        ] {
            assert_eq!(decode(bytes).as_deref(), Ok(text));
        }
        for unmarked in [little, big] {
            assert_eq!(decode(unmarked), Err(NotText::UnmarkedUtf16));
        }
    }

    #[test]
    fn a_short_western_name_is_taken_for_no_other_language() {
        for (bytes, text) in [(&b"Ch\xE2teau"[..], "Château"), (b"\xA35", "£5"), (b"\xD1u", "Ñu")]
        {
            assert_eq!(decode(bytes.to_vec()).as_deref(), Ok(text));
        }
    }

    #[test]
    fn carriage_returns_alone_end_lines() {
        assert_eq!(decode(b"a\rb\r\nc\r\r".to_vec()).as_deref(), Ok("a\nb\r\nc\n\n"));
    }

    #[test]
    fn binary_files_are_named() {
        assert_eq!(decode(b"\x89PNG\0\0\0\rIHDR".to_vec()), Err(NotText::Binary));
        assert_eq!(decode(b"[Sparks]\nAdd\0Plane=".to_vec()), Err(NotText::Nul(2)));
        assert_eq!(decode(vec![0; 64]), Err(NotText::Binary));
        assert_eq!(decode(b"\xC1\x83\x2A\x9E".to_vec()), Err(NotText::Package));
    }
}
