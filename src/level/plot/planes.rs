//! A few unbounded planes as labelled lines, and spheres as circles.

use glam::DVec2;

use super::canvas::Canvas;
use super::section::Section;
use super::view::View;
use crate::lang::Meaning;
use crate::level::polygon::{WidePlane, clipped};
use crate::record::Record;
use crate::text::counted;

/// More than this many lines are drawn bare, since labels and shading would hide them.
const MAX_LABELLED: usize = 16;

const NORMAL_PIXELS: f64 = 34.0;
/// The share of their extent that is left free around the points of interest.
const MARGIN: f64 = 0.25;
/// The sines below which a plane counts as parallel to the section, and two lines to each other.
const PARALLEL_TO_SECTION: f64 = 1e-6;
const NEARLY_PARALLEL: f64 = 0.1;
/// The share of the view's size within which a point is on a line.
const ON_LINE: f64 = 1e-7;
/// How far along its line each label is. Neighbours in a file are often parallel, so these differ.
const LABEL_SHARES: [f64; 6] = [0.26, 0.4, 0.2, 0.78, 0.62, 0.86];
/// How many times further than everything else the origin may be, and still be shown.
const MAX_ORIGIN_REACH: f64 = 6.0;
const CIRCLE_CORNERS: usize = 96;

/// The points `p` of the section with `normal · p = offset`.
struct CutLine<'a> {
    normal: DVec2,
    offset: f64,
    record: &'a Record,
}

impl<'a> CutLine<'a> {
    /// `None` for a plane that is parallel to the section.
    fn new(record: &'a Record, section: Section) -> Option<Self> {
        let plane = WidePlane::from(record.plane);
        let (normal, offset) = section.line_of(plane);
        let length = normal.length();
        (length > plane.normal.length() * PARALLEL_TO_SECTION).then(|| Self {
            normal: normal / length,
            offset: offset / length,
            record,
        })
    }

    fn height(&self, point: DVec2) -> f64 {
        self.normal.dot(point) - self.offset
    }

    fn nearest_to(&self, point: DVec2) -> DVec2 {
        point - self.normal * self.height(point)
    }

    /// Lines that are nearly parallel meet too far away to be worth showing.
    fn meeting(&self, other: &Self) -> Option<DVec2> {
        let sine = self.normal.perp_dot(other.normal);
        (sine.abs() > NEARLY_PARALLEL)
            .then(|| (self.normal.perp() * other.offset - other.normal.perp() * self.offset) / sine)
    }

    fn draw(&self, position: usize, is_labelled: bool, canvas: &mut Canvas) {
        let window = canvas.window();
        let back = clipped(&window, |corner| self.height(corner), 0.0);
        let size = window[0].distance(window[2]);
        let mut ends = back
            .iter()
            .filter(|corner| self.nearest_to(**corner).distance(**corner) < size * ON_LINE);
        let (Some(&a), Some(&b)) = (ends.next(), ends.next_back()) else {
            return;
        };
        let (left, right) = if (a.x, a.y) < (b.x, b.y) { (a, b) } else { (b, a) };
        canvas.segments("plane", &[[left, right]]);
        if is_labelled {
            canvas.area("back", &[back]);
            let foot = canvas.pixel(left.lerp(right, LABEL_SHARES[position % LABEL_SHARES.len()]));
            let outward = canvas.pixel_direction(self.normal);
            canvas.arrow("plane", foot, foot + outward * NORMAL_PIXELS);
            canvas.label("name", foot + outward * NORMAL_PIXELS, outward, &name(self.record));
        }
    }
}

fn name(record: &Record) -> String {
    let name = record.name();
    if name.is_empty() { record.plane.to_string() } else { name.into_owned() }
}

/// The outline of a sphere's cut.
fn circle(record: &Record, section: Section) -> Option<Vec<DVec2>> {
    let WidePlane { normal: centre, w: radius } = record.plane.into();
    let squared = radius.powi(2) - section.plane().distance_to(centre).powi(2);
    let corner =
        |count| DVec2::from_angle(count as f64 * std::f64::consts::TAU / CIRCLE_CORNERS as f64);
    (squared > 0.0).then(|| {
        (0..CIRCLE_CORNERS)
            .map(|count| section.project(centre) + corner(count) * squared.sqrt())
            .collect()
    })
}

/// What the view must hold: where the lines meet, the ray, the circles, and some of each line.
fn points_of_interest(
    lines: &[CutLine<'_>],
    circles: &[(&Record, Vec<DVec2>)],
    ray_points: &[DVec2],
) -> Vec<DVec2> {
    let mut points = Vec::new();
    for (index, line) in lines.iter().enumerate().take(MAX_LABELLED) {
        points.extend(lines[..index].iter().filter_map(|earlier| line.meeting(earlier)));
    }
    points.extend(ray_points);
    for (_, outline) in circles {
        points.extend(outline.iter().step_by(CIRCLE_CORNERS / 4));
    }
    let focus = points.iter().sum::<DVec2>() / points.len().max(1) as f64;
    points.extend(lines.iter().map(|line| line.nearest_to(focus)));
    // The origin explains W, so it is shown unless it is far from everything else.
    let reach = points.iter().map(|point| point.distance(focus)).fold(0.0, f64::max);
    if focus.length() < reach * MAX_ORIGIN_REACH {
        points.push(DVec2::ZERO);
    }
    points
}

/// The picture, and whether it is blank.
pub fn draw(planes: &[&Record], all: &[Record], view: &View) -> (Canvas, bool) {
    let section = view.section;
    let lines: Vec<_> = planes.iter().filter_map(|record| CutLine::new(record, section)).collect();
    let spheres = || {
        all.iter().filter(|record| record.meaning == Meaning::Sphere && record.plane.is_finite())
    };
    let circles: Vec<_> =
        spheres().filter_map(|record| Some((record, circle(record, section)?))).collect();

    let mut canvas = view.canvas_at_spot().unwrap_or_else(|| {
        Canvas::around(section, points_of_interest(&lines, &circles, &view.ray_points), MARGIN)
    });
    let is_labelled = lines.len() + circles.len() <= MAX_LABELLED;
    for (position, line) in lines.iter().enumerate() {
        canvas.series = Some(position);
        line.draw(position, is_labelled, &mut canvas);
    }
    for (position, (record, outline)) in circles.iter().enumerate() {
        canvas.series = Some(lines.len() + position);
        canvas.area("back", &[outline]);
        canvas.area("plane", &[outline]);
        if is_labelled {
            canvas.label("name", canvas.pixel(outline[0]), DVec2::X, &name(record));
        }
    }
    canvas.series = None;
    if is_labelled && !lines.is_empty() {
        canvas.caption("Each arrow is a plane's normal. The shaded side is its back, where distances are negative.");
    }
    let unseen = planes.len() + spheres().count() - lines.len() - circles.len();
    if unseen > 0 {
        canvas.caption(&format!(
            "Not shown: {} that this section does not cut.",
            counted(unseen, "record")
        ));
    }
    (canvas, lines.is_empty() && circles.is_empty())
}
