//! A draft of a format, guessed from a few inputs.
//!
//! First come the layouts that fit every input: which value counts which lines. Then the values
//! say what each block is, and how well the layout explains them. The likeliest draft that accepts
//! all the inputs wins.

mod edges;
mod layout;
mod limits;
mod parts;
mod roles;
mod search;
mod values;
mod words;
mod write;

use itertools::Itertools;

use super::Format;
use layout::{Field, Layout, Line};
use roles::Purposes;
pub use words::{guess_class, guess_pattern};

/// How many of the smallest inputs propose layouts. The others only have to fit them.
const PROPOSING_INPUTS: usize = 8;
const PROPOSING_BYTES: usize = 20_000;
/// A dearer draft lists the input more than it describes it.
const MAX_COST: i32 = 130;

/// A format that all of `inputs` satisfy, each line ending in `# guessed`, if one can be found.
///
/// Samples do not show the limits, so the draft has those that statements usually set.
///
/// ```
/// let draft = judge_format::guess(&["3\n5 -1 4\n"]).unwrap();
/// assert_eq!(draft, "n: 1..1e5        # guessed\na[n]: -1e9..1e9  # guessed\n");
/// ```
pub fn guess(inputs: &[impl AsRef<str>]) -> Option<String> {
    let texts = inputs.iter().map(AsRef::as_ref).sorted_by_key(|text| text.len()).collect_vec();
    let inputs = texts.iter().map(|text| lines(text)).collect_vec();
    let is_small = |&(index, text): &(usize, &&str)| index == 0 || text.len() < PROPOSING_BYTES;
    let few = &inputs[..texts.iter().enumerate().take(PROPOSING_INPUTS).filter(is_small).count()];
    if few.first()?.is_empty() {
        return None;
    }
    let layouts = search::layouts(&few.iter().map(Vec::as_slice).collect_vec());
    let ranked =
        layouts.iter().filter_map(|(cost, layout)| Some((cost + draft(layout, few)?.0, layout)));
    let likely = ranked.filter(|&(cost, _)| cost <= MAX_COST).sorted();
    let mut drafts = likely.filter_map(|(_, layout)| Some(mark(&draft(layout, &inputs)?.1)));
    drafts.find(|draft| accepts(draft, &texts))
}

fn lines(text: &str) -> Vec<Line<'_>> {
    let lines = text.lines().map(|line| line.split_ascii_whitespace().collect_vec());
    lines.filter(|line| !line.is_empty()).collect()
}

/// The lines of a format with this layout, and what its values add to the layout's cost.
fn draft(layout: &Layout, inputs: &[Vec<Line>]) -> Option<(i32, Vec<String>)> {
    let split: Vec<_> = inputs.iter().map(|input| layout.split(input)).collect::<Option<_>>()?;
    let tests = split.concat();
    let parts = parts::parts(layout, &tests)?;
    let roles = Purposes::of(layout, &parts, &tests);
    let sum = |place: Field| {
        let sums = split.iter().map(|tests| tests.iter().filter_map(|it| place.value(it)).sum());
        sums.max().unwrap_or(0)
    };
    let tests = split.iter().map(Vec::len).max()?;
    let largest = write::Totals { tests, sum: &sum, last_line: inputs[0].last()? };
    Some((roles.cost(), write::lines(layout, &parts, &roles, &largest)))
}

fn mark(lines: &[String]) -> String {
    let width = lines.iter().map(|line| line.chars().count()).max().unwrap_or(0);
    lines.iter().map(|line| format!("{line:width$}  # guessed\n")).collect()
}

fn accepts(draft: &str, inputs: &[&str]) -> bool {
    let format = Format::parse("the draft", draft);
    format.is_ok_and(|format| inputs.iter().all(|input| format.validate(input.as_bytes()).is_ok()))
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn it_sees_triangles_powers_of_two_and_patterns() {
        for (sample, expected) in [
            ("4/5 6 7/8 9/3", "n: 1..500/repeat n-1 as i { a[n-i]: 1..1e9 }"),
            ("3/7/5 8/9 4 6", "n: 1..500/repeat n as i { a[i]: 1..1e9 }"),
            ("3/9 4 6/5 8/7", "n: 1..500/repeat n as i { a[n-i+1]: 1..1e9 }"),
            ("3/5 9 2 6 15 3 5 8", "n: 1..17/a[2^n]: 1..1e9"),
            ("3/abbabaab", "n: 1..17/s: word 2^n \"a-z\""),
            (
                "2/07:15am/11:40pm",
                "n: 1..1e5/repeat n { s: pattern \"[0-9]{2}:[0-9]{2}[a-z]{2}\" }",
            ),
            ("2/5 9 2 6", "n: 1..1e5/a[2*n]: 1..1e9"),
            (
                "2/1/4 7/3/5 9 2 6 15 3 5 8",
                "t: 1..1e4/repeat t {/n: 1..17/a[2^n]: 1..1e9/}/sum 2^n <= 2^18",
            ),
        ] {
            let draft = guess(&[sample.replace('/', "\n")]).unwrap();
            let mut lines = draft.lines().map(|line| line.trim_end_matches("# guessed").trim());
            assert_eq!(lines.join("/"), expected);
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 100,
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn odd_inputs_get_a_draft_that_accepts_them_or_none(
            inputs in vec(r#"(([0-3]|-1|9{19}|1\.5|[a#"\\é-]{1,2})[ \n]){1,7}"#, 1..3),
        ) {
            if let Some(draft) = guess(&inputs) {
                let format = Format::parse("draft", &draft).unwrap();
                prop_assert!(format.is_guessed());
                prop_assert!(inputs.iter().all(|input| format.validate(input.as_bytes()).is_ok()));
            }
        }
    }
}
