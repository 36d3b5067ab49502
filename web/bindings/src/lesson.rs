//! What the helpers make of a plane, a point and a ray, for the picture that explains them.

use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use uplane::eval::Value;
use uplane::generate::Helper;
use uplane::{Engine, Plane, Ray, Vector};
use wasm_bindgen::prelude::*;

/// More than a product of the picture's numbers is ever rounded by.
const ROUNDING: f32 = 1e-5;

/// A place or a direction in the side view, where Y is zero.
#[derive(Clone, Copy, Serialize, Deserialize, Tsify)]
pub struct LessonSpot {
    x: f32,
    z: f32,
}

impl From<LessonSpot> for Vector {
    fn from(LessonSpot { x, z }: LessonSpot) -> Self {
        Self::new(x, 0.0, z)
    }
}

impl From<Vector> for LessonSpot {
    fn from(Vector { x, z, .. }: Vector) -> Self {
        Self { x, z }
    }
}

#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct LessonScene {
    /// A place on the plane.
    pivot: LessonSpot,
    /// The direction of the normal, at unit length.
    facing: LessonSpot,
    normal_length: f32,
    point: LessonSpot,
    ray_start: LessonSpot,
    ray_end: LessonSpot,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Lesson {
    normal: LessonSpot,
    w: f32,
    /// The normal dot the point.
    dot: f32,
    /// What `PlaneDistanceToPoint` gives.
    distance: f32,
    /// What it would give with a unit normal.
    true_distance: f32,
    /// Exactly, or but for rounding.
    is_on_plane: bool,
    /// How far the plane is from the origin, with no sign.
    from_origin: f32,
    /// With the normal as long as the scene has it.
    actual: LessonImages,
    /// With a unit normal.
    right: LessonImages,
    /// The place on the plane that is nearest to the origin.
    foot: LessonSpot,
    ray: LessonRay,
    calls: Vec<LessonCall>,
}

/// Where the helpers put the point.
#[derive(Serialize, Tsify)]
pub struct LessonImages {
    projected: LessonSpot,
    mirrored: LessonSpot,
}

#[derive(Serialize, Tsify)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum LessonRay {
    Hit {
        t: f32,
        place: LessonSpot,
    },
    Parallel,
    /// Parallel but for rounding, so script may find a hit very far away.
    Grazing,
    Away,
    /// The ray has no direction, or the plane has no normal.
    Degenerate,
}

#[derive(Serialize, Tsify)]
pub struct LessonCall {
    helper: &'static str,
    expression: String,
    /// As the evaluator prints it.
    result: String,
}

#[wasm_bindgen]
pub fn lesson(scene: Ts<LessonScene>) -> Result<Ts<Lesson>, JsError> {
    let scene = scene.to_rust()?;
    let (plane, unit) = (scene.plane(scene.normal_length), scene.plane(1.0));
    let (point, start) = (Vector::from(scene.point), Vector::from(scene.ray_start));
    let ray = Ray::new(start, Vector::from(scene.ray_end) - start);
    let calls = vec![
        call("PlaneDistanceToPoint", &[plane.into(), point.into()])?,
        call("PlaneProjectPoint", &[plane.into(), point.into()])?,
        call("PlaneMirrorPoint", &[plane.into(), point.into()])?,
        call("PlaneSide", &[plane.into(), point.into(), 0.0.into()])?,
        call("RayHitPlane", &[ray.start.into(), ray.dir.into(), plane.into()])?,
        call("PlaneNormalize", &[plane.into()])?,
    ];
    let distance = plane.distance_to(point);
    // Dividing keeps the sign of the call, which the unit plane's own rounding might not.
    let true_distance = if distance == 0.0 { 0.0 } else { distance / scene.normal_length };
    let lesson = Lesson {
        normal: plane.normal().into(),
        w: plane.w,
        dot: plane.normal().dot(point),
        distance,
        true_distance,
        is_on_plane: true_distance.abs() < ROUNDING,
        from_origin: unit.w.abs(),
        actual: images(plane, point),
        right: images(unit, point),
        foot: unit.project_point(Vector::ZERO).into(),
        ray: outcome(ray, plane),
        calls,
    };
    Ok(lesson.into_ts()?)
}

impl LessonScene {
    /// The normal has few digits, as if someone had typed it. `W` has all of its own, since
    /// rounding it would take the plane off the pivot, through which it is drawn.
    fn plane(&self, length: f32) -> Plane {
        let scaled = |member| rounded(rounded(member, 4) * length, 5);
        let normal = Vector::new(scaled(self.facing.x), 0.0, scaled(self.facing.z));
        let w = normal.dot(self.pivot.into());
        Plane::new(normal.x, 0.0, normal.z, without_negative_zero(w))
    }
}

fn rounded(number: f32, decimals: i32) -> f32 {
    let scale = 10_f32.powi(decimals);
    without_negative_zero((number * scale).round() / scale)
}

/// Script would read `-0` as the int zero.
fn without_negative_zero(number: f32) -> f32 {
    number + 0.0
}

fn images(plane: Plane, point: Vector) -> LessonImages {
    LessonImages {
        projected: plane.project_point(point).into(),
        mirrored: plane.mirror_point(point).into(),
    }
}

fn outcome(ray: Ray, plane: Plane) -> LessonRay {
    let normal = plane.normal();
    let approach = normal.dot(ray.dir);
    if ray.dir == Vector::ZERO || normal == Vector::ZERO {
        LessonRay::Degenerate
    } else if approach == 0.0 {
        LessonRay::Parallel
    } else if approach.abs() < ROUNDING * normal.length() {
        LessonRay::Grazing
    } else if let Some(t) = ray.hit_plane(plane) {
        LessonRay::Hit { t, place: ray.at(t).into() }
    } else {
        LessonRay::Away
    }
}

/// The only `out` parameter among these helpers is the `T` of a ray.
fn call(helper: &'static str, inputs: &[Value]) -> Result<LessonCall, JsError> {
    // They give the same in every engine.
    let answer = Helper::named(helper).and_then(|found| found.call(Engine::Ue2, inputs));
    let answer = answer.ok_or_else(|| JsError::new("no helper takes these arguments"))?;
    let mut arguments: Vec<_> = inputs.iter().map(argument).collect();
    let mut result = answer.value.to_string();
    if let Some(t) = answer.outs.first() {
        arguments.push("T".to_owned());
        result = format!("{result}\nT = {t}");
    }
    Ok(LessonCall { helper, expression: format!("{helper}({})", arguments.join(", ")), result })
}

fn argument(value: &Value) -> String {
    match value {
        Value::Vector(Vector { x, y, z }) => format!("vect({x},{y},{z})"),
        Value::Plane(Plane { x, y, z, w }) => format!("MakePlane({x},{y},{z},{w})"),
        other => other.to_string(),
    }
}
