//! What contestants write. In each test the bundle must print what the crate prints.
//!
//! A module that nothing reaches holds the word `unreached`, which must not be in the bundle.

use crate::fixture::Fixture;

#[test]
fn imports_of_every_form() {
    Fixture::new(
        r#"
//- main.rs
use algo::*;
use algo::{text::{self, shout as loud}, deep::{self as far}};
use {algo::deep::er::depth, std::cmp::max};
fn main() {
    let spare = 0..algo::math::LIMIT;
    println!("{} {} {}", gcd(12, 18), loud("a"), text::shout("b"));
    println!("{:?} {} {}", spare, ::algo::square(3), max(depth(), far::er::depth()));
}
//- algo/lib.rs
pub mod deep { pub mod er { pub fn depth() -> u8 { super::super::math::LIMIT + 1 } } }
pub mod math {
    pub const LIMIT: u8 = 4;
    pub fn gcd(a: u8, b: u8) -> u8 { if b == 0 { a } else { crate::gcd(b, a % b) } }
}
pub mod spare { pub fn unreached() {} }
pub mod text { pub fn shout(text: &str) -> String { text.to_uppercase() } }
mod private { pub fn times_itself(a: u8) -> u8 { a * a } }
pub use self::{math::gcd, private::times_itself as square, spare::unreached};
pub use spare::*;
"#,
    )
    .prints("6 A B\n0..4 9 5\n");
}

#[test]
fn a_prelude_brings_only_what_is_used() {
    Fixture::new(
        r#"
//- main.rs
use algo::prelude::*;
fn main() { println!("{} {}", 4.doubled(), Dsu::SIZE); }
//- algo/lib.rs
pub mod prelude {
    pub use crate::{dsu::Dsu, fenwick::Fenwick};
    pub use crate::halving::Halving;
    pub use crate::doubling::Doubling as _;
}
mod dsu { pub struct Dsu; impl Dsu { pub const SIZE: u8 = 1; } }
mod fenwick { pub struct Fenwick; impl Fenwick { pub fn unreached() {} } }
mod doubling {
    pub trait Doubling { fn doubled(self) -> Self; }
    impl Doubling for i32 { fn doubled(self) -> i32 { 2 * self } }
}
mod halving { pub trait Halving { fn unreached(self); } impl Halving for i32 { fn unreached(self) {} } }
"#,
    )
    .prints("8 1\n");
}

#[test]
fn a_module_named_like_its_function_is_not_reached_by_being_declared() {
    Fixture::new(
        r#"
//- main.rs
use algo::*;
fn main() { println!("{:?}", used()); }
//- algo/lib.rs
extern crate alloc;
mod spare { pub fn spare() { todo!("unreached") } }
mod used { use alloc::vec; pub fn used() -> Vec<u8> { vec![1] } }
pub use {spare::spare, used::used};
"#,
    )
    .prints("[1]\n");
}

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
fn the_library_imported_by_its_own_name() {
    Fixture::new(
        r#"
//- main.rs
use algo::{self, one};
mod inner { use algo; use algo as short; pub fn two() -> u8 { algo::one() + short::one() } }
fn main() { println!("{} {} {}", algo::one(), one(), inner::two()); }
//- algo/lib.rs
pub fn one() -> u8 { 1 }
"#,
    )
    .prints("1 1 2\n");
}

#[test]
fn things_named_like_the_library() {
    Fixture::new(
        r#"
//- main.rs
use algo::io;
use std::io::Write;
struct Choice { algo: u8 }
impl Choice { fn algo<T>(&self) -> u8 { self.algo } }
fn algo<T>() -> u8 { 3 }
fn main() {
    let three = algo::<u8>();
    let algo = Choice { algo: algo::io::ONE };
    let words = stringify!(algo::io).replace(' ', "");
    writeln!(std::io::stdout(), "{} {} {} {}", algo.algo::<u8>(), io::ONE, three, words).unwrap();
}
//- algo/lib.rs
pub mod io { pub const ONE: u8 = 1; }
"#,
    )
    .prints("1 1 3 algo::io\n");
}

#[test]
fn a_module_of_the_solver_named_like_the_library() {
    Fixture::new(
        r#"
//- main.rs
mod algo { pub fn who() -> String { format!("solver, then {}", algo::who()) } }
mod other { use super::*; pub fn who() -> String { algo::who() } }
fn main() { println!("{}; {}; {}", algo::who(), ::algo::who(), other::who()); }
//- algo/lib.rs
pub fn who() -> &'static str { "library" }
"#,
    )
    .prints("solver, then library; library; solver, then library\n");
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

const STRINGS: &str = r###"
//- main.rs
// Решение: 解答 🦀 algo::spare::unused
fn main() { /* é */ println!("{}|{}|{}", algo::text::RAW, algo::text::LINES, 'é'); }
//- algo/lib.rs
pub mod spare { pub fn unreached() {} }
pub mod text;
//- algo/text.rs
// مرحبا crate::spare
pub const RAW: &str = r#"// "crate::a" /* $crate"#;
pub const LINES: &str = "one

  // two
#[cfg(test)] \
    three";
"###;

const STRINGS_PRINT: &str = "// \"crate::a\" /* $crate|one\n\n  // two\n#[cfg(test)] three|é\n";

#[test]
fn strings_and_comments_are_left_alone() {
    let bundle = Fixture::new(STRINGS).prints(STRINGS_PRINT);
    assert!(bundle.contains("// Решение: 解答 🦀 algo::spare::unused\n"));
    assert!(bundle.contains("// مرحبا crate::spare\n"));
}

#[test]
fn comments_go_when_the_limit_demands_it_and_strings_stay() {
    let long = format!("/// {}\npub const RAW", "padding ".repeat(9000));
    let bundle = Fixture::new(&STRINGS.replace("pub const RAW", &long)).prints(STRINGS_PRINT);
    assert!(!bundle.contains("padding") && !bundle.contains("Решение"));
}

#[test]
fn files_as_windows_saves_them() {
    let fixture = Fixture::new(STRINGS);
    for path in ["solvers/solver/src/main.rs", "algo/src/text.rs"] {
        let text = fixture.read(path).replace('\n', "\r\n");
        fixture.write(path, format!("\u{feff}{text}"));
    }
    assert!(!fixture.prints(STRINGS_PRINT).contains(['\r', '\u{feff}']));
}

#[test]
fn included_files() {
    Fixture::new(
        r##"
//- main.rs
fn main() { println!("{} {}", include_str!("../data.txt"), algo::table::BYTES.len()); }
//- ../data.txt
"é"# \n {}
second
//- algo/lib.rs
pub mod table;
//- algo/table/mod.rs
pub const BYTES: &[u8; 4] = ::std::include_bytes!("bytes",);
//- algo/table/bytes
"é\
"##,
    )
    .prints("\"é\"# \\n {}\nsecond 4\n");
}

#[test]
fn impls_in_modules_that_nothing_names() {
    Fixture::new(
        r#"
//- main.rs
use algo::point::Point;
trait Fallback { fn name(&self) -> &str { "fallback" } fn secret(&self) -> u8 { 1 } }
impl Fallback for Point {}
fn main() { let point = Point; println!("{} {} {}", point.name(), point.secret(), -Point); }
//- algo/lib.rs
pub mod point { pub struct Point; impl Point { pub(crate) fn secret(&self) -> u8 { 2 } } }
mod dropping { impl Drop for crate::point::Point { fn drop(&mut self) { print!("."); } } }
mod naming { use super::point::*; impl Point { pub fn name(&self) -> &str { "inherent" } } }
mod negating {
    use crate::point::Point;
    macro_rules! negate { ($t:ty) => { impl std::ops::Neg for $t { type Output = u8; fn neg(self) -> u8 { 3 } } } }
    negate!(Point);
}
pub mod line {
    pub struct Line;
    impl From<crate::point::Point> for Line { fn from(_: crate::point::Point) -> Line { todo!("unreached") } }
}
"#,
    )
    .prints(".inherent 1 3\n.");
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
fn a_name_captured_by_a_format_string() {
    Fixture::new(
        r#"
//- main.rs
use algo::*;
fn main() { println!("{MODULUS}"); }
//- algo/lib.rs
mod modular { pub const MODULUS: u8 = 7; }
mod spare { pub fn unreached() {} }
pub use modular::*;
"#,
    )
    .prints("7\n");
}

#[test]
fn a_module_that_only_a_macro_names_brings_the_whole_library() {
    let fixture = Fixture::new(
        r#"
//- main.rs
macro_rules! call { ($module:ident) => { algo::$module::get() } }
fn main() { println!("{}", call!(hidden)); }
//- algo/lib.rs
pub mod hidden { pub fn get() -> u8 { 1 } }
"#,
    );
    fixture.write("cases/solver/a.out", "1\n");
    let run = fixture.judge("bundle solver");
    run.exits(0).says("every module");
    assert_eq!(fixture.output_of(&run.stdout, "2021"), "1\n");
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
