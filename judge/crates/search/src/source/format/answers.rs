//! Which shapes have the largest answers.
//!
//! That is where an integer overflows, or an "infinity" proves too small. So they are the first to
//! be compared at a large size.

use super::shape::{GAIN, Shape};

#[derive(Default)]
pub(super) struct Answers {
    /// The latest probe with the largest number in its answer.
    largest: Option<(Shape, f64)>,
    /// The fixed shapes and the records that have not been compared since their probes, the largest
    /// answer last.
    waiting: Vec<(Shape, f64)>,
    /// The largest answer of the probes of those that have.
    compared: f64,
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

fn exceeds(number: f64, other: f64) -> bool {
    number > other * GAIN + 1.0
}

#[cfg(test)]
mod tests {
    use super::*;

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
