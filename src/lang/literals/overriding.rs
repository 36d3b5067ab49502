//! What later lines of the same holder do to a literal.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::sighting::{Literal, Overriding};
use crate::lang::defaults::{Change, Edit, Entry, Index, Key, Path, Tree};
use crate::text::literal::{Action, Property, path_parts};
use crate::text::{Caseless, Span};

/// The last literal for each place, and what has overridden it so far. A place is a subobject and a path in it.
#[derive(Default)]
pub struct Overridings<'a>(BTreeMap<(Option<Span>, Path<'a>), (Span, Overriding)>);

impl<'a> Overridings<'a> {
    pub fn see_literal(&mut self, subobject: Option<Span>, literal: &Literal<'a>) {
        if let Some(address) = &literal.address {
            let last = (literal.group.text.span(), Overriding::Settled(literal.held));
            self.0.insert((subobject, address.clone()), last);
        }
    }

    /// Takes what a line did to `tree`, before any of the line's literals.
    pub fn see_edits(
        &mut self,
        subobject: Option<Span>,
        property: &Property<'a>,
        edits: &[Edit<'a>],
        tree: &Tree<'a>,
    ) {
        for Edit { path, change, .. } in edits {
            match change {
                Change::Enter(_) => {
                    if let Some((_, overriding @ Overriding::Settled(_))) =
                        self.0.get_mut(&(subobject, path.clone()))
                    {
                        *overriding = Overriding::Settled(tree.plane_at(path));
                    }
                }
                Change::Clear => self.end_array(subobject, path, Overriding::Overridden),
                Change::Fail(_) if property.action == Action::Edit => {
                    self.end_array(subobject, path, Overriding::Edited(property.span()));
                }
                Change::Set(_) | Change::Fail(_) => {}
            }
        }
    }

    fn end_array(&mut self, subobject: Option<Span>, array: &[Key<'a>], overriding: Overriding) {
        let Some((last, parents)) = array.split_last() else { return };
        let first = [parents, &[Key { index: Index::Number(0), ..*last }]].concat();
        let is_inside = |path: &Path<'a>| {
            path.starts_with(parents)
                && path.get(parents.len()).is_some_and(|key| key.name == last.name)
        };
        let following = self.0.range_mut((subobject, first)..);
        for (_, (_, own)) in
            following.take_while(|((holder, path), _)| *holder == subobject && is_inside(path))
        {
            if !matches!(own, Overriding::Overridden) {
                *own = overriding;
            }
        }
    }

    pub fn overriding_of(&self, subobject: Option<Span>, literal: &Literal<'a>) -> Overriding {
        match literal.address.clone().and_then(|address| self.0.get(&(subobject, address))) {
            Some(&(last, overriding)) if last == literal.group.text.span() => overriding,
            Some(_) => Overriding::Overridden,
            None => Overriding::Stands,
        }
    }
}

/// The variables where a line may build on an earlier one of the same holder. That is any that it
/// names twice, except for an array whose elements it sets in rising order.
pub fn revisited_variables<'a>(
    entries: impl Iterator<Item = Entry<'a>>,
) -> FxHashSet<Caseless<'a>> {
    let mut revisited = FxHashSet::default();
    let mut last_seen = FxHashMap::default();
    for Entry { subobject, property } in entries {
        let Some(variable) = path_parts(property.path).next() else { continue };
        let name = Caseless::new(variable.name.as_str());
        let index: Option<usize> = match property.action {
            Action::Set => variable.index.and_then(|index| index.parse().ok()),
            _ => None,
        };
        let (depth, holder) = subobject.map(|inner| (inner.depth, inner.span)).unzip();
        if let Some((last_holder, last_index)) = last_seen.insert((depth, name), (holder, index)) {
            let is_rising = last_index.zip(index).is_some_and(|(last, this)| last < this);
            if last_holder == holder && !is_rising {
                revisited.insert(name);
            }
        }
    }
    revisited
}
