//! Bytes to text, in any encoding that the engines or Windows editors write.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use nom::Offset;

/// The largest input that any reader takes.
pub const MAX_FILE_SIZE: u64 = 1 << 30;

pub const TOO_LARGE: &str = "this file is larger than the limit of 1 GiB";

/// How many leading bytes decide whether a file is text.
const SAMPLE: usize = 4096;

const MAX_NULS_IN_A_VALUE: usize = 64;

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum NotText {
    #[error("{TOO_LARGE}")]
    TooLarge,
    #[error(
        "this is a compiled Unreal package, not text; `uplane::import::classes` gives its script"
    )]
    Package,
    #[error("this is UTF-32 text, which no engine reads; save it as ANSI, UTF-8 or UTF-16")]
    Utf32,
    #[error("this is a binary file, not text")]
    Binary,
    #[error("line {0} holds a NUL byte, so this file is binary or damaged")]
    Nul(usize),
}

/// Decodes a file. Lines end in LF or CRLF afterwards; UTF-8 is not copied.
pub fn decode(bytes: Vec<u8>) -> Result<String, NotText> {
    match bytes.as_slice() {
        all if all.len() as u64 > MAX_FILE_SIZE => return Err(NotText::TooLarge),
        [0xC1, 0x83, 0x2A, 0x9E, ..] => return Err(NotText::Package),
        [0xFF, 0xFE, 0, 0, ..] | [0, 0, 0xFE, 0xFF, ..] => return Err(NotText::Utf32),
        _ => {}
    }
    let mut text = match evident_encoding(&bytes) {
        None => String::from_utf8(bytes).unwrap_or_else(|e| transcode(WINDOWS_1252, e.as_bytes())),
        Some((encoding, mark)) if encoding == UTF_8 => {
            let mut bytes = bytes;
            bytes.drain(..mark);
            String::from_utf8(bytes).unwrap_or_else(|e| with_bad_bytes_replaced(e.as_bytes()))
        }
        Some((encoding, mark)) => transcode(encoding, &bytes[mark..]),
    };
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

pub(super) fn with_usual_line_ends(text: String) -> String {
    if ends_lines_with_cr(&text) { with_line_feeds(text) } else { text }
}

/// The encoding and the length of its mark, unless only the whole file can tell.
fn evident_encoding(bytes: &[u8]) -> Option<(&'static Encoding, usize)> {
    Encoding::for_bom(bytes).or_else(|| unmarked_utf16(bytes))
}

/// The encoding that [`decode`] reads a file in, and the length of its mark.
pub(super) fn encoding_of(bytes: &[u8]) -> (&'static Encoding, usize) {
    let unmarked = || if str::from_utf8(bytes).is_ok() { UTF_8 } else { WINDOWS_1252 };
    evident_encoding(bytes).unwrap_or_else(|| (unmarked(), 0))
}

/// One character stands for each bad byte, so that a fix can find its place in the file.
pub(super) fn with_bad_bytes_replaced(utf8: &[u8]) -> String {
    let mut text = String::with_capacity(utf8.len());
    for chunk in utf8.utf8_chunks() {
        text.push_str(chunk.valid());
        text.extend(chunk.invalid().iter().map(|_| char::REPLACEMENT_CHARACTER));
    }
    text
}

/// Turns CR and CRLF into LF, without a second copy of the text.
fn with_line_feeds(text: String) -> String {
    let mut bytes = text.into_bytes();
    let mut follows_cr = false;
    bytes.retain_mut(|byte| {
        let completes_crlf = follows_cr && *byte == b'\n';
        follows_cr = *byte == b'\r';
        if follows_cr {
            *byte = b'\n';
        }
        !completes_crlf
    });
    String::from_utf8(bytes).expect("only ASCII was changed")
}

pub(super) fn transcode(encoding: &'static Encoding, bytes: &[u8]) -> String {
    // In pieces, because decoding at once reserves and touches three times the input.
    let mut decoder = encoding.new_decoder_without_bom_handling();
    let mut text = String::with_capacity(bytes.len() + bytes.len() / 16);
    let mut piece = String::with_capacity(4 * SAMPLE);
    let chunks = bytes.chunks(SAMPLE).map(|chunk| (chunk, false));
    for (chunk, is_last) in chunks.chain([(&[][..], true)]) {
        piece.clear();
        let _ = decoder.decode_to_string(chunk, &mut piece, is_last);
        text.push_str(&piece);
    }
    text
}

/// Mostly-ASCII UTF-16 has a zero in every other byte.
fn unmarked_utf16(bytes: &[u8]) -> Option<(&'static Encoding, usize)> {
    let sample = &bytes[..bytes.len().min(SAMPLE)];
    memchr::memchr(0, sample)?;
    let (units, _) = sample.as_chunks::<2>();
    let mostly_ascii = |high: usize| {
        let is_ascii = |unit: &&[u8; 2]| unit[high] == 0 && unit[1 - high] != 0;
        units.iter().filter(is_ascii).count() * 4 > units.len() * 3
    };
    [(UTF_16LE, 1), (UTF_16BE, 0)]
        .into_iter()
        .find(|&(_, high)| mostly_ascii(high))
        .map(|(encoding, _)| (encoding, 0))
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
            little,
            big,
        ] {
            assert_eq!(decode(bytes).as_deref(), Ok(text));
        }
    }

    #[test]
    fn carriage_returns_alone_end_lines() {
        assert_eq!(decode(b"a\rb\r\nc\r\r".to_vec()).as_deref(), Ok("a\nb\nc\n\n"));
    }

    #[test]
    fn binary_files_are_named() {
        assert_eq!(decode(b"\x89PNG\0\0\0\rIHDR".to_vec()), Err(NotText::Binary));
        assert_eq!(decode(b"[Sparks]\nAdd\0Plane=".to_vec()), Err(NotText::Nul(2)));
        assert_eq!(decode(vec![0; 64]), Err(NotText::Binary));
        assert_eq!(decode(b"\xC1\x83\x2A\x9E".to_vec()), Err(NotText::Package));
    }
}
