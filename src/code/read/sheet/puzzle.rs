//! What a puzzle in sentences has besides its clues: its rules, as [`prose::rules`] words them, and
//! its worked answer.
//!
//! [`prose::rules`]: crate::code::prose::rules

use std::borrow::Cow;

use super::declaration::whole_number;
use super::outline::Outline;
use super::sentence::NOUNS;
use super::token::{Line, Token, is_in, quoted};
use crate::code::read::{LineRole, Overrides, Setting};

/// Takes the rules and the answer out of the outline's body. Gives the overrides, with those of the
/// rules added that no setting replaces.
pub fn extract<'o>(outline: &mut Outline, overrides: &'o Overrides) -> Cow<'o, Overrides> {
    let Outline { body, puzzle, .. } = outline;
    let first = body.iter().position(|numbered| !numbered.starts_with_hash());
    let Some((first, stated)) = first.and_then(|first| Some((first, rules(&body[first].line)?)))
    else {
        return Cow::Borrowed(overrides);
    };
    puzzle.push((body.remove(first).number, LineRole::Setting));

    let texts = || body.iter().map(|numbered| numbered.line.as_str().trim_end_matches(',').trim());
    let start = texts().position(|text| text == "Answer");
    let end = texts().rposition(|text| text.starts_with("The code is "));
    if let Some((start, end)) = start.zip(end).filter(|(start, end)| start < end) {
        puzzle.extend(body.drain(start..=end).map(|numbered| (numbered.number, LineRole::Answer)));
    }

    let written = outline.settings.iter().filter_map(|numbered| Some(numbered.setting()?.0));
    let given: Vec<_> = written.chain(overrides.iter().map(|(setting, _)| setting)).collect();
    let new = stated.into_iter().filter(|(new, _)| !given.iter().any(|old| old.excludes(*new)));
    Cow::Owned(new.fold(overrides.clone(), |all, (setting, value)| all.with(setting, value)))
}

/// The settings of a line that is all sentences about the rules.
fn rules(line: &Line) -> Option<Vec<(Setting, String)>> {
    let text = line.as_str();
    if !["The code ", " couples.", "Each question "].iter().any(|words| text.contains(words)) {
        return None;
    }
    let tokens = line.tokens().collect::<Result<Vec<_>, _>>().ok()?;
    let ends_sentence = |token: &Token| {
        if token.is_quoted { token.suffix } else { &token.word }.ends_with(['.', '?'])
    };
    let mut settings = Vec::new();
    for sentence in tokens.split_inclusive(ends_sentence) {
        // A name keeps its quotes, so that it is never taken for a word of the sentence.
        let word = |token: &Token| match token.is_quoted {
            true => quoted(&token.word),
            false => token.word.trim_end_matches(['.', '?', ':']).to_owned(),
        };
        let words: Vec<_> = sentence.iter().filter(|token| !token.is_empty()).map(word).collect();
        settings.extend(self::sentence(&words.iter().map(String::as_str).collect::<Vec<_>>())?);
    }
    Some(settings)
}

fn sentence(words: &[&str]) -> Option<Vec<(Setting, String)>> {
    Some(match *words {
        [] | ["What", "is", "it"] => Vec::new(),
        [ref people @ .., "form", _, "couples"] => vec![(Setting::People, list(people, "and")?)],
        ["The", "places", "are", ref places @ ..] => vec![(Setting::Places, list(places, "and")?)],
        ["The", "code", "is", ref words @ ..] if words.contains(&"or") => {
            vec![(Setting::Words, list(words, "or")?)]
        }
        ["Each", "question", "has", "one", "right", "answer", ref rest @ ..] => questions(rest)?,
        ["The", "code", "has", length, noun, ref rest @ ..] if is_in(NOUNS, noun) => {
            let pegs = match *rest {
                [ref pegs @ .., "which", "may", "repeat"] => (Setting::Pegs, choice(pegs)?),
                [ref pegs @ .., "all", "different"] => (Setting::Bag, choice(pegs)?),
                _ => (Setting::Bag, limits(rest)?),
            };
            vec![pegs, (Setting::Length, whole_number(length)?.to_string())]
        }
        _ => return None,
    })
}

/// The places and the options of `Q1 is a, b or c; place 2 is d or e`.
fn questions(words: &[&str]) -> Option<Vec<(Setting, String)>> {
    let (mut places, mut options, mut rest) = (Vec::new(), Vec::new(), words);
    while let Some(verb) = rest.iter().rposition(|&word| word == "is") {
        let (place, before) = rest[..verb].split_last()?;
        options.push(list(&rest[verb + 1..], "or")?);
        places.push(requoted(place));
        let is_numbered = whole_number(place).is_some();
        rest = before.strip_suffix(&["place"]).filter(|_| is_numbered).unwrap_or(before);
    }
    places.reverse();
    options.reverse();
    rest.is_empty()
        .then(|| vec![(Setting::Places, places.join(" ")), (Setting::Options, options.join(" | "))])
}

fn requoted(word: &str) -> String {
    quoted(&Line::whole(word).text_value())
}

/// The names of `a, b and c`.
fn list(words: &[&str], joiner: &str) -> Option<String> {
    match *words {
        [only] => Some(requoted(only)),
        [ref most @ .., word, last] if word == joiner => Some(format!("{} {last}", most.join(" "))),
        _ => None,
    }
}

fn choice(words: &[&str]) -> Option<String> {
    match *words {
        ["from", first, "to", last] => Some(format!("{first}-{last}")),
        ["chosen", "from", ref pegs @ ..] => list(pegs, "and"),
        _ => None,
    }
}

/// The bag of `at most 2 of red, 1 to 2 of green and any number of blue`.
fn limits(mut words: &[&str]) -> Option<String> {
    let mut bag = Vec::new();
    while !words.is_empty() {
        let (copies, name);
        (copies, name, words) = match *words.strip_prefix(&["and"]).unwrap_or(words) {
            ["any", "number", "of", name, ref rest @ ..] => ("any".to_owned(), name, rest),
            ["at", "most", most, "of", name, ref rest @ ..] => (most.to_owned(), name, rest),
            ["exactly", all, "of", name, ref rest @ ..] => (format!("{all}..{all}"), name, rest),
            [least, "to", most, "of", name, ref rest @ ..] => {
                (format!("{least}..{most}"), name, rest)
            }
            _ => return None,
        };
        bag.push(format!("{name}*{copies}"));
    }
    (!bag.is_empty()).then(|| bag.join(" "))
}
