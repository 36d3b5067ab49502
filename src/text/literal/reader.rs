//! Finds where a value ends.

use nom::Offset;

use super::path::{blanks, key, path, path_parts};
use super::value::{Action, Context, Group, Item, Property, PropertyValue, Syntax};
use crate::text::{
    CaselessStr, Code, Fragment, MAX_NESTING, Problem, Span, comment, consumed, is_word_byte,
    split_line, split_word,
};

/// How far to look for the end of a quoted name, or for a better end of a string.
const LOOKAHEAD: usize = 1024;

/// The only input that this parser refuses. It holds the bracket that went too deep.
#[derive(Debug)]
pub struct TooDeep(Span);

impl From<TooDeep> for Problem {
    fn from(TooDeep(bracket): TooDeep) -> Self {
        let message = format!("brackets nest more than {MAX_NESTING} levels deep");
        Self::error(Code::TooDeep, bracket, message)
    }
}

/// Reads the property at the start of `input`, if there is one, and returns what follows it.
pub fn property(
    input: Fragment<'_>,
    syntax: Syntax,
) -> Result<Option<(&str, Property<'_>)>, TooDeep> {
    let Some((rest, path, action)) = head(input) else {
        return Ok(None);
    };
    let reader =
        LiteralReader { whole: input, context: Context { syntax, in_braces: false, depth: 0 } };
    let (rest, mut value) = reader.value(reader.gap(rest))?;
    if action != Action::Set
        && let PropertyValue::Group(call) = value
    {
        value = call.only_element().unwrap_or(value);
    }

    let (rest, stray) = match value {
        PropertyValue::Group(group) if group.is_closed => reader.stray_text(rest),
        _ => (rest, None),
    };
    Ok(Some((rest, Property { path, action, value, stray })))
}

/// `Name=` or `Name.Method`.
fn head(input: Fragment<'_>) -> Option<(&str, Fragment<'_>, Action)> {
    let (rest, path) = path(input.as_str()).ok()?;
    let path = input.part(path);
    if let Some(rest) = blanks(rest).ok()?.0.strip_prefix('=') {
        return Some((rest, path, Action::Set));
    }
    let array_length = path.offset(&path_parts(path).last()?.name).checked_sub(".".len())?;
    let (method, arguments) = split_word(input.as_str()[array_length..].strip_prefix('.')?);
    let action = if method.is_any(&["Add", "AddItem"]) {
        Action::Add
    } else if method.is("Empty") {
        Action::Empty
    } else {
        Action::Edit
    };
    Some((arguments, path.slice(0..array_length), action))
}

/// Reads a bracketed value at the start of `input`.
pub fn group(input: Fragment<'_>) -> Read<'_> {
    let context = Context { syntax: Syntax::Plain, in_braces: true, depth: 0 };
    LiteralReader { whole: input, context }.value(input.as_str())
}

/// A value, and the text after it.
type Read<'a> = Result<(&'a str, PropertyValue<'a>), TooDeep>;

#[derive(Clone, Copy)]
struct LiteralReader<'a> {
    /// Every input is a part of this.
    whole: Fragment<'a>,
    context: Context,
}

impl<'a> Group<'a> {
    pub fn items(&self) -> impl Iterator<Item = Item<'a>> + use<'a> {
        let mut items = Items::new(
            LiteralReader { whole: self.text, context: self.context },
            self.text.as_str(),
        );
        // It has been read once, so it does not nest too deep.
        std::iter::from_fn(move || items.next().ok().flatten())
    }

    /// The first blank outside a string.
    pub fn first_space(&self) -> Option<Fragment<'a>> {
        let mut unquoted = self.text.split('"').step_by(2);
        let space = unquoted.find_map(|part| part.matches(char::is_whitespace).next())?;
        Some(self.text.part(space))
    }

    pub fn get(&self, key: &str) -> Option<PropertyValue<'a>> {
        self.items().find(|item| item.key.is_some_and(|own| own.is(key))).map(|item| item.value)
    }

    /// The one argument of a call such as `Name.Add(..)`.
    fn only_element(&self) -> Option<PropertyValue<'a>> {
        let mut items = self.items();
        match (items.next(), items.next()) {
            (Some(Item { key: None, value }), None) if self.is_closed => Some(value),
            _ => None,
        }
    }
}

/// Goes through the items of one group.
struct Items<'a> {
    reader: LiteralReader<'a>,
    rest: &'a str,
    /// The last item had no comma after it.
    is_finished: bool,
}

impl<'a> Items<'a> {
    /// `input` starts at the opening bracket.
    fn new(reader: LiteralReader<'a>, input: &'a str) -> Self {
        Self { reader, rest: &input[1..], is_finished: false }
    }

    fn next(&mut self) -> Result<Option<Item<'a>>, TooDeep> {
        let reader = self.reader;
        let next = reader.gap(self.rest);
        if self.is_finished || next.is_empty() || next.starts_with([')', '\n', '}']) {
            return Ok(None);
        }
        let (next, key) = match key(next) {
            Ok((rest, key)) => (reader.gap(rest), Some(reader.whole.part(key))),
            Err(_) => (next, None),
        };
        let (after, value) = reader.value(next)?;
        let after_comma = reader.gap(after).strip_prefix(',');
        (self.rest, self.is_finished) = (after_comma.unwrap_or(after), after_comma.is_none());
        Ok(Some(Item { key, value }))
    }
}

impl<'a> LiteralReader<'a> {
    fn gap(self, mut input: &'a str) -> &'a str {
        loop {
            input = input.trim_start_matches(|c: char| {
                c.is_whitespace() && (self.context.in_braces || c != '\n')
            });
            let skipped = match self.context.syntax {
                Syntax::Script => comment(input).map(|comment| comment.rest),
                Syntax::Plain => None,
            };
            match skipped.or_else(|| skip_continuation(input)) {
                Some(rest) => input = rest,
                None => return input,
            }
        }
    }

    fn value(self, input: &'a str) -> Read<'a> {
        let after = |text: &str| &input[text.len()..];
        match input.as_bytes().first() {
            Some(b'(') => self.inside(input)?.group(input),
            // A key binding can be a lone brace, which must not swallow the next line.
            Some(b'{')
                if self.context.syntax == Syntax::Script
                    || input[1..].trim_start().starts_with('(') =>
            {
                self.inside(input)?.braced(input)
            }
            Some(b'"') => {
                let text = self.quoted(input);
                Ok((after(text), PropertyValue::Quoted(self.whole.part(text))))
            }
            _ => {
                let text = self.word(input);
                Ok((after(text), PropertyValue::Word(self.whole.part(text))))
            }
        }
    }

    /// Steps over whatever follows a closing bracket on its line, unless it is a separator or another
    /// property. Gives that text too, if it is no comment.
    fn stray_text(self, input: &'a str) -> (&'a str, Option<Fragment<'a>>) {
        let next = self.gap(input);
        let is_separated = next.is_empty() || next.starts_with(['\n', ';', ',', '}', '|']);
        let starts_property = next.len() < input.len() && key(next).is_ok();
        if is_separated || starts_property {
            return (input, None);
        }
        let (line, rest) = split_line(next);
        let is_comment = line.starts_with("//") || line.starts_with('#');
        (rest, (!is_comment).then(|| self.whole.part(line.trim_end())))
    }

    /// The reader for what is in the bracket that `input` starts with.
    fn inside(mut self, input: &str) -> Result<Self, TooDeep> {
        if usize::from(self.context.depth) == MAX_NESTING {
            return Err(TooDeep(self.whole.part(&input[..1]).span()));
        }
        self.context.depth += 1;
        Ok(self)
    }

    fn braced(mut self, input: &'a str) -> Read<'a> {
        self.context.in_braces = true;
        let (rest, value) = self.value(self.gap(&input[1..]))?;
        Ok((self.gap(rest).strip_prefix('}').unwrap_or(rest), value))
    }

    fn group(self, input: &'a str) -> Read<'a> {
        let (mut has_keys, mut has_groups) = (false, false);
        let mut items = Items::new(self, input);
        while let Some(item) = items.next()? {
            has_keys |= item.key.is_some();
            has_groups |= matches!(item.value, PropertyValue::Group(_));
        }
        let after_bracket = self.gap(items.rest).strip_prefix(')');
        let rest = after_bracket.unwrap_or(items.rest);
        let group = Group {
            text: self.whole.part(consumed(input, rest)),
            is_closed: after_bracket.is_some(),
            has_keys,
            has_groups,
            context: self.context,
        };
        Ok((rest, PropertyValue::Group(group)))
    }

    /// Old exporters do not escape quotes, so a quote ends a string only where a value can end.
    fn quoted(self, input: &'a str) -> &'a str {
        if self.context.depth == 0 && self.context.syntax == Syntax::Plain {
            return split_line(input).0.trim_end();
        }
        let bytes = input.as_bytes();
        let mut escaped_end = None;
        for at in memchr::memchr2_iter(b'"', b'\n', bytes).skip(1) {
            if bytes[at] == b'\n' || escaped_end.is_some_and(|end| at > end + LOOKAHEAD) {
                break;
            }
            let next = input[at + 1..].trim_start_matches([' ', '\t', '\r']);
            let has_gap = next.len() < input.len() - at - 1;
            let starts_property = || self.context.depth == 0 && has_gap && key(next).is_ok();
            let can_end = next.is_empty()
                || next.starts_with(['\n', ',', ')', '}', ';', '/'])
                || starts_property();
            let backslashes = bytes[..at].iter().rev().take_while(|&&byte| byte == b'\\');
            match (can_end, backslashes.count() % 2 == 1) {
                (true, false) => return &input[..=at],
                (true, true) => escaped_end = escaped_end.or(Some(at)),
                (false, _) => {}
            }
        }
        escaped_end.map_or_else(|| split_line(input).0.trim_end(), |end| &input[..=end])
    }

    fn word(self, input: &'a str) -> &'a str {
        let bytes = input.as_bytes();
        let in_script = self.context.syntax == Syntax::Script;
        let is_in_group = self.context.depth > 0;
        // Script can have several properties on one line.
        let may_share_line = in_script && !is_in_group;
        let mut brackets = 0_usize;
        let mut at = 0;
        while let Some(&byte) = bytes.get(at) {
            if is_word_byte(byte) {
                at += 1;
                continue;
            }
            match byte {
                b'\n' => break,
                b'\'' | b'"' => at += quoted_length(&bytes[at..]),
                b'(' => brackets += 1,
                b')' if brackets > 0 => brackets -= 1,
                b',' | b')' if is_in_group && brackets == 0 => break,
                b'}' if in_script => break,
                b';' | b'|' if may_share_line => break,
                b' ' | b'\t' if may_share_line && key(&input[at + 1..]).is_ok() => break,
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
