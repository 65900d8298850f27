//! What must come through byte for byte.

use crate::fixture::Fixture;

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
fn a_librarys_comments_go_when_the_limit_demands_it_and_strings_stay() {
    let long = format!("/// {}\npub const RAW", "padding ".repeat(9000));
    let bundle = Fixture::new(&STRINGS.replace("pub const RAW", &long)).prints(STRINGS_PRINT);
    assert!(!bundle.contains("padding") && bundle.contains("Решение"));
}

#[test]
fn the_solvers_comments_go_last() {
    let long = format!("// {}\nfn main", "padding ".repeat(9000));
    let bundle = Fixture::new(&STRINGS.replace("fn main", &long)).prints(STRINGS_PRINT);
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
