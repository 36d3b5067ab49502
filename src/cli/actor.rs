//! The options that say what only a running game would know, and the hints that lead to them.

use super::arguments::quoted;
use uplane::eval::Setup;
use uplane::{Diagnostic, Remedy};

#[derive(clap::Args)]
pub struct ActorOptions {
    /// The state that `self` is in, or None. Without this, it is in its auto state
    #[arg(long, value_name = "NAME")]
    pub state: Option<String>,
    /// Set a variable first, such as Velocity=(X=100,Z=-50) or Wall.Location.Z=64
    #[arg(long = "set", value_name = "NAME=VALUE", value_parser = name_and_value)]
    pub settings: Vec<(String, String)>,
    /// Give the result of a call that only a game can answer, such as FRand=0.5 or FastTrace=true
    #[arg(long = "stub", value_name = "NAME=VALUE", value_parser = name_and_value)]
    pub stubs: Vec<(String, String)>,
}

impl ActorOptions {
    pub fn setup(&self) -> Setup {
        let mut setup = Setup::default();
        setup.state.clone_from(&self.state);
        setup.settings.clone_from(&self.settings);
        setup.stubs.clone_from(&self.stubs);
        setup
    }
}

pub fn name_and_value(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("expected NAME=VALUE")?;
    Ok((name.to_owned(), value.to_owned()))
}

/// The flags that do what a message of the evaluator advises.
pub fn hint(diagnostic: &Diagnostic) -> Option<String> {
    advice(&diagnostic.remedies())
}

pub fn advice(remedies: &[Remedy]) -> Option<String> {
    let flags: Vec<_> = remedies.iter().map(flag_for).collect();
    (!flags.is_empty()).then(|| flags.join(", or "))
}

fn flag_for(remedy: &Remedy) -> String {
    match remedy {
        Remedy::AddClass => "add the class with --script PATH".to_owned(),
        Remedy::ChooseClass(class) => {
            format!("choose the class with --self {}", class.as_deref().unwrap_or("CLASS"))
        }
        Remedy::ChooseState(state) => format!("add --state {}", state.as_deref().unwrap_or("NAME")),
        Remedy::ChooseGame => "choose the one to follow with --engine GAME".to_owned(),
        Remedy::Set(path) => format!("add --set {}", with_value(path)),
        Remedy::SetStandIn(class) => {
            format!("for a variable, add --set {}", with_value(&format!("VARIABLE={class}(NAME)")))
        }
        Remedy::Stub(name) => format!("add --stub {}", with_value(name)),
        Remedy::Fix(name) => format!("add --fixed {name}=VALUE"),
        Remedy::Unset(name) => format!("leave out --set {name}, so that it is seeded"),
        Remedy::Unstub(name) => {
            format!("leave out --stub {name}, or compare once for each of its values that matters")
        }
        Remedy::Unfix(name) => format!("leave out --fixed {name}, so that it is seeded"),
        Remedy::TryEachState => {
            "compare once for each state that matters, with --state NAME".to_owned()
        }
        Remedy::Steer => {
            "try more --cases, or lead there with --set NAME=VALUE and --fixed NAME=VALUE"
                .to_owned()
        }
    }
}

/// As it can be pasted into a shell. A cause has a value of its own where one is usual, as in `Trail=None`.
fn with_value(cause: &str) -> String {
    let text = if cause.contains('=') { cause.to_owned() } else { format!("{cause}=VALUE") };
    if text.split('=').all(|part| quoted(part) == part) { text } else { quoted(&text) }
}
