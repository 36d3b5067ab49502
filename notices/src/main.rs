//! Prints the licences of uplane, and of every crate that the lock file puts into a package for a target.
//!
//!     cargo run -p uplane-notices -- PACKAGE TARGET

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;

const NOTICE_FILES: [&str; 5] = ["licence", "license", "copying", "copyright", "notice"];
const RULE: &str =
    "================================================================================";

#[derive(Deserialize)]
struct Metadata {
    packages: Vec<Crate>,
}

#[derive(Deserialize)]
struct Crate {
    name: String,
    version: String,
    license: Option<String>,
    authors: Vec<String>,
    manifest_path: PathBuf,
}

fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let [package, target] = &arguments[..] else { bail!("give a package and a target") };
    let tree =
        ["tree", "--package", package, "--target", target, "--edges", "normal,no-proc-macro"];
    let tree = cargo(&[&tree[..], &["--prefix", "none"]].concat())?;
    let linked: BTreeSet<_> = tree.lines().map(|line| line.split(" (").next()).collect();
    let metadata = cargo(&["metadata", "--format-version", "1", "--filter-platform", target])?;
    let Metadata { packages } = serde_json::from_str(&metadata)?;

    // Many crates have the very same text, which is printed once.
    let mut users = BTreeMap::<String, Vec<String>>::new();
    for own in &packages {
        let title = format!("{} v{}", own.name, own.version);
        // The page's bindings are a part of uplane.
        if linked.contains(&Some(&title)) && !own.name.starts_with("uplane-") {
            for text in own.notices().with_context(|| format!("cannot credit {title}"))? {
                users.entry(text).or_default().push(title.clone());
            }
        }
    }
    let mut notices: Vec<_> = users.into_iter().collect();
    notices.sort_by_key(|(_, users)| !users.iter().any(|user| user.starts_with("uplane ")));

    println!(
        "uplane is under the MIT licence or the Apache License 2.0, at your option. So is Rust's standard"
    );
    println!(
        "library, which is a part of it (Copyright The Rust Project Developers). Here are the notices of"
    );
    println!("uplane and of each crate in it.");
    for (text, users) in notices {
        println!("\n{RULE}\n{}\n{RULE}\n\n{text}", users.join("\n"));
    }
    Ok(())
}

impl Crate {
    fn notices(&self) -> Result<Vec<String>> {
        let mut texts = Vec::new();
        for entry in self.manifest_path.with_file_name("").read_dir()? {
            let entry = entry?;
            let name = entry.file_name().to_string_lossy().to_lowercase();
            if NOTICE_FILES.iter().any(|start| name.starts_with(start)) && entry.path().is_file() {
                texts.push(
                    fs::read_to_string(entry.path())?.replace("\r\n", "\n").trim().to_owned(),
                );
            }
        }
        if texts.is_empty() {
            let license = self.license.as_deref().unwrap_or_default();
            let offers_apache = license.contains("Apache-2.0") && !license.contains("AND");
            ensure!(offers_apache, "it has no licence file, and is under `{license}`");
            let by = if self.authors.is_empty() {
                "its authors".to_owned()
            } else {
                self.authors.join(", ")
            };
            texts.push(format!("By {by}. Used under the Apache License 2.0, whose text is above."));
        }
        Ok(texts)
    }
}

fn cargo(arguments: &[&str]) -> Result<String> {
    let mut command = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    let output = command.args(arguments).arg("--locked").stderr(Stdio::inherit()).output()?;
    ensure!(output.status.success(), "cargo {} failed", arguments[0]);
    Ok(String::from_utf8(output.stdout)?)
}
