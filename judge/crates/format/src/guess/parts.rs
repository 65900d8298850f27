//! What each block of a layout means, going by its values: an array, a tree, a grid, queries.

use std::ops::Range;

use itertools::Itertools;

use super::edges::Edges;
use super::layout::{Count, Field, Layout, Line, MOST_KINDS, Row, Section, TestLines, integer};
use super::values::{Column, ValueKind, bound};
use super::words::Words;

/// Samples hold small numbers, so it takes this many before "all at most n" means anything.
const VALUES_FOR_A_BOUND: usize = 10;

#[derive(Clone, Debug)]
pub struct GuessedItem {
    pub kind: ValueKind,
    pub length: Option<Length>,
    pub is_sorted: bool,
}

/// Of an array.
#[derive(Clone, Copy, Debug)]
pub enum Length {
    Count(Count),
    /// The value before it on its line.
    Previous,
    /// It changes by one from each of so many rows to the next.
    Triangle {
        rows: Count,
        is_rising: bool,
    },
}

#[derive(Clone, Debug)]
pub enum GuessedPart {
    Line(Vec<GuessedItem>),
    /// Rows of one kind, or of several.
    Rows(Count, Vec<Vec<GuessedItem>>),
    Grid {
        rows: Count,
        columns: Count,
        cells: Words,
        singles: String,
    },
    Parents(Field),
    Tree(Edges, Vec<GuessedItem>),
    Graph(Edges, Count, Vec<GuessedItem>),
}

type Rows<'a> = Vec<(&'a TestLines<'a>, &'a Line<'a>)>;

/// One block, and what it took in every test.
struct Interpreter<'a> {
    tests: &'a [TestLines<'a>],
    index: usize,
    block: Section,
    rows: Rows<'a>,
    earlier: &'a [GuessedPart],
    /// The values that it may depend on. Its own count is the least likely, and comes last.
    places: Vec<Field>,
}

/// A part for each block, or `None` if the values speak against the layout.
pub fn parts<'a>(layout: &Layout, tests: &'a [TestLines<'a>]) -> Option<Vec<GuessedPart>> {
    let mut parts = Vec::new();
    for (index, &block) in layout.blocks.iter().enumerate() {
        let own = block.count.and_then(Count::place);
        let places = layout.places(index).filter(|&place| Some(place) != layout.test_count());
        let places = places.sorted_by_key(|&place| Some(place) == own).collect();
        // Tests share the lines above the repeat.
        let distinct = tests.iter().dedup_by(|a, b| std::ptr::eq(a[index], b[index]));
        let rows = distinct.flat_map(|test| test[index].iter().map(move |line| (test, line)));
        let reader =
            Interpreter { tests, index, block, rows: rows.collect(), earlier: &parts, places };
        parts.push(reader.part()?);
    }
    Some(parts)
}

impl<'a> Interpreter<'a> {
    fn part(&self) -> Option<GuessedPart> {
        self.rows.first()?;
        let items = match self.block.row {
            Row::Values(width) => self.values(&self.rows, 0..width),
            Row::Array(length) => vec![self.array(0, Length::Count(length))],
            Row::Triangle { is_rising } => {
                let rows = self.block.count?;
                return Some(GuessedPart::Rows(
                    rows,
                    vec![vec![self.array(0, Length::Triangle { rows, is_rising })]],
                ));
            }
            Row::Counted(before) => {
                let mut items = self.values(&self.rows, 0..before);
                items.push(self.array(before, Length::Previous));
                items
            }
            Row::Text => {
                let lines = self.rows.iter().map(|(_, line)| line.join(" ")).collect_vec();
                let lines = lines.iter().map(String::as_str).collect_vec();
                vec![ValueKind::Text(Words::of(&lines, None)).into()]
            }
            Row::Query => return self.queries().filter(|_| !self.widths().all_equal()),
        };
        let Some(count) = self.block.count else {
            return Some(self.parents().unwrap_or(GuessedPart::Line(items)));
        };
        let special = self.grid(count, &items).or_else(|| self.edges(count));
        let special = special.or_else(|| self.queries().filter(|_| self.starts_with_kinds()));
        Some(special.unwrap_or(GuessedPart::Rows(count, vec![items])))
    }

    fn widths(&self) -> impl Iterator<Item = usize> {
        self.rows.iter().map(|(_, line)| line.len())
    }

    fn values(&self, rows: &Rows<'a>, positions: Range<usize>) -> Vec<GuessedItem> {
        let mut kinds = Vec::new();
        for position in positions.clone() {
            let column = rows.iter().map(|&(test, line)| (test, line[position])).collect();
            let mut kind = ValueKind::of(&column, &self.places);
            if let ValueKind::Integer(numbers) = &mut kind {
                numbers.bound = self.bound_of_value(&column, position);
            }
            kinds.push(kind);
        }
        if let [ValueKind::Integer(left), ValueKind::Integer(right), ..] = &mut kinds[..] {
            let first = positions.start;
            let gap = |line: &Line| Some(integer(line[first + 1])? - integer(line[first])?);
            let least_gap = rows.iter().filter_map(|(_, line)| gap(line)).min();
            let are_indices = self.block.count.is_some() && right.bound.is_some();
            let is_evident = are_indices || rows.len() >= 3 && positions.len() == 2;
            if left.bound == right.bound && is_evident && positions.len() <= 3 && right.most > 1 {
                // A range of indices may nearly always be a single place.
                let widest = i128::from(!are_indices);
                right.above_previous = least_gap.filter(|&gap| gap >= 0).map(|gap| gap.min(widest));
            }
        }
        kinds.into_iter().map(GuessedItem::from).collect()
    }

    fn bound_of_value(&self, column: &Column, position: usize) -> Option<Count> {
        let Some(count) = self.block.count else {
            // As in `n k`. Whether the bound is a size at all is known only later.
            let beside = (0..position).map(|index| Field { block: self.index, index });
            return bound(column, &self.places.iter().copied().chain(beside).collect_vec(), false);
        };
        let is_from_zero = self.rows.iter().any(|(_, line)| line.get(1) == Some(&"0"));
        bound(column, &self.places, is_from_zero)
            .filter(|bound| bound.place() != count.place() || column.len() >= VALUES_FOR_A_BOUND)
    }

    /// The values of each row from position `first` on.
    fn array(&self, first: usize, length: Length) -> GuessedItem {
        let arrays = || self.rows.iter().map(|&(test, line)| (test, &line[first..]));
        let column: Column = arrays()
            .flat_map(|(test, words)| words.iter().map(move |&word| (test, word)))
            .collect();
        let mut item =
            GuessedItem { length: Some(length), ..ValueKind::of(&column, &self.places).into() };
        let ValueKind::Integer(numbers) = &mut item.kind else { return item };
        let arrays = arrays().map(|(_, words)| words.iter().filter_map(|word| integer(word)));
        let arrays = arrays.map(Vec::from_iter).collect_vec();
        let least = numbers.least;
        let pairs = column.len().saturating_sub(arrays.len());
        let counts_up =
            |array: &Vec<i128>| array.iter().copied().sorted().eq((least..).take(array.len()));
        let are_sorted = arrays.iter().all(|array| array.is_sorted());
        if (0..=1).contains(&least) && pairs >= 3 && arrays.iter().all(counts_up) {
            // `1 2 3 4 5` is what any author would write.
            if !are_sorted {
                item.kind = ValueKind::Permutation { first: least };
            }
        } else {
            let telling =
                arrays.iter().filter(|array| !counts_up(array) && !array.iter().all_equal());
            item.is_sorted = are_sorted && telling.map(|array| array.len() - 1).sum::<usize>() >= 6;
            let is_evident = first > 0 || column.len() >= VALUES_FOR_A_BOUND;
            numbers.bound = bound(&column, &self.places, false).filter(|_| is_evident);
        }
        item
    }

    fn parents(&self) -> Option<GuessedPart> {
        let Row::Array(Count::OneLess(vertices)) = self.block.row else { return None };
        let is_parent =
            |(word, last): (&&str, i128)| integer(word).is_some_and(|it| (1..=last).contains(&it));
        let is_tree = self.rows.iter().all(|(_, line)| line.iter().zip(1..).all(is_parent));
        is_tree.then_some(GuessedPart::Parents(vertices))
    }

    fn grid(&self, rows: Count, items: &[GuessedItem]) -> Option<GuessedPart> {
        let [GuessedItem { kind: ValueKind::Word(words), length: None, .. }] = items else {
            return None;
        };
        let columns = words.length.filter(|&length| length != Count::Fixed(1))?;
        let occurs_once = |letter: char| {
            let times = |test: &TestLines| -> usize {
                test[self.index].iter().map(|line| line[0].matches(letter).count()).sum()
            };
            self.tests.iter().all(|test| times(test) == 1)
        };
        let is_map = words.letters.iter().any(|letter| "#.".contains(*letter));
        let marks = words.letters.iter().copied().filter(|&it| is_map && !"#.*".contains(it));
        let singles: String = marks.filter(|&mark| occurs_once(mark)).collect();
        let mut cells = words.clone();
        cells.letters.retain(|&letter| !singles.contains(letter));
        Some(GuessedPart::Grid { rows, columns, cells, singles })
    }

    fn edges(&self, count: Count) -> Option<GuessedPart> {
        let Row::Values(width @ 2..=4) = self.block.row else { return None };
        let weights = || {
            let mut items = self.values(&self.rows, 2..width);
            for item in &mut items {
                if let ValueKind::Integer(numbers) = &mut item.kind {
                    numbers.bound = None;
                    numbers.above_previous = None;
                }
            }
            items
        };
        match count {
            Count::OneLess(vertices) => {
                let edges = Edges::of(self.tests, self.index, vertices)?;
                edges.is_connected.then(|| GuessedPart::Tree(edges, weights()))
            }
            Count::Value(size) if size.index > 0 => {
                let edges = Edges::of(self.tests, self.index, Field { index: 0, ..size })?;
                // After an array or a tree, pairs of numbers are more often queries.
                let is_first = self.index == size.block + 1;
                let has_edges = |part: &GuessedPart| {
                    !matches!(part, GuessedPart::Line(_) | GuessedPart::Rows(..))
                };
                let is_graph = match is_first {
                    true => !(edges.has_loops && (edges.is_ordered || self.starts_with_kinds())),
                    false => {
                        let is_query =
                            edges.is_ordered || edges.has_loops || self.starts_with_kinds();
                        !is_query && !self.earlier.iter().any(has_edges)
                    }
                };
                is_graph.then(|| GuessedPart::Graph(edges, count, weights()))
            }
            _ => None,
        }
    }

    /// Whether rows of one width start like `1` and `2`, or like `add` and `sum`.
    fn starts_with_kinds(&self) -> bool {
        let Row::Values(width @ 2..) = self.block.row else { return false };
        let kinds = self.rows.iter().map(|(_, line)| line[0]).unique().take(MOST_KINDS + 1);
        let kinds = kinds.sorted().collect_vec();
        let has_subject = self.places.len() > 1;
        match kinds[..] {
            ["0", "1"] | ["1", "2"] => has_subject && width > 2,
            ["1", "2", "3"] => has_subject && width > 2 && self.rows.len() > 5,
            _ => {
                let is_word = |kind: &&str| kind.parse::<f64>().is_err();
                kinds.iter().all(is_word) && kinds.len() < self.rows.len() && kinds.len() <= 4
            }
        }
    }

    fn queries(&self) -> Option<GuessedPart> {
        let by_kind = self.rows.iter().copied().into_group_map_by(|(_, line)| line[0]);
        let kinds = by_kind.into_iter().sorted_by_key(|(kind, _)| *kind).map(|(kind, rows)| {
            let width = rows.iter().map(|(_, line)| line.len()).all_equal_value().ok()?;
            let is_kind = integer(kind).is_none_or(|kind| (0..=MOST_KINDS as i128).contains(&kind));
            let mut items = self.values(&rows, 1..width);
            items.insert(0, ValueKind::Literal(kind.to_owned()).into());
            is_kind.then_some(items)
        });
        let kinds: Vec<_> = kinds.collect::<Option<_>>()?;
        // In `1 x`, `2 x y` and `3 x y z` the first value is rather a count.
        let is_count = |(_, line): &(_, &Line)| integer(line[0]) == Some(line.len() as i128 - 1);
        let are_lists = self.rows.iter().all(is_count) && self.widths().any(|width| width > 3);
        // Lines that all differ would fit as well as any.
        let most_kinds = MOST_KINDS.min(self.rows.len().saturating_sub(1).max(4));
        (kinds.len() <= most_kinds && !are_lists)
            .then_some(GuessedPart::Rows(self.block.count?, kinds))
    }
}

impl From<ValueKind> for GuessedItem {
    fn from(kind: ValueKind) -> Self {
        Self { kind, length: None, is_sorted: false }
    }
}
