//! The searches behind the interface, and the forms in which they hold a problem.

pub mod block;
pub mod counters;
pub mod lanes;
pub mod matrix;
pub mod restarts;
pub mod table;
pub mod tally;
