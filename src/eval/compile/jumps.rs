//! The jumps of statements, which name labels until the whole function has been lowered.

use rustc_hash::FxHashMap;

use crate::eval::routine::Control;
use crate::text::{Fragment, Span};

/// A position in the code, numbered before it is known.
#[derive(Clone, Copy)]
pub struct Label(usize);

#[derive(Default)]
pub struct Jumps {
    positions: Vec<Option<usize>>,
    /// The labels that script names, by lower-case name, and where each was first mentioned.
    named: FxHashMap<String, (Label, Span)>,
    /// The position of each jump, and where it is to go.
    pub pending: Vec<(usize, Label)>,
    pub on_break: Vec<Label>,
    pub on_continue: Vec<Label>,
}

impl Jumps {
    pub fn label(&mut self) -> Label {
        self.positions.push(None);
        Label(self.positions.len() - 1)
    }

    pub fn named(&mut self, name: Fragment<'_>) -> Label {
        let fresh = self.label();
        self.named.entry(name.to_ascii_lowercase()).or_insert((fresh, name.into())).0
    }

    pub fn mark(&mut self, label: Label, position: usize) {
        self.positions[label.0] = Some(position);
    }

    pub fn is_marked(&self, label: Label) -> bool {
        self.positions[label.0].is_some()
    }

    /// The first mention of a label that the function does not have.
    pub fn first_undefined(&self) -> Option<Span> {
        let undefined = self.named.values().filter(|&&(label, _)| !self.is_marked(label));
        undefined.map(|&(_, span)| span).min()
    }

    /// Gives each jump its distance.
    pub fn resolve(&self, code: &mut [(Control, Span)]) {
        for &(position, label) in &self.pending {
            let target = self.positions[label.0].unwrap_or(code.len());
            if let (Control::Jump(distance) | Control::JumpUnless(distance), _) =
                &mut code[position]
            {
                *distance = target.cast_signed() - (position + 1).cast_signed();
            }
        }
    }
}
