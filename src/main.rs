//! The `uplane` command.

fn main() -> std::process::ExitCode {
    uplane::run_command_line()
}
