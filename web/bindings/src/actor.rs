//! What only a running game would know, as working out and comparing ask the user for it.

use serde::{Deserialize, Serialize};
use tsify::Tsify;
use uplane::Diagnostic;
use uplane::compare::Setup;

use crate::message::mistyped;

/// As the user has typed it. An empty field says nothing, and a list has `Name=Value` on each line.
#[derive(Serialize, Deserialize, Tsify)]
pub struct ActorFields {
    pub class: String,
    pub state: String,
    pub settings: String,
    pub stubs: String,
    pub fixed: String,
}

impl ActorFields {
    pub fn class(&self) -> Option<&str> {
        filled(&self.class)
    }

    pub fn setup(&self) -> Result<Setup, Diagnostic> {
        let mut setup = Setup::default();
        setup.state = filled(&self.state).map(str::to_owned);
        setup.settings = assignments(&self.settings)?;
        setup.stubs = assignments(&self.stubs)?;
        setup.fixed = assignments(&self.fixed)?;
        Ok(setup)
    }
}

fn filled(text: &str) -> Option<&str> {
    Some(text.trim()).filter(|text| !text.is_empty())
}

fn assignments(list: &str) -> Result<Vec<(String, String)>, Diagnostic> {
    let assignment = |line: &str| match line.split_once('=') {
        Some((name, value)) => Ok((name.trim().to_owned(), value.trim().to_owned())),
        None => Err(mistyped(&format!("`{line}`"), "write a name, then `=` and its value")),
    };
    list.lines().filter_map(filled).map(assignment).collect()
}
