//! A gate that a racer must pass through forwards, and that no speed can skip.
//! For UE1, UE2 and UE3: the Rust twin of `FinishLine.uc`.

use uplane::{Plane, Rotator, Segment, Vector};

const MIDDLE: Vector = Vector::new(1000.0, 0.0, 128.0);
/// The way that the race runs.
const FACING: Rotator = Rotator::new(0, 0, 0);
const HALF_WIDTH: f32 = 256.0;
const HALF_HEIGHT: f32 = 128.0;

/// Takes the pawn's place at the last tick, and now.
fn is_passed(before: Vector, now: Vector) -> bool {
    let gate = Plane::from_rotation(FACING, MIDDLE);
    let is_in_frame = |hit: Vector| {
        let Vector { x, y, z } = hit - MIDDLE;
        z.abs() <= HALF_HEIGHT && (x * x + y * y).sqrt() <= HALF_WIDTH
    };
    gate.distance_to(before) < 0.0
        && Segment::new(before, now).hit_plane(gate).is_some_and(is_in_frame)
}

fn main() {
    for y in [0.0, 300.0] {
        let passed = is_passed(Vector::new(900.0, y, 44.0), Vector::new(5000.0, y, 44.0));
        println!("A pawn that leaps from X=900 to X=5000 at Y={y} has finished: {passed}");
    }
}

#[test]
fn only_a_way_through_the_frame_counts_and_only_once() {
    let run = |from: f32, to: f32, y: f32, z: f32| {
        is_passed(Vector::new(from, y, z), Vector::new(to, y, z))
    };
    assert!(run(0.0, 9000.0, 256.0, 0.0) && run(990.0, 1000.0, 0.0, 44.0));
    let (going_on, backwards) = (run(1000.0, 1010.0, 0.0, 44.0), run(1010.0, 990.0, 0.0, 44.0));
    let (beside, over) = (run(990.0, 1010.0, 257.0, 44.0), run(990.0, 1010.0, 0.0, 257.0));
    assert_eq!([going_on, backwards, beside, over], [false; 4]);
}
