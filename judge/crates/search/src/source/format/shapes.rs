//! Which extreme shape gets the next run at full size.
//!
//! There may be time for only a few such runs. So each shape is first probed at a moderate size,
//! where it is cheap, and the costliest go first. Once the fixed shapes are ranked, the probes are
//! variations of the costliest, as in SlowFuzz (Petsios and others, 2017).
//!
//! The shape with the [largest answer](super::answers) is climbed to in the same way.

use std::cmp::Reverse;
use std::time::Duration;

use fastrand::Rng;
use judge_format::{Format, Plan};

use super::answers::Answers;
use super::shape::{Cost, Shape};

/// A probe's counts are at most the largest to this power: 5,000 of 200,000, and 25 of 100.
const PROBE_EXPONENT: f64 = 0.7;
/// In bytes. A longer probe has counts that multiply, as those of a table do.
const LONGEST_PROBE: usize = 1 << 18;
/// An outlier takes so many times as long as the median of the fixed shapes, once there are so many.
const OUTLIER: u64 = 2;
const FEWEST_FOR_A_MEDIAN: usize = 3;
/// So many of the costliest are varied.
const LEADERS: usize = 4;

pub(super) struct Shapes {
    format: Format,
    seed: u64,
    probe_size: u64,
    /// The fixed shapes and the gains that have not been run at full size.
    waiting: Vec<Shape>,
    /// The costliest first.
    leaders: Vec<Shape>,
    /// Those of the fixed shapes' probes, in order.
    times: Vec<u64>,
    pub answers: Answers,
    time_limit: Duration,
    /// Of the runs at full size.
    slowest: Option<(Shape, Duration)>,
    /// How many plans beyond the fixed ones have been run at full size.
    further: usize,
    /// How many have been run as large as the reference manages.
    compared: usize,
}

impl Shapes {
    pub fn new(format: &Format, seed: u64, time_limit: Duration) -> Self {
        let waiting = (0..Plan::FIXED_EXTREMES).map(|number| Shape::extreme(seed, number));
        Self {
            format: format.clone(),
            seed,
            probe_size: (format.largest_count() as f64).powf(PROBE_EXPONENT).ceil() as u64,
            waiting: waiting.collect(),
            leaders: Vec::new(),
            times: Vec::new(),
            answers: Answers::default(),
            time_limit,
            slowest: None,
            further: 0,
            compared: 0,
        }
    }

    pub fn probe_size(&self) -> u64 {
        self.probe_size
    }

    /// After the first probe, which had so many bytes.
    pub fn fit_probes(&mut self, bytes: usize) {
        if bytes > LONGEST_PROBE {
            self.probe_size = self.probe_size.min(bytes.isqrt() as u64).div_ceil(3);
            self.leaders.clear();
        }
    }

    /// Whether this probe is there for its answer too. The others are twice as quick without.
    pub fn needs_answer(number: usize) -> bool {
        number < Plan::FIXED_EXTREMES || number % 4 == 1
    }

    /// The fixed shapes, and then mostly variations.
    pub fn next_probe(&self, number: usize, random: &mut Rng) -> Shape {
        let rank = random.usize(..LEADERS).min(random.usize(..LEADERS));
        let parent = match number % 4 {
            _ if number < Plan::FIXED_EXTREMES => None,
            1 => self.answers.largest(),
            0 => None,
            // Until one stands out, their order is noise, and a fresh shape is as good.
            2 if !self.has_outlier() => None,
            _ => self.leaders.get(rank),
        };
        parent.map_or_else(|| Shape::extreme(self.seed, number), |it| self.variation(it, random))
    }

    pub fn note_probe(&mut self, shape: &Shape, cost: Cost, largest_number: f64) {
        self.answers.note_probe(shape, largest_number);
        let shape = Shape { cost, ..shape.clone() };
        let worst = self.leaders.first().map_or(Cost::default(), |leader| leader.cost);
        if shape.is_fixed() {
            self.times.insert(self.times.partition_point(|&time| time < cost.time), cost.time);
            let same = self.waiting.iter_mut().filter(|other| other.is_same(&shape));
            same.for_each(|same| same.cost = cost);
        } else if cost.is_gain_on(worst) {
            self.waiting.push(shape.clone());
        }
        self.leaders.push(shape);
        self.leaders.sort_by_key(|leader| Reverse(leader.cost));
        self.leaders.truncate(LEADERS);
    }

    pub fn note_full_run(&mut self, shape: &Shape, time: Duration) {
        if time > self.longest_time() {
            self.slowest = Some((shape.clone(), time));
        }
    }

    pub fn longest_time(&self) -> Duration {
        self.slowest.as_ref().map_or(Duration::ZERO, |&(_, time)| time)
    }

    /// Whether the runs at full size have all been well within the time limit.
    pub fn has_time_to_spare(&self) -> bool {
        self.slowest.is_some() && self.longest_time() < self.time_limit / 2
    }

    /// Time is not all that these runs find, so every third keeps to the fixed order. One whose answer
    /// is compared may go to the largest answer. With time to spare, every other one does.
    pub fn next_at_full_size(
        &mut self,
        number: usize,
        is_compared: bool,
        random: &mut Rng,
    ) -> Shape {
        let is_answers_turn = match self.answers.has_record() {
            true => number % 2 == 1 || number > 0 && !self.has_outlier(),
            false => number % 2 == 1 && self.has_time_to_spare(),
        };
        if is_compared
            && is_answers_turn
            && let Some(shape) = self.answers.take()
        {
            self.take_out(&shape);
            return shape;
        }
        let places = 0..self.waiting.len();
        let place = match number % 3 {
            0 => places.min(),
            _ => places.min_by_key(|&place| Reverse(self.waiting[place].cost)),
        };
        if let Some(shape) = place.map(|place| self.waiting.remove(place)) {
            if is_compared {
                self.answers.take_out(&shape);
            }
            return shape;
        }
        // What is costly at the limits need not be so in a probe.
        let parent = match number % 4 {
            0 => None,
            1 => random.choice(&self.leaders),
            _ => self.slowest.as_ref().map(|(shape, _)| shape),
        };
        parent.map(|parent| self.variation(parent, random)).unwrap_or_else(|| {
            self.further += 1;
            Shape::extreme(self.seed, Plan::FIXED_EXTREMES + self.further - 1)
        })
    }

    /// For a shape that has had its turn at full size in another way.
    pub fn take_out(&mut self, shape: &Shape) {
        self.waiting.retain(|other| !other.is_same(shape));
        self.answers.take_out(shape);
    }

    /// For a reference that cannot answer them all: the largest answer, or else the next in order.
    pub fn next_to_compare(&mut self) -> Shape {
        if self.compared > 0
            && self.answers.has_record()
            && let Some(shape) = self.answers.take()
        {
            return shape;
        }
        self.compared += 1;
        Shape::extreme(self.seed, self.compared - 1)
    }

    pub fn has_median(&self) -> bool {
        self.times.len() >= FEWEST_FOR_A_MEDIAN
    }

    pub fn is_outlier(&self, cost: Cost) -> bool {
        self.has_median() && cost.time > OUTLIER * (self.times[self.times.len() / 2] + 1)
    }

    fn has_outlier(&self) -> bool {
        self.leaders.first().is_some_and(|leader| self.is_outlier(leader.cost))
    }

    fn variation(&self, parent: &Shape, random: &mut Rng) -> Shape {
        Shape::new(self.format.vary(&parent.plan, random.u64(..)))
    }

    pub fn has_waiting(&self) -> bool {
        !self.waiting.is_empty()
    }

    /// How many of the fixed shapes have not been run at full size.
    pub fn fixed_left(&self) -> usize {
        self.waiting.iter().filter(|shape| shape.is_fixed()).count()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Probes a program that is ten times as slow for each of these in an input's description.
    /// Returns the description of the next input whose turn goes by cost.
    fn worst_after(probes: usize, weaknesses: &[&str]) -> String {
        let format = Format::parse("", "n: 9..99\na[n]: 1..1e9\nb[n]: 1..1e9").unwrap();
        let describe = |plan: &Plan| format.follow(plan, Duration::from_secs(9)).unwrap();
        let mut shapes = Shapes::new(&format, 1, Duration::MAX);
        let random = &mut Rng::with_seed(1);
        for number in 0..probes {
            let shape = shapes.next_probe(number, random);
            let input = describe(&shape.plan.capped_at(shapes.probe_size()));
            let met = weaknesses.iter().filter(|it| input.shape().contains(*it)).count();
            shapes.note_probe(&shape, Cost { time: 10u64.pow(met as u32), work: 0 }, 0.0);
        }
        describe(&shapes.next_at_full_size(1, false, random).plan).shape().to_owned()
    }

    #[test]
    fn the_costliest_fixed_shape_goes_first() {
        assert!(worst_after(Plan::FIXED_EXTREMES, &["Fibonacci"]).contains("Fibonacci"));
    }

    #[test]
    fn a_shape_that_has_had_its_full_run_gets_no_second_for_its_answer() {
        let format = Format::parse("", "n: 9..99\na[n]: 1..1e9").unwrap();
        let mut shapes = Shapes::new(&format, 1, Duration::MAX);
        let suspect = Shape::extreme(1, 5);
        shapes.note_probe(&suspect, Cost::default(), 1e9);
        shapes.take_out(&suspect);
        assert!(!shapes.next_at_full_size(1, true, &mut Rng::with_seed(1)).is_same(&suspect));
    }

    #[test]
    fn variations_climb_to_the_largest_answer() {
        let format = Format::parse("", "n: 9..99\na[n]: 1..1e9\nb[n]: 1..1e9").unwrap();
        let answer = |plan: &Plan| {
            let input = format.follow(plan, Duration::from_secs(9)).unwrap();
            let traits = ["a a palindrome", "b two-valued"];
            100f64.powi(traits.iter().filter(|it| input.shape().contains(*it)).count() as i32)
        };
        let mut shapes = Shapes::new(&format, 1, Duration::MAX);
        let random = &mut Rng::with_seed(1);
        for number in 0..2000 {
            let shape = shapes.next_probe(number, random);
            shapes.note_probe(&shape, Cost::default(), answer(&shape.plan));
        }
        assert_eq!(answer(&shapes.next_at_full_size(1, true, random).plan), 10_000.0);
    }

    #[test]
    fn variations_climb_to_a_shape_that_no_fixed_one_has() {
        let weaknesses = ["a a palindrome", "b two-valued"];
        assert_eq!(worst_after(500, &weaknesses), "n = 99, a a palindrome, b two-valued");
    }
}
