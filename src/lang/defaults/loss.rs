//! Where UT99's compiler stores something other than what was written.

use rustc_hash::{FxHashMap, FxHashSet};

use super::tree::{Change, Edit, Tree};
use super::ue1::{self, Compiled, SkipReason};
use super::written;
use crate::lang::block::{Defaults, Entry};
use crate::lang::{ClassId, Program, Type};
use crate::text::literal::{Action, Property};
use crate::text::{Fragment, Span, split_word};

pub struct Loss<'a> {
    /// What was written; or if it is [`Cause::Unintended`], what the compiler does.
    pub edit: Edit<'a>,
    pub cause: Cause,
    /// The whole property that it is in.
    pub property: Span,
    /// The text uses what UE1 does not have, so it was not written for UE1.
    pub is_later_syntax: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cause {
    /// The edit is a [`Change::Fail`].
    Malformed,
    Skipped(SkipReason),
    /// The compiler gets another value from the same text.
    Misread,
    /// The compiler never looks at the line.
    OutsideBlock,
    /// The compiler reads what is written as a comment, a subobject or something else.
    Unintended,
}

impl Loss<'_> {
    /// What tells it from other losses when repeats of a message are counted.
    pub fn cause_name(&self) -> &str {
        match (self.cause, &self.edit.change) {
            (_, Change::Fail(problem)) => problem.cause.as_deref().unwrap_or(problem.code.id()),
            (Cause::Skipped(skip_reason), _) => skip_reason.name(),
            (Cause::Malformed | Cause::Misread, _) => "misread",
            (Cause::OutsideBlock, _) => "outside-block",
            (Cause::Unintended, _) => "unintended",
        }
    }

    pub fn describe(&self) -> String {
        let deed = match (self.cause, &self.edit.change) {
            (_, Change::Fail(problem)) => {
                return format!("the compiler drops or misreads this default: {}", problem.message);
            }
            (Cause::Skipped(skip_reason), _) => skip_reason.describe(),
            (Cause::Malformed | Cause::Misread, _) => "reads this as another value",
            (Cause::OutsideBlock, _) => {
                "reads defaults only from a line that starts with `defaultproperties` to one that starts with `}`"
            }
            (Cause::Unintended, _) if self.is_later_syntax => {
                "does not know this syntax, and takes a part of it for a default of the class"
            }
            (Cause::Unintended, _) => {
                "reads a default here, in what looks like a comment or stray text"
            }
        };
        format!("UT99's compiler {deed}")
    }
}

pub fn find<'p>(program: &'p Program<'p>, class: ClassId) -> Vec<Loss<'p>> {
    if program.class(class).file.source.is_compiled() {
        return Vec::new();
    }
    let compiled = ue1::compile(program, class);
    let blocks = &program.class(class).ast.defaults;
    let entries: Vec<_> = blocks.iter().flat_map(Defaults::entries).collect();
    let stored = compiled.edits.iter().filter(|edit| matches!(edit.change, Change::Set(_)));
    let comparison = Comparison {
        program,
        owner: Type::Object(class),
        compiled: &compiled,
        stored: stored.map(|edit| (start_of(edit.text), edit)).collect(),
    };
    let (mut losses, mut written_starts) = (Vec::new(), FxHashSet::default());
    for property in blocks.iter().flat_map(Defaults::own_properties) {
        let edits = written::edits(program, &comparison.owner, &Tree::default(), &property);
        written_starts.extend(edits.iter().map(|edit| start_of(edit.text)));
        losses.extend(comparison.dropped_from(&property, edits));
    }
    let unwritten =
        compiled.edits.iter().filter(|edit| !written_starts.contains(&start_of(edit.text)));
    losses.extend(unwritten.map(|edit| comparison.unintended(edit, &entries)));
    losses.sort_by_key(|loss| start_of(loss.edit.text));
    losses
}

struct Comparison<'c, 'p> {
    program: &'p Program<'p>,
    owner: Type,
    compiled: &'c Compiled<'p>,
    /// Each value that the compiler stores, by where its text starts.
    stored: FxHashMap<Span, &'c Edit<'p>>,
}

impl<'p> Comparison<'_, 'p> {
    fn dropped_from(&self, property: &Property<'p>, edits: Vec<Edit<'p>>) -> Vec<Loss<'p>> {
        let span = property.span();
        let skip_reason = self.first_skip_reason(span);
        let is_later_syntax = self.is_later_syntax(property);
        let losses = edits.into_iter().filter_map(|edit| {
            Some(Loss {
                cause: self.cause(&edit, skip_reason)?,
                edit,
                property: span,
                is_later_syntax,
            })
        });
        losses.collect()
    }

    /// `None` if nothing is lost. `skip_reason` is the first in the edit's property.
    fn cause(&self, written: &Edit<'_>, skip_reason: Option<SkipReason>) -> Option<Cause> {
        let stored =
            self.stored.get(&start_of(written.text)).filter(|read| read.path == written.path);
        match (&written.change, stored) {
            (Change::Fail(_), _) => Some(Cause::Malformed),
            (Change::Enter(_) | Change::Clear, _) => None,
            (change, Some(read)) => (*change != read.change).then_some(Cause::Misread),
            (_, None) => Some(skip_reason.map_or(Cause::OutsideBlock, Cause::Skipped)),
        }
    }

    fn unintended(&self, edit: &Edit<'p>, entries: &[Entry<'_>]) -> Loss<'p> {
        let start = start_of(edit.text);
        let before = entries.partition_point(|entry| entry.property.span().start() <= start);
        let around = entries[..before].last().filter(|entry| entry.property.span().contains(start));
        let is_later_syntax = around.is_some_and(|entry| {
            entry.subobject.is_some() || self.is_later_syntax(&entry.property)
        });
        let property = around.map_or(edit.text.into(), |entry| entry.property.span());
        Loss { edit: edit.clone(), cause: Cause::Unintended, property, is_later_syntax }
    }

    /// Why the compiler passes over the first part of `span` that it does.
    fn first_skip_reason(&self, span: Span) -> Option<SkipReason> {
        let skipped = &self.compiled.skipped;
        let before = skipped.partition_point(|skipped| skipped.span.end() <= span.start());
        let first = skipped.get(before)?;
        (first.span.start() < span.end()).then_some(first.skip_reason)
    }

    /// Whether it is a method, a value in braces, or one for a dynamic array.
    fn is_later_syntax(&self, property: &Property<'_>) -> bool {
        let declared = self.program.member_type(&self.owner, split_word(property.path.as_str()).0);
        property.action != Action::Set
            || matches!(declared, Some(Type::DynamicArray(_)))
            || self.first_skip_reason(property.span()) == Some(SkipReason::Braces)
    }
}

fn start_of(text: Fragment<'_>) -> Span {
    text.span().start()
}
