//! The inputs of a case again, each with one number changed by about what rounding would change it.

use crate::Rotator;
use crate::compare::inputs::{Inputs, Leaf};
use crate::compare::running::results::NUDGE;
use crate::eval::Value;

/// The engine's table of sines has an entry for each fourth unit.
const ANGLE_STEP: i32 = 4;
/// A sine is as exact as if its angle were a float of this size.
const QUARTER_TURN: f32 = 16_384.0;

pub struct Nudged {
    pub inputs: Inputs,
    /// An int cannot change by so little. It changes by a whole step, and this is the share of that
    /// step which its rounding would be, if it were a float.
    pub share_of_step: Option<f64>,
}

/// A zero that is moved often crosses a threshold, so `moves_zeros` suits only code whose route can be seen.
pub fn nudged(inputs: &Inputs, moves_zeros: bool) -> impl Iterator<Item = Nudged> {
    Leaf::all(inputs).into_iter().flat_map(move |leaf| {
        let values = neighbours(leaf.value(inputs), moves_zeros).into_iter();
        values.map(move |(value, share_of_step)| Nudged {
            inputs: leaf.replaced(inputs, value),
            share_of_step,
        })
    })
}

fn neighbours(value: &Value, moves_zeros: bool) -> Vec<(Value, Option<f64>)> {
    let share = |size: f32, step: i32| Some(f64::from(size * NUDGE) / f64::from(step));
    match *value {
        Value::Int(number) => [1, -1]
            .map(|step| (Value::Int(number.saturating_add(step)), share((number as f32).abs(), 1)))
            .into(),
        Value::Rotator(Rotator { pitch, yaw, roll }) => {
            let turned = |at: usize| {
                let mut angles = [pitch, yaw, roll];
                angles[at] = angles[at].wrapping_add(ANGLE_STEP);
                (
                    Rotator::new(angles[0], angles[1], angles[2]).into(),
                    share(QUARTER_TURN, ANGLE_STEP),
                )
            };
            (0..3).map(turned).collect()
        }
        _ => {
            // A zero in a vector may be what is left of two large numbers, and may have either sign.
            let beside_zero = (value.xyz().length() * NUDGE).max(f32::MIN_POSITIVE);
            let floats = value.floats().into_iter().enumerate();
            let movable = floats.filter(|&(_, float)| moves_zeros || float != 0.0);
            let places = movable.flat_map(|(at, _)| [(at, 1.0), (at, -1.0)]);
            let moved = |(at, sign): (usize, f32)| {
                let mut copy = value.clone();
                let float = copy.floats_mut().swap_remove(at);
                *float =
                    if *float == 0.0 { sign * beside_zero } else { *float * (1.0 + sign * NUDGE) };
                (copy, None)
            };
            places.map(moved).collect()
        }
    }
}
