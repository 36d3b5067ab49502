//! Makes fixes, which are about decoded text, in the bytes of a file. No other byte changes.

use std::collections::BTreeMap;
use std::iter::Peekable;
use std::ops::Range;
use std::str::Chars;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::Fix;
use super::decode::{encoding_of, ends_lines_with_cr, transcode, with_bad_bytes_replaced};

/// The file with each of the fixes that does not touch an earlier one, and how many those are.
pub fn patched<'f>(file: &[u8], fixes: impl IntoIterator<Item = &'f Fix>) -> (Vec<u8>, usize) {
    let (edits, count) = compatible_edits(fixes);
    let (encoding, mark) = encoding_of(file);
    let characters = if encoding == UTF_8 {
        with_bad_bytes_replaced(&file[mark..])
    } else {
        transcode(encoding, &file[mark..])
    };
    let has_bare_cr = ends_lines_with_cr(&characters);
    let mut cursor = Cursor {
        rest: characters.chars().peekable(),
        file,
        encoding,
        has_bare_cr,
        in_text: 0,
        in_file: mark,
    };

    let (mut result, mut copied) = (Vec::new(), 0);
    for (start, (end, replacement)) in edits {
        result.extend(&file[copied..cursor.advance_to(start).min(file.len())]);
        result.extend(encode(
            encoding,
            &replacement.replace('\n', if has_bare_cr { "\r" } else { "\n" }),
        ));
        copied = cursor.advance_to(end).min(file.len());
    }
    result.extend(&file[copied..]);
    (result, count)
}

/// Each edit by its start, with its end and its replacement.
type Edits = BTreeMap<usize, (usize, String)>;

fn compatible_edits<'f>(fixes: impl IntoIterator<Item = &'f Fix>) -> (Edits, usize) {
    let (mut edits, mut count) = (Edits::new(), 0);
    for fix in fixes {
        let own = joined(fix);
        let fits = |(range, replacement): &(Range<usize>, String)| {
            let nearest = edits.range(..=range.end).next_back();
            nearest.is_none_or(|(&start, (end, other))| {
                *end < range.start || ((start..*end) == *range && other == replacement)
            })
        };
        if own.iter().all(fits) {
            edits.extend(
                own.into_iter().map(|(range, replacement)| (range.start, (range.end, replacement))),
            );
            count += 1;
        }
    }
    (edits, count)
}

/// A fix's edits, with those that touch made one.
fn joined(fix: &Fix) -> Vec<(Range<usize>, String)> {
    let mut edits: Vec<(Range<usize>, String)> = Vec::new();
    for (range, replacement) in fix.edits() {
        match edits.last_mut() {
            Some((last, text)) if last.end == range.start => {
                last.end = range.end;
                text.push_str(replacement);
            }
            _ => edits.push((range, replacement.to_owned())),
        }
    }
    edits
}

/// Goes through the decoded text and the file in step.
struct Cursor<'a> {
    rest: Peekable<Chars<'a>>,
    file: &'a [u8],
    encoding: &'static Encoding,
    /// Decoding made each CR, and each CRLF, one LF.
    has_bare_cr: bool,
    in_text: usize,
    in_file: usize,
}

impl Cursor<'_> {
    /// The place in the file of an offset in the text.
    fn advance_to(&mut self, offset: usize) -> usize {
        while self.in_text < offset
            && let Some(character) = self.rest.next()
        {
            self.in_text += character.len_utf8();
            self.in_file += self.width(character);
            if self.has_bare_cr && character == '\r' && self.rest.next_if_eq(&'\n').is_some() {
                self.in_file += self.width('\n');
            }
        }
        self.in_file
    }

    fn width(&self, character: char) -> usize {
        if self.encoding == UTF_8 {
            let mut buffer = [0; 4];
            let bytes = character.encode_utf8(&mut buffer).as_bytes();
            // Any other character stands for one bad byte.
            if self.file[self.in_file..].starts_with(bytes) { bytes.len() } else { 1 }
        } else if self.encoding.is_single_byte() {
            1
        } else {
            character.len_utf16() * size_of::<u16>()
        }
    }
}

/// `encoding_rs` does not write UTF-16.
fn encode(encoding: &'static Encoding, text: &str) -> Vec<u8> {
    if encoding == UTF_16LE {
        text.encode_utf16().flat_map(u16::to_le_bytes).collect()
    } else if encoding == UTF_16BE {
        text.encode_utf16().flat_map(u16::to_be_bytes).collect()
    } else {
        encoding.encode(text).0.into_owned()
    }
}
