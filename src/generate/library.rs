//! A choice of helpers for one engine.

use askama::Template;

use super::catalogue::CATALOGUE;
use super::class::{sealed, with_crlf};
use super::error::Error;
use super::helper::Helper;
use super::self_test::commandlet;
use crate::lang::lexer::tokenize;
use crate::lang::{Engine, ScriptFile};
use crate::text::CaselessStr;

/// The name of the class that holds the helpers, unless another is chosen.
pub const DEFAULT_CLASS: &str = "PlaneMath";

#[derive(Clone, Debug)]
pub struct Library {
    engine: Engine,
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
        if names.is_empty() {
            return Ok(Self::whole(engine));
        }
        let mut pending = Vec::new();
        for name in names.iter().map(|name| name.as_ref().trim()) {
            let is_meant = |helper: &&Helper| name.is_any(&[helper.name, helper.group]);
            let meant: Vec<_> = CATALOGUE.iter().filter(is_meant).collect();
            if meant.is_empty() {
                return Err(Error::UnknownHelper(name.to_owned()));
            }
            pending.extend(meant);
        }
        let mut chosen = Vec::new();
        while let Some(helper) = pending.pop() {
            if !chosen.contains(&helper.name) {
                chosen.push(helper.name);
                pending.extend(helpers_named_in(&helper.script(engine)));
            }
        }
        let helpers = CATALOGUE.iter().filter(|helper| chosen.contains(&helper.name)).collect();
        Ok(Self { engine, helpers })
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

    /// The commandlet `test_class`, which tests the helpers in `class` and is run by `command`.
    pub fn self_test(&self, class: &str, test_class: &str, command: &str) -> String {
        commandlet(self.engine, &self.helpers, class, test_class, command)
    }

    /// The class, ready for the evaluator.
    pub fn script_file(&self) -> ScriptFile {
        ScriptFile::standalone("<PlaneMath>", self.class(DEFAULT_CLASS))
    }
}

fn helpers_named_in(script: &str) -> Vec<&'static Helper> {
    tokenize(script).into_iter().filter_map(|token| Helper::named(&script[token.range()])).collect()
}
