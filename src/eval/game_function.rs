//! The functions of a game that bounces and the like are mixed with, and what becomes of a call of each.

use crate::lang::Engine;
use crate::text::CaselessStr;

pub struct GameFunction {
    pub name: &'static str,
    pub role: Role,
    /// The type of its result, for when no given class declares it.
    pub returns: Option<&'static str>,
    /// The same for the positions of its `out` parameters.
    pub outs: &'static [usize],
    /// The same for the types of its first parameters, where a number would be converted.
    pub takes: &'static [&'static str],
    /// The variables of its object that it may change, in ways that only the game knows.
    pub changes: &'static [&'static str],
    /// The same for every other object.
    pub changes_others: &'static [&'static str],
    /// It runs other script, or looks at the whole level, so any variable could matter to it.
    pub sees_all: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// Only a game has its result, so it needs a stub, or a world to ask.
    Question,
    /// The same, but that result is random.
    Chance(Chance),
    /// If its result is unused, it is stepped over and listed.
    Effect,
    /// The same, but not on `self`, whose velocity it may well change.
    EffectOnOthers,
    /// It gives `foreach` its actors, one for each answer.
    Iterator,
    /// The machine runs it.
    Native(ObjectNative),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Chance {
    FRand,
    Rand,
    RandRange,
    VRand,
    RotRand,
}

#[derive(Clone, Copy, PartialEq)]
pub enum ObjectNative {
    IsA,
    ClassIsChildOf,
    GotoState,
    IsInState,
    GetStateName,
    Enable,
    Disable,
}

const fn listed(name: &'static str, role: Role) -> GameFunction {
    GameFunction {
        name,
        role,
        returns: None,
        outs: &[],
        takes: &[],
        changes: &[],
        changes_others: &[],
        sees_all: false,
    }
}

const fn question(name: &'static str, returns: &'static str) -> GameFunction {
    listed(name, Role::Question).giving(returns)
}

const fn effect(name: &'static str) -> GameFunction {
    listed(name, Role::Effect)
}

impl GameFunction {
    const fn giving(self, returns: &'static str) -> Self {
        Self { returns: Some(returns), ..self }
    }

    const fn changing(self, changes: &'static [&'static str]) -> Self {
        Self { changes, ..self }
    }

    const fn taking(self, takes: &'static [&'static str]) -> Self {
        Self { takes, ..self }
    }

    const fn seeing_all(self) -> Self {
        Self { sees_all: true, ..self }
    }

    /// UE3 keeps an actor's size in a component, which is another object.
    pub fn changes_to_others(&self, engine: Engine) -> &'static [&'static str] {
        match (self.name, engine) {
            ("SetCollisionSize", Engine::Ue3) => &["CollisionRadius", "CollisionHeight"],
            _ => self.changes_others,
        }
    }

    pub fn named(name: &str) -> Option<&'static Self> {
        FUNCTIONS.iter().find(|function| function.name.is(name))
    }

    /// The engines' iterators all take a class, and then the variable to fill.
    pub fn iterator(name: &str) -> &'static Self {
        const TRACE: &GameFunction =
            &GameFunction { outs: &[1, 2, 3], ..listed("TraceActors", Role::Iterator) };
        const OTHER: &GameFunction =
            &GameFunction { outs: &[1], takes: &["", "", "float"], ..listed("", Role::Iterator) };
        if name.is(TRACE.name) { TRACE } else { OTHER }
    }

    pub fn is_effect(&self) -> bool {
        matches!(self.role, Role::Effect | Role::EffectOnOthers)
    }
}

const SOUND: &[&str] = &["", "", "float", "", "float", "float"];
const ANIMATION: &[&str] = &["AnimSequence", "AnimFrame", "AnimRate"];

/// What a push, a wound or a death changes.
#[rustfmt::skip]
const HARM: &[&str] = &[
    "Health", "ShieldStrength", "Velocity", "Acceleration", "Physics", "Base", "Controller", "Enemy",
    "LastHitBy", "Weapon", "bDeleteMe", "bHidden", "bTearOff", "bCollideActors", "bBlockActors",
    "bBlockPlayers", "bProjTarget",
];

/// `actor.uc` has a model of each setter here that lists no changes, and of `Destroy` on `self`.
const FUNCTIONS: &[GameFunction] = &[
    listed("IsA", Role::Native(ObjectNative::IsA)).giving("bool"),
    listed("ClassIsChildOf", Role::Native(ObjectNative::ClassIsChildOf)).giving("bool"),
    listed("GotoState", Role::Native(ObjectNative::GotoState)),
    listed("IsInState", Role::Native(ObjectNative::IsInState)).giving("bool"),
    listed("GetStateName", Role::Native(ObjectNative::GetStateName)).giving("name"),
    listed("Enable", Role::Native(ObjectNative::Enable)),
    listed("Disable", Role::Native(ObjectNative::Disable)),
    listed("Rand", Role::Chance(Chance::Rand)).giving("int").taking(&["int"]),
    listed("FRand", Role::Chance(Chance::FRand)).giving("float"),
    listed("RandRange", Role::Chance(Chance::RandRange))
        .giving("float")
        .taking(&["float", "float"]),
    listed("VRand", Role::Chance(Chance::VRand)).giving("vector"),
    listed("RotRand", Role::Chance(Chance::RotRand)).giving("rotator"),
    question("LineOfSightTo", "bool"),
    question("CanSee", "bool"),
    question("PlayerCanSeeMe", "bool"),
    question("PointReachable", "bool"),
    question("ActorReachable", "bool"),
    question("IsAnimating", "bool"),
    question("HasAnim", "bool"),
    question("GetAnimGroup", "name"),
    question("GetBoneCoords", "Coords"),
    question("GetBoneRotation", "rotator"),
    question("FastTrace", "bool"),
    GameFunction { outs: &[0, 1, 6], ..question("Trace", "Actor").seeing_all() },
    question("Move", "bool").changing(&["Location"]).seeing_all(),
    question("MoveSmooth", "bool").changing(&["Location"]).seeing_all(),
    effect("SetLocation").giving("bool"),
    effect("SetRotation").giving("bool"),
    effect("SetCollisionSize").giving("bool"),
    effect("SetPhysics"),
    effect("SetOwner"),
    effect("SetDrawScale"),
    effect("SetDrawScale3D"),
    effect("SetBase").changing(&["Base"]),
    effect("SetCollision").changing(&["bCollideActors", "bBlockActors", "bBlockPlayers"]),
    effect("SetHidden").changing(&["bHidden"]),
    effect("SetStaticMesh").changing(&["StaticMesh"]),
    effect("SetDrawType").changing(&["DrawType"]),
    effect("SetTimer").taking(&["float"]).changing(&["TimerRate", "TimerCounter", "bTimerLoop"]),
    effect("Destroy").giving("bool").changing(&["bDeleteMe"]),
    effect("Spawn").giving("Actor"),
    effect("PlayAnim").giving("bool").taking(&["", "float", "float"]).changing(ANIMATION),
    effect("LoopAnim").giving("bool").taking(&["", "float", "float"]).changing(ANIMATION),
    effect("TweenAnim").taking(&["", "float"]).changing(ANIMATION),
    effect("StopAnimating"),
    effect("SetAnimFrame").taking(&["float"]).changing(ANIMATION),
    effect("SetTwistLook"),
    effect("SetBoneRotation"),
    effect("KAddImpulse").changing(&["Velocity"]),
    effect("SpawnParticle"),
    effect("ClearTimer"),
    effect("PlaySound").taking(SOUND),
    effect("PlayOwnedSound").taking(SOUND),
    effect("DemoPlaySound").taking(SOUND),
    effect("ClientPlaySound"),
    effect("MakeNoise").taking(&["float"]),
    GameFunction {
        changes_others: HARM,
        ..effect("HurtRadius").taking(&["float", "float", "", "float"]).seeing_all()
    },
    GameFunction { changes_others: HARM, ..effect("TriggerEvent").seeing_all() },
    effect("ClientMessage"),
    effect("BroadcastMessage"),
    effect("Broadcast"),
    effect("ShakeView").taking(&["float", "float", "float"]),
    effect("SpawnEmitter"),
    effect("SaveConfig"),
    effect("DrawDebugLine"),
    effect("DrawStayingDebugLine"),
    effect("DrawDebugSphere"),
    effect("SetDelayedDamageInstigatorController"),
    listed("TakeDamage", Role::EffectOnOthers).taking(&["int"]).changing(HARM).seeing_all(),
];
