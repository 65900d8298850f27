//! The judge's ends of a *server*: a process that has started a program's runtime once, and runs
//! the program afresh on each order.
//!
//! Its stdin, stdout and stderr are those of every run. The variable `JUDGE_SERVER` gives it the
//! numbers of two more files, and on those a message is a line of numbers:
//!
//! - an order is the microseconds of CPU time that the run may take;
//! - a reply is the run's exit status or minus its signal, its microseconds, and its KiB. A run
//!   that is out of time ends by `SIGPROF`.
//!
//! The first reply comes unasked, and tells what it took to start.

use std::fs::File;
use std::io::{self, ErrorKind, PipeReader, PipeWriter, Read, Seek, Write};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::fs::FileExt;
use std::path::Path;
use std::time::{Duration, Instant};

use itertools::Itertools;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::{ioctl_fionbio, retry_on_intr};

use crate::os::stderr::Stderr;
use crate::{Ending, Limits, Usage};

/// It is held in memory.
const LARGEST_OUTPUT: u64 = 16 << 20;

pub(super) struct Server {
    stdin: File,
    stdout: PipeReader,
    stderr: Stderr,
    orders: PipeWriter,
    replies: PipeReader,
    /// It comes off every run's limit, as off a cold one's. It is left out of the time that a run
    /// reports, since it differs from server to server by more than a small input takes.
    pub start_up: Duration,
}

struct Reply {
    ending: Ending,
    cpu: Duration,
    memory_kib: u64,
}

impl Server {
    /// With the far ends, for the launcher: stdin, stdout, stderr, the orders and the replies.
    pub fn new(folder: &Path) -> io::Result<(Self, [OwnedFd; 5])> {
        let stdin = tempfile::tempfile_in(folder)?;
        let (stdout, far_stdout) = io::pipe()?;
        ioctl_fionbio(&stdout, true)?;
        let (stderr, far_stderr) = Stderr::new()?;
        let (far_orders, orders) = io::pipe()?;
        let (replies, far_replies) = io::pipe()?;
        let far_ends = [
            stdin.try_clone()?.into(),
            far_stdout.into(),
            far_stderr.into(),
            far_orders.into(),
            far_replies.into(),
        ];
        Ok((Self { stdin, stdout, stderr, orders, replies, start_up: Duration::ZERO }, far_ends))
    }

    /// Returns the CPU time that it took to start.
    pub fn wait_until_ready(&mut self, patience: Duration) -> io::Result<Duration> {
        let reply = self.receive(patience, &mut Vec::new())?;
        self.stderr.take();
        Ok(reply.ok_or(ErrorKind::TimedOut)?.cpu)
    }

    /// One run, with its output. After an error or a limit, the server is of no more use.
    pub fn run(&mut self, input: &[u8], limits: Limits) -> io::Result<(Usage, Vec<u8>)> {
        self.stdin.write_all_at(input, 0)?;
        self.stdin.set_len(input.len() as u64)?;
        self.stdin.rewind()?;
        let started = Instant::now();
        // A timer of zero would never go off.
        let microseconds = limits.cpu.saturating_sub(self.start_up).as_micros().max(1);
        self.orders.write_all(format!("{microseconds}\n").as_bytes())?;

        let mut output = Vec::new();
        let silence = Reply { ending: Ending::WallLimit, cpu: Duration::ZERO, memory_kib: 0 };
        let reply = self.receive(limits.wall, &mut output)?.unwrap_or(silence);
        let (stderr, dead_thread) = self.stderr.take();
        let usage = Usage {
            ending: reply.ending,
            cpu: reply.cpu,
            wall: started.elapsed(),
            memory_kib: reply.memory_kib,
            stdout: String::new(),
            stderr,
            refusal: None,
            dead_thread,
        };
        Ok((usage, output))
    }

    /// The next reply, if it comes in time. What is printed until then goes into `output`.
    fn receive(&mut self, patience: Duration, output: &mut Vec<u8>) -> io::Result<Option<Reply>> {
        let started = Instant::now();
        while let Some(left) = patience.checked_sub(started.elapsed()) {
            let stderr = self.stderr.pipe().ok_or(ErrorKind::UnexpectedEof)?;
            let mut watched = [self.replies.as_fd(), self.stdout.as_fd(), stderr]
                .map(|file| PollFd::from_borrowed_fd(file, PollFlags::IN));
            let timeout = Timespec::try_from(left).map_err(io::Error::other)?;
            retry_on_intr(|| poll(&mut watched, Some(&timeout)))?;
            let [has_reply, has_output, has_errors] = watched.map(|it| !it.revents().is_empty());
            if has_output {
                self.read_output(output)?;
            }
            if has_errors {
                self.stderr.read_some();
            }
            // The replies are looked at first, so all that was printed before one has shown.
            if has_reply && !has_errors {
                let mut line = [0; 64];
                let length = self.replies.read(&mut line)?;
                return Ok(Some(Reply::parse(&line[..length]).ok_or(ErrorKind::InvalidData)?));
            }
        }
        Ok(None)
    }

    /// Empties the pipe.
    fn read_output(&self, output: &mut Vec<u8>) -> io::Result<()> {
        let room = LARGEST_OUTPUT - output.len() as u64;
        match (&self.stdout).take(room).read_to_end(output) {
            Err(error) if error.kind() == ErrorKind::WouldBlock => Ok(()),
            _ => Err(io::Error::other("the server is gone, or the output is too long")),
        }
    }
}

impl Reply {
    fn parse(line: &[u8]) -> Option<Self> {
        let line = str::from_utf8(line).ok()?.strip_suffix('\n')?;
        let (status, microseconds, memory_kib) = line.split(' ').collect_tuple()?;
        let ending = match status.parse().ok()? {
            status @ 0.. => Ending::Exited(status),
            status if status == -libc::SIGPROF => Ending::CpuLimit,
            status => Ending::Signalled(status.checked_neg()?),
        };
        let cpu = Duration::from_micros(microseconds.parse().ok()?);
        Some(Self { ending, cpu, memory_kib: memory_kib.parse().ok()? })
    }
}
