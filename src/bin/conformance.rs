//! Records the conformance suite from a real game, or hunts for differences from one.

fn main() -> std::process::ExitCode {
    uplane::conformance::run()
}
