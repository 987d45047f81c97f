//! Each kind of file in `inputs/`, with ten other contents and in other spellings.
//!
//! A kind is a template. `{a|b}` is one spelling for each seed, `<…>` is repeated for each question,
//! and `$` and a letter is a value of the row: see [`Row::value`].

mod lines;
mod tables;

use surmise::code::read::{self, Document, Overrides, Setting};
use surmise::code::{Clue, Peg, Reply, Scoring};

use crate::Dice;

const SEEDS: usize = 10;
const NAMES: [&str; 5] = ["Ann Lee", "Mark", "O'Neil", "Zoë", "Cy"];
const TOPICS: [&str; 7] = ["Capital", "River", "Year of birth", "Gas", "Prime", "Mammal", "Moon"];

#[derive(Clone, Copy, PartialEq)]
enum Must {
    Read,
    /// Stop, and give the right game once these settings, which its choices offer, are applied.
    Ask(&'static [Setting]),
    /// Stop, with this in the message.
    Refuse(&'static str),
}
use Must::{Ask, Read, Refuse};

struct Row<'a> {
    number: usize,
    secret: &'a [Peg],
    guess: &'a [Peg],
    first_peg: u8,
    seed: usize,
}

impl Row<'_> {
    fn value(&self, key: char, place: usize) -> String {
        let name = |peg: Peg| char::from(self.first_peg + peg).to_string();
        let pegs =
            |gap: &str| self.guess.iter().map(|&peg| name(peg)).collect::<Vec<_>>().join(gap);
        let reply = Scoring::BlackWhite.reply(self.guess, self.secret);
        let (right, white) = (reply.right().unwrap(), reply.misplaced().unwrap());
        let length = self.guess.len();
        match key {
            'a' => name(self.guess[place]),
            'c' => (right + white).to_string(),
            'C' => ["no", "one", "two", "three", "four"][right + white].to_owned(),
            'e' => u8::from(self.guess[place] == self.secret[place]).to_string(),
            'g' => pegs(""),
            'G' => format!("{:.2}", 10.0 * right as f64 / length as f64),
            'h' => pegs("-"),
            'i' => (place + 1).to_string(),
            'k' => length.to_string(),
            'K' => (3 * length).to_string(),
            'l' => pegs(", "),
            'm' => white.to_string(),
            'M' => "●".repeat(right) + &"○".repeat(white) + &"·".repeat(length - right - white),
            'n' => self.number.to_string(),
            'N' => NAMES[self.number % NAMES.len()].to_owned(),
            'p' => name(((self.number + self.seed) % 4) as Peg),
            'P' => format!("{:.0}%", 100.0 * right as f64 / length as f64),
            'r' => right.to_string(),
            'R' => (3 * right).to_string(),
            's' => pegs(" "),
            'S' => sentence(right, white, self.seed),
            't' => TOPICS[place].to_owned(),
            'w' => (length - right).to_string(),
            'x' => pegs("]["),
            'y' => pegs("\u{fe0f}\u{20e3}") + "\u{fe0f}\u{20e3}",
            _ => panic!("{key}"),
        }
    }

    fn fill(&self, template: &str, place: usize) -> String {
        if let Some((before, (each, after))) = around(template, '<', '>') {
            let all: String = (0..self.guess.len()).map(|place| self.fill(each, place)).collect();
            return self.fill(before, 0) + &all + &self.fill(after, 0);
        }
        if let Some((before, (spellings, after))) = around(template, '{', '}') {
            let spellings: Vec<_> = spellings.split('|').collect();
            return self
                .fill(&[before, spellings[self.seed % spellings.len()], after].concat(), place);
        }
        let mut parts = template.split('$');
        let start = parts.next().unwrap().to_owned();
        parts.fold(start, |text, part| {
            text + &self.value(part.as_bytes()[0].into(), place) + &part[1..]
        })
    }
}

fn around(text: &str, open: char, close: char) -> Option<(&str, (&str, &str))> {
    let (before, rest) = text.split_once(open)?;
    Some((before, rest.split_once(close)?))
}

fn sentence(right: usize, misplaced: usize, seed: usize) -> String {
    let [noun, nothing, placed, elsewhere, joint] = [
        [
            "number",
            "Nothing is correct",
            "correct and well placed",
            "correct but wrongly placed",
            ", ",
        ],
        [
            "digit",
            "All digits are wrong.",
            "right and in its place",
            "right but in the wrong place",
            " and ",
        ],
        [
            "number",
            "No numbers are correct",
            "correct and in the correct position",
            "correct, but in the wrong position",
            "; ",
        ],
        [
            "digit",
            "None of the digits are correct!",
            "correct and placed correctly",
            "correct but not in the right spot",
            ", and ",
        ],
    ][seed % 4];
    let claim = |count: usize, claim: &str| match count {
        0 => None,
        1 => Some(format!("One {noun} is {claim}")),
        _ if seed > 4 => Some(format!("{count} {noun}s are {claim}")),
        _ => Some(format!("{} {noun}s are {claim}", ["Two", "Three", "Four"][count - 2])),
    };
    let claims: Vec<_> =
        claim(right, placed).into_iter().chain(claim(misplaced, elsewhere)).collect();
    if claims.is_empty() { nothing.to_owned() } else { claims.join(joint) }
}

/// Checks a kind, whose text is a top, a line for each guess, and a bottom.
fn check(
    must: Must,
    (pegs, scoring): (&str, Scoring),
    [top, each, bottom]: [&str; 3],
) -> Vec<String> {
    let mut faults = Vec::new();
    for seed in 0..SEEDS {
        let mut dice = Dice::new(seed as u64);
        let (kinds, length) = if pegs == "0-9" { (10, 3 + seed % 2) } else { (4, 5 + seed % 3) };
        let mut code = || -> Vec<Peg> { (0..length).map(|_| dice.below(kinds) as Peg).collect() };
        let (secret, guesses) = (code(), [code(), code(), code(), code()]);
        let first_peg = pegs.as_bytes()[0];
        let row = |number: usize| Row {
            number,
            secret: &secret,
            guess: &guesses[number - 1],
            first_peg,
            seed,
        };
        let lines = (1..=guesses.len()).map(|number| row(number).fill(each, 0) + "\n");
        let text = format!(
            "{}\n{}{}",
            row(1).fill(top, 0),
            lines.collect::<String>(),
            row(1).fill(bottom, 0)
        );
        let clues: Vec<_> =
            guesses.iter().map(|guess| Clue::guess(guess, scoring.reply(guess, &secret))).collect();
        let overrides = Overrides::new().pegs(pegs);
        let outcome = read::parse(&text, &overrides);
        let passes = match must {
            Read => outcome.as_ref().is_ok_and(|read| has_clues(read, &clues)),
            Ask(settings) => outcome.is_err() && is_settled_by(&text, overrides, settings, &clues),
            Refuse(words) => outcome.as_ref().is_err_and(|error| error.to_string().contains(words)),
        };
        if !passes {
            faults.push(format!(
                "{text}\n=> {}\n",
                outcome.map_or_else(|error| error.to_string(), |read| read.game().to_string())
            ));
            break;
        }
    }
    faults
}

/// A row without answers that scores 0 says nothing, so it may be there or not.
fn has_clues(read: &Document, clues: &[Clue]) -> bool {
    let says_nothing = |clue: &&Clue| matches!(clue, Clue::Guess { pegs, reply: Reply::Right(0) } if pegs.iter().all(Option::is_none));
    read.game().clues().iter().filter(|clue| !says_nothing(clue)).eq(clues)
        && !read.remarks().iter().any(read::Remark::is_warning)
}

/// Whether some choices, of these settings alone, lead to the clues.
fn is_settled_by(text: &str, overrides: Overrides, settings: &[Setting], clues: &[Clue]) -> bool {
    let question = match read::parse(text, &overrides) {
        Ok(read) => return has_clues(&read, clues),
        Err(question) => question,
    };
    question.choices().iter().any(|choice| {
        let next = choice.apply(overrides.clone());
        question.location().is_some()
            && next != overrides
            && choice.settings().iter().all(|fix| settings.contains(&fix.setting()))
            && is_settled_by(text, next, settings, clues)
    })
}
