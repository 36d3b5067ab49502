//! Bytes to text, in any encoding that the engines or Windows editors write.

use super::code::Code;
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;
use nom::Offset;

/// The largest input that any reader takes.
pub const MAX_FILE_SIZE: u64 = 1 << 30;

pub const TOO_LARGE: &str = "this file is larger than the limit of 1 GiB";

const MAX_NULS_IN_A_VALUE: usize = 64;

const BYTE_ORDER_MARK: char = '\u{FEFF}';

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum NotText {
    #[error("{TOO_LARGE}")]
    TooLarge,
    #[error(
        "line {0} holds a NUL, so this is a binary file or a damaged one; if it is text, save it as ANSI, UTF-8, or UTF-16 with a byte-order mark"
    )]
    Nul(usize),
}

impl NotText {
    pub fn code(&self) -> Code {
        match self {
            Self::TooLarge => Code::TooLarge,
            Self::Nul(_) => Code::NotText,
        }
    }
}

/// Decodes a file, and says from what. Its lines end in LF or CRLF afterwards.
pub fn decode(bytes: Vec<u8>) -> Result<(String, &'static Encoding), NotText> {
    if bytes.len() as u64 > MAX_FILE_SIZE {
        return Err(NotText::TooLarge);
    }
    // A large level is nearly always ASCII, which this takes without a copy.
    let (mut text, encoding) = match String::from_utf8(bytes) {
        Ok(text) => (text, encoding_rs::UTF_8),
        Err(other) => {
            let encoding = encoding_of(other.as_bytes());
            (encoding.decode_without_bom_handling(other.as_bytes()).0.into_owned(), encoding)
        }
    };
    if text.starts_with(BYTE_ORDER_MARK) {
        text.remove(0);
    }
    // Old tools pad with NUL or close with Ctrl-Z. A file of nothing but NULs is a hole.
    let length = text.trim_end_matches(['\0', '\x1A']).len();
    if length > 0 || text.len() == 1 {
        text.truncate(length);
    }
    if let Some(at) = stray_nul(&text) {
        return Err(NotText::Nul(text[..=at].lines().count()));
    }
    Ok((with_usual_line_ends(text), encoding))
}

/// The encoding that [`decode`] reads a file in.
pub(super) fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    /// With no domain to go by, a few short Western names are often taken for another language.
    const WESTERN_DOMAIN: &[u8] = b"fr";

    if let Some((marked, _)) = Encoding::for_bom(bytes) {
        return marked;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    // The other lines say nothing, and would take seconds in a large level.
    for line in bytes.split_inclusive(|&byte| byte == b'\n').filter(|line| !line.is_ascii()) {
        detector.feed(line, false);
    }
    detector.feed(&[], true);
    detector.guess(Some(WESTERN_DOMAIN), Utf8Detection::Allow)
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

pub(super) fn ends_lines_with_cr(text: &str) -> bool {
    let (first_line, _) = super::split_line(text);
    first_line.trim_end_matches('\r').contains('\r')
}

#[cfg(test)]
mod tests {
    use super::*;

    fn decoded(bytes: impl Into<Vec<u8>>) -> Result<String, NotText> {
        decode(bytes.into()).map(|(text, _)| text)
    }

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
            assert_eq!(decoded(bytes).as_deref(), Ok(text));
        }
        for unmarked in [little, big] {
            assert_eq!(decoded(unmarked), Err(NotText::Nul(1)));
        }
    }

    #[test]
    fn short_western_names_and_a_russian_comment_come_out_in_their_own_letters() {
        let russian = b"// \xCF\xEB\xEE\xF1\xEA\xEE\xF1\xF2\xFC \xEF\xEE\xEB\xE0 \xE2 \xEA\xEE\xEC\xED\xE0\xF2\xE5";
        let files = [
            (&b"Ch\xE2teau"[..], "Château"),
            (b"[T\xFCr]", "[Tür]"),
            (russian, "// Плоскость пола в комнате"),
        ];
        for (bytes, text) in files {
            assert_eq!(decoded(bytes).as_deref(), Ok(text));
        }
    }

    #[test]
    fn carriage_returns_alone_end_lines() {
        assert_eq!(decoded("a\rb\r\nc\r\r").as_deref(), Ok("a\nb\r\nc\n\n"));
    }

    #[test]
    fn a_nul_outside_a_value_is_refused_with_its_line() {
        assert_eq!(decoded(b"\x89PNG\0\0\0\rIHDR"), Err(NotText::Nul(1)));
        assert_eq!(decoded("[Sparks]\nAdd\0Plane="), Err(NotText::Nul(2)));
        assert_eq!(decoded([0; 64]), Err(NotText::Nul(1)));
    }
}
