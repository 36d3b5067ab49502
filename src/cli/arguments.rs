//! Options that several commands share.

use std::path::PathBuf;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use uplane::Game;
use uplane::import::Options;

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
pub enum Format {
    #[default]
    Text,
    Json,
}

#[derive(clap::Args)]
pub struct DialectOption {
    /// Accept only this engine's language [default: what any engine accepts]
    #[arg(long, ignore_case = true, value_parser = game())]
    pub engine: Option<Game>,
}

pub fn game() -> impl TypedValueParser<Value = Game> {
    let value = |game: &Game| PossibleValue::new(game.names()[0]).aliases(&game.names()[1..]);
    PossibleValuesParser::new(Game::ALL.iter().map(value)).try_map(|name| name.parse::<Game>())
}

/// Which parts of the files are read.
#[derive(clap::Args)]
pub struct Selection {
    /// Use only these classes, sections, actors or brushes, such as "Brush1*". It may be repeated
    #[arg(long, value_name = "GLOB")]
    owner: Vec<String>,
    /// Read a built map's brushes, movers and volumes, in place of its BSP
    #[arg(long)]
    brushes: bool,
    /// Of a regions file, use only the regions that are in this map
    #[arg(long, value_name = "NAME")]
    map: Option<String>,
    /// Also look under this folder for the packages of a map's static meshes. It may be repeated
    #[arg(long, value_name = "DIR")]
    pub packages: Vec<PathBuf>,
    /// Leave out all static meshes, and any terrain that cannot be read
    #[arg(long)]
    ignore_meshes: bool,
}

impl Selection {
    pub fn options(&self) -> Options {
        let options = if self.brushes { Options::default().brushes() } else { Options::default() };
        let options = if self.ignore_meshes { options.ignore_meshes() } else { options };
        let options = self.map.iter().fold(options, |options, name| options.in_map(name));
        self.owner.iter().fold(options, |options, pattern| options.owner(pattern))
    }
}

/// An argument as both Windows and Unix shells read it, wherever one form suits both.
pub fn quoted(argument: &str) -> String {
    let is_plain =
        |c: char| c.is_alphanumeric() || "_-./:".contains(c) || (cfg!(windows) && c == '\\');
    if argument.chars().all(is_plain) {
        argument.to_owned()
    } else if cfg!(windows) || !argument.contains(['"', '$', '`', '\\', '!']) {
        format!("\"{argument}\"")
    } else {
        format!("'{}'", argument.replace('\'', "'\\''"))
    }
}
