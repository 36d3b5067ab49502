//! The way in to tracing and drawing.

use super::place::Spot;
use super::plot::{Plot, Section, Subject};
use super::ray::WideRay;
use super::shapes::Backdrop;
use super::trace::Trace;
use super::world::World;
use crate::Ray;
use crate::text::{Code, Diagnostic};

/// A level, or else some planes, as something to trace and to draw.
///
/// ```
/// use uplane::level::{WideRay, parse_direction, parse_point};
///
/// # let t3d = include_bytes!("../../examples/Arena.t3d").to_vec();
/// let arena = uplane::import::read("Arena.t3d", t3d)?;
/// let scene = arena.scene()?;
/// scene.ensure_not_empty("Arena.t3d")?;
///
/// let trace = scene.trace(WideRay::new(parse_point("0,0,40")?, parse_direction("1,0,0")?));
/// trace.ensure_no_leaks("Arena.t3d")?;
/// assert!(trace.doubt("Arena.t3d").is_none());
/// assert_eq!(serde_json::to_value(&trace)?["hit"]["t"], 1280.0);
///
/// let plot = scene.plot_trace("Arena.t3d", Some("z=40".parse()?), &trace);
/// assert!(plot.svg.contains("T = 1280") && plot.warning("Arena.t3d").is_none());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Scene<'a> {
    world: World<'a>,
    /// The level that a picture shows behind the regions of a regions file.
    backdrop: Option<World<'a>>,
    spot: Option<Spot>,
}

impl<'a> Scene<'a> {
    pub(crate) fn new(world: World<'a>, backdrop: Option<&'a Backdrop>) -> Self {
        let backdrop = backdrop.map(|Backdrop { records, level, atlas, ground }| {
            World::new(records, level.as_ref(), ground, Some(atlas))
        });
        Self { world, backdrop, spot: None }
    }

    /// Narrows its pictures to a spot. They are then cut through its centre, unless a section or a
    /// ray is given, and name the actors there. Traces stay as they are.
    ///
    /// ```
    /// use uplane::level::Spot;
    ///
    /// # let map = include_bytes!("../../examples/CTF-Twins.unr").to_vec();
    /// let twins = uplane::import::read("CTF-Twins.unr", map)?;
    /// let lift = Spot { center: [0.0, 256.0, 48.0], radius: 300.0 };
    /// let svg = twins.scene()?.around(lift).plot("The lift", None, None).svg;
    /// assert!(svg.contains(">Lift<") && !svg.contains("FlagBase"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn around(self, spot: Spot) -> Self {
        Self { spot: Some(spot), ..self }
    }

    /// Whether it has nothing that a ray could hit or a picture show.
    pub(crate) fn is_empty(&self) -> bool {
        self.world.layout.is_empty() && !self.world.has_ground()
    }

    /// Refuses a scene that is empty, where every ray would seem to miss.
    ///
    /// # Errors
    ///
    /// With the code `empty-scene`, as a message about `file`.
    pub fn ensure_not_empty(&self, file: &str) -> Result<(), Diagnostic> {
        if self.is_empty() {
            let message = "it has no planes or brushes to work on";
            return Err(Diagnostic::refusal(Code::EmptyScene, file, message));
        }
        Ok(())
    }

    /// Where a [`Ray`] or a [`WideRay`] first lands. One with no direction, or that is not finite,
    /// hits nothing.
    pub fn trace(&self, ray: impl Into<WideRay>) -> Trace {
        Trace::new(&self.world, ray.into())
    }

    /// Draws a section, and any ray. With no section given, it cuts along the ray. With no ray
    /// either, it draws [an overview](Plot::is_overview), or else cuts where the most is shown.
    pub fn plot(&self, title: &str, section: Option<Section>, ray: Option<Ray>) -> Plot {
        Plot::new(&self.subject(), title, section, ray.map(|ray| self.trace(ray)).as_ref())
    }

    /// Like [`Self::plot`], for a ray that has already been traced through this scene.
    pub fn plot_trace(&self, title: &str, section: Option<Section>, trace: &Trace) -> Plot {
        Plot::new(&self.subject(), title, section, Some(trace))
    }

    fn subject(&self) -> Subject<'_> {
        Subject::new(&self.world, self.backdrop.as_ref(), self.spot)
    }
}
