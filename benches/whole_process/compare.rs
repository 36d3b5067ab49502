//! What it costs to compare two versions of a function of 20 lines.

use std::io;

use crate::bench::{Bench, MB, verdict};
use crate::measure::{UPLANE, in_turns, peak_bytes, run};

const MAX_SECONDS: f64 = 2.0;
const MAX_MEGABYTES: f64 = 200.0;

const HIT_WALL: &str = "function HitWall(vector HitNormal, Actor Wall)
{
    local float Along;

    Along = Velocity dot HitNormal;
    if (Along > 0)
        return;
    Velocity = 0.75 * (Velocity - 2 * Along * HitNormal);
    Speed = VSize(Velocity);
    if (FRand() < 0.3 && Speed > 250)
        Velocity += 0.1 * Speed * VRand();
    if (Pawn(Wall) != None)
        Wall.TakeDamage(0.02 * Speed, Instigator, Location, -Mass * Along * HitNormal, 'crushed');
    if (Velocity.Z > 400)
        Velocity.Z = 0.5 * (400 + Velocity.Z);
    else if (Speed < 20 && HitNormal.Z > 0.7)
        SetPhysics(PHYS_None);
    PlaySound(None,, FMin(Speed / 800, 1.0));
    SetRotation(rotator(Velocity));
}
";

/// Each other function has five lines, and a variable of its own.
fn class(function: &str, lines: usize) -> String {
    let others = (0..lines / 5).map(|n| {
        format!("function float Part{n}(float A)\n{{\n    return A * {n}.5 + Share{n};\n}}\n")
    });
    let variables = (0..lines / 5).map(|n| format!("var float Share{n};\n"));
    let declarations: String = variables.chain(others).collect();
    format!("class Grenade extends Projectile;\n{declarations}{function}")
}

pub fn rows(bench: &Bench) -> io::Result<()> {
    // It agrees with the other, so the search runs to its end.
    let rewritten =
        HIT_WALL.replace("Velocity - 2 * Along * HitNormal", "Velocity - HitNormal * Along / 0.5");
    for (name, lines) in [("alone", 0), ("10000-lines", 10_000)] {
        bench.row(&format!("compare/{name}"), || {
            let new = bench.file("New.uc", class(&rewritten, lines))?.display().to_string();
            let old = bench.file("Old.uc", class(HIT_WALL, lines))?.display().to_string();
            let command = [UPLANE, "compare", &new, "--script", &old, "--as", "HitWall=HitWall"];
            let [times] = in_turns([&mut || run(&command)])?;
            let Some(peak) = peak_bytes(&command) else {
                return Ok("this needs GNU time".to_owned());
            };
            let megabytes = peak / MB as f64;
            let is_met = times.best < MAX_SECONDS && megabytes < MAX_MEGABYTES;
            Ok(format!("{times} {megabytes:.0} MB: {}", verdict(is_met)))
        })?;
    }
    Ok(())
}
