//! Algorithms that get submitted along with a solver.
