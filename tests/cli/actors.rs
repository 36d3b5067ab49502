//! `eval` on an actor's maths: settings, stand-ins and changed variables.

use crate::support::{Run, Sandbox};

const SHELL: &str = "class Shell extends Projectile;

enum EMood { M_Calm, M_Angry };
struct Aim { var vector From, To; var Actor Target; };

var Buoy Marker;
var plane Floor, Walls[2];
var array<float> Times;
var Aim Shot;
var EMood Mood;
var name Team;
var string Label;
var bool bArmed;
var int Bounces;

simulated function HitWall(vector HitNormal, Actor Wall)
{
    Velocity -= 2 * (Velocity dot HitNormal) * HitNormal;
    Bounces++;
    if (bArmed)
        Destroy();
}

function float Gap(Pawn Other)
{
    return VSize(Other.Location - Location) - Other.CollisionRadius - CollisionRadius;
}

function Push(Mover Door, optional Mover Twin)
{
    Door.Velocity += Velocity;
    if (Twin != None && Twin != Door)
        Twin.Velocity.Z = Door.Velocity.Z;
}

function float Depth(Buoy Other) { return Other.Draught - Other.Location.Z; }
function float OwnersHeight() { if (Owner == None) return -1; return Owner.Location.Z; }
function float InstigatorsHeight() { return Instigator.Location.Z; }
function float Fall() { return Region.Zone.ZoneGravity.Z; }
function float Eyes(Actor Other) { return Pawn(Other).EyeHeight; }
function int Sort(Actor Other)
{
    if (Buoy(Other) != None) return 1;
    if (Pawn(Other) != None) return 2;
    if (Projectile(Other) != None) return 3;
    return 0;
}
function Halve(out vector V) { V *= 0.5; default.Bounces = 7; }
function int Style(ERenderStyle S) { if (bArmed) return S + 1; return 0; }

defaultproperties
{
    CollisionRadius=2.0
    Floor=(Z=1.0,W=8.0)
}";

fn eval(arguments: &str) -> Run {
    let sandbox = Sandbox::with("Shell.uc", SHELL);
    sandbox.write(
        "Buoy.uc",
        "class Buoy extends Decoration;\nvar float Draught;\ndefaultproperties\n{\nDraught=3\n}",
    );
    sandbox.run(&format!("eval --script Shell.uc --script Buoy.uc {arguments}"))
}

#[test]
fn the_variables_that_a_call_changed_are_printed() {
    let hit = "--set 'Velocity=(X=100,Z=-50)' 'HitWall(vect(0,0,1), Wall)'";
    assert_eq!(eval(hit).succeeds().out, "Velocity = (X=100.0,Y=0.0,Z=50.0)\nBounces = 1\n");
    assert_eq!(
        eval(&format!("{hit} --format json --engine ut99")).out,
        "{\"value\":null,\"out\":{},\"changed\":{\"Velocity\":{\"x\":100.0,\"y\":0.0,\"z\":50.0},\"Bounces\":1}}\n"
    );
    assert_eq!(eval("'HitWall(vect(0,0,1), none)'").out, "Bounces = 1\n");
    assert_eq!(
        eval("--set Velocity.X=4 'Halve(Velocity)'").out,
        "Velocity = (X=2.0,Y=0.0,Z=0.0)\nclass'Shell'.default.Bounces = 7\n"
    );
}

#[test]
fn each_new_name_is_a_stand_in_of_its_own() {
    let run = eval(
        "--set Bot.Location.X=30 --set bot.location.y=40 --set Bot.CollisionRadius=17 'Gap(Bot)'",
    );
    assert_eq!((&*run.out, &*run.err), ("31.0\n", ""));
    assert_eq!(
        eval("--set 'Velocity=vect(1,0,2)' --set Left.Velocity.Z=5 'Push(Left, Right)'").out,
        "Left.Velocity = (X=1.0,Y=0.0,Z=7.0)\nRight.Velocity = (X=0.0,Y=0.0,Z=7.0)\n"
    );
    assert_eq!(
        eval("--set Velocity.Z=2 'Push(Door, Door)'").out,
        "Door.Velocity = (X=0.0,Y=0.0,Z=2.0)\n"
    );
    assert_eq!(eval("--set Bot.EyeHeight=9 'Eyes(Bot)'").succeeds().out, "9.0\n");
    assert_eq!(eval("--set B.Location.Z=1 'Depth(B)'").out, "2.0\n");
    assert_eq!(eval("--set Marker.Draught=9 'Depth(Marker) + Marker.Draught'").out, "18.0\n");
    assert_eq!(eval("--set Owner.Location.Z=64 'OwnersHeight()'").out, "64.0\n");
    assert_eq!(eval("--set Owner=None 'OwnersHeight()'").out, "-1.0\n");
    assert_eq!(eval("--set Owner=Bot --set Bot.Location.Z=3 'OwnersHeight()'").out, "3.0\n");
    assert_eq!(eval("--set Shot.Target.Location.Z=3 'Shot.Target.Location.Z'").out, "3.0\n");
    assert_eq!(eval("--set 'Lift.Location=(X=3,Z=4)' 'VSize(Lift.Location)'").out, "5.0\n");
}

#[test]
fn a_value_is_written_as_in_defaults_or_as_an_expression() {
    for (setting, variable, expected) in [
        ("Floor=(W=-1.5e-1)", "Floor", "(X=0.0,Y=0.0,Z=1.0,W=-0.15)"),
        (" floor = ( x=+00001.000000, Z=.5 ) ", "Floor", "(X=1.0,Y=0.0,Z=0.5,W=8.0)"),
        ("Floor=PlaneFlip(Floor)", "Floor", "(X=-0.0,Y=-0.0,Z=-1.0,W=-8.0)"),
        ("Floor.W=(1.0 + 2) * Pi / Pi", "Floor.W", "3.0"),
        ("Floor.W=1e-5", "Floor.W", "0.00001"),
        ("Walls(1)=(X=1)", "Walls[1].X", "1.0"),
        ("self.Walls[1].W=2", "Walls[1].W", "2.0"),
        ("Times=(1,2.5)", "Times", "[1.0, 2.5]"),
        ("Times=[1, 5 / 2.0]", "Times", "[1.0, 2.5]"),
        ("Shot=(To=(Y=2))", "Shot.To", "(X=0.0,Y=2.0,Z=0.0)"),
        ("Rotation=(Yaw=16384)", "Rotation", "(Pitch=0,Yaw=16384,Roll=0)"),
        ("Mood=M_Angry", "Mood", "M_Angry"),
        ("Team=Red", "Team", "'Red'"),
        ("Label=\"a=b\" $ 1", "Label", "\"a=b1\""),
        ("bArmed=True", "bArmed", "true"),
        ("default.Bounces=4", "default.Bounces", "4"),
    ] {
        assert_eq!(
            eval(&format!("--set '{setting}' {variable}")).succeeds().out,
            format!("{expected}\n")
        );
    }
}

#[test]
fn what_needs_a_game_is_refused_with_what_to_set() {
    eval("'InstigatorsHeight()'")
        .exits(1)
        .says("`Instigator`, an object")
        .says("--set Instigator.Location=VALUE");
    eval("'Fall()'").exits(1).says("--set Region.Zone.ZoneGravity=VALUE");
    eval("'OwnersHeight()'").exits(1).says("add --set Owner=None");
    eval("'Gap(Bot)'").exits(1).says("--set Bot.CollisionRadius=VALUE");
    eval("--self Shell Mass")
        .exits(1)
        .says("`Mass`, whose default is in a class that is not given");
    // An enum that is not given looks like a class, until it is used.
    assert_eq!(eval("'Style(S)'").out, "0\n");
    eval("--set bArmed=true 'Style(S)'").exits(1).says("`S`, whose type no given class declares");
}

#[test]
fn a_cast_follows_the_objects_class_and_is_never_guessed() {
    for (arguments, expected) in [
        ("'Sort(Buoy(B))'", "1\n"),
        ("'Sort(PlayerPawn(Bot))'", "2\n"),
        ("'Sort(self)'", "3\n"),
        ("'Sort(Mover(Lift))'", "0\n"),
        ("'Sort(Actor(Wall))'", "0\n"),
        ("'Sort(none)'", "0\n"),
        ("--set 'Owner=Pawn(Bot)' 'Sort(Owner)'", "2\n"),
    ] {
        assert_eq!(eval(arguments).succeeds().out, expected, "{arguments}");
    }
    eval("'Sort(Wall)'")
        .exits(1)
        .says("whether the stand-in `Wall` is of class Buoy")
        .says("`Buoy(NAME)`")
        .says(r#"--set "VARIABLE=Buoy(NAME)""#);
    eval("'Eyes(self)'").exits(1).says("this is `none`");

    let class = "class A extends xPawn; function bool F() { return Pawn(self) != None; }";
    Sandbox::with("A.uc", class).run("eval --script A.uc F()").exits(1).says("its ancestor xPawn");
}

#[test]
fn a_class_that_extends_actor_itself_has_actors_defaults() {
    let class = "class A extends Actor; function float F() { return Mass + CollisionRadius; }";
    let run = Sandbox::with("A.uc", class).run("eval --script A.uc F()");
    assert_eq!((&*run.out, &*run.err), ("122.0\n", ""));
}

#[test]
fn a_wrong_setting_is_an_error() {
    for (setting, cause) in [
        ("Velocty=(X=1)", "no variable named `Velocty`"),
        ("Velocity.Q=1", "vector has no member `Q`"),
        ("Velocity=(X=1,W=2)", "vector has no member `W`"),
        ("Velocity=(X=0,5)", "this member has no name"),
        ("Velocity=3", "expected vector, found int"),
        ("Velocity=", "a value is missing"),
        ("Wall=(Location=(X=1))", "<setting>"),
        ("Wall.Nothing=1", "`Nothing`, which no given class declares"),
        ("1+2=3", "expected a variable"),
    ] {
        eval(&format!("--set '{setting}' 'HitWall(vect(0,0,1), Wall)'")).exits(1).says(cause);
    }
    eval("--set Velocity 1").exits(2).says("NAME=VALUE");

    // Lines that share a setting need not all use it.
    let run =
        Sandbox::new().pipe("eval - --set Wall.Location.Z=2", "Wall.Location.Z\n3").succeeds();
    assert_eq!(
        run.says("warning[unknown-variable]: there is no variable named `Wall`").out,
        "2.0\n3\n"
    );
    Sandbox::new().pipe("eval - --set Wall.Location.Z=2", "3").exits(1).says("no expression used");
}

#[test]
fn what_is_printed_is_accepted_back() {
    let sandbox = Sandbox::new();
    let value = |expression: &str| {
        sandbox.run(&format!("eval '{expression}'")).succeeds().out.trim().to_owned()
    };
    for expression in [
        "vect(1,-0.0,3) / 70000000.0",
        "PlaneNormalize(MakePlane(0,0,0,1))",
        "rot(1,-2,3)",
        "MakePlane(1,2,3,4)",
    ] {
        let printed = value(expression);
        assert_eq!(value(&printed), printed);
    }
    assert_eq!(value("PlaneDistanceToPoint((Z=1), (X=4,Z=9) * 2)"), "18.0");
    assert_eq!(value("(X=1,W=5).W + PlaneProjectPoint((Z=1,W=2), (X=1,Y=0,Z=0,W=9)).X"), "6.0");

    let trace = |ray: &str| sandbox.run(&format!("trace examples/Arena.t3d {ray}")).succeeds().out;
    assert_eq!(
        trace("--from '(X=0.0,Y=0.0,Z=40.0)' --dir 'vect(1,0,0)'"),
        trace("--from 0,0,40 --dir 1,0,0")
    );
    sandbox
        .run("trace examples/Arena.t3d --from '(X=0,W=1)' --dir 1,0,0")
        .exits(2)
        .says("three finite numbers");
}

/// The numbers are the positions in each game's own `Actor.uc`.
#[test]
fn each_engine_has_all_of_its_physics() {
    let number = |engine, tag| eval(&format!("--engine {engine} --self Shell 'int({tag})'"));
    assert_eq!(number("ut2004", "PHYS_Hovering").out, "15\n");
    assert_eq!(number("ut2004", "PHYS_CinMotion").out, "16\n");
    assert_eq!(number("udk", "PHYS_SoftBody").out, "11\n");
    assert_eq!(number("udk", "PHYS_Custom").out, "14\n");
    number("udk", "PHYS_Hovering").exits(1);
}

#[test]
fn a_number_is_set_as_it_is_written_or_not_at_all() {
    let class = "class A extends Projectile; var byte Shots; var int Hits; var float Reach;
        function float F() { return Shots + Hits + Reach + Rotation.Yaw; }
        function float G() { return Rand(9) + Wear; }";
    let sandbox = Sandbox::with("A.uc", class);
    let run = |flags| sandbox.run(&format!("eval --script A.uc --engine ut99 {flags}"));
    for setting in [
        "Shots=300",
        "Shots=-1",
        "Shots=200+100",
        "Hits=1.9",
        "Hits=0.5*3",
        "Hits=3000000000",
        "Physics=256",
        "'Rotation=(Yaw=1.5)'",
    ] {
        run(format!("--set {setting} F()")).exits(1).says("must be a whole number");
    }
    run("--stub Rand=1.5 G()".into()).exits(1).says("must be a whole number");
    for (flags, expected) in [
        ("--set Reach=1e3 --set Hits=2e1 --set Shots=0.5*6 F()", "1023.0\n"),
        ("--stub Rand=2.0 --set Wear=1e3 G()", "1002.0\n"),
    ] {
        let run = run(flags.into());
        assert_eq!((&*run.out, &*run.err), (expected, ""));
    }
}

#[test]
fn a_stand_in_of_any_class_of_the_game_has_no_defaults() {
    let class = "class A; function float Centre(Canvas C) { return C.ClipX * 0.5; }";
    let sandbox = Sandbox::with("Mod/Classes/A.uc", class);
    sandbox.write("Engine/Classes/Canvas.uc", "class Canvas; var float ClipX;");
    let run = |call| sandbox.run(&format!("eval --script Mod --script Engine '{call}'"));
    run("Centre(C)").exits(1).says("add --set C.ClipX=VALUE");
    assert_eq!(run("Centre(Canvas(C))").succeeds().out, "0.0\n");
}
