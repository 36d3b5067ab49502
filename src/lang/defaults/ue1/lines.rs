//! Which lines of a file UT99's compiler takes for defaults.
//!
//! It cuts them out before it looks for comments or braces, so a block runs from any line that
//! starts with the keyword to the next that starts with `}`.

use crate::text::CaselessStr;

const KEYWORD: &str = "defaultproperties";

/// The compiler's buffer. The rest of a longer line is read as the next one.
const MAX_LINE_LENGTH: usize = 4095;

pub enum Line<'a> {
    /// What follows the keyword on its own line, which is not read.
    Heading(&'a str),
    /// One assignment, without its indentation or a `//` comment.
    Assignment(&'a str),
}

pub fn lines(text: &str) -> Vec<Line<'_>> {
    let mut lines = Vec::new();
    let mut is_in_block = false;
    for line in text.lines().map(unindented) {
        if is_in_block && line.starts_with('}') {
            is_in_block = false;
        } else if is_in_block {
            split(line, &mut lines);
        } else if let Some(rest) = line.strip_start(KEYWORD)
            && !rest.starts_with(|next: char| next.is_ascii_alphanumeric())
        {
            is_in_block = true;
            lines.push(Line::Heading(rest));
        }
    }
    lines
}

fn unindented(line: &str) -> &str {
    line.trim_start_matches([' ', '\t'])
}

/// Outside quotes, `|` ends an assignment as a line end does, even in a comment.
fn split<'a>(mut line: &'a str, lines: &mut Vec<Line<'a>>) {
    while !line.is_empty() {
        let (mut is_quoted, mut comment) = (false, None);
        let (mut end, mut next) = (line.len(), line.len());
        for (count, (at, character)) in line.char_indices().enumerate() {
            if count == MAX_LINE_LENGTH && comment.is_none() {
                (end, next) = (at, at);
                break;
            }
            match character {
                '|' if !is_quoted => {
                    (end, next) = (at, at + 1);
                    break;
                }
                '/' if !is_quoted && line[at..].starts_with("//") => comment = comment.or(Some(at)),
                '"' => is_quoted = !is_quoted,
                _ => {}
            }
        }
        lines.push(Line::Assignment(unindented(&line[..comment.unwrap_or(end)])));
        line = &line[next..];
    }
}
