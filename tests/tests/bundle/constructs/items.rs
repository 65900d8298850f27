//! Pruning within a module: functions, types, `impl` blocks, methods and macros.

use crate::fixture::Fixture;

#[test]
fn only_the_items_that_are_reached_stay() {
    Fixture::new(
        r#"
//- main.rs
use algo::{Extra, Set, Side::*};
fn main() {
    let mut set = Set::new();
    set.merge(1, 2);
    writeln!(set, "!");
    let side = match Left { Left => 1, Right => 2 };
    println!("{} {} {}", set, (1..4).total(), side);
}
//- algo/lib.rs
use std::collections::HashMap as unreached_map;
use std::fmt::{self, Write as _};
pub enum Side { Left, Right }
pub struct Set(String);
struct Spare;
type Alias = Set;
const unreached_constant: u8 = 0;
macro_rules! unreached_macro { () => {} }
impl Set {
    pub fn new() -> Self { Set(String::new()) }
    pub fn merge(&mut self, a: u8, b: u8) { self.0.write_char((b'0' + a + b) as char).unwrap() }
    pub fn write_fmt(&mut self, text: fmt::Arguments) { self.0 += &text.to_string().trim() }
    pub fn unreached_method(&self) {}
}
impl fmt::Display for Alias { fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result { f.write_str(&self.0) } }
impl From<Spare> for Set { fn from(_: Spare) -> Set { panic!("unreached") } }
pub trait Extra: Iterator<Item = u8> + Sized {
    fn total(self) -> u8 { self.sum::<u8>() * Self::FACTOR }
    const FACTOR: u8;
    /// Named like the method that the solver calls, but with another number of parameters.
    fn merge(self, _: u8) { panic!("unreached") }
    fn unreached_and_required(self);
}
impl<T: Iterator<Item = u8>> Extra for T {
    const FACTOR: u8 = 2;
    fn unreached_and_required(self) {}
}
"#,
    )
    .prints("3! 12 1\n");
}

/// Leaving out any of these would change what the program does, and it would still compile.
#[test]
fn what_acts_without_being_called_stays() {
    Fixture::new(
        r#"
//- main.rs
use algo::*;
fn main() {
    let kind = match 3 { LIMIT => "limit", _ => "other" };
    println!("{} {} {} {:>WIDTH$}", kind, Loud.greet(), Loud.nth(9).unwrap(), 1);
}
//- algo/lib.rs
pub const LIMIT: u8 = 4;
pub const WIDTH: usize = 2;
pub struct Loud;
pub trait Greet { fn greet(&self) -> &str { self.word() } fn word(&self) -> &str { "default" } }
mod elsewhere {
    impl crate::Greet for crate::Loud { fn word(&self) -> &str { "own" } }
    impl Iterator for crate::Loud {
        type Item = u8;
        fn next(&mut self) -> Option<u8> { Some(0) }
        fn nth(&mut self, _: usize) -> Option<u8> { Some(7) }
    }
}
"#,
    )
    .prints("other own 7  1\n");
}

#[test]
fn the_compiler_finds_unused_methods_when_names_keep_too_much() {
    let fixture = Fixture::new(&format!(
        r#"
//- main.rs
fn main() {{ let _ = algo::Table; println!("{{}}", [0].len()); }}
//- algo/lib.rs
pub struct Table;
impl Table {{ pub fn len(&self) -> usize {{ "{}".len() }} }}
"#,
        "unreached".repeat(8000)
    ));
    assert!(!fixture.judge("bundle solver").exits(0).stdout.contains("unreached"));
}
