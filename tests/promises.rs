//! Every figure in a helper's comment, against `f64`. The proof carries each over to the script.

use fastrand::Rng;
use glam::{DQuat, DVec3};
use uplane::{Hull, Plane, Ray, Rotator, Segment, Sphere, Vector, View};

const MAP_EXTENT: f64 = 16_000.0;
const PROMISED_DISTANCE: f64 = 0.05;
/// Within this of a slanted plane, rounding decides the side.
const ROUNDING: f64 = 0.02;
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

    /// A plane through the point, with a unit normal.
    fn slope(&mut self, point: DVec3) -> Plane {
        let normal = narrow(self.unit());
        Plane::new(normal.x, normal.y, normal.z, wide(normal).dot(point) as f32)
    }

    fn rotator(&mut self) -> Rotator {
        let [pitch, yaw, roll] = [(); 3].map(|()| self.0.i32(-65_536..65_536));
        Rotator::new(pitch, yaw, roll)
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

#[test]
fn nothing_bounces_twice_off_a_slope() {
    // By hand: the approach is -540, which leaves (-176, 0, 132) along the slope.
    let ramp = Plane::new(0.6, 0.0, 0.8, 0.0);
    let rebound = ramp.bounce(Vector::new(-500.0, 0.0, -300.0), 0.0, 0.5);
    assert!(wide(rebound).distance(DVec3::new(-88.0, 0.0, 66.0)) < 1e-3);
    assert_eq!(ramp.bounce(rebound, 0.0, 0.5), rebound);

    assert_within(0.001, |seeded| {
        // Typed normals have few decimals.
        let exact = seeded.unit();
        let normal = if seeded.0.bool() { exact } else { (exact * 1e4).round() / 1e4 };
        let Vector { x, y, z } = narrow(normal);
        let (plane, sideways) = (Plane::new(x, y, z, 0.0), seeded.between(1e-9, 10.0));
        let velocity = (seeded.within(sideways) - exact) * seeded.between(0.01, 10_000.0);
        let [restitution, friction] =
            [(); 2].map(|()| [0.0, 1.0, seeded.0.f32()][seeded.0.usize(..3)]);
        let once = plane.bounce(narrow(velocity), restitution, friction);
        assert_eq!(plane.bounce(once, restitution, friction), once, "{plane} {velocity}");

        let inward = velocity.project_onto(exact);
        let expected =
            (velocity - inward) * f64::from(1.0 - friction) - inward * f64::from(restitution);
        (velocity.dot(exact) < -0.001 * velocity.length())
            .then(|| wide(once).distance(expected) / velocity.length())
    });
}

/// A regular polygon that lies anywhere in a map.
fn polygon(seeded: &mut Seeded, count: usize) -> Vec<Vector> {
    let radius = seeded.between(16.0, 4000.0);
    let (center, normal) = (seeded.within(MAP_EXTENT - radius), seeded.unit());
    let corner = |number: usize| {
        let turn =
            DQuat::from_axis_angle(normal, std::f64::consts::TAU * number as f64 / count as f64);
        narrow(center + turn * normal.any_orthonormal_vector() * radius)
    };
    (0..count).map(corner).collect()
}

#[test]
fn a_polygon_that_lies_in_a_slanted_plane_stays_whole() {
    let mut seeded = Seeded(Rng::with_seed(5));
    for count in (3..=8).cycle().take(CASES) {
        let corners = polygon(&mut seeded, count);
        let own = Plane::from_points(corners[0], corners[1], corners[2]).expect("it has an area");
        for plane in [own, own.flip()] {
            assert_eq!(plane.clip_polygon(&corners), corners);
        }
    }
}

#[test]
fn a_cut_adds_at_most_one_corner_however_flat_it_is() {
    assert_within(PROMISED_DISTANCE, |seeded| {
        let count = seeded.0.usize(3..20);
        let corners = polygon(seeded, count);
        let [a, b, c] = [0, count / 3, 2 * count / 3].map(|number| wide(corners[number]));
        let degrees = seeded.between(1e-6, 90.0);
        let plane = seeded.plane((a + b + c) / 3.0, (b - a).cross(c - a).normalize(), degrees);
        let once = plane.clip_polygon(&corners);
        assert!(once.len() <= count + 1 && plane.clip_polygon(&once).len() <= once.len() + 1);
        let in_front = once.iter().filter(|&&corner| plane.distance_to(corner) > 0.0);
        Some(in_front.map(|&corner| distance(plane, wide(corner))).fold(0.0, f64::max))
    });
}

#[test]
fn a_shot_bounces_around_a_turned_room_and_stays_in_it() {
    assert_within(PROMISED_DISTANCE, |seeded| {
        let (center, extent) = (narrow(seeded.within(12_000.0)), Vector::new(512.0, 300.0, 128.0));
        let walls = Hull::box_planes(center, extent, seeded.rotator());
        let restitution = [0.0, 1.0][seeded.0.usize(..2)];
        let (mut shot, mut last) = (Ray::new(center, narrow(seeded.unit())), None);
        // With no rebound, the third wall stops it.
        for _ in 0..if restitution == 0.0 { 2 } else { 8 } {
            let (face, t) = shot.leave_hull(Hull::new(&walls)).expect("the room is closed");
            assert!(t >= 0.0 && last.replace(face) != Some(face));
            shot = Ray::new(shot.at(t), walls[face].flip().bounce(shot.dir, restitution, 0.0));
        }
        Some(walls.iter().map(|wall| wall.distance_to(shot.start)).fold(0.0, f32::max).into())
    });
}

#[test]
fn a_point_on_the_line_through_a_pixel_is_seen_at_that_pixel() {
    let pixels = 4.0;
    assert_within(pixels, |seeded| {
        let (eye, rotation, fov_degrees) =
            (seeded.within(8000.0), seeded.rotator(), seeded.between(60.0, 120.0));
        let [x, y] = [1920.0, 1080.0].map(|size| seeded.0.f64() * size);
        let depth = 960.0 / (fov_degrees / 2.0).to_radians().tan();
        let dir = exact_turn(rotation) * DVec3::new(depth, x - 960.0, 540.0 - y).normalize();
        let view = View {
            eye: narrow(eye),
            rotation,
            fov_degrees: fov_degrees as f32,
            width: 1920.0,
            height: 1080.0,
        };
        let reach = seeded.between(50.0, 8000.0);
        assert_eq!(view.to_screen(narrow(eye - dir * reach)), None);
        let [seen_x, seen_y] = view.to_screen(narrow(eye + dir * reach))?.map(f64::from);
        Some((seen_x - x).hypot(seen_y - y))
    });
}

#[test]
fn what_a_helper_puts_on_a_slanted_plane_is_on_it_but_for_rounding() {
    assert_within(ROUNDING, |seeded| {
        let [on, start, end] = [(); 3].map(|()| seeded.within(MAP_EXTENT));
        let (plane, path) = (seeded.slope(on), Segment::new(narrow(start), narrow(end)));
        let ray = Ray::new(path.start, narrow(on - start));
        let cut = path.clip(plane).filter(|part| *part != path);
        let points = [
            Some(plane.project_point(path.start)),
            Some(plane.project_point(plane.project_point(path.start))),
            path.hit_plane(plane),
            cut.map(|part| if part.start == path.start { part.end } else { part.start }),
            ray.hit_plane(plane).map(|t| ray.at(t)),
        ];
        let errors = points.into_iter().flatten().map(wide).filter(|&point| is_in_map(point));
        errors.map(|point| distance(plane, point)).reduce(f64::max)
    });
}

#[test]
fn mirroring_twice_gives_back_a_point_and_a_direction_and_sliding_twice_is_sliding_once() {
    assert_within(PROMISED_DISTANCE, |seeded| {
        let on = seeded.within(MAP_EXTENT);
        let (plane, point) = (seeded.slope(on), narrow(seeded.within(MAP_EXTENT)));
        let pairs = [
            (plane.mirror_point(plane.mirror_point(point)), point),
            (plane.reflect(plane.reflect(point)), point),
            (plane.slide(plane.slide(point)), plane.slide(point)),
        ];
        let lengths = (wide(plane.reflect(point)).length() - wide(point).length()).abs();
        Some(pairs.map(|(a, b)| wide(a).distance(wide(b))).into_iter().fold(lengths, f64::max))
    });
}

#[test]
fn a_normalized_plane_counts_as_normalized_and_a_merged_sphere_holds_both_of_its_own() {
    let mut seeded = Seeded(Rng::with_seed(5));
    for _ in 0..CASES {
        let (point, along) = (seeded.within(MAP_EXTENT), seeded.unit());
        let plane = seeded.plane(point, along, 30.0).normalize();
        assert!(plane.is_normalized() && plane.rotate(seeded.rotator()).is_normalized());
        assert_eq!(plane.flip().flip(), plane);

        let [a, b] = [(); 2].map(|()| {
            Sphere::new(narrow(seeded.within(MAP_EXTENT)), seeded.between(0.1, 9000.0) as f32)
        });
        let both = a.merge(b);
        assert_eq!([both.merge(a), both.merge(b), both.merge(both)], [both; 3]);
    }
}

#[test]
fn a_swept_sphere_comes_to_rest_on_a_slanted_plane() {
    assert_within(ROUNDING, |seeded| {
        let [on, start] = [(); 2].map(|()| seeded.within(MAP_EXTENT));
        let (plane, dir) = (seeded.slope(on), narrow(on - start));
        let ball = Sphere::new(narrow(start), seeded.between(0.1, 100.0) as f32);
        let t = ball.sweep(dir, plane).filter(|&t| t > 0.0)?;
        Some((distance(plane, wide(ball.center + dir * t)) - f64::from(ball.radius)).abs())
    });
}
