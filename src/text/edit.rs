//! Saves what an editor has made of a file's text, in the way that the file was saved.

use std::collections::VecDeque;

use encoding_rs::{UTF_16LE, WINDOWS_1252};
use rustc_hash::FxHashMap;

use super::decode::{decode, encoding_of, ends_lines_with_cr};
use super::patch::{Cursor, encode};

/// A file with other text in it. The lines of `text` end in LF, as they do in an editor.
///
/// A line that is still there keeps its bytes. A new one gets the file's encoding and the line end of
/// its first line, or CRLF if it has none. Plain ASCII is taken for Windows-1252, as the engines take it.
/// If the encoding lacks one of the characters, the whole file becomes UTF-16, so ask
/// [`forces_a_guess`] first.
///
/// ```
/// let file = b"// Caf\xE9\r\nvar int A;\n";
/// let saved = uplane::project::edited(file, "// Café\nvar int A;\n// Thé\n");
/// assert_eq!(saved, b"// Caf\xE9\r\nvar int A;\n// Th\xE9\r\n");
/// ```
pub fn edited(file: &[u8], text: &str) -> Vec<u8> {
    let encoding = if file.is_ascii() { WINDOWS_1252 } else { encoding_of(file) };
    let (as_saved, ..) = encoding.decode(file);
    let (.., lacks_character) = encoding.encode(text);
    if lacks_character {
        return edited(&encode(UTF_16LE, &format!("\u{FEFF}{as_saved}")), text);
    }
    let Ok((old_text, _)) = decode(file.to_vec()) else { return edited(&[], text) };

    let mut cursor = Cursor::new(file, encoding);
    let (mut in_text, mut in_file) = (0, cursor.advance_to(0));
    let mut result = file[..in_file].to_vec();
    let mut old_lines = Vec::new();
    for line in old_text.split_inclusive('\n') {
        in_text += line.len();
        let start = std::mem::replace(&mut in_file, cursor.advance_to(in_text));
        old_lines.push(Line { text: line.replace("\r\n", "\n"), bytes: &file[start..in_file] });
    }

    let line_end = first_line_end(&as_saved);
    let new_lines: Vec<_> = text.split_inclusive('\n').collect();
    for (line, kept) in new_lines.iter().zip(kept_bytes(&old_lines, &new_lines)) {
        match kept {
            Some(bytes) => result.extend(bytes),
            None => {
                let line = line.replace("\r\n", "\n").replace('\n', line_end);
                result.extend(encode(encoding, &line));
            }
        }
    }
    // Old tools pad with NUL or close with Ctrl-Z.
    result.extend(&file[in_file..]);
    result
}

/// A character of `text` that would make [`edited`] write the file's other letters anew, in the way that
/// they were guessed. A file does not say which code page it is in, so only its user can tell if that is right.
///
/// ```
/// use uplane::project::forces_a_guess;
///
/// assert_eq!(forces_a_guess(b"// Caf\xE9", "// Café Ж"), Some('Ж'));
/// assert_eq!(forces_a_guess(b"// Cafe", "// Cafe Ж"), None);
/// ```
pub fn forces_a_guess(file: &[u8], text: &str) -> Option<char> {
    let encoding = (!file.is_ascii()).then(|| encoding_of(file))?;
    text.chars().find(|letter| encoding.encode(letter.encode_utf8(&mut [0; 4])).2)
}

struct Line<'f> {
    text: String,
    bytes: &'f [u8],
}

/// For each new line, the bytes of the old line that it is. Where the two texts start or end alike, that
/// is the one in the same place. In between, it is the next with the same text.
fn kept_bytes<'f>(old: &[Line<'f>], new: &[&str]) -> Vec<Option<&'f [u8]>> {
    let from_end = old.iter().rev().zip(new.iter().rev());
    let same_at_end = from_end.take_while(|(old, new)| old.text == **new).count();
    let (before, ending) = old.split_at(old.len() - same_at_end);
    let mut unused = FxHashMap::<&str, VecDeque<&[u8]>>::default();
    for line in before {
        unused.entry(&line.text).or_default().push_back(line.bytes);
    }
    let found =
        new[..new.len() - same_at_end].iter().map(|line| unused.get_mut(*line)?.pop_front());
    found.chain(ending.iter().map(|line| Some(line.bytes))).collect()
}

fn first_line_end(text: &str) -> &'static str {
    if ends_lines_with_cr(text) {
        return "\r";
    }
    match text.split_once('\n') {
        Some((line, _)) if !line.ends_with('\r') => "\n",
        _ => "\r\n",
    }
}
