//! What a sheet without a table may have round its clues, as people paste it: a title, a sentence
//! on a line of its own, and running numbers. Each is judged by the lines beside it.

use super::declaration::whole_number;
use super::line::{LABEL_WORDS, LineReader, Reading};
use super::outline::{Numbered, PREAMBLE};
use super::rules::Rules;
use super::title;
use super::token::{Line, is_in, separates, split_digits};
use crate::code::Scoring;
use crate::code::read::{Choice, ReadError, Setting, counted};

/// So many letters of two lines are compared for their form.
const FORM_LETTERS: usize = 200;

/// Makes one line of a guess and the sentence above or below it, and of a label and its clue.
pub fn joined<'a>(lines: Vec<Numbered<'a>>, reader: &LineReader) -> Vec<Numbered<'a>> {
    let mut joined: Vec<Numbered> = Vec::with_capacity(lines.len());
    // A line that holds a whole clue by now takes no other.
    let mut is_open = false;
    for next in lines {
        let follows = |last: &&mut Numbered| {
            let between = &next.line.text[last.line.span.end..next.line.span.start];
            is_open && between.chars().all(separates) && last.line.comment().is_empty()
        };
        if let Some(last) = joined.last_mut().filter(follows) {
            let is_label = is_label(&last.line) && !is_label(&next.line);
            if is_label
                || reader.is_lone_score(&next.line, false) && reader.is_lone_guess(&last.line)
                || reader.is_lone_score(&last.line, true) && reader.is_lone_guess(&next.line)
            {
                (last.whole.end, last.line.span.end) = (next.whole.end, next.line.span.end);
                is_open = is_label;
                continue;
            }
        }
        joined.push(next);
        is_open = true;
    }
    joined
}

/// Whether a line is just `Clue 2:` or the like.
fn is_label(line: &Line) -> bool {
    let mut words = line.as_str().trim_matches(separates).split_whitespace();
    let (Some(word), Some(number), None) = (words.next(), words.next(), words.next()) else {
        return false;
    };
    is_in(LABEL_WORDS, word) && number.trim_end_matches([':', '.', ')']).parse::<u8>().is_ok()
}

/// Takes out the lines that cannot be clues: titles above the first, and a question below the last.
pub fn take_titles<'a>(
    lines: &mut Vec<Numbered<'a>>,
    reader: &LineReader,
    rules: &Rules,
) -> Result<Vec<Numbered<'a>>, ReadError> {
    let guess = |numbered: &Numbered| reader.possible(&numbered.line).next();
    let first = lines.iter().take(PREAMBLE).find_map(|numbered| Some((numbered, guess(numbered)?)));
    let Some((first, first_guess)) = first else { return Ok(Vec::new()) };
    // A line that is a slip or two away from the form of that guess is meant as one.
    let form = |numbered: &Numbered| -> String {
        let letters = numbered.line.as_str().chars().take(FORM_LETTERS);
        let masked = |letter| reader.pegs.letter(letter).map_or(letter, |_| '_');
        letters.map(masked).collect()
    };
    let is_title = |numbered: &Numbered| -> Result<bool, ReadError> {
        Ok(guess(numbered).is_none()
            && strsim::levenshtein(&form(numbered), &form(first)) > 2
            && title::is_above_lines(&numbered.line, reader, rules, &first_guess)?)
    };
    // That guess is no title, so this ends there at the latest.
    let mut above = 0;
    while is_title(&lines[above])? {
        above += 1;
    }
    let last = &lines[lines.len() - 1];
    let has_question =
        last.line.as_str().trim_end_matches(separates).ends_with('?') && is_title(last)?;
    let below = lines.pop_if(|_| has_question);
    Ok(lines.drain(..above).chain(below).collect())
}

/// Takes the running number off each line such as `3 1234 1b 0w`.
pub fn number_turns(
    lines: &mut [Numbered],
    reader: &LineReader,
    rules: &Rules,
) -> Result<(), ReadError> {
    let suits = |reading: &Reading| {
        rules.length.is_none_or(|length| length == reading.pegs.len())
            && rules.scoring.is_none_or(|scoring| !reading.score.goes_against(scoring))
    };
    // The lengths that a line may have as a guess.
    let lengths = |line: &Line| -> Vec<usize> {
        reader.possible(line).filter(suits).map(|reading| reading.pegs.len()).collect()
    };
    let (mut turns, mut last) = (Vec::new(), None);
    for (index, numbered) in lines.iter().enumerate() {
        if index > PREAMBLE && turns.is_empty() {
            break;
        }
        let Some((turn, rest)) = split_turn(numbered) else { continue };
        if lengths(&rest).iter().all(|&length| length < 2) {
            continue;
        }
        let number = whole_number(turn);
        if number <= last {
            return Ok(());
        }
        last = number;
        turns.push((index, turn, rest));
    }
    let Some((first, _, first_rest)) = turns.first().cloned() else { return Ok(()) };
    let runs =
        turns.iter().zip(1..).all(|((_, turn, _), number)| whole_number(turn) == Some(number));
    let is_on_every_guess = || {
        let has_turn = |index| turns.binary_search_by_key(&index, |turn| turn.0).is_ok();
        (0..lines.len()).all(|index| has_turn(index) || !reader.is_guess(&lines[index].line, None))
    };
    let may_be_pegs = |(index, ..): &(usize, &str, Line)| !lengths(&lines[*index].line).is_empty();
    // Before pegs that are run together, a number can be nothing else.
    let is_before_run = |(_, _, rest): &(usize, &str, Line)| {
        let first = rest.tokens().next().and_then(Result::ok);
        first.is_some_and(|token| reader.pegs.one(&token).is_none())
    };
    if turns.iter().all(may_be_pegs) {
        // Two guesses start with 1 and 2 by chance too often, unless that peg stands further apart.
        let is_apart = first_rest.as_str().starts_with("  ");
        if runs && turns.len() > 2 - usize::from(is_apart) && is_on_every_guess() {
            let line = &lines[first].line;
            return Err(line.blame(question(lengths(line)[0], lengths(&first_rest)[0], rules)));
        }
    } else if turns.iter().all(is_before_run) && (runs || turns.len() > 1)
        || runs && turns.len() > 1 && is_on_every_guess()
    {
        for (index, turn, rest) in turns {
            (lines[index].turn, lines[index].line) = (Some(turn), rest);
        }
    }
    Ok(())
}

/// The number that a line starts with, and the rest after one separator.
fn split_turn<'a>(numbered: &Numbered<'a>) -> Option<(&'a str, Line<'a>)> {
    let line = &numbered.line;
    let (turn, rest) = split_digits(line.as_str().trim_start());
    let is_turn =
        (1..=4).contains(&turn.len()) && rest.starts_with(separates) && numbered.turn.is_none();
    let rest = rest.strip_prefix([',', ';', '\t']).unwrap_or(rest);
    is_turn.then(|| (turn, line.ending(rest)))
}

/// Asks whether the guesses have `whole` pegs with their first number, or `rest` without it.
fn question(whole: usize, rest: usize, rules: &Rules) -> ReadError {
    let by_length = |verb: &str, length: usize| {
        let meaning = format!("they {verb} guesses of {}", counted(length, "peg"));
        Choice::new(meaning, Setting::Length, length)
    };
    let by_score = |meaning: &str, scoring: Scoring, length: usize| {
        Choice::new(meaning, Setting::Score, scoring).and(Setting::Length, length)
    };
    let choices = match rules.length {
        None if whole != rest => [by_length("number", rest), by_length("start", whole)],
        _ => [
            by_score("they number the guesses, which have one score", Scoring::Right, rest),
            by_score("they are pegs, and each guess has two scores", Scoring::BlackWhite, whole),
        ],
    };
    ReadError::question("the lines start with 1, 2 and so on: are those pegs?", "", choices)
}
