//! Working out an expression, and making test vectors.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use uplane::eval::{Evaluation, FloatModel};
use uplane::project::{Opened, Workers};
use uplane::wording::printable;
use uplane::{Diagnostic, Scripts};
use wasm_bindgen::prelude::*;

use crate::check::json_line;
use crate::files::Files;
use crate::message::{Made, Message, messages, mistyped};
use crate::progress::Progress;
use crate::scene::{self, ActorFields};

#[derive(Deserialize, Tsify)]
pub struct Question {
    /// For test vectors, the name of a function.
    expression: String,
    actor: ActorFields,
    #[tsify(type = r#""single" | "x87""#)]
    float: String,
    game: String,
    /// The names of the files to look in first.
    leaders: Vec<String>,
}

#[derive(Default, Serialize, Tsify)]
pub struct WorkedOut {
    /// The value, the outs, the changed variables and the effects, unless there is no result.
    #[serde(skip_serializing_if = "Option::is_none")]
    lines: Option<Vec<String>>,
    /// The class that `self` was.
    #[serde(skip_serializing_if = "Option::is_none")]
    class: Option<String>,
    log: Vec<String>,
    messages: Vec<Message>,
}

#[wasm_bindgen(js_name = workOut)]
pub fn work_out(files: Files, question: Ts<Question>) -> Result<Ts<WorkedOut>, JsError> {
    let question = question.to_rust()?;
    let Opened { scripts, mut diagnostics, .. } =
        scene::open(&files, &question.leaders, question.game.parse()?);
    let model = question.float.parse()?;
    let mut reply = WorkedOut::default();
    match scripts.map(|scripts| evaluate(&scripts, &question, model)) {
        Some(Ok(evaluation)) => {
            reply.lines = evaluation.result.is_ok().then(|| evaluation.lines());
            reply.class = evaluation.own_class.as_deref().map(printable);
            reply.log = evaluation.log.iter().map(|entry| printable(entry)).collect();
            diagnostics.extend(evaluation.warnings.into_iter().chain(evaluation.result.err()));
        }
        Some(Err(mistake)) => diagnostics.push(mistake),
        None => {}
    }
    reply.messages = messages(&diagnostics);
    Ok(reply.into_ts()?)
}

fn evaluate(
    scripts: &Scripts,
    question: &Question,
    model: FloatModel,
) -> Result<Evaluation, Diagnostic> {
    let mut evaluator = scripts.evaluator_with(model);
    evaluator.apply(&question.actor.setup()?);
    if let Some(class) = question.actor.class() {
        evaluator.set_self(class);
    }
    Ok(evaluator.evaluate(&question.expression))
}

/// A line of JSON for each call.
#[wasm_bindgen(js_name = testVectors)]
pub fn test_vectors(
    files: Files,
    question: Ts<Question>,
    count: usize,
    seed: u32,
) -> Result<Ts<Made>, JsError> {
    let question = question.to_rust()?;
    let Opened { scripts, mut diagnostics, .. } =
        scene::open(&files, &question.leaders, question.game.parse()?);
    let model = question.float.parse()?;
    let text = match scripts {
        Some(scripts) => vectors(&scripts, &question, model, count, seed, &mut diagnostics),
        None => Err(mistyped("no test vectors were made", "a file has an error")),
    };
    Ok(Made::new(text, diagnostics).into_ts()?)
}

fn vectors(
    scripts: &Scripts,
    question: &Question,
    model: FloatModel,
    count: usize,
    seed: u32,
    diagnostics: &mut Vec<Diagnostic>,
) -> Result<String, Diagnostic> {
    let function = match question.actor.class() {
        Some(class) => format!("{class}.{}", question.expression),
        None => question.expression.clone(),
    };
    let setup = question.actor.setup()?;
    let mut vectors = scripts.test_vectors(&function, &setup, model, seed.into())?;
    // Each line has its own messages, so here once for each place is enough.
    let (mut lines, mut shown) = (Vec::new(), HashSet::new());
    let add_next = |_: &(), ()| {
        let Some(vector) = vectors.next() else { return };
        let Evaluation { result, warnings, .. } = &vector.evaluation;
        for message in warnings.iter().chain(result.as_ref().err()) {
            if shown.insert((message.code(), message.file().to_owned(), message.line())) {
                diagnostics.push(message.clone());
            }
        }
        lines.push(json_line(&vector));
    };
    Progress.stream("calling", &vec![(); count], |_, call| call(()), add_next);
    lines.into_iter().collect::<Result<_, _>>().map_err(|cause| mistyped(&function, cause))
}
