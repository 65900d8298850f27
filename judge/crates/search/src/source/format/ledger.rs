//! What one category of inputs has had so far.

use std::collections::HashSet;
use std::time::Duration;

use crate::setup::{Outcome, Status};
use crate::tally::Fingerprint;

/// After so many inputs in a row that were tried before, there are few others.
const MOST_SKIPPED: usize = 20;
/// Which inputs were tried is forgotten once they are so many.
const MOST_REMEMBERED: usize = 100_000;
/// So many dropped inputs for each other one make a category futile.
const FUTILE_DROPS: usize = 40;
/// What a draw is taken to cost before anything is known.
const LEAST_TIME: Duration = Duration::from_millis(20);

#[derive(Default)]
pub(super) struct Ledger {
    pub draws: usize,
    /// When each draw that is under way began, from the start of the search.
    under_way: Vec<(usize, Duration)>,
    /// Of one trial.
    pub longest: Duration,
    time: Duration,
    seen: HashSet<Fingerprint>,
    skipped: usize,
    dropped: usize,
    accepted: usize,
}

impl Ledger {
    /// Returns the number of the draw.
    pub fn begin(&mut self, now: Duration) -> usize {
        self.under_way.push((self.draws, now));
        self.draws += 1;
        self.draws - 1
    }

    pub fn end(&mut self, number: usize, time: Duration, outcome: Option<&Outcome>) {
        self.time += time;
        self.longest = self.longest.max(time);
        self.under_way.retain(|&(other, _)| other != number);
        match outcome.map(|outcome| &outcome.status) {
            Some(Status::Dropped(_)) => self.dropped += 1,
            Some(_) => self.accepted += 1,
            None => {}
        }
    }

    /// A run that is still going will cost at least what the others have.
    pub fn time(&self, now: Duration) -> Duration {
        let usual = self.time.div_f64((self.dropped + self.accepted).max(1) as f64);
        let so_far = self.under_way.iter().map(|&(_, begun)| now.saturating_sub(begun));
        self.time + so_far.map(|time| time.max(usual).max(LEAST_TIME)).sum::<Duration>()
    }

    pub fn forget_time(&mut self) {
        self.time = Duration::ZERO;
    }

    pub fn is_idle(&self) -> bool {
        self.under_way.is_empty()
    }

    /// Whether it has had runs, and none has taken longer, so far.
    pub fn is_quicker_than(&self, time: Duration, now: Duration) -> bool {
        let is_late = |&(_, begun): &(_, Duration)| now.saturating_sub(begun) > time;
        self.accepted > 0 && self.longest <= time && !self.under_way.iter().any(is_late)
    }

    /// Returns whether the input is new.
    pub fn remember(&mut self, input: Fingerprint) -> bool {
        if self.seen.len() == MOST_REMEMBERED {
            self.seen.clear();
        }
        let is_new = self.seen.insert(input);
        self.skipped = if is_new { 0 } else { self.skipped + 1 };
        is_new
    }

    pub fn has_seen_any(&self) -> bool {
        !self.seen.is_empty()
    }

    pub fn has_run_dry(&self) -> bool {
        self.skipped > MOST_SKIPPED
    }

    pub fn is_futile(&self) -> bool {
        self.dropped > FUTILE_DROPS * (self.accepted + 1)
    }
}
