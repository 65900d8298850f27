//! Searches whose states are words.

pub mod words;

mod groups;

/// In how many places two words of one length differ: no chain is shorter. O(length).
///
/// ```
/// assert_eq!(algo::words::differing_letters("café", "cake"), 2);
/// ```
pub fn differing_letters(first: &str, second: &str) -> usize {
    first.chars().zip(second.chars()).filter(|(a, b)| a != b).count()
}
