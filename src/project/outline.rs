//! The functions that a user can choose from.

use super::scripts::Scripts;
use crate::eval::given_class;
use crate::lang::ast::Notation;
use crate::text::{Source, file_stem};

/// One of [`Scripts::functions`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Declared<'s> {
    /// The name of its source, such as `Rocket.uc` or `MyMod.u/Rocket.uc`.
    pub file: &'s str,
    /// The class that declares it.
    pub class: &'s str,
    /// The state that declares it, if one does.
    pub state: Option<&'s str>,
    /// Its own name.
    pub name: &'s str,
}

impl Scripts {
    /// What [`Evaluator::set_self`](crate::eval::Evaluator::set_self) takes for the class of that source:
    /// its name, after one of its folders if a namesake would otherwise be meant.
    ///
    /// ```
    /// use uplane::{Scripts, Source};
    ///
    /// let ball = |name| Source::new(name, "class Ball extends Actor;");
    /// let scripts = Scripts::load([ball("New/Ball.uc")?, ball("Old/Ball.uc")?], None)?;
    /// assert_eq!(scripts.class_of("New/Ball.uc").unwrap(), "Ball");
    /// assert_eq!(scripts.class_of("Old/Ball.uc").unwrap(), "Old.Ball");
    /// # Ok::<(), uplane::Diagnostic>(())
    /// ```
    pub fn class_of(&self, source: &str) -> Option<String> {
        let program = self.program();
        let id =
            program.input_classes().find(|&id| program.class(id).file.source.name() == source)?;
        let class = program.class(id);
        let in_folders = class
            .file
            .folders()
            .rev()
            .map(|folder| format!("{}.{}", file_stem(folder), class.name));
        let paths: Vec<_> = [class.name.to_owned()].into_iter().chain(in_folders).collect();
        let meant = |path: &String| given_class(program, Source::from_text("", path).whole()).ok();
        // If no path tells it from a namesake, one that is refused as ambiguous says so.
        [Some(id), None]
            .iter()
            .find_map(|&wanted| paths.iter().find(|path| meant(path) == wanted))
            .cloned()
    }

    /// The functions that are written in these classes. Operators and natives are left out.
    ///
    /// ```
    /// use uplane::{Scripts, Source};
    ///
    /// let code = "class Ball extends Actor; function Drop() {} state Rolling { function Stop() {} }";
    /// let scripts = Scripts::load([Source::new("Ball.uc", code)?], None)?;
    /// let names: Vec<_> = scripts.functions().iter().map(|one| (one.state, one.name)).collect();
    /// assert_eq!(names, [(None, "Drop"), (Some("Rolling"), "Stop")]);
    /// # Ok::<(), uplane::Diagnostic>(())
    /// ```
    pub fn functions(&self) -> Vec<Declared<'_>> {
        let program = self.program();
        let mut declared = Vec::new();
        for class in program.input_classes().map(|id| program.class(id)) {
            let in_states =
                class.ast.states.iter().map(|state| (Some(state.name.as_str()), &state.functions));
            for (state, functions) in [(None, &class.ast.functions)].into_iter().chain(in_states) {
                let written = functions.iter().filter(|function| {
                    function.notation == Notation::Call && function.code.is_some()
                });
                declared.extend(written.map(|function| Declared {
                    file: class.file.source.name(),
                    class: class.name,
                    state,
                    name: function.name.as_str(),
                }));
            }
        }
        declared
    }
}
