//! What a section is asked to show.

use glam::DVec2;

use super::canvas::Canvas;
use super::section::Section;
use crate::level::place::Spot;

pub struct View {
    pub section: Section,
    /// Within the section.
    pub ray_points: Vec<DVec2>,
    pub spot: Option<Spot>,
}

impl View {
    /// `None` if it is left to the drawing to choose what it frames.
    pub fn canvas_at_spot(&self) -> Option<Canvas> {
        let Spot { center, radius } = self.spot?;
        let middle = self.section.project(center.into());
        Some(Canvas::large(self.section, [middle - radius, middle + radius], 0.0))
    }
}
