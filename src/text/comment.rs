//! Script's comments, for every reader that has to step over one.

use super::words::{MAX_NESTING, split_line};

pub struct Comment<'a> {
    /// The text after it. A `//` comment leaves its line end.
    pub rest: &'a str,
    /// If not, it is taken to end at its first `*/`, as in C, or else with the text. That is an
    /// error in code, but not in defaults or C++.
    pub is_balanced: bool,
}

/// The comment at the start of `input`, if there is one.
#[inline]
pub fn comment(input: &str) -> Option<Comment<'_>> {
    match input.as_bytes() {
        [b'/', b'/', ..] => Some(Comment { rest: split_line(input).1, is_balanced: true }),
        [b'/', b'*', ..] => Some(block_comment(input)),
        _ => None,
    }
}

/// Block comments nest, but `//*` and `/*/` inside one open nothing.
fn block_comment(input: &str) -> Comment<'_> {
    let bytes = input.as_bytes();
    let mut depth = 1;
    let mut first_end = None;
    // Neither character of one `/*` or `*/` can be a part of the next.
    let mut unread = "/*".len();
    for star in memchr::memchr_iter(b'*', bytes).skip(1) {
        let is_before_slash = bytes.get(star + 1) == Some(&b'/');
        if is_before_slash && star >= unread {
            depth -= 1;
            unread = star + "*/".len();
            first_end.get_or_insert(unread);
        } else if star > unread && bytes[star - 1] == b'/' && bytes[star - 2] != b'/' {
            depth += 1;
            unread = star + 1;
        }
        if depth == 0 {
            return Comment { rest: &input[unread..], is_balanced: true };
        }
        // Otherwise each of many unbalanced comments would be followed to the end of the text.
        if depth > MAX_NESTING && first_end.is_some() {
            break;
        }
    }
    Comment { rest: &input[first_end.unwrap_or(input.len())..], is_balanced: false }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_end_where_the_compiler_ends_them() {
        for (text, rest, is_balanced) in [
            ("// a /* b\nc", "\nc", true),
            ("/**/c", "c", true),
            ("/* a /* b */ */c", "c", true),
            ("/* a //* b */c", "c", true),
            ("/* a /*/c", "c", true),
            ("/* a /* b */c", "c", false),
            ("/*/ c", "", false),
        ] {
            let found = comment(text).unwrap();
            assert_eq!((found.rest, found.is_balanced), (rest, is_balanced), "{text}");
        }
    }
}
