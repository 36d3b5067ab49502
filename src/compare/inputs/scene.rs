//! Makes a value for any function, by its type and its name.

use super::clues::Clues;
use super::draw::Draw;
use super::maker::{InputMaker, Size};
use super::seeds::Style;
use super::usual_range::{self, ANGLE, LARGEST, UsualRange};
use crate::Vector;
use crate::compare::inputs::words::Words;
use crate::eval::Value;
use crate::generate::Role;
use crate::lang::{Program, Type};

/// It fits a byte as well.
const USUAL_INT: f32 = 200.0;
pub const LONGEST_LIST: usize = 7;
/// How far structs are followed into structs.
const MAX_DEPTH: usize = 4;
/// How often a direction has any length, where it may.
const LONG_ONE_IN: u8 = 4;
/// How often an int is as large as a float, in code that has no loop.
const LARGE_ONE_IN: u8 = 4;
/// How many letters a long string has at least. Code often cuts text at 255.
const LONG_TEXT: usize = 300;
const PIECES: &[&str] =
    &["", "Text", "12", "-7.5", " ", "A longer text of over forty letters in all"];

pub struct Scene<'r> {
    pub maker: InputMaker<'r>,
    pub clues: &'r Clues,
    pub style: Style,
    /// Those of the case so far.
    pub vectors: Vec<Vector>,
    /// Whether a vector that is named like a direction may have any length.
    pub has_long_directions: bool,
}

impl Scene<'_> {
    /// `None` if the type holds only objects or classes.
    pub fn value(
        &mut self,
        program: &Program<'_>,
        name: &str,
        ty: &Type,
        depth: usize,
    ) -> Option<Value> {
        let words = Words::new(name);
        Some(match ty {
            Type::Bool => self.maker.rng.bool().into(),
            Type::Byte => self.int(name, &words).clamp(0, 255).into(),
            Type::Int => self.int(name, &words).into(),
            Type::Float => self.float(&words).into(),
            Type::String => Value::String(self.string()),
            Type::Name => Value::Name(self.text(&self.clues.names, &["None", "Other"])),
            &Type::Enum(id) => {
                Value::Tag(self.maker.rng.pick(&program.enumeration(id).tags)?.to_string())
            }
            &Type::VECTOR => self.vector(&words).into(),
            &Type::PLANE => self.plane(&words),
            &Type::ROTATOR => self.maker.make(Role::Rotation),
            &Type::Struct(id) if depth < MAX_DEPTH => {
                let members = program.fields(id).filter_map(|(class, field)| {
                    let value = self.value(
                        program,
                        &field.name,
                        &program.type_of(class, field),
                        depth + 1,
                    )?;
                    Some((field.name.to_string(), value))
                });
                Value::Struct(
                    Some(members.collect::<Vec<_>>()).filter(|members| !members.is_empty())?,
                )
            }
            Type::StaticArray(element, size) => self.list(program, name, element, *size, depth)?,
            Type::DynamicArray(element) if depth == 0 => {
                let length = self.style.length;
                // Each object is then seeded by its own path.
                self.list(program, name, element, length, depth)
                    .unwrap_or_else(|| Value::Array(vec![Value::None; length]))
            }
            Type::DynamicArray(element) => {
                self.list(program, name, element, self.style.length.clamp(1, LONGEST_LIST), depth)?
            }
            _ => return None,
        })
    }

    fn list(
        &mut self,
        program: &Program<'_>,
        name: &str,
        element: &Type,
        length: usize,
        depth: usize,
    ) -> Option<Value> {
        let singular = name.strip_suffix('s').unwrap_or(name);
        let items = (0..length).map(|_| self.value(program, singular, element, depth + 1));
        items.collect::<Option<_>>().map(Value::Array)
    }

    fn text(&mut self, compared: &[String], others: &[&str]) -> String {
        let all: Vec<_> =
            compared.iter().map(String::as_str).chain(others.iter().copied()).collect();
        all[self.maker.rng.index(..all.len())].to_owned()
    }

    /// Half are one piece, which the code may compare it with. The rest are for code that takes it apart.
    fn string(&mut self) -> String {
        let count = if self.maker.rng.bool() { 1 } else { self.maker.rng.u8(2..=4) };
        let pieces = (0..count).map(|_| {
            match (self.text(&self.clues.strings, PIECES), self.maker.rng.u8(..8)) {
                (piece, 0) => piece.to_ascii_uppercase(),
                (piece, 1) => piece.to_ascii_lowercase(),
                (piece, _) => piece,
            }
        });
        let text: String = pieces.collect();
        if self.style.is_large { text.repeat(LONG_TEXT.div_ceil(text.len().max(1))) } else { text }
    }

    /// Now and then, a number that the code compares something with.
    fn threshold(&mut self) -> Option<f32> {
        let is_due = self.style.is_edgy && self.maker.rng.bool();
        self.maker.rng.pick(&self.clues.numbers).copied().filter(|_| is_due)
    }

    fn int(&mut self, name: &str, words: &Words) -> i32 {
        let length = self.style.length as i32;
        if usual_range::is_index(name, words, self.clues) {
            return self.maker.rng.i32(0..length.max(1));
        }
        if usual_range::counts_elements(name, words, self.clues) {
            return if self.maker.rng.u8(..4) == 0 {
                self.maker.rng.i32(length.min(1)..=length)
            } else {
                length
            };
        }
        let number = match (self.threshold(), self.maker.size) {
            (Some(threshold), _) => (threshold as i32).saturating_add(self.maker.rng.i32(-1..=1)),
            (None, _) if self.style.is_large && self.clues.packs_bits => self.maker.rng.i32(..),
            (None, Size::Whole) => self.maker.number() as i32,
            (None, Size::UpTo(_)) if words.has(ANGLE) => self.maker.rng.i32(-65_536..65_536),
            (None, Size::UpTo(limit))
                if !self.clues.repeats && self.maker.rng.u8(..LARGE_ONE_IN) == 0 =>
            {
                self.maker.within(limit) as i32
            }
            (None, Size::UpTo(limit)) => self.maker.within(limit.clamp(10.0, USUAL_INT)) as i32,
        };
        if usual_range::is_never_negative(name, words, self.clues) {
            number.saturating_abs()
        } else {
            number
        }
    }

    fn float(&mut self, words: &Words) -> f32 {
        let UsualRange::Between(least, most) = UsualRange::for_float(words) else { return 0.0 };
        let number = if most < LARGEST {
            self.maker.between(least.floor(), most)
        } else {
            let any = self.threshold().unwrap_or_else(|| self.maker.number());
            if least < 0.0 { any } else { any.abs() }
        };
        if least > 0.0 && number == 0.0 { 1.0 } else { number }
    }

    fn vector(&mut self, words: &Words) -> Vector {
        let may_be_long = self.has_long_directions && !usual_range::is_normal(words);
        let vector = if usual_range::is_extent(words) {
            self.maker.make(Role::Extent).xyz()
        } else if usual_range::is_unit(words)
            && !(may_be_long && self.maker.rng.u8(..LONG_ONE_IN) == 0)
        {
            self.unit()
        } else if self.style.is_edgy {
            self.edge_vector()
        } else {
            self.maker.point()
        };
        self.vectors.push(vector);
        vector
    }

    /// At an edge it may be square to an earlier vector, or have a slope that the code tests for.
    fn unit(&mut self) -> Vector {
        if let Some(z) = self.threshold().filter(|z| z.abs() < 1.0) {
            return Vector::new((1.0 - z * z).sqrt(), 0.0, z);
        }
        match self.maker.rng.pick(&self.vectors) {
            Some(&earlier) if self.style.is_edgy && self.maker.rng.bool() => {
                self.maker.square_to(earlier)
            }
            _ => self.maker.unit(),
        }
    }

    fn edge_vector(&mut self) -> Vector {
        if let Some(length) = self.threshold() {
            return self.maker.unit() * length;
        }
        let earlier = self.maker.rng.pick(&self.vectors).copied();
        match (self.maker.rng.u8(..6), earlier) {
            (0, _) => Vector::ZERO,
            (1, Some(earlier)) => earlier,
            (2, Some(earlier)) => earlier * -2.0,
            (3, Some(earlier)) => self.maker.square_to(earlier) * self.maker.number(),
            _ => self.maker.point(),
        }
    }

    fn plane(&mut self, words: &Words) -> Value {
        let role = if usual_range::is_sphere(words) {
            Role::Ball
        } else if self.style.is_edgy {
            Role::AnyPlane
        } else {
            Role::UnitPlane
        };
        let plane = self.maker.make(role);
        self.vectors.push(plane.xyz());
        plane
    }
}
