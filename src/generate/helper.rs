//! One entry of the catalogue.

use super::answer::Answer;
use super::arguments::Arguments;
use super::signature::{Signature, ValueType};
use crate::lang::{Engine, Program, ScriptFile};
use crate::value::Value;

/// A function that can be generated, together with its twin in Rust.
///
/// ```
/// use uplane::generate::{CATALOGUE, Helper};
/// use uplane::{Engine, Plane, Vector};
///
/// assert_eq!(CATALOGUE.iter().filter(|helper| helper.group == "classic").count(), 3);
///
/// let helper = Helper::named("RayHitPlane").unwrap();
/// assert_eq!(
///     helper.declaration(Engine::Ue2),
///     "bool RayHitPlane(vector Start, vector Dir, plane P, out float T)"
/// );
///
/// let (drone, deck) = (Vector::new(4.0, 0.0, 9.0), Plane::new(0.0, 0.0, 1.0, 2.0));
/// let answer = helper.call(Engine::Ue2, &[drone.into(), (-Vector::Z).into(), deck.into()]).unwrap();
/// assert_eq!((answer.value, answer.outs), (true.into(), vec![7.0.into()]));
/// ```
#[derive(Debug)]
pub struct Helper {
    /// Its name in script, such as `RayHitPlane`.
    pub name: &'static str,
    /// The group that it is listed under, such as `ray`.
    pub group: &'static str,
    /// The name of its twin in Rust, such as `Ray::hit_plane`.
    pub(crate) rust: &'static str,
    /// What each parameter that is read expects, in order.
    pub(crate) inputs: &'static [Role],
    pub(super) examples: fn() -> Vec<Vec<Value>>,
    pub(super) twin: fn(&mut Arguments<'_>) -> Answer,
    pub(super) template: fn(Engine) -> String,
}

impl Helper {
    /// The function as script, with its comment above it.
    pub fn script(&self, engine: Engine) -> String {
        (self.template)(engine)
    }

    /// Its comment, which says what it does in every degenerate case too.
    pub fn description(&self, engine: Engine) -> String {
        let script = self.script(engine);
        let lines: Vec<_> = script.lines().map_while(|line| line.strip_prefix("// ")).collect();
        lines.join("\n")
    }

    /// Its return type, name and parameters, as script declares them.
    pub fn declaration(&self, engine: Engine) -> String {
        let script = self.script(engine);
        let declaration =
            script.lines().find_map(|line| line.strip_prefix("static final function "));
        declaration.unwrap_or_default().to_owned()
    }

    /// Its parameters and its return type, as data.
    #[doc(hidden)]
    pub fn signature(&self, engine: Engine) -> Signature {
        let file = ScriptFile::standalone(self.name, self.script(engine));
        let program = Program::new([&file]);
        let function =
            program.input_classes().find_map(|class| program.find_function(class, self.name));
        function
            .and_then(|function| Signature::read(&program, function, |_| false))
            .expect("each template declares its helper")
    }

    /// The inputs of each of its cases in the self-test. There is at least one.
    pub fn examples(&self) -> Vec<Vec<Value>> {
        (self.examples)()
    }

    /// Calls the Rust twin, which gives the same bits as the script does in that engine.
    ///
    /// `inputs` has a value for each parameter that the helper reads, so none for those that it only
    /// writes. The result is `None` if they are not of the helper's types.
    pub fn call(&self, engine: Engine, inputs: &[Value]) -> Option<Answer> {
        self.accepts(inputs).then(|| self.answer(engine, inputs))
    }

    pub(crate) fn accepts(&self, inputs: &[Value]) -> bool {
        inputs.len() == self.inputs.len()
            && self.inputs.iter().zip(inputs).all(|(role, input)| role.value_type().holds(input))
    }

    /// [`Self::call`], for inputs that are known to be of the right types.
    pub(crate) fn answer(&self, engine: Engine, inputs: &[Value]) -> Answer {
        (self.twin)(&mut Arguments { engine, remaining: inputs.iter() })
    }

    /// For a caller that does not read text, which is all that differs between the engines.
    pub(crate) fn answer_in_any_engine(&self, inputs: &[Value]) -> Answer {
        self.answer(Engine::Ue2, inputs)
    }

    pub(crate) fn is_about_spheres_only(&self) -> bool {
        self.group == "sphere" && !self.inputs.iter().any(|role| role.is_plane())
    }

    pub(crate) fn returns_plane(&self) -> bool {
        matches!(self.answer_in_any_engine(&self.examples()[0]).value, Value::Plane(_))
    }
}

/// What a parameter expects, so that fair arguments can be made up for it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Number,
    /// Zero or more.
    Length,
    /// From 0 to 1.
    Share,
    /// The angle of a view, in degrees.
    FieldOfView,
    /// The width of a view over its height.
    Aspect,
    Point,
    /// Where a ray or a segment starts. It is always the first input.
    Start,
    /// Where a segment ends.
    End,
    Direction,
    /// Three lengths.
    Extent,
    Rotation,
    AnyPlane,
    UnitPlane,
    /// A unit plane whose W has no effect.
    Facing,
    Ball,
    PlaneList,
    /// The corners of a convex polygon, in order.
    Polygon,
}

impl Role {
    pub fn is_plane(self) -> bool {
        matches!(self, Self::AnyPlane | Self::UnitPlane | Self::Facing)
    }

    /// Whether it stays the same in a scene of any size.
    pub fn is_proportion(self) -> bool {
        matches!(self, Self::Share | Self::FieldOfView | Self::Aspect)
    }

    pub fn value_type(self) -> ValueType {
        match self {
            Self::Number | Self::Length | Self::Share | Self::FieldOfView | Self::Aspect => {
                ValueType::Float
            }
            Self::Point | Self::Start | Self::End | Self::Direction | Self::Extent => {
                ValueType::Vector
            }
            Self::Rotation => ValueType::Rotator,
            Self::AnyPlane | Self::UnitPlane | Self::Facing | Self::Ball => ValueType::Plane,
            Self::PlaneList => ValueType::Planes,
            Self::Polygon => ValueType::Points,
        }
    }
}
