//! What the builds that count their code add to a search.

use std::fs;

use end_to_end::{Run, Scratch, has_tools, root};

/// Each prints `x`, unless that is a number that no constant in it leads to. With each come the
/// lines that no small `x` reaches.
const C: (&str, &str, &str) = (
    "a.c",
    "#include <stdio.h>
int unused(void) { return 1; }
int main(void) {
    long long x, secret = 7351;
    scanf(\"%lld\", &x);
    secret = secret * 100000 + 92468;
    if (x == secret) {
        x = 0;
        puts(\"found\");
    }
    printf(\"%lld\\n\", x);
}",
    "a.c:8-9",
);
const RUST: (&str, &str, &str) = (
    "a.rs",
    "fn unused() {}
fn main() {
    let x: i64 = std::io::read_to_string(std::io::stdin()).unwrap().trim().parse().unwrap();
    let secret = [7351, 92468].iter().fold(0, |sum, part| sum * 100000 + part);
    if x == secret {
        println!(\"found\");
    }
    println!(\"{x}\");
}",
    "a.rs:6",
);
const PYTHON: (&str, &str, &str) = (
    "a.py",
    "def unused():
    return 1
x = int(input())
if x == int(str(7351) + str(92468)):
    x = 0
    print('found')
print(x)",
    "a.py:5-6",
);
const JAVA: (&str, &str, &str) = (
    "A.java",
    "public class A {
    static int unused() { return 1; }
    public static void main(String[] arguments) {
        long x = new java.util.Scanner(System.in).nextInt();
        if (x == Long.parseLong(7351 + \"\" + 92468)) {
            System.out.println(new StringBuilder((int) x > 99 ? \"a\" : \"b\"));
        }
        System.out.println(x);
    }
}",
    "A.java:6",
);

fn stress(file: &str, text: &str, format: &str, flags: &[&str]) -> (Scratch, Run) {
    let scratch = Scratch::with_lasting_cache();
    scratch.write(file, text).write("format.txt", format);
    fs::create_dir(scratch.path("found")).unwrap();
    let usual = ["stress", file, "--cases=found", "--seed=1", "--seconds=200", "--verbose"];
    let run = scratch.judge(&[&usual[..], &["--time-limit=20"], flags].concat());
    (scratch, run)
}

fn names_what_was_not_reached((file, text, lines): (&str, &str, &str)) {
    let (_, run) = stress(file, text, "x: 1..3", &["--reference=cat"]);
    run.exits(0).says("never reached by").says(&format!(": {lines}\n"));
}

fn follows_a_comparison((file, text, _): (&str, &str, &str)) {
    let (scratch, run) = stress(file, text, "x: 1..1e9", &["--reference=cat"]);
    run.exits(1);
    assert_eq!(scratch.read("found/stress.in"), "735192468\n");
}

#[test]
fn c() {
    if has_tools(&["gcc", "objdump"]) {
        names_what_was_not_reached(C);
        follows_a_comparison(C);
    }
}

#[test]
fn rust() {
    if has_tools(&["objdump"]) {
        names_what_was_not_reached(RUST);
        follows_a_comparison(RUST);
    }
}

#[test]
fn python() {
    if has_tools(&["python3"]) {
        names_what_was_not_reached(PYTHON);
        follows_a_comparison(PYTHON);
        let off_by_one = "x, limit = int(input()), int(str(7351) + str(92468))\n\
                          print(x if x < limit else x if x > limit else 0)";
        follows_a_comparison(("a.py", off_by_one, ""));
    }
}

#[test]
fn java() {
    if has_tools(&["javac"]) {
        names_what_was_not_reached(JAVA);
        follows_a_comparison(JAVA);
    }
}

#[test]
fn a_variable_that_is_never_set_needs_no_reference() {
    if has_tools(&["g++", "objdump"]) {
        let text = fs::read_to_string(root().join("tests/zoo/best-subarray/wrong/never-set.cpp"));
        let (_, run) = stress("a.cpp", &text.unwrap(), "n: 1..9\na[n]: -9..9", &[]);
        run.exits(1).says("two builds disagree").says("without an answer");
    }
}

#[test]
fn builds_of_a_random_program_may_differ() {
    if has_tools(&["gcc", "objdump"]) {
        let text = "#include <stdio.h>\n#include <unistd.h>\n\
                    int main(void) { char coin; getentropy(&coin, 1); printf(\"%d\", coin & 1); }";
        stress("a.c", text, "x: 1..20", &[]).1.exits(0).says("the program was traced on");
    }
}

#[test]
fn a_search_goes_on_without_a_build_that_fails() {
    if has_tools(&["gcc"]) {
        let text = "#ifndef __OPTIMIZE__\n#error too slow\n#endif\nint main(void) {}";
        stress("a.c", text, "x: 1..3", &[]).1.exits(0).says("the program was not traced");
    }
}
