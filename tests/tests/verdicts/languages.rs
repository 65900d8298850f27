//! Source files as programs, in each language that is tested for real.

use end_to_end::{Run, Scratch, has_tools, judge_executable};

use crate::{assert_holds, expect, one_case, one_case_with_lasting_cache, results};

/// Cases `1` to `3` hold their own number, and only the first is answered without a failure.
fn numbered_cases() -> Scratch {
    let scratch = Scratch::with_lasting_cache();
    for number in 1..=3 {
        scratch.case(&format!("cases/{number}"), format!("{number}\n"), "ok\n");
    }
    scratch
}

/// The program must pass case 1, crash on case 2 with this message, and run out of memory on 3.
#[track_caller]
fn passes_crashes_and_runs_out(name: &str, source: &str, flags: &[&str], crash: &str) {
    let scratch = numbered_cases();
    scratch.write(name, source);
    let results = results(&scratch, name, flags, 1);
    let verdicts: Vec<_> = results.iter().map(|case| &case["verdict"]).collect();
    assert_eq!(verdicts, ["AC", "RE", "MLE"], "{results:#?}");
    assert_holds(&results[1]["message"], crash);
}

#[test]
fn rust() {
    let source = r#"fn main() {
        let n: usize = std::io::read_to_string(std::io::stdin()).unwrap().trim().parse().unwrap();
        if n == 3 { std::hint::black_box(vec![1u8; n << 60]); }
        if cfg!(ONLINE_JUDGE) { println!("{}", ["", "ok"][n]); }
    }"#;
    passes_crashes_and_runs_out("a b.rs", source, &[], "a b.rs:4:");
}

#[test]
fn python() {
    let source = "def word(n):\n    return ['', 'ok'][n]\nn = int(input())\nif n == 3: bytearray(2 ** 60)\nprint(word(n))";
    if has_tools(&["python3"]) {
        passes_crashes_and_runs_out(
            "a.py",
            source,
            &[],
            "a.py:2: IndexError: list index out of range",
        );
    }
}

#[test]
fn java_has_a_deep_stack_a_matching_heap_and_any_file_name() {
    let source = r#"package contest; import java.util.*;
        public class Solution {
            static int depth(int n) { return n == 0 ? 0 : 1 + depth(n - 1); }
            public static void main(String[] words) {
                int n = new Scanner(System.in).nextInt();
                if (n == 3) System.out.println(new long[50_000_000].length);
                if (depth(200_000) > 0) System.out.println(List.of("", "ok").get(n));
            }
        }"#;
    if has_tools(&["javac", "java"]) {
        let crash = "Solution.java:7: java.lang.IndexOutOfBoundsException";
        passes_crashes_and_runs_out("1a.java", source, &["--time-limit=20"], crash);
    }
}

#[test]
fn node_clears_its_garbage_before_the_memory_limit() {
    let source = "const live = [];
        for (let i = 0; i < 60000; i++) live[i % 6000] = new Array(1000).fill(i + 0.5);
        console.log('ok');";
    if has_tools(&["node"]) {
        let scratch = one_case("", "ok");
        scratch.write("a.js", source);
        expect("AC", &scratch, "a.js", &["--memory-limit=128", "--time-limit=20"]);
    }
}

#[test]
fn cpp_under_sanitizers() {
    let source = r#"#include <cstdio>
        #include <vector>
        int main() {
            int n; scanf("%d", &n);
            std::vector<const char *> words{"", "ok"};
            if (n == 3) words.resize(1ull << 55);
            puts(words[n]);
        }"#;
    if has_tools(&["g++"]) {
        passes_crashes_and_runs_out("a.cpp", source, &["--sanitize"], "a.cpp:7: Assertion");
    }
}

#[test]
fn a_panic_within_std_names_the_users_line() {
    let source = "fn main() {
        let text = std::io::read_to_string(std::io::stdin()).unwrap();
        let numbers = text.split_whitespace().map(|it| it.parse::<i32>().unwrap());
        println!(\"{}\", numbers.sum::<i32>());
    }";
    let scratch = one_case_with_lasting_cache("2000000000 2000000000\n", "4000000000\n");
    scratch.write("a.rs", source).write("format.txt", "a: 1..2e9, b: 1..2e9");
    let place = |run: &Run| {
        let line = run.stdout.lines().find(|line| line.contains("attempt to add with overflow"));
        assert!(line.is_some_and(|line| line.contains("a.rs:4:")), "{run}");
    };
    place(scratch.judge(&["test", "a.rs"]).exits(1).says("WA").says("with checks on"));
    place(scratch.judge(&["test", "a.rs", "--sanitize"]).exits(1).says("RE"));
    place(scratch.judge(&["stress", "a.rs"]).exits(1).says("RE"));
}

#[test]
fn a_failure_in_c_is_run_again_with_checks_and_keeps_its_verdict() {
    let source = r#"#include <stdio.h>
        int squares[4];
        int main(void) {
            int n, *at = squares; scanf("%d", &n);
            if (n == 4) return at[n] + 1;
            printf("%d\n", n * n);
        }"#;
    let scratch = one_case_with_lasting_cache("50000\n", "2500000000\n");
    scratch.write("a.c", source).case("cases/2", "4", "16").case("cases/3", "3", "8");
    let results = results(&scratch, "a.c", &[], 1);
    assert_eq!([&results[0]["verdict"], &results[1]["verdict"]], ["WA", "RE"]);
    assert_holds(&results[0]["message"], "with checks on: a.c:6: signed integer overflow");
    assert_holds(&results[1]["message"], "with checks on: a.c:5: ");
    assert_eq!(results[2]["message"], "line 1, token 1: expected 8, found 9");
}

#[test]
fn a_folder_with_three_sources_and_a_case_needs_no_workspace() {
    if !has_tools(&["g++", "python3"]) {
        return;
    }
    let scratch = Scratch::new();
    scratch
        .write("a.cpp", "#include <bits/stdc++.h>\nint main() { int n; std::cin >> n; std::cout << (n < 7 ? 2 * n : 0); }")
        .write("brute.py", "print(2 * int(input()))")
        .write("gen.py", "import sys; print(int(sys.argv[1]) % 10)")
        .case("1", "3\n", "6\n");
    // The header is precompiled once, and kept from one run of the tests to the next.
    let judge = |arguments: &str| {
        let mut command = scratch.command();
        command.env("XDG_CACHE_HOME", judge_executable().with_file_name("test-cache"));
        Run::of(command.args(arguments.split(' ')), "")
    };
    judge("test a.cpp").exits(0).says("AC  a.cpp");
    judge("stress a.cpp --generator gen.py --reference brute.py --seed 5").exits(1);
    assert_eq!([scratch.read("stress.in"), scratch.read("stress.out")], ["7\n", "14\n"]);
}

#[test]
fn whose_fault_it_is_when_a_source_does_not_compile() {
    let scratch = one_case("", "");
    scratch.write("bad.c", "int main(void) { return oops; }");
    let report = scratch.judge(&["test", "bad.c", "--json"]).exits(1).json();
    assert_eq!(report["puzzles"][0]["verdict"], "CE");
    assert_holds(&report["puzzles"][0]["message"], "bad.c:1:");
    for role in ["checker", "generator"] {
        let run = scratch.judge(&[
            "stress",
            "--exec",
            "cat",
            "--cases",
            "cases",
            &format!("--{role}"),
            "bad.c",
        ]);
        run.exits(2).says(&format!("the {role}, bad.c, does not compile")).says("oops");
    }
    scratch.judge(&["test", "gone.c"]).exits(2).says("there is no file gone.c");
}

#[test]
fn a_compiler_that_is_missing_or_hangs_is_named() {
    let scratch = one_case("", "");
    scratch
        .write("a.kt", "")
        .write("languages.toml", "[kotlin]\nbuild = 'no-such-kotlinc {sources}'");
    scratch.judge(&["test", "a.kt"]).exits(2).says("Kotlin needs no-such-kotlinc");
    scratch.write("languages.toml", "[kotlin]\nbuild = 'sleep 600'\nbuild-seconds = 1");
    scratch.judge(&["test", "a.kt"]).exits(1).says("the compiler was stopped after 1 s");
}

#[test]
fn an_executable_script_is_run_as_it_is_with_its_arguments() {
    let scratch = one_case("", "shell word");
    scratch.script("a.py", "echo shell $1");
    expect("AC", &scratch, "a.py word", &[]);
}

#[test]
fn verbose_shows_the_stderr_of_a_pass() {
    let scratch = one_case("echo 1; echo traced >&2", "1");
    assert!(!crate::test(&scratch, "sh", &[]).exits(0).stdout.contains("traced"));
    crate::test(&scratch, "sh", &["--verbose"]).exits(0).says("traced");
}

#[test]
fn java_may_make_much_garbage_or_one_large_array() {
    let source = r#"public class A {
        public static void main(String[] words) {
            byte[] array = new byte[Integer.parseInt(words[0]) << 20];
            java.util.Arrays.fill(array, (byte) 1);
            for (int i = Integer.parseInt(words[1]); i > 0; i--) array = array.clone();
            System.out.println(array[7]);
        }
    }"#;
    if has_tools(&["javac", "java"]) {
        let scratch = one_case_with_lasting_cache("", "1");
        scratch.write("A.java", source);
        expect("AC", &scratch, "A.java 8 150", &["--memory-limit=128", "--time-limit=20"]);
        expect("AC", &scratch, "A.java 175 0", &["--memory-limit=256", "--time-limit=20"]);
        expect("AC", &scratch, "A.java 80 0", &["--memory-limit=128", "--time-limit=20"]);
        expect("MLE", &scratch, "A.java 260 0", &["--memory-limit=256", "--time-limit=20"]);
    }
}

#[test]
fn go_is_not_given_a_name_that_it_takes_for_a_test() {
    let scratch = one_case("", "ok");
    scratch.script("go", r#"case $2 in *_test.go) exit 1;; esac; tail -n 1 "$2" > "$1""#);
    let language = "[go]\nbuild = './go {program} {sources}'\nrun = 'sh {program}'";
    scratch.write("languages.toml", language).write("a_test.go", "echo ok");
    expect("AC", &scratch, "a_test.go", &[]);
}

#[test]
fn warnings_are_shown_under_a_failure_and_only_there() {
    let source = "#include <stdio.h>\nint main(void) { int unused; printf(\"%d\", 1LL << 32); }";
    let scratch = one_case("", "0");
    scratch.write("a.c", source);
    assert!(!scratch.judge(&["test", "a.c"]).exits(0).to_string().contains("warning"));
    scratch.write("cases/1.out", "4294967296");
    let run = scratch.judge(&["test", "a.c"]);
    run.exits(1).says("compiler warnings").says("a.c:2:").says("-Wformat");
    assert!(!run.stdout.contains("-Wunused"), "{run}");
}

#[test]
fn python_runs_as_on_a_site_whatever_the_shell_has_set() {
    if !has_tools(&["python3"]) {
        return;
    }
    let scratch = one_case("", "False True\n");
    scratch.write("a.py", "import sys\nprint(sys.stdout.write_through, __debug__)");
    let mut judge = scratch.command();
    judge.args(["test", "a.py"]).env("PYTHONUNBUFFERED", "1").env("PYTHONOPTIMIZE", "1");
    Run::of(&mut judge, "").exits(0);
}
