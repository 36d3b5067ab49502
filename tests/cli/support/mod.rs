//! A scratch folder to run the command in, and builders for level fixtures.

mod bytes;
pub mod ground;
pub mod hill;
pub mod package;
pub mod room;
pub mod t3d;

use std::fs;
use std::io::{Seek, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// Starts with a copy of `examples` and of `tests/fixtures`.
pub struct Sandbox(TempDir);

pub struct Run {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Sandbox {
    pub fn new() -> Self {
        let sandbox = Self(tempfile::tempdir().unwrap());
        sandbox.copy(&Path::new(ROOT).join("examples"), "examples");
        sandbox.copy(&Path::new(ROOT).join("tests/fixtures"), "fixtures");
        sandbox
    }

    fn copy(&self, from: &Path, to: &str) {
        if !from.is_dir() {
            return self.write(to, fs::read(from).unwrap());
        }
        for entry in fs::read_dir(from).unwrap().flatten() {
            self.copy(&entry.path(), &format!("{to}/{}", entry.file_name().display()));
        }
    }

    pub fn with(name: &str, contents: impl AsRef<[u8]>) -> Self {
        let sandbox = Self::new();
        sandbox.write(name, contents);
        sandbox
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// `arguments` is split as a shell would.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_uplane"));
        command
            .args(shlex::split(arguments).unwrap())
            .current_dir(self.0.path())
            .env_remove("CLICOLOR_FORCE");
        command
    }

    pub fn run(&self, arguments: &str) -> Run {
        self.pipe(arguments, "")
    }

    pub fn pipe(&self, arguments: &str, input: impl AsRef<[u8]>) -> Run {
        let mut file = tempfile::tempfile().unwrap();
        file.write_all(input.as_ref()).unwrap();
        file.rewind().unwrap();
        let output = self.command(arguments).stdin(file).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Run {
            status: output.status.code().unwrap(),
            out: text(output.stdout),
            err: text(output.stderr),
        }
    }

    /// Each record of `uplane import`, as `owner name meaning x y z w`.
    pub fn records(&self, arguments: &str) -> Vec<String> {
        self.run(&format!("import --format json {arguments}")).records()
    }

    /// The value of each expression.
    pub fn values(
        &self,
        options: &str,
        expressions: impl IntoIterator<Item = String>,
    ) -> Vec<Value> {
        let lines: String = expressions.into_iter().map(|expression| expression + "\n").collect();
        let run = self.pipe(&format!("eval - --format json {options}"), lines).succeeds();
        run.out
            .lines()
            .map(|line| serde_json::from_str::<Value>(line).unwrap()["value"].take())
            .collect()
    }
}

impl Run {
    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, status, "{}{}", self.out, self.err);
        self
    }

    #[track_caller]
    pub fn succeeds(self) -> Self {
        self.exits(0)
    }

    /// Asserts that standard error holds the text.
    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(self.err.contains(text), "`{text}` is not in:\n{}", self.err);
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out)
            .unwrap_or_else(|error| panic!("{error}: {}{}", self.out, self.err))
    }

    pub fn items(&self) -> Vec<Value> {
        self.json().as_array().unwrap().clone()
    }

    pub fn records(&self) -> Vec<String> {
        self.items()
            .iter()
            .map(|record| fields(record, &["owner", "name", "meaning", "x", "y", "z", "w"]))
            .collect()
    }
}

/// Some fields of a JSON object, with spaces between.
pub fn fields(object: &Value, names: &[&str]) -> String {
    let text = |name: &&str| match &object[*name] {
        Value::String(text) => text.clone(),
        Value::Number(number) => number.as_f64().unwrap().to_string(),
        other => other.to_string(),
    };
    names.iter().map(text).collect::<Vec<_>>().join(" ")
}

pub fn members(object: &Value) -> [f32; 4] {
    ["x", "y", "z", "w"].map(|name| object[name].to_string().parse().unwrap())
}

/// Binary fixtures are built, not stored, so `fuzz/run` takes its seeds from here.
pub fn keep_as_seed(name: &str, package: &[u8]) {
    fs::write(Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("seed-{name}.u")), package)
        .unwrap();
}
