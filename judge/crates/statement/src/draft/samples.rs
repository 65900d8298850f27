//! Lays the samples over the layout, to check it and to see what each field holds.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::walk::walk;
use crate::facts::{Field, Layout, Nest, Sort};
use crate::grammar::{FieldId, Term};

const MOST_MENDS: usize = 12;
const MOST_WORDS: usize = 200;

/// A layout that all samples follow.
pub struct Fit {
    pub layout: Layout,
    /// By field.
    pub seen: Vec<Seen>,
    /// Arrays whose count was taken from the samples.
    pub guessed: Vec<FieldId>,
}

/// What the samples hold in one field.
#[derive(Clone, Default)]
pub struct Seen {
    /// How many values it has had.
    pub count: usize,
    /// The first of them.
    words: Vec<String>,
    /// The least and the greatest whole part.
    pub range: Option<(i128, i128)>,
    pub decimals: usize,
    /// Some value is no number.
    pub has_word: bool,
    pub longest: usize,
    pub letters: BTreeSet<char>,
    /// The earlier values that always equal its length.
    pub lengths: Option<Vec<FieldId>>,
    /// The earlier values that it never exceeds.
    pub ceilings: Option<Vec<FieldId>>,
    /// Some line of it is no permutation.
    pub has_other_line: bool,
}

/// What a sample shows that the statement left open.
pub enum Mend {
    /// The array's values have no spaces between them.
    Join(FieldId),
    /// The word's letters have.
    Split(FieldId),
    Count(FieldId, Term),
    /// It is one value, and no array.
    Single(FieldId),
    /// The array has a line for each value.
    Stack(FieldId),
    /// This line goes on from the one before.
    JoinLine(usize),
    BreakBefore(FieldId),
    /// The line, which was not described, holds these.
    Fill(usize, Vec<Field>),
    Impossible,
}

pub fn fit(layout: &Layout, samples: &[&str]) -> Option<Fit> {
    if layout.is_broken || layout.fields.is_empty() {
        return None;
    }
    let is_uncounted = |&block: &usize| {
        layout.blocks[block].count() == Some(&Term::Dots) && !layout.lines_in(block).is_empty()
    };
    let block = match (0..layout.blocks.len()).filter(is_uncounted).collect_vec()[..] {
        [] => return mend(layout.clone(), samples),
        [block] | [block, _] => block,
        _ => return None,
    };
    // "Each of the following lines" does not say how many there are.
    let line = *layout.lines_in(block).first()?;
    let earlier = (0..layout.fields.len()).rev().filter(|&it| {
        layout.fields[it].line < line
            && !layout.is_plural(it)
            && layout.lines[line].path.starts_with(layout.path(it))
    });
    earlier.take(4).cartesian_product([0, -1]).find_map(|(field, offset)| {
        let mut layout = layout.clone();
        layout.blocks[block] = Nest::Rows { count: Term::field(field).plus(offset), first: 1 };
        let mut fit = fit(&layout, samples).filter(|_| !samples.is_empty())?;
        fit.guessed.extend(fit.layout.lines.get(line)?.fields.first());
        Some(fit)
    })
}

fn mend(mut layout: Layout, samples: &[&str]) -> Option<Fit> {
    let mut guessed = Vec::new();
    for _ in 0..MOST_MENDS {
        let mut seen = vec![Seen::default(); layout.fields.len()];
        let Err(mend) = samples.iter().try_for_each(|sample| walk(&layout, sample, &mut seen))
        else {
            let is_complete = layout.lines.iter().all(|line| !line.fields.is_empty());
            return is_complete.then_some(Fit { layout, seen, guessed });
        };
        match mend {
            Mend::Impossible => return None,
            Mend::Join(field) => {
                let field = &mut layout.fields[field];
                field.length = field.count.take();
                field.sort = Sort::Word;
            }
            Mend::Split(field) => {
                let field = &mut layout.fields[field];
                field.count = field.length.replace(Term::Integer(1));
                field.sort = Sort::Unknown;
            }
            Mend::Count(field, count) => {
                layout.fields[field].count = Some(count);
                guessed.push(field);
            }
            Mend::Single(field) => layout.fields[field].count = None,
            Mend::Stack(field) => {
                let Field { line, shift, .. } = layout.fields[field];
                let count = layout.fields[field].count.take()?;
                let block = layout.add_block(Nest::Rows { count, first: shift.saturating_add(1) });
                layout.lines[line].path.push(block);
            }
            Mend::JoinLine(line) => layout.join_line(line),
            Mend::BreakBefore(field) => layout.break_before(field),
            Mend::Fill(line, fields) => {
                guessed.extend(
                    fields.iter().any(|it| it.count.is_some()).then_some(layout.fields.len()),
                );
                layout.lines[line].fields.extend((layout.fields.len()..).take(fields.len()));
                layout.fields.extend(fields.into_iter().map(|field| Field { line, ..field }));
            }
        }
    }
    None
}

impl Seen {
    pub fn is_permutation(&self) -> bool {
        self.range.is_some() && !self.has_other_line
    }

    /// `None` if there are too many to keep.
    pub fn all_words(&self) -> Option<Vec<&str>> {
        (self.count <= MOST_WORDS).then(|| self.words.iter().map(String::as_str).collect())
    }

    pub fn add(&mut self, word: &str) {
        let (whole, fraction) = word.split_once('.').unwrap_or((word, ""));
        let has_digits = fraction.bytes().all(|it| it.is_ascii_digit()) && !word.ends_with('.');
        let is_padded = whole.len() > 1 && whole.starts_with(['0', '+']);
        match whole.parse::<i128>() {
            Ok(value) if has_digits && !is_padded && whole.len() <= 36 => {
                let (low, high) = self.range.unwrap_or((value, value));
                self.range = Some((low.min(value), high.max(value)));
                self.decimals = self.decimals.max(fraction.len());
            }
            _ => self.has_word = true,
        }
        self.longest = self.longest.max(word.chars().count());
        self.letters.extend(word.chars());
        self.count += 1;
        self.words.extend((self.count <= MOST_WORDS).then(|| word.to_owned()));
    }
}
