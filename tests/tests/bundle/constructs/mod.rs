//! What contestants write. In each test the bundle must print what the crate prints.
//!
//! An item that nothing reaches holds the word `unreached`, which must not be in the bundle.

mod imports;
mod items;
mod layouts;
mod macros;
mod text;
