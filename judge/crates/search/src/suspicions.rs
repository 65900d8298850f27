//! The trials that are likely to end in a failure. A search waits for them when its time is up.

use std::collections::HashMap;
use std::sync::Mutex;
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

use crate::lock;

/// For each thread, from when its present trial is suspect.
#[derive(Default)]
pub(super) struct Suspicions(Mutex<HashMap<ThreadId, Instant>>);

impl Suspicions {
    /// This thread's trial is suspect after `patience`, if not sooner.
    pub fn raise(&self, patience: Duration) {
        let due = Instant::now() + patience;
        let mut all = lock(&self.0);
        all.entry(thread::current().id()).and_modify(|it| *it = due.min(*it)).or_insert(due);
    }

    pub fn lift(&self) {
        lock(&self.0).remove(&thread::current().id());
    }

    pub fn is_any_due(&self) -> bool {
        lock(&self.0).values().any(|&due| due <= Instant::now())
    }
}
