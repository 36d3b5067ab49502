//! The token stream as a nom input, and the parsers of single tokens.

#[cfg(test)]
use std::cell::Cell;

use nom::combinator::cut;
use nom::error::{ErrorKind, ParseError};
use nom::multi::fold;
use nom::sequence::preceded;
use nom::{IResult, Needed, Parser};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::lang::lexer::{DEFAULTS, Kind, Token, tokenize};
use crate::text::{
    Caseless, CaselessStr, Code, Fragment, MAX_NESTING, Problem, Span, abbreviated, split_word,
};

/// How tall an expression's tree may grow. A chain such as `A $ B $ C` adds a level per operator.
pub const MAX_HEIGHT: u16 = 512;

/// The operators that scripts declare beyond the built-in ones.
#[derive(Default)]
pub struct CustomOperators<'a> {
    /// Each with its precedence.
    pub infix: FxHashMap<Caseless<'a>, u8>,
    /// Only those that are words.
    pub prefix: FxHashSet<Caseless<'a>>,
}

/// Some text as tokens, and what decides how they are read.
pub struct Tokens<'t, 'a> {
    text: Fragment<'a>,
    list: Vec<Token>,
    pub operators: &'t CustomOperators<'t>,
    /// Lists and struct literals are expressions.
    pub is_for_eval: bool,
    #[cfg(test)]
    steps: Cell<usize>,
}

impl<'t, 'a> Tokens<'t, 'a> {
    pub fn new(text: Fragment<'a>, operators: &'t CustomOperators<'t>) -> Self {
        Self {
            text,
            list: tokenize(&text),
            operators,
            is_for_eval: false,
            #[cfg(test)]
            steps: Cell::new(0),
        }
    }

    pub fn input(&'t self) -> Input<'t, 'a> {
        Input { all: self, position: 0, depth: 0 }
    }

    pub fn has_any_of_ue3(&self) -> bool {
        self.list.iter().any(|token| token.kind == Kind::Macro || token.is_symbol("?"))
    }

    /// The last `defaultproperties` block, wherever it stands.
    pub fn last_defaults(&self) -> Option<Fragment<'a>> {
        let blocks = self.list.iter().filter(|token| token.kind == Kind::Defaults);
        let mut texts = blocks.map(|token| self.text.slice(token.range()));
        texts.rfind(|text| split_word(text).0.is(DEFAULTS))
    }

    /// Makes any test fail, and not hang, if the parser goes over the same tokens again and again.
    #[cfg(test)]
    fn count_step(&self) {
        const MAX_STEPS_PER_TOKEN: usize = 500;
        self.steps.update(|steps| steps + 1);
        assert!(self.steps.get() <= self.list.len() * MAX_STEPS_PER_TOKEN, "too many steps");
    }
}

/// The remaining tokens, of which the last is always [`Kind::End`]. Every parser takes and returns
/// one, so it is kept small enough for two registers.
#[derive(Clone, Copy)]
pub struct Input<'t, 'a> {
    pub all: &'t Tokens<'t, 'a>,
    position: u32,
    depth: u32,
}

pub type Parsed<'t, 'a, T> = IResult<Input<'t, 'a>, T, Fault<'t, 'a>>;

impl<'t, 'a> Input<'t, 'a> {
    #[inline]
    fn token(self) -> Token {
        self.all.list[self.position as usize]
    }

    fn tokens(self) -> &'t [Token] {
        &self.all.list[self.position as usize..]
    }

    /// The kind of the first token.
    #[inline]
    pub fn kind(self) -> Kind {
        self.token().kind
    }

    /// The text of the first token.
    #[inline]
    pub fn text(self) -> &'a str {
        &self.all.text.as_str()[self.token().range()]
    }

    #[inline]
    fn bytes(self) -> &'a [u8] {
        &self.all.text.as_str().as_bytes()[self.token().range()]
    }

    /// The first token, to be kept in the tree.
    #[inline]
    pub fn fragment(self) -> Fragment<'a> {
        self.all.text.slice(self.token().range())
    }

    /// The input after its first token. The end is followed by itself.
    #[inline]
    pub fn next(self) -> Self {
        #[cfg(test)]
        self.all.count_step();
        Self { position: self.position + u32::from(!self.at_kind(Kind::End)), ..self }
    }

    #[inline]
    pub fn at(self, symbol: &str) -> bool {
        self.token().is_symbol(symbol)
    }

    #[inline]
    pub fn at_word(self, word: &str) -> bool {
        self.bytes().eq_ignore_ascii_case(word.as_bytes())
    }

    #[inline]
    pub fn at_any(self, words: &[&str]) -> bool {
        let own = self.bytes();
        words.iter().any(|word| own.eq_ignore_ascii_case(word.as_bytes()))
    }

    #[inline]
    pub fn at_kind(self, kind: Kind) -> bool {
        self.kind() == kind
    }

    /// A macro can stand for any name.
    #[inline]
    pub fn at_name(self) -> bool {
        matches!(self.kind(), Kind::Word | Kind::Macro)
    }

    /// No code runs on into the defaults, whatever it has left open.
    #[inline]
    pub fn at_end_of_code(self) -> bool {
        matches!(self.kind(), Kind::End | Kind::Defaults)
    }

    pub fn is_before(self, other: Self) -> bool {
        self.position < other.position
    }

    /// The input after `symbol`, if that comes next.
    pub fn skipping(self, symbol: &str) -> Self {
        if self.at(symbol) { self.next() } else { self }
    }

    /// The input at the first token that passes the test, or else at its end.
    pub fn skipping_to(mut self, is_wanted: impl Fn(Self) -> bool) -> Self {
        while !self.at_kind(Kind::End) && !is_wanted(self) {
            self = self.next();
        }
        self
    }

    /// From this input's first token to the last one before `rest`.
    pub fn up_to(self, rest: Self) -> Fragment<'a> {
        let (first, last) = (self.token(), self.last_before(rest).token());
        self.all.text.slice(first.range().start..last.range().end)
    }

    fn last_before(self, rest: Self) -> Self {
        Self { position: rest.position.saturating_sub(1).max(self.position), ..self }
    }

    pub fn fault(self, cause: Cause) -> Fault<'t, 'a> {
        Fault { at: self, cause }
    }

    pub fn fail<T>(self, cause: Cause) -> Parsed<'t, 'a, T> {
        Err(nom::Err::Error(self.fault(cause)))
    }

    pub fn expected<T>(self, what: &'static str) -> Parsed<'t, 'a, T> {
        self.fail(Cause::Expected(what))
    }

    /// Runs `parser` one level deeper.
    pub fn nested<T>(self, parser: impl FnOnce(Self) -> Parsed<'t, 'a, T>) -> Parsed<'t, 'a, T> {
        let depth = self.depth;
        if depth as usize > MAX_NESTING {
            return self.fail(Cause::TooDeep);
        }
        let (rest, value) = parser(Self { depth: depth + 1, ..self })?;
        Ok((Self { depth, ..rest }, value))
    }

    /// Where a fault was met while parsing from here, and what to report.
    pub fn recover(self, fault: Fault<'t, 'a>) -> (Self, Problem) {
        let mut problem = fault.problem();
        // A semicolon is missed after the last token, not before one on some later line.
        if fault.cause == Cause::Symbol(";") && self.is_before(fault.at) {
            problem.span = Span::from(self.last_before(fault.at).fragment());
        }
        (Self { depth: self.depth, ..fault.at }, problem)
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
    pub fn from_nom(error: nom::Err<Self>) -> Self {
        match error {
            nom::Err::Error(fault) | nom::Err::Failure(fault) => fault,
            nom::Err::Incomplete(_) => unreachable!("no parser here is a streaming one"),
        }
    }

    pub fn problem(self) -> Problem {
        let found = match self.at.kind() {
            Kind::End => "the end".to_owned(),
            Kind::Defaults => "`defaultproperties`".to_owned(),
            _ => format!("`{}`", abbreviated(self.at.text())),
        };
        let error = |cause: &str, message: &str| {
            Problem::error(Code::Syntax, self.at.fragment(), message).with_cause(cause)
        };
        let expected = |what: &str| error(what, &format!("expected {what}, found {found}"));
        match (self.at.kind(), self.cause) {
            (Kind::UnclosedString, _) => {
                error("unclosed-string", "this string is not closed on its line")
            }
            (Kind::UnclosedComment, _) => error("unclosed-comment", "this comment is never closed"),
            (Kind::UnclosedNativeText, _) => error("unclosed-block", "this block is never closed"),
            (_, Cause::Expected(what)) => expected(what),
            (_, Cause::Symbol(symbol)) => expected(&format!("`{symbol}`")),
            (_, Cause::TooDeep) => {
                error("too-deep", &format!("code nests more than {MAX_NESTING} levels deep"))
            }
            (_, Cause::TooLong) => {
                let message = format!("this expression chains more than {MAX_HEIGHT} operations");
                error("too-long", &message)
            }
        }
    }
}

impl<'t, 'a> ParseError<Input<'t, 'a>> for Fault<'t, 'a> {
    fn from_error_kind(at: Input<'t, 'a>, _: ErrorKind) -> Self {
        at.fault(Cause::Expected("something else"))
    }

    fn append(_: Input<'t, 'a>, _: ErrorKind, other: Self) -> Self {
        other
    }
}

pub fn symbol<'t, 'a: 't>(text: &'static str) -> impl Fn(Input<'t, 'a>) -> Parsed<'t, 'a, ()> {
    move |input| {
        if input.at(text) { Ok((input.next(), ())) } else { input.fail(Cause::Symbol(text)) }
    }
}

pub fn keyword<'t, 'a: 't>(word: &'static str) -> impl Fn(Input<'t, 'a>) -> Parsed<'t, 'a, ()> {
    move |input| {
        if input.at_word(word) { Ok((input.next(), ())) } else { input.fail(Cause::Symbol(word)) }
    }
}

/// Succeeds where the test does, and takes nothing.
pub fn reaching<'t, 'a: 't>(
    is_there: impl Fn(Input<'t, 'a>) -> bool,
) -> impl Fn(Input<'t, 'a>) -> Parsed<'t, 'a, ()> {
    move |input| if is_there(input) { Ok((input, ())) } else { input.expected("something else") }
}

pub fn end<'t, 'a>(input: Input<'t, 'a>) -> Parsed<'t, 'a, ()> {
    if input.at_kind(Kind::End) { Ok((input, ())) } else { input.expected("an operator") }
}

pub fn name<'t, 'a>(input: Input<'t, 'a>) -> Parsed<'t, 'a, Fragment<'a>> {
    if input.at_name() { Ok((input.next(), input.fragment())) } else { input.expected("a name") }
}

/// The last part of `Package.Class.Name`.
pub fn qualified_name<'t, 'a>(input: Input<'t, 'a>) -> Parsed<'t, 'a, Fragment<'a>> {
    let (rest, first) = name(input)?;
    let part = preceded(symbol("."), cut(name));
    fold(0.., part, || first, |_, later| later).parse(rest)
}

/// Steps over a bracket and all up to its match.
pub fn skip_brackets<'t, 'a>(input: Input<'t, 'a>) -> Parsed<'t, 'a, ()> {
    let open = input.text();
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
        depth = match rest.text() {
            shift @ (">>" | ">>>") if close == ">" => depth.saturating_sub(shift.len()),
            text if text == open => depth + 1,
            text if text == close => depth - 1,
            _ => depth,
        };
        rest = rest.next();
    }
    Ok((rest, ()))
}

/// Like [`skip_brackets`], if that bracket comes next.
pub fn skip_any<'t, 'a: 't>(open: &'static str) -> impl Fn(Input<'t, 'a>) -> Parsed<'t, 'a, ()> {
    move |input| if input.at(open) { skip_brackets(input) } else { Ok((input, ())) }
}

impl<'t> nom::Input for Input<'t, '_> {
    type Item = Token;
    type Iter = std::iter::Copied<std::slice::Iter<'t, Token>>;
    type IterIndices = std::iter::Enumerate<Self::Iter>;

    fn input_len(&self) -> usize {
        self.tokens().len()
    }

    fn take(&self, _: usize) -> Self {
        unreachable!("no parser here cuts the input short")
    }

    fn take_from(&self, index: usize) -> Self {
        Self { position: self.position + index as u32, ..*self }
    }

    fn take_split(&self, index: usize) -> (Self, Self) {
        (self.take_from(index), self.take(index))
    }

    fn position<P: Fn(Token) -> bool>(&self, predicate: P) -> Option<usize> {
        self.iter_elements().position(predicate)
    }

    fn iter_elements(&self) -> Self::Iter {
        self.tokens().iter().copied()
    }

    fn iter_indices(&self) -> Self::IterIndices {
        self.iter_elements().enumerate()
    }

    fn slice_index(&self, count: usize) -> Result<usize, Needed> {
        match count.checked_sub(self.tokens().len()) {
            Some(missing @ 1..) => Err(Needed::new(missing)),
            _ => Ok(count),
        }
    }
}
