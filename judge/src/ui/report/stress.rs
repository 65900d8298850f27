//! What a search for a failing input came to.

use std::time::Duration;

use itertools::Itertools;
use judge_core::Counterexample;
use judge_format::Format;
use judge_host::shown;
use judge_run::format_time;
use judge_search::{Failure, Findings, Flakiness, Growth, Guess, Shrunk, Tally, Unreached};
use judge_text::{count, escape, escape_lines, shorten};

use super::detail::{badge, example, message, transcript};
use super::values::named_values;
use crate::ui::console::{GOOD, STRONG};

/// Of an input or an answer that is longer than this, only a few lines are shown.
const LONGEST_WHOLE_TEXT: usize = 2000;
const LINES_OF_LONG_TEXT: usize = 4;
/// Of lines that were not reached.
const MOST_STRETCHES: usize = 12;
/// Of the sentences that a format quotes unread.
const MOST_DOUBTS: usize = 5;
const LONGEST_DOUBT: usize = 200;
const REMEDY: &str = "if the input is not valid, correct the format; or delete the case, and let the reference exit non-zero on such inputs";
/// Many mistakes do not show within so few.
const FEW_INPUTS: usize = 100;
/// A run that is stopped sooner says nothing about the program's speed.
const LONG_RUN: Duration = Duration::from_secs(2);

/// A failure of the program with this name.
pub fn failure_report(
    name: &str,
    format: Option<&Format>,
    findings: &Findings,
    failure: &Failure,
) -> String {
    let verdict = badge(failure.verdict);
    let name = escape(name);
    let mut heading = format!("{verdict} {STRONG}{name}{STRONG:#}  after {}", effort(findings));
    if let Some(Shrunk { before, after }) = failure.shrunk {
        heading += &format!(", shrunk from {before} values to {after}");
    }
    let marked = format.filter(|_| matches!(failure.guess, Some(Guess::Marked)));
    let doubts = marked.into_iter().flat_map(Format::doubts).take(MOST_DOUBTS);
    let doubts = doubts.map(|doubt| format!("  {}", shorten(doubt, LONGEST_DOUBT)));
    let remedy = marked.map(|_| REMEDY.to_owned());
    let reasons = [failure.titled_message()].into_iter().chain(remarks(failure));
    let reasons = message(&reasons.chain(doubts).chain(remedy).join("\n"));
    let example = example(&Counterexample {
        input: preview(&failure.case.input),
        answer: failure.case.answer.as_deref().map(preview),
        output: failure.output.clone(),
        stderr: failure.stderr.clone(),
    });
    let values = format.map(|it| named_values(it, &failure.case.input)).unwrap_or_default();
    format!("{heading}\n{reasons}{example}{values}{}\n", transcript(&failure.transcript))
}

fn remarks(failure: &Failure) -> Vec<String> {
    let mut remarks = Vec::new();
    if !failure.shape().is_empty()
        && (failure.growth.is_some() || failure.case.input.len() > LONGEST_WHOLE_TEXT)
    {
        remarks.push(format!("shape: {}", failure.shape()));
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
    if let Some(Flakiness { failed, runs }) = failure.flakiness {
        remarks.push(format!(
            "it fails only now and then: in {failed} of {runs} runs on this input; look for randomness, unset memory or a close limit"
        ));
    }
    if failure.is_from_single_runs {
        remarks.push("the answer is what the program prints for each test run alone; look for what one test leaves to the next".to_owned());
    }
    if failure.needs_checks {
        remarks.push(
            "found with checks on (--sanitize), which `test` turns on for this case".to_owned(),
        );
    }
    remarks.extend(failure.guess.map(|guess| match guess {
        Guess::Marked => "this rests on a guess: check the format's `# guessed` lines against the statement".to_owned(),
        Guess::TooWide => "this rests on a guess: the reference turns down some inputs of the format, and is too slow to say that this one is valid".to_owned(),
    }));
    remarks
}

fn preview(text: &[u8]) -> String {
    if text.len() <= LONGEST_WHOLE_TEXT {
        return String::from_utf8_lossy(text).into_owned();
    }
    let mut lines = text.split_inclusive(|&byte| byte == b'\n');
    let cut = |line: &[u8]| escape_lines(&line[..line.len().min(400)]);
    let start = lines.by_ref().take(LINES_OF_LONG_TEXT).map(cut).join("\n");
    if lines.next().is_some() { start + "\n…" } else { start }
}

fn effort(findings: &Findings) -> String {
    format!("{} in {}", count(findings.tally.total(), "input"), format_time(findings.search_time))
}

/// A search that found nothing, and the seed that it began with.
pub fn pass_report(findings: &Findings, seed: u64) -> String {
    let tally = &findings.tally;
    let heading = format!("{GOOD}No failure{GOOD:#} on {}, from seed {seed}.\n", effort(findings));
    let compared = count(tally.compared(), "different input");
    let mut lines =
        vec![format!("{}; {compared} compared, {} dropped", tally.kinds(), tally.dropped())];
    if tally.answers() > 0 {
        lines.push(format!("they had {}", count(tally.answers(), "different answer")));
    }
    if tally.is_exhaustive {
        lines.push("every valid input was run".to_owned());
    }
    if let Some(reason) = &tally.reason_dropped {
        lines.push(format!("the first was dropped since {reason}"));
    }
    if let failures @ 1.. = tally.dropped_failures {
        lines.push(format!("the program failed on {failures} of those that were dropped"));
    }
    if let inputs @ 1.. = tally.reference_too_slow {
        lines.push(format!("the reference was too slow for {}", count(inputs, "input")));
    }
    lines.extend(left_undone(tally));
    if let Some((time, shape)) = tally.unfinished.as_ref().filter(|it| it.0 >= LONG_RUN) {
        let input = if shape.is_empty() { "an input" } else { shape };
        lines.push(format!("the time was up {} into the runs on {input}", format_time(*time)));
    }
    if let Some((time, shape)) =
        tally.slowest.as_ref().filter(|it| it.0 >= Duration::from_millis(10))
    {
        lines.push(format!("slowest: {} on {shape}", format_time(*time)));
    }
    lines.extend(findings.unreached.as_ref().map(unreached_lines));
    heading + &message(&lines.join("\n"))
}

fn left_undone(tally: &Tally) -> Option<String> {
    let has_few = tally.total() < FEW_INPUTS && tally.extremes_left > 0;
    let undone = [
        has_few.then(|| "enough inputs to show much".to_owned()),
        (tally.extremes_left > 0).then(|| count(tally.extremes_left, "extreme shape")),
        tally.lacks_checks.then(|| "the build with checks".to_owned()),
    ];
    let undone = undone.into_iter().flatten().join(", nor for ");
    (!undone.is_empty())
        .then(|| format!("there was no time for {undone}; `stress --seconds` gives more"))
}

fn unreached_lines(Unreached { file, stretches, traced_inputs }: &Unreached) -> String {
    let show = |&(first, last): &(usize, usize)| match first == last {
        true => first.to_string(),
        false => format!("{first}-{last}"),
    };
    let shown_stretches = stretches.iter().take(MOST_STRETCHES).map(show).join(", ");
    let rest = if stretches.len() > MOST_STRETCHES { ", …" } else { "" };
    let inputs = count(*traced_inputs, "traced input");
    format!("never reached by {inputs}: {}:{shown_stretches}{rest}", shown(file))
}
