//! What only Linux offers for watching a run. `portable.rs` stands in elsewhere.

use std::collections::{HashMap, HashSet};
use std::os::fd::{AsFd, OwnedFd};
use std::path::PathBuf;
use std::time::Duration;
use std::{fs, io};

use rustix::io::Errno;
use rustix::process::{
    Pid, PidfdFlags, Resource, Rlimit, Signal, WaitOptions, getpid, getrlimit, kill_process,
    pidfd_open, pidfd_send_signal, prlimit, set_child_subreaper, wait, waitpid,
};

use crate::usage::Reading;

pub(super) const MAXRSS_UNITS_IN_KIB: u64 = 1;
/// A shell that only waits for the real program is not worth adding to it.
const SMALL_PROCESS_KIB: u64 = 4096;

/// This path still works after Cargo has replaced the file.
pub(super) fn own_executable() -> io::Result<PathBuf> {
    Ok("/proc/self/exe".into())
}

/// A larger pipe means fewer switches between a program and the judge that reads it.
pub(crate) fn widen_pipe(pipe: impl AsFd) {
    let _ = rustix::pipe::fcntl_setpipe_size(pipe, 256 * 1024);
}

/// Makes this process the parent of any descendant whose own parent ends.
pub(super) fn adopt_orphans() {
    let _ = set_child_subreaper(Some(getpid()));
}

fn kill_if_child(pid: Pid) -> bool {
    let is_child = || Status::of(pid).is_some_and(|status| status.parent == getpid());
    if !is_child() {
        return false;
    }
    match pidfd_open(pid, PidfdFlags::empty()) {
        // The file stands for one process for good, so look again at whose it is, and signal that.
        Ok(process) => is_child() && pidfd_send_signal(process, Signal::KILL).is_ok(),
        Err(Errno::SRCH) => false,
        Err(_) => kill_process(pid, Signal::KILL).is_ok(),
    }
}

/// A file that becomes readable when the process ends. Kernels before 5.3 have none.
pub(super) fn exit_notice(pid: Pid) -> Option<OwnedFd> {
    pidfd_open(pid, PidfdFlags::empty()).ok()
}

/// Has the kernel end the process soon after its time limit, should the launcher fail to.
pub(super) fn set_backstop(pid: Pid, cpu: Duration) {
    let current = Some(cpu.as_secs() + 2);
    let _ = prlimit(Some(pid), Resource::Cpu, Rlimit { current, ..getrlimit(Resource::Cpu) });
}

#[derive(Default)]
pub(super) struct Meter {
    pub so_far: Reading,
    /// Whether a process has outlived its parent.
    pub has_orphan: bool,
    /// Of all together, at the last reading.
    total_kib: u64,
    /// Each with the time of its start, since an id may be given to another process.
    family: HashMap<Pid, u64>,
    /// The processes of the last reading, which need no second look.
    seen: HashSet<Pid>,
}

impl Meter {
    pub fn read(&mut self) {
        let living: Vec<Pid> = all_processes().collect();
        for &pid in living.iter().filter(|pid| !self.seen.contains(pid)) {
            let is_ours = |parent| parent == getpid() || self.family.contains_key(&parent);
            if let Some(status) = Status::of(pid).filter(|status| is_ours(status.parent)) {
                self.family.insert(pid, status.started);
            }
        }
        self.seen = living.into_iter().collect();

        let mut ticks = 0;
        let mut resident_kib = 0;
        let mut children = 0;
        self.family.retain(|&pid, &mut started| {
            let Some(status) = Status::of(pid).filter(|status| status.started == started) else {
                return false;
            };
            ticks += status.cpu_ticks;
            children += usize::from(status.parent == getpid());
            let sizes = read_process_file(pid, "status").unwrap_or_default();
            self.so_far.memory_kib =
                self.so_far.memory_kib.max(size_kib(&sizes, "\nVmHWM:").unwrap_or(0));
            resident_kib += size_kib(&sizes, "\nVmRSS:").unwrap_or(0);
            self.so_far.queued = self.so_far.queued.max(time_queued(pid).unwrap_or_default());
            true
        });
        let cpu = Duration::from_millis(ticks * 1000 / rustix::param::clock_ticks_per_second());
        self.so_far.cpu = self.so_far.cpu.max(cpu);
        self.has_orphan |= children > 1;
        self.add_up_memory(resident_kib);
    }

    /// Kills and reaps every remaining child, and the children that those leave in turn.
    pub fn kill_orphans(&mut self) {
        // Waiting fails when there are no children, which is the usual case and costs one call.
        while let Ok(reaped) = wait(WaitOptions::NOHANG) {
            if reaped.is_some() {
                continue;
            }
            let killed: Vec<Pid> = all_processes().filter(|&pid| kill_if_child(pid)).collect();
            if killed.is_empty() {
                return;
            }
            for pid in killed {
                let _ = waitpid(Some(pid), WaitOptions::empty());
            }
        }
    }

    /// Counts a page that forks share once. That is slow to read, so it waits until the plain sum,
    /// `resident_kib`, shows that there may be a new peak.
    fn add_up_memory(&mut self, resident_kib: u64) {
        let may_be_peak =
            self.family.len() > 1 && resident_kib > self.so_far.memory_kib + SMALL_PROCESS_KIB;
        let share = |&pid: &Pid| size_kib(&read_process_file(pid, "smaps_rollup")?, "\nPss:");
        let total_kib = if may_be_peak { self.family.keys().filter_map(share).sum() } else { 0 };
        // It must last for two readings: between `vfork` and `exec`, a child shows its parent's pages.
        self.so_far.memory_kib = self.so_far.memory_kib.max(total_kib.min(self.total_kib));
        self.total_kib = total_kib;
    }
}

/// Three facts from `/proc/PID/stat`.
struct Status {
    parent: Pid,
    /// Its own, and those of the children that it has reaped.
    cpu_ticks: u64,
    /// In ticks since the system started.
    started: u64,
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
            started: fields.get(19)?.parse().ok()?,
        })
    }
}

fn size_kib(table: &str, label: &str) -> Option<u64> {
    table.split_once(label)?.1.split_whitespace().next()?.parse().ok()
}

fn time_queued(pid: Pid) -> Option<Duration> {
    let text = read_process_file(pid, "schedstat")?;
    text.split_whitespace().nth(1)?.parse().ok().map(Duration::from_nanos)
}

fn read_process_file(pid: Pid, name: &str) -> Option<String> {
    let bytes = fs::read(format!("/proc/{}/{name}", pid.as_raw_nonzero())).ok()?;
    Some(String::from_utf8_lossy(&bytes).into_owned())
}

fn all_processes() -> impl Iterator<Item = Pid> {
    let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
    entries.filter_map(|entry| Pid::from_raw(entry.file_name().to_str()?.parse().ok()?))
}
