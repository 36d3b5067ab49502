//! The README and the manual say what the program does.
//!
//! `TRYCMD=overwrite cargo test --test manual` writes the output, the pictures and the list of messages again.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use uplane::Code;
use uplane::check::RULES;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// The one picture that no command draws.
const SCREENSHOT: &str = "docs/img/page.png";

fn in_project(path: &str) -> PathBuf {
    Path::new(ROOT).join(path)
}

fn read(path: impl AsRef<Path>) -> String {
    fs::read_to_string(path).unwrap()
}

fn is_overwriting() -> bool {
    env::var("TRYCMD").is_ok_and(|mode| mode == "overwrite")
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.filter(|path| path.is_file()).collect()
}

fn pages() -> Vec<PathBuf> {
    let [manual, maintaining] =
        ["docs", "docs/maintaining"].map(|path| files_in(&in_project(path)));
    [manual, maintaining, vec![in_project("README.md")]].concat()
}

fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir(to).unwrap();
    for entry in fs::read_dir(from).unwrap().flatten() {
        let copy = to.join(entry.file_name());
        if entry.path().is_dir() {
            copy_folder(&entry.path(), &copy);
        } else {
            fs::copy(entry.path(), copy).unwrap();
        }
    }
}

/// Each page has a folder of its own, with a copy of `examples`. No other test here minds which
/// folder is current.
#[test]
fn the_commands_shown_give_the_output_and_the_pictures_shown() {
    let mut pictures = BTreeSet::new();
    for page in pages() {
        let folder = tempfile::tempdir().unwrap();
        copy_folder(&in_project("examples"), &folder.path().join("examples"));
        env::set_current_dir(&folder).unwrap();
        trycmd::TestCases::new()
            .register_bin("uplane", Path::new(env!("CARGO_BIN_EXE_uplane")))
            .case(&page)
            .run();
        env::set_current_dir(ROOT).unwrap();
        for drawn in files_in(folder.path()) {
            if drawn.extension().is_some_and(|extension| extension == "svg") {
                let shown = in_project("docs/img").join(drawn.file_name().unwrap());
                if is_overwriting() {
                    fs::copy(&drawn, &shown).unwrap();
                }
                assert!(read(&drawn) == read(&shown), "{} is out of date", shown.display());
                pictures.insert(shown);
            }
        }
    }
    pictures.insert(in_project(SCREENSHOT));
    assert_eq!(pictures, BTreeSet::from_iter(files_in(&in_project("docs/img"))));
}

/// Only double quotes are common to sh, cmd and PowerShell, and each has its own escapes in those.
fn suits_every_shell(arguments: &str) -> bool {
    arguments.split('"').enumerate().all(|(position, part)| match position % 2 {
        0 => part.chars().all(|c| c.is_ascii_alphanumeric() || " ./=,_-".contains(c)),
        _ => !part.is_empty() && !part.contains(['\\', '$', '`', '%', '!']),
    })
}

#[test]
fn cmd_and_powershell_would_split_each_command_alike() {
    let text: String = pages().iter().map(read).collect();
    let commands: Vec<_> = text.lines().filter_map(|line| line.strip_prefix("$ uplane ")).collect();
    assert!(commands.len() >= 20);
    for arguments in commands {
        assert!(suits_every_shell(arguments), "uplane {arguments}");
    }
}

#[test]
fn the_references_are_current() {
    for (command, page) in [("generate", "docs/helpers.md"), ("check", "docs/rules.md")] {
        let run = Command::new(env!("CARGO_BIN_EXE_uplane")).args([command, "--list"]).output();
        let is_current = run.unwrap().stdout == read(in_project(page)).as_bytes();
        assert!(is_current, "run: uplane {command} --list > {page}");
    }
    assert_eq!(read(in_project("docs/helpers.md")).matches("\n### ").count(), 47);
}

#[test]
fn the_list_of_messages_is_current() {
    const HEADING: &str = "## Codes\n\n";
    let row = |code: &Code| {
        let (id, meaning) = (code.id(), code.meaning());
        let is_rule = RULES.iter().any(|rule| rule.id() == id);
        let link = if is_rule { format!(" See [the rule](rules.md#{id}).") } else { String::new() };
        format!("| `{id}` | {meaning}{link} |\n")
    };
    assert!(Code::ALL.is_sorted_by_key(|code| code.id()));
    let rows: String = Code::ALL.iter().map(row).collect();
    let path = in_project("docs/messages.md");
    let page = read(&path);
    let (start, _) = page.split_once(HEADING).unwrap();
    let current = format!("{start}{HEADING}| Code | Meaning |\n|---|---|\n{rows}");
    if is_overwriting() {
        fs::write(&path, &current).unwrap();
    }
    assert!(read(&path) == current, "run: TRYCMD=overwrite cargo test --test manual");
}

#[test]
fn no_released_code_has_gone() {
    for released in include_str!("../released/codes.txt").lines() {
        assert!(Code::ALL.iter().any(|code| code.id() == released), "{released}");
    }
}

#[test]
fn the_guide_shows_the_files_that_were_compiled() {
    for example in ["examples/Perch.toml", "examples/Places.toml", "examples/ut99/BaseHealer.uc"] {
        assert!(
            read(in_project("docs/modding.md")).contains(&read(in_project(example))),
            "{example}"
        );
    }
}

/// The name that GitHub gives a heading, for a link to lead to.
fn anchor(heading: &str) -> String {
    let kept = heading.chars().filter(|&c| c.is_alphanumeric() || " -_".contains(c));
    kept.collect::<String>().trim().to_lowercase().replace(' ', "-")
}

#[test]
fn links_lead_to_files_and_headings() {
    let mut broken = Vec::new();
    for page in pages().into_iter().chain([in_project("CHANGELOG.md")]) {
        let text = read(&page);
        for link in text.split("](").skip(1).filter_map(|rest| rest.split(')').next()) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let is_the_heading = |line: &str| line.starts_with('#') && anchor(line) == heading;
            if !target.exists()
                || !(heading.is_empty() || read(&target).lines().any(is_the_heading))
            {
                broken.push(format!("{}: {link}", page.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}
