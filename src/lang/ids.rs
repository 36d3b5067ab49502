//! Handles to what a `Program` declares. Each is a position in one of its lists.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ClassId(pub(super) usize);

impl ClassId {
    /// The built-in ancestor of every class.
    pub const OBJECT: Self = Self(0);
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StateId {
    pub class: ClassId,
    pub(super) index: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FunctionId {
    pub class: ClassId,
    /// The position of the state that it is in, among those of its class.
    pub(super) state: Option<usize>,
    pub(super) index: usize,
}

impl FunctionId {
    pub fn state(self) -> Option<StateId> {
        self.state.map(|index| StateId { class: self.class, index })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct VariableId {
    pub class: ClassId,
    pub(super) index: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct StructId(pub(super) usize);

/// These are in the order that `prelude.uc` declares them.
impl StructId {
    pub const VECTOR: Self = Self(0);
    pub const PLANE: Self = Self(1);
    pub const ROTATOR: Self = Self(2);
    pub const QUAT: Self = Self(3);
    pub const MATRIX: Self = Self(4);
    pub const VECTOR_2D: Self = Self(5);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EnumId(pub(super) usize);
