//! Single values, as UT99's compiler reads them in defaults.

use crate::lang::defaults::tree::Leaf;
use crate::lang::{Program, Type};
use crate::text::{CaselessStr, Fragment, c_number, consumed};

/// The value at the start of `text`, if it gives one, and where reading goes on. `None` if it
/// cannot go on.
pub fn read<'a>(
    program: &Program<'_>,
    ty: &Type,
    text: Fragment<'a>,
) -> Option<(Option<Leaf<'a>>, &'a str)> {
    let input = text.as_str();
    let (leaf, rest) = match *ty {
        Type::Int => {
            let rest = input.trim_start_matches(|c: char| c.is_ascii_digit() || c == '-');
            let leaf = (rest.len() < input.len()).then(|| Leaf::Int(c_number::int(input)));
            return Some((leaf, rest));
        }
        Type::Byte => byte(input)?,
        Type::Enum(id) => {
            let (name, rest) = token(input, is_word_part)?;
            match program.enumeration(id).position_of(&name) {
                Some(value) => (Leaf::Int(value as i32), rest),
                None => byte(input)?,
            }
        }
        Type::Bool => match token(input, is_word_part)? {
            (word, rest) if word.is_any(&["true", "1"]) => (Leaf::Bool(true), rest),
            (word, rest) if word.is_any(&["false", "0"]) => (Leaf::Bool(false), rest),
            _ => return None,
        },
        Type::String => match token(input, is_word_part)? {
            // Any other character is taken for the whole string, and then read again.
            (_, rest) if rest.len() == input.len() => {
                (Leaf::Text(input.chars().take(1).collect()), rest)
            }
            (_, rest) => {
                let compiled = program.as_compiled(text.part(consumed(input, rest)));
                (Leaf::Text(token(&compiled, is_word_part)?.0), rest)
            }
        },
        Type::Name => token(input, is_path_part).map(|(name, rest)| (Leaf::Text(name), rest))?,
        Type::Class(_) => {
            reference(input).map(|(path, rest)| (Leaf::Class(text.part(path)), rest))?
        }
        Type::Object(_) => return Some((None, reference(input)?.1)),
        _ => {
            let end = input.find([',', ')']).unwrap_or(input.len());
            (Leaf::Float(c_number::float(input)), &input[end..])
        }
    };
    Some((Some(leaf), rest))
}

fn byte(input: &str) -> Option<(Leaf<'_>, &str)> {
    let rest = input.trim_start_matches(|c: char| c.is_ascii_digit());
    (rest.len() < input.len()).then(|| (Leaf::Int(c_number::int(input) & 0xFF), rest))
}

fn is_word_part(character: char) -> bool {
    character.is_ascii_alphanumeric() || matches!(character, '_' | '-')
}

fn is_path_part(character: char) -> bool {
    is_word_part(character) || character == '.'
}

fn split_while(input: &str, is_part: fn(char) -> bool) -> (&str, &str) {
    // Even where a dot may be a part, it cannot be the first.
    let rest = if input.starts_with('.') { input } else { input.trim_start_matches(is_part) };
    (consumed(input, rest), rest)
}

/// A quoted string, or a run of plain characters, which may be empty.
fn token(input: &str, is_part: fn(char) -> bool) -> Option<(String, &str)> {
    match input.strip_prefix('"') {
        Some(quoted) => string(quoted),
        None => Some(split_while(input, is_part)).map(|(word, rest)| (word.to_owned(), rest)),
    }
}

/// A backslash comes only before another, or before two hexadecimal digits.
fn string(mut rest: &str) -> Option<(String, &str)> {
    let mut text = String::new();
    loop {
        let (plain, special) = rest.split_at(rest.find(['"', '\\'])?);
        text.push_str(plain);
        if let Some(after) = special.strip_prefix('"') {
            return Some((text, after));
        } else if let Some(after) = special.strip_prefix("\\\\") {
            text.push('\\');
            rest = after;
        } else {
            text.push(u8::from_str_radix(special.get(1..3)?, 16).ok()?.into());
            rest = &special[3..];
        }
    }
}

/// The path in `Package.Name` or `Class'Package.Name'`.
fn reference(input: &str) -> Option<(&str, &str)> {
    let (word, rest) = split_while(input, is_path_part);
    match rest.strip_prefix('\'') {
        Some(quoted) => quoted.split_once('\''),
        None if word.is_empty() => None,
        None => Some((word, rest)),
    }
}
