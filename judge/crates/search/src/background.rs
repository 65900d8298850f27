//! A build that the search does not wait for: it joins in when it is ready.

use std::sync::{Arc, Mutex, OnceLock};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use anyhow::Result;
use judge_host::{events, interrupt};

use crate::lock;

const TICK: Duration = Duration::from_millis(2);

type Job<T> = Box<dyn FnOnce() -> Result<T> + Send>;

/// A compiler that is still at work when the judge exits is ended by its launcher.
pub struct Background<T> {
    job: Mutex<Option<Job<T>>>,
    thread: OnceLock<JoinHandle<()>>,
    result: Arc<OnceLock<Result<T>>>,
    stop: Option<fn()>,
}

impl<T: Send + Sync + 'static> Background<T> {
    /// Nothing is built until the search has a use for it.
    pub fn new(job: impl FnOnce() -> Result<T> + Send + 'static) -> Self {
        Self {
            job: Mutex::new(Some(Box::new(job))),
            thread: OnceLock::new(),
            result: Arc::default(),
            stop: None,
        }
    }

    /// For a build that no launcher watches, and that would outlive the judge.
    pub fn stopped_by(mut self, stop: fn()) -> Self {
        self.stop = Some(stop);
        self
    }

    pub(super) fn start(&self) {
        self.thread.get_or_init(|| {
            let job = lock(&self.job).take().expect("it starts once");
            let result = Arc::clone(&self.result);
            thread::spawn(move || {
                events::hide_progress_of_this_thread();
                result.get_or_init(job);
            })
        });
    }

    /// `None` if it fails, or after Ctrl-C.
    pub(super) fn wait(&self) -> Option<&T> {
        self.wait_for(Duration::MAX)
    }

    pub(super) fn wait_for(&self, patience: Duration) -> Option<&T> {
        self.start();
        let _progress = self.is_under_way().then(|| events::task("waiting for the compiler"));
        let started = Instant::now();
        while self.is_under_way() && started.elapsed() < patience && !interrupt::is_requested() {
            thread::sleep(TICK);
        }
        self.get()
    }
}

impl<T> Background<T> {
    /// What was built, if it is ready.
    pub(super) fn get(&self) -> Option<&T> {
        self.result.get()?.as_ref().ok()
    }

    pub(super) fn error(&self) -> Option<&anyhow::Error> {
        self.result.get()?.as_ref().err()
    }

    pub(super) fn is_under_way(&self) -> bool {
        self.result.get().is_none() && self.thread.get().is_some_and(|it| !it.is_finished())
    }
}

impl<T> Drop for Background<T> {
    fn drop(&mut self) {
        while let Some(stop) = self.stop.filter(|_| self.is_under_way()) {
            stop();
            thread::sleep(TICK);
        }
    }
}
