//! Finds the groups of words that fit one wildcard pattern, such as `c?t`.
//!
//! Sorted words that differ only in their last letter stand together. A stable sort on that letter
//! makes it count first, and the one before it last. So one pass of a radix sort brings the groups
//! of each place together in turn:
//!
//! ```text
//! by letters 1 2 3    cat cob cot cut dot     co?
//! by letters 3 1 2    cob cat cot cut dot     c?t
//! by letters 2 3 1    cat cob cot dot cut     ?ot
//! ```
//!
//! That suits short ASCII words, each of which is one `u64`. Longer words have too many places.
//! But neighbours agree in their first half or in their second, so they are sorted on one half and
//! split on the other in turn, which drops a word as soon as no other agrees with it.

use std::mem;

use crate::collections::hash::QuickHash;
use crate::collections::lists::Lists;
use crate::names::Names;

/// So few words are quicker to compare in pairs than to sort.
const FEW_WORDS: usize = 8;

/// A word, and the part of it in which it may still differ from the words beside it.
type Window<'a> = (u32, &'a str);

/// In how many places two words of one length differ: no chain is shorter. O(length).
///
/// ```
/// assert_eq!(algo::words::differing_letters("café", "cake"), 2);
/// ```
pub fn differing_letters(first: &str, second: &str) -> usize {
    first.chars().zip(second.chars()).filter(|(a, b)| a != b).count()
}

/// The words of each pattern that more than one fits.
pub(crate) fn find(words: &Names) -> Lists<u32> {
    let length = |word: u32| match &words[word] {
        text if text.is_ascii() => text.len() as u32,
        text => text.chars().count() as u32,
    };
    let lengths: Vec<u32> = (0..words.len() as u32).map(length).collect();
    let longest = lengths.iter().max().map_or(0, |&it| it as usize);
    let by_length = Lists::group(longest + 1, lengths.into_iter().zip(0..));
    // Room enough for a real dictionary: growing would touch twice the memory.
    let members = Lists::with_capacity(words.len(), 3 * words.len());
    let mut groups = Groups { members, hash: QuickHash::default() };
    for length in (1..=longest).filter(|&length| by_length[length].len() > 1) {
        let windows = by_length[length].iter().map(|&word| (word, &words[word]));
        if length <= 8 && windows.clone().all(|window| window.1.len() == length) {
            let pack = |text: &str| text.bytes().fold(0, |all, it| all << 8 | u64::from(it));
            let packed: Vec<u64> = windows.map(|window| pack(window.1)).collect();
            groups.sort(&by_length[length], &packed, length);
        } else {
            groups.split(&windows.collect::<Vec<_>>(), length);
        }
    }
    groups.members
}

struct Groups {
    members: Lists<u32>,
    hash: QuickHash,
}

impl Groups {
    /// Finds the groups among `words` of `length` bytes, which are `packed` into a `u64` each.
    #[inline(never)]
    fn sort(&mut self, words: &[u32], packed: &[u64], length: usize) {
        let mut order: Vec<u32> = (0..words.len() as u32).collect();
        order.sort_unstable_by_key(|&index| packed[index as usize]);
        let mut starts = vec![0; words.len() + 1];
        // Places count from the last letter, which is the lowest byte.
        for place in 0..length {
            let pattern = |index: u32| packed[index as usize] | 0xFF << (8 * place);
            let mut runs = 0;
            let mut last = 0;
            for (start, &index) in (0..).zip(&order) {
                // Whether a run starts is hard to predict, so it moves an index, not a branch.
                starts[runs] = start;
                runs += usize::from(mem::replace(&mut last, pattern(index)) != last);
            }
            starts[runs] = words.len() as u32;
            for run in starts[..=runs].windows(2).filter(|run| run[1] - run[0] > 1) {
                let members = &order[run[0] as usize..run[1] as usize];
                self.members.push(members.iter().map(|&index| words[index as usize]));
            }
            if place + 1 < length {
                let letter = |index: u32| (packed[index as usize] >> (8 * place)) as u32 & 0xFF;
                order = Lists::group(256, order.iter().map(|&it| (letter(it), it))).into_values();
            }
        }
    }

    /// Finds the groups among words that agree outside their windows of `length` letters.
    fn split(&mut self, windows: &[Window], length: usize) {
        if length == 1 && windows.len() > 1 {
            return self.add(windows);
        } else if windows.len() <= FEW_WORDS {
            for (index, &first) in windows.iter().enumerate() {
                for &second in &windows[..index] {
                    if differing_letters(first.1, second.1) == 1 {
                        self.add(&[first, second]);
                    }
                }
            }
            return;
        }
        let mut agreeing = Vec::new();
        for &front_agrees in &[true, false] {
            let rest = if front_agrees { length - length / 2 } else { length / 2 };
            // The half that must agree, and the other. The low half of an entry is an index.
            let halves = |entry: u64| {
                let text = windows[entry as u32 as usize].1;
                match text.split_at(letter_offset(text, length, length / 2)) {
                    (front, back) if front_agrees => (front, back),
                    (front, back) => (back, front),
                }
            };
            let entry = |index| self.hash.of(halves(index).0) << 32 | index;
            let mut order: Vec<u64> = (0..windows.len() as u64).map(entry).collect();
            order.sort_unstable();
            let mut start = 0;
            while let Some(&first) = order.get(start) {
                agreeing.clear();
                let key = halves(first).0;
                for next in start..order.len() {
                    if order[next] >> 32 != first >> 32 {
                        break;
                    }
                    // A word that only shares the hash stays behind for a run of its own.
                    let (half, other_half) = halves(order[next]);
                    if half.bytes().eq(key.bytes()) {
                        agreeing.push((windows[order[next] as u32 as usize].0, other_half));
                        order.swap(start + agreeing.len() - 1, next);
                    }
                }
                start += agreeing.len();
                self.split(&agreeing, rest);
            }
        }
    }

    fn add(&mut self, members: &[Window]) {
        self.members.push(members.iter().map(|window| window.0));
    }
}

/// The byte at which letter `index` starts, in a text of `length` letters.
fn letter_offset(text: &str, length: usize, index: usize) -> usize {
    if text.len() == length {
        return index;
    }
    text.chars().take(index).map(char::len_utf8).sum()
}
