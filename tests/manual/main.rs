//! The README and the guides say what the program does.

use std::fs;
use std::io::{Read, Seek};
use std::path::{Path, PathBuf};

use crate::support::{ROOT, Sandbox};

fn pages() -> Vec<PathBuf> {
    let docs =
        fs::read_dir(Path::new(ROOT).join("docs")).unwrap().map(|entry| entry.unwrap().path());
    docs.filter(|path| path.is_file()).chain([Path::new(ROOT).join("README.md")]).collect()
}

/// Both streams, interleaved as a terminal shows them.
fn terminal_output(sandbox: &Sandbox, arguments: &str) -> String {
    let mut file = tempfile::tempfile().unwrap();
    sandbox
        .command(arguments)
        .stdout(file.try_clone().unwrap())
        .stderr(file.try_clone().unwrap())
        .status()
        .unwrap();
    let mut text = String::new();
    file.rewind().unwrap();
    file.read_to_string(&mut text).unwrap();
    text.replace('\r', "").replace('\\', "/")
}

/// Only double quotes are common to sh, cmd and PowerShell, and each has its own escapes in those.
fn suits_every_shell(arguments: &str) -> bool {
    arguments.split('"').enumerate().all(|(position, part)| match position % 2 {
        0 => part.chars().all(|c| c.is_ascii_alphanumeric() || " ./=,_-".contains(c)),
        _ => !part.is_empty() && !part.contains(['\\', '$', '`', '%', '!']),
    })
}

/// Runs each `$ uplane` line of a page's `console` blocks, in one folder. A picture that a command
/// draws must be the one in `docs/img`.
#[test]
fn the_commands_shown_give_the_output_shown() {
    let (mut commands, mut pictures) = (0, 0);
    for page in pages() {
        let (sandbox, text) = (Sandbox::new(), fs::read_to_string(&page).unwrap());
        let blocks = text.split("```console").skip(1).map(|rest| rest.split("```").next().unwrap());
        for example in blocks.flat_map(|block| block.split("\n$ uplane ").skip(1)) {
            let (arguments, shown) = example.split_once('\n').unwrap_or((example, ""));
            assert!(suits_every_shell(arguments), "{}: uplane {arguments}", page.display());
            let actual = terminal_output(&sandbox, arguments);
            assert_eq!(
                actual.trim_end(),
                shown.trim_end(),
                "{}: uplane {arguments}",
                page.display()
            );
            commands += 1;
            for name in arguments.split(' ').filter(|word| word.ends_with(".svg")) {
                assert_eq!(
                    sandbox.read(name),
                    fs::read_to_string(Path::new(ROOT).join("docs/img").join(name)).unwrap(),
                    "{name}"
                );
                pictures += 1;
            }
        }
    }
    assert!(commands >= 20);
    assert_eq!(pictures, fs::read_dir(Path::new(ROOT).join("docs/img")).unwrap().count());
}

#[test]
fn the_helper_reference_is_current() {
    let page = fs::read_to_string(Path::new(ROOT).join("docs/helpers.md")).unwrap();
    assert!(
        page == Sandbox::new().run("generate --list").out,
        "run: uplane generate --list > docs/helpers.md"
    );
    assert_eq!(page.matches("\n### ").count(), 37);
}

#[test]
fn the_rule_reference_is_current() {
    let page = fs::read_to_string(Path::new(ROOT).join("docs/rules.md")).unwrap();
    assert!(
        page == Sandbox::new().run("check --list").out,
        "run: uplane check --list > docs/rules.md"
    );
}

#[test]
fn the_guide_shows_the_mutator_that_was_compiled() {
    let [guide, mutator] = ["docs/modding.md", "examples/ut99/VaultMutator.uc"]
        .map(|path| fs::read_to_string(Path::new(ROOT).join(path)).unwrap());
    assert!(guide.contains(&mutator));
}

#[test]
fn links_lead_to_files() {
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        for target in text.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next()) {
            assert!(page.parent().unwrap().join(target).exists(), "{}: {target}", page.display());
        }
    }
}
