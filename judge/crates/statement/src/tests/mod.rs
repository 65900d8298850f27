//! Every statement here was written for these tests.

mod bad_input;
mod marks;
mod narrow;
mod pages;
mod promises;
mod prose;
mod relations;
mod templates;

use itertools::Itertools;
use judge_format::{Format, Size};

use crate::{Basis, Draft, read};

/// A statement in Markdown with one sample.
fn markdown(story: &str, input: &str, sample: &str) -> String {
    format!(
        "{story}\n\n## Input\n\n{input}\n\n## Output\n\nPrint it.\n\n## Sample Input\n\n```\n{sample}\n```\n"
    )
}

/// A statement with templates of its input. `constraints` are separated by semicolons.
fn drawn(constraints: &str, templates: &[&str], sample: &str) -> String {
    let constraints = constraints.split("; ").map(|it| format!("- {it}")).join("\n");
    let quoted = |template: &&str| template.lines().map(|line| format!("> ${line}$")).join("\n");
    let input = templates.iter().map(quoted).join("\n\n");
    markdown(&format!("## Constraints\n\n{constraints}"), &input, sample)
}

fn draft(statement: &str) -> Draft {
    read(statement).unwrap().draft(&[]).unwrap()
}

/// Checks that the statement is read in full as this format, and that the format gives inputs.
#[track_caller]
fn check(statement: &str, expected: &str) {
    let draft = draft(statement);
    assert_eq!(draft.text.trim_end(), expected);
    assert!(draft.is_read_in_full());
    gives_inputs(&draft);
}

/// The lines of a draft without their comments, which must hold a mark.
#[track_caller]
fn guessed(statement: &str) -> String {
    let draft = draft(statement);
    assert_eq!(draft.basis, Basis::PartOfStatement, "{}", draft.text);
    gives_inputs(&draft);
    let lines = draft.text.lines().map(|line| line.split("  #").next().unwrap().trim());
    lines.filter(|line| !line.is_empty()).join("\n")
}

#[track_caller]
fn gives_inputs(draft: &Draft) {
    let format = Format::parse("format.txt", &draft.text).unwrap();
    assert_eq!(format.is_guessed(), !draft.is_read_in_full());
    let input = format.generate(1, Size::Small).unwrap();
    assert_eq!(format.validate(input.text()), Ok(()));
}
