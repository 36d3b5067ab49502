//! The helpers as a package: its classes, where they go, and how each game builds them.

use askama::Template;

use super::class::{Class, class_name, render};
use super::error::Error;
use super::game_packages::is_of_the_game;
use super::helper::Helper;
use super::identifier::Identifier;
use super::library::{DEFAULT_CLASS, Library};
use super::reference::reference_page;
use crate::Game;

/// The name of the package, unless another is chosen.
pub const DEFAULT_PACKAGE: &str = "PlaneLib";

/// A package of the plane helpers for one game.
///
/// ```
/// use uplane::Game;
/// use uplane::generate::Package;
///
/// let package = Package::new(Game::Ut99).only(&["BoxPlaneSide"])?.with_self_test();
/// let names: Vec<_> = package.helpers().iter().map(|helper| helper.name).collect();
/// assert_eq!(names, ["PlaneSide", "BoxPlaneSide"]);
///
/// assert_eq!(package.path_of_self_test(), ["PlaneLib", "Classes", "PlaneMathTest.uc"]);
/// assert!(package.build_steps().contains("EditPackages=PlaneLib"));
/// assert!(package.reference().contains("### BoxPlaneSide"));
/// assert!(!package.functions().contains("class PlaneMath"));
/// # Ok::<(), uplane::generate::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Package {
    game: Game,
    name: Identifier,
    class: Identifier,
    library: Library,
    has_self_test: bool,
}

#[derive(Template)]
#[template(path = "build_steps.txt")]
struct BuildSteps<'a> {
    game: Game,
    package: &'a Identifier,
    /// Where a game of UE1 or UE2 lists its packages.
    ini: &'static str,
    last_step: Option<String>,
}

impl Package {
    /// Every helper, in the class `PlaneMath` of the package `PlaneLib`.
    pub fn new(game: Game) -> Self {
        Self {
            game,
            name: Identifier::known(DEFAULT_PACKAGE),
            class: Identifier::known(DEFAULT_CLASS),
            library: Library::whole(game.engine()),
            has_self_test: false,
        }
    }

    /// Names the package. For online play, use the mod's own.
    #[must_use]
    pub fn named(self, name: Identifier) -> Self {
        Self { name, ..self }
    }

    /// Names the class that holds the helpers.
    #[must_use]
    pub fn with_class(self, class: Identifier) -> Self {
        Self { class, ..self }
    }

    /// Adds a commandlet that checks the helpers inside the game.
    #[must_use]
    pub fn with_self_test(self) -> Self {
        Self { has_self_test: true, ..self }
    }

    /// Keeps only these helpers or groups, and what they call. An empty list keeps them all.
    ///
    /// # Errors
    ///
    /// If a name is not known.
    pub fn only(self, names: &[impl AsRef<str>]) -> Result<Self, Error> {
        Ok(Self { library: Library::only(self.game.engine(), names)?, ..self })
    }

    /// The helpers that it holds, in the order of the catalogue.
    pub fn helpers(&self) -> &[&'static Helper] {
        &self.library.helpers
    }

    /// The class of helpers, and then any self-test.
    ///
    /// # Errors
    ///
    /// If the class or the package has the name of one of the game's, or the self-test's name would
    /// not be legal.
    pub fn classes(&self) -> Result<Vec<Class>, Error> {
        self.check_name()?;
        let class = class_name(&self.class)?;
        let mut classes = vec![Class { text: self.library.class(&class), name: class.clone() }];
        if self.has_self_test {
            let name = self.test_class();
            if let Err(cause) = name.parse::<Identifier>() {
                return Err(Error::SelfTestName(name, cause));
            }
            let text = self.library.self_test(&class, &name, &self.test_command());
            classes.push(Class { name, text });
        }
        Ok(classes)
    }

    /// The folders and the file name of a class, below where the game keeps its packages' sources.
    pub fn path_of(&self, class: &Class) -> [String; 3] {
        self.path_of_name(&class.name)
    }

    /// The same for the self-test, whether or not the package has one.
    pub fn path_of_self_test(&self) -> [String; 3] {
        self.path_of_name(&self.test_class())
    }

    fn path_of_name(&self, class: &str) -> [String; 3] {
        [self.name.to_string(), "Classes".to_owned(), format!("{class}.uc")]
    }

    /// The bare functions, to paste into a class.
    pub fn functions(&self) -> String {
        self.library.inline()
    }

    /// A page of Markdown with the signature and the description of each of its helpers.
    pub fn reference(&self) -> String {
        reference_page(self.game.engine(), self.helpers())
    }

    /// How to build the package in its game, as numbered steps with one on each line.
    pub fn build_steps(&self) -> String {
        self.steps(
            self.has_self_test.then(|| format!("Run the self-test: {}", self.test_command())),
        )
    }

    /// The same for a package that holds this mutator, with the step that starts it.
    ///
    /// # Errors
    ///
    /// If the package has the name of one of the game's.
    pub fn mutator_steps(&self, mutator: &Class) -> Result<String, Error> {
        self.check_name()?;
        let command = format!("open YourMap?Mutator={}.{}", self.name, mutator.name);
        Ok(self.steps(Some(format!("In the game's console, type: {command}"))))
    }

    fn check_name(&self) -> Result<(), Error> {
        if is_of_the_game(&self.name, self.game.engine()) {
            return Err(Error::GamePackage(self.name.to_string()));
        }
        Ok(())
    }

    fn steps(&self, last_step: Option<String>) -> String {
        let ini = match self.game {
            Game::Unreal => "System/Unreal.ini",
            Game::Ut99 => "System/UnrealTournament.ini",
            Game::Ut2003 => "System/UT2003.ini",
            Game::Ut2004 => "System/UT2004.ini",
            _ => "the game's .ini file",
        };
        render(&BuildSteps { game: self.game, package: &self.name, ini, last_step })
    }

    fn test_class(&self) -> String {
        format!("{}Test", self.class)
    }

    fn test_command(&self) -> String {
        let runner = match self.game {
            Game::Ut3 => "UT3.exe run",
            Game::Ue3 | Game::Udk => "UDK.exe run",
            _ => "ucc",
        };
        format!("{runner} {}.{}", self.name, self.test_class())
    }
}
