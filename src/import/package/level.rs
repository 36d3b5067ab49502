//! A map's actors, and the one model that is its world. Brushes and movers have models too.

use nom::Parser;
use nom::number::complete::le_i32;
use nom::sequence::preceded;
use rustc_hash::FxHashSet;

use crate::import::brush::Role;
use crate::package::binary::{Parsed, count_and_capacity, items, list, parse_part, skip};
use crate::package::properties::{Decoder, Property, Value, find};
use crate::package::tables::Export;
use crate::package::version::Version;

const URL_PORT_AND_VALIDITY: usize = 4 + 4;

pub struct Level<'p> {
    /// In the order that brushes apply. One that cannot be read is named when its planes are sought.
    pub actors: Vec<Actor<'p>>,
    /// A reference.
    pub model: i32,
}

pub struct Actor<'p> {
    pub export: &'p Export,
    pub class: &'p str,
    pub properties: Vec<Property>,
    /// Whether anything follows its properties.
    pub has_body: bool,
}

impl<'p> Level<'p> {
    pub fn read(decoder: &Decoder<'p>, export: &Export) -> Result<Self, String> {
        const PART: &str = "the level";
        let (package, body) = (decoder.package, decoder.object(PART, export)?.body);
        let (_, (references, model)) =
            parse_part(PART, body, |input| actors_and_model(package.version, input))?;
        let exports = references.into_iter().filter_map(|actor| package.export(actor));
        Ok(Self {
            actors: exports.filter_map(|export| Actor::read(decoder, export)).collect(),
            model,
        })
    }

    /// Those that have a model of their own.
    pub fn brushes(&self) -> impl Iterator<Item = &Actor<'p>> {
        self.actors.iter().filter(|actor| actor.model().is_some())
    }
}

impl<'p> Actor<'p> {
    pub fn read(decoder: &Decoder<'p>, export: &'p Export) -> Option<Self> {
        let object = decoder.object("the actor", export).ok()?;
        let (class, has_body) = (decoder.package.class_name(export), !object.body.is_empty());
        Some(Self { export, class, properties: object.properties, has_body })
    }

    pub fn name(&self) -> &'p str {
        &self.export.id.name
    }

    /// A reference to the model of its brush.
    pub fn model(&self) -> Option<i32> {
        match find(&self.properties, "Brush")? {
            &Value::Object(model @ 1..) => Some(model),
            _ => None,
        }
    }

    /// `None` if the level does not set it.
    pub fn flag(&self, name: &str) -> Option<bool> {
        match find(&self.properties, name)? {
            &Value::Bool(truth) => Some(truth),
            _ => None,
        }
    }

    pub fn number(&self, name: &str) -> Option<f64> {
        find(&self.properties, name)?.as_number()
    }

    pub fn is_deleted(&self) -> bool {
        self.flag("bDeleteMe") == Some(true)
    }

    /// The number of the zone that the editor found it in.
    pub fn saved_zone(&self) -> Option<u8> {
        // The `LevelInfo` stands for the whole level, and the editor gives it no zone.
        let region = find(&self.properties, "Region").filter(|_| self.class != "LevelInfo")?;
        Some(region.member("ZoneNumber")?.as_number()? as u8)
    }

    pub fn role(&self) -> Role {
        let operation = match find(&self.properties, "CsgOper") {
            Some(Value::Name(tag)) => Some(tag.to_string()),
            Some(Value::Int(number)) => Some(number.to_string()),
            _ => None,
        };
        Role::new(Some(self.class), operation.as_deref())
    }
}

fn actors_and_model(version: Version, input: &[u8]) -> Parsed<'_, (Vec<i32>, i32)> {
    let (rest, count) = if version.is_ue3() {
        let owner = le_i32;
        preceded(owner, version.count()).parse(input)?
    } else {
        count_and_capacity(input)?
    };
    let (rest, mut actors) = items(count, rest, version.reference())?;
    // An actor that was listed again and again would be read as often.
    let mut seen = FxHashSet::default();
    actors.retain(|&actor| seen.insert(actor));
    let text = || version.string().map(drop);
    let url = (
        text(),
        text(),
        text(),
        text(),
        list(version.count(), text()),
        skip(URL_PORT_AND_VALIDITY),
    );
    let (rest, model) = preceded(url, version.reference()).parse(rest)?;
    Ok((rest, (actors, model)))
}
