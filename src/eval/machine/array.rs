//! The methods of dynamic arrays.

use std::ops::Range;

use super::state::{Address, Machine, Outcome};
use crate::eval::context::MAX_ARRAY_LENGTH;
use crate::eval::routine::ArrayMethod;
use crate::eval::stored::Stored;
use crate::text::{Code, Problem, Span};

const NOT_FOUND: i32 = -1;

/// A change to an array: some of its elements give way to copies of one item.
struct Splice<'v> {
    removed: Range<usize>,
    item: &'v Stored,
    copies: usize,
}

impl<'v> Splice<'v> {
    fn inserting(at: usize, item: &'v Stored, copies: usize) -> Self {
        Self { removed: at..at, item, copies }
    }
}

impl Machine<'_, '_> {
    /// The result is a length, or the position of the first element that was found or changed.
    pub(super) fn call_array(
        &mut self,
        method: ArrayMethod,
        array: &Address,
        arguments: &[Stored],
        blank: &Stored,
        span: Span,
    ) -> Outcome<i32> {
        let length = match method {
            ArrayMethod::Length => self.reach(array)?.items().len(),
            _ => self.reach_growing(array)?.items().len(),
        };
        let number = |position: usize| count(&arguments[position], span);
        let splice = match method {
            ArrayMethod::Length => return Ok(length as i32),
            ArrayMethod::Find => return self.find(array, &arguments[0], span),
            ArrayMethod::RemoveItem => {
                let first = self.find(array, &arguments[0], span)?;
                self.reach(array)?.items_mut().retain(|item| *item != arguments[0]);
                return Ok(first);
            }
            ArrayMethod::SetLength => {
                let wanted = number(0)?;
                Splice {
                    removed: wanted.min(length)..length,
                    item: blank,
                    copies: wanted.saturating_sub(length),
                }
            }
            ArrayMethod::Remove => {
                let (first, how_many) = (number(0)?, number(1)?);
                Splice { removed: first..first + how_many, item: blank, copies: 0 }
            }
            ArrayMethod::Insert => Splice::inserting(number(0)?, blank, number(1)?),
            ArrayMethod::InsertItem => Splice::inserting(number(0)?, &arguments[1], 1),
            ArrayMethod::Add => Splice::inserting(length, blank, number(0)?),
            ArrayMethod::AddItem => Splice::inserting(length, &arguments[0], 1),
        };
        self.splice(array, length, splice, span)
    }

    fn find(&mut self, array: &Address, wanted: &Stored, span: Span) -> Outcome<i32> {
        wanted.check_known()?;
        self.reach(array)?.check_known()?;
        let items = self.reach(array)?.items();
        let (position, length) = (items.iter().position(|item| item == wanted), items.len());
        self.spend(length * wanted.weight(), span)?;
        Ok(position.map_or(NOT_FOUND, |position| position as i32))
    }

    fn splice(
        &mut self,
        array: &Address,
        length: usize,
        splice: Splice<'_>,
        span: Span,
    ) -> Outcome<i32> {
        let Splice { removed, item, copies } = splice;
        if removed.end > length {
            return Err(out_of_bounds(removed.end, length, span));
        }
        let (first, shifted) = (removed.start, length - removed.start);
        self.spend(growth(length, length + copies, item, span)? + shifted, span)?;
        self.reach(array)?.items_mut().splice(removed, std::iter::repeat_n(item.clone(), copies));
        Ok(first as i32)
    }
}

pub(super) fn count(value: &Stored, span: Span) -> Outcome<usize> {
    let number = value.int();
    usize::try_from(number).map_err(|_| {
        Problem::error(Code::OutOfBounds, span, format!("{number} is not a valid index or count"))
    })
}

/// The cost of growing an array, if it may grow that far.
pub(super) fn growth(from: usize, to: usize, item: &Stored, span: Span) -> Outcome<usize> {
    if to > MAX_ARRAY_LENGTH {
        let message = format!("an array of {to} elements is over the limit of {MAX_ARRAY_LENGTH}");
        return Err(Problem::error(Code::ArrayLimit, span, message));
    }
    Ok((to - from) * item.weight())
}

pub(super) fn out_of_bounds(index: usize, length: usize, span: Span) -> Problem {
    let message = format!("index {index} is out of bounds: the array's length is {length}");
    Problem::error(Code::OutOfBounds, span, message)
}
