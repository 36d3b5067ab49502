//! The properties of an actor that say what it, or the place around it, is called.

use crate::text::CaselessStr;

/// What UE2 calls a volume that has no name.
const NO_NAME: &str = "unspecified";

const PLACE: [&str; 2] = ["ZoneName", "LocationName"];
const WEAPON: [&str; 2] = ["WeaponType", "WeaponPickupClass"];
const OBJECTIVE: [&str; 3] = ["ObjectiveName", "PointName", "FortName"];
const PRIORITY: &str = "LocationPriority";
const RADIUS: &str = "Radius";
const AREA: &str = "AreaVolumeTag";

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Naming {
    /// As the level has it, which may be blank.
    pub place: Option<String>,
    /// Of the volumes that hold a player, the one with the highest gives the name.
    pub priority: f64,
    /// How far the name of a `LocationID` reaches.
    pub radius: f64,
    /// The class of the weapon that it hands out.
    pub weapon: Option<String>,
    pub objective: Option<String>,
    /// The tag of the volume that an objective gives its own name to.
    pub area: Option<String>,
}

impl Naming {
    pub fn needs(property: &str) -> bool {
        [&PLACE[..], &WEAPON, &OBJECTIVE, &[PRIORITY, RADIUS, AREA]]
            .into_iter()
            .any(|keys| property.is_any(keys))
    }

    /// `value` gives a property as text, and an object by its bare name.
    pub fn new(value: impl Fn(&str) -> Option<String>) -> Self {
        let filled = |keys: &[&str]| {
            let mut values = keys.iter().filter_map(|key| value(key));
            values.find(|text| !text.trim().is_empty() && !text.is("None"))
        };
        let number = |key| value(key).and_then(|text| text.trim().parse().ok()).unwrap_or(0.0);
        Self {
            place: PLACE.into_iter().find_map(&value),
            priority: number(PRIORITY),
            radius: number(RADIUS),
            weapon: filled(&WEAPON),
            objective: filled(&OBJECTIVE),
            area: filled(&[AREA]),
        }
    }

    /// The name of its place, if that is one.
    pub fn place_name(&self) -> Option<&str> {
        self.place.as_deref().filter(|name| !name.trim().is_empty() && !name.is(NO_NAME))
    }
}
