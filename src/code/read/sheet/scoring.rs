//! What the scores of a sheet mean, judged together: `0/5` alone says less than beside `4/5`.

use super::line::Reading;
use super::outline::Numbered;
use super::rules::Rules;
use super::score::Score::{self, *};
use crate::code::Scoring;
use crate::code::read::{Choice, ReadError, Remark, Setting, cite, counted};

/// A guess, and the line that it is on.
pub struct Scored<'s, 'a> {
    pub line: &'s Numbered<'a>,
    pub reading: &'s mut Reading,
}

impl Scored<'_, '_> {
    fn written(&self) -> &str {
        self.line.line.text[self.reading.score_span.clone()].trim_matches('"')
    }

    /// A question about the score, with what each `score:` line would make of it.
    fn ask(&self, cause: impl Into<String>, help: &str, readings: &[(&str, Scoring)]) -> ReadError {
        let choice = |&(meaning, scoring)| Choice::new(meaning, Setting::Score, scoring);
        let question = ReadError::question(cause, help, readings.iter().map(choice));
        question.at(self.line.line.text, self.reading.score_span.clone())
    }

    /// Whether the score is a cell such as `2,0` in a row whose other cells do not end at commas.
    fn has_decimal_comma(&self) -> bool {
        let before = &self.line.line.text[self.line.whole.start..self.reading.score_span.start];
        matches!(self.reading.score, BarePair(..))
            && before.ends_with([';', '\t'])
            && !before.contains(',')
            && matches!(self.written().split_once(','), Some((_, "0" | "00")))
    }

    /// Whether the score is such as `00002` or `01`, where each digit may be a mark of its own.
    fn has_leading_zero(&self, length: usize) -> bool {
        let mut numbers = self.written().split(|letter: char| !letter.is_ascii_digit());
        let digits = numbers.find(|digits| !digits.is_empty()).unwrap_or_default();
        let is_padded = digits.starts_with('0') && digits.len() > length.to_string().len();
        is_padded && matches!(self.reading.score, Bare(_))
    }
}

/// Gives each score whose meaning depends on the others a plain one, asks about those that stay in
/// doubt, and gives the scoring that they suggest for later replies.
pub fn settle(
    guesses: &mut [Scored],
    length: usize,
    rules: &Rules,
    remarks: &mut Vec<Remark>,
) -> Result<Option<Scoring>, ReadError> {
    let declared = rules.scoring;
    let padded = guesses.iter().find(|guess| guess.has_leading_zero(length));
    if let Some(guess) = padded.filter(|_| rules.version.is_none()) {
        let cause = format!("is {} one number, or a digit for each mark?", cite(guess.written()));
        let help = "write a count without leading zeros, or two as `0 2`; a mark for each place, \
                    as in Wordle, can be written as facts such as `5 is o`";
        return Err(guess.ask(cause, help, &[]));
    }
    settle_slashes(guesses, length, declared)?;
    if declared.is_none() {
        settle_sentences(guesses)?;
    }
    let first = |test: fn(Score) -> bool| guesses.iter().find(|guess| test(guess.reading.score));
    let single = first(|score| matches!(score, Bare(_)));
    let pair = first(|score| matches!(score, BarePair(..)));
    let common = first(|score| matches!(score, Common(_)));
    let note = |guess: &Scored, message: &str| Remark::note(guess.line.number, message);
    let right = ("one number counts right places", Scoring::Right);
    match (declared, single, pair, common) {
        (None, Some(single), Some(pair), _) => {
            let (one, two) = (single.line.number, pair.line.number);
            let cause = format!("line {one} has one score and line {two} has two");
            let later = if one > two { single } else { pair };
            let wrong = ("one number counts wrong places", Scoring::Wrong);
            return Err(later.ask(cause, "or give every guess both numbers", &[right, wrong]));
        }
        (None, Some(single), _, Some(common)) => {
            let line = common.line.number;
            let cause =
                format!("does this count right places, or pegs in common as on line {line}?");
            let in_common = ("it counts pegs in common", Scoring::Common);
            return Err(single.ask(cause, "", &[right, in_common]));
        }
        (None, _, Some(pair), _) if guesses.iter().all(Scored::has_decimal_comma) => {
            let cause = "every score ends in `,0`: is that a decimal comma, or no misplaced pegs?";
            let pairs = ("they are right and misplaced pegs", Scoring::BlackWhite);
            return Err(pair.ask(cause, "or write whole numbers", &[pairs]));
        }
        (Some(Scoring::BlackWhite), Some(single), _, _) => {
            remarks.push(note(single, "one number is right places, with the whites unknown"));
        }
        (Some(scoring), _, Some(pair), _) if scoring != Scoring::BlackWhite => {
            remarks.push(note(pair, "two numbers are right and misplaced pegs"));
        }
        _ => {}
    }
    // The richest kind of score that the sheet shows.
    let shown = |guess: &Scored| match guess.reading.score {
        BarePair(..) | Slash(..) | BlackWhite(..) | All { are_placed: Some(_) } | Nothing => {
            Some((3, Scoring::BlackWhite))
        }
        Bare(_) | Right(_) | OutOf(..) | Placed(_) | Blackout => Some((2, Scoring::Right)),
        Wrong(_) => Some((1, Scoring::Wrong)),
        Common(_) | Correct(_) => Some((0, Scoring::Common)),
        Hidden | All { are_placed: None } => None,
    };
    Ok(guesses.iter().filter_map(shown).max_by_key(|&(rank, _)| rank).map(|(_, scoring)| scoring))
}

fn has_pairs(guesses: &[Scored]) -> bool {
    guesses.iter().any(|guess| matches!(guess.reading.score, BarePair(..) | BlackWhite(..)))
}

/// Reads the sentences that make only one claim, in a sheet without a `score:` line.
fn settle_sentences(guesses: &mut [Scored]) -> Result<(), ReadError> {
    let first = |test: fn(Score) -> bool| guesses.iter().find(|guess| test(guess.reading.score));
    let has_pairs = has_pairs(guesses);
    let has_common = first(|score| matches!(score, Common(_) | Correct(_))).is_some();
    if let Some(placed) = first(|score| matches!(score, Placed(_))).filter(|_| has_pairs) {
        let cause = "does this also say that no other peg is in the code?";
        let readings = [("no other is", Scoring::BlackWhite), ("others may be", Scoring::Right)];
        return Err(placed.ask(cause, "", &readings));
    }
    for guess in guesses {
        guess.reading.score = match guess.reading.score {
            Correct(common) => Common(common),
            Nothing if has_common && !has_pairs => Common(0),
            score => score,
        };
    }
    Ok(())
}

/// Makes each `4/5` a count out of the length, or a pair. Where all could be either, asks.
fn settle_slashes(
    guesses: &mut [Scored],
    length: usize,
    declared: Option<Scoring>,
) -> Result<(), ReadError> {
    let slash = |guess: &Scored| match guess.reading.score {
        Slash(one, two) => Some((one, two)),
        _ => None,
    };
    let slashes: Vec<_> = guesses.iter().filter_map(slash).collect();
    let Some(&(right, total)) = slashes.first() else { return Ok(()) };
    let may_be_shares = declared != Some(Scoring::BlackWhite)
        && slashes.iter().all(|&(one, two)| two == total && one <= total);
    let are_shares = may_be_shares
        && total == length
        && (declared.is_some() || slashes.iter().any(|&(one, _)| one > 0));
    // A sheet with other pairs, or with few guesses, may well have the same whites in each of these.
    let has_pairs = has_pairs(guesses);
    let is_doubtful = may_be_shares
        && !are_shares
        && !has_pairs
        && total > 0
        && (total == length || slashes.len() == guesses.len() && slashes.len() > 2);
    if let Some(guess) = guesses.iter().find(|guess| slash(guess).is_some()).filter(|_| is_doubtful)
    {
        let share = format!("{right} out of {total}");
        let pair = format!("{right} right and {} misplaced", counted(total, "peg"));
        let cause = format!("is {} {share}, or {pair}?", cite(guess.written()));
        let (share, pair) = (format!("it is {share}"), format!("it is {pair}"));
        let readings = [(&*pair, Scoring::BlackWhite), (&*share, Scoring::Right)];
        return Err(match total == length {
            true => guess.ask(cause, "", &readings),
            false => guess.ask(cause, "or write just the number of right places", &readings[..1]),
        });
    }
    for guess in guesses {
        if let Some((one, two)) = slash(guess) {
            guess.reading.score = if are_shares { Bare(one) } else { BarePair(one, two) };
        }
    }
    Ok(())
}
