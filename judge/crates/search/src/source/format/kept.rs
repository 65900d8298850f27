//! The inputs that are worth mutating. Their number is bounded.

use std::collections::BTreeMap;
use std::sync::Arc;

use fastrand::Rng;
use itertools::Itertools;
use judge_format::Input;

const MOST_SURVIVORS: usize = 64;
const MOST_OF_A_KIND: usize = 4;
/// Beyond so many, words are data rather than kinds of answer.
const MOST_WORDS: usize = 8;

/// Something that an answer has. One answer is of several kinds.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum AnswerKind {
    /// The number of binary digits in its number of tokens.
    Length(u32),
    /// A number from -1 to 7.
    Exactly(i8),
    /// Of a larger one, how many binary digits it has.
    Digits {
        count: usize,
        is_negative: bool,
    },
    Word(String),
}

/// An even sample of the inputs that were offered.
#[derive(Default)]
struct Reservoir {
    inputs: Vec<Arc<Input>>,
    offered: usize,
}

#[derive(Default)]
pub(super) struct Kept {
    pub samples: Vec<Arc<Input>>,
    survivors: Reservoir,
    by_answer: BTreeMap<AnswerKind, Reservoir>,
}

impl Kept {
    pub fn is_empty(&self) -> bool {
        self.samples.is_empty() && self.survivors.inputs.is_empty() && self.by_answer.is_empty()
    }

    /// For an input that was accepted where most are dropped.
    pub fn add_survivor(&mut self, input: &Arc<Input>, random: &mut Rng) {
        self.survivors.offer(input, MOST_SURVIVORS, random);
    }

    pub fn add_answered(&mut self, input: &Arc<Input>, answer: &str, random: &mut Rng) {
        let is_word = |kind: &AnswerKind| matches!(kind, AnswerKind::Word(_));
        for kind in kinds_of(answer) {
            let words = self.by_answer.keys().rev().take_while(|kind| is_word(kind));
            if !is_word(&kind) || self.by_answer.contains_key(&kind) || words.count() < MOST_WORDS {
                self.by_answer.entry(kind).or_default().offer(input, MOST_OF_A_KIND, random);
            }
        }
    }

    /// Rare kinds of answer are picked most.
    pub fn pick(&self, random: &mut Rng) -> Option<Arc<Input>> {
        let kinds = (0..3).filter_map(|_| random.choice(self.by_answer.values()));
        let rare = kinds.min_by_key(|kind| kind.offered).map_or(&[][..], |kind| &kind.inputs);
        let survivors = &self.survivors.inputs[..];
        let groups = [&self.samples, survivors, survivors, rare, rare];
        let group = random.choice(groups.into_iter().filter(|it| !it.is_empty()).collect_vec())?;
        random.choice(group).cloned()
    }
}

impl Reservoir {
    fn offer(&mut self, input: &Arc<Input>, room: usize, random: &mut Rng) {
        self.offered += 1;
        if self.inputs.len() < room {
            self.inputs.push(input.clone());
        } else if let Some(place) = self.inputs.get_mut(random.usize(..self.offered)) {
            *place = input.clone();
        }
    }
}

fn kinds_of(answer: &str) -> impl Iterator<Item = AnswerKind> {
    let tokens = answer.split_ascii_whitespace();
    let length = AnswerKind::Length(usize::BITS - tokens.clone().count().leading_zeros());
    let kinds =
        tokens.map(|token| match token.split('.').next().unwrap_or(token).parse::<i128>() {
            Ok(number @ -1..=7) => AnswerKind::Exactly(number as i8),
            Ok(number) => {
                let count = number.unsigned_abs().ilog2() as usize + 1;
                AnswerKind::Digits { count, is_negative: number < 0 }
            }
            Err(_) => AnswerKind::Word(token.replace(|letter: char| letter.is_ascii_digit(), "")),
        });
    kinds.chain([length]).unique()
}

#[cfg(test)]
mod tests {
    use judge_format::Format;

    use super::*;

    #[test]
    fn new_kinds_of_answer_are_kept_in_bounded_room() {
        let format = Format::parse("format.txt", "1..9").unwrap();
        let input = &Arc::new(format.read("1".into()).unwrap());
        let mut kept = Kept::default();
        let random = &mut Rng::with_seed(1);
        let answers = ["No", "No", "Yes", "57", "45", "-1", "57 45", "45 57"];
        let kinds = answers.map(|answer| {
            kept.add_answered(input, answer, random);
            kept.by_answer.len()
        });
        assert_eq!(kinds, [2, 2, 3, 4, 4, 5, 6, 6]);
        for length in 1..1000 {
            kept.add_answered(input, &"a".repeat(length), random);
            kept.add_survivor(input, random);
        }
        assert!(Arc::strong_count(input) < 100);
    }
}
