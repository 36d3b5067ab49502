//! Where UT99's compiler stores something other than what was written.

use rustc_hash::FxHashMap;

use super::tree::{Change, Edit, Tree};
use super::ue1::{self, Compiled, Mishap};
use super::written;
use crate::script::{ClassId, Program, Type};
use crate::text::Span;
use crate::text::literal::{Action, Property};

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
    Skipped(Mishap),
    /// The compiler gets another value from the same text.
    Misread,
    /// The compiler never looks at the line.
    OutsideBlock,
    /// The compiler reads what is written as a comment, or as a part of a subobject.
    Unintended,
}

impl Loss<'_> {
    pub fn describe(&self) -> String {
        let deed = match (self.cause, &self.edit.change) {
            (_, Change::Fail(problem)) => {
                return format!("the compiler drops or misreads this default: {}", problem.message);
            }
            (Cause::Skipped(mishap), _) => mishap.describe(),
            (Cause::Malformed | Cause::Misread, _) => "reads this as another value",
            (Cause::OutsideBlock, _) => {
                "reads defaults only from a line that starts with `defaultproperties` to one that starts with `}`"
            }
            (Cause::Unintended, _) if self.is_later_syntax => {
                "knows no subobjects, and takes this for a default of the class"
            }
            (Cause::Unintended, _) => {
                "reads this default, since there `/* */` is no comment and `|` ends one"
            }
        };
        format!("UT99's compiler {deed}")
    }
}

pub fn find<'p>(program: &'p Program<'p>, class: ClassId) -> Vec<Loss<'p>> {
    let compiled = ue1::compile(program, class);
    let stored = compiled.edits.iter().filter(|edit| matches!(edit.change, Change::Set(_)));
    let stored: FxHashMap<_, _> = stored.map(|edit| (start_of(edit.text), edit)).collect();
    let entries = || program.class(class).ast.defaults.iter().flat_map(|block| &block.entries);
    let owner = Type::Object(class);
    let mut losses = Vec::new();
    for entry in entries().filter(|entry| entry.subobject.is_none()) {
        let property = &entry.property;
        let mishap = first_mishap(&compiled, property.span());
        for edit in written::edits(program, &owner, &Tree::default(), property) {
            let counterpart = stored.get(&start_of(edit.text));
            let cause = match (&edit.change, counterpart) {
                (Change::Fail(_), _) => Cause::Malformed,
                (Change::Enter(_) | Change::Clear, _) => continue,
                (_, Some(read)) if read.path == edit.path && read.change == edit.change => continue,
                (_, Some(read)) if read.path == edit.path => Cause::Misread,
                _ => match first_mishap(&compiled, edit.text.into()) {
                    // A line that only continues a struct is not at fault itself.
                    Some(own @ Mishap::SpoiledMember) => Cause::Skipped(own),
                    _ => mishap.map_or(Cause::OutsideBlock, Cause::Skipped),
                },
            };
            let is_later_syntax =
                mishap == Some(Mishap::Braces) || changes_a_list(program, &owner, property, &edit);
            losses.push(Loss { edit, cause, property: property.span(), is_later_syntax });
        }
    }
    let written: Vec<_> = entries().map(|entry| (entry.property.span(), entry.subobject)).collect();
    for edit in compiled.edits {
        let start = start_of(edit.text);
        let before = written.partition_point(|&(span, _)| span.start() <= start);
        let around = written[..before].last().filter(|(span, _)| span.contains(start));
        if around.is_none_or(|(_, subobject)| subobject.is_some()) {
            let (property, is_later_syntax) = (edit.text.into(), around.is_some());
            losses.push(Loss { edit, cause: Cause::Unintended, property, is_later_syntax });
        }
    }
    losses.sort_by_key(|loss| start_of(loss.edit.text));
    losses
}

fn start_of(text: &str) -> Span {
    Span::from(text).start()
}

/// Why the compiler passes over the first part of `span` that it does.
fn first_mishap(compiled: &Compiled<'_>, span: Span) -> Option<Mishap> {
    let before =
        compiled.skipped.partition_point(|skipped| Span::from(skipped.text).end() <= span.start());
    let skipped = compiled.skipped.get(before)?;
    (start_of(skipped.text) < span.end()).then_some(skipped.mishap)
}

/// Whether it is a method, or a value for a dynamic array.
fn changes_a_list(
    program: &Program<'_>,
    owner: &Type,
    property: &Property<'_>,
    edit: &Edit<'_>,
) -> bool {
    let declared =
        edit.path.first().and_then(|variable| program.member_type(owner, &variable.name));
    property.action != Action::Set || matches!(declared, Some(Type::DynamicArray(_)))
}
