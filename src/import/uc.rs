//! Plane literals in a class's defaults.

use super::collector::Collector;
use crate::script::defaults::Defaults;
use crate::script::literals::Finder;
use crate::script::{Program, ScriptFile};
use crate::text::{CaselessStr, Problem};

pub fn read<'a>(
    file: &'a ScriptFile,
    program: &Program<'_>,
    finder: &Finder<'_>,
    collector: &mut Collector<'a>,
) -> Result<(), Problem> {
    collector.origin_of = Box::new(|span| file.origin(span));
    let Some(class) = program.class_of(file) else {
        return Ok(());
    };
    let ast = &program.class(class).ast;
    let struct_blocks = ast.structs.iter().flat_map(|declared| &declared.defaults);
    for error in struct_blocks.chain(&ast.defaults).flat_map(Defaults::errors) {
        collector.report(error);
    }
    finder.in_class(class, |setting, sighting| collector.add_sighting(setting.owner, sighting));
    if ast.defaults.is_empty() {
        collector.import.emptiness = Some("it has no defaultproperties block");
        // Errors in code matter here only if they may be why the block was not found.
        if let Some(error) = ast.errors.last()
            && file.text().mentions("defaultproperties")
        {
            collector.report(error.clone().with_help("any defaults after this could not be read"));
        }
    }
    Ok(())
}
