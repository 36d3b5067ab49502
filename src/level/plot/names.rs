//! Where the names of brushes may go. All is in pixels.

use glam::DVec2;

/// A name is tried at this many places along each side of its brush.
const PLACES: i32 = 5;
/// How many of a brush's walls a name is tried beside.
const WALLS: usize = 4;
const CLEARANCE: f64 = 3.0;

/// The cut through one brush.
pub struct Outline {
    segments: Vec<[DVec2; 2]>,
    low: DVec2,
    high: DVec2,
}

impl Outline {
    /// Only the part between the two corners of the view counts.
    pub fn new(segments: Vec<[DVec2; 2]>, [view_low, view_high]: [DVec2; 2]) -> Self {
        let ends = || segments.iter().flatten().copied();
        let (low, high) = (
            ends().fold(DVec2::INFINITY, DVec2::min).max(view_low),
            ends().fold(DVec2::NEG_INFINITY, DVec2::max).min(view_high),
        );
        Self { segments, low, high }
    }

    fn contains(&self, point: DVec2) -> bool {
        let passes_on_the_right = |&&[a, b]: &&[DVec2; 2]| {
            (a.y > point.y) != (b.y > point.y)
                && a.lerp(b, (point.y - a.y) / (b.y - a.y)).x > point.x
        };
        point.cmpge(self.low).all()
            && point.cmple(self.high).all()
            && self.segments.iter().filter(passes_on_the_right).count() % 2 == 1
    }

    /// Where text of that size is inside, and not under one of the `later`. The middle comes first.
    pub fn room_for(&self, size: DVec2, later: &[Self]) -> Vec<DVec2> {
        let (middle, slack) =
            (self.low.midpoint(self.high), self.high - self.low - size - 2.0 * CLEARANCE);
        if !slack.cmpge(DVec2::ZERO).all() {
            return Vec::new();
        }
        let steps =
            || (-PLACES / 2..=PLACES / 2).map(|step| f64::from(step) / f64::from(PLACES - 1));
        let mut offsets: Vec<_> =
            steps().flat_map(|x| steps().map(move |y| DVec2::new(x, y))).collect();
        offsets.sort_by(|a, b| a.length_squared().total_cmp(&b.length_squared()));
        let shows =
            |point: DVec2| self.contains(point) && !later.iter().any(|other| other.contains(point));
        let fits = |&place: &DVec2| {
            let mut samples = steps().flat_map(|x| [-0.5, 0.5].map(|y| DVec2::new(x, y)));
            samples.all(|sample| shows(place + sample * size))
        };
        offsets.into_iter().map(|offset| middle + offset * slack).filter(fits).collect()
    }
}

/// A BSP has only a brush's walls, so its name goes in front of one of the longest. Each wall comes
/// with the direction of its front.
pub fn room_by_walls(size: DVec2, mut walls: Vec<([DVec2; 2], DVec2)>) -> Vec<DVec2> {
    let length = |&([a, b], _): &([DVec2; 2], DVec2)| a.distance(b);
    walls.retain(|wall| length(wall) >= size.x);
    walls.sort_by(|a, b| length(b).total_cmp(&length(a)));
    let place = |([a, b], front): ([DVec2; 2], DVec2)| {
        a.midpoint(b) + front * (front.abs().dot(size) / 2.0 + CLEARANCE)
    };
    walls.into_iter().take(WALLS).map(place).collect()
}
