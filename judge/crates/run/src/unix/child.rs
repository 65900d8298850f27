//! One run as its launcher sees it: spawning the program, watching it, and ending all of it.

use std::io;
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, AsRawFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::{FdFlags, fcntl_setfd, retry_on_intr};
use rustix::process::{
    Pid, Resource, Rlimit, Signal, WaitId, WaitIdOptions, getrlimit, kill_process,
    kill_process_group, setrlimit, waitid,
};

use super::channel::Job;
use super::confinement::Observer;
use super::stderr::Stderr;
use super::{system, warm};
use crate::usage::TICK;
use crate::{Ending, Limits, Program, Refusal, Usage};

/// How often time and memory are read of a server, which keeps its runs' time itself.
const SERVER_TICK: Duration = Duration::from_millis(100);
/// How often to look for the end of a run where the system cannot announce it.
const BUSY_TICK: Duration = Duration::from_millis(1);

/// What is learnt of a run while it goes on.
struct Observations {
    stderr: Stderr,
    meter: system::Meter,
    refusal: Option<Refusal>,
    is_server: bool,
}

pub(super) fn run(
    program: &Program,
    job: &Job,
    mut files: Vec<OwnedFd>,
    socket: &UnixStream,
    observer: Option<&Observer>,
) -> io::Result<Usage> {
    let server_files = files.split_off(files.len().min(2));
    let is_server = !server_files.is_empty();
    let [stdin, stdout] = files.try_into().map_err(|_| io::Error::other("too many open files"))?;
    let (stderr, stderr_writer) = Stderr::new()?;

    let started = Instant::now();
    let mut command = program.command();
    if let Some(folder) = &job.folder {
        command.current_dir(folder);
    }
    command.envs(job.wants_backtrace.then_some(("RUST_BACKTRACE", "1")));
    command.stdin(stdin).stdout(stdout).stderr(stderr_writer).process_group(0);
    if let [stderr, orders, replies] = &server_files[..] {
        fcntl_setfd(orders, FdFlags::empty())?;
        fcntl_setfd(replies, FdFlags::empty())?;
        command.env(warm::VARIABLE, format!("{} {}", orders.as_raw_fd(), replies.as_raw_fd()));
        command.stderr(stderr.try_clone()?);
    }
    let pid = Pid::from_child(&spawn(&mut command, job.file_limit)?);
    // The command holds our copies of the pipes, which would keep them from closing.
    drop((command, server_files));
    system::set_backstop(pid, job.limits.cpu);

    let mut observations =
        Observations { stderr, meter: system::Meter::default(), refusal: None, is_server };
    let stopped = watch(pid, job.limits, started, socket, observer, &mut observations);
    let Observations { mut stderr, mut meter, refusal, .. } = observations;
    let wall = started.elapsed();
    // The run ends with its main process. Until that is reaped, its id cannot be given away.
    let _ = kill_process_group(pid, Signal::KILL);
    let _ = kill_process(pid, Signal::KILL);
    let (ending, cpu, memory_kib) = reap(pid)?;
    meter.kill_orphans();
    while stderr.read_some() {}
    let (stderr, dead_thread) = stderr.take();

    Ok(Usage {
        ending: stopped?.unwrap_or(ending),
        cpu: cpu.max(meter.so_far.cpu),
        wall,
        memory_kib: memory_kib.max(meter.so_far.memory_kib),
        stdout: String::new(),
        stderr,
        refusal,
        dead_thread,
    })
}

/// The kernel ends the child when it writes a file of more than `file_bytes`.
fn spawn(command: &mut Command, file_bytes: Option<u64>) -> io::Result<Child> {
    let Some(bytes) = file_bytes else { return command.spawn() };
    // Only Linux can set another process's limit, so the child inherits it.
    let usual = getrlimit(Resource::Fsize);
    let _ = setrlimit(Resource::Fsize, Rlimit { current: Some(bytes), ..usual });
    let child = command.spawn();
    let _ = setrlimit(Resource::Fsize, usual);
    child
}

/// Waits until the program ends, or returns the reason to end it.
fn watch(
    pid: Pid,
    limits: Limits,
    started: Instant,
    socket: &UnixStream,
    observer: Option<&Observer>,
    Observations { stderr, meter, refusal, is_server }: &mut Observations,
) -> io::Result<Option<Ending>> {
    let exit_notice = system::exit_notice(pid);
    let interval = if *is_server { SERVER_TICK } else { TICK };
    let tick = if exit_notice.is_some() { interval } else { BUSY_TICK };
    let tick = Timespec::try_from(tick).map_err(io::Error::other)?;
    let mut next_reading = interval;
    loop {
        let files = [
            Some(socket.as_fd()),
            observer.map(AsFd::as_fd),
            stderr.pipe(),
            exit_notice.as_ref().map(AsFd::as_fd),
        ];
        let watched = files.into_iter().flatten();
        let mut watched: Vec<_> =
            watched.map(|file| PollFd::from_borrowed_fd(file, PollFlags::IN)).collect();
        retry_on_intr(|| poll(&mut watched, Some(&tick)))?;
        let is_called_off = !watched[0].revents().is_empty();
        if let Some(observer) = observer.filter(|_| watched[1].revents().contains(PollFlags::IN)) {
            observer.attend(refusal);
        }

        let without_reaping = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        if waitid(WaitId::Pid(pid), without_reaping)?.is_some() {
            return Ok(None);
        }
        if is_called_off {
            return Ok(Some(Ending::Stopped));
        }
        stderr.read_some();

        let elapsed = started.elapsed();
        if elapsed >= next_reading {
            next_reading = elapsed + interval;
            meter.read();
            if let Some(ending) = limits.passed(meter.so_far, elapsed) {
                return Ok(Some(ending));
            } else if *is_server && meter.has_orphan {
                // What one run leaves behind must not meet those after it.
                return Ok(Some(Ending::Stopped));
            }
        }
    }
}

/// How a child ended, its CPU time and its peak memory in KiB.
fn reap(pid: Pid) -> io::Result<(Ending, Duration, u64)> {
    let mut status = 0;
    let mut usage = MaybeUninit::<libc::rusage>::zeroed();
    // SAFETY: both pointers are to live values of the types that `wait4` writes.
    while unsafe { libc::wait4(pid.as_raw_nonzero().get(), &mut status, 0, usage.as_mut_ptr()) } < 0
    {
        let error = io::Error::last_os_error();
        if error.kind() != io::ErrorKind::Interrupted {
            return Err(error);
        }
    }
    // SAFETY: `rusage` holds only integers, and began as zeros.
    let usage = unsafe { usage.assume_init() };

    let ending = if libc::WIFEXITED(status) {
        Ending::Exited(libc::WEXITSTATUS(status))
    } else if libc::WTERMSIG(status) == libc::SIGXCPU {
        Ending::CpuLimit
    } else {
        Ending::Signalled(libc::WTERMSIG(status))
    };
    let duration =
        |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
    let cpu = duration(usage.ru_utime) + duration(usage.ru_stime);
    Ok((ending, cpu, usage.ru_maxrss as u64 / system::MAXRSS_UNITS_IN_KIB))
}
