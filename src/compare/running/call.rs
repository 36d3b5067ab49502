//! All that makes one call again.

use std::fmt;

/// All that an [`Evaluator`](crate::eval::Evaluator) needs in order to make one call again. It
/// displays as the expression, followed by the variables.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Call {
    /// The position of an input that must be loaded before the others, because an earlier one has a
    /// class of the same name. A package or a folder counts as one input.
    pub first_input: Option<usize>,
    /// The class that `self` is, unless the expression leaves no doubt.
    pub class: Option<String>,
    /// The state that `self` is in, unless that is its auto state.
    pub state: Option<String>,
    /// The variables to set, in order, as names and values.
    pub settings: Vec<(String, String)>,
    /// The stubs, as names and values.
    pub stubs: Vec<(String, String)>,
    /// The call itself.
    pub expression: String,
}

impl fmt::Display for Call {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.expression)?;
        for (index, (name, value)) in self.settings.iter().enumerate() {
            write!(f, "{} {name}={value}", if index == 0 { " with" } else { "," })?;
        }
        Ok(())
    }
}
