//! Signals, pipes, and starting a program without a launcher.

use std::io::{self, Read};
use std::os::fd::AsFd;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::thread;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::retry_on_intr;
use rustix::process::{Resource, Rlimit, getrlimit, setpriority_process, setrlimit};
use signal_hook::{flag, low_level};

use crate::Program;

/// What to press at a terminal.
pub const END_OF_INPUT: &str = "Ctrl-D";
/// Whether a file that starts with `#!` can be run.
pub const RUNS_SCRIPTS: bool = true;

/// macOS sends the second where a page is there but closed.
pub(crate) const BAD_ACCESSES: [i32; 2] = [libc::SIGSEGV, libc::SIGBUS];
const LOWEST_PRIORITY: i32 = 19;

/// Has the program take this process over, and with it the signals and the exit status.
pub fn replace_process(program: &Program) -> io::Error {
    lift_stack_limit();
    program.command().exec()
}

/// Starts this executable again, to go on by itself whenever a processor has nothing else to do.
pub fn spawn_self_idly(arguments: &[&str]) -> io::Result<()> {
    let mut command = Command::new(super::system::own_executable()?);
    command.arg0("judge").args(arguments).process_group(0);
    command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    // SAFETY: between `fork` and `exec` it makes one system call, and allocates nothing.
    unsafe { command.pre_exec(|| Ok(setpriority_process(None, LOWEST_PRIORITY)?)) };
    let mut child = command.spawn()?;
    // A watch would otherwise gather zombies.
    thread::Builder::new().spawn(move || child.wait()).map(drop)
}

/// Has Ctrl-C end the process if `is_fatal`, and otherwise set both flags.
pub fn catch_interrupt(is_fatal: &Arc<AtomicBool>, is_requested: &Arc<AtomicBool>) {
    // These run in order, so the first Ctrl-C makes the second fatal. Failing, it stays fatal.
    let _ = flag::register_conditional_default(libc::SIGINT, Arc::clone(is_fatal))
        .and_then(|_| flag::register(libc::SIGINT, Arc::clone(is_requested)))
        .and_then(|_| flag::register(libc::SIGINT, Arc::clone(is_fatal)));
}

/// Ends the process as Ctrl-C does.
pub fn end_as_interrupted() {
    let _ = low_level::emulate_default_handler(libc::SIGINT);
}

/// A program gets its stack when it is started, so its file needs no change.
pub fn widen_stack(_executable: &Path) -> io::Result<()> {
    Ok(())
}

/// `main` has enough.
pub fn on_full_stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    work()
}

/// What a program prints is what a site would see.
pub(crate) fn as_text(output: impl Read + Send) -> impl Read + Send {
    output
}

/// Gives programs started from here on as much stack as the system allows, as real judges do.
pub(super) fn lift_stack_limit() {
    let maximum = getrlimit(Resource::Stack).maximum;
    let _ = setrlimit(Resource::Stack, Rlimit { current: maximum, maximum });
}

pub(crate) fn becomes_readable(pipe: impl AsFd, within: Duration) -> io::Result<bool> {
    let timeout = Timespec::try_from(within).map_err(io::Error::other)?;
    Ok(retry_on_intr(|| poll(&mut [PollFd::new(&pipe, PollFlags::IN)], Some(&timeout)))? > 0)
}

pub(crate) fn signal_name(signal: i32) -> String {
    let cause = match signal {
        libc::SIGSEGV => " (bad memory access, or a stack overflow)",
        libc::SIGTRAP => " (a trap for undefined behaviour)",
        libc::SIGABRT => " (an abort or a failed assertion)",
        libc::SIGFPE => " (division by zero)",
        _ => "",
    };
    let name = low_level::signal_name(signal);
    name.map_or_else(|| format!("signal {signal}"), |name| format!("{name}{cause}"))
}

/// Why a program did not start and, for the usual slips, what to type instead.
pub(super) fn explain(program: &Program, error: &io::Error) -> String {
    let executable = Path::new(&program.words()[0]);
    let hint = match error.raw_os_error() {
        Some(libc::ENOENT) if executable.iter().count() == 1 && executable.is_file() => {
            format!("; the file in this folder is ./{}", executable.display())
        }
        Some(libc::EACCES | libc::ENOEXEC) if executable.is_file() => {
            "; compile a source file first, or put its interpreter in front".to_owned()
        }
        Some(libc::ENOENT) if program.words().len() > 1 => {
            format!("; {} was not found", executable.display())
        }
        _ => String::new(),
    };
    format!("cannot run {program}: {error}{hint}")
}
