//! The narrow kinds of input where a right function may still have a cut-off of its own.

use std::ops::Range;

use crate::Vector;
use crate::compare::judging::input_kind::WIDEST;
use crate::eval::Value;
use crate::generate::{Helper, Role};

/// How far positions are moved, in turn, to find where the answer changes.
const SHIFTS: [f32; 4] = [0.00001, 0.0001, 0.001, 0.01];

/// Of two that explain the same cases, the earlier says more.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Corner {
    Tiny,
    Grazing,
    ParallelPlanes,
    ThinTriangle,
    NearlyUnit,
    Boundary,
}

const CORNERS: [Corner; 6] = [
    Corner::Tiny,
    Corner::Grazing,
    Corner::ParallelPlanes,
    Corner::ThinTriangle,
    Corner::NearlyUnit,
    Corner::Boundary,
];

/// How close one input is to a corner: the sine of an angle, or a length.
#[derive(Clone, Copy)]
struct Gap {
    plain: f32,
    /// Less, where vectors that are not of unit length would stretch a fixed cut-off.
    scaled: f32,
}

impl Gap {
    fn plain(gap: f32) -> Self {
        Self { plain: gap, scaled: gap }
    }

    /// `product` is of these vectors, and would be a sine if they had unit length.
    fn from_product(product: f32, vectors: &[Vector]) -> Self {
        let lengths = vectors.iter().map(|vector| vector.length());
        let sine =
            if product == 0.0 { 0.0 } else { product.abs() / lengths.clone().product::<f32>() };
        Self { plain: sine, scaled: sine * lengths.map(|length| length.min(1.0)).product::<f32>() }
    }
}

/// The corners that one input is in.
pub struct Nearness(Vec<(Corner, Gap)>);

impl Nearness {
    /// `None` for an ordinary input.
    pub fn measure(helper: &Helper, inputs: &[Value]) -> Option<Self> {
        let gaps =
            CORNERS.into_iter().filter_map(|corner| Some((corner, corner.gap(helper, inputs)?)));
        let near: Vec<_> = gaps.filter(|(_, gap)| gap.scaled < WIDEST).collect();
        (!near.is_empty()).then_some(Self(near))
    }

    fn is_in(&self, wanted: Corner) -> bool {
        self.0.iter().any(|&(corner, _)| corner == wanted)
    }
}

fn least(gaps: impl Iterator<Item = Gap>) -> Option<Gap> {
    gaps.min_by(|a, b| a.scaled.total_cmp(&b.scaled))
}

/// A ray's or a sphere's direction, or the way from a segment's start to its end.
fn motion(roles: &[Role], inputs: &[Value]) -> Option<Vector> {
    roles.iter().zip(inputs).find_map(|(role, input)| match role {
        Role::Direction => Some(input.xyz()),
        Role::End => Some(input.xyz() - inputs[0].xyz()),
        _ => None,
    })
}

impl Corner {
    fn gap(self, helper: &Helper, inputs: &[Value]) -> Option<Gap> {
        let roles = helper.inputs;
        let surfaces = roles.iter().zip(inputs).filter(|(role, _)| **role != Role::Ball);
        let normals = surfaces.flat_map(|(_, input)| input.planes()).map(|plane| plane.normal());
        let xyz: Vec<_> = inputs.iter().map(Value::xyz).collect();
        match (self, roles) {
            (Self::Tiny, _) => least(
                normals.chain(motion(roles, inputs)).map(|vector| Gap::plain(vector.length())),
            ),
            (Self::Grazing, _) => {
                let motion = motion(roles, inputs)?;
                least(
                    normals.map(|normal| Gap::from_product(normal.dot(motion), &[normal, motion])),
                )
            }
            (Self::ParallelPlanes, [Role::AnyPlane, Role::AnyPlane]) => {
                Some(Gap::from_product(xyz[0].cross(xyz[1]).length(), &xyz))
            }
            (Self::ParallelPlanes, [Role::AnyPlane, Role::AnyPlane, Role::AnyPlane]) => {
                Some(Gap::from_product(xyz[0].cross(xyz[1]).dot(xyz[2]), &xyz))
            }
            (Self::ThinTriangle, [Role::Point, Role::Point, Role::Point]) => {
                least((0..3).map(|at| {
                    let sides = [1, 2].map(|ahead| xyz[(at + ahead) % 3] - xyz[at]);
                    Gap::from_product(sides[0].cross(sides[1]).length(), &sides)
                }))
            }
            (Self::NearlyUnit, [Role::AnyPlane]) => Some(Gap::plain((xyz[0].length() - 1.0).abs())),
            (Self::Boundary, _) => boundary_gap(helper, inputs),
            _ => None,
        }
    }

    fn describe(self, roles: &[Role], width: f32) -> String {
        let (size, angle) = (rounded_up(width), rounded_up(width.asin().to_degrees()));
        let how_parallel = if width == 0.0 {
            "exactly parallel".to_owned()
        } else {
            format!("within {angle}° of parallel")
        };
        match self {
            Self::Tiny if width == 0.0 => "for a normal or a direction that is zero".to_owned(),
            Self::Tiny => format!("for a normal or a direction shorter than {size}"),
            Self::Grazing if roles.contains(&Role::End) => format!("for segments {how_parallel}"),
            Self::Grazing if roles.contains(&Role::Start) => format!("for rays {how_parallel}"),
            Self::Grazing => format!("for directions {how_parallel}"),
            Self::ParallelPlanes if roles.len() == 2 => format!("for planes {how_parallel}"),
            Self::ParallelPlanes => format!(
                "for planes that are parallel or along one line, or so nearly that their normals' determinant is at most {size}"
            ),
            Self::ThinTriangle if width == 0.0 => "for points that are in a line".to_owned(),
            Self::ThinTriangle => format!("for points within {angle}° of being in a line"),
            Self::NearlyUnit => format!("for normals within {size} of unit length"),
            Self::Boundary => format!("within {size} units of where the answer changes"),
        }
    }
}

/// How far a position or a size must move to change a yes, a no or a side.
fn boundary_gap(helper: &Helper, inputs: &[Value]) -> Option<Gap> {
    let answer = helper.answer_in_any_engine(inputs);
    let changes_at = |shift: f32| {
        let movable = helper.inputs.iter().enumerate().filter(|(_, role)| {
            matches!(
                role,
                Role::Point
                    | Role::Start
                    | Role::End
                    | Role::Ball
                    | Role::Length
                    | Role::Extent
                    | Role::Polygon
            )
        });
        let mut floats = movable.flat_map(|(input, _)| {
            (0..inputs[input].floats().len()).map(move |float| (input, float))
        });
        floats.any(|(input, float)| {
            [shift, -shift].into_iter().any(|shift| {
                let mut moved = inputs.to_vec();
                *moved[input].floats_mut()[float] += shift;
                !helper.answer_in_any_engine(&moved).decides_as(&answer)
            })
        })
    };
    // A cut-off on T counts lengths of the direction.
    let stretch = motion(helper.inputs, inputs).map_or(1.0, |motion| motion.length().max(1.0));
    let plain = SHIFTS.into_iter().find(|&shift| changes_at(shift));
    let scaled =
        SHIFTS.into_iter().find(|&shift| Some(shift) == plain || changes_at(shift * stretch))?;
    Some(Gap { plain: plain.unwrap_or(f32::INFINITY), scaled })
}

/// To one significant digit. What is over a round figure only by a float's own error is not raised.
fn rounded_up(value: f32) -> f64 {
    const SLACK: f64 = 0.999;
    if value == 0.0 {
        return 0.0;
    }
    let (value, exponent) = (f64::from(value), f64::from(value).log10().floor());
    let digit = (value * SLACK / 10.0_f64.powf(exponent)).ceil();
    format!("{digit}e{exponent}").parse().unwrap_or(value)
}

/// The fewest corners that hold some cases, each with how far into it they reach.
pub struct Confinement(Vec<(Corner, Gap)>);

impl Confinement {
    pub fn new(cases: &[Nearness]) -> Self {
        let mut reaches = Vec::new();
        let mut left: Vec<_> = cases.iter().collect();
        while !left.is_empty() {
            let count = |&corner: &Corner| left.iter().filter(|case| case.is_in(corner)).count();
            let corner = CORNERS.into_iter().rev().max_by_key(count).expect("there are corners");
            left.retain(|case| !case.is_in(corner));
            reaches.push((corner, Gap::plain(0.0)));
        }
        // A case that is in two of them is put down to the one that it is deeper in.
        for Nearness(gaps) in cases {
            let chosen = gaps.iter().filter_map(|&(corner, gap)| {
                Some((reaches.iter().position(|&(own, _)| own == corner)?, gap))
            });
            if let Some((index, gap)) =
                chosen.min_by(|(_, a), (_, b)| a.scaled.total_cmp(&b.scaled))
            {
                let (_, reach) = &mut reaches[index];
                *reach =
                    Gap { plain: reach.plain.max(gap.plain), scaled: reach.scaled.max(gap.scaled) };
            }
        }
        Self(reaches)
    }

    /// For each corner, a range of closeness around the furthest that its cases reach.
    pub fn edges(&self) -> impl Iterator<Item = Range<f32>> {
        let reaches = self.0.iter().map(|(_, gap)| gap.scaled).filter(|&reach| reach > 0.0);
        reaches.map(|reach| reach * 0.9..reach * 2.0)
    }

    pub fn describe(&self, helper: &Helper) -> String {
        let parts: Vec<_> =
            self.0.iter().map(|(corner, gap)| corner.describe(helper.inputs, gap.scaled)).collect();
        let is_stretched = self.0.iter().any(|(_, gap)| gap.plain > gap.scaled * 2.0);
        let stretch =
            if is_stretched { " (or wider, with vectors that are not of unit length)" } else { "" };
        format!("agrees, except {}{stretch}", parts.join(", and "))
    }
}
