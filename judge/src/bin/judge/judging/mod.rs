//! From a program and its cases to a report.

pub mod overrides;
pub mod package;
pub mod reference;
pub mod report;
pub mod schedule;
pub mod stress;
pub mod suite;
