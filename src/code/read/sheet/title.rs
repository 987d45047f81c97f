//! Tells a title from a clue with a slip in it, and from a rule. Neither must ever be skipped.

use super::line::{LABEL_WORDS, LineReader, Reading, Row, mistyped_setting};
use super::names::Names;
use super::outline::split_key;
use super::rules::Rules;
use super::score::{Atom, Score, Unit};
use super::sentence::{self, NOUNS};
use super::token::{Line, is_in, is_numeral, joined};
use crate::code::read::{ReadError, cite};

/// The most words of a place's name that are looked for at the start of a line.
const NAME_WORDS: usize = 8;
/// The most columns that are no places: a label, two scores, and one for a peg left out.
const SPARE_COLUMNS: usize = 4;

/// What a puzzle is called. Any word before one of these is its name, and any number after it.
const PUZZLES: &str = "puzzle puzzles riddle teaser challenge quiz game day week level problem";
/// The other words of a title above lines. Together they cannot state a rule.
const TITLE_WORDS: &str = "mastermind bulls cows lock padlock safe vault door box chest secret \
    mystery code codes combination password passcode pin key answer solution word clues hints \
    guesses title logic brain brainteaser math maths numeric numerical iq test daily weekly today \
    crack cracking break breaking breaker solve unlock open find guess figure work out try use \
    using given following follow help need needs has have get tell think know can could will would \
    do what which who how here this these that it you your we our i me my us a an the and of to \
    for with if is are be right correct hidden good luck fun easy hard tricky difficult classic \
    new little smart clever enough genius time let please";
/// Words of rules, as in "no digit repeats". The title of a table may have any others.
const RULE_WORDS: &str = "not none never cannot must only each every without repeat repeats \
    repeated repeating once twice duplicate duplicates same different distinct unique sum add adds \
    worth ascending descending increasing decreasing consecutive palindrome divisible";

/// The headings that a line is judged by.
pub struct Titles<'a> {
    pub reader: &'a LineReader<'a>,
    /// Those that may name places.
    pub places: Names<'a>,
    pub columns: usize,
}

impl Titles<'_> {
    /// Whether a line resembles no setting, fact, couple or guess.
    pub fn is_title(&self, line: &Line) -> bool {
        let Ok(mut row) = self.reader.row(line) else { return false };
        row.tokens.retain(|token| !token.is_empty());
        split_key(line).is_none_or(|(word, _)| mistyped_setting(word).is_none())
            && !self.resembles_fact(&row)
            && !self.resembles_guess(&row)
            && !has_score_in_words(line)
            && !self.reader.has_couples(line)
    }

    fn resembles_fact(&self, row: &Row) -> bool {
        let words = &row.tokens;
        let sizes = || 1..words.len().saturating_sub(1).min(NAME_WORDS + 1);
        let has_place = sizes().any(|size| self.places.has(&joined(&words[..size])));
        let has_peg = sizes().any(|size| row.pegs.names.has(&joined(&words[words.len() - size..])));
        if row.statement_clues(self.columns).is_some() || has_peg && row.is_statement() {
            return true;
        }
        let Some(verb) = row.verb() else { return has_place && has_peg };
        has_place || has_peg || row.has_at(verb + 1, "not alone shared with")
    }

    fn resembles_guess(&self, row: &Row) -> bool {
        let before_score = row.endings().last().map_or(row.tokens.len(), |(start, _)| start);
        let is_peg: Vec<bool> = match &row.tokens[..before_score] {
            [run] => run.word.chars().map(|letter| row.pegs.letter(letter).is_some()).collect(),
            [run, score, ..] if row.pegs.run(run).is_some() => {
                return is_numeral(&score.word);
            }
            words => words.iter().map(|word| row.pegs.one(word).is_some()).collect(),
        };
        let pegs = is_peg.iter().filter(|&&is_peg| is_peg).count();
        2 * pegs > is_peg.len() && pegs > 1 && is_peg.len() + SPARE_COLUMNS >= self.columns
    }
}

/// Whether some stretch of a line's first words is a score that says what it counts.
pub fn has_score_in_words(line: &Line) -> bool {
    let words = line.as_str().split([' ', '\t', ',', ';', ':', '"']);
    let words: Vec<_> = words.filter(|word| !word.is_empty()).take(32).collect();
    let is_score = |words: &[&str]| Score::of_text(&words.join(" ")).is_some_and(Score::is_worded);
    (1..=6).any(|size| words.windows(size).any(is_score))
}

/// Asks about the title of a table, if it has two words of rules, or one and a word for the code or
/// its parts.
pub fn check_is_no_rule(line: &Line) -> Result<(), ReadError> {
    let text = line.as_str().to_lowercase();
    let words = words(&text);
    let is_subject = |word: &str| is_in(NOUNS, word) || is_in("code answer answers question", word);
    let is_of_a_rule = |&at: &usize| match words[at] {
        "no" => !words.get(at + 1).is_some_and(|next| is_numeral(next)),
        "is" | "are" | "has" | "contains" => at > 0 && is_subject(words[at - 1]),
        word => is_in(RULE_WORDS, word),
    };
    let mut found = (0..words.len()).filter(is_of_a_rule);
    let Some(first) = found.next() else { return Ok(()) };
    let is_rule = found.next().is_some() || words.iter().any(|word| is_subject(word));
    if is_rule { Err(question(line, words[first])) } else { Ok(()) }
}

fn question(line: &Line, word: &str) -> ReadError {
    let cause = format!("is this line a title, or does {} state a rule?", cite(word));
    let help = "start a title or a remark with `#`; give a rule as facts such as `7 is not in the \
                code`, or in the pegs, as `bag: 0-9` says that none repeats";
    line.blame(ReadError::question(cause, help, []))
}

fn words(text: &str) -> Vec<&str> {
    let words = text.split(|letter: char| !letter.is_alphanumeric());
    words.filter(|word| !word.is_empty()).take(64).collect()
}

/// The first word that no title of a game of this length needs.
fn stranger<'t>(words: &[&'t str], length: usize) -> Option<&'t str> {
    let is_known = |index: usize| {
        let (word, next) = (words[index], words.get(index + 1).copied().unwrap_or_default());
        match word.parse().ok().or_else(|| sentence::number(&Atom::Word(word))) {
            Some(number) if is_in(NOUNS, next) => number == length,
            Some(_) => index > 0 && is_in(PUZZLES, words[index - 1]),
            // `Friday's` is two words here.
            None => {
                let is_name = [word, next].iter().any(|&word| word == "s" || is_in(PUZZLES, word));
                is_name && !is_in(RULE_WORDS, word) && !is_in("even odd prime square", word)
                    || is_in(TITLE_WORDS, word)
                    || is_in(NOUNS, word)
            }
        }
    };
    (0..words.len()).find(|&index| !is_known(index)).map(|index| words[index])
}

/// Whether a line above guesses such as this one is a title. No header shows where the clues start,
/// so it must not resemble the headings of bare scores or even part of a clue. Asks about one with
/// a word that is not known, since that may state a rule.
pub fn is_above_lines(
    line: &Line,
    reader: &LineReader,
    rules: &Rules,
    guess: &Reading,
) -> Result<bool, ReadError> {
    let length = guess.pegs.len();
    let places = rules.named.iter().flat_map(|game| game.places()).map(String::as_str);
    let titles = Titles { reader, places: Names::new(places), columns: length };
    let text = line.as_str().to_lowercase();
    let words = words(&text);
    let Some(&first) = words.first() else { return Ok(true) };
    let has = |test: &dyn Fn(&str) -> bool| words.iter().any(|word| test(word));

    let is_peg = |word: &str| reader.pegs.names.has(word);
    let is_like_run = |word: &str, slips: usize| {
        let (letters, pegs) = (word.chars().count(), reader.pegs.count_in(word));
        reader.pegs.can_run_together
            && pegs > 1
            && letters.abs_diff(length) <= slips
            && pegs + slips >= letters
    };
    let has_guess = is_in(LABEL_WORDS, first)
        && words.get(1).is_some_and(|second| is_numeral(second))
        || has(&|word| {
            is_numeral(word) && word.len() > length && word.contains(char::is_alphabetic)
        })
        || is_numeral(first) && words.get(1).is_none_or(|second| is_numeral(second))
        || is_like_run(first, 1) && (is_numeral(first) || words.len() < 3)
        || has(&|word| is_numeral(word) && is_like_run(word, 0))
        || words.windows(2).any(|two| {
            is_like_run(two[0], 1) && is_numeral(two[1]) && is_numeral(two[0]) == is_numeral(first)
        })
        || words.iter().filter(|word| is_peg(word)).count() >= length.saturating_sub(1).max(2);
    let is_statement = has(&|word| matches!(word, "is" | "are"))
        && !matches!(first, "here" | "this")
        && !text.trim_end_matches([' ', ',', ';', '\t', '"']).ends_with('?');
    let is_setting = split_key(line).is_some_and(|(key, value)| {
        value.as_str().contains(char::is_alphanumeric)
            && !is_in("title puzzle riddle", &key.to_lowercase())
    });
    let is_header = !guess.score.is_worded()
        && has(&|word| Unit::named(word).is_some())
        && !has(&|word| matches!(word, "and" | "the"))
        && !text.contains('&');
    if has_guess || is_statement || is_setting || is_header || !titles.is_title(line) {
        return Ok(false);
    }
    match stranger(&words, length) {
        None => Ok(true),
        Some(_) if reader.clue(line, rules.length.unwrap_or(length)).is_ok() => Ok(false),
        Some(word) => Err(question(line, word)),
    }
}
