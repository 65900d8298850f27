//! Runs programs in turn on one input, and takes the median of each.

use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Result, bail, ensure};

use crate::workshop::Workshop;

/// Runs of a few milliseconds are noisy and cheap, so they get this many times the rounds.
const QUICK_ROUNDS: usize = 7;

#[derive(Clone)]
pub struct Program {
    pub path: PathBuf,
    arguments: Vec<OsString>,
    exit_codes: &'static [i32],
    limit_seconds: u32,
    sink: Sink,
}

/// Where a program's output goes.
#[derive(Clone, Copy)]
pub enum Sink {
    /// Through a pipe, into the measurement.
    Kept,
    /// Only its length is kept, here and with `File`.
    Pipe,
    File,
}

/// One run, or the median of several.
#[derive(Clone, Default)]
pub struct Measurement {
    pub seconds: f64,
    pub peak_mib: f64,
    pub timed_out: bool,
    pub output: String,
    pub output_bytes: u64,
}

impl Program {
    pub fn new(path: PathBuf) -> Program {
        Program {
            path,
            arguments: Vec::new(),
            exit_codes: &[0],
            limit_seconds: 120,
            sink: Sink::Kept,
        }
    }

    pub fn arg(mut self, argument: impl AsRef<OsStr>) -> Program {
        self.arguments.push(argument.as_ref().to_owned());
        self
    }

    pub fn exiting_with(self, exit_codes: &'static [i32]) -> Program {
        Program { exit_codes, ..self }
    }

    pub fn stopped_after(self, limit_seconds: u32) -> Program {
        Program { limit_seconds, ..self }
    }

    pub fn writing_to(self, sink: Sink) -> Program {
        Program { sink, ..self }
    }

    fn run(&self, workshop: &Workshop, input: &Path) -> Result<Measurement> {
        let report = workshop.scratch.join("stopwatch.txt");
        let output_file = workshop.scratch.join("output.txt");
        let stdout = match self.sink {
            Sink::File => File::create(&output_file)?.into(),
            Sink::Kept | Sink::Pipe => Stdio::piped(),
        };
        let mut child = Command::new(&workshop.stopwatch)
            .arg(&report)
            .arg(self.limit_seconds.to_string())
            .arg(&self.path)
            .args(&self.arguments)
            .current_dir(&workshop.root)
            .stdin(File::open(input)?)
            .stdout(stdout)
            .spawn()?;
        let mut output = Vec::new();
        let pipe = child.stdout.take().map(|pipe| io::BufReader::with_capacity(1 << 16, pipe));
        let piped_bytes = pipe.map(|mut pipe| match self.sink {
            Sink::Kept => io::copy(&mut pipe, &mut output),
            _ => io::copy(&mut pipe, &mut io::sink()),
        });
        let name = self.path.display();
        ensure!(child.wait()?.success(), "cannot time {name}");
        let output_bytes = piped_bytes.unwrap_or_else(|| take_length(&output_file))?;
        match fs::read_to_string(report)?.split(' ').collect::<Vec<_>>()[..] {
            [seconds, peak, code] if self.exit_codes.contains(&code.parse()?) => Ok(Measurement {
                seconds: seconds.parse()?,
                peak_mib: peak.parse::<f64>()? / 1024.0,
                timed_out: false,
                output: String::from_utf8(output)?,
                output_bytes,
            }),
            [_, _, code] => bail!("{name} exited with {code} on {}", input.display()),
            _ => Ok(Measurement {
                seconds: self.limit_seconds.into(),
                timed_out: true,
                ..Measurement::default()
            }),
        }
    }
}

/// Removes the file, so that the next run does not wait for it to reach the disk.
fn take_length(file: &Path) -> io::Result<u64> {
    let length = fs::metadata(file)?.len();
    fs::remove_file(file).map(|()| length)
}

/// Measures each program that is present. One that runs out of time is not run again.
pub fn race<const N: usize>(
    workshop: &Workshop,
    input: &Path,
    programs: [Option<&Program>; N],
) -> Result<[Option<Measurement>; N]> {
    let mut samples = [const { Vec::<Measurement>::new() }; N];
    for round in 0..workshop.runs * QUICK_ROUNDS {
        let spent: f64 = samples.iter().flatten().map(|run| run.seconds).sum();
        if round >= workshop.runs && spent > 2.0 {
            break;
        }
        for (program, runs) in programs.iter().zip(&mut samples) {
            if let Some(program) = program.filter(|_| !runs.iter().any(|run| run.timed_out)) {
                runs.push(program.run(workshop, input)?);
            }
        }
    }
    Ok(samples.map(|mut runs| {
        runs.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
        runs.get(runs.len() / 2).cloned()
    }))
}

/// A race in which every program is present and must finish.
pub fn race_all<const N: usize>(
    workshop: &Workshop,
    input: &Path,
    programs: [&Program; N],
) -> Result<[Measurement; N]> {
    let results = race(workshop, input, programs.map(Some))?.map(Option::unwrap_or_default);
    ensure!(!results.iter().any(|run| run.timed_out), "out of time on {}", input.display());
    Ok(results)
}

/// Fails unless all who finished give the same `answer`.
pub fn ensure_agreement(
    name: &str,
    results: &[Option<Measurement>],
    answer: impl Fn(&str) -> Vec<&str>,
) -> Result<()> {
    let finished = results.iter().flatten().filter(|run| !run.timed_out);
    let answers: Vec<_> = finished.map(|run| answer(&run.output)).collect();
    ensure!(
        answers.iter().all(|other| !other.is_empty() && *other == answers[0]),
        "the answers differ on {name}"
    );
    Ok(())
}
