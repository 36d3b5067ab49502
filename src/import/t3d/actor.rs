//! The properties that place an actor and its brush in the world.

use glam::{DAffine3, DMat3, DVec3};

use super::line::flag_bits;
use crate::import::brush::{
    MOVING_PROPERTIES, Placement, Role, TURNING_PROPERTIES, is_mover, is_moving_class, transform,
};
use crate::lang::Engine;
use crate::level::atlas::Naming;
use crate::level::{self, Mover, PostScale};
use crate::text::literal::{self, Group, Item, PropertyValue, Syntax};
use crate::text::plane_literal::{cut_short, members, read_number};
use crate::text::{CaselessStr, Code, Fragment, Problem, abbreviated, unqualified};

const AXES: [&str; 3] = ["X", "Y", "Z"];

#[rustfmt::skip]
const OPERATIONS: [&str; 10] = [
    "CSG_Active", "CSG_Add", "CSG_Subtract", "CSG_Intersect", "CSG_Deintersect", "0", "1", "2", "3", "4",
];

const PLACING: [&str; 12] = [
    "Tag",
    "Team",
    "TeamNumber",
    "Location",
    "Rotation",
    "PrePivot",
    "MainScale",
    "PostScale",
    "DrawScale",
    "DrawScale3D",
    "CsgOper",
    "PolyFlags",
];

/// Most actors have no brush, so their lines are kept and only parsed on demand.
pub struct Actor<'a> {
    class: Option<&'a str>,
    /// Its `Begin` line, and the number of that.
    opening: Fragment<'a>,
    pub line: usize,
    can_move: bool,
    can_turn: bool,
    /// Each with its key. A later line changes only the members that it names.
    placing: Vec<(&'static str, Fragment<'a>)>,
    /// The lines that say what it is called.
    naming: Vec<Fragment<'a>>,
}

impl<'a> Actor<'a> {
    pub fn new(class: Option<&'a str>, opening: Fragment<'a>, line: usize) -> Self {
        Self {
            class,
            opening,
            line,
            can_move: class.is_some_and(is_moving_class),
            can_turn: false,
            placing: Vec::new(),
            naming: Vec::new(),
        }
    }

    /// Takes note of one of its property lines.
    pub fn see(&mut self, key: &str, line: Fragment<'a>) {
        self.can_move |= key.is_any(&MOVING_PROPERTIES);
        self.can_turn |= key.is_any(&TURNING_PROPERTIES);
        self.placing.extend(PLACING.into_iter().find(|name| name.is(key)).map(|key| (key, line)));
        self.naming.extend(Naming::needs(key).then_some(line));
    }

    /// Without its package.
    pub fn class(&self) -> &'a str {
        unqualified(self.class.unwrap_or_default())
    }

    /// A string without its quotes, or an object such as `Class'XWeapons.Minigun'` by its bare name.
    fn naming_text(&self, key: &str) -> Option<String> {
        let assignments = self.naming.iter().rev().filter_map(|line| line.split_once('='));
        let (_, value) = assignments
            .map(|(own, value)| (own.trim(), value.trim()))
            .find(|(own, _)| own.is(key))?;
        let text = match value.strip_prefix('"') {
            Some(quoted) => quoted.rsplit_once('"').map_or(quoted, |(text, _)| text),
            None => value.split('\'').nth(1).map_or(value, unqualified),
        };
        Some(text.to_owned())
    }

    fn lines_setting(&self, key: &str) -> impl Iterator<Item = Fragment<'a>> {
        self.placing.iter().filter(move |(own, _)| *own == key).map(|&(_, line)| line)
    }

    fn word(&self, key: &str) -> Option<Fragment<'a>> {
        let line = self.lines_setting(key).last()?;
        let (_, value) = line.split_once('=')?;
        value.split(';').next().map(|word| line.part(word.trim().trim_matches('"')))
    }

    pub fn role(&self) -> Role {
        Role::new(self.class, self.word("CsgOper").as_deref())
    }

    pub fn flags(&self) -> u32 {
        self.word("PolyFlags").and_then(|flags| flag_bits(&flags)).unwrap_or(0)
    }

    /// The members of a struct, after each line that sets some.
    fn members(&self, key: &str, names: [&str; 3], default: f64) -> Result<DVec3, Problem> {
        self.lines_setting(key).try_fold(DVec3::splat(default), |so_far, line| {
            changed(so_far, &group(key, line)?, names)
        })
    }

    /// The matrix of `MainScale` or `PostScale`: a scale, and then a sheer.
    fn scale(&self, key: &str) -> Result<DMat3, Problem> {
        let (mut factors, mut rate, mut axis) = (DVec3::ONE, None, None);
        for line in self.lines_setting(key) {
            let group = group(key, line)?;
            for Item { key: member, value } in group.items() {
                match (member.map(|member| member.to_ascii_lowercase()).as_deref(), value) {
                    (Some("scale"), PropertyValue::Group(own)) => {
                        factors = changed(factors, &own, AXES)?
                    }
                    (Some("sheerrate"), _) => rate = Some(read_number(value.text())?),
                    (Some("sheeraxis"), _) => axis = Some(value.unquoted()),
                    _ => {
                        let message =
                            format!("{key} holds only Scale=(...), SheerRate and SheerAxis");
                        return Err(Problem::error(Code::BadPlacement, value.text(), message)
                            .with_cause("member"));
                    }
                }
            }
        }
        let sheer = match (rate, axis) {
            (Some(rate), Some(axis)) if rate != 0.0 => sheer(axis, rate)?,
            _ => DMat3::IDENTITY,
        };
        Ok(sheer * DMat3::from_diagonal(factors))
    }

    /// An error if its `CsgOper` is no operation. Such a brush would otherwise pass for the builder brush.
    pub fn misspelt_operation(&self) -> Option<Problem> {
        let word = self.word("CsgOper").filter(|word| !word.is_any(&OPERATIONS))?;
        let message = format!("`{}` is not a CsgOper", abbreviated(&word));
        Some(
            Problem::error(Code::BadCsgOperation, word, message)
                .with_help("write CSG_Add or CSG_Subtract"),
        )
    }

    /// From its brush's own space to the world.
    pub fn transform(&self, engine: Engine) -> Result<DAffine3, Problem> {
        let transform = self.placement()?.transform(engine, self.role());
        transform.map_err(|unknown| unknown.problem(self.opening.span()))
    }

    pub fn as_mover(&self, name: &str, engine: Engine) -> Option<Mover> {
        let placement = self
            .placement()
            .ok()
            .filter(|_| self.class.is_some_and(|class| is_mover(class, self.role())));
        Some(placement?.mover(name, engine))
    }

    pub fn for_atlas(&self, name: &str, engine: Engine) -> level::Actor {
        let placement = self.placement().ok();
        level::Actor {
            name: name.to_owned(),
            class: self.class().to_owned(),
            tag: self.word("Tag").map(|tag| tag.to_string()),
            team: self.word("Team").or(self.word("TeamNumber")).and_then(|team| team.parse().ok()),
            pose: placement.as_ref().map(Placement::pose),
            post_scale: placement.map_or(PostScale::Harmless, |own| own.post_scale_in(engine)),
            saved_zone: None,
            can_move: self.can_move,
            base: None,
            naming: Naming::new(|key| self.naming_text(key)),
        }
    }

    fn placement(&self) -> Result<Placement, Problem> {
        let angles = self.members("Rotation", ["Pitch", "Yaw", "Roll"], 0.0)?;
        let draw_scale = self.word("DrawScale").map(read_number::<f64>).transpose()?;
        Ok(Placement {
            angles: angles.to_array().map(|angle| angle as i64 as i32),
            main_scale: self.scale("MainScale")?,
            post_scale: self.scale("PostScale")?,
            location: self.members("Location", AXES, 0.0)?,
            pivot: self.members("PrePivot", AXES, 0.0)?,
            draw_scale: self.members("DrawScale3D", AXES, 1.0)? * draw_scale.unwrap_or(1.0),
            can_turn: self.can_turn,
        })
    }
}

fn group<'a>(key: &str, line: Fragment<'a>) -> Result<Group<'a>, Problem> {
    match literal::property(line, Syntax::Plain)?.map(|(_, found)| (found.stray, found.value)) {
        Some((None, PropertyValue::Group(group))) if group.is_closed => Ok(group),
        Some((None, PropertyValue::Group(group))) => Err(cut_short(&group)),
        _ => {
            let message = format!("{key} must be one value in brackets");
            Err(Problem::error(Code::BadPlacement, line, message).with_cause("brackets"))
        }
    }
}

/// `before`, with each member that the group names replaced.
fn changed(before: DVec3, group: &Group<'_>, names: [&str; 3]) -> Result<DVec3, Problem> {
    let given = members(group, names)?;
    Ok(std::array::from_fn(|axis| given[axis].unwrap_or(before[axis])).into())
}

fn sheer(axis: Fragment<'_>, rate: f64) -> Result<DMat3, Problem> {
    transform::sheer(&axis, rate).ok_or_else(|| {
        let message = format!("`{}` is not an axis of sheer", abbreviated(&axis));
        Problem::error(Code::BadPlacement, axis, message)
            .with_cause("sheer")
            .with_help("write one such as SHEER_ZX")
    })
}
