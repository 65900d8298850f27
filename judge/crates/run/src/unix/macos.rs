//! Measuring a run on macOS, through libproc.

use std::mem::MaybeUninit;
use std::sync::LazyLock;
use std::time::Duration;

use libc::{c_int, c_void, pid_t, rusage_info_v4};
use mach2::mach_time::mach_timebase_info;
use rustix::process::{Pid, Signal, getpid, kill_process};

use crate::usage::Reading;

const MOST_LISTED: usize = 1024;

#[derive(Default)]
pub(super) struct Meter {
    pub so_far: Reading,
    /// Never set: only servers ask, and there are none here.
    pub has_orphan: bool,
    /// Parents come before their children, so that one reaped meanwhile does not count twice.
    family: Vec<Member>,
}

/// An id may be given to another process, which the time of its start then shows.
#[derive(Clone, Copy, PartialEq)]
struct Member {
    pid: Pid,
    started: u64,
}

impl Member {
    fn usage(self) -> Option<rusage_info_v4> {
        usage_of(self.pid).filter(|usage| usage.ri_proc_start_abstime == self.started)
    }
}

impl Meter {
    pub fn read(&mut self) {
        self.find_family();
        let mut ticks = 0;
        let mut total_bytes = 0;
        for usage in self.family.iter().filter_map(|member| member.usage()) {
            let own = usage.ri_user_time + usage.ri_system_time;
            ticks += own + usage.ri_child_user_time + usage.ri_child_system_time;
            // Runnable time includes the time spent running.
            self.so_far.queued =
                self.so_far.queued.max(from_ticks(usage.ri_runnable_time.saturating_sub(own)));
            self.so_far.memory_kib = self.so_far.memory_kib.max(usage.ri_resident_size / 1024);
            // A footprint leaves out the pages of shared libraries.
            total_bytes += usage.ri_phys_footprint.min(usage.ri_resident_size);
        }
        self.so_far.cpu = self.so_far.cpu.max(from_ticks(ticks));
        self.so_far.memory_kib = self.so_far.memory_kib.max(total_bytes / 1024);
    }

    /// Kills the processes that have left the run's group. Orphans go to launchd and not to us, so
    /// only those are known that a reading has seen.
    pub fn kill_orphans(&mut self) {
        self.find_family();
        for member in &self.family {
            let _ = kill_process(member.pid, Signal::KILL);
        }
    }

    fn find_family(&mut self) {
        self.family.retain(|member| member.usage().is_some());
        self.add(list(libc::proc_listchildpids, getpid()));
        let mut visited = 0;
        while let Some(&Member { pid, .. }) = self.family.get(visited) {
            self.add(list(libc::proc_listchildpids, pid));
            // The group that it leads, if any, holds those whose parents have ended.
            self.add(list(libc::proc_listpgrppids, pid));
            visited += 1;
        }
    }

    fn add(&mut self, pids: Vec<Pid>) {
        let member = |pid| Some(Member { pid, started: usage_of(pid)?.ri_proc_start_abstime });
        for member in pids.into_iter().filter_map(member) {
            if !self.family.contains(&member) {
                self.family.push(member);
            }
        }
    }
}

/// `call` is one of libproc's, which take a size in bytes and return a number of ids.
fn list(call: unsafe extern "C" fn(pid_t, *mut c_void, c_int) -> c_int, of: Pid) -> Vec<Pid> {
    let mut ids: [pid_t; MOST_LISTED] = [0; _];
    let size = size_of_val(&ids) as c_int;
    // SAFETY: the call writes at most `size` bytes.
    let count = unsafe { call(of.as_raw_nonzero().get(), ids.as_mut_ptr().cast(), size) };
    ids.into_iter().take(count.try_into().unwrap_or(0)).filter_map(Pid::from_raw).collect()
}

fn usage_of(pid: Pid) -> Option<rusage_info_v4> {
    let mut usage = MaybeUninit::<rusage_info_v4>::zeroed();
    let pid = pid.as_raw_nonzero().get();
    // SAFETY: though it is declared to take a pointer to a pointer, the call writes the structure
    // of this version there. That holds only integers.
    unsafe {
        let status = libc::proc_pid_rusage(pid, libc::RUSAGE_INFO_V4, usage.as_mut_ptr().cast());
        (status == 0).then(|| usage.assume_init())
    }
}

/// A Mach tick is a nanosecond on Intel's processors, and about 42 on Apple's.
fn from_ticks(ticks: u64) -> Duration {
    static NANOSECONDS: LazyLock<f64> = LazyLock::new(|| {
        let mut ratio = mach_timebase_info { numer: 1, denom: 1 };
        // SAFETY: the pointer is to a live value.
        unsafe { mach_timebase_info(&mut ratio) };
        f64::from(ratio.numer) / f64::from(ratio.denom)
    });
    Duration::from_nanos((ticks as f64 * *NANOSECONDS) as u64)
}
