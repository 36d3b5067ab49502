//! Whether a pawn's collision cylinder has crossed a finish line.
//! For UE1, UE2 and UE3: the Rust twin of `FinishLine.uc`.

use uplane::{Plane, Side, Vector};

/// It faces the way that the race runs.
const LINE: Plane = Plane::new(1.0, 0.0, 0.0, 1000.0);
const RADIUS: f32 = 25.0;
const HALF_HEIGHT: f32 = 44.0;

fn progress(x: f32) -> &'static str {
    match LINE.side_of_cylinder(Vector::new(x, 0.0, HALF_HEIGHT), RADIUS, HALF_HEIGHT) {
        Side::Back => "racing",
        Side::On => "on the line",
        Side::Front => "across",
    }
}

fn main() {
    for x in [900.0, 980.0, 1030.0] {
        println!("At X={x} the pawn is {}", progress(x));
    }
}

#[test]
fn the_radius_counts_and_the_height_does_not() {
    let seen = [974.0, 975.0, 1025.0, 1026.0].map(progress);
    assert_eq!(seen, ["racing", "on the line", "on the line", "across"]);
}
