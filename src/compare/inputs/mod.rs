//! Seeded inputs for the helpers, and for any function of a script.

mod clues;
mod draw;
mod leaf;
mod literal;
mod maker;
mod narrow;
mod objects;
mod scene;
mod seeder;
mod seeds;
mod usual_range;
pub mod words;

use std::ops::Range;

use fastrand::Rng;

pub use self::clues::Clues;
pub use self::draw::Draw;
pub use self::leaf::Leaf;
pub use self::literal::{argument_text, assignments};
use self::maker::InputMaker;
pub use self::maker::Size;
pub use self::seeder::{Purpose, Seeder};
pub use self::seeds::{Inputs, Key};
pub use self::usual_range::UsualRange;
use crate::eval::Value;
use crate::generate::Helper;

/// From far under any cut-off that a mod is likely to have, to plainly ordinary.
const CLOSENESS: Range<f32> = 1e-9..0.1;

/// Fair inputs have these sizes in turn.
const SIZES: [Size; 8] = [
    Size::Whole,
    Size::UpTo(100.0),
    Size::UpTo(32_768.0),
    Size::Whole,
    Size::UpTo(4.0),
    Size::UpTo(0.01),
    Size::Whole,
    Size::UpTo(1000.0),
];

const EXTREMES: [f32; 12] =
    [0.0, -0.0, 1.0, -1.0, 1e-45, -1e-38, 1e-30, 1e-20, 1e-7, 1e6, -1e20, 3e38];

/// Makes up inputs for the helpers. The same seed always gives the same inputs.
///
/// With [`Helper::call`], this gives test vectors for a port of the helpers to another language:
///
/// ```
/// use uplane::{Engine, compare::Sampler, generate::Helper};
///
/// let helper = Helper::named("RayHitHull").unwrap();
/// for inputs in Sampler::new(1).with_longest_list(15).fair(helper).take(100) {
///     let answer = helper.call(Engine::Ue1, &inputs).unwrap();
///     println!("{inputs:?} gives {answer:?}");
/// }
/// ```
#[derive(Clone, Debug)]
pub struct Sampler {
    rng: Rng,
    longest_list: usize,
}

impl Sampler {
    /// A sampler whose lists have up to 300 planes.
    pub fn new(seed: u64) -> Self {
        Self { rng: Rng::with_seed(seed), longest_list: usize::MAX }
    }

    /// Puts no more than that many planes in a list.
    #[must_use]
    pub fn with_longest_list(self, longest_list: usize) -> Self {
        Self { longest_list, ..self }
    }

    /// An endless series of inputs that any version of the helper should handle. They are finite,
    /// and have unit normals where the helper expects those. A third of them come close to something
    /// degenerate, such as a ray that is parallel to the plane.
    pub fn fair(&mut self, helper: &Helper) -> impl Iterator<Item = Vec<Value>> {
        (0..).map(move |number| self.fair_case(helper, number))
    }

    /// Like [`Self::fair`], but in a third of the cases some floats are zero, tiny, huge or infinite.
    pub fn harsh(&mut self, helper: &Helper) -> impl Iterator<Item = Vec<Value>> {
        (0..).map(move |number| self.harsh_case(helper, number))
    }

    /// Inputs that are nowhere near an edge case, except by chance.
    pub(super) fn ordinary(&mut self, helper: &Helper) -> Vec<Value> {
        self.maker(helper, Size::UpTo(100.0)).all()
    }

    /// Inputs that are about that close to parallel, to collinear, to zero or to a boundary.
    pub(super) fn narrow(&mut self, helper: &Helper, range: &Range<f32>) -> Vec<Value> {
        let mut closeness = range.start * libm::powf(range.end / range.start, self.rng.f32());
        // Cut-offs are round numbers, and `<` differs from `<=` only there.
        if self.rng.u8(..5) == 0 {
            closeness = 10.0_f64.powf(closeness.log10().round().into()) as f32;
        }
        let size = [Size::Whole, Size::UpTo(4.0), Size::UpTo(1000.0)][self.rng.index(..3)];
        let mut maker = self.maker(helper, size);
        let mut inputs = maker.all();
        narrow::narrow(helper, &mut maker, &mut inputs, closeness);
        inputs
    }

    pub(super) fn rng(&mut self) -> &mut Rng {
        &mut self.rng
    }

    pub(super) fn fair_case(&mut self, helper: &Helper, number: usize) -> Vec<Value> {
        if number % 3 == 2 {
            self.narrow(helper, &CLOSENESS)
        } else {
            self.maker(helper, SIZES[number % SIZES.len()]).all()
        }
    }

    fn harsh_case(&mut self, helper: &Helper, number: usize) -> Vec<Value> {
        let mut inputs = self.fair_case(helper, number);
        let style = self.rng.u8(..6);
        for input in &mut inputs {
            let factor = self.extreme();
            for float in input.floats_mut() {
                if style == 0 && self.rng.bool() {
                    *float = self.extreme();
                } else if style == 1 {
                    *float *= factor;
                }
            }
        }
        inputs
    }

    fn extreme(&mut self) -> f32 {
        EXTREMES[self.rng.index(..EXTREMES.len())]
    }

    fn maker<'r>(&'r mut self, helper: &'r Helper, size: Size) -> InputMaker<'r> {
        InputMaker {
            roles: helper.inputs,
            rng: &mut self.rng,
            size,
            longest_list: self.longest_list,
        }
    }
}
