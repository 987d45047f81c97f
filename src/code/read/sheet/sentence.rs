//! The sentences of lock puzzles, such as "One number is correct but wrongly placed".
//!
//! A sentence is a row of claims. Each is a count, then whether those pegs are in the secret,
//! whether they are in their places, or both. Every word must be a part of that or a filler, and
//! the claims must settle both the right and the misplaced pegs, or be one claim that counts the
//! pegs in the secret or those in their places. Any other sentence is no score.

use super::score::{Atom, Score, atoms};
use super::token::is_in;

pub const IN_NUMBERS: &str = "write it in numbers: `1 0` for one peg correct and well placed, `0 2` \
     for two correct but wrongly placed, `0 0` for nothing correct; the words can follow a `#`";

const NUMBERS: &str = "zero one two three four five six seven eight nine ten";
/// Words that say nothing about the score.
const FILLERS: &str = "is are was were and but yet of the them these they it its their a in at on \
    only just exactly also each";
/// What a peg is called.
pub const NOUNS: &str =
    "number numbers digit digits peg pegs letter letters color colors colour colours";
const PLACES: &str =
    "place places placed position positions positioned spot spots location locations";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Count {
    Exactly(usize),
    All,
}

/// How many pegs it is about, whether they are in the secret, and whether they are in their places.
type Claim = (Count, Option<bool>, Option<bool>);

/// The score that these atoms, in lower case, spell out.
pub fn score(atoms: &[Atom]) -> Option<Score> {
    use Count::{All, Exactly};
    let claims = claims(atoms)?;
    let has_noun = atoms.iter().any(|atom| matches!(atom, Atom::Word(word) if is_in(NOUNS, word)));
    let (right, misplaced) = match claims[..] {
        [(Exactly(0), Some(true), None)] | [(All, Some(false), None)] => {
            return Some(Score::Nothing);
        }
        [(Exactly(count), Some(true), None)] if atoms.contains(&Atom::Word("code")) => {
            return Some(Score::Common(count));
        }
        // Without its noun it is too like `2 correct`, which counts places.
        [(Exactly(count), Some(true), None)] if has_noun => return Some(Score::Correct(count)),
        [(Exactly(count), None, Some(true))] => return Some(Score::Placed(count)),
        [(All, Some(true), are_placed)] if has_noun || are_placed.is_some() => {
            return Some(Score::All { are_placed });
        }
        [(Exactly(count @ 1..), Some(true), Some(true))] => (count, 0),
        [(Exactly(count @ 1..), Some(true), Some(false))] => (0, count),
        // "Two are correct, but only one is well placed." With equal counts, the second claim may
        // as well be about other pegs.
        [(Exactly(all), Some(true), None), (Exactly(right), None, Some(true))] if right < all => {
            (right, all - right)
        }
        [(Exactly(all), Some(true), None), (All, None, Some(true))] => (all, 0),
        [(Exactly(all), Some(true), None), (All, None, Some(false))] => (0, all),
        [(Exactly(all), Some(true), None), one, other] => both_kinds(one, other)
            .filter(|&(right, misplaced)| right.checked_add(misplaced) == Some(all))?,
        [one, other] => both_kinds(one, other)?,
        _ => return None,
    };
    Some(Score::BlackWhite(right, misplaced))
}

/// Whether some words start as a sentence does, with a count and then a noun or a verb.
pub fn resembles(text: &str) -> bool {
    let text = text.to_lowercase();
    let [first, Atom::Word(second), _, ..] = atoms(&text)[..] else { return false };
    count(&first).is_some() && (is_in(NOUNS, second) || is_in("is are of", second))
}

/// The right and the misplaced pegs, where one claim counts each.
fn both_kinds(one: Claim, other: Claim) -> Option<(usize, usize)> {
    let placed = |(count, is_correct, is_placed), wanted| match count {
        Count::Exactly(count) if is_correct != Some(false) && is_placed == Some(wanted) => {
            Some(count)
        }
        _ => None,
    };
    placed(one, true).zip(placed(other, false)).or(placed(other, true).zip(placed(one, false)))
}

fn claims(atoms: &[Atom]) -> Option<Vec<Claim>> {
    let is_filler = |atom: &Atom| match atom {
        Atom::Word(word) => is_in(FILLERS, word) || is_in(NOUNS, word),
        Atom::Mark(mark) => matches!(mark, '-' | '–' | '—' | ';' | '.' | '&'),
        Atom::Number(_) => false,
    };
    // A dash before a digit would be a sign.
    if let [Atom::Mark(_), Atom::Number(_), ..] = atoms {
        return None;
    }
    let mut claims: Vec<Claim> = Vec::new();
    let (mut rest, mut is_negated, mut follows_filler) = (atoms, false, false);
    if let [Atom::Word("a"), Atom::Word("number" | "digit"), later @ ..] = atoms {
        claims.push((Count::Exactly(1), None, None));
        rest = later;
    }
    while let [atom, later @ ..] = rest {
        rest = later;
        if is_filler(atom) {
            follows_filler = true;
            continue;
        }
        let follows_filler = std::mem::take(&mut follows_filler);
        // In "two are right but both are misplaced", "both" is no new count.
        // "Not both" leaves the number open.
        if *atom == Atom::Word("both") && !is_negated && claims.last()?.0 == Count::Exactly(2) {
            continue;
        }
        if matches!(atom, Atom::Word("isn" | "aren"))
            && !is_negated
            && let [Atom::Mark('\'' | '’'), Atom::Word("t"), later @ ..] = rest
        {
            (rest, is_negated) = (later, true);
            continue;
        }
        if let Some(count) = count(atom) {
            // "All three."
            claims.pop_if(|all| *all == (Count::All, None, None));
            claims.push((count, None, None));
            if is_negated {
                return None;
            }
            continue;
        }
        let Atom::Word(word) = *atom else { return None };
        let (_, is_correct, is_placed) = claims.last_mut()?;
        if matches!(word, "not" | "out") && !is_negated {
            is_negated = true;
            continue;
        }
        let (slot, says) = match (verdict(word), rest) {
            (
                Some(says),
                [Atom::Word(next), later @ ..] | [Atom::Mark('-'), Atom::Word(next), later @ ..],
            ) if is_in(PLACES, next) => {
                rest = later;
                (is_placed, says)
            }
            (Some(says), _) if !word.ends_with("ly") && word != "well" => (is_correct, says),
            (None, [Atom::Word(next), later @ ..])
                if matches!(word, "placed" | "positioned") && verdict(next).is_some() =>
            {
                rest = later;
                (is_placed, verdict(next)?)
            }
            // "In the code."
            _ if word == "code" && atoms.contains(&Atom::Word("in")) => (is_correct, true),
            _ if word == "misplaced" => (is_placed, false),
            // "In its place."
            _ if follows_filler && matches!(word, "place" | "places" | "position") => {
                (is_placed, true)
            }
            _ => return None,
        };
        if slot.replace(says != std::mem::take(&mut is_negated)).is_some() {
            return None;
        }
    }
    (!is_negated).then_some(claims)
}

/// A number in digits or in a word.
pub fn number(atom: &Atom) -> Option<usize> {
    match *atom {
        Atom::Number(count) => Some(count),
        Atom::Word(word) => NUMBERS.split(' ').position(|number| number == word),
        Atom::Mark(_) => None,
    }
}

fn count(atom: &Atom) -> Option<Count> {
    match *atom {
        Atom::Word("no" | "none" | "nothing" | "neither") => Some(Count::Exactly(0)),
        Atom::Word("other" | "another") => Some(Count::Exactly(1)),
        Atom::Word("all" | "everything" | "every") => Some(Count::All),
        _ => number(atom).map(Count::Exactly),
    }
}

/// Whether a word approves or disapproves.
fn verdict(word: &str) -> Option<bool> {
    let approves = is_in("correct right proper well correctly rightly properly", word);
    (approves || is_in("wrong incorrect wrongly incorrectly badly", word)).then_some(approves)
}
