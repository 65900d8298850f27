//! Numbers and quoted text, as a format spells them.

use std::collections::BTreeSet;

use itertools::Itertools;

/// Whether its digits read better than the arithmetic that gave it.
pub fn is_short(value: i128) -> bool {
    number(value).len() <= 5 + usize::from(value < 0)
}

/// `2e5` for 200000.
pub fn number(value: i128) -> String {
    let digits = value.to_string();
    let leading = digits.trim_end_matches('0');
    let zeros = digits.len() - leading.len();
    if zeros >= 4 { format!("{leading}e{zeros}") } else { digits }
}

pub fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', r"\\").replace('"', "\\\""))
}

/// `2^30` for 1073741823, which is what a strict bound leaves.
pub fn power_above(value: i128) -> Option<String> {
    let above = value.checked_add(1).filter(|above| *above >= 100_000)?;
    if above.count_ones() == 1 {
        Some(format!("2^{}", above.ilog2()))
    } else {
        is_short(above).then(|| number(above))
    }
}

/// Such as `a-z?-`.
pub fn class(members: &BTreeSet<char>) -> String {
    let letters = members.iter().copied().filter(|&it| it != '-').collect_vec();
    let runs = letters.chunk_by(|&a, &b| {
        a.is_ascii_alphanumeric() && b.is_ascii_alphanumeric() && a as u32 + 1 == b as u32
    });
    let text: String = runs
        .map(|run| match run {
            [first, _, _, .., last] => format!("{first}-{last}"),
            short => short.iter().collect(),
        })
        .collect();
    text + if members.contains(&'-') { "-" } else { "" }
}
