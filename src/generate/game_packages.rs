//! The packages of script that the games come with.

use super::identifier::Identifier;
use crate::lang::Engine;
use crate::text::CaselessStr;

#[rustfmt::skip]
const OF_UE1: &[&str] = &[
    "Botpack", "De", "EpicCustomModels", "Fire", "IpDrv", "IpServer", "MultiMesh", "Relics",
    "RelicsBindings", "UBrowser", "UDemo", "UMenu", "UnrealI", "UnrealShare", "UPak", "UTBrowser",
    "UTMenu", "UTServerAdmin", "UWeb", "UWindow", "WinDrv", "Window",
];

#[rustfmt::skip]
const OF_UE2: &[&str] = &[
    "AssaultBP", "BonusPack", "Fire", "Gameplay", "GUI2K4", "IpDrv", "Onslaught", "OnslaughtBP",
    "OnslaughtFull", "SkaarjPack", "SkaarjPack_rc", "StreamlineFX", "UnrealEd", "UnrealGame",
    "UT2k4Assault", "UT2k4AssaultFull", "UTClassic", "UTV2004c", "UTV2004s", "UWeb", "Vehicles",
    "XAdmin", "XEffects", "XGame", "XGame_rc", "XInterface", "XPickups", "XPickups_rc",
    "XVehicles_rc", "XVoting", "XWeapons", "XWeapons_rc", "XWebAdmin",
];

#[rustfmt::skip]
const OF_UE3: &[&str] = &[
    "GameFramework", "GFxUI", "GFxUIEditor", "IpDrv", "OnlineSubsystemGameCenter",
    "OnlineSubsystemPC", "OnlineSubsystemSteamworks", "UDKBase", "UnrealEd", "UTEditor", "UTGame",
    "UTGameContent", "WinDrv",
];

/// `Core`, `Engine` and `Editor` are no [`Identifier`]s at all.
pub fn is_of_the_game(package: &Identifier, engine: Engine) -> bool {
    package.to_string().is_any(match engine {
        Engine::Ue1 => OF_UE1,
        Engine::Ue2 => OF_UE2,
        Engine::Ue3 => OF_UE3,
    })
}
