//! The wait from saving a file to seeing its verdict.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use crate::table::{header, heading, row, time, times};
use crate::workshop::Workshop;

/// These runs are short, and the first few fill caches.
const ROUNDS_A_RUN: usize = 5;
const WARM_UP_ROUNDS: usize = 2;

const WITH_ALGO: &str = "use algo::{input, io::Printer};

fn main() {
    let mut out = Printer::new();
    input! { count: usize, values: [i64; count] }
    let mut values = values;
    values.sort_unstable();
    writeln!(out, \"{}\", values.iter().take(EDIT).sum::<i64>());
}
";

const STD_ONLY: &str = "use std::io::{self, Read};

fn main() {
    let mut text = String::new();
    io::stdin().read_to_string(&mut text).unwrap();
    let mut numbers = text.split_whitespace().map(|word| word.parse::<i64>().unwrap());
    let count = numbers.next().unwrap() as usize;
    let mut values: Vec<i64> = numbers.take(count).collect();
    values.sort_unstable();
    println!(\"{}\", values.iter().take(EDIT).sum::<i64>());
}
";

/// A first build has `bits/stdc++.h` precompiled in the background, in about half of this.
const HEADER_TIME: Duration = Duration::from_secs(25);

const CPP: &str = "#include <bits/stdc++.h>
using namespace std;
int main() {
    int count; cin >> count;
    vector<long long> values(count);
    for (auto &value : values) cin >> value;
    sort(values.begin(), values.end());
    cout << accumulate(values.begin(), values.begin() + min(count, EDIT), 0LL) << endl;
}
";

pub fn run(workshop: &Workshop) -> Result<()> {
    heading("edit to verdict");
    header(&["Work", "Judge", "Against", "Its time", "Times as long"]);
    let judge = workshop.ours("judge")?.path;
    for puzzles in [5, 300] {
        in_workspace(&Folder::new(workshop, &judge)?, puzzles)?;
    }
    without_cargo(&Folder::new(workshop, &judge)?, 300)?;
    with_source_file(&Folder::new(workshop, &judge)?)
}

fn in_workspace(folder: &Folder, puzzles: usize) -> Result<()> {
    folder.judge(&["init"])?;
    for number in 0..puzzles {
        folder.judge(&["new", &format!("p{number}")])?;
    }
    folder.write_samples("cases/p0")?;
    folder.compare(
        &format!("A one-line edit, {puzzles} puzzles"),
        |round| folder.edit("solvers/p0/src/main.rs", WITH_ALGO, round)?.judge(&["test", "p0"]),
        "`rustc -O`",
        |round| {
            folder
                .edit("bare.rs", STD_ONLY, round)?
                .time("rustc", &["-O", "--edition=2021", "bare.rs"])
        },
    )?;
    folder.compare(
        &format!("Nothing changed, {puzzles} puzzles"),
        |_| folder.judge(&["test", "p0"]),
        "`cargo build`",
        |_| folder.time("cargo", &["build", "--release", "-p", "p0"]),
    )
}

fn without_cargo(folder: &Folder, puzzles: usize) -> Result<()> {
    folder.judge(&["init", "--language", "cpp"])?;
    for number in 0..puzzles {
        folder.judge(&["new", &format!("p{number}")])?;
    }
    folder.write_samples("cases/p0")?;
    folder.time("g++", &["-O2", "-o", "a", "solvers/p0/main.cpp"])?;
    folder.compare(
        &format!("Nothing changed, {puzzles} puzzles in C++"),
        |_| folder.judge(&["test", "p0"]),
        "naming its binary",
        |_| folder.judge(&["test", "--exec", "./a", "--cases", "cases/p0"]),
    )
}

fn with_source_file(folder: &Folder) -> Result<()> {
    folder.write_samples("cases")?;
    folder.edit("a.cpp", CPP, 0)?.judge(&["test", "a.cpp"])?;
    thread::sleep(HEADER_TIME);
    folder.compare(
        "An edit to C++ with `bits/stdc++.h`",
        |round| folder.edit("a.cpp", CPP, round)?.judge(&["test", "a.cpp"]),
        "`g++ -O2` and a run",
        |_| folder.time("sh", &["-c", "g++ -O2 -o a a.cpp && ./a < cases/1.in"]),
    )?;
    folder.edit("b.rs", STD_ONLY, 0)?.time("rustc", &["-O", "--edition=2021", "b.rs"])?;
    for (source, binary) in [("a.cpp", "./a"), ("b.rs", "./b")] {
        folder.compare(
            &format!("`{source}` unchanged"),
            |_| folder.judge(&["test", source]),
            "naming its binary",
            |_| folder.judge(&["test", "--exec", binary, "--cases", "cases"]),
        )?;
    }
    Ok(())
}

/// An empty folder outside this checkout, whose Cargo settings would otherwise apply.
struct Folder<'a> {
    path: PathBuf,
    judge: &'a Path,
    rounds: usize,
}

impl<'a> Folder<'a> {
    fn new(workshop: &Workshop, judge: &'a Path) -> Result<Self> {
        let path = std::env::temp_dir().join(format!("judge-benchmark-{}", std::process::id()));
        fs::create_dir_all(path.join("work"))?;
        Ok(Self { path, judge, rounds: workshop.runs * ROUNDS_A_RUN })
    }

    /// Takes the two in turn, and prints their medians. Each is told the number of the round.
    fn compare(
        &self,
        work: &str,
        ours: impl Fn(usize) -> Result<f64>,
        against: &str,
        theirs: impl Fn(usize) -> Result<f64>,
    ) -> Result<()> {
        let mut samples = [Vec::new(), Vec::new()];
        for round in 0..WARM_UP_ROUNDS + self.rounds {
            samples[0].push(ours(round)?);
            samples[1].push(theirs(round)?);
        }
        let [ours, theirs] = samples.map(|mut seconds| {
            seconds[WARM_UP_ROUNDS..].sort_by(f64::total_cmp);
            seconds[WARM_UP_ROUNDS + self.rounds / 2]
        });
        row(work, &[time(ours), against.into(), time(theirs), times(ours / theirs)]);
        Ok(())
    }

    fn write_samples(&self, folder: &str) -> Result<()> {
        let folder = self.path.join("work").join(folder);
        fs::create_dir_all(&folder)?;
        for number in 1..=3 {
            fs::write(folder.join(format!("{number}.in")), format!("2\n{number} 10\n"))?;
            fs::write(folder.join(format!("{number}.out")), format!("{}\n", number + 10))?;
        }
        Ok(())
    }

    /// Writes the source with a number that is new in each round, and changes no answer.
    fn edit(&self, file: &str, source: &str, round: usize) -> Result<&Self> {
        fs::write(
            self.path.join("work").join(file),
            source.replace("EDIT", &(100 + round).to_string()),
        )?;
        Ok(self)
    }

    fn judge(&self, arguments: &[&str]) -> Result<f64> {
        self.time(self.judge, arguments)
    }

    fn time(&self, program: impl AsRef<OsStr>, arguments: &[&str]) -> Result<f64> {
        let mut command = Command::new(program);
        command.args(arguments).current_dir(self.path.join("work")).stdin(Stdio::null());
        command.env("XDG_CACHE_HOME", self.path.join("cache"));
        let started = Instant::now();
        let output = command.output()?;
        ensure!(output.status.success(), "{command:?} failed: {output:?}");
        Ok(started.elapsed().as_secs_f64())
    }
}

impl Drop for Folder<'_> {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.path);
    }
}
