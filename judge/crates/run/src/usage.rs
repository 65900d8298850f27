//! What a run may use, what it did use, and the verdict that follows from those alone.

use std::time::Duration;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::refusal::Refusal;
use crate::{Verdict, crash, os};

/// How often time and memory are read.
pub(crate) const TICK: Duration = Duration::from_millis(10);
/// A busy machine is not the program's fault, so its deadline grows, by up to so many times itself.
const MOST_EXTENSIONS: u32 = 9;

/// When to stop a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Limits {
    /// User plus system time.
    pub cpu: Duration,
    /// Time by the clock, which catches programs that sleep or wait.
    pub wall: Duration,
    /// Peak resident size.
    pub memory_kib: u64,
}

impl Limits {
    /// For checkers, generators and references, which should never come near these.
    pub const HELPER: Self = Self {
        cpu: Duration::from_secs(60),
        wall: Duration::from_secs(60),
        memory_kib: 4 * 1024 * 1024,
    };

    /// A contest's limits. The wall deadline is twice the time limit and a second.
    pub fn new(cpu: Duration, memory_kib: u64) -> Self {
        Self { cpu, wall: 2 * cpu + Duration::from_secs(1), memory_kib }
    }

    /// A fork is not charged for all the pages that it shares. From here on, only a cold run can tell
    /// whether it keeps to the limit.
    pub fn warm_memory_kib(self) -> u64 {
        self.memory_kib / 2
    }

    /// The limit to stop a run for, after `wall` by the clock.
    pub(crate) fn passed(self, so_far: Reading, wall: Duration) -> Option<Ending> {
        let Reading { cpu, memory_kib, queued } = so_far;
        if memory_kib > self.memory_kib {
            Some(Ending::MemoryLimit)
        } else if cpu > self.cpu {
            Some(Ending::CpuLimit)
        } else if wall > self.wall + queued.min(self.wall * MOST_EXTENSIONS) {
            Some(Ending::WallLimit)
        } else {
            None
        }
    }
}

/// What a run has used so far, with its descendants: a solution is often started by a script.
#[derive(Clone, Copy, Default)]
pub(crate) struct Reading {
    pub cpu: Duration,
    /// The peak of the largest process, or of all together if that is more.
    pub memory_kib: u64,
    /// The longest that a process has been ready to run while others had the processor.
    pub queued: Duration,
}

/// How a run came to an end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    /// By itself, with this status.
    Exited(i32),
    /// By this signal, which the judge did not send. On Windows, by this exception.
    Signalled(i32),
    CpuLimit,
    WallLimit,
    MemoryLimit,
    /// It printed more than this many bytes.
    OutputLimit(u64),
    /// Killed because its result was no longer needed.
    Stopped,
}

impl Ending {
    /// Whether it touched memory that is not its own, as it does past the end of its stack.
    pub fn is_bad_access(self) -> bool {
        os::BAD_ACCESSES.map(Self::Signalled).contains(&self)
    }
}

/// The measurements of one run, as [`Limits`] counts them.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Usage {
    pub ending: Ending,
    pub cpu: Duration,
    pub wall: Duration,
    pub memory_kib: u64,
    /// The start and the end of each stream, escaped.
    pub stdout: String,
    pub stderr: String,
    /// The first thing that confinement kept it from.
    pub refusal: Option<Refusal>,
    /// Its stderr from where a thread reported that it died, escaped.
    pub(super) dead_thread: Option<String>,
}

impl Usage {
    /// The verdict and the reason, if the run failed whatever it printed.
    pub fn failure(&self, limits: Limits) -> Option<(Verdict, String)> {
        self.bad_ending(limits).map(|failure| self.with_refusal(failure))
    }

    /// The same for a run whose output nothing will check, which fails if one of its threads did.
    pub fn failure_if_unchecked(&self, limits: Limits) -> Option<(Verdict, String)> {
        self.failure(limits).or_else(|| Some(self.with_refusal(self.thread_failure()?)))
    }

    /// What confinement kept it from, and the flag that allows that.
    pub fn refusal(&self) -> Option<String> {
        self.refusal.as_ref().map(ToString::to_string)
    }

    /// The crash of a thread, such as one made for its large stack, that left the exit status 0.
    pub fn thread_failure(&self) -> Option<(Verdict, String)> {
        let report = self.dead_thread.as_ref().filter(|_| self.ending == Ending::Exited(0));
        let (verdict, reason) = crash(report?, "a thread died, though the exit status is 0");
        // Without a cause to read, the words were the program's own.
        crash::summary(report?).map(|_| (verdict, reason))
    }

    fn with_refusal(&self, (verdict, reason): (Verdict, String)) -> (Verdict, String) {
        (verdict, [reason].into_iter().chain(self.refusal()).join("; "))
    }

    fn bad_ending(&self, limits: Limits) -> Option<(Verdict, String)> {
        let too_slow = || {
            let [used, limit] = [self.cpu, limits.cpu].map(format_time);
            (Verdict::TimeLimit, format!("used {used} of CPU time; the limit is {limit}"))
        };
        let too_large = || {
            let [used, limit] = [self.memory_kib, limits.memory_kib].map(format_memory);
            (Verdict::MemoryLimit, format!("used {used} of memory; the limit is {limit}"))
        };
        Some(match self.ending {
            Ending::CpuLimit => too_slow(),
            Ending::MemoryLimit => too_large(),
            Ending::WallLimit => {
                let [wall, cpu] = [self.wall, self.cpu].map(format_time);
                (Verdict::TimeLimit, format!("still not done after {wall}, with {cpu} of CPU time"))
            }
            Ending::OutputLimit(bytes) => {
                let limit = format_memory(bytes / 1024);
                (Verdict::OutputLimit, format!("printed more than the limit of {limit}"))
            }
            _ if self.cpu > limits.cpu => too_slow(),
            _ if self.memory_kib > limits.memory_kib => too_large(),
            Ending::Exited(0) => return None,
            Ending::Exited(status) => crash(&self.stderr, &format!("exit status {status}")),
            Ending::Signalled(signal) => {
                crash(&self.stderr, &format!("killed by {}", os::signal_name(signal)))
            }
            Ending::Stopped => crash(&self.stderr, "stopped by the judge"),
        })
    }

    /// A warning if the run used over half its time or memory: a site's machine may be slower.
    pub fn close_call(&self, limits: Limits) -> Option<String> {
        let time = self.cpu.div_duration_f64(limits.cpu);
        let memory = self.memory_kib as f64 / limits.memory_kib as f64;
        let shares = [(time, "time"), (memory, "memory")].into_iter();
        let close = shares.filter(|&(share, _)| share > 0.5);
        close
            .map(|(share, what)| format!("{:.0}% of the {what} limit", share * 100.0))
            .reduce(|time, memory| format!("{time} and {memory}"))
            .map(|shares| format!("used {shares}"))
    }
}

fn crash(stderr: &str, cause: &str) -> (Verdict, String) {
    let verdict =
        if crash::is_out_of_memory(stderr) { Verdict::MemoryLimit } else { Verdict::RuntimeError };
    match crash::summary(stderr) {
        Some(summary) => (verdict, format!("{summary} ({cause})")),
        None => (verdict, cause.to_owned()),
    }
}

/// Such as `12 ms` or `1.5 s`.
pub fn format_time(time: Duration) -> String {
    match time.as_secs_f64() {
        seconds if seconds < 0.9995 => format!("{:.0} ms", seconds * 1000.0),
        seconds => format!("{} s", (seconds * 100.0).round() / 100.0),
    }
}

/// Such as `512 KiB` or `2.1 MiB`.
pub fn format_memory(kib: u64) -> String {
    match kib {
        ..1024 => format!("{kib} KiB"),
        _ => format!("{} MiB", (kib as f64 / 102.4).round() / 10.0),
    }
}
