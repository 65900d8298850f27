//! Which shapes have the largest answers.
//!
//! That is where an integer overflows, or an "infinity" proves too small. So they are the first to
//! be compared at a large size. A run at the limits can take seconds, and one that is just large enough
//! for the answer to outgrow 32 bits comes before that.

use super::shape::{Shape, exceeds};

/// Well over what 32 bits hold with a sign, and just over what they hold without.
const OVERFLOW: f64 = 4.4e9;

#[derive(Default)]
pub(super) struct Answers {
    /// The latest probe with the largest number in its answer.
    largest: Option<(Shape, f64)>,
    /// The fixed shapes and the records that have not been compared since their probes, the largest
    /// answer last.
    waiting: Vec<(Shape, f64)>,
    /// The largest answer of the probes of those that have.
    compared: f64,
    /// A shape, with the size at which its answer may overflow.
    brink: Option<(Shape, u64)>,
    /// The answer that suggested so. Only a much larger one makes another forecast.
    brink_answer: f64,
}

impl Answers {
    pub fn note_probe(&mut self, shape: &Shape, number: f64) {
        let largest = self.largest.as_ref().map_or(0.0, |&(_, largest)| largest);
        if number >= largest {
            self.largest = Some((shape.clone(), number));
        }
        if shape.number == Some(0) {
            // It goes first in any case.
            self.compared = self.compared.max(number);
        } else if exceeds(number, if shape.is_fixed() { 0.0 } else { largest }) {
            let place = self.waiting.partition_point(|&(_, other)| other < number);
            self.waiting.insert(place, (shape.clone(), number));
        }
    }

    /// After a run with no count above `size`. The answer is taken to grow with the square of that.
    pub fn forecast(&mut self, shape: &Shape, size: u64, number: f64, was_compared: bool) {
        if number > 2.0 * self.brink_answer && self.brink_answer < OVERFLOW {
            self.brink_answer = number;
            let size = size as f64 * (OVERFLOW / number).sqrt().max(1.0);
            let is_news = number < OVERFLOW / 2.0 || !was_compared;
            self.brink = is_news.then(|| (shape.clone(), size as u64));
        }
    }

    pub fn brink_size(&self) -> Option<u64> {
        self.brink.as_ref().map(|&(_, size)| size)
    }

    pub fn take_brink(&mut self) -> Option<(Shape, u64)> {
        self.brink.take()
    }

    pub fn largest(&self) -> Option<&Shape> {
        self.largest.as_ref().map(|(shape, _)| shape)
    }

    /// Whether the next has a larger answer than any that was taken.
    pub fn has_record(&self) -> bool {
        self.waiting.last().is_some_and(|&(_, number)| exceeds(number, self.compared))
    }

    pub fn take(&mut self) -> Option<Shape> {
        let (shape, number) = self.waiting.pop()?;
        self.compared = self.compared.max(number);
        Some(shape)
    }

    /// For a shape that has had its turn in another way.
    pub fn take_out(&mut self, shape: &Shape) {
        self.waiting.retain(|(other, _)| !other.is_same(shape));
    }

    /// Once the reference is known to manage more, the largest answer is worth another run.
    pub fn start_afresh(&mut self) {
        self.compared = 0.0;
        self.waiting.extend(self.largest.clone().filter(|(shape, _)| shape.number != Some(0)));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shape_grows_until_its_answer_overflows() {
        let mut answers = Answers::default();
        let shape = Shape::extreme(0, 1);
        answers.forecast(&shape, 1000, OVERFLOW / 10_000.0, true);
        assert_eq!(answers.take_brink().unwrap().1, 100_000);
        answers.forecast(&shape, 100_000, OVERFLOW / 4.0, true);
        assert_eq!(answers.take_brink().unwrap().1, 200_000);
        answers.forecast(&shape, 200_000, OVERFLOW, true);
        assert_eq!(answers.brink_size(), None);
    }

    #[test]
    fn the_largest_answer_goes_first_in_whatever_order_the_probes_end() {
        let mut answers = Answers::default();
        for (number, answer) in [(1, 50.0), (2, 900.0), (3, 0.0), (0, 5000.0), (4, 70.0)] {
            answers.note_probe(&Shape::extreme(0, number), answer);
        }
        assert!(!answers.has_record());
        answers.note_probe(&Shape::extreme(0, 5), 9000.0);
        assert!(answers.has_record());
        let order: Vec<_> = std::iter::from_fn(|| answers.take()?.number).collect();
        assert_eq!(order, [5, 2, 4, 1]);
    }
}
