//! What only Linux offers for watching a run. `portable.rs` stands in elsewhere.

use std::collections::HashSet;
use std::os::fd::{AsFd, OwnedFd};
use std::path::PathBuf;
use std::time::Duration;
use std::{fs, io};

use rustix::process::{
    Pid, PidfdFlags, Resource, Rlimit, Signal, WaitOptions, getpid, getrlimit, kill_process,
    pidfd_open, prlimit, set_child_subreaper, wait, waitpid,
};

pub(super) const MAXRSS_UNITS_IN_KIB: u64 = 1;

/// This path still works after Cargo has replaced the file.
pub(super) fn own_executable() -> io::Result<PathBuf> {
    Ok("/proc/self/exe".into())
}

/// A larger pipe means fewer switches between a program and the judge that reads it.
pub(super) fn widen_pipe(pipe: impl AsFd) {
    let _ = rustix::pipe::fcntl_setpipe_size(pipe, 256 * 1024);
}

/// Makes this process the parent of any descendant whose own parent ends.
pub(super) fn adopt_orphans() {
    let _ = set_child_subreaper(Some(getpid()));
}

/// Kills and reaps every remaining child, and the children that those leave in turn.
pub(super) fn kill_orphans() {
    // Waiting fails when there are no children, which is the usual case and costs one call.
    while let Ok(reaped) = wait(WaitOptions::NOHANG) {
        if reaped.is_some() {
            continue;
        }
        let is_child = |&pid: &Pid| Status::of(pid).is_some_and(|status| status.parent == getpid());
        let kill = |&pid: &Pid| kill_process(pid, Signal::KILL).is_ok();
        let killed: Vec<Pid> = all_processes().filter(is_child).filter(kill).collect();
        if killed.is_empty() {
            return;
        }
        for pid in killed {
            let _ = waitpid(Some(pid), WaitOptions::empty());
        }
    }
}

/// A file that becomes readable when the process ends. Kernels before 5.3 have none.
pub(super) fn exit_notice(pid: Pid) -> Option<OwnedFd> {
    pidfd_open(pid, PidfdFlags::empty()).ok()
}

/// Has the kernel end the process soon after its limit, should the launcher fail to.
pub(super) fn set_cpu_backstop(pid: Pid, limit: Duration) {
    let maximum = getrlimit(Resource::Cpu).maximum;
    let _ =
        prlimit(Some(pid), Resource::Cpu, Rlimit { current: Some(limit.as_secs() + 2), maximum });
}

/// The time and memory that a run has used so far, with its descendants: a solution is often
/// started by a script.
pub(super) struct Meter {
    pub cpu: Duration,
    /// The peak of the largest process.
    pub memory_kib: u64,
    family: Vec<Pid>,
    seen: HashSet<Pid>,
}

impl Meter {
    pub fn new(pid: Pid) -> Self {
        Self { cpu: Duration::ZERO, memory_kib: 0, family: vec![pid], seen: HashSet::from([pid]) }
    }

    pub fn read(&mut self) {
        for pid in all_processes().filter(|&pid| self.seen.insert(pid)) {
            let is_ours = |parent| parent == getpid() || self.family.contains(&parent);
            if Status::of(pid).is_some_and(|status| is_ours(status.parent)) {
                self.family.push(pid);
            }
        }
        let mut ticks = 0;
        self.family.retain(|&pid| {
            self.memory_kib = self.memory_kib.max(peak_memory_kib(pid).unwrap_or(0));
            Status::of(pid).map(|status| ticks += status.cpu_ticks).is_some()
        });
        let cpu = Duration::from_millis(ticks * 1000 / rustix::param::clock_ticks_per_second());
        self.cpu = self.cpu.max(cpu);
    }
}

/// Two facts from `/proc/PID/stat`.
struct Status {
    parent: Pid,
    /// Its own, and those of the children that it has reaped.
    cpu_ticks: u64,
}

impl Status {
    fn of(pid: Pid) -> Option<Self> {
        let text = read_process_file(pid, "stat")?;
        // The name before the fields is in brackets, and may hold anything.
        let fields: Vec<&str> = text.rsplit_once(')')?.1.split_whitespace().collect();
        let times = fields.get(11..15)?.iter().map(|field| field.parse::<u64>().ok());
        Some(Self {
            parent: Pid::from_raw(fields[1].parse().ok()?)?,
            cpu_ticks: times.sum::<Option<u64>>()?,
        })
    }
}

fn peak_memory_kib(pid: Pid) -> Option<u64> {
    let text = read_process_file(pid, "status")?;
    text.split_once("\nVmHWM:")?.1.split_whitespace().next()?.parse().ok()
}

fn read_process_file(pid: Pid, name: &str) -> Option<String> {
    let bytes = fs::read(format!("/proc/{}/{name}", pid.as_raw_nonzero())).ok()?;
    Some(String::from_utf8_lossy(&bytes).into_owned())
}

fn all_processes() -> impl Iterator<Item = Pid> {
    let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
    entries.filter_map(|entry| Pid::from_raw(entry.file_name().to_str()?.parse().ok()?))
}
