//! The signatures of the natives.
