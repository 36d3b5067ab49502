//! Text to tokens. It never fails: what it cannot read becomes a token that no rule accepts.

use std::ops::Range;

use nom::branch::alt;
use nom::bytes::complete::take_while1;
use nom::character::complete::{char, digit1, one_of};
use nom::combinator::opt;
use nom::sequence::delimited;
use nom::{IResult, Parser};

use crate::text::{CaselessStr, Comment, comment, consumed, split_line, split_word};

pub const DEFAULTS: &str = "defaultproperties";
pub const STRUCT_DEFAULTS: &str = "structdefaultproperties";

/// Longer than any name, and short enough that a stray quote costs nothing.
const MAX_NAME_LENGTH: usize = 1024;
/// That of `>>>`.
const MAX_SYMBOL_LENGTH: usize = 3;
const MAX_METADATA_LENGTH: usize = 4096;
/// In real code, with the white space around it.
const USUAL_TOKEN_LENGTH: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Word,
    Number,
    String,
    Name,
    Symbol,
    /// A macro that the preprocessor left in place, with its backtick.
    Macro,
    /// A whole `defaultproperties` block, from its keyword. Shipped script omits its last brace.
    Defaults,
    UnclosedString,
    UnclosedComment,
    /// C++ for the native side, in a block that never ends.
    UnclosedNativeText,
    End,
}

/// It holds offsets and not a slice, which would double the memory that dense code takes.
#[derive(Clone, Copy, Debug)]
pub struct Token {
    pub kind: Kind,
    /// A symbol's own text, padded with zeros, so that testing for one need not look in the file.
    symbol: [u8; MAX_SYMBOL_LENGTH],
    start: u32,
    end: u32,
}

#[inline]
fn padded(symbol: &[u8]) -> [u8; MAX_SYMBOL_LENGTH] {
    std::array::from_fn(|at| symbol.get(at).copied().unwrap_or(0))
}

impl Token {
    #[inline]
    pub fn is_symbol(self, symbol: &str) -> bool {
        self.symbol == padded(symbol.as_bytes())
    }

    #[inline]
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// The tokens of `text`, closed by [`Kind::End`]. Comments, `#exec` lines, metadata and `cpptext`
/// cannot affect a plane, and are dropped.
pub fn tokenize(text: &str) -> Vec<Token> {
    let mut tokens = Vec::with_capacity(text.len() / USUAL_TOKEN_LENGTH + 1);
    let mut push = |kind, start: usize, length: usize| {
        let symbol = padded(if kind == Kind::Symbol {
            &text.as_bytes()[start..start + length]
        } else {
            b""
        });
        // No script that is loaded is too long for these.
        tokens.push(Token { kind, symbol, start: start as u32, end: (start + length) as u32 });
    };
    let mut rest = skip_trivia(text);
    while !rest.is_empty() {
        let (kind, mut after) = scan(rest);
        let (start, scanned) = (text.len() - rest.len(), consumed(rest, after));
        match kind {
            Some(Kind::Number) => {
                push(Kind::Number, start, with_signed_exponent(rest, scanned).len())
            }
            Some(kind) => push(kind, start, scanned.len()),
            None => {}
        }
        if kind == Some(Kind::Defaults) && closes_on_own_line(scanned) {
            after = after_stray_text(after);
        }
        rest = skip_trivia(after);
    }
    push(Kind::End, text.trim_end().len(), 0);
    tokens
}

/// Skips white space and closed comments.
#[inline]
pub fn skip_trivia(mut input: &str) -> &str {
    loop {
        input = input.trim_ascii_start();
        input = match input.as_bytes() {
            [b'/', ..] if let Some(Comment { rest, is_balanced: true }) = comment(input) => rest,
            [..b' ' | 0x7F.., ..] => {
                let is_blank = |c: char| c.is_whitespace() || c.is_control() || c == '\u{FEFF}';
                match input.strip_prefix(is_blank) {
                    Some(rest) => rest,
                    None => return input,
                }
            }
            _ => return input,
        };
    }
}

/// The kind of the first token, or `None` if it is dropped, and what follows it.
fn scan(input: &str) -> (Option<Kind>, &str) {
    let (kind, rest) = match input.as_bytes()[0] {
        b'a'..=b'z' | b'A'..=b'Z' | b'_' => return word(input),
        b'(' | b')' | b',' | b';' | b'{' | b'}' => (Kind::Symbol, &input[1..]),
        b'.' if !input.as_bytes().get(1).is_some_and(u8::is_ascii_digit) => {
            (Kind::Symbol, &input[1..])
        }
        b'0'..=b'9' | b'.' => (Kind::Number, after_number(input)),
        b'"' => match after_string(input) {
            Some(rest) => (Kind::String, rest),
            None => (Kind::UnclosedString, split_line(input).1),
        },
        b'\'' if let Some(rest) = after_name(input) => (Kind::Name, rest),
        b'`' if let Ok((rest, _)) = macro_name(input) => (Kind::Macro, rest),
        b'#' if let Some(rest) = after_directive(input) => return (None, rest),
        b'<' if let Some(rest) = after_metadata(input) => return (None, rest),
        b'/' if input.starts_with("/*") => (Kind::UnclosedComment, at_defaults(input)),
        // Some compilers let a backslash stand before a string.
        b'\\' if input[1..].starts_with('"') => return (None, &input[1..]),
        _ => (Kind::Symbol, &input[symbol_length(input)..]),
    };
    (Some(kind), rest)
}

fn word(input: &str) -> (Option<Kind>, &str) {
    let (word, rest) = split_word(input);
    let is_defaults = word.is_any(&[DEFAULTS, STRUCT_DEFAULTS]);
    if !is_defaults && !word.is_any(&["cpptext", "structcpptext", "cppstruct"]) {
        return (Some(Kind::Word), rest);
    }
    let block = skip_trivia(rest.strip_prefix("()").unwrap_or(rest));
    if !block.starts_with('{') {
        return match after_closing_line(rest).filter(|_| word.is(DEFAULTS)) {
            Some(rest) => (Some(Kind::Defaults), rest),
            None => (Some(Kind::Word), rest),
        };
    }
    match after_braces(block) {
        Some(rest) => (is_defaults.then_some(Kind::Defaults), rest),
        None if word.is(DEFAULTS) => (Some(Kind::Defaults), &block[block.len()..]),
        None if is_defaults => (Some(Kind::Defaults), at_defaults(block)),
        None => (Some(Kind::UnclosedNativeText), at_defaults(block)),
    }
}

/// UT99's compiler needs no opening brace: it reads from the keyword's line to one that starts with `}`.
fn after_closing_line(after_keyword: &str) -> Option<&str> {
    let (heading, block) = split_line(after_keyword);
    if !heading.trim().is_empty() {
        return None;
    }
    let lines = memchr::memchr_iter(b'\n', block.as_bytes()).map(|end| &block[end + 1..]);
    let mut lines = lines.map(|line| line.trim_start_matches([' ', '\t']));
    lines.find(|line| line.starts_with('}') || split_word(line).0.is(DEFAULTS))?.strip_prefix('}')
}

fn closes_on_own_line(block: &str) -> bool {
    let is_of_class = split_word(block).0.is(DEFAULTS);
    is_of_class && block.rsplit_once('\n').is_some_and(|(_, last)| last.trim() == "}")
}

/// Nor does it read the rest of that last line. A comment that starts there may run on.
fn after_stray_text(input: &str) -> &str {
    let (stray, rest) = split_line(input);
    if stray.contains("/*") { input } else { rest }
}

/// Where something that is never closed is taken to end: at the last line that starts the class's
/// defaults, or else with the text.
fn at_defaults(text: &str) -> &str {
    let mut lines = memchr::memrchr_iter(b'\n', text.as_bytes()).map(|end| &text[end + 1..]);
    let starts_defaults =
        |line: &&str| split_word(line.trim_start_matches([' ', '\t'])).0.is(DEFAULTS);
    lines.find(starts_defaults).unwrap_or(&text[text.len()..])
}

/// Skips from an opening brace to its match, in text that is not script.
fn after_braces(block: &str) -> Option<&str> {
    let mut depth = 0_usize;
    let mut rest = block;
    loop {
        let is_special = |byte| matches!(byte, b'{' | b'}' | b'"' | b'/' | b'\'');
        rest = &rest[rest.bytes().position(is_special)?..];
        rest = match rest.as_bytes() {
            [b'"', ..] => after_string(rest).unwrap_or_else(|| split_line(rest).1),
            [b'\'', b'{' | b'}' | b'"', b'\'', ..] => &rest[3..],
            [b'{', ..] => {
                depth += 1;
                &rest[1..]
            }
            [b'}', ..] if depth == 1 => return Some(&rest[1..]),
            [b'}', ..] => {
                depth -= 1;
                &rest[1..]
            }
            _ => comment(rest).map_or(&rest[1..], |comment| comment.rest),
        };
    }
}

/// As UT99's compiler does, this takes `1.0.0` and `1.5abc` whole, and ends `1.0e-5` at the sign.
fn after_number(input: &str) -> &str {
    input.trim_start_matches(|c: char| c.is_ascii_hexdigit() || matches!(c, '.' | 'x' | 'X'))
}

/// A number's text runs on over a signed exponent, to show what its author meant. The tokens after
/// it are still the sign and the digits, which is what the compiler sees.
fn with_signed_exponent<'a>(input: &'a str, number: &'a str) -> &'a str {
    let exponent: IResult<_, _> =
        (one_of("+-"), digit1, opt(one_of("fF"))).parse(&input[number.len()..]);
    match exponent {
        Ok((rest, _)) if number.ends_in("e") && !number.mentions("x") => consumed(input, rest),
        _ => number,
    }
}

/// Whether a number token is like `1.0e-5`.
pub fn has_signed_exponent(number: &str) -> bool {
    number.contains(['+', '-'])
}

/// `` `name `` or `` `{name} ``.
pub fn macro_name(input: &str) -> IResult<&str, &str> {
    let name = || take_while1(|c: char| c.is_ascii_alphanumeric() || c == '_');
    let (rest, _) = char('`')(input)?;
    alt((name(), delimited(char('{'), name(), char('}')))).parse(rest)
}

/// Skips a string that closes on its line.
pub fn after_string(input: &str) -> Option<&str> {
    let mut bytes = input.bytes().enumerate().skip(1);
    loop {
        match bytes.next()? {
            (at, b'"') => return Some(&input[at + 1..]),
            (_, b'\n') => return None,
            (_, b'\\') => _ = bytes.next(),
            _ => {}
        }
    }
}

/// A string's text, with each backslash giving the character after it.
pub fn unescaped(text: &str) -> String {
    let mut characters = text.chars();
    let unescaped = std::iter::from_fn(|| match characters.next()? {
        '\\' => characters.next(),
        plain => Some(plain),
    });
    unescaped.collect()
}

fn after_name(input: &str) -> Option<&str> {
    let ahead = &input.as_bytes()[1..input.len().min(MAX_NAME_LENGTH)];
    let end = memchr::memchr2(b'\'', b'\n', ahead)?;
    input[end + 1..].strip_prefix('\'')
}

/// Some UE2 licensees added C's conditionals. Their flags are all taken to be set, since which
/// branch is read matters less than that only one is.
fn after_directive(input: &str) -> Option<&str> {
    let (name, argument) = directive(input)?;
    let (argument, rest) = split_line(argument);
    match name.to_ascii_lowercase().as_str() {
        "if" if is_false(argument) => Some(after_branches(rest, false)),
        "ifndef" => Some(after_branches(rest, false)),
        "else" | "elif" => Some(after_branches(rest, true)),
        "if" | "ifdef" | "endif" | "define" => Some(rest),
        "exec" | "forceexec" | "alwaysexec" | "call" | "alwayscall" => Some(rest),
        "include" | "error" | "linenumber" => Some(rest),
        _ => None,
    }
}

fn is_false(condition: &str) -> bool {
    condition.trim_start_matches([' ', '\t', '(']).starts_with(['!', '0'])
}

fn directive(line: &str) -> Option<(&str, &str)> {
    let name = line.trim_ascii_start().strip_prefix('#')?;
    Some(split_word(name.trim_start_matches([' ', '\t'])))
}

/// Skips lines through the one that starts the branch to read, or through `#endif` if one has been.
fn after_branches(start: &str, has_read_one: bool) -> &str {
    let (mut rest, mut depth) = (start, 0_usize);
    while let Some(next_line) = rest.strip_prefix('\n') {
        let line;
        (line, rest) = split_line(next_line);
        let may_start = depth == 0 && !has_read_one;
        match directive(line) {
            Some(("if" | "ifdef" | "ifndef", _)) => depth += 1,
            Some(("else", _)) if may_start => return rest,
            Some(("elif", condition)) if may_start && !is_false(condition) => return rest,
            Some(("endif", _)) if depth == 0 => return rest,
            Some(("endif", _)) => depth -= 1,
            _ => {}
        }
    }
    at_defaults(start)
}

/// `<Key=any text>`, or a decompiler's `<Tag.Key=any text>`. No expression has a lone `=` there.
fn after_metadata(input: &str) -> Option<&str> {
    let (key, rest) = split_word(input[1..].trim_start_matches([' ', '\t']));
    let rest = rest.strip_prefix('.').map_or(rest, |member| split_word(member).1);
    let value = rest.trim_start_matches([' ', '\t']).strip_prefix('=')?;
    if key.is_empty() || value.starts_with('=') {
        return None;
    }
    let ahead = &value.as_bytes()[..value.len().min(MAX_METADATA_LENGTH)];
    memchr::memchr_iter(b'>', ahead)
        .map(|end| &value[end + 1..])
        .find(|rest| skip_trivia(rest).starts_with([';', ',', '}', '{']))
}

fn symbol_length(input: &str) -> usize {
    match input.as_bytes() {
        [b'>', b'>', b'>', ..] => MAX_SYMBOL_LENGTH,
        [b'<' | b'>' | b'=' | b'!' | b'~' | b'+' | b'-' | b'*' | b'/' | b'$' | b'@', b'=', ..] => 2,
        [first @ (b'<' | b'>' | b'&' | b'|' | b'^' | b'+' | b'-' | b'*'), second, ..]
            if first == second =>
        {
            2
        }
        _ => input.ceil_char_boundary(1),
    }
}
