//! The helper reference, made from the templates so that it cannot drift from them.

use askama::Template;

use super::class::render;
use super::helper::Helper;
use super::library::Library;
use crate::lang::Engine;

#[derive(Template)]
#[template(path = "reference.md", escape = "none")]
struct Page {
    engine: Engine,
    groups: Vec<(&'static str, Vec<Entry>)>,
}

struct Entry {
    name: &'static str,
    rust: &'static str,
    signature: String,
    comment: String,
}

pub fn reference_page(library: &Library) -> String {
    let engine = library.engine;
    let entry = |helper: &&Helper| {
        let script = helper.script(engine);
        let comment: Vec<_> = script.lines().map_while(|line| line.strip_prefix("// ")).collect();
        Entry {
            name: helper.name,
            rust: helper.rust,
            signature: helper.signature(engine),
            comment: comment.join("\n"),
        }
    };
    let groups = library.helpers.chunk_by(|a, b| a.group == b.group);
    let groups = groups.map(|group| (group[0].group, group.iter().map(entry).collect())).collect();
    render(&Page { engine, groups })
}
