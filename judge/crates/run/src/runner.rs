//! Setting one run up, and handing it to a launcher.

use std::env;
use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{LazyLock, OnceLock};

use crate::companion::Companion;
use crate::folder::WorkingFolder;
use crate::os::{self, AsHandle, Job, Link, NULL_DEVICE, Servers};
use crate::scratch::{self, Scratch};
use crate::{Error, FileName, Limits, Output, Program, Result, Trace, Usage};

/// Does what [`lift_confinement`] does, for `cargo test`, which takes no flags of ours.
pub(crate) const UNCONFINED_VARIABLE: &str = "JUDGE_UNCONFINED";

static IS_LIFTED: LazyLock<AtomicBool> =
    LazyLock::new(|| env::var_os(UNCONFINED_VARIABLE).is_some_and(|value| value == "1").into());

/// Lets every program that this process runs from now on write anywhere, and connect.
pub fn lift_confinement() {
    IS_LIFTED.store(true, Ordering::Relaxed);
}

pub fn is_confinement_lifted() -> bool {
    IS_LIFTED.load(Ordering::Relaxed)
}

/// Whether programs are confined: it has not been lifted, and the system can do it.
pub fn confines() -> bool {
    !is_confinement_lifted() && os::can_confine()
}

/// What a server has made of an input.
#[cfg_attr(windows, allow(dead_code, reason = "there are no servers"))]
pub(crate) struct WarmRun {
    pub usage: Usage,
    pub output: Vec<u8>,
    pub trace: Option<Trace>,
}

/// Runs one program at a time. Each thread that judges has its own.
pub struct Runner {
    /// Confinement cannot be undone, so there are two launchers. Each starts when first needed.
    confined: OnceLock<Link>,
    unconfined: OnceLock<Link>,
    writable: Vec<PathBuf>,
    scratch: Scratch,
    pub(crate) companion: Companion,
    pub(crate) servers: Servers,
    was_stopped: AtomicBool,
}

impl Runner {
    pub fn new() -> Result<Self> {
        Self::writing_to([])
    }

    /// A runner whose programs may also write in these folders, as a compiler must.
    pub fn writing_to(folders: impl IntoIterator<Item = PathBuf>) -> Result<Self> {
        let scratch =
            Scratch::new().map_err(|error| Error::Cannot("make a temporary folder", error))?;
        let writable = folders.into_iter().chain(scratch.writable()).collect();
        Ok(Self {
            confined: OnceLock::new(),
            unconfined: OnceLock::new(),
            writable,
            scratch,
            companion: Companion::default(),
            servers: Servers::default(),
            was_stopped: false.into(),
        })
    }

    /// Kills the current run, and the program that it talks with and its servers too.
    pub fn stop_all(&self) {
        self.was_stopped.store(true, Ordering::SeqCst);
        self.stop();
        self.companion.stop();
        self.servers.stop();
    }

    /// Whether [`stop_all`](Self::stop_all) has been called.
    pub fn was_stopped(&self) -> bool {
        self.was_stopped.load(Ordering::SeqCst)
    }

    /// A folder for this runner alone, which goes when the runner does. Programs may only read it.
    pub fn scratch(&self) -> &Path {
        self.scratch.path()
    }

    /// Where the last program that had a folder of its own has left its files.
    pub fn working_folder(&self) -> &Path {
        &self.scratch.working
    }

    /// An empty folder that programs may write in, and that outlasts their runs.
    pub fn fresh_outbox(&self) -> io::Result<&Path> {
        scratch::empty(&self.scratch.outbox)?;
        Ok(&self.scratch.outbox)
    }

    /// The one file that `program`, which ran last, has made in a folder that was empty.
    pub fn only_file_made_by(&self, program: &Program) -> Option<FileName> {
        program.folder.as_deref().filter(|&folder| *folder == WorkingFolder::default())?;
        FileName::only_one_in(&self.scratch.working)
    }

    /// Runs `program` on `stdin` to its end, while `read` takes what it wants of the output.
    pub fn run<T>(
        &self,
        program: &Program,
        limits: Limits,
        output_limit: u64,
        stdin: impl AsHandle,
        read: impl FnOnce(&mut dyn Read) -> io::Result<T>,
    ) -> Result<(Usage, T)> {
        if let Some(server) = &program.server
            && let Some(WarmRun { usage, output, .. }) = self.servers.run(server, limits, &stdin)?
        {
            let output = Output::new(io::Cursor::new(output), output_limit, self);
            return output.read_all(read, || Ok(usage));
        }
        let Some(name) = program.folder.as_ref().and_then(|folder| folder.output.as_ref()) else {
            let (reader, writer) = os::pipe()?;
            os::widen_pipe(&reader);
            let run = self.start(program, limits, output_limit, stdin, writer)?;
            return Output::new(reader, output_limit, self).read_all(read, || run.wait());
        };
        let nowhere = File::options().write(true).open(NULL_DEVICE)?;
        let mut usage = self.start(program, limits, output_limit, stdin, nowhere)?.wait()?;
        let written = name.open_in(&self.scratch.working);
        if written.is_none() {
            usage.stderr += &format!("\n(the program wrote no file named {name})");
        }
        let file = written.map_or_else(|| File::open(NULL_DEVICE), Ok)?;
        Output::new(file, output_limit, self).read_all(read, || Ok(usage))
    }

    /// Like [`run`](Self::run), but keeps the whole output.
    pub fn capture(
        &self,
        program: &Program,
        limits: Limits,
        output_limit: u64,
        stdin: impl AsHandle,
    ) -> Result<(Usage, Vec<u8>)> {
        self.run(program, limits, output_limit, stdin, |output| {
            let mut bytes = Vec::new();
            output.read_to_end(&mut bytes).map(|_| bytes)
        })
    }

    /// Begins a run, which [`Link::wait`] must end.
    pub fn start(
        &self,
        program: &Program,
        limits: Limits,
        output_limit: u64,
        stdin: impl AsHandle,
        stdout: impl AsHandle,
    ) -> Result<&Link> {
        let link = self.link_for(program)?;
        let mut job = Job::new(program, limits);
        let mut other_stdin = None;
        let working = &self.scratch.working;
        let unready = |error| Error::Cannot("prepare the program's folders", error);
        scratch::empty(&self.scratch.temporary).map_err(unready)?;
        if let Some(folder) = &program.folder {
            folder.make(job.folder.insert(working.clone()), &stdin).map_err(unready)?;
            // One byte more, so that the file shows that it was over.
            job.file_limit = folder.output.as_ref().map(|_| output_limit.saturating_add(1));
            other_stdin = folder.input.as_ref().map(|_| File::open(NULL_DEVICE)).transpose()?;
        } else if !program.is_trusted && !confines() && !is_confinement_lifted() {
            os::guard_cases(&mut job, program, working).map_err(unready)?;
        }
        if !program.is_trusted && other_stdin.is_none() {
            other_stdin = self.copy_if_at_risk(&stdin)?;
        }
        match other_stdin {
            Some(file) => link.start(job, file, stdout)?,
            None => link.start(job, stdin, stdout)?,
        }
        Ok(link)
    }

    /// Kills the current run, if it is still going. Any thread may call this.
    pub fn stop(&self) {
        self.confined.get().into_iter().chain(self.unconfined.get()).for_each(Link::stop);
    }

    /// Removes what the last run has left.
    #[cfg(unix)]
    pub(crate) fn empty_folders(&self) -> io::Result<()> {
        scratch::empty(&self.scratch.working).and_then(|()| scratch::empty(&self.scratch.temporary))
    }

    pub(crate) fn link_for(&self, program: &Program) -> Result<&Link> {
        let is_confined = !program.is_trusted && confines();
        let slot = if is_confined { &self.confined } else { &self.unconfined };
        if let Some(link) = slot.get() {
            return Ok(link);
        }
        let link = Link::new(&self.scratch, if is_confined { &self.writable } else { &[] })?;
        Ok(slot.get_or_init(|| link))
    }

    /// A copy of a stored file that is to be stdin, unless confinement keeps it safe: a program can
    /// open its stdin again, to write.
    pub fn copy_if_at_risk(&self, stdin: impl AsHandle) -> Result<Option<File>> {
        let copy = || -> io::Result<Option<File>> {
            let mut original = os::duplicate(stdin)?;
            if !os::can_be_reopened(&original)? {
                return Ok(None);
            }
            let mut copy = tempfile::tempfile_in(self.scratch())?;
            io::copy(&mut original, &mut copy)?;
            copy.rewind()?;
            Ok(Some(copy))
        };
        if confines() { Ok(None) } else { copy().map_err(|it| Error::Cannot("copy the input", it)) }
    }
}
