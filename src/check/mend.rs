//! Makes every safe fix, in memory.

use crate::lang::{Includes, ScriptFile};
use crate::text::{CaselessStr, MAX_NESTING, patched};
use crate::workers::Workers;
use crate::{Diagnostic, Game, Scripts, Source};

/// A fix that lies inside another waits for the next pass.
const MAX_PASSES: usize = 2 * MAX_NESTING;

/// A file that is known to load.
pub struct Draft {
    name: String,
    pub original: Vec<u8>,
    /// `None` until a fix is made.
    pub mended: Option<Vec<u8>>,
    pub fixes: usize,
    pub original_findings: Vec<Diagnostic>,
    pub remaining_findings: Vec<Diagnostic>,
}

impl Draft {
    pub fn new(name: &str, original: Vec<u8>, includes: &Includes) -> Result<Self, Diagnostic> {
        let draft = Self {
            name: name.to_owned(),
            original,
            mended: None,
            fixes: 0,
            original_findings: Vec::new(),
            remaining_findings: Vec::new(),
        };
        draft.load(includes).map(|_| draft)
    }

    fn is_config(&self) -> bool {
        self.name.ends_in(".ini")
    }

    fn contents(&self) -> &[u8] {
        self.mended.as_deref().unwrap_or(&self.original)
    }

    fn load(&self, includes: &Includes) -> Result<ScriptFile, Diagnostic> {
        ScriptFile::load(Source::new(&self.name, self.contents())?, includes)
    }

    /// Whether there was anything to fix.
    fn fix(&mut self) -> bool {
        let mut fixes = self.remaining_findings.iter().filter_map(Diagnostic::safe_fix).peekable();
        if fixes.peek().is_none() {
            return false;
        }
        let (contents, count) = patched(self.contents(), fixes);
        (self.mended, self.fixes) = (Some(contents), self.fixes + count);
        true
    }
}

/// Checks the files together and fixes them, again and again until nothing is left to fix. The
/// classes of packages are checked with them and cannot be fixed, so their findings are returned.
pub fn mend(
    drafts: &mut [Draft],
    compiled: &[Source],
    includes: &Includes,
    game: Option<Game>,
    workers: &impl Workers,
) -> Result<Vec<Diagnostic>, Diagnostic> {
    let mut pass = 0;
    loop {
        let classes: Vec<_> = drafts.iter().filter(|draft| !draft.is_config()).collect();
        let mut files = workers.map("reading", &classes, |draft| draft.load(includes));
        files.extend(compiled.iter().map(|source| ScriptFile::load(source.clone(), includes)));
        let scripts = Scripts::parse(files.into_iter().collect::<Result<_, _>>()?, game, workers);
        let mut by_class = scripts.findings_by_class(workers).into_iter();
        let mut has_changed = false;
        for draft in drafts.iter_mut() {
            let findings = if draft.is_config() {
                scripts.check_config(&Source::new(&draft.name, draft.contents())?)
            } else {
                by_class.next().unwrap_or_default()
            };
            if pass == 0 {
                draft.original_findings.clone_from(&findings);
            }
            draft.remaining_findings = findings;
            has_changed |= pass < MAX_PASSES && draft.fix();
        }
        if !has_changed {
            return Ok(by_class.flatten().collect());
        }
        pass += 1;
    }
}
