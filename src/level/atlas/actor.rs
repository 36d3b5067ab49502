//! An actor of a level, as the editor saved it.

use super::naming::Naming;
use crate::level::brush::Pose;
use crate::level::mover::PostScale;

/// Anything that was placed in a level: a flag, a light, a mover or a brush.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Actor {
    /// Such as `FlagBase1`. No other actor of the level has it.
    pub name: String,
    /// The name of its class, without the package.
    pub class: String,
    /// Its `Tag`, if the level sets one.
    pub tag: Option<String>,
    /// Its `Team` or its `TeamNumber`, if the level sets one. Red is 0, which is seldom written.
    pub team: Option<u8>,
    /// Its `Location` and its `Rotation`. `None` if a `.t3d` file has them in a form that cannot be
    /// read.
    pub pose: Option<Pose>,
    /// The number of the zone that the editor found it in. Only built maps of UE1 and UE2 have that.
    pub saved_zone: Option<u8>,
    /// Whether it is a mover, or has been given a way to move. A lift's `LiftCenter` has not.
    pub(crate) can_move: bool,
    /// The name of the actor that it stands on. Only a built map has that.
    pub(crate) base: Option<String>,
    pub(crate) post_scale: PostScale,
    pub(crate) naming: Naming,
}
