//! Makes every safe fix, in memory.

use std::collections::BTreeMap;
use std::io;

use super::checking::{Checked, check};
use super::input::Input;
use crate::lang::Game;
use crate::text::{Fix, MAX_NESTING, patched};
use crate::workers::Workers;

/// A fix that lies inside another waits for the next pass.
const MAX_PASSES: usize = 2 * MAX_NESTING;

/// What [`fix`] gives.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Fixed {
    /// The files that have changed, in the order of the inputs.
    pub files: Vec<FixedFile>,
    /// The findings in the files as they were given.
    pub before: Checked,
    /// The findings that are left.
    pub after: Checked,
}

/// A file with its fixes made. Every other byte is as it was, and so is its encoding.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FixedFile {
    /// Its position among the inputs.
    pub position: usize,
    /// The bytes that were read.
    pub original: Vec<u8>,
    /// The bytes to save.
    pub fixed: Vec<u8>,
    /// How many findings were fixed.
    pub fix_count: usize,
}

impl Fixed {
    /// Gives up the fixes to one input, as when it cannot be saved. Its findings are then left.
    pub fn revert(&mut self, position: usize) {
        self.files.retain(|file| file.position != position);
        let findings = &mut self.after.findings;
        findings.retain(|(own, _)| *own != position);
        findings.extend(self.before.findings.iter().filter(|(own, _)| *own == position).cloned());
        findings.sort_by_key(|&(position, _)| position);
    }
}

/// Checks the files and makes each fix whose intent is certain, again and again until none is left.
/// Packages are checked with the rest, and never changed.
///
/// ```
/// use uplane::project::{Alone, fix};
///
/// let class = b"class Pit extends Object; function float Tiny() { return 1.0e-5; }";
/// let fixed = fix(&[("Pit.uc", &class[..])], None, &Alone);
/// assert!(fixed.files[0].fixed.ends_with(b"return 0.00001; }"));
/// assert_eq!(fixed.after.findings().count(), 0);
/// ```
pub fn fix(inputs: &[impl Input], game: Option<Game>, workers: &impl Workers) -> Fixed {
    let mut drafts = workers.map("reading", inputs, |input| Draft { input, bytes: input.bytes() });
    let mut files = BTreeMap::new();
    let before = check(&drafts, game, workers);
    let mut after = before.clone();
    for _ in 0..MAX_PASSES {
        let fixes = safe_fixes(&after);
        if fixes.is_empty() {
            break;
        }
        for (position, fixes) in fixes {
            let Ok(bytes) = &mut drafts[position].bytes else { continue };
            let file = files.entry(position).or_insert_with(|| FixedFile {
                position,
                original: bytes.clone(),
                fixed: Vec::new(),
                fix_count: 0,
            });
            let (fixed, count) = patched(bytes, fixes);
            bytes.clone_from(&fixed);
            file.fixed = fixed;
            file.fix_count += count;
        }
        after = check(&drafts, game, workers);
    }
    Fixed { files: files.into_values().collect(), before, after }
}

/// By the position of their input.
fn safe_fixes(checked: &Checked) -> BTreeMap<usize, Vec<&Fix>> {
    let mut fixes = BTreeMap::<_, Vec<_>>::new();
    for (position, finding) in &checked.findings {
        if let Some(fix) = finding.safe_fix() {
            fixes.entry(*position).or_default().push(fix);
        }
    }
    fixes
}

/// An input as the fixes so far have left it.
struct Draft<'i, I> {
    input: &'i I,
    bytes: io::Result<Vec<u8>>,
}

impl<I: Input> Input for Draft<'_, I> {
    fn name(&self) -> &str {
        self.input.name()
    }

    fn bytes(&self) -> io::Result<Vec<u8>> {
        match &self.bytes {
            Ok(bytes) => Ok(bytes.clone()),
            Err(error) => Err(io::Error::new(error.kind(), error.to_string())),
        }
    }

    fn is_named(&self) -> bool {
        self.input.is_named()
    }
}
