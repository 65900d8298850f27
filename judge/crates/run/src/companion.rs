//! A program that stays alive beside a runner, and answers one message after another.

use std::io::{self, BufRead, BufReader, ErrorKind, PipeReader, PipeWriter, Read};
use std::sync::{Mutex, OnceLock};
use std::time::{Duration, Instant};

use crate::{Limits, Program, Result, Runner, Usage, os};

/// Each message has its own deadline, so the process needs none.
pub(super) const LIFETIME: Duration = Duration::from_secs(365 * 24 * 3600);

#[derive(Default)]
pub(super) struct Companion {
    runner: OnceLock<Box<Runner>>,
    channel: Mutex<Option<Channel>>,
}

/// The stdin and the stdout of a program that is running.
pub struct Channel {
    program: Program,
    pub stdin: PipeWriter,
    stdout: BufReader<TimedReader>,
}

pub enum Exchange<T> {
    /// To its end. The program is kept for the next one.
    Done(T),
    /// The program took too long over a message, and was stopped.
    TimedOut,
    /// The program ended in the middle.
    CutShort(Usage),
}

impl Channel {
    /// For reading what the program prints within `patience` from now.
    pub fn reader(&mut self, patience: Duration) -> impl BufRead {
        self.stdout.get_mut().deadline = Instant::now() + patience;
        &mut self.stdout
    }
}

impl Runner {
    /// Talks with `program`, which is started unless the last exchange was with it too. Meanwhile
    /// this runner is free to run others.
    pub fn talk<T>(
        &self,
        program: &Program,
        exchange: impl FnOnce(&mut Channel) -> io::Result<T>,
    ) -> Result<Exchange<T>> {
        let mut kept = self.companion.channel.lock().expect("exchanges do not panic");
        let runner = self.companion.runner()?;
        let link = runner.link_for(program)?;
        if let Some(other) = kept.take_if(|channel| channel.program != *program) {
            runner.stop();
            runner.link_for(&other.program)?.wait()?;
        }
        let mut channel = kept.take().map_or_else(|| start(runner, program), Ok)?;
        let error = match exchange(&mut channel) {
            Ok(value) => {
                *kept = Some(channel);
                return Ok(Exchange::Done(value));
            }
            Err(error) => error,
        };
        if !matches!(error.kind(), ErrorKind::UnexpectedEof | ErrorKind::BrokenPipe) {
            runner.stop();
        }
        drop(channel);
        let usage = link.wait()?;
        Ok(match error.kind() {
            ErrorKind::TimedOut => Exchange::TimedOut,
            _ => Exchange::CutShort(usage),
        })
    }
}

impl Companion {
    pub fn stop(&self) {
        self.runner.get().inspect(|runner| runner.stop());
    }

    fn runner(&self) -> Result<&Runner> {
        if let Some(runner) = self.runner.get() {
            return Ok(runner);
        }
        let runner = Runner::new()?;
        Ok(self.runner.get_or_init(|| runner.into()))
    }
}

fn start(runner: &Runner, program: &Program) -> Result<Channel> {
    let (far_stdin, stdin) = os::pipe()?;
    let (pipe, far_stdout) = os::pipe()?;
    let limits = Limits { cpu: LIFETIME, wall: LIFETIME, ..Limits::HELPER };
    runner.start(program, limits, u64::MAX, far_stdin, far_stdout)?;
    let stdout = BufReader::new(TimedReader { pipe, deadline: Instant::now() });
    Ok(Channel { program: program.clone(), stdin, stdout })
}

struct TimedReader {
    pipe: PipeReader,
    deadline: Instant,
}

impl Read for TimedReader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let left = self.deadline.saturating_duration_since(Instant::now());
        if left.is_zero() || !os::becomes_readable(&self.pipe, left)? {
            return Err(ErrorKind::TimedOut.into());
        }
        self.pipe.read(buffer)
    }
}
