//! UE3's backtick macros, expanded as text with a map back to the file.
//!
//! A macro that is not defined among the inputs stays in place, and the parser steps over it.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::lexer::{after_string, macro_name};
use crate::text::{
    CaselessStr, Code, MAX_NESTING, Problem, Source, Span, comment, consumed, file_name,
    shared_prefix, split_line, split_word,
};

/// How much macro text one file may expand, against definitions that double at each level.
const MAX_EXPANSION: usize = 16 << 20;

/// So that macros which expand to nothing use up the limit too.
const COST_OF_A_CALL: usize = 16;

/// The parser and the evaluator know these, so their arguments keep their own positions.
const BUILT_IN: [&str; 3] = ["log", "warn", "assert"];

#[derive(Debug, Default)]
struct Macro {
    parameters: Vec<String>,
    body: String,
}

/// By lower-case name. `None` hides a global one.
type Macros = FxHashMap<String, Option<Arc<Macro>>>;

/// The `.uci` files in reach, and the macros that their `Globals.uci` define for every class.
#[derive(Default)]
pub struct Includes {
    files: Vec<Source>,
    globals: Macros,
}

impl Includes {
    pub fn new(files: Vec<Source>) -> Self {
        let mut includes = Self { files, globals: Macros::default() };
        let mut expander = Expander::new(&includes, "");
        for file in &includes.files {
            if file_name(&file.name).is("Globals.uci") {
                // A fault here resurfaces as a syntax error where one of its macros is used.
                let _ = expander.expand_to_string(file.text(), &[]);
            }
        }
        includes.globals = expander.macros;
        includes
    }

    /// Of the files with that name, the one whose path is most like the includer's.
    fn find(&self, path: &str, includer: &str) -> Option<&Source> {
        let named = self.files.iter().filter(|file| file_name(&file.name).is(file_name(path)));
        named.max_by_key(|file| shared_prefix(&file.name, includer))
    }
}

/// A file's text after expansion.
#[derive(Debug)]
pub struct Expansion {
    pub result: Source,
    pieces: Vec<Piece>,
    /// Why expansion stopped early.
    pub error: Option<Problem>,
}

#[derive(Debug)]
struct Piece {
    /// Where it starts in the expanded text.
    start: usize,
    original: Range<usize>,
    is_verbatim: bool,
}

impl Expansion {
    /// `None` if the file has no backtick.
    pub fn new(source: &Source, includes: &Includes) -> Option<Self> {
        memchr::memchr(b'`', source.text().as_bytes())?;
        let (mut text, mut pieces) = (String::new(), Vec::new());
        let mut append = |original: &str, replacement: Option<&str>| {
            let is_verbatim = replacement.is_none();
            let range = source.whole().part(original).span().range();
            pieces.push(Piece { start: text.len(), original: range, is_verbatim });
            text.push_str(replacement.unwrap_or(original));
        };
        let outcome = Expander::new(includes, &source.name).expand(source.text(), &[], &mut append);
        let error = outcome.err().map(|Stop { at, limit }| {
            Problem::error(Code::Syntax, source.whole().part(at), limit.to_string())
                .with_cause("runaway-macro")
        });
        Some(Self { result: Source::from_text(Arc::clone(&source.name), text), pieces, error })
    }

    /// Where a span of the expanded text came from: its own text, or the macro that produced it.
    pub fn origin(&self, span: Span, original: &Source) -> Option<Span> {
        if span.file != self.result.id() {
            return None;
        }
        let range = span.range();
        let origin_of = |offset: usize| {
            let after = self.pieces.partition_point(|piece| piece.start <= offset);
            let piece = self.pieces.get(after.checked_sub(1)?)?;
            let at = piece.original.start + offset - piece.start;
            Some(if piece.is_verbatim {
                at..piece.original.end.min(at + 1)
            } else {
                piece.original.clone()
            })
        };
        let start = origin_of(range.start)?.start;
        let end = if range.is_empty() { start } else { origin_of(range.end - 1)?.end };
        original.text().get(start..end).map(|text| original.whole().part(text).span())
    }
}

/// A macro's arguments, by parameter name.
type Bindings<'a> = [(&'a str, String)];

/// Takes a slice of the text being expanded, and its replacement if it has one.
type Sink<'a> = dyn FnMut(&str, Option<&str>) + 'a;

/// Why expansion cannot go on.
#[derive(Debug, thiserror::Error)]
enum Limit {
    #[error("macros nest more than {MAX_NESTING} levels deep")]
    Depth,
    #[error("macros expand to over {} MiB", MAX_EXPANSION >> 20)]
    Size,
}

/// A limit, and the macro where it was reached.
struct Stop<'t> {
    at: &'t str,
    limit: Limit,
}

struct Expander<'a> {
    includes: &'a Includes,
    file: &'a str,
    macros: Macros,
    depth: usize,
    budget: usize,
}

impl<'a> Expander<'a> {
    fn new(includes: &'a Includes, file: &'a str) -> Self {
        Self { includes, file, macros: Macros::default(), depth: 0, budget: MAX_EXPANSION }
    }

    fn expand<'t>(
        &mut self,
        text: &'t str,
        bindings: &Bindings,
        sink: &mut Sink,
    ) -> Result<(), Stop<'t>> {
        let mut conditions = Conditions::default();
        let mut scanner = Scanner { in_string: false };
        let mut rest = text;
        while let Some(call) = scanner.next_backtick(rest) {
            if conditions.all_hold() {
                sink(consumed(rest, call), None);
            }
            let (mut after, name) = macro_name(call).unwrap_or((&call[1..], ""));
            let head = consumed(call, after);
            let located = |limit| Stop { at: head, limit };
            if name.is("if") {
                let arguments = take_arguments(&mut after);
                let holds =
                    conditions.all_hold() && self.holds(&arguments, bindings).map_err(located)?;
                conditions.open(holds);
            } else if name.is("else") {
                conditions.invert();
            } else if name.is("endif") {
                conditions.close();
            } else if name.is("define") {
                let (name, definition) = take_definition(&mut after);
                if conditions.all_hold() {
                    self.macros.insert(name.to_ascii_lowercase(), Some(Arc::new(definition)));
                }
            } else if conditions.all_hold() {
                let replacement = self.invoke(name, &mut after, bindings).map_err(located)?;
                sink(consumed(call, after), replacement.as_deref());
            }
            rest = after;
        }
        if conditions.all_hold() {
            sink(rest, None);
        }
        Ok(())
    }

    fn expand_to_string(&mut self, text: &str, bindings: &Bindings) -> Result<String, Limit> {
        if self.depth == MAX_NESTING {
            return Err(Limit::Depth);
        }
        self.spend(text)?;
        let mut expanded = String::new();
        self.depth += 1;
        let outcome = self.expand(text, bindings, &mut |original, replacement| {
            expanded.push_str(replacement.unwrap_or(original));
        });
        self.depth -= 1;
        outcome.map(|()| expanded).map_err(|stop| stop.limit)
    }

    fn spend(&mut self, text: &str) -> Result<(), Limit> {
        let remaining = self.budget.checked_sub(text.len() + COST_OF_A_CALL);
        self.budget = remaining.ok_or(Limit::Size)?;
        Ok(())
    }

    /// A condition holds if it expands to anything. An unknown macro expands to nothing.
    fn holds(&mut self, arguments: &[&str], bindings: &Bindings) -> Result<bool, Limit> {
        let condition = arguments.first().copied().unwrap_or_default();
        let expanded = self.expand_to_string(condition, bindings)?;
        let is_unknown = macro_name(expanded.trim()).is_ok_and(|(rest, _)| rest.is_empty());
        Ok(!expanded.trim().is_empty() && !is_unknown)
    }

    fn lookup(&self, name: &str) -> Option<Arc<Macro>> {
        let key = name.to_ascii_lowercase();
        self.macros.get(&key).or_else(|| self.includes.globals.get(&key))?.clone()
    }

    /// The macro's replacement, or `None` to leave it in place.
    fn invoke(
        &mut self,
        name: &str,
        rest: &mut &str,
        bindings: &Bindings,
    ) -> Result<Option<String>, Limit> {
        if let Some((_, argument)) = bindings.iter().find(|(parameter, _)| parameter.is(name)) {
            self.spend(argument)?;
            return Ok(Some(argument.clone()));
        }
        if name.is_any(&["isdefined", "notdefined", "undefine", "include"]) {
            let subject = take_arguments(rest).first().copied().unwrap_or_default();
            return self.directive(name, subject).map(Some);
        }
        if name.is_any(&BUILT_IN) {
            return Ok(None);
        }
        let Some(definition) = self.lookup(name) else {
            return Ok(name.is("ClassName").then(|| crate::text::file_stem(self.file).to_owned()));
        };
        let takes_arguments = !definition.parameters.is_empty()
            || definition.body.is_empty()
            || rest.starts_with("()");
        let mut arguments =
            if takes_arguments { take_arguments(rest) } else { Vec::new() }.into_iter();
        let mut bound = Vec::new();
        for parameter in &definition.parameters {
            let argument = arguments.next().unwrap_or_default();
            bound.push((parameter.as_str(), self.expand_to_string(argument, bindings)?));
        }
        self.expand_to_string(&definition.body, &bound).map(Some)
    }

    fn directive(&mut self, name: &str, subject: &str) -> Result<String, Limit> {
        if name.is("include") {
            let file = self.includes.find(subject.trim_matches('"'), self.file);
            return self.expand_to_string(file.map_or("", Source::text), &[]);
        }
        if name.is("undefine") {
            self.macros.insert(subject.to_ascii_lowercase(), None);
            return Ok(String::new());
        }
        let holds = self.lookup(subject).is_some() == name.is("isdefined");
        Ok(if holds { "1" } else { "" }.to_owned())
    }
}

/// The open `` `if `` blocks.
#[derive(Default)]
struct Conditions {
    open: Vec<bool>,
    failing: usize,
}

impl Conditions {
    fn all_hold(&self) -> bool {
        self.failing == 0
    }

    fn open(&mut self, holds: bool) {
        self.failing += usize::from(!holds);
        self.open.push(holds);
    }

    fn close(&mut self) -> Option<bool> {
        let held = self.open.pop()?;
        self.failing -= usize::from(!held);
        Some(held)
    }

    fn invert(&mut self) {
        if let Some(held) = self.close() {
            self.open(!held);
        }
    }
}

/// Macros expand inside strings but not inside comments.
struct Scanner {
    in_string: bool,
}

impl Scanner {
    fn next_backtick<'t>(&mut self, mut text: &'t str) -> Option<&'t str> {
        loop {
            let is_special = |byte| matches!(byte, b'`' | b'"' | b'/' | b'\\' | b'\n');
            text = &text[text.bytes().position(is_special)?..];
            text = match (text.as_bytes(), self.in_string) {
                ([b'`', ..], _) => return Some(text),
                ([b'\\', b'"' | b'\\' | b'`', ..], true) => &text[2..],
                (_, false) if let Some(comment) = comment(text) => comment.rest,
                (bytes, in_string) => {
                    self.in_string = bytes[0] != b'\n' && in_string != (bytes[0] == b'"');
                    &text[1..]
                }
            };
        }
    }
}

/// Takes `(A, B)` from the start of `text`, if it is there. An unclosed list takes everything.
fn take_arguments<'t>(text: &mut &'t str) -> Vec<&'t str> {
    let mut arguments = Vec::new();
    let Some(mut start) = text.trim_start_matches([' ', '\t']).strip_prefix('(') else {
        return arguments;
    };
    let (mut rest, mut depth) = (start, 0_usize);
    while let Some(at) = rest.find(['(', ')', ',', '"']) {
        let here = &rest[at..];
        rest = &here[1..];
        match (here.as_bytes()[0], depth) {
            (b'"', _) => rest = after_string(here).unwrap_or_else(|| split_line(here).1),
            (b'(', _) => depth += 1,
            (b')', 1..) => depth -= 1,
            (separator, 0) => {
                arguments.push(consumed(start, here).trim());
                start = rest;
                if separator == b')' {
                    *text = rest;
                    return arguments;
                }
            }
            _ => {}
        }
    }
    *text = &rest[rest.len()..];
    arguments
}

/// Takes what follows `` `define ``, up to a line that does not end in a backslash.
fn take_definition<'t>(text: &mut &'t str) -> (&'t str, Macro) {
    let (name, mut rest) = split_word(text.trim_start_matches([' ', '\t']));
    let mut definition = Macro::default();
    if rest.starts_with('(') {
        let parameters = take_arguments(&mut rest).into_iter();
        definition.parameters = parameters.map(str::to_owned).collect();
    }
    loop {
        let (line, after) = split_line(rest);
        let line = without_comment(line).trim();
        let continued = match line.strip_suffix('\\') {
            Some(continued) if !after.is_empty() => continued.trim_end(),
            _ => {
                definition.body.push_str(line);
                *text = after;
                return (name, definition);
            }
        };
        definition.body.push_str(continued.strip_suffix("\\n").unwrap_or(continued));
        definition.body.push('\n');
        rest = &after[1..];
    }
}

fn without_comment(line: &str) -> &str {
    let mut rest = line;
    while let Some(at) = rest.find(['"', '/']) {
        let here = &rest[at..];
        if here.starts_with("//") {
            return consumed(line, here);
        }
        rest =
            if here.starts_with('"') { after_string(here).unwrap_or_default() } else { &here[1..] };
    }
    line
}
