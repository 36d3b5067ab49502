//! The token stream as a nom input, and the parsers of single tokens.

use std::cell::RefCell;

use nom::error::{ErrorKind, ParseError};
use nom::{IResult, Needed};

use super::CustomOperators;
use crate::script::ast::{Class, Ue3Syntax, Variable};
use crate::script::lexer::{Kind, Token};
use crate::text::{CaselessStr, MAX_NESTING, Problem, Span, abbreviated};

/// What a file's parsers share. Declarations can appear in odd places, so they collect here.
pub struct Context<'t, 'a> {
    pub operators: &'t CustomOperators<'t>,
    pub allows_lists: bool,
    pub class: RefCell<Class<'a>>,
    /// The locals of the function being parsed.
    pub locals: RefCell<Vec<Variable<'a>>>,
}

impl<'t> Context<'t, '_> {
    pub fn new(operators: &'t CustomOperators<'t>, allows_lists: bool) -> Self {
        Self { operators, allows_lists, class: RefCell::default(), locals: RefCell::default() }
    }
}

/// The remaining tokens. The last is always [`Kind::End`].
#[derive(Clone, Copy)]
pub struct Input<'t, 'a> {
    tokens: &'t [Token<'a>],
    pub context: &'t Context<'t, 'a>,
    depth: usize,
}

pub type Parsed<'t, 'a, T> = IResult<Input<'t, 'a>, T, Fault<'t, 'a>>;

impl<'t, 'a> Input<'t, 'a> {
    pub fn new(tokens: &'t [Token<'a>], context: &'t Context<'t, 'a>) -> Self {
        Self { tokens, context, depth: 0 }
    }

    #[inline]
    pub fn peek(self) -> Token<'a> {
        self.tokens[0]
    }

    /// The input after its first token. The end is followed by itself.
    #[inline]
    pub fn next(self) -> Self {
        match self.tokens {
            [_, tokens @ ..] if !tokens.is_empty() => Self { tokens, ..self },
            _ => self,
        }
    }

    #[inline]
    pub fn at(self, symbol: &str) -> bool {
        self.peek().text == symbol
    }

    #[inline]
    pub fn at_word(self, word: &str) -> bool {
        self.peek().text.is(word)
    }

    #[inline]
    pub fn at_kind(self, kind: Kind) -> bool {
        self.peek().kind == kind
    }

    pub fn is_level_with(self, other: Self) -> bool {
        self.tokens.len() == other.tokens.len()
    }

    /// The input after `symbol`, if that comes next.
    pub fn skipping(self, symbol: &str) -> Self {
        if self.at(symbol) { self.next() } else { self }
    }

    /// From this input's first token to the last one before `rest`.
    pub fn span_to(self, rest: Self) -> Span {
        let last = (self.tokens.len() - rest.tokens.len()).saturating_sub(1);
        Span::from(self.peek().text).to(self.tokens[last].text)
    }

    pub fn fail<T>(self, cause: Cause) -> Parsed<'t, 'a, T> {
        Err(nom::Err::Error(Fault { at: self, cause }))
    }

    pub fn expected<T>(self, what: &'static str) -> Parsed<'t, 'a, T> {
        self.fail(Cause::Expected(what))
    }

    /// Runs `parser` one level deeper.
    pub fn nested<T>(self, parser: impl FnOnce(Self) -> Parsed<'t, 'a, T>) -> Parsed<'t, 'a, T> {
        let depth = self.depth;
        if depth > MAX_NESTING {
            return self.fail(Cause::TooDeep);
        }
        let (rest, value) = parser(Self { depth: depth + 1, ..self })?;
        Ok((Self { depth, ..rest }, value))
    }

    pub fn note_ue3(self, what: &'static str) {
        let span = self.peek().text.into();
        self.context.class.borrow_mut().ue3_syntax.push(Ue3Syntax { span, what });
    }

    /// Records a fault that was met while parsing from here, and returns where it was met.
    pub fn report(self, fault: Fault<'t, 'a>) -> Self {
        let mut problem = fault.problem();
        let consumed = &self.tokens[..self.tokens.len() - fault.at.tokens.len()];
        if let (Cause::Symbol(";"), Some(last)) = (fault.cause, consumed.last()) {
            problem.span = last.text.into();
        }
        let errors = &mut self.context.class.borrow_mut().errors;
        if errors.last().is_none_or(|last| last.span != problem.span) {
            errors.push(problem);
        }
        Self { depth: self.depth, ..fault.at }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Cause {
    Expected(&'static str),
    Symbol(&'static str),
    TooDeep,
    TooLong,
}

#[derive(Clone, Copy)]
pub struct Fault<'t, 'a> {
    at: Input<'t, 'a>,
    pub cause: Cause,
}

impl Fault<'_, '_> {
    pub fn of(error: nom::Err<Self>) -> Self {
        match error {
            nom::Err::Error(fault) | nom::Err::Failure(fault) => fault,
            nom::Err::Incomplete(_) => unreachable!("no parser here is a streaming one"),
        }
    }

    pub fn problem(self) -> Problem {
        let token = self.at.peek();
        let found = match token.kind {
            Kind::End => "the end".to_owned(),
            Kind::Defaults => "`defaultproperties`".to_owned(),
            _ => format!("`{}`", abbreviated(token.text)),
        };
        let message = match (token.kind, self.cause) {
            (Kind::UnclosedString, _) => "this string is not closed on its line".to_owned(),
            (Kind::UnclosedComment, _) => "this comment is never closed".to_owned(),
            (Kind::UnclosedNativeText, _) => "this block is never closed".to_owned(),
            (_, Cause::Expected(what)) => format!("expected {what}, found {found}"),
            (_, Cause::Symbol(symbol)) => format!("expected `{symbol}`, found {found}"),
            (_, Cause::TooDeep) => format!("code nests more than {MAX_NESTING} levels deep"),
            (_, Cause::TooLong) => {
                let limit = super::expression::MAX_HEIGHT;
                format!("this expression chains more than {limit} operations")
            }
        };
        Problem::error(token.text, message)
    }
}

impl<'t, 'a> ParseError<Input<'t, 'a>> for Fault<'t, 'a> {
    fn from_error_kind(at: Input<'t, 'a>, _: ErrorKind) -> Self {
        let cause = Cause::Expected("something else");
        Self { at, cause }
    }

    fn append(_: Input<'t, 'a>, _: ErrorKind, other: Self) -> Self {
        other
    }
}

pub fn symbol<'t, 'a: 't>(text: &'static str) -> impl Fn(Input<'t, 'a>) -> Parsed<'t, 'a, &'a str> {
    move |input| match input.at(text) {
        true => Ok((input.next(), input.peek().text)),
        false => input.fail(Cause::Symbol(text)),
    }
}

pub fn keyword<'t, 'a: 't>(
    word: &'static str,
) -> impl Fn(Input<'t, 'a>) -> Parsed<'t, 'a, &'a str> {
    move |input| match input.at_word(word) {
        true => Ok((input.next(), input.peek().text)),
        false => input.fail(Cause::Symbol(word)),
    }
}

pub fn of_kind<'t, 'a: 't>(
    kind: Kind,
    what: &'static str,
) -> impl Fn(Input<'t, 'a>) -> Parsed<'t, 'a, &'a str> {
    move |input| match input.at_kind(kind) {
        true => Ok((input.next(), input.peek().text)),
        false => input.expected(what),
    }
}

pub fn name<'t, 'a>(input: Input<'t, 'a>) -> Parsed<'t, 'a, &'a str> {
    match input.peek().kind {
        Kind::Word | Kind::Macro => Ok((input.next(), input.peek().text)),
        _ => input.expected("a name"),
    }
}

/// The last part of `Package.Class.Name`.
pub fn qualified_name<'t, 'a>(input: Input<'t, 'a>) -> Parsed<'t, 'a, &'a str> {
    let (mut rest, mut last) = name(input)?;
    while rest.at(".") {
        (rest, last) = name(rest.next())?;
    }
    Ok((rest, last))
}

/// Steps over a bracket and all up to its match.
pub fn skip_brackets<'t, 'a>(input: Input<'t, 'a>) -> Parsed<'t, 'a, ()> {
    let open = input.peek().text;
    let close = match open {
        "(" => ")",
        "[" => "]",
        "{" => "}",
        _ => ">",
    };
    let (mut rest, mut depth) = (input.next(), 1_usize);
    while depth > 0 {
        if rest.at_kind(Kind::End) || (rest.at(";") && open != "{") {
            return rest.fail(Cause::Symbol(close));
        }
        depth = match rest.peek().text {
            ">>" | ">>>" if close == ">" => depth.saturating_sub(rest.peek().text.len()),
            text => depth + usize::from(text == open) - usize::from(text == close),
        };
        rest = rest.next();
    }
    Ok((rest, ()))
}

impl<'t, 'a> nom::Input for Input<'t, 'a> {
    type Item = Token<'a>;
    type Iter = std::iter::Copied<std::slice::Iter<'t, Token<'a>>>;
    type IterIndices = std::iter::Enumerate<Self::Iter>;

    fn input_len(&self) -> usize {
        self.tokens.len()
    }

    fn take(&self, index: usize) -> Self {
        let tokens = &self.tokens[..index];
        Self { tokens, ..*self }
    }

    fn take_from(&self, index: usize) -> Self {
        let tokens = &self.tokens[index..];
        Self { tokens, ..*self }
    }

    fn take_split(&self, index: usize) -> (Self, Self) {
        (self.take_from(index), self.take(index))
    }

    fn position<P: Fn(Token<'a>) -> bool>(&self, predicate: P) -> Option<usize> {
        self.iter_elements().position(predicate)
    }

    fn iter_elements(&self) -> Self::Iter {
        self.tokens.iter().copied()
    }

    fn iter_indices(&self) -> Self::IterIndices {
        self.iter_elements().enumerate()
    }

    fn slice_index(&self, count: usize) -> Result<usize, Needed> {
        match count.checked_sub(self.tokens.len()) {
            Some(missing @ 1..) => Err(Needed::new(missing)),
            _ => Ok(count),
        }
    }
}
