//! Working out an expression, and making test vectors.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use uplane::eval::{Evaluation, FloatModel};
use uplane::project::Workers;
use uplane::wording::printable;
use uplane::{Code, Diagnostic, Scripts};
use wasm_bindgen::prelude::*;

use crate::actor::ActorFields;
use crate::check::json_line;
use crate::files::Files;
use crate::message::{Made, Message, messages, mistyped};
use crate::progress::Progress;
use crate::scripts::{Loaded, load};

/// How many lines are kept at each end of a long output, and how many characters of a long line.
const LINES_AT_EACH_END: usize = 50;
const MAX_LINE_LENGTH: usize = 2000;

#[derive(Deserialize, Tsify)]
pub struct Question {
    /// For test vectors, the name of a function.
    expression: String,
    actor: ActorFields,
    #[tsify(type = r#""single" | "x87""#)]
    float: String,
    game: String,
    /// The name of the source that is in the editor.
    shown: String,
}

impl Question {
    /// Unless a class is chosen, `self` is the one that is shown. Only if that lacks the function is
    /// it left to the library.
    fn in_its_class<T>(
        &self,
        scripts: &Scripts,
        run: impl Fn(Option<&str>) -> T,
        failure: impl Fn(&T) -> Option<&Diagnostic>,
    ) -> T {
        let (None, Some(shown)) = (self.actor.class(), scripts.class_of(&self.shown)) else {
            return run(self.actor.class());
        };
        let outcome = run(Some(&shown));
        let is_elsewhere = failure(&outcome).is_some_and(|error| error.kind() == Code::WrongClass);
        if is_elsewhere { run(None) } else { outcome }
    }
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
    broken: Vec<String>,
}

#[wasm_bindgen(js_name = workOut)]
pub fn work_out(files: Files, question: Ts<Question>) -> Result<Ts<WorkedOut>, JsError> {
    let question = question.to_rust()?;
    let Loaded { scripts, mut diagnostics, broken } = load(&files, question.game.parse()?);
    let model = question.float.parse()?;
    let mut reply = WorkedOut { broken, ..WorkedOut::default() };
    match scripts.map(|scripts| evaluate(&scripts, &question, model)) {
        Some(Ok(evaluation)) => {
            reply.lines = evaluation.result.is_ok().then(|| abridged(&evaluation.lines(), ""));
            reply.class = evaluation.own_class.as_deref().map(printable);
            reply.log = abridged(&evaluation.log, "ScriptLog: ");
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
    let setup = question.actor.setup()?;
    let run = |class: Option<&str>| {
        let mut evaluator = scripts.evaluator_with(model);
        evaluator.apply(&setup);
        if let Some(class) = class {
            evaluator.set_self(class);
        }
        evaluator.evaluate(&question.expression)
    };
    Ok(question.in_its_class(scripts, run, |evaluation| evaluation.result.as_ref().err()))
}

/// A loop may give millions of lines, which no browser can lay out.
fn abridged(lines: &[String], prefix: &str) -> Vec<String> {
    let shown = |line: &String| match line.char_indices().nth(MAX_LINE_LENGTH) {
        Some((end, _)) => {
            let rest = line[end..].chars().count();
            format!("{prefix}{}… and {rest} more characters", printable(&line[..end]))
        }
        None => format!("{prefix}{}", printable(line)),
    };
    if lines.len() <= 2 * LINES_AT_EACH_END {
        return lines.iter().map(shown).collect();
    }
    let (first, last) = (&lines[..LINES_AT_EACH_END], &lines[lines.len() - LINES_AT_EACH_END..]);
    let gap =
        format!("… {} lines in all, of which the first and the last are shown …", lines.len());
    first.iter().map(shown).chain([gap]).chain(last.iter().map(shown)).collect()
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
    let Loaded { scripts, mut diagnostics, .. } = load(&files, question.game.parse()?);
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
    let (function, setup) = (question.expression.as_str(), question.actor.setup()?);
    let start = |class: Option<&str>| {
        let name = class.into_iter().chain([function]).collect::<Vec<_>>().join(".");
        scripts.test_vectors(&name, &setup, model, seed.into())
    };
    let mut vectors = question.in_its_class(scripts, start, |started| started.as_ref().err())?;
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
    lines.into_iter().collect::<Result<_, _>>().map_err(|cause| mistyped(function, cause))
}
