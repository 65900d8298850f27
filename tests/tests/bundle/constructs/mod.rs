//! What contestants write. In each test the bundle must print what the crate prints.
//!
//! A module that nothing reaches holds the word `unreached`, which must not be in the bundle.

mod imports;
mod layouts;
mod macros;
mod text;
