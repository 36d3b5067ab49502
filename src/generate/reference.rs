//! The helper reference, made from the templates so that it cannot drift from them.

use askama::Template;

use super::class::render;
use super::helper::Helper;
use crate::lang::Engine;

#[derive(Template)]
#[template(path = "reference.md", escape = "none")]
struct Page<'a> {
    engine: Engine,
    groups: Vec<&'a [&'static Helper]>,
}

pub fn reference_page(engine: Engine, helpers: &[&'static Helper]) -> String {
    render(&Page { engine, groups: helpers.chunk_by(|a, b| a.group == b.group).collect() })
}
