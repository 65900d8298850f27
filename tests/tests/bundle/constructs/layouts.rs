//! Modules, crates, editions and conditions.

use crate::fixture::Fixture;

#[test]
fn modules_in_every_layout() {
    Fixture::new(
        r#"
//- main.rs
mod own;
#[path = "elsewhere/file.rs"]
mod moved;
fn main() { println!("{} {} {}", own::part::sum(), moved::beside::N, algo::r#type::N); }
//- own.rs
pub mod part;
const N: u8 = 1;
//- own/part.rs
pub fn sum() -> u8 { super::N + algo::a::b::N + algo::c::d::N + algo::inline::e::N }
//- elsewhere/file.rs
pub mod beside;
//- elsewhere/beside.rs
pub const N: u8 = 7; // no line break follows
//- algo/lib.rs
pub mod a;
pub mod c;
pub mod inline { pub mod e; }
pub mod r#type;
//- algo/a.rs
pub mod b;
pub mod spare;
//- algo/a/b.rs
pub const N: u8 = 2;
//- algo/a/spare.rs
pub fn unreached() {}
//- algo/c/mod.rs
pub mod d;
//- algo/c/d.rs
pub const N: u8 = 4;
//- algo/inline/e.rs
pub const N: u8 = 8;
//- algo/type.rs
pub const N: u8 = 3;
"#,
    )
    .prints("15 7 3\n");
}

#[test]
fn several_libraries() {
    Fixture::new(
        r#"
//- Cargo.toml
renamed = { package = "base-kit", path = "../../base-kit" }
spare = { path = "../../spare" }
//- main.rs
fn main() { println!("{} {} {}", algo::make().0 + renamed::Unit(1).0, algo::base_kit::one!(), solver::OWN); }
//- lib.rs
pub const OWN: u8 = algo::base_kit::one!() + 4;
//- algo/Cargo.toml
base-kit = { path = "../base-kit" }
//- algo/lib.rs
pub use base_kit;
pub fn make() -> base_kit::Unit { base_kit::Unit(2) }
//- base-kit/lib.rs
pub struct Unit(pub u8);
#[macro_export]
macro_rules! one { () => { $crate::Unit(1).0 } }
//- spare/lib.rs
pub fn unreached() {}
"#,
    )
    .prints("3 1 5\n");
}

#[test]
fn tests_go_and_their_opposites_stay() {
    Fixture::new(
        r#"
//- main.rs
//! The solver.
#![allow(non_snake_case)]
#![deny(warnings)]
#[cfg(test)]
use algo::spare::unreached;
#[cfg(not(test))]
fn Mode() -> &'static str { "real" }
// About the unreached one.
#[cfg(all(test, unix))]
fn Mode() -> &'static str { "unreached" }
#[test]
fn unreached_test() {}
fn main() {
    #[cfg(test)]
    println!("unreached");
    println!("{} {}", Mode(), algo::part::Part.get());
}
#[cfg(test)]
mod unreached_and_without_a_file;
//- algo/lib.rs
//! The library.
#![no_std]
#![doc = include_str!("README.md")]
#![forbid(unsafe_code, unused)]
extern crate alloc;
/// A part.
pub mod part;
/// Spare.
pub mod spare { pub fn unreached() {} }
mod checks;
//- algo/README.md
unreached
//- algo/checks.rs
#![cfg(test)]
impl crate::part::Part { fn unreached() {} }
//- algo/part.rs
/*! Inner documentation. */
#![allow(clippy::all)]
use alloc::vec::Vec;
use core::iter::once;
pub struct Part;
impl Part {
    pub fn get(&self) -> usize { once(1).collect::<Vec<u8>>().len() }
    /// Only for unreached tests.
    #[cfg(test)]
    fn peek(&self) {}
}
"#,
    )
    .prints("real 1\n");
}

#[test]
fn features_keep_their_values() {
    Fixture::new(
        r#"
//- Cargo.toml
[features]
default = ["algo/wide"]
//- main.rs
fn main() { println!("{} {} {}", algo::BITS, algo::fast(), cfg!(feature = "default")); }
//- algo/Cargo.toml
[features]
wide = ["fast"]
fast = []
slow = []
//- algo/lib.rs
#[cfg(feature = "wide")]
pub const BITS: u8 = 64;
#[cfg(not(feature = "wide"))]
pub const BITS: &str = "unreached";
pub fn fast() -> bool { let feature = "fast"; cfg!(all(feature = "fast", not(feature = "slow"))) && feature == "fast" }
"#,
    )
    .prints("64 true true\n");
}

#[test]
fn a_solver_in_edition_2024() {
    Fixture::new(
        r#"
//- Cargo.toml
edition = "2024"
//- main.rs
unsafe extern "C" { safe fn abs(value: i32) -> i32; }
fn digits(text: &str) -> impl Iterator<Item = char> + use<'_> { text.chars() }
fn main() { println!("{} {}", abs(-2), digits("abc").count() + algo::Random.next()); }
//- algo/lib.rs
pub struct Random;
impl Random { pub fn gen(&self) -> usize { 4 } pub fn next(&self) -> usize { self.gen() } }
"#,
    )
    .prints_in(["2021", "2024"], "2 7\n");
}

#[test]
fn crates_in_edition_2015() {
    Fixture::new(
        r#"
//- Cargo.toml
edition = "2015"
//- main.rs
extern crate algo;
mod a { pub const N: u8 = 1; }
mod b { use a::N; use algo::d::sum; pub fn get() -> u8 { N + ::a::N + sum() + ::algo::c::N } }
fn main() { println!("{}", b::get()); }
//- algo/Cargo.toml
edition = "2015"
//- algo/lib.rs
pub mod c { pub const N: u8 = 2; }
pub mod d { use {c, std::cmp::max}; pub fn sum() -> u8 { max(c::N, 0) + ::c::N + ::std::cmp::min(0, 1) } }
"#,
    )
    .prints("8\n");
}
