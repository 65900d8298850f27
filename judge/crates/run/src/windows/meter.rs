//! The time and memory that a run has used so far, with its descendants.

use std::collections::HashMap;
use std::os::windows::io::{AsRawHandle, OwnedHandle};
use std::ptr::null_mut;
use std::time::{Duration, Instant};

use windows_sys::Win32::Foundation::FILETIME;
use windows_sys::Win32::System::ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::GetSystemTimes;

use super::calls::from_file_time;
use super::first_thread::FirstThread;
use super::job_object::{JobObject, ends_within};
use crate::usage::Reading;

pub(super) struct Meter {
    pub so_far: Reading,
    /// An open process keeps its id and its figures after it has ended.
    family: HashMap<u32, OwnedHandle>,
    /// Where the job has no account: the first thread of each process, and its time so far.
    threads: HashMap<u32, (Option<FirstThread>, Duration)>,
    started: Instant,
    idle_at_start: Duration,
}

impl Meter {
    pub fn new(id: u32, process: OwnedHandle) -> Self {
        Self {
            so_far: Reading::default(),
            family: HashMap::from([(id, process)]),
            threads: HashMap::new(),
            started: Instant::now(),
            idle_at_start: idle_time(),
        }
    }

    pub fn read(&mut self, job: &JobObject) {
        for id in job.ids() {
            if !self.family.contains_key(&id) {
                let running = job.open(id).filter(|it| !ends_within(it, Duration::ZERO));
                self.family.extend(running.map(|process| (id, process)));
            }
        }
        let cpu = job.cpu().unwrap_or_else(|| self.cpu_of_threads());
        self.so_far.cpu = self.so_far.cpu.max(cpu);
        self.read_memory();
        // Windows does not record it, so this is the time in which the run did not go on and no
        // processor can have been idle.
        let idle = idle_time().saturating_sub(self.idle_at_start);
        self.so_far.queued = self.started.elapsed().saturating_sub(idle + self.so_far.cpu);
    }

    fn read_memory(&mut self) {
        let mut total_bytes = 0;
        self.family.retain(|_, process| {
            let is_running = !ends_within(process, Duration::ZERO);
            let memory = memory_of(process);
            self.so_far.memory_kib =
                self.so_far.memory_kib.max(memory.PeakWorkingSetSize as u64 / 1024);
            if is_running {
                // A shared page, as of a DLL, is in each working set but in no commit charge.
                total_bytes += memory.WorkingSetSize.min(memory.PagefileUsage) as u64;
            }
            is_running
        });
        self.so_far.memory_kib = self.so_far.memory_kib.max(total_bytes / 1024);
    }

    /// Asked for a process's time, Wine gives the asker's own. It knows that of a running thread.
    fn cpu_of_threads(&mut self) -> Duration {
        for &id in self.family.keys() {
            let find = || (FirstThread::of(id).ok(), Duration::ZERO);
            if let (Some(thread), cpu) = self.threads.entry(id).or_insert_with(find) {
                *cpu = thread.cpu().max(*cpu);
            }
        }
        self.threads.values().map(|&(_, cpu)| cpu).sum()
    }
}

fn memory_of(process: &OwnedHandle) -> PROCESS_MEMORY_COUNTERS {
    let mut counters = PROCESS_MEMORY_COUNTERS::default();
    let size = size_of_val(&counters) as u32;
    // SAFETY: the handle is open, and the pointer is to a live value of that size.
    unsafe { K32GetProcessMemoryInfo(process.as_raw_handle(), &mut counters, size) };
    counters
}

/// Of all processors together, since the system started.
fn idle_time() -> Duration {
    let mut idle = FILETIME::default();
    // SAFETY: the first pointer is to a live value, and the others are optional.
    unsafe { GetSystemTimes(&mut idle, null_mut(), null_mut()) };
    from_file_time(idle)
}
