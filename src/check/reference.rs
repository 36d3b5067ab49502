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
