//! The methods of dynamic arrays.

use super::{Frame, Machine, Outcome};
use crate::eval::ir::{ArrayCall, ArrayMethod};
use crate::eval::{MAX_ARRAY_LENGTH, Stored};
use crate::text::{Problem, Span};

impl Machine<'_, '_> {
    pub(super) fn call_array(&mut self, call: &ArrayCall, span: Span, frame: Frame) -> Outcome {
        let address = self.address(&call.array, frame)?;
        let mut arguments = self.evaluate_all(&call.arguments, frame)?;
        let items = self.reach(&address, call.method != ArrayMethod::Length)?.items();
        let length = items.len();
        let number = |position: usize| count(&arguments[position], span);
        // Each change replaces a range with copies of one item.
        let (range, copies, result) = match call.method {
            ArrayMethod::Length => return Ok(Stored::Int(length as i32)),
            ArrayMethod::Find | ArrayMethod::RemoveItem => {
                let position = items.iter().position(|item| *item == arguments[0]);
                self.spend(length * arguments[0].weight(), span)?;
                if call.method == ArrayMethod::RemoveItem {
                    self.reach(&address, false)?.items_mut().retain(|item| *item != arguments[0]);
                }
                return Ok(Stored::Int(position.map_or(-1, |position| position as i32)));
            }
            ArrayMethod::SetLength => {
                (number(0)?.min(length)..length, number(0)?.saturating_sub(length), 0)
            }
            ArrayMethod::Insert => (number(0)?..number(0)?, number(1)?, 0),
            ArrayMethod::Remove => (number(0)?..number(0)? + number(1)?, 0, 0),
            ArrayMethod::Add => (length..length, number(0)?, length),
            ArrayMethod::AddItem => (length..length, 1, length),
            ArrayMethod::InsertItem => (number(0)?..number(0)?, 1, number(0)?),
        };
        if range.end > length {
            return Err(out_of_bounds(range.end, length, span));
        }
        let has_item = matches!(call.method, ArrayMethod::AddItem | ArrayMethod::InsertItem);
        let item = arguments.pop().filter(|_| has_item).unwrap_or_else(|| call.blank.clone());
        self.spend(growth(length, length + copies, &item, span)? + length - range.start, span)?;
        self.reach(&address, false)?.items_mut().splice(range, std::iter::repeat_n(item, copies));
        Ok(Stored::Int(result as i32))
    }
}

pub(super) fn count(value: &Stored, span: Span) -> Outcome<usize> {
    let number = value.int();
    usize::try_from(number)
        .map_err(|_| Problem::error(span, format!("{number} is not a valid index or count")))
}

/// The cost of growing an array, if it may grow that far.
pub(super) fn growth(from: usize, to: usize, item: &Stored, span: Span) -> Outcome<usize> {
    if to > MAX_ARRAY_LENGTH {
        let message = format!("an array of {to} elements is over the limit of {MAX_ARRAY_LENGTH}");
        return Err(Problem::error(span, message));
    }
    Ok((to - from) * item.weight())
}

pub(super) fn out_of_bounds(index: usize, length: usize, span: Span) -> Problem {
    Problem::error(span, format!("index {index} is out of bounds: the array's length is {length}"))
}
