use algo::names::Names;
use algo::words::WordGraph;
use itertools::Itertools;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;

use crate::{is_walk, naive_distances, seeded};

fn are_neighbours(first: &str, second: &str) -> bool {
    let differences = first.chars().zip(second.chars()).filter(|(a, b)| a != b);
    first.chars().count() == second.chars().count() && differences.count() == 1
}

/// Lists of small groups, which are linked in pairs, and of large ones, which become vertices.
fn lists() -> impl Strategy<Value = Vec<String>> {
    let mixed = "[abé日]{1,3}|[ab]{5}|[aé]longer[ab]{2}middle[a日]";
    let ascii = "[a-l][ab]?|[ab]{4}|[ab]the[ab]{3}[\0z]|[ab]seven[ab]{3}";
    prop_oneof![
        vec(mixed, 1..120),
        vec(ascii, 1..120),
        vec("[a-cé]{4}", 1..120),
        vec("[a-zα-ω][a-c]?", 1..120)
    ]
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn links_and_chains_equal_naive_ones(list in lists(), bound in 0..5u32) {
        let mut words = Names::new();
        let numbers = list.iter().map(|word| words.add(word)).unique().collect_vec();
        let pairs = numbers.iter().copied().cartesian_product(numbers.clone());
        let links = pairs.filter(|&(a, b)| are_neighbours(&words[a], &words[b])).collect_vec();
        let graph = WordGraph::new(&words);
        let found = numbers.iter().flat_map(|&a| graph.neighbours(a).map(move |b| (a, b)));
        prop_assert_eq!(&found.sorted().collect_vec(), &links);

        let mut searcher = graph.searcher();
        let near = searcher.distances(0, bound);
        for (word, steps) in (0..).zip(naive_distances(words.len(), &links, &[0])) {
            let chain = searcher.shortest_chain(0, word);
            prop_assert_eq!(graph.connected(0, word), steps.is_some());
            prop_assert_eq!(chain.as_ref().map(|chain| chain.len() as u32 - 1), steps);
            prop_assert!(chain.iter().all(|chain| is_walk(chain, 0, word, &links)));
            let by_astar = graph.astar_chain(&words, 0, word);
            prop_assert_eq!(by_astar.as_ref().map(|chain| chain.len() as u32 - 1), steps);
            let by_dfs = graph.dfs_chain(0, word);
            prop_assert_eq!(by_dfs.is_some(), steps.is_some());
            for chain in by_astar.iter().chain(&by_dfs) {
                prop_assert!(is_walk(chain, 0, word, &links) && chain.iter().all_unique());
            }
            let listed = near.iter().filter(|found| found.0 == word).map(|found| found.1);
            prop_assert!(listed.eq(steps.filter(|&steps| steps <= bound)));
        }
    }

    /// There are enough pairs for sweeps, and for a search to take over the bit of another.
    #[test]
    fn many_chains_equal_single_ones(
        list in prop_oneof![lists(), vec("[a-e]{4}", 60..200)],
        ends in vec(any::<(Index, Index)>(), 0..900),
    ) {
        let mut words = Names::new();
        let numbers = list.iter().map(|word| words.add(word)).collect_vec();
        let pairs = ends.iter().map(|(from, to)| (*from.get(&numbers), *to.get(&numbers)));
        compare_with_single_chains(&words, &pairs.collect_vec());
    }
}

#[test]
fn a_chain_that_is_too_long_for_sweeps_is_still_found() {
    // "000", "100", "110", "111", "211" and so on form one path.
    let mut words = Names::new();
    let letter = |index: u32| char::from_u32(0x100 + index / 3).unwrap();
    for index in 0..150 {
        words.add(&[index + 2, index + 1, index].map(letter).iter().collect::<String>());
    }
    let near = (0..600).map(|index| (index % 100, index % 100 + 30));
    compare_with_single_chains(&words, &near.chain((0..50).map(|from| (from, 149))).collect_vec());
}

fn compare_with_single_chains(words: &Names, pairs: &[(u32, u32)]) {
    let graph = WordGraph::new(words);
    let mut searcher = graph.searcher();
    for (&(from, to), chain) in pairs.iter().zip_eq(searcher.shortest_chains(pairs)) {
        let single = searcher.shortest_chain(from, to);
        assert_eq!(chain.as_ref().map(Vec::len), single.as_ref().map(Vec::len));
        if let Some(chain) = chain {
            assert_eq!((chain[0], chain[chain.len() - 1]), (from, to));
            assert!(chain.windows(2).all(|step| are_neighbours(&words[step[0]], &words[step[1]])));
        }
    }
}
