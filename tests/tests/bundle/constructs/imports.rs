//! Ways to name what a library has, and what those bring into a bundle.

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
mod spare { pub fn spare() { panic!("unreached") } }
mod used { use alloc::vec; pub fn used() -> Vec<u8> { vec![1] } }
pub use {spare::spare, used::used};
"#,
    )
    .prints("[1]\n");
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
    impl From<crate::point::Point> for Line { fn from(_: crate::point::Point) -> Line { panic!("unreached") } }
}
"#,
    )
    .prints(".inherent 1 3\n.");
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
