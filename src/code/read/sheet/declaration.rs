//! The lists of names after `pegs:`, `bag:`, `places:` and `options:`.

use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;

use super::token::{Line, Token, extent, joined};
use crate::code::game::limits;
use crate::code::read::{ErrorKind, ReadError, cite};
use crate::code::{Bag, Copies, GameError};

const DASHES: [char; 2] = ['-', '–'];
/// The most words of a name without quotes.
const NAME_WORDS: usize = 32;

/// The pegs of a `pegs:` line.
pub fn pegs(line: &Line) -> Result<Bag, ReadError> {
    Bag::unlimited(peg_names(line)?).map_err(|error| line.refuse(error))
}

fn peg_names(line: &Line) -> Result<Vec<String>, ReadError> {
    plain_names(line, limits::KINDS, GameError::TooManyKinds)
}

/// The names of a `places:` or `people:` line.
pub fn places(line: &Line) -> Result<Vec<String>, ReadError> {
    plain_names(line, limits::PLACES, GameError::TooManyPlaces)
}

/// The pegs of a `bag:` line. The copies of a repeated name add up.
pub fn bag(line: &Line) -> Result<Bag, ReadError> {
    let mut kinds: Vec<(String, Copies)> = Vec::new();
    let mut index_of = FxHashMap::<String, usize>::default();
    let mut named = 0;
    each_name(line, &mut |name, mark| {
        let copies = mark.map_or(Ok(Copies::at_most(1)), copies)?;
        named += 1;
        if named > limits::PEGS + limits::KINDS {
            return Err(GameError::TooManyPegs.into());
        }
        let index = *index_of.entry(name.nfc().collect()).or_insert(kinds.len());
        match kinds.get_mut(index) {
            Some((_, held)) => *held = together(*held, copies),
            None if index < limits::KINDS => kinds.push((name, copies)),
            None => return Err(GameError::TooManyKinds.into()),
        }
        Ok(())
    })?;
    Bag::new(kinds).map_err(|error| line.refuse(error))
}

fn together(one: Copies, other: Copies) -> Copies {
    let least = one.least().saturating_add(other.least());
    let most = one.most().zip(other.most()).map(|(one, other)| one.saturating_add(other));
    // An unlimited peg has no least, so one that has both is given copies for any game.
    match most {
        None if least == 0 => Copies::UNLIMITED,
        _ => Copies::between(least, most.unwrap_or(least.max(limits::PLACES))),
    }
}

fn copies(mark: &str) -> Result<Copies, ReadError> {
    let read = match mark.split_once("..") {
        _ if mark.eq_ignore_ascii_case("any") => Some(Copies::UNLIMITED),
        Some((least, most)) => whole_number(least)
            .zip(whole_number(most))
            .map(|(least, most)| Copies::between(least, most)),
        None => whole_number(mark).map(Copies::at_most),
    };
    read.ok_or_else(|| {
        let cause = format!("{} is not a number of copies", cite(&format!("*{mark}")));
        let help = "write `red*3`, `red*1..2` or `red*any`; quote a name that holds a `*`";
        ReadError::syntax(cause, help)
    })
}

/// The value of a run of digits. A huge one saturates.
pub fn whole_number(text: &str) -> Option<usize> {
    let is_digits = !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    is_digits.then(|| text.parse().unwrap_or(usize::MAX))
}

fn plain_names(line: &Line, limit: usize, past: GameError) -> Result<Vec<String>, ReadError> {
    let mut names = Vec::new();
    each_name(line, &mut |name, mark| {
        if mark.is_some() {
            let help = "use `bag:` to limit the pegs; quote a name that holds a `*`";
            return Err(ReadError::syntax("only a bag has numbers of copies", help));
        }
        names.push(name);
        if names.len() > limit { Err(ReadError::from(past.clone())) } else { Ok(()) }
    })?;
    Ok(names)
}

/// Takes a name, and what follows its `*`.
type Visit<'v> = &'v mut dyn FnMut(String, Option<&str>) -> Result<(), ReadError>;

/// Hands `visit` each name, with ranges spelled out.
fn each_name(line: &Line, visit: Visit) -> Result<(), ReadError> {
    if line.words().next().is_none() {
        let help = "list some names or ranges, such as `red green blue` or `0-9`";
        return Err(line.error("nothing is declared here", help));
    }
    if line.only_word().is_some_and(|word| word.is_keyword("_")) {
        return Ok(());
    }
    let has_cells = line.words().skip(1).flatten().any(|token| token.starts_cell);
    let mut words = line.words().peekable();
    while let Some(first) = words.next() {
        let mut cell = vec![first?];
        let goes_on = |next: &Result<Token, _>| next.as_ref().is_ok_and(|next| !next.starts_cell);
        if has_cells {
            cell.extend(std::iter::from_fn(|| words.next_if(goes_on)?.ok()).take(NAME_WORDS));
        } else if let Some(Ok(next)) = words.peek() {
            check_is_no_range(&cell[0], next)
                .map_err(|error| error.at(line.text, cell[0].span.start..next.span.end))?;
        }
        if is_one_name(&cell) {
            cell =
                vec![Token { word: joined(&cell).into(), span: extent(&cell), ..cell[0].clone() }];
        }
        for token in cell {
            spell_out(&token, visit).map_err(|error| error.at(line.text, token.span))?;
        }
    }
    Ok(())
}

/// Whether the words between two commas are a name such as `Chris S`, and no list such as `A B`,
/// `10 11`, `0-9 A-F` or `red*2 blue`.
fn is_one_name(cell: &[Token]) -> bool {
    let [before @ .., last] = cell else { return false };
    let name = |token: &Token| token.word.split('*').next().unwrap_or_default().to_owned();
    let is_range = |token: &Token| Span::of(&name(token)).is_some();
    let is_long_word =
        |token: &Token| name(token).nfc().nth(1).is_some() && whole_number(&name(token)).is_none();
    !before.is_empty()
        && !before.iter().any(|token| token.word.contains('*'))
        && !before.iter().chain([last]).any(|token| token.is_quoted || is_range(token))
        && cell.iter().any(is_long_word)
}

/// Asks about `0 - 9`, which is seldom three names.
fn check_is_no_range(before: &Token, token: &Token) -> Result<(), ReadError> {
    let is_end = !before.is_quoted
        && before.word.len() <= 3
        && before.word.chars().all(char::is_alphanumeric);
    if is_end && token.is_any("- –") {
        let help = "write a range without blanks, as in `0-9`, or put the dash in double quotes";
        let both = cite(&format!("{} {}", before.word, token.word));
        let cause = format!("does {both} start a range, or is the dash a name?");
        return Err(ReadError::new(ErrorKind::Ambiguous, cause, help));
    }
    Ok(())
}

/// The lists of an `options:` line, which have a `|` between them.
pub fn options(line: &Line) -> Result<Vec<Vec<String>>, ReadError> {
    let (mut lists, mut start) = (Vec::new(), line.span.start);
    let bars = line.tokens().flatten().filter(|token| token.is_keyword("|")).map(|bar| bar.span);
    for bar in bars.chain(std::iter::once(line.span.end..line.span.end)).take(limits::PLACES + 1) {
        lists.push(peg_names(&line.part(start..bar.start))?);
        start = bar.end;
    }
    Ok(lists)
}

fn spell_out(token: &Token, visit: Visit) -> Result<(), ReadError> {
    let syntax = |written: &str, fault: &str, help: &str| {
        Err(ReadError::syntax(format!("{} {fault}", cite(written)), help))
    };
    if token.is_quoted {
        let mark = token.suffix.strip_prefix('*');
        if mark.is_none() && !token.suffix.is_empty() {
            return syntax(token.suffix, "follows a quoted name", "put a blank between names");
        }
        return visit(token.word.to_string(), mark);
    }
    let (name, mark) = match token.word.rsplit_once('*') {
        Some((name, mark)) if !name.is_empty() => (name, Some(mark)),
        _ => (&*token.word, None),
    };
    if name == "_" {
        return syntax(name, "is an empty place, not a name", "put it in double quotes");
    }
    if name.split_once("..").is_some_and(|(low, high)| Span::between(low, high).is_some()) {
        return syntax(name, "is not a range", "write it with a dash: `1-6`");
    }
    match Span::of(name) {
        None => visit(name.to_owned(), mark),
        Some(Span::Integers { low, high, width }) if low <= high => {
            (low..=high).try_for_each(|number| visit(format!("{number:0width$}"), mark))
        }
        Some(Span::Letters(low, high)) if low <= high && class(low) == class(high) => {
            (low..=high).try_for_each(|letter| visit(letter.to_string(), mark))
        }
        Some(_) => syntax(
            name,
            "is not a rising range of one kind",
            "write ranges such as `0-9 A-F`, or put a name in double quotes",
        ),
    }
}

/// The two ends of a range.
enum Span {
    Integers { low: u64, high: u64, width: usize },
    Letters(char, char),
}

impl Span {
    fn of(name: &str) -> Option<Self> {
        name.split_once(DASHES).and_then(|(low, high)| Self::between(low, high))
    }

    fn between(low: &str, high: &str) -> Option<Self> {
        if whole_number(low).and(whole_number(high)).is_some() {
            // `01-12` keeps its zeros.
            let width = if low.starts_with('0') { low.len().min(20) } else { 1 };
            let high = high.parse().unwrap_or(u64::MAX);
            return Some(Self::Integers { low: low.parse().ok()?, high, width });
        }
        let letter = |end: &str| end.nfc().take(2).collect::<String>().parse().ok();
        Some(Self::Letters(letter(low)?, letter(high)?))
    }
}

fn class(letter: char) -> (bool, bool, bool) {
    (letter.is_numeric(), letter.is_uppercase(), letter.is_lowercase())
}
