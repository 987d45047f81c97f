//! What a heading says about its column.
//!
//! Each list is closed, and a heading must match an entry whole: `Points lost` is not `Points`. A
//! heading that is in none of them means nothing, and where that matters the reader asks.

use super::mark::number;
use crate::code::read::layout::{Number, POINT};
use crate::code::read::sheet::score::Unit;
use crate::code::read::sheet::token::{one_line, split_digits};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    /// A number of places or of pegs.
    Count(Unit),
    /// Points, which are one for each right answer unless their total says otherwise.
    Points,
    /// Points if it has a total. If not, it may be a letter or a school year.
    Grade,
    Percent,
    /// The points that could have been earned.
    Maximum,
    /// A whole guess, or the number of one.
    Guess,
    Name,
    /// Something else that tells the rows apart.
    Turn,
    /// Which of several papers was sat.
    Version,
    /// Whether the attempt was finished.
    Status,
    Aside,
}

/// In the form that [`plain`] gives, with commas between the entries.
const MEANINGS: [(Meaning, &str); 15] = [
    (
        Meaning::Count(Unit::Right),
        "right, correct, n correct, num correct, number correct, no correct, # correct, \
         total correct, number right, num right, # right, total right, correct answers, \
         right answers, beams, lights, matches, likeness, exact, right places, correct places",
    ),
    (
        Meaning::Count(Unit::Black),
        "black, blacks, black pegs, bull, bulls, strikes, hits, well placed, right place, \
         correct position, right peg right place, right colour right place, right color right place",
    ),
    (
        Meaning::Count(Unit::White),
        "white, whites, white pegs, cow, cows, balls, blows, misplaced, wrongly placed, \
         wrong place, wrong position, right peg wrong place, right colour wrong place, \
         right color wrong place",
    ),
    (
        Meaning::Count(Unit::Wrong),
        "wrong, incorrect, n incorrect, num incorrect, number incorrect, number wrong, # wrong, \
         distance, errors, mistakes",
    ),
    (Meaning::Count(Unit::Common), "common, in common, letters in common"),
    (
        Meaning::Points,
        "score, scores, total, total score, score total, raw score, points, pts, total points, \
         points earned, earned points, mark, marks, total marks, result",
    ),
    (Meaning::Grade, "grade"),
    (Meaning::Percent, "%, percent, percentage, score %, % correct, percent correct, grade %"),
    (
        Meaning::Maximum,
        "max, maximum, out of, possible, max score, max points, points possible, possible points, \
         max marks, max pts, maximum score, maximum points, maximum marks, possible pts, \
         total possible",
    ),
    (Meaning::Guess, "guess, guesses, answers, responses, word, code, combination, attempt, try"),
    (
        Meaning::Name,
        "name, your name, full name, first name, last name, surname, student, student name, \
         pupil, candidate, player, team",
    ),
    (
        Meaning::Turn,
        "#, id, no, student #, student id, student number, id number, sis id, username, email, \
         e mail, email address, guess #, guess no, turn, round, week, night, episode, ceremony, \
         move, row",
    ),
    (
        Meaning::Version,
        "version, key version, test version, exam version, quiz version, form, test form, \
         exam form, booklet, variant, ver, version #, version no, version number, version id, \
         form #, form no, form number, form id, form code, paper, paper version, test code",
    ),
    (Meaning::Status, "status, state"),
    (
        Meaning::Aside,
        "timestamp, date, time, started, started on, completed, submitted, duration, time taken, \
         rank, class, group, section, room, hall, seat, teacher, letter grade, note, notes, comment, \
         comments, remarks, blank, num blank, omitted",
    ),
];

/// What exports add to a question's heading, for a column that is about it and is no answer.
const COMPANIONS: &str =
    "score, points, mark, marks, feedback, key, pri key, right answer, correct answer";

#[derive(Clone, Debug)]
pub struct Heading {
    /// On one line.
    pub text: String,
    pub meaning: Option<Meaning>,
    /// As in `Grade/10.00` or `Score (out of 6)`.
    pub total: Option<Number>,
}

impl Heading {
    pub fn new(cell: &str) -> Self {
        let text = one_line(cell);
        let totalled = with_total(&text).and_then(|(words, total)| match meaning(&words)? {
            Meaning::Points | Meaning::Grade => Some((Meaning::Points, total)),
            count @ Meaning::Count(_) => Some((count, total)),
            _ => None,
        });
        let (meaning, total) = match (totalled, meaning(&plain(&text))) {
            (Some((meaning, total)), _) => (Some(meaning), Some(total)),
            (None, Some(Meaning::Percent)) => (Some(Meaning::Percent), Some(100 * POINT)),
            // `-Points` are points lost.
            _ if text.starts_with('-') || text.ends_with('-') => (None, None),
            // `Note/20` keeps its total, for when a setting names it as the score.
            (None, None) if text.contains('/') => (None, with_total(&text).map(|(_, total)| total)),
            (None, meaning) => (meaning, None),
        };
        Self { text, meaning, total }
    }

    pub fn is_one_of(&self, list: &str) -> bool {
        is_in(list, &plain(&self.text))
    }

    pub fn names_a_score(&self) -> bool {
        use Meaning::{Count, Grade, Percent, Points};
        matches!(self.meaning, Some(Count(_) | Points | Grade | Percent))
    }

    /// A heading such as `Q7`, `Item.7` or `7. Which river?`, as its word, its number and the rest.
    pub fn numbered(&self) -> Option<(String, usize, &str)> {
        let start = self.text.find(|letter: char| letter.is_ascii_digit())?;
        let (stem, (digits, rest)) =
            (plain(&self.text[..start]), split_digits(&self.text[start..]));
        let stem = stem.trim_end_matches([' ', '#']);
        let is_word = stem.chars().all(char::is_alphabetic) || is_in(COMPANIONS, stem);
        let number = digits.parse().ok()?;
        (is_word && self.meaning.is_none()).then(|| (stem.to_owned(), number, rest))
    }

    /// Whether it says that it is a question, as `Bonus` and `Which river?` do.
    pub fn is_question(&self) -> bool {
        let says_so = |word: &str| is_in("question, bonus, extra, tiebreak, tiebreaker", word);
        self.text.ends_with('?')
            || self.numbered().is_none() && plain(&self.text).split(' ').any(says_so)
    }

    /// The points that end a heading such as `Q1 (2 pts)`.
    pub fn worth(&self) -> Option<Number> {
        let (_, end) = self.text.strip_suffix([')', ']'])?.rsplit_once(['(', '['])?;
        let (points, unit) = end.split_at(end.find(char::is_alphabetic)?);
        is_in("pt, pts, point, points, mark, marks", &plain(unit)).then_some(number(points)?.0)
    }

    /// Whether it is about one question, as `Q1 [Score]`, `Q. 1 /1.00` and `Right answer 1` are.
    pub fn is_companion(&self) -> bool {
        ["[Score]", "[Feedback]"].iter().any(|end| self.text.ends_with(end))
            || self.numbered().is_some_and(|(stem, _, rest)| {
                is_in(COMPANIONS, &stem) && rest.is_empty()
                    || is_in(COMPANIONS, &plain(rest))
                    || rest.trim_start().strip_prefix('/').and_then(number).is_some()
                        && rest.contains(['.', ','])
            })
    }
}

fn is_in(list: &str, words: &str) -> bool {
    list.split(", ").any(|entry| entry == words)
}

fn meaning(words: &str) -> Option<Meaning> {
    MEANINGS.iter().find(|(_, list)| is_in(list, words)).map(|&(meaning, _)| meaning)
}

/// The words in lower case, with one blank between them: `NumCorrect` and `num_correct:` are alike.
fn plain(text: &str) -> String {
    let (mut spaced, mut was_lower) = (String::new(), false);
    for letter in text.chars().take(100) {
        match letter {
            '_' | '.' | ',' | ':' | '-' | '*' | '(' | ')' | '[' | ']' => spaced.push(' '),
            '#' | '%' => spaced.extend([' ', letter, ' ']),
            _ if was_lower && letter.is_uppercase() => spaced.extend([' ', letter]),
            _ => spaced.push(letter),
        }
        was_lower = letter.is_lowercase();
    }
    one_line(&spaced).to_lowercase()
}

/// The words of `Grade/10.00`, `Score (6)` or `Score out of 6`, and the total.
fn with_total(text: &str) -> Option<(String, Number)> {
    let (before, after) = text.split_at(text.find(|letter: char| letter.is_ascii_digit())?);
    let (total, _) = number(after.trim_end_matches([')', ']', '*']))?;
    let words = plain(&before.replace('/', " of "));
    let led = [" out of", " of", " max"].iter().find_map(|lead| words.strip_suffix(lead));
    Some((led.or(before.ends_with(['(', '[']).then_some(&words))?.to_owned(), total))
}
