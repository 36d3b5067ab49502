//! The class of a whole level, with concave brushes, and large enough that its arrays are split.
//!
//! A case is a function's name and its arguments. The evaluator must give the game's result, and so
//! must the regions that the class was made from.

use std::sync::LazyLock;

use fastrand::Rng;

use super::cases::{joined, numbers, pick, within};
use crate::batch::{Batch, shown};
use crate::installation::Installation;
use crate::recording::{Build, Difference, Observation};
use crate::topic::Topic;
use uplane::import::{self, Import, Record};
use uplane::level::{Pose, Region, Solid};
use uplane::wording::Decimal;
use uplane::{Game, Rotator, Segment, Vector};

const CASES: usize = 400;
const CLASS: &str = "Blocks";
/// The level's own name, none, and another.
const MAPS: [&str; 3] = ["bLOCKS", "", "Blocks2"];
const BRUSHES: usize = 350;
/// They come last, so that the number of a brush is that of its hull.
const CONCAVE_BRUSHES: usize = 50;
const HALF_SIZE: f32 = 300.0;

const SQUARE: &[(f32, f32)] = &[(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)];
const ARROW: &[(f32, f32)] =
    &[(-1.0, -1.0), (0.0, -0.25), (1.0, -1.0), (0.5, 0.5), (0.75, 1.0), (-1.0, 1.0)];

pub struct Data;

static LEVEL: LazyLock<Import> = LazyLock::new(|| {
    let text: String = (0..BRUSHES).map(actor).collect();
    import::read("Blocks.t3d", text.into_bytes()).expect("the level is sound")
});

static REGIONS: LazyLock<Vec<Region>> =
    LazyLock::new(|| LEVEL.brushes().flat_map(Solid::region).collect());

/// The brushes stand in a grid, near enough that their corners overlap.
fn centre(number: usize) -> Vector {
    [number % 8, number / 8 % 8, number / 64].map(|cell| cell as f32 * 700.0 - 2500.0).into()
}

/// A prism. Each is turned its own way, so that its planes use all their digits.
fn actor(number: usize) -> String {
    let outline = if number < BRUSHES - CONCAVE_BRUSHES { SQUARE } else { ARROW };
    let at = |(x, y): (f32, f32), z: f32| Vector::new(x, y, z) * HALF_SIZE;
    let sides = outline.iter().zip(outline.iter().cycle().skip(1));
    let walls = sides.map(|(&a, &b)| vec![at(a, -1.0), at(b, -1.0), at(b, 1.0), at(a, 1.0)]);
    let top = outline.iter().map(|&corner| at(corner, 1.0)).collect();
    let bottom = outline.iter().rev().map(|&corner| at(corner, -1.0)).collect();
    let polygons = walls.chain([top, bottom]).map(|face| {
        let vertices = face.into_iter().map(|vertex| format!("Vertex {}\n", coordinates(vertex)));
        format!("Begin Polygon\n{}End Polygon\n", vertices.collect::<String>())
    });
    let ([pitch, yaw, roll], location) =
        ([997, 3571, 7919].map(|step| step * number), centre(number));
    format!(
        "Begin Actor Class=Mover Name=Block{number}\nLocation={location}\n\
         Rotation=(Pitch={pitch},Yaw={yaw},Roll={roll})\n{}End Actor\n",
        polygons.collect::<String>()
    )
}

enum Case {
    GetPlane(i32),
    HullName(i32),
    /// Of the name that a brush with this number would have, in capitals.
    HullIndex(i32),
    FindHull(Vector),
    HullContains(i32, Vector),
    SegmentHitsHull(i32, Segment),
    HullTouchesBox(i32, Vector, Vector),
    PointAtRest(i32, Vector, Pose),
    /// `FindHull` with one of the [`MAPS`].
    FindHullIn(usize, Vector),
}

impl Case {
    fn parse(case: &str) -> Self {
        let (name, arguments) = case.split_once(' ').unwrap_or_default();
        match (name, &numbers::<f32>(arguments)[..]) {
            ("GetPlane", &[index]) => Self::GetPlane(index as i32),
            ("HullName", &[hull]) => Self::HullName(hull as i32),
            ("HullIndex", &[brush]) => Self::HullIndex(brush as i32),
            ("FindHull", &[x, y, z]) => Self::FindHull(Vector::new(x, y, z)),
            ("HullContains", &[hull, x, y, z]) => {
                Self::HullContains(hull as i32, Vector::new(x, y, z))
            }
            ("SegmentHitsHull", &[hull, x, y, z, end_x, end_y, end_z]) => Self::SegmentHitsHull(
                hull as i32,
                Segment::new([x, y, z].into(), [end_x, end_y, end_z].into()),
            ),
            ("HullTouchesBox", &[hull, x, y, z, width, depth, height]) => {
                Self::HullTouchesBox(hull as i32, [x, y, z].into(), [width, depth, height].into())
            }
            ("PointAtRest", &[hull, x, y, z, now_x, now_y, now_z, pitch, yaw, roll]) => {
                let rotation = Rotator::new(pitch as i32, yaw as i32, roll as i32);
                let now = Pose { location: [now_x, now_y, now_z].into(), rotation };
                Self::PointAtRest(hull as i32, [x, y, z].into(), now)
            }
            ("FindHullIn", &[map, x, y, z]) => Self::FindHullIn(map as usize, [x, y, z].into()),
            _ => panic!("`{case}` is no call of a data class"),
        }
    }

    fn class_body(&self) -> String {
        let vect = |point: Vector| format!("vect({})", coordinates(point));
        let (show, call) = match *self {
            Self::GetPlane(index) => ("ShowPlane", format!("GetPlane({index})")),
            Self::HullName(hull) => ("ShowString", format!("HullName({hull})")),
            Self::HullIndex(brush) => ("ShowInt", format!("HullIndex(\"BLOCK{brush}\")")),
            Self::FindHull(point) => ("ShowInt", format!("FindHull({})", vect(point))),
            Self::HullContains(hull, point) => {
                ("ShowBool", format!("HullContains({hull}, {})", vect(point)))
            }
            Self::FindHullIn(map, point) => {
                ("ShowInt", format!("FindHull({}, \"{}\")", vect(point), MAPS[map]))
            }
            Self::HullTouchesBox(hull, center, extent) => {
                ("ShowBool", format!("HullTouchesBox({hull}, {}, {})", vect(center), vect(extent)))
            }
            Self::PointAtRest(
                hull,
                point,
                Pose { location, rotation: Rotator { pitch, yaw, roll } },
            ) => {
                let now = format!("{}, rot({pitch},{yaw},{roll})", vect(location));
                ("ShowVector", format!("PointAtRest({hull}, {}, {now})", vect(point)))
            }
            Self::SegmentHitsHull(hull, Segment { start, end }) => {
                return format!(
                    "static function string Run() {{ local float T; local bool bHit; T = 9.0; \
                     bHit = class'{CLASS}'.static.SegmentHitsHull({hull}, {}, {}, T); \
                     return ShowBool(bHit) @ ShowFloat(T); }}",
                    vect(start),
                    vect(end)
                );
            }
        };
        format!("static function string Run() {{ return {show}(class'{CLASS}'.static.{call}); }}")
    }

    fn in_port(&self) -> String {
        let region = |hull: i32| REGIONS.get(usize::try_from(hull).ok()?);
        let truth = |is_so: bool| if is_so { "True" } else { "False" };
        match *self {
            Self::GetPlane(index) => {
                let record =
                    usize::try_from(index).ok().and_then(|index| LEVEL.records().get(index));
                shown(&<[f32; 4]>::from(record.map(Record::plane).unwrap_or_default()))
            }
            Self::HullName(hull) => {
                region(hull).map_or("[]".to_owned(), |_| format!("[Block{hull}]"))
            }
            Self::HullIndex(brush) => region(brush).map_or(-1, |_| brush).to_string(),
            Self::FindHull(point) => REGIONS
                .iter()
                .position(|region| region.contains(point))
                .map_or(-1, |hull| hull as i32)
                .to_string(),
            Self::HullContains(hull, point) => {
                truth(region(hull).is_some_and(|region| region.contains(point))).to_owned()
            }
            Self::FindHullIn(2, _) => "-1".to_owned(),
            Self::FindHullIn(_, point) => Self::FindHull(point).in_port(),
            Self::HullTouchesBox(hull, center, extent) => {
                truth(region(hull).is_some_and(|region| region.touches_box(center, extent)))
                    .to_owned()
            }
            Self::PointAtRest(hull, point, now) => {
                let mover = LEVEL.brushes().nth(hull as usize).and_then(Solid::mover);
                let at_rest = mover.and_then(|mover| mover.point_at_rest(point, now));
                shown(&<[f32; 3]>::from(at_rest.unwrap_or(point)))
            }
            Self::SegmentHitsHull(hull, segment) => {
                let contact = region(hull).and_then(|region| region.first_contact(segment));
                format!("{} {}", truth(contact.is_some()), shown(&[contact.unwrap_or(0.0)]))
            }
        }
    }
}

fn coordinates(point: Vector) -> String {
    joined(<[f32; 3]>::from(point).map(Decimal), ",")
}

fn point_near(hull: usize, reach: f32, rng: &mut Rng) -> String {
    let mut point = centre(hull) + [(); 3].map(|()| within(rng, reach)).into();
    if let Some(brush) = LEVEL.brushes().nth(hull)
        && rng.bool()
    {
        // On a face, the last bit decides.
        point = brush.polygons()[rng.usize(..brush.polygons().len())].plane().project_point(point);
    }
    coordinates(point)
}

fn random_case(rng: &mut Rng) -> String {
    // The last hulls are concave, and their faces lie in the second array.
    let first = pick(rng, &[0, BRUSHES - CONCAVE_BRUSHES]);
    let hull = rng.usize(first..BRUSHES + 2);
    match rng.u8(..16) {
        0 => format!("GetPlane {}", rng.usize(..LEVEL.records().len() + 50)),
        1 => format!("{} {hull}", pick(rng, &["HullName", "HullIndex"])),
        2..5 => format!("FindHull {}", point_near(hull, 1.5 * HALF_SIZE, rng)),
        5..7 => format!("HullContains {hull},{}", point_near(hull, HALF_SIZE, rng)),
        7 => format!("FindHullIn {},{}", rng.usize(..MAPS.len()), point_near(hull, HALF_SIZE, rng)),
        8..12 => {
            let extent = [(); 3].map(|()| within(rng, HALF_SIZE / 2.0).abs());
            format!(
                "HullTouchesBox {hull},{},{}",
                point_near(hull, 1.5 * HALF_SIZE, rng),
                coordinates(extent.into())
            )
        }
        12..14 => {
            let places = joined([(); 2].map(|()| point_near(hull, HALF_SIZE, rng)), ",");
            format!(
                "PointAtRest {hull},{places},{}",
                joined([(); 3].map(|()| rng.i32(-70_000..70_000)), ",")
            )
        }
        _ => format!(
            "SegmentHitsHull {hull},{}",
            joined([(); 2].map(|()| point_near(hull, 2.0 * HALF_SIZE, rng)), ",")
        ),
    }
}

fn batch<'c>(game: Game, cases: impl Iterator<Item = &'c str>) -> Batch {
    let name = CLASS.parse().expect("the name is legal");
    let made = LEVEL.data_class(name, game).expect("the level is finite");
    Batch::new("Harness", cases.map(|case| Case::parse(case).class_body()))
        .with(CLASS, made.class.text)
}

impl Topic for Data {
    fn name(&self) -> &'static str {
        "data-class"
    }

    fn cases(&self, _: Game, rng: &mut Rng) -> Vec<String> {
        let edges =
            ["GetPlane -1", "GetPlane 2047", "GetPlane 2048", "HullName -1", "HullIndex 350"]
                .map(str::to_owned);
        edges.into_iter().chain((0..CASES).map(|_| random_case(rng))).collect()
    }

    fn observe(&self, game: &Installation, cases: &[&str]) -> anyhow::Result<Vec<String>> {
        batch(game.build.engine, cases.iter().copied()).in_game(game)
    }

    fn differences(&self, build: &Build, observations: &[Observation]) -> Vec<Difference> {
        let in_port = observations.iter().filter_map(|observed| {
            let result = Case::parse(&observed.case).in_port();
            (result != observed.result).then(|| observed.difference("the port", result))
        });
        let batch = batch(build.engine, observations.iter().map(|observed| &*observed.case));
        batch.differences(build, observations).into_iter().chain(in_port).collect()
    }
}
