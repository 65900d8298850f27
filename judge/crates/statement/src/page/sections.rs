//! Sorts a page's blocks under their headings, and pairs the samples.

use std::collections::VecDeque;

use itertools::Itertools;

use super::{Block, Sections};
use crate::{Error, Sample};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Label {
    Story,
    Input,
    Constraints,
    Output,
    Interaction,
    Examples,
    SampleInput,
    SampleOutput,
    Other,
}

#[rustfmt::skip]
const LABELS: &[(Label, &[&str])] = &[
    (Label::Story, &["problem statement", "statement", "description", "problem", "task", "story"]),
    (Label::Input, &["input", "inputs", "input format", "input specification", "the input"]),
    (Label::Constraints, &["constraints", "constraint", "constrains", "limits", "input constraints"]),
    (Label::Output, &["output", "outputs", "output format", "output specification", "the output"]),
    (Label::Interaction, &["interaction", "interaction protocol", "input and output"]),
    (Label::Examples, &["example", "examples", "sample", "samples", "sample tests"]),
    (Label::SampleInput, &["sample input", "example input", "input example"]),
    (Label::SampleOutput, &["sample output", "example output", "output example"]),
    (Label::Other, &["note", "notes", "scoring", "partial score", "partial scores", "explanation", "subtasks"]),
];

#[rustfmt::skip]
const INTERACTIVE: &[&str] = &[
    "is an interactive", "problem is interactive", "task is interactive", "flush the output",
    "flush standard output",
];

/// What a heading announces. Its number, its colon and the site's "Copy" button are ignored.
pub fn label(heading: &str) -> Option<Label> {
    if heading.len() > 40 {
        return None;
    }
    let heading = heading.to_lowercase();
    let is_trimming = |it: char| it.is_ascii_digit() || it.is_whitespace() || ":#*".contains(it);
    let words = heading.trim().trim_end_matches("copy").trim_matches(is_trimming);
    LABELS.iter().find(|(_, names)| names.contains(&words)).map(|(label, _)| *label)
}

pub fn split(blocks: Vec<Block>) -> Result<Sections, Error> {
    let mut sections = Sections::default();
    let mut current = Label::Story;
    // A table of samples has both its headings before either text.
    let mut awaited = VecDeque::new();
    let mut is_past_input = false;
    let mut problems = 0;
    let mut blocks = blocks.into_iter().peekable();
    while let Some(block) = blocks.next() {
        let label = match &block {
            Block::Heading(text) => label(text),
            Block::Paragraph(text) => label(text).filter(|&label| label != Label::Story),
            _ => None,
        };
        let is_sample = is_past_input && matches!(blocks.peek(), Some(Block::Verbatim(_)));
        match (label, block) {
            (Some(Label::Input), _) if is_sample => awaited.push_back(Label::SampleInput),
            (Some(Label::Output), _) if is_sample => awaited.push_back(Label::SampleOutput),
            (Some(label @ (Label::SampleInput | Label::SampleOutput)), _) => {
                awaited.push_back(label);
                current = Label::Examples;
            }
            // The heading of the output section is sometimes a copy of an earlier one.
            (Some(Label::Constraints), _)
                if current == Label::Input && !sections.constraints.is_empty() =>
            {
                current = Label::Output;
                is_past_input = true;
            }
            (Some(label), _) => {
                let is_new = label == Label::Input && (problems == 0 || is_past_input);
                problems += usize::from(is_new);
                is_past_input |= matches!(label, Label::Output | Label::Examples);
                is_past_input &= label != Label::Input;
                sections.is_interactive |= label == Label::Interaction;
                current = if label == Label::Other && problems == 0 { Label::Story } else { label };
                awaited.clear();
            }
            (None, Block::Verbatim(text)) if !awaited.is_empty() => {
                add_sample(&mut sections.samples, awaited.pop_front(), &text);
            }
            (None, Block::Heading(text)) if current == Label::Story => {
                sections.title.get_or_insert_with(|| title(&text));
            }
            (None, Block::Heading(_)) if is_past_input || current == Label::Constraints => {
                current = Label::Other
            }
            (None, block) => match current {
                Label::Story => sections.story.push(block),
                Label::Input => sections.input.push(block),
                Label::Constraints => sections.constraints.push(block),
                Label::Output => sections.output.push(block),
                _ => sections.rest.push(block),
            },
        }
    }
    let mut text =
        sections.story.iter().chain(&sections.output).map(|block| block.text().replace('*', ""));
    sections.is_interactive |=
        text.any(|text| INTERACTIVE.iter().any(|phrase| text.contains(phrase)));
    if problems > 1 + usize::from(sections.is_interactive) {
        Err(Error::SeveralProblems(problems))
    } else {
        Ok(sections)
    }
}

fn add_sample(samples: &mut Vec<Sample>, label: Option<Label>, text: &str) {
    let lines = text.trim_matches('\n').trim_end().lines();
    let text = lines.map(|line| line.trim_end().replace('\u{a0}', " ") + "\n").collect();
    if label == Some(Label::SampleInput) {
        samples.push(Sample { input: text, output: String::new() });
    } else if let Some(sample) = samples.last_mut().filter(|sample| sample.output.is_empty()) {
        sample.output = text;
    }
}

/// Without the problem's letter or number, or the site's name.
fn title(heading: &str) -> String {
    let heading = heading.split_whitespace().join(" ");
    let is_index = |start: &str| {
        start.len() <= 4 && !start.contains(|it: char| it.is_lowercase() || it == ' ')
            || start == "Ex"
    };
    let parts = [" - ", ". "].into_iter().filter_map(|separator| heading.split_once(separator));
    let name = parts.into_iter().find(|(start, _)| is_index(start)).map_or(&*heading, |it| it.1);
    let name = name.split(" – Kattis").next().unwrap_or(name);
    judge_text::shorten(&judge_text::escape(name), 100)
}
