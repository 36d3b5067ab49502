//! Pixels, axes and the SVG template.

use std::fmt::Write;

use askama::Template;
use glam::DVec2;

use super::labels::{Label, Placed, Rank, arrange};
use super::legend::{self, Key, Symbol};
use super::names::Outline;
use super::outlines::merged;
use super::section::{Axis, Section};
use crate::level::bounds::Bounds;
use crate::text::{abbreviated, printable};

/// The top left corner of the drawing area, in pixels.
const CORNER: DVec2 = DVec2::new(70.0, 44.0);
const WIDTH: f64 = 780.0;
const HEIGHTS: std::ops::RangeInclusive<f64> = 300.0..=620.0;
/// The most that a large picture takes. It is no smaller than the least of the others.
const LARGE: DVec2 = DVec2::new(1200.0, 900.0);
/// Where the legend's first symbol is, from the bottom left corner of the drawing area.
const LEGEND: DVec2 = DVec2::new(7.0, 60.0);
const CAPTION_SPACING: f64 = 18.0;
const WARNING_CHARACTER_WIDTH: f64 = 7.5;

/// About how many pixels lie between ticks.
const TICK_SPACING: f64 = 70.0;
/// More than fit, so that ticks too close to tell apart in a float still come to an end.
const MAX_TICKS: i32 = 30;
/// The pixels to the right of the drawing area, and below it before the captions.
const BORDER: DVec2 = DVec2::new(30.0, 56.0);
/// How many colours the template has.
const SERIES: usize = 6;
const ARROWHEAD_LENGTH: f64 = 10.0;
const ARROWHEAD_SPREAD: f64 = 0.45;
/// The least extent of the view around a single point, and the most oblong that a view gets.
const MIN_EXTENT: f64 = 8.0;
const MAX_ASPECT: f64 = 4.0;

pub struct Canvas {
    pub section: Section,
    /// The point of the section at the middle of the drawing area.
    centre: DVec2,
    /// Pixels per unit, signed. A plan has Y down the page, as the editor's top view does.
    scale: DVec2,
    size: DVec2,
    /// Chooses the colour of what is drawn next.
    pub series: Option<usize>,
    /// Floors are grey, so that what lies over them stands out.
    pub is_muted: bool,
    paths: Vec<Path>,
    labels: Vec<Label>,
    /// The pixels of the marks.
    marks: Vec<DVec2>,
    keys: Vec<Key>,
    captions: Vec<Caption>,
}

#[derive(PartialEq)]
struct Caption {
    text: String,
    is_warning: bool,
}

struct Path {
    class: String,
    data: String,
    /// What a browser shows when the pointer rests on it.
    tip: Option<String>,
}

struct Tick {
    pixel: f64,
    text: String,
}

#[derive(Template)]
#[template(path = "plot.svg")]
struct Picture<'a> {
    canvas: &'a Canvas,
    title: String,
    labels: Vec<Placed<'a>>,
    keys: Vec<(&'a Key, DVec2)>,
    legend_height: f64,
    page: DVec2,
    corner: DVec2,
    far_corner: DVec2,
    axes: [&'static str; 2],
    ticks: [Vec<Tick>; 2],
    bar: Tick,
}

impl Canvas {
    /// A view of all the points, with `margin` of their extent to spare on each side.
    pub fn around(section: Section, points: impl IntoIterator<Item = DVec2>, margin: f64) -> Self {
        Self::fitted(section, points, margin, |extent| {
            DVec2::new(WIDTH, (WIDTH * extent.y / extent.x).clamp(*HEIGHTS.start(), *HEIGHTS.end()))
        })
    }

    /// The same on a larger page, for a picture with many names.
    pub fn large(section: Section, points: impl IntoIterator<Item = DVec2>, margin: f64) -> Self {
        Self::fitted(section, points, margin, |extent| {
            (extent * (LARGE / extent).min_element()).max(DVec2::new(WIDTH, *HEIGHTS.start()))
        })
    }

    fn fitted(
        section: Section,
        points: impl IntoIterator<Item = DVec2>,
        margin: f64,
        size_for: impl FnOnce(DVec2) -> DVec2,
    ) -> Self {
        let corners =
            points.into_iter().filter(|point| point.is_finite()).map(|point| (point, point));
        let (low, high) = corners.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_default();
        let centre = low.midpoint(high);
        // Points that only rounding keeps apart count as one.
        let spread = (high - low).max_element();
        let is_one_point = spread <= centre.length() * 1e-5 + 1e-9;
        let longest = if is_one_point { (centre.length() * 2.0).max(MIN_EXTENT) } else { spread };
        let extent = (high - low).max(DVec2::splat(longest / MAX_ASPECT)) * (1.0 + 2.0 * margin);
        let size = size_for(extent).round();
        let up = if section.axis == Axis::Z { 1.0 } else { -1.0 };
        Self {
            section,
            centre,
            scale: DVec2::new(1.0, up) * (size / extent).min_element(),
            size,
            series: None,
            is_muted: false,
            marks: Vec::new(),
            keys: Vec::new(),
            paths: Vec::new(),
            labels: Vec::new(),
            captions: Vec::new(),
        }
    }

    /// The corners of the view, within the section.
    pub fn window(&self) -> Vec<DVec2> {
        let half = self.size / self.scale.abs() / 2.0;
        [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]
            .map(|signs| self.centre + half * DVec2::from(signs))
            .into()
    }

    /// Whether a point of the section is in view.
    pub fn shows(&self, point: DVec2) -> bool {
        ((point - self.centre) * self.scale).abs().cmple(self.size / 2.0).all()
    }

    /// Whether the box around a segment of the section reaches into view.
    pub fn may_show(&self, [a, b]: [DVec2; 2]) -> bool {
        self.shows(self.centre.max(a.min(b)).min(a.max(b)))
    }

    /// All that a plan has in view, at any height.
    pub fn column(&self) -> Bounds {
        let window = self.window();
        Bounds { low: window[0].extend(f64::MIN), high: window[2].extend(f64::MAX) }
    }

    /// The outline that some segments of the section make, in pixels.
    pub fn outline(&self, segments: impl Iterator<Item = [DVec2; 2]>) -> Outline {
        let segments = segments.map(|ends| ends.map(|end| self.pixel(end)));
        Outline::new(segments.collect(), [CORNER, CORNER + self.size])
    }

    pub fn pixel(&self, point: DVec2) -> DVec2 {
        CORNER + self.size / 2.0 + (point - self.centre) * self.scale
    }

    pub fn pixel_direction(&self, direction: DVec2) -> DVec2 {
        (direction * self.scale).normalize_or_zero()
    }

    fn class(&self, class: &str) -> String {
        self.series.map_or_else(
            || class.to_owned(),
            |series| format!("{class} series-{}", series % SERIES),
        )
    }

    fn add<P: IntoIterator<Item = DVec2>>(
        &mut self,
        class: &str,
        parts: impl IntoIterator<Item = P>,
        ending: &str,
    ) {
        let mut data = String::new();
        for part in parts {
            let before = data.len();
            for pixel in part.into_iter().filter(|pixel| pixel.is_finite()) {
                let command = if data.len() == before { 'M' } else { 'L' };
                let _ = write!(data, "{command}{:.1} {:.1}", pixel.x, pixel.y);
            }
            if data.len() > before {
                data.push_str(ending);
            }
        }
        if !data.is_empty() {
            self.paths.push(Path { class: self.class(class), data, tip: None });
        }
    }

    fn to_pixels(&self, parts: &[impl AsRef<[DVec2]>]) -> Vec<Vec<DVec2>> {
        parts
            .iter()
            .map(|part| part.as_ref().iter().map(|&point| self.pixel(point)).collect())
            .collect()
    }

    /// Closed outlines, given within the section.
    pub fn area(&mut self, class: &str, outlines: &[impl AsRef<[DVec2]>]) {
        self.add(class, self.to_pixels(outlines), "Z");
    }

    /// The same for polygons that wind alike, however many. Gives whether any pixel is covered.
    pub fn merged_area(&mut self, class: &str, polygons: impl Iterator<Item = Vec<DVec2>>) -> bool {
        let in_pixels = |corners: Vec<_>| corners.into_iter().map(|own| self.pixel(own)).collect();
        let outlines = merged(polygons.map(in_pixels));
        let covers = !outlines.is_empty();
        self.add(class, outlines, "Z");
        covers
    }

    /// Separate segments, given within the section.
    pub fn segments(&mut self, class: &str, segments: &[[DVec2; 2]]) {
        self.add(class, self.to_pixels(segments), "");
    }

    pub fn stroke(&mut self, class: &str, pixels: [DVec2; 2]) {
        self.add(class, [pixels], "");
    }

    pub fn arrow(&mut self, class: &str, tail: DVec2, tip: DVec2) {
        let back = (tail - tip).normalize_or_zero() * ARROWHEAD_LENGTH;
        let barbs = vec![
            tip + back + back.perp() * ARROWHEAD_SPREAD,
            tip,
            tip + back - back.perp() * ARROWHEAD_SPREAD,
        ];
        self.add(class, [vec![tail, tip], barbs], "");
    }

    pub fn dot(&mut self, class: &str, pixel: DVec2) {
        let data = format!("M{:.1} {:.1}h0", pixel.x, pixel.y);
        if pixel.is_finite() {
            self.paths.push(Path { class: self.class(class), data, tip: None });
        }
    }

    /// A symbol that labels keep off.
    pub fn mark(&mut self, class: &str, symbol: Symbol, pixel: DVec2, tip: &str) {
        let tip = Some(xml_text(tip));
        self.paths.push(Path { class: self.class(class), data: symbol.path(pixel), tip });
        self.marks.extend(symbol.parts().iter().map(|&part| pixel + part));
    }

    /// Explains a symbol in the legend, unless that is done already.
    pub fn key(&mut self, class: &str, symbol: Symbol, text: &str) {
        let key = Key { class: self.class(class), symbol, text: xml_text(text) };
        if !self.keys.contains(&key) {
            self.keys.push(key);
        }
    }

    /// Text beside a pixel, if it can be on the side that `towards` points to.
    pub fn label(&mut self, class: &str, pixel: DVec2, towards: DVec2, text: &str) {
        let text = xml_text(&abbreviated(text));
        self.labels.push(Label::beside(self.class(class), text, pixel, towards, Rank::Title));
    }

    /// Text below a pixel, or on any side of it that has room.
    pub fn annotate(&mut self, class: &str, pixel: DVec2, rank: Rank, text: &str) {
        let text = xml_text(&abbreviated(text));
        self.labels.push(Label::beside(self.class(class), text, pixel, DVec2::Y, rank));
    }

    /// A brush's name, if there is room. `middles` takes its size in pixels, and gives places for it.
    pub fn name(&mut self, class: &str, name: &str, middles: impl FnOnce(DVec2) -> Vec<DVec2>) {
        if !name.is_empty() {
            self.labels.push(Label::minor(
                self.class(class),
                xml_text(&abbreviated(name)),
                middles,
            ));
        }
    }

    pub fn caption(&mut self, text: &str) {
        let caption = Caption { text: xml_text(text), is_warning: false };
        if !self.captions.contains(&caption) {
            self.captions.push(caption);
        }
    }

    /// A caption that stands out, ahead of the others. It takes as many lines as it needs.
    pub fn warn(&mut self, text: &str) {
        let room = (self.size.x / WARNING_CHARACTER_WIDTH) as usize;
        let mut lines = Vec::<String>::new();
        for word in xml_text(text).split(' ') {
            match lines.last_mut() {
                Some(line) if line.len() + word.len() < room => *line += &format!(" {word}"),
                _ => lines.push(word.to_owned()),
            }
        }
        self.captions.splice(..0, lines.into_iter().map(|text| Caption { text, is_warning: true }));
    }

    /// A tick at each multiple of `step` along the horizontal axis (0) or the vertical one (1).
    fn ticks(&self, axis: usize, step: f64, decimals: usize) -> Vec<Tick> {
        let window = self.window();
        let first = (window[0][axis] / step).ceil();
        let values = (0..MAX_TICKS)
            .map(|count| (first + f64::from(count)) * step)
            .take_while(|&value| value <= window[2][axis]);
        let tick = |value: f64| Tick {
            pixel: self.pixel(DVec2::splat(value))[axis],
            text: format!("{:.decimals$}", value + 0.0),
        };
        values.map(tick).collect()
    }

    pub fn render(&self, title: &str) -> String {
        let step = round_step(TICK_SPACING / self.scale.x);
        let decimals = (-step.log10().floor()).max(0.0) as usize;
        let far_corner = CORNER + self.size;
        let unit = if step == 1.0 { "unit" } else { "units" };
        let first_key = DVec2::new(CORNER.x, far_corner.y) + LEGEND;
        let keys = legend::laid_out(&self.keys, self.size.x);
        let legend_height =
            keys.last().map_or(0.0, |(_, offset)| offset.y + legend::ROW_HEIGHT + 6.0);
        let picture = Picture {
            keys: keys.into_iter().map(|(key, offset)| (key, first_key + offset)).collect(),
            legend_height,
            canvas: self,
            labels: arrange(&self.labels, &self.marks, [CORNER, far_corner]),
            title: xml_text(title),
            page: far_corner
                + BORDER
                + DVec2::new(0.0, legend_height + CAPTION_SPACING * self.captions.len() as f64),
            corner: CORNER,
            far_corner,
            axes: self.section.picture_axes().map(Axis::name),
            ticks: [0, 1].map(|axis| self.ticks(axis, step, decimals)),
            bar: Tick { pixel: step * self.scale.x, text: format!("{step:.decimals$} {unit}") },
        };
        picture.render().expect("the template only formats strings and numbers") + "\n"
    }
}

/// The least of 1, 2 or 5 times a power of ten that is at least `rough`.
fn round_step(rough: f64) -> f64 {
    let power = 10_f64.powf(rough.log10().floor());
    [1.0, 2.0, 5.0]
        .into_iter()
        .map(|factor| factor * power)
        .find(|&step| step >= rough)
        .unwrap_or(10.0 * power)
}

/// The template escapes markup. These characters XML cannot hold at all.
fn xml_text(text: &str) -> String {
    printable(text).replace(['\u{FFFE}', '\u{FFFF}'], "?")
}
