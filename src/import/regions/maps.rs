//! The levels that a regions file refers to.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::value::Value;
use crate::import::gathered::Import;
use crate::import::options::Options;
use crate::level::Atlas;
use crate::text::{CaselessStr, Code, Diagnostic, Problem, Severity, Span, file_name};

/// Reads the file at a path that is relative to the regions file.
pub type OpenMap<'o> = dyn Fn(&str, &Options) -> Import + 'o;

pub struct Maps<'o> {
    open: &'o OpenMap<'o>,
    atlases: FxHashMap<String, Rc<Atlas>>,
}

impl<'o> Maps<'o> {
    pub fn new(open: &'o OpenMap<'o>) -> Self {
        Self { open, atlases: FxHashMap::default() }
    }

    /// Any error in the level is put at `blamed`.
    pub fn read(&self, path: &str, options: &Options, blamed: Span) -> Result<Import, Problem> {
        let import = (self.open)(&path.replace('\\', "/"), options);
        match import.diagnostics().iter().find(|found| found.severity() == Severity::Error) {
            Some(error) => Err(quoted(error, blamed)),
            None => Ok(import),
        }
    }

    pub fn atlas(&mut self, file: Value<'_>) -> Result<Rc<Atlas>, Problem> {
        let path = file.text()?;
        if let Some(atlas) = self.atlases.get(path) {
            return Ok(Rc::clone(atlas));
        }
        let import = self.read(path, &Options::default().atlas_only(), file.span())?;
        let atlas =
            import.atlas().ok_or_else(|| file.must_be("a built map, or a .t3d file of a level"))?;
        let atlas = Rc::new(atlas.clone());
        self.atlases.insert(path.to_owned(), Rc::clone(&atlas));
        Ok(atlas)
    }
}

/// A map that is held in memory has no folder, so it is known by its file name alone.
pub fn is_same_map(path: &str, other: &str) -> bool {
    file_name(path).is(file_name(other))
}

/// The atlas of an entry, for a value that names something in the level.
pub fn required<'a>(atlas: Option<&'a Atlas>, user: Value<'_>) -> Result<&'a Atlas, Problem> {
    atlas.ok_or_else(|| {
        let message = "this names something in a map, so the entry needs `file`";
        Problem::error(Code::MissingKey, user.span(), message).with_cause("file")
    })
}

/// A message about a level, as one about the place in the regions file that led to it.
pub fn quoted(diagnostic: &Diagnostic, span: Span) -> Problem {
    Problem {
        cause: diagnostic.cause().map(Box::from),
        help: diagnostic.help().map(str::to_owned),
        ..Problem::new(diagnostic.severity(), diagnostic.kind(), span, diagnostic.to_string())
    }
}
