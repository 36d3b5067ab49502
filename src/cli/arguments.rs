//! Options that several commands share.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use glam::DVec3;

use crate::import::Options;
use crate::lang::Game;
use crate::level::Probe;
use crate::text::literal::{self, PropertyValue};
use crate::text::plane_literal::members;
use crate::text::{CaselessStr, Fragment, number};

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
}

impl Selection {
    pub fn options(&self) -> Options {
        let options = if self.brushes { Options::default().brushes() } else { Options::default() };
        self.owner.iter().fold(options, |options, pattern| options.owner(pattern))
    }
}

/// `4,0,9`, or a vector as it is printed or as script has it.
pub fn coordinates(text: &str) -> Result<DVec3, &'static str> {
    let text = text.trim();
    let numbers =
        if text.contains('=') { named_coordinates(text) } else { listed_coordinates(text) };
    let finite = numbers.map(DVec3::from).filter(|vector| vector.as_vec3().is_finite());
    finite.ok_or("expected three finite numbers, such as 4,0,-9.5 or (X=4,Y=0,Z=-9.5)")
}

fn named_coordinates(text: &str) -> Option<[f64; 3]> {
    let Ok(("", PropertyValue::Group(group))) = literal::group(Fragment::unplaced(text)) else {
        return None;
    };
    Some(members(&group, ["X", "Y", "Z"]).ok()?.map(Option::unwrap_or_default))
}

fn listed_coordinates(text: &str) -> Option<[f64; 3]> {
    let list = text.strip_start("vect(").and_then(|rest| rest.strip_suffix(')')).unwrap_or(text);
    let numbers: Option<Vec<f64>> =
        list.split(',').map(|part| number::parse(part.trim())).collect();
    numbers?.try_into().ok()
}

pub fn direction(text: &str) -> Result<DVec3, &'static str> {
    Some(coordinates(text)?)
        .filter(|dir| dir.as_vec3() != glam::Vec3::ZERO)
        .ok_or("a direction cannot be zero")
}

#[derive(clap::Args)]
pub struct RayOptions {
    /// Where the ray starts
    #[arg(long, value_name = "X,Y,Z", value_parser = coordinates, allow_hyphen_values = true, requires = "dir")]
    from: Option<DVec3>,
    /// Its direction, of any length. T counts lengths of it
    #[arg(long, value_name = "X,Y,Z", value_parser = direction, allow_hyphen_values = true, requires = "from")]
    dir: Option<DVec3>,
}

impl RayOptions {
    pub fn probe(&self) -> Option<Probe> {
        self.from.zip(self.dir).map(|(start, dir)| Probe { start, dir })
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
