//! Damaged copies of a text, for testing whatever parses it.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed, TestRunner};

/// What tends to matter to a parser.
#[rustfmt::skip]
const FRAGMENTS: &[&str] = &[
    "", "", "", " ", "\n", "\r", "\r\n", "\0", "\"", "'", "\\", "#", ":", "::", "=", ",", ";", "<", ">", "[",
    "]", "{}", "()", "/*", "//", "/", "&", "$", "*", "!", "|", ".", "-", "A", "é", "\u{feff}", "\u{1b}[2J",
    "0", "1", "9", "-1", "null", "4294967296", "99999999999999999999",
];

/// Calls `check` on `sample` with parts of it cut, repeated or replaced; the same on every run.
pub fn for_damaged(sample: &str, check: impl Fn(&[u8])) {
    for_some_damaged(sample.as_bytes(), 400, check);
}

/// The same with only so many copies, for checks that start a process.
pub fn for_some_damaged(sample: &[u8], cases: u32, check: impl Fn(&[u8])) {
    let fragment = prop_oneof![
        9 => select(FRAGMENTS).prop_map(|text| text.as_bytes().to_vec()),
        1 => any::<u8>().prop_map(|byte| vec![byte]),
    ];
    let splice = (any::<Index>(), -8..8isize, fragment);
    let splices = prop::collection::vec(splice, 1..4);
    let cut = prop::option::weighted(0.25, any::<Index>());
    let mut runner = TestRunner::new(Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    });
    let result = runner.run(&(splices, cut), |(splices, cut)| {
        let mut bytes = sample.to_vec();
        for (place, skip, fragment) in splices {
            let start = place.index(bytes.len() + 1);
            let resume = start.saturating_add_signed(skip).min(bytes.len());
            bytes = [&bytes[..start], &fragment, &bytes[resume..]].concat();
        }
        if let Some(cut) = cut {
            bytes.truncate(cut.index(bytes.len() + 1));
        }
        check(&bytes);
        Ok(())
    });
    result.unwrap();
}
