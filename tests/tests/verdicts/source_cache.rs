//! A source is compiled once, and a stale or damaged build is never run.

use std::fs::{self, File};
use std::thread;

use end_to_end::{Run, Sandbox};
use walkdir::WalkDir;

use crate::{expect, one_case};

const SOURCE: &str = "my folder/a.c";

/// A program that prints the word in its header, and a compiler that counts its calls.
fn counted() -> Sandbox {
    let sandbox = one_case("", "one");
    sandbox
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
    sandbox
}

fn calls(sandbox: &Sandbox) -> usize {
    sandbox.read("calls").len()
}

#[test]
fn two_judges_at_once_compile_once_and_a_new_compiler_compiles_again() {
    let sandbox = counted();
    thread::scope(|scope| {
        for _ in 0..2 {
            scope.spawn(|| expect("AC", &sandbox, SOURCE, &[]));
        }
    });
    expect("AC", &sandbox, SOURCE, &[]);
    assert_eq!(calls(&sandbox), 1);
    assert_eq!(sandbox.files("my folder").len(), 2);

    sandbox.script("cc", "echo >> calls; exec gcc -O1 \"$@\"");
    expect("AC", &sandbox, SOURCE, &[]);
    assert_eq!(calls(&sandbox), 2);
}

#[test]
fn an_edit_to_a_header_counts_even_with_its_old_size_and_time() {
    let sandbox = counted();
    expect("AC", &sandbox, SOURCE, &[]);
    let header = sandbox.path("my folder/the word.h");
    let modified = header.metadata().unwrap().modified().unwrap();
    sandbox.write(&header, "#define WORD \"two\"");
    File::open(&header).unwrap().set_modified(modified).unwrap();
    expect("WA", &sandbox, SOURCE, &[]);
    sandbox.write(&header, "#error");
    crate::test(&sandbox, SOURCE, &[]).exits(1).says("CE");
}

#[test]
fn a_damaged_or_unwritable_cache_is_no_obstacle() {
    let sandbox = counted();
    expect("AC", &sandbox, SOURCE, &[]);
    for name in ["program", "record.json"] {
        let files = WalkDir::new(sandbox.cache_folder()).into_iter().flatten();
        for file in files.filter(|file| file.file_name() == name) {
            fs::write(file.path(), "damaged").unwrap();
        }
        expect("AC", &sandbox, SOURCE, &[]);
    }
    assert_eq!(calls(&sandbox), 3);

    let mut judge = sandbox.command();
    judge.env("XDG_CACHE_HOME", sandbox.path("calls")).args(["test", SOURCE, "--cases", "cases"]);
    Run::of(&mut judge, "").exits(0);
}
