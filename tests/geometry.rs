//! The Rust port against values worked by hand, and against `f64` oracles. The proof in
//! `src/compare/proof.rs` carries both over to the generated script.

use fastrand::Rng;
use glam::{DQuat, DVec3};
use uplane::{
    Hull, MakePlane, Plane, PlaneDistanceToPoint, PlaneFromPointAndNormal, PlaneNormal,
    PlaneNormalize, Ray, Rotator, Segment, Side, Sphere, Vector,
};

const WATER: Plane = Plane::new(0.0, 0.0, 1.0, 0.0);
const DECK: Plane = Plane::new(0.0, 0.0, 1.0, 2.0);
const RAMP: Plane = Plane::new(0.6, 0.0, 0.8, 6.0);
const DRONE: Vector = v(4.0, 0.0, 9.0);
const DOWN: Vector = v(0.0, 0.0, -1.0);
const BUOY: Sphere = Sphere::new(v(1.0, 2.0, 3.0), 5.0);

/// From 0 to 2 on each axis.
const CUBE: [Plane; 6] = [
    Plane::new(1.0, 0.0, 0.0, 2.0),
    Plane::new(-1.0, 0.0, 0.0, 0.0),
    Plane::new(0.0, 1.0, 0.0, 2.0),
    Plane::new(0.0, -1.0, 0.0, 0.0),
    Plane::new(0.0, 0.0, 1.0, 2.0),
    Plane::new(0.0, 0.0, -1.0, 0.0),
];

const fn v(x: f32, y: f32, z: f32) -> Vector {
    Vector::new(x, y, z)
}

fn wide(vector: Vector) -> DVec3 {
    <[f32; 3]>::from(vector).map(f64::from).into()
}

fn height(plane: Plane, point: DVec3) -> f64 {
    wide(plane.normal()).dot(point) - f64::from(plane.w)
}

fn along(ray: Ray, t: f32) -> DVec3 {
    wide(ray.start) + wide(ray.dir) * f64::from(t)
}

#[track_caller]
fn assert_near(actual: Vector, expected: Vector) {
    assert!(wide(actual).distance(wide(expected)) < 1e-5, "{actual} is not {expected}");
}

struct Seeded(Rng);

impl Seeded {
    fn point(&mut self, limit: f32) -> Vector {
        [(); 3].map(|()| (self.0.f32() * 2.0 - 1.0) * limit).into()
    }

    fn plane(&mut self) -> Plane {
        let normal = wide(self.point(1.0)).normalize().as_vec3();
        Plane::new(normal.x, normal.y, normal.z, self.point(1000.0).x)
    }

    fn sphere(&mut self) -> Sphere {
        Sphere::new(self.point(1000.0), self.0.f32() * 500.0)
    }
}

fn for_seeded(mut property: impl FnMut(&mut Seeded)) {
    let mut seeded = Seeded(Rng::with_seed(5));
    (0..5000).for_each(|_| property(&mut seeded));
}

#[test]
fn the_layout_is_the_scripts() {
    assert_eq!((size_of::<Vector>(), size_of::<Plane>()), (12, 16));
    assert_eq!((std::mem::offset_of!(Plane, z), std::mem::offset_of!(Plane, w)), (8, 12));
}

/// Each result is one that UT99 469d gave.
#[test]
fn vector_arithmetic_is_the_engines() {
    let quotient = Vector::new(-9.634, -5.484, 1.036) / 9.284;
    assert_eq!(quotient, Vector::new(-1.0376992, -0.59069365, 0.11158983));
    let product = 414.136 * Vector::new(-840.623, 48.845, 568.02);
    assert_eq!(product, Vector::new(-348132.22, 20228.473, 235237.53));
    let unit = Vector::new(-930.533, 922.159, -540.372).normalize_or_zero();
    assert_eq!(unit, Vector::new(-0.6566299, 0.65072083, -0.38131312));

    let mut sum = Vector::new(0.031, -1.327, -1.69);
    sum += Vector::new(-1.802, 0.323, -0.3);
    assert_eq!(sum, Vector::new(-1.771, -1.004, -1.99));
    let mut difference = Vector::new(751.027, -992.65, 523.859);
    difference -= Vector::new(973.942, -937.736, 315.917);
    assert_eq!(difference, Vector::new(-222.91504, -54.914, 207.94202));
    let mut scaled = Vector::new(-994.497, -323.268, -807.153);
    scaled *= -754.865;
    assert_eq!(scaled, Vector::new(750711.0, 244023.7, 609291.56));
    let mut divided = Vector::new(2.5, 0.0001, 0.386);
    divided /= 0.00010001;
    assert_eq!(divided, Vector::new(24997.5, 0.9999, 3859.614));
}

#[test]
fn the_harbour() {
    assert_eq!(PlaneDistanceToPoint(WATER, v(7.0, 0.0, -0.4)), -0.4);
    assert_eq!(PlaneDistanceToPoint(RAMP, DRONE), 3.6000004);
    assert_eq!(Ray::new(DRONE, DOWN).first_hit(&[WATER, DECK, RAMP]), Some((2, 4.5000005)));
    let hit = Ray::new(DRONE, DOWN).hit_plane_with_distance(RAMP).unwrap();
    assert_eq!((hit.t, hit.start_distance), (4.5000005, 3.6000004));
}

#[test]
fn the_classic_helpers_keep_their_quirks() {
    let long = PlaneFromPointAndNormal(v(3.0, 0.0, 4.0), v(10.0, 5.0, 0.0));
    assert_eq!((long, PlaneNormal(long)), (MakePlane(3.0, 0.0, 4.0, 30.0), v(3.0, 0.0, 4.0)));
    assert_eq!(PlaneDistanceToPoint(long, DRONE), 18.0);
    assert_eq!(PlaneNormalize(long), RAMP);
    assert!(PlaneNormalize(MakePlane(0.0, 0.0, 0.0, 1.0)).x.is_nan());
    // 41 times the float nearest to 1/41 rounds to just under 1; dividing would give 1.
    assert_eq!(PlaneNormalize(MakePlane(41.0, 0.0, 0.0, 0.0)).x, 1.0 - f32::EPSILON / 2.0);
    // X and Y are summed first, so each 1 is lost against 2^24.
    assert_eq!(
        PlaneDistanceToPoint(MakePlane(1.0, 1.0, 1.0, 0.0), v(16_777_216.0, 1.0, 1.0)),
        16_777_216.0
    );
}

#[test]
fn making_and_changing_planes() {
    assert_eq!(
        Plane::from_points(v(0.0, 0.0, 2.0), v(0.0, 5.0, 2.0), v(5.0, 0.0, 2.0)),
        Some(DECK.flip())
    );
    assert_eq!(DECK.flip(), Plane::new(0.0, 0.0, -1.0, -2.0));
    assert_eq!(Plane::from_points(Vector::ZERO, v(0.1, 0.2, 0.3), v(0.3, 0.6, 0.9)), None);
    assert_eq!(Plane::from_points(DRONE, DRONE, DOWN), None);
    for (length, width) in [(1e-15, 1e-15), (30_000.0, 1e-4), (1e6, 1e6)] {
        assert_eq!(
            Plane::from_points(Vector::ZERO, v(length, 0.0, 0.0), v(length, width, 0.0)),
            Some(WATER)
        );
    }
    for scale in [1.0, 2_f32.powi(-100), 2_f32.powi(100)] {
        assert_eq!(
            Plane::new(3.0 * scale, 0.0, 4.0 * scale, 30.0 * scale).try_normalize(),
            Some(RAMP)
        );
    }
    assert_eq!(Plane::new(0.0, -0.0, 0.0, 1.0).try_normalize(), None);
    assert!(
        Plane::new(0.57735, 0.57735, -0.57735, 9.0).is_normalized()
            && !Plane::new(0.0, 0.0, 1.001, 0.0).is_normalized()
    );
    assert_eq!(WATER.translate(v(7.0, 7.0, 2.0)), DECK);
    // The table's half turn is the 32-bit pi, which is this much too large.
    let almost_zero = -8.742278e-8;
    assert_eq!(
        RAMP.rotate(Rotator::new(0, 16_384, 0)),
        Plane::new(0.6 * almost_zero, 0.6, 0.8, 6.0)
    );
    assert_eq!(DECK.rotate(Rotator::new(16_387, 0, 0)), Plane::new(-1.0, 0.0, almost_zero, 2.0));
    assert_eq!(DECK.rotate(Rotator::new(0, 0, 16_384)), Plane::new(0.0, 1.0, almost_zero, 2.0));
    assert!(WATER.approx_eq(DECK, 2.0) && !WATER.approx_eq(DECK, 1.9));
}

#[test]
fn points_and_directions() {
    let sides = [2.6, 2.5, 1.5, 1.4].map(|z| DECK.side_of_point(v(0.0, 0.0, z), 0.5));
    assert_eq!(sides, [Side::Front, Side::On, Side::On, Side::Back]);
    assert_near(RAMP.project_point(DRONE), v(1.84, 0.0, 6.12));
    assert_eq!(DECK.mirror_point(DRONE), v(4.0, 0.0, -5.0));
    assert_near(RAMP.reflect(DOWN), v(0.96, 0.0, 0.28));
    assert_near(RAMP.slide(DOWN), v(0.48, 0.0, -0.36));
}

#[test]
fn where_planes_meet() {
    let shore = WATER.intersect_plane(Plane::new(3.0, 0.0, 4.0, 30.0)).unwrap();
    assert_eq!(shore, Ray::new(v(10.0, 0.0, 0.0), Vector::Y));
    assert_eq!(WATER.intersect_plane(DECK), None);
    assert_eq!(RAMP.intersect_plane(Plane::new(2.1, 0.0, 2.8, 1.0)), None);
    assert_eq!(CUBE[0].intersect_planes(CUBE[3], CUBE[4]), Some(v(2.0, 0.0, 2.0)));
    assert_eq!(CUBE[0].intersect_planes(DECK, RAMP), None);
}

#[test]
fn rays_and_segments() {
    assert_eq!(Ray::new(DRONE, DOWN * 2.0).hit_plane(DECK.flip()), Some(3.5));
    assert_eq!(Ray::new(v(0.0, 0.0, 2.0), DOWN).hit_plane(DECK), Some(0.0));
    assert_eq!(
        Ray::new(Vector::Z, v(1.0, 0.0, -2_f32.powi(-40))).hit_plane(WATER),
        Some(2_f32.powi(40))
    );
    for (start, dir) in
        [(DRONE, -DOWN), (DRONE, Vector::X), (DRONE, Vector::ZERO), (Vector::ZERO, Vector::X)]
    {
        assert_eq!(Ray::new(start, dir).hit_plane(WATER), None);
    }
    assert_eq!(Ray::new(DRONE, DOWN).first_hit(&[WATER, DECK, DECK]), Some((1, 7.0)));
    assert_eq!(Ray::new(DRONE, DOWN).first_hit(&[]), None);

    let (above, on, below) = (v(0.0, 0.0, 3.0), v(6.0, 0.0, 0.0), v(8.0, 0.0, -1.0));
    let hits = [(below, above), (above, on), (Vector::X, on), (above, DRONE)]
        .map(|(a, b)| Segment::new(a, b).hit_plane(WATER));
    assert_eq!(hits, [Some(on), Some(on), Some(Vector::X), None]);
    let clip = |a, b| Segment::new(a, b).clip(WATER).map(|part| (part.start, part.end));
    assert_eq!([clip(above, below), clip(below, above)], [Some((above, on)), Some((on, above))]);
    assert_eq!([clip(below, on), clip(below, DOWN)], [Some((on, on)), None]);
}

#[test]
fn spheres() {
    assert_eq!(Plane::from(BUOY), Plane::new(1.0, 2.0, 3.0, 5.0));
    assert_eq!([v(6.0, 2.0, 15.0), BUOY.center].map(|point| BUOY.distance_to(point)), [8.0, -5.0]);
    assert_eq!([7.0, 7.1].map(|z| BUOY.contains(v(4.0, 2.0, z))), [true, false]);
    let balloon = |radius| Sphere::new(v(1.0, 2.0, 13.0), radius);
    assert_eq!([5.0, 4.9].map(|radius| BUOY.touches(balloon(radius))), [true, false]);
    assert_eq!(BUOY.merge(balloon(1.0)), Sphere::new(v(1.0, 2.0, 6.0), 8.0));
    assert_eq!([BUOY.merge(balloon(20.0)), BUOY.merge(BUOY)], [balloon(20.0), BUOY]);
    assert_eq!(
        [10.0, 11.0].map(|radius| balloon(radius).side_of(DECK.flip())),
        [Side::Back, Side::On]
    );

    let from_above = |x, dir| Ray::new(v(x, 2.0, 13.0), dir).hit_sphere(BUOY);
    assert_eq!([from_above(4.0, DOWN * 2.0), from_above(6.0, DOWN)], [Some(3.0), Some(10.0)]);
    assert_eq!(
        [from_above(6.1, DOWN), from_above(1.0, -DOWN), from_above(1.0, Vector::ZERO)],
        [None; 3]
    );
    assert_eq!(Ray::new(Vector::Z, Vector::ZERO).hit_sphere(BUOY), Some(0.0));

    let sweeps = [(DOWN * 2.0, DECK), (DOWN, DECK.flip()), (-DOWN, DECK), (Vector::X, DECK)];
    assert_eq!(
        sweeps.map(|(dir, plane)| balloon(1.0).sweep(dir, plane)),
        [Some(5.0), Some(10.0), None, None]
    );
    assert_eq!(BUOY.sweep(-DOWN, DECK), Some(0.0));
}

#[test]
fn cylinders_boxes_and_hulls() {
    // The drone is 3.6 from the ramp. A shape reaches 0.6 of its width and 0.8 of its height.
    assert_eq!(
        [1.9, 2.1].map(|radius| RAMP.side_of_cylinder(DRONE, radius, 3.0)),
        [Side::Front, Side::On]
    );
    assert_eq!(
        [1.9, 2.1].map(|x| RAMP.flip().side_of_box(DRONE, v(x, 99.0, 3.0))),
        [Side::Back, Side::On]
    );

    let cube = Hull::new(&CUBE);
    assert_eq!([1.0, 2.0, 2.1].map(|at| cube.contains(v(at, at, at))), [true, true, false]);
    assert!(Hull::new(&[]).contains(DRONE));
    let enter = |start, dir| Ray::new(start, dir).hit_hull(cube).map(|hit| (hit.t, hit.face));
    assert_eq!(enter(v(1.0, 1.0, 9.0), DOWN), Some((7.0, Some(4))));
    assert_eq!(enter(v(-3.0, 2.0, 2.0), Vector::X), Some((3.0, Some(1))));
    assert_eq!(enter(Vector::X, Vector::ZERO), Some((0.0, None)));
    assert_eq!(
        [
            enter(DRONE, DOWN),
            enter(DRONE, Vector::ZERO),
            enter(v(-1.0, 1.0, 9.0), v(1.0, 0.0, -1.0))
        ],
        [None; 3]
    );
}

#[test]
fn hits_lie_on_their_surfaces() {
    for_seeded(|seeded| {
        let (plane, ray) = (seeded.plane(), Ray::new(seeded.point(1000.0), seeded.point(3.0)));
        let exact = -height(plane, wide(ray.start)) / wide(plane.normal()).dot(wide(ray.dir));
        let hit = ray.hit_plane(plane);
        assert_eq!(hit.is_some(), exact > 0.0);
        assert!(
            hit.is_none_or(|t| height(plane, along(ray, t)).abs() < 1e-3 + f64::from(t) * 1e-6)
        );

        let segment = Segment::new(ray.start, seeded.point(1000.0));
        let crosses = height(plane, wide(segment.start)) * height(plane, wide(segment.end)) < 0.0;
        assert_eq!(
            segment.hit_plane(plane).map(|point| height(plane, wide(point)).abs() < 1e-3),
            crosses.then_some(true)
        );
        let ends = segment.clip(plane).into_iter().flat_map(|part| [part.start, part.end]);
        assert!(ends.map(wide).all(|end| height(plane, end) > -1e-3));

        let sphere = seeded.sphere();
        if let Some(t) = sphere.sweep(ray.dir, plane).filter(|&t| t > 0.0) {
            let gap = height(plane, along(Ray::new(sphere.center, ray.dir), t)).abs()
                - f64::from(sphere.radius);
            assert!(gap.abs() < 1e-3 + f64::from(t) * 1e-6);
        }
    });
}

#[test]
fn a_small_sphere_is_hit_accurately_from_across_a_map() {
    for_seeded(|seeded| {
        let sphere = Sphere::new(seeded.plane().normal() * 30_000.0, 1.0);
        let start = seeded.point(10.0);
        let ray = Ray::new(start, (sphere.center + seeded.point(1.0) - start) * 1e-4);
        let gap = (wide(sphere.center) - wide(ray.start)).reject_from(wide(ray.dir)).length();
        match ray.hit_sphere(sphere) {
            Some(t) => assert!((along(ray, t).distance(wide(sphere.center)) - 1.0).abs() < 0.02),
            None => assert!(gap > 0.99),
        }
    });
}

#[test]
fn mirrors_projections_and_motions_obey_their_laws() {
    for_seeded(|seeded| {
        let (plane, point, offset) = (seeded.plane(), seeded.point(1000.0), seeded.point(1000.0));
        let before = height(plane, wide(point));
        assert!(wide(plane.mirror_point(plane.mirror_point(point))).distance(wide(point)) < 0.01);
        assert!((height(plane, wide(plane.mirror_point(point))) + before).abs() < 0.01);
        assert!(height(plane, wide(plane.project_point(point))).abs() < 0.01);
        assert!(
            (height(plane.translate(offset), wide(point) + wide(offset)) - before).abs() < 0.01
        );
        assert!((wide(plane.reflect(offset)).length() - wide(offset).length()).abs() < 0.01);
        assert!(wide(plane.slide(offset)).dot(wide(plane.normal())).abs() < 0.01);

        let angles = [(); 3].map(|()| seeded.0.i32(-70_000..70_000));
        let exact_turn = |angles: [i32; 3]| {
            let [pitch, yaw, roll] =
                angles.map(|units| f64::from(units) * std::f64::consts::TAU / 65_536.0);
            DQuat::from_rotation_z(yaw)
                * DQuat::from_rotation_y(-pitch)
                * DQuat::from_rotation_x(-roll)
        };
        let turned = plane.rotate(Rotator::new(angles[0], angles[1], angles[2]));
        let without_low_bits = exact_turn(angles.map(|units| units & !3));
        assert!((height(turned, without_low_bits * wide(point)) - before).abs() < 0.01);
        let exact_normal = exact_turn(angles) * wide(plane.normal());
        assert!(wide(turned.normal()).abs_diff_eq(exact_normal, 0.001));
    });
}

#[test]
fn constructed_shapes_touch_what_they_were_made_from() {
    for_seeded(|seeded| {
        let corners = [(); 3].map(|()| seeded.point(1000.0));
        let through = Plane::from_points(corners[0], corners[1], corners[2]).unwrap();
        assert!(
            through.is_normalized()
                && corners.iter().all(|&corner| height(through, wide(corner)).abs() < 0.01)
        );

        let planes = [(); 3].map(|()| seeded.plane());
        let lies_on = |planes: &[Plane], point: DVec3| {
            planes.iter().all(|&plane| height(plane, point).abs() < 0.01 + point.length() * 1e-4)
        };
        assert!(lies_on(&planes, wide(planes[0].intersect_planes(planes[1], planes[2]).unwrap())));
        assert!(lies_on(&planes[..2], along(planes[0].intersect_plane(planes[1]).unwrap(), 100.0)));

        let (a, b) = (seeded.sphere(), seeded.sphere());
        let merged = a.merge(b);
        let reach =
            |part: Sphere| wide(part.center).distance(wide(merged.center)) + f64::from(part.radius);
        let span = wide(a.center).distance(wide(b.center)) + f64::from(a.radius + b.radius);
        let smallest = (span / 2.0).max(a.radius.max(b.radius).into());
        assert!(
            reach(a).max(reach(b)) < f64::from(merged.radius) + 1e-3
                && (f64::from(merged.radius) - smallest).abs() < 1e-3
        );
    });
}

#[test]
fn sides_and_hulls_agree_with_sampling() {
    for_seeded(|seeded| {
        let (plane, center) = (seeded.plane(), seeded.point(1000.0));
        let side_of = |offsets: &mut dyn Iterator<Item = DVec3>| {
            let heights: Vec<_> =
                offsets.map(|offset| height(plane, wide(center) + offset)).collect();
            match (
                heights.iter().all(|&height| height > 0.0),
                heights.iter().all(|&height| height < 0.0),
            ) {
                (true, _) => Side::Front,
                (_, true) => Side::Back,
                _ => Side::On,
            }
        };
        let sign = |bits: u8, bit: u8| if bits & bit == 0 { -1.0 } else { 1.0 };
        let mut corners = (0..8).map(|bits| {
            DVec3::new(100.0 * sign(bits, 1), 200.0 * sign(bits, 2), 300.0 * sign(bits, 4))
        });
        assert_eq!(plane.side_of_box(center, v(100.0, 200.0, 300.0)), side_of(&mut corners));
        let outward = wide(plane.normal()).with_z(0.0).normalize() * 200.0;
        let mut rims =
            (0..4).map(|bits| outward * sign(bits, 1) + DVec3::Z * 300.0 * sign(bits, 2));
        assert_eq!(plane.side_of_cylinder(center, 200.0, 300.0), side_of(&mut rims));

        let ray = Ray::new(seeded.point(5.0), seeded.point(1.0));
        let outside_by = |t: f32| (along(ray, t) - 1.0).abs().max_element() - 1.0;
        let hit = ray.hit_hull(Hull::new(&CUBE));
        assert!(hit.is_none_or(|hit| outside_by(hit.t) < 1e-4));
        let earlier = (0..100_u8)
            .map(|step| f32::from(step) * 0.25)
            .take_while(|&t| hit.is_none_or(|hit| t < hit.t));
        assert!(earlier.map(outside_by).all(|gap| gap > -1e-4));
    });
}

#[cfg(feature = "serde")]
#[test]
fn serde_uses_the_member_names() {
    assert_eq!(serde_json::to_string(&DECK).unwrap(), r#"{"x":0.0,"y":0.0,"z":1.0,"w":2.0}"#);
    assert_eq!(serde_json::from_str::<Vector>(r#"{"x":4,"y":0,"z":9}"#).unwrap(), DRONE);
}

#[cfg(feature = "mint")]
#[test]
fn mint_keeps_the_member_order() {
    assert_eq!(mint::Vector4::from(RAMP), mint::Vector4 { x: 0.6, y: 0.0, z: 0.8, w: 6.0 });
    assert_eq!(Vector::from(mint::Point3 { x: 4.0, y: 0.0, z: 9.0 }), DRONE);
}

#[test]
fn a_plane_faces_the_way_of_a_rotation() {
    let point = v(10.0, 20.0, 30.0);
    assert_eq!(
        Plane::from_rotation(Rotator::new(0, 0, 5000), point),
        Plane::new(1.0, 0.0, 0.0, 10.0)
    );
    // An eighth of a turn up, and a quarter to the right.
    let (plane, half) =
        (Plane::from_rotation(Rotator::new(8192, 16_384, 0), point), 0.5_f32.sqrt());
    assert!(plane.approx_eq(Plane::new(0.0, half, half, 50.0 * half), 1e-5), "{plane}");
}

#[test]
fn a_segment_touches_a_hull_first_where_it_enters() {
    let slab = [Plane::new(1.0, 0.0, 0.0, 6.0), Plane::new(-2.0, 0.0, 0.0, -4.0)];
    let contact = |from: f32, to: f32| {
        Segment::new(v(from, 0.0, 0.0), v(to, 1.0, 0.0)).hit_hull(Hull::new(&slab))
    };
    assert_eq!(
        [contact(0.0, 8.0), contact(8.0, 4.0), contact(3.0, 9.0), contact(0.0, 2.0)],
        [0.25, 0.5, 0.0, 1.0].map(Some)
    );
    assert_eq!([contact(0.0, 1.0), contact(7.0, 9.0), contact(3.0, f32::NAN)], [None; 3]);
}

#[test]
fn a_segment_touches_a_cylinder_first_where_it_enters() {
    // Its radius is 5, and it reaches from -2 to 2.
    let contact = |start, end| Segment::new(start, end).hit_cylinder(Vector::ZERO, 5.0, 2.0);
    let (through_side, through_top) = (
        contact(v(-8.0, 3.0, 0.0), v(8.0, 3.0, 0.0)),
        contact(v(-6.0, 0.0, 6.0), v(2.0, 0.0, -2.0)),
    );
    assert_eq!([through_side, through_top], [Some(0.25), Some(0.5)]);
    let (down_axis, up_rim) = (
        contact(v(0.0, 0.0, 4.0), v(0.0, 0.0, -4.0)),
        contact(v(3.0, 4.0, -8.0), v(3.0, 4.0, 0.0)),
    );
    assert_eq!([down_axis, up_rim], [Some(0.25), Some(0.75)]);
    let (grazing, along_top) = (
        contact(v(-8.0, 5.0, 0.0), v(8.0, 5.0, 0.0)),
        contact(v(-9.0, 0.0, 2.0), v(7.0, 0.0, 2.0)),
    );
    assert_eq!([grazing, along_top], [Some(0.5), Some(0.25)]);
    assert_eq!(contact(v(-12.0, 0.0, 0.0), v(-5.0, 0.0, 0.0)), Some(1.0));

    let (inside, on_rim, outside) = (v(1.0, 1.0, 1.0), v(3.0, 4.0, 2.0), v(4.0, 4.0, 0.0));
    for (start, end) in [(inside, DRONE), (inside, inside), (on_rim, DRONE), (on_rim, on_rim)] {
        assert_eq!(contact(start, end), Some(0.0));
    }
    for (start, end) in [
        (outside, outside),
        (outside, v(4.0, 4.0, 9.0)),
        (v(-12.0, 0.0, 0.0), v(-5.1, 0.0, 0.0)),
        (v(6.0, 0.0, 0.0), v(9.0, 0.0, 0.0)),
        (v(-8.0, 0.0, 3.0), v(8.0, 0.0, 3.0)),
        // It is within the height at first, and within the circle later, but never both.
        (v(-8.0, 0.0, 0.0), v(0.0, 0.0, 8.0)),
    ] {
        assert_eq!(contact(start, end), None, "{start} to {end}");
    }
    assert_eq!(Segment::new(DRONE, DOWN).hit_cylinder(Vector::ZERO, 9.0, -1.0), None);
}

#[test]
fn the_closest_point_of_a_segment_stays_between_its_ends() {
    let rail = Segment::new(v(1.0, 1.0, 0.0), v(5.0, 5.0, 0.0));
    assert_eq!(rail.closest_point(v(4.0, 0.0, 9.0)), v(2.0, 2.0, 0.0));
    assert_eq!(rail.closest_point(v(-4.0, 0.0, 9.0)), rail.start);
    assert_eq!(rail.closest_point(v(4.0, 9.0, 9.0)), rail.end);
    assert_eq!(Segment::new(DRONE, DRONE).closest_point(DOWN), DRONE);
}

#[test]
fn a_bounce_scales_each_part_and_happens_once() {
    // Falling at 10 is 8 into the ramp, and (4.8, 0, -3.6) along it.
    let fall = v(0.0, 0.0, -10.0);
    assert_near(RAMP.bounce(fall, 0.5, 0.25), v(3.6 + 2.4, 0.0, -2.7 + 3.2));
    assert_near(RAMP.bounce(fall, 1.0, 0.0), v(9.6, 0.0, 2.8));
    assert_near(RAMP.bounce(fall, 0.0, 1.0), Vector::ZERO);
    assert_eq!(RAMP.bounce(-fall, 0.5, 0.25), -fall);
    assert_eq!(DECK.bounce(Vector::X, 0.5, 0.25), Vector::X);
}

#[test]
fn a_mirror_beside_a_rotation_negates_its_yaw_and_its_roll() {
    let mirrored = Plane::new(0.0, 1.0, 0.0, 7.0).mirror_rotator(Rotator::new(3000, 5000, 7000));
    let errors = [mirrored.pitch - 3000, mirrored.yaw + 5000, mirrored.roll + 7000];
    assert!(errors.iter().all(|error| error.abs() <= 2), "{mirrored:?}");
}

#[test]
fn a_box_has_six_outward_faces_that_turn_with_it() {
    assert_eq!(Hull::box_planes(v(1.0, 1.0, 1.0), v(1.0, 1.0, 1.0), Rotator::default()), CUBE);
    // After a quarter turn its front faces +Y, and its right faces -X.
    let faces = Hull::box_planes(v(10.0, 20.0, 30.0), v(1.0, 2.0, 3.0), Rotator::new(0, 16_384, 0));
    let expected = [
        [0.0, 1.0, 0.0, 21.0],
        [0.0, -1.0, 0.0, -19.0],
        [-1.0, 0.0, 0.0, -8.0],
        [1.0, 0.0, 0.0, 12.0],
        [0.0, 0.0, 1.0, 33.0],
        [0.0, 0.0, -1.0, -27.0],
    ];
    for (face, expected) in faces.into_iter().zip(expected) {
        assert!(face.approx_eq(expected.into(), 1e-5), "{face}");
    }
}

#[test]
fn a_view_holds_what_a_perspective_puts_on_the_screen() {
    for_seeded(|seeded| {
        let (eye, point) = (seeded.point(1000.0), seeded.point(1000.0));
        let angles = [(); 3].map(|()| seeded.0.i32(0..16_384) * 4);
        let (fov, aspect) = (10.0 + seeded.0.f32() * 160.0, 0.5 + seeded.0.f32() * 2.0);
        let rotation = Rotator::new(angles[0], angles[1], angles[2]);
        let sides = Hull::view_planes(eye, rotation, fov, aspect);
        assert!(sides.iter().all(|side| (wide(side.normal()).length() - 1.0).abs() < 1e-6));

        let [pitch, yaw, roll] =
            angles.map(|angle| f64::from(angle) * std::f64::consts::TAU / 65_536.0);
        let turn = DQuat::from_rotation_z(yaw)
            * DQuat::from_rotation_y(-pitch)
            * DQuat::from_rotation_x(-roll);
        let seen = turn.inverse() * (wide(point) - wide(eye));
        let half_width = seen.x * (f64::from(fov).to_radians() / 2.0).tan();
        let margin = (half_width - seen.y.abs()).min(half_width / f64::from(aspect) - seen.z.abs());
        assert!(margin.abs() < 0.05 || Hull::new(&sides).contains(point) == (margin > 0.0));
    });
}

#[test]
fn a_view_of_any_angle_and_shape_has_unit_normals() {
    let view = |fov, aspect| Hull::view_planes(Vector::ZERO, Rotator::default(), fov, aspect);
    assert_eq!([view(-5.0, 0.0), view(200.0, -1.0)], [view(0.0, 0.001), view(180.0, 0.001)]);
    assert!(
        [view(0.0, 0.0), view(180.0, 0.0)].as_flattened().iter().all(|side| side.is_normalized())
    );
    let holds = |fov, point| Hull::new(&view(fov, 1.0)).contains(point);
    assert!(holds(180.0, v(1.0, 900.0, -900.0)) && !holds(180.0, -Vector::X));
    assert!(holds(0.0, Vector::X) && holds(0.0, -Vector::X) && !holds(0.0, v(900.0, 0.1, 0.0)));
}

#[test]
fn a_sphere_is_culled_only_if_one_plane_has_all_of_it_in_front() {
    let culls = |planes: &[Plane], center, radius| {
        Hull::new(planes).culls_sphere(Sphere::new(center, radius))
    };
    assert!(culls(&CUBE, v(5.0, 1.0, 1.0), 2.9) && !culls(&CUBE, v(5.0, 1.0, 1.0), 3.0));
    // This is 5 from an edge, but only 3 and 4 from the faces.
    assert!(!culls(&CUBE, v(5.0, 6.0, 1.0), 4.5) && !culls(&[], DRONE, 0.0));
    // The drone is 3.6 from the ramp, however long its normal is.
    let long_ramp = [Plane::new(3.0, 0.0, 4.0, 30.0)];
    assert!(culls(&long_ramp, DRONE, 3.5) && !culls(&long_ramp, DRONE, 3.7));
    // A point 100 to the side of the eye is 70.7 outside a view of 90°.
    let view = Hull::view_planes(Vector::ZERO, Rotator::default(), 90.0, 1.0);
    assert!(culls(&view, Vector::Y * 100.0, 70.6) && !culls(&view, Vector::Y * 100.0, 70.8));
}

#[test]
fn a_polygon_keeps_the_part_behind_a_plane() {
    let at = |x, z| v(x, 0.0, z);
    let square = [at(0.0, 0.0), at(4.0, 0.0), at(4.0, 4.0), at(0.0, 4.0)];
    let under_slope = |w| Plane::new(1.0, 0.0, 1.0, w).clip_polygon(&square);
    assert_eq!(under_slope(8.0), square);
    assert_eq!(under_slope(7.0), [square[0], square[1], at(4.0, 3.0), at(3.0, 4.0), square[3]]);
    assert_eq!(under_slope(4.0), [square[0], square[1], square[3]]);
    assert_eq!(under_slope(1.0), [at(0.0, 1.0), square[0], at(1.0, 0.0)]);
    assert_eq!(under_slope(0.0), [square[0]]);
    assert_eq!([under_slope(-1.0), under_slope(f32::NAN), WATER.clip_polygon(&[])], [[]; 3]);
    assert_eq!(WATER.clip_polygon(&square), square[..2]);
}

#[test]
fn the_two_parts_of_a_clipped_polygon_make_up_its_area() {
    let area = |corners: &[Vector]| {
        let edges = corners.iter().zip(corners.iter().cycle().skip(1));
        edges.map(|(&a, &b)| wide(a).cross(wide(b))).sum::<DVec3>() / 2.0
    };
    for_seeded(|seeded| {
        let (plane, triangle) = (seeded.plane(), [(); 3].map(|()| seeded.point(1000.0)));
        let (behind, ahead) = (plane.clip_polygon(&triangle), plane.flip().clip_polygon(&triangle));
        assert!(behind.iter().all(|&corner| height(plane, wide(corner)) < 0.001));
        assert!((area(&behind) + area(&ahead)).distance(area(&triangle)) < 2.0);

        // A neighbour runs along a shared edge the other way, and is cut at the very same point.
        let reversed = plane.clip_polygon(&[triangle[2], triangle[1], triangle[0]]);
        assert!(behind.iter().all(|corner| reversed.contains(corner)));
    });
}
