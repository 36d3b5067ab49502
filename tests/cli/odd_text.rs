//! Text as decompilers, spreadsheets and people leave it.

use crate::support::{Run, Sandbox};

fn import(name: &str, contents: impl AsRef<[u8]>) -> Run {
    Sandbox::with(name, contents).run(&format!("import --format json {name}"))
}

fn class(variables: &str, defaults: &str) -> String {
    format!("class Pit extends Actor;\n{variables}\ndefaultproperties\n{{\n{defaults}\n}}\n")
}

#[test]
fn a_subobject_may_end_with_its_words_swapped() {
    let defaults = "begin object name=Dust class=SpriteEmitter\nobject end\nRim=(X=1,W=3)";
    assert_eq!(
        import("Pit.uc", class("var plane Rim;", defaults)).records(),
        ["Pit Rim plane 1 0 0 3"]
    );
}

#[test]
fn a_brace_in_a_nested_comment_does_not_end_the_defaults() {
    let text = class("var plane Rim;", "/* a /* b */ } c */\nRim=(X=1,W=3)");
    assert_eq!(import("Pit.uc", text).records(), ["Pit Rim plane 1 0 0 3"]);
}
