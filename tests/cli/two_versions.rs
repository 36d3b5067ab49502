//! Runs a comparison of two versions of a class, and checks what its report claims.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::support::Sandbox;

pub const BOTH: &str = "new/Ball.uc --script old/Ball.uc --as F=F";

pub fn class(code: &str) -> String {
    format!("class Ball extends Projectile;\nvar float Damping;\nvar int Hits;\n{code}")
}

pub fn with_versions(new: &str, old: &str) -> Sandbox {
    let sandbox = Sandbox::with("new/Ball.uc", class(new));
    sandbox.write("old/Ball.uc", class(old));
    sandbox
}

pub fn compare(new: &str, old: &str, options: &str) -> Value {
    report(&with_versions(new, old), &format!("{BOTH} {options}"))
}

/// Each command of a counterexample must show what the report says of it.
pub fn report(sandbox: &Sandbox, arguments: &str) -> Value {
    let run = sandbox.run(&format!("compare {arguments} --cases 400 --format json"));
    let report = run.items().pop().unwrap_or_else(|| panic!("{}", run.err));
    run.exits(i32::from(report["verdict"] == "different" || report["verdict"] == "unproven"));
    let example = &report["counterexample"];
    for (command, claim) in [("command", "actual"), ("reference_command", "expected")] {
        let Some(command) = example[command].as_str() else { continue };
        let again = sandbox.run(command.strip_prefix("uplane ").unwrap());
        match example[claim].as_str().unwrap() {
            "nothing changes" => assert_eq!(again.succeeds().out, ""),
            failure if failure.starts_with("it fails") => drop(again.exits(1)),
            claim => {
                // As text, `eval` leaves out the questions that its stubs answer.
                let shown = on_one_line(&again.succeeds().out);
                let may_ask = command.contains("--stub") && claim.starts_with(&shown);
                // The report lists the variables of both versions in one order.
                let parts =
                    |text: &str| text.split(", ").map(String::from).collect::<BTreeSet<_>>();
                assert!(parts(&shown) == parts(claim) || may_ask, "{shown} is not {claim}");
            }
        }
        assert_ne!(example["actual"], example["expected"]);
    }
    report
}

/// What `eval` has printed, with each call by its values alone.
fn on_one_line(out: &str) -> String {
    let mut parts = Vec::new();
    for line in out.lines() {
        if let Some(values) = line.strip_prefix("    as: ") {
            *parts.last_mut().unwrap() = values;
        } else {
            parts.push(line.trim_start_matches("effect: "));
        }
    }
    parts.join(", ")
}
