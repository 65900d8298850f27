use std::fs::{self, File};
use std::io::Write;

use end_to_end::{Run, Sandbox, quoted, shared_data, solver_executable};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::{listing, utf16, workspace};

fn import(sandbox: &Sandbox, source: &str) -> Run {
    sandbox.judge(&["import", "sum", source])
}

/// Writes `tests.zip`. Contents of the form `-> TARGET` make a link.
pub fn archive(sandbox: &Sandbox, files: &[(&str, &str)]) {
    let mut zip = ZipWriter::new(File::create(sandbox.path("tests.zip")).unwrap());
    for (name, contents) in files {
        if let Some(target) = contents.strip_prefix("-> ") {
            zip.add_symlink(name, target, SimpleFileOptions::default()).unwrap();
        } else {
            zip.start_file(name, SimpleFileOptions::default()).unwrap();
            zip.write_all(contents.as_bytes()).unwrap();
        }
    }
    zip.finish().unwrap();
}

#[test]
fn a_folder_is_paired_and_tidied_and_a_second_import_adds_nothing() {
    let sandbox = workspace();
    sandbox.case("cases/sum/1", "1 9\n", "9\n");
    sandbox.write("from/input1.txt", utf16("1 1\r\n")).write("from/output1.txt", "\u{feff}1\r\n");
    sandbox.write("from/02", "1 2\n").write("from/02.a", "wrong\n").write("from/03", "1 3\n");

    import(&sandbox, "from")
        .exits(0)
        .says("could not pair 03")
        .says("Imported 2 cases")
        .says("1 passed, 1 failed");
    let imported = sandbox.files("cases/sum");
    assert_eq!(listing(&sandbox, "cases/sum"), "02.in 02.out 1-2.in 1-2.out 1.in 1.out");
    assert_eq!(
        [&imported["1.in"], &imported["1-2.in"], &imported["1-2.out"]],
        ["1 9\n", "1 1\n", "1\n"]
    );

    import(&sandbox, "from").exits(0).says("Imported 0 cases");
    assert_eq!(sandbox.files("cases/sum"), imported);
}

#[test]
fn a_zipped_package_may_link_within_itself() {
    let sandbox = workspace();
    archive(
        &sandbox,
        &[
            ("p/problem.yaml", ""),
            ("p/data/secret/a.in", "1 7\n"),
            ("p/data/secret/a.ans", "7\n"),
            ("p/data/sample/a.in", "-> ../secret/a.in"),
            ("p/data/sample/a.ans", "-> ../secret/a.ans"),
            ("__MACOSX/p/._problem.yaml", ""),
        ],
    );
    import(&sandbox, "tests.zip").exits(0).says("2 passed");
    assert_eq!(sandbox.read("cases/sum/sample/a.in"), "1 7\n");
}

#[test]
fn an_archive_that_reaches_outside_or_is_broken_leaves_nothing() {
    let sandbox = workspace();
    for (input, contents, cause) in [
        ("../../2.in", "", "points outside the archive"),
        ("/2.in", "", "points outside the archive"),
        (r"..\2.in", "", "points outside the archive"),
        ("2.in", "-> ../Cargo.toml", "links outside the archive"),
        ("2.in", "-> 2.in", "round in a circle"),
    ] {
        archive(&sandbox, &[("1.in", ""), ("1.out", ""), (input, contents), ("2.out", "")]);
        import(&sandbox, "tests.zip").exits(2).says(cause);
    }
    import(&sandbox, "Cargo.toml").exits(2).says("neither a folder nor a zip");
    import(&sandbox, "solvers/sum").exits(2).says("holds no input with an answer");
    assert_eq!(listing(&sandbox, "cases"), ".gitkeep");
}

#[test]
fn an_archive_is_held_to_the_sizes_that_it_states() {
    let sandbox = workspace();
    for (size, cause) in [(2_000_000_000u32, "the limit is 256 MiB"), (10, "cannot import 1.in")] {
        archive(&sandbox, &[("1.in", &"0".repeat(100_000)), ("1.out", "")]);
        let mut bytes = fs::read(sandbox.path("tests.zip")).unwrap();
        let directory = bytes.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
        bytes[directory + 24..][..4].copy_from_slice(&size.to_le_bytes());
        sandbox.write("tests.zip", bytes);
        import(&sandbox, "tests.zip").exits(2).says(cause);
    }
}

#[test]
fn official_archives_import_and_pass() {
    for (source, solver, summary) in [
        ("import/cses-1624.zip", "cses-queens", "10 passed, 0 failed"),
        ("official/kattis-tight-fit-sudoku", "kattis-tight-fit-sudoku", "14 passed, 0 failed"),
    ] {
        let Some(source) = shared_data(source) else {
            continue;
        };
        let sandbox = workspace();
        import(&sandbox, source.to_str().unwrap()).exits(0);
        sandbox
            .judge(&["test", "sum", "--exec", &quoted(solver_executable(solver))])
            .exits(0)
            .says(summary);
    }
}
