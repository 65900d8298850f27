//! `stopwatch REPORT SECONDS PROGRAM ARGUMENT...` runs a program, and writes its seconds, peak KiB
//! and exit code to REPORT. If it takes more than SECONDS, it is killed and REPORT is left empty.
//!
//! Linux counts a parent's memory in its child's peak, so the parent must be as small as this.

use std::process::Command;
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use anyhow::{Context, Result, bail};
use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;

fn main() -> Result<()> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let [report, limit, program, arguments @ ..] = &arguments[..] else {
        bail!("usage: stopwatch REPORT SECONDS PROGRAM ARGUMENT...");
    };
    let limit = Duration::from_secs(limit.parse()?);
    let (send_id, id) = std::sync::mpsc::channel();
    thread::spawn(move || {
        thread::sleep(limit);
        id.recv().map(|id| kill(Pid::from_raw(id), Signal::SIGKILL))
    });

    let start = Instant::now();
    let child = Command::new(program).args(arguments).spawn();
    let mut child = child.with_context(|| format!("cannot start {program}"))?;
    send_id.send(child.id() as i32)?;
    let code = child.wait()?.code().unwrap_or(-1);
    let time = start.elapsed();
    let peak = getrusage(UsageWho::RUSAGE_CHILDREN)?.max_rss();
    let figures = format!("{} {peak} {code}", time.as_secs_f64());
    Ok(fs::write(report, if time < limit { &figures } else { "" })?)
}
