//! The result of one expression.

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::made_call::{CallKind, MadeCall};
use crate::Diagnostic;
use crate::text::CaselessStr;
use crate::text::wording::printable;
use crate::value::{ByName, Value};

/// All that one expression gave.
///
/// It serialises as `{value, out}`, with `changed`, `effects` and `calls` as well if there are any; or if there
/// is no result, as `{error, code}`. The class, the log and the warnings are left out.
///
/// ```
/// # use uplane::Scripts;
/// let scripts = Scripts::load([], None)?;
/// let evaluation = scripts.evaluator().evaluate("RayHitPlane((Z=9), (Z=-1), (Z=1,W=2), T)");
/// assert_eq!(serde_json::to_string(&evaluation)?, r#"{"value":true,"out":{"T":7.0}}"#);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Evaluation {
    /// The value, or `None` from a function that returns nothing; or why there is no result.
    pub result: Result<Option<Value>, Diagnostic>,
    /// The name of the class that `self` was, if the expression had one.
    pub own_class: Option<String>,
    /// Each variable that was declared by standing in an `out` position.
    pub outs: Vec<(String, Value)>,
    /// Each variable of `self`, of a stand-in or of a class's defaults that was changed.
    pub changed: Vec<(String, Value)>,
    /// Each call that was made for its effect on the game, such as `PlaySound(Thud)`, as it is written.
    pub effects: Vec<String>,
    /// The same calls with their values, and among them each that a stub answered, but for chance.
    pub calls: Vec<MadeCall>,
    /// What the script passed to `Log`.
    pub log: Vec<String>,
    /// Where the result may not be what an author would expect. One about a function's text comes
    /// only when that is first called.
    pub warnings: Vec<Diagnostic>,
}

impl Evaluation {
    /// The value, the `out` variables, the changed variables and the effects, each as a line for a person
    /// to read. If there is no result, there are none.
    pub fn lines(&self) -> Vec<String> {
        let Ok(value) = &self.result else { return Vec::new() };
        let variables =
            self.outs.iter().chain(&self.changed).map(|(name, value)| format!("{name} = {value}"));
        let calls = self.calls.iter().filter(|call| call.kind == CallKind::Effect);
        let effects = self.effects.iter().zip(calls).flat_map(|(written, call)| {
            let values = call.to_string();
            let says_more = !values.replace(' ', "").is(&written.replace(' ', ""));
            [format!("effect: {written}")]
                .into_iter()
                .chain(says_more.then(|| format!("    as: {values}")))
        });
        let lines = value.iter().map(Value::to_string).chain(variables).chain(effects);
        lines.map(|line| printable(&line)).collect()
    }
}

impl Serialize for Evaluation {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        match &self.result {
            Ok(value) => {
                map.serialize_entry("value", value)?;
                map.serialize_entry("out", &ByName(&self.outs))?;
                if !self.changed.is_empty() {
                    map.serialize_entry("changed", &ByName(&self.changed))?;
                }
                if !self.effects.is_empty() {
                    map.serialize_entry("effects", &self.effects)?;
                }
                if !self.calls.is_empty() {
                    map.serialize_entry("calls", &self.calls)?;
                }
            }
            Err(error) => {
                map.serialize_entry("error", error.message())?;
                map.serialize_entry("code", error.code())?;
            }
        }
        map.end()
    }
}
