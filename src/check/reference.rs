//! The rule reference, made from the rules so that it cannot drift from them.

use askama::Template;

use super::rule::Rule;
use super::rules::RULES;
use crate::generate::render;

#[derive(Template)]
#[template(path = "rules.md", escape = "none")]
struct Reference {
    rules: &'static [Rule],
}

/// The reference to all the rules, as a page of Markdown.
pub fn reference_page() -> String {
    render(&Reference { rules: RULES })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Game, Scripts, Source};

    #[test]
    fn each_example_gets_its_own_finding_and_its_remedy_none() {
        for (rule, game) in RULES.iter().flat_map(|rule| [(rule, Game::Ut99), (rule, Game::Ut2004)])
        {
            let rules_broken_by = |members: &str| -> Vec<_> {
                let class = Source::from_text(
                    "Example.uc",
                    format!("class Example extends Object;\n{members}"),
                );
                let findings = Scripts::load([class], Some(game)).unwrap().check();
                findings
                    .iter()
                    .filter_map(|finding| finding.rule().map(|_| finding.code()))
                    .collect()
            };
            assert_eq!(rules_broken_by(rule.page.wrong), [rule.id], "{game:?}");
            assert_eq!(rules_broken_by(rule.page.right), [""; 0], "{} in {game:?}", rule.id);
        }
    }
}
