//! Finding a value at which the answer changes, by bisecting one number of a short input.
//!
//! That is where a `<` differs from a `<=`, and where a square root or a logarithm is rounded the
//! wrong way. Among large numbers, random inputs never fall there.

use std::sync::Arc;

use fastrand::Rng;
use itertools::Itertools;
use judge_format::Input;

use crate::tally::Fingerprint;

/// In a longer input, one number seldom decides the answer.
const MOST_WORDS: usize = 6;
/// The first leap multiplies or divides a number by up to 2 to this power.
const LONGEST_LEAP: u32 = 30;

#[derive(Default)]
pub(super) struct Thresholds {
    /// The latest short input that has an answer.
    start: Option<(Arc<Input>, Fingerprint)>,
    bisection: Option<Bisection>,
    /// The value that is being tried. The next depends on its answer.
    under_way: Option<i64>,
}

struct Bisection {
    /// The text on both sides of the number.
    around: [Vec<u8>; 2],
    /// A value that has this answer.
    near: i64,
    answer: Fingerprint,
    /// One that has another, once there is one.
    far: Option<i64>,
}

impl Thresholds {
    pub fn offer(&mut self, input: &Arc<Input>, answer: Fingerprint) {
        if input.text().split_inclusive(u8::is_ascii_whitespace).count() <= MOST_WORDS {
            self.start = Some((input.clone(), answer));
        }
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
        let value = far.map_or_else(|| leap(*near, random), |far| near.midpoint(far));
        self.under_way = Some(value);
        Some([before, value.to_string().as_bytes(), after].concat())
    }

    /// `None` if that text was no valid input, or got no answer.
    pub fn record(&mut self, answer: Option<Fingerprint>) {
        let tried = self.under_way.take().zip(answer);
        let both = self.bisection.take().zip(tried);
        self.bisection = both.and_then(|(it, (value, answer))| it.narrowed(value, answer));
    }
}

impl Bisection {
    fn new(text: &[u8], answer: Fingerprint, random: &mut Rng) -> Option<Self> {
        let words = text.split_inclusive(u8::is_ascii_whitespace).collect_vec();
        let place = random.choice(0..words.len())?;
        let digits = words[place].trim_ascii_end();
        let near = str::from_utf8(digits).ok()?.parse().ok()?;
        let after = words[place..].concat().split_off(digits.len());
        Some(Self { around: [words[..place].concat(), after], near, answer, far: None })
    }

    /// `None` once there is nothing more to find.
    fn narrowed(mut self, value: i64, answer: Fingerprint) -> Option<Self> {
        if answer == self.answer {
            self.near = value;
        } else {
            self.far = Some(value);
        }
        (self.far?.abs_diff(self.near) > 1).then_some(self)
    }
}

/// Mostly a short one, since each doubling of the gap costs a run.
fn leap(value: i64, random: &mut Rng) -> i64 {
    let factor = 1 << random.u32(1..=LONGEST_LEAP).min(random.u32(1..=LONGEST_LEAP));
    match random.u8(..3) {
        0 => value - value / factor,
        1 => value / factor + value.signum(),
        _ => value.saturating_add(1).saturating_mul(factor),
    }
}

#[cfg(test)]
mod tests {
    use judge_format::Format;

    use super::*;

    #[test]
    fn both_sides_of_a_step_are_tried() {
        const ROOT: i64 = 735_192_468;
        let format = Format::parse("", "word 1 \"a\"\nx: 1..1e18").unwrap();
        let answer = |x: i64| Fingerprint::of(&x.isqrt().to_le_bytes());
        let start = ROOT * ROOT + 12_345;
        let input = &format.read(format!("a\n{start}\n").into()).unwrap().into();
        let mut thresholds = Thresholds::default();
        let random = &mut Rng::with_seed(1);
        let turn = |_| {
            thresholds.offer(input, answer(start));
            let text = thresholds.next(random)?;
            let value = thresholds.under_way.filter(|_| format.validate(&text).is_ok());
            thresholds.record(value.map(answer));
            value
        };
        let tried = (0..200).filter_map(turn).collect_vec();
        assert!(tried.contains(&(ROOT * ROOT - 1)) && tried.contains(&(ROOT * ROOT)));
    }
}
