//! `eval` on code that talks to the game: effects, stubs, states, and classes that are not given.

use crate::support::{Run, Sandbox};

const BALL: &str = "class Ball extends Projectile;

var Sound Thuds[3];
var int Thud;
var Actor Trail;

native function float Wind(vector At, out vector Gust);
native function Rattle();

auto state Flying
{
    simulated function HitWall(vector N, Actor Wall)
    {
        PlaySound(Thuds[Thud++], SLOT_Misc,
            0.5 + FRand());
        Spawn(class'Sparks',,, Location);
        Wall.TakeDamage(Damage, Instigator, Location, Velocity * Punch, MyDamageType);
        Velocity -= 2 * (Velocity dot N) * N;
        if (Velocity.Z < 10)
            GotoState('Lying');
    }
}

state Lying
{
    function BeginState() { SetPhysics(PHYS_None); }
}

function float Scatter() { return FRand() * 100 + FRand() * 10 + FRand(); }
function bool Lucky() { return Thud == 0 || FRand() < 0.5; }
function float Gusts() { local vector G; return Wind(Location, G) + G.X; }
function Shake() { Rattle(); RandSpin(25000); }
function Tick(float Time) { Super.Tick(Time); Velocity.X += Time; }
function float Slope()
{
    local vector At, N;
    if (Trace(At, N, vect(0,0,-99)) == None)
        return -1;
    return N.Z;
}
function float Height()
{
    local vector At, N;
    return Trace(At, N, vect(0,0,-99)).Location.Z;
}
function Split() { Trail = Spawn(class'Ball'); Trail.Velocity = -Velocity; }
function float Gap() { return Spawn(class'Ball').Location.Z; }
function bool Hop() { return SetLocation(Location + vect(0,0,8)); }
function float Roll() { Move(vect(8,0,0)); return Location.X; }
function int Crowd() { local Pawn P; local int K; foreach RadiusActors(class'Pawn', P, 99) K++; return K; }
function Wear(Actor Wall) { Wearing += Wall.Hardness / 2; Spin.Yaw = 7; }
function Level90() { RotationRate.Pitch = 90; }
function bool IsCar(Actor Other) { return Vehicle(Other) != None; }";

fn eval(arguments: &str) -> Run {
    Sandbox::with("Ball.uc", BALL).run(&format!("eval --script Ball.uc {arguments}"))
}

#[test]
fn effects_are_stepped_over_and_listed_but_their_arguments_still_count() {
    let hit = "--set 'Velocity=(X=100,Z=-50)' 'HitWall(vect(0,0,1), W)'";
    let run = eval(hit);
    assert_eq!(run.err, "");
    assert_eq!(
        run.out,
        "Velocity = (X=100.0,Y=0.0,Z=50.0)
Thud = 1
effect: PlaySound(Thuds[Thud++], SLOT_Misc, 0.5 + FRand())
effect: Spawn(class'Sparks',,, Location)
    as: Spawn(class'Sparks',,, (X=0.0,Y=0.0,Z=0.0))
effect: Wall.TakeDamage(Damage, Instigator, Location, Velocity * Punch, MyDamageType)
    as: W.TakeDamage(Damage, Instigator, (X=0.0,Y=0.0,Z=0.0), Velocity * Punch, MyDamageType)
"
    );
    let json: serde_json::Value =
        serde_json::from_str(&eval(&format!("{hit} --format json")).out).unwrap();
    assert_eq!(json["effects"][1], "Spawn(class'Sparks',,, Location)");
}

#[test]
fn a_change_of_state_runs_its_events_and_is_a_result() {
    let hit = "--set 'Velocity=(X=100,Z=-5)' 'HitWall(vect(0,0,1), W)'";
    // Whether the actor stops depends on whether its physics change.
    eval(hit).exits(1).says("add --set Physics=VALUE");
    let out = eval(&format!("--set Physics=PHYS_Falling {hit}")).succeeds().out;
    let expected =
        "Physics = PHYS_None\nVelocity = (X=0.0,Y=0.0,Z=0.0)\nThud = 1\nstate = 'Lying'\n";
    assert!(out.starts_with(expected) && out.contains("effect: GotoState('Lying')\n"), "{out}");
}

#[test]
fn a_stub_answers_what_only_a_game_can() {
    for (arguments, expected) in [
        ("--stub FRand=0.5 Scatter()", "55.5\n"),
        ("--stub frand=1 --stub FRand=0.25 Scatter()", "102.75\n"),
        ("Lucky()", "true\n"),
        ("--stub Wind=2 --stub 'Wind.G=(X=5)' Gusts()", "7.0\n"),
        (
            "--stub Rattle=None --stub RandSpin=None Shake()",
            "effect: Rattle()\neffect: RandSpin(25000)\n",
        ),
        (
            "--stub Super.Tick=None 'Tick(2)'",
            "Velocity = (X=2.0,Y=0.0,Z=0.0)\neffect: Super.Tick(Time)\n    as: Super.Tick(2.0)\n",
        ),
        ("--stub Trace=None Slope()", "-1.0\n"),
        ("--stub Trace=Floor --stub 'Trace.N=vect(0.6,0,0.8)' Slope()", "0.8\n"),
        ("--stub Trace=Floor --set Floor.Location.Z=-9 Height()", "-9.0\n"),
        ("--stub 'Trace=Pawn(Bot)' --set Bot.Location.Z=4 Height()", "4.0\n"),
        (
            "--stub Spawn=Twin --set Velocity.X=3 Split()",
            "Trail = Twin\nTwin.Velocity = (X=-3.0,Y=-0.0,Z=-0.0)\neffect: Spawn(class'Ball')\n",
        ),
        (
            "--stub SetLocation=false Hop()",
            "false\neffect: SetLocation(Location + vect(0,0,8))\n    as: SetLocation((X=0.0,Y=0.0,Z=8.0))\n",
        ),
        (
            "--stub SetLocation=true Hop()",
            "true\nLocation = (X=0.0,Y=0.0,Z=8.0)\neffect: SetLocation(Location + vect(0,0,8))\n    as: SetLocation((X=0.0,Y=0.0,Z=8.0))\n",
        ),
        ("--stub RadiusActors=None Crowd()", "0\n"),
        ("--stub RadiusActors=Bot --stub RadiusActors=Nali Crowd()", "2\n"),
        (
            "--stub RadiusActors=Bot --stub RadiusActors=None --stub RadiusActors=Nali '10 * Crowd() + Crowd()'",
            "11\n",
        ),
        ("--stub Vehicle=None 'IsCar(W)'", "false\n"),
        ("--stub Scatter=4 'Scatter() / 8'", "0.5\n"),
    ] {
        let run = eval(arguments);
        assert_eq!((&*run.out, &*run.err), (expected, ""), "{arguments}");
    }
}

#[test]
fn nothing_is_invented_and_each_refusal_shows_its_flag() {
    for (arguments, flag) in [
        ("Scatter()", "add --stub FRand=VALUE"),
        ("--set Thud=1 Lucky()", "add --stub FRand=VALUE"),
        ("Gusts()", "add --stub Wind=VALUE"),
        ("--stub Wind=2 Gusts()", "add --stub Wind.G=VALUE"),
        ("Shake()", "add --stub Rattle=None"),
        ("--stub Rattle=None Shake()", "add --stub RandSpin=None"),
        ("'Tick(2)'", "add --stub Super.Tick=None"),
        ("--stub Trace=Floor Slope()", "add --stub Trace.N=VALUE"),
        ("Split()", "add --stub Spawn=VALUE"),
        ("--stub Spawn=Twin Gap()", "add --set Twin.Location=VALUE"),
        ("Hop()", "add --stub SetLocation=VALUE"),
        ("--stub Move=true Roll()", "add --stub Move.Location=VALUE"),
        ("Crowd()", "add --stub RadiusActors=None"),
        ("'IsCar(W)'", "add --stub Vehicle=None"),
        ("'Wear(W)'", "add --set Wearing=VALUE"),
        ("--set Wearing=1.0 'Wear(W)'", "add --set W.Hardness=VALUE"),
        ("--state Lying 'HitWall(vect(0,0,1), W)'", "add --state Flying"),
    ] {
        eval(arguments).exits(1).says(flag);
    }
    // The other members of the rotator are a default of Projectile.
    assert_eq!(eval("Level90()").out, "RotationRate.Pitch = 90\n");
}

#[test]
fn a_wrong_stub_is_reported() {
    eval("--stub 'FRand=vect(1,2,3)' Scatter()").exits(1).says("<stub>").says("expected float");
    eval("--stub FRand= Scatter()").exits(1).says("a value is missing");
    eval("--stub 'FRand=FRand()' Scatter()").exits(1).says("<stub>");
    eval("--stub Scater=4 Lucky()").succeeds().says("no given code calls `Scater`");
    eval("--stub FRand 1").exits(2).says("NAME=VALUE");
}

#[test]
fn a_setting_declares_a_variable_of_an_absent_class_with_the_type_of_its_value() {
    let wear = |hardness| {
        eval(&format!("--set Wearing=1.0 --set W.Hardness={hardness} --set Spin.Roll=2 'Wear(W)'"))
            .out
    };
    assert_eq!(wear("3.0"), "Wearing = 2.5\nSpin = (Pitch=0,Yaw=7,Roll=2)\n");
    assert_eq!(wear("3"), "Wearing = 2.0\nSpin = (Pitch=0,Yaw=7,Roll=2)\n");
    // A slip, and a parameter, are not declared.
    for name in ["Wearin", "Time"] {
        eval(&format!("--set {name}=1.0 Lucky()")).exits(1).says("no variable named");
    }
}

#[test]
fn is_a_goes_by_the_classes_and_is_never_guessed() {
    for (expression, expected) in [
        ("IsA(name(\"Ball\"))", "true\n"),
        ("IsA(name(\"Actor\"))", "true\n"),
        ("IsA(name(\"Pawn\"))", "false\n"),
        ("IsA(name(\"Razor\"))", "false\n"),
        ("PlayerPawn(Bot).IsA(name(\"Pawn\"))", "true\n"),
    ] {
        assert_eq!(
            eval(&format!("--self Ball '{expression}'")).succeeds().out,
            expected,
            "{expression}"
        );
    }
    let class = "class A extends Razor; function bool F(Actor O) { return O.IsA('Bot'); }
        function bool G() { return IsA('Razor'); }";
    let sandbox = Sandbox::with("A.uc", class);
    assert_eq!(sandbox.run("eval --script A.uc G()").out, "true\n");
    assert_eq!(sandbox.run("eval --script A.uc 'F(Actor(W))'").out, "false\n");
    sandbox.run("eval --script A.uc 'F(W)'").exits(1).says("add --stub IsA=VALUE");
    sandbox.run("eval --script A.uc 'F(self)'").exits(1).says("whether this is a Bot");
}

#[test]
fn a_class_that_is_missing_from_a_chain_hides_nothing_above_it_but_may_override_it() {
    let sandbox = Sandbox::with(
        "Engine/Actor.uc",
        "class Actor extends Object;
        struct PointRegion { var Actor Zone; var byte ZoneNumber; };
        var const PointRegion Region;
        var const vector Location;
        var float Buoyancy;
        var bool bStatic;
        event Landed(vector N);
        final function float Twice(float F) { return 2 * F; }
        defaultproperties
        {
            Buoyancy=3.0
        }",
    );
    sandbox.write(
        "Dart.uc",
        "class Dart extends Razor;
        function float Where() { SetLocation(vect(0,0,4)); return Region.ZoneNumber + Twice(Location.Z); }
        function float Lift() { return Buoyancy; }
        function bool IsFixed(Actor Wall) { return Wall.bStatic; }
        function Land() { Landed(vect(0,0,1)); }",
    );
    let eval =
        |arguments| sandbox.run(&format!("eval --script Dart.uc --script Engine {arguments}"));
    assert!(eval("Where()").succeeds().out.starts_with("8.0\nLocation = (X=0.0,Y=0.0,Z=4.0)\n"));
    eval("Lift()").exits(1).says("add --set Buoyancy=VALUE");
    eval("Land()").exits(1).says("may override").says("add --stub Landed=None");
    eval("'IsFixed(W)'").exits(1).says("add --set W.bStatic=VALUE");
    assert_eq!(eval("'IsFixed(Actor(W))'").out, "false\n");
}

#[test]
fn a_package_tells_two_classes_of_one_name_apart() {
    let sandbox = Sandbox::new();
    for (package, size) in [("Old", 1), ("New", 2)] {
        let class = format!("class Rock extends Actor; function int Size() {{ return {size}; }}");
        sandbox.write(&format!("game/{package}/Classes/Rock.uc"), class);
    }
    sandbox.run("eval --script game --self Rock Size()").exits(1).says("--self New.Rock");
    assert_eq!(sandbox.run("eval --script game --self old.Rock Size()").out, "1\n");
}

#[test]
fn only_an_actor_that_destroys_itself_is_marked() {
    let class =
        "class A extends Projectile; var Actor Trail; function F() { Trail.Destroy(); Destroy(); }";
    let out = Sandbox::with("A.uc", class).run("eval --script A.uc F()").succeeds().out;
    assert_eq!(out, "bDeleteMe = true\neffect: Trail.Destroy()\neffect: Destroy()\n");
}

#[test]
fn arguments_that_a_licensee_has_added_are_those_of_an_effect() {
    let class =
        "class A extends Actor; var int I; function F() { SetPhysics(PHYS_Falling, Floors[I++]); }";
    let out = Sandbox::with("A.uc", class).run("eval --script A.uc F()").succeeds().out;
    assert!(out.starts_with("I = 1\nPhysics = PHYS_Falling\n"), "{out}");
}

#[test]
fn an_object_with_absent_ancestors_is_of_the_class_that_code_uses_it_as() {
    let sandbox = Sandbox::with("Engine/Actor.uc", "class Actor extends Object;");
    sandbox.write("Engine/Pawn.uc", "class Pawn extends Actor;");
    sandbox.write(
        "Engine/Projectile.uc",
        "class Projectile extends Actor; var float Speed, Push;
        function int Kind() { return 1; } function int Size() { return 1; }
        defaultproperties\n{\nSpeed=1.0\nPush=1.0\n}",
    );
    sandbox.write(
        "Dart.uc",
        "class Dart extends Razor;
        function Projectile As(Projectile P) { return P; }
        function int Size() { return 2; }
        function float Faster() { As(self).Speed *= 2; return Speed; }
        function float Shove() { return As(self).Push; }
        function int Sum() { return As(self).Size() + As(self).Kind(); }
        function bool IsOne(Actor A) { As(self); return Projectile(A) != None; }
        function bool Pass(Razor R) { return As(R) == R; }
        defaultproperties\n{\nSpeed=8.0\nPush=3.0\n}",
    );
    let eval =
        |arguments| sandbox.run(&format!("eval --script Dart.uc --script Engine {arguments}"));
    for (arguments, expected) in [
        ("Faster()", "16.0\nSpeed = 16.0\n"),
        ("--set Push=5.0 Shove()", "5.0\n"),
        ("--stub Kind=40 Sum()", "42\n"),
        ("'IsOne(self)'", "true\n"),
        ("'Pass(R)'", "true\n"),
    ] {
        assert_eq!(eval(arguments).succeeds().out, expected, "{arguments}");
    }
    // Razor may have changed either.
    eval("Shove()").exits(1).says("add --set Push=VALUE");
    eval("Sum()").exits(1).says("may override").says("add --stub Kind=VALUE");
    eval("'As(Pawn(Bot))'").exits(1).says("expected Projectile, found Pawn");
}

#[test]
fn a_hint_can_be_pasted_into_a_shell() {
    let class = "class A extends Projectile;
        function float F() { return default.Speed + default.Drag + class'B'.default.Speed; }";
    let sandbox = Sandbox::with("mod/A.uc", class);
    sandbox.write("mod/B.uc", "class B extends Projectile;");
    let mut command = "eval --script mod F()".to_owned();
    for flag in [
        " --set default.Drag=VALUE",
        " --set default.Speed=VALUE",
        r#" --set "class'B'.default.Speed=VALUE""#,
    ] {
        sandbox.run(&command).exits(1).says(flag);
        command += &flag.replace("VALUE", "2.0");
    }
    assert_eq!(sandbox.run(&command).succeeds().out, "6.0\n");
}

#[test]
fn the_defaults_of_an_object_are_those_of_its_own_class() {
    let class = "class A extends Projectile;
        function float Top(Projectile P) { return P.default.Speed; }
        function float Far() { return class'B'.default.Speed; }
        defaultproperties\n{\nSpeed=8.0\n}";
    let sandbox = Sandbox::with("mod/A.uc", class);
    assert_eq!(sandbox.run("eval --script mod 'Top(self)'").succeeds().out, "8.0\n");
    sandbox.run("eval --script mod 'Top(P)'").exits(1).says("give Projectile as well");
    sandbox.run("eval --script mod Far()").exits(1).says("class B").says("--script PATH");
}

#[test]
fn a_broken_class_in_a_folder_can_be_left_out() {
    let sandbox = Sandbox::with("mod/A.uc", "class A extends Actor; var int I J;");
    sandbox.run("eval --script mod 1").exits(2).says("only the files that are");
    assert!(!sandbox.run("eval --script mod/A.uc 1").exits(2).err.contains("folder"));
}
