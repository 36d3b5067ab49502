//! Places in a level, as a user gives them.

use std::str::FromStr;

use super::atlas::Atlas;
use super::parse::{ParseError, parse_point};
use super::polygon::widened;
use crate::text::{Code, Diagnostic, Severity, abbreviated, number};

/// A point, or the name of an actor that stands for its `Location`.
///
/// ```
/// use uplane::level::Place;
///
/// # let map = include_bytes!("../../examples/CTF-Twins.unr").to_vec();
/// let twins = uplane::import::read("CTF-Twins.unr", map)?;
/// for text in ["FlagBase1", "1536,0,48"] {
///     assert_eq!(text.parse::<Place>()?.resolve(twins.atlas())?, [1536.0, 0.0, 48.0]);
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub enum Place {
    /// Its X, Y and Z.
    Point([f64; 3]),
    /// The name, in any letter case.
    Actor(String),
}

/// What is near a point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spot {
    /// The point.
    pub center: [f64; 3],
    /// How far from it the spot reaches.
    pub radius: f64,
}

impl Place {
    /// The point, or where the level saved the actor.
    ///
    /// # Errors
    ///
    /// For a name: with the code `no-level` if there is no atlas, and otherwise as for
    /// [`Atlas::pose_of`].
    pub fn resolve(&self, atlas: Option<&Atlas>) -> Result<[f64; 3], Diagnostic> {
        match (self, atlas) {
            (Self::Point(point), _) => Ok(*point),
            (Self::Actor(name), Some(atlas)) => Ok(widened(atlas.pose_of(name)?.location).into()),
            (Self::Actor(name), None) => {
                let message = format!(
                    "`{}` is not a point, and the input is not one level with actors that it could name",
                    abbreviated(name)
                );
                let error = Diagnostic::new(Severity::Error, Code::NoLevel, message);
                Err(error
                    .with_help("write a point as three numbers, such as 4,0,-9.5")
                    .into_refusal())
            }
        }
    }
}

/// Text that is a number, or that has a point's punctuation, is taken for a [point](parse_point),
/// so that a slip in one is not reported as an unknown name.
impl FromStr for Place {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let text = text.trim();
        let is_numbers = text.split_whitespace().all(|word| number::parse::<f64>(word).is_some());
        if is_numbers || text.contains([',', '=', '(']) {
            parse_point(text).map(Self::Point)
        } else {
            Ok(Self::Actor(text.to_owned()))
        }
    }
}
