//! A program written against the first release. It must keep compiling and passing, unchanged.

use std::error::Error;

use uplane::import::{self, Csg, Diagnostic, Import, Meaning, Origin, Record, Severity};
use uplane::{
    Hull, HullHit, MakePlane, ParseLiteralError, Plane, PlaneDistanceToPoint,
    PlaneFromPointAndNormal, PlaneHit, PlaneNormal, PlaneNormalize, Ray, Rotator, Segment, Side,
    Sphere, Vector,
};

fn shareable<T: Send + Sync + std::panic::UnwindSafe + std::fmt::Debug + 'static>(value: T) -> T {
    value
}

fn geometry() -> Result<(), ParseLiteralError> {
    let deck: Plane = "(Z=1,W=2)".parse()?;
    let drone: Vector = "(X=4,Z=9)".parse()?;
    let down = Ray { start: drone, dir: -Vector::Z };
    assert_eq!(down.hit_plane(deck), Some(7.0));
    assert_eq!(down.first_hit(&[deck]), Some((0, 7.0)));
    let landing: Option<PlaneHit> = down.hit_plane_with_distance(deck);
    assert_eq!(landing.map(|hit| hit.t), Some(7.0));
    let entry: Option<HullHit> = down.hit_hull(Hull::new(&[deck]));
    assert_eq!(entry.map(|hit| (hit.t, hit.face)), Some((7.0, Some(0))));
    assert_eq!(Segment::new(drone, drone * 0.5).hit_plane(deck), None);
    assert_eq!(Sphere::new(drone, 1.0).side_of(deck), Side::Front);
    assert_eq!(Rotator::new(0, 0, 0).rotate(Vector::X), Vector::X);
    assert_eq!(PlaneNormalize(MakePlane(0.0, 0.0, 2.0, 4.0)), deck);
    assert_eq!(PlaneFromPointAndNormal(PlaneNormal(deck), Vector::Z + Vector::Z), deck);
    assert_eq!(PlaneDistanceToPoint(deck, drone), 7.0);
    Ok(())
}

fn importing() -> Result<(), Diagnostic> {
    let read: fn(&str, Vec<u8>) -> Result<Import, Diagnostic> = import::read;
    let import = shareable(read(
        "Sparks.ini",
        b"[Sparks]\nCollisionPlanes(0)=(Z=5,W=2)\nFullOn=(W=1)".to_vec(),
    )?);
    let [plane, colour]: &[Record; 2] = import.records().try_into().unwrap();
    assert_eq!((plane.file(), plane.line(), plane.owner()), ("Sparks.ini", Some(2), "Sparks"));
    assert_eq!((plane.origin(), plane.csg()), (Origin::Literal, None::<Csg>));
    assert_eq!((&*plane.name(), plane.plane().z), ("CollisionPlanes(0)", 5.0));
    assert_eq!(plane.omitted().collect::<Vec<_>>(), ["X", "Y"]);
    assert_eq!((plane.meaning(), colour.meaning()), (Meaning::Plane, Meaning::Color));

    let warning = shareable(import.diagnostics()[0].clone());
    assert_eq!(
        (warning.severity(), warning.line(), warning.column()),
        (Severity::Warning, Some(2), Some(20))
    );
    assert!(!warning.message().is_empty() && warning.help().is_some());
    assert!(Import::default().records().is_empty());
    Ok(())
}

fn main() -> Result<(), Box<dyn Error + Send + Sync>> {
    geometry()?;
    Ok(importing()?)
}
