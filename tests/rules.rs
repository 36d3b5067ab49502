//! What every rule of `check` must keep to.

#![cfg(feature = "script")]

use uplane::check::RULES;
use uplane::{Diagnostic, Game, Scripts, Source};

#[test]
fn each_example_gets_its_own_finding_and_its_remedy_none() {
    for (rule, game) in RULES.iter().flat_map(|rule| [(rule, Game::Ut99), (rule, Game::Ut2004)]) {
        let rules_broken_by = |members: &str| -> Vec<_> {
            let class = format!("class Example extends Object;\n{members}");
            let source = Source::new("Example.uc", class).unwrap();
            let findings = Scripts::load([source], Some(game)).unwrap().check();
            findings.iter().map(Diagnostic::code).collect()
        };
        assert_eq!(rules_broken_by(rule.wrong_example()), [rule.id()], "{game:?}");
        assert_eq!(rules_broken_by(rule.right_example()), [""; 0], "{} in {game:?}", rule.id());
    }
}

#[test]
fn a_finding_has_its_rule_for_a_code_and_names_its_cause() {
    let class = "class A extends Object;
            var plane P, Q, R, S;
            function F(bool B, int I, vector V) {
                I = B ? 1 : 2;
                I = VSizeSq(V);
                I = ;
                I = (1;
                V = P * 2;
                P += V;
            }
            defaultproperties
            {
                P=(Z=1, W=4)
                Q=(Z=1,W=2,5)
                R=(Z=2)
                S=(W=8)
            }";
    let source = Source::new("A.uc", class).unwrap();
    let findings = Scripts::load([source], Some(Game::Ue1)).unwrap().check();
    assert!(findings.iter().all(|found| found.rule() == Some(found.code())));
    let kinds: Vec<_> =
        findings.iter().map(|found| (found.code(), found.cause().unwrap())).collect();
    assert_eq!(
        kinds,
        [
            ("dialect", "the `?:` operator"),
            ("dialect", "`VSizeSq`"),
            ("syntax", "an expression"),
            ("syntax", "`)`"),
            ("plane-as-vector", "normal-used"),
            ("plane-as-vector", "assignment"),
            ("dropped-default", "spoiled-member"),
            ("dropped-default", "decimal-comma"),
            ("non-unit-normal", "wrong-length"),
            ("non-unit-normal", "zero-normal"),
        ]
    );
}
