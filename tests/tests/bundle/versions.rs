//! Code that is too new for a site's compiler.

use std::env;
use std::os::unix::fs::symlink;
use std::path::Path;

use end_to_end::{has_tools, skip};

use crate::refusals::{assert_refused, with_library};

#[test]
fn clippy_and_the_syntax_are_checked_unless_forced() {
    if !has_tools(&["clippy-driver"]) {
        return;
    }
    let fixture = with_library(
        "pub fn get() -> u64 {\n    let two = const { 2u64 };\n    two.isqrt()\n}\n\
         pub fn spare() -> bool { 4u8.is_multiple_of(2) }",
    );
    // No such compiler is installed.
    fixture.write("sites.toml", "[old]\nrustc = '1.78'\n[newer]\nrustc = '1.84'");
    assert_refused(&fixture, "--site old", 2, "algo/src/part.rs:5: this is stable since 1.84");
    let forced = fixture.judge("bundle solver --site old --force");
    forced.exits(0).says("warning: the code is too new").says("part.rs:4: a `const` block");
    assert!(forced.stdout.contains("isqrt"));

    // What a manifest says of the whole library is only a warning.
    let manifest = fixture.read("algo/Cargo.toml");
    fixture.write(
        "algo/Cargo.toml",
        manifest.replace("[package]", "[package]\nrust-version = '1.87'"),
    );
    fixture.judge("bundle solver --site newer").exits(0).says("algo needs Rust 1.87");
    let run = fixture.judge("bundle solver --site codeforces");
    assert!(!run.exits(0).stderr.contains("needs Rust"), "{run}");
}

#[test]
fn without_clippy_it_says_that_nothing_was_checked() {
    let fixture = with_library("pub fn get() -> u64 { 2u64.isqrt() }");
    fixture.home.script("bin/clippy-driver", "exit 1");
    fixture.write("sites.toml", "[old]\nrustc = '1.78'");
    fixture.judge("bundle solver --site old").exits(0).says("not checked against Rust 1.78");
}

#[test]
fn a_compiler_of_the_sites_version_has_the_last_word() {
    let Some(old_rustc) = env::var_os("OLD_RUSTC").filter(|path| !path.is_empty()) else {
        return skip("OLD_RUSTC is not set");
    };
    // Clippy does not know when a type gained a trait.
    let mut fixture = with_library("pub fn get() -> u8 { <[u8; 1]>::from((1,))[0] }");
    symlink(Path::new(&old_rustc), fixture.home.path("rustc")).unwrap();
    let folders = [fixture.home.path("bin").display().to_string(), env::var("PATH").unwrap()];
    fixture.set("PATH", format!("{}:{}", folders.join(":"), fixture.home.root().display()));
    fixture.write("sites.toml", "[old]\nrustc = '1.63'");
    assert_refused(&fixture, "--site old", 2, "too new for old, which has Rust 1.63");
    fixture.judge("bundle solver --site old --force").exits(0).says("algo/src/part.rs:3: ");
}
