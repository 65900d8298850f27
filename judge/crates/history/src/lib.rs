//! The remembered runs of a heuristic solver, and how two of them compare. It starts no process.
//!
//! A [`PendingRun`] becomes a [`Run`] of the [`History`]. [`Standings`] hold the best score on each
//! input, by which they summarise a run or compare two.

mod noise;
mod run;
mod standings;
mod store;
#[cfg(test)]
mod tests;

pub use run::{CaseRecord, Direction, Heading, InputId, Run};
pub use standings::{Change, Comparison, Finding, Standings, Summary};
pub use store::{History, PendingRun};
