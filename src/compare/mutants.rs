//! Plants one small fault at a time in every helper's script, and requires `compare` to find it.
//! Those that it does not call different are listed in `mutants.txt`, each with the reason.

use std::ops::Range;

use super::proof::differs_for_nan;
use super::{Trials, Verdict};
use crate::generate::{CATALOGUE, Helper, Library};
use crate::lang::ast::{Expr, ExprKind, Statement};
use crate::lang::lexer::{Kind, tokenize};
use crate::lang::{Engine, Program, ScriptFile};
use crate::text::wording::Decimal;
use crate::{Scripts, Source};

/// Most faults show in the first few cases, and stopping there keeps this quick.
const CASE_COUNTS: [u32; 3] = [12, 200, Trials::USUAL_CASES];

const IDENTICAL: &str = "identical";

/// A part of the script, and what takes its place.
type Mutation = (Range<usize>, String);

fn replacements(kind: Kind, token: &str, follows_dot: bool) -> Vec<String> {
    let words: &[&str] = match token {
        _ if kind == Kind::Number => return other_numbers(token),
        "+" => &["-"],
        "-" => &["+"],
        "*" => &["/"],
        "/" => &["*"],
        "+=" => &["-="],
        "*=" => &["/="],
        ">>" => &["<<"],
        "<" => &["<=", ">"],
        "<=" => &["<", ">="],
        ">" => &[">=", "<"],
        ">=" => &[">", "<="],
        "==" => &["!=", "<=", "~="],
        "!=" => &["==", ">"],
        "&&" => &["||"],
        "||" => &["&&"],
        "!" | "Abs" | "Sqrt" => &[""],
        "FMax" => &["FMin"],
        "true" => &["false"],
        "false" => &["true"],
        "X" if follows_dot => &["Y"],
        "Y" if follows_dot => &["Z"],
        "Z" | "W" if follows_dot => &["X"],
        _ => &[],
    };
    words.iter().map(|&word| word.to_owned()).collect()
}

fn other_numbers(token: &str) -> Vec<String> {
    match (token.parse::<i32>(), token.parse::<f32>().unwrap()) {
        (Ok(whole), _) => vec![(whole + 1).to_string()],
        (_, 0.0) => vec!["0.0001".to_owned()],
        (_, small @ ..0.001) => {
            [small * 100.0, small / 100.0].map(|other| Decimal(other).to_string()).into()
        }
        (_, float) => vec![Decimal(float * 1.01).to_string()],
    }
}

fn dropped_terms(expr: &Expr<'_>, text: &str, mutations: &mut Vec<Mutation>) {
    if let ExprKind::Infix("+" | "-" | "&&" | "||", pair) = &expr.kind {
        mutations.extend(
            pair.iter().map(|kept| (expr.span.range(), format!("({})", &text[kept.span.range()]))),
        );
    }
    expr.kind.each_child(|child| dropped_terms(child, text, mutations));
}

fn mutations(script: &str) -> Vec<Mutation> {
    let file = ScriptFile::standalone("", script);
    let program = Program::new([&file]);
    let function = &program.class(program.class_of(&file).unwrap()).ast.functions[0];
    let mut mutations = Vec::new();
    let code = function.code.unwrap().span().range();
    for token in tokenize(script).into_iter().filter(|token| code.contains(&token.range().start)) {
        let range = token.range();
        let others =
            replacements(token.kind, &script[range.clone()], script[..range.start].ends_with('.'));
        // Script has no plus sign before a name.
        let is_sign = script[range.end..].starts_with(|next: char| !next.is_whitespace());
        let others = others
            .into_iter()
            .map(|other| if other == "+" && is_sign { String::new() } else { other });
        mutations.extend(others.map(|other| (range.clone(), other)));
    }
    program.each_statement(function, |outermost| {
        outermost.walk(&mut |statement| {
            if let Statement::Assign(pair) = statement {
                mutations.push((pair[0].span.to(pair[1].span).range(), String::new()));
            }
            statement.each_expr(|expr, _| dropped_terms(expr, script, &mut mutations));
        });
    });
    mutations
}

/// What `compare` says, or `None` if it finds the fault: by its verdict, or by the note that it
/// makes of an `out` parameter after a miss.
fn verdict(helper: &Helper, class: &str) -> Option<&'static str> {
    let scripts = Scripts::load([Source::of_text("Mutant.uc", class)], None).unwrap();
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
        verdict = Some(match comparison.verdict {
            Verdict::Different(_) => return None,
            _ if !comparison.notes.is_empty() => return None,
            Verdict::Identical => IDENTICAL,
            Verdict::WithinRounding(_) => "rounding",
        });
    }
    // `compare` tries finite numbers only, so the guards against NaN are left to the proof.
    verdict.filter(|&verdict| verdict != IDENTICAL || !differs_for_nan(class))
}

/// The number of faults planted, and a line for each that was not called different.
fn survivors(helper: &Helper) -> (usize, Vec<String>) {
    let script = helper.script(Engine::Ue2);
    let class =
        Library::only(Engine::Ue2, &[helper.name]).unwrap().class("Mutant").replace('\r', "");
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
    let (counts, found): (Vec<_>, Vec<_>) = CATALOGUE.iter().map(survivors).unzip();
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
