//! Finds each label a place that no other has.

use glam::DVec2;
use unicode_width::UnicodeWidthStr;

/// The size of a character. The viewer chooses the font, so these suit the widest of the usual ones.
const BOLD_CHARACTER: DVec2 = DVec2::new(9.0, 15.0);
const SMALL_CHARACTER: DVec2 = DVec2::new(7.0, 13.0);
/// How far a label is from its point, and how much further each time that there is no room.
const GAP: f64 = 7.0;
const RETREAT: f64 = 16.0;
/// Half the size of a mark, which labels keep off.
const MARK: DVec2 = DVec2::splat(4.5);
/// The other sides that are tried, in eighths of a turn from the one that was asked for.
const TURNS: [f64; 8] = [0.0, 1.0, -1.0, 2.0, -2.0, 3.0, -3.0, 4.0];
/// A label whose direction leans further than this to one side starts or ends at its point.
const LEAN: f64 = 0.3;
/// How far a baseline is below the middle of its text.
const BASELINE: f64 = 4.0;

/// How much a label matters.
#[derive(Clone, Copy, PartialEq)]
pub enum Rank {
    /// In bold. Its colour shows what it is of, so it may be far from that.
    Title,
    /// In bold, and near its point.
    Heading,
    /// In small letters, right beside its point.
    Name,
    /// The same, but it gives way to all of the others.
    Minor,
}

pub struct Label {
    pub class: String,
    pub text: String,
    size: DVec2,
    /// Best first.
    places: Vec<Place>,
    /// It gives way to all that are not.
    is_minor: bool,
}

#[derive(Clone, Copy)]
pub struct Place {
    middle: DVec2,
    /// -1 if the text is held by its right end, 1 if by its left, and 0 if by its middle.
    lean: f64,
}

/// A label where the template puts it.
pub struct Placed<'l> {
    pub label: &'l Label,
    pub at: DVec2,
    pub anchor: &'static str,
}

fn text_size(text: &str, character: DVec2) -> DVec2 {
    character * DVec2::new(text.width() as f64, 1.0)
}

impl Label {
    /// Near a pixel, and if it can be on the side that `towards` points to.
    pub fn beside(class: String, text: String, pixel: DVec2, towards: DVec2, rank: Rank) -> Self {
        let (character, max_retreats) = match rank {
            Rank::Title => (BOLD_CHARACTER, 8),
            Rank::Heading => (SMALL_CHARACTER + DVec2::new(0.5, 2.0), 3),
            Rank::Name | Rank::Minor => (SMALL_CHARACTER, 0),
        };
        let size = text_size(&text, character);
        let place = |retreats: u8, turn: f64| {
            let side = DVec2::from_angle(turn * std::f64::consts::FRAC_PI_4).rotate(towards);
            let lean = if side.x.abs() > LEAN { side.x.signum() } else { 0.0 };
            let reach = GAP + RETREAT * f64::from(retreats);
            Place { middle: pixel + side * reach + DVec2::new(lean, side.y) * size / 2.0, lean }
        };
        let places = (0..=max_retreats)
            .flat_map(|retreats| TURNS.map(|turn| place(retreats, turn)))
            .collect();
        Self { class, text, size, places, is_minor: rank == Rank::Minor }
    }

    /// In small letters, and only if there is room. `middles` takes its size, and gives pixels.
    pub fn minor(class: String, text: String, middles: impl FnOnce(DVec2) -> Vec<DVec2>) -> Self {
        let size = text_size(&text, SMALL_CHARACTER);
        let places = middles(size).into_iter().map(|middle| Place { middle, lean: 0.0 }).collect();
        Self { class, text, size, places, is_minor: true }
    }
}

/// Those that there is room for between the two corners, each in its first free place.
pub fn arrange<'l>(
    labels: &'l [Label],
    marks: &[DVec2],
    [low, high]: [DVec2; 2],
) -> Vec<Placed<'l>> {
    let mut taken: Vec<_> = marks.iter().map(|&mark| (mark, MARK)).collect();
    let mut placed = Vec::new();
    let (minor, major): (Vec<_>, Vec<_>) = labels.iter().partition(|label| label.is_minor);
    for label in major.into_iter().chain(minor) {
        let half = label.size / 2.0;
        let is_free = |&&Place { middle, .. }: &&Place| {
            let is_apart = |&(other, other_half): &(DVec2, DVec2)| {
                (middle - other).abs().cmpge(half + other_half).any()
            };
            (middle - half).cmpge(low).all()
                && (middle + half).cmple(high).all()
                && taken.iter().all(is_apart)
        };
        let Some(&Place { middle, lean }) = label.places.iter().find(is_free) else { continue };
        taken.push((middle, half));
        let anchor = match lean {
            0.0 => "middle",
            ..0.0 => "end",
            _ => "start",
        };
        placed.push(Placed { label, at: middle + DVec2::new(-lean * half.x, BASELINE), anchor });
    }
    placed
}
