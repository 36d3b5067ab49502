//! Comparing a function with a helper, or with another version.

use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use uplane::compare::{Call, Comparison, PairingError, Trials, Verdict};
use uplane::wording::escaped;
use uplane::{Diagnostic, Scripts, Severity};
use wasm_bindgen::prelude::*;

use crate::actor::ActorFields;
use crate::files::Files;
use crate::message::{Message, messages};
use crate::scripts::{Loaded, load};

#[derive(Deserialize, Tsify)]
pub struct Pairing {
    own: String,
    /// A helper, or a function with its class.
    other: String,
    actor: ActorFields,
    cases: u32,
    seed: u32,
    game: String,
}

#[derive(Default, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Compared {
    #[serde(skip_serializing_if = "Option::is_none")]
    report: Option<String>,
    /// The lines that keep two versions from being proven the same. The report leaves them out.
    doubts: Vec<Message>,
    /// The counter-example, if the two differ.
    #[serde(skip_serializing_if = "Option::is_none")]
    call: Option<CallFields>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reference_call: Option<CallFields>,
    messages: Vec<Message>,
    broken: Vec<String>,
}

/// What to type in order to make a call again, with its class shown.
#[derive(Serialize, Tsify)]
pub struct CallFields {
    expression: String,
    actor: ActorFields,
}

impl From<&Call> for CallFields {
    fn from(call: &Call) -> Self {
        let list = |assignments: &[(String, String)]| {
            let lines = assignments.iter().map(|(name, value)| format!("{name}={value}"));
            lines.collect::<Vec<_>>().join("\n")
        };
        let actor = ActorFields {
            class: String::new(),
            state: call.state.clone().unwrap_or_default(),
            settings: list(&call.settings),
            stubs: list(&call.stubs),
            fixed: String::new(),
        };
        Self { expression: call.expression.clone(), actor }
    }
}

#[wasm_bindgen]
pub fn compare(files: Files, pairing: Ts<Pairing>) -> Result<Ts<Compared>, JsError> {
    let pairing = pairing.to_rust()?;
    let Loaded { scripts, mut diagnostics, broken } = load(&files, pairing.game.parse()?);
    let mut reply = Compared { broken, ..Compared::default() };
    match scripts.map(|scripts| comparison(&scripts, &pairing)) {
        Some(Ok(mut comparison)) => {
            match &mut comparison.verdict {
                Verdict::Different(example) => {
                    reply.call = Some(CallFields::from(&*example.call));
                    reply.reference_call = example.reference_call.as_deref().map(CallFields::from);
                }
                Verdict::Unproven(doubts) => {
                    reply.doubts.extend(doubts.drain(..).map(Message::from))
                }
                Verdict::Identical | Verdict::WithinRounding(_) => {}
            }
            reply.report = Some(escaped(&comparison.to_string(), &['\n']));
            diagnostics.extend(comparison.warnings);
        }
        Some(Err(refusal)) => diagnostics.push(refusal),
        None => {}
    }
    reply.messages = messages(&diagnostics);
    Ok(reply.into_ts()?)
}

fn comparison(scripts: &Scripts, pairing: &Pairing) -> Result<Comparison, Diagnostic> {
    let refusal = |error: PairingError| Diagnostic::new(Severity::Error, error.code(), error);
    let setup = pairing.actor.setup()?;
    let names = [(pairing.own.as_str(), pairing.other.as_str())];
    let pairs = scripts.pairs_with(&names, &setup).map_err(refusal)?;
    // Those before it are the functions that are named after helpers.
    let pair = pairs.last().ok_or_else(|| refusal(PairingError::NoClass))?;
    pair.compare(Trials::new(pairing.cases, pairing.seed.into()))
}
