//! Ways of writing defaults, most of them slightly wrong.
//!
//! A case is the lines of a block, or a whole block. Its result is each part of `Parent` that it
//! changes. The evaluator must hold the same, and `check` must tell when that is not what `import`
//! lists.

use fastrand::Rng;

use super::cases::{joined, listed, pick};
use crate::batch::Batch;
use crate::installation::Installation;
use crate::recording::{Build, Difference, Observation};
use crate::topic::Topic;
use uplane::import::{Import, Options, Record, read_all};
use uplane::{Diagnostic, Game, Plane, Scripts, Severity};

const MEMBERS: [&str; 4] = ["X", "Y", "Z", "W"];

const RANDOM_CASES: usize = 700;

/// Each of `Parent`'s planes: its name in a result, and its address.
const PLANES: [(&str, &str); 4] = [("A", "A"), ("L0", "L"), ("L1", "L(1)"), ("M.P", "M.P")];

/// What `Parent` has in each of them.
const INHERITED: [f32; 4] = [11.0, 12.0, 13.0, 14.0];

/// What a slip of the hand adds.
const SLIPS: [&str; 20] = [
    " ", " ", " ", " ", "\t", ",", ",", "(", ")", "=", ";", "|", "\n", "//", "/*", "*/", "\"", ".",
    "[1]", "x",
];

pub struct Defaults;

struct Writer<'r>(&'r mut Rng);

impl Writer<'_> {
    fn pick(&mut self, choices: &[&str]) -> String {
        pick(self.0, choices).to_owned()
    }

    fn float(&mut self) -> String {
        match self.0.u8(..8) {
            0 => self.pick(&[
                "+00001.500000",
                "-.25",
                "3.f",
                "1e-3",
                "2.5E+2",
                "-0.0",
                "Height",
                "1/2",
                "",
            ]),
            1 | 2 => format!("{}.{}", self.0.i8(-9..=9), self.0.u16(1..1000)),
            _ => self.0.u8(1..=9).to_string(),
        }
    }

    /// Some of the members, in any order.
    fn structure(
        &mut self,
        members: &[&'static str],
        mut value: impl FnMut(&mut Self, &str) -> String,
    ) -> String {
        let mut members = members.to_vec();
        self.0.shuffle(&mut members);
        members.truncate(self.0.usize(1..=4));
        format!(
            "({})",
            joined(members.into_iter().map(|name| format!("{name}={}", value(self, name))), ",")
        )
    }

    fn value(&mut self, name: &str) -> String {
        match name {
            "F" => self.float(),
            "I" | "Two" | "Two[1]" => {
                self.pick(&["7", "-5", "+5", "1.9", "0x10", "Height", "4294967297", ""])
            }
            "B" => self.pick(&["7", "300", "-1", "1.5", "K_Deck", ""]),
            "T" => self.pick(&["True", "false", "1", "0", "2", "yes", "\"True\"", ""]),
            "E" => self.pick(&["K_Deck", "k_water", "1", "7", "\"K_Deck\"", "Other", ""]),
            "S" => self.pick(&[
                "\"new\"",
                "\"a,b) c\"",
                "\"a|b//c\"",
                "\"a\\\\b\"",
                "\"\"",
                "bare-word.x",
                "",
            ]),
            "N" => self.pick(&["Harbour", "\"Harbour\"", "'Harbour'", "Harbour.Deck", "None", ""]),
            "V" => self.structure(&MEMBERS[..3], |writer, _| writer.float()),
            "R" => self.structure(&["Pitch", "Yaw", "Roll"], |writer, _| writer.value("I")),
            "M" => self.structure(
                &["P", "P", "F", "I", "Two", "Two[1]", "B", "T", "E", "S", "N"],
                Self::value,
            ),
            "D" => format!("({})", joined((0..self.0.u8(..3)).map(|_| self.value("P")), ",")),
            _ => self.structure(&MEMBERS, |writer, _| writer.float()),
        }
    }

    fn line(&mut self) -> String {
        let name = match self.0.u8(..8) {
            0..4 => self.pick(&["A", "A", "a", "L", "L(0)", "L(1)", "L(1)", "L[1]", "L(2)"]),
            4 | 5 => "M".to_owned(),
            _ => self.pick(&["D", "V", "R", "F", "I", "B", "T", "E", "S", "N"]),
        };
        format!("{name}={}", self.value(&name))
    }

    fn block(&mut self) -> String {
        let mut text = self.line();
        if self.0.u8(..3) == 0 {
            text += &(self.pick(&["\n", "\n", "\n\t", " ", ";", "|", " // "]) + &self.line());
        }
        for _ in 0..self.0.u8(..3) {
            let at = self.0.usize(..text.len());
            match self.0.u8(..5) {
                0 => _ = text.remove(at),
                _ => text.insert_str(at, &self.pick(&SLIPS)),
            }
        }
        text
    }
}

/// A negative index makes the compiler write over whatever lies before the variable.
fn has_negative_index(block: &str) -> bool {
    let mut lines = block.split(['\n', '|']);
    lines.any(|line| {
        let index = line.split('=').next().and_then(|name| name.split_once('('));
        index.is_some_and(|(_, index)| index.trim_start().starts_with('-'))
    })
}

fn mentions(text: &str, part: &str) -> bool {
    text.to_ascii_lowercase().contains(&part.to_ascii_lowercase())
}

fn batch<'c>(cases: impl Iterator<Item = &'c str>) -> Batch {
    let blocks = cases.map(|case| {
        if mentions(case, "defaultproperties") {
            case.to_owned()
        } else {
            format!("defaultproperties\n{{\n{case}\n}}")
        }
    });
    Batch::new("Parent", blocks).with("Parent", include_str!("../script/Parent.uc"))
}

/// The plane of that name in a result.
fn held(result: &str, name: &str) -> [f32; 4] {
    let changed = result.split(" ; ").find_map(|part| part.strip_prefix(name)?.strip_prefix(' '));
    let numbers =
        changed.and_then(|part| super::cases::numbers(&part.replace(' ', ",")).try_into().ok());
    numbers.unwrap_or(INHERITED)
}

/// A record's name as [`PLANES`] spells it, where `L[ 1 ]` is `L(1)` and `L(0)` is `L`.
fn address(name: &str) -> String {
    let Some((variable, index)) = name.split_once(['(', '[']) else { return name.to_owned() };
    match index.trim_end_matches([')', ']']).trim().parse::<usize>() {
        Ok(0) => variable.trim().to_owned(),
        Ok(number) => format!("{}({number})", variable.trim()),
        Err(_) => name.to_owned(),
    }
}

/// What `import` makes of one case.
struct Listing<'i> {
    records: Vec<&'i Record>,
    has_error: bool,
}

impl<'i> Listing<'i> {
    fn new(import: &'i Import, file: &str) -> Self {
        let is_error =
            |said: &Diagnostic| said.file() == file && said.severity() == Severity::Error;
        Self {
            records: import.records().iter().filter(|record| record.file() == file).collect(),
            has_error: import.diagnostics().iter().any(is_error),
        }
    }

    /// The plane at that address. `None` if it is not listed and an error may be the reason.
    fn plane(&self, wanted: &str) -> Option<[f32; 4]> {
        let is_wanted = |record: &&&Record| address(&record.name()).eq_ignore_ascii_case(wanted);
        match self.records.iter().rfind(is_wanted) {
            Some(record) => Some(record.plane().into()),
            None if self.has_error => None,
            None => Some(INHERITED),
        }
    }
}

/// What is wrong with what `dropped-default` says of a case.
fn fault_of_check(findings: &[&Diagnostic], listing: &Listing<'_>, result: &str) -> Option<String> {
    // Adding zero turns a negative zero into a plain one.
    let shown = |plane: [f32; 4]| Plane::from(plane.map(|member| member + 0.0)).to_string();
    if findings.is_empty() {
        return PLANES.iter().find_map(|&(name, address)| {
            let listed = shown(listing.plane(address)?);
            (listed != shown(held(result, name)))
                .then(|| format!("finds nothing, though import gives {address} as {listed}"))
        });
    }
    let truths =
        PLANES.map(|(name, own)| format!("`{own}` would hold {}", Plane::from(held(result, name))));
    // A plane that is none of `PLANES`, such as one past the end of an array, holds nothing.
    let is_claim = |message: &&str| {
        message.contains(" would hold ")
            && PLANES.iter().any(|(_, own)| mentions(message, &format!("`{own}`")))
    };
    let mut claims = findings.iter().map(|finding| finding.message()).filter(is_claim);
    claims.find(|claim| !truths.iter().any(|truth| mentions(claim, truth))).map(str::to_owned)
}

impl Topic for Defaults {
    fn name(&self) -> &'static str {
        "defaults"
    }

    fn cases(&self, _: Game, rng: &mut Rng) -> Vec<String> {
        let random = (0..RANDOM_CASES).map(|_| Writer(rng).block());
        listed(include_str!("defaults.txt"))
            .chain(random.filter(|block| !has_negative_index(block)))
            .collect()
    }

    fn observe(&self, game: &Installation, cases: &[&str]) -> anyhow::Result<Vec<String>> {
        batch(cases.iter().copied()).in_game(game)
    }

    fn differences(&self, build: &Build, observations: &[Observation]) -> Vec<Difference> {
        let batch = batch(observations.iter().map(|observed| &*observed.case));
        let sources: Vec<_> = batch.sources();
        let files: Vec<_> =
            sources.iter().map(|source| (source.name(), source.text().as_bytes())).collect();
        let import = read_all(&files, &Options::default()).expect("the classes are text");
        let scripts = Scripts::load(sources.clone(), Some(build.engine)).expect("they are small");
        let mut findings = scripts.check();
        findings.retain(|finding| finding.code() == "dropped-default");

        // The cases come first among the sources.
        let of_check = sources.iter().zip(observations).filter_map(|(source, observed)| {
            let file = source.name();
            let findings: Vec<_> = findings.iter().filter(|found| found.file() == file).collect();
            let fault = fault_of_check(&findings, &Listing::new(&import, file), &observed.result)?;
            Some(observed.difference("check", fault))
        });
        batch.differences(build, observations).into_iter().chain(of_check).collect()
    }
}
