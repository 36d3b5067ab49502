//! Finding the storage of a variable, or of a part of one.

use std::rc::Rc;

use super::array::{count, growth, out_of_bounds};
use super::state::{Address, Machine, Outcome, PathStep, StorageSlot, Variable};
use crate::eval::stored::Stored;
use crate::eval::surprise;
use crate::text::Span;

impl Machine<'_, '_> {
    pub(super) fn select_field(&mut self, position: usize) {
        let mut address = self.pop_address();
        address.path.push(PathStep { position, blank: None });
        self.addresses.push(address);
    }

    pub(super) fn select_element(&mut self, blank: Option<&Rc<Stored>>, span: Span) -> Outcome {
        let (mut address, index) = (self.pop_address(), self.pop());
        if self.context.dialect.is_ue1() {
            self.index_as_ue1(&mut address, index.int(), blank)?;
        } else {
            address.path.push(PathStep { position: count(&index, span)?, blank: blank.cloned() });
        }
        self.addresses.push(address);
        Ok(())
    }

    /// UT99 carries on after a bad index. A static array gives its nearest element, and a dynamic
    /// one, which has a `blank`, gives one that belongs to nothing.
    fn index_as_ue1(
        &mut self,
        address: &mut Address,
        index: i32,
        blank: Option<&Rc<Stored>>,
    ) -> Outcome {
        let length = self.reach(address)?.items().len();
        let context = &mut *self.context;
        match (usize::try_from(index), blank) {
            (Ok(position), _) if position < length => {
                address.path.push(PathStep { position, blank: blank.cloned() });
            }
            (_, None) => {
                let nearest = if index < 0 { 0 } else { length.saturating_sub(1) };
                context.remarks.warn(surprise::clamped_index(address.span, index, nearest));
                address.path.push(PathStep { position: nearest, blank: None });
            }
            (_, Some(blank)) => {
                context.remarks.warn(surprise::missing_element(address.span, index, length));
                context.spend(blank.weight(), address.span)?;
                *address = Address::new(StorageSlot::Variable(self.variables.len()), address.span);
                self.variables.push(Variable::ownerless(Stored::clone(blank)));
            }
        }
        Ok(())
    }

    pub(super) fn reach(&mut self, address: &Address) -> Outcome<&mut Stored> {
        self.follow(address, false)
    }

    /// For a write, which makes a dynamic array as long as it needs.
    pub(super) fn reach_growing(&mut self, address: &Address) -> Outcome<&mut Stored> {
        if let StorageSlot::Variable(slot) = address.home {
            self.note_write(slot, address)?;
        }
        self.follow(address, true)
    }

    fn follow(&mut self, address: &Address, may_grow: bool) -> Outcome<&mut Stored> {
        let span = address.span;
        let mut value = match address.home {
            StorageSlot::Local(slot) => &mut self.locals[slot],
            StorageSlot::Variable(slot) => &mut self.variables[slot].value,
        };
        for &PathStep { position, ref blank } in &address.path {
            let items = value.items_mut();
            let length = items.len();
            if may_grow
                && position >= length
                && let Some(blank) = blank
            {
                self.context.spend(growth(length, position + 1, blank, span)?, span)?;
                items.resize(position + 1, Stored::clone(blank));
            }
            value = items.get_mut(position).ok_or_else(|| out_of_bounds(position, length, span))?;
        }
        Ok(value)
    }
}
