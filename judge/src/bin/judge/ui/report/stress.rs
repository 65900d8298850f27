//! What a search for a failing input came to.

use std::fmt::{self, Display, Formatter};
use std::time::Duration;

use itertools::Itertools;
use judge::Counterexample;
use judge::run::format_time;
use judge::text::{count, escape, escape_lines};

use super::detail::{Example, Message, Transcript, style_of};
use crate::judging::stress::{Failure, Growth, StressResult};
use crate::ui::console::{GOOD, STRONG};

/// Of an input or an answer that is longer than this, only a few lines are shown.
const LONGEST_WHOLE_TEXT: usize = 2000;
const LINES_OF_LONG_TEXT: usize = 4;

/// A failure of the program with this name.
pub struct FailureReport<'a> {
    pub name: &'a str,
    pub result: &'a StressResult,
    pub failure: &'a Failure,
}

impl Display for FailureReport<'_> {
    fn fmt(&self, formatter: &mut Formatter) -> fmt::Result {
        let Self { name, result, failure } = *self;
        let (verdict, style, name) = (failure.verdict, style_of(failure.verdict), escape(name));
        write!(
            formatter,
            "{style}{verdict:3}{style:#} {STRONG}{name}{STRONG:#}  after {}",
            effort(result)
        )?;
        if let Some([before, after]) = failure.shrunk.filter(|[before, after]| after < before) {
            write!(formatter, ", shrunk from {before} values to {after}")?;
        }
        writeln!(formatter)?;
        write!(
            formatter,
            "{}",
            Message(&[failure.message.clone()].into_iter().chain(remarks(failure)).join("\n"))
        )?;
        let example = Counterexample {
            input: preview(&failure.case.input),
            answer: failure.case.answer.as_deref().map(preview),
            output: failure.output.clone(),
            stderr: failure.stderr.clone(),
        };
        writeln!(formatter, "{}{}", Example(&example), Transcript(&failure.transcript))
    }
}

fn remarks(failure: &Failure) -> Vec<String> {
    let mut remarks = Vec::new();
    if !failure.shape.is_empty()
        && (failure.growth.is_some() || failure.case.input.len() > LONGEST_WHOLE_TEXT)
    {
        remarks.push(format!("shape: {}", failure.shape));
    }
    if let Some(Growth { name, exponent, estimate }) = &failure.growth {
        let name = if name.is_empty() { "n" } else { name };
        let whole = match *estimate {
            ..10.0 => format!("about {estimate:.1} s"),
            ..3600.0 => format!("about {estimate:.0} s"),
            _ => "hours".to_owned(),
        };
        remarks.push(format!(
            "time grows like {name}^{exponent:.1}, so this input would take {whole}"
        ));
    }
    if let Some([failed, runs]) = failure.flakiness {
        remarks.push(format!(
            "it fails only now and then: in {failed} of {runs} runs on this input; look for randomness, unset memory or a close limit"
        ));
    }
    if failure.needs_checks {
        remarks.push(
            "found with checks on (--sanitize), which `test` turns on for this case".to_owned(),
        );
    }
    if failure.rests_on_guess {
        remarks.push(
            "this rests on a guess: check the format's `# guessed` lines against the statement"
                .to_owned(),
        );
    }
    remarks
}

fn preview(text: &[u8]) -> String {
    if text.len() <= LONGEST_WHOLE_TEXT {
        return String::from_utf8_lossy(text).into_owned();
    }
    let mut lines = text.split_inclusive(|&byte| byte == b'\n');
    let start = lines
        .by_ref()
        .take(LINES_OF_LONG_TEXT)
        .map(|line| escape_lines(&line[..line.len().min(400)]));
    let start = { start }.join("\n");
    if lines.next().is_some() { start + "\n…" } else { start }
}

fn effort(result: &StressResult) -> String {
    format!("{} in {}", count(result.tally.total(), "input"), format_time(result.search_time))
}

/// A search that found nothing, and the seed that it began with.
pub struct PassReport<'a>(pub &'a StressResult, pub u64);

impl Display for PassReport<'_> {
    fn fmt(&self, formatter: &mut Formatter) -> fmt::Result {
        let (Self(result, seed), tally) = (self, &self.0.tally);
        writeln!(formatter, "{GOOD}No failure{GOOD:#} on {}, from seed {seed}.", effort(result))?;
        if !tally.tried.keys().any(|kind| kind.is_from_format()) {
            return Ok(());
        }
        let kinds = tally.tried.iter().map(|(kind, count)| format!("{count} {kind}")).join(", ");
        let mut lines =
            vec![format!("{kinds}; {} compared, {} dropped", tally.compared, tally.dropped)];
        lines.extend(
            tally
                .reason_dropped
                .iter()
                .map(|reason| format!("the first was dropped since {reason}")),
        );
        if tally.dropped_failures > 0 {
            lines.push(format!(
                "the program failed on {} of those that were dropped",
                tally.dropped_failures
            ));
        }
        if tally.reference_too_slow > 0 {
            lines.push(format!(
                "the reference was too slow for {}",
                count(tally.reference_too_slow, "input")
            ));
        }
        if tally.extremes_left > 0 {
            let shapes = count(tally.extremes_left, "extreme shape");
            lines.push(format!("there was no time for {shapes}; `stress --seconds` gives more"));
        }
        if let Some((time, shape)) =
            tally.slowest.as_ref().filter(|it| it.0 >= Duration::from_millis(10))
        {
            lines.push(format!("slowest: {} on {shape}", format_time(*time)));
        }
        write!(formatter, "{}", Message(&lines.join("\n")))
    }
}
