//! A projectile that bounces off the harbour's deck.
//! For UE1, UE2 and UE3: the Rust twin of `Bounce.uc`.

use uplane::{Plane, Ray, Vector};

const DECK: Plane = Plane::new(0.0, 0.0, 1.0, 2.0);

/// The projectile after `seconds`. Its direction is its velocity, so `t` is a time.
fn fly(projectile: Ray, seconds: f32, wall: Plane) -> Ray {
    let is_approaching = wall.normal().dot(projectile.dir) < 0.0;
    match projectile.hit_plane(wall) {
        Some(t) if t <= seconds && is_approaching => {
            let bounced = Ray::new(projectile.at(t), wall.reflect(projectile.dir));
            Ray::new(bounced.at(seconds - t), bounced.dir)
        }
        _ => Ray::new(projectile.at(seconds), projectile.dir),
    }
}

fn main() {
    let mut projectile = Ray::new(Vector::new(0.0, 0.0, 8.0), Vector::new(3.0, 0.0, -4.0));
    for second in 1..=3 {
        projectile = fly(projectile, 1.0, DECK);
        println!("After {second} s it is at {}", projectile.start);
    }
}

#[test]
fn it_spends_the_rest_of_the_tick_going_up() {
    let falling = Ray::new(Vector::new(0.0, 0.0, 4.0), Vector::new(3.0, 0.0, -4.0));
    let rising = Ray::new(Vector::new(3.0, 0.0, 4.0), Vector::new(3.0, 0.0, 4.0));
    assert_eq!(fly(falling, 1.0, DECK), rising);
    assert_eq!(fly(falling, 0.25, DECK).start, Vector::new(0.75, 0.0, 3.0));
}
