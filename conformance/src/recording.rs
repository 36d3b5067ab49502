//! The files of `recordings`: a folder for each build, and in it a file for each topic.
//!
//! A file starts with `# key: value` lines. Each further line is a case, a tab and its result.

use std::path::{Path, PathBuf};

use anyhow::Context;

use uplane::Game;
use uplane::eval::FloatModel;

/// What stand for the characters that would end a case.
const STAND_INS: [(&str, &str); 2] = [("\n", "¶"), ("\t", "→")];

/// The game that gave a recording, and how the evaluator is to be set to match it.
#[derive(Clone)]
pub struct Build {
    pub name: String,
    pub engine: Game,
    pub model: FloatModel,
}

impl Build {
    /// `UT99 469d, Linux x86-64` is kept in `ut99-469d-linux-x86-64`.
    pub fn folder(&self) -> PathBuf {
        let words = self.name.split([' ', ',']).filter(|word| !word.is_empty());
        root().join(words.collect::<Vec<_>>().join("-").to_lowercase())
    }
}

#[derive(Clone, Debug)]
pub struct Observation {
    pub case: String,
    pub result: String,
}

impl Observation {
    pub fn difference(&self, part: &'static str, result: impl Into<String>) -> Difference {
        Difference { observation: self.clone(), part, result: result.into() }
    }
}

/// A case where a part of uplane does not do what the game did.
#[derive(Debug)]
pub struct Difference {
    observation: Observation,
    /// Such as "the evaluator".
    part: &'static str,
    result: String,
}

impl std::fmt::Display for Difference {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self { observation: Observation { case, result: in_game }, part, result } = self;
        write!(f, "{}\n  the game: {in_game}\n  {part}: {result}", on_one_line(case))
    }
}

pub struct Recording {
    pub build: Build,
    pub observations: Vec<Observation>,
}

pub fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("recordings")
}

pub fn on_one_line(case: &str) -> String {
    STAND_INS.iter().fold(case.to_owned(), |case, (real, stand_in)| case.replace(real, stand_in))
}

pub fn from_one_line(line: &str) -> String {
    STAND_INS.iter().fold(line.to_owned(), |line, (real, stand_in)| line.replace(stand_in, real))
}

impl Recording {
    pub fn to_text(&self, seed: u64) -> String {
        let Build { name, engine, model } = &self.build;
        let mut text =
            format!("# build: {name}\n# engine: {engine}\n# float: {model}\n# seed: {seed}\n");
        for Observation { case, result } in &self.observations {
            text += &format!("{}\t{result}\n", on_one_line(case));
        }
        text
    }

    pub fn parse(text: &str) -> anyhow::Result<Self> {
        let (header, body): (Vec<_>, Vec<_>) =
            text.lines().partition(|line| line.starts_with("# "));
        let value_of = |key: &str| {
            let found = header.iter().find_map(|line| line.strip_prefix(&format!("# {key}: ")));
            found.with_context(|| format!("there is no `# {key}:` line"))
        };
        let build = Build {
            name: value_of("build")?.to_owned(),
            engine: value_of("engine")?.parse()?,
            model: value_of("float")?.parse()?,
        };
        let observations = body.iter().map(|line| {
            let (case, result) =
                line.split_once('\t').with_context(|| format!("no tab in `{line}`"))?;
            Ok(Observation { case: from_one_line(case), result: result.to_owned() })
        });
        Ok(Self { build, observations: observations.collect::<anyhow::Result<_>>()? })
    }
}
