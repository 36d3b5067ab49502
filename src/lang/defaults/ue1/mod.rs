//! Defaults as UT99's compiler reads them, found by experiment on 469d.
//!
//! It reads one assignment from each line, takes every character up to a `=` for a name, and stops
//! at the first thing that it does not expect. What it has stored by then stays, and it reports no
//! error.

mod lines;
mod scalar;

use self::lines::Line;
use super::tree::{Change, Edit, Key, Path};
use crate::lang::{ClassId, Known, Program, Type};
use crate::text::{Fragment, MAX_NESTING, Span, c_number, consumed, is_word_byte};

/// A member's name must be shorter than this.
const MAX_NAME_LENGTH: usize = 64;

/// Why the compiler passes over some text.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SkipReason {
    OnHeading,
    AfterValue,
    SpoiledVariable,
    UnknownVariable,
    SpoiledMember,
    RoundMemberIndex,
    IndexNotNumber,
    IndexOutOfRange,
    NegativeIndex,
    StaticList,
    DynamicElement,
    NoBracket,
    Braces,
    LineEnd,
    Unexpected,
}

impl SkipReason {
    pub fn name(self) -> &'static str {
        match self {
            Self::OnHeading => "on-heading",
            Self::AfterValue => "after-value",
            Self::SpoiledVariable => "spoiled-variable",
            Self::UnknownVariable => "unknown-variable",
            Self::SpoiledMember => "spoiled-member",
            Self::RoundMemberIndex => "round-member-index",
            Self::IndexNotNumber => "index-not-number",
            Self::IndexOutOfRange => "index-out-of-range",
            Self::NegativeIndex => "negative-index",
            Self::StaticList => "static-list",
            Self::DynamicElement => "dynamic-element",
            Self::NoBracket => "no-bracket",
            Self::Braces => "braces",
            Self::LineEnd => "line-end",
            Self::Unexpected => "unexpected",
        }
    }

    /// What the compiler does, after the words "UT99's compiler".
    pub fn describe(self) -> &'static str {
        match self {
            Self::OnHeading => "reads nothing more on the line of `defaultproperties`",
            Self::AfterValue => "reads only the first default on a line",
            Self::SpoiledVariable => {
                "needs a line to start with `Name=` or `Name(1)=`, with no space or other text"
            }
            Self::UnknownVariable => "skips a variable that the class does not have",
            Self::SpoiledMember => {
                "skips a member unless `Name=` or `Name[1]=` follows the comma or bracket directly"
            }
            Self::RoundMemberIndex => "skips a member whose index is in round brackets",
            Self::IndexNotNumber => "takes an index that is not a number for 0",
            Self::IndexOutOfRange => "skips an index that is not in the array",
            Self::NegativeIndex => "writes a negative index over whatever lies before the array",
            Self::StaticList => "reads a static array only one element to a line",
            Self::DynamicElement => "reads a dynamic array only as one list, `((...),(...))`",
            Self::NoBracket => "needs a struct's `(` directly after the `=`",
            Self::Braces => "does not read a value in braces",
            Self::LineEnd => "stops reading a struct at the end of its line",
            Self::Unexpected => "stops reading a line at text that it does not expect",
        }
    }
}

/// Text that the compiler passes over.
pub struct Skipped {
    pub span: Span,
    pub skip_reason: SkipReason,
}

/// What the compiler makes of a class's defaults. Both lists are in file order.
#[derive(Default)]
pub struct Compiled<'a> {
    pub edits: Vec<Edit<'a>>,
    pub skipped: Vec<Skipped>,
}

pub fn compile<'p>(program: &'p Program<'p>, class: ClassId) -> Compiled<'p> {
    let text = program.class(class).file.text();
    let mut reader = Ue1DefaultsReader { program, class, text, compiled: Compiled::default() };
    for line in lines::lines(text.as_str()) {
        match line {
            Line::Heading(rest) => reader.skip(rest, SkipReason::OnHeading),
            Line::Assignment(line) => {
                if let Err(Stop { text, skip_reason }) = reader.assignment(line) {
                    reader.skip(text, skip_reason);
                }
            }
        }
    }
    reader.compiled
}

/// The rest of a line, and why reading stops before it.
struct Stop<'a> {
    text: &'a str,
    skip_reason: SkipReason,
}

/// The rest of the line.
type Rest<'a> = Result<&'a str, Stop<'a>>;

fn stop<T>(text: &str, skip_reason: SkipReason) -> Result<T, Stop<'_>> {
    Err(Stop { text, skip_reason })
}

struct Ue1DefaultsReader<'p> {
    program: &'p Program<'p>,
    class: ClassId,
    /// The whole file.
    text: Fragment<'p>,
    compiled: Compiled<'p>,
}

impl<'p> Ue1DefaultsReader<'p> {
    fn skip(&mut self, text: &'p str, skip_reason: SkipReason) {
        self.compiled.skipped.push(Skipped { span: self.text.part(text).span(), skip_reason });
    }

    fn push(&mut self, path: &Path<'p>, change: Change<'p>, text: &'p str) {
        self.compiled.edits.push(Edit { path: path.clone(), change, text: self.text.part(text) });
    }

    fn assignment(&mut self, line: &'p str) -> Result<(), Stop<'p>> {
        let Some((name, index, value)) = split_assignment(line) else {
            return stop(line, SkipReason::SpoiledVariable);
        };
        let ty = match self.program.member_type(&Type::Object(self.class), name) {
            Some(declared) => declared,
            None if self.program.is_fully_declared(self.class) => {
                return stop(line, SkipReason::UnknownVariable);
            }
            None => Type::Unknown,
        };
        if c_number::int(index) < 0 {
            return stop(line, SkipReason::NegativeIndex);
        } else if !index.is_empty() && matches!(ty, Type::DynamicArray(_)) {
            self.skip(index, SkipReason::DynamicElement);
        } else if !index.trim().bytes().all(|byte| byte.is_ascii_digit()) {
            self.skip(index, SkipReason::IndexNotNumber);
        }
        let Some((index, ty)) = element(&ty, c_number::int(index)) else {
            return stop(line, SkipReason::IndexOutOfRange);
        };
        let rest = self.value(&vec![Key::new(name, index)], ty, value)?;
        self.skip(rest, SkipReason::AfterValue);
        Ok(())
    }

    fn value(&mut self, path: &Path<'p>, ty: &Type, input: &'p str) -> Rest<'p> {
        if path.len() > MAX_NESTING {
            return stop(input, SkipReason::Unexpected);
        }
        match ty {
            Type::Unknown => self.undeclared(path, input),
            Type::Struct(_) => self.members(path, ty, input),
            Type::DynamicArray(element) => self.elements(path, element, input),
            _ => self.scalar(path, ty, input),
        }
    }

    /// With its declaration out of reach, a value's name and looks must tell its type.
    fn undeclared(&mut self, path: &Path<'p>, input: &'p str) -> Rest<'p> {
        let known = path.last().and_then(|key| Known::by_name(&key.name));
        if matches!(known, Some(Known::Plane(_))) {
            self.members(path, &Type::PLANE, input)
        } else if input.trim_start().starts_with(['(', '{']) {
            self.members(path, &Type::Unknown, input)
        } else if input.starts_with('"') {
            self.scalar(path, &Type::String, input)
        } else {
            self.scalar(path, &Type::Float, input)
        }
    }

    fn scalar(&mut self, path: &Path<'p>, ty: &Type, input: &'p str) -> Rest<'p> {
        let Some((leaf, rest)) = scalar::read(self.program, ty, self.text.part(input)) else {
            return stop(input, SkipReason::Unexpected);
        };
        if let Some(leaf) = leaf {
            self.push(path, Change::Set(leaf), consumed(input, rest).trim_start());
        }
        Ok(rest)
    }

    fn members(&mut self, path: &Path<'p>, ty: &Type, input: &'p str) -> Rest<'p> {
        let mut rest = opening(input)?;
        let structure = if let &Type::Struct(id) = ty { Some(id) } else { None };
        self.push(path, Change::Enter(structure), input);
        while !rest.starts_with(')') {
            rest = separator(self.member(path, ty, rest)?)?;
        }
        Ok(&rest[1..])
    }

    fn member(&mut self, parent: &Path<'p>, owner: &Type, input: &'p str) -> Rest<'p> {
        let (name, index, value) = split_member(input)?;
        let declared = match owner {
            Type::Unknown => is_name(name).then_some(Type::Unknown),
            _ => self.program.member_type(owner, name),
        };
        match declared.as_ref().and_then(|ty| element(ty, index)) {
            Some((index, ty)) => {
                let path = [&parent[..], &[Key::new(name, index)]].concat();
                self.value(&path, ty, value)
            }
            None => {
                let rest = after_unknown_value(value);
                let skip_reason = match declared {
                    Some(_) => SkipReason::IndexOutOfRange,
                    None if name.starts_with('(') => SkipReason::StaticList,
                    None if has_round_index(name) => SkipReason::RoundMemberIndex,
                    None => SkipReason::SpoiledMember,
                };
                self.skip(consumed(input, rest), skip_reason);
                Ok(rest)
            }
        }
    }

    /// A dynamic array can only be given whole.
    fn elements(&mut self, array: &Path<'p>, ty: &Type, input: &'p str) -> Rest<'p> {
        let mut rest = opening(input)?;
        self.push(array, Change::Clear, input);
        let Some((last, parents)) = array.split_last() else { return Ok(rest) };
        let mut index = 0;
        while !rest.starts_with(')') {
            let path = [parents, &[Key::new(last.name.into_inner(), index)]].concat();
            // The element is added before it is read, so one that fails is left as zero.
            self.push(&path, Change::Enter(None), rest);
            rest = separator(self.value(&path, ty, rest)?)?;
            index += 1;
        }
        Ok(&rest[1..])
    }
}

fn is_name(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(is_word_byte)
}

/// Whether it is like `Name(1)`, which is right for a variable but not for a member.
fn has_round_index(key: &str) -> bool {
    let parts = key.strip_suffix(')').and_then(|key| key.split_once('('));
    parts.is_some_and(|(name, index)| is_name(name) && is_name(index))
}

/// The name, the index, which may be empty, and the value of `Name(Index)=Value`.
fn split_assignment(line: &str) -> Option<(&str, &str, &str)> {
    let (name, rest) = line.split_at(line.find(['=', '('])?);
    let (index, rest) = match rest.strip_prefix('(') {
        Some(index) => index.split_once(')')?,
        None => rest.split_at(0),
    };
    let value = rest.strip_prefix('=')?;
    is_name(name).then_some((name, index, value))
}

/// The name, the index and the value of `Name[Index]=Value`.
fn split_member(input: &str) -> Result<(&str, i32, &str), Stop<'_>> {
    let Some(end) = input.find(['=', '[']).filter(|&end| end < MAX_NAME_LENGTH) else {
        let skip_reason =
            if input.trim().is_empty() { SkipReason::LineEnd } else { SkipReason::Unexpected };
        return stop(input, skip_reason);
    };
    let (name, rest) = input.split_at(end);
    let (index, value) = match rest.strip_prefix('[') {
        Some(index) => {
            let after_digits = index.trim_start_matches(|c: char| c.is_ascii_digit());
            (c_number::int(index), after_digits.strip_prefix("]="))
        }
        None => (0, rest.strip_prefix('=')),
    };
    value.map_or_else(|| stop(input, SkipReason::Unexpected), |value| Ok((name, index, value)))
}

/// The position and the type of an element, if the variable has it.
fn element(ty: &Type, index: i32) -> Option<(usize, &Type)> {
    let index = usize::try_from(index).ok()?;
    match ty {
        // A size of 0 is one that a class which is not given declares.
        Type::StaticArray(element, size) => {
            (index < *size || *size == 0).then_some((index, element))
        }
        Type::Unknown => Some((index, ty)),
        _ => (index == 0).then_some((index, ty)),
    }
}

fn opening(input: &str) -> Rest<'_> {
    match input.strip_prefix('(') {
        Some(rest) => Ok(rest),
        None if input.trim_start().starts_with('{') => stop(input, SkipReason::Braces),
        None => stop(input, SkipReason::NoBracket),
    }
}

/// Steps over a comma, and stays before a closing bracket.
fn separator(rest: &str) -> Rest<'_> {
    match rest.strip_prefix(',') {
        Some(next) => Ok(next),
        None if rest.starts_with(')') => Ok(rest),
        None if rest.trim().is_empty() => stop(rest, SkipReason::LineEnd),
        None => stop(rest, SkipReason::Unexpected),
    }
}

/// Brackets nest here, but quotes mean nothing.
fn after_unknown_value(value: &str) -> &str {
    let mut depth = 0_usize;
    let end = value.bytes().position(|byte| {
        let is_end = depth == 0 && matches!(byte, b',' | b')');
        depth = (depth + usize::from(byte == b'(')).saturating_sub(usize::from(byte == b')'));
        is_end
    });
    &value[end.unwrap_or(value.len())..]
}
