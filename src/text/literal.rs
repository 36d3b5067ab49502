//! The `Name=(Key=Value,...)` syntax of `defaultproperties`, `.ini` and `.t3d` files.
//!
//! Most values are of no interest and some are broken, so this parser accepts nearly anything and
//! records what was wrong. Whoever wants a value decides whether that matters.

use nom::branch::alt;
use nom::bytes::complete::{take_while, take_while1};
use nom::character::complete::char;
use nom::combinator::{opt, recognize};
use nom::multi::many0_count;
use nom::sequence::{delimited, preceded, terminated};
use nom::{IResult, Parser};

use super::{
    CaselessStr, MAX_NESTING, Problem, Span, comment, consumed, is_word_byte, split_line,
    split_word,
};

/// How far to look for the end of a quoted name, or for a better end of a string.
const LOOKAHEAD: usize = 1024;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Syntax {
    /// `defaultproperties`, which has `//` and `/* */` comments.
    Script,
    /// `.ini` and `.t3d` lines, where those characters are ordinary.
    Plain,
}

#[derive(Debug)]
pub struct Property<'a> {
    /// As written, such as `CollisionPlanes(0)`.
    pub path: &'a str,
    pub action: Action,
    pub value: PropertyValue<'a>,
    /// What follows a bracketed value where nothing should.
    pub stray: Option<&'a str>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    Set,
    /// `Name.Add(..)`
    Add,
    /// `Name.Empty`
    Empty,
    /// `Name.Remove(..)` and the other methods, whose arguments are not data.
    Edit,
}

#[derive(Debug)]
pub enum PropertyValue<'a> {
    /// Anything bare: a number, a name, `Texture'A.B'`.
    Word(&'a str),
    /// A string, with its quotes.
    Quoted(&'a str),
    Group(Group<'a>),
}

/// A bracketed struct or array.
#[derive(Debug)]
pub struct Group<'a> {
    pub text: &'a str,
    pub items: Vec<Item<'a>>,
    pub is_closed: bool,
}

#[derive(Debug)]
pub struct Item<'a> {
    /// `None` for an array element.
    pub key: Option<&'a str>,
    pub value: PropertyValue<'a>,
}

impl Property<'_> {
    /// From its name to the end of its value.
    pub fn span(&self) -> Span {
        Span::from(self.path).to(self.stray.unwrap_or(self.value.text()))
    }
}

impl<'a> PropertyValue<'a> {
    pub fn text(&self) -> &'a str {
        match self {
            Self::Word(text) | Self::Quoted(text) | Self::Group(Group { text, .. }) => text,
        }
    }

    /// The text without its quotes.
    pub fn unquoted(&self) -> &'a str {
        let text = self.text();
        let inner = text.strip_prefix('"').map(|rest| rest.strip_suffix('"').unwrap_or(rest));
        inner.unwrap_or(text)
    }
}

impl<'a> Group<'a> {
    /// The first blank outside a string.
    pub fn first_space(&self) -> Option<&'a str> {
        let mut unquoted = self.text.split('"').step_by(2);
        unquoted.find_map(|part| part.matches(char::is_whitespace).next())
    }

    pub fn get(&self, key: &str) -> Option<&PropertyValue<'a>> {
        let is_wanted = |item: &&Item| item.key.is_some_and(|own| own.is(key));
        self.items.iter().find(is_wanted).map(|item| &item.value)
    }
}

/// The only input that this parser refuses. It holds the bracket that went too deep.
#[derive(Debug)]
pub struct TooDeep<'a>(&'a str);

impl From<TooDeep<'_>> for Problem {
    fn from(TooDeep(bracket): TooDeep<'_>) -> Self {
        Self::error(bracket, format!("brackets nest more than {MAX_NESTING} levels deep"))
    }
}

/// One part of a property path: `Planes` and `0` in `Planes(0)`.
#[derive(Clone, Copy, Debug)]
pub struct PathPart<'a> {
    pub name: &'a str,
    pub index: Option<&'a str>,
}

/// The parts of a path such as `Layers(0).TerrainMatrix`.
pub fn path_parts(path: &str) -> impl Iterator<Item = PathPart<'_>> {
    let mut rest = path;
    std::iter::from_fn(move || {
        let (after, path_part) = path_part(rest.trim_start_matches('.')).ok()?;
        rest = after;
        Some(path_part)
    })
}

fn blanks(input: &str) -> IResult<&str, &str> {
    take_while(|c: char| c != '\n' && c.is_whitespace())(input)
}

fn path_part(input: &str) -> IResult<&str, PathPart<'_>> {
    let (rest, name) = take_while1(|c: char| c.is_alphanumeric() || c == '_')(input)?;
    // This is the most common case by far, and trying the alternatives is not free.
    if rest.starts_with('=') {
        return Ok((rest, PathPart { name, index: None }));
    }
    let index = || {
        take_while1(|c: char| {
            c.is_ascii_alphanumeric() || matches!(c, '_' | '.' | '-' | ' ' | '\t')
        })
    };
    let subscript =
        alt((delimited(char('('), index(), char(')')), delimited(char('['), index(), char(']'))));
    opt(preceded(blanks, subscript.map(str::trim)))
        .map(|index| PathPart { name, index })
        .parse(rest)
}

fn path(input: &str) -> IResult<&str, &str> {
    recognize((path_part, many0_count((char('.'), path_part)))).parse(input)
}

fn key(input: &str) -> IResult<&str, &str> {
    terminated(path, (blanks, char('='))).parse(input)
}

/// Reads the property at the start of `input`, if there is one, and returns what follows it.
pub fn property(input: &str, syntax: Syntax) -> Result<Option<(&str, Property<'_>)>, TooDeep<'_>> {
    let Some((rest, path, action)) = head(input) else {
        return Ok(None);
    };
    let mut reader = Reader { syntax, in_braces: false, depth: 0 };
    let (mut rest, mut value) = reader.value(reader.gap(rest))?;
    if action != Action::Set
        && let PropertyValue::Group(call) = &mut value
        && call.is_closed
        && let [Item { key: None, .. }] = call.items[..]
    {
        value = call.items.remove(0).value;
    }
    let mut stray = None;
    if matches!(&value, PropertyValue::Group(group) if group.is_closed) {
        let next = reader.gap(rest);
        let starts_property = next.len() < rest.len() && key(next).is_ok();
        if !next.is_empty() && !next.starts_with(['\n', ';', ',', '}', '|']) && !starts_property {
            let (line, after) = split_line(next);
            let is_remark = line.starts_with("//") || line.starts_with('#');
            stray = Some(line.trim_end()).filter(|_| !is_remark);
            rest = after;
        }
    }
    let property = Property { path, action, value, stray };
    Ok(Some((rest, property)))
}

/// `Name=` or `Name.Method`.
fn head(input: &str) -> Option<(&str, &str, Action)> {
    let (rest, path) = path(input).ok()?;
    if let Some(rest) = blanks(rest).ok()?.0.strip_prefix('=') {
        return Some((rest, path, Action::Set));
    }
    let method_start = Span::from(path_parts(path).last()?.name).range_in(path)?.start;
    let array = &path[..method_start.saturating_sub(1)];
    let (method, arguments) = split_word(input[array.len()..].strip_prefix('.')?);
    let action = match method {
        _ if method.is_any(&["Add", "AddItem"]) => Action::Add,
        _ if method.is("Empty") => Action::Empty,
        _ => Action::Edit,
    };
    Some((arguments, array, action))
}

/// Reads a bracketed value at the start of `input`.
pub fn group(input: &str) -> Result<(&str, PropertyValue<'_>), TooDeep<'_>> {
    let mut reader = Reader { syntax: Syntax::Plain, in_braces: true, depth: 0 };
    reader.value(input)
}

struct Reader {
    syntax: Syntax,
    /// A value ends with its line, unless UE3's `{ }` surround it.
    in_braces: bool,
    depth: usize,
}

impl Reader {
    fn gap<'a>(&self, mut input: &'a str) -> &'a str {
        loop {
            input = input
                .trim_start_matches(|c: char| c.is_whitespace() && (self.in_braces || c != '\n'));
            let skipped = match self.syntax {
                Syntax::Script => comment(input).map(|comment| comment.rest),
                Syntax::Plain => None,
            };
            match skipped.or_else(|| skip_continuation(input)) {
                Some(rest) => input = rest,
                None => return input,
            }
        }
    }

    fn value<'a>(&mut self, input: &'a str) -> Result<(&'a str, PropertyValue<'a>), TooDeep<'a>> {
        let (text, make): (_, fn(&'a str) -> PropertyValue<'a>) = match input.as_bytes().first() {
            // A key binding can be a lone brace, which must not swallow the next line.
            Some(b'{')
                if self.syntax == Syntax::Plain && !input[1..].trim_start().starts_with('(') =>
            {
                (self.word(input), PropertyValue::Word)
            }
            Some(b'(' | b'{') if self.depth == MAX_NESTING => return Err(TooDeep(&input[..1])),
            Some(&bracket @ (b'(' | b'{')) => {
                self.depth += 1;
                let read = if bracket == b'(' { self.group(input) } else { self.braced(input) };
                self.depth -= 1;
                return read;
            }
            Some(b'"') => (self.quoted(input), PropertyValue::Quoted),
            _ => (self.word(input), PropertyValue::Word),
        };
        Ok((&input[text.len()..], make(text)))
    }

    fn braced<'a>(&mut self, input: &'a str) -> Result<(&'a str, PropertyValue<'a>), TooDeep<'a>> {
        let outer = std::mem::replace(&mut self.in_braces, true);
        let (rest, value) = self.value(self.gap(&input[1..]))?;
        let rest = self.gap(rest).strip_prefix('}').unwrap_or(rest);
        self.in_braces = outer;
        Ok((rest, value))
    }

    fn group<'a>(&mut self, input: &'a str) -> Result<(&'a str, PropertyValue<'a>), TooDeep<'a>> {
        let mut items = Vec::new();
        let mut rest = &input[1..];
        let is_closed = loop {
            let next = self.gap(rest);
            if let Some(after) = next.strip_prefix(')') {
                rest = after;
                break true;
            }
            if next.is_empty() || next.starts_with(['\n', '}']) {
                break false;
            }
            let (next, key) = key(next).map_or((next, None), |(rest, key)| (rest, Some(key)));
            let (after, value) = self.value(self.gap(next))?;
            items.push(Item { key, value });
            rest = after;
            let next = self.gap(after);
            match next.strip_prefix(',') {
                Some(after) => rest = after,
                None if next.starts_with(')') => {}
                None => break false,
            }
        };
        let text = consumed(input, rest);
        let group = Group { text, items, is_closed };
        Ok((rest, PropertyValue::Group(group)))
    }

    /// Old exporters do not escape quotes, so a quote ends a string only where a value can end.
    fn quoted<'a>(&self, input: &'a str) -> &'a str {
        if self.depth == 0 && self.syntax == Syntax::Plain {
            return split_line(input).0.trim_end();
        }
        let bytes = input.as_bytes();
        let mut escaped_end = None;
        for at in memchr::memchr2_iter(b'"', b'\n', bytes).skip(1) {
            if bytes[at] == b'\n' || escaped_end.is_some_and(|end| at > end + LOOKAHEAD) {
                break;
            }
            let next = input[at + 1..].trim_start_matches([' ', '\t', '\r']);
            let can_end = next.is_empty()
                || next.starts_with(['\n', ',', ')', '}', ';', '/'])
                || (self.depth == 0 && next.len() < input.len() - at - 1 && key(next).is_ok());
            let backslashes = bytes[..at].iter().rev().take_while(|&&byte| byte == b'\\');
            match (can_end, backslashes.count() % 2 == 1) {
                (true, false) => return &input[..=at],
                (true, true) => escaped_end = escaped_end.or(Some(at)),
                (false, _) => {}
            }
        }
        escaped_end.map_or_else(|| split_line(input).0.trim_end(), |end| &input[..=end])
    }

    fn word<'a>(&self, input: &'a str) -> &'a str {
        let bytes = input.as_bytes();
        let in_script = self.syntax == Syntax::Script;
        let mut brackets = 0_usize;
        let mut at = 0;
        while let Some(&byte) = bytes.get(at) {
            match byte {
                _ if is_word_byte(byte) => {}
                b'\n' => break,
                b'\'' | b'"' => at += quoted_length(&bytes[at..]),
                b'(' => brackets += 1,
                b')' if brackets > 0 => brackets -= 1,
                b',' | b')' if self.depth > 0 && brackets == 0 => break,
                b'}' if in_script => break,
                b';' | b'|' if in_script && self.depth == 0 => break,
                b' ' | b'\t' if in_script && self.depth == 0 && key(&input[at + 1..]).is_ok() => {
                    break;
                }
                b'/' if in_script && matches!(bytes.get(at + 1), Some(b'/' | b'*')) => break,
                b'\\' if skip_continuation(&input[at..]).is_some() => break,
                _ => {}
            }
            at += 1;
        }
        input[..at].trim_end()
    }
}

/// The distance to the matching quote on the same line, or 0 for a lone one.
fn quoted_length(bytes: &[u8]) -> usize {
    let ahead = &bytes[1..bytes.len().min(LOOKAHEAD)];
    memchr::memchr2(bytes[0], b'\n', ahead)
        .filter(|&end| ahead[end] != b'\n')
        .map_or(0, |end| end + 1)
}

/// UE3 continues a line that ends in `\\`.
fn skip_continuation(input: &str) -> Option<&str> {
    let rest = input.strip_prefix("\\\\")?;
    rest.trim_start_matches([' ', '\t', '\r']).strip_prefix('\n')
}
