//! Warm runs: a [server] runs the program, which saves starting it.
//!
//! A server is one long run of a runner of its own, so it is confined, held to the memory limit and
//! cleared up like any other. A system without warm runs needs only a [`Servers`] whose `run` gives
//! `None`.

mod server;

use std::ffi::OsString;
use std::io::{Read, Seek};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use server::Server;

use super::{AsHandle, Job, Link, duplicate};
use crate::companion::LIFETIME;
use crate::runner::WarmRun;
use crate::trace::TraceFile;
use crate::{Ending, Limits, Program, Result, Runner};

/// Tells a server the numbers of its files.
pub(super) const VARIABLE: &str = "JUDGE_SERVER";
const START_TIME: Duration = Duration::from_secs(10);
/// A program goes cold once it has lost so many servers, none of which made enough runs to pay.
const MOST_LOSSES: usize = 2;
const RUNS_THAT_PAY: usize = 20;

/// A runner's servers, one for each program.
#[derive(Default)]
pub(crate) struct Servers(Mutex<Vec<Arc<Keeper>>>);

/// Starts the server of one program, and another when that is lost.
struct Keeper {
    /// The server's own command.
    program: Program,
    memory_kib: u64,
    runner: Runner,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    server: Option<Server>,
    trace_file: Option<TraceFile>,
    /// Since the last loss.
    runs: usize,
    losses: usize,
}

impl Servers {
    /// One run on the file `stdin`. After `None` the program must be run cold.
    pub fn run(
        &self,
        server: &Program,
        limits: Limits,
        stdin: impl AsHandle,
    ) -> Result<Option<WarmRun>> {
        let keeper = self.keeper_of(server, limits.memory_kib)?;
        let state = &mut *lock(&keeper.state);
        if state.losses >= MOST_LOSSES {
            return Ok(None);
        }
        let mut stdin = duplicate(stdin)?;
        let mut input = Vec::new();
        stdin.read_to_end(&mut input)?;
        let has_room = |run: &WarmRun| run.usage.memory_kib < limits.warm_memory_kib();
        let run = keeper.run(state, &input, limits).ok().filter(has_room);
        match run.as_ref().map(|run| run.usage.ending) {
            // One that sleeps may be waiting for a thread that the fork has left behind.
            None | Some(Ending::WallLimit) => keeper.write_off(state),
            // The JVM cannot end a thread.
            Some(Ending::CpuLimit) => keeper.dismiss(state),
            Some(_) => state.runs += 1,
        }
        if run.is_none() {
            stdin.rewind()?;
        }
        Ok(run)
    }

    /// Kills them all. Any thread may call this.
    pub fn stop(&self) {
        lock(&self.0).iter().for_each(|keeper| keeper.runner.stop());
    }

    fn keeper_of(&self, program: &Program, memory_kib: u64) -> Result<Arc<Keeper>> {
        let mut keepers = lock(&self.0);
        let is_same = |it: &&Arc<Keeper>| it.program == *program && it.memory_kib == memory_kib;
        if let Some(keeper) = keepers.iter().find(is_same) {
            return Ok(Arc::clone(keeper));
        }
        let runner = Runner::new()?;
        let state = Mutex::default();
        let keeper = Arc::new(Keeper { program: program.clone(), memory_kib, runner, state });
        keepers.push(Arc::clone(&keeper));
        Ok(keeper)
    }
}

impl Keeper {
    fn run(&self, state: &mut State, input: &[u8], limits: Limits) -> Result<WarmRun> {
        let server = match &mut state.server {
            Some(server) => server,
            vacancy => {
                let server = vacancy.insert(self.start(&mut state.trace_file)?);
                let start_up = server.wait_until_ready(START_TIME)?;
                // A trace stands in for no cold run, and has little time.
                server.start_up = if self.program.is_traced { Duration::ZERO } else { start_up };
                server
            }
        };
        self.runner.empty_folders()?;
        let (usage, output) = server.run(input, limits)?;
        let trace = state.trace_file.as_mut().map(TraceFile::take).transpose()?;
        Ok(WarmRun { usage, output, trace })
    }

    fn start(&self, trace_file: &mut Option<TraceFile>) -> Result<Server> {
        let (server, far_ends) = Server::new(self.runner.scratch())?;
        let limits = Limits { cpu: LIFETIME, wall: LIFETIME, memory_kib: self.memory_kib };
        let mut job = Job::new(&self.program, limits);
        job.folder = self.program.folder.is_some().then(|| self.runner.working_folder().to_owned());
        if self.program.is_traced {
            let path = self.runner.fresh_outbox()?.join("trace");
            *trace_file = Some(TraceFile::create(&path)?);
            let mut setting = OsString::from("JUDGE_TRACE=");
            setting.push(path);
            job.words.splice(..0, ["env".into(), setting]);
        }
        self.runner.link_for(&self.program)?.start_server(job, far_ends)?;
        Ok(server)
    }

    fn write_off(&self, state: &mut State) {
        state.losses = if state.runs < RUNS_THAT_PAY { state.losses + 1 } else { 0 };
        state.runs = 0;
        self.dismiss(state);
    }

    /// Ends the server, and all that it has started.
    fn dismiss(&self, state: &mut State) {
        if state.server.take().is_some() {
            self.runner.stop();
            if self.runner.link_for(&self.program).and_then(Link::wait).is_err() {
                state.losses = MOST_LOSSES;
            }
        }
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().expect("runs do not panic")
}
