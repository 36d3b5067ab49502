//! Finding the storage that a place names.

use super::array::{count, growth, out_of_bounds};
use super::{Frame, Machine, Outcome};
use crate::eval::ir::{Place, Root, Selector};
use crate::eval::{Interpreter, Stored, surprise};
use crate::script::{ClassId, VariableId};
use crate::text::Span;

#[derive(Clone, Copy, PartialEq)]
enum Slot {
    Local(usize),
    Variable(usize),
}

/// A place with its indices worked out.
pub(super) struct Address<'r> {
    pub span: Span,
    slot: Slot,
    selectors: &'r [Selector],
    /// The field or element that each step leads to.
    path: Vec<usize>,
}

impl Address<'_> {
    pub(super) fn overlaps(&self, other: &Self) -> bool {
        self.slot == other.slot && self.path.iter().zip(&other.path).all(|(a, b)| a == b)
    }
}

impl Machine<'_, '_> {
    pub(super) fn address<'r>(&mut self, place: &'r Place, frame: Frame) -> Outcome<Address<'r>> {
        let slot = match &place.root {
            Root::Local(local) => Slot::Local(frame.base + local),
            Root::Temporary(local, node) => {
                self.locals[frame.base + local] = self.evaluate(node, frame)?;
                Slot::Local(frame.base + local)
            }
            Root::Variable { owner, id, is_default } => {
                let class = self.receiver(owner, frame)?.class;
                Slot::Variable(self.variable_slot(class, *id, *is_default, place.span)?)
            }
        };
        let (span, selectors) = (place.span, &place.selectors[..]);
        let mut address =
            Address { span, slot, selectors, path: Vec::with_capacity(selectors.len()) };
        for step in selectors {
            match step {
                Selector::Field(position) => address.path.push(*position),
                Selector::Index(index, blank) => {
                    let value = self.evaluate(index, frame)?;
                    if self.interpreter.context.dialect.is_ue1() {
                        self.index_as_ue1(&mut address, value.int(), blank.as_ref())?;
                    } else {
                        address.path.push(count(&value, index.span)?);
                    }
                }
            }
        }
        Ok(address)
    }

    /// UT99 carries on after a bad index. A static array gives its nearest element, and a dynamic
    /// one, which has a `blank`, gives one that belongs to nothing.
    fn index_as_ue1(
        &mut self,
        address: &mut Address<'_>,
        index: i32,
        blank: Option<&Stored>,
    ) -> Outcome<()> {
        let length = self.reach(address, false)?.items().len();
        let context = &mut self.interpreter.context;
        match (usize::try_from(index), blank) {
            (Ok(position), _) if position < length => address.path.push(position),
            (_, None) => {
                let nearest = if index < 0 { 0 } else { length.saturating_sub(1) };
                context.remarks.warn(surprise::clamped_index(address.span, index, nearest));
                address.path.push(nearest);
            }
            (_, Some(blank)) => {
                context.remarks.warn(surprise::missing_element(address.span, index, length));
                context.spend(blank.weight(), address.span)?;
                address.slot = Slot::Variable(self.variables.len());
                address.selectors = &address.selectors[address.path.len() + 1..];
                address.path.clear();
                self.variables.push(blank.clone());
            }
        }
        Ok(())
    }

    fn variable_slot(
        &mut self,
        class: ClassId,
        id: VariableId,
        is_default: bool,
        span: Span,
    ) -> Outcome<usize> {
        if let Some(&slot) = self.variable_slots.get(&(class, id, is_default)) {
            return Ok(slot);
        }
        let Interpreter { context, defaults, .. } = &mut *self.interpreter;
        let value = match defaults.get(&(class, id)) {
            Some(value) => value.clone(),
            None => {
                let value = context.class_default(class, id, span)?;
                defaults.insert((class, id), value.clone());
                value
            }
        };
        context.spend(value.weight(), span)?;
        self.variable_slots.insert((class, id, is_default), self.variables.len());
        self.variables.push(value);
        Ok(self.variables.len() - 1)
    }

    pub(super) fn reach(&mut self, address: &Address<'_>, may_grow: bool) -> Outcome<&mut Stored> {
        let span = address.span;
        let mut value = match address.slot {
            Slot::Local(slot) => &mut self.locals[slot],
            Slot::Variable(slot) => &mut self.variables[slot],
        };
        for (step, &index) in address.selectors.iter().zip(&address.path) {
            let items = value.items_mut();
            let length = items.len();
            if let (Selector::Index(_, Some(blank)), true) = (step, may_grow && index >= length) {
                self.interpreter.context.spend(growth(length, index + 1, blank, span)?, span)?;
                items.resize(index + 1, blank.clone());
            }
            value = items.get_mut(index).ok_or_else(|| out_of_bounds(index, length, span))?;
        }
        Ok(value)
    }
}
