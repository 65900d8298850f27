//! The inputs that tracing leads to.
//!
//! Which inputs get traced depends on timing. So these are kept apart from the other small inputs,
//! whose row a seed decides.

use std::collections::VecDeque;
use std::sync::Arc;

use fastrand::Rng;
use judge_format::Input;

use super::draw::Recipe;
use crate::Clues;
use crate::tracing::{Feedback, TRACES_TO_HALVE};

const MOST_KEPT: usize = 256;
const CROSSED_SHARE: f64 = 0.15;

#[derive(Default)]
pub(super) struct GuidedInputs {
    /// Those that reached new code, the latest last.
    kept: VecDeque<Arc<Input>>,
    leads: VecDeque<Arc<[u8]>>,
    /// How many were drawn since an input last reached new code.
    stale: usize,
}

impl GuidedInputs {
    /// From 1 while they are paying, down to 0 if there are none.
    pub fn promise(&self) -> f64 {
        match (self.leads.is_empty(), self.kept.is_empty()) {
            (false, _) => 1.0,
            (_, false) => 1.0 / (1.0 + self.stale as f64 / TRACES_TO_HALVE),
            _ => 0.0,
        }
    }

    pub fn learn(&mut self, input: &Arc<Input>, feedback: &Feedback) {
        self.leads.extend(feedback.leads.iter().map(|lead| Arc::from(&lead[..])));
        if feedback.has_new_code && input.text().len() <= Clues::LONGEST_INPUT {
            if self.kept.len() == MOST_KEPT {
                self.kept.pop_front();
            }
            self.kept.push_back(input.clone());
            self.stale = 0;
        }
    }

    /// What was found late is rare, and is picked most.
    pub fn next(&mut self, random: &mut Rng) -> Recipe {
        if let Some(lead) = self.leads.pop_front() {
            return Recipe::Saved(lead);
        }
        self.stale += 1;
        let is_crossed = random.f64() < CROSSED_SHARE;
        let mut pick = || {
            let places = 0..self.kept.len();
            self.kept[random.usize(places.clone()).max(random.usize(places))].clone()
        };
        if is_crossed { Recipe::Crossed(pick(), pick()) } else { Recipe::Mutated(pick()) }
    }
}
