//! What keeps a script from using unbounded time or memory.

/// One operation, or one copied value, is a step. This bounds memory as well as time.
pub const MAX_STEPS: usize = 10_000_000;
/// The engines abort at the same depth.
pub const MAX_CALL_DEPTH: usize = 250;
pub const MAX_ARRAY_LENGTH: usize = 65_536;
