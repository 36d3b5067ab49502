//! A choice of helpers for one engine.

use askama::Template;

use super::catalogue::CATALOGUE;
use super::class::{sealed, with_crlf};
use super::error::Error;
use super::helper::Helper;
use crate::lang::{Engine, ScriptFile};
use crate::text::CaselessStr;

pub const DEFAULT_CLASS: &str = "PlaneMath";

#[derive(Clone, Debug)]
pub struct Library {
    pub(super) engine: Engine,
    /// In catalogue order, and never empty.
    pub(super) helpers: Vec<&'static Helper>,
}

#[derive(Template)]
#[template(path = "class.uc", escape = "none")]
struct ClassTemplate<'a> {
    class: &'a str,
    engine: Engine,
    first_helper: &'a str,
    functions: &'a str,
}

impl Library {
    pub fn whole(engine: Engine) -> Self {
        let helpers = CATALOGUE.iter().collect();
        Self { engine, helpers }
    }

    /// The named helpers and groups, with all that they call. No names means all.
    pub fn only(engine: Engine, names: &[impl AsRef<str>]) -> Result<Self, Error> {
        let mut pending = Vec::new();
        for name in names.iter().map(|name| name.as_ref().trim()) {
            let before = pending.len();
            pending.extend(
                CATALOGUE.iter().filter(|helper| name.is_any(&[helper.name, helper.group])),
            );
            if pending.len() == before {
                return Err(Error::UnknownHelper(name.to_owned()));
            }
        }
        let mut chosen = Vec::new();
        while let Some(helper) = pending.pop() {
            if !chosen.contains(&helper.name) {
                chosen.push(helper.name);
                pending.extend(helper.calls());
            }
        }
        let mut library = Self::whole(engine);
        library.helpers.retain(|helper| names.is_empty() || chosen.contains(&helper.name));
        Ok(library)
    }

    fn functions(&self) -> String {
        let scripts: Vec<_> =
            self.helpers.iter().map(|helper| helper.script(self.engine)).collect();
        scripts.join("\n")
    }

    /// Bare functions, to paste into a class.
    pub fn inline(&self) -> String {
        with_crlf(&self.functions())
    }

    pub fn class(&self, class: &str) -> String {
        let template = ClassTemplate {
            class,
            engine: self.engine,
            first_helper: self.helpers[0].name,
            functions: &self.functions(),
        };
        sealed("class.uc", &template)
    }

    /// The class, ready for the evaluator.
    pub fn script_file(&self) -> ScriptFile {
        ScriptFile::standalone("<PlaneMath>", self.class(DEFAULT_CLASS))
    }
}
