//! Every figure in a helper's comment, against `f64`. The proof carries each over to the script.

use fastrand::Rng;
use glam::{DQuat, DVec3};
use uplane::{Plane, Rotator, Segment, Vector};

const MAP_EXTENT: f64 = 16_000.0;
const PROMISED_DISTANCE: f64 = 0.05;
const CASES: usize = 50_000;

fn wide(vector: Vector) -> DVec3 {
    <[f32; 3]>::from(vector).map(f64::from).into()
}

fn narrow(vector: DVec3) -> Vector {
    vector.as_vec3().to_array().into()
}

fn distance(plane: Plane, point: DVec3) -> f64 {
    let normal = wide(plane.normal());
    (normal.dot(point) - f64::from(plane.w)).abs() / normal.length()
}

fn is_in_map(point: DVec3) -> bool {
    point.abs().max_element() <= MAP_EXTENT
}

fn exact_turn(Rotator { pitch, yaw, roll }: Rotator) -> DQuat {
    let [pitch, yaw, roll] =
        [pitch, yaw, roll].map(|angle| f64::from(angle) * std::f64::consts::TAU / 65_536.0);
    // Unreal's pitch and roll turn the other way round Y and X.
    DQuat::from_rotation_z(yaw) * DQuat::from_rotation_y(-pitch) * DQuat::from_rotation_x(-roll)
}

struct Seeded(Rng);

impl Seeded {
    fn within(&mut self, limit: f64) -> DVec3 {
        DVec3::from_array([(); 3].map(|()| (self.0.f64() * 2.0 - 1.0) * limit))
    }

    /// As likely in one power of ten as in another.
    fn between(&mut self, low: f64, high: f64) -> f64 {
        low * (high / low).powf(self.0.f64())
    }

    /// Half of them lie near an axis, as most normals of a level do.
    fn unit(&mut self) -> DVec3 {
        let stretch = if self.0.bool() { 1.0 } else { self.between(1.0, 1e4) };
        (self.within(1.0) * (DVec3::ONE + DVec3::AXES[self.0.usize(..3)] * stretch)).normalize()
    }

    /// A plane through the point, whose normal is that many degrees from `along` or its opposite.
    fn plane(&mut self, point: DVec3, along: DVec3, degrees: f64) -> Plane {
        let axis = along.cross(self.within(1.0)).normalize();
        let length = [1.0, 1.0, -1.0, self.between(0.01, 100.0)][self.0.usize(..4)];
        let normal = narrow(DQuat::from_axis_angle(axis, degrees.to_radians()) * along * length);
        Plane::new(normal.x, normal.y, normal.z, wide(normal).dot(point) as f32)
    }

    fn degrees(&mut self) -> f64 {
        if self.0.bool() { 0.5 } else { self.between(0.001, 90.0) }
    }
}

/// Most cases must give a distance, so that refusing them is no way to pass.
#[track_caller]
fn assert_within(limit: f64, mut error: impl FnMut(&mut Seeded) -> Option<f64>) {
    let mut seeded = Seeded(Rng::with_seed(5));
    let errors: Vec<_> = (0..CASES).filter_map(|_| error(&mut seeded)).collect();
    let worst = errors.iter().copied().max_by(f64::total_cmp).unwrap();
    println!("the worst of {} is {worst}", errors.len());
    assert!(worst <= limit && errors.len() > CASES * 3 / 4);
}

#[test]
fn a_plane_passes_through_the_corners_of_a_thin_or_tiny_triangle() {
    assert_within(PROMISED_DISTANCE, |seeded| {
        let (first, far) = (seeded.within(MAP_EXTENT), seeded.within(MAP_EXTENT));
        let second = if seeded.0.bool() { far } else { first.lerp(far, seeded.between(1e-6, 1.0)) };
        let height = first.distance(second) * seeded.between(1e-6, 1.0);
        let third = first.lerp(second, seeded.0.f64()) + seeded.unit() * height;
        let third = third.clamp(DVec3::splat(-MAP_EXTENT), DVec3::splat(MAP_EXTENT));
        let mut corners = [first, second, third].map(narrow);
        seeded.0.shuffle(&mut corners);
        let plane = Plane::from_points(corners[0], corners[1], corners[2])?;
        corners.map(|corner| distance(plane, wide(corner))).into_iter().reduce(f64::max)
    });
}

#[test]
fn the_corner_of_three_nearly_parallel_planes_is_on_each() {
    assert_within(PROMISED_DISTANCE, |seeded| {
        let (point, along) = (seeded.within(MAP_EXTENT), seeded.unit());
        let planes = [0.0, seeded.degrees(), seeded.degrees()];
        let mut planes = planes.map(|degrees| seeded.plane(point, along, degrees));
        seeded.0.shuffle(&mut planes);
        let corner = wide(planes[0].intersect_planes(planes[1], planes[2])?);
        let distances = planes.map(|plane| distance(plane, corner));
        distances.into_iter().reduce(f64::max).filter(|_| is_in_map(corner))
    });
}

#[test]
fn the_line_of_two_nearly_parallel_planes_stays_on_both() {
    assert_within(PROMISED_DISTANCE, |seeded| {
        let (point, along) = (seeded.within(MAP_EXTENT), seeded.unit());
        let planes = [0.0, seeded.degrees()].map(|degrees| seeded.plane(point, along, degrees));
        let line = planes[0].intersect_plane(planes[1]).expect("they are not parallel");
        let (start, dir) = (wide(line.start), wide(line.dir));
        let there = start + dir * (point - start).dot(dir);
        planes.map(|plane| distance(plane, there)).into_iter().reduce(f64::max)
    });
}

#[test]
fn a_unit_normal_of_four_decimals_is_normalized() {
    let is_normalized = |x, y, z| Plane::new(x, y, z, 0.0).is_normalized();
    assert!(is_normalized(0.5774, 0.5774, 0.5774) && !is_normalized(0.707, 0.0, 0.707));
    // The squares of these are 0.00018 and 0.00022 from 1.
    assert!(is_normalized(1.00009, 0.0, 0.0) && is_normalized(0.99991, 0.0, 0.0));
    assert!(!is_normalized(1.00011, 0.0, 0.0) && !is_normalized(0.99989, 0.0, 0.0));

    let mut seeded = Seeded(Rng::with_seed(5));
    for _ in 0..CASES {
        let Vector { x, y, z } = narrow((seeded.unit() * 1e4).round() / 1e4);
        assert!(is_normalized(x, y, z), "({x}, {y}, {z})");
    }
}

#[test]
fn a_rotated_normal_is_within_a_thousandth_of_the_exact_turn() {
    assert_within(0.001, |seeded| {
        let Vector { x, y, z } = narrow(seeded.unit());
        let angles = [(); 3].map(|()| seeded.0.i32(-65_536..65_536));
        let plane = Plane::new(x, y, z, 1.0);
        let rotator = Rotator::new(angles[0], angles[1], angles[2]);
        Some(
            (wide(plane.rotate(rotator).normal()) - exact_turn(rotator) * wide(plane.normal()))
                .abs()
                .max_element(),
        )
    });
}

#[test]
fn normalising_works_at_any_length_and_differs_from_the_classic_in_the_last_digit() {
    let seventh_digit = 5e-7;
    assert_within(seventh_digit, |seeded| {
        let Vector { x, y, z } = narrow(seeded.unit() * seeded.between(1e-40, 1e38));
        let plane = Plane::new(x, y, z, 0.0);
        let unit = plane.try_normalize().expect("it is not zero");
        Some(wide(unit.normal()).distance(wide(plane.normal()).normalize()))
    });
    assert_within(seventh_digit, |seeded| {
        let Vector { x, y, z } = narrow(seeded.within(MAP_EXTENT));
        let plane = Plane::new(x, y, z, 0.0);
        Some(wide(plane.try_normalize()?.normal()).distance(wide(plane.normalize().normal())))
    });
}

#[test]
fn a_mirrored_rotation_has_the_mirrored_axes_also_straight_up_and_down() {
    assert_within(0.001, |seeded| {
        let [pitch, yaw, roll] = [(); 3].map(|()| seeded.0.i32(-65_536..65_536));
        let pitch = [pitch, 16_384, -16_384][seeded.0.usize(..3)];
        let rotator = Rotator::new(pitch, yaw, roll);
        let [forward, right, up] = rotator.axes().map(wide);
        let turns_it_up = (forward - DVec3::Z).try_normalize().unwrap_or(DVec3::Y);
        let normal = [seeded.unit(), DVec3::X, DVec3::Z, turns_it_up][seeded.0.usize(..4)];
        let Vector { x, y, z } = narrow(normal);
        let mirrored = exact_turn(Plane::new(x, y, z, 7.0).mirror_rotator(rotator));
        let errors = DVec3::AXES.into_iter().zip([forward, -right, up]);
        errors.map(|(axis, of_r)| (mirrored * axis).distance(of_r.reflect(normal))).reduce(f64::max)
    });
}

#[test]
fn a_long_segment_meets_a_small_far_cylinder_on_its_surface() {
    assert_within(PROMISED_DISTANCE, |seeded| {
        let center = narrow(seeded.within(MAP_EXTENT));
        let [radius, half_height] = [(); 2].map(|()| seeded.between(0.5, 500.0) as f32);
        let size = DVec3::new(radius.into(), radius.into(), half_height.into());
        let target = wide(center) + seeded.within(1.2) * size;
        let dir = seeded.unit();
        let room = ((MAP_EXTENT - target.abs()) / dir.abs()).min_element().max(0.0);
        let [start, end] = [-room, room * seeded.0.f64()].map(|reach| narrow(target + dir * reach));

        let outside_by = |t: f64| {
            let offset = wide(start).lerp(wide(end), t) - wide(center);
            (offset.truncate().length() - size.x).max(offset.z.abs() - size.z)
        };
        // That is convex in `t`, so this finds where the path is deepest.
        let (mut low, mut high) = (0.0, 1.0);
        for _ in 0..50 {
            let third = (high - low) / 3.0;
            if outside_by(low + third) < outside_by(high - third) {
                high -= third;
            } else {
                low += third;
            }
        }
        Some(match Segment::new(start, end).hit_cylinder(center, radius, half_height) {
            None => -outside_by(low),
            Some(0.0) => outside_by(0.0),
            Some(t) => outside_by(t.into()).abs().max(-outside_by(low.min(t.into()))),
        })
    });
}
