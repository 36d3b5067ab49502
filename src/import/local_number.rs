//! Numbers as a spreadsheet writes them in some language: `1,024.5`, `1.024,5` or `1 024,5`.

use crate::text::{Code, Problem, Span, abbreviated};

/// These group thousands, and never do anything else.
const SPACERS: [char; 6] = [' ', '\u{A0}', '\u{202F}', '\u{2009}', '\'', '\u{2019}'];

/// Which of `.` and `,` a file has before its decimals.
#[derive(Clone, Copy)]
pub enum DecimalMark {
    /// Some number of the file can be read in only one way.
    Shown(char),
    /// No number shows it, but commas stand between the cells.
    ProbablyDot,
    /// Nothing shows it.
    Unknown,
}

impl DecimalMark {
    /// The mark that the cell must have, if it can be read in only one way.
    pub fn shown_by(cell: &str) -> Option<Self> {
        let cell = cleaned(cell);
        let last =
            cell.chars().rfind(|&mark| mark == '.' || mark == ',').filter(|_| is_numeric(&cell))?;
        match (is_grouped(&cell, last), cell.matches(last).count()) {
            (false, 1) => Some(Self::Shown(last)),
            (true, 2..) => Some(Self::Shown(other_mark(last))),
            _ => None,
        }
    }

    /// The cell with a dot for its decimal mark, and nothing between its thousands. The caller
    /// gives a problem its place.
    pub fn plain_number(self, cell: &str) -> Result<String, Problem> {
        let cell = cleaned(cell);
        let decimal = match self {
            Self::Shown(mark) => mark,
            Self::ProbablyDot if !cell.contains(',') => '.',
            Self::Unknown if !cell.contains(['.', ',']) => '.',
            Self::ProbablyDot | Self::Unknown => return Err(ambiguous(&cell)),
        };
        let other = other_mark(decimal);
        let (whole, fraction) = cell.split_at(cell.find(decimal).unwrap_or(cell.len()));
        let mut separators = SPACERS.into_iter().chain([other]);
        let whole = match separators.find(|&separator| is_grouped(whole, separator)) {
            Some(separator) => whole.replace(separator, ""),
            None => whole.to_owned(),
        };
        if whole.contains(other) || fraction.contains(other) {
            let cell = abbreviated(&cell);
            let message =
                format!("`{cell}` has a `{other}`, but this file's decimal mark is `{decimal}`");
            return Err(Problem::error(Code::MixedDecimalMarks, Span::NOWHERE, message));
        }
        Ok(whole + &fraction.replace(decimal, "."))
    }
}

/// Whether the cell has a digit, and nothing that no number has.
pub fn is_numeric(cell: &str) -> bool {
    let cell = cleaned(cell);
    cell.contains(|c: char| c.is_ascii_digit())
        && cell.chars().all(|c| c.is_ascii_digit() || "+-.,eE".contains(c) || SPACERS.contains(&c))
}

fn ambiguous(cell: &str) -> Problem {
    let message =
        format!("`{}` could be a decimal or have a thousands separator", abbreviated(cell));
    Problem::error(Code::AmbiguousNumber, Span::NOWHERE, message)
        .with_help("add a 0 at its end if it is a decimal, or else take the separator out")
}

fn cleaned(cell: &str) -> String {
    cell.trim().trim_start_matches('\'').replace('\u{2212}', "-")
}

fn other_mark(mark: char) -> char {
    if mark == '.' { ',' } else { '.' }
}

/// Whether it is a whole number with `separator` between its thousands, as `12.345.678` is.
fn is_grouped(number: &str, separator: char) -> bool {
    let Some((first, rest)) = number.trim_start_matches(['-', '+']).split_once(separator) else {
        return false;
    };
    let is_digits = |group: &str| group.bytes().all(|digit| digit.is_ascii_digit());
    (1..=3).contains(&first.len())
        && is_digits(first)
        && !first.starts_with('0')
        && rest.split(separator).all(|group| group.len() == 3 && is_digits(group))
}
