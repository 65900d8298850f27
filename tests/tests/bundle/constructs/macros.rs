//! Macros, which the bundler does not expand.

use crate::fixture::Fixture;

#[test]
fn paths_that_a_macro_completes() {
    Fixture::new(
        r#"
//- main.rs
macro_rules! call { ($name:ident) => { algo::a::$name() + { use algo::{b::{$name}}; $name() } } }
fn main() { println!("{}", call!(get)); }
//- algo/lib.rs
pub mod a { pub fn get() -> u8 { 1 } }
pub mod b { pub fn get() -> u8 { 2 } }
pub mod spare { pub fn unreached() {} }
"#,
    )
    .prints("3\n");
}

#[test]
fn exported_macros() {
    Fixture::new(
        r#"
//- main.rs
use algo::{sum, twice as double};
mod inner { pub fn five() -> u8 { algo::sum!(2, 3) + algo::hidden::zero!() } }
fn own() -> u8 { 9 }
fn main() {
    println!("{} {} {} {}", sum!(1, 2, 3), double!(algo::sum::add(1, 1)), inner::five(), algo::six());
    println!("{}", algo::callers!());
}
//- algo/lib.rs
#[macro_use]
mod macros;
pub mod sum { pub fn add(a: u8, b: u8) -> u8 { a + b } }
pub mod spare { pub fn unreached() {} }
pub mod hidden {
    #[macro_export]
    macro_rules! __zero { () => { 0 } }
    pub use __zero as zero;
}
pub fn six() -> u8 { twice!(3) }
//- algo/macros.rs
#[macro_export]
macro_rules! sum {
    () => { 0 };
    ($first:expr $(, $rest:expr)*) => {{ use $crate::sum::{add}; add($first, $crate::sum!($($rest),*)) }};
}
#[macro_export(local_inner_macros)]
macro_rules! twice { ($value:expr) => { sum!($value, $value) } }
#[macro_export]
macro_rules! callers { () => { crate::own() } }
#[macro_export]
macro_rules! never_called { () => { $crate::spare::anything() } }
"#,
    )
    .prints("6 4 5 6\n9\n");
}

#[test]
fn extern_crate_with_macro_use() {
    Fixture::new(
        r#"
//- main.rs
#[macro_use]
extern crate algo;
extern crate algo as short;
mod inner { pub fn both() -> u8 { one!() + short::TWO + crate::algo::TWO } }
fn main() { println!("{} {}", one!(), inner::both()); }
//- algo/lib.rs
extern crate self as algo;
pub const TWO: u8 = algo::numbers::ONE * 2;
pub mod numbers { pub const ONE: u8 = 1; }
mod a { mod b { #[macro_export] macro_rules! one { () => { $crate::numbers::ONE } } } }
"#,
    )
    .prints("1 5\n");
}

#[test]
fn the_solvers_macros_do_not_capture_the_librarys() {
    Fixture::new(
        r#"
//- main.rs
macro_rules! println { ($text:expr) => { print!("solver: {}\n", $text) } }
macro_rules! name { () => { "solver" } }
fn main() { println!(name!()); algo::speak::speak(); }
//- algo/lib.rs
pub mod speak { use crate::name; pub fn speak() { println!("{}", name!()); } }
mod macros { #[macro_export] macro_rules! name { () => { "library" } } }
"#,
    )
    .prints("solver: solver\nlibrary\n");
}

#[test]
fn items_that_macros_define() {
    Fixture::new(
        r#"
//- main.rs
fn main() { println!("{}", <algo::Seven as algo::Number>::VALUE); }
//- algo/lib.rs
#[macro_use]
mod define { macro_rules! number { ($name:ident = $value:expr) => { pub struct $name; impl $crate::Number for $name { const VALUE: u8 = $value; } } } }
pub trait Number { const VALUE: u8; }
mod numbers { number!(Seven = 7); }
mod spare { number!(Eight = 8); pub fn unreached() {} }
pub use numbers::*;
"#,
    )
    .prints("7\n");
}

#[test]
fn a_module_of_nothing_but_a_macro_that_implements_a_trait() {
    Fixture::new(
        r#"
//- main.rs
use algo::Unit;
macro_rules! call { () => {{ extern crate algo as m; m::two() }} }
fn main() { println!("{} {}", i32::unit(), call!()); }
//- algo/lib.rs
pub trait Unit { fn unit() -> Self; }
pub trait Other { fn unreached() {} }
pub fn two() -> u8 { 2 }
mod numbers {
    macro_rules! unit { ($t:ty) => { impl crate::Unit for $t { fn unit() -> Self { 1 } } } }
    unit!(i32);
    macro_rules! both { ($($t:ty),*) => {
        $(impl crate::Other for $t { fn unreached() {} })*
        $(impl crate::Unit for $t { fn unit() -> Self { 2 } })*
    } }
    both!(u8, u16);
}
"#,
    )
    .prints("1 2\n");
}

#[test]
fn an_impl_whose_trait_or_attributes_a_macro_is_given() {
    Fixture::new(
        r#"
//- main.rs
use algo::{Half, Unit};
fn main() { println!("{} {}", u8::unit(), 4u8.half()); }
//- algo/lib.rs
pub trait Unit { fn unit() -> Self; fn unreached(); }
pub trait Half { fn half(self) -> Self; }
macro_rules! unit { ($name:ident for $t:ty) => { impl $name for $t { fn unit() -> $t { 1 } fn unreached() {} } } }
unit!(Unit for u8);
macro_rules! half { ($t:ty $(, $lint:ident)?) => { $(#[allow($lint)])? impl Half for $t { fn half(self) -> $t { self / 2 } } } }
half!(u8);
"#,
    )
    .prints("1 2\n");
}

#[test]
fn what_only_a_macro_names_is_added_when_the_compiler_asks() {
    let fixture = Fixture::new(
        r#"
//- main.rs
macro_rules! call { ($module:ident) => { algo::$module::get() } }
fn main() { println!("{}", call!(hidden)); }
//- algo/lib.rs
pub mod hidden { pub fn get() -> u8 { 1 } }
pub mod spare { pub fn unreached() {} }
"#,
    );
    let run = fixture.judge("bundle solver");
    run.exits(0).says(crate::GROWN).says("solver/src/main.rs:2: ").says("`hidden`");
    assert!(!run.stdout.contains("unreached"), "{run}");
}
