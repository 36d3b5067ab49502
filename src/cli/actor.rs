//! The options that say what only a running game would know, and the hints that lead to them.

use super::arguments::quoted;
use uplane::Diagnostic;
use uplane::eval::Setup;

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

/// The flag that does what a message of the evaluator advises.
pub fn hint(diagnostic: &Diagnostic) -> Option<String> {
    let cause = diagnostic.cause();
    Some(match diagnostic.code() {
        "missing-class" | "unknown-class" | "unknown-state" | "unknown-variable" => {
            "add a class with --script PATH".to_owned()
        }
        "no-self" | "ambiguous-name" | "wrong-class" => {
            format!("choose the class with --self {}", cause.unwrap_or("CLASS"))
        }
        "mixed-engines" => "choose the one to follow with --engine GAME".to_owned(),
        "wrong-state" => format!("add --state {}", cause.unwrap_or("NAME")),
        "needs-game" => format!("add --stub {}", with_value(cause?)),
        "unset-variable" | "unset-object" => format!("add --set {}", with_value(cause?)),
        "undeclared-function" => {
            format!("add --stub {}, or add the class with --script PATH", with_value(cause?))
        }
        "undeclared-variable" => {
            format!("add --set {}, or add the class with --script PATH", with_value(cause?))
        }
        "stand-in-class" => format!(
            "for a variable, add --set {}",
            with_value(&format!("VARIABLE={}(NAME)", cause?))
        ),
        _ => return None,
    })
}

/// As it can be pasted into a shell. A cause has a value of its own where one is usual, as in `Trail=None`.
pub fn with_value(cause: &str) -> String {
    let text = if cause.contains('=') { cause.to_owned() } else { format!("{cause}=VALUE") };
    if text.split('=').all(|part| quoted(part) == part) { text } else { quoted(&text) }
}
