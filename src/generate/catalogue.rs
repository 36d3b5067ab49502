//! Every helper: its template, its twin in Rust, and its self-test cases.

use askama::Template;

use super::answer::Answer;
use super::class::render;
use super::helper::Helper;
use super::helper::Role::{
    AnyPlane, Aspect, Ball, Direction, End, Extent, Facing, FieldOfView, Length, Number, PlaneList,
    Point, Polygon, Rotation, Share, Start, UnitPlane,
};
use crate::lang::Engine;
use crate::text::CaselessStr;
use crate::value::Value;
use crate::{Hull, Plane, Rotator, Sphere, Vector, View};

macro_rules! helper {
    ($group:ident $name:ident($($role:expr),*) in $path:tt as $rust:literal, $twin:expr, $($example:expr),+ $(,)?) => {
        Helper {
            name: stringify!($name),
            group: stringify!($group),
            rust: $rust,
            inputs: &[$($role),*],
            examples: || vec![$(Vec::from($example)),+],
            twin: $twin,
            template: |engine| {
                #[derive(Template)]
                #[template(path = $path, escape = "none")]
                struct HelperTemplate {
                    #[allow(dead_code, reason = "only helpers that take a list use it")]
                    engine: Engine,
                }
                render(&HelperTemplate { engine })
            },
        }
    };
}

const fn num(value: f32) -> Value {
    Value::Float(value)
}

const fn vect(x: f32, y: f32, z: f32) -> Value {
    Value::Vector(Vector::new(x, y, z))
}

const fn rot(pitch: i32, yaw: i32, roll: i32) -> Value {
    Value::Rotator(Rotator::new(pitch, yaw, roll))
}

const fn plane(x: f32, y: f32, z: f32, w: f32) -> Value {
    Value::Plane(Plane::new(x, y, z, w))
}

const WATER: Value = plane(0.0, 0.0, 1.0, 0.0);
const DECK: Value = plane(0.0, 0.0, 1.0, 2.0);
const RAMP: Value = plane(0.6, 0.0, 0.8, 6.0);
const LONG_RAMP: Value = plane(3.0, 0.0, 4.0, 30.0);
const ROOF: Value = plane(0.48, -0.6, 0.64, 2.5);
const BUOY: Value = plane(1.0, 2.0, 3.0, 5.0);
const BALLOON: Value = plane(4.0, 6.0, 15.0, 2.0);
const CRATE: Value = vect(7.0, 0.0, -0.4);
const DRONE: Value = vect(4.0, 0.0, 9.0);
const GULL: Value = vect(-2.0, 5.0, 11.0);
const DOWN: Value = vect(0.0, 0.0, -1.0);
const UP: Value = vect(0.0, 0.0, 1.0);
const LEVEL: Value = vect(1.0, 0.0, 0.0);
const DIVE: Value = vect(1.0, -2.0, -3.0);

fn harbour() -> Value {
    Value::Array(vec![WATER, DECK, RAMP])
}

/// Above the water, under the ramp, and at X of 0 or more.
fn wedge() -> Value {
    Value::Array(vec![plane(0.0, 0.0, -1.0, 0.0), RAMP, plane(-1.0, 0.0, 0.0, 0.0)])
}

/// It stands in the water, and has a corner at the height of the deck.
fn sail() -> Value {
    let corners =
        [vect(0.0, 0.0, -1.0), vect(6.0, 1.0, -1.0), vect(6.0, 1.0, 2.0), vect(0.0, 0.0, 9.0)];
    Value::Array(corners.into())
}

/// It lies on the ramp but for rounding, if its last corner is at a height of 6.
fn mat(height: f32) -> Value {
    Value::Array(vec![vect(10.000_005, 0.0, 0.0), vect(10.0, 5.0, 0.0), vect(2.0, 5.0, height)])
}

/// As many corners as UE1 has room for, of which only the middle one is in the water.
fn bowl() -> Value {
    let corner = |x: f32| vect(x, 0.0, x * x - 0.5);
    Value::Array((-10..=10_i8).map(f32::from).map(corner).collect())
}

/// Script gives -1 and zero where no plane is met.
fn index_and_t(hit: Option<(usize, f32)>) -> Answer {
    let (index, t) = hit.map_or((-1, 0.0), |(index, t)| (index as i32, t));
    Answer::new(index).with(t)
}

/// The size of the static array in UE1's `PlaneClipPolygon`.
const UE1_CORNERS: usize = 21;

impl Helper {
    /// Finds a helper in the [`CATALOGUE`] by its name, in any letter case.
    pub fn named(name: &str) -> Option<&'static Self> {
        CATALOGUE.iter().find(|helper| helper.name.is(name))
    }
}

/// Every helper, group by group, in the order in which they are generated.
#[rustfmt::skip]
pub static CATALOGUE: &[Helper] = &[
    helper!(classic PlaneFromPointAndNormal(Direction, Point) in "helpers/PlaneFromPointAndNormal.uc" as "Plane::from_normal_and_point",
        |a| Answer::new(Plane::from_normal_and_point(a.vector(), a.vector())),
        [vect(3.0, 0.0, 4.0), vect(10.0, 0.0, 0.0)], [DIVE, GULL]),
    helper!(classic PlaneNormalize(AnyPlane) in "helpers/PlaneNormalize.uc" as "Plane::normalize",
        |a| Answer::new(a.plane().normalize()),
        [LONG_RAMP], [plane(2.0, -3.0, 6.0, 10.0)]),
    helper!(classic PlaneDistanceToPoint(UnitPlane, Point) in "helpers/PlaneDistanceToPoint.uc" as "Plane::distance_to",
        |a| Answer::new(a.plane().distance_to(a.vector())),
        [WATER, CRATE], [RAMP, DRONE], [ROOF, GULL]),

    helper!(plane MakePlane(Number, Number, Number, Number) in "helpers/MakePlane.uc" as "Plane::new",
        |a| Answer::new(Plane::new(a.float(), a.float(), a.float(), a.float())),
        [num(0.48), num(-0.6), num(0.64), num(2.5)]),
    helper!(plane PlaneNormal(AnyPlane) in "helpers/PlaneNormal.uc" as "Plane::normal",
        |a| Answer::new(a.plane().normal()),
        [ROOF]),
    helper!(plane PlaneFromPoints(Point, Point, Point) in "helpers/PlaneFromPoints.uc" as "Plane::from_points",
        |a| Answer::found(Plane::from_points(a.vector(), a.vector(), a.vector())),
        [CRATE, DRONE, GULL], [UP, DOWN, vect(0.0, 0.0, 5.0)]),
    helper!(plane PlaneFromRotation(Rotation, Point) in "helpers/PlaneFromRotation.uc" as "Plane::from_rotation",
        |a| Answer::new(Plane::from_rotation(a.rotator(), a.vector())),
        [rot(0, 16_384, 0), GULL], [rot(4096, -8192, 12_288), UP]),
    helper!(plane PlaneTryNormalize(AnyPlane) in "helpers/PlaneTryNormalize.uc" as "Plane::try_normalize",
        |a| Answer::found(a.plane().try_normalize()),
        [plane(2.0, -3.0, 6.0, 10.0)], [plane(0.0, 0.0, 0.0, 5.0)]),
    helper!(plane PlaneIsNormalized(AnyPlane) in "helpers/PlaneIsNormalized.uc" as "Plane::is_normalized",
        |a| Answer::new(a.plane().is_normalized()),
        [ROOF], [LONG_RAMP], [plane(0.707, 0.0, 0.707, 0.0)]),
    helper!(plane PlaneFlip(AnyPlane) in "helpers/PlaneFlip.uc" as "Plane::flip",
        |a| Answer::new(a.plane().flip()),
        [ROOF]),
    helper!(plane PlaneTranslate(AnyPlane, Point) in "helpers/PlaneTranslate.uc" as "Plane::translate",
        |a| Answer::new(a.plane().translate(a.vector())),
        [ROOF, GULL]),
    helper!(plane PlaneRotate(AnyPlane, Rotation) in "helpers/PlaneRotate.uc" as "Plane::rotate",
        |a| Answer::new(a.plane().rotate(a.rotator())),
        [RAMP, rot(0, 16_384, 0)], [ROOF, rot(4096, -8192, 12_288)]),
    helper!(plane PlaneEquals(AnyPlane, AnyPlane, Length) in "helpers/PlaneEquals.uc" as "Plane::approx_eq",
        |a| Answer::new(a.plane().approx_eq(a.plane(), a.float())),
        [RAMP, plane(0.6, 0.05, 0.8, 6.0), num(0.1)], [WATER, DECK, num(0.1)]),
    helper!(plane PlaneToString(AnyPlane) in "helpers/PlaneToString.uc" as "impl Display for Plane",
        |a| Answer::new(Value::String(format!("{:.*}", a.engine.printed_decimals(), a.plane()))),
        [plane(0.5, -0.25, 0.75, 12.0)]),
    helper!(plane PlaneSide(UnitPlane, Point, Length) in "helpers/PlaneSide.uc" as "Plane::side_of_point",
        |a| Answer::new(a.plane().side_of_point(a.vector(), a.float())),
        [ROOF, GULL, num(0.1)], [WATER, CRATE, num(0.1)], [WATER, CRATE, num(0.5)]),
    helper!(plane PlaneProjectPoint(UnitPlane, Point) in "helpers/PlaneProjectPoint.uc" as "Plane::project_point",
        |a| Answer::new(a.plane().project_point(a.vector())),
        [RAMP, DRONE], [ROOF, GULL]),
    helper!(plane PlaneMirrorPoint(UnitPlane, Point) in "helpers/PlaneMirrorPoint.uc" as "Plane::mirror_point",
        |a| Answer::new(a.plane().mirror_point(a.vector())),
        [DECK, DRONE], [ROOF, GULL]),
    helper!(plane PlaneReflectVector(Facing, Direction) in "helpers/PlaneReflectVector.uc" as "Plane::reflect",
        |a| Answer::new(a.plane().reflect(a.vector())),
        [RAMP, DOWN], [ROOF, DIVE]),
    helper!(plane PlaneSlideVector(Facing, Direction) in "helpers/PlaneSlideVector.uc" as "Plane::slide",
        |a| Answer::new(a.plane().slide(a.vector())),
        [RAMP, DOWN], [ROOF, DIVE]),
    helper!(plane PlaneBounceVector(Facing, Direction, Share, Share) in "helpers/PlaneBounceVector.uc" as "Plane::bounce",
        |a| Answer::new(a.plane().bounce(a.vector(), a.float(), a.float())),
        [ROOF, DIVE, num(0.6), num(0.25)], [RAMP, UP, num(0.6), num(0.25)], [DECK, LEVEL, num(0.6), num(0.25)]),
    helper!(plane PlaneMirrorRotator(Facing, Rotation) in "helpers/PlaneMirrorRotator.uc" as "Plane::mirror_rotator",
        |a| Answer::new(a.plane().mirror_rotator(a.rotator())),
        [ROOF, rot(4096, -8192, 12_288)], [WATER, rot(0, 16_384, 0)], [WATER, rot(16_384, 4096, 8192)]),
    helper!(plane PlaneClipPolygon(AnyPlane, Polygon) in "helpers/PlaneClipPolygon.uc" as "Plane::clip_polygon",
        |a| {
            let room = if a.engine.has_dynamic_arrays() { usize::MAX } else { UE1_CORNERS };
            let (plane, mut corners) = (a.plane(), a.points());
            corners.truncate(room);
            Answer::list(plane.clip_polygon(&corners).into_iter().take(room))
        },
        [WATER, sail()], [DECK, sail()], [plane(0.0, 0.0, 1.0, -5.0), sail()], [WATER, Value::Array(Vec::new())],
        [WATER, Value::Array(vec![DRONE])], [plane(0.0, 0.0, -1.0, 0.0), bowl()], [RAMP, mat(6.0)], [RAMP, mat(5.998_595)]),
    helper!(plane PlaneIntersectPlane(AnyPlane, AnyPlane) in "helpers/PlaneIntersectPlane.uc" as "Plane::intersect_plane",
        |a| {
            let line = a.plane().intersect_plane(a.plane());
            Answer::found(line.map(|line| line.start)).with(line.unwrap_or_default().dir)
        },
        [RAMP, ROOF], [WATER, DECK]),
    helper!(plane PlaneIntersectThree(AnyPlane, AnyPlane, AnyPlane) in "helpers/PlaneIntersectThree.uc" as "Plane::intersect_planes",
        |a| Answer::found(a.plane().intersect_planes(a.plane(), a.plane())),
        [DECK, RAMP, ROOF], [WATER, DECK, RAMP]),

    helper!(ray RayHitPlane(Start, Direction, AnyPlane) in "helpers/RayHitPlane.uc" as "Ray::hit_plane",
        |a| Answer::found(a.ray().hit_plane(a.plane())),
        [DRONE, DOWN, RAMP], [GULL, DIVE, ROOF], [DRONE, UP, RAMP], [DRONE, LEVEL, DECK]),
    helper!(ray RayFirstHit(Start, Direction, PlaneList) in "helpers/RayFirstHit.uc" as "Ray::first_hit",
        |a| index_and_t(a.ray().first_hit(&a.planes())),
        [DRONE, DOWN, harbour()], [CRATE, UP, harbour()], [DRONE, UP, harbour()]),
    helper!(ray SegmentHitPlane(Start, End, AnyPlane) in "helpers/SegmentHitPlane.uc" as "Segment::hit_plane",
        |a| Answer::found(a.segment().hit_plane(a.plane())),
        [GULL, CRATE, DECK], [DRONE, vect(1.0, 1.0, 2.0), DECK], [DRONE, GULL, DECK]),
    helper!(ray SegmentClip(Start, End, AnyPlane) in "helpers/SegmentClip.uc" as "Segment::clip",
        |a| {
            let whole = a.segment();
            let part = whole.clip(a.plane());
            Answer::new(part.is_some()).with(part.unwrap_or(whole).start).with(part.unwrap_or(whole).end)
        },
        [GULL, CRATE, DECK], [CRATE, GULL, DECK], [CRATE, DOWN, DECK]),
    helper!(ray SegmentClosestPoint(Start, End, Point) in "helpers/SegmentClosestPoint.uc" as "Segment::closest_point",
        |a| Answer::new(a.segment().closest_point(a.vector())),
        [GULL, CRATE, DRONE], [UP, DOWN, DRONE], [DOWN, UP, DRONE], [GULL, GULL, DRONE]),

    helper!(sphere MakeSphere(Point, Length) in "helpers/MakeSphere.uc" as "Sphere::new",
        |a| Answer::new(Sphere::new(a.vector(), a.float())),
        [GULL, num(1.5)]),
    helper!(sphere SphereDistanceToPoint(Ball, Point) in "helpers/SphereDistanceToPoint.uc" as "Sphere::distance_to",
        |a| Answer::new(a.sphere().distance_to(a.vector())),
        [BUOY, DRONE], [BUOY, UP]),
    helper!(sphere SphereContainsPoint(Ball, Point) in "helpers/SphereContainsPoint.uc" as "Sphere::contains",
        |a| Answer::new(a.sphere().contains(a.vector())),
        [BUOY, vect(4.0, 2.0, 7.0)], [BUOY, DRONE]),
    helper!(sphere SphereTouchesSphere(Ball, Ball) in "helpers/SphereTouchesSphere.uc" as "Sphere::touches",
        |a| Answer::new(a.sphere().touches(a.sphere())),
        [BUOY, plane(1.0, 2.0, 10.0, 2.0)], [BUOY, BALLOON]),
    helper!(sphere SphereMerge(Ball, Ball) in "helpers/SphereMerge.uc" as "Sphere::merge",
        |a| Answer::new(a.sphere().merge(a.sphere())),
        [BUOY, BALLOON], [plane(1.0, 2.0, 4.0, 1.0), BUOY]),
    helper!(sphere SpherePlaneSide(Ball, UnitPlane) in "helpers/SpherePlaneSide.uc" as "Sphere::side_of",
        |a| Answer::new(a.sphere().side_of(a.plane())),
        [BALLOON, DECK], [BUOY, DECK], [plane(0.0, 0.0, -4.0, 1.0), DECK]),
    helper!(sphere RayHitSphere(Start, Direction, Ball) in "helpers/RayHitSphere.uc" as "Ray::hit_sphere",
        |a| Answer::found(a.ray().hit_sphere(a.sphere())),
        [GULL, DIVE, BUOY], [UP, LEVEL, BUOY], [DRONE, UP, BUOY], [UP, LEVEL, plane(30_000.0, 0.5, 1.0, 1.0)]),
    helper!(sphere SphereSweepPlane(Ball, Direction, UnitPlane) in "helpers/SphereSweepPlane.uc" as "Sphere::sweep",
        |a| Answer::found(a.sphere().sweep(a.vector(), a.plane())),
        [BALLOON, DIVE, RAMP], [BUOY, UP, DECK], [BALLOON, UP, DECK]),

    helper!(actor CylinderPlaneSide(Point, Length, Length, UnitPlane) in "helpers/CylinderPlaneSide.uc" as "Plane::side_of_cylinder",
        |a| {
            let (center, radius, half_height) = (a.vector(), a.float(), a.float());
            Answer::new(a.plane().side_of_cylinder(center, radius, half_height))
        },
        [DRONE, num(1.0), num(3.0), RAMP], [DRONE, num(2.5), num(3.0), RAMP], [CRATE, num(4.0), num(1.0), DECK]),
    helper!(actor BoxPlaneSide(Point, Extent, UnitPlane) in "helpers/BoxPlaneSide.uc" as "Plane::side_of_box",
        |a| {
            let (center, extent) = (a.vector(), a.vector());
            Answer::new(a.plane().side_of_box(center, extent))
        },
        [DRONE, vect(1.0, 9.0, 3.0), RAMP], [DRONE, vect(2.5, 1.0, 3.0), RAMP], [CRATE, vect(4.0, 4.0, 1.0), DECK]),
    helper!(actor SegmentHitCylinder(Start, End, Point, Length, Length) in "helpers/SegmentHitCylinder.uc" as "Segment::hit_cylinder",
        |a| Answer::found(a.segment().hit_cylinder(a.vector(), a.float(), a.float())),
        [GULL, CRATE, UP, num(4.0), num(6.0)], [DRONE, vect(4.0, 0.0, -9.0), UP, num(5.0), num(2.0)],
        [UP, UP, UP, num(1.0), num(3.0)], [GULL, DRONE, UP, num(5.0), num(2.0)],
        [UP, vect(32_000.0, 0.0, 1.0), vect(30_000.0, 0.5, 1.0), num(1.0), num(1.0)]),

    helper!(hull HullContainsPoint(PlaneList, Point) in "helpers/HullContainsPoint.uc" as "Hull::contains",
        |a| Answer::new(Hull::new(&a.planes()).contains(a.vector())),
        [wedge(), UP], [wedge(), DRONE]),
    helper!(hull RayHitHull(Start, Direction, PlaneList) in "helpers/RayHitHull.uc" as "Ray::hit_hull",
        |a| {
            let hit = a.ray().hit_hull(Hull::new(&a.planes()));
            let face = hit.map_or(0, |hit| hit.face.map_or(-1, |face| face as i32));
            Answer::found(hit.map(|hit| hit.t)).with(face)
        },
        [DRONE, DOWN, wedge()], [UP, LEVEL, wedge()], [vect(12.0, 0.0, 9.0), DOWN, wedge()]),
    helper!(hull RayLeaveHull(Start, Direction, PlaneList) in "helpers/RayLeaveHull.uc" as "Ray::leave_hull",
        |a| index_and_t(a.ray().leave_hull(Hull::new(&a.planes()))),
        [UP, LEVEL, wedge()], [vect(2.0, 0.0, 0.0), UP, wedge()], [CRATE, DIVE, wedge()], [UP, vect(0.0, 1.0, 0.0), wedge()]),
    helper!(hull HullFromBox(Point, Extent, Rotation) in "helpers/HullFromBox.uc" as "Hull::box_planes",
        |a| Answer::list(Hull::box_planes(a.vector(), a.vector(), a.rotator())),
        [UP, vect(1.0, 2.0, 3.0), rot(4096, -8192, 12_288)], [GULL, vect(4.0, 0.0, 1.0), rot(0, 16_384, 0)]),
    helper!(hull HullFromView(Point, Rotation, FieldOfView, Aspect) in "helpers/HullFromView.uc" as "Hull::view_planes",
        |a| Answer::list(Hull::view_planes(a.vector(), a.rotator(), a.float(), a.float())),
        [UP, rot(4096, -8192, 12_288), num(100.0), num(1.6)], [GULL, rot(0, 16_384, 0), num(200.0), num(1.0)],
        [GULL, rot(0, 0, 0), num(-5.0), num(0.0)]),
    helper!(hull PointToScreen(Point, Rotation, FieldOfView, Length, Length, Point) in "helpers/PointToScreen.uc" as "View::to_screen",
        |a| {
            let view = View { eye: a.vector(), rotation: a.rotator(), fov_degrees: a.float(), width: a.float(), height: a.float() };
            let pixel = view.to_screen(a.vector());
            Answer::found(pixel.map(|[x, _]| x)).with(pixel.map_or(0.0, |[_, y]| y))
        },
        [UP, rot(4096, -8192, 12_288), num(100.0), num(8.0), num(6.0), CRATE], [UP, rot(0, 0, 0), num(90.0), num(8.0), num(6.0), GULL],
        [UP, rot(0, 0, 0), num(180.0), num(8.0), num(6.0), DRONE], [UP, rot(0, 0, 0), num(0.0), num(8.0), num(6.0), DRONE],
        [UP, rot(0, 0, 0), num(200.0), num(8.0), num(6.0), GULL]),
    helper!(hull HullCullsSphere(PlaneList, Ball) in "helpers/HullCullsSphere.uc" as "Hull::culls_sphere",
        |a| Answer::new(Hull::new(&a.planes()).culls_sphere(a.sphere())),
        [wedge(), BUOY], [wedge(), BALLOON], [wedge(), plane(1.0, 0.0, -2.0, 2.0)]),
];
