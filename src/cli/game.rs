//! The names that `--engine` takes, and how each game builds a package.

use crate::script::{Dialect, Engine};

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum Game {
    Ue1,
    Ue2,
    Ue3,
    #[value(aliases = ["unreal1", "unrealgold"])]
    Unreal,
    #[value(alias = "ut")]
    Ut99,
    #[value(alias = "ut2k3")]
    Ut2003,
    #[value(alias = "ut2k4")]
    Ut2004,
    Ut3,
    Udk,
}

impl Game {
    pub fn engine(self) -> Engine {
        match self {
            Self::Ue1 | Self::Unreal | Self::Ut99 => Engine::Ue1,
            Self::Ue2 | Self::Ut2003 | Self::Ut2004 => Engine::Ue2,
            Self::Ue3 | Self::Ut3 | Self::Udk => Engine::Ue3,
        }
    }

    /// The language that its script is read in. What is generated keeps to [`Self::engine`].
    pub fn dialect(self) -> Dialect {
        match self {
            Self::Ut99 => Dialect::Ut469,
            _ => self.engine().into(),
        }
    }

    /// Numbered steps, one on each line.
    pub fn build_steps(self, package: &str) -> String {
        let ini = match self {
            Self::Unreal => "System/Unreal.ini",
            Self::Ut99 => "System/UnrealTournament.ini",
            Self::Ut2003 => "System/UT2003.ini",
            Self::Ut2004 => "System/UT2004.ini",
            Self::Ue1 | Self::Ue2 => "the game's .ini file",
            Self::Ut3 => "UTGame/Config/UTEditor.ini",
            Self::Ue3 | Self::Udk => "UDKGame/Config/DefaultEngine.ini",
        };
        let (folder, section, key, build) = match self {
            Self::Ut3 => {
                ("UTGame/Src", "ModPackages", "ModPackages", "Run: UT3.exe make".to_owned())
            }
            Self::Ue3 | Self::Udk => (
                "Development/Src",
                "UnrealEd.EditorEngine",
                "+ModEditPackages",
                "Run: UDK.exe make".to_owned(),
            ),
            _ => (
                "the game's folder, beside System",
                "Editor.EditorEngine",
                "EditPackages",
                format!("In System, delete any old {package}.u and run: ucc make"),
            ),
        };
        format!(
            "  1. Have the {package} folder in {folder}.\n  2. In {ini}, under [{section}], add: {key}={package}\n  3. {build}"
        )
    }

    pub fn commandlet_command(self, package: &str, class: &str) -> String {
        let runner = match self {
            Self::Ut3 => "UT3.exe run",
            Self::Ue3 | Self::Udk => "UDK.exe run",
            _ => "ucc",
        };
        format!("{runner} {package}.{class}")
    }
}
