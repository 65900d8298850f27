//! What some words have in common: their length, their letters, their shape.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::layout::Count;

const ALPHABETS: [(char, char); 3] = [('a', 'z'), ('A', 'Z'), ('0', '9')];
const MOST_RUNS: usize = 8;

#[derive(Clone, Debug)]
pub struct Words {
    /// Where all have the same length, or one that the input states.
    pub length: Option<Count>,
    pub longest: usize,
    pub letters: BTreeSet<char>,
    /// Whether they are evidently written in just these letters, as `LRRLRLLR` is.
    pub has_few_letters: bool,
    pub is_balanced: bool,
    pub pattern: Option<String>,
    /// Whether numbers are among them, which suggests that the layout is wrong.
    pub is_mixed: bool,
}

impl Words {
    pub fn of(words: &[&str], stated_length: Option<Count>) -> Self {
        let lengths = || words.iter().map(|word| word.chars().count());
        let letters: BTreeSet<_> = words.iter().flat_map(|word| word.chars()).collect();
        let fixed = lengths().all_equal_value().ok().filter(|&it| words.len() >= 3 || it == 1);
        let is_upper_case = letters.iter().all(|letter| !letter.is_lowercase());
        let (few, enough) = if is_upper_case { (4, 2 * letters.len()) } else { (2, 10) };
        let is_numeric = |word: &&str| word.bytes().all(|digit| digit.is_ascii_digit());
        Self {
            length: stated_length.or(fixed.map(Count::Fixed)),
            longest: lengths().max().unwrap_or(1),
            has_few_letters: letters.len() <= few && lengths().sum::<usize>() >= enough,
            is_balanced: words.iter().all(|word| is_balanced(word)),
            pattern: guess_pattern(words).filter(|_| stated_length.is_none()),
            is_mixed: words.iter().any(is_numeric) && !words.iter().all(is_numeric),
            letters,
        }
    }

    /// The letters as a class of the language, widened to whole alphabets where they seem free.
    pub fn class(&self) -> String {
        let mut rest = self.letters.clone();
        let mut class = String::new();
        let is_binary = rest.iter().filter(|it| it.is_ascii_digit()).all(|it| "01".contains(*it));
        // Among symbols, as on a map, a letter stands for a thing.
        let is_map = rest.iter().any(|letter| "#.*".contains(*letter)) && rest.len() <= 6;
        if is_binary && rest.iter().any(char::is_ascii_digit) {
            rest.extend(['0', '1']);
        }
        for (first, last) in ALPHABETS {
            let is_closed = if first == '0' { is_binary } else { self.has_few_letters || is_map };
            if !is_closed && rest.range(first..=last).next().is_some() {
                rest.retain(|letter| !(first..=last).contains(letter));
                class.extend([first, '-', last]);
            }
        }
        let has_dash = rest.remove(&'-');
        class.extend(rest.into_iter().chain(has_dash.then_some('-')));
        class
    }
}

/// The class that these words are probably written in, such as `a-z?`.
pub fn guess_class(words: &[&str]) -> String {
    Words::of(words, None).class()
}

/// A regular expression for words with digits that share a shape, as dates and codes do.
///
/// ```
/// let pattern = judge_format::guess_pattern(&["Lot-07", "Lot-315"]);
/// assert_eq!(pattern.unwrap(), "Lot-[0-9]{2,3}");
/// ```
pub fn guess_pattern(words: &[&str]) -> Option<String> {
    let words = words.iter().unique().map(|word| word.as_bytes()).collect_vec();
    let shapes = words.iter().map(|word| word.chunk_by(|&a, &b| kind(a) == kind(b)).collect_vec());
    let shapes = shapes.collect_vec();
    let kinds = |runs: &Vec<&[u8]>| runs.iter().map(|run| kind(run[0])).collect_vec();
    let kinds = shapes.iter().map(kinds).all_equal_value().ok()?;
    let is_telling = words.len() > 1
        && (2..=MOST_RUNS).contains(&kinds.len())
        && kinds.contains(&('0', '9'))
        && kinds.iter().all(|(first, _)| first.is_ascii_graphic());
    let piece = |(index, &(first, last)): (usize, &(char, char))| {
        let runs = || shapes.iter().map(|runs| runs[index]);
        let letter = match first {
            _ if first != last => format!("[{first}-{last}]"),
            _ if r"\.+*?()|[]{}^$".contains(first) => format!("\\{first}"),
            _ => first.to_string(),
        };
        match runs().map(<[u8]>::len).minmax().into_option().unwrap_or_default() {
            _ if first.is_ascii_alphabetic() && runs().all_equal() => {
                String::from_utf8_lossy(shapes[0][index]).into_owned()
            }
            (1, 1) => letter,
            (least, most) if least == most => format!("{letter}{{{most}}}"),
            (least, most) => format!("{letter}{{{least},{most}}}"),
        }
    };
    is_telling.then(|| kinds.iter().enumerate().map(piece).collect())
}

/// The ends of the alphabet that a letter is from. Any other character stands alone.
fn kind(letter: u8) -> (char, char) {
    let letter = char::from(letter);
    let alphabet = ALPHABETS.into_iter().find(|(first, last)| (first..=last).contains(&&letter));
    alphabet.unwrap_or((letter, letter))
}

fn is_balanced(word: &str) -> bool {
    let step = |depth: usize, letter| match letter {
        '(' => Some(depth + 1),
        ')' => depth.checked_sub(1),
        _ => None,
    };
    word.chars().try_fold(0, step) == Some(0)
}
