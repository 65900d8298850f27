//! A source is compiled once, and a stale or damaged build is never run.

use std::fs::{self, File};
use std::path::PathBuf;
use std::process::Stdio;
use std::thread;

use end_to_end::{Run, Scratch, eventually, has_tools};
use walkdir::WalkDir;

use crate::{expect, one_case};

const SOURCE: &str = "my folder/a.c";

/// A program that prints the word in its header, and a compiler that counts its calls.
fn counted() -> Scratch {
    let scratch = one_case("", "one");
    scratch
        .write(
            SOURCE,
            "#include \"the word.h\"\nint puts(const char *);\nint main(void) { puts(WORD); }",
        )
        .write("my folder/the word.h", "#define WORD \"one\"")
        .script("cc", "echo >> calls; exec gcc \"$@\"")
        .write(
            "languages.toml",
            "[c]\nbuild = './cc -o {program} {sources}'\nchecks = '--no-such-flag'",
        );
    scratch
}

fn calls(scratch: &Scratch) -> usize {
    scratch.read("calls").len()
}

#[test]
fn two_judges_at_once_compile_once_and_a_new_compiler_compiles_again() {
    let scratch = counted();
    thread::scope(|scope| {
        for _ in 0..2 {
            scope.spawn(|| expect("AC", &scratch, SOURCE, &[]));
        }
    });
    expect("AC", &scratch, SOURCE, &[]);
    assert_eq!(calls(&scratch), 1);
    assert_eq!(scratch.files("my folder").len(), 2);

    scratch.script("cc", "echo >> calls; exec gcc -O1 \"$@\"");
    expect("AC", &scratch, SOURCE, &[]);
    assert_eq!(calls(&scratch), 2);
}

#[test]
fn an_edit_to_a_header_counts_even_with_its_old_size_and_time() {
    let scratch = counted();
    expect("AC", &scratch, SOURCE, &[]);
    let header = scratch.path("my folder/the word.h");
    let modified = header.metadata().unwrap().modified().unwrap();
    scratch.write(&header, "#define WORD \"two\"");
    File::open(&header).unwrap().set_modified(modified).unwrap();
    expect("WA", &scratch, SOURCE, &[]);
    scratch.write(&header, "#error");
    crate::test(&scratch, SOURCE, &[]).exits(1).says("CE");
}

#[test]
fn a_damaged_or_unwritable_cache_is_no_obstacle() {
    let scratch = counted();
    expect("AC", &scratch, SOURCE, &[]);
    for name in ["program", "record.json"] {
        let files = WalkDir::new(scratch.cache_folder()).into_iter().flatten();
        for file in files.filter(|file| file.file_name() == name) {
            fs::write(file.path(), "damaged").unwrap();
        }
        expect("AC", &scratch, SOURCE, &[]);
    }
    assert_eq!(calls(&scratch), 3);

    let mut judge = scratch.command();
    judge.env("XDG_CACHE_HOME", scratch.path("calls")).args(["test", SOURCE, "--cases", "cases"]);
    Run::of(&mut judge, "").exits(0);
}

/// Judges a program with `lib` on `CPATH`.
fn with_library(scratch: &Scratch, program: &str) -> Run {
    let mut judge = scratch.command();
    judge.env("CPATH", scratch.path("lib")).args(["test", "--exec", program, "--cases", "cases"]);
    Run::of(&mut judge, "")
}

#[test]
fn a_header_that_appears_or_changes_counts_wherever_it_is() {
    let asks = "#if __has_include(\"new/word.h\")\n#error found\n#endif";
    for (program, first_lines, header) in [
        ("p/main.c", asks, "p/new/word.h"),
        ("p/main.c", "#include \"word.h\"", "p/word.h"),
        ("p/main.c", "#include <stdio.h>", "lib/bits/types.h"),
        ("p/", "#include <word.h>", "lib/word.h"),
    ] {
        let scratch = one_case("", "");
        scratch.write("p/main.c", format!("{first_lines}\nint main(void) {{}}"));
        scratch.write("p/other.c", "int other;").write("lib/word.h", "");
        with_library(&scratch, program).exits(0);
        with_library(scratch.write(header, "#error found"), program).exits(1).says("CE");
    }
}

/// The entries of the cache that hold a finished header, or are to.
fn headers(scratch: &Scratch) -> Vec<PathBuf> {
    let entries = scratch.cache_folder().join("judge/headers").read_dir().unwrap();
    entries.map(|entry| entry.unwrap().path()).collect()
}

fn await_header(scratch: &Scratch) {
    eventually("the header is made", || headers(scratch)[0].join("record.json").exists());
}

#[test]
fn no_verdict_waits_for_a_precompiled_header_or_gets_half_of_one() {
    if !has_tools(&["g++"]) {
        return;
    }
    let scratch = one_case("", "");
    // It writes some of the header, and goes on only when it is told to.
    let compiler = r#"case "$*" in *c++-header*)
        echo >> calls; echo half > "$3"; until [ -e go-on ]; do sleep 0.1; done
    esac; exec g++ "$@""#;
    scratch.script("cc", compiler).write("lib/bits/stdc++.h", "#include <cstdio>\n");
    // As in a traced build, an object file follows the sources.
    scratch.write("languages.toml", "[cpp]\nbuild = './cc -H -o {program} {sources} extra.o'");
    scratch.write("extra.o", "");
    let uses_header = |edit: u32| {
        scratch.write("a.cpp", format!("#include <bits/stdc++.h>\nint main() {{ edit{edit}; }}"));
        with_library(&scratch, "a.cpp").exits(1).says("CE").stdout.contains("stdc++.h.gch")
    };
    assert!(!uses_header(1));
    eventually("it is under way", || headers(&scratch)[0].join("unfinished").exists());
    assert!(!uses_header(2));
    scratch.write("go-on", "");
    await_header(&scratch);
    assert!(uses_header(3));
    assert_eq!(calls(&scratch), 1);
}

#[test]
fn a_precompiled_header_can_be_included_twice_and_follows_the_real_one() {
    if !has_tools(&["g++"]) {
        return;
    }
    let scratch = one_case("", "one");
    let header = |word| format!("#include <cstdio>\n#define WORD \"{word}\"\n");
    let include = "#include <bits/stdc++.h>\n";
    scratch.write("lib/bits/stdc++.h", header("one"));
    scratch.write("a.cpp", format!("{include}int main() {{ puts(WORD); }}"));
    scratch.write("twice.cpp", format!("{include}{}", scratch.read("a.cpp")));
    with_library(&scratch, "a.cpp").exits(0);
    await_header(&scratch);
    with_library(&scratch, "twice.cpp").exits(0);
    scratch.write("lib/bits/stdc++.h", header("two")).write("cases/1.out", "two");
    with_library(&scratch, "twice.cpp").exits(0);
}

#[test]
fn one_precompiled_header_serves_the_verdict_and_the_debug_output() {
    if !has_tools(&["g++"]) {
        return;
    }
    let scratch = one_case("", "");
    let build = "g++ -DONLINE_JUDGE -Werror=invalid-pch -o {program} {sources}";
    scratch.write("languages.toml", format!("[cpp]\nbuild = '{build}'"));
    scratch.write("lib/bits/stdc++.h", "#include <cstdio>\n");
    let main = "int main() {\n#ifndef ONLINE_JUDGE\nfputs(\"at home\", stderr);\n#endif\n}";
    scratch.write("a.cpp", format!("#include <bits/stdc++.h>\n{main}"));
    with_library(&scratch, "a.cpp").exits(0);
    await_header(&scratch);
    let mut judge = scratch.command();
    judge.env("CPATH", scratch.path("lib")).args(["test", "a.cpp", "--verbose"]);
    Run::of(&mut judge, "").exits(0).says("at home");
    assert_eq!(headers(&scratch).len(), 1);
}

#[test]
fn a_variable_that_rust_compiles_in_counts() {
    let scratch = one_case("", "one");
    scratch.write("a.rs", "fn main() { print!(env!(\"WORD\")) }");
    for (word, status) in [("one", 0), ("two", 1)] {
        Run::of(scratch.command().env("WORD", word).args(["test", "a.rs"]), "").exits(status);
    }
}

#[test]
fn a_watch_follows_headers_even_before_they_exist() {
    let scratch = one_case("", "one");
    let source = "#include <stdio.h>\n#include \"../lib/v.h\"\nint main(void) { puts(WORD); }";
    scratch.write("p/a.c", source);
    let mut judge = scratch.command();
    judge.args(["test", "p/a.c", "--watch", "--cases", "cases"]).stderr(Stdio::null());
    let mut judge = judge.stdout(File::create(scratch.path("log")).unwrap()).spawn().unwrap();

    let shows = |verdict| eventually(verdict, || scratch.read("log").contains(verdict));
    shows("CE");
    scratch.write("lib/v.h", "#define WORD \"two\"");
    shows("WA");
    scratch.write("lib/v.h", "#define WORD \"one\"");
    shows("1 passed");
    judge.kill().unwrap();
    judge.wait().unwrap();
}
