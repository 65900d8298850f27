//! A runner's hold on one launcher.

use std::net::Shutdown;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};

use super::channel::{self, Job, Order, Reply};
use super::{launcher, system};
use crate::program::UNSET_VARIABLES;
use crate::runner::UNCONFINED_VARIABLE;
use crate::scratch::Scratch;
use crate::{Error, Result, Usage, is_confinement_lifted};

pub struct Link {
    launcher: Child,
    socket: UnixStream,
}

impl Link {
    /// Starts a launcher. It confines itself to the `writable` folders, unless there are none.
    pub(crate) fn new(scratch: &Scratch, writable: &[PathBuf]) -> Result<Self> {
        let (socket, far_end) = UnixStream::pair()?;
        let mut launcher = Command::new(system::own_executable()?);
        for name in UNSET_VARIABLES {
            launcher.env_remove(name);
        }
        let launcher = launcher
            .arg0("judge")
            .arg(launcher::FLAG)
            .arg(scratch.path())
            .args(writable)
            .env("TMPDIR", &scratch.temporary)
            .envs(is_confinement_lifted().then_some((UNCONFINED_VARIABLE, "1")))
            .stdin(OwnedFd::from(far_end))
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            // Out of reach of Ctrl-C: it stops when its socket closes.
            .process_group(0)
            .spawn()
            .map_err(|error| Error::Cannot("start the launcher", error))?;
        Ok(Self { launcher, socket })
    }

    pub(crate) fn start(&self, job: Job, stdin: impl AsFd, stdout: impl AsFd) -> Result<()> {
        let order = Order::Run(job);
        channel::send(&self.socket, &order, &[stdin.as_fd(), stdout.as_fd()]).map_err(lost)
    }

    pub(super) fn start_server(&self, job: Job, files: [OwnedFd; 5]) -> Result<()> {
        let files = files.each_ref().map(AsFd::as_fd);
        channel::send(&self.socket, &Order::Run(job), &files).map_err(lost)
    }

    pub(crate) fn stop(&self) {
        // If the launcher is gone, `wait` says so.
        let _ = channel::send(&self.socket, &Order::Stop, &[]);
    }

    /// Waits for the end of the run that was started.
    pub fn wait(&self) -> Result<Usage> {
        let (reply, _) = channel::receive::<Reply>(&self.socket).map_err(lost)?;
        reply.map_err(Error::NotStarted)
    }
}

fn lost(error: std::io::Error) -> Error {
    Error::Cannot("reach the launcher", error)
}

impl Drop for Link {
    fn drop(&mut self) {
        let _ = self.socket.shutdown(Shutdown::Both);
        let _ = self.launcher.wait();
    }
}
