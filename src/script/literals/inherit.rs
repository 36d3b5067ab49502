//! What a member is when its literal leaves it out.

use rustc_hash::FxHashMap;

use super::{Finder, Holder, Literal};
use crate::script::Type;
use crate::script::defaults::{Defaults, ObjectHeader};
use crate::text::plane_literal::{MEMBERS, members};

/// X, Y, Z and W, where they are given.
type Members = [Option<f32>; 4];

/// The members that one block of defaults gives, by subobject and key.
pub type Given = FxHashMap<(String, String), Members>;

impl Finder<'_> {
    /// The value of each member: its own, or else the nearest default, or else zero.
    pub fn complete(
        &self,
        holder: Holder<'_>,
        literal: &Literal<'_, '_>,
        mut own: Members,
    ) -> [f32; 4] {
        if let Some(key) = literal.key.as_ref().filter(|_| own.contains(&None)) {
            let mut inherit = |holder, defaults: &Defaults<'_>, subobject: &str, key: &str| {
                let inherited = self.given_by(holder, defaults, subobject, key);
                own = std::array::from_fn(|member| own[member].or(inherited[member]));
            };
            let blocks = |class| self.program.class(class).ast.defaults.iter();
            if let Holder::Subobject(outer, ObjectHeader { class: None, name: Some(name) }) = holder
            {
                for class in self.program.lineage(outer).skip(1) {
                    blocks(class).for_each(|block| inherit(Holder::Class(class), block, name, key));
                }
            }
            if let Type::Object(class) = self.type_of(holder) {
                let own_defaults = usize::from(matches!(holder, Holder::Class(_)));
                for class in self.program.lineage(class).skip(own_defaults) {
                    blocks(class).for_each(|block| inherit(Holder::Class(class), block, "", key));
                }
            }
            for &(structure, start) in &literal.structs {
                for id in self.program.struct_lineage(structure).into_iter().rev() {
                    let block = self.program.structure(id).1.defaults.iter();
                    block.for_each(|block| inherit(Holder::Struct(id), block, "", &key[start..]));
                }
            }
        }
        own.map(Option::unwrap_or_default)
    }

    fn given_by(
        &self,
        holder: Holder<'_>,
        defaults: &Defaults<'_>,
        subobject: &str,
        key: &str,
    ) -> Members {
        let Some(first) = defaults.entries.first() else {
            return [None; 4];
        };
        let mut cache = self.given.borrow_mut();
        let given =
            cache.entry(first.property.path.into()).or_insert_with(|| self.index(holder, defaults));
        given.get(&(subobject.to_ascii_lowercase(), key.to_owned())).copied().unwrap_or_default()
    }

    fn index(&self, holder: Holder<'_>, defaults: &Defaults<'_>) -> Given {
        let mut given = Given::default();
        for entry in &defaults.entries {
            let (holder, subobject) = match (holder, entry.subobject) {
                (Holder::Class(class), Some(header)) => {
                    (Holder::Subobject(class, header), header.name.unwrap_or("?"))
                }
                _ => (holder, ""),
            };
            for literal in self.find(holder, &entry.property).literals {
                if let (Some(key), Ok(own)) = (literal.key, members(literal.group, MEMBERS)) {
                    let earlier = given.entry((subobject.to_ascii_lowercase(), key)).or_default();
                    *earlier = std::array::from_fn(|member| own[member].or(earlier[member]));
                }
            }
        }
        given
    }
}
