//! What the values in one position have in common: their type and their range.

use itertools::Itertools;

use super::layout::{Count, Field, TestLines, integer};
use super::words::Words;

/// The words seen in one position, each with the test that it is from.
pub type Column<'a> = Vec<(&'a TestLines<'a>, &'a str)>;

#[derive(Clone, Debug)]
pub enum ValueKind {
    Integer(Integers),
    Real { is_signed: bool, largest: i128, decimals: usize },
    Word(Words),
    Text(Words),
    Permutation { first: i128 },
    Literal(String),
}

#[derive(Clone, Debug)]
pub struct Integers {
    pub least: i128,
    pub most: i128,
    pub seen: usize,
    /// A value that none of these exceeds, such as `n` for an index.
    pub bound: Option<Count>,
    /// How far each is at least above the value before it on its line, as `r` is above `l`.
    pub above_previous: Option<i128>,
}

impl ValueKind {
    /// `places` are the values that may give a word's length, the likeliest first.
    pub fn of(column: &Column, places: &[Field]) -> Self {
        let words = || column.iter().map(|&(_, word)| word);
        let length = stated_length(column, places);
        if let Some(numbers) = words().map(integer).collect::<Option<Vec<_>>>() {
            let is_binary = words().all(|word| word.bytes().all(|digit| b"01".contains(&digit)));
            let shortest_string = if is_binary { 3 } else { 5 };
            let is_round = |word: &str| word.trim_end_matches('0').len() == 1;
            let is_string = matches!(length, Some(Count::Value(_)))
                && words().any(|word| word.len() >= shortest_string && !is_round(word));
            if !is_string {
                let (least, most) =
                    numbers.iter().copied().minmax().into_option().unwrap_or((1, 1));
                let seen = numbers.len();
                return Self::Integer(Integers {
                    least,
                    most,
                    seen,
                    bound: None,
                    above_previous: None,
                });
            }
        } else if let Some(reals) = words().map(real).collect::<Option<Vec<_>>>() {
            return Self::Real {
                is_signed: words().any(|word| word.starts_with('-')),
                largest: reals.iter().map(|real| real.0).max().unwrap_or(0),
                decimals: reals.iter().map(|real| real.1).max().unwrap_or(0),
            };
        }
        Self::Word(Words::of(&words().collect_vec(), length))
    }
}

/// The first of `places` that bounds the numbers of a column, counted from 1 or from 0.
pub fn bound(column: &Column, places: &[Field], is_from_zero: bool) -> Option<Count> {
    let all = |holds: &dyn Fn(&TestLines, i128) -> bool| {
        column.iter().all(|&(test, word)| integer(word).is_some_and(|value| holds(test, value)))
    };
    if !all(&|_, value| value >= 0) {
        return None;
    }
    let has_zero = !all(&|_, value| value > 0);
    let forms: &[fn(Field) -> Count] =
        if is_from_zero || has_zero { &[Count::OneLess, Count::Value] } else { &[Count::Value] };
    let mut counts = places.iter().flat_map(|&place| forms.iter().map(move |form| form(place)));
    counts.find(|count| all(&|test, value| count.value(test).is_some_and(|it| value <= it as i128)))
}

fn stated_length(column: &Column, places: &[Field]) -> Option<Count> {
    // A short word is near some number by chance.
    let forms = match column.iter().map(|(_, word)| word.len()).max()? {
        ..2 => &[],
        2..4 => &Count::FORMS[..1],
        _ => &Count::FORMS[..],
    };
    let mut counts = forms.iter().flat_map(|form| places.iter().map(|&place| form(place)));
    counts.find(|count| {
        column.iter().all(|(test, word)| count.value(test) == Some(word.chars().count()))
    })
}

/// A number's whole part without its sign, and how many decimals it has.
fn real(word: &str) -> Option<(i128, usize)> {
    let unsigned = word.strip_prefix('-').unwrap_or(word);
    let (whole, decimals) = unsigned.split_once('.').unwrap_or((unsigned, ""));
    let is_number = decimals.bytes().all(|digit| digit.is_ascii_digit()) && !word.ends_with('.');
    Some((integer(whole).filter(|&whole| is_number && whole >= 0)?, decimals.len()))
}
