//! Exceptions, Ctrl-C, and starting a program without limits.

use std::os::windows::io::AsRawHandle;
use std::os::windows::process::CommandExt;
use std::path::Path;
use std::process::{self, Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::{env, io};

use windows_sys::Win32::Foundation::{
    ERROR_BAD_EXE_FORMAT, HANDLE_FLAG_INHERIT, NTSTATUS, STATUS_ACCESS_VIOLATION,
    STATUS_BREAKPOINT, STATUS_CONTROL_C_EXIT, STATUS_DLL_NOT_FOUND, STATUS_ENTRYPOINT_NOT_FOUND,
    STATUS_HEAP_CORRUPTION, STATUS_ILLEGAL_INSTRUCTION, STATUS_INTEGER_DIVIDE_BY_ZERO,
    STATUS_INTEGER_OVERFLOW, STATUS_STACK_BUFFER_OVERRUN, STATUS_STACK_OVERFLOW,
    SetHandleInformation,
};
use windows_sys::Win32::System::Console::{CTRL_BREAK_EVENT, CTRL_C_EVENT, SetConsoleCtrlHandler};
use windows_sys::Win32::System::Diagnostics::Debug::{
    SEM_FAILCRITICALERRORS, SEM_NOGPFAULTERRORBOX, SetErrorMode,
};
use windows_sys::Win32::System::Threading::{
    CREATE_NO_WINDOW, CREATE_SUSPENDED, IDLE_PRIORITY_CLASS,
};
use windows_sys::core::BOOL;

use super::job_object::JobObject;
use crate::{Ending, Program};

/// What to press at a terminal.
pub const END_OF_INPUT: &str = "Ctrl-Z and Enter";
/// Whether a file that starts with `#!` can be run.
pub const RUNS_SCRIPTS: bool = false;

pub(crate) const BAD_ACCESSES: [NTSTATUS; 2] = [STATUS_ACCESS_VIOLATION, STATUS_STACK_OVERFLOW];

const EXCEPTIONS: [(NTSTATUS, &str); 10] = [
    (STATUS_ACCESS_VIOLATION, "an access violation"),
    (STATUS_STACK_OVERFLOW, "a stack overflow"),
    (STATUS_INTEGER_DIVIDE_BY_ZERO, "a division by zero"),
    (STATUS_INTEGER_OVERFLOW, "an overflow in a division"),
    (STATUS_ILLEGAL_INSTRUCTION, "a trap for undefined behaviour, or an illegal instruction"),
    (STATUS_BREAKPOINT, "a trap"),
    // Every "fail fast" has this code, that of `abort` among them.
    (STATUS_STACK_BUFFER_OVERRUN, "an abort or a failed assertion"),
    (STATUS_HEAP_CORRUPTION, "a corrupted heap"),
    (STATUS_DLL_NOT_FOUND, "the lack of a DLL"),
    (STATUS_ENTRYPOINT_NOT_FOUND, "a DLL of the wrong version"),
];

/// A process that dies of an exception has that as its exit code. `exit(-1)` is none.
pub(super) fn ending_of(status: ExitStatus) -> Ending {
    let code = status.code().expect("on Windows there is always a code");
    let is_system_error = code.cast_unsigned() >> 16 == 0xC000;
    if is_system_error || code == STATUS_BREAKPOINT {
        Ending::Signalled(code)
    } else {
        Ending::Exited(code)
    }
}

pub(crate) fn signal_name(exception: NTSTATUS) -> String {
    let known = EXCEPTIONS.iter().find(|&&(code, _)| code == exception);
    format!("{} ({exception:#X})", known.map_or("an exception", |&(_, name)| name))
}

/// A program that lacks a DLL would wait for a click. Children inherit this setting.
pub(super) fn silence_error_dialogs() {
    // SAFETY: the call only sets flags.
    unsafe { SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX) };
}

/// Runs the program as if it had taken this process over: they end together, with its status.
pub fn replace_process(program: &Program) -> io::Error {
    let run = || {
        let processes = JobObject::new()?;
        let mut child = program.command().creation_flags(CREATE_SUSPENDED).spawn()?;
        processes.adopt(&mut child)?;
        child.wait()
    };
    run().map_or_else(|error| error, |status| process::exit(status.code().unwrap_or(1)))
}

/// Starts this executable again, to go on by itself whenever a processor has nothing else to do.
pub fn spawn_self_idly(arguments: &[&str]) -> io::Result<()> {
    // It would inherit these, and whoever reads our output would wait for its end too.
    for handle in
        [io::stdin().as_raw_handle(), io::stdout().as_raw_handle(), io::stderr().as_raw_handle()]
    {
        // SAFETY: the call only clears a flag, and fails if there is no such handle.
        unsafe { SetHandleInformation(handle, HANDLE_FLAG_INHERIT, 0) };
    }
    let mut command = Command::new(env::current_exe()?);
    command.args(arguments).creation_flags(CREATE_NO_WINDOW | IDLE_PRIORITY_CLASS);
    command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().map(drop)
}

/// Has Ctrl-C end the process if `is_fatal`, and otherwise set both flags.
pub fn catch_interrupt(is_fatal: &Arc<AtomicBool>, is_requested: &Arc<AtomicBool>) {
    static FLAGS: OnceLock<[Arc<AtomicBool>; 2]> = OnceLock::new();

    /// Runs on a thread of its own. What it does not handle ends the process.
    extern "system" fn handle(event: u32) -> BOOL {
        let Some([is_fatal, is_requested]) = FLAGS.get() else { return 0 };
        let is_put_off = [CTRL_C_EVENT, CTRL_BREAK_EVENT].contains(&event)
            && !is_fatal.swap(true, Ordering::SeqCst);
        is_requested.fetch_or(is_put_off, Ordering::SeqCst);
        is_put_off.into()
    }

    FLAGS.get_or_init(|| [is_fatal, is_requested].map(Arc::clone));
    // SAFETY: the handler is a function, which lives as long as the process.
    unsafe { SetConsoleCtrlHandler(Some(handle), 1) };
}

/// Ends the process as Ctrl-C does.
pub fn end_as_interrupted() {
    process::exit(STATUS_CONTROL_C_EXIT)
}

/// Why a program did not start and, for the usual slips, what to type instead.
pub(super) fn explain(program: &Program, error: &io::Error) -> String {
    let executable = Path::new(&program.words()[0]);
    let is_here = executable.is_file() || executable.with_added_extension("exe").is_file();
    let hint = match error.kind() {
        io::ErrorKind::NotFound if executable.iter().count() == 1 && is_here => {
            format!("; the file in this folder is .\\{}", executable.display())
        }
        io::ErrorKind::NotFound if program.words().len() > 1 => {
            format!("; {} was not found", executable.display())
        }
        _ if error.raw_os_error() == Some(ERROR_BAD_EXE_FORMAT.cast_signed()) => {
            "; compile a source file first, or put its interpreter in front".to_owned()
        }
        _ => String::new(),
    };
    format!("cannot run {program}: {error}{hint}")
}
