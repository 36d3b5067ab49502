//! Which class is `self` in `eval`, and which state it is in.

use crate::support::{ROOT, Sandbox};

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    for (name, text) in [
        (
            "Disc",
            "class Disc extends Projectile;
            function int Spin() { return Grip() * 10; }
            function int Grip() { return 1; }
            auto state Flying {
                function HitWall(vector N, Actor Wall) { Velocity -= 2 * (Velocity dot N) * N; }
            }
            state Lying { function int Rest() { return 5; } }",
        ),
        ("Frisbee", "class Frisbee extends Disc; function int Grip() { return 2; }"),
        (
            "Crumb",
            "class Crumb extends Actor;
            var int Size;
            function HitWall(vector N, Actor Wall) { Velocity *= 0.5; }
            function int Crumble() { return 3; }
            function plane MakePlane(float X, float Y, float Z, float W);",
        ),
    ] {
        sandbox.write(&format!("mod/{name}.uc"), text);
    }
    sandbox
}

#[test]
fn self_is_the_class_with_the_function_in_the_first_script_that_has_it() {
    let sandbox = sandbox();
    let hit = "--set 'Velocity=(X=100,Z=-50)' 'HitWall(vect(0,0,1), W)'";
    let (bounced, halved) =
        ("Velocity = (X=100.0,Y=0.0,Z=50.0)\n", "Velocity = (X=50.0,Y=0.0,Z=-25.0)\n");
    for (scripts, expression, expected) in [
        ("mod/Disc.uc --script mod/Crumb.uc", hit, bounced),
        ("mod/Crumb.uc --script mod/Disc.uc", hit, halved),
        ("mod/Disc.uc --script mod", hit, bounced),
        ("mod --self Frisbee", hit, bounced),
        ("mod --self crumb", hit, halved),
        ("mod/Disc.uc --script mod/Frisbee.uc", "Grip()", "1\n"),
        ("mod/Frisbee.uc --script mod/Disc.uc", "Grip()", "2\n"),
        ("mod", "Spin()", "10\n"),
        ("mod --self Frisbee", "Spin()", "20\n"),
        ("mod --self Frisbee", "self.Spin()", "20\n"),
        ("mod --state Lying", "Rest()", "5\n"),
        // Crumb's function is not Disc's, so it hides no helper from Disc.
        ("mod", "'Spin() + MakePlane(0,0,1,4).W'", "14.0\n"),
    ] {
        let command = format!("eval --script {scripts} {expression}");
        assert_eq!(sandbox.run(&command).succeeds().out, expected, "{command}");
    }
}

#[test]
fn a_call_or_a_setting_never_lands_in_another_class() {
    let sandbox = sandbox();
    for (arguments, cause) in [
        ("'HitWall(vect(0,0,1), W)'", "both Crumb and Disc declare `HitWall`"),
        ("--self Disc Crumble()", "declared by Crumb, which Disc does not extend"),
        ("'Spin() + Crumble()'", "declared by Crumb, which Disc does not extend"),
        ("--set Size=2 Spin()", "no variable named `Size`"),
        ("Rest()", "only in a state that it is not in: Lying"),
        ("--self Disk Spin()", "no given class is named `Disk`"),
        ("--state Lieing Spin()", "it has Flying, Lying"),
        ("--state Lying 1", "no `self`"),
        ("'HitWall(vect(0,0,1), W)'", "--self Crumb"),
        ("--self Disc Crumble()", "--self Crumb"),
        ("Rest()", "--state Lying"),
        ("--self Absent 1", "--script PATH"),
    ] {
        sandbox.run(&format!("eval --script mod {arguments}")).exits(1).says(cause);
    }
}

/// Each report is what UT99 469d logged for these classes, after `GotoState` in a commandlet.
#[test]
fn states_choose_the_function_as_in_the_game() {
    let sandbox = Sandbox::new();
    for class in ["Boat.uc", "Ferry.uc", "Tug.uc"] {
        sandbox
            .write(class, std::fs::read(format!("{ROOT}/tests/fixtures/states/{class}")).unwrap());
    }
    let report =
        |own: &str| sandbox.run(&format!("eval --engine ut99 --script . --self {own} Report()"));
    for (own, expected) in [
        ("Boat", "Boat.Moored Boat.Moored Boat.Moored>Boat Boat Boat Boat heard:HailTimer"),
        ("Boat --state None", "Boat Boat Boat Boat Boat Boat heard:HailTimer"),
        (
            "Boat --state Anchored",
            "Boat.Moored Boat.Anchored>Boat.Moored Boat.Moored>Boat Boat Boat Boat heard:",
        ),
        (
            "Boat --state Drifting",
            "Boat.Moored Boat.Anchored>Boat.Moored Boat.Moored>Boat Boat Boat Boat heard:Drifting.HailDrifting.Timer",
        ),
        ("Ferry", "Boat.Moored Boat.Moored Boat.Moored>Ferry Ferry Ferry Boat heard:HailTimer"),
        (
            "Ferry --state Moored",
            "Boat.Moored Ferry.Moored>Boat.Moored Boat.Moored>Ferry Ferry.Moored>Boat Ferry Ferry.Moored>Boat heard:HailTimer",
        ),
        (
            "Ferry --state Anchored",
            "Boat.Moored Boat.Anchored>Boat.Moored Boat.Moored>Ferry Ferry Ferry Boat heard:",
        ),
        ("Ferry --state Loading", "Ferry Boat Ferry Ferry Ferry.Loading>Boat Boat heard:HailTimer"),
        (
            "Ferry --state Boarding",
            "Ferry Boat Ferry Ferry.Boarding>Ferry Ferry.Boarding>Ferry.Loading>Boat Ferry.Boarding>Ferry heard:HailTimer",
        ),
        ("Tug", "Tug.Pushing Boat Ferry Ferry Ferry Boat heard:HailTimer"),
        (
            "Tug --state Moored",
            "Boat.Moored Ferry.Moored>Boat.Moored Boat.Moored>Ferry Ferry.Moored>Boat Tug.Moored>Ferry Ferry.Moored>Boat heard:HailTimer",
        ),
        (
            "Tug --state Boarding",
            "Tug.Boarding>Ferry Tug.Boarding>Boat Ferry Ferry.Boarding>Ferry Ferry.Boarding>Ferry.Loading>Boat Ferry.Boarding>Ferry heard:HailTimer",
        ),
        ("Tug --state Towing", "Tug.Towing>Ferry Boat Ferry Ferry Ferry Boat heard:HailTimer"),
    ] {
        let out = report(own).succeeds().out;
        assert_eq!(out.lines().next().unwrap().trim_matches('"'), expected, "{own}");
    }
    // The game inherits the `ignores` of Hail, but not that of its own event Timer.
    report("Boat --state Dragging").exits(1).says("whether `Hail` is ignored");
}

#[test]
fn a_name_means_the_class_of_the_right_package() {
    let sandbox = Sandbox::new();
    for (package, number) in [("P1", 1), ("P2", 2)] {
        let class = format!("class Util; static function int N() {{ return {number}; }}");
        sandbox.write(&format!("all/{package}/Classes/Util.uc"), class);
    }
    let kid = "class Kid extends Util; var class<P1.Util> Kind;
        function int K() { return N() * 100 + class'P1.Util'.static.N() * 10 + Kind.static.N(); }
        defaultproperties\n{\nKind=class'P1.Util'\n}";
    sandbox.write("all/P2/Classes/Kid.uc", kid);
    for scripts in ["all", "all/P2/Classes/Kid.uc --script all", "all/P1 --script all/P2"] {
        assert_eq!(sandbox.run(&format!("eval --script {scripts} K()")).succeeds().out, "211\n");
    }

    sandbox
        .write("all/P3/Classes/Far.uc", "class Far extends Util; function int F() { return N(); }");
    sandbox.run("eval --script all F()").exits(1).says("`Util` could be");
    assert_eq!(sandbox.run("eval --script all/P2 --script all F()").out, "2\n");
    sandbox.write("all/P1/Classes/Other.uc", "class Other;");
    let lacking = "eval --script all/P2 --script all/P1/Classes/Other.uc K()";
    sandbox.run(lacking).exits(1).says("class P1.Util, which is not among");
}

#[test]
fn a_copy_that_is_given_first_takes_the_place_of_the_class_in_its_package() {
    let rock =
        |size| format!("class Rock extends Thing; static function int Size() {{ return {size}; }}");
    let sandbox = Sandbox::with("edited/Rock.uc", rock(2));
    sandbox.write("Mod/Classes/Rock.uc", rock(1));
    let thing = "class Thing; function int F() { return class'Mod.Rock'.static.Size(); }";
    sandbox.write("Mod/Classes/Thing.uc", thing);
    assert_eq!(sandbox.run("eval --script edited/Rock.uc --script Mod F()").out, "2\n");
    assert_eq!(sandbox.run("eval --script Mod --script edited/Rock.uc F()").out, "1\n");
}
