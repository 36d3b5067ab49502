//! Plane literals in a class's defaults.

use super::collector::Collector;
use super::stored_planes;
use crate::lang::ScriptFile;
use crate::lang::defaults::Defaults;
use crate::lang::literals::{Finder, garbled_planes};
use crate::text::{CaselessStr, Problem};

pub fn read(file: &ScriptFile, finder: &Finder<'_>, collector: &mut Collector<'_>) {
    let program = finder.program;
    let Some(class) = program.class_of(file) else {
        return;
    };
    let ast = &program.class(class).ast;
    let struct_blocks = ast.structs.iter().flat_map(|declared| &declared.defaults);
    for error in struct_blocks.chain(&ast.defaults).flat_map(Defaults::errors) {
        collector.report(file.relocate(error));
    }
    // A stray brace ends the block early, and the lines after it are then errors of the class.
    let after_defaults = ast
        .errors
        .iter()
        .find(|error| ast.defaults.iter().any(|block| block.text.span() < error.span));
    let has_more = |error: &&Problem| file.text()[error.span.range().start..].contains('=');
    for error in
        garbled_planes(program, class).into_iter().chain(after_defaults.filter(has_more).cloned())
    {
        collector.report(file.relocate(error));
    }
    finder.in_class(class, |setting, sighting| {
        collector.add_sighting(setting.owner, sighting, |span| file.origin(span))
    });
    stored_planes::read(program, class, collector);
    let is_comment =
        |error: &&Problem| file.text().get(error.span).is_some_and(|text| text.starts_with("/*"));
    if let Some(unclosed) = ast.errors.iter().find(is_comment)
        && ast.defaults.iter().any(|block| unclosed.span < block.text.span())
    {
        let help = "close it, to show whether the defaults after it are meant";
        collector.report(file.relocate(unclosed.clone()).with_help(help));
    }
    if ast.defaults.is_empty() {
        let is_empty = file.text().trim().is_empty();
        collector.explain_emptiness(if is_empty {
            "the file is empty"
        } else {
            "it has no defaultproperties block"
        });
        // Errors in code matter here only if they may be why the block was not found.
        if let Some(error) = ast.errors.last()
            && file.text().mentions("defaultproperties")
        {
            collector.report(
                file.relocate(error.clone()).with_help("any defaults after this could not be read"),
            );
        }
    }
}
