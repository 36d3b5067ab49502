//! Where a crate that a drone lets go of lands in the harbour.
//! For UE1, UE2 and UE3: the Rust twin of `Harbour.uc`.

use uplane::{Plane, Ray, Vector};

const NAMES: [&str; 3] = ["water", "deck", "ramp"];
const SURFACES: [Plane; 3] = [
    Plane::new(0.0, 0.0, 1.0, 0.0),
    Plane::new(0.0, 0.0, 1.0, 2.0),
    Plane::new(0.6, 0.0, 0.8, 6.0),
];

fn drop_target(drone: Vector) -> Option<(&'static str, Vector)> {
    let fall = Ray::new(drone, -Vector::Z);
    let (index, t) = fall.first_hit(&SURFACES)?;
    Some((NAMES[index], fall.at(t)))
}

fn main() {
    for drone in [Vector::new(4.0, 0.0, 9.0), Vector::new(9.0, 0.0, 9.0)] {
        if let Some((surface, landing)) = drop_target(drone) {
            println!("From {drone} the crate lands on the {surface} at {landing:.2}");
        }
    }
}

#[test]
fn the_ramp_is_above_the_deck_only_on_the_near_side() {
    let (surface, landing) = drop_target(Vector::new(4.0, 0.0, 9.0)).unwrap();
    assert_eq!(surface, "ramp");
    assert!((landing.z - 4.5).abs() < 1e-6);
    let on_deck = Some(("deck", Vector::new(9.0, 0.0, 2.0)));
    assert_eq!(drop_target(Vector::new(9.0, 0.0, 9.0)), on_deck);
}
