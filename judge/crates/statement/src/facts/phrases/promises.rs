//! Promises that bring their own subject: "the graph has no self-loops".

use std::sync::LazyLock;

use super::{Relation, table};
use crate::facts::{Quality, Shape};
use crate::grammar::Table;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Promise {
    /// What follows is promised.
    Guarantee,
    Graph(&'static [Shape]),
    /// Of the last array or rows.
    Elements(Quality),
    /// Every value that nothing else describes is an integer.
    Integers,
    /// The first condition implies the second.
    Implies,
    /// The second condition implies the first.
    Provided,
    /// The second condition is on the indices of the first.
    ForAll,
    /// The condition holds for some index.
    ForSome,
    /// How often some letters occur in a word or a grid.
    Occurs(Relation),
    /// The same for each word of that name.
    Contains(Relation),
    /// For how many elements the condition holds.
    Matches(Relation),
    /// All the letters of a word but one are the same.
    OddOneOut,
    /// No letter or element equals the next.
    Changes,
    /// What the sentence has said so far holds for these names too.
    Likewise,
    /// Some query is of the pattern's kind.
    HasKind,

    /// Something that can only be the word has these letters.
    Spelled,
    /// What follows says what a value means.
    Describes,
    /// The name is that of a word's length.
    NamesLength,
    /// The value just introduced counts the tests.
    CountsTests,
}

use Promise::*;
use Shape::*;

#[rustfmt::skip]
pub static PROMISES: LazyLock<Table<Promise>> = LazyLock::new(|| table(&[
    (Guarantee, &[
        "it is [also|additionally|again|however] guaranteed [,] [that]",
        "(you may/can [also] [safely] assume|we guarantee|you are guaranteed|you know|it is known|it is given|note [,]|assume) that",
        "[additional] constraints? on input :",
        "(constraints|[given] input) guarantees? that",
        "in addition|in all tests|(for|in) each test [case] ,",
        "is/are [also] guaranteed to",
        "(for|in) each (input file|test file) ,",
        "guaranteed [,] that|following constraints? holds? :|[and ,] finally ,|formally ,|similarly|besides|pay attention that",
    ]),
    (CountsTests, &["(number|amount|count) of @tests [in test|in input]"]),
    (Integers, &[
        "[all] [given|input] (values|numbers|inputs?|input values/numbers) [given] [in/of input] are/is [all] integers?/integral",
        "input consists of integers",
        "all [numerical|numeric|other] values [in/of input] [(except [for]|other than) <names>] are integers",
        "all [input] [data] (coordinates|numbers) [given] [in input] are integers?",
    ]),
    (Implies, &["if <ifs> [,] [then|than] [either] <ifs>", "<ifs> ⇒ <ifs>"]),
    (Likewise, &["so is/are/does/do <names>", "same goes/holds for <names>"]),
    (OddOneOut, &["all @characters [@of-word] but/except [for] [exactly] one [@of-word] are same/equal/identical"]),
    (Changes, &[
        "no two (adjacent|neighboring|neighbouring|consecutive) (@characters|@values) [@of-word] are same/equal",
        "[any two] (adjacent|neighboring|neighbouring|consecutive) (@characters|@values) [@of-word] (are different/distinct|differ)",
    ]),
    (ForAll, &["<if> [,] for [all|each|every|any] <if> [, ... [,] <n>]"]),
    (ForSome, &["<if> [,] for (some|at least one) (<if>|<i> [<open> <if> <close>])"]),
    (Provided, &["<if> [,] [<open>] (if|when|whenever) [<open>] <ifs> [<close>]"]),
    (Occurs(Relation::Equal), &[
        "there (is|are|will be) exactly <n> [@characters|cells?|occurrences? of|squares? represented as] <alphabet> [@somewhere]",
        "there (is|are|will be) exactly one [cell|square represented as] <alphabet> and [exactly] one [cell|square represented as] <alphabet> [@somewhere]",
        "[each of|character] <alphabet> [each] (appears?|occurs?|exists?) (exactly once [each] [@somewhere]|@somewhere exactly once [each])",
        "exactly <n> of <names> is/are <alphabet>",
    ]),
    (Contains(Relation::Equal), &["@holder exactly @tally", "@holder exactly one <alphabet> and [exactly] one <alphabet>", "@holder <alphabet> exactly once"]),
    (Contains(Relation::AtLeast), &["@holder at least @tally [in it]", "@holder at least one <alphabet> and [at least] one <alphabet>"]),
    (Contains(Relation::AtMost), &["@holder at most @tally"]),
    (Matches(Relation::Equal), &["@there-is exactly <n> @such-that"]),
    (Matches(Relation::AtMost), &["@there-is at most <n> @such-that"]),
    (Matches(Relation::AtLeast), &["@there-is [at least <n>|<n> or more] @such-that"]),
    (Occurs(Relation::AtLeast), &[
        "there is/are at least <n> [@characters] <alphabet> [@somewhere]",
        "at least <n> of <names> is/are <alphabet>",
    ]),
    (Occurs(Relation::AtMost), &[
        "number of <alphabet> [@somewhere] [is] @at-most <n>",
        "[character] <alphabet> (appears|occurs) [@somewhere] @at-most once [@somewhere]",
    ]),
    (HasKind, &[
        "@there-is [at least one] (_ of/with/in type <n>|type <n> _|_ of/in <place> @kind|query <n>)",
        "at least one (_ of type <n>|_ of <place> @kind|type <n> _) (exists|is given)",
    ]),
    (Spelled, &["[@each|this] _ [can|may|will] [only] (consists? [only] of|contains?) [only] <alphabet>"]),
    (Describes, &[
        "<names> is/are (number|length|initial value|index|size|cost|price|weight|height|value|name|time|type|position|amount) of",
        "<names> —",
        "ith (integer|number|character|symbol|value|element) [of them|[in|of|on] (ith|this) line/row] (is|denotes|represents|equals [to]|describes)",
    ]),
    (NamesLength, &["<names> is/are/denotes lengths? of [strings?] <names>"]),
    (Elements(Quality::Permutation), &[
        "each/every integer/number (from 1 to|between 1 and) <n> (appears|occurs) [exactly] once [in [this|given] _]",
        "each/every integer/number (from 1 to|between 1 and) <n> (appears|occurs) (in _|among them) exactly once",
    ]),
    (Graph(&[NoRepeats]), &[
        "all @edge are @distinct",
        "between @two [,] there (is|can be) @one-at-most",
        "no two @edge coincide",
    ]),
    (Elements(Quality::Distinct), &[
        "no two (points|numbers|elements|strings|names|of them) (coincide|are equal/same/identical)",
        "no two _ (are [located] at|occupy|have|share) same (point|position|location|coordinates)",
        "no two _ (lie|stand|are) at/in same (point|position|location|place|cell)",
        "each _ (appears|occurs|is given|is listed) [in this list|in input] @at-most once",
        "all [of] [given] [_] _ [in input] are @distinct",
        "no two [given] _ coincide",
        "no two _ (will have|have) same (coordinates|_)",
        "all [given] [_] _ (are [located] at/in|lie at|have) @distinct (points|positions|coordinates|cells|squares)",
        "no (pair|range|segment) (appears|occurs) [in input] (more than once|twice) [in this list|in input]",
    ]),
    (Elements(Quality::General), &[
        "[there are] no three [of] [given] (points|them|_ [_]) (are collinear|lie/are on [one|same|single|common] [straight] line)",
        "there are no three collinear points",
    ]),
    (Graph(&[Tree]), &[
        "(@graph|[given|these] @edge|they|input) (is|forms?|represents?|describes?|makes?|defines?|will form) [valid|correct|undirected|connected|rooted] tree",
        "there is (exactly one|unique|only one) [simple] path/route between any/each/every (two|pair of) _",
        "(@graph|[given|these] @edge|they|input) is/are guaranteed to be/form tree",
        "[given] @edge forms? tree structure",
        "(both [input]|given) graphs are trees",
        "[given|these] @edge forms? spanning tree",
        "* [<n> *] (forms?|describes?|denotes?|defines?|specifies|represents?) [valid|correct|undirected|rooted] tree [structure]",
        "(you are given [valid|correct|undirected] tree|tree is valid/correct)",
    ]),
    (Graph(&[Connected]), &[
        "(@graph|<names>) is connected",
        "for any two _ <names> , it is possible to get/travel/go from _ <names> to _ <names> @using",
        "(it is possible to|one can|you can|we can) (get|travel|go|move|reach|walk) (from any/every/each _ to any/every [other] [_]|between any/every (two|pair of) _|any/every _ from any/every other [_]) @using",
        "there is/exists [at least one] path/route/way between any/each/every (two|pair of) _",
        "(any|every|each) _ (is reachable|can be reached) from any/every [other] [_] @using",
        "we/you can (get|travel) from any _ to any other [_] @using",
        "@graph is [also] guaranteed to be connected",
        "(it is possible to|one can|you can|we can) (get|travel|go|move|pass) [along @edge] from any/every/one _ to any/every other [one|_] [,] @using",
        "from any/every/each _ [,] (it is possible to|one can|you can|we can) (get to|travel to|go to|pass to|reach) any/every other [one|_] @using",
        "(it is possible to|one can|you can|we can) (reach|get to) any/every _ from any/every other [one|_] @using",
        "(any|every|each) _ (is reachable|can be reached) from any/every other one @using",
        "it is possible to reach any [_] _ from any other [_] [_] @using",
        "any two _ [in given tree] are connected [to each other] by sequence of @edge",
    ]),
    (Graph(&[Simple]), &[
        "@graph is simple",
        "@lacks @loops [,] and/or/nor [no] @repeats [in @graph]",
        "@lacks @repeats [,] and/or/nor [no] @loops [in @graph]",
        "(@graph|input) is guaranteed to have no @repeats and/or @loops",
        "@lacks @loops [,] and/or/nor [no] @repeats between same _",
    ]),
    (Graph(&[Simple, Connected]), &[
        "@graph is (simple [,] [and] connected|connected [,] [and] simple) [[undirected] graph]",
        "(@graph|<names>) is (simple connected|connected simple) [undirected] graph [with <n> vertices and <n> edges]",
    ]),
    (Graph(&[NoLoops]), &[
        "@lacks @loops [in @graph]",
        "no _ is connected to itself by @edge",
        "(no|there is/are no) @edge [that] (connects?|connecting|goes from|leads from) [any] _ to/with itself",
        "(each|every|all) @edge (is|are|connects?) [between] two different/distinct _",
        "(each|every|all) @edge (connects?|will be _ between) [two] different/distinct _",
        "no _ is connected with/to itself",
        "there is/are no @edge (from|connecting|that connects?|between) _ to/with/and itself",
        "[but] can not contain @loops",
    ]),
    (Graph(&[NoRepeats]), &[
        "@lacks @repeats [in @graph]",
        "there is/are/exists (at most|no more than) one @edge between any/each/every (two|pair of) _",
        "between @two [,] (there is/exists @one-at-most|@one-at-most exists)",
        "(each|any|every) (pair of|two) _ is/are [directly] connected by/with (at most|no more than) one @edge",
        "no two @edge connect same (pair of|two) _",
        "there (is|are|exists|can be) @one-at-most (between|connecting) @two",
        "there are no two @edge (connecting|between|that connect) @two",
        "no two [different] @edge connects? @two",
        "no (two|pair of) _ is/are [directly] connected by (more than one|two or more|multiple) @edge",
        "@two is/are connected by/with @one-at-most",
        "for @two [,] there is/exists @one-at-most [between/connecting them]",
        "(each|every) (pair of _|@edge) (is described|is given|is listed|appears|occurs) [in input] @at-most once",
        "no @edge (is/will [be] given/listed|appears|occurs) [in input] (twice|more than once) [in input]",
        "no two @edge share/have same endpoints/ends",
        "no two _ are connected by more than one @edge",
    ]),
    (Graph(&[Acyclic]), &["@graph is (acyclic|forest)", "@lacks [directed] cycles? [in @graph|in _ network]"]),
    (Graph(&[Directed, Acyclic]), &["@graph is (dag|directed acyclic graph)"]),
    (Graph(&[Directed]), &["(all|each|every) @edge is/are (one way|directed|unidirectional) [@edge]"]),
    (Graph(&[Directed, NoLoops]), &["(all|each|every) @edge is/are one way @edge from _ to another _"]),
    (Graph(&[Undirected]), &["[all|each|every] @edge is/are (two way|undirected|bidirectional) [@edge]"]),
    (Graph(&[Bipartite]), &["@graph is bipartite"]),
    (Graph(&[Reachable]), &[
        "(all|every|each|any) [other] _ (is/are reachable|can be reached) from (_ 1|first _) @using",
    ]),
    (Graph(&[ReachesLast]), &[
        "[in @graph ,] (there is/exists|@graph has) [at least one] path/route from _ 1 to _ <names>",
        "_ <names> (is reachable|can be reached) from _ 1 @using",
        "(it is possible to|one can|you can) (get|travel|go|move) from _ 1 to _ <names> @using",
    ]),
]));
