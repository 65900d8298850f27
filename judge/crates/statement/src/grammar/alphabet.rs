//! Lists of letters or words: "lowercase English letters and `?`", "`U` (up) or `D` (down)".

use super::token::{Gap, Kind, Token};

#[rustfmt::skip]
const NAMED: &[(&[&str], &str)] = &[
    (&["lowercase", "small"], "abcdefghijklmnopqrstuvwxyz"),
    (&["uppercase", "capital", "large"], "ABCDEFGHIJKLMNOPQRSTUVWXYZ"),
    (&["digit", "digits"], "0123456789"),
    (&["zero", "zeros", "zeroes"], "0"),
    (&["ones"], "1"),
    (&["bits"], "01"),
    (&["dot", "dots", "periods"], "."),
    (&["question"], "?"),
    (&["asterisks"], "*"),
    (&["underscores"], "_"),
    (&["parentheses"], "()"),
];

/// Words that may stand among the members and add none.
#[rustfmt::skip]
const FILLERS: &[&str] = &[
    "english", "latin", "letter", "letters", "alphabet", "alphabets", "alphabetic", "character",
    "characters", "symbol", "symbols", "only", "decimal", "signs", "marks", "mark", "set",
    "notation", "representation", r"\{", r"\}",
];
const JOINERS: &[&str] =
    &["and", "or", ",", "/", "either", "of", "from", "following", ":", "between", "in", "range"];

/// The members that `tokens` start by listing, and how many tokens that takes.
pub fn alphabet(tokens: &[Token]) -> Option<(Vec<String>, usize)> {
    // In "3 digits" the number counts them.
    if let [count, noun, ..] = tokens
        && count.kind == Kind::Number
        && noun.is_any(&["digits", "lowercase", "uppercase"])
    {
        return None;
    }
    let mut members: Vec<String> = Vec::new();
    // Where the members of "letters" start, if a list may still narrow them: "letters a and b".
    let mut general = None;
    let mut length = 0;
    let mut next = 0;
    while let Some(token) = tokens.get(next) {
        let rest = &tokens[next..];
        let follows_member = next == length && general.is_none() && !members.is_empty();
        if let Some((_, letters)) = NAMED.iter().find(|(names, _)| token.is_any(names)) {
            general = Some(members.len());
            members.extend(letters.chars().map(String::from));
        } else if let Some((listed, taken)) =
            listed(rest, tokens).filter(|_| !follows_member || token.kind == Kind::Quoted)
        {
            members.truncate(general.take().unwrap_or(members.len()));
            members.extend(listed);
            next += taken - 1;
        } else if let Some(taken) = restatement(rest, &members) {
            next += taken - 1;
        } else if let Some(taken) = gloss(rest).filter(|_| !members.is_empty()) {
            next += taken - 1;
        } else if token.is_any(JOINERS) {
            general = general.filter(|_| !token.is_any(&["and", "or", ","]));
            next += 1;
            continue;
        } else if !token.is_any(FILLERS) {
            break;
        }
        next += 1;
        length = next;
    }
    let has_letters = tokens[..length]
        .windows(2)
        .any(|it| it[0].is_any(&["english", "latin"]) && it[1].is_any(FILLERS));
    if has_letters && !members.iter().any(|member| member.contains(char::is_alphabetic)) {
        members.extend(('A'..='Z').chain('a'..='z').map(String::from));
    }
    (!members.is_empty()).then_some((members, length))
}

/// One member, or a range such as `a-z`.
fn listed(tokens: &[Token], whole: &[Token]) -> Option<(Vec<String>, usize)> {
    let first = member(tokens)?;
    let before = whole[..whole.len() - tokens.len()].last();
    let is_between = before.is_some_and(|token| token.is("between"));
    let is_link = |token: &&Token| {
        token.is_any(&["-", "—", "to", "through", "...", ","]) || is_between && token.is("and")
    };
    let links = tokens[1..].iter().take_while(is_link).count();
    let is_range = tokens[1..=links].iter().any(|token| !token.is(","));
    let ends =
        member(&tokens[1 + links..]).filter(|_| is_range).map(|last| format!("{first}-{last}"));
    match (ends.as_deref().unwrap_or(&first).as_bytes(), &ends) {
        (&[low, b'-', high], _)
            if low < high
                && high.is_ascii_alphanumeric()
                && low.is_ascii_digit() == high.is_ascii_digit() =>
        {
            let letters = (low..=high).map(|letter| char::from(letter).to_string()).collect();
            Some((letters, if ends.is_some() { links + 2 } else { 1 }))
        }
        (_, Some(_)) if tokens[1].is_any(&["to", "through", "..."]) => None,
        // A bare small letter is a variable.
        _ if tokens[0].kind == Kind::Name && !is_glossed_capital(tokens, whole) => None,
        _ => Some((vec![first], 1)),
    }
}

fn is_glossed_capital(tokens: &[Token], whole: &[Token]) -> bool {
    let is_named_letter =
        whole.iter().take(3).any(|token| token.is_any(&["characters", "letters"]));
    tokens[0].text.starts_with(char::is_uppercase)
        && (is_named_letter || gloss(&tokens[1..]).is_some())
}

fn member(tokens: &[Token]) -> Option<String> {
    let first = tokens.first()?;
    let goes_on = tokens.get(1).is_some_and(|next| {
        next.is_any(&["_", "^", "<", "<=", "=", "+", "*"])
            || next.kind == Kind::Name && next.gap == Gap::Nothing
    });
    let text = first.text.trim_matches(|it| it == '$' && first.text.len() > 2);
    let is_member = match first.kind {
        Kind::Quoted => {
            text.len() <= 30 && text.bytes().all(|it| it.is_ascii_graphic() && it != b'"')
        }
        Kind::Number | Kind::Name => text.len() == 1 && !goes_on,
        _ => false,
    };
    (is_member && !text.is_empty()).then(|| text.to_owned())
}

/// The length of a remark in brackets, such as "(a wall)".
fn gloss(tokens: &[Token]) -> Option<usize> {
    tokens.first().filter(|token| token.is("("))?;
    let words =
        tokens[1..].iter().take_while(|token| token.kind == Kind::Word || token.is(",")).count();
    tokens.get(words + 1).filter(|token| token.is(")") && words > 0).map(|_| words + 2)
}

/// The length of a bracket that lists again what is there: "lowercase letters (a-z)".
fn restatement(tokens: &[Token], members: &[String]) -> Option<usize> {
    tokens.first().filter(|token| token.is("(") && !members.is_empty())?;
    let inner = tokens[1..].split(|token| token.is_any(&["(", ")"])).next()?;
    let (again, length) = alphabet(inner)?;
    let is_closed = tokens.get(length + 1).is_some_and(|token| token.is(")"));
    (is_closed && again.iter().all(|member| members.contains(member))).then_some(length + 2)
}
