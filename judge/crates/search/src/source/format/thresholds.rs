//! Finding the value at which the answer changes, by bisecting one number of an input.
//!
//! Where `No` turns into `Yes`, a `<` differs from a `<=`, a rounding error shows, and a greedy
//! method gives up too early. Random inputs seldom fall there. But if the program changes its answer at
//! another value than the reference does, the bisection meets an input on which they differ.

use std::collections::VecDeque;
use std::sync::Arc;

use fastrand::Rng;
use itertools::Itertools;
use judge_format::Input;

use crate::tally::Fingerprint;

const RECENT_ANSWERS: usize = 4;
/// After so many new answers in a row, the answer is taken to change at every value.
const MOST_NEW_ANSWERS: usize = 4;
/// The first leap multiplies or divides a number by up to 2 to this power.
const LONGEST_LEAP: u32 = 30;

#[derive(Default)]
pub(super) struct Thresholds {
    /// Of the latest random inputs.
    answers: VecDeque<Fingerprint>,
    /// One of those whose answer is common, which an answer that moves in steps is.
    start: Option<(Arc<Input>, Fingerprint)>,
    bisection: Option<Bisection>,
    /// The value that is being tried. The next depends on its answer.
    under_way: Option<i64>,
}

struct Bisection {
    /// The text on both sides of the number.
    around: [Vec<u8>; 2],
    near: Point,
    /// One with another answer, once there is one.
    far: Option<Point>,
    new_answers: usize,
}

#[derive(Clone, Copy)]
struct Point {
    value: i64,
    answer: Fingerprint,
}

impl Thresholds {
    pub fn offer(&mut self, input: &Arc<Input>, answer: Fingerprint) {
        if self.answers.contains(&answer) {
            self.start = Some((input.clone(), answer));
        }
        self.answers.push_front(answer);
        self.answers.truncate(RECENT_ANSWERS);
    }

    pub fn is_ready(&self) -> bool {
        self.under_way.is_none() && (self.start.is_some() || self.bisection.is_some())
    }

    /// A text that need not fit the format. `None` if the input has no number.
    pub fn next(&mut self, random: &mut Rng) -> Option<Vec<u8>> {
        if self.bisection.is_none() {
            let (input, answer) = self.start.take()?;
            self.bisection = Bisection::new(input.text(), answer, random);
        }
        let Bisection { around: [before, after], near, far, .. } = self.bisection.as_ref()?;
        let value =
            far.map_or_else(|| leap(near.value, random), |far| middle(near.value, far.value));
        self.under_way = Some(value);
        Some([before, value.to_string().as_bytes(), after].concat())
    }

    /// `None` if that text was no valid input, or got no answer.
    pub fn record(&mut self, answer: Option<Fingerprint>) {
        let point =
            self.under_way.take().zip(answer).map(|(value, answer)| Point { value, answer });
        self.bisection =
            self.bisection.take().zip(point).and_then(|(it, point)| it.narrowed(point));
    }
}

impl Bisection {
    /// A budget or a limit tends to stand on the first line, so half of the picks go there.
    fn new(text: &[u8], answer: Fingerprint, random: &mut Rng) -> Option<Self> {
        let text = str::from_utf8(text).ok()?;
        let part = text.lines().next().filter(|_| random.bool()).unwrap_or(text);
        let mut end = 0;
        let numbers = part.split_inclusive([' ', '\n']).filter_map(|word| {
            let start = end;
            end += word.len();
            let word = word.trim_end();
            Some((start, start + word.len(), word.parse().ok()?))
        });
        let (start, end, value) = random.choice(numbers.collect_vec())?;
        let around = [&text[..start], &text[end..]].map(Vec::from);
        Some(Self { around, near: Point { value, answer }, far: None, new_answers: 0 })
    }

    /// `None` once there is nothing more to find.
    fn narrowed(mut self, point: Point) -> Option<Self> {
        let is_new = |end: Point| end.answer != point.answer;
        let is_new_answer = is_new(self.near) && self.far.is_none_or(is_new);
        self.new_answers = if is_new_answer { self.new_answers + 1 } else { 0 };
        if is_new(self.near) {
            self.far = Some(point);
        } else {
            self.near = point;
        }
        let has_gap = self.far?.value.abs_diff(self.near.value) > 1;
        (has_gap && self.new_answers <= MOST_NEW_ANSWERS).then_some(self)
    }
}

fn leap(value: i64, random: &mut Rng) -> i64 {
    let factor = 1 << random.u32(1..=LONGEST_LEAP).min(random.u32(1..=LONGEST_LEAP));
    match random.u8(..8) {
        0 => value.saturating_neg(),
        1..4 => value / factor + value.signum(),
        _ => value.saturating_add(1).saturating_mul(factor),
    }
}

/// Of two sizes that are far apart, the number of digits is halved first.
fn middle(one: i64, other: i64) -> i64 {
    let (low, high) = (one.min(other), one.max(other));
    match low {
        1.. if high / low >= 4 => (i128::from(low) * i128::from(high)).isqrt() as i64,
        _ => low.midpoint(high),
    }
}

#[cfg(test)]
mod tests {
    use judge_format::Format;

    use super::*;

    /// The values of x that 100 turns try, where that decides the answer.
    fn tried(answer: fn(i64) -> i64) -> Vec<i64> {
        let format = Format::parse("", "x: 1..1e18\nword 1 \"a\"").unwrap();
        let fingerprint = |value| Fingerprint::of(answer(value).to_string().as_bytes());
        let mut thresholds = Thresholds::default();
        let start = &format.read("900000000\na\n".into()).unwrap().into();
        let random = &mut Rng::with_seed(1);
        let turn = |_| {
            thresholds.offer(start, fingerprint(900_000_000));
            let text = thresholds.next(random)?;
            let value = thresholds.under_way.filter(|_| format.validate(&text).is_ok());
            thresholds.record(value.map(fingerprint));
            value
        };
        (0..100).filter_map(turn).collect()
    }

    #[test]
    fn both_sides_of_a_step_are_tried() {
        let values = tried(|x| (x > 735_192_468).into());
        assert!(values.contains(&735_192_468) && values.contains(&735_192_469));
    }

    #[test]
    fn an_answer_that_always_changes_is_not_bisected_to_the_end() {
        assert!(tried(|x| x).iter().all(|x| x.abs_diff(900_000_000) > 1000));
    }
}
