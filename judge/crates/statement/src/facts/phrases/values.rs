//! Phrases of the form subject and property: "the length of s | is at most 100".

use std::sync::LazyLock;

use super::table;
use crate::facts::{Quality, Sort};
use crate::grammar::Table;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    Named,
    /// The values that were introduced last.
    Latest,
    /// Every value of the input.
    Everything,
    /// The last array or rows.
    Elements,
    /// The named words, or else the last ones.
    Words,
    Lengths,
    Sum,
    SumOfLengths,
    SumOfRowLengths,
    Magnitudes,
    /// Those at the pattern's places.
    LettersAt,
    /// So many at the start of a word.
    Prefix,
    Suffix,
    /// All but the first.
    LaterLetters,
    /// The whole of each of the last rows.
    Rows,
}

#[rustfmt::skip]
pub static SUBJECTS: LazyLock<Table<Subject>> = LazyLock::new(|| table(&[
    (Subject::Named, &[
        "[@each] [given] [@values|arrays?|sequences?|[<n>] (pairs?|points?|tuples?|triples?|cells?|coordinates)] [of|in] [array|sequence] <names>",
    ]),
    (Subject::Latest, &["it|they|its value|each of them|all of them"]),
    (Subject::Everything, &["all [input] (values|numbers) in/of input|all input values/numbers"]),
    (Subject::Elements, &[
        "[@each] [given] (values|integers|numbers|elements) [of/in [this] array/sequence/list]",
        "(each|every) @values [of/in [this] array/sequence/list]",
        "[given|this] (array|sequence)",
        "[@each] [given] coordinates? [of [all] _]",
        "(elements|numbers) of [this] (set|table|matrix)",
        "each @values in/of table/matrix",
        "[this|these] (number|numbers)",
        "each of _ values",
        "(elements|numbers) of sequences/arrays",
    ]),
    (Subject::Words, &[
        "[@each|this] [given] @words [<names>]",
        "@each @characters [of/in [@each] [@words] [<names>]]",
        "string and patterns",
        "[@each] @characters",
        "[@each] lines?",
        "@characters of @each @words",
        "both of these @words",
        "each @characters in input",
        "each (square|cell|character of _)",
    ]),
    (Subject::Lengths, &[
        "lengths? of [@each|this] [given|input] (@words [<names>]|<names>)",
        "(its|their) lengths?",
        "[@each] @words lengths?",
        "number of (@characters|digits) in/of [@each|this] (@words|<names>|line)",
        "lengths? of [@each|this] [given|input] line",
    ]),
    (Subject::Sum, &[
        "[total] sums? [of] [all] [values?] [of] [all] <names> [values]",
        "total of <names>",
        "total number of <names>",
        "sum of <names> (over|for) all <names>",
    ]),
    (Subject::LettersAt, &[
        "<place> [<open> left/leftmost <close>] [, <place> [, <place>]] [[,] and <place>] (@characters|digits?) [@of-word]",
    ]),
    (Subject::Prefix, &["first <n> (@characters|digits) [@of-word]"]),
    (Subject::Suffix, &["last <n> (@characters|digits) [@of-word]"]),
    (Subject::LaterLetters, &["(second and subsequent/following/later|[all] other/remaining) @characters [@of-word]"]),
    (Subject::Magnitudes, &["absolute values? of [@each] (<names>|(@values|coordinates?) [in _])"]),
    (Subject::SumOfRowLengths, &["(sum of lengths|total length) of [all] (patterns|names)"]),
    (Subject::SumOfLengths, &[
        "([total] sum of [all] lengths?|total/summary/combined lengths?) of [@each] [given|input] (@words [<names>]|<names>)",
        "([total] sum of [all] @words lengths [of <names>]|their total length)",
        "([total] sum of [all] lengths?|total/summary/combined lengths?) of [all] [given|these|those|query] [<n>] (@words|lines) [combined]",
    ]),
    (Subject::Rows, &[
        "[@each] [given] (points|pairs|segments|cells|positions)",
        "[@each] [given] [_] (points|positions|locations)",
    ]),
]));

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    Equal,
    Unequal,
    AtMost,
    Less,
    AtLeast,
    More,
    Between,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Property {
    Value(Relation),
    /// Compared with zero.
    Signed(Relation),
    Magnitude,
    Length(Relation),
    NonEmpty,
    /// Only the pattern's alphabet.
    Letters,
    /// The subjects are the members of the pattern's alphabet, in turn.
    Respectively,
    /// Not equal to any of the pattern's alphabet.
    Excludes,
    /// It has no letter of the pattern's alphabet.
    Lacks,
    /// It has each letter of the pattern's alphabet as often as that does.
    Arrangement,
    /// How often it has each member of the pattern's alphabet: a term for each.
    Tallies(Relation),
    /// One of the pattern's alphabet is its start.
    Begins,
    BeginsNot,
    Ends,

    /// Within the first two terms, or else the third.
    RangeOrValue,
    /// The first term, or else within the other two.
    ValueOrRange,
    Binary,
    /// One of the pattern's terms.
    Values,
    Is(Sort),
    Has(Quality),
    /// A permutation that starts at the pattern's first term, if it has one.
    Permutation,
    Multiple,
    NoMultiple,
    Divisor,
    Coprime,
    /// Its elements or letters are not all the same.
    Varied,
    /// This is what is left after dividing by two.
    Parity(i128),
    LengthParity(i128),
    /// The subjects are equal.
    Same,
    SameLength,
    /// How each element stands to the next.
    Order(Relation),
    Decimals,
    /// The sum is over the whole input.
    OverTests,
}

use Property::*;
use Relation::*;

/// Words that may stand before a noun.
#[rustfmt::skip]
pub static ADJECTIVES: LazyLock<Table<Property>> = LazyLock::new(|| table(&[
    (Signed(More), &["[strictly] positive|natural"]),
    (Signed(AtLeast), &["non negative"]),
    (Signed(Less), &["negative"]),
    (Signed(Unequal), &["non zero|nonzero"]),
    (NonEmpty, &["non empty|not empty"]),
    (Binary, &["binary|bit"]),
    (Has(Quality::Distinct), &["@distinct"]),
    (Has(Quality::Prime), &["primes? [numbers?]"]),
    (Has(Quality::Palindrome), &["palindromes?"]),
    (Has(Quality::Balanced), &["(balanced|regular|correct|valid) (bracket|parenthesis|parentheses) sequence/string"]),
    (Parity(0), &["even [numbers?]"]),
    (Parity(1), &["odd [numbers?]"]),
    (Permutation, &[
        "[forms?|is] permutations? [of (length|size) <names>]",
    ]),
]));

#[rustfmt::skip]
pub static PROPERTIES: LazyLock<Table<Property>> = LazyLock::new(|| table(&[
    (Value(Equal), &["(is|are|equals?) [both|all|each] [exactly|equal to|to] <n>"]),
    (Value(Unequal), &["(is|are) not [equal to] <n>", "different from <n>"]),
    (Value(AtMost), &["@at-most <n>"]),
    (Value(Less), &["[strictly] less/smaller than <n>"]),
    (Value(AtLeast), &["@at-least <n>"]),
    (Value(More), &["[strictly] greater/larger/more than <n>"]),
    (Value(Between), &["@between"]),
    (Magnitude, &[
        "@at-most <n> in/by [their|its] absolute value",
        "[whose|which|with] absolute values? [is|are] @at-most <n>",
        "[has|have] absolute value [that] @at-most <n>",
    ]),
    (Letters, &[
        "(@consists|is|are) [either|one of] <alphabet>",
        "each [character] [of which|of them] [is|being|equals] [equal [to]] [either|one of] <alphabet>",
        "is one of [these|following] @characters : <alphabet>",
        "(can|may|will) [only] (@consists|be) [either|one of] <alphabet>",
        "(is|are) [either] equal to <alphabet>",
        "(does|do) not contain [any] [other] @characters ([other] than|except [for]) <alphabet>",
        "(contains?|has) no @characters (other than|except [for]) <alphabet>",
    ]),
    (Respectively, &["are <alphabet> [,] respectively"]),
    (Lacks, &[
        "(none|neither) of which/them is/are <alphabet>",
        "(does/do not contain/have [any]|contains?/has/have/with no|without) [digits?|@characters] <alphabet> [as [contiguous] substring]",
    ]),
    (Arrangement, &[
        "(permutations?|anagrams?|rearrangements?) of <alphabet>",
        "(contains?|containing|has) each of <alphabet> exactly once",
        "(contains?|containing|has) <alphabet> [exactly] once each",
        "obtained by rearranging <alphabet>",
    ]),
    (Tallies(Equal), &["(@consists|formed of|with) @tally [, @tally [, @tally]] [,] and @tally"]),
    (Tallies(AtMost), &["(there are|contains?|has) at most @tally and at most @tally"]),
    (Tallies(AtLeast), &["(there is/are|contains?|has) at least @tally and [at least] @tally"]),
    (Begins, &["(begins?|starts?|beginning|starting) with <alphabet>"]),
    (BeginsNot, &["(does/do not begin/start|not beginning/starting) with <alphabet>"]),
    (Ends, &["(ends?|ending) with/in <alphabet>"]),
    (RangeOrValue, &["[either] [integers?] @between [<open> inclusive <close>|, inclusive] [,] or [is] [equal to] <n>"]),
    (ValueOrRange, &["[either] <n> [,] or [is] [integers?] @between"]),
    (Excludes, &["(is/are not|(does|do|will) not [be] equal [to]|is different from) <alphabet>"]),
    (Values, &[
        "(is|are|equals?) [equal to] [either] <n> [, <n> [, <n> [, <n>]]] [,] or <n>",
        "[either] equals? [either] [to] <n> [<open> * <close>] [,] or [equals?] [to] <n>",
        "is/are [either] <n> <open> * <close> or <n>",
        "is one of [following] [numbers|values] [:] <n> , <n> [, <n> [, <n> [, <n> [, <n>]]]] [[,] or/and <n>]",
    ]),
    (Length(Equal), &[
        "@length [exactly] <n>",
        "@consists [exactly] <n> (@characters|<alphabet>)",
        "[exactly] <n> @characters long",
        "length - <n> string",
        "whose length equals [exactly] <n>",
    ]),
    (Length(AtMost), &["@length @at-most <n> [@characters]", "[@consists] @at-most <n> (@characters|<alphabet>) [long|in length]"]),
    (Length(AtLeast), &["@length @at-least <n> [@characters]", "[@consists] @at-least <n> (@characters|<alphabet>) [long]"]),
    (Length(Between), &[
        "@length (@between|<n> and/to <n>) [@characters]",
        "[@consists] (@between|<n> to <n>|@at-least <n> and @at-most <n>) (@characters|<alphabet>) [long|in length]",
        "@length @at-least <n> and @at-most <n>",
    ]),
    (LengthParity(0), &["[of|has|with] even length"]),
    (LengthParity(1), &["[of|has|with] odd length"]),
    (SameLength, &["(of|have|has|with) (same|equal) lengths?"]),
    (Same, &["equal|same"]),
    (Is(Sort::Integer), &["[all] integers?|integer numbers?/values?|integral"]),
    (Is(Sort::Real), &["real numbers?"]),
    (Is(Sort::Word), &["strings?"]),
    (Has(Quality::NoLeadingZero), &["(without|has no|have no|with no|there (is|are|will be) no|does/do/will not contain/have) [any|extra] leading zeros?/zeroes|does not (begin|start) with (0|zero)"]),
    (Permutation, &[
        "[forms?|is] permutations? of [integers|numbers] ([from] <n> to/through <n>|[<open>|\\{|{] <n> [,] [<n> [,]] [<n> ,] ... [,] <n> [<close>|\\}|}])",
        "contains [each of] <n> , [<n> ,] ... [,] <n> exactly once [each]",
        "obtained by rearranging/permuting [<open>] <n> , [<n> ,] ... [,] <n> [<close>]",
    ]),
    (Multiple, &["multiples? of <n>", "divisible by <n>"]),
    (Divisor, &["divides <n>", "(divisor|factor) of <n>"]),
    (Coprime, &["coprime|relatively prime"]),
    (Varied, &["not all same/equal", "(contains?|has) at least two different/distinct (@values|@characters)"]),
    (NoMultiple, &["(not|neither) (multiples? of|divisible by) <n> [nor/or [multiples? of|divisible by] <n>]"]),
    (Order(Less), &["[sorted|given|listed|follow] in [strictly] (increasing|ascending) order [of <names>]", "strictly increasing"]),
    (Order(AtMost), &["[sorted|given|listed|follow] in non (decreasing|descending) order [of <names>]", "non decreasing"]),
    (Order(More), &["[sorted|given|listed] in [strictly] (decreasing|descending) order [of <names>]", "strictly decreasing"]),
    (Order(AtLeast), &["[sorted|given|listed] in non (increasing|ascending) order [of <names>]", "non increasing"]),
    (Decimals, &[
        "[given|input|written|represented|representable] (with|has|have|using|to) [@at-most|exactly] <n> (digits? after/below decimal point|decimal places?/digits?|decimals) [in input]",
        "(given|input|written) [up] to <place> (decimal place|digit after decimal point)",
    ]),
    (OverTests, &[
        "(over|across|for|in|among|on|of|from) [all] [of] [<names>] [input] (@tests|queries) [in/of [one|single|each] (test [file]|input [file])]",
        "(in|within|for|over) [one|single|each|whole|all] (input [file]|test file)",
        "overall @tests",
        "in one/single/each (test|file)",
        "over all (inputs|sets|arrays)",
        "over all _ of all @tests",
        "(in|for) (one|all|single) input data [in test]|in test",
    ]),
]));
