//! The symbols of a picture, and the rows below it that explain them.

use glam::DVec2;
use unicode_width::UnicodeWidthStr;

pub const ROW_HEIGHT: f64 = 22.0;
/// The pixels that a key takes for its symbol and the space after its text, and for each character.
const KEY_PADDING: f64 = 32.0;
const CHARACTER_WIDTH: f64 = 7.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Symbol {
    Pennant,
    Star,
    Diamond,
    Disc,
    Dot,
    Cross,
    Swatch,
    Line,
}

impl Symbol {
    /// The middles of its parts, from its own pixel.
    pub fn parts(self) -> &'static [DVec2] {
        const PENNANT: [DVec2; 2] = [DVec2::ZERO, DVec2::new(6.0, -9.0)];
        if self == Self::Pennant { &PENNANT } else { &[DVec2::ZERO] }
    }

    /// An SVG path of it at that pixel.
    pub fn path(self, pixel: DVec2) -> String {
        let strokes = match self {
            Self::Pennant => "m0 4v-18l14 5.5l-14 5.5z",
            Self::Star => "m0-9l2.5 6h6.5l-5 4.5l2 6.5l-6-4l-6 4l2-6.5l-5-4.5h6.5z",
            Self::Diamond => "m0-5l5 5l-5 5l-5-5z",
            Self::Disc => "m-3.5 0a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0",
            Self::Dot => "m-2-2h4v4h-4z",
            Self::Cross => "m-9 0h18m-9-9v18",
            Self::Swatch => "m-6-6h12v12h-12z",
            Self::Line => "m-7 0h14",
        };
        format!("M{:.1} {:.1}{strokes}", pixel.x, pixel.y)
    }
}

#[derive(PartialEq)]
pub struct Key {
    pub class: String,
    pub symbol: Symbol,
    pub text: String,
}

/// Each key with how far it is from the first. A change between swatches and marks starts a new row.
pub fn laid_out(keys: &[Key], width: f64) -> Vec<(&Key, DVec2)> {
    let (mut placed, mut next) = (Vec::new(), DVec2::ZERO);
    for group in keys.chunk_by(|a, b| (a.symbol == Symbol::Swatch) == (b.symbol == Symbol::Swatch))
    {
        for key in group {
            let length = KEY_PADDING + CHARACTER_WIDTH * key.text.width() as f64;
            if next.x > 0.0 && next.x + length > width {
                next = DVec2::new(0.0, next.y + ROW_HEIGHT);
            }
            placed.push((key, next));
            next.x += length;
        }
        next = DVec2::new(0.0, next.y + ROW_HEIGHT);
    }
    placed
}
