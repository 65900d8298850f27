//! What logic has to say while it is still at work: progress, and warnings.
//!
//! Results are returned as data. These cannot wait for that, so they go to the one [`Listener`]
//! that `main` installs. Without one, as in unit tests, they are dropped.

use std::cell::Cell;
use std::fmt::Display;
use std::sync::OnceLock;

static LISTENER: OnceLock<&'static dyn Listener> = OnceLock::new();

thread_local! {
    static SHOWS_PROGRESS: Cell<bool> = const { Cell::new(true) };
}

pub trait Listener: Sync {
    fn warning(&self, text: &str);

    /// Something to read that needs no action, such as a compiler's warnings.
    fn note(&self, text: &str);

    /// Work has begun, of so many steps if that is known.
    fn task(&self, doing: &str, steps: Option<usize>) -> Box<dyn Task>;
}

/// Work under way. It ends when this is dropped.
pub trait Task: Send + Sync {
    fn advance(&self) {}

    /// What is being worked on now.
    fn set_detail(&self, _text: &str) {}

    /// The work has entered another phase.
    fn set_doing(&self, _doing: &'static str) {}
}

impl Task for () {}

pub fn listen(listener: &'static dyn Listener) {
    LISTENER.get_or_init(|| listener);
}

pub fn warn(text: impl Display) {
    LISTENER.get().inspect(|listener| listener.warning(&text.to_string()));
}

pub fn note(text: impl Display) {
    LISTENER.get().inspect(|listener| listener.note(&text.to_string()));
}

/// For a thread whose work nobody is waiting for.
pub fn hide_progress_of_this_thread() {
    SHOWS_PROGRESS.set(false);
}

/// Work of unknown length.
pub fn task(doing: &str) -> Box<dyn Task> {
    begin(doing, None)
}

pub fn task_of_steps(doing: &str, steps: usize) -> Box<dyn Task> {
    begin(doing, Some(steps))
}

fn begin(doing: &str, steps: Option<usize>) -> Box<dyn Task> {
    let listener = LISTENER.get().filter(|_| SHOWS_PROGRESS.get());
    listener.map_or_else(|| Box::new(()) as _, |listener| listener.task(doing, steps))
}
