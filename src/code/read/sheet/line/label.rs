//! What may stand before a clue: `Night 2:`, `3.` or a bullet.

use super::row::{LABEL_WORDS, Row};
use crate::code::read::setting::KEYS;
use crate::code::read::sheet::names::nearest;
use crate::code::read::sheet::score::DASHES;
use crate::code::read::sheet::sentence;
use crate::code::read::sheet::token::{Line, extent, is_in, is_numeral, joined, one_line};

/// The most colons that are tried as the end of a label, which may be a time of day.
const COLONS: usize = 4;
/// What a list or a terminal puts before each line.
const BULLETS: [&str; 4] = ["- ", "* ", "•", ">"];

/// The setting whose key is one or two slips away from `word`.
pub fn mistyped_setting(word: &str) -> Option<&'static str> {
    let near = nearest(word, KEYS.iter().map(|&(_, key)| key))?;
    let slips = strsim::damerau_levenshtein(&word.to_lowercase(), near);
    // These are more often the labels of guesses.
    let is_label = is_in("guess answer word option black", word);
    (!is_label && slips <= 1 + usize::from(near.len() > 5)).then_some(near)
}

/// Each way to take a label or a bullet off the front of a row, and the rest of its line.
pub fn labels<'a>(row: &Row<'_, 'a>) -> Vec<(Option<String>, Line<'a>)> {
    let Some(first) = row.tokens.iter().find(|token| !token.is_empty()) else { return Vec::new() };
    let line = row.line.from(first.span.start);
    let after = |end: usize| {
        // One separator may follow, as in `Ann:,A,B`, and it ends no empty cell.
        let rest = line.from(end).as_str();
        let unpadded = rest.trim_start_matches([' ', '\t']);
        line.ending(unpadded.strip_prefix([',', ';']).unwrap_or(unpadded))
    };
    if first.is_quoted && first.suffix.starts_with(':') {
        let label = Some(one_line(&first.word)).filter(|label| !label.is_empty());
        return vec![(label, after(first.span.end - first.suffix.len() + 1))];
    }
    let bullet = BULLETS.into_iter().find(|bullet| line.as_str().starts_with(bullet));
    // Before pegs that stand apart, a dash could be an empty place.
    let is_place =
        bullet == Some("- ") && row.tokens.get(1).is_none_or(|next| row.pegs.one(next).is_some());
    let bullet = bullet.filter(|_| !is_place && !row.pegs.are_in(first));
    let start = line.span.start + bullet.map_or(0, str::len);
    let mut labels = Vec::from_iter(bullet.map(|_| (None, after(start))));
    let number = first.word.strip_suffix(['.', ')']).unwrap_or_default().trim_start_matches('(');
    if !first.is_quoted && number.parse::<u16>().is_ok() {
        labels.push((Some(number.to_owned()), after(first.span.end)));
    }

    // `Hint 2 682` and `Hint 2 - 6 8 2` need no colon. `Guess 2 6 8 2` has two readings, and so has none.
    if let [word, number, next, ..] = &row.tokens[..]
        && word.is_any(LABEL_WORDS)
        && number.word.trim_end_matches(['.', ')']).parse::<u16>().is_ok()
    {
        let label = Some(joined(&row.tokens[..2]).trim_end_matches(['.', ')']).to_owned());
        if DASHES.contains(&&*next.word) {
            labels.push((label, after(next.span.end)));
        } else if row.pegs.one(next).is_none() || number.word.ends_with(['.', ')']) {
            labels.push((label, after(number.span.end)));
        }
    }

    // A label such as `Guess #3` holds what would otherwise start a comment.
    let comment = extent(&row.tokens).end.max(start);
    let is_numbered =
        line.from(comment).as_str().trim_start().strip_prefix('#').is_some_and(is_numeral);
    let end = if is_numbered && row.tokens.len() == 1 { line.span.end } else { comment };
    let text = &line.text[start..end];
    for (colon, _) in text.match_indices(':').take(COLONS) {
        let label = one_line(&text[..colon]);
        // A list of names after a mistyped key could pass for a guess.
        let is_list = matches!(mistyped_setting(&label), Some("pegs" | "bag" | "places"));
        // So could the digits after a mistyped sentence.
        let is_sentence =
            sentence::resembles(&label) && !text[colon..].contains(char::is_alphabetic);
        if !label.is_empty() && !is_list && !is_sentence {
            labels.push((Some(label), after(start + colon + 1)));
        }
    }
    labels
}
