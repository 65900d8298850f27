//! Ends each line that was not read in full with `# guessed`, and quotes what was not understood.

use itertools::Itertools;
use judge_text::{escape, shorten};

use super::plan::Plan;
use super::write::Written;
use super::{Basis, Draft};
use crate::facts::SourceId;
use crate::grammar::{FieldId, Term};

const LONGEST_QUOTATION: usize = 200;

/// For reading a formula in a comment.
#[rustfmt::skip]
const PLAIN_SIGNS: &[(&str, &str)] = &[
    ("$", ""), (r"\left", ""), (r"\right", ""), ("slant", ""),
    (r"\leq", "<="), (r"\le", "<="), (r"\geq", ">="), (r"\ge", ">="),
    (r"\neq", "!="), (r"\ne", "!="), (r"\lt", "<"), (r"\gt", ">"), (r"\ldots", "..."), (r"\cdots", "..."),
    (r"\dots", "..."), (r"\cdot", "*"), (r"\times", "*"), (r"\,", ""), ("\u{2063}", "?"), ("`", ""),
    // A stray quote would change how a class on the same line is read.
    ("\"", "'"), (r"\picture", "[picture]"),
];

pub fn finish(plan: &Plan, lines: Vec<Written>) -> Draft {
    let mut quotations = vec![Vec::new(); lines.len()];
    for (source, field) in
        unread(plan).into_iter().sorted().unique_by(|(source, _)| &plan.facts.sources[*source].text)
    {
        let line = lines.iter().position(|line| line.fields.contains(&field)).unwrap_or(0);
        quotations[line].push(quotation(&plan.facts.sources[source].text));
    }
    let mut text = String::new();
    let mut basis = Basis::Statement;
    for (line, quotations) in lines.iter().zip(quotations) {
        let mut comments = quotations.iter().unique().map(|it| format!("  # {it}  # guessed"));
        let first = comments.next().or(line.is_guessed.then(|| "  # guessed".to_owned()));
        if first.is_some() {
            basis = Basis::PartOfStatement;
        }
        text += &format!("{}{}\n", line.text, first.unwrap_or_default());
        text.extend(
            comments.map(|comment| format!("{:1$}{comment}\n", "", line.text.chars().count())),
        );
    }
    Draft { text, basis }
}

/// Each sentence that the format does not say in full, with a field that it is about.
pub fn unread(plan: &Plan) -> Vec<(SourceId, FieldId)> {
    let facts = plan.facts;
    let unsaid = plan
        .unsaid
        .iter()
        .filter(|&&claim| claim < facts.stated())
        .map(|&claim| facts.claims[claim].1);
    let lost = facts.sources.iter().positions(|source| !source.is_understood);
    let about = |source: SourceId| {
        let own = facts.claims[..facts.stated()].iter().filter(|(_, it)| *it == source);
        let named = own.flat_map(|(claim, _)| claim.terms()).flat_map(Term::fields).max();
        let fields = &facts.sources[source].fields;
        (source, named.filter(|_| fields.is_empty()).unwrap_or(fields.end.saturating_sub(1)))
    };
    unsaid.chain(lost).map(about).chain(plan.doubts.iter().copied()).collect()
}

/// One line of visible characters, so that no statement can write a line of the format.
fn quotation(sentence: &str) -> String {
    let plain =
        PLAIN_SIGNS.iter().fold(sentence.to_owned(), |text, (tex, sign)| text.replace(tex, sign));
    format!("\"{}\"", shorten(&escape(plain.split_whitespace().join(" ")), LONGEST_QUOTATION))
}
