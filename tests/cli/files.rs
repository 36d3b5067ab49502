//! Paths, pipes and the safety of what is on disk.

use std::fs::File;
use std::process::Stdio;

use crate::support::{Sandbox, fields};

#[test]
fn folders_keep_their_order_past_an_unreadable_file() {
    let sandbox = Sandbox::with("Mod/b/binary.ini", [0_u8, 1, 2, 3, 4, 0, 0, 9]);
    sandbox.write("Mod/notes.txt", "AddPlane=(Z=1,W=-1)");
    for index in 0..40 {
        sandbox.write(
            &format!("Mod/{}/{index:02}.Ini", ["a", "b", "c", "d"][index / 10]),
            format!("AddPlane=(Z=1,W={index})"),
        );
    }
    let run = sandbox
        .run("import Mod Missing.ini --format json")
        .exits(2)
        .says("binary.ini: line 1 holds a NUL")
        .says("Missing.ini");
    assert!(
        run.items()
            .iter()
            .map(|record| fields(record, &["w"]))
            .eq((0..40).map(|index| index.to_string()))
    );
}

#[test]
fn wildcards_are_expanded_where_the_shell_does_not() {
    let sandbox = Sandbox::with("DM-Deck][.ini", "AddPlane=(Z=1)");
    assert_eq!(sandbox.records("'examples/h*.UC' 'dm-deck][.*'").len(), 4);
    sandbox.run("import '*.nothing'").exits(2).says("*.nothing");
}

#[test]
fn a_file_past_the_limit_is_refused_unread() {
    let sandbox = Sandbox::new();
    File::create(sandbox.path("huge.t3d")).unwrap().set_len((1 << 30) + 1).unwrap();
    sandbox.run("import huge.t3d").exits(2).says("larger than the limit of 1 GiB");
}

#[test]
fn inputs_and_edited_outputs_are_not_overwritten() {
    let sandbox = Sandbox::with("edited.csv", "x,y,z,w\n0,0,1,2\n");
    for alias in ["alias.csv", "alias.txt"] {
        std::fs::hard_link(sandbox.path("edited.csv"), sandbox.path(alias)).unwrap();
    }
    for command in [
        "import edited.csv --force --out ./edited.csv",
        "import edited.csv --force --out alias.csv",
        "plot edited.csv --out alias.txt",
    ] {
        sandbox.run(command).exits(2).says("inputs are never overwritten");
    }
    sandbox.run("import examples/Harbour.uc --out edited.csv").exits(2).says("--force");
    sandbox.run("plot examples/Harbour.uc --out alias.txt").exits(2).says("--force");
    sandbox.run("import Missing.uc --out edited.csv --force").exits(2);
    sandbox
        .run("import Missing.uc examples/Harbour.uc --out edited.csv --force")
        .exits(2)
        .says("was left as it was");
    assert_eq!(sandbox.read("edited.csv"), "x,y,z,w\n0,0,1,2\n");
    sandbox.run("import examples/Harbour.uc --out edited.csv --force").succeeds();
    assert!(sandbox.read("edited.csv").starts_with("file,line,"));
}

#[test]
fn plot_replaces_only_its_own_unedited_pictures() {
    let sandbox = Sandbox::with("keep.svg", "<svg>mine</svg>");
    let plot = |options| sandbox.run(&format!("plot examples/Arena.t3d --out keep.svg {options}"));
    plot("").exits(2).says("use --force");
    assert_eq!(sandbox.read("keep.svg"), "<svg>mine</svg>");
    plot("--force").succeeds();
    plot("--section z=1").succeeds();
    sandbox.write("keep.svg", sandbox.read("keep.svg").replace("Grey", "Gray"));
    plot("").exits(2).says("has been edited");
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_halfway_leaves_the_old_file() {
    let sandbox = Sandbox::with("out/a.csv", "old");
    // A limit on file size fails a write as a full disk does.
    let script =
        "trap '' XFSZ; ulimit -f 1; exec \"$0\" import examples/Arena.t3d --force --out out/a.csv";
    let mut shell = std::process::Command::new("sh");
    let output = shell
        .args(["-c", script, env!("CARGO_BIN_EXE_uplane")])
        .current_dir(sandbox.path(""))
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&output.stderr).contains("cannot write out/a.csv"));
    assert_eq!(
        (&*sandbox.read("out/a.csv"), sandbox.path("out").read_dir().unwrap().count()),
        ("old", 1)
    );
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let sandbox = Sandbox::new();
    for arguments in [
        "import examples/Arena.t3d",
        "import examples/Arena.t3d --format json",
        "generate --engine ue1",
        "eval 1",
        "completions bash",
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output =
            sandbox.command(arguments).stdout(writer).stderr(Stdio::piped()).output().unwrap();
        assert_eq!((output.status.code(), &*output.stderr), (Some(0), &[][..]), "{arguments}");
    }
}

#[test]
fn no_color_switches_colour_off() {
    let sandbox = Sandbox::new();
    let has_colour = |no_color| {
        let mut command = sandbox.command("check examples/OldMod.uc");
        command
            .env("CLICOLOR_FORCE", "1")
            .env("NO_COLOR", no_color)
            .output()
            .unwrap()
            .stdout
            .contains(&0x1B)
    };
    assert_eq!([has_colour(""), has_colour("1")], [true, false]);
}

#[test]
fn every_command_has_an_example_and_completions() {
    let sandbox = Sandbox::new();
    let completions = sandbox.run("completions powershell").succeeds().out;
    for command in
        ["generate", "import", "eval", "check", "compare", "locate", "trace", "plot", "completions"]
    {
        assert!(
            sandbox
                .run(&format!("{command} --help"))
                .out
                .contains(&format!("\n  uplane {command} "))
        );
        assert!(completions.contains(command));
    }
}

#[test]
fn an_owner_that_matches_nothing_is_an_error_that_writes_nothing() {
    let sandbox = Sandbox::new();
    let make = |owners: &str| {
        sandbox.run(&format!("import examples/Arena.t3d --engine ut99 --out Zone.uc {owners}"))
    };
    make("--owner Vault").succeeds();
    let good = sandbox.read("Zone.uc");
    make("--owner Valut").exits(2).says("matches `Valut`; the nearest are Vault, ");
    make("--owner Lift --owner Valut").exits(2).says("matches `Valut`");
    assert_eq!(sandbox.read("Zone.uc"), good);
    for command in [
        "import --out new.csv",
        "import --format json",
        "plot --out new.svg",
        "trace --from 0,0,0 --dir 1,0,0",
    ] {
        assert_eq!(
            sandbox.run(&format!("{command} examples/Arena.t3d --owner Valut")).exits(2).out,
            ""
        );
    }
    assert!(!sandbox.path("new.csv").exists() && !sandbox.path("new.svg").exists());
}

#[test]
fn brackets_in_an_owner_may_stand_for_themselves() {
    let ini =
        "[DM-Deck16][]\nShadowPlane=(Z=1)\n[[UT]Pit]\nShadowPlane=(Y=1)\n[UPit]\nShadowPlane=(X=1)";
    let sandbox = Sandbox::with("a.ini", ini);
    let count = |owners: &str| sandbox.records(&format!("a.ini --owner {owners}")).len();
    assert_eq!(["dm-deck16][", "*][", "[UT]Pit", "UPit --owner DM*"].map(count), [1, 1, 2, 2]);
}

#[test]
fn no_format_is_written_under_the_name_of_another() {
    let sandbox = Sandbox::new();
    for (command, name) in [
        ("import", "a.map"),
        ("import", "a.tsv"),
        ("import --format csv", "a.XLSX"),
        ("plot", "a.png"),
    ] {
        sandbox
            .run(&format!("{command} examples/Arena.t3d --out {name}"))
            .exits(2)
            .says("has no .");
        assert!(!sandbox.path(name).exists());
    }
    for arguments in ["--out a.txt", "--out planes", "--out a.planes --format csv"] {
        sandbox.run(&format!("import examples/Arena.t3d {arguments}")).succeeds();
    }
    sandbox
        .run("import examples/Arena.t3d --out a.csv --format json")
        .exits(2)
        .says("not a .csv file");
}

#[cfg(unix)]
#[test]
fn an_interruption_leaves_no_stray_file() {
    use std::process::{Command, Stdio};

    let sandbox = Sandbox::with("out/planes.csv", "old");
    let files = || std::fs::read_dir(sandbox.path("out")).unwrap().count();
    for name in ["HUP", "INT", "TERM"] {
        // It starts its output, and then waits for input that never comes.
        let mut child =
            sandbox.command("import - --out out/planes.csv").stdin(Stdio::piped()).spawn().unwrap();
        let _held_open = child.stdin.take();
        while files() == 1 && child.try_wait().unwrap().is_none() {
            std::thread::yield_now();
        }
        Command::new("sh").args(["-c", &format!("kill -{name} {}", child.id())]).status().unwrap();
        assert_eq!(child.wait().unwrap().code(), Some(130));
        assert_eq!((files(), &*sandbox.read("out/planes.csv")), (1, "old"));
    }
}

#[cfg(unix)]
#[test]
fn a_hang_up_that_is_being_ignored_does_not_end_the_command() {
    use std::io::Write;
    use std::process::{Command, Stdio};

    let sandbox = Sandbox::with("out/planes.csv", "");
    let plain = sandbox.command("import - --out out/planes.csv");
    let mut child = Command::new("nohup")
        .arg(plain.get_program())
        .args(plain.get_args())
        .current_dir(plain.get_current_dir().unwrap())
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .spawn()
        .unwrap();
    let files = || std::fs::read_dir(sandbox.path("out")).unwrap().count();
    while files() == 1 && child.try_wait().unwrap().is_none() {
        std::thread::yield_now();
    }
    Command::new("sh").args(["-c", &format!("kill -HUP {}", child.id())]).status().unwrap();
    child.stdin.take().unwrap().write_all(b"CollisionPlanes(0)=(Z=1,W=2)").unwrap();
    assert!(child.wait().unwrap().success());
    assert!(sandbox.read("out/planes.csv").contains("CollisionPlanes(0)"));
}
