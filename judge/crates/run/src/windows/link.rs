//! A runner's hold on its current run: a thread that spawns the program, watches it, and clears up.

use std::fs::{self, File};
use std::io::{self, Read};
use std::os::windows::fs::OpenOptionsExt;
use std::os::windows::io::AsHandle;
use std::os::windows::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::Instant;

use windows_sys::Win32::Storage::FileSystem::FILE_SHARE_READ;
use windows_sys::Win32::System::Threading::{CREATE_NEW_PROCESS_GROUP, CREATE_SUSPENDED};

use super::job_object::{JobObject, ends_within};
use super::meter::Meter;
use super::{duplicate, ending_of, explain, pipe, silence_error_dialogs, sweeper};
use crate::folder::is_case_file;
use crate::program::UNSET_VARIABLES;
use crate::scratch::Scratch;
use crate::stderr::KeptStderr;
use crate::usage::TICK;
use crate::{Ending, Error, Limits, Program, Result, Usage};

pub(crate) struct Job {
    program: Program,
    limits: Limits,
    /// Where to run it, if not here.
    pub folder: Option<PathBuf>,
    /// The most bytes that it may write to a file.
    pub file_limit: Option<u64>,
    /// Nobody can write, rename or remove these while they are open.
    guarded: Vec<File>,
}

impl Job {
    pub fn new(program: &Program, limits: Limits) -> Self {
        let program = program.clone();
        Self { program, limits, folder: None, file_limit: None, guarded: Vec::new() }
    }

    /// Windows has no limit on a file's size, so the program's folder is looked at as it runs.
    fn has_passed_file_limit(&self) -> bool {
        let Some((folder, limit)) = self.folder.as_ref().zip(self.file_limit) else { return false };
        let output = self.program.folder.as_ref().and_then(|folder| folder.output.as_ref());
        let facts = output.and_then(|name| folder.join(name.to_string()).metadata().ok());
        // Every other byte may be a carriage return, which does not count.
        facts.is_some_and(|facts| facts.len() / 2 > limit)
    }
}

/// Keeps a command that starts in the current folder from changing the cases there.
pub(crate) fn guard_cases(job: &mut Job, _: &Program, _: &Path) -> io::Result<()> {
    let paths = fs::read_dir(".")?.flatten().map(|entry| entry.path());
    let hold = |path| File::options().read(true).share_mode(FILE_SHARE_READ).open(path).ok();
    job.guarded.extend(paths.filter(|path| is_case_file(path)).filter_map(hold));
    Ok(())
}

pub struct Link {
    temporary: PathBuf,
    is_called_off: Arc<AtomicBool>,
    watcher: Mutex<Option<JoinHandle<Result<Usage>>>>,
}

impl Link {
    pub(crate) fn new(scratch: &Scratch, _writable: &[PathBuf]) -> Result<Self> {
        silence_error_dialogs();
        sweeper::remove_at_exit(scratch.path());
        let temporary = scratch.temporary.clone();
        Ok(Self { temporary, is_called_off: Arc::default(), watcher: Mutex::default() })
    }

    pub(crate) fn start(
        &self,
        job: Job,
        stdin: impl AsHandle,
        stdout: impl AsHandle,
    ) -> Result<()> {
        let mut command = job.program.command();
        if let Some(folder) = &job.folder {
            command.current_dir(folder);
        }
        command.env("TMP", &self.temporary).env("TEMP", &self.temporary);
        for name in UNSET_VARIABLES {
            command.env_remove(name);
        }
        command.envs(job.program.wants_backtrace.then_some(("RUST_BACKTRACE", "1")));
        command.stdin(duplicate(stdin)?).stdout(duplicate(stdout)?);

        self.is_called_off.store(false, Ordering::SeqCst);
        let is_called_off = Arc::clone(&self.is_called_off);
        *self.watcher() = Some(thread::Builder::new().spawn(move || {
            run(command, &job, &is_called_off)
                .map_err(|error| Error::NotStarted(explain(&job.program, &error)))
        })?);
        Ok(())
    }

    pub(crate) fn stop(&self) {
        self.is_called_off.store(true, Ordering::SeqCst);
    }

    /// Waits for the end of the run that was started.
    pub fn wait(&self) -> Result<Usage> {
        let watcher =
            self.watcher().take().ok_or_else(|| io::Error::other("nothing is running"))?;
        watcher.join().expect("watching does not panic")
    }

    fn watcher(&self) -> MutexGuard<'_, Option<JoinHandle<Result<Usage>>>> {
        self.watcher.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        self.stop();
        let _ = self.wait();
    }
}

fn run(mut command: Command, job: &Job, is_called_off: &AtomicBool) -> io::Result<Usage> {
    let (stderr, stderr_writer) = pipe()?;
    let stderr = thread::Builder::new().spawn(|| drain(stderr))?;
    let processes = JobObject::new()?;
    // In a group of its own it is out of reach of Ctrl-C.
    command.stderr(stderr_writer).creation_flags(CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP);
    let mut child = command.spawn()?;
    // The command holds our copies of the pipes, which would keep them from closing.
    drop(command);
    processes.adopt(&mut child)?;

    let started = Instant::now();
    let mut meter = Meter::new(child.id(), child.as_handle().try_clone_to_owned()?);
    let stopped = watch(&child, job, &processes, &mut meter, is_called_off);
    let wall = started.elapsed();
    meter.read(&processes);
    // The run ends with its main process.
    processes.kill_all();
    let ending = ending_of(child.wait()?);
    let stderr = stderr.join().expect("reading does not panic");

    Ok(Usage {
        ending: stopped.unwrap_or(ending),
        cpu: meter.so_far.cpu,
        wall,
        memory_kib: meter.so_far.memory_kib,
        stdout: String::new(),
        stderr: stderr.text(),
        refusal: None,
        dead_thread: stderr.dead_thread(),
    })
}

/// Waits until the program ends, or returns the reason to end it.
fn watch(
    child: &Child,
    job: &Job,
    processes: &JobObject,
    meter: &mut Meter,
    is_called_off: &AtomicBool,
) -> Option<Ending> {
    let started = Instant::now();
    while !ends_within(child, TICK) {
        if is_called_off.load(Ordering::SeqCst) || job.has_passed_file_limit() {
            return Some(Ending::Stopped);
        }
        meter.read(processes);
        if let Some(ending) = job.limits.passed(meter.so_far, started.elapsed()) {
            return Some(ending);
        }
    }
    None
}

fn drain(mut stderr: impl Read) -> KeptStderr {
    let mut kept = KeptStderr::default();
    let mut buffer = [0; 32 * 1024];
    while let Ok(length @ 1..) = stderr.read(&mut buffer) {
        kept.push(&buffer[..length]);
    }
    kept
}
