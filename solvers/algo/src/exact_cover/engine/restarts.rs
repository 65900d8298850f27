//! Finds one solution of a problem in which a wrong early choice can cost for ever.
//!
//! Items that caused dead ends weigh more, and are branched on sooner. The search starts afresh
//! after a growing number of dead ends, keeping the weights. This is the dom/wdeg heuristic of
//! Boussemart and others, with geometric restarts.

use crate::collections::hash::mix;
use crate::exact_cover::engine::GaveUp;
use crate::exact_cover::engine::counters::Counters;
use crate::exact_cover::engine::matrix::Matrix;

pub(crate) fn first(matrix: &Matrix, effort: u64) -> Result<Option<Vec<u32>>, GaveUp> {
    let mut state = Counters::new(matrix);
    let mut weights = vec![1f32; matrix.primary];
    let mut decisions = Vec::new();
    let (mut dead_ends, mut allowed) = (0, 100);
    while state.work + state.scanned / 2 <= effort {
        if let Err(item) = state.propagate() {
            weights[item as usize] += 1.0;
            dead_ends += 1;
            let (checkpoint, option) = match decisions.pop() {
                Some(decision) => decision,
                None => return Ok(None),
            };
            state.rewind(checkpoint);
            state.forbid(option);
            if dead_ends > allowed && !decisions.is_empty() {
                state.rewind(decisions[0].0);
                decisions.clear();
                (dead_ends, allowed) = (0, allowed + allowed / 8);
            }
            continue;
        }
        // Positive floats sort as their bits do.
        let ease = |item: u32, choices: u32| (choices as f32 / weights[item as usize]).to_bits();
        let item = match state.best_item(ease) {
            Some(item) => item,
            None => return Ok(Some(state.chosen)),
        };
        let options: Vec<u32> = state.live_options(item).collect();
        state.scanned += 8 * options.len() as u64;
        let option = options[mix(state.work) as usize % options.len()];
        decisions.push((state.checkpoint(), option));
        state.choose(option);
    }
    Err(GaveUp)
}
