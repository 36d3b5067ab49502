//! What a file shows about itself.

use crate::import::brush::{Placement, unmeasured_placement};
use crate::import::collector::Collector;
use crate::text::CaselessStr;

/// A `.t3d` file does not name its engine, but often gives it away.
#[derive(Default)]
pub struct Evidence<'a> {
    pub has_blocks: bool,
    is_ue3: bool,
    is_past_ue1: bool,
    emptiness: Option<&'static str>,
    /// The line and name of each brush whose place rests on a rule that is measured only for UE1,
    /// and what was done to it.
    placed_as_ue1: Vec<(Option<usize>, &'a str, &'static str)>,
}

impl<'a> Evidence<'a> {
    pub fn see_block(&mut self, kind: &str, class: Option<&str>) {
        let class = class.unwrap_or_default();
        self.has_blocks = true;
        self.is_ue3 |= kind.is("Level") || class.is("WorldInfo");
        self.is_past_ue1 |= self.is_ue3
            || kind.is("Object")
            || class.ends_in("Volume")
            || class.is("StaticMeshActor");
        if kind.is("StaticMesh") {
            self.emptiness = Some("it is a static mesh, which has no brush polygons");
        } else if kind.is("Terrain") || class.is("TerrainInfo") {
            self.emptiness = Some("it holds terrain, which has no brush polygons");
        }
    }

    pub fn see_property(&mut self, key: &str) {
        self.is_past_ue1 |=
            key.is_any(&["PhysicsVolume", "CameraLocationDynamic", "ObjectArchetype"]);
    }

    pub fn see_brush(&mut self, name: &'a str, line: Option<usize>, placement: &Placement) {
        self.placed_as_ue1
            .extend(placement.change_by_ue1_rule().map(|change| (line, name, change)));
    }

    pub fn conclude(&self, collector: &mut Collector<'_>) {
        collector.explain_emptiness(self.emptiness.unwrap_or("it has no brush with polygons"));
        if self.is_ue3 {
            collector.mark_as_ue3();
        }
        if !self.is_past_ue1 {
            return;
        }
        for &(line, name, change) in &self.placed_as_ue1 {
            collector.report_at_line(name, line, unmeasured_placement(name, change));
        }
    }
}
