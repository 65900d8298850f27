//! Phrases that say nothing about which inputs are valid.

use std::sync::LazyLock;

use super::{FIRM, is_significant, table};
use crate::grammar::{Kind, Table, Token};

#[rustfmt::skip]
pub static HARMLESS: LazyLock<Table<()>> = LazyLock::new(|| table(&[((), &[
    // Introductions.
    "[each] (input|test case|case|test|query|ith query) is given [from standard input] (in following format/form|as follows) [from standard input]",
    "(each test|input [data|file]|each input|each test file|tests) (contains?|consists? of) (multiple|several|one or more/several) @tests",
    "that is ,|ie|in other words|that means|condition|inequality|satisfied",
    "(each|every) @test (consists of|contains|is described by/in) (several|multiple) lines",
    "as follows|in following format/form",
    "[_] separated by [single|one] spaces?|space separated|without spaces",
    "input is given from standard input|[then ,] <n> @tests follow",
    "[_] [<names>] is/are not (guaranteed|required) to be distinct/different|[then ,] <n> queries follow",
    "[all] numbers are given in decimal notation|[_] are (printed|written|given) without spaces",
    "[nodes|vertices] of tree/graph are numbered from <n> to <n>",
    "one [_] per line|<n> lines (per|for each) _ [case]",
    "(_|there) might (contain|be) [multiple|several] (identical|equal|duplicate) _|@graph may/might/can be disconnected",
    "[description of] [each|every|ith] _ [case] [of them|<names>] (is|are) [given] in [one of] following [<n>] formats?/forms?",
    "<names> (denotes?|represents?|refers to|means|is|stands for|describes) [contents? of] ith (test case|_)",
    "(each|first) line [of input] is (as follows|in following format)",
    "[@then [,]] <n> @tests follow [,] each [of which/them] [is] in following format",
    "input (consists of|contains) [only] (one|single|two|three) lines?",
    "[all] (numbers|integers|values|they) [<names>] [in/on [each] lines?] are separated by/with [exactly] [single|one] spaces?/whitespaces?",
    "[all] (@tests|queries|games) are independent",
    "without quotes|see sample [input] [/] [output] <n> [for _]",
    "[then ,] following <n> lines represent <n> @tests|first line contains number of @tests <names> :",
    "[each|ith] (test case|query) [,] <names> [<open> <if> <close>] [,] is [given] in following format",
    "length of <names> , satisfies|in decimal (notation|representation)",
    // Which queries a bound is for is settled when its names are looked up.
    "(for|in) [each|every|all] (@kinds|@query) [,|:]",
    // Numbering.
    "[_] [_] [of _] is/are (numbered|indexed) [with/by [distinct] integers/numbers] ([from] <n> to/through <n>|<n> , <n> [,] ... [,] <n>|from <n>)",
    "[[_] is] rooted at [_] <n>|root is _ <n>|_ <n> is _ computer",
    "_ <n> is (root|server|capital|general director [of company]|syrjälä|lehmälä|metsälä)",
    // Indices.
    "for [all|each|every|any] [valid] [integers?|different|distinct] <i> [,/and <i>] [from <n> to <n>]",
    "for [all|each|every|any] <names> = <n> [, <n>] [,] ... [,] <n>",
    "for [all|each|every|any] (<i>|<open> <i> , <i> <close>) <open> <if> [, <if>] <close>",
    // What is allowed anyway.
    "not necessarily (distinct|different|connected|unique|sorted [by *])",
    "(@graph|there) may/can (contain|have|be) (@loops|@repeats) [and/or (@loops|@repeats)]",
    "[some [of]] * may/can (be equal/same|coincide|repeat)",
    "[[_] are] [given|listed] in (arbitrary|any|no particular) order",
    "(_|there) may/can (contain|be) [multiple|several] (identical|equal|duplicate) _",
    "[and] [is|are] given in one of following [<n>] formats",
    "it is possible that <if>",
    "multiple @edge may connect @two",
    "leading zeros/zeroes are allowed",
    "[it is possible that] * (may|might) not be connected",
])]));

/// A sentence that holds one of these is about the program, or follows from the other sentences.
#[rustfmt::skip]
static ASIDES: LazyLock<Table<()>> = LazyLock::new(|| table(&[((), &[
    "specifier|specificator|64 bit integer type|cin , cout|streams",
    "irreducible fractions?|long long|slow (input|output)|is not bounded|pretests",
    "it (can be|is possible to|is easy to) (shown?|proved?|proven)",
    "constraints of [this] problem guarantee",
    "(guaranteed|proved) that (under|within) [given] constraints",
    "it is not guaranteed|there is no (limit|constraint|bound) on",
    "(if|whether) it is guaranteed|in hacks|for hacks",
])]));

/// How a sentence starts that says what a code stands for.
#[rustfmt::skip]
static CODES: LazyLock<Table<()>> = LazyLock::new(|| table(&[((), &[
    "if [number] <names> (=|is|equals [to]|is equal to) <n> [,] [then|than] _ _",
    "ith (@characters|number|integer) * [<names>] * (is|equals [to]|is equal to) (<n>|<alphabet>) [,] if",
    "ith _ is _ if <names> = <n>",
    "<names> (is|equals [to]|is equal to) (<n>|<alphabet>) [,] if",
])]));

/// What a sentence can be about and promise nothing, unless it also has a firm word.
#[rustfmt::skip]
static REMARKS: LazyLock<Table<()>> = LazyLock::new(|| table(&[((), &[
    "numbered|indexed|is root|has root|root is",
    "separated|without spaces|(empty|blank) line",
    "(given|listed|written|described|executed|out) in [same|given] order (in which|that|they|as|of input)",
    "in (arbitrary|any) order|in decimal (notation|numeral system)",
    "descriptions? * follows?|(@tests|queries) follow|described as follows|following are descriptions",
    "(consists of|is described by|is given on|contains) (two|three|four) lines",
    "(may|can|might|could|is possible that|allowed to) * (same|equal|coincide|multiple|several|duplicates?|identical|itself|intersect|overlap|repeat|more than once/one|[self] loops)",
    "are allowed|not necessarily|does not have to be",
    "given from standard input|(has|is in) [following] format|line of input is|describing <n> @tests",
    "(is|are) (first|additionally) given|starts with [query] type",
])]));

#[rustfmt::skip]
const MEANS: &[&str] = &[
    "denotes", "denote", "means", "represents", "represent", "stands", "corresponds", "correspond",
    "indicates", "describe", "describes", "shows", "defines", "determines", "marked", "denoted",
    "represented",
];

pub fn is_aside(sentence: &[Token]) -> bool {
    let lays_out = sentence.iter().any(|token| token.is_any(&["line", "lines"]));
    !lays_out && (0..sentence.len()).any(|start| ASIDES.longest(&sentence[start..]).is_some())
}

fn has_firm_word(tokens: &[Token]) -> bool {
    tokens.iter().enumerate().any(|(index, token)| {
        let is_before = |words| tokens.get(index + 1).is_some_and(|next| next.is_any(words));
        match &*token.text {
            "at" => is_before(&["least", "most"]),
            "between" => tokens.get(index + 1).is_some_and(|next| next.kind == Kind::Number),
            "not" => !is_before(&["necessarily", "separated", "have", "like", "know"]),
            _ => token.is_any(FIRM) || token.is_any(&["neither", "only"]),
        }
    })
}

/// "The towns are numbered from north to south", and "If c_i = 0, the road is shut."
pub fn is_remark(sentence: &[Token]) -> bool {
    let is_code = CODES.longest(sentence).is_some()
        && !sentence.iter().any(|token| token.is_any(&["line", "follow", "follows", "integers"]));
    let has_remark = (0..sentence.len()).any(|it| REMARKS.longest(&sentence[it..]).is_some());
    (is_code || has_remark) && !has_firm_word(sentence)
}

/// Whether the rest of a sentence only says what the values mean that it has bounded already:
/// "(0 <= c <= 1), where c = 1 if the road is open".
pub fn is_gloss(before: &[Token], rest: &[Token]) -> bool {
    let is_bounded = before.iter().any(|token| token.is_any(&["<", "<=", "∈"]));
    let is_past_bounds = before.iter().rev().take_while(|token| !token.is_any(&["<", "<="]));
    let is_describing = is_past_bounds.into_iter().any(|token| {
        token.is_any(&["—", "where", "denoting", "describing", "representing", "meaning"])
    });
    let lays_out =
        rest.iter().any(|it| it.is_any(&["line", "lines", "follow", "follows", "integers"]));
    let is_doubtful = is_significant(&rest[0]) || rest.iter().take(8).any(|token| token.is("="));
    let explains_values =
        rest.iter().any(|token| token.is("if")) || !rest.iter().any(|token| token.is("="));
    is_bounded
        && is_describing
        && is_doubtful
        && explains_values
        && !lays_out
        && !has_firm_word(rest)
}

/// "The value 0 denotes an empty cell."
pub fn is_explanation(sentence: &[Token]) -> bool {
    let is_plain = |token: &Token| {
        !is_significant(token) || token.kind == Kind::Quoted || token.is_any(&["=", "if"])
    };
    let lays_out = sentence.iter().any(|token| {
        token.is_any(&["line", "lines", "integers", "tree", "only", "all", "connected"])
    });
    // "If the j-th character is `1`, the door is open."
    let start = &sentence[..sentence.len().min(12)];
    let tests_letter = start.first().is_some_and(|first| first.is("if"))
        && start.iter().any(|token| token.is_any(&["character", "symbol", "letter"]))
        && start.iter().any(|token| token.kind == Kind::Quoted)
        && !sentence
            .iter()
            .any(|token| token.is_any(&["guaranteed", "followed", "follow", "follows", "<", "<="]));
    tests_letter
        || sentence.iter().any(|token| token.is_any(MEANS))
            && sentence.iter().all(is_plain)
            && !lays_out
}
