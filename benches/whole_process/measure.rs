//! Times a command as a whole process on one core, and finds its peak memory with GNU `time`.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{fmt, io};

pub const UPLANE: &str = env!("CARGO_BIN_EXE_uplane");

const MIN_RUNS: usize = 3;
/// Commands are run again until this much time has passed.
const BUDGET: Duration = Duration::from_secs(3);

/// In seconds. Other load on the machine disturbs the best least.
#[derive(Clone, Copy)]
pub struct Times {
    pub best: f64,
    pub median: f64,
}

impl Times {
    /// How many times as long this takes as `other`.
    pub fn over(self, other: Self) -> String {
        format!("{:.2} (median {:.2})", self.best / other.best, self.median / other.median)
    }
}

impl fmt::Display for Times {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:8.1} ms (median {:7.1})", self.best * 1e3, self.median * 1e3)
    }
}

/// Times each piece of work. They take turns, so that a busy spell slows them alike.
pub fn in_turns<const N: usize>(
    mut works: [&mut dyn FnMut() -> io::Result<()>; N],
) -> io::Result<[Times; N]> {
    let began = Instant::now();
    let mut seconds = [const { Vec::new() }; N];
    while seconds[0].len() < MIN_RUNS || began.elapsed() < BUDGET {
        for (work, seconds) in works.iter_mut().zip(&mut seconds) {
            let start = Instant::now();
            work()?;
            seconds.push(start.elapsed().as_secs_f64());
        }
    }
    Ok(seconds.map(|mut seconds| {
        seconds.sort_by(f64::total_cmp);
        Times { best: seconds[0], median: seconds[seconds.len() / 2] }
    }))
}

fn command(words: &[&str]) -> Command {
    let mut command = Command::new(words[0]);
    command.args(&words[1..]).env("RAYON_NUM_THREADS", "1").stdout(Stdio::null());
    command
}

/// Fails unless the command succeeds.
pub fn run(words: &[&str]) -> io::Result<()> {
    let status = command(words).stderr(Stdio::null()).status()?;
    if status.success() { Ok(()) } else { Err(io::Error::other(format!("{words:?}: {status}"))) }
}

/// The same, for a command that still gives its answer when it exits with 1.
pub fn run_with_doubts(words: &[&str]) -> io::Result<()> {
    match command(words).stderr(Stdio::null()).status()? {
        status if matches!(status.code(), Some(0 | 1)) => Ok(()),
        status => Err(io::Error::other(format!("{words:?}: {status}"))),
    }
}

pub fn message_bytes(words: &[&str]) -> io::Result<usize> {
    Ok(command(words).output()?.stderr.len())
}

pub fn peak_bytes(words: &[&str]) -> Option<f64> {
    let output = command(&[&["/usr/bin/time", "-f", "%M"], words].concat()).output().ok()?;
    let kib: f64 = String::from_utf8_lossy(&output.stderr).lines().last()?.parse().ok()?;
    Some(kib * 1024.0)
}
