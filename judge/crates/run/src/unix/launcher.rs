//! The launcher process: confines itself, takes one order at a time, and clears up at its end.

use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};
use std::{env, fs, io, process};

use rustix::io::retry_on_intr;
use rustix::process::{Pid, Resource, Rlimit, WaitId, WaitIdOptions, setrlimit, waitid};

use super::channel::{self, Order, Reply};
use super::{child, confinement, explain, lift_stack_limit, system};
use crate::{Ending, Program, Refusal, Usage, scratch};

pub(super) const FLAG: &str = "--as-launcher";

/// If a [`Runner`](crate::Runner) started this process, serves it and exits. Otherwise returns.
pub fn become_launcher_if_asked() {
    let arguments: Vec<PathBuf> = env::args_os().map(PathBuf::from).collect();
    if let [_, flag, scratch, writable @ ..] = &arguments[..]
        && flag.as_os_str() == FLAG
    {
        keep_children_until_reaped();
        shed_startup_memory(scratch);
        // The usual way out is the error of a closed socket.
        let _ = serve(writable);
        clear_up(scratch);
    }
}

/// A confined launcher cannot do this. The process that it was forked from then does.
fn clear_up(folder: &Path) -> ! {
    let _ = scratch::empty(folder).and_then(|()| fs::remove_dir(folder));
    process::exit(0)
}

/// A process that inherits an ignored SIGCHLD has its children reaped for it. Their status is then
/// lost, and their ids may go to strangers while we still mean to signal them.
fn keep_children_until_reaped() {
    // SAFETY: the default action runs no code of ours.
    unsafe { libc::signal(libc::SIGCHLD, libc::SIG_DFL) };
}

/// Carries on in a fork, which has mapped none of the code that starting up has touched.
///
/// std spawns without copying, so a child's peak memory begins at the launcher's. Forking for each
/// run would avoid that too, at half the cost again of a short run.
fn shed_startup_memory(scratch: &Path) {
    // SAFETY: `main` comes here first, so there is no other thread whose locks the fork would keep.
    let child = unsafe { libc::fork() };
    if let Some(child) = Pid::from_raw(child.max(0)) {
        let _ = retry_on_intr(|| waitid(WaitId::Pid(child), WaitIdOptions::EXITED));
        clear_up(scratch);
    }
}

fn serve(writable: &[PathBuf]) -> io::Result<()> {
    let socket = UnixStream::from(io::stdin().as_fd().try_clone_to_owned()?);
    system::adopt_orphans();
    lift_stack_limit();
    // A crash is a verdict, and needs no core file.
    let _ = setrlimit(Resource::Core, Rlimit { current: Some(0), maximum: Some(0) });
    let is_confined = !writable.is_empty();
    let observer = if is_confined { confinement::enter(writable) } else { Ok(None) };
    loop {
        // An order to stop has done its work by making the socket readable.
        let (Order::Run(job), files) = channel::receive(&socket)? else { continue };
        let program = Program::from_words(job.words.clone()).map_err(io::Error::other)?;
        let mut reply: Reply = match &observer {
            Ok(observer) => child::run(&program, &job, files, &socket, observer.as_ref())
                .map_err(|error| explain(&program, &error)),
            Err(error) => Err(format!("cannot confine {program}: {error}; see --unconfined")),
        };
        if let Ok(Usage { ending, stderr, refusal, .. }) = &mut reply
            && is_confined
            && *ending != Ending::Exited(0)
        {
            *refusal = refusal.take().or_else(|| Refusal::told_in(stderr));
        }
        channel::send(&socket, &reply, &[])?;
    }
}
