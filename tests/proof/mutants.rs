//! Plants one small fault at a time in every helper's script, and requires `compare` to find it.
//! Those that it does not call different are listed in `mutants.txt`, each with the reason.

use std::thread;

use uplane::compare::{Trials, Verdict};
use uplane::eval::FloatModel;
use uplane::generate::{CATALOGUE, Helper};
use uplane::{Engine, Game};

use crate::mutations::mutations;
use crate::support::{Call, calls, cases_with_nan, generated, load};

/// Most faults show in the first few cases, and stopping there keeps this quick.
const CASE_COUNTS: [u32; 3] = [12, 200, Trials::USUAL_CASES];

const IDENTICAL: &str = "identical";

/// What `compare` says, or `None` if it finds the fault: by its verdict, or by the note that it
/// makes of an `out` parameter after a miss.
fn verdict(helper: &Helper, class: &str) -> Option<&'static str> {
    let scripts = load(class, None);
    let pairs = scripts.pairs(&[]).unwrap();
    let pair = pairs.iter().find(|pair| pair.helper() == helper.name).unwrap();
    let mut verdict = None;
    for trials in CASE_COUNTS.map(|cases| Trials::new(cases, Trials::USUAL_SEED)) {
        let comparison = match pair.compare(trials) {
            Ok(comparison) => comparison,
            Err(refusal) => {
                let is_at_run_time = ["out of bounds", "not a valid index"]
                    .iter()
                    .any(|cause| refusal.message().contains(cause));
                assert!(is_at_run_time, "{refusal}");
                return None;
            }
        };
        if comparison.notes.iter().any(|note| note.starts_with("after a miss")) {
            return None;
        }
        verdict = Some(match comparison.verdict {
            Verdict::Different(_) => return None,
            Verdict::Identical => IDENTICAL,
            Verdict::WithinRounding(_) => "rounding",
            Verdict::Unproven(_) => panic!("only two versions can be unproven"),
        });
    }
    // `compare` tries finite numbers only, so the guards against NaN are left to the proof.
    let agrees_for_nan =
        || calls(pair, Game::Ue2, FloatModel::Single, cases_with_nan).iter().all(Call::agrees);
    verdict.filter(|&verdict| verdict != IDENTICAL || agrees_for_nan())
}

/// The number of faults planted, and a line for each that was not called different.
fn survivors(helper: &Helper) -> (usize, Vec<String>) {
    let script = helper.script(Engine::Ue2);
    let class = generated(Game::Ue2, &[helper.name]).replace('\r', "");
    assert!(class.contains(&script));
    let mutations = mutations(&script);
    let survivors = mutations.iter().filter_map(|(range, replacement)| {
        let mutant = [&script[..range.start], replacement, &script[range.end..]].concat();
        let verdict = verdict(helper, &class.replace(&script, &mutant))?;
        let line_start = script[..range.start].rfind('\n').unwrap() + 1;
        let (before, after) =
            (&script[line_start..range.start], script[range.end..].lines().next().unwrap());
        let line = match verdict {
            IDENTICAL => format!("{before}⟦{} → {replacement}⟧{after}", &script[range.clone()]),
            _ => script[line_start..].lines().next().unwrap().to_owned(),
        };
        Some(format!(
            "{verdict} {}: {}",
            helper.name,
            line.split_whitespace().collect::<Vec<_>>().join(" ")
        ))
    });
    (mutations.len(), survivors.collect())
}

#[test]
fn every_planted_fault_is_found_or_is_known_to_change_nothing() {
    let (counts, found): (Vec<_>, Vec<_>) = thread::scope(|scope| {
        let searches: Vec<_> =
            CATALOGUE.iter().map(|helper| scope.spawn(|| survivors(helper))).collect();
        searches.into_iter().map(|search| search.join().unwrap()).unzip()
    });
    let mut found = found.concat();
    println!("{} faults, {} not called different", counts.iter().sum::<usize>(), found.len());
    assert!(counts.iter().all(|&count| count > 0) && counts.iter().sum::<usize>() > 1000);

    let lines = include_str!("mutants.txt").lines();
    let mut known: Vec<_> =
        lines.filter(|line| !line.is_empty() && !line.starts_with('#')).collect();
    known.sort_unstable();
    found.sort_unstable();
    found.dedup();
    assert!(found == known, "these were not found:\n{}", found.join("\n"));
}
